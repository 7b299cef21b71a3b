//! A board's rows, read in place. The cells are packed without a gap between rows, so a row may
//! start anywhere in a word, which a [`BitSlice`] cannot.

use std::fmt;

use gf2::{BitSlice, BitVec};

/// One row of a board, borrowed: an item of [`Board::rows`](crate::Board::rows).
#[derive(Clone, Copy)]
pub struct Row<'a> {
    cells: BitSlice<'a>,
    start: usize,
    len: usize,
}

impl<'a> Row<'a> {
    #[inline]
    pub(super) fn new(cells: BitSlice<'a>, start: usize, len: usize) -> Self {
        Self { cells, start, len }
    }

    pub(crate) fn len(self) -> usize {
        self.len
    }

    /// Every cell, from the left.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = bool> + ExactSizeIterator + Clone + 'a {
        (0..self.len).map(move |col| self.cells.get(self.start + col))
    }

    /// How many cells are on.
    #[inline]
    pub fn count_ones(self) -> usize {
        self.words().map(|word| word.count_ones() as usize).sum()
    }

    /// The cells, packed as in [`BitVec::as_words`].
    #[inline]
    pub(crate) fn words(self) -> impl Iterator<Item = u64> + 'a {
        (0..self.len.div_ceil(64)).map(move |index| {
            let spare_bits = (64 * (index + 1)).saturating_sub(self.len);
            self.cells.word_at(self.start + 64 * index) & u64::MAX >> spare_bits
        })
    }

    /// An owned copy.
    pub fn to_vec(self) -> BitVec {
        self.cells.subvector(self.start..self.start + self.len)
    }
}

impl fmt::Debug for Row<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.to_vec(), f)
    }
}
