//! One vector at a time: substitution through `L` and `E`, and witnesses.

use super::Factorization;
use crate::bits::{BitSlice, BitVec};
use crate::error::Error;
use crate::kernel::backend::Backend;
use crate::kernel::words::{self, low_bits, words_for};
use crate::memory::MemoryLimit;

impl Factorization {
    /// One `x` with `A·x = b`. Which one is unspecified, but repeatable.
    ///
    /// # Errors
    /// [`Error::NoSolution`] with a witness, or [`Error::ShapeMismatch`] unless `b` has an entry for each row.
    pub fn solve<'a>(&self, b: impl Into<BitSlice<'a>>) -> Result<BitVec, Error> {
        self.solve_slice(b.into())
    }

    /// A basis of the null space, one vector at a time, so that it need never be stored.
    /// Which basis is unspecified, but it is that of [`null_space`](Self::null_space).
    pub fn null_vectors(&self) -> impl Iterator<Item = BitVec> {
        self.free_columns().map(move |column| {
            let mut x = BitVec::from_indices(self.ncols(), [column]);
            self.substitute_back(&[], column, &mut x);
            x
        })
    }

    fn solve_slice(&self, b: BitSlice<'_>) -> Result<BitVec, Error> {
        Error::check_right_hand_side(self.nrows(), b.len())?;
        let y = self.reduce(b.to_vec()).map_err(|witness| Error::NoSolution { witness })?;
        let mut x = BitVec::try_zeros(self.ncols(), MemoryLimit::UNLIMITED)?;
        self.substitute_back(y.as_words(), self.ncols(), &mut x);
        Ok(x)
    }

    /// The right-hand side that `b` gives the echelon form, or a witness.
    pub(crate) fn reduce(&self, mut b: BitVec) -> Result<BitVec, BitVec> {
        self.pivots.swapped_rows().for_each(|(row, other)| swap(&mut b, row, other));
        self.substitute_forward(&b).map_err(|row| {
            self.trace(self.stored_row(row)[..words_for(self.rank())].to_vec(), Some(row))
        })
    }

    /// A row of the factors: its entries of `L`, and from its pivot on those of `E`.
    #[inline]
    pub(crate) fn stored_row(&self, row: usize) -> &[u64] {
        self.factors.row(row).as_words()
    }

    /// The `y` with `L·y = b`, or a row that contradicts it.
    fn substitute_forward(&self, b: &BitVec) -> Result<BitVec, usize> {
        let (lower, mut y) = (self.factors.view(), BitVec::zeros(self.rank()));
        let contradiction = Backend::current().vectorised(
            #[inline(always)]
            || {
                for panel in &self.pivots.panels {
                    // `y` is still zero where a row's L gives way to its E.
                    let known = &y.as_words()[..words_for(panel.start)];
                    let (mut rest, mut solved) = (words::window(b.as_words(), panel.start), 0);
                    for (index, row) in lower.rows(panel.rows()).iter().enumerate() {
                        rest ^= u64::from(words::dot(row, known)) << index;
                    }
                    for (index, sum) in self.pivots.transforms[panel.rows()].iter().enumerate() {
                        solved |= u64::from((sum & rest).count_ones() % 2) << index;
                    }
                    words::xor_window(y.words_mut(), panel.start, solved);
                }
                let (y, b) = (y.as_words(), b.as_words());
                (self.rank()..self.nrows())
                    .find(|&row| words::dot(lower.row(row), y) != words::get(b, row))
            },
        );
        contradiction.map_or(Ok(y), Err)
    }

    /// Sets the pivot entries of `x` before `end`, which start as zero, so that `E·x = y`. The later
    /// rows must hold already. Words that `y` lacks are zero.
    pub(crate) fn substitute_back(&self, y: &[u64], end: usize, x: &mut BitVec) {
        let (echelon, x) = (self.factors.view(), x.words_mut());
        Backend::current().vectorised(
            #[inline(always)]
            || {
                for panel in
                    self.pivots.panels.iter().rev().skip_while(|panel| panel.word * 64 >= end)
                {
                    let (mut solved, mut wanted) = (0, words::window(y, panel.start));
                    for (row, bit) in panel.rows().zip(words::ones_of(panel.mask)) {
                        let others = words::dot(&echelon.row(row)[panel.word..], &x[panel.word..]);
                        solved |= (u64::from(others) ^ wanted & 1) << bit;
                        wanted >>= 1;
                    }
                    x[panel.word] |= solved;
                }
            },
        );
    }

    /// The rows of `A` that add up to the `untraced` rows of `E`, and with them perhaps a `row` of
    /// the factors that has no pivot.
    pub(crate) fn trace(&self, mut untraced: Vec<u64>, row: Option<usize>) -> BitVec {
        let (lower, mut witness) = (self.factors.view(), BitVec::from_indices(self.nrows(), row));
        for panel in self.pivots.panels.iter().rev() {
            let selected = words::window(&untraced, panel.start) & low_bits(panel.rows().len());
            let transform = &self.pivots.transforms[panel.rows()];
            let used = words::ones_of(selected).fold(0, |used, index| used ^ transform[index]);
            words::xor_window(witness.words_mut(), panel.start, used);
            for index in words::ones_of(used) {
                words::xor(&mut untraced[..words_for(panel.start)], lower.row(panel.start + index));
            }
        }
        self.pivots.swapped_rows().rev().for_each(|(row, other)| swap(&mut witness, row, other));
        witness
    }
}

fn swap(vector: &mut BitVec, first: usize, second: usize) {
    if first != second && vector.get(first) != vector.get(second) {
        vector.flip(first);
        vector.flip(second);
    }
}
