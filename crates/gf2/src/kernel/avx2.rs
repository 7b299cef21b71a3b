//! The kernels for x86-64 with AVX2.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::ascii::{self, BIT_PER_BYTE, Symbols};
use super::vectors::{Baseline, Vectors, by_registers};

/// Proof that the CPU has AVX2 and the scalar bit instructions that came with it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }

    #[inline]
    pub(super) fn pack_ascii(self, text: &[u8], symbols: Symbols, push: impl FnMut(u64, usize)) {
        // SAFETY: `self` proves that the CPU has the features.
        unsafe { pack_ascii(text, symbols, push) }
    }

    pub(super) fn unpack_ascii(self, words: &[u64], symbols: Symbols, text: &mut [[u8; 64]]) {
        // SAFETY: `self` proves that the CPU has the features.
        unsafe { unpack_ascii(words, symbols, text) }
    }
}

/// Proof that the CPU has GFNI as well. Only products use it, and all else runs as for [`Avx2`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Gfni(Avx2);

impl Gfni {
    pub(super) fn detect() -> Option<Self> {
        Avx2::detect().filter(|_| is_x86_feature_detected!("gfni")).map(Self)
    }
}

impl Vectors for Avx2 {
    #[inline(always)]
    fn vectorised<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `self` proves that the CPU has these features.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn sum<const N: usize>(self, left: [u64; N], right: [u64; N]) -> [u64; N] {
        if !N.is_multiple_of(4) {
            return Baseline.sum(left, right);
        }
        by_registers::<_, N, 4>(
            left,
            right,
            #[inline(always)]
            // SAFETY: `self` proves that the CPU has AVX2.
            |a, b| unsafe { _mm256_xor_si256(a, b) },
        )
    }
}

#[target_feature(enable = "avx2,bmi1,bmi2")]
fn pack_ascii(text: &[u8], symbols: Symbols, push: impl FnMut(u64, usize)) {
    ascii::pack(text, symbols, push, |block, byte| {
        let find =
            |half| _mm256_movemask_epi8(_mm256_cmpeq_epi8(half, _mm256_set1_epi8(byte as i8)));
        let [low, high]: [__m256i; 2] = cast(*block);
        cast([find(low), find(high)])
    });
}

#[target_feature(enable = "avx2")]
fn unpack_ascii(words: &[u64], [zero, one]: Symbols, text: &mut [[u8; 64]]) {
    let byte_of_each_bit: __m256i = cast([[0_u8; 8], [1; 8], [2; 8], [3; 8]]);
    let bit = _mm256_set1_epi64x(BIT_PER_BYTE as i64);
    let spell = |half: i32| {
        let bytes = _mm256_shuffle_epi8(_mm256_set1_epi32(half), byte_of_each_bit);
        let set = _mm256_cmpeq_epi8(_mm256_and_si256(bytes, bit), bit);
        _mm256_blendv_epi8(_mm256_set1_epi8(zero as i8), _mm256_set1_epi8(one as i8), set)
    };
    for (&word, block) in words.iter().zip(text) {
        *block = cast([spell(word as i32), spell((word >> 32) as i32)]);
    }
}
