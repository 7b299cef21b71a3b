//! The kernels for x86-64 with AVX-512, GFNI, VBMI and VPOPCNTDQ: Ice Lake, Zen 4 and later.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::ascii::{self, Symbols};
use super::avx2::Avx2;

/// Proof that the CPU has every feature that [`Avx512::vectorised`] enables.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Avx512(());

impl Avx512 {
    pub(super) fn detect() -> Option<Self> {
        let present = Avx2::detect().is_some()
            && is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vbmi")
            && is_x86_feature_detected!("avx512vpopcntdq")
            && is_x86_feature_detected!("avx512bitalg")
            && is_x86_feature_detected!("gfni");
        present.then_some(Self(()))
    }

    #[inline(always)]
    pub(super) fn vectorised<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,gfni")]
        #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl")]
        #[target_feature(enable = "avx512vbmi,avx512vpopcntdq,avx512bitalg")]
        fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `self` proves that the CPU has these features.
        unsafe { enabled(work) }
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

#[target_feature(enable = "avx512bw,bmi1,bmi2")]
fn pack_ascii(text: &[u8], symbols: Symbols, push: impl FnMut(u64, usize)) {
    ascii::pack(text, symbols, push, |block, byte| {
        _mm512_cmpeq_epi8_mask(cast(*block), _mm512_set1_epi8(byte as i8))
    });
}

#[target_feature(enable = "avx512bw")]
fn unpack_ascii(words: &[u64], [zero, one]: Symbols, text: &mut [[u8; 64]]) {
    let (zeros, ones) = (_mm512_set1_epi8(zero as i8), _mm512_set1_epi8(one as i8));
    for (&word, block) in words.iter().zip(text) {
        *block = cast(_mm512_mask_blend_epi8(word, zeros, ones));
    }
}
