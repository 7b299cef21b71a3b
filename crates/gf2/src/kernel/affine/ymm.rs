//! Tiles in the 16 registers of 256 bits that AVX2 has, two registers to a word.
//!
//! Without VBMI, bytes move only within a lane, which is half a register. Lanes move as wholes.

#![allow(unsafe_code)]

use std::arch::asm;
use std::arch::x86_64::*;

use bytemuck::cast;

use super::tiles::{Affine, STRIP, Tiles};
use crate::kernel::avx2::Gfni;

impl Affine for Gfni {
    /// Eight registers, which leaves room for the factors. The vector ports are then the limit.
    const HELD: (usize, usize) = (4, 1);

    #[inline(always)]
    fn compiled(self, work: impl FnOnce()) {
        #[inline(never)]
        #[target_feature(enable = "avx2,gfni")]
        fn enabled(work: impl FnOnce()) {
            work();
        }
        // SAFETY: `self` proves that the CPU has these features.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn load(self, row: &[u64]) -> __m256i {
        // SAFETY: `self` proves AVX2, and the mask selects just the words of the slice.
        unsafe {
            let len = _mm256_set1_epi64x(row.len() as i64);
            let mask = _mm256_cmpgt_epi64(len, _mm256_setr_epi64x(0, 1, 2, 3));
            _mm256_maskload_epi64(row.as_ptr().cast(), mask)
        }
    }

    #[inline(always)]
    fn multiply(self, left: Tiles, right: Tiles) -> Tiles {
        let [a, b, c, d] = cast([left, right]);
        // SAFETY: `self` proves that the CPU has AVX2 and GFNI.
        unsafe {
            cast([
                _mm256_gf2p8affine_epi64_epi8::<0>(a, c),
                _mm256_gf2p8affine_epi64_epi8::<0>(b, d),
            ])
        }
    }

    #[inline(always)]
    fn add(self, sum: Tiles, first: Tiles, second: Tiles) -> Tiles {
        let [a, b, c, d, e, f] = cast([sum, first, second]);
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe { cast([add(add(a, c), e), add(add(b, d), f)]) }
    }

    #[inline(always)]
    fn repeat(self, tile: i64) -> Tiles {
        // SAFETY: `self` proves that the CPU has AVX2.
        cast([unsafe { _mm256_set1_epi64x(tile) }; 2])
    }

    #[inline(always)]
    fn repeat_from(self, rows: Tiles, tile: usize) -> Tiles {
        self.repeat(cast::<_, [i64; 8]>(self.transpose_bytes::<false>(rows))[tile])
    }

    #[inline(always)]
    fn transpose_bytes<const UPSIDE_DOWN: bool>(self, rows: Tiles) -> Tiles {
        let rows: [__m256i; 2] = cast(rows);
        // Rows 0, 1, 4 and 5, and rows 2, 3, 6 and 7; or the same from the bottom up.
        let [mut a, mut b] = trade_lanes(self, rows[0], rows[1]);
        let mut pairs = [0_u8, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15];
        let mut halves = [0, 4, 1, 5, 2, 6, 3, 7];
        if UPSIDE_DOWN {
            (a, b, pairs, halves) = (b, a, pairs.map(|byte| byte ^ 8), halves.map(|half| half ^ 4));
        }
        let (pairs, halves) = (cast([pairs; 2]), cast::<[u32; 8], _>(halves));
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe {
            // A tile's bytes come together in pairs, then in halves, and then whole.
            let (a, b) = (_mm256_shuffle_epi8(a, pairs), _mm256_shuffle_epi8(b, pairs));
            let (a, b) = (_mm256_unpacklo_epi16(a, b), _mm256_unpackhi_epi16(a, b));
            cast([_mm256_permutevar8x32_epi32(a, halves), _mm256_permutevar8x32_epi32(b, halves)])
        }
    }

    #[inline(always)]
    fn to_tiles<const UPSIDE_DOWN: bool>(self, mut rows: [__m256i; 8]) -> [Tiles; STRIP] {
        if UPSIDE_DOWN {
            rows.reverse();
        }
        let mixed = interleave::<3>(self, rows);
        let mut words = mixed;
        for index in 0..4 {
            [words[index], words[index + 4]] =
                trade_lanes(self, mixed[2 * index], mixed[2 * index + 1]);
        }
        cast(words)
    }

    #[inline(always)]
    fn to_rows(self, words: [Tiles; STRIP]) -> [[u64; STRIP]; 8] {
        let words: [__m256i; 8] = cast(words);
        let mut mixed = words;
        for index in 0..4 {
            [mixed[2 * index], mixed[2 * index + 1]] =
                trade_lanes(self, words[index], words[index + 4]);
        }
        cast(interleave::<4>(self, mixed))
    }
}

/// An addition that the compiler cannot regroup. Left alone, it sums terms in pairs first, and then
/// runs out of registers.
#[inline]
#[target_feature(enable = "avx2")]
fn add(mut sum: __m256i, term: __m256i) -> __m256i {
    // SAFETY: it is an instruction of AVX2, on registers alone.
    unsafe {
        asm!("vpxor {0}, {0}, {1}", inout(ymm_reg) sum, in(ymm_reg) term, options(pure, nomem, nostack, preserves_flags));
    }
    sum
}

/// Perfect shuffles of the 128 bytes that eight registers have in each lane.
///
/// Each rotates the seven bits of a byte's place to the left. So three of them turn
/// (row, word, tile) into (word, tile, row), and four more turn it back.
#[inline(always)]
fn interleave<const TIMES: usize>(_: Gfni, mut registers: [__m256i; 8]) -> [__m256i; 8] {
    for _ in 0..TIMES {
        let before = registers;
        for (index, pair) in registers.as_chunks_mut().0.iter_mut().enumerate() {
            let (a, b) = (before[index], before[index + 4]);
            // SAFETY: a `Gfni` proves that the CPU has AVX2.
            *pair = unsafe { [_mm256_unpacklo_epi8(a, b), _mm256_unpackhi_epi8(a, b)] };
        }
    }
    registers
}

/// The two low lanes, and the two high ones.
#[inline(always)]
fn trade_lanes(_: Gfni, a: __m256i, b: __m256i) -> [__m256i; 2] {
    // SAFETY: a `Gfni` proves that the CPU has AVX2.
    unsafe { [_mm256_permute2x128_si256::<0x20>(a, b), _mm256_permute2x128_si256::<0x31>(a, b)] }
}
