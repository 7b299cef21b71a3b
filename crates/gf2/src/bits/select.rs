//! Some of a matrix's rows or columns, as a matrix of their own.

use super::matrix::BitMatrix;
use super::slice::check_index;
use super::vector::BitVec;
use crate::kernel::backend::Backend;
use crate::kernel::gather::Columns;

impl BitMatrix {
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
        let mut mask = BitVec::zeros(self.ncols());
        columns.into_iter().for_each(|col| mask.flip(col));
        let chosen = Columns::new(mask.into_words());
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
