//! What follows in a few lines from products and elimination.

use std::ops::Mul;

use crate::bits::{BitMatrix, BitSlice, BitVec};
use crate::dense::engine::{Engine, work};
use crate::dense::product::mul_add;
use crate::error::Error;
use crate::kernel::view::{View, ViewMut};
use crate::kernel::words;
use crate::memory::{MemoryLimit, allocated};

impl BitMatrix {
    /// The matrix times itself, by repeated squaring. Power 0 is the identity.
    ///
    /// ```
    /// // A shift register of four bits with the longest period.
    /// let step: gf2::BitMatrix = "0100\n0010\n0001\n1100".parse()?;
    /// assert_eq!(step.pow(15)?, gf2::BitMatrix::identity(4));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::ShapeMismatch`] if the matrix is not square.
    pub fn pow(&self, exponent: u64) -> Result<Self, Error> {
        Error::check_square(self.nrows(), self.ncols())?;
        let Some(top) = exponent.checked_ilog2() else { return Ok(Self::identity(self.nrows())) };
        Ok((0..top).rev().fold(self.clone(), |power, bit| {
            let square = &power * &power;
            if exponent >> bit & 1 == 1 { square * self } else { square }
        }))
    }

    /// The Kronecker product: a copy of `other` in place of each one.
    ///
    /// ```
    /// let (a, b): (gf2::BitMatrix, gf2::BitMatrix) = ("10\n11".parse()?, "101".parse()?);
    /// assert_eq!(a.kronecker(&b).to_string(), "101000\n101101");
    /// # Ok::<(), gf2::ParseError>(())
    /// ```
    #[must_use]
    #[track_caller]
    pub fn kronecker(&self, other: &Self) -> Self {
        allocated(self.try_kronecker(other, MemoryLimit::UNLIMITED))
    }

    /// [`kronecker`](Self::kronecker) within a memory limit.
    pub fn try_kronecker(&self, other: &Self, limit: MemoryLimit) -> Result<Self, Error> {
        let (height, width) = (other.nrows(), other.ncols());
        let shape = self.nrows().checked_mul(height).zip(self.ncols().checked_mul(width));
        let (nrows, ncols) = shape.ok_or(Error::OutOfMemory { needed: u128::MAX, limit: None })?;
        let mut product = Self::try_zeros(nrows, ncols, limit)?;
        for (index, row) in product.rows_mut().enumerate() {
            let pattern = other.row(index % height).as_words();
            for col in self.row(index / height).iter_ones() {
                words::xor_bits(row, col * width, pattern, 0, width);
            }
        }
        Ok(product)
    }

    /// A matrix whose rows are a basis of the `y` with `y·A = 0`: the sets of rows that add up to
    /// zero. Which basis is unspecified.
    #[must_use]
    #[track_caller]
    pub fn left_null_space(&self) -> Self {
        self.transpose().into_factorization().null_space()
    }
}

/// `x·A`: the sum of the rows that `x` selects. Panics unless `x` has an entry for each row.
impl Mul<&BitMatrix> for BitSlice<'_> {
    type Output = BitVec;

    #[track_caller]
    fn mul(self, matrix: &BitMatrix) -> BitVec {
        allocated(Error::check_size("entries in the vector", matrix.nrows(), self.len()));
        let (mut product, x) = (BitVec::zeros(matrix.ncols()), self.as_words());
        let sum = ViewMut::new(product.words_mut(), 1, matrix.stride());
        Engine::run(work(1, matrix.nrows(), matrix.ncols()), |engine| {
            mul_add(engine, sum, View::new(x, 1, x.len()), matrix.view());
        });
        product
    }
}

/// As for a row.
impl Mul<&BitMatrix> for &BitVec {
    type Output = BitVec;

    #[track_caller]
    fn mul(self, matrix: &BitMatrix) -> BitVec {
        self.as_slice() * matrix
    }
}

/// As for a row, so that products chain.
impl Mul<&BitMatrix> for BitVec {
    type Output = Self;

    #[track_caller]
    fn mul(self, matrix: &BitMatrix) -> Self {
        self.as_slice() * matrix
    }
}
