//! Products and transposes.

use proptest::prelude::*;

use super::{naive_product, on_every_path, random, seeded, size, structured};
use crate::bits::BitMatrix;
use crate::dense::engine::Engine;
use crate::dense::product::mul_add_columns;
use crate::kernel::backend::Backend;
use crate::kernel::operands::{Sum, Targets};
use crate::memory::MemoryLimit;

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn product_is_the_naive_one(nrows in size(), depth in size(), ncols in size(), seeds: [u64; 2]) {
        let (a, b) = (structured(nrows, depth, seeds[0]), structured(depth, ncols, seeds[1]));
        let expected = naive_product(&a, &b);
        on_every_path(|| assert!(&a * &b == expected));
    }

    #[test]
    fn a_product_needs_no_room_beside_its_result(nrows in size(), depth in size(), ncols in size(), seed: u64) {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let (a, b) = (random(nrows, depth, rng), random(depth, ncols, rng));
        let expected = naive_product(&a, &b);
        let limit = MemoryLimit::bytes(8 * expected.as_words().len() + rng.usize(0..4000));
        on_every_path(|| assert!(a.try_mul(&b, limit).unwrap() == expected));
    }

    #[test]
    fn transpose_swaps_every_entry(nrows in size(), ncols in size(), seed: u64) {
        let a = structured(nrows, ncols, seed);
        let expected = BitMatrix::from_fn(ncols, nrows, |row, col| a.get(col, row));
        on_every_path(|| assert!(a.transpose() == expected));
    }

    #[test]
    fn a_window_is_multiplied_and_nothing_around_it(nrows in size(), depth in size(), width in 0..20_usize, seed: u64) {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let (top, left, skipped) = (rng.usize(0..9), rng.usize(0..3), rng.usize(0..130));
        let parent = random(top + nrows + 3, (left + width + 1) * 64, rng);
        let (a, b) = (random(nrows, skipped + depth + 70, rng), random(depth, width * 64, rng));
        let product = naive_product(&BitMatrix::from_fn(nrows, depth, |row, col| a.get(row, skipped + col)), &b);
        let mut expected = parent.clone();
        for (row, entries) in product.rows().enumerate() {
            entries.iter_ones().for_each(|col| expected.flip(top + row, left * 64 + col));
        }
        on_every_path(|| {
            let mut found = parent.clone();
            Engine::run(u64::MAX, |engine| {
                let mut whole = found.view_mut();
                let mut rows = whole.rows(top..top + nrows);
                mul_add_columns(engine, rows.words(left..left + width), a.view(), skipped..skipped + depth, b.view());
            });
            assert!(found == expected);
        });
    }
}

#[test]
fn products_span_the_kernels_cache_blocks() {
    let rng = &mut fastrand::Rng::with_seed(1);
    for (nrows, depth, ncols) in
        [(4200, 70, 330), (40, 4300, 1100), (170, 4200, 70), (9, 100, 4400)]
    {
        let (a, b) = (random(nrows, depth, rng), random(depth, ncols, rng));
        let expected = naive_product(&a, &b);
        on_every_path(|| assert!(&a * &b == expected, "{nrows}x{depth}x{ncols}"));

        // The same product, of two sums and into two targets.
        let (a_term, b_term) = (random(nrows, depth, rng), random(depth, ncols, rng));
        let (a_rest, b_rest, before) = (&a + &a_term, &b + &b_term, random(nrows, ncols, rng));
        for backend in Backend::available() {
            let (mut first, mut second) = (BitMatrix::zeros(nrows, ncols), before.clone());
            backend.kernels().mul_add(
                Targets(first.view_mut(), Some(second.view_mut())),
                Sum(a_term.view(), Some(a_rest.view())),
                Sum(b_term.view(), Some(b_rest.view())),
            );
            assert!(first == expected && second == &before + &expected, "{backend}");
        }
    }
}

#[test]
fn zero_words_of_either_factor_are_skipped_in_any_place() {
    let rng = &mut fastrand::Rng::with_seed(1);
    for (nrows, ncols) in [(7, 64), (101, 700)] {
        let (a, b) = (random(nrows, 192, rng), random(192, ncols, rng));
        // A bit for each of the three words of depth in `a`, and three more for `b`.
        for kept in 0..64 {
            let is_kept = |index: usize| kept >> (index / 64) & 1 == 1;
            let a = BitMatrix::from_fn(nrows, 192, |row, col| is_kept(col) && a.get(row, col));
            let b =
                BitMatrix::from_fn(192, ncols, |row, col| is_kept(192 + row) && b.get(row, col));
            let expected = naive_product(&a, &b);
            for backend in Backend::available() {
                assert!(backend.adopt(|| &a * &b) == expected, "{backend}: {kept:06b}");
            }
        }
    }
}
