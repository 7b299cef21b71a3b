//! A matrix to work in, laid out for the caches.
//!
//! Rows of a power of two in length fall into the same few cache sets, so a block of columns evicts
//! itself: that costs elimination a tenth or more at 16384×16384. Here each row starts on a cache line, and
//! rows are an odd number of lines apart.

use crate::bits::BitMatrix;
use crate::kernel::pages;
use crate::kernel::view::{LINE_WORDS, ViewMut};
use crate::memory::MemoryLimit;

pub(crate) struct Padded {
    words: Vec<u64>,
    /// The words before the first cache line.
    skipped: usize,
    nrows: usize,
    width: usize,
}

impl Padded {
    /// Zeros in rows of `width` words, if the limit and the system both allow it.
    pub(crate) fn zeros(nrows: usize, width: usize, limit: MemoryLimit) -> Option<Self> {
        let len = nrows as u128 * stride(width) as u128 + LINE_WORDS as u128;
        let mut words = limit.zeroed::<u64>(len).ok()?;
        pages::prepare(&mut words);
        let skipped = words.as_ptr().addr().wrapping_neg() / 8 % LINE_WORDS;
        Some(Self { words, skipped, nrows, width })
    }

    pub(crate) fn bytes(&self) -> u128 {
        size_of_val(self.words.as_slice()) as u128
    }

    pub(crate) fn view_mut(&mut self) -> ViewMut<'_> {
        let stride = stride(self.width);
        let words = &mut self.words[self.skipped..][..self.nrows * stride];
        ViewMut::new(words, self.nrows, stride).split_at_word(self.width).0
    }

    /// Closes up the rows in place.
    pub(crate) fn into_matrix(self, ncols: usize) -> BitMatrix {
        let Self { mut words, skipped, nrows, width } = self;
        for row in 0..nrows {
            let start = skipped + row * stride(width);
            words.copy_within(start..start + width, row * width);
        }
        words.truncate(nrows * width);
        words.shrink_to_fit();
        BitMatrix::from_words(nrows, ncols, words).expect("the rows are as wide as the columns")
    }
}

fn stride(width: usize) -> usize {
    (width.div_ceil(LINE_WORDS) | 1) * LINE_WORDS
}
