//! Multiply-add by the Method of Four Russians, for back ends without GFNI.
//!
//! A row of `a·b` is a sum of rows of `b`. With a table of all sums of five rows, five bits of `a`
//! cost one look-up. Twelve tables of five or six rows cover a word of `a`; cut to a strip of eight
//! words, they stay in L1 while every row of the strip goes by. An n×n product takes 12·n³/64 bit
//! additions.
//! See Albrecht, Bard and Hart, "Efficient multiplication of dense matrices over GF(2)" (2010).
//!
//! ```text
//!   sums (L2)      a, packed by words     tables (L1) of one strip of b
//!    ┌────┐          ┌─┬─┬─┬─┐              ┌────┐
//!    │    │   +=     │█│ │ │ │      ×       │████│ 64 rows
//!    │    │          │█│ │ │ │              │    │
//!    └────┘          └─┴─┴─┴─┘              └────┘
//! ```

use super::operands::{Sum, Targets};
use super::scratch::Scratch;
use super::tables::{Room, Tables};
use super::vectors::Vectors;
use super::view::{LINE_WORDS, ViewMut, blocks, even_blocks};
use super::words;

/// The words in a strip.
const STRIP: usize = LINE_WORDS;
/// The rows that share a set of tables: their sums take 128 KiB, and building costs under 5%.
const BLOCK_ROWS: usize = 2048;
/// The words of `a` packed at once: enough that adding the sums to `c` is rare.
const BLOCK_DEPTH: usize = 64;
/// The rows of `a` that are packed together, and stay in L1 meanwhile.
const BAND: usize = 32;
/// The rows whose look-ups are interleaved, so that none waits for the one before.
const GROUP: usize = 4;
/// Up to so many rows, only tables of four bits repay their building.
const FEW_ROWS: usize = 96;

pub(super) fn mul_add(cpu: impl Vectors, mut c: Targets<'_>, a: Sum<'_>, b: Sum<'_>) {
    let mut scratch = Scratch::take();
    for rows in even_blocks(a.nrows(), BLOCK_ROWS, GROUP) {
        for depth in even_blocks(a.width(), BLOCK_DEPTH, 1) {
            let (a, b) = (a.rows(rows.clone()).words(depth.clone()), b.rows_for(depth));
            mul_add_block(cpu, c.rows(rows.clone()), a, b, &mut scratch);
        }
    }
}

fn mul_add_block<V: Vectors>(
    cpu: V,
    mut c: Targets<'_>,
    a: Sum<'_>,
    b: Sum<'_>,
    scratch: &mut Scratch,
) {
    let (nrows, height) = (a.nrows(), a.nrows().next_multiple_of(GROUP));
    let (room, rest) = scratch.split(1, height * (STRIP + a.width()));
    let (sums, packed) = rest.split_at_mut(height * STRIP);
    let a = cpu.vectorised(
        #[inline(always)]
        || Packed::new(a, height, packed),
    );
    if a.nonzero == 0 {
        return;
    }
    for strip in blocks(b.width(), STRIP) {
        // A narrower strip leaves room in L1 for fewer and longer tables.
        let add_strip = match (strip.len(), nrows <= FEW_ROWS) {
            (1, true) => add_strip::<V, 16, 1>,
            (1, false) => add_strip::<V, 11, 1>,
            (2, true) => add_strip::<V, 16, 2>,
            (2, false) => add_strip::<V, 11, 2>,
            (3 | 4, true) => add_strip::<V, 16, 4>,
            (3 | 4, false) => add_strip::<V, 11, 4>,
            (_, true) => add_strip::<V, 16, STRIP>,
            (_, false) => add_strip::<V, 12, STRIP>,
        };
        add_strip(cpu, c.words(strip.clone()), &a, b.words(strip), &mut room[0], sums);
    }
}

/// A block of `a`, a column of words at a time.
struct Packed<'a> {
    words: &'a [u64],
    /// The rows, rounded up to whole groups. The extra ones hold stale words, and never reach `c`.
    height: usize,
    /// A bit for each column that is not all zero.
    nonzero: u64,
}

