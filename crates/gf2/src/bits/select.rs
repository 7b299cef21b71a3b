//! Some of a matrix's rows or columns, as a matrix of their own.

use std::ops::Range;

use super::matrix::BitMatrix;
use super::slice::{check_index, check_range};
use super::vector::BitVec;
use crate::kernel::backend::Backend;
use crate::kernel::gather::Columns;
use crate::kernel::words;

impl BitMatrix {
    /// A copy of one column.
    ///
    /// # Panics
    /// If `col` is out of range.
    #[track_caller]
    pub fn column(&self, col: usize) -> BitVec {
        check_index(col, self.ncols());
        self.rows().map(|row| row.get(col)).collect()
    }

    /// A copy of the block in these rows and columns.
    ///
    /// ```
    /// let a: gf2::BitMatrix = "100\n011\n101".parse()?;
    /// assert_eq!(a.submatrix(1..3, 1..3).to_string(), "11\n01");
    /// # Ok::<(), gf2::ParseError>(())
    /// ```
    ///
    /// # Panics
    /// If a range runs backwards or past the end.
    #[must_use]
    #[track_caller]
    pub fn submatrix(&self, rows: Range<usize>, columns: Range<usize>) -> Self {
        check_range(&rows, self.nrows());
        check_range(&columns, self.ncols());
        let mut block = Self::zeros(rows.len(), columns.len());
        for (target, row) in block.rows_mut().zip(rows) {
            words::xor_bits(target, 0, self.row(row).as_words(), columns.start, columns.len());
        }
        block
    }

    /// The matrix of these rows, in this order. A row may be named more than once.
    ///
    /// # Panics
    /// If a row is out of range.
    #[must_use]
    #[track_caller]
    pub fn select_rows(&self, rows: impl IntoIterator<Item = usize>) -> Self {
        let rows = rows.into_iter().map(|row| self.row(row));
        Self::from_rows(self.ncols(), rows).expect("the rows of a matrix are equally long")
    }

    /// The matrix of these columns, in this order. A column may be named more than once.
    ///
    /// ```
    /// let a: gf2::BitMatrix = "1100\n0110".parse()?;
    /// assert_eq!(a.select_columns(1..3).to_string(), "10\n11");
    /// assert_eq!(a.select_columns([2, 0, 0]).to_string(), "011\n100");
    /// # Ok::<(), gf2::ParseError>(())
    /// ```
    ///
    /// # Panics
    /// If a column is out of range.
    #[must_use]
    #[track_caller]
    pub fn select_columns(&self, columns: impl IntoIterator<Item = usize>) -> Self {
        let columns = Vec::from_iter(columns);
        for &col in &columns {
            check_index(col, self.ncols());
        }
        let mut selected = Self::zeros(self.nrows(), columns.len());
        if selected.as_words().is_empty() {
            return selected;
        }
        if !columns.is_sorted_by(|a, b| a < b) {
            return self.transpose().select_rows(columns).transpose();
        }
        // Columns that keep their order move a word at a time.
        let chosen = Columns::new(BitVec::from_indices(self.ncols(), columns).into_words());
        Backend::current().vectorised(
            #[inline(always)]
            || {
                for (target, row) in selected.rows_mut().zip(self.rows()) {
                    chosen.gather(row.as_words(), target);
                }
            },
        );
        selected
    }
}
