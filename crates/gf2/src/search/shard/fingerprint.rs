//! 64 bits that tell one problem from another. Records store them, so they never change.

use crate::bits::{BitMatrix, BitVec};
use crate::coset::Coset;
use crate::coset::matrix::Matrix;
use crate::kernel::words::mix;

/// A hash of a problem, by which a [`Merge`](super::Merge) refuses the records of another.
///
/// It is the same on every machine and in every release. It guards against mistakes, not forgery.
///
/// ```
/// use gf2::shard::Fingerprint;
/// use gf2::{BitMatrix, SparseMatrix};
///
/// let dense: BitMatrix = "110\n011".parse()?;
/// let sparse = SparseMatrix::from_dense(&dense)?;
/// let distance = Fingerprint::new("distance");
/// assert_eq!(distance.matrix(&dense.into()), distance.matrix(&sparse.into()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct Fingerprint(u64);

impl Fingerprint {
    /// Starts from a word for what is asked. The other calls add what it is asked of.
    pub fn new(question: &str) -> Self {
        Self(0).numbers(question.bytes().map(u64::from))
    }

    /// Adds a matrix, dense or sparse alike.
    pub fn matrix(self, matrix: &Matrix) -> Self {
        match matrix {
            Matrix::Dense(dense) => self.dense(dense),
            Matrix::Sparse(sparse) => {
                self.entries(sparse.nrows(), sparse.ncols(), sparse.entries())
            }
        }
    }

    /// Adds the matrix with a one at each `(row, col)`, in any order. Repeats cancel.
    pub fn entries(
        self,
        nrows: usize,
        ncols: usize,
        entries: impl IntoIterator<Item = (usize, usize)>,
    ) -> Self {
        let add = |sum, (row, col)| sum ^ mix(mix(row as u64) ^ col as u64);
        self.numbers([nrows as u64, ncols as u64, entries.into_iter().fold(0, add)])
    }

    /// Adds a vector.
    pub fn vector(self, vector: &BitVec) -> Self {
        self.numbers(vector.as_words().iter().copied().chain([vector.len() as u64]))
    }

    /// Adds the [costs](crate::Search::costs) of a search.
    pub fn costs(self, costs: &[u32]) -> Self {
        self.numbers(costs.iter().copied().map(u64::from))
    }

    fn dense(self, matrix: &BitMatrix) -> Self {
        // Rows of no width can be countless.
        let rows = matrix.rows().enumerate().take_while(|_| matrix.ncols() > 0);
        let entries = rows.flat_map(|(at, row)| row.iter_ones().map(move |col| (at, col)));
        self.entries(matrix.nrows(), matrix.ncols(), entries)
    }

    /// Adds a list, and then its length.
    pub(crate) fn numbers(self, numbers: impl IntoIterator<Item = u64>) -> Self {
        let add = |(hash, count), number| (mix(hash ^ number), count + 1);
        let (hash, count) = numbers.into_iter().fold((self.0, 0), add);
        Self(mix(hash ^ count))
    }
}

impl From<u64> for Fingerprint {
    fn from(bits: u64) -> Self {
        Self(bits)
    }
}

impl From<Fingerprint> for u64 {
    fn from(fingerprint: Fingerprint) -> Self {
        fingerprint.0
    }
}

impl Coset {
    /// The fingerprint of this offset and this basis, for a search in [shards](crate::shard).
    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::new("coset").dense(self.basis()).vector(self.offset())
    }
}
