//! Trellises and matchings on parity checks, against brute force and against each other.

use std::time::Duration;

use fastrand::Rng;
use gf2::{Best, BitVec, Code, Coset, MemoryLimit, Proof, Search, SparseMatrix, Stop, Strategy};

use crate::cases::{generators, offset, random_vector};
use crate::costs::{cheapest, random_costs};
use crate::shards::Splitter;

fn code(checks: &SparseMatrix) -> Code {
    Code::new(checks.clone(), MemoryLimit::UNLIMITED).unwrap()
}

fn syndrome(rng: &mut Rng, checks: &SparseMatrix, density: f64) -> BitVec {
    checks * &BitVec::from_fn(checks.ncols(), |_| rng.f64() < density)
}

/// Columns with up to so many ones, each within `reach` rows of the others, in random order.
fn banded(rng: &mut Rng, shape: (usize, usize), ones: usize, reach: usize) -> SparseMatrix {
    let column = |_| {
        let (first, count) = (rng.usize(..shape.0), ones - usize::from(rng.u8(..8) == 0));
        Vec::from_iter((0..count).map(|_| (first + rng.usize(..reach)).min(shape.0 - 1)))
    };
    SparseMatrix::from_columns(shape.0, Vec::from_iter((0..shape.1).map(column))).unwrap()
}

/// The vertices of a torus, with a column for each edge.
fn torus(nrows: usize, ncols: usize) -> SparseMatrix {
    let edges = (0..nrows * ncols).flat_map(|at| {
        [[at, at / ncols * ncols + (at + 1) % ncols], [at, (at + ncols) % (nrows * ncols)]]
    });
    SparseMatrix::from_columns(nrows * ncols, Vec::from_iter(edges)).unwrap()
}

#[track_caller]
fn assert_cheapest(best: Best, coset: &Coset, costs: &[u32], seed: u64) {
    let found = (best.proof(), Some((best.cost(), best.into_value())));
    assert_eq!(found, (Proof::Canonical, cheapest(coset.iter(), costs)), "seed {seed}");
}

#[test]
fn small_systems_under_any_costs_whole_and_in_shards() {
    let mut splitter = Splitter::default();
    for seed in 0..600 {
        let rng = &mut Rng::with_seed(seed);
        let (strategy, ones) = [(Strategy::Matching, 2), (Strategy::Trellis, 3)][seed as usize % 2];
        let (nrows, reach) = (rng.usize(1..14), rng.usize(2..12));
        let ncols = rng.usize(1..nrows + 8);
        let checks = banded(rng, (nrows, ncols), ones, reach);
        let (b, costs) = (syndrome(rng, &checks, 0.5), random_costs(rng, ncols));
        let (code, coset) = (code(&checks), checks.to_dense().solutions(&b).unwrap());
        let options = Search::new().strategy(strategy).costs(&costs);
        let best = code.decode(&b, &options).unwrap();
        assert_eq!(code.decode(&b, &options.weight_only()).unwrap().lower_bound(), best.cost());
        assert_eq!(splitter.run(rng, &options, |it| code.decode(&b, it).unwrap()), best);
        assert_cheapest(best, &coset, &costs, seed);
    }
}

#[test]
fn a_trellis_derives_the_few_checks_of_a_dense_coset() {
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let (dim, len) = (rng.usize(1..12), rng.usize(1..22));
        let rows = generators(rng, dim, len);
        let (coset, costs) =
            (Coset::new(offset(rng, &rows), rows).unwrap(), random_costs(rng, len));
        let best = coset.search(&Search::new().strategy(Strategy::Trellis).costs(&costs));
        assert_cheapest(best, &coset, &costs, seed);
    }
}

#[test]
fn a_matching_and_a_trellis_agree_on_long_graphs_ties_included() {
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let checks = match seed % 2 {
            0 => torus(3, rng.usize(3..90)),
            _ => banded(rng, (200, 450), 2, 6),
        };
        let density = [0.02, 0.1, 0.5][rng.usize(..3)];
        let (b, costs) = (syndrome(rng, &checks, density), random_costs(rng, checks.ncols()));
        let [matched, swept, chosen] = [Strategy::Matching, Strategy::Trellis, Strategy::Auto]
            .map(|it| code(&checks).decode(&b, &Search::new().strategy(it).costs(&costs)).unwrap());
        assert_eq!((matched.proof(), &checks * matched.value()), (Proof::Canonical, b));
        assert_eq!([&matched, &chosen], [&swept; 2], "seed {seed}");
    }
}

#[test]
fn many_defects_are_matched_in_growing_clusters() {
    let (rng, checks) = (&mut Rng::with_seed(1), torus(3, 1_500));
    let b = syndrome(rng, &checks, 0.06);
    assert!(b.count_ones() > 512);
    let [matched, swept] = [Strategy::Matching, Strategy::Trellis]
        .map(|strategy| code(&checks).decode(&b, &Search::new().strategy(strategy)).unwrap());
    assert_eq!((matched.proof(), &matched), (Proof::Canonical, &swept));
}

#[test]
fn bounds_hold_wherever_they_are_stopped() {
    let (rng, checks) = (&mut Rng::with_seed(2), torus(4, 60));
    let (code, b) = (code(&checks), syndrome(rng, &checks, 0.15));
    let least = code.decode(&b, &Search::new()).unwrap();
    for strategy in [Strategy::Matching, Strategy::Trellis] {
        let (forced, mut stops) = (Search::new().strategy(strategy), Vec::new());
        for step in 0..20 {
            let (time, bytes) = (Duration::from_micros(1 << step), MemoryLimit::bytes(64 << step));
            let limits = [
                forced.time_limit(time),
                forced.memory_limit(bytes),
                forced.work_limit(64 << step),
            ];
            for options in limits {
                let best = code.decode(&b, &options).unwrap();
                assert!(&checks * best.value() == b && best.lower_bound() <= least.weight());
                assert!(best.stop().is_some() || best == least);
                stops.push(best.stop());
            }
        }
        assert!([None, Some(Stop::Memory), Some(Stop::Budget)].iter().all(|it| stops.contains(it)));
    }
}

#[test]
fn a_wide_torus_and_a_long_check_are_proven_within_little_work() {
    let (rng, limited) = (&mut Rng::with_seed(3), Search::new().work_limit(2_000_000_000));
    let checks = torus(30, 30);
    let b = syndrome(rng, &checks, 0.08);
    let best = code(&checks).decode(&b, &limited).unwrap();
    assert_eq!((best.proof(), &checks * best.value()), (Proof::Canonical, b));

    let costs = Vec::from_iter((0..50_000).map(|at| 3 + at % 997));
    let check = SparseMatrix::from_rows(50_000, std::iter::once(0..50_000)).unwrap();
    let best = code(&check).decode(&BitVec::ones(1), &limited.costs(&costs)).unwrap();
    assert!(best.proof() == Proof::Canonical && best.value().iter_ones().eq([50 * 997]));
}

#[test]
fn checks_that_are_no_graph_are_not_matched() {
    let rng = &mut Rng::with_seed(4);
    let checks = banded(rng, (40, 60), 3, 40);
    let b = &checks * &random_vector(rng, 60);
    let best = code(&checks).decode(&b, &Search::new().strategy(Strategy::Matching)).unwrap();
    assert_eq!(best.stop(), Some(Stop::Strategy));
}
