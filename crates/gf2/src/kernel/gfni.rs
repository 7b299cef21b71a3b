//! Multiply-add on GFNI's affine instruction, which multiplies eight pairs of 8×8 bit tiles.
//!
//! A register holds the eight tiles of 8 rows × 1 word. Broadcasting one tile of `a` and
//! multiplying by such a register of `b` gives a term of 8 rows × 1 word of `c`. Sixteen
//! accumulators cover 32 rows × 4 words, and a ternary XOR folds two terms into each at once.
//! The packed rows of `a` stay in L1 while a packed block of `b` streams by from L2.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::ops::Range;

use bytemuck::{Pod, cast, cast_slice};

use super::scratch::Scratch;
use super::view::{View, ViewMut, blocks};
use super::words::{is_zero, padded, xor_array};

/// The words in a strip of `b` and `c`.
const STRIP: usize = 4;
/// The groups of eight rows in a band of `a` and `c`.
const BAND: usize = 4;
/// The words of `a` in a block, so that a packed band takes 16 KiB: half of the smallest L1.
const BLOCK_DEPTH: usize = 64;
/// The strips × words of depth in a packed block of `b`: 512 KiB, half of the smallest L2.
const BLOCK_AREA: usize = 256;
/// The most strips in a block, however shallow: 512 bytes of each row of `c`.
const BLOCK_STRIPS: usize = 16;
/// From so many words of depth on, multiplying takes as long as fetching `c` from memory.
const PREFETCH_DEPTH: usize = 4;

/// One word of a band of `a`: eight tiles for each group of rows.
type PackedA = [[i64; 8]; BAND];
/// 64 rows of a strip of `b`: for each eight of them, a register per word.
type PackedB = [[__m512i; STRIP]; 8];

#[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vbmi,gfni")]
pub(super) fn mul_add(mut c: ViewMut<'_>, a: View<'_>, b: View<'_>) {
    let mut scratch = Scratch::take();
    for depth in blocks(a.width(), BLOCK_DEPTH) {
        let b = b.rows(depth.start * 64..b.nrows().min(depth.end * 64));
        let a = a.words(depth);
        for words in blocks(b.width(), (BLOCK_AREA / a.width()).min(BLOCK_STRIPS) * STRIP) {
            mul_add_block(c.words(words.clone()), a, b.words(words), &mut scratch);
        }
    }
}

#[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vbmi,gfni")]
fn mul_add_block(mut c: ViewMut<'_>, a: View<'_>, b: View<'_>, scratch: &mut Scratch) {
    let depth = a.width();
    let (packed_a, packed_b) =
        scratch.split(depth.next_multiple_of(STRIP), depth * b.width().div_ceil(STRIP));
    let mut b_spans = [const { 0..0 }; BLOCK_STRIPS];
    for (index, strip) in blocks(b.width(), STRIP).enumerate() {
        b_spans[index] = pack_b(b.words(strip), &mut packed_b[index * depth..][..depth]);
    }
    for rows in blocks(a.nrows(), BAND * 8) {
        let a_span = pack_a(a.rows(rows.clone()), packed_a);
        let mut band = c.rows(rows);
        for (index, strip) in blocks(b.width(), STRIP).enumerate() {
            let span = a_span.start.max(b_spans[index].start)..a_span.end.min(b_spans[index].end);
            if span.is_empty() {
                continue;
            }
            let (a, b) = (&packed_a[span.clone()], &packed_b[index * depth..][span]);
            match strip.len() {
                1 => accumulate::<1>(band.words(strip), a, b),
                2 => accumulate::<2>(band.words(strip), a, b),
                3 => accumulate::<3>(band.words(strip), a, b),
                _ => accumulate::<STRIP>(band.words(strip), a, b),
            }
        }
    }
}

