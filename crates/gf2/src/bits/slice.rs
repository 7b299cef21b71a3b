//! A borrowed vector: a matrix row, or a whole [`BitVec`].

use std::cmp::Ordering;
use std::iter::FusedIterator;
use std::ops::Range;

use super::vector::BitVec;
use crate::kernel::backend::Backend;
use crate::kernel::words;

/// A borrowed vector over GF(2), such as a row of a matrix.
///
/// Calls that only read a vector take `impl Into<BitSlice>`: pass a row or a `&BitVec`.
/// Vectors compare in reading order: entry 0 is the most significant, and 0 comes before 1.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct BitSlice<'a> {
    words: &'a [u64],
    len: usize,
}

impl<'a> BitSlice<'a> {
    #[inline]
    pub(crate) fn new(words: &'a [u64], len: usize) -> Self {
        debug_assert_eq!(words.len(), words::words_for(len));
        Self { words, len }
    }

    /// Borrows words that are packed as in [`as_words`](Self::as_words). `None` unless there are
    /// `len.div_ceil(64)` of them, with every spare bit zero.
    #[inline]
    pub fn from_words(len: usize, words: &'a [u64]) -> Option<Self> {
        let fits = words.len() == words::words_for(len) && words::window(words, len) == 0;
        fits.then_some(Self { words, len })
    }

    /// The number of entries.
    #[inline]
    pub fn len(self) -> usize {
        self.len
    }

    /// Whether there are no entries at all.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.len == 0
    }

    /// The entries, packed: entry `i` is bit `i % 64` of word `i / 64`, and spare bits are zero.
    #[inline]
    pub fn as_words(self) -> &'a [u64] {
        self.words
    }

    /// One entry.
    ///
    /// # Panics
    /// If `index` is out of range.
    #[inline]
    #[track_caller]
    pub fn get(self, index: usize) -> bool {
        check_index(index, self.len);
        words::get(self.words, index)
    }

    /// The weight: how many entries are 1.
    #[inline]
    pub fn count_ones(self) -> usize {
        Backend::current().vectorised(
            #[inline(always)]
            || words::count_ones(self.words),
        )
    }

    /// Whether every entry is 0.
    #[inline]
    pub fn is_zero(self) -> bool {
        words::is_zero(self.words)
    }

    /// The inner product: whether the two share an odd number of ones.
    ///
    /// # Panics
    /// If the lengths differ.
    #[track_caller]
    pub fn dot<'b>(self, other: impl Into<BitSlice<'b>>) -> bool {
        let other = other.into();
        assert_eq!(self.len, other.len, "the vectors differ in length");
        Backend::current().vectorised(
            #[inline(always)]
            || words::dot(self.words, other.words),
        )
    }

    /// The Hamming distance: in how many entries the two differ.
    ///
    /// # Panics
    /// If the lengths differ.
    #[inline]
    #[track_caller]
    pub fn distance<'b>(self, other: impl Into<BitSlice<'b>>) -> usize {
        let other = other.into();
        assert_eq!(self.len, other.len, "the vectors differ in length");
        Backend::current().vectorised(
            #[inline(always)]
            || words::distance(self.words, other.words),
        )
    }

    /// Every entry, in order.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = bool> + ExactSizeIterator + Clone + 'a {
        (0..self.len).map(move |index| words::get(self.words, index))
    }

    /// The positions of the ones, in order.
    #[inline]
    pub fn iter_ones(self) -> Ones<'a> {
        Ones { words: self.words.iter(), word: 0, end: 0 }
    }

    /// The 64 entries from `start` on, the first in the lowest bit. Those past the end read as 0.
    #[inline]
    #[doc(hidden)]
    pub fn word_at(self, start: usize) -> u64 {
        words::window(self.words, start)
    }

    /// A copy of the entries in `range`.
    ///
    /// # Panics
    /// If the range runs backwards or past the end.
    #[track_caller]
    pub fn subvector(self, range: Range<usize>) -> BitVec {
        check_range(&range, self.len);
        let mut part = BitVec::zeros(range.len());
        part.add_range(0, self, range);
        part
    }

    /// An owned copy.
    pub fn to_vec(self) -> BitVec {
        BitVec::from_raw(self.words.to_vec(), self.len)
    }
}

#[inline]
#[track_caller]
pub(crate) fn check_index(index: usize, len: usize) {
    assert!(index < len, "index {index} is out of range for length {len}");
}

#[inline]
#[track_caller]
pub(super) fn check_range(range: &Range<usize>, len: usize) {
    let is_inside = range.start <= range.end && range.end <= len;
    assert!(is_inside, "range {range:?} is out of range for length {len}");
}

impl From<&Self> for BitSlice<'_> {
    #[inline]
    fn from(slice: &Self) -> Self {
        *slice
    }
}

impl Ord for BitSlice<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        // Padding is zero, so a vector never sorts after one that it is a prefix of.
        words::reading_order(self.words, other.words).then(self.len.cmp(&other.len))
    }
}

impl PartialOrd for BitSlice<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The positions of a vector's ones, in order.
#[derive(Clone, Debug)]
pub struct Ones<'a> {
    words: std::slice::Iter<'a, u64>,
    /// What is left of the word that ends at position `end`.
    word: u64,
    end: usize,
}

impl Iterator for Ones<'_> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        while self.word == 0 {
            self.word = *self.words.next()?;
            self.end += 64;
        }
        let position = self.end - 64 + self.word.trailing_zeros() as usize;
        self.word &= self.word - 1;
        Some(position)
    }
}

impl FusedIterator for Ones<'_> {}
