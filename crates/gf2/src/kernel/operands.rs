//! What a kernel multiplies: each factor may be a sum of two blocks, and the product may go to two.
//!
//! That is all that one of Strassen's seven products asks for. A kernel reads its factors to pack
//! them anyway, so it can add them on the way, and no sum is ever stored.

use std::ops::Range;

use super::view::{View, ViewMut};
use super::words;

/// A block, or the sum of two of one shape.
#[derive(Clone, Copy)]
pub(crate) struct Sum<'a>(pub(crate) View<'a>, pub(crate) Option<View<'a>>);

/// A block, or two of one shape, to each of which a product is added.
pub(crate) struct Targets<'a>(pub(crate) ViewMut<'a>, pub(crate) Option<ViewMut<'a>>);

impl Sum<'_> {
    #[inline(always)]
    pub(super) fn nrows(self) -> usize {
        self.0.nrows()
    }

    #[inline(always)]
    pub(super) fn width(self) -> usize {
        self.0.width()
    }

    #[inline(always)]
    pub(super) fn rows(self, rows: Range<usize>) -> Self {
        Self(self.0.rows(rows.clone()), self.1.map(|second| second.rows(rows)))
    }

    #[inline(always)]
    pub(super) fn words(self, words: Range<usize>) -> Self {
        Self(self.0.words(words.clone()), self.1.map(|second| second.words(words)))
    }

    /// The rows of a right factor that these words of the left one select from.
    #[inline(always)]
    pub(super) fn rows_for(self, words: Range<usize>) -> Self {
        self.rows(words.start * 64..self.nrows().min(words.end * 64))
    }

    /// As [`View::copy_padded`].
    #[inline(always)]
    pub(super) fn copy_padded<const N: usize>(self, target: &mut [[u64; N]]) {
        self.0.copy_padded(target);
        if let Some(second) = self.1 {
            for (sum, row) in target.iter_mut().zip(second.iter()) {
                *sum = words::sum(*sum, words::padded(row));
            }
        }
    }
}

impl Targets<'_> {
    /// Both blocks, to read.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub(super) fn view(&self) -> Sum<'_> {
        Sum(self.0.view(), self.1.as_ref().map(ViewMut::view))
    }

    #[inline(always)]
    pub(super) fn rows(&mut self, rows: Range<usize>) -> Targets<'_> {
        Targets(self.0.rows(rows.clone()), self.1.as_mut().map(|second| second.rows(rows)))
    }

    #[inline(always)]
    pub(super) fn words(&mut self, words: Range<usize>) -> Targets<'_> {
        Targets(self.0.words(words.clone()), self.1.as_mut().map(|second| second.words(words)))
    }
}
