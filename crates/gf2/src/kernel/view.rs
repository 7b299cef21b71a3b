//! Borrowed blocks of a matrix, cut at rows and at word boundaries.
//!
//! Two blocks side by side interleave in memory, so they cannot be slices. A [`ViewMut`] only ever
//! splits into disjoint parts, which is what makes recursion and threads safe.

#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::ops::Range;

use super::words;

/// The bytes in a cache line, and the words.
pub(crate) const CACHE_LINE: usize = 64;
pub(crate) const LINE_WORDS: usize = CACHE_LINE / size_of::<u64>();

/// Where a block lies: row `i < nrows` is the `width` words at `first + i * stride`.
#[derive(Clone, Copy)]
struct Block {
    first: *mut u64,
    nrows: usize,
    width: usize,
    stride: usize,
}

impl Block {
    #[inline(always)]
    fn new(words: *mut [u64], nrows: usize, width: usize) -> Self {
        assert_eq!(nrows.checked_mul(width), Some(words.len()));
        Self { first: words.cast(), nrows, width, stride: width }
    }

    #[inline(always)]
    fn rows(self, rows: Range<usize>) -> Self {
        assert!(rows.start <= rows.end && rows.end <= self.nrows);
        // An empty block may start past the allocation; it has no row to follow the pointer to.
        let first = self.first.wrapping_add(rows.start * self.stride);
        Self { first, nrows: rows.end - rows.start, ..self }
    }

    #[inline(always)]
    fn words(self, words: Range<usize>) -> Self {
        assert!(words.start <= words.end && words.end <= self.width);
        Self { first: self.first.wrapping_add(words.start), width: words.end - words.start, ..self }
    }

    #[inline(always)]
    fn row(self, row: usize) -> *mut [u64] {
        assert!(row < self.nrows);
        std::ptr::slice_from_raw_parts_mut(self.first.wrapping_add(row * self.stride), self.width)
    }
}

/// A block to read.
#[derive(Clone, Copy)]
pub(crate) struct View<'a>(Block, PhantomData<&'a [u64]>);

/// A block to write, which nothing else can reach.
pub(crate) struct ViewMut<'a>(Block, PhantomData<&'a mut [u64]>);

// SAFETY: a `View` is a set of `&[u64]`.
unsafe impl Send for View<'_> {}
// SAFETY: a `View` is a set of `&[u64]`.
unsafe impl Sync for View<'_> {}
// SAFETY: a `ViewMut` is a set of `&mut [u64]`.
unsafe impl Send for ViewMut<'_> {}
// SAFETY: a `ViewMut` is a set of `&mut [u64]`, and a shared one only reads.
unsafe impl Sync for ViewMut<'_> {}

impl<'a> View<'a> {
    #[inline(always)]
    pub(crate) fn new(words: &'a [u64], nrows: usize, width: usize) -> Self {
        Self(Block::new(std::ptr::from_ref(words).cast_mut(), nrows, width), PhantomData)
    }

    #[inline(always)]
    pub(crate) fn nrows(self) -> usize {
        self.0.nrows
    }

    /// The number of words in a row.
    #[inline(always)]
    pub(crate) fn width(self) -> usize {
        self.0.width
    }

    /// Where the first row starts, and the number of words from one row to the next.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub(super) fn layout(self) -> (*const u64, usize) {
        (self.0.first, self.0.stride)
    }

    #[inline(always)]
    pub(crate) fn rows(self, rows: Range<usize>) -> Self {
        Self(self.0.rows(rows), PhantomData)
    }

    #[inline(always)]
    pub(crate) fn words(self, words: Range<usize>) -> Self {
        Self(self.0.words(words), PhantomData)
    }

    #[inline(always)]
    pub(crate) fn row(self, row: usize) -> &'a [u64] {
        // SAFETY: the row lies within the words that were borrowed for `'a`.
        unsafe { &*self.0.row(row) }
    }

    #[inline(always)]
    pub(crate) fn iter(self) -> impl DoubleEndedIterator<Item = &'a [u64]> + ExactSizeIterator {
        (0..self.nrows()).map(move |row| self.row(row))
    }

    /// Copies a block of at most `N` words a row, and fills the rest of `target` with zeros.
    #[inline(always)]
    pub(crate) fn copy_padded<const N: usize>(self, target: &mut [[u64; N]]) {
        let (used, spare) = target.split_at_mut(self.nrows());
        if self.width() == N {
            used.iter_mut()
                .zip(self.words(0..N).iter())
                .for_each(|(to, row)| to.copy_from_slice(row));
        } else {
            used.iter_mut().zip(self.iter()).for_each(|(to, row)| *to = words::padded(row));
        }
        spare.fill([0; N]);
    }
}

