//! Multiply-add on operands that are first packed into tiles.
//!
//! One tile of `a`, repeated, times the tiles of 8 rows × 1 word of `b` gives a term of 8 rows × 1 word
//! of `c`. The sums of 64 rows × 2 words grow together, in registers as far as those hold them.
//! The packed rows of `a` stay in L1 while a packed block of `b` streams by from L2.

use std::arch::x86_64::__m256i;
use std::ops::Range;

use bytemuck::{Pod, Zeroable, cast, cast_slice, cast_slice_mut, from_bytes_mut};

use super::prefetch::{Extent, Prefetcher, fetch};
use super::tiles::{Affine, STRIP, Tiles};
use crate::kernel::operands::{Sum, Targets};
use crate::kernel::scratch::Scratch;
use crate::kernel::view::{ViewMut, blocks, even_blocks};
use crate::kernel::words::{self, is_zero, xor_array};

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
/// 64 rows of a pair of words of `b`: for each eight of them, the tiles of each word.
type PackedB = [[Tiles; PAIR]; 8];
/// A band of one strip of `a·b`.
type Product = [[u64; STRIP]; BAND * 8];
/// A band of `a` and a pair of words of `b`, over the depth at which neither is zero.
type Factors<'a> = (&'a [PackedA], &'a [PackedB]);

pub(super) fn mul_add(cpu: impl Affine, mut c: Targets<'_>, a: Sum<'_>, b: Sum<'_>) {
    let mut scratch = Scratch::take();
    for depth in even_blocks(a.width(), BLOCK_DEPTH, STRIP) {
        let (a, b) = (a.words(depth.clone()), b.rows_for(depth));
        let strips = (BLOCK_AREA / a.width()).min(BLOCK_STRIPS);
        for words in even_blocks(b.width(), strips * STRIP, STRIP) {
            let (c, b, scratch) = (c.words(words.clone()), b.words(words), &mut scratch);
            cpu.compiled(
                #[inline(always)]
                move || mul_add_block(cpu, c, a, b, scratch),
            );
        }
    }
}

#[inline(always)]
fn mul_add_block(
    cpu: impl Affine,
    mut c: Targets<'_>,
    a: Sum<'_>,
    b: Sum<'_>,
    scratch: &mut Scratch,
) {
    let (depth, pairs) = (a.width(), 2 * b.width().div_ceil(STRIP));
    let spare = size_of::<[Product; BATCH]>() / size_of::<PackedB>();
    let (packed_a, rest): (_, &mut [PackedB]) =
        scratch.split(depth.next_multiple_of(STRIP), depth * pairs + spare);
    let (packed_b, products) = rest.split_at_mut(depth * pairs);
    let products: &mut [Product; BATCH] = from_bytes_mut(cast_slice_mut(products));
    cpu.compiled(
        #[inline(always)]
        || pack_b(cpu, b, packed_b),
    );
    let mut b_spans = [const { 0..0 }; 2 * BLOCK_STRIPS];
    for (span, pair) in b_spans.iter_mut().zip(packed_b.chunks_exact(depth)) {
        *span = nonzero_span(pair);
    }
    for rows in blocks(a.nrows(), BAND * 8) {
        cpu.compiled(
            #[inline(always)]
            || pack_a(cpu, a.rows(rows.clone()), packed_a),
        );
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
                    1 => multiply_strip::<1>(cpu, product, halves, ahead),
                    2 => multiply_strip::<2>(cpu, product, halves, ahead),
                    _ => multiply_strip::<STRIP>(cpu, product, halves, ahead),
                }
            }
            let Targets(first, second) = band.words(words);
            add_products(cpu, first, products);
            if let Some(second) = second {
                add_products(cpu, second, products);
            }
        }
    }
}

