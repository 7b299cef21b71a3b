//! All solutions of `A·x = b`: one of them plus the null space.

use super::Coset;
use crate::bits::matrix::BitMatrix;
use crate::bits::slice::BitSlice;
use crate::dense::basis::Basis;
use crate::dense::factor::Factorization;
use crate::error::Error;
use crate::memory::{MemoryLimit, allocated};
use crate::sparse::factor::SparseFactorization;
use crate::sparse::matrix::SparseMatrix;

impl Factorization {
    /// Every `x` with `A·x = b`.
    ///
    /// # Errors
    /// As for [`solve`](Self::solve).
    pub fn solutions<'a>(&self, b: impl Into<BitSlice<'a>>) -> Result<Coset, Error> {
        self.try_solutions(b, MemoryLimit::UNLIMITED)
    }

    /// [`solutions`](Self::solutions), with the null space expanded within a memory limit.
    pub fn try_solutions<'a>(
        &self,
        b: impl Into<BitSlice<'a>>,
        limit: MemoryLimit,
    ) -> Result<Coset, Error> {
        Ok(Coset::from_basis(self.solve(b)?, self.try_null_space(limit)?))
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
        self.try_solutions(b, MemoryLimit::UNLIMITED)
    }

    /// [`solutions`](Self::solutions), with the null space expanded within a memory limit.
    pub fn try_solutions<'a>(
        &self,
        b: impl Into<BitSlice<'a>>,
        limit: MemoryLimit,
    ) -> Result<Coset, Error> {
        self.factor().try_solutions(b, limit)
    }
}

impl Basis {
    /// Every solution of the equations kept.
    #[track_caller]
    pub fn solutions(&self) -> Coset {
        allocated(self.try_solutions(MemoryLimit::UNLIMITED))
    }

    /// [`solutions`](Self::solutions), with the null space expanded within a memory limit.
    pub fn try_solutions(&self, limit: MemoryLimit) -> Result<Coset, Error> {
        Ok(Coset::from_basis(self.solution(), self.system().0.try_null_space(limit)?))
    }
}

impl SparseFactorization {
    /// Every `x` with `A·x = b`.
    ///
    /// # Errors
    /// As for [`solve`](Self::solve).
    pub fn solutions<'a>(&self, b: impl Into<BitSlice<'a>>) -> Result<Coset, Error> {
        self.try_solutions(b, MemoryLimit::UNLIMITED)
    }

    /// [`solutions`](Self::solutions) within a memory limit.
    pub fn try_solutions<'a>(
        &self,
        b: impl Into<BitSlice<'a>>,
        limit: MemoryLimit,
    ) -> Result<Coset, Error> {
        Ok(Coset::from_basis(self.solve(b)?, self.try_null_space(limit)?))
    }
}

impl SparseMatrix {
    /// Every `x` with `A·x = b`.
    ///
    /// # Errors
    /// As for [`SparseFactorization::solve`].
    pub fn solutions<'a>(&self, b: impl Into<BitSlice<'a>>) -> Result<Coset, Error> {
        self.try_solutions(b, MemoryLimit::UNLIMITED)
    }

    /// [`solutions`](Self::solutions) within a memory limit.
    pub fn try_solutions<'a>(
        &self,
        b: impl Into<BitSlice<'a>>,
        limit: MemoryLimit,
    ) -> Result<Coset, Error> {
        self.try_factor(limit)?.try_solutions(b, limit)
    }
}
