//! Answers from a factored sparse matrix, put together from those of its independent parts.
//!
//! Rows and columns without a one take no part. Such a column is a null vector by itself, and such
//! a row is a witness by itself wherever the right-hand side has a one.

use std::borrow::Cow;
use std::ops::Range;

use super::equations::Equations;
use super::lists::Lists;
use super::matrix::SparseMatrix;
use super::route::{self, Factored};
use crate::bits::{BitMatrix, BitSlice, BitVec};
use crate::error::Error;
use crate::memory::{Ledger, MemoryLimit, allocated, matrix_bytes};

/// A strip takes a word for each row and column, however few right-hand sides it holds.
const FEWEST_IN_A_STRIP: usize = 16;

/// A [`SparseMatrix`] factored once, for any number of questions.
///
/// It answers as a [`Factorization`](crate::Factorization) does. Which solution, basis or witness it
/// gives is repeatable but unspecified.
///
/// ```
/// use gf2::SparseMatrix;
///
/// let factors = SparseMatrix::from_rows(3, [[0, 1], [1, 2], [0, 2]])?.factor();
/// assert_eq!((factors.rank(), factors.nullity()), (2, 1));
///
/// let error = factors.solve(&"100".parse::<gf2::BitVec>()?).unwrap_err();
/// assert_eq!(error.witness().unwrap().to_string(), "111");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct SparseFactorization {
    nrows: usize,
    ncols: usize,
    /// The columns that have a one, in order.
    columns: Vec<u32>,
    /// The rows that have a one, in order, unless all do.
    rows: Option<Vec<u32>>,
    parts: Vec<Factored>,
    rank: usize,
    bytes: usize,
    limit: MemoryLimit,
}

impl SparseMatrix {
    /// Factors each independent part of the matrix, by peeling or by multifrontal elimination,
    /// whichever is estimated to be quicker. Rows and columns may be in any order.
    #[track_caller]
    pub fn factor(&self) -> SparseFactorization {
        allocated(self.try_factor(MemoryLimit::UNLIMITED))
    }

    /// [`factor`](Self::factor) within a memory limit, which counts the matrix itself and then
    /// holds for each solution too.
    pub fn try_factor(&self, limit: MemoryLimit) -> Result<SparseFactorization, Error> {
        SparseFactorization::new(self, limit, route::factor)
    }

    /// The number of independent rows.
    #[track_caller]
    pub fn rank(&self) -> usize {
        self.factor().rank()
    }

    /// A matrix whose rows are a basis of the `x` with `A·x = 0`.
    #[track_caller]
    pub fn null_space(&self) -> BitMatrix {
        self.factor().null_space()
    }

    /// One `x` with `A·x = b`.
    ///
    /// # Errors
    /// As for [`SparseFactorization::solve`].
    pub fn solve<'a>(&self, b: impl Into<BitSlice<'a>>) -> Result<BitVec, Error> {
        self.try_factor(MemoryLimit::UNLIMITED)?.solve(b)
    }

    /// The columns that have a one, and the occupied rows in terms of those alone.
    fn squeeze(&self, ledger: &mut Ledger) -> Result<(Vec<u32>, Cow<'_, Lists>), Error> {
        let ones = self.lists.items();
        if self.ncols() > ones.len() {
            // A table over all columns could outgrow the matrix.
            let mut columns = ledger.collect(ones.iter().copied())?;
            columns.sort_unstable();
            columns.dedup();
            let place = |col| columns.partition_point(|&other| other < col) as u32;
            let equations = self.lists.map(place, ledger)?;
            return Ok((columns, Cow::Owned(equations)));
        }
        let mut places: Vec<u32> = ledger.zeroed(self.ncols())?;
        ones.iter().for_each(|&col| places[col as usize] = 1);
        let mut columns = ledger.with_capacity(self.ncols())?;
        for (col, place) in places.iter_mut().enumerate().filter(|(_, used)| **used == 1) {
            *place = columns.len() as u32;
            columns.push(col as u32);
        }
        if columns.len() == self.ncols() {
            return Ok((columns, Cow::Borrowed(&self.lists)));
        }
        Ok((columns, Cow::Owned(self.lists.map(|col| places[col as usize], ledger)?)))
    }
}

