//! Tiles in the 32 registers of 512 bits that AVX-512 has. VBMI moves any byte anywhere.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::tiles::{Affine, STRIP, Tiles};
use crate::kernel::avx512::Avx512;

/// The indices of a shuffle: `$entry` for each `$index`.
macro_rules! shuffle {
    ([$lane:ty; $count:literal], |$index:ident| $entry:expr) => {
        cast(
            const {
                let mut indices = [0; $count];
                let mut $index = 0;
                while $index < $count {
                    indices[$index] = $entry as $lane;
                    $index += 1;
                }
                indices
            },
        )
    };
}

impl Affine for Avx512 {
    /// Sixteen registers. So tall a shape asks L2 for half as much as a square one, and is a tenth
    /// faster on large products.
    const HELD: (usize, usize) = (8, 2);

    #[inline(always)]
    fn compiled(self, work: impl FnOnce()) {
        #[inline(never)]
        #[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vbmi,gfni")]
        fn enabled(work: impl FnOnce()) {
            work();
        }
        // SAFETY: `self` proves that the CPU has these features.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn load(self, row: &[u64]) -> __m256i {
        assert!(row.len() <= STRIP);
        // SAFETY: `self` proves AVX-512, and the mask selects just the words of the slice.
        unsafe { _mm256_maskz_loadu_epi64((1 << row.len()) - 1, row.as_ptr().cast()) }
    }

    #[inline(always)]
    fn multiply(self, left: Tiles, right: Tiles) -> Tiles {
        // SAFETY: `self` proves that the CPU has AVX-512 and GFNI.
        unsafe { _mm512_gf2p8affine_epi64_epi8::<0>(left, right) }
    }

    #[inline(always)]
    fn add(self, sum: Tiles, first: Tiles, second: Tiles) -> Tiles {
        const XOR3: i32 = 0x96;
        // SAFETY: `self` proves that the CPU has AVX-512.
        unsafe { _mm512_ternarylogic_epi64::<XOR3>(sum, first, second) }
    }

    #[inline(always)]
    fn repeat(self, tile: i64) -> Tiles {
        // SAFETY: `self` proves that the CPU has AVX-512.
        unsafe { _mm512_set1_epi64(tile) }
    }

    #[inline(always)]
    fn repeat_from(self, rows: Tiles, tile: usize) -> Tiles {
        let bytes = self.repeat(0x3830_2820_1810_0800 + tile as i64 * 0x0101_0101_0101_0101);
        // SAFETY: `self` proves that the CPU has VBMI.
        unsafe { _mm512_permutexvar_epi8(bytes, rows) }
    }

    #[inline(always)]
    fn transpose_bytes<const UPSIDE_DOWN: bool>(self, rows: Tiles) -> Tiles {
        let bytes =
            shuffle!([u8; 64], |i| (if UPSIDE_DOWN { 7 - i % 8 } else { i % 8 }) * 8 + i / 8);
        // SAFETY: `self` proves that the CPU has VBMI.
        unsafe { _mm512_permutexvar_epi8(bytes, rows) }
    }

    #[inline(always)]
    fn to_tiles<const UPSIDE_DOWN: bool>(self, rows: [__m256i; 8]) -> [Tiles; STRIP] {
        // SAFETY: `self` proves that the CPU has the features.
        unsafe { to_tiles::<UPSIDE_DOWN>(rows) }
    }

    #[inline(always)]
    fn to_rows(self, words: [Tiles; STRIP]) -> [[u64; STRIP]; 8] {
        // SAFETY: `self` proves that the CPU has the features.
        cast(unsafe { to_rows(words) })
    }
}

/// Half-way, a register holds 4 rows × 2 words.
#[inline]
#[target_feature(enable = "avx512f,avx512bw,avx512vbmi")]
fn to_tiles<const UPSIDE_DOWN: bool>(rows: [__m256i; 8]) -> [__m512i; STRIP] {
    let [r01, r23, r45, r67]: [__m512i; 4] = cast(rows);
    let left = shuffle!([u64; 8], |i| i / 2 * 4 + i % 2);
    let right = shuffle!([u64; 8], |i| i / 2 * 4 + i % 2 + 2);
    let even = shuffle!([u8; 64], |i| (if UPSIDE_DOWN { 7 - i % 8 } else { i % 8 }) * 16 + i / 8);
    let odd = _mm512_add_epi8(even, _mm512_set1_epi8(8));
    let tiles = |pair, word| {
        let (top, bottom) =
            (_mm512_permutex2var_epi64(r01, pair, r23), _mm512_permutex2var_epi64(r45, pair, r67));
        _mm512_permutex2var_epi8(top, word, bottom)
    };
    [tiles(left, even), tiles(left, odd), tiles(right, even), tiles(right, odd)]
}

/// Two rows to a register.
#[inline]
#[target_feature(enable = "avx512f,avx512vbmi")]
fn to_rows([w0, w1, w2, w3]: [__m512i; STRIP]) -> [__m512i; 4] {
    let top = shuffle!([u8; 64], |i| i / 8 % 2 * 64 + i % 8 * 8 + i / 16);
    let bottom = shuffle!([u8; 64], |i| i / 8 % 2 * 64 + i % 8 * 8 + i / 16 + 4);
    let upper = shuffle!([u64; 8], |i| i / 2 % 2 * 8 + i / 4 * 2 + i % 2);
    let lower = shuffle!([u64; 8], |i| i / 2 % 2 * 8 + i / 4 * 2 + i % 2 + 4);
    let rows = |half, pair| {
        let (left, right) =
            (_mm512_permutex2var_epi8(w0, half, w1), _mm512_permutex2var_epi8(w2, half, w3));
        _mm512_permutex2var_epi64(left, pair, right)
    };
    [rows(top, upper), rows(top, lower), rows(bottom, upper), rows(bottom, lower)]
}
