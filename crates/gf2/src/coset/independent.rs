//! Reducing generators to a basis among them, in their own memory.
//!
//! Rows are dependent exactly as they are on any columns that span all the others. Those are found
//! a strip at a time, so long rows are never copied, and are read only until they prove independent.

use std::convert::Infallible;
use std::ops::Range;

use super::disjoint::disjoint_rows;
use crate::bits::{BitMatrix, BitVec};
use crate::kernel::words::{self, words_for};

/// The words of each row in the first strip. A narrower one is hardly quicker to eliminate.
const FIRST_STRIP: usize = 64;
/// Strips double in width up to this many words in all, which stay in the last-level cache.
const LARGEST_STRIP: usize = 1 << 19;
/// One part in so many of the columns is tried first. That costs less than weighing the rows.
const EARLY_SHARE: usize = 64;

/// Drops rows until the rest are independent, but none of a whole family of disjoint ones.
pub(super) fn basis_among(rows: BitMatrix) -> BitMatrix {
    if rows.ncols() == 0 {
        return BitMatrix::zeros(0, 0);
    }
    let early = rows.stride() / EARLY_SHARE;
    if early > words_for(rows.nrows())
        && independent(&rows, &Vec::from_iter(0..rows.nrows()), early).len() == rows.nrows()
    {
        return rows;
    }
    let Ok((mut kept, others)) = disjoint_rows(&rows, || Ok::<(), Infallible>(()));
    if !others.is_empty() {
        kept = independent(&rows, &[kept, others].concat(), rows.stride());
    }
    kept.sort_unstable();
    retain(rows, &kept)
}

/// Those of `candidates` that are independent of the ones before them, on their first `end` words.
fn independent(rows: &BitMatrix, candidates: &[usize], end: usize) -> Vec<usize> {
    let count = candidates.len();
    // The columns found so far are eliminated again with each strip, so it is several times as wide.
    let least = FIRST_STRIP.max(4 * words_for(count));
    let most = least.max(LARGEST_STRIP / count.max(1));
    // Each row of this is a column of the candidates.
    let mut spanning = BitMatrix::zeros(0, count);
    let mut start = 0;
    while start < end {
        let strip = start..end.min(start + start.clamp(least, most));
        let factors = join(&spanning, rows, candidates, strip.clone()).into_factorization();
        if factors.rank() == count {
            return candidates.to_vec();
        }
        let known = 64 * words_for(spanning.nrows());
        for &pivot in &factors.pivots()[spanning.nrows()..] {
            let col = 64 * start + pivot - known;
            let column = BitVec::from_fn(count, |index| rows.get(candidates[index], col));
            spanning.push_row(&column).expect("a column has an entry for each candidate");
        }
        start = strip.end;
    }
    spanning.into_factorization().pivots().iter().map(|&index| candidates[index]).collect()
}

/// For each candidate, its entries in the `spanning` columns and, from the next word on, in `strip`.
fn join(
    spanning: &BitMatrix,
    rows: &BitMatrix,
    candidates: &[usize],
    strip: Range<usize>,
) -> BitMatrix {
    let left = spanning.transpose();
    let width = rows.ncols().min(64 * strip.end) - 64 * strip.start;
    let mut both = BitMatrix::zeros(candidates.len(), 64 * left.stride() + width);
    for ((target, known), &row) in both.rows_mut().zip(left.rows()).zip(candidates) {
        words::xor(target, known.as_words());
        target[left.stride()..].copy_from_slice(&rows.row(row).as_words()[strip.clone()]);
    }
    both
}

/// Only the `kept` rows, which are listed in order.
fn retain(rows: BitMatrix, kept: &[usize]) -> BitMatrix {
    if kept.len() == rows.nrows() {
        return rows;
    }
    let (ncols, stride, mut words) = (rows.ncols(), rows.stride(), rows.into_words());
    for (to, &from) in kept.iter().enumerate().filter(|&(to, &from)| to != from) {
        words.copy_within(from * stride..(from + 1) * stride, to * stride);
    }
    words.truncate(kept.len() * stride);
    words.shrink_to_fit();
    BitMatrix::from_words(kept.len(), ncols, words).expect("the rows are whole")
}
