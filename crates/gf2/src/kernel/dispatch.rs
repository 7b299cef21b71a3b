//! The instruction sets, and one `match` on them per block of work.

use super::ascii::{self, Symbols};
use super::four_russians;
use super::view::{View, ViewMut};
#[cfg(target_arch = "x86_64")]
use super::{avx2, avx512};

/// An instruction set. Each variant but `Portable` holds the proof that the CPU has it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Kernels {
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    Portable,
}

impl Kernels {
    /// What this CPU has, best first.
    pub(crate) fn detect() -> impl Iterator<Item = Self> + Clone {
        let candidates = [
            #[cfg(target_arch = "x86_64")]
            avx512::Avx512::detect().map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            avx2::Avx2::detect().map(Self::Avx2),
            Some(Self::Portable),
        ];
        candidates.into_iter().flatten()
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            Self::Portable => "portable",
        }
    }

    /// Runs `work`, compiled for this instruction set if it is inlined.
    #[inline(always)]
    pub(crate) fn vectorised<R>(self, work: impl FnOnce() -> R) -> R {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(cpu) => cpu.vectorised(work),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(cpu) => cpu.vectorised(work),
            Self::Portable => work(),
        }
    }

    /// `c += a·b`. The bits of `a` past column `b.nrows()` are ignored.
    pub(crate) fn mul_add(self, c: ViewMut<'_>, a: View<'_>, b: View<'_>) {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(cpu) => cpu.mul_add(c, a, b),
            _ => four_russians::mul_add(self, c, a, b),
        }
    }

    /// Hands the leading run of symbols in `text` to `push(bits, count)`, a word at a time.
    #[inline]
    pub(crate) fn pack_ascii(self, text: &[u8], symbols: Symbols, push: impl FnMut(u64, usize)) {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(cpu) => cpu.pack_ascii(text, symbols, push),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(cpu) => cpu.pack_ascii(text, symbols, push),
            Self::Portable => ascii::pack(text, symbols, push, ascii::find_by_words),
        }
    }

    /// Spells each word as 64 symbols.
    pub(crate) fn unpack_ascii(self, words: &[u64], symbols: Symbols, text: &mut [[u8; 64]]) {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(cpu) => cpu.unpack_ascii(words, symbols, text),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(cpu) => cpu.unpack_ascii(words, symbols, text),
            Self::Portable => ascii::unpack_by_words(words, symbols, text),
        }
    }
}
