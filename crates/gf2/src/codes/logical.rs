//! Logical operators, and the centre of a gauge group.
//!
//! Both come from a pairing of two spaces. A word of one is trivial just if it is even on all of the other.

use fastrand::Rng;

use super::classical::{Code, is_sparse};
use crate::bits::BitMatrix;
use crate::coset::matrix::Matrix;
use crate::coset::system::System;
use crate::dense::basis::Basis;
use crate::error::Error;
use crate::memory::{MemoryLimit, matrix_bytes};
use crate::search::{Monitor, Search};
use crate::sparse::matrix::SparseMatrix;

/// With so many random words more than there are logical qubits, 99 draws in 100 span them all.
const SPARE_WORDS: usize = 8;

/// At least `wanted` words of each code whose products are an invertible matrix; if the search is stopped
/// first, at least one. The words are random, so that no basis of either code is needed.
pub(super) fn paired_words(
    codes: &[Code; 2],
    wanted: usize,
    monitor: &Monitor,
) -> Result<[BitMatrix; 2], Error> {
    let (rng, limit) = (&mut Rng::with_seed(0), monitor.resume().memory());
    let length = codes[0].system().ncols();
    let (mut words, mut found) = ([(); 2].map(|()| BitMatrix::zeros(0, length)), None);
    loop {
        let drawn = words[0].nrows();
        let missing = (wanted + SPARE_WORDS).saturating_sub(drawn);
        let count = missing.min(4 * (drawn + SPARE_WORDS)).max(SPARE_WORDS);
        limit.check(5 * matrix_bytes(drawn + count, length))?;
        for first in (0..count).step_by(64) {
            if monitor.should_stop().is_some()
                && let Some(found) = found
            {
                return Ok(found);
            }
            for (words, code) in words.iter_mut().zip(codes) {
                let strip = code.random_words((count - first).min(64), rng)?;
                strip.rows().try_for_each(|word| words.push_row(word))?;
            }
        }
        let products = words[0].try_mul(&words[1].try_transpose(limit)?, limit)?;
        let independent = |words: &BitMatrix, products: BitMatrix| {
            words.select_rows(products.into_factorization().pivots().iter().copied())
        };
        let first = independent(&words[0], products.transpose());
        let bases = [first, independent(&words[1], products)];
        match bases[0].nrows() {
            rank if rank >= wanted => return Ok(bases),
            0 => {}
            _ => found = Some(bases),
        }
    }
}

/// A basis of the logical operators of `codes[side]`, of which there are `count`. Its rows are null
/// vectors, which are lighter than random words, and keep to one part of a direct sum.
pub(super) fn plain_basis(
    codes: &[Code; 2],
    side: usize,
    count: usize,
) -> Result<BitMatrix, Error> {
    let (system, limit) = (codes[side].system(), codes[1].room());
    let words = paired_words(codes, count, &Monitor::start(&Search::new().memory_limit(limit)))?;
    let (mut basis, mut products) = (BitMatrix::zeros(0, system.ncols()), Basis::new(count));
    let mut vectors = system.null_vectors();
    while basis.nrows() < count {
        let vector = vectors.next().expect("they span every word");
        products.insert(&(&words[1 - side] * &vector), false)?;
        if products.rank() > basis.nrows() {
            basis.push_row(&vector)?;
        }
    }
    Ok(basis)
}

/// `x·zᵀ`: a one for each two rows that share an odd number of ones.
pub(super) fn overlaps(x: &Matrix, z: &Matrix, limit: MemoryLimit) -> Result<Matrix, Error> {
    let (Matrix::Sparse(rows), Matrix::Sparse(other)) = (x, z) else {
        return Ok(x.try_mul(&z.try_transpose(limit)?, limit)?.into());
    };
    let columns = other.try_transpose(limit)?;
    if !is_sparse(x) && !is_sparse(z) {
        return Ok(x.try_mul(&columns.try_to_dense(limit)?.into(), limit)?.into());
    }
    let met = |row| rows.row_ones(row).flat_map(|col| columns.row_ones(col));
    Ok(SparseMatrix::try_from_rows(z.nrows(), (0..x.nrows()).map(met), limit)?.into())
}

/// Refuses [`overlaps`] that are not all zero, with the first two rows at fault.
pub(super) fn check_commuting(overlaps: &Matrix) -> Result<(), Error> {
    overlaps.ones().next().map_or(Ok(()), |(x, z)| Err(Error::NotCommuting { rows: [x, z] }))
}

/// The sums of `gauge` that commute with all other generators, given a row of [`overlaps`] for each of those.
pub(super) fn centre(
    gauge: &Matrix,
    overlaps: Matrix,
    limit: MemoryLimit,
) -> Result<Matrix, Error> {
    let sums = System::new(overlaps, limit)?;
    let gauge = gauge.clone().try_into_sparse(limit)?;
    let rows = sums
        .null_vectors()
        .map(|sum| Vec::from_iter(sum.iter_ones().flat_map(|row| gauge.row_ones(row))));
    Ok(SparseMatrix::try_from_rows(gauge.ncols(), rows, sums.room())?.into())
}
