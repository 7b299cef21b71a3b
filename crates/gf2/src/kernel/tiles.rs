//! Between rows of words and the 8×8 bit tiles that GFNI multiplies, eight rows at a time.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::operands::Sum;
use super::view::{View, blocks};

/// The words in a strip: half a register.
pub(super) const STRIP: usize = 4;

/// Visits a group of eight rows strip by strip, so that each cache line is read once.
#[inline]
#[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vbmi,gfni")]
pub(super) fn for_each_strip(
    block: Sum<'_>,
    group: usize,
    mut visit: impl FnMut(usize, [__m256i; 8]),
) {
    let (first, nrows, width) = (group * 8, block.nrows(), block.width());
    if first + 8 > nrows {
        let rows = block.rows(first.min(nrows)..nrows);
        for (strip, words) in blocks(width, STRIP).enumerate() {
            visit(strip, load_rows(rows.words(words)));
        }
        return;
    }
    // Here the sizes are constants, so the loads need no checks and no masks.
    let (rows, whole) = (block.rows(first..first + 8), width / STRIP);
    for strip in 0..whole {
        visit(strip, load_rows(rows.words(strip * STRIP..strip * STRIP + STRIP)));
    }
    if whole * STRIP < width {
        visit(whole, load_rows(rows.words(whole * STRIP..width)));
    }
}

/// Up to eight rows of a strip, with zeros past its edges.
#[inline]
#[target_feature(enable = "avx512f,avx512vl")]
fn load_rows(Sum(first, second): Sum<'_>) -> [__m256i; 8] {
    let mut rows = [_mm256_setzero_si256(); 8];
    let mut add = |block: View<'_>| {
        assert!(block.width() <= STRIP);
        let mask = (1 << block.width()) - 1;
        for (sum, row) in rows.iter_mut().zip(block.iter()) {
            // SAFETY: the mask selects just the words of the slice, and no others are read.
            let row = unsafe { _mm256_maskz_loadu_epi64(mask, row.as_ptr().cast()) };
            *sum = _mm256_xor_si256(*sum, row);
        }
    };
    add(first);
    if let Some(second) = second {
        add(second);
    }
    rows
}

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

/// Turns 8 rows × 4 words into a register for each word, in which byte `8·tile + row` is
/// byte `tile` of that row's word. Half-way, a register holds 4 rows × 2 words.
#[inline]
#[target_feature(enable = "avx512f,avx512bw,avx512vbmi")]
pub(super) fn to_tiles<const UPSIDE_DOWN: bool>(rows: [__m256i; 8]) -> [__m512i; STRIP] {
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

/// Undoes [`to_tiles`], two rows to a register.
#[inline]
#[target_feature(enable = "avx512f,avx512vbmi")]
pub(super) fn to_rows([w0, w1, w2, w3]: [__m512i; STRIP]) -> [__m512i; 4] {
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

/// Turns 8 rows × 1 word into its eight tiles as [`to_tiles`] does, or upright tiles back into rows.
#[inline]
#[target_feature(enable = "avx512f,avx512vbmi")]
pub(super) fn transpose_bytes<const UPSIDE_DOWN: bool>(rows: __m512i) -> __m512i {
    let bytes = shuffle!([u8; 64], |i| (if UPSIDE_DOWN { 7 - i % 8 } else { i % 8 }) * 8 + i / 8);
    _mm512_permutexvar_epi8(bytes, rows)
}

/// Tiles that are upside down, as right factors. The instruction wants a tile's columns as its
/// bytes, last first, and multiplying these bytes by the tile gives just that.
#[inline]
#[target_feature(enable = "avx512f,gfni")]
pub(super) fn as_matrices(tiles: __m512i) -> __m512i {
    _mm512_gf2p8affine_epi64_epi8::<0>(_mm512_set1_epi64(0x0102_0408_1020_4080), tiles)
}
