//! Each thread's buffer for packed operands, kept between calls: elimination makes thousands.

use std::cell::Cell;

use bytemuck::Pod;

use super::view::CACHE_LINE;

thread_local! {
    static SPARE: Cell<Vec<u64>> = const { Cell::new(Vec::new()) };
}

/// The thread's buffer, on loan until dropped.
pub(super) struct Scratch(Vec<u64>);

impl Scratch {
    pub(super) fn take() -> Self {
        Self(SPARE.try_with(Cell::take).unwrap_or_default())
    }

    /// Two slices of leftover values, each starting on a cache line.
    #[inline]
    pub(super) fn split<A: Pod, B: Pod>(
        &mut self,
        first: usize,
        second: usize,
    ) -> (&mut [A], &mut [B]) {
        let (first, second) = (first * size_of::<A>(), second * size_of::<B>());
        let gap = first.next_multiple_of(CACHE_LINE);
        let words = (CACHE_LINE + gap + second).div_ceil(8);
        if self.0.len() < words {
            // Freed first, so that the two are never held together.
            self.0 = Vec::new();
            self.0 = vec![0; words];
        }
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut self.0);
        let misalignment = bytes.as_ptr().addr().wrapping_neg() % CACHE_LINE;
        let (head, tail) = bytes[misalignment..].split_at_mut(gap);
        (
            bytemuck::cast_slice_mut(&mut head[..first]),
            bytemuck::cast_slice_mut(&mut tail[..second]),
        )
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        // A thread that is ending has no buffer to keep.
        let _ = SPARE.try_with(|spare| spare.set(std::mem::take(&mut self.0)));
    }
}
