//! The classic solver: the largest group of equal rows whose dark lamps leave an even number of
//! toggles over. It costs one sort of the rows.

use gf2::{BitSlice, BitVec, MemoryLimit};

use crate::board::Board;
use crate::board::rows::Row;
use crate::error::Error;

/// The columns to toggle and the rows that they light, if any row can be lit.
pub(super) fn best_columns(
    board: &Board,
    toggles: u64,
    limit: MemoryLimit,
) -> Result<Option<(BitVec, usize)>, Error> {
    let can_be_lit = |row: &Row<'_>| {
        let dark = (row.len() - row.count_ones()) as u64;
        toggles.checked_sub(dark).is_some_and(|spare| spare % 2 == 0)
    };
    // Rows of one word are sorted themselves, and longer ones by reference.
    let stride = board.ncols().div_ceil(64);
    let reference = if stride == 1 { 0 } else { size_of::<&[u64]>() };
    limit.check(board.nrows() as u128 * (stride * size_of::<u64>() + reference) as u128)?;
    let mut words = Vec::with_capacity(board.nrows() * stride);
    for row in board.rows().filter(can_be_lit) {
        words.extend(row.words());
    }
    Ok(if stride == 1 {
        largest_group(words, board.ncols(), std::slice::from_ref)
    } else {
        largest_group(words.chunks(stride).collect(), board.ncols(), |row| *row)
    })
}

/// The dark lamps of the most common row, and how often it occurs.
fn largest_group<T: Ord>(
    mut rows: Vec<T>,
    ncols: usize,
    words: impl Fn(&T) -> &[u64],
) -> Option<(BitVec, usize)> {
    rows.sort_unstable();
    let lamps = |row| BitSlice::from_words(ncols, words(row)).expect("a row has no spare bits");
    // The last row in reading order has the first dark lamps.
    let groups = rows.chunk_by(|a, b| a == b).map(|group| (group.len(), lamps(&group[0])));
    groups.max().map(|(count, lamps)| (!lamps.to_vec(), count))
}