impl<'a> ViewMut<'a> {
    #[inline(always)]
    pub(crate) fn new(words: &'a mut [u64], nrows: usize, width: usize) -> Self {
        Self(Block::new(words, nrows, width), PhantomData)
    }

    #[inline(always)]
    pub(crate) fn nrows(&self) -> usize {
        self.0.nrows
    }

    /// The number of words in a row.
    #[inline(always)]
    pub(crate) fn width(&self) -> usize {
        self.0.width
    }

    #[inline(always)]
    pub(crate) fn view(&self) -> View<'_> {
        View(self.0, PhantomData)
    }

    /// The same block for a shorter time, to pass on and have back.
    #[inline(always)]
    pub(crate) fn reborrow(&mut self) -> ViewMut<'_> {
        ViewMut(self.0, PhantomData)
    }

    #[inline(always)]
    pub(crate) fn rows(&mut self, rows: Range<usize>) -> ViewMut<'_> {
        ViewMut(self.0.rows(rows), PhantomData)
    }

    #[inline(always)]
    pub(crate) fn words(&mut self, words: Range<usize>) -> ViewMut<'_> {
        ViewMut(self.0.words(words), PhantomData)
    }

    /// The rows above `row`, and the rest.
    #[inline(always)]
    pub(crate) fn split_at_row(self, row: usize) -> (Self, Self) {
        let part = |rows| Self(self.0.rows(rows), PhantomData);
        (part(0..row), part(row..self.nrows()))
    }

    /// The words to the left of `word`, and the rest.
    #[inline(always)]
    pub(crate) fn split_at_word(self, word: usize) -> (Self, Self) {
        let part = |words| Self(self.0.words(words), PhantomData);
        (part(0..word), part(word..self.width()))
    }

    #[inline(always)]
    pub(crate) fn row(&mut self, row: usize) -> &mut [u64] {
        // SAFETY: the row lies within this block, which is borrowed exclusively.
        unsafe { &mut *self.0.row(row) }
    }

    #[inline(always)]
    pub(crate) fn iter_mut(&mut self) -> impl ExactSizeIterator<Item = &mut [u64]> {
        let block = self.0;
        // SAFETY: as in `row`; and each row is handed out once, and overlaps no other.
        (0..block.nrows).map(move |row| unsafe { &mut *block.row(row) })
    }

    /// Adds to a block of at most `N` words a row as much of `source` as it has room for.
    #[inline(always)]
    pub(crate) fn add_rows<const N: usize>(&mut self, source: &[[u64; N]]) {
        if self.width() == N {
            for (row, &other) in self.words(0..N).iter_mut().zip(source) {
                row.copy_from_slice(&words::sum(words::padded(row), other));
            }
        } else {
            self.iter_mut().zip(source).for_each(|(row, other)| words::xor(row, other));
        }
    }

    /// Copies a block of the same shape.
    #[inline(always)]
    pub(crate) fn copy_from(&mut self, source: View<'_>) {
        assert_eq!((self.nrows(), self.width()), (source.nrows(), source.width()));
        // Short rows of a known length are moved without a call for each.
        match self.width() {
            1 => self.copy_words(source, 1),
            2 => self.copy_words(source, 2),
            4 => self.copy_words(source, 4),
            8 => self.copy_words(source, 8),
            width => self.copy_words(source, width),
        }
    }

    #[inline(always)]
    fn copy_words(&mut self, source: View<'_>, width: usize) {
        for row in 0..self.nrows() {
            self.row(row)[..width].copy_from_slice(&source.row(row)[..width]);
        }
    }

    #[inline(always)]
    pub(crate) fn swap_rows(&mut self, upper: usize, lower: usize) {
        if upper != lower {
            let (mut top, mut bottom) = self.reborrow().split_at_row(lower);
            top.row(upper).swap_with_slice(bottom.row(0));
        }
    }
}

/// Cuts `0..len` into ranges of `size`, the last of which may be shorter.
#[inline(always)]
pub(crate) fn blocks(len: usize, size: usize) -> impl Iterator<Item = Range<usize>> {
    (0..len.div_ceil(size)).map(move |index| index * size..len.min((index + 1) * size))
}

/// Cuts `0..len` into the fewest ranges of at most `most`, as evenly as whole `unit`s allow.
/// The unit divides `most`.
#[inline(always)]
pub(super) fn even_blocks(
    len: usize,
    most: usize,
    unit: usize,
) -> impl Iterator<Item = Range<usize>> {
    blocks(
        len,
        if len <= most { most } else { len.div_ceil(len.div_ceil(most)).next_multiple_of(unit) },
    )
}
