//! Lamps (BOJ 1034): toggle whole columns a given number of times, to light the most rows.
//!
//! Rows end up alike only if they start alike, and a row dictates which columns are toggled an odd
//! number of times. Spare toggles cancel in pairs.

mod classic;
mod linear;

use gf2::MemoryLimit;

use crate::board::Board;
use crate::error::Error;
use crate::method::Method;

/// The most rows that can be fully lit after exactly `toggles` toggles of whole columns.
///
/// A board without columns allows no toggle, so its answer is 0 unless `toggles` is 0.
///
/// ```
/// use puzzles::gf2::MemoryLimit;
/// use puzzles::{Method, lamps};
///
/// let (board, limit) = ("01\n10\n10".parse()?, MemoryLimit::UNLIMITED);
/// assert_eq!(lamps::most_lit_rows(&board, 1, Method::Auto, limit)?, 2);
/// assert_eq!(lamps::most_lit_rows(&board, 2, Method::Auto, limit)?, 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// [`Error::Algebra`] if the linear system, or the classic solver's copy of the rows, does not fit
/// `limit`.
pub fn most_lit_rows(
    board: &Board,
    toggles: u64,
    method: Method,
    limit: MemoryLimit,
) -> Result<usize, Error> {
    if board.cells().is_empty() {
        return Ok(if toggles == 0 { board.nrows() } else { 0 });
    }
    match method {
        Method::Elimination => linear::most_lit_rows(board, toggles, limit),
        Method::Auto | Method::Enumeration => classic::most_lit_rows(board, toggles, limit),
    }
}
