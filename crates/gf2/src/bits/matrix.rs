//! A dense matrix: its storage, its entries and its rows.
//!
//! Products and elimination are in [`dense`](crate::dense).

use super::slice::{BitSlice, check_index};
use crate::error::Error;
use crate::kernel::pages;
use crate::kernel::view::{View, ViewMut};
use crate::kernel::words::{self, words_for};
use crate::memory::{MemoryLimit, allocated};

/// A dense matrix over GF(2), stored row by row. `*` multiplies and `+` or `^` adds.
///
/// Every shape is valid, 0×n and n×0 included. Each row is padded to a 64-bit word.
///
/// ```
/// use gf2::BitMatrix;
///
/// let a = BitMatrix::from_fn(2, 3, |row, col| col >= row);
/// assert_eq!(a.to_string(), "111\n011");
/// assert_eq!(a.row(1).count_ones(), 2);
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct BitMatrix {
    words: Vec<u64>,
    nrows: usize,
    ncols: usize,
}

impl BitMatrix {
    /// The zero matrix of this shape.
    #[track_caller]
    pub fn zeros(nrows: usize, ncols: usize) -> Self {
        allocated(Self::try_zeros(nrows, ncols, MemoryLimit::UNLIMITED))
    }

    /// [`zeros`](Self::zeros) within a memory limit.
    pub fn try_zeros(nrows: usize, ncols: usize, limit: MemoryLimit) -> Result<Self, Error> {
        let words = limit.zeroed(nrows as u128 * words_for(ncols) as u128)?;
        Ok(Self { words, nrows, ncols })
    }

    /// A copy, within a memory limit.
    pub(crate) fn try_clone(&self, limit: MemoryLimit) -> Result<Self, Error> {
        let mut words = limit.with_capacity(self.words.len())?;
        pages::prepare(words.spare_capacity_mut());
        words.extend_from_slice(&self.words);
        Ok(Self { words, ..*self })
    }

    /// The identity matrix of this size.
    pub fn identity(size: usize) -> Self {
        let mut identity = Self::zeros(size, size);
        (0..size).for_each(|index| identity.set(index, index, true));
        identity
    }

    /// The matrix whose entries are `entry(row, col)`, called in reading order.
    pub fn from_fn(
        nrows: usize,
        ncols: usize,
        mut entry: impl FnMut(usize, usize) -> bool,
    ) -> Self {
        let mut matrix = Self::zeros(nrows, ncols);
        for (row, words) in matrix.rows_mut().enumerate() {
            for col in 0..ncols {
                words[col / 64] |= u64::from(entry(row, col)) << (col % 64);
            }
        }
        matrix
    }

