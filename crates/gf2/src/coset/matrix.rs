//! A matrix that is dense or sparse, with the calls that spare its users a `match`.

use crate::bits::{BitMatrix, BitVec};
use crate::error::Error;
use crate::kernel::words;
use crate::memory::{MemoryLimit, allocated, matrix_bytes};
use crate::sparse::matrix::SparseMatrix;
use crate::watch::Stage;

/// A matrix in the form that suits its file. A [`System`](crate::System) solves either.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Matrix {
    /// Every entry is stored.
    Dense(BitMatrix),
    /// Only the ones are stored.
    Sparse(SparseMatrix),
}

impl Matrix {
    /// The number of rows.
    pub fn nrows(&self) -> usize {
        match self {
            Self::Dense(dense) => dense.nrows(),
            Self::Sparse(sparse) => sparse.nrows(),
        }
    }

    /// The number of columns.
    pub fn ncols(&self) -> usize {
        match self {
            Self::Dense(dense) => dense.ncols(),
            Self::Sparse(sparse) => sparse.ncols(),
        }
    }

    /// The matrix, dense.
    ///
    /// # Panics
    /// If there is no room for it. A few bytes of a sparse file can ask for any size, so use
    /// [`try_into_dense`](Self::try_into_dense) on a file from elsewhere.
    #[track_caller]
    pub fn into_dense(self) -> BitMatrix {
        allocated(self.try_into_dense(MemoryLimit::UNLIMITED))
    }

    /// [`into_dense`](Self::into_dense) within a memory limit.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`] if a sparse matrix does not fit once it is dense.
    pub fn try_into_dense(self, limit: MemoryLimit) -> Result<BitMatrix, Error> {
        match self {
            Self::Dense(dense) => Ok(dense),
            Self::Sparse(sparse) => sparse.try_to_dense(limit),
        }
    }

    /// The matrix, sparse, within a memory limit.
    ///
    /// # Errors
    /// Those of [`SparseMatrix::try_from_rows`], for a dense matrix.
    pub fn try_into_sparse(self, limit: MemoryLimit) -> Result<SparseMatrix, Error> {
        match self {
            Self::Dense(dense) => SparseMatrix::try_from_dense(&dense, limit),
            Self::Sparse(sparse) => Ok(sparse),
        }
    }

    /// The matrix with rows and columns exchanged, in the same form, within a memory limit.
    pub fn try_transpose(&self, limit: MemoryLimit) -> Result<Self, Error> {
        match self {
            Self::Dense(dense) => dense.try_transpose(limit).map(Self::Dense),
            Self::Sparse(sparse) => sparse.try_transpose(limit).map(Self::Sparse),
        }
    }

    /// `A` and `b` from the augmented matrix `[A b]`, or `None` if it has no column.
    #[doc(hidden)]
    pub fn try_split_last_column(
        self,
        limit: MemoryLimit,
    ) -> Result<Option<(Self, BitVec)>, Error> {
        let Some(last) = self.ncols().checked_sub(1) else { return Ok(None) };
        let mut b = BitVec::try_zeros(self.nrows(), limit)?;
        let a = match self {
            Self::Dense(mut dense) => {
                dense.rows().enumerate().for_each(|(row, entries)| b.set(row, entries.get(last)));
                dense.truncate_columns(last);
                Self::Dense(dense)
            }
            Self::Sparse(sparse) => {
                sparse.entries().filter(|&(_, col)| col == last).for_each(|(row, _)| b.flip(row));
                let others = sparse.entries().filter(|&(_, col)| col < last);
                Self::Sparse(SparseMatrix::try_from_entries(b.len(), last, others, limit)?)
            }
        };
        Ok(Some((a, b)))
    }

    /// The row and the column of each one, in reading order.
    #[cfg(feature = "search")]
    pub(crate) fn ones(&self) -> Box<dyn Iterator<Item = (usize, usize)> + '_> {
        match self {
            Self::Dense(dense) => Box::new(dense.entries()),
            Self::Sparse(sparse) => Box::new(sparse.entries()),
        }
    }

    /// The product, which is dense, within a memory limit. A sparse factor stays sparse, and costs
    /// a row of the other factor for each of its ones.
    ///
    /// # Errors
    /// Those of [`BitMatrix::try_mul`].
    pub fn try_mul(&self, other: &Self, limit: MemoryLimit) -> Result<BitMatrix, Error> {
        Error::check_size("rows in the right factor", self.ncols(), other.nrows())?;
        match (self, other) {
            (Self::Dense(a), Self::Dense(b)) => a.try_mul(b, limit),
            (Self::Sparse(a), _) => sum_rows(a, other, limit),
            // A·B = (Bᵀ·Aᵀ)ᵀ
            (Self::Dense(a), Self::Sparse(b)) => {
                let held = |ncols| matrix_bytes(ncols, a.nrows());
                let (right, limit) = (self.try_transpose(limit)?, limit.beside(held(a.ncols())));
                let product = sum_rows(&b.try_transpose(limit)?, &right, limit)?;
                product.try_transpose(limit.beside(held(b.ncols())))
            }
        }
    }

    /// The inverse, which is dense, within a memory limit.
    ///
    /// # Errors
    /// Those of [`BitMatrix::inverse`], and [`Error::OutOfMemory`]. A sparse matrix is found to be
    /// [`Error::Singular`] even where an inverse would not have fitted.
    pub fn try_into_inverse(self, limit: MemoryLimit) -> Result<BitMatrix, Error> {
        let size = self.nrows();
        Error::check_square(size, self.ncols())?;
        if let Self::Sparse(sparse) = &self {
            let rank = sparse.try_factor(limit)?.rank();
            if rank < size {
                return Err(Error::Singular { rank });
            }
        }
        // A dense matrix is factored in its own memory; a sparse one needs a dense copy first.
        let made = if matches!(self, Self::Sparse(_)) { matrix_bytes(size, size) } else { 0 };
        limit.check(made + matrix_bytes(size, size))?;
        let factored = self.try_into_dense(limit)?.try_into_factorization(limit.beside(made))?;
        factored.try_inverse(limit.beside(made + factored.pivot_bytes()))
    }
}

/// `a·b`, row by row: each is the sum of the rows of `b` that a row of `a` selects.
fn sum_rows(a: &SparseMatrix, b: &Matrix, limit: MemoryLimit) -> Result<BitMatrix, Error> {
    /// The ones between two reports of progress, each of which reads the clock.
    const BATCH: usize = 256;
    let mut product = BitMatrix::try_zeros(a.nrows(), b.ncols(), limit)?;
    let stage = Stage::begin("multiplying", a.count_ones().div_ceil(BATCH) as u64);
    for (index, (row, inner)) in a.entries().enumerate() {
        let sum = product.row_mut(row);
        match b {
            Matrix::Dense(b) => words::xor(sum, b.row(inner).as_words()),
            Matrix::Sparse(b) => b.row_ones(inner).for_each(|col| words::flip(sum, col)),
        }
        if index % BATCH == 0 {
            stage.advance(1);
        }
    }
    Ok(product)
}

impl From<BitMatrix> for Matrix {
    fn from(dense: BitMatrix) -> Self {
        Self::Dense(dense)
    }
}

impl From<SparseMatrix> for Matrix {
    fn from(sparse: SparseMatrix) -> Self {
        Self::Sparse(sparse)
    }
}
