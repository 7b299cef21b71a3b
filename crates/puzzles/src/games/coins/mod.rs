//! Coins (BOJ 1285): flip whole rows and columns to leave the fewest tails.
//!
//! As linear algebra that is the lightest vector of the board plus the span of its rows and
//! columns. The classic solver tries every set of flips along the short side, and then turns each
//! line across it to its better face.

mod classic;
mod linear;

use gf2::{Best, BitVec, Search};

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
    match takes_elimination(board, method, search) {
        _ if board.cells().is_empty() => Ok(Best::bounded((), 0, 0)),
        true => Ok(linear::lightest_board(board, search)?.map(drop)),
        false => Ok(classic::long_lines(board, search)?.map(drop)),
    }
}

/// As measured on random boards, the classic solver keeps up as far as 32×32, and on those that are narrow.
fn takes_elimination(board: &Board, method: Method, search: &Search) -> bool {
    let (short, long) = (board.nrows().min(board.ncols()), board.nrows().max(board.ncols()));
    let is_faster = short > 36 || (short >= 28 && (33..=12 * short).contains(&long));
    match method {
        Method::Auto => is_faster && linear::check_size(board, search).is_ok(),
        method => method == Method::Elimination,
    }
}

/// The rows and the columns to flip.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Flips {
    /// A one for each row to flip.
    pub rows: BitVec,
    /// A one for each column to flip.
    pub columns: BitVec,
}

impl Flips {
    /// The board after these flips.
    ///
    /// # Panics
    /// If the board has another shape.
    #[track_caller]
    pub fn apply(&self, board: &Board) -> Board {
        let Self { rows, columns } = self;
        let (mut flipped, opposite) = (BitVec::new(), !columns);
        rows.iter()
            .for_each(|flip| flipped.extend_from_slice(if flip { &opposite } else { columns }));
        Board::new(rows.len(), columns.len(), flipped).expect("each row was added") ^ board
    }

    /// Flipping all the other lines has the same effect. This is the shorter of the two lists.
    fn shortest(self) -> Self {
        let Self { rows, columns } = self;
        let (lines, flips) = (rows.len() + columns.len(), rows.count_ones() + columns.count_ones());
        if (2 * flips, rows.get(0)) > (lines, false) {
            return Self { rows: !rows, columns: !columns };
        }
        Self { rows, columns }
    }
}

/// Flips that leave the [`fewest_tails`], whose number is the result's [`weight`](Best::weight).
///
/// Of several equally good sets, which one is unspecified, and may depend on the method and the
/// threads. If `search` ends early they are the best found.
///
/// ```
/// use puzzles::gf2::Search;
/// use puzzles::{Method, coins};
///
/// let board = "001\n100\n101".parse()?;
/// let best = coins::moves(&board, Method::Auto, &Search::new())?;
/// assert_eq!(best.value().apply(&board).count_ones(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// As for [`fewest_tails`].
pub fn moves(board: &Board, method: Method, search: &Search) -> Result<Best<Flips>, Error> {
    super::refuse_costs(search)?;
    let best = match takes_elimination(board, method, search) {
        _ if board.cells().is_empty() => {
            let none = |len| BitVec::try_zeros(len, search.memory());
            let flips = Flips { rows: none(board.nrows())?, columns: none(board.ncols())? };
            return Ok(Best::bounded(flips, 0, 0));
        }
        true => linear::flips(board, search)?,
        false => classic::flips(board, search)?,
    };
    Ok(best.map(Flips::shortest))
}
