//! Reading SMS, the sparse format of LinBox: a size, entries from 1, and `0 0 0`.

use super::error::ReadError;
use super::lines::{Lines, too_large};
use super::number;
use crate::sparse::matrix::SparseMatrix;

const CLOSING: &str = "the closing `0 0 0`";

pub(super) fn read(lines: &mut Lines) -> Result<SparseMatrix, ReadError> {
    lines.expect_line("the number of rows")?;
    let (nrows, ncols) = (lines.size("the number of rows")?, lines.size("the number of columns")?);
    let letter = lines.word();
    // LinBox takes any of these, and reads the same entries below each.
    if !matches!(lines.text(&letter), [letter] if b"MmIiRrPp".contains(letter)) {
        return Err(lines.expected(&letter, "`M` after the size"));
    }
    lines.end_line("`M`")?;

    let (memory, mut ended) = (lines.memory(), Ok(()));
    let ones = std::iter::from_fn(|| {
        next_one(lines, nrows, ncols).unwrap_or_else(|error| {
            ended = Err(error);
            None
        })
    });
    let matrix = SparseMatrix::try_from_entries(nrows, ncols, ones, memory);
    let matrix = matrix.map_err(too_large(lines.number()))?;
    ended?;
    lines.expect_end(format_args!("the end of the input after {CLOSING}")).map(|()| matrix)
}

/// The position of the next odd entry, or `None` at the closing line.
fn next_one(
    lines: &mut Lines,
    nrows: usize,
    ncols: usize,
) -> Result<Option<(usize, usize)>, ReadError> {
    loop {
        lines.expect_line(format_args!("an entry or {CLOSING}"))?;
        let row = lines.natural("a row", 0..=nrows as u64)?.0 as usize;
        if row == 0 {
            for _ in 0..2 {
                lines.natural(format_args!("{CLOSING}, as rows count from 1"), 0..=0)?;
            }
            return lines.end_line(CLOSING).map(|()| None);
        }
        let (col, value) = (lines.natural("a column", 1..=ncols as u64)?.0 as usize, lines.word());
        let is_odd = number::is_odd(lines.text(&value));
        let is_odd = is_odd.ok_or_else(|| lines.expected(&value, "a whole number"))?;
        lines.end_line("one value")?;
        if is_odd {
            return Ok(Some((row - 1, col - 1)));
        }
    }
}