impl SparseFactorization {
    pub(super) fn new(
        matrix: &SparseMatrix,
        limit: MemoryLimit,
        route: impl FnOnce(Equations, &mut Ledger) -> Result<Vec<Factored>, Error>,
    ) -> Result<Self, Error> {
        let (nrows, ncols, occupied) = (matrix.nrows(), matrix.ncols(), &matrix.occupied);
        let mut ledger = Ledger::new(limit);
        let mut scratch = ledger.reserve(matrix.lists.bytes() + 4 * occupied.capacity() as u128)?;
        let (columns, lists) = matrix.squeeze(&mut scratch)?;
        let parts =
            route(Equations { lists: &lists, rows: occupied, columns: &columns }, &mut ledger)?;
        let rank = columns.len() - parts.iter().map(Factored::nullity).sum::<usize>();
        let rows = (occupied.len() < nrows).then(|| ledger.collect(occupied.iter().copied()));
        let rows = rows.transpose()?;
        drop((lists, scratch));
        let bytes = ledger.total() + 4 * columns.capacity();
        Ok(Self { nrows, ncols, columns, rows, parts, rank, bytes, limit })
    }

    /// About how many bytes it holds, with the room that it takes to answer.
    pub fn memory(&self) -> usize {
        self.bytes
    }

    /// The number of rows of the matrix.
    pub fn nrows(&self) -> usize {
        self.nrows
    }

    /// The number of columns of the matrix.
    pub fn ncols(&self) -> usize {
        self.ncols
    }

    /// The number of independent rows.
    pub fn rank(&self) -> usize {
        self.rank
    }

    /// The dimension of the null space.
    pub fn nullity(&self) -> usize {
        self.ncols - self.rank()
    }

