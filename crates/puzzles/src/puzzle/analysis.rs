//! What linear algebra says about a game, whatever the board.

/// The numbers of a game, from [`PuzzleBuilder::analyze`](crate::PuzzleBuilder::analyze) or
/// [`Puzzle::analysis`](crate::Puzzle::analysis). Each means what it does on a
/// [`Puzzle`](crate::Puzzle).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Analysis {
    pub(super) nrows: usize,
    pub(super) ncols: usize,
    pub(super) ncells: usize,
    pub(super) nbuttons: usize,
    pub(super) nullity: usize,
}

impl Analysis {
    /// The number of rows of a board.
    pub fn nrows(&self) -> usize {
        self.nrows
    }

    /// The number of columns of a board.
    pub fn ncols(&self) -> usize {
        self.ncols
    }

    /// The number of cells that have to reach the target.
    pub fn ncells(&self) -> usize {
        self.ncells
    }

    /// The number of buttons that can be pressed.
    pub fn nbuttons(&self) -> usize {
        self.nbuttons
    }

    /// The number of independent buttons.
    pub fn rank(&self) -> usize {
        self.nbuttons - self.nullity
    }

    /// The number of independent quiet patterns.
    pub fn nullity(&self) -> usize {
        self.nullity
    }
}
