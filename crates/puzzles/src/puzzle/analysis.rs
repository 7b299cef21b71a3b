//! What linear algebra says about a game, whatever the board.

use crate::size::Size;

/// The numbers of a game, from [`Spec::analyze`](crate::Spec::analyze) or
/// [`Puzzle::analysis`](crate::Puzzle::analysis).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Analysis {
    /// The size of a board.
    pub size: Size,
    /// The cells that have to reach the target: all but holes and ignored cells.
    pub ncells: usize,
    /// The buttons that can be pressed: all but holes and locked buttons.
    pub nbuttons: usize,
    /// The independent buttons. One board in 2^(`ncells` − `rank`) is solvable.
    pub rank: usize,
    /// The independent quiet patterns. A solvable board has 2^`nullity` solutions.
    pub nullity: usize,
}
