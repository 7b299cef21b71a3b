//! Codes with a transitive symmetry, against the same codes with their positions shuffled.

use fastrand::Rng;
use gf2::{BitMatrix, BitVec, Search, Strategy};

use crate::cases::{brute_force, random_vector};
use crate::shards::Splitter;

fn shifts(word: &BitVec) -> BitMatrix {
    let len = word.len();
    BitMatrix::from_fn(len, len, |row, col| word.get((col + len - row) % len))
}

/// A random cyclic code: the product of a few circulants, each of which may lose some rank.
pub(crate) fn cyclic_code(
    rng: &mut Rng,
    len: usize,
    dims: std::ops::RangeInclusive<usize>,
) -> BitMatrix {
    loop {
        let factors = (0..rng.usize(1..30)).map(|_| shifts(&random_vector(rng, len)));
        let mut rows = factors.reduce(|a, b| &a * &b).unwrap();
        if dims.contains(&rows.rank()) {
            rows.truncate_rows(rows.rank());
            return rows;
        }
    }
}

pub(crate) fn with_parity(rows: &BitMatrix) -> BitMatrix {
    let parity = BitMatrix::from_fn(rows.nrows(), 1, |row, _| rows.row(row).count_ones() % 2 == 1);
    rows.hstack(&parity).unwrap()
}

#[test]
fn small_cyclic_codes_have_the_word_that_brute_force_finds() {
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let len = [15, 21, 30, 31, 35][seed as usize % 5];
        let rows = cyclic_code(rng, len, 2..=17);
        let rows = if rng.bool() { with_parity(&rows) } else { rows };
        let best = rows.min_distance(&Search::new().strategy(Strategy::BrouwerZimmermann));
        let expected = brute_force(&BitVec::zeros(rows.ncols()), &rows, 1);
        assert_eq!(best.map(|best| best.into_value()), expected, "seed {seed}");
    }
}

#[test]
fn a_symmetry_changes_no_distance_and_no_bound_passes_it() {
    let (mut splitter, forced) =
        (Splitter::default(), Search::new().strategy(Strategy::BrouwerZimmermann).weight_only());
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let rows = cyclic_code(rng, 63, 16..=42);
        let mut rows = if seed % 2 == 0 { with_parity(&rows) } else { rows };
        // This one is only nearly cyclic.
        if seed % 5 == 0 {
            rows.flip(rng.usize(..16), rng.usize(..63));
        }
        let mut order = Vec::from_iter(0..rows.ncols());
        rng.shuffle(&mut order);
        let distance = rows.select_columns(order).min_distance(&forced).unwrap().weight();
        let merged = splitter.run(rng, &forced, |options| rows.min_distance(options).unwrap());
        for best in [rows.min_distance(&forced).unwrap(), merged] {
            assert_eq!((best.weight(), best.lower_bound()), (distance, distance), "seed {seed}");
        }
        for work in (14..24).map(|bits| 1 << bits) {
            assert!(rows.min_distance(&forced.work_limit(work)).unwrap().lower_bound() <= distance);
        }
    }
}

#[test]
fn symmetric_codes_are_proven_in_a_fraction_of_the_work() {
    let options = Search::new().strategy(Strategy::BrouwerZimmermann).weight_only();
    // The roots of the BCH code [127, 106, 7] are the first, third and fifth powers of a primitive element.
    let next = |&power: &u8| Some(power << 1 ^ (0b1000_0011 * (power >> 6)));
    let powers = Vec::from_iter(std::iter::successors(Some(1), next).take(127));
    let entry = |row: usize, col| powers[(row / 7 * 2 + 1) * col % 127] >> (row % 7) & 1 == 1;
    let bch = BitMatrix::from_fn(21, 127, entry).null_space();
    let monomials = Vec::from_iter((0..128_usize).filter(|monomial| monomial.count_ones() <= 4));
    let reed_muller = BitMatrix::from_fn(99, 128, |row, at| at & monomials[row] == monomials[row]);
    for (code, distance) in [(with_parity(&bch), 8), (bch, 7), (reed_muller, 8)] {
        let best = code.min_distance(&options.work_limit(100_000_000)).unwrap();
        assert_eq!((best.weight(), best.lower_bound()), (distance, distance));
        let mut splitter = Splitter::default();
        let merged = splitter.run(&mut Rng::with_seed(1), &options, |it| code.min_distance(it));
        assert_eq!(merged.unwrap().lower_bound(), distance);
        assert!(splitter.methods.contains("cyclic"));
    }
}
