//! Row operations on a coset that leave its vectors the same, and that a deadline can interrupt.

use super::best::Stop;
use super::run::{Meter, Work, pass, room_for};
use crate::bits::matrix::BitMatrix;
use crate::bits::slice::BitSlice;
use crate::bits::vector::BitVec;
use crate::coset::Coset;
use crate::kernel::backend::Backend;
use crate::kernel::words;
use crate::memory::matrix_bytes;

/// Looking at one entry of a row, which is a cache miss in a large matrix.
const PROBE: Work = 1.5;

/// An offset plus the span of some rows, which may be dependent.
#[derive(Clone, Copy)]
pub(super) struct Span<'a> {
    pub(super) offset: &'a BitVec,
    pub(super) rows: &'a BitMatrix,
}

impl Span<'_> {
    /// The offset plus these rows.
    pub(super) fn sum<'r>(
        self,
        rows: impl IntoIterator<Item = BitSlice<'r>>,
        meter: &mut Meter,
    ) -> Result<BitVec, Stop> {
        let mut vector = copy_vector(self.offset)?;
        for row in rows {
            vector ^= row;
            meter.spend(pass(self.rows.stride()))?;
        }
        Ok(vector)
    }
}

impl Coset {
    #[inline]
    pub(super) fn span(&self) -> Span<'_> {
        Span { offset: &self.offset, rows: &self.basis }
    }

    #[inline(always)]
    pub(super) fn row(&self, row: usize) -> &[u64] {
        self.basis.row(row).as_words()
    }

    /// The position of the first one in a row.
    pub(super) fn leading_one(&self, row: usize) -> usize {
        self.basis.row(row).iter_ones().next().expect("a basis has no zero row")
    }

    /// The memory that the offset and the basis take.
    pub(super) fn bytes(&self) -> u128 {
        matrix_bytes(self.dim() + 1, self.len())
    }

    pub(super) fn vector_bytes(&self) -> u128 {
        matrix_bytes(1, self.len())
    }

    /// The work of a pivot in every row, if the rows are dense.
    pub(super) fn elimination_work(&self) -> Work {
        (self.dim() as Work).powi(2) * (PROBE + pass(self.basis.stride()) / 2.0)
    }

    /// The offset plus these rows.
    pub(super) fn member(
        &self,
        rows: impl IntoIterator<Item = usize>,
        meter: &mut Meter,
    ) -> Result<BitVec, Stop> {
        self.span().sum(rows.into_iter().map(|row| self.basis.row(row)), meter)
    }

    /// The coset of the same offset and of these rows, in this order.
    pub(super) fn with_rows(
        &self,
        rows: impl ExactSizeIterator<Item = usize>,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let (dim, stride) = (rows.len(), self.basis.stride());
        let mut words = room_for(dim * stride)?;
        for row in rows {
            words.extend_from_slice(self.row(row));
            meter.spend(pass(stride))?;
        }
        let basis = BitMatrix::from_words(dim, self.len(), words).expect("the rows are whole");
        Ok(Self::from_basis(copy_vector(&self.offset)?, basis))
    }

    pub(super) fn copy(&self, meter: &mut Meter) -> Result<Self, Stop> {
        self.with_rows(0..self.dim(), meter)
    }

    /// Adds `row`, which has a one at `col`, to every other row that has one, and shows each sum
    /// to `changed`, at `row_work` each. Returns the work done.
    #[inline(always)]
    pub(super) fn clear_column(
        &mut self,
        (row, col): (usize, usize),
        row_work: Work,
        meter: &mut Meter,
        mut changed: impl FnMut(&mut BitVec, &[u64]),
    ) -> Result<Work, Stop> {
        let (stride, dim) = (self.basis.stride(), self.dim());
        let (above, rest) = self.basis.words_mut().split_at_mut(row * stride);
        let (source, below) = rest.split_at_mut(stride);
        let mut work = PROBE * dim as Work;
        meter.spend(work)?;
        for side in [above, below] {
            for other in side.chunks_exact_mut(stride) {
                if words::get(other, col) {
                    words::xor(other, source);
                    changed(&mut self.offset, other);
                    work += row_work;
                    meter.spend(row_work)?;
                }
            }
        }
        Ok(work)
    }

    /// Makes `row` the only one with a one at `col`, and the offset zero there.
    pub(super) fn pivot(
        &mut self,
        row: usize,
        col: usize,
        meter: &mut Meter,
    ) -> Result<Work, Stop> {
        if self.offset.get(col) {
            self.offset ^= self.basis.row(row);
        }
        Backend::current().vectorised(
            #[inline(always)]
            || self.clear_column((row, col), pass(self.basis.stride()), meter, |_, _| {}),
        )
    }

    /// Removes a row, whose place the last one takes.
    pub(super) fn remove_row(&mut self, row: usize, meter: &mut Meter) -> Result<(), Stop> {
        let (stride, last) = (self.basis.stride(), self.dim() - 1);
        self.basis.words_mut().copy_within(last * stride.., row * stride);
        self.basis.truncate_rows(last);
        meter.spend(2.0 * pass(stride))
    }
}

/// The first one from position `start` on, round the end, in the `count` words that `word` gives.
#[inline(always)]
pub(super) fn one_from(start: usize, count: usize, word: impl Fn(usize) -> u64) -> Option<usize> {
    let first = start / 64;
    let rest = (first + 1..count).chain(0..=first).map(|at| (at, word(at)));
    let mut words = [(first, word(first) & !words::low_bits(start % 64))].into_iter().chain(rest);
    words.find(|&(_, word)| word != 0).map(|(at, word)| 64 * at + word.trailing_zeros() as usize)
}

pub(super) fn copy_vector(vector: &BitVec) -> Result<BitVec, Stop> {
    let mut words = room_for(vector.as_words().len())?;
    words.extend_from_slice(vector.as_words());
    Ok(BitVec::from_raw(words, vector.len()))
}

/// The weight of the sum of two vectors.
#[inline(always)]
pub(super) fn distance(left: &[u64], right: &[u64]) -> usize {
    left.iter().zip(right).map(|(a, b)| (a ^ b).count_ones() as usize).sum()
}
