//! Masks, which mark some of a board's cells.

use puzzles::Board;

use crate::error::{Error, Result};
use crate::input::Input;
use crate::note::Advice;
use crate::shape::level::{Level, Rules};

/// Marks on some cells, which are yet to be fitted to a board. They are written as a board's lit cells.
///
/// ```
/// let locked = flipsolve_io::Mask::from_rows("locked", "010/000")?;
/// assert_eq!(locked.for_board(2, 3)?.count_ones(), 1);
/// assert!(locked.for_board(3, 3).is_err());
/// # Ok::<(), flipsolve_io::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mask {
    file: String,
    marks: Board,
}

impl Input<'_> {
    /// Reads a mask, in any form that a drawn board may have.
    pub fn mask(self) -> Result<Mask> {
        let file = self.name().to_owned();
        Mask::new(file, self.level(None))
    }
}

impl Mask {
    /// Reads a mask as [`Level::from_rows`] reads a board.
    pub fn from_rows(name: &str, rows: &str) -> Result<Self> {
        Self::new(name.to_owned(), Level::from_rows(name, rows, None))
    }

    fn new(file: String, level: Result<Level>) -> Result<Self> {
        let level = level.map_err(|error| error.without(&Advice::NameSymbols))?;
        match level.rules {
            Rules::Grid { .. } => Ok(Self { file, marks: level.lights }),
            Rules::Listed(_) => Err(Error::new(&file, None, "expected a mask, found a game ID")),
        }
    }

    /// The marks, if they have this size.
    pub fn for_board(&self, nrows: usize, ncols: usize) -> Result<&Board> {
        let found = (self.marks.nrows(), self.marks.ncols());
        if found == (nrows, ncols) {
            return Ok(&self.marks);
        }
        let (rows, cols) = found;
        let message =
            format!("expected a mask of the board's size, {nrows}x{ncols}; found {rows}x{cols}");
        Err(Error::new(&self.file, None, message))
    }
}
