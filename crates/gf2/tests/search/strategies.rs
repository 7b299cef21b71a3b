//! Every strategy on every back end against brute force, ties included.

use fastrand::Rng;
use gf2::{Backend, Best, BitMatrix, BitVec, Coset, Proof, Search, Stop, Strategy};

use crate::cases::{
    EXACT, brute_force, coin_flips, generators, hidden, offset, random_matrix, random_vector,
};

/// Holds each of `strategies` to `expected`, with and without the tie.
#[track_caller]
fn check(strategies: &[Strategy], expected: &BitVec, search: impl Fn(&Search) -> Best) {
    let weight = expected.count_ones() as u64;
    for &strategy in strategies {
        let options = Search::new().strategy(strategy);
        for backend in Backend::available() {
            let best = backend.run(|| search(&options));
            assert_eq!(
                best,
                Best::canonical(expected.clone(), weight),
                "{strategy:?} on {backend}"
            );
        }
        let best = search(&options.weight_only());
        let claims =
            (best.weight(), best.value().count_ones() as u64, best.lower_bound(), best.stop());
        assert_eq!(claims, (weight, weight, weight, None), "{strategy:?}");
        assert!(best.proof() == Proof::Weight || best.value() == expected, "{strategy:?}");
    }
}

#[track_caller]
fn check_lightest(strategies: &[Strategy], offset: BitVec, rows: BitMatrix) {
    let expected = brute_force(&offset, &rows, 0).unwrap();
    let coset = Coset::new(offset, rows).unwrap();
    assert_eq!(coset.lightest().as_ref(), Ok(&expected));
    check(strategies, &expected, |options| coset.search(options));
}

fn small_generators(rng: &mut Rng) -> BitMatrix {
    let longest = [12, 30, 70, 300][rng.usize(..4)];
    let (count, len) = (rng.usize(..=13), rng.usize(..=longest));
    generators(rng, count, len)
}

#[test]
fn small_cosets() {
    for seed in 0..400 {
        let rng = &mut Rng::with_seed(seed);
        let rows = small_generators(rng);
        check_lightest(&EXACT, offset(rng, &rows), rows);
    }
}

#[test]
fn small_codes() {
    for seed in 0..400 {
        let rows = small_generators(&mut Rng::with_seed(seed));
        match brute_force(&BitVec::zeros(rows.ncols()), &rows, 1) {
            Some(word) => check(&EXACT, &word, |options| rows.min_distance(options).unwrap()),
            None => assert_eq!(rows.min_distance(&Search::new()), None),
        }
    }
}

#[test]
fn cosets_and_codes_large_enough_for_threads() {
    let rng = &mut Rng::with_seed(3);
    for (dim, len) in [(21, 44), (20, 150), (17, 600)] {
        let rows = random_matrix(rng, dim, len);
        let word = brute_force(&BitVec::zeros(len), &rows, 1).unwrap();
        check(&EXACT, &word, |options| rows.min_distance(options).unwrap());
        check_lightest(&EXACT, random_vector(rng, len), rows);
    }
}

#[test]
fn lengths_around_the_limits_of_narrow_lanes() {
    let rng = &mut Rng::with_seed(4);
    for len in [32_765, 32_766, 32_767, 32_768, 32_769, 65_535, 65_536, 65_537] {
        // The first row leaves no position untouched. Then a zero offset gives the greatest sum
        // there can be, and its complement the least.
        let rows = BitMatrix::from_fn(8, len, |row, _| row == 0 || rng.bool());
        let zero = BitVec::zeros(len);
        let word = brute_force(&zero, &rows, 1).unwrap();
        check(&EXACT, &word, |options| rows.min_distance(options).unwrap());
        for offset in [!zero, offset(rng, &rows), random_vector(rng, len)] {
            check_lightest(&EXACT, offset, rows.clone());
        }
        let coset = Coset::new(random_vector(rng, len), rows.clone()).unwrap();
        let least = brute_force(coset.offset(), &rows, 0).unwrap().count_ones();
        let best = coset.search(&Search::new().strategy(Strategy::RandomInformationSets));
        assert!(coset.contains(best.value()) && best.weight() == best.value().count_ones() as u64);
        assert!((best.lower_bound()..=best.weight()).contains(&(least as u64)));
    }
}

#[test]
fn cosets_in_which_nearly_everything_ties() {
    let rng = &mut Rng::with_seed(7);
    for (dim, half, extra) in [(9, 12, 0), (15, 20, 0), (16, 70, 2), (19, 24, 1)] {
        // A word beside its complement always has the same weight. The extra positions vary it.
        let words = random_matrix(rng, dim, half);
        let rows = words.hstack(&words).unwrap().hstack(&random_matrix(rng, dim, extra)).unwrap();
        let offset = hidden(rng, BitVec::from_fn(rows.ncols(), |i| i >= half), &rows);
        let strategies = if dim < 16 { &EXACT[..] } else { &EXACT[..3] };
        check_lightest(strategies, offset, rows);
    }
}

#[test]
fn coins_in_any_order() {
    let rng = &mut Rng::with_seed(5);
    for (nrows, ncols) in [(1, 1), (1, 15), (8, 8), (6, 10), (12, 4), (7, 9)] {
        for _ in 0..3 {
            check_lightest(
                &EXACT,
                random_vector(rng, nrows * ncols),
                coin_flips(rng, nrows, ncols),
            );
        }
    }
}

#[test]
fn random_sets_find_the_weight_and_claim_no_more_than_they_know() {
    let options = Search::new().strategy(Strategy::RandomInformationSets);
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let (count, len) = (rng.usize(1..=8), rng.usize(1..=60));
        let rows = generators(rng, count, len);
        let coset = Coset::new(offset(rng, &rows), rows.clone()).unwrap();
        let code = Coset::new(BitVec::zeros(len), rows.clone()).unwrap();
        for backend in Backend::available() {
            let found = backend.run(|| [Some(coset.search(&options)), rows.min_distance(&options)]);
            for ((best, coset), least) in found.into_iter().zip([&coset, &code]).zip(0..) {
                let expected = brute_force(coset.offset(), &rows, least);
                assert_eq!(
                    best.as_ref().map(Best::weight),
                    expected.as_ref().map(|word| word.count_ones() as u64)
                );
                let Some(best) = best else { continue };
                assert!(coset.contains(best.value()));
                match best.proof() {
                    Proof::Canonical => assert_eq!(Some(best.into_value()), expected),
                    _ => assert_eq!(best.stop(), Some(Stop::Budget)),
                }
            }
        }
    }
}

#[cfg(feature = "parallel")]
#[test]
fn the_number_of_threads_changes_nothing() {
    let rng = &mut Rng::with_seed(6);
    let rows = random_matrix(rng, 40, 80);
    let coset = Coset::new(random_vector(rng, 80), rows.clone()).unwrap();
    let options = Search::new().weight_only();
    let [one, five] = [1, 5].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| (coset.search(&options), rows.min_distance(&options)))
    });
    assert_eq!(one, five);

    let rows = generators(rng, 19, 60);
    let coset = Coset::new(random_vector(rng, 60), rows.clone()).unwrap();
    let expected = brute_force(coset.offset(), &rows, 0).unwrap();
    for threads in [1, 3] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| check(&EXACT, &expected, |options| coset.search(options)));
    }
}
