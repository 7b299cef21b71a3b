//! Multiply-add on GFNI's affine instruction, which multiplies eight pairs of 8×8 bit tiles.
//!
//! A register holds the eight tiles of 8 rows × 1 word. Broadcasting one tile of `a` and
//! multiplying by such a register of `b` gives a term of 8 rows × 1 word of `c`. Sixteen
//! accumulators cover 32 rows × 4 words, and a ternary XOR folds two terms into each at once.
//! The packed rows of `a` stay in L1 while a packed block of `b` streams by from L2.

use std::arch::x86_64::*;
use std::ops::Range;

use bytemuck::{Pod, cast, cast_slice};

use super::narrow;
use super::operands::{Sum, Targets};
use super::prefetch::{Extent, Prefetcher};
use super::scratch::Scratch;
use super::tiles::{STRIP, as_matrices, for_each_strip, to_rows, to_tiles};
use super::view::{ViewMut, blocks, even_blocks};
use super::words::{is_zero, padded, xor_array};

/// The groups of eight rows in a band of `a` and `c`.
const BAND: usize = 4;
/// The words of `a` in a block, so that a packed band takes 16 KiB: half of the smallest L1.
const BLOCK_DEPTH: usize = 64;
/// The strips × words of depth in a packed block of `b`: 512 KiB. Half of that is 5% slower on Zen 5.
const BLOCK_AREA: usize = 256;
/// The most strips in a block, however shallow: 512 bytes of each row of `c`.
const BLOCK_STRIPS: usize = 16;
/// From so many words of depth on, the operands are likely to lie outside L2, and prefetching pays.
const PREFETCH_DEPTH: usize = 4;

/// One word of a band of `a`: eight tiles for each group of rows.
type PackedA = [[i64; 8]; BAND];
/// 64 rows of a strip of `b`: for each eight of them, a register per word.
type PackedB = [[__m512i; STRIP]; 8];

#[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vbmi,gfni")]
pub(super) fn mul_add(c: Targets<'_>, a: Sum<'_>, b: Sum<'_>) {
    match (a.width(), b.width(), c, a, b) {
        (1, 1, Targets(c, None), Sum(a, None), Sum(b, None)) => narrow::mul_add::<1, 1>(c, a, b),
        (1, 2, Targets(c, None), Sum(a, None), Sum(b, None)) => narrow::mul_add::<1, 2>(c, a, b),
        (2, 2, Targets(c, None), Sum(a, None), Sum(b, None)) => narrow::mul_add::<2, 2>(c, a, b),
        (_, _, c, ..) => mul_add_packed(c, a, b),
    }
}

#[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vbmi,gfni")]
fn mul_add_packed(mut c: Targets<'_>, a: Sum<'_>, b: Sum<'_>) {
    let mut scratch = Scratch::take();
    for depth in even_blocks(a.width(), BLOCK_DEPTH, STRIP) {
        let (a, b) = (a.words(depth.clone()), b.rows_for(depth));
        let strips = (BLOCK_AREA / a.width()).min(BLOCK_STRIPS);
        for words in even_blocks(b.width(), strips * STRIP, STRIP) {
            mul_add_block(c.words(words.clone()), a, b.words(words), &mut scratch);
        }
    }
}

#[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vbmi,gfni")]
fn mul_add_block(mut c: Targets<'_>, a: Sum<'_>, b: Sum<'_>, scratch: &mut Scratch) {
    let (depth, strips) = (a.width(), b.width().div_ceil(STRIP));
    let (packed_a, packed_b) = scratch.split(depth.next_multiple_of(STRIP), depth * strips);
    pack_b(b, packed_b);
    let mut b_spans = [const { 0..0 }; BLOCK_STRIPS];
    for (span, strip) in b_spans.iter_mut().zip(packed_b.chunks_exact(depth)) {
        *span = nonzero_span(strip);
    }
    for rows in blocks(a.nrows(), BAND * 8) {
        pack_a(a.rows(rows.clone()), packed_a);
        let a_span = nonzero_span(&packed_a[..depth]);
        let next = rows.end..a.nrows().min(rows.end + BAND * 8);
        let Targets(first, second) = c.rows(next.clone());
        let upcoming = [
            Extent::of(a.rows(next)),
            Extent::of(Sum(first.view(), second.as_ref().map(ViewMut::view))),
        ];
        let ahead = &mut Prefetcher::new(if depth >= PREFETCH_DEPTH {
            upcoming.as_flattened()
        } else {
            &[]
        });
        let mut band = c.rows(rows);
        for (index, strip) in blocks(b.width(), STRIP).enumerate() {
            let span = a_span.start.max(b_spans[index].start)..a_span.end.min(b_spans[index].end);
            if span.is_empty() {
                continue;
            }
            let (a, b) = (&packed_a[span.clone()], &packed_b[index * depth..][span]);
            match strip.len() {
                1 => accumulate::<1>(band.words(strip), a, b, ahead),
                2 => accumulate::<2>(band.words(strip), a, b, ahead),
                3 => accumulate::<3>(band.words(strip), a, b, ahead),
                _ => accumulate::<STRIP>(band.words(strip), a, b, ahead),
            }
        }
    }
}

