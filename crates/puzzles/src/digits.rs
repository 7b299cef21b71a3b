//! A grid of small numbers: the states of a board, how often to press, or the weights of a witness.

use std::fmt;

use crate::board::Board;
use crate::error::Error;
use crate::size::Size;

/// A number below 36 for each cell, in reading order. As text each is a digit, or past 9 a letter.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Digits {
    pub(crate) size: Size,
    pub(crate) cells: Vec<u8>,
}

impl Digits {
    /// The most states that a cell can have: ten digits and 26 letters.
    pub const MOST_STATES: u8 = 36;

    /// These cells, row after row.
    ///
    /// # Errors
    /// Unless they fill the size, and each is below [`MOST_STATES`](Self::MOST_STATES).
    pub fn new(size: Size, cells: Vec<u8>) -> Result<Self, Error> {
        size.check_filled(cells.len())?;
        let digits = Self { size, cells };
        digits.check(size, Self::MOST_STATES)?;
        Ok(digits)
    }

    /// The rows and columns.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The cells in reading order.
    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    /// The cells that are not 0.
    pub fn support(&self) -> Board {
        self.size.board(self.cells.iter().map(|&cell| cell != 0).collect())
    }

    /// The character for a state, or `?` if there is none.
    pub fn symbol(state: u8) -> char {
        char::from_digit(state.into(), Self::MOST_STATES.into()).unwrap_or('?')
    }

    /// Each row as text, with `_` for the holes of a board of this size.
    pub fn rows<'a>(&'a self, holes: Option<&'a Board>) -> impl Iterator<Item = String> {
        let (ncols, holes) = (self.size.ncols, holes.filter(|holes| holes.size() == self.size));
        let symbol = move |row, col| match holes.is_some_and(|holes| holes.get(row, col)) {
            true => '_',
            false => Self::symbol(self.cells[row * ncols + col]),
        };
        (0..self.size.nrows).map(move |row| (0..ncols).map(|col| symbol(row, col)).collect())
    }

    /// The cells, if they have this size and are among so many states.
    pub(crate) fn check(&self, size: Size, states: u8) -> Result<&[u8], Error> {
        size.check_same(self.size)?;
        let Some(index) = self.cells.iter().position(|&cell| cell >= states) else {
            return Ok(&self.cells);
        };
        let ((row, col), state) = (size.place(index), self.cells[index]);
        Err(Error::NoSuchState { row, col, state, states })
    }
}

impl From<&Board> for Digits {
    fn from(board: &Board) -> Self {
        Self { size: board.size(), cells: board.cells().iter().map(u8::from).collect() }
    }
}

impl fmt::Display for Digits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.rows(None).collect::<Vec<_>>().join("\n"))
    }
}
