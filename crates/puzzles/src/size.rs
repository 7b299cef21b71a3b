//! The rows and columns in which cells or buttons are laid out.

use std::fmt;
use std::str::FromStr;

use gf2::BitVec;

use crate::board::Board;
use crate::error::{Error, invalid_spec};

/// The rows and columns of a board. As text it is `ROWSxCOLS`, and has at least one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    /// The number of rows.
    pub nrows: usize,
    /// The number of columns.
    pub ncols: usize,
}

impl Size {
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
        self.check_same(board.size()).map(|()| board.cells())
    }

    #[inline]
    pub(crate) fn check_same(self, other: Self) -> Result<(), Error> {
        let (expected, found) = ((self.nrows, self.ncols), (other.nrows, other.ncols));
        if expected == found { Ok(()) } else { Err(Error::ShapeMismatch { expected, found }) }
    }

    /// Checks that so many cells fill this shape.
    #[inline]
    pub(crate) fn check_filled(self, found: usize) -> Result<(), Error> {
        let Self { nrows, ncols } = self;
        let fits = nrows.checked_mul(ncols) == Some(found);
        if fits { Ok(()) } else { Err(Error::CellCount { nrows, ncols, found }) }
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

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let is_number = |side: &str| !side.is_empty() && side.bytes().all(|b| b.is_ascii_digit());
        let sides = text.split_once(['x', 'X', '×']).map(|(r, c)| (r.trim(), c.trim()));
        let sides = sides.filter(|&(rows, cols)| is_number(rows) && is_number(cols));
        let reason = match sides.map(|(rows, cols)| (rows.parse(), cols.parse())) {
            None => "expected ROWSxCOLS, such as 5x5",
            Some((Ok(0), _) | (_, Ok(0))) => "a board has at least one row and one column",
            Some((Ok(nrows), Ok(ncols))) if usize::checked_mul(nrows, ncols).is_some() => {
                return Ok(Self { nrows, ncols });
            }
            Some(_) => "that is more cells than any memory holds",
        };
        Err(invalid_spec(reason))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.nrows, self.ncols)
    }
}
