//! Gaussian elimination, and all that follows from it.
//!
//! [`ple`] factors the matrix, on the base case in [`panel`]. [`solve`] answers questions about
//! single vectors, and [`reduced`] those whose answer is a matrix.

mod panel;
mod ple;
mod reduced;
mod solve;
mod triangular;

use crate::bits::matrix::BitMatrix;
use crate::bits::slice::BitSlice;
use crate::bits::vector::BitVec;
use crate::dense::engine::{Engine, work};
use crate::error::Error;
use crate::kernel::parallel;
use crate::memory::{MemoryLimit, allocated};

/// A matrix after Gaussian elimination, ready to answer many questions.
///
/// It takes as much memory as the matrix. Factoring costs about rows × columns × rank bit
/// operations, and each right-hand side or null vector about rows × columns.
///
/// ```
/// use gf2::{BitMatrix, BitVec};
///
/// let a: BitMatrix = "110\n011\n101".parse()?;
/// let factored = a.factor();
/// assert_eq!((factored.rank(), factored.nullity()), (2, 1));
///
/// let b: BitVec = "110".parse()?;
/// assert_eq!(&a * &factored.solve(&b)?, b);
///
/// // The three rows add up to zero, so the right-hand side has to as well.
/// let error = factored.solve(&"100".parse::<BitVec>()?).unwrap_err();
/// assert_eq!(error.witness(), Some(&"111".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Factorization {
    /// `L` and `E`, as [`ple`] lays them out.
    factors: BitMatrix,
    pivots: ple::Pivots,
    pivot_columns: Vec<usize>,
}

impl Factorization {
    /// The number of rows of the matrix: its equations.
    pub fn nrows(&self) -> usize {
        self.factors.nrows()
    }

    /// The number of columns of the matrix: its unknowns.
    pub fn ncols(&self) -> usize {
        self.factors.ncols()
    }

    /// The number of independent rows.
    pub fn rank(&self) -> usize {
        self.pivots.rank()
    }

    /// The dimension of the null space: columns minus rank.
    pub fn nullity(&self) -> usize {
        self.ncols() - self.rank()
    }

    /// The columns that are independent of those to their left, in order.
    pub fn pivots(&self) -> &[usize] {
        &self.pivot_columns
    }

    /// The columns that are not pivots, in order.
    pub(crate) fn free_columns(&self) -> impl Iterator<Item = usize> {
        let mut pivots = self.pivots().iter().copied().peekable();
        (0..self.ncols()).filter(move |column| pivots.next_if_eq(column).is_none())
    }
}

/// Elimination. Each of these factors the matrix anew: to ask more than one question, keep the
/// [`Factorization`].
impl BitMatrix {
    /// Factors a copy of the matrix.
    pub fn factor(&self) -> Factorization {
        self.working_copy().into_factorization()
    }

    /// Factors the matrix in its own memory.
    pub fn into_factorization(mut self) -> Factorization {
        let (nrows, ncols) = (self.nrows(), self.ncols());
        let work = work(nrows, nrows.min(ncols) / 3, ncols);
        let pivots = Engine::run(work, |engine| ple::decompose(engine, self.view_mut(), ncols));
        let mut pivot_columns = Vec::with_capacity(pivots.rank());
        pivots.panels.iter().for_each(|panel| pivot_columns.extend(panel.columns()));
        Factorization { factors: self, pivots, pivot_columns }
    }

    /// A copy to eliminate in. A large one is mostly page faults, which threads can share.
    fn working_copy(&self) -> Self {
        /// 16 MiB: from there on the copy is fresh pages, which cost nothing to zero.
        const FEWEST_SHARED_WORDS: usize = 1 << 21;
        if self.as_words().len() < FEWEST_SHARED_WORDS {
            return self.clone();
        }
        let mut copy = Self::zeros(self.nrows(), self.ncols());
        parallel::copy(copy.words_mut(), self.as_words());
        copy
    }

    /// The number of independent rows.
    pub fn rank(&self) -> usize {
        self.factor().rank()
    }

    /// The reduced row echelon form, with its zero rows at the bottom.
    ///
    /// ```
    /// let a: gf2::BitMatrix = "0110\n1010\n1100".parse()?;
    /// assert_eq!(a.rref().to_string(), "1010\n0110\n0000");
    /// # Ok::<(), gf2::ParseError>(())
    /// ```
    #[must_use]
    pub fn rref(&self) -> Self {
        self.working_copy().into_rref()
    }

    /// [`rref`](Self::rref), in the matrix's own memory.
    #[must_use]
    pub fn into_rref(self) -> Self {
        self.into_factorization().into_rref()
    }

    /// The inverse.
    ///
    /// # Errors
    /// [`Error::Singular`] if there is none, and [`Error::ShapeMismatch`] if the matrix is not square.
    pub fn inverse(&self) -> Result<Self, Error> {
        reduced::check_square(self)?;
        self.factor().inverse()
    }

    /// A matrix whose rows are a basis of the `x` with `A·x = 0`. Which basis is unspecified.
    #[must_use]
    pub fn null_space(&self) -> Self {
        allocated(self.try_null_space(MemoryLimit::UNLIMITED))
    }

    /// [`null_space`](Self::null_space) within a memory limit.
    pub fn try_null_space(&self, limit: MemoryLimit) -> Result<Self, Error> {
        self.factor().try_null_space(limit)
    }

    /// One `x` with `A·x = b`. Which one is unspecified, but repeatable.
    ///
    /// # Errors
    /// [`Error::NoSolution`] with a witness, or [`Error::ShapeMismatch`] unless `b` has an entry for each row.
    pub fn solve<'a>(&self, b: impl Into<BitSlice<'a>>) -> Result<BitVec, Error> {
        let b = b.into();
        solve::check_right_hand_side(self, b)?;
        self.factor().solve(b)
    }
}
