//! A coset's vectors in Gray order: step `i` adds the row at the lowest set bit of `i`.

use std::borrow::Cow;
use std::iter::FusedIterator;

use super::Coset;
use crate::bits::{BitMatrix, BitVec};

/// The vectors of a [`Coset`], from [`Coset::iter`] or from its `into_iter`.
#[derive(Clone, Debug)]
pub struct CosetIter<'a> {
    basis: Cow<'a, BitMatrix>,
    next: Option<BitVec>,
    /// The vectors yielded so far. No run lasts long enough to overflow it, whatever the dimension.
    steps: u128,
}

impl<'a> IntoIterator for &'a Coset {
    type Item = BitVec;
    type IntoIter = CosetIter<'a>;

    fn into_iter(self) -> CosetIter<'a> {
        CosetIter { basis: Cow::Borrowed(&self.basis), next: Some(self.offset.clone()), steps: 0 }
    }
}

/// As [`Coset::iter`], but owning the coset, so that it can be returned or sent to a thread.
impl IntoIterator for Coset {
    type Item = BitVec;
    type IntoIter = CosetIter<'static>;

    fn into_iter(self) -> CosetIter<'static> {
        CosetIter { basis: Cow::Owned(self.basis), next: Some(self.offset), steps: 0 }
    }
}

impl Iterator for CosetIter<'_> {
    type Item = BitVec;

    fn next(&mut self) -> Option<BitVec> {
        let vector = self.next.take()?;
        self.steps += 1;
        let row = self.steps.trailing_zeros() as usize;
        self.next = (row < self.basis.nrows()).then(|| &vector ^ self.basis.row(row));
        Some(vector)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let total = u32::try_from(self.basis.nrows()).ok().and_then(|dim| 1_u128.checked_shl(dim));
        let left = total.and_then(|total| usize::try_from(total - self.steps).ok());
        (left.unwrap_or(usize::MAX), left)
    }
}

impl FusedIterator for CosetIter<'_> {}
