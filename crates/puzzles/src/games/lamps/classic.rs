//! The classic solver: the largest group of equal rows whose dark lamps leave an even number of
//! toggles over. It costs one sort of the rows.

use gf2::MemoryLimit;

use crate::board::Board;
use crate::board::rows::Row;
use crate::error::Error;

pub(super) fn most_lit_rows(
    board: &Board,
    toggles: u64,
    limit: MemoryLimit,
) -> Result<usize, Error> {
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
        largest_group(words)
    } else {
        largest_group(words.chunks(stride).collect())
    })
}

fn largest_group<T: Ord>(mut rows: Vec<T>) -> usize {
    rows.sort_unstable();
    rows.chunk_by(|a, b| a == b).map(<[_]>::len).max().unwrap_or(0)
}
