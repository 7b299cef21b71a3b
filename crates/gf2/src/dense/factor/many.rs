//! Many right-hand sides at once. As the columns of one matrix they go through `L` and `U` by two
//! triangular solves, so that nearly all the work is in the multiply-add.

use super::Factorization;
use super::reduced::pivot_masks;
use super::triangular::{solve_lower, solve_upper};
use crate::bits::{BitMatrix, BitVec};
use crate::dense::engine::{Engine, work};
use crate::dense::product::mul_add_columns;
use crate::error::Error;
use crate::kernel::gather::Columns;
use crate::memory::{MemoryLimit, matrix_bytes};

/// Up to so many right-hand sides, substituting for each costs less than the two transposes.
const FEW: usize = 8;

/// What an answer takes beside its entries: its place in the list, and a block on the heap.
const BYTES_PER_ANSWER: u128 = 64;

impl Factorization {
    /// For each row `b` of `right_hand_sides`, the `x` that [`solve`](Self::solve) gives, or `None`
    /// if `A·x = b` has no solution. On thousands of rows it is ten times as fast as a loop.
    ///
    /// ```
    /// use gf2::BitMatrix;
    ///
    /// let (a, b): (BitMatrix, BitMatrix) = ("110\n011\n101".parse()?, "110\n100".parse()?);
    /// let solutions = a.factor().solve_many(&b)?;
    /// assert_eq!(&a * solutions[0].as_ref().unwrap(), b.row(0));
    /// assert_eq!(solutions[1], None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::ShapeMismatch`] unless each right-hand side has an entry for each row of `A`.
    pub fn solve_many(&self, right_hand_sides: &BitMatrix) -> Result<Vec<Option<BitVec>>, Error> {
        self.try_solve_many(right_hand_sides, MemoryLimit::UNLIMITED)
    }

    /// [`solve_many`](Self::solve_many) within a memory limit.
    pub(crate) fn try_solve_many(
        &self,
        right_hand_sides: &BitMatrix,
        limit: MemoryLimit,
    ) -> Result<Vec<Option<BitVec>>, Error> {
        let (count, rank, ncols) = (right_hand_sides.nrows(), self.rank(), self.ncols());
        Error::check_right_hand_side(self.nrows(), right_hand_sides.ncols())?;
        let answer_bytes = matrix_bytes(count, ncols) + count as u128 * BYTES_PER_ANSWER;
        limit.check(answer_bytes)?;
        let mut answers = limit.with_capacity(count)?;
        if count <= FEW {
            for b in right_hand_sides.rows() {
                answers.push(match self.solve(b) {
                    Err(Error::NoSolution { .. }) => None,
                    x => Some(x?),
                });
            }
            return Ok(answers);
        }

        let limit = limit.beside(answer_bytes);
        let mut columns = right_hand_sides.try_transpose(limit)?;
        let limit = limit.beside(matrix_bytes(self.nrows(), count));
        let contradicted = self.substitute_columns_forward(&mut columns, limit);
        columns.truncate_rows(rank);
        let pivots = Columns::new(pivot_masks(&self.pivots.panels, ncols));
        self.substitute_columns_back(&mut columns, &pivots, limit)?;

        for (index, at_pivots) in columns.try_transpose(limit)?.rows().enumerate() {
            let x = (!contradicted.get(index))
                .then(|| BitVec::try_zeros(ncols, MemoryLimit::UNLIMITED));
            let mut x = x.transpose()?;
            x.iter_mut().for_each(|x| pivots.scatter(at_pivots.as_words(), x.words_mut()));
            answers.push(x);
        }
        Ok(answers)
    }

    /// Leaves `L⁻¹·P·B` in the first `rank` rows, and returns the columns that have no solution.
    fn substitute_columns_forward(&self, columns: &mut BitMatrix, room: MemoryLimit) -> BitVec {
        let (nrows, rank, count) = (self.nrows(), self.rank(), columns.ncols());
        let (lower, pivots) = (self.factors.view(), &self.pivots);
        pivots.swapped_rows().for_each(|(row, other)| columns.swap_rows(row, other));
        let (mut top, rest) = columns.view_mut().split_at_row(rank);
        Engine::run(work(nrows - rank / 2, rank, count), |engine| {
            let engine = engine.within(room);
            solve_lower(engine, lower, &pivots.panels, &pivots.transforms, top.reborrow());
            mul_add_columns(engine, rest, lower.rows(rank..nrows), 0..rank, top.view());
        });
        columns.rows().skip(rank).fold(BitVec::zeros(count), |any, residue| any | residue)
    }

    /// `columns ← U⁻¹·columns`, where `U` is the pivot columns of the echelon form.
    fn substitute_columns_back(
        &self,
        columns: &mut BitMatrix,
        pivots: &Columns,
        room: MemoryLimit,
    ) -> Result<(), Error> {
        let rank = self.rank();
        // Where the pivots are the first columns, `U` stands in the factors as it is.
        let has_gaps = self.pivots().last().is_some_and(|&last| last >= rank);
        let side = if has_gaps { rank } else { 0 };
        let mut gathered = BitMatrix::try_zeros(side, side, room)?;
        for (target, row) in gathered.rows_mut().zip(self.factors.rows()) {
            pivots.gather(row.as_words(), target);
        }
        let upper = if has_gaps { gathered.view() } else { self.factors.view() };
        Engine::run(work(rank, rank / 2, columns.ncols()), |engine| {
            let engine = engine.within(room.beside(matrix_bytes(side, side)));
            solve_upper(engine, upper, &self.pivots.panels, columns.view_mut());
        });
        Ok(())
    }
}
