//! From an instruction set to its kernel, by one `match` per block of work.

use super::ascii::{self, Symbols};
use super::four_russians;
use super::isa::Kernels;
use super::operands::{Sum, Targets};
use super::vectors::Baseline;

impl Kernels {
    /// `c += a·b`. The bits of `a` past column `b.nrows()` are ignored.
    pub(crate) fn mul_add(self, c: Targets<'_>, a: Sum<'_>, b: Sum<'_>) {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(cpu) => super::affine::mul_add(cpu, c, a, b),
            #[cfg(target_arch = "x86_64")]
            Self::Gfni(_, cpu) => super::affine::mul_add(cpu, c, a, b),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(cpu) => four_russians::mul_add(cpu, c, a, b),
            Self::Portable => four_russians::mul_add(Baseline, c, a, b),
        }
    }

    /// Hands the leading run of symbols in `text` to `push(bits, count)`, a word at a time.
    #[inline]
    pub(crate) fn pack_ascii(
        self,
        text: &[u8],
        symbols: Symbols,
        mut push: impl FnMut(u64, usize),
    ) {
        if let Some((bits, count)) = ascii::pack_short(text, symbols) {
            return push(bits, count);
        }
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(cpu) => cpu.pack_ascii(text, symbols, push),
            #[cfg(target_arch = "x86_64")]
            Self::Gfni(cpu, _) | Self::Avx2(cpu) => cpu.pack_ascii(text, symbols, push),
            Self::Portable => ascii::pack(text, symbols, push, ascii::find_by_words),
        }
    }

    /// Spells each word as 64 symbols.
    pub(crate) fn unpack_ascii(self, words: &[u64], symbols: Symbols, text: &mut [[u8; 64]]) {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(cpu) => cpu.unpack_ascii(words, symbols, text),
            #[cfg(target_arch = "x86_64")]
            Self::Gfni(cpu, _) | Self::Avx2(cpu) => cpu.unpack_ascii(words, symbols, text),
            Self::Portable => ascii::unpack_by_words(words, symbols, text),
        }
    }
}
