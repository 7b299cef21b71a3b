//! Cosets that are the cuts of a graph, against brute force and against other strategies.

use std::time::Duration;

use fastrand::Rng;
use gf2::{Backend, BitMatrix, BitVec, Coset, MemoryLimit, Proof, Search, Stop, Strategy};

use crate::cases::{coin_flips, hidden, offset, random_coset, random_matrix, random_vector};
use crate::costs::{cheapest, random_costs};
use crate::shards::Splitter;

/// The star of each vertex of a random graph with repeated edges, which may be bipartite.
fn stars(rng: &mut Rng, vertices: usize, edges: usize) -> BitMatrix {
    let split = rng.bool().then(|| rng.usize(1..vertices));
    let ends = |_| match split {
        Some(split) => [rng.usize(..split), rng.usize(split..vertices)],
        None => [rng.usize(..vertices), rng.usize(..vertices)],
    };
    let ends = Vec::from_iter((0..edges).map(ends));
    BitMatrix::from_fn(vertices, edges, |vertex, edge| ends[edge].contains(&vertex))
}

/// The same span in a random basis.
fn mixed(rng: &mut Rng, rows: &BitMatrix) -> BitMatrix {
    &random_matrix(rng, rows.nrows() + 20, rows.nrows()) * rows
}

/// The sums of an even number of the rows.
fn pairs(rows: &BitMatrix) -> BitMatrix {
    let len = rows.nrows();
    &BitMatrix::from_fn(len - 1, len, |row, col| col == row || col == row + 1) * rows
}

fn forced<'a>() -> Search<'a> {
    Search::new().strategy(Strategy::Cut)
}

#[test]
fn any_graph_under_any_costs_whole_and_in_shards() {
    let (mut splitter, backends) = (Splitter::default(), Vec::from_iter(Backend::available()));
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let (vertices, len) = (rng.usize(2..15), rng.usize(1..120));
        let rows = stars(rng, vertices, len);
        let coset = Coset::new(offset(rng, &rows), rows).unwrap();
        let mut costs = if seed % 2 == 0 { vec![1; len] } else { random_costs(rng, len) };
        // Words that cost nothing are taken out first, and what is left need not be a graph.
        costs.iter_mut().for_each(|cost| *cost = (*cost).max(1));
        let options = if seed % 2 == 0 { forced() } else { forced().costs(&costs) };
        let (_, expected) = cheapest(coset.iter(), &costs).unwrap();
        let best = backends[seed as usize % backends.len()].run(|| coset.search(&options));
        assert_eq!((best.value(), best.proof()), (&expected, Proof::Canonical), "seed {seed}");
        assert_eq!(coset.search(&options.weight_only()).lower_bound(), best.cost());
        assert_eq!(splitter.run(rng, &options, |options| coset.search(options)), best);
    }
}

#[test]
fn a_dense_graph_is_recognised_in_any_basis_and_so_are_its_even_cuts() {
    let walsh = Search::new().strategy(Strategy::WalshHadamard);
    for seed in 0..120 {
        let rng = &mut Rng::with_seed(seed);
        let (nrows, ncols) = (rng.usize(2..6) * 2 + 1, rng.usize(3..6) * 2 + 1);
        let rows = match seed % 3 {
            0 => coin_flips(rng, nrows, ncols),
            1 => pairs(&coin_flips(rng, nrows, ncols)),
            _ => stars(rng, nrows + ncols, 2_000),
        };
        let coset = Coset::new(offset(rng, &rows), mixed(rng, &rows)).unwrap();
        assert_eq!(coset.search(&forced()), coset.search(&walsh), "seed {seed}");
    }
}

#[test]
fn pruning_loses_nothing_on_many_levels() {
    let mut splitter = Splitter::default();
    for seed in 0..12 {
        let rng = &mut Rng::with_seed(seed);
        let (rows, rival) = match seed % 2 {
            0 => (coin_flips(rng, 21, 22), Strategy::GrayWalk),
            _ => (stars(rng, 23, 300), Strategy::WalshHadamard),
        };
        let coset = Coset::new(random_vector(rng, rows.ncols()), rows).unwrap();
        let best = coset.search(&Search::new().strategy(rival));
        assert_eq!(coset.search(&forced()), best, "seed {seed}");
        assert_eq!(splitter.run(rng, &forced(), |options| coset.search(options)), best);
    }
    assert!(splitter.methods.contains("cut"));
}

#[test]
fn bounds_hold_wherever_a_cut_is_stopped() {
    let rng = &mut Rng::with_seed(1);
    let rows = coin_flips(rng, 32, 32);
    let coset = Coset::new(random_vector(rng, 1_024), rows).unwrap();
    let least = coset.search(&Search::new());
    assert_eq!(least.proof(), Proof::Canonical);
    for step in 0..16 {
        let (time, bytes) = (Duration::from_micros(1 << step), MemoryLimit::bytes(64 << step));
        for options in [forced().time_limit(time), forced().memory_limit(bytes)] {
            let best = coset.search(&options);
            assert!(coset.contains(best.value()) && best.lower_bound() <= least.weight());
            assert!(best.stop().is_some() || best == least);
        }
    }
}

#[test]
fn a_planted_cut_is_proven_on_a_large_graph() {
    let rng = &mut Rng::with_seed(2);
    let rows = pairs(&coin_flips(rng, 61, 61));
    let light = BitVec::from_fn(61 * 61, |_| rng.f64() < 0.2);
    let coset = Coset::new(hidden(rng, light.clone(), &rows), mixed(rng, &rows)).unwrap();
    assert_eq!(coset.lightest(), Ok(light));
}

#[test]
fn a_coset_that_is_no_graph_is_not_taken_for_one() {
    let coset = random_coset(&mut Rng::with_seed(3), 12, 200);
    assert_eq!(coset.search(&forced()).stop(), Some(Stop::Strategy));
}
