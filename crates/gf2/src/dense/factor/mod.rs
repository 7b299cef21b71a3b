//! Gaussian elimination, and all that follows from it.
//!
//! [`ple`] factors the matrix, on the base case in [`panel`] and with a short cut in
//! [`zero_columns`]. [`solve`] answers questions about single vectors, [`many`] solves for many at
//! once, and [`reduced`] answers those whose answer is a matrix.

mod many;
mod panel;
mod ple;
mod reduced;
mod solve;
mod triangular;
mod zero_columns;

use self::ple::{Pivots, copy};
use crate::bits::{BitMatrix, BitSlice, BitVec};
use crate::dense::engine::{Engine, work};
use crate::error::Error;
use crate::kernel::view::ViewMut;
use crate::kernel::words::ones_of;
use crate::memory::{MemoryLimit, allocated, matrix_bytes};
use crate::watch::Stage;

/// A pivot's column, swap and transform take a word each, in lists that may have doubled.
const PIVOT_BYTES: u128 = 40;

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
    pivots: Pivots,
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

    /// The memory that this holds.
    pub(crate) fn bytes(&self) -> u128 {
        matrix_bytes(self.nrows(), self.ncols()) + self.pivot_bytes()
    }

    /// The memory that this holds beside the matrix's own.
    pub(crate) fn pivot_bytes(&self) -> u128 {
        PIVOT_BYTES * self.rank() as u128
    }

    /// The columns that are not pivots, in order.
    pub(crate) fn free_columns(&self) -> impl Iterator<Item = usize> {
        let masks = reduced::free_masks(&self.pivots.panels, self.ncols()).enumerate();
        masks.flat_map(|(word, mask)| ones_of(mask).map(move |bit| word * 64 + bit))
    }
}

/// Elimination. Each of these factors the matrix anew: to ask more than one question, keep the
/// [`Factorization`].
///
/// The limit of a `try_` form covers the working copy, the result and all temporaries, but not the
/// matrix itself. Past it the error is [`Error::OutOfMemory`].
impl BitMatrix {
    /// Factors a copy of the matrix.
    pub fn factor(&self) -> Factorization {
        allocated(self.try_factor(MemoryLimit::UNLIMITED))
    }

    /// [`factor`](Self::factor) within a memory limit.
    ///
    /// ```
    /// use gf2::{BitMatrix, MemoryLimit};
    ///
    /// let a = BitMatrix::identity(4000); // 2 MB
    /// assert_eq!(a.try_factor(MemoryLimit::bytes(3_000_000))?.rank(), 4000);
    /// assert!(a.try_factor(MemoryLimit::bytes(1_000_000)).is_err());
    /// # Ok::<(), gf2::Error>(())
    /// ```
    pub fn try_factor(&self, limit: MemoryLimit) -> Result<Factorization, Error> {
        let (nrows, ncols) = (self.nrows(), self.ncols());
        limit.check(matrix_bytes(nrows, ncols))?;
        eliminate(nrows, ncols, limit, |engine| {
            if let Some((mut padded, engine)) = engine.padded_result(nrows, self.stride()) {
                copy(engine, padded.view_mut(), self.view());
                let pivots = decompose(engine, padded.view_mut(), ncols);
                return Ok((padded.into_matrix(ncols), pivots));
            }
            let mut factors = self.try_clone(engine.room)?;
            let engine = engine.within(engine.room.beside(matrix_bytes(nrows, ncols)));
            let pivots = decompose(engine, factors.view_mut(), ncols);
            Ok((factors, pivots))
        })
    }

    /// [`factor`](Self::factor) in the memory of this matrix.
    pub fn into_factorization(self) -> Factorization {
        allocated(self.try_into_factorization(MemoryLimit::UNLIMITED))
    }

    /// [`try_factor`](Self::try_factor) in the matrix's own memory. It needs a few words for each
    /// pivot, and is faster with room for half the matrix.
    pub fn try_into_factorization(mut self, limit: MemoryLimit) -> Result<Factorization, Error> {
        let (nrows, ncols) = (self.nrows(), self.ncols());
        eliminate(nrows, ncols, limit, |engine| {
            let pivots = decompose(engine, self.view_mut(), ncols);
            Ok((self, pivots))
        })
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
        allocated(self.factor().into_rref(MemoryLimit::UNLIMITED))
    }

    pub(crate) fn into_rref(self) -> Self {
        allocated(self.try_into_rref(MemoryLimit::UNLIMITED))
    }

    /// [`rref`](Self::rref) in the matrix's own memory, within a limit that has to hold the pivots, and
    /// the free columns that stand among them.
    pub fn try_into_rref(self, limit: MemoryLimit) -> Result<Self, Error> {
        let factored = self.try_into_factorization(limit)?;
        let left = limit.beside(factored.pivot_bytes());
        factored.into_rref(left)
    }

    /// The inverse.
    ///
    /// # Errors
    /// [`Error::Singular`] if there is none, and [`Error::ShapeMismatch`] if the matrix is not square.
    pub fn inverse(&self) -> Result<Self, Error> {
        Error::check_square(self.nrows(), self.ncols())?;
        self.try_factor(MemoryLimit::UNLIMITED)?.try_inverse(MemoryLimit::UNLIMITED)
    }

    /// A matrix whose rows are a basis of the `x` with `A·x = 0`. Which basis is unspecified.
    #[must_use]
    pub fn null_space(&self) -> Self {
        allocated(self.try_null_space(MemoryLimit::UNLIMITED))
    }

    /// [`null_space`](Self::null_space) within a memory limit.
    pub fn try_null_space(&self, limit: MemoryLimit) -> Result<Self, Error> {
        let factored = self.try_factor(limit)?;
        factored.try_null_space(limit.beside(factored.bytes()))
    }

    /// One `x` with `A·x = b`. Which one is unspecified, but repeatable.
    ///
    /// # Errors
    /// [`Error::NoSolution`] with a witness, or [`Error::ShapeMismatch`] unless `b` has an entry for each row.
    pub fn solve<'a>(&self, b: impl Into<BitSlice<'a>>) -> Result<BitVec, Error> {
        let b = b.into();
        Error::check_right_hand_side(self.nrows(), b.len())?;
        self.factor().solve(b)
    }
}

/// Sets room aside for the pivots, and has `factor` find them and the factors.
fn eliminate(
    nrows: usize,
    ncols: usize,
    limit: MemoryLimit,
    factor: impl FnOnce(Engine) -> Result<(BitMatrix, Pivots), Error> + Send,
) -> Result<Factorization, Error> {
    let (short, long) = (nrows.min(ncols), nrows.max(ncols));
    limit.check(PIVOT_BYTES * short as u128)?;
    let room = limit.beside(PIVOT_BYTES * short as u128);
    let stage = Stage::begin("eliminating", work(short, short, long - short / 3) / 2);
    let (factors, pivots) = Engine::run(work(nrows, short / 3, ncols), |engine| {
        factor(engine.within(room).reporting(&stage))
    })?;
    Ok(Factorization { factors, pivot_columns: pivots.columns(), pivots })
}

fn decompose(engine: Engine, mut matrix: ViewMut<'_>, ncols: usize) -> Pivots {
    zero_columns::decompose(engine, matrix.reborrow(), ncols)
        .unwrap_or_else(|| ple::decompose(engine, matrix, ncols))
}
