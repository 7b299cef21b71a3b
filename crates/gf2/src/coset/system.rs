//! A dense or a sparse factorization behind the same questions.

use super::Coset;
use super::matrix::Matrix;
use crate::bits::{BitMatrix, BitSlice, BitVec};
use crate::dense::factor::Factorization;
use crate::error::Error;
use crate::memory::MemoryLimit;
use crate::sparse::factor::SparseFactorization;
use crate::sparse::matrix::SparseMatrix;

/// The equations `A·x = b`, factored once for any `b`, whether `A` is dense or sparse.
///
/// ```
/// use gf2::{BitMatrix, BitVec, MemoryLimit, SparseMatrix, System};
///
/// let dense: BitMatrix = "110\n011".parse()?;
/// let (sparse, b) = (SparseMatrix::from_dense(&dense)?, "11".parse::<BitVec>()?);
/// let limit = MemoryLimit::bytes(1 << 20);
/// for system in [System::new(dense, limit)?, System::new(sparse, limit)?] {
///     assert_eq!((system.rank(), system.nullity()), (2, 1));
///     assert_eq!(system.solutions(&b)?.lightest()?.to_string(), "010");
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct System {
    factors: Factors,
    limit: MemoryLimit,
}

#[derive(Clone, Debug)]
enum Factors {
    Dense(Factorization),
    Sparse(Box<SparseFactorization>),
}

impl System {
    /// Factors a matrix, within a limit that then holds for each answer too.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`] if the factors do not fit.
    pub fn new(matrix: impl Into<Matrix>, limit: MemoryLimit) -> Result<Self, Error> {
        match matrix.into() {
            Matrix::Dense(dense) => {
                Ok(Self { factors: Factors::Dense(dense.try_into_factorization(limit)?), limit })
            }
            Matrix::Sparse(sparse) => Self::of_sparse(&sparse, limit),
        }
    }

    pub(super) fn of_sparse(matrix: &SparseMatrix, limit: MemoryLimit) -> Result<Self, Error> {
        Ok(Self { factors: Factors::Sparse(Box::new(matrix.try_factor(limit)?)), limit })
    }

    pub(crate) fn sparse(&self) -> Option<&SparseFactorization> {
        match &self.factors {
            Factors::Dense(_) => None,
            Factors::Sparse(sparse) => Some(sparse),
        }
    }

    /// The number of equations.
    pub fn nrows(&self) -> usize {
        match &self.factors {
            Factors::Dense(dense) => dense.nrows(),
            Factors::Sparse(sparse) => sparse.nrows(),
        }
    }

    /// The number of unknowns.
    pub fn ncols(&self) -> usize {
        match &self.factors {
            Factors::Dense(dense) => dense.ncols(),
            Factors::Sparse(sparse) => sparse.ncols(),
        }
    }

    /// The number of independent equations.
    pub fn rank(&self) -> usize {
        match &self.factors {
            Factors::Dense(dense) => dense.rank(),
            Factors::Sparse(sparse) => sparse.rank(),
        }
    }

    /// The dimension of the null space: unknowns minus rank.
    pub fn nullity(&self) -> usize {
        self.ncols() - self.rank()
    }

    /// One `x` with `A·x = b`. Which one is unspecified, but repeatable.
    ///
    /// # Errors
    /// [`Error::NoSolution`] with a witness, [`Error::ShapeMismatch`] unless `b` has an entry for
    /// each equation, or [`Error::OutOfMemory`] if `x` does not fit.
    pub fn solve<'a>(&self, b: impl Into<BitSlice<'a>>) -> Result<BitVec, Error> {
        match &self.factors {
            Factors::Dense(dense) => dense.solve(b),
            Factors::Sparse(sparse) => sparse.solve(b),
        }
    }

    /// For each row `b` of `right_hand_sides`, one `x` with `A·x = b`, or `None` if there is none.
    ///
    /// # Errors
    /// [`Error::ShapeMismatch`] unless each has an entry for each equation, or
    /// [`Error::OutOfMemory`] if the solutions do not fit.
    pub fn solve_many(&self, right_hand_sides: &BitMatrix) -> Result<Vec<Option<BitVec>>, Error> {
        match &self.factors {
            Factors::Dense(dense) => dense.try_solve_many(right_hand_sides, self.limit),
            Factors::Sparse(sparse) => sparse.solve_many(right_hand_sides),
        }
    }

    /// A matrix whose rows are a basis of the `x` with `A·x = 0`. Which basis is unspecified.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`] if it does not fit.
    pub fn null_space(&self) -> Result<BitMatrix, Error> {
        Ok(self.null_space_until(self.room(), None)?.expect("nothing halts it"))
    }

    /// Marks the unknowns on which the solutions of a solvable system differ.
    ///
    /// Past a nullity of 128 it looks at as many scattered null vectors in place of a basis, which
    /// keeps the cost linear. The chance that they all miss an unknown is 2⁻¹²⁸.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`] if those do not fit.
    ///
    /// # Panics
    /// It may, unless `matrix` is the one that was factored.
    pub fn undetermined(&self, matrix: &Matrix) -> Result<BitVec, Error> {
        const SAMPLES: usize = 128;
        let mut marks = BitVec::try_zeros(self.ncols(), self.limit)?;
        if self.nullity() <= SAMPLES {
            self.null_space()?.rows().for_each(|vector| marks |= vector);
            return Ok(marks);
        }
        // For any x, the solution of A·y = A·x differs from it by a null vector.
        let mut points = BitMatrix::try_zeros(self.ncols(), SAMPLES, self.room())?;
        let mut rng = fastrand::Rng::with_seed(0);
        points.words_mut().fill_with(|| rng.u64(..));
        let starts = points.try_transpose(self.room())?;
        let sides = matrix.try_mul(&points.into(), self.room())?.try_transpose(self.room())?;
        for (y, x) in self.solve_many(&sides)?.into_iter().zip(starts.rows()) {
            marks |= y.expect("x is a solution") ^ x;
        }
        Ok(marks)
    }

    /// The rows of the [`null_space`](Self::null_space), one at a time.
    pub(crate) fn null_vectors(&self) -> Box<dyn Iterator<Item = BitVec> + '_> {
        match &self.factors {
            Factors::Dense(dense) => Box::new(dense.null_vectors()),
            Factors::Sparse(sparse) => Box::new(sparse.null_vectors()),
        }
    }

    /// What the factors leave of the limit. Dense ones lie in the memory of their matrix.
    pub(crate) fn room(&self) -> MemoryLimit {
        self.limit.beside(self.sparse().map_or(0, SparseFactorization::memory) as u128)
    }

    /// [`null_space`](Self::null_space) within `limit`, or `None` soon after `halt` says so.
    pub(crate) fn null_space_until(
        &self,
        limit: MemoryLimit,
        halt: Option<&(dyn Fn() -> bool + Sync)>,
    ) -> Result<Option<BitMatrix>, Error> {
        match &self.factors {
            Factors::Dense(dense) => dense.null_space_until(limit, halt),
            Factors::Sparse(sparse) => sparse.null_space_until(limit, halt.unwrap_or(&|| false)),
        }
    }

    /// Every `x` with `A·x = b`.
    ///
    /// # Errors
    /// Those of [`solve`](Self::solve) and [`null_space`](Self::null_space).
    pub fn solutions<'a>(&self, b: impl Into<BitSlice<'a>>) -> Result<Coset, Error> {
        Ok(Coset::from_basis(self.solve(b)?, self.null_space()?))
    }
}
