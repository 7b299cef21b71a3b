//! Codes from their parity checks, classical and quantum, against brute force and known distances.

use std::collections::HashMap;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use fastrand::Rng;
use gf2::formats::Matrix;
use gf2::{
    Best, BitMatrix, BitVec, Code, CssCode, Error, MemoryLimit, Proof, Search, SparseMatrix, Stop,
    Strategy,
};

use crate::cases::{random_matrix, random_vector};
use crate::sparse_codes::Case;

const EXACT: [Strategy; 6] = [
    Strategy::Auto,
    Strategy::ConnectedClusters,
    Strategy::GrayWalk,
    Strategy::WalshHadamard,
    Strategy::BrouwerZimmermann,
    Strategy::Join,
];
const NO_LIMIT: MemoryLimit = MemoryLimit::UNLIMITED;

fn options(case: &Case, strategy: Strategy) -> Search<'_> {
    let options = Search::new().strategy(strategy);
    case.costs.as_ref().map_or(options, |costs| options.costs(costs))
}

fn stored(matrix: &BitMatrix, is_sparse: bool) -> Matrix {
    if is_sparse { SparseMatrix::from_dense(matrix).unwrap().into() } else { matrix.clone().into() }
}

/// Checks a search for the first lightest vector, and one for the weight alone.
#[track_caller]
fn assert_finds(
    expected: &Option<(u64, BitVec)>,
    options: Search,
    search: impl Fn(&Search) -> Option<Best>,
    is_valid: impl Fn(&BitVec) -> bool,
) {
    let best = search(&options).inspect(|best| assert_eq!(best.proof(), Proof::Canonical));
    assert_eq!(&best.map(|best| (best.cost(), best.into_value())), expected, "{options:?}");
    let best = search(&options.weight_only());
    assert_eq!(best.as_ref().map(Best::cost), expected.as_ref().map(|it| it.0), "{options:?}");
    if let Some(best) = best {
        assert!(best.is_optimal() && is_valid(best.value()));
        assert!(best.proof() != Proof::Canonical || *best.value() == expected.as_ref().unwrap().1);
    }
}

#[test]
fn distances_agree_with_brute_force() {
    for seed in 0..700 {
        let case = Case::new(seed);
        let [hx, hz] = [(0, 2), (1, 3)].map(|(at, of)| stored(&case.checks[at], seed % of > 0));
        let is_logical = |side| {
            let case = &case;
            move |word: &BitVec| case.is_logical(side, word)
        };
        let (first, words) = (case.lightest(0), case.checks[0].null_space());
        let options = EXACT.map(|strategy| options(&case, strategy));
        let outside = |it: &Search| words.min_distance_outside(&case.checks[1], it).unwrap();
        options.iter().for_each(|&it| assert_finds(&first, it, outside, is_logical(0)));
        if case.checks[1].nrows() == 0 {
            let code = Code::new(hx, NO_LIMIT).unwrap();
            let search = |it: &Search| code.min_distance(it).unwrap();
            options.iter().for_each(|&it| assert_finds(&first, it, search, is_logical(0)));
            continue;
        }
        let code = CssCode::new(hx, hz, NO_LIMIT).unwrap();
        assert_eq!(code.dimension(), words.nrows() - case.checks[1].rank());
        for (side, expected) in [first, case.lightest(1)].iter().enumerate() {
            let search = |it: &Search| Some(code.distances(it).unwrap()?[side].clone());
            options.iter().for_each(|&it| assert_finds(expected, it, search, is_logical(side)));
        }
    }
}

#[test]
fn syndromes_are_decoded_as_by_brute_force() {
    for seed in 0..400 {
        let (case, rng) = (Case::new(seed), &mut Rng::with_seed(seed));
        let checks = &case.checks[0];
        let code = Code::new(stored(checks, seed % 2 == 0), NO_LIMIT).unwrap();
        for density in [0.1, 0.5] {
            let syndrome = checks * &BitVec::from_fn(checks.ncols(), |_| rng.f64() < density);
            let coset = checks.solutions(&syndrome).unwrap();
            let expected = coset.iter().map(|it| (case.cost(&it), it)).min();
            for strategy in [Strategy::Auto, Strategy::ConnectedClusters] {
                let search = |it: &Search| code.decode(&syndrome, it).ok();
                assert_finds(&expected, options(&case, strategy), search, |it| coset.contains(it));
                let offset = coset.iter().last().unwrap();
                let search = |it: &Search| coset.search_from(&offset, it).ok();
                assert_finds(&expected, options(&case, strategy), search, |it| coset.contains(it));
            }
        }
    }
}

