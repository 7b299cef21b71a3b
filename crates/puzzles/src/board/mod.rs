//! A rectangle of cells that are each on or off.

pub(crate) mod rows;

use std::fmt;
use std::str::FromStr;

use gf2::{BitMatrix, BitVec, ParseError};

use crate::error::Error;

/// A rectangle of cells that are each on or off: lights, presses or a witness.
///
/// The cells are one vector in reading order, so cell `(row, col)` is entry `row * ncols + col`.
/// A puzzle without a grid, such as a graph, has boards of one row.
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
        if nrows.checked_mul(ncols) != Some(cells.len()) {
            return Err(Error::CellCount { nrows, ncols, found: cells.len() });
        }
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
        Self { nrows, ncols, cells: !Self::dark(nrows, ncols).cells }
    }

    /// The board whose cells are `cell(row, col)`, called in reading order.
    pub fn from_fn(nrows: usize, ncols: usize, mut cell: impl FnMut(usize, usize) -> bool) -> Self {
        let places = (0..nrows).flat_map(|row| (0..ncols).map(move |col| (row, col)));
        Self { nrows, ncols, cells: places.map(|(row, col)| cell(row, col)).collect() }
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

impl From<&BitMatrix> for Board {
    fn from(matrix: &BitMatrix) -> Self {
        let mut cells = BitVec::new();
        matrix.rows().for_each(|row| cells.extend_from_slice(row));
        Self { nrows: matrix.nrows(), ncols: matrix.ncols(), cells }
    }
}

impl From<&Board> for BitMatrix {
    fn from(board: &Board) -> Self {
        let mut matrix = Self::zeros(0, board.ncols);
        for row in 0..board.nrows {
            matrix.push_row(&board.row(row)).expect("a board's rows are equally long");
        }
        matrix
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
