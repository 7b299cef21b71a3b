//! Multiply-add by the Method of Four Russians, for back ends without GFNI.
//!
//! A row of `a·b` is a sum of rows of `b`. With a table of all sums of six rows, six bits of `a`
//! cost one look-up. Eleven tables cover a word of `a`; cut to a strip of four words, they stay
//! in L1 while every row of the strip goes by. An n×n product takes about n³/6 bit additions.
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
use super::scratch::Scratch;
use super::tables::{self, Cut, FourBits, SixBits};
use super::view::{View, ViewMut, blocks};
use super::words;

/// The words in a strip: one AVX2 register.
const STRIP: usize = 4;
/// The rows that share a set of tables: their sums take 128 KiB, and building costs under 3%.
const BLOCK_ROWS: usize = 4096;
/// The words of `a` packed at once: enough that adding the sums to `c` is rare.
const BLOCK_DEPTH: usize = 64;
/// From so many rows on, six-bit tables repay their building.
const ROWS_FOR_SIX_BITS: usize = 160;

pub(super) fn mul_add(kernels: Kernels, mut c: ViewMut<'_>, a: View<'_>, b: View<'_>) {
    let mut scratch = Scratch::take();
    let height = a.nrows().div_ceil(a.nrows().div_ceil(BLOCK_ROWS));
    let mul_add_block = if height < ROWS_FOR_SIX_BITS {
        mul_add_block::<FourBits>
    } else {
        mul_add_block::<SixBits>
    };
    for rows in blocks(a.nrows(), height) {
        for depth in blocks(a.width(), BLOCK_DEPTH) {
            let b = b.rows(depth.start * 64..b.nrows().min(depth.end * 64));
            let a = a.rows(rows.clone()).words(depth);
            mul_add_block(kernels, c.rows(rows.clone()), a, b, &mut scratch);
        }
    }
}

fn mul_add_block<C: Cut>(
    kernels: Kernels,
    mut c: ViewMut<'_>,
    a: View<'_>,
    b: View<'_>,
    scratch: &mut Scratch,
) {
    let (workspace, packed) =
        scratch.split((tables::ENTRIES + a.nrows()) * STRIP, a.nrows() * a.width());
    let a = Packed::<C>::new(a, packed);
    if a.nonzero == 0 {
        return;
    }
    for strip in blocks(b.width(), STRIP) {
        let add_strip = match strip.len() {
            1 => add_strip::<C, 1>,
            2 => add_strip::<C, 2>,
            _ => add_strip::<C, STRIP>,
        };
        add_strip(kernels, c.words(strip.clone()), &a, b.words(strip), workspace);
    }
}

/// A block of `a` as table indices, a column of words at a time.
struct Packed<'a, C: Cut> {
    indices: &'a [C::Indices],
    nrows: usize,
    /// A bit for each column that is not all zero.
    nonzero: u64,
}

impl<'a, C: Cut> Packed<'a, C> {
    fn new(a: View<'_>, indices: &'a mut [C::Indices]) -> Self {
        /// Rows are read in groups that stay in cache until all their words are copied.
        const GROUP: usize = 32;
        let (nrows, mut nonzero) = (a.nrows(), 0);
        for rows in blocks(nrows, GROUP) {
            for word in 0..a.width() {
                let source = a.rows(rows.clone()).words(word..word + 1);
                let mut any = 0;
                for (indices, row) in
                    indices[word * nrows..][rows.clone()].iter_mut().zip(source.iter())
                {
                    *indices = C::indices(row[0]);
                    any |= row[0];
                }
                nonzero |= u64::from(any != 0) << word;
            }
        }
        Self { indices, nrows, nonzero }
    }

    fn column(&self, word: usize) -> &[C::Indices] {
        &self.indices[word * self.nrows..][..self.nrows]
    }
}

/// Multiplies one strip, which is at most `N` words wide.
fn add_strip<C: Cut, const N: usize>(
    kernels: Kernels,
    mut c: ViewMut<'_>,
    a: &Packed<'_, C>,
    b: View<'_>,
    workspace: &mut [u64],
) {
    let (tables, sums) =
        workspace.as_chunks_mut::<N>().0.split_first_chunk_mut().expect("sized for it");
    let (sums, mut rows, mut touched) = (&mut sums[..a.nrows], [[0; N]; 64], false);
    // Each step is a function of its own, which leaves the compiler no excuse not to vectorise it.
    for word in words::ones_of(a.nonzero) {
        let source = b.rows(word * 64..b.nrows().min(word * 64 + 64));
        if !kernels.vectorised(
            #[inline(always)]
            || load_rows(&mut rows, source),
        ) {
            continue;
        }
        if !std::mem::replace(&mut touched, true) {
            sums.fill([0; N]);
        }
        kernels.vectorised(
            #[inline(always)]
            || tables::build::<C, N>(tables, &rows),
        );
        kernels.vectorised(
            #[inline(always)]
            || tables::look_up::<C, N>(sums, a.column(word), tables),
        );
    }
    if touched {
        kernels.vectorised(
            #[inline(always)]
            || c.add_rows(sums),
        );
    }
}

/// Copies up to 64 rows, with zeros for the rest, and says whether any is not zero.
#[inline(always)]
fn load_rows<const N: usize>(rows: &mut [[u64; N]; 64], source: View<'_>) -> bool {
    source.copy_padded(rows);
    !words::is_zero(rows.as_flattened())
}
