//! The greedy solver: in reading order, flip the block at each cell that is still wrong.
//!
//! It fails if such a block would overhang the board. A row takes a few shifts for each 64 cells.

use gf2::{BitSlice, BitVec, MemoryLimit};

use super::SIDE;
use crate::board::Board;
use crate::error::Error;

pub(super) fn count_flips(from: &Board, to: &Board) -> Option<usize> {
    let mut count = 0;
    flip_greedily(from, to, |_, flips| count += flips.count_ones() as usize).then_some(count)
}

pub(super) fn flips(from: &Board, to: &Board, limit: MemoryLimit) -> Result<Option<Board>, Error> {
    let mut corners = BitVec::try_zeros(from.cells().len(), limit)?;
    let is_solved = flip_greedily(from, to, |start, flips| {
        let word = BitSlice::from_words(64, std::slice::from_ref(&flips)).expect("no bit is spare");
        corners.add_range(start, word, 0..64 - flips.leading_zeros() as usize);
    });
    Ok(is_solved.then(|| from.size().board(corners)))
}

/// Whether flips turn one board into the other. Shows `visit` each word of top left cells, with the
/// index of its first cell.
#[inline]
fn flip_greedily(from: &Board, to: &Board, mut visit: impl FnMut(usize, u64)) -> bool {
    if from.cells().is_empty() {
        return true;
    }
    let (nrows, ncols) = (from.nrows(), from.ncols());
    // For each word of a row, the blocks that start one row and two rows above.
    let mut earlier = vec![[0_u64; SIDE - 1]; ncols.div_ceil(64)];
    for (row, (from, to)) in from.rows().zip(to.rows()).enumerate() {
        // A block can start in so many cells of what is left of this row.
        let mut room = if row + SIDE <= nrows { ncols.saturating_sub(SIDE - 1) } else { 0 };
        let (mut cells_left, mut spill) = (ncols, 0);
        let wrong = from.words().zip(to.words()).map(|(a, b)| a ^ b);
        for (wrong, [above, two_above]) in wrong.zip(&mut earlier) {
            let strips = strips_covering(wrong ^ spill);
            spill = (strips >> 62) ^ (strips >> 63);
            // The strips that fix this row are the blocks that start in it or in the two above.
            let flips = (strips ^ *above ^ *two_above) & low_bits(cells_left);
            if flips & !low_bits(room) != 0 {
                return false;
            }
            visit((row + 1) * ncols - cells_left, flips);
            (*two_above, *above) = (*above, flips);
            (room, cells_left) = (room.saturating_sub(64), cells_left.saturating_sub(64));
        }
    }
    true
}

/// Where the strips of three cells start that, chosen from the left, toggle exactly `cells`.
///
/// That is a division by `1 + x + x²`, or a product with `(1 + x)(1 + x³ + x⁶ + …)`.
fn strips_covering(cells: u64) -> u64 {
    [1, 3, 6, 12, 24, 48].into_iter().fold(cells, |sum, shift| sum ^ (sum << shift))
}

/// A word with its first `count` bits set, or all of them.
fn low_bits(count: usize) -> u64 {
    if count < 64 { (1 << count) - 1 } else { u64::MAX }
}
