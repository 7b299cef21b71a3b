//! All solutions of `A·x = b`: one of them plus the null space. [`System`] gives them
//! within a memory limit.

use super::Coset;
use super::system::System;
use crate::bits::{BitMatrix, BitSlice};
use crate::dense::basis::Basis;
use crate::dense::factor::Factorization;
use crate::error::Error;
use crate::memory::MemoryLimit;
use crate::sparse::matrix::SparseMatrix;

impl Factorization {
    /// Every `x` with `A·x = b`.
    ///
    /// # Errors
    /// As for [`solve`](Self::solve).
    pub fn solutions<'a>(&self, b: impl Into<BitSlice<'a>>) -> Result<Coset, Error> {
        Ok(Coset::from_basis(self.solve(b)?, self.try_null_space(MemoryLimit::UNLIMITED)?))
    }
}

impl BitMatrix {
    /// Every `x` with `A·x = b`.
    ///
    /// ```
    /// use gf2::{BitMatrix, BitVec};
    ///
    /// let (a, b): (BitMatrix, BitVec) = ("110\n011".parse()?, "11".parse()?);
    /// assert_eq!(a.solutions(&b)?.lightest()?.to_string(), "010");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`solve`](Self::solve).
    pub fn solutions<'a>(&self, b: impl Into<BitSlice<'a>>) -> Result<Coset, Error> {
        self.factor().solutions(b)
    }
}

impl Basis {
    /// Every solution of the equations kept.
    #[track_caller]
    pub fn solutions(&self) -> Coset {
        Coset::from_basis(self.solution(), self.system().0.null_space())
    }
}

impl SparseMatrix {
    /// Every `x` with `A·x = b`.
    ///
    /// # Errors
    /// As for [`solve`](Self::solve).
    pub fn solutions<'a>(&self, b: impl Into<BitSlice<'a>>) -> Result<Coset, Error> {
        System::of_sparse(self, MemoryLimit::UNLIMITED)?.solutions(b)
    }
}
