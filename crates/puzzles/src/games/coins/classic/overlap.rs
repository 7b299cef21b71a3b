//! Bounds on the lead that need no search, from how much each two rows agree.
//!
//! Let the *overlap* of two rows be |columns where they agree − columns where they differ|.
//! Flipping the columns to make one row all heads, and then each row to its better face, gives a
//! lead of that row's overlaps added up. And whatever the flips, the squares of the columns' leads
//! add up to at most the sum of all overlaps, which caps the lead by Cauchy–Schwarz.

use std::ops::Range;

use gf2::{Backend, BitMatrix, BitVec};

use super::bounds::Bounds;

/// The most words to compare, which cannot be interrupted: about 20 ms. A larger board is cut into
/// groups of rows, whose caps add up. Unit tests cut small boards too.
const MOST_WORDS: usize = if cfg!(test) { 40 } else { 1 << 25 };

pub(super) fn bound(rows: &BitMatrix, bounds: &Bounds) {
    let (nrows, ncols) = (rows.nrows(), rows.ncols());
    let overlaps = |row, others| {
        Backend::current().run(
            #[inline(always)]
            || sum_of_overlaps(rows, row, others),
        )
    };
    let cap = |group: Range<usize>| {
        let total: u128 = group.clone().map(|row| overlaps(row, group.clone()) as u128).sum();
        (total * ncols as u128).isqrt() as usize
    };
    let mostly_differs = |row| 2 * rows.row(0).distance(rows.row(row)) > ncols;
    bounds.reach(overlaps(0, 0..nrows), || BitVec::from_fn(nrows, mostly_differs));
    let height = (MOST_WORDS / rows.as_words().len()).max(1);
    bounds.cap((0..nrows).step_by(height).map(|top| cap(top..nrows.min(top + height))).sum());
}

#[inline(always)]
fn sum_of_overlaps(rows: &BitMatrix, row: usize, others: Range<usize>) -> usize {
    let (words, mut sum) = (rows.row(row).as_words(), 0);
    for other in others {
        let pairs = words.iter().zip(rows.row(other).as_words());
        let differing: usize = pairs.map(|(a, b)| (a ^ b).count_ones() as usize).sum();
        sum += rows.ncols().abs_diff(2 * differing);
    }
    sum
}
