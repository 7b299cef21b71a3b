//! Coins (BOJ 1285): flip whole rows and columns to leave the fewest tails.
//!
//! As linear algebra that is the lightest vector of the board plus the span of its rows and
//! columns. The classic solver tries every set of flips along the short side, and then turns each
//! line across it to its better face.

mod classic;
mod linear;

use gf2::{Best, Search};

use crate::board::Board;
use crate::error::Error;
use crate::method::Method;

/// The fewest cells that can be left on (tails) by flipping whole rows and columns.
///
/// The answer is the result's [`weight`](Best::weight). If `search` ends early that is the fewest
/// found, beside a proven lower bound.
///
/// ```
/// use puzzles::gf2::Search;
/// use puzzles::{Method, coins};
///
/// let board = "001\n100\n101".parse()?;
/// let best = coins::fewest_tails(&board, Method::Auto, &Search::new())?;
/// assert_eq!((best.weight(), best.is_optimal()), (2, true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// [`Error::TooLarge`] from [`Method::Elimination`] if cells × (rows + columns)² exceeds 2³⁸, and
/// from the other methods if the short side exceeds 64 and the long side 9362.
/// [`Error::Algebra`] if the board's working form does not fit the memory limit, and
/// [`Error::UnexpectedCosts`].
pub fn fewest_tails(board: &Board, method: Method, search: &Search) -> Result<Best<()>, Error> {
    super::refuse_costs(search)?;
    if board.cells().is_empty() {
        return Ok(Best::bounded((), 0, 0));
    }
    match method {
        Method::Elimination => linear::fewest_tails(board, search),
        Method::Auto | Method::Enumeration => classic::fewest_tails(board, search),
    }
}
