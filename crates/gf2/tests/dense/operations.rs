//! The small operations on vectors and matrices, each against its definition entry by entry.

use gf2::{Basis, BitMatrix, BitVec, Error, MemoryLimit, SparseMatrix};
use proptest::prelude::*;

use crate::{length, random_matrix, random_vector, seeded};

fn side() -> impl Strategy<Value = usize> {
    prop_oneof![0..5_usize, 62..67_usize, 0..140_usize]
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn vectors_combine_entry_by_entry(len in length(), seed: u64) {
        let (a, b) = (random_vector(len, seed), random_vector(len, !seed));
        let each = |join: fn(bool, bool) -> bool| BitVec::from_fn(len, |i| join(a.get(i), b.get(i)));
        assert_eq!(&a & &b, each(|a, b| a & b));
        assert_eq!(a.clone() | b.clone(), each(|a, b| a | b));
        assert_eq!(a.as_slice() ^ b.as_slice(), each(|a, b| a ^ b));
        assert_eq!(BitVec::ones(len), each(|_, _| true));
        assert_eq!(a.distance(&b), each(|a, b| a != b).count_ones());
        assert_eq!(BitVec::from_indices(len, a.iter_ones().chain(b.iter_ones())), &a | &b);
    }

    #[test]
    fn row_operations_change_only_their_rows(
        nrows in 1..6_usize, ncols in length(), i in 0..60_usize, j in 0..60_usize, seed: u64,
    ) {
        let (a, i, j) = (random_matrix(nrows, ncols, seed), i % nrows, j % nrows);
        let (x, [mut set, mut swapped, mut added]) = (random_vector(ncols, 1), [(); 3].map(|()| a.clone()));
        set.set_row(i, &x).unwrap();
        swapped.swap_rows(i, j);
        added.add_row(i, j);
        for row in 0..nrows {
            assert_eq!(set.row(row), if row == i { x.as_slice() } else { a.row(row) });
            assert_eq!(swapped.row(row), a.row(if row == i { j } else if row == j { i } else { row }));
            assert_eq!(added.row(row), if row == i { a.row(i) ^ a.row(j) } else { a.row(row).to_vec() });
        }
        assert!(matches!(set.set_row(i, &BitVec::zeros(ncols + 1)), Err(Error::ShapeMismatch { .. })));
    }

    #[test]
    fn parts_sums_and_left_products(nrows in side(), ncols in side(), seed: u64) {
        let (a, b) = (random_matrix(nrows, ncols, seed), random_matrix(nrows, ncols, !seed));
        assert!((0..ncols).map(|col| a.column(col)).eq(a.transpose().rows()));
        let (top, left) = (nrows / 3, ncols / 2);
        let block = BitMatrix::from_fn(nrows - top, ncols - left, |r, c| a.get(top + r, left + c));
        assert_eq!(a.submatrix(top..nrows, left..ncols), block);
        assert_eq!(&a + &b, BitMatrix::from_fn(nrows, ncols, |r, c| a.get(r, c) != b.get(r, c)));

        let y = random_vector(nrows, seed);
        assert_eq!(&y * &a, &a.transpose() * &y);
        let left_null = a.left_null_space();
        assert!((&left_null * &a).is_zero());
        assert_eq!((left_null.nrows(), left_null.rank()), (nrows - a.rank(), nrows - a.rank()));
    }

    #[test]
    fn powers(size in side(), exponent in 0..20_u64, seed: u64) {
        let a = random_matrix(size, size, seed);
        let product = (0..exponent).fold(BitMatrix::identity(size), |product, _| product * &a);
        assert_eq!(a.pow(exponent), Ok(product));
        let oblong = BitMatrix::zeros(size, size + 1);
        assert!(oblong.pow(exponent).is_err());
    }

    #[test]
    fn kronecker_products(outer in [0..4_usize, 0..5_usize], height in 0..4_usize, width in side(), seed: u64) {
        let (a, b) = (random_matrix(outer[0], outer[1], seed), random_matrix(height, width, !seed));
        let entry = |r, c| a.get(r / height, c / width) && b.get(r % height, c % width);
        assert_eq!(a.kronecker(&b), BitMatrix::from_fn(outer[0] * height, outer[1] * width, entry));
    }

    #[test]
    fn sparse_matrices_are_built_and_stacked_as_dense_ones(nrows in side(), ncols in side(), seed: u64) {
        let (a, b) = (random_matrix(nrows, ncols, seed), random_matrix(nrows, ncols, !seed));
        let [sparse_a, sparse_b] = [&a, &b].map(|dense| SparseMatrix::from_dense(dense).unwrap());
        let columns = a.transpose();
        let by_columns = SparseMatrix::from_columns(nrows, columns.rows().map(|ones| ones.iter_ones()));
        assert_eq!(by_columns.as_ref(), Ok(&sparse_a));
        assert_eq!(BitMatrix::from_fn(nrows, ncols, |row, col| sparse_a.get(row, col)), a);
        assert_eq!(sparse_a.vstack(&sparse_b).unwrap().to_dense(), a.vstack(&b).unwrap());
        assert_eq!(sparse_a.hstack(&sparse_b).unwrap().to_dense(), a.hstack(&b).unwrap());
    }

    #[test]
    fn a_basis_reduces_to_the_first_vector_of_a_coset(nrows in 0..7_usize, ncols in 0..9_usize, seed: u64) {
        let (a, x) = (random_matrix(nrows, ncols, seed), random_vector(ncols, !seed));
        let mut basis = Basis::new(ncols);
        a.rows().for_each(|row| _ = basis.insert(row, row.dot(&x)).unwrap());
        let first = gf2::Coset::new(x.clone(), a.clone()).unwrap().into_iter().min().unwrap();
        assert_eq!(basis.contains(&x), first.is_zero());
        assert_eq!(basis.reduce(&x), Ok(first));
        assert!(!basis.contains(&BitVec::zeros(ncols + 1)));

        let solutions = Vec::from_iter(basis.solutions());
        assert_eq!(solutions.len(), 1 << (ncols - a.rank()));
        assert!(solutions.iter().all(|solution| &a * solution == &a * &x));
    }
}

#[test]
fn results_that_cannot_be_built_are_refused() {
    let limit = MemoryLimit::bytes(1 << 20);
    let (square, endless) = (BitMatrix::identity(100), BitMatrix::zeros(usize::MAX, 0));
    for result in [square.try_kronecker(&square, limit), endless.try_kronecker(&square, limit)] {
        assert!(matches!(result, Err(Error::OutOfMemory { .. })));
    }
    let error = SparseMatrix::from_columns(2, [[2]]).unwrap_err();
    assert!(matches!(error, Error::OutOfRange { what: "row", .. }));
}