#[test]
fn lookups_agree_with_brute_force() {
    let options = Search::new().strategy(Strategy::Lookup);
    for seed in 0..400 {
        let case = Case { costs: None, ..Case::new(seed) };
        let (checks, rng) = (&case.checks[0], &mut Rng::with_seed(seed));
        let words = checks.null_space();
        let outside = |it: &Search| words.min_distance_outside(&case.checks[1], it).unwrap();
        if case.lightest(0).is_none_or(|(weight, _)| weight <= 10) {
            assert_finds(&case.lightest(0), options, outside, |it| case.is_logical(0, it));
        }
        let error = BitVec::from_fn(checks.ncols(), |_| rng.usize(..checks.ncols()) < 4);
        let coset = checks.solutions(&(checks * &error)).unwrap();
        let expected = coset.iter().map(|it| (case.cost(&it), it)).min();
        assert_finds(&expected, options, |it| Some(coset.search(it)), |it| coset.contains(it));
    }
}

#[test]
fn bounds_hold_wherever_a_search_stops() {
    let (cancel, mut stops) = (AtomicBool::new(true), HashMap::new());
    for (seed, case) in (0..400).map(|seed| (seed, Case::new(seed))) {
        let Some((least, _)) = case.lightest(0) else { continue };
        let [hx, hz] = case.checks.clone();
        let code = CssCode::new(hx, hz, NO_LIMIT).unwrap();
        for strategy in [Strategy::Auto, Strategy::ConnectedClusters, Strategy::Stern] {
            let options = options(&case, strategy).time_limit(Duration::from_micros(seed));
            let tight = options.memory_limit(MemoryLimit::bytes(32 * seed as usize));
            let (enough, cancelled) = (options.enough(least + 1), options.cancel_flag(&cancel));
            for options in [options, options.weight_only(), enough, cancelled, tight] {
                let best = match code.distances(&options) {
                    Err(Error::OutOfMemory { .. }) if options.memory() != NO_LIMIT => continue,
                    sides => sides.unwrap().unwrap()[0].clone(),
                };
                assert!(case.is_logical(0, best.value()) && best.cost() == case.cost(best.value()));
                assert!((best.lower_bound()..=best.cost()).contains(&least), "seed {seed}");
                *stops.entry(best.stop()).or_insert(0) += usize::from(!best.is_optimal());
            }
        }
    }
    for stop in [Stop::Deadline, Stop::Enough, Stop::Cancelled, Stop::Memory] {
        assert!(stops.get(&Some(stop)) > Some(&0), "no unproven search ended by {stop:?}");
    }
}

/// A bivariate bicycle code: the torus, and the exponents of two polynomials.
pub(crate) fn bicycle([height, width]: [usize; 2], terms: [&[[usize; 2]]; 2]) -> [BitMatrix; 2] {
    let [a, b] = terms.map(|terms| {
        BitMatrix::from_fn(height * width, height * width, |row, col| {
            let down = (height + col / width - row / width) % height;
            terms.contains(&[down, (width + col % width - row % width) % width])
        })
    });
    let mut order = Vec::from_iter(0..2 * height * width);
    Rng::with_seed(1).shuffle(&mut order);
    [a.hstack(&b), b.transpose().hstack(&a.transpose())]
        .map(|checks| checks.unwrap().select_columns(order.iter().copied()))
}

/// Bravyi et al., Nature 627 (2024), table 3.
pub(crate) fn bravyi(length: usize) -> [BitMatrix; 2] {
    let b = &[[0, 3], [1, 0], [2, 0]];
    match length {
        90 => bicycle([15, 3], [&[[9, 0], [0, 1], [0, 2]], &[[0, 0], [2, 0], [7, 0]]]),
        288 => bicycle([12, 12], [&[[3, 0], [0, 2], [0, 7]], b]),
        _ => bicycle([length / 12, 6], [&[[3, 0], [0, 1], [0, 2]], b]),
    }
}

fn toric(height: usize, width: usize) -> [BitMatrix; 2] {
    bicycle([height, width], [&[[0, 0], [1, 0]], &[[0, 0], [0, 1]]])
}

/// The hypergraph product of a Hamming code with itself (Tillich and Zémor, 2009).
fn hamming_product(checks: usize) -> [BitMatrix; 2] {
    let h = BitMatrix::from_fn(checks, (1 << checks) - 1, |row, col| (col + 1) >> row & 1 == 1);
    let [bits, rows] = [h.ncols(), h.nrows()].map(BitMatrix::identity);
    [
        h.kronecker(&bits).hstack(&rows.kronecker(&h.transpose())).unwrap(),
        bits.kronecker(&h).hstack(&h.transpose().kronecker(&rows)).unwrap(),
    ]
}

