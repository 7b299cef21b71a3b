//! What a search works on: an offset and rows, with the row operations that leave its vectors the
//! same. Each counts its work, so that a deadline can interrupt it.

use crate::bits::{BitMatrix, BitSlice, BitVec};
use crate::kernel::backend::Backend;
use crate::kernel::words;
use crate::memory::matrix_bytes;
use crate::search::Stop;
use crate::search::runtime::{Meter, Scale, Selection, Work, pass, room_for};

/// Looking at one entry of a row, which is a cache miss in a large matrix.
const PROBE: Work = 1.5;

/// The words of each row that are transposed together: 32 KiB for 64 rows.
const STRIP_WORDS: usize = 64;

/// An offset plus the span of some rows, which may be dependent, unlike those of a
/// [`Coset`](crate::Coset).
#[derive(Default)]
pub(crate) struct Span {
    pub(crate) offset: BitVec,
    pub(crate) rows: BitMatrix,
}

/// A [`Span`] in memory that is not the search's own.
#[derive(Clone, Copy)]
pub(crate) struct SpanRef<'a> {
    pub(crate) offset: &'a BitVec,
    pub(crate) rows: &'a BitMatrix,
}

impl SpanRef<'_> {
    /// The offset plus these rows.
    pub(crate) fn sum<'r>(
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

impl Span {
    /// The selected entries of `offset` and of these rows.
    pub(crate) fn packed(
        positions: &Selection,
        offset: &BitVec,
        rows: &[BitSlice],
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        positions.pack(offset, rows, meter).map(|(offset, rows)| Self { offset, rows })
    }

    /// The same span on these positions alone.
    pub(crate) fn select(&self, positions: &Selection, meter: &mut Meter) -> Result<Self, Stop> {
        Self::packed(positions, &self.offset, &Vec::from_iter(self.rows.rows()), meter)
    }

