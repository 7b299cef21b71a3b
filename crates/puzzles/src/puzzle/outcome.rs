//! A board's answer: a solution, or the proof that there is none.

use crate::board::Board;

/// What solving a board comes to. There is no third case, so this enum can be matched in full.
///
/// ```
/// use puzzles::{Move, Puzzle};
///
/// // Either button toggles both cells.
/// let puzzle = Puzzle::grid(1, 2, Move::Plus).build()?;
/// assert!(puzzle.solve(&"11".parse()?)?.is_solved());
/// assert_eq!(puzzle.solve(&"10".parse()?)?.witness(), Some(&"11".parse()?));
/// # Ok::<(), puzzles::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Outcome<T, W = Board> {
    /// The target can be reached.
    Solved(T),
    /// The target cannot be reached.
    Unsolvable {
        /// Cells of which every press toggles an even number, while an odd number must change.
        ///
        /// For [`Dials`](crate::Dials) it is a weight for each cell. No press changes the weighted
        /// sum of the states, modulo their number, and the target has another sum than the board.
        witness: W,
    },
}

impl<T, W> Outcome<T, W> {
    /// Whether the target can be reached.
    pub fn is_solved(&self) -> bool {
        matches!(self, Self::Solved(_))
    }

    /// The proof that the target cannot be reached, if it cannot.
    pub fn witness(&self) -> Option<&W> {
        match self {
            Self::Solved(_) => None,
            Self::Unsolvable { witness } => Some(witness),
        }
    }

    /// The solution, if there is one.
    pub fn solved(self) -> Option<T> {
        match self {
            Self::Solved(solution) => Some(solution),
            Self::Unsolvable { .. } => None,
        }
    }

    /// The same outcome with its solution in another form.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Outcome<U, W> {
        match self {
            Self::Solved(solution) => Outcome::Solved(convert(solution)),
            Self::Unsolvable { witness } => Outcome::Unsolvable { witness },
        }
    }
}
