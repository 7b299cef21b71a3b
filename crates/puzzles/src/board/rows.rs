//! A board's rows as words, read in place. The cells are packed without a gap between rows, so a
//! row may start anywhere in a word.

use crate::board::Board;

/// The words of one row, with cell `i` in bit `i % 64` of word `i / 64`, and zeros past its end.
#[inline]
pub(crate) fn words_of_row(board: &Board, row: usize) -> impl Iterator<Item = u64> {
    let (cells, ncols) = (board.cells().as_slice(), board.ncols());
    (0..ncols.div_ceil(64)).map(move |index| {
        let spare_bits = (64 * (index + 1)).saturating_sub(ncols);
        cells.word_at(row * ncols + 64 * index) & u64::MAX >> spare_bits
    })
}
