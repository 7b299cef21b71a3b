//! What can go wrong.

use crate::method::Method;

/// Why a puzzle could not be built or solved. A board without a solution is an answer, not an error.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The cells given do not fill a board.
    #[error("{found} cells do not fill a {nrows}x{ncols} board")]
    #[non_exhaustive]
    CellCount {
        /// The board's rows.
        nrows: usize,
        /// The board's columns.
        ncols: usize,
        /// The number of cells given.
        found: usize,
    },
    /// A board does not have the shape of the puzzle, or of the board that it goes with.
    #[error("expected a {}x{} board, found {}x{}", expected.0, expected.1, found.0, found.1)]
    #[non_exhaustive]
    ShapeMismatch {
        /// The rows and columns that would have fitted.
        expected: (usize, usize),
        /// The rows and columns given.
        found: (usize, usize),
    },
    /// A cell is past the last state.
    #[error(
        "the cell in row {row}, column {col} (counted from 0) is {state}, but there are only {states} states"
    )]
    #[non_exhaustive]
    NoSuchState {
        /// The cell's row.
        row: usize,
        /// The cell's column.
        col: usize,
        /// What it holds.
        state: u8,
        /// The number of states.
        states: u8,
    },
    /// The method that was asked for cannot hold a board of this size.
    #[error("{method} cannot hold this size: {reason}")]
    #[non_exhaustive]
    TooLarge {
        /// The method that refused.
        method: Method,
        /// Its limit, and how far past it the board is.
        reason: String,
    },
    /// A text or a drawing is not a [`Move`](crate::Move).
    #[error("{reason}")]
    #[non_exhaustive]
    InvalidMove {
        /// What was expected and what was found.
        reason: String,
    },
    /// The parts of a [`Spec`](crate::Spec) do not fit together, or a text is not a size.
    #[error("{reason}")]
    #[non_exhaustive]
    InvalidSpec {
        /// What is wrong, for the user who chose the rules.
        reason: String,
    },
    /// An edge or a button names a cell that the puzzle does not have.
    #[error("{what} {index} names cell {cell}, but there are only {ncells} (all counted from 0)")]
    #[non_exhaustive]
    NoSuchCell {
        /// `"edge"` or `"button"`.
        what: &'static str,
        /// Its place in the list.
        index: usize,
        /// The cell that it names.
        cell: usize,
        /// The number of cells.
        ncells: usize,
    },
    /// There is not one cost for each button.
    #[error("expected a cost for each of {expected} buttons, found {found}")]
    #[non_exhaustive]
    CostCount {
        /// The number of buttons, holes and locked ones included.
        expected: usize,
        /// The number of costs given.
        found: usize,
    },
    /// One of the four classic games was given a search with costs.
    #[error("the classic games count every move as 1; only a `Puzzle` takes costs")]
    UnexpectedCosts,
    /// A press is on a hole or on a locked button.
    #[error("the button in row {row}, column {col} (counted from 0) cannot be pressed")]
    #[non_exhaustive]
    Unpressable {
        /// The button's row.
        row: usize,
        /// The button's column.
        col: usize,
    },
    /// It is proven that no board needs so many presses.
    #[error("no board needs {presses} presses: every solvable one takes at most {most}")]
    #[non_exhaustive]
    TooManyPresses {
        /// The presses asked for.
        presses: usize,
        /// No board needs more than this.
        most: usize,
    },
    /// A fixed budget of work found no board that provably needs so many presses. One may exist.
    #[error("a fixed budget of work found no board that is proven to need {presses} presses")]
    #[non_exhaustive]
    BoardNotFound {
        /// The presses asked for.
        presses: usize,
    },
    /// A fixed budget of work found no further board that is unique or distinct, as was asked.
    #[error(
        "the boards ran out after {made}: a fixed budget of work found no other{} that meets the conditions",
        presses.map(|presses| format!(" with a count of {presses}")).unwrap_or_default()
    )]
    #[non_exhaustive]
    OutOfBoards {
        /// The boards made before that.
        made: usize,
        /// The presses asked of the next one, if any.
        presses: Option<usize>,
    },
    /// A game is too large for a census or a table for chasing, or has the wrong rules for one.
    #[error("{reason}")]
    #[non_exhaustive]
    OutOfReach {
        /// The limit or the rule, and how the game misses it.
        reason: String,
    },
    /// A census ran out of time, or was cancelled.
    #[error("the census is not complete")]
    Stopped(gf2::Stop),
    /// A text is not a [`Board`](crate::Board).
    #[error(transparent)]
    Parse(#[from] gf2::ParseError),
    /// The linear algebra failed, as when it runs out of memory.
    #[error(transparent)]
    Algebra(#[from] gf2::Error),
}

pub(crate) fn invalid_spec(reason: impl Into<String>) -> Error {
    Error::InvalidSpec { reason: reason.into() }
}
