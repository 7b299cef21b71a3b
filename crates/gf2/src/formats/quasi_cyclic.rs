//! Reading a quasi-cyclic matrix from the shifts of its circulant blocks, as AFF3CT stores it.

use super::error::ReadError;
use super::lines::{Lines, too_large};
use super::number;
use crate::memory::Ledger;
use crate::sparse::matrix::SparseMatrix;

/// What the matrix takes for each one, at least.
const ONE_BYTES: u128 = 4;

/// A block that is not zero.
struct Circulant {
    row: u32,
    col: u32,
    shift: u32,
}

pub(super) fn read(lines: &mut Lines) -> Result<SparseMatrix, ReadError> {
    lines.expect_line("the number of block columns")?;
    let width = lines.size("the number of block columns")?;
    let height = lines.size("the number of block rows")?;
    let most = u64::from(u32::MAX) / width.max(height).max(1) as u64;
    let size = lines.natural("the size of a circulant", 1..=most)?.0 as usize;
    lines.end_line("the size of a circulant")?;
    lines.check_promise(width as u64 * height as u64, "shifts", 1, 0)?;
    let too_large = too_large(lines.number());

    let (mut blocks, mut ledger) = (Vec::new(), Ledger::new(lines.memory()));
    for row in (0..height as u32).take_while(|_| width > 0) {
        lines.expect_line(format_args!("block row {} of {height}", row + 1))?;
        for col in 0..width as u32 {
            if let Some(shift) = shift(lines, size, col, width)? {
                ledger.push(&mut blocks, Circulant { row, col, shift }).map_err(too_large)?;
            }
        }
        lines.end_line(format_args!("shift {width}"))?;
    }
    // The marks say which block columns are sent, which leaves the matrix as it is.
    if lines.advance()? {
        for col in 1..=width {
            lines.natural(format_args!("puncturing mark {col} of {width}"), 0..=1)?;
        }
        lines.end_line("the puncturing marks")?;
        lines.expect_end("the end of the input")?;
    }

    ledger.left().check(blocks.len() as u128 * size as u128 * ONE_BYTES).map_err(too_large)?;
    let ones = blocks.iter().flat_map(|block| {
        let [row, col, shift] = [block.row, block.col, block.shift].map(|index| index as usize);
        (0..size).map(move |i| (row * size + i, col * size + (i + shift) % size))
    });
    SparseMatrix::try_from_entries(height * size, width * size, ones, ledger.left())
        .map_err(too_large)
}

/// Takes a shift, mod `size`. `None` for a block of zeros.
fn shift(lines: &mut Lines, size: usize, col: u32, width: usize) -> Result<Option<u32>, ReadError> {
    let word = lines.word();
    match number::natural(lines.text(&word)) {
        Some(shift) if shift < u64::MAX => Ok(Some((shift % size as u64) as u32)),
        // A table that is copied from a paper has a true minus sign.
        _ if ["-1", "−1"].map(str::as_bytes).contains(&lines.text(&word)) => Ok(None),
        _ => Err(lines.expected(&word, format_args!("shift {} of {width}, or -1", col + 1))),
    }
}