    /// The matrix with these rows, which may be none.
    ///
    /// # Errors
    /// [`Error::ShapeMismatch`] if a row does not have `ncols` entries.
    pub fn from_rows<'a>(
        ncols: usize,
        rows: impl IntoIterator<Item = impl Into<BitSlice<'a>>>,
    ) -> Result<Self, Error> {
        let mut matrix = Self::zeros(0, ncols);
        rows.into_iter().try_for_each(|row| matrix.push_row(row))?;
        Ok(matrix)
    }

    /// The matrix whose rows are `ncols.div_ceil(64)` words each, packed as in
    /// [`BitVec::from_words`](crate::BitVec::from_words). Spare bits are dropped.
    ///
    /// # Errors
    /// [`Error::ShapeMismatch`] if the number of words does not fit the shape.
    pub fn from_words(nrows: usize, ncols: usize, words: Vec<u64>) -> Result<Self, Error> {
        Error::check_size("words", nrows.saturating_mul(words_for(ncols)), words.len())?;
        let mut matrix = Self { words, nrows, ncols };
        matrix.rows_mut().for_each(|row| words::clear_padding(row, ncols));
        Ok(matrix)
    }

    /// The rows, packed as [`from_words`](Self::from_words) takes them. Spare bits are zero.
    #[inline]
    pub fn as_words(&self) -> &[u64] {
        &self.words
    }

    /// [`as_words`](Self::as_words), owned.
    pub fn into_words(self) -> Vec<u64> {
        self.words
    }

    /// The number of rows.
    #[inline]
    pub fn nrows(&self) -> usize {
        self.nrows
    }

    /// The number of columns.
    #[inline]
    pub fn ncols(&self) -> usize {
        self.ncols
    }

    /// The number of words in a row.
    #[inline]
    pub(crate) fn stride(&self) -> usize {
        words_for(self.ncols)
    }

    /// One entry.
    ///
    /// # Panics
    /// If `row` or `col` is out of range.
    #[inline]
    #[track_caller]
    pub fn get(&self, row: usize, col: usize) -> bool {
        self.row(row).get(col)
    }

    /// Sets one entry.
    ///
    /// # Panics
    /// If `row` or `col` is out of range.
    #[inline]
    #[track_caller]
    pub fn set(&mut self, row: usize, col: usize, value: bool) {
        check_index(col, self.ncols);
        words::set(self.row_mut(row), col, value);
    }

    /// Adds 1 to one entry.
    ///
    /// # Panics
    /// If `row` or `col` is out of range.
    #[inline]
    #[track_caller]
    pub fn flip(&mut self, row: usize, col: usize) {
        check_index(col, self.ncols);
        words::flip(self.row_mut(row), col);
    }

    /// One row, borrowed.
    ///
    /// # Panics
    /// If `row` is out of range.
    #[inline]
    #[track_caller]
    pub fn row(&self, row: usize) -> BitSlice<'_> {
        check_index(row, self.nrows);
        BitSlice::new(&self.words[row * self.stride()..][..self.stride()], self.ncols)
    }

    /// Every row, borrowed.
    #[inline]
    pub fn rows(
        &self,
    ) -> impl DoubleEndedIterator<Item = BitSlice<'_>> + ExactSizeIterator + Clone {
        (0..self.nrows).map(|row| self.row(row))
    }

    /// The `(row, col)` of every one, in reading order.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        // Rows of no width take no memory, so there can be too many to visit.
        let rows = self.rows().take(self.words.len()).enumerate();
        rows.flat_map(|(row, ones)| ones.iter_ones().map(move |col| (row, col)))
    }

    /// The words of one row. The caller keeps the padding zero.
    #[inline]
    #[track_caller]
    pub(crate) fn row_mut(&mut self, row: usize) -> &mut [u64] {
        check_index(row, self.nrows);
        let stride = self.stride();
        &mut self.words[row * stride..][..stride]
    }

    /// The words of each row, or nothing if rows are empty. The caller keeps the padding zero.
    #[inline]
    pub(crate) fn rows_mut(&mut self) -> std::slice::ChunksExactMut<'_, u64> {
        let stride = self.stride().max(1);
        self.words.chunks_exact_mut(stride)
    }

    /// The caller keeps the padding zero.
    #[inline]
    pub(crate) fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    #[inline]
    pub(crate) fn view(&self) -> View<'_> {
        View::new(&self.words, self.nrows, self.stride())
    }

    /// The caller keeps the padding zero.
    #[inline]
    pub(crate) fn view_mut(&mut self) -> ViewMut<'_> {
        let stride = self.stride();
        ViewMut::new(&mut self.words, self.nrows, stride)
    }

    /// Appends a row.
    ///
    /// # Errors
    /// [`Error::ShapeMismatch`] if it does not have `ncols` entries.
    #[inline]
    pub fn push_row<'a>(&mut self, row: impl Into<BitSlice<'a>>) -> Result<(), Error> {
        let row = row.into();
        Error::check_size("entries in a row", self.ncols, row.len())?;
        self.words.extend_from_slice(row.as_words());
        self.nrows += 1;
        Ok(())
    }

    /// Makes room for `additional` more rows, if the whole matrix then fits the limit.
    pub fn try_reserve_rows(&mut self, additional: usize, limit: MemoryLimit) -> Result<(), Error> {
        let words = additional as u128 * self.stride() as u128;
        let needed = (self.words.len() as u128 + words) * 8;
        limit.check(needed)?;
        let reserved = self.words.try_reserve_exact(words as usize);
        reserved.map_err(|_| Error::OutOfMemory { needed, limit: None })
    }

    /// Drops the rows from `nrows` on.
    pub fn truncate_rows(&mut self, nrows: usize) {
        self.nrows = self.nrows.min(nrows);
        self.words.truncate(self.nrows * self.stride());
    }

    /// Drops the columns from `ncols` on, in place.
    pub(crate) fn truncate_columns(&mut self, ncols: usize) {
        let old_stride = self.stride();
        self.ncols = self.ncols.min(ncols);
        let (ncols, stride) = (self.ncols, self.stride());
        if (1..old_stride).contains(&stride) {
            for row in 1..self.nrows {
                self.words.copy_within(row * old_stride..row * old_stride + stride, row * stride);
            }
        }
        self.words.truncate(self.nrows * stride);
        self.rows_mut().for_each(|row| words::clear_padding(row, ncols));
    }

    /// This matrix on top of another.
    ///
    /// # Errors
    /// [`Error::ShapeMismatch`] if the numbers of columns differ.
    pub fn vstack(&self, below: &Self) -> Result<Self, Error> {
        Error::check_size("columns", self.ncols, below.ncols)?;
        let words = [self.as_words(), below.as_words()].concat();
        Ok(Self { words, nrows: self.nrows + below.nrows, ncols: self.ncols })
    }

    /// This matrix with another to its right.
    ///
    /// # Errors
    /// [`Error::ShapeMismatch`] if the numbers of rows differ.
    pub fn hstack(&self, right: &Self) -> Result<Self, Error> {
        Error::check_size("rows", self.nrows, right.nrows)?;
        let mut both = Self::zeros(self.nrows, self.ncols + right.ncols);
        for ((row, left), right) in both.rows_mut().zip(self.rows()).zip(right.rows()) {
            words::xor(row, left.as_words());
            words::xor_bits(row, left.len(), right.as_words(), 0, right.len());
        }
        Ok(both)
    }

    /// How many entries are 1.
    pub fn count_ones(&self) -> usize {
        BitSlice::new(&self.words, self.words.len() * 64).count_ones()
    }

    /// Whether every entry is 0.
    pub fn is_zero(&self) -> bool {
        words::is_zero(&self.words)
    }
}
