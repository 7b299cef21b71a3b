//! Fetching the rows that a kernel needs next, while it multiplies.
//!
//! A few cache lines of each of many rows are no pattern that the hardware foresees. Asked for all
//! at once, they would stall the kernel just as loads do, so it asks for one row now and then.

#![allow(unsafe_code)]

use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
use std::ops::Range;

use crate::kernel::operands::Sum;
use crate::kernel::view::{LINE_WORDS, View};

/// The addresses of a block's rows. They only serve as hints, so nothing is borrowed.
#[derive(Clone, Default)]
pub(super) struct Extent {
    first: *const u64,
    nrows: usize,
    width: usize,
    stride: usize,
}

impl Extent {
    /// Those of both terms.
    #[inline(always)]
    pub(super) fn of(Sum(first, second): Sum<'_>) -> [Self; 2] {
        let extent = |block: View<'_>| {
            let (first, stride) = block.layout();
            Self { first, nrows: block.nrows(), width: block.width(), stride }
        };
        [extent(first), second.map(extent).unwrap_or_default()]
    }
}

impl Iterator for Extent {
    type Item = Range<*const u64>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        self.nrows = self.nrows.checked_sub(1)?;
        let row = self.first..self.first.wrapping_add(self.width);
        self.first = self.first.wrapping_add(self.stride);
        Some(row)
    }
}

/// The rows of some blocks that are still to be fetched.
pub(super) struct Prefetcher<'a> {
    current: Extent,
    later: &'a [Extent],
}

impl<'a> Prefetcher<'a> {
    #[inline(always)]
    pub(super) fn new(blocks: &'a [Extent]) -> Self {
        Self { current: Extent::default(), later: blocks }
    }

    /// Starts to fetch the next row, if there is one.
    #[inline(always)]
    pub(super) fn step(&mut self) {
        if let Some(row) = self.current.next() {
            fetch(row);
        } else if let Some((next, later)) = self.later.split_first() {
            (self.current, self.later) = (next.clone(), later);
        }
    }
}

/// Starts to fetch words into L2. With a stride that is a power of two, L1 has too few ways to hold
/// the rows of a block.
#[inline(always)]
pub(super) fn fetch(words: Range<*const u64>) {
    let mut line = words.start.map_addr(|address| address & !(8 * LINE_WORDS - 1));
    while line < words.end {
        // SAFETY: a prefetch is only a hint, whatever the address, and all of x86-64 has it.
        unsafe { _mm_prefetch::<_MM_HINT_T1>(line.cast()) };
        line = line.wrapping_add(LINE_WORDS);
    }
}
