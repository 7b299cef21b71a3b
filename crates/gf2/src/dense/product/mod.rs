//! Products. Everything cubic in this crate comes down to [`mul_add`].

mod strassen;

use std::ops::{Mul, Range};

use crate::bits::{BitMatrix, BitSlice, BitVec};
use crate::dense::engine::{Engine, work};
use crate::error::Error;
use crate::kernel::backend::Backend;
use crate::kernel::operands::{Sum, Targets};
use crate::kernel::pages;
use crate::kernel::view::{LINE_WORDS, View, ViewMut, blocks};
use crate::kernel::words::{self, words_for};
use crate::memory::{MemoryLimit, allocated, matrix_bytes};
use crate::watch::Stage;

/// Up to so many rows, adding rows of `b` one by one beats packing or tabulating it.
const FEW_ROWS: usize = 4;

impl BitMatrix {
    /// `self * other`, with errors in place of panics.
    ///
    /// # Errors
    /// [`Error::ShapeMismatch`] unless `other` has a row for each column of `self`, and
    /// [`Error::OutOfMemory`] if the product does not fit the limit.
    pub fn try_mul(&self, other: &Self, limit: MemoryLimit) -> Result<Self, Error> {
        Error::check_size("rows in the right factor", self.ncols(), other.nrows())?;
        let (nrows, ncols) = (self.nrows(), other.ncols());
        limit.check(matrix_bytes(nrows, ncols))?;
        let work = work(nrows, self.ncols(), ncols);
        let stage = Stage::begin("multiplying", work);
        Engine::run(work, |engine| {
            let engine = engine.within(limit).reporting(&stage);
            if let Some((mut product, engine)) = engine.padded_result(nrows, other.stride()) {
                mul_add(engine, product.view_mut(), self.view(), other.view());
                return Ok(product.into_matrix(ncols));
            }
            let mut product = Self::try_zeros(nrows, ncols, limit)?;
            pages::prepare(product.words_mut());
            let engine = engine.within(limit.beside(matrix_bytes(nrows, ncols)));
            mul_add(engine, product.view_mut(), self.view(), other.view());
            Ok(product)
        })
    }
}

/// The matrix product. Panics unless the right factor has a row for each column of the left.
impl Mul for &BitMatrix {
    type Output = BitMatrix;

    #[track_caller]
    fn mul(self, other: Self) -> BitMatrix {
        allocated(self.try_mul(other, MemoryLimit::UNLIMITED))
    }
}

/// `A·x`, for a row or a `&BitVec`. Panics unless `x` has an entry for each column.
impl<'a, V: Into<BitSlice<'a>>> Mul<V> for &BitMatrix {
    type Output = BitVec;

    #[track_caller]
    fn mul(self, x: V) -> BitVec {
        allocated(self.mul_vector(x.into()))
    }
}

/// As for two references, so that products chain.
impl Mul<&Self> for BitMatrix {
    type Output = Self;

    #[track_caller]
    fn mul(self, other: &Self) -> Self {
        &self * other
    }
}

/// As for two references.
impl Mul for BitMatrix {
    type Output = Self;

    #[track_caller]
    fn mul(self, other: Self) -> Self {
        &self * &other
    }
}

/// As for a reference, so that products chain.
impl<'a, V: Into<BitSlice<'a>>> Mul<V> for BitMatrix {
    type Output = BitVec;

    #[track_caller]
    fn mul(self, x: V) -> BitVec {
        &self * x
    }
}

impl BitMatrix {
    fn mul_vector(&self, x: BitSlice<'_>) -> Result<BitVec, Error> {
        Error::check_size("entries in the vector", self.ncols(), x.len())?;
        let mut product = BitVec::try_zeros(self.nrows(), MemoryLimit::UNLIMITED)?;
        Backend::current().vectorised(
            #[inline(always)]
            || {
                for (index, row) in self.view().iter().enumerate() {
                    words::set(product.words_mut(), index, words::dot(row, x.as_words()));
                }
            },
        );
        Ok(product)
    }
}

