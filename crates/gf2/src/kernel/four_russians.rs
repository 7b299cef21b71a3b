//! Multiply-add by the Method of Four Russians, for back ends without GFNI.
//!
//! A row of `a·b` is a sum of rows of `b`. With a table of all sums of five rows, five bits of `a`
//! cost one look-up. Thirteen tables cover a word of `a`; cut to a strip of eight words, they stay
//! in L1 while every row of the strip goes by. An n×n product takes about n³/5 bit additions.
//! See Albrecht, Bard and Hart, "Efficient multiplication of dense matrices over GF(2)" (2010).
//!
//! ```text
//!   sums (L2)      a, packed by words     tables (L1) of one strip of b
//!    ┌────┐          ┌─┬─┬─┬─┐              ┌────┐
//!    │    │   +=     │█│ │ │ │      ×       │████│ 64 rows
//!    │    │          │█│ │ │ │              │    │
//!    └────┘          └─┴─┴─┴─┘              └────┘
//! ```

use super::isa::Kernels;
use super::operands::{Sum, Targets};
use super::scratch::Scratch;
use super::tables::{self, Tables};
use super::view::{LINE_WORDS, blocks, even_blocks};
use super::words;

/// The words in a strip.
const STRIP: usize = LINE_WORDS;
/// The rows that share a set of tables: their sums take 128 KiB, and building costs under 5%.
const BLOCK_ROWS: usize = 2048;
/// The words of `a` packed at once: enough that adding the sums to `c` is rare.
const BLOCK_DEPTH: usize = 64;
/// The rows of `a` that are packed together, and stay in L1 meanwhile.
const BAND: usize = 32;
/// Up to so many rows, only tables of four bits repay their building.
const FEW_ROWS: usize = 96;

pub(super) fn mul_add(kernels: Kernels, mut c: Targets<'_>, a: Sum<'_>, b: Sum<'_>) {
    let mut scratch = Scratch::take();
    for rows in even_blocks(a.nrows(), BLOCK_ROWS, 1) {
        for depth in even_blocks(a.width(), BLOCK_DEPTH, 1) {
            let (a, b) = (a.rows(rows.clone()).words(depth.clone()), b.rows_for(depth));
            mul_add_block(kernels, c.rows(rows.clone()), a, b, &mut scratch);
        }
    }
}

fn mul_add_block(
    kernels: Kernels,
    mut c: Targets<'_>,
    a: Sum<'_>,
    b: Sum<'_>,
    scratch: &mut Scratch,
) {
    let (tables, rest) = scratch.split(1, a.nrows() * (STRIP + a.width()));
    let (sums, packed) = rest.split_at_mut(a.nrows() * STRIP);
    let a = kernels.vectorised(
        #[inline(always)]
        || Packed::new(a, packed),
    );
    if a.nonzero == 0 {
        return;
    }
    for strip in blocks(b.width(), STRIP) {
        // A narrower strip leaves room in L1 for longer tables.
        let add_strip = match (strip.len(), a.nrows <= FEW_ROWS) {
            (1, true) => add_strip::<4, 1>,
            (1, false) => add_strip::<6, 1>,
            (2, true) => add_strip::<4, 2>,
            (2, false) => add_strip::<6, 2>,
            (3 | 4, true) => add_strip::<4, 4>,
            (3 | 4, false) => add_strip::<6, 4>,
            (_, true) => add_strip::<4, STRIP>,
            (_, false) => add_strip::<5, STRIP>,
        };
        add_strip(kernels, c.words(strip.clone()), &a, b.words(strip), &mut tables[0], sums);
    }
}

/// A block of `a`, a column of words at a time.
struct Packed<'a> {
    words: &'a [u64],
    nrows: usize,
    /// A bit for each column that is not all zero.
    nonzero: u64,
}

impl<'a> Packed<'a> {
    #[inline(always)]
    fn new(a: Sum<'_>, words: &'a mut [u64]) -> Self {
        let (nrows, whole) = (a.nrows(), a.width() / STRIP * STRIP);
        for rows in blocks(nrows, BAND) {
            let (band, words) = (a.rows(rows.clone()), &mut words[rows.start..]);
            for first in (0..whole).step_by(STRIP) {
                copy_columns::<STRIP>(
                    band.words(first..first + STRIP),
                    &mut words[first * nrows..],
                    nrows,
                );
            }
            for first in whole..a.width() {
                copy_columns::<1>(band.words(first..first + 1), &mut words[first * nrows..], nrows);
            }
        }
        let columns = words.chunks_exact(nrows).rev();
        let nonzero =
            columns.fold(0, |later, column| later << 1 | u64::from(!words::is_zero(column)));
        Self { words, nrows, nonzero }
    }

    fn column(&self, word: usize) -> &[u64] {
        &self.words[word * self.nrows..][..self.nrows]
    }
}

/// Copies the `N` words of up to [`BAND`] rows into columns that start `stride` words apart.
#[inline(always)]
fn copy_columns<const N: usize>(block: Sum<'_>, columns: &mut [u64], stride: usize) {
    // Whole lines come first, so that they are all fetched at the same time.
    let rows = &mut [[0; N]; BAND][..block.nrows()];
    block.copy_padded(rows);
    for word in 0..N {
        columns[word * stride..].iter_mut().zip(&*rows).for_each(|(to, row)| *to = row[word]);
    }
}

/// Multiplies one strip, which is at most `N` words wide.
#[inline(never)]
fn add_strip<const BITS: usize, const N: usize>(
    kernels: Kernels,
    Targets(first, second): Targets<'_>,
    a: &Packed<'_>,
    b: Sum<'_>,
    tables: &mut Tables,
    sums: &mut [u64],
) {
    let sums = &mut sums.as_chunks_mut::<N>().0[..a.nrows];
    let (mut rows, mut touched) = ([[0; N]; 64], false);
    // Each step is a function of its own, which leaves the compiler no excuse not to vectorise it.
    for word in words::ones_of(a.nonzero) {
        if !kernels.vectorised(
            #[inline(always)]
            || load_rows(&mut rows, b.rows_for(word..word + 1)),
        ) {
            continue;
        }
        if !std::mem::replace(&mut touched, true) {
            sums.fill([0; N]);
        }
        kernels.vectorised(
            #[inline(always)]
            || tables::build::<BITS, N>(tables, &rows),
        );
        kernels.vectorised(
            #[inline(always)]
            || tables::look_up::<BITS, N>(sums, a.column(word), tables),
        );
    }
    if touched {
        for mut target in std::iter::once(first).chain(second) {
            kernels.vectorised(
                #[inline(always)]
                || target.add_rows(sums),
            );
        }
    }
}

/// Copies up to 64 rows, with zeros for the rest, and says whether any is not zero.
#[inline(always)]
fn load_rows<const N: usize>(rows: &mut [[u64; N]; 64], source: Sum<'_>) -> bool {
    source.copy_padded(rows);
    !words::is_zero(rows.as_flattened())
}
