//! Small sets of bits that stay in vector registers.
//!
//! The operations are plain Rust on words. But the compiler takes an array of words apart in a long function,
//! and a block of a vector type it keeps whole.

use std::ops::{BitAnd, BitOr, BitXor};

use bytemuck::cast;

/// The bits of a block.
pub(crate) const BLOCK: usize = 256;

type Words = [u64; BLOCK / 64];
#[cfg(target_arch = "x86_64")]
type Block = std::arch::x86_64::__m256i;
#[cfg(not(target_arch = "x86_64"))]
type Block = Words;

/// A set of `N` blocks.
#[derive(Clone, Copy)]
pub(crate) struct Set<const N: usize>([Block; N]);

impl From<Words> for Set<1> {
    fn from(words: Words) -> Self {
        Self([cast(words)])
    }
}

#[inline(always)]
fn wordwise(left: Block, right: Block, combine: impl Fn(u64, u64) -> u64) -> Block {
    let ([a, b, c, d], [e, f, g, h]): (Words, Words) = (cast(left), cast(right));
    cast([combine(a, e), combine(b, f), combine(c, g), combine(d, h)])
}

impl<const N: usize> Set<N> {
    /// The full set, or the empty one.
    #[inline(always)]
    pub(crate) fn filled(is_full: bool) -> Self {
        Self([cast([u64::from(is_full).wrapping_neg(); BLOCK / 64]); N])
    }

    #[inline(always)]
    pub(crate) fn joined(blocks: &[Set<1>; N]) -> Self {
        let mut set = Self::filled(false);
        for (own, block) in set.0.iter_mut().zip(blocks) {
            *own = block.0[0];
        }
        set
    }

    #[inline(always)]
    fn zip(mut self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        for at in 0..N {
            self.0[at] = wordwise(self.0[at], other.0[at], &combine);
        }
        self
    }

    #[inline(always)]
    pub(crate) fn without(self, other: Self) -> Self {
        self.zip(other, |own, other| own & !other)
    }

    #[inline(always)]
    pub(crate) fn meets(self, other: Self) -> bool {
        let mut any = Self::filled(false).0[0];
        for block in (self & other).0 {
            any = wordwise(any, block, u64::bitor);
        }
        let [a, b, c, d]: Words = cast(any);
        a | b | c | d != 0
    }

    #[inline(always)]
    pub(crate) fn len(self) -> u64 {
        let mut len = 0;
        for block in self.0 {
            let [a, b, c, d]: Words = cast(block);
            len += a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones();
        }
        len.into()
    }
}

macro_rules! operator {
    ($trait:ident, $method:ident) => {
        impl<const N: usize> $trait for Set<N> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, u64::$method)
            }
        }
    };
}
operator!(BitAnd, bitand);
operator!(BitOr, bitor);
operator!(BitXor, bitxor);
