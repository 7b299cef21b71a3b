//! Multiply-add on GFNI's affine instruction, which multiplies eight pairs of 8×8 bit tiles.
//!
//! A register holds the eight tiles of 8 rows × 1 word. Broadcasting one tile of `a` and
//! multiplying by such a register of `b` gives a term of 8 rows × 1 word of `c`. Sixteen
//! accumulators cover 64 rows × 2 words, and a ternary XOR folds two terms into each at once.
//! The packed rows of `a` stay in L1 while a packed block of `b` streams by from L2. So tall a shape
//! asks L2 for half as much as a square one, and is a tenth faster on large products.

use std::arch::x86_64::*;
use std::ops::Range;

use bytemuck::{Pod, cast, cast_slice, cast_slice_mut, from_bytes_mut};

use super::narrow;
use super::operands::{Sum, Targets};
use super::prefetch::{Extent, Prefetcher, fetch};
use super::scratch::Scratch;
use super::tiles::{STRIP, as_matrices, for_each_strip, to_rows, to_tiles};
use super::view::{ViewMut, blocks, even_blocks};
use super::words::{is_zero, xor_array};

/// The groups of eight rows in a band of `a` and `c`.
const BAND: usize = 8;
/// The words of `b` and `c` that are multiplied at once: half a strip.
const PAIR: usize = 2;
/// The words of `a` in a block, so that a packed band takes 16 KiB: half of the smallest L1.
const BLOCK_DEPTH: usize = 32;
/// The strips × words of depth in a packed block of `b`: 512 KiB. Half of that is 5% slower on Zen 5.
const BLOCK_AREA: usize = 256;
/// The most strips in a block, however shallow: 512 bytes of each row of `c`.
const BLOCK_STRIPS: usize = 16;
/// The strips that are added to `c` together, row by row. Strip by strip, rows whose stride is a
/// power of two would evict each other before their cache lines were done.
const BATCH: usize = 4;
/// From so many words of depth on, the operands are likely to lie outside L2, and prefetching pays.
const PREFETCH_DEPTH: usize = 4;

/// One word of a band of `a`: eight tiles for each group of rows.
type PackedA = [[i64; 8]; BAND];
/// 64 rows of a pair of words of `b`: for each eight of them, a register per word.
type PackedB = [[__m512i; PAIR]; 8];
/// A band of one strip of `a·b`.
type Product = [[u64; STRIP]; BAND * 8];
/// A band of `a` and a pair of words of `b`, over the depth at which neither is zero.
type Factors<'a> = (&'a [PackedA], &'a [PackedB]);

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
    let (depth, pairs) = (a.width(), 2 * b.width().div_ceil(STRIP));
    let spare = size_of::<[Product; BATCH]>() / size_of::<PackedB>();
    let (packed_a, rest): (_, &mut [PackedB]) =
        scratch.split(depth.next_multiple_of(STRIP), depth * pairs + spare);
    let (packed_b, products) = rest.split_at_mut(depth * pairs);
    let products: &mut [Product; BATCH] = from_bytes_mut(cast_slice_mut(products));
    pack_b(b, packed_b);
    let mut b_spans = [const { 0..0 }; 2 * BLOCK_STRIPS];
    for (span, pair) in b_spans.iter_mut().zip(packed_b.chunks_exact(depth)) {
        *span = nonzero_span(pair);
    }
    for rows in blocks(a.nrows(), BAND * 8) {
        pack_a(a.rows(rows.clone()), packed_a);
        let a_span = nonzero_span(&packed_a[..depth]);
        let next = rows.end..a.nrows().min(rows.end + BAND * 8);
        let upcoming = [a, c.view()].map(|block| Extent::of(block.rows(next.clone())));
        let ahead = &mut Prefetcher::new(if depth >= PREFETCH_DEPTH {
            upcoming.as_flattened()
        } else {
            &[]
        });
        let mut band = c.rows(rows);
        let factors = |pair: usize| {
            let end = a_span.end.min(b_spans[pair].end);
            let span = a_span.start.max(b_spans[pair].start).min(end)..end;
            (&packed_a[span.clone()], &packed_b[pair * depth..][span])
        };
        for words in blocks(b.width(), BATCH * STRIP) {
            let mut pairs = words.start / PAIR..words.end.div_ceil(PAIR);
            if pairs.all(|pair| factors(pair).0.is_empty()) {
                continue;
            }
            for (strip, product) in blocks(words.len(), STRIP).zip(&mut *products) {
                let pair = (words.start + strip.start) / PAIR;
                let halves = [factors(pair), factors(pair + 1)];
                match strip.len() {
                    1 => multiply_strip::<1>(product, halves, ahead),
                    2 => multiply_strip::<2>(product, halves, ahead),
                    _ => multiply_strip::<STRIP>(product, halves, ahead),
                }
            }
            let Targets(first, second) = band.words(words);
            add_products(first, products);
            if let Some(second) = second {
                add_products(second, products);
            }
        }
    }
}

