//! MatrixMarket, alist, SMS and quasi-cyclic files.
//!
//! A [`Reader`] reads each from any stream. [`BitMatrix`](crate::BitMatrix) and [`SparseMatrix`]
//! write the first two with `write_matrix_market` and `write_alist`.
//!
//! ```
//! use gf2::formats::Reader;
//!
//! let file = "%%MatrixMarket matrix coordinate integer general\n2 3 3\n1 1 1\n1 3 -7\n2 2 4\n";
//! let matrix = Reader::new(file.as_bytes()).matrix_market()?.into_dense();
//! assert_eq!(matrix.to_string(), "101\n000");
//!
//! let mut alist = Vec::new();
//! matrix.write_alist(&mut alist)?;
//! assert_eq!(Reader::new(&alist[..]).alist()?.to_dense(), matrix);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod alist;
mod banner;
mod error;
mod field;
mod lines;
mod matrix_market;
mod number;
mod quasi_cyclic;
mod sms;
mod write;

use std::io::Read;

pub use self::error::ReadError;
pub use self::field::other_field;
use self::lines::{Limits, Lines};
pub use self::number::is_odd;
pub use crate::coset::matrix::Matrix;
use crate::memory::MemoryLimit;
use crate::sparse::matrix::SparseMatrix;

/// Reads one matrix from a stream, which it buffers.
///
/// Lines end in LF or CR LF, white space splits their words, and blank lines are skipped. Rows
/// and columns each number at most `u32::MAX`. No input makes a reader panic.
///
/// ```
/// use gf2::MemoryLimit;
/// use gf2::formats::{ReadError, Reader};
///
/// let file = "%%MatrixMarket matrix array real general\n1000000 1000000\n";
/// let reader = Reader::new(file.as_bytes()).memory_limit(MemoryLimit::bytes(1 << 30));
/// assert!(matches!(reader.matrix_market(), Err(ReadError::TooLarge { line: 2, .. })));
/// ```
#[derive(Debug)]
#[must_use]
pub struct Reader<R> {
    input: R,
    limits: Limits,
}

impl<R: Read> Reader<R> {
    /// A reader without limits.
    pub fn new(input: R) -> Self {
        Self { input, limits: Limits::default() }
    }

    /// Keeps the matrix, and what it takes to build it, within `limit`.
    pub fn memory_limit(mut self, limit: MemoryLimit) -> Self {
        self.limits.memory = limit;
        self
    }

    /// Says that the input has at most this many bytes, so that a header that promises far more
    /// is refused at once.
    pub fn input_len(mut self, bytes: u64) -> Self {
        self.limits.input_len = Some(bytes);
        self
    }

    /// Says whether the entries count mod 2 whatever the comments say. Otherwise a comment that
    /// names another field, such as `% Field: GF(7)`, is refused.
    pub fn ignore_comments(mut self, ignores: bool) -> Self {
        self.limits.ignores_comments = ignores;
        self
    }

    /// Says whether a MatrixMarket file may be `coordinate complex general`, as QDistRnd writes a stabilizer
    /// code. Its real parts are then the left half of a matrix of twice the width, and its imaginary parts the right.
    pub fn complex_as_halves(mut self, allows: bool) -> Self {
        self.limits.allows_complex = allows;
        self
    }

    /// Reads a MatrixMarket file.
    ///
    /// | Part | Accepted |
    /// |---|---|
    /// | banner | `%%MatrixMarket matrix` or `%MatrixMarket matrix`, in either letter case; `vector` in place of `matrix` gives one column |
    /// | layout | `coordinate`, counted from 1; `array`, by columns, a value a line |
    /// | field | `pattern` (not in an array), `integer`, `unsigned-integer`, `real` or `double` |
    /// | symmetry | `general`; `symmetric`, with the diagonal and one triangle; `skew-symmetric`, without the diagonal |
    /// | comments | lines that start with `%`, anywhere |
    ///
    /// Values are whole numbers of any size, read exactly and taken mod 2. Repeated entries add.
    /// Coordinates give a sparse matrix, unless they are so many that a dense one is smaller.
    ///
    /// # Errors
    /// Among the [`ReadError::Parse`] are a fraction, and a symmetric file that lists both triangles.
    pub fn matrix_market(mut self) -> Result<Matrix, ReadError> {
        matrix_market::read(&mut Lines::new(&mut self.input, self.limits))
    }

    /// Reads an alist file, whose columns come first.
    ///
    /// | Lines | Hold |
    /// |---|---|
    /// | 1 | the number of columns, then of rows |
    /// | 2 | the largest weight of a column, then of a row |
    /// | 3 and 4 | the weight of each column; of each row |
    /// | one for each column | the rows of its ones, from 1, padded with zeros or not |
    /// | one for each row | the columns of its ones, likewise |
    ///
    /// A file may also go from line 2 straight to the lists of its columns, and end after those.
    /// A `#` starts a comment, here and in the formats below.
    ///
    /// A file that was written rows first reads as the transpose, and nothing in it says so.
    ///
    /// # Errors
    /// Among the [`ReadError::Parse`] are an index that a list repeats, and any disagreement
    /// between the weights, the columns and the rows.
    pub fn alist(mut self) -> Result<SparseMatrix, ReadError> {
        alist::read(&mut Lines::new(&mut self.input, self.limits).with_comments())
    }

    /// Reads LinBox's SMS: `ROWS COLS M`, lines `ROW COL VALUE` that count from 1, and `0 0 0`.
    ///
    /// The letter may also be `I`, `R` or `P`, in either case. Whole values and repeated entries add
    /// mod 2.
    pub fn sms(mut self) -> Result<SparseMatrix, ReadError> {
        sms::read(&mut Lines::new(&mut self.input, self.limits).with_comments())
    }

    /// Reads a quasi-cyclic matrix: the numbers of block columns and block rows and the size Z of
    /// a block, and then a line of shifts for each block row.
    ///
    /// Row `i` of a block has its one in column `i + shift` mod Z, and `-1` is a block of zeros.
    /// AFF3CT's last line of puncturing marks is passed over.
    ///
    /// ```
    /// let matrix = gf2::formats::Reader::new(&b"2 1 2\n1 -1\n"[..]).quasi_cyclic()?;
    /// assert_eq!(matrix.to_dense().to_string(), "0100\n1000");
    /// # Ok::<(), gf2::formats::ReadError>(())
    /// ```
    pub fn quasi_cyclic(mut self) -> Result<SparseMatrix, ReadError> {
        quasi_cyclic::read(&mut Lines::new(&mut self.input, self.limits).with_comments())
    }
}
