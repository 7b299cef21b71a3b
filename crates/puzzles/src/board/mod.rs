//! A rectangle of cells that are each on or off.

mod operators;
pub(crate) mod rows;

use std::fmt;
use std::str::FromStr;

use gf2::{BitMatrix, BitVec, ParseError};

use self::rows::Row;
use crate::error::Error;
use crate::size::Size;

/// A rectangle of cells that are each on or off: lights, presses or a witness.
///
/// The cells are one vector in reading order, so cell `(row, col)` is entry `row * ncols + col`.
/// A puzzle without a grid, such as a graph, has boards of one row. `^`, `&`, `|` and `!` work cell
/// by cell.
///
/// ```
/// let board: puzzles::Board = "010\n111".parse()?;
/// assert_eq!((board.nrows(), board.ncols(), board.count_ones()), (2, 3, 4));
/// # Ok::<(), puzzles::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Board {
    nrows: usize,
    ncols: usize,
    cells: BitVec,
}

impl Board {
    /// The board with these cells, in reading order.
    ///
    /// # Errors
    /// [`Error::CellCount`] unless there are `nrows * ncols` of them.
    pub fn new(nrows: usize, ncols: usize, cells: BitVec) -> Result<Self, Error> {
        Size { nrows, ncols }.check_filled(cells.len())?;
        Ok(Self { nrows, ncols, cells })
    }

    /// The board with every cell off.
    ///
    /// # Panics
    /// If the number of cells overflows.
    pub fn dark(nrows: usize, ncols: usize) -> Self {
        let count = nrows.checked_mul(ncols).expect("the number of cells overflows");
        Self { nrows, ncols, cells: BitVec::zeros(count) }
    }

    /// The board with every cell on.
    ///
    /// # Panics
    /// If the number of cells overflows.
    pub fn lit(nrows: usize, ncols: usize) -> Self {
        !Self::dark(nrows, ncols)
    }

    /// The board whose cells are `cell(row, col)`, called in reading order.
    pub fn from_fn(nrows: usize, ncols: usize, mut cell: impl FnMut(usize, usize) -> bool) -> Self {
        let places = (0..nrows).flat_map(|row| (0..ncols).map(move |col| (row, col)));
        Self { nrows, ncols, cells: places.map(|(row, col)| cell(row, col)).collect() }
    }

    /// The numbers of rows and columns.
    pub fn size(&self) -> Size {
        Size { nrows: self.nrows, ncols: self.ncols }
    }

    /// The number of rows.
    pub fn nrows(&self) -> usize {
        self.nrows
    }

    /// The number of columns.
    pub fn ncols(&self) -> usize {
        self.ncols
    }

    /// Whether one cell is on.
    ///
    /// # Panics
    /// If `row` or `col` is out of range.
    #[track_caller]
    pub fn get(&self, row: usize, col: usize) -> bool {
        self.cells.get(self.index(row, col))
    }

    /// Turns one cell on or off.
    ///
    /// # Panics
    /// If `row` or `col` is out of range.
    #[inline]
    #[track_caller]
    pub fn set(&mut self, row: usize, col: usize, on: bool) {
        self.cells.set(self.index(row, col), on);
    }

    /// Toggles one cell.
    ///
    /// # Panics
    /// If `row` or `col` is out of range.
    #[track_caller]
    pub fn flip(&mut self, row: usize, col: usize) {
        self.cells.flip(self.index(row, col));
    }

    #[inline]
    #[track_caller]
    fn index(&self, row: usize, col: usize) -> usize {
        let Self { nrows, ncols, .. } = *self;
        assert!(row < nrows && col < ncols, "cell ({row}, {col}) is off a {nrows}x{ncols} board");
        row * ncols + col
    }

    /// How many cells are on.
    pub fn count_ones(&self) -> usize {
        self.cells.count_ones()
    }

    /// The `(row, col)` of each cell that is on, in reading order.
    ///
    /// ```
    /// let mut presses: puzzles::Board = "001\n100".parse()?;
    /// presses.flip(1, 1);
    /// assert!(presses.iter_ones().eq([(0, 2), (1, 0), (1, 1)]));
    /// # Ok::<(), puzzles::Error>(())
    /// ```
    pub fn iter_ones(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        self.cells.iter_ones().map(|cell| (cell / self.ncols, cell % self.ncols))
    }

    /// A copy of one row.
    ///
    /// # Panics
    /// If `row` is out of range.
    #[track_caller]
    pub fn row(&self, row: usize) -> BitVec {
        assert!(row < self.nrows, "row {row} is off a board of {} rows", self.nrows);
        self.cells.subvector(row * self.ncols..(row + 1) * self.ncols)
    }

    /// Every row, borrowed.
    ///
    /// ```
    /// let board: puzzles::Board = "001\n110".parse()?;
    /// assert!(board.rows().map(|row| row.count_ones()).eq([1, 2]));
    /// # Ok::<(), puzzles::Error>(())
    /// ```
    #[inline]
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = Row<'_>> + ExactSizeIterator + Clone {
        (0..self.nrows).map(|row| Row::new(self.cells.as_slice(), row * self.ncols, self.ncols))
    }

    /// The board with rows and columns exchanged.
    #[must_use]
    pub fn transpose(&self) -> Self {
        self.clone().into_transpose()
    }

    /// [`transpose`](Self::transpose), holding no more than two copies at a time.
    pub(crate) fn into_transpose(self) -> Self {
        if self.nrows.min(self.ncols) < 64 {
            // A matrix would pad each short row to a word.
            let mut mirrored = Self::dark(self.ncols, self.nrows);
            self.iter_ones().for_each(|(row, col)| mirrored.set(col, row, true));
            return mirrored;
        }
        let matrix = BitMatrix::from(&self);
        drop(self);
        let transposed = matrix.transpose();
        drop(matrix);
        Self::from(&transposed)
    }

    /// All cells, in reading order.
    pub fn cells(&self) -> &BitVec {
        &self.cells
    }

    /// [`cells`](Self::cells), owned.
    pub fn into_cells(self) -> BitVec {
        self.cells
    }
}

/// A board of one row.
impl From<BitVec> for Board {
    fn from(cells: BitVec) -> Self {
        Self { nrows: 1, ncols: cells.len(), cells }
    }
}

/// The cells in reading order.
impl From<Board> for BitVec {
    fn from(board: Board) -> Self {
        board.cells
    }
}

impl From<&BitMatrix> for Board {
    fn from(matrix: &BitMatrix) -> Self {
        let mut cells = BitVec::new();
        matrix.rows().for_each(|row| cells.extend_from_slice(row));
        Self { nrows: matrix.nrows(), ncols: matrix.ncols(), cells }
    }
}

impl From<&Board> for BitMatrix {
    fn from(board: &Board) -> Self {
        let mut words = Vec::with_capacity(board.nrows * board.ncols.div_ceil(64));
        board.rows().for_each(|row| words.extend(row.words()));
        Self::from_words(board.nrows, board.ncols, words).expect("the rows fill the matrix")
    }
}

/// Reads equally long lines of `0`s and `1`s, and nothing else.
impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Ok(Self::from(&text.parse::<BitMatrix>()?))
    }
}

/// A line of `0`s and `1`s for each row, with no newline after the last.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        BitMatrix::from(self).fmt(f)
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", BitMatrix::from(self))
    }
}
