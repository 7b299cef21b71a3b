//! What can go wrong: [`Error`] in the mathematics, [`ParseError`] in text.
//!
//! Errors carry witnesses, so this file names [`BitVec`]: the one import that goes up the layers.

use std::fmt;

use crate::bits::BitVec;

/// Why a calculation has no result.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// `A·x = b` has no solution.
    #[non_exhaustive]
    NoSolution {
        /// A set of equations that add up to `0 = 1`: a `y` with `yᵀA = 0` and `yᵀb = 1`.
        witness: BitVec,
    },
    /// A square matrix has no inverse.
    #[non_exhaustive]
    Singular {
        /// Its rank, which is less than its size.
        rank: usize,
    },
    /// Two sizes that have to agree do not.
    #[non_exhaustive]
    ShapeMismatch {
        /// The size that would have fitted.
        expected: usize,
        /// The size that was given.
        found: usize,
        /// What was counted, such as `"entries in the right-hand side"`.
        what: &'static str,
    },
    /// An entry lies outside its matrix.
    #[non_exhaustive]
    OutOfRange {
        /// Its row or column, counted from 0.
        index: usize,
        /// The number of rows or columns.
        len: usize,
        /// `"row"` or `"column"`.
        what: &'static str,
    },
    /// A [`SparseMatrix`](crate::SparseMatrix) would have more of something than 32 bits count.
    #[non_exhaustive]
    TooLarge {
        /// `"rows"`, `"columns"` or `"entries"`.
        what: &'static str,
    },
    /// The result or the working set does not fit a [`MemoryLimit`](crate::MemoryLimit).
    #[non_exhaustive]
    OutOfMemory {
        /// The bytes asked for, with those held already. Later steps might have needed more.
        needed: u128,
        /// The limit in bytes, or `None` where the system refused them.
        limit: Option<usize>,
    },
    /// Two checks of a quantum code do not commute.
    #[non_exhaustive]
    NotCommuting {
        /// Their rows, counted from 0: for a CSS code, one of each matrix.
        rows: [usize; 2],
    },
    /// Proving a vector the lightest takes more than a fixed budget of work.
    ///
    /// A [`Search`](crate::Search) goes on for as long as it is told to.
    #[non_exhaustive]
    BudgetExhausted {
        /// The lightest vector found.
        best: BitVec,
        /// No vector is lighter than this.
        lower_bound: u64,
    },
}

impl Error {
    /// The proof that a system has no solution, if that is what this error says.
    pub fn witness(&self) -> Option<&BitVec> {
        match self {
            Self::NoSolution { witness } => Some(witness),
            _ => None,
        }
    }

    /// An [`Error::ShapeMismatch`] unless the sizes agree.
    pub(crate) fn check_size(
        what: &'static str,
        expected: usize,
        found: usize,
    ) -> Result<(), Self> {
        if expected == found {
            return Ok(());
        }
        Err(Self::ShapeMismatch { expected, found, what })
    }

    pub(crate) fn check_right_hand_side(nrows: usize, len: usize) -> Result<(), Self> {
        Self::check_size("entries in the right-hand side", nrows, len)
    }

    pub(crate) fn check_square(nrows: usize, ncols: usize) -> Result<(), Self> {
        Self::check_size("columns for a square matrix", nrows, ncols)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSolution { .. } => f.write_str("the system has no solution"),
            Self::Singular { rank } => write!(f, "the matrix has no inverse: its rank is {rank}"),
            Self::ShapeMismatch { expected, found, what } => {
                write!(f, "expected {expected} {what}, found {found}")
            }
            Self::OutOfRange { index, len, what } => {
                write!(f, "{what} {index}, counted from 0, is outside a matrix of {len} {what}s")
            }
            Self::TooLarge { what } => {
                write!(f, "a sparse matrix holds at most {} {what}", u32::MAX)
            }
            Self::OutOfMemory { needed, limit } => {
                let size = ByteSize(*needed).to_string();
                write!(f, "this needs {size} of memory, ")?;
                let Some(limit) = limit.map(|limit| limit as u128) else {
                    return f.write_str("more than the system gives");
                };
                // Rounded, the two may look alike.
                if ByteSize(limit).to_string() == size {
                    write!(f, "{} ", ByteSize(needed.saturating_sub(limit)))?;
                }
                write!(f, "past the limit of {}", ByteSize(limit))
            }
            Self::NotCommuting { rows: [x, z] } => {
                write!(f, "the checks in rows {x} and {z}, counted from 0, do not commute")
            }
            Self::BudgetExhausted { best, lower_bound } => write!(
                f,
                "the budget of work ran out before the lightest vector was proven: \
                 its weight is between {lower_bound} and {}",
                best.count_ones()
            ),
        }
    }
}

impl std::error::Error for Error {}

/// A number of bytes, displayed in the unit that suits it.
struct ByteSize(u128);

impl fmt::Display for ByteSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const UNITS: [&str; 6] = ["KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
        // What would round to 1024.0 of one unit is 1.0 of the next.
        let rounded = self.0.saturating_add(self.0 / 20_479).max(1);
        match (rounded.ilog2() as usize / 10).min(UNITS.len()) {
            0 if self.0 == 1 => f.write_str("1 byte"),
            0 => write!(f, "{} bytes", self.0),
            power => {
                let scaled = self.0 as f64 / 1024_f64.powi(power as i32);
                write!(f, "{scaled:.1} {}", UNITS[power - 1])
            }
        }
    }
}

/// A mistake in text, and where it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    line: usize,
    column: usize,
    message: String,
}

impl ParseError {
    pub(crate) fn new(line: usize, column: usize, message: impl Into<String>) -> Self {
        Self { line, column, message: message.into() }
    }

    /// The line, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The character within the line, counted from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// What was expected and what was found, without the place.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.message)
    }
}

impl std::error::Error for ParseError {}
