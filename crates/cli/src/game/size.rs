//! The size of a board.

use std::fmt;
use std::str::FromStr;

use gf2::{BitVec, MemoryLimit};
use puzzles::Board;

use crate::exit::Result;

/// `ROWSxCOLS`. Both are positive, and their product fits a `usize`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Size {
    pub(crate) nrows: usize,
    pub(crate) ncols: usize,
}

impl Size {
    pub(crate) fn of(board: &Board) -> Self {
        Self { nrows: board.nrows(), ncols: board.ncols() }
    }

    pub(crate) fn ncells(self) -> usize {
        self.nrows * self.ncols
    }

    /// The board with every cell on.
    pub(crate) fn lit(self, memory: MemoryLimit) -> Result<Board> {
        Ok(Board::new(self.nrows, self.ncols, !BitVec::try_zeros(self.ncells(), memory)?)?)
    }
}

impl FromStr for Size {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const TOO_LARGE: &str = "that is more cells than any memory holds";
        let is_number = |side: &str| !side.is_empty() && side.bytes().all(|b| b.is_ascii_digit());
        let sides = text.split_once(['x', 'X', '×']).map(|(r, c)| (r.trim(), c.trim()));
        let sides = sides.filter(|&(rows, cols)| is_number(rows) && is_number(cols));
        let (rows, cols) = sides.ok_or("expected ROWSxCOLS, such as 5x5")?;
        let side = |digits: &str| digits.parse::<usize>().map_err(|_| TOO_LARGE);
        let (nrows, ncols) = (side(rows)?, side(cols)?);
        match nrows.checked_mul(ncols) {
            None => Err(TOO_LARGE),
            Some(0) => Err("a board has at least one row and one column"),
            Some(_) => Ok(Self { nrows, ncols }),
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.nrows, self.ncols)
    }
}