/// Multiplies one band by one strip, which is at most `N` words wide.
#[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vbmi,gfni")]
fn multiply_strip<const N: usize>(
    product: &mut Product,
    [left, right]: [Factors<'_>; 2],
    ahead: &mut Prefetcher<'_>,
) {
    let (left, right) = (multiply::<N, 0>(left, ahead), multiply::<N, PAIR>(right, ahead));
    for (group, rows) in product.as_chunks_mut::<8>().0.iter_mut().enumerate() {
        *rows = cast(to_rows(cast([left[group], right[group]])));
    }
}

/// The tiles of a product, for the pair that starts at word `FIRST` of a strip of `N` words.
#[inline]
#[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vbmi,gfni")]
fn multiply<const N: usize, const FIRST: usize>(
    (a, b): Factors<'_>,
    ahead: &mut Prefetcher<'_>,
) -> [[__m512i; PAIR]; BAND] {
    const XOR3: i32 = 0x96;
    let mut sums = [[_mm512_setzero_si512(); PAIR]; BAND];
    for (a, b) in a.iter().zip(b) {
        ahead.step();
        for (step, [even, odd]) in b.as_chunks::<2>().0.iter().enumerate() {
            for (sums, tiles) in sums.iter_mut().zip(a) {
                let [a_even, a_odd] = tiles.as_chunks::<2>().0[step];
                let (a_even, a_odd) = (_mm512_set1_epi64(a_even), _mm512_set1_epi64(a_odd));
                for (word, sum) in sums.iter_mut().enumerate().take(N.saturating_sub(FIRST)) {
                    let first = _mm512_gf2p8affine_epi64_epi8::<0>(a_even, even[word]);
                    let second = _mm512_gf2p8affine_epi64_epi8::<0>(a_odd, odd[word]);
                    *sum = _mm512_ternarylogic_epi64::<XOR3>(*sum, first, second);
                }
            }
        }
    }
    sums
}

/// Adds the products of strips that lie side by side.
#[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vbmi,gfni")]
fn add_products(c: ViewMut<'_>, products: &[Product; BATCH]) {
    #[inline(always)]
    fn add(mut c: ViewMut<'_>, width: usize, products: &[Product; BATCH]) {
        for (index, row) in c.words(0..width).iter_mut().enumerate().take(BAND * 8) {
            for (words, product) in row.chunks_mut(STRIP).zip(products) {
                xor_array(words, product[index]);
            }
        }
    }
    // The usual widths have unrolled loops of their own.
    match c.width() {
        1 => add(c, 1, products),
        4 => add(c, 4, products),
        8 => add(c, 8, products),
        16 => add(c, 16, products),
        width => add(c, width, products),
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

/// Packs a block, one pair of words after the other.
#[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vbmi,gfni")]
#[inline(never)]
fn pack_b(block: Sum<'_>, packed: &mut [PackedB]) {
    let (packed, groups) = (packed.as_flattened_mut(), block.nrows().div_ceil(64) * 8);
    for group in 0..groups {
        // Rows are asked for two groups before they are read.
        if groups >= PREFETCH_DEPTH * 8 && (group + 3) * 8 <= block.nrows() {
            for rows in Extent::of(block.rows((group + 2) * 8..(group + 3) * 8)) {
                rows.for_each(fetch);
            }
        }
        for_each_strip(block, group, |strip, rows| {
            for (word, tiles) in to_tiles::<true>(rows).into_iter().enumerate() {
                packed[(2 * strip + word / PAIR) * groups + group][word % PAIR] =
                    as_matrices(tiles);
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
