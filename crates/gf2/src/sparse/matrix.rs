//! A sparse matrix: its storage, its entries and its product with a vector.

use std::ops::Mul;

use super::lists::{Lists, narrow};
use crate::bits::slice::{BitSlice, check_index};
use crate::bits::{BitMatrix, BitVec};
use crate::error::Error;
use crate::kernel::words;
use crate::memory::{Ledger, MemoryLimit, allocated};

/// A matrix over GF(2) that stores only its ones.
///
/// It has the solving calls of [`BitMatrix`]. Memory grows with the number of ones, whatever the
/// shape. Rows, columns and ones each number at most `u32::MAX`.
///
/// ```
/// use gf2::{BitVec, SparseMatrix};
///
/// // A ring of 100 000 equations, each the sum of two neighbours.
/// let n = 100_000;
/// let a = SparseMatrix::from_rows(n, (0..n).map(|i| [i, (i + 1) % n]))?;
/// assert_eq!(a.rank(), n - 1);
///
/// let b = BitVec::from_fn(n, |i| i == 3 || i == 7);
/// assert_eq!(&a * &a.solve(&b)?, b);
/// # Ok::<(), gf2::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SparseMatrix {
    nrows: usize,
    ncols: usize,
    /// The rows that have a one, in order.
    pub(super) occupied: Vec<u32>,
    /// For each of those, the columns of its ones, in order.
    pub(super) lists: Lists,
}

impl SparseMatrix {
    /// The matrix with a one at each `(row, col)`, in any order. Repeated entries add mod 2.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for an entry outside the shape, and [`Error::TooLarge`].
    pub fn from_entries(
        nrows: usize,
        ncols: usize,
        entries: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self, Error> {
        Self::try_from_entries(nrows, ncols, entries, MemoryLimit::UNLIMITED)
    }

    /// [`from_entries`](Self::from_entries) within a memory limit.
    pub fn try_from_entries(
        nrows: usize,
        ncols: usize,
        entries: impl IntoIterator<Item = (usize, usize)>,
        limit: MemoryLimit,
    ) -> Result<Self, Error> {
        let (mut matrix, mut ledger) = (Self::empty(nrows, ncols)?, Ledger::new(limit));
        let mut keys = Vec::new();
        for (row, col) in entries {
            let (row, col) = (inside(row, nrows, "row")?, inside(col, ncols, "column")?);
            ledger.push(&mut keys, u64::from(row) << 32 | u64::from(col))?;
        }
        keys.sort_unstable();
        for keys in keys.chunk_by(|a, b| a >> 32 == b >> 32) {
            let columns = keys.iter().map(|&key| key as u32 as usize);
            matrix.append((keys[0] >> 32) as u32, columns, &mut ledger)?;
        }
        Ok(matrix)
    }

    /// The matrix whose rows have ones in these columns, in any order. Repeated columns add mod 2.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for a column from `ncols` on, and [`Error::TooLarge`].
    pub fn from_rows(
        ncols: usize,
        rows: impl IntoIterator<Item = impl IntoIterator<Item = usize>>,
    ) -> Result<Self, Error> {
        Self::try_from_rows(ncols, rows, MemoryLimit::UNLIMITED)
    }

    /// [`from_rows`](Self::from_rows) within a memory limit.
    pub fn try_from_rows(
        ncols: usize,
        rows: impl IntoIterator<Item = impl IntoIterator<Item = usize>>,
        limit: MemoryLimit,
    ) -> Result<Self, Error> {
        let (mut matrix, mut ledger) = (Self::empty(0, ncols)?, Ledger::new(limit));
        for columns in rows {
            matrix.nrows += 1;
            matrix.append(narrow(matrix.nrows, "rows")? - 1, columns, &mut ledger)?;
        }
        Ok(matrix)
    }

    /// The matrix whose columns have ones in these rows, in any order. Repeated rows add mod 2.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for a row from `nrows` on, and [`Error::TooLarge`].
    pub fn from_columns(
        nrows: usize,
        columns: impl IntoIterator<Item = impl IntoIterator<Item = usize>>,
    ) -> Result<Self, Error> {
        // The number of columns is known only at their end.
        let mut ncols = 0;
        let entries = columns.into_iter().enumerate().flat_map(|(col, rows)| {
            ncols = col + 1;
            rows.into_iter().map(move |row| (row, col))
        });
        let matrix =
            Self::try_from_entries(nrows, u32::MAX as usize, entries, MemoryLimit::UNLIMITED)?;
        narrow(ncols, "columns")?;
        Ok(Self { ncols, ..matrix })
    }

    /// This matrix on top of another.
    ///
    /// # Errors
    /// [`Error::ShapeMismatch`] if the numbers of columns differ, and [`Error::TooLarge`].
    pub fn vstack(&self, below: &Self) -> Result<Self, Error> {
        Error::check_size("columns", self.ncols, below.ncols)?;
        let moved = below.entries().map(|(row, col)| (self.nrows + row, col));
        Self::from_entries(self.nrows + below.nrows, self.ncols, self.entries().chain(moved))
    }

    /// This matrix with another to its right.
    ///
    /// # Errors
    /// [`Error::ShapeMismatch`] if the numbers of rows differ, and [`Error::TooLarge`].
    pub fn hstack(&self, right: &Self) -> Result<Self, Error> {
        Error::check_size("rows", self.nrows, right.nrows)?;
        let moved = right.entries().map(|(row, col)| (row, self.ncols + col));
        Self::from_entries(self.nrows, self.ncols + right.ncols, self.entries().chain(moved))
    }

    /// The ones of a dense matrix.
    ///
    /// # Errors
    /// [`Error::TooLarge`] if they, its rows or its columns number more than `u32::MAX`.
    pub fn from_dense(dense: &BitMatrix) -> Result<Self, Error> {
        Self::try_from_dense(dense, MemoryLimit::UNLIMITED)
    }

    pub(crate) fn try_from_dense(dense: &BitMatrix, limit: MemoryLimit) -> Result<Self, Error> {
        let nrows = narrow(dense.nrows(), "rows")? as usize;
        // Rows of no width take no memory, so there can be too many to visit.
        let rows = dense.rows().take(dense.as_words().len()).map(BitSlice::iter_ones);
        Ok(Self { nrows, ..Self::try_from_rows(dense.ncols(), rows, limit)? })
    }

    fn empty(nrows: usize, ncols: usize) -> Result<Self, Error> {
        narrow(nrows, "rows")?;
        narrow(ncols, "columns")?;
        Ok(Self { nrows, ncols, occupied: Vec::new(), lists: Lists::new() })
    }

    /// Fills a row that lies below every row filled so far.
    fn append(
        &mut self,
        row: u32,
        columns: impl IntoIterator<Item = usize>,
        ledger: &mut Ledger,
    ) -> Result<(), Error> {
        let mut push = |col| self.lists.push(inside(col, self.ncols, "column")?, ledger);
        columns.into_iter().try_for_each(&mut push)?;
        if self.lists.cancel_pairs() {
            self.lists.close(ledger)?;
            ledger.push(&mut self.occupied, row)?;
        }
        Ok(())
    }

    /// The same matrix, dense.
    #[track_caller]
    pub fn to_dense(&self) -> BitMatrix {
        allocated(self.try_to_dense(MemoryLimit::UNLIMITED))
    }

    /// [`to_dense`](Self::to_dense) within a memory limit.
    pub fn try_to_dense(&self, limit: MemoryLimit) -> Result<BitMatrix, Error> {
        let mut dense = BitMatrix::try_zeros(self.nrows, self.ncols, limit)?;
        self.entries().for_each(|(row, col)| dense.set(row, col, true));
        Ok(dense)
    }

    /// The number of rows.
    pub fn nrows(&self) -> usize {
        self.nrows
    }

    /// The number of columns.
    pub fn ncols(&self) -> usize {
        self.ncols
    }

    /// How many entries are 1.
    pub fn count_ones(&self) -> usize {
        self.lists.items().len()
    }

    /// One entry, by binary search.
    ///
    /// # Panics
    /// If `row` or `col` is out of range.
    #[track_caller]
    pub fn get(&self, row: usize, col: usize) -> bool {
        check_index(col, self.ncols);
        self.row_list(row).binary_search(&(col as u32)).is_ok()
    }

    /// The columns of one row's ones, in order.
    ///
    /// # Panics
    /// If `row` is out of range.
    #[track_caller]
    pub fn row_ones(&self, row: usize) -> impl ExactSizeIterator<Item = usize> + '_ {
        self.row_list(row).iter().map(|&col| col as usize)
    }

