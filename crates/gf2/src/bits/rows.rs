//! The elementary row operations.

use super::matrix::BitMatrix;
use super::slice::{BitSlice, check_index};
use crate::error::Error;
use crate::kernel::backend::Backend;
use crate::kernel::words;

impl BitMatrix {
    /// Replaces one row.
    ///
    /// # Errors
    /// [`Error::ShapeMismatch`] unless there are `ncols` entries.
    ///
    /// # Panics
    /// If `row` is out of range.
    #[track_caller]
    pub fn set_row<'a>(
        &mut self,
        row: usize,
        entries: impl Into<BitSlice<'a>>,
    ) -> Result<(), Error> {
        let entries = entries.into();
        Error::check_size("entries in a row", self.ncols(), entries.len())?;
        self.row_mut(row).copy_from_slice(entries.as_words());
        Ok(())
    }

    /// Exchanges two rows.
    ///
    /// # Panics
    /// If either is out of range.
    #[track_caller]
    pub fn swap_rows(&mut self, first: usize, second: usize) {
        check_index(first.max(second), self.nrows());
        self.view_mut().swap_rows(first.min(second), first.max(second));
    }

    /// Adds row `source` to row `target`. Added to itself, a row becomes zero.
    ///
    /// ```
    /// let mut a: gf2::BitMatrix = "110\n011".parse()?;
    /// a.add_row(1, 0);
    /// assert_eq!(a.to_string(), "110\n101");
    /// # Ok::<(), gf2::ParseError>(())
    /// ```
    ///
    /// # Panics
    /// If either is out of range.
    #[track_caller]
    pub fn add_row(&mut self, target: usize, source: usize) {
        check_index(target.max(source), self.nrows());
        if target == source {
            return self.row_mut(target).fill(0);
        }
        let (mut above, mut below) = self.view_mut().split_at_row(target.max(source));
        let (upper, lower) = (above.row(target.min(source)), below.row(0));
        let (target, source) = if target < source { (upper, lower) } else { (lower, upper) };
        Backend::current().vectorised(
            #[inline(always)]
            || words::xor(target, source),
        );
    }
}