    #[inline]
    pub(crate) fn borrowed(&self) -> SpanRef<'_> {
        SpanRef { offset: &self.offset, rows: &self.rows }
    }

    /// The number of positions.
    pub(crate) fn len(&self) -> usize {
        self.offset.len()
    }

    /// The number of rows.
    pub(crate) fn dim(&self) -> usize {
        self.rows.nrows()
    }

    #[inline(always)]
    pub(crate) fn row(&self, row: usize) -> &[u64] {
        self.rows.row(row).as_words()
    }

    /// The position of the first one in a row.
    pub(crate) fn leading_one(&self, row: usize) -> usize {
        self.rows.row(row).iter_ones().next().expect("a basis has no zero row")
    }

    /// Of reduced rows, those that a member or a word is the sum of: it has a one at their pivots.
    pub(crate) fn rows_in(&self, vector: BitSlice) -> impl Iterator<Item = usize> {
        (0..self.dim()).filter(move |&row| vector.get(self.leading_one(row)))
    }

    /// Whether `word` is a sum of the rows, which are reduced.
    pub(crate) fn spans(&self, word: BitSlice, meter: &mut Meter) -> Result<bool, Stop> {
        Ok(self.member(self.rows_in(word), meter)? ^ word == self.offset)
    }

    /// The memory that the offset and the rows take.
    pub(crate) fn bytes(&self) -> u128 {
        matrix_bytes(self.dim() + 1, self.len())
    }

    pub(crate) fn vector_bytes(&self) -> u128 {
        matrix_bytes(1, self.len())
    }

    /// The columns of these rows as the rows of a matrix, a strip at a time, each with its first
    /// position. The first strip holds the position `from`.
    pub(crate) fn columns(
        &self,
        from: usize,
        rows: &[usize],
    ) -> impl Iterator<Item = (usize, BitMatrix)> {
        (from / 64 * 64..self.len()).step_by(64 * STRIP_WORDS).map(move |start| {
            let mut strip =
                BitMatrix::zeros(rows.len(), (self.len() - start).min(64 * STRIP_WORDS));
            for (target, &row) in strip.rows_mut().zip(rows) {
                words::xor(target, &self.row(row)[start / 64..]);
            }
            (start, strip.transpose())
        })
    }

    /// The memory that the [`columns`](Self::columns) of all rows take.
    pub(crate) fn strip_bytes(&self) -> u128 {
        2 * matrix_bytes(64 * STRIP_WORDS, self.dim())
    }

    /// The cost of a position, negated if the offset has a one there.
    pub(crate) fn amplitude(&self, position: usize, scale: &Scale) -> i64 {
        scale.cost(position) as i64 * (1 - 2 * i64::from(self.offset.get(position)))
    }

    /// The work of a pivot in every row, if the rows are dense.
    pub(crate) fn elimination_work(&self) -> Work {
        (self.dim() as Work).powi(2) * (PROBE + pass(self.rows.stride()) / 2.0)
    }

    /// The offset plus these rows.
    pub(crate) fn member(
        &self,
        rows: impl IntoIterator<Item = usize>,
        meter: &mut Meter,
    ) -> Result<BitVec, Stop> {
        self.borrowed().sum(rows.into_iter().map(|row| self.rows.row(row)), meter)
    }

    /// The span of the same offset and of these rows, in this order.
    pub(crate) fn with_rows(
        &self,
        rows: impl ExactSizeIterator<Item = usize>,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let (dim, stride) = (rows.len(), self.rows.stride());
        let mut words = room_for(dim * stride)?;
        for row in rows {
            words.extend_from_slice(self.row(row));
            meter.spend(pass(stride))?;
        }
        let rows = BitMatrix::from_words(dim, self.len(), words).expect("the rows are whole");
        Ok(Self { offset: copy_vector(&self.offset)?, rows })
    }

    pub(crate) fn copy(&self, meter: &mut Meter) -> Result<Self, Stop> {
        self.with_rows(0..self.dim(), meter)
    }

    /// Adds `row`, which has a one at `col`, to every other row that has one, and shows each sum
    /// to `changed`, at `row_work` each. Returns the work done.
    #[inline(always)]
    pub(crate) fn clear_column(
        &mut self,
        (row, col): (usize, usize),
        row_work: Work,
        meter: &mut Meter,
        mut changed: impl FnMut(&mut BitVec, &[u64]),
    ) -> Result<Work, Stop> {
        let (stride, dim) = (self.rows.stride(), self.dim());
        let (above, rest) = self.rows.words_mut().split_at_mut(row * stride);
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
    pub(crate) fn pivot(
        &mut self,
        row: usize,
        col: usize,
        meter: &mut Meter,
    ) -> Result<Work, Stop> {
        if self.offset.get(col) {
            self.offset ^= self.rows.row(row);
        }
        Backend::current().vectorised(
            #[inline(always)]
            || self.clear_column((row, col), pass(self.rows.stride()), meter, |_, _| {}),
        )
    }

    /// Removes a row, whose place the last one takes.
    pub(crate) fn remove_row(&mut self, row: usize, meter: &mut Meter) -> Result<(), Stop> {
        let (stride, last) = (self.rows.stride(), self.dim() - 1);
        self.rows.words_mut().copy_within(last * stride.., row * stride);
        self.rows.truncate_rows(last);
        meter.spend(2.0 * pass(stride))
    }
}

/// The first one from position `start` on, round the end, in the `count` words that `word` gives.
#[inline(always)]
pub(crate) fn one_from(start: usize, count: usize, word: impl Fn(usize) -> u64) -> Option<usize> {
    let first = start / 64;
    let rest = (first + 1..count).chain(0..=first).map(|at| (at, word(at)));
    let mut words = [(first, word(first) & !words::low_bits(start % 64))].into_iter().chain(rest);
    words.find(|&(_, word)| word != 0).map(|(at, word)| 64 * at + word.trailing_zeros() as usize)
}

pub(crate) fn copy_vector(vector: &BitVec) -> Result<BitVec, Stop> {
    let mut words = room_for(vector.as_words().len())?;
    words.extend_from_slice(vector.as_words());
    Ok(BitVec::from_raw(words, vector.len()))
}