    /// One `x` with `A·x = b`.
    ///
    /// # Errors
    /// [`Error::NoSolution`] with a witness, or [`Error::ShapeMismatch`] unless `b` has an entry
    /// for each row. [`Error::OutOfMemory`] if `x` does not fit.
    pub fn solve<'a>(&self, b: impl Into<BitSlice<'a>>) -> Result<BitVec, Error> {
        let b = b.into();
        Error::check_right_hand_side(self.nrows, b.len())?;
        let rows = match self.empty_row_in(b) {
            Some(row) => vec![row as u32],
            None => {
                let mut x = BitVec::try_zeros(self.ncols, self.limit)?;
                match self.parts.iter().try_for_each(|part| part.solve(b, &mut x)) {
                    Ok(()) => return Ok(x),
                    Err(rows) => rows,
                }
            }
        };
        let mut witness = BitVec::try_zeros(self.nrows, self.limit)?;
        rows.into_iter().for_each(|row| witness.flip(row as usize));
        Err(Error::NoSolution { witness })
    }

    /// For each row `b` of `right_hand_sides`, the `x` that [`solve`](Self::solve) gives, or `None`
    /// if there is none. Where the matrix was peeled, 64 of them share a pass over the factors.
    ///
    /// # Errors
    /// [`Error::ShapeMismatch`] unless each has an entry for each row of `A`, and
    /// [`Error::OutOfMemory`] if the solutions do not fit.
    pub fn solve_many(&self, right_hand_sides: &BitMatrix) -> Result<Vec<Option<BitVec>>, Error> {
        Error::check_right_hand_side(self.nrows, right_hand_sides.ncols())?;
        let count = right_hand_sides.nrows();
        self.limit.check(matrix_bytes(count, self.ncols))?;
        let room = self.limit.beside(matrix_bytes(count, self.ncols));
        let mut answers = self.limit.with_capacity(count)?;
        for strip in (0..count).step_by(64).map(|first| first..count.min(first + 64)) {
            if strip.len() >= FEWEST_IN_A_STRIP
                && let Ok(some) = self.solve_strip(right_hand_sides, strip.clone(), room)
            {
                answers.extend(some);
                continue;
            }
            for row in strip {
                answers.push(match self.solve(right_hand_sides.row(row)) {
                    Err(Error::NoSolution { .. }) => None,
                    x => Some(x?),
                });
            }
        }
        Ok(answers)
    }

    /// The answers to up to 64 of the right-hand sides, if there is room to solve them side by side.
    fn solve_strip(
        &self,
        right_hand_sides: &BitMatrix,
        strip: Range<usize>,
        room: MemoryLimit,
    ) -> Result<Vec<Option<BitVec>>, Error> {
        let held = 2 * (matrix_bytes(self.nrows, 64) + matrix_bytes(self.ncols, 64));
        room.check(held)?;
        let b = right_hand_sides.submatrix(strip, 0..self.nrows);
        let (columns, mut x) = (b.transpose(), BitMatrix::zeros(self.ncols, b.nrows()));
        let mut contradicted = 0;
        for part in &self.parts {
            if let Factored::Peeled(peeled) = part {
                contradicted |= peeled.solve_strip(&columns, &mut x, room.beside(held))?;
            }
        }
        let fronts = self.parts.iter().filter(|part| matches!(part, Factored::Fronts(_)));
        let finish = |(lane, (b, x)): (usize, (BitSlice, BitSlice))| {
            let mut x = x.to_vec();
            let is_solved = contradicted >> lane & 1 == 0
                && self.empty_row_in(b).is_none()
                && fronts.clone().all(|part| part.solve(b, &mut x).is_ok());
            is_solved.then_some(x)
        };
        Ok(b.rows().zip(x.transpose().rows()).enumerate().map(finish).collect())
    }

    /// The first row that reads `0 = 1`.
    fn empty_row_in(&self, b: BitSlice<'_>) -> Option<usize> {
        let mut occupied = self.rows.as_ref()?.iter().map(|&row| row as usize);
        b.iter_ones().find(|&row| occupied.find(|&other| other >= row) != Some(row))
    }

    /// A basis of the null space, a vector at a time.
    pub fn null_vectors(&self) -> impl Iterator<Item = BitVec> + '_ {
        let of_parts = self.parts.iter().flat_map(|part| part.null_vectors(self.ncols));
        of_parts.chain(self.untouched_columns().map(|col| BitVec::from_indices(self.ncols, [col])))
    }

    /// Shows `visit` the columns of the ones, in no order, of each vector of a basis of the null
    /// space, until it fails. Empty columns are left out.
    ///
    /// Each vector has a one where all others have zeros, so none spans independent parts. The time
    /// follows the number of ones where the patterns are local. `go_on` is polled during any set-up.
    pub(crate) fn visit_null_supports<E>(
        &self,
        go_on: &dyn Fn() -> bool,
        ledger: &Ledger,
        mut visit: impl FnMut(Vec<u32>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.parts.iter().try_for_each(|part| {
            let mut room = ledger.scope();
            let refactored = part.refactored_for_null_space(go_on, &mut room);
            refactored.as_ref().unwrap_or(part).null_supports().try_for_each(&mut visit)
        })
    }

    /// The columns without a one, in order.
    pub(crate) fn untouched_columns(&self) -> impl Iterator<Item = usize> + '_ {
        let mut touched = self.columns.iter().peekable();
        (0..self.ncols).filter(move |&col| touched.next_if_eq(&&(col as u32)).is_none())
    }

    /// A matrix whose rows are the [`null_vectors`](Self::null_vectors).
    #[track_caller]
    pub fn null_space(&self) -> BitMatrix {
        allocated(self.null_space_until(MemoryLimit::UNLIMITED, &|| false))
            .expect("nothing halts it")
    }

    /// [`null_space`](Self::null_space) within a limit, or `None` soon after `halt` says so.
    pub(crate) fn null_space_until(
        &self,
        limit: MemoryLimit,
        halt: &dyn Fn() -> bool,
    ) -> Result<Option<BitMatrix>, Error> {
        let mut basis = BitMatrix::zeros(0, self.ncols);
        basis.try_reserve_rows(self.nullity(), limit)?;
        self.null_vectors()
            .take_while(|_| !halt())
            .try_for_each(|vector| basis.push_row(&vector))?;
        Ok((basis.nrows() == self.nullity()).then_some(basis))
    }
}