/// `c += a·b`. The bits of `a` past column `b.nrows()` are ignored.
pub(crate) fn mul_add(engine: Engine, c: ViewMut<'_>, a: View<'_>, b: View<'_>) {
    let (nrows, width) = (c.nrows(), c.width());
    assert_eq!((a.nrows(), a.width(), b.width()), (nrows, words_for(b.nrows()), width));
    let work = work(nrows, b.nrows(), width * 64);
    if work == 0 || engine.is_halted() {
        return;
    }
    // Sharing out rows repeats the work on `b`, which is the dearer to prepare.
    if nrows > 2 * width * 64 || width <= LINE_WORDS {
        if let Some(fork) = engine.fork(work, nrows) {
            let (at, (top, bottom)) = (fork.at, c.split_at_row(fork.at));
            return fork.join(
                |engine| mul_add(engine, top, a.rows(0..at), b),
                |engine| mul_add(engine, bottom, a.rows(at..nrows), b),
            );
        }
    } else if let Some(fork) = engine.fork(work, width.div_ceil(LINE_WORDS)) {
        let at = fork.at * LINE_WORDS;
        let (left, right) = c.split_at_word(at);
        return fork.join(
            |engine| mul_add(engine, left, a, b.words(0..at)),
            |engine| mul_add(engine, right, a, b.words(at..width)),
        );
    }
    if nrows <= FEW_ROWS {
        add_selected_rows(engine, c, a, b);
    } else if strassen::pays(engine, a, b) {
        return strassen::mul_add(engine, c, a, b);
    } else if engine.is_too_long(work) {
        return mul_add_halves(engine, c, a, b);
    } else {
        engine.kernels.mul_add(Targets(c, None), Sum(a, None), Sum(b, None));
    }
    engine.advance(work);
}

/// `c += a·b` as two products, by halving the longest of its three sizes.
fn mul_add_halves(engine: Engine, mut c: ViewMut<'_>, a: View<'_>, b: View<'_>) {
    let (nrows, depth, width) = (c.nrows(), a.width(), c.width());
    // Halves of whole cache lines keep the kernels on their fast path.
    let half = |words: usize| (words / 2).next_multiple_of(LINE_WORDS.min(words / 2));
    if nrows / 64 >= depth.max(width) || depth.max(width) == 1 {
        let (at, (top, bottom)) = (nrows / 2, c.split_at_row(nrows / 2));
        mul_add(engine, top, a.rows(0..at), b);
        mul_add(engine, bottom, a.rows(at..nrows), b);
    } else if depth >= width {
        let at = half(depth);
        mul_add(engine, c.reborrow(), a.words(0..at), b.rows(0..at * 64));
        mul_add(engine, c, a.words(at..depth), b.rows(at * 64..b.nrows()));
    } else {
        let (at, (left, right)) = (half(width), c.split_at_word(half(width)));
        mul_add(engine, left, a, b.words(0..at));
        mul_add(engine, right, a, b.words(at..width));
    }
}

/// `c += a[:, columns]·b`, for columns that may start in the middle of a word.
pub(crate) fn mul_add_columns(
    engine: Engine,
    mut c: ViewMut<'_>,
    a: View<'_>,
    columns: Range<usize>,
    b: View<'_>,
) {
    let aligned = columns.start.next_multiple_of(64).min(columns.end);
    let head = aligned - columns.start;
    if head > 0 {
        for rows in blocks(a.nrows(), engine.tuning.piece_words) {
            let shift = |row: &[u64]| row[columns.start / 64] >> (columns.start % 64);
            let shifted: Vec<u64> = a.rows(rows.clone()).iter().map(shift).collect();
            mul_add(engine, c.rows(rows), View::new(&shifted, shifted.len(), 1), b.rows(0..head));
        }
    }
    if aligned < columns.end {
        mul_add(engine, c, a.words(aligned / 64..words_for(columns.end)), b.rows(head..b.nrows()));
    }
}

fn add_selected_rows(engine: Engine, mut c: ViewMut<'_>, a: View<'_>, b: View<'_>) {
    engine.kernels.vectorised(
        #[inline(always)]
        || {
            for (target, selector) in c.iter_mut().zip(a.iter()) {
                let selected = BitSlice::new(selector, selector.len() * 64).iter_ones();
                for index in selected.take_while(|&index| index < b.nrows()) {
                    words::xor(target, b.row(index));
                }
            }
        },
    );
}
