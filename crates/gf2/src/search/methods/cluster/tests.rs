//! Automorphisms and the passes that use them, against brute force. A whole search of so small a
//! code would end before it had looked for any.

use std::sync::Arc;

use fastrand::Rng;

use super::Graph;
use super::cases::Case;
use super::pass::Pass;
use super::sample::sampled_work;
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
fn with_group<T>(
    case: &Case,
    has_stabilizers: bool,
    test: impl Fn(&Graph, &Incumbent, Automorphisms) -> T,
) -> T {
    let [checks, stabilizers] = case.checks.each_ref().map(|it| Arc::new(tanner(it)));
    let [words, dual] = case.checks.each_ref().map(BitMatrix::null_space);
    let question = Question {
        source: Source::Matrix(&words),
        checks: Some(&checks),
        observables: Some(&dual),
        stabilizers: Some(&stabilizers).filter(|_| has_stabilizers),
        subcode: None,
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
        for images in with_group(&case, true, |_, _, group| group.generators) {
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
            let found = with_group(&case, true, |_, _, mut group| {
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
        let word = |subtrees: Work, is_bitwise: bool| {
            with_group(&case, seed % 5 < 3, |graph, best, mut group| {
                let starts = Starts::symmetric(graph, &mut group, best).unwrap();
                let rules = Rules::new(graph, &best.scale, &[], Some(&starts), false);
                let is_bitwise = is_bitwise && Rules::suit_bit_sets(graph, &best.scale);
                let pass = Pass {
                    rules: if is_bitwise { rules.on_bit_sets(least + seed % 2) } else { rules },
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
        };
        let words = [0.0, 7.0, 300.0].map(|subtrees| word(subtrees, false));
        for word in [&words[0], &word(0.0, true), &word(7.0, true)] {
            assert!(case.is_logical(0, word) && case.cost(word) == least, "seed {seed}");
        }
        assert!(words.iter().all(|word| *word == words[0]), "seed {seed}");
    }
}

#[test]
fn a_sample_tells_the_work_of_a_pass() {
    let circulant = |taps: [usize; 4], row, col| taps.contains(&((col + 47 - row) % 47));
    let taps = [[0, 3, 11, 29], [0, 7, 17, 40]];
    let checks = BitMatrix::from_fn(47, 94, |row, col| circulant(taps[col / 47], row, col % 47));
    // Every word is a stabilizer here, so the pass never ends early.
    let case = Case { checks: [checks.clone(), checks.null_space()], costs: None };
    with_group(&case, false, |graph, best, _| {
        let (run, starts) = (best.run, Starts::plain(94, best.run).unwrap());
        for depth in [8, 10] {
            let rules =
                Rules::new(graph, &best.scale, &[], Some(&starts), false).on_bit_sets(depth);
            let (before, sampled) =
                (run.work_done(), sampled_work(&rules, depth, &mut run.meter()));
            let (between, first_column, portion) = (run.work_done(), None, None);
            let (floor, keeps_ties, cluster_bytes) = (0, false, 0);
            let pass =
                Pass { rules, floor, depth, keeps_ties, first_column, cluster_bytes, portion };
            assert!(pass.run(best, 0.0, Work::INFINITY).unwrap());
            let (cost, whole) = (between - before, run.work_done() - between);
            let ratio = sampled.unwrap() / whole;
            assert!((0.5..2.0).contains(&ratio) && cost < whole / 4.0, "{ratio} {cost} {whole}");
        }
    });
}

/// A few faults that come again in each round, with some left out, and then their observables.
fn rounds(rng: &mut Rng) -> [BitMatrix; 2] {
    let (size, count) = (rng.usize(1..=4), rng.usize(2..=5));
    let mut faults = vec![(vec![0, size], 0)];
    for _ in 0..size + rng.usize(..=2) {
        let checks = Vec::from_iter((0..2 * size).filter(|_| rng.usize(..size + 1) == 0));
        faults.push((checks, rng.usize(..4)));
    }
    let mut columns =
        Vec::from_iter((0..count).flat_map(|round| faults.iter().map(move |it| (round, it))));
    columns.retain(|_| rng.usize(..12) > 0);
    let has = |row: usize, col: usize| {
        columns[col].1.0.contains(&row.wrapping_sub(columns[col].0 * size))
    };
    let flips = |row, col: usize| columns[col].1.1 >> row & 1 == 1;
    [
        BitMatrix::from_fn((count + 1) * size, columns.len(), has),
        BitMatrix::from_fn(2, columns.len(), flips),
    ]
}

#[test]
fn rivals_and_twins_keep_a_lightest_word() {
    let mut with_fewer_starts = 0;
    for seed in 0..4000 {
        let [checks, observables] = rounds(&mut Rng::with_seed(seed));
        let words = checks.solutions(&BitVec::zeros(checks.nrows())).unwrap();
        let logical = words.iter().filter(|word| !(&observables * word).is_zero());
        let least = (words.basis().nrows() <= 12).then(|| logical.map(|it| it.count_ones()).min());
        let Some(least) = least.flatten().filter(|&least| least < checks.ncols()) else { continue };
        let graph = Arc::new(tanner(&checks));
        let question = Question {
            checks: Some(&graph),
            observables: Some(&observables),
            ..Question::new(Source::Matrix(words.basis()))
        };
        let run = Run::start(
            &Search::new(),
            Goal::Distance,
            [BitVec::ones(checks.ncols())],
            Work::INFINITY,
        );
        let problem = Problem::whole(&run, &question, &run.answers[0]).unwrap();
        let (graph, best, depth) = (Graph::new(&problem).unwrap(), &problem.best, least as u64);
        let mut group = Automorphisms::new(&graph.layers(), &run).unwrap();
        group.search(&graph.layers(), best, Work::INFINITY).unwrap();
        let starts = Starts::symmetric(&graph, &mut group, best).unwrap();
        let observed = (0..checks.ncols()).filter(|&col| !observables.column(col).is_zero());
        let is_start = |col| starts.list.iter().any(|start| start.columns.contains(&(col as u32)));
        with_fewer_starts +=
            usize::from(group.generators.is_empty() && !observed.clone().all(is_start));
        let rules = Rules::new(&graph, &best.scale, &[], Some(&starts), false);
        let is_bitwise = seed % 2 == 1 && Rules::suit_bit_sets(&graph, &best.scale);
        let rules = if is_bitwise { rules.on_bit_sets(depth) } else { rules };
        let (first_column, portion) = (None, None);
        let pass = Pass {
            rules,
            floor: 0,
            depth,
            keeps_ties: false,
            first_column,
            cluster_bytes: 0,
            portion,
        };
        assert!(pass.run(best, 0.0, Work::INFINITY).unwrap());
        assert_eq!(best.weight(), depth, "seed {seed}");
    }
    assert!(with_fewer_starts > 200, "only {with_fewer_starts} had fewer starts");
}