#[test]
fn published_distances_are_proven() {
    for (checks, dimension, distance) in [
        (bravyi(72), 12, 6),
        (bravyi(90), 8, 10),
        (bravyi(108), 8, 10),
        (bravyi(144), 12, 12),
        (bravyi(288), 12, 18),
        (toric(25, 27), 2, 25),
        (hamming_product(5), 676, 3),
    ] {
        let case = Case { checks: checks.clone(), costs: None };
        let [hx, hz] = checks;
        let code = CssCode::new(stored(&hx, true), hz, NO_LIMIT).unwrap();
        assert_eq!(code.dimension(), dimension);
        let sides = code.distances(&Search::new().weight_only()).unwrap().unwrap();
        for (side, best) in sides.iter().enumerate() {
            assert_eq!((best.weight(), best.lower_bound()), (distance, distance));
            assert!(case.is_logical(side, best.value()));
        }
    }
}

#[test]
fn a_few_wide_checks_are_proven_in_little_work() {
    let hamming = BitMatrix::from_fn(10, 512, |row, col| (col + 512) >> row & 1 == 1);
    let random = random_matrix(&mut Rng::with_seed(0), 14, 499);
    let repeated = random.select_columns((0..500).map(|col| col % 499));
    for (checks, distance) in [(hamming, 4), (repeated, 2)] {
        let options = Search::new().weight_only().work_limit(50_000_000);
        let best = Code::new(checks, NO_LIMIT).unwrap().min_distance(&options).unwrap().unwrap();
        assert_eq!((best.weight(), best.lower_bound()), (distance, distance));
    }
}

#[test]
fn clusters_and_information_sets_settle_the_same_ties() {
    let rng = &mut Rng::with_seed(2);
    for [hx, hz] in [bravyi(72), toric(5, 6)] {
        let [first, second] = [Strategy::ConnectedClusters, Strategy::BrouwerZimmermann];
        let options = [first, second].map(|strategy| Search::new().strategy(strategy));
        let quantum = CssCode::new(hx.clone(), hz, NO_LIMIT).unwrap();
        assert_eq!(quantum.distances(&options[0]), quantum.distances(&options[1]));
        let code = Code::new(hx.clone(), NO_LIMIT).unwrap();
        for _ in 0..20 {
            let syndrome = &hx * &BitVec::from_fn(hx.ncols(), |_| rng.f64() < 0.1);
            assert_eq!(code.decode(&syndrome, &options[0]), code.decode(&syndrome, &options[1]));
        }
    }
}

#[test]
fn matrices_that_are_no_css_code_are_refused() {
    let [hx, hz, wide] = ["1100\n0110", "1111\n0000\n1101", "11000"].map(|it| it.parse().unwrap());
    for form in 0..4 {
        let code = |hz| CssCode::new(stored(&hx, form % 2 == 0), stored(hz, form < 2), NO_LIMIT);
        assert!(matches!(code(&hz), Err(Error::NotCommuting { rows: [1, 2], .. })));
        assert!(matches!(code(&wide), Err(Error::ShapeMismatch { expected: 4, found: 5, .. })));
    }
}

#[test]
fn a_cancelled_search_still_gives_logical_operators() {
    let (case, cancel) = (Case { checks: bravyi(288), costs: None }, AtomicBool::new(true));
    let [hx, hz] = case.checks.clone();
    let sides =
        CssCode::new(hx, hz, NO_LIMIT).unwrap().distances(&Search::new().cancel_flag(&cancel));
    for (side, best) in sides.unwrap().unwrap().iter().enumerate() {
        assert!(best.stop() == Some(Stop::Cancelled) && case.is_logical(side, best.value()));
    }
}

#[test]
fn the_collision_step_stops_at_a_vector_that_is_light_enough() {
    let rng = &mut Rng::with_seed(3);
    let (checks, syndrome) = (random_matrix(rng, 100, 200), random_vector(rng, 100));
    let code = Code::new(checks.clone(), NO_LIMIT).unwrap();
    let best = code.decode(&syndrome, &Search::new().strategy(Strategy::Stern).enough(26)).unwrap();
    assert!(best.weight() <= 26 && &checks * best.value() == syndrome);
    assert_eq!((best.stop(), best.proof()), (Some(Stop::Enough), Proof::Unproven));
}