/// `c += a·b` for one band of one strip, which is `N` words wide.
#[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vbmi,gfni")]
fn accumulate<const N: usize>(
    Targets(first, second): Targets<'_>,
    a: &[PackedA],
    b: &[PackedB],
    ahead: &mut Prefetcher<'_>,
) {
    const XOR3: i32 = 0x96;
    let mut sums = [[_mm512_setzero_si512(); STRIP]; BAND];
    for (a, b) in a.iter().zip(b) {
        ahead.step();
        for (pair, [even, odd]) in b.as_chunks::<2>().0.iter().enumerate() {
            for (sums, tiles) in sums.iter_mut().zip(a) {
                let [a_even, a_odd] = tiles.as_chunks::<2>().0[pair];
                let (a_even, a_odd) = (_mm512_set1_epi64(a_even), _mm512_set1_epi64(a_odd));
                for (word, sum) in sums[..N].iter_mut().enumerate() {
                    let first = _mm512_gf2p8affine_epi64_epi8::<0>(a_even, even[word]);
                    let second = _mm512_gf2p8affine_epi64_epi8::<0>(a_odd, odd[word]);
                    *sum = _mm512_ternarylogic_epi64::<XOR3>(*sum, first, second);
                }
            }
        }
    }
    let rows: [[u64; STRIP]; BAND * 8] =
        cast([to_rows(sums[0]), to_rows(sums[1]), to_rows(sums[2]), to_rows(sums[3])]);
    add_band::<N>(first, &rows);
    if let Some(second) = second {
        add_band::<N>(second, &rows);
    }
}

#[inline(always)]
fn add_band<const N: usize>(mut c: ViewMut<'_>, rows: &[[u64; STRIP]; BAND * 8]) {
    let mut c = c.words(0..N);
    // A whole band has a loop of its own, which is unrolled.
    if c.nrows() == rows.len() {
        for (index, row) in rows.iter().enumerate() {
            xor_array::<N>(c.row(index), padded(row));
        }
    } else {
        for (target, row) in c.iter_mut().zip(rows) {
            xor_array::<N>(target, padded(row));
        }
    }
}

#[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vbmi,gfni")]
#[inline(never)]
fn pack_a(band: Sum<'_>, packed: &mut [PackedA]) {
    let packed = packed.as_chunks_mut::<STRIP>().0;
    for group in 0..BAND {
        for_each_strip(band, group, |strip, rows| {
            for (packed, tiles) in packed[strip].iter_mut().zip(to_tiles::<false>(rows)) {
                packed[group] = cast(tiles);
            }
        });
    }
}

/// Packs a block, one strip after the other.
#[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vbmi,gfni")]
#[inline(never)]
fn pack_b(block: Sum<'_>, packed: &mut [PackedB]) {
    let (packed, groups) = (packed.as_flattened_mut(), block.nrows().div_ceil(64) * 8);
    for group in 0..groups {
        // Rows are asked for two groups before they are read.
        if groups >= PREFETCH_DEPTH * 8 && (group + 3) * 8 <= block.nrows() {
            Prefetcher::new(&Extent::of(block.rows((group + 2) * 8..(group + 3) * 8))).finish();
        }
        for_each_strip(block, group, |strip, rows| {
            let tiles = to_tiles::<true>(rows);
            for (packed, tiles) in packed[strip * groups + group].iter_mut().zip(tiles) {
                *packed = as_matrices(tiles);
            }
        });
    }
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
