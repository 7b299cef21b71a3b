//! Lamps (BOJ 1034): toggle whole columns a given number of times, to light the most rows.
//!
//! Rows end up alike only if they start alike, and a row dictates which columns are toggled an odd
//! number of times. Spare toggles cancel in pairs.

mod classic;
mod linear;

use gf2::{BitVec, MemoryLimit};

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
    if board.nrows() == 0 {
        return Ok(0);
    }
    Ok(moves(board, toggles, method, limit)?.lit_rows)
}

/// The result of [`moves`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Toggles {
    /// The columns that are toggled an odd number of times. The other toggles cancel in pairs.
    pub columns: BitVec,
    /// How many rows are then fully lit.
    pub lit_rows: usize,
}

/// The toggles that light [`most_lit_rows`]. Among equally good ones, they are the first in reading
/// order.
///
/// ```
/// use puzzles::gf2::MemoryLimit;
/// use puzzles::{Method, lamps};
///
/// let best = lamps::moves(&"01\n10\n10".parse()?, 3, Method::Auto, MemoryLimit::UNLIMITED)?;
/// assert_eq!((best.columns.to_string(), best.lit_rows), ("01".into(), 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// As for [`most_lit_rows`].
pub fn moves(
    board: &Board,
    toggles: u64,
    method: Method,
    limit: MemoryLimit,
) -> Result<Toggles, Error> {
    let best = match method {
        _ if board.cells().is_empty() => None,
        Method::Elimination => linear::best_columns(board, toggles, limit)?,
        Method::Auto | Method::Enumeration => classic::best_columns(board, toggles, limit)?,
    };
    if let Some((columns, lit_rows)) = best {
        return Ok(Toggles { columns, lit_rows });
    }
    // No choice matters, but an odd number of toggles has to leave a column toggled.
    let mut columns = BitVec::try_zeros(board.ncols(), limit)?;
    if let Some(last) = board.ncols().checked_sub(1) {
        columns.set(last, toggles % 2 == 1);
    }
    let lit_rows = if columns.is_empty() && toggles == 0 { board.nrows() } else { 0 };
    Ok(Toggles { columns, lit_rows })
}