/// Multiplies one band by one strip, which is at most `N` words wide.
#[inline(always)]
fn multiply_strip<const N: usize>(
    cpu: impl Affine,
    product: &mut Product,
    [left, right]: [Factors<'_>; 2],
    ahead: &mut Prefetcher<'_>,
) {
    let left = multiply::<_, N, 0>(cpu, left, ahead);
    let right = multiply::<_, N, PAIR>(cpu, right, ahead);
    for (group, rows) in product.as_chunks_mut::<8>().0.iter_mut().enumerate() {
        *rows = cpu.to_rows(cast([left[group], right[group]]));
    }
}

/// The tiles of a product, for the pair that starts at word `FIRST` of a strip of `N` words.
#[inline(always)]
fn multiply<V: Affine, const N: usize, const FIRST: usize>(
    cpu: V,
    (a, b): Factors<'_>,
    ahead: &mut Prefetcher<'_>,
) -> [[Tiles; PAIR]; BAND] {
    let mut sums: [[Tiles; PAIR]; BAND] = Zeroable::zeroed();
    let (width, (groups, words)) = (N.saturating_sub(FIRST).min(PAIR), V::HELD);
    // Each part goes down the whole depth, with its sums in registers.
    for part in 0..width.div_ceil(words) * (BAND / groups) {
        let (top, left) = (part % (BAND / groups) * groups, part / (BAND / groups) * words);
        let mut held: [[Tiles; PAIR]; BAND] = Zeroable::zeroed();
        for (a, b) in a.iter().zip(b) {
            ahead.step();
            for (step, [even, odd]) in b.as_chunks::<2>().0.iter().enumerate() {
                for (sums, tiles) in held.iter_mut().zip(&a[top..top + groups]) {
                    let [a_even, a_odd] = tiles.as_chunks::<2>().0[step];
                    let (a_even, a_odd) = (cpu.repeat(a_even), cpu.repeat(a_odd));
                    for (word, sum) in sums.iter_mut().enumerate().take(words.min(width)) {
                        let first = cpu.multiply(a_even, even[left + word]);
                        *sum = cpu.add(*sum, first, cpu.multiply(a_odd, odd[left + word]));
                    }
                }
            }
        }
        for (sums, held) in sums[top..top + groups].iter_mut().zip(&held) {
            sums[left..left + words].copy_from_slice(&held[..words]);
        }
    }
    sums
}

/// Adds the products of strips that lie side by side.
#[inline(always)]
fn add_products(cpu: impl Affine, c: ViewMut<'_>, products: &[Product; BATCH]) {
    #[inline(always)]
    fn add(mut c: ViewMut<'_>, width: usize, products: &[Product; BATCH]) {
        for (index, row) in c.words(0..width).iter_mut().enumerate().take(BAND * 8) {
            for (words, product) in row.chunks_mut(STRIP).zip(products) {
                xor_array(words, product[index]);
            }
        }
    }
    // The usual widths have unrolled loops of their own.
    cpu.compiled(
        #[inline(always)]
        move || match c.width() {
            1 => add(c, 1, products),
            4 => add(c, 4, products),
            8 => add(c, 8, products),
            16 => add(c, 16, products),
            width => add(c, width, products),
        },
    );
}

#[inline(always)]
fn pack_a(cpu: impl Affine, band: Sum<'_>, packed: &mut [PackedA]) {
    let packed = packed.as_chunks_mut::<STRIP>().0;
    for group in 0..BAND {
        for_each_strip(
            cpu,
            band,
            group,
            #[inline(always)]
            |strip, rows| {
                for (packed, tiles) in packed[strip].iter_mut().zip(cpu.to_tiles::<false>(rows)) {
                    packed[group] = cast(tiles);
                }
            },
        );
    }
}

/// Packs a block, one pair of words after the other.
#[inline(always)]
fn pack_b(cpu: impl Affine, block: Sum<'_>, packed: &mut [PackedB]) {
    let (packed, groups) = (packed.as_flattened_mut(), block.nrows().div_ceil(64) * 8);
    for group in 0..groups {
        // Rows are asked for two groups before they are read.
        if groups >= PREFETCH_DEPTH * 8 && (group + 3) * 8 <= block.nrows() {
            for rows in Extent::of(block.rows((group + 2) * 8..(group + 3) * 8)) {
                rows.for_each(fetch);
            }
        }
        for_each_strip(
            cpu,
            block,
            group,
            #[inline(always)]
            |strip, rows| {
                for (word, tiles) in cpu.to_tiles::<true>(rows).into_iter().enumerate() {
                    packed[(2 * strip + word / PAIR) * groups + group][word % PAIR] =
                        cpu.as_matrices(tiles);
                }
            },
        );
    }
}

/// Visits a group of eight rows strip by strip, so that each cache line is read once.
#[inline(always)]
fn for_each_strip(
    cpu: impl Affine,
    block: Sum<'_>,
    group: usize,
    mut visit: impl FnMut(usize, [__m256i; 8]),
) {
    let (first, nrows, width) = (group * 8, block.nrows(), block.width());
    if first + 8 > nrows {
        let rows = block.rows(first.min(nrows)..nrows);
        for (strip, words) in blocks(width, STRIP).enumerate() {
            visit(strip, load_rows(cpu, rows.words(words)));
        }
        return;
    }
    // Here the sizes are constants, so the loads need no checks and no masks.
    let (rows, whole) = (block.rows(first..first + 8), width / STRIP);
    for strip in 0..whole {
        visit(strip, load_rows(cpu, rows.words(strip * STRIP..strip * STRIP + STRIP)));
    }
    if whole * STRIP < width {
        visit(whole, load_rows(cpu, rows.words(whole * STRIP..width)));
    }
}

/// Up to eight rows of a strip, with zeros past its edges.
#[inline(always)]
fn load_rows(cpu: impl Affine, Sum(first, second): Sum<'_>) -> [__m256i; 8] {
    let mut rows: [__m256i; 8] = Zeroable::zeroed();
    for (sum, row) in rows.iter_mut().zip(first.iter()) {
        *sum = cpu.load(row);
    }
    if let Some(second) = second {
        for (sum, row) in rows.iter_mut().zip(second.iter()) {
            *sum = cast(words::sum::<STRIP>(cast(*sum), cast(cpu.load(row))));
        }
    }
    rows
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
