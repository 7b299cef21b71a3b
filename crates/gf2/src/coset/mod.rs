//! An offset plus a span: the solutions of a system, or every state that some moves can reach.
//!
//! [`system`] gives the coset of either kind of [`matrix`], dense or sparse.

mod disjoint;
mod independent;
mod iter;
pub(crate) mod matrix;
mod solutions;
pub(crate) mod system;

pub(crate) use disjoint::disjoint_rows;
pub use iter::CosetIter;

use crate::bits::{BitMatrix, BitSlice, BitVec};
use crate::error::Error;
use crate::kernel::words;

/// The vectors `offset + x`, for every `x` in the span of some generators.
///
/// ```
/// use gf2::Coset;
///
/// let coset = Coset::new("1101".parse()?, "1100\n0110\n1010".parse()?)?;
/// assert_eq!(coset.dim(), 2);
/// assert_eq!(coset.iter().count(), 4);
/// assert_eq!(coset.lightest()?.to_string(), "0001");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Coset {
    pub(crate) offset: BitVec,
    pub(crate) basis: BitMatrix,
}

impl Coset {
    /// The coset of `offset` and the rows of `generators`, which may be dependent or zero.
    ///
    /// Pass the generators as they arise, not reduced: a search profits from those that share no
    /// position.
    ///
    /// Dependent rows are dropped in place, at the cost of one elimination at most. Long rows are
    /// not copied, and cost next to nothing if their first entries show them to be independent.
    ///
    /// # Errors
    /// [`Error::ShapeMismatch`] if the generators and the offset differ in length.
    pub fn new(offset: BitVec, generators: BitMatrix) -> Result<Self, Error> {
        Error::check_size("entries in a generator", offset.len(), generators.ncols())?;
        Ok(Self::from_basis(offset, independent::basis_among(generators)))
    }

    /// The coset of rows that are known to be independent.
    #[inline]
    pub(crate) fn from_basis(offset: BitVec, basis: BitMatrix) -> Self {
        debug_assert_eq!(offset.len(), basis.ncols());
        Self { offset, basis }
    }

    /// The number of entries in each vector.
    #[inline]
    #[expect(clippy::len_without_is_empty, reason = "a coset is never empty")]
    pub fn len(&self) -> usize {
        self.offset.len()
    }

    /// The dimension: the coset holds `2^dim` vectors.
    #[inline]
    pub fn dim(&self) -> usize {
        self.basis.nrows()
    }

    /// One vector of the coset.
    #[inline]
    pub fn offset(&self) -> &BitVec {
        &self.offset
    }

    /// Independent rows that span the differences between the coset's vectors.
    #[inline]
    pub fn basis(&self) -> &BitMatrix {
        &self.basis
    }

    /// Whether `vector` is in the coset. One of another length is not. Costs an elimination.
    pub fn contains<'a>(&self, vector: impl Into<BitSlice<'a>>) -> bool {
        let mut rows = self.basis.clone();
        if rows.push_row(vector).is_err() {
            return false;
        }
        words::xor(rows.row_mut(self.dim()), self.offset.as_words());
        rows.into_factorization().rank() == self.dim()
    }

    /// Every vector once, lazily, in Gray order: each differs from the last by one row of the
    /// [`basis`](Self::basis). The order is repeatable, but otherwise unspecified.
    pub fn iter(&self) -> CosetIter<'_> {
        self.into_iter()
    }
}
