//! Automorphisms and the passes that use them, against brute force. A whole search of so small a
//! code would end before it had looked for any.

use std::sync::Arc;

use super::Graph;
use super::cases::Case;
use super::pass::Pass;
use super::starts::Starts;
use super::tree::Rules;
use crate::bits::{BitMatrix, BitVec};
use crate::memory::{Ledger, MemoryLimit};
use crate::search::Search;
use crate::search::problem::{Problem, Question, Source};
use crate::search::runtime::{Goal, Incumbent, Run, TASK, Work};
use crate::search::symmetry::Automorphisms;
use crate::sparse::matrix::SparseMatrix;
use crate::sparse::tanner::Tanner;

fn tanner(matrix: &BitMatrix) -> Tanner {
    let (sparse, limit) = (SparseMatrix::from_dense(matrix).unwrap(), MemoryLimit::UNLIMITED);
    Tanner::new(matrix.ncols(), sparse.entries(), &mut Ledger::new(limit)).unwrap()
}

/// Calls `test` on the first side of a case, with all ones standing in for a heavy word.
fn with_group<T>(case: &Case, test: impl Fn(&Graph, &Incumbent, Automorphisms) -> T) -> T {
    let [checks, stabilizers] = case.checks.each_ref().map(|it| Arc::new(tanner(it)));
    let [words, dual] = case.checks.each_ref().map(BitMatrix::null_space);
    let question = Question {
        source: Source::Matrix(&words),
        checks: Some(&checks),
        observables: Some(&dual),
        stabilizers: Some(&stabilizers),
    };
    let options = Search { costs: case.costs.as_deref(), ..Search::new() };
    let run =
        Run::start(&options, Goal::Distance, [!BitVec::zeros(checks.ncols())], Work::INFINITY);
    let problem = Problem::whole(&run, &question, &run.answers[0]).unwrap();
    let (graph, best) = (Graph::new(&problem).unwrap(), &problem.best);
    let mut group = Automorphisms::new(&graph.layers(), &run).unwrap();
    for work in [1e3, 1e4, Work::INFINITY] {
        group.search(&graph.layers(), best, work).unwrap();
    }
    test(&graph, best, group)
}

#[test]
fn every_automorphism_keeps_the_code_the_subcode_and_the_costs() {
    let mut symmetric = 0;
    for case in (0..600).map(Case::new) {
        for images in with_group(&case, |_, _, group| group.generators) {
            let images = Vec::from_iter(images.into_iter().map(|image| image as usize));
            for checks in &case.checks {
                assert_eq!(checks.select_columns(images.iter().copied()).rref(), checks.rref());
            }
            let costs = case.costs.iter().flatten();
            assert!(
                costs.zip(&images).all(|(cost, &at)| *cost == case.costs.as_ref().unwrap()[at])
            );
            symmetric += 1;
        }
    }
    assert!(symmetric > 400, "only {symmetric} were found");
}

#[test]
fn the_orbits_are_those_of_all_permutations() {
    let mut all = vec![Vec::new()];
    for len in 1..=7 {
        let longer = |it: &Vec<u32>, at| [&it[..at], &[len as u32 - 1], &it[at..]].concat();
        all = all.iter().flat_map(|it| (0..len).map(move |at| longer(it, at))).collect();
        let cases = (0..400).map(Case::new).filter(|case| case.checks[0].ncols() == len);
        for case in cases.take(8) {
            let sorted_rows = |rows: BitMatrix| {
                let mut rows = Vec::from_iter(rows.rows().map(|row| row.to_vec()));
                rows.sort();
                rows
            };
            let keeps = |images: &&Vec<u32>| {
                let columns = images.iter().map(|&at| at as usize);
                let keeps_rows = |it: &BitMatrix| {
                    sorted_rows(it.select_columns(columns.clone())) == sorted_rows(it.clone())
                };
                case.costs.as_ref().is_none_or(|it| columns.clone().map(|at| &it[at]).eq(it))
                    && case.checks.iter().all(keeps_rows)
            };
            let group = Vec::from_iter(all.iter().filter(keeps));
            let firsts = (0..len).map(|col| group.iter().map(|it| it[col] as usize).min().unwrap());
            let found = with_group(&case, |_, _, mut group| {
                Vec::from_iter((0..len).map(|col| group.orbits.root(col)))
            });
            assert_eq!(found, Vec::from_iter(firsts));
        }
    }
}

#[test]
fn a_symmetric_pass_finds_a_lightest_word_however_it_is_cut() {
    for (seed, case) in (0..1500).map(|seed| (seed, Case::new(seed))) {
        let Some((least, _)) = case.lightest(0) else { continue };
        if least == case.cost(&!BitVec::zeros(case.checks[0].ncols())) {
            continue;
        }
        let words = [0.0, 7.0, 300.0].map(|subtrees| {
            with_group(&case, |graph, best, mut group| {
                let starts = Starts::symmetric(&graph.checks, &mut group, best.run).unwrap();
                let pass = Pass {
                    rules: Rules::new(graph, &best.scale, &[], Some(&starts), false),
                    floor: least.saturating_sub(seed % 3),
                    depth: least + seed % 2,
                    keeps_ties: false,
                    first_column: None,
                    cluster_bytes: 0,
                    portion: None,
                };
                assert!(pass.run(best, subtrees * TASK, Work::INFINITY).unwrap());
                best.vector().clone()
            })
        });
        assert!(case.is_logical(0, &words[0]) && case.cost(&words[0]) == least, "seed {seed}");
        assert!(words.iter().all(|word| *word == words[0]), "seed {seed}");
    }
}