    #[track_caller]
    fn row_list(&self, row: usize) -> &[u32] {
        check_index(row, self.nrows);
        let list = self.occupied.binary_search(&(row as u32));
        list.map_or(&[][..], |list| self.lists.get(list))
    }

    /// The `(row, col)` of every one, in reading order.
    pub fn entries(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        let rows = self.occupied.iter().zip(self.lists.iter());
        rows.flat_map(|(&row, list)| list.iter().map(move |&col| (row as usize, col as usize)))
    }

    /// The matrix with rows and columns exchanged.
    #[track_caller]
    pub fn transpose(&self) -> Self {
        allocated(self.try_transpose(MemoryLimit::UNLIMITED))
    }

    /// [`transpose`](Self::transpose) within a memory limit.
    pub fn try_transpose(&self, limit: MemoryLimit) -> Result<Self, Error> {
        let mirrored = self.entries().map(|(row, col)| (col, row));
        Self::try_from_entries(self.ncols, self.nrows, mirrored, limit)
    }
}

#[inline]
fn inside(index: usize, len: usize, what: &'static str) -> Result<u32, Error> {
    if index < len { Ok(index as u32) } else { Err(Error::OutOfRange { index, len, what }) }
}

/// Panics unless the vector has an entry for each column.
impl Mul<BitSlice<'_>> for &SparseMatrix {
    type Output = BitVec;

    #[track_caller]
    fn mul(self, vector: BitSlice<'_>) -> BitVec {
        assert_eq!(self.ncols, vector.len(), "the vector needs an entry for each column");
        let add = |sum, &col: &u32| sum ^ words::get(vector.as_words(), col as usize);
        let mut product = BitVec::zeros(self.nrows);
        for (&row, list) in self.occupied.iter().zip(self.lists.iter()) {
            product.set(row as usize, list.iter().fold(false, add));
        }
        product
    }
}

/// Panics unless the vector has an entry for each column.
impl Mul<&BitVec> for &SparseMatrix {
    type Output = BitVec;

    #[track_caller]
    fn mul(self, vector: &BitVec) -> BitVec {
        self * vector.as_slice()
    }
}
