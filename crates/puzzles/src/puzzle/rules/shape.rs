//! The rows and columns in which cells or buttons are laid out.

use gf2::BitVec;

use crate::board::Board;
use crate::error::Error;

/// How cells or buttons are laid out. Their number fits a `usize`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    pub(crate) nrows: usize,
    pub(crate) ncols: usize,
}

impl Shape {
    pub(crate) fn len(self) -> usize {
        self.nrows * self.ncols
    }

    /// The row and the column of an index in reading order.
    #[inline]
    pub(crate) fn place(self, index: usize) -> (usize, usize) {
        (index / self.ncols, index % self.ncols)
    }

    /// The cells of a board of this shape.
    #[inline]
    pub(crate) fn check(self, board: &Board) -> Result<&BitVec, Error> {
        let (expected, found) = ((self.nrows, self.ncols), (board.nrows(), board.ncols()));
        if expected != found {
            return Err(Error::ShapeMismatch { expected, found });
        }
        Ok(board.cells())
    }

    /// Checks that there is a cost for each place.
    pub(crate) fn check_costs(self, costs: &[u32]) -> Result<(), Error> {
        let (expected, found) = (self.len(), costs.len());
        if expected == found { Ok(()) } else { Err(Error::CostCount { expected, found }) }
    }

    #[inline]
    pub(crate) fn board(self, cells: BitVec) -> Board {
        Board::new(self.nrows, self.ncols, cells).expect("the cells were made for this shape")
    }
}