/// `c += a·b` for one band of one strip, which is `N` words wide.
#[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vbmi,gfni")]
fn accumulate<const N: usize>(mut c: ViewMut<'_>, a: &[PackedA], b: &[PackedB]) {
    const XOR3: i32 = 0x96;
    if a.len() >= PREFETCH_DEPTH {
        // With a stride that is a power of two, L1 has too few ways to hold these rows.
        #[allow(unused_unsafe, reason = "the oldest supported compilers need it")]
        for row in c.view().iter() {
            // SAFETY: a prefetch is only a hint, whatever the address.
            unsafe { _mm_prefetch::<_MM_HINT_T1>(row.as_ptr().cast()) };
        }
    }
    let mut sums = [[_mm512_setzero_si512(); STRIP]; BAND];
    for (a, b) in a.iter().zip(b) {
        for pair in 0..4 {
            let (even, odd) = (2 * pair, 2 * pair + 1);
            for (sums, tiles) in sums.iter_mut().zip(a) {
                let (a_even, a_odd) =
                    (_mm512_set1_epi64(tiles[even]), _mm512_set1_epi64(tiles[odd]));
                for (word, sum) in sums[..N].iter_mut().enumerate() {
                    let first = _mm512_gf2p8affine_epi64_epi8::<0>(a_even, b[even][word]);
                    let second = _mm512_gf2p8affine_epi64_epi8::<0>(a_odd, b[odd][word]);
                    *sum = _mm512_ternarylogic_epi64::<XOR3>(*sum, first, second);
                }
            }
        }
    }
    let rows: [[u64; STRIP]; BAND * 8] =
        cast([to_rows(sums[0]), to_rows(sums[1]), to_rows(sums[2]), to_rows(sums[3])]);
    for (target, row) in c.words(0..N).iter_mut().zip(&rows) {
        xor_array::<N>(target, padded(row));
    }
}

/// Packs a band, and returns the words outside which it is zero.
#[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vbmi,gfni")]
fn pack_a(band: View<'_>, packed: &mut [PackedA]) -> Range<usize> {
    for (words, packed) in blocks(band.width(), STRIP).zip(packed.as_chunks_mut::<STRIP>().0) {
        for group in 0..BAND {
            let tiles = to_tiles(eight_rows(band.words(words.clone()), group * 8));
            for (packed, tiles) in packed.iter_mut().zip(tiles) {
                packed[group] = cast(tiles);
            }
        }
    }
    nonzero_span(&packed[..band.width()])
}

/// Packs a strip, and returns the words of depth outside which it is zero.
#[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vbmi,gfni")]
fn pack_b(strip: View<'_>, packed: &mut [PackedB]) -> Range<usize> {
    // The instruction wants a tile's columns as its bytes, last first. Multiplying these bytes by
    // the tile upside down gives just that.
    let unit_bytes = _mm512_set1_epi64(0x0102_0408_1020_4080);
    for (index, packed) in packed.as_flattened_mut().iter_mut().enumerate() {
        let [r0, r1, r2, r3, r4, r5, r6, r7] = eight_rows(strip, index * 8);
        for (packed, tiles) in packed.iter_mut().zip(to_tiles([r7, r6, r5, r4, r3, r2, r1, r0])) {
            *packed = _mm512_gf2p8affine_epi64_epi8::<0>(unit_bytes, tiles);
        }
    }
    nonzero_span(packed)
}

/// Plain loops, since an iterator's search is not inlined and so loses the CPU features.
#[inline(always)]
fn nonzero_span<T: Pod>(items: &[T]) -> Range<usize> {
    let mut span = 0..items.len();
    while !span.is_empty() && is_zero(cast_slice(&items[span.start..][..1])) {
        span.start += 1;
    }
    while !span.is_empty() && is_zero(cast_slice(&items[span.end - 1..][..1])) {
        span.end -= 1;
    }
    span
}

/// Eight rows of a strip from `first` on, with zeros past its edges.
#[inline]
#[target_feature(enable = "avx512f,avx512vl")]
fn eight_rows(strip: View<'_>, first: usize) -> [__m256i; 8] {
    assert!(strip.width() <= STRIP);
    let mut rows = [_mm256_setzero_si256(); 8];
    for (offset, row) in rows.iter_mut().enumerate() {
        if first + offset < strip.nrows() {
            let words = strip.row(first + offset);
            // SAFETY: the mask selects just the words of the slice, and no others are read.
            *row =
                unsafe { _mm256_maskz_loadu_epi64((1 << words.len()) - 1, words.as_ptr().cast()) };
        }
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
#[target_feature(enable = "avx512f,avx512vbmi")]
fn to_tiles(rows: [__m256i; 8]) -> [__m512i; STRIP] {
    let [r01, r23, r45, r67]: [__m512i; 4] = cast(rows);
    let left = shuffle!([u64; 8], |i| i / 2 * 4 + i % 2);
    let right = shuffle!([u64; 8], |i| i / 2 * 4 + i % 2 + 2);
    let even = shuffle!([u8; 64], |i| i % 8 * 16 + i / 8);
    let odd = shuffle!([u8; 64], |i| i % 8 * 16 + i / 8 + 8);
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
