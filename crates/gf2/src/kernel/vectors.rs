//! Adding short rows in vector registers.
//!
//! Left to itself, the compiler fills Four Russians' tables a word at a time, which takes three
//! times as long. So on x86-64 the additions are written as intrinsics.

#![allow(unsafe_code)]

use super::words;

/// An instruction set, as far as the Method of Four Russians needs one.
pub(super) trait Vectors: Copy {
    /// Runs `work`, compiled for this instruction set if it is inlined.
    fn vectorised<R>(self, work: impl FnOnce() -> R) -> R;

    /// [`words::sum`], in the widest registers that the rows fill.
    fn sum<const N: usize>(self, left: [u64; N], right: [u64; N]) -> [u64; N];
}

/// What every CPU of the architecture has.
#[derive(Clone, Copy)]
pub(super) struct Baseline;

impl Vectors for Baseline {
    #[inline(always)]
    fn vectorised<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn sum<const N: usize>(self, left: [u64; N], right: [u64; N]) -> [u64; N] {
        #[cfg(target_arch = "x86_64")]
        if N.is_multiple_of(2) {
            // SAFETY: all of x86-64 has SSE2.
            return by_registers::<_, N, 2>(left, right, |a, b| unsafe {
                std::arch::x86_64::_mm_xor_si128(a, b)
            });
        }
        words::sum(left, right)
    }
}

/// Applies `add` to each `WORDS` words, which fill a register.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(super) fn by_registers<R: bytemuck::Pod, const N: usize, const WORDS: usize>(
    mut left: [u64; N],
    right: [u64; N],
    add: impl Fn(R, R) -> R,
) -> [u64; N] {
    use bytemuck::cast;
    for (left, &right) in
        left.as_chunks_mut::<WORDS>().0.iter_mut().zip(right.as_chunks::<WORDS>().0)
    {
        *left = cast(add(cast(*left), cast(right)));
    }
    left
}