impl<'a> Packed<'a> {
    #[inline(always)]
    fn new(a: Sum<'_>, height: usize, words: &'a mut [u64]) -> Self {
        let (nrows, whole) = (a.nrows(), a.width() / STRIP * STRIP);
        for rows in blocks(nrows, BAND) {
            let (band, words) = (a.rows(rows.clone()), &mut words[rows.start..]);
            for first in (0..whole).step_by(STRIP) {
                copy_columns::<STRIP>(
                    band.words(first..first + STRIP),
                    &mut words[first * height..],
                    height,
                );
            }
            for first in whole..a.width() {
                copy_columns::<1>(
                    band.words(first..first + 1),
                    &mut words[first * height..],
                    height,
                );
            }
        }
        let columns = words.chunks_exact(height).rev();
        let nonzero = columns
            .fold(0, |later, column| later << 1 | u64::from(!words::is_zero(&column[..nrows])));
        Self { words, height, nonzero }
    }

    #[inline(always)]
    fn column(&self, word: usize) -> &[u64] {
        &self.words[word * self.height..][..self.height]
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

/// Multiplies one strip, which is at most `N` words wide, with `COUNT` tables to a word of `a`.
///
/// Each word of `a` takes a pass down the rows. The first starts from zero and the last adds to `c`,
/// so the sums are never cleared or copied.
#[inline(never)]
fn add_strip<V: Vectors, const COUNT: usize, const N: usize>(
    cpu: V,
    mut c: Targets<'_>,
    a: &Packed<'_>,
    b: Sum<'_>,
    room: &mut Room,
    sums: &mut [u64],
) {
    let sums = sums.as_chunks_mut::<N>().0.as_chunks_mut::<GROUP>().0;
    cpu.vectorised(
        #[inline(always)]
        move || {
            let (mut rows, mut has_sums) = ([[0; N]; 64], false);
            for word in words::ones_of(a.nonzero) {
                let is_last = a.nonzero >> word == 1;
                b.rows_for(word..word + 1).copy_padded(&mut rows);
                // Zero rows add nothing, but only the last pass adds the sums to `c`.
                if words::is_zero(rows.as_flattened()) && !(is_last && has_sums) {
                    continue;
                }
                let tables = Tables::<V, COUNT, N>::build(cpu, room, &rows);
                let groups = sums.iter_mut().zip(a.column(word).as_chunks().0);
                // As one loop with this test inside, a product takes a sixth longer.
                if is_last {
                    for (rows, (sums, &words)) in blocks(c.0.nrows(), GROUP).zip(groups) {
                        let sums = plus(cpu, tables.look_up(words), has_sums.then_some(&*sums));
                        let Targets(first, second) = c.rows(rows);
                        add_group(cpu, first, sums);
                        if let Some(second) = second {
                            add_group(cpu, second, sums);
                        }
                    }
                } else {
                    for (sums, &words) in groups {
                        *sums = plus(cpu, tables.look_up(words), has_sums.then_some(&*sums));
                    }
                }
                has_sums = true;
            }
        },
    );
}

/// The terms of one pass, added to the sums of any passes before. Those come from L2, so they are
/// added last.
#[inline(always)]
fn plus<const N: usize>(
    cpu: impl Vectors,
    mut terms: [[u64; N]; GROUP],
    sums: Option<&[[u64; N]; GROUP]>,
) -> [[u64; N]; GROUP] {
    if let Some(sums) = sums {
        for (term, &sum) in terms.iter_mut().zip(sums) {
            *term = cpu.sum(*term, sum);
        }
    }
    terms
}

/// [`ViewMut::add_rows`], straight from the registers if the group is whole. That saves a product
/// up to a twelfth of its time.
#[inline(always)]
fn add_group<const N: usize>(cpu: impl Vectors, mut target: ViewMut<'_>, sums: [[u64; N]; GROUP]) {
    if (target.nrows(), target.width()) != (GROUP, N) {
        // Borrowing a copy lets the compiler keep `sums` itself in registers.
        return target.add_rows(&{ sums });
    }
    for (row, sum) in target.iter_mut().zip(sums) {
        row.copy_from_slice(&cpu.sum(words::padded(row), sum));
    }
}
