//! Refusing an allocation before it is made.

use std::fmt;

use bytemuck::Zeroable;

use crate::error::Error;
use crate::kernel::words::words_for;

/// The most memory that one call may allocate.
///
/// Plain calls allocate as `Vec` does. Where a result can outgrow its input there is also a
/// `try_` form, which takes a limit and returns [`Error::OutOfMemory`] instead of aborting.
///
/// ```
/// use gf2::{BitMatrix, MemoryLimit};
///
/// let limit = MemoryLimit::bytes(1 << 20);
/// assert!(BitMatrix::try_zeros(1_000, 1_000, limit).is_ok());
/// assert!(BitMatrix::try_zeros(1_000_000, 1_000_000, limit).is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MemoryLimit(usize);

impl MemoryLimit {
    /// As much as the system gives.
    pub const UNLIMITED: Self = Self(isize::MAX as usize);

    /// A limit of so many bytes.
    pub const fn bytes(bytes: usize) -> Self {
        if bytes < Self::UNLIMITED.0 { Self(bytes) } else { Self::UNLIMITED }
    }

    /// The limit in bytes.
    pub const fn as_bytes(self) -> usize {
        self.0
    }

    /// Checks that `bytes` fit. A `u128` holds any product of two sizes, so callers need not
    /// guard against overflow.
    pub fn check(self, bytes: u128) -> Result<(), Error> {
        if bytes <= self.0 as u128 {
            return Ok(());
        }
        let limit = (self != Self::UNLIMITED).then_some(self.0);
        Err(Error::OutOfMemory { needed: bytes, limit })
    }

    /// A vector of `len` zeros, if the limit and the system both allow it.
    pub(crate) fn zeroed<T: Zeroable>(self, len: u128) -> Result<Vec<T>, Error> {
        let needed = len.saturating_mul(size_of::<T>() as u128);
        self.check(needed)?;
        bytemuck::try_zeroed_vec(len as usize)
            .map_err(|()| Error::OutOfMemory { needed, limit: None })
    }
}

impl Default for MemoryLimit {
    fn default() -> Self {
        Self::UNLIMITED
    }
}

/// The bytes that a dense matrix of this shape takes.
pub(crate) fn matrix_bytes(nrows: usize, ncols: usize) -> u128 {
    nrows as u128 * words_for(ncols) as u128 * 8
}

/// The value of a `try_` call made without a limit, where only the allocator can refuse.
#[track_caller]
pub(crate) fn allocated<T>(result: Result<T, Error>) -> T {
    result.unwrap_or_else(|error| panic!("{error}"))
}

/// A number of bytes, displayed in the unit that suits it.
pub(crate) struct ByteSize(pub(crate) u128);

impl fmt::Display for ByteSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const UNITS: [&str; 6] = ["KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
        match (self.0.max(1).ilog2() as usize / 10).min(UNITS.len()) {
            0 => write!(f, "{} bytes", self.0),
            power => {
                let scaled = self.0 as f64 / 1024_f64.powi(power as i32);
                write!(f, "{scaled:.1} {}", UNITS[power - 1])
            }
        }
    }
}
