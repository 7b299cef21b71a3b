//! Taking parts out of vectors and matrices, against doing so an entry at a time.

use gf2::formats::Matrix;
use gf2::{BitMatrix, BitSlice, BitVec, MemoryLimit, SparseMatrix};
use proptest::prelude::*;

use crate::{length, random_matrix, random_vector, seeded};

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_range_is_added_anywhere(len in length(), from in length(), to in length(), seed: u64) {
        let (source, before) = (random_vector(from + len, seed), random_vector(to + len + 3, !seed));
        let mut sum = before.clone();
        sum.add_range(to, &source, from..from + len);
        let added = |i: usize| (to..to + len).contains(&i) && source.get(i - to + from);
        prop_assert_eq!(sum, BitVec::from_fn(before.len(), |i| before.get(i) ^ added(i)));

        let word = BitVec::from_fn(64, |i| i < len && source.get(from + i));
        prop_assert_eq!(source.as_slice().word_at(from), word.as_words()[0]);
    }

    #[test]
    fn columns_are_selected_in_any_order(nrows in 0..70_usize, ncols in length(), seed: u64) {
        let a = random_matrix(nrows, ncols, seed);
        let rising = Vec::from_iter(random_vector(ncols, !seed).iter_ones());
        let mixed = Vec::from_iter(rising.iter().rev().chain(&rising).copied());
        for columns in [rising, mixed] {
            let expected = BitMatrix::from_fn(nrows, columns.len(), |r, c| a.get(r, columns[c]));
            prop_assert_eq!(a.select_columns(columns), expected);
        }
    }

    #[test]
    fn the_last_column_splits_off(nrows in 0..5_usize, ncols in length(), seed: u64) {
        let (a, b) = (random_matrix(nrows, ncols, seed), random_matrix(nrows, 1, !seed));
        let both = a.hstack(&b).unwrap();
        for both in [Matrix::from(SparseMatrix::from_dense(&both).unwrap()), both.into()] {
            let (left, last) = both.try_split_last_column(MemoryLimit::UNLIMITED).unwrap().unwrap();
            prop_assert_eq!(&left.into_dense(), &a);
            prop_assert_eq!(last, b.transpose().row(0).to_vec());
        }
    }
}

#[test]
fn only_clean_words_are_borrowed() {
    assert_eq!(BitSlice::from_words(3, &[6]).unwrap().to_string(), "011");
    assert_eq!(BitSlice::from_words(64, &[!0]).unwrap().count_ones(), 64);
    assert_eq!([2, 65].map(|len| BitSlice::from_words(len, &[6])), [None, None]);
}
