//! Refusing an allocation before it is made: a [`MemoryLimit`] says how much one call may take,
//! and a [`Ledger`] counts what it has taken.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use bytemuck::Zeroable;

use crate::error::Error;

/// The most memory that one call may allocate.
///
/// Plain calls allocate as `Vec` does. Where a result can outgrow its input there is also a
/// `try_` form, which takes a limit and returns [`Error::OutOfMemory`] instead of aborting. It
/// counts the result and every large temporary. Beside those, each thread that has multiplied
/// keeps a buffer of up to 1.2 MiB.
///
/// ```
/// use gf2::{BitMatrix, MemoryLimit};
///
/// let limit = MemoryLimit::bytes(1 << 20);
/// assert!(BitMatrix::try_zeros(1_000, 1_000, limit).is_ok());
/// assert!(BitMatrix::try_zeros(1_000_000, 1_000_000, limit).is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MemoryLimit {
    left: usize,
    /// What the caller holds already, and the limit before that was taken off: a refusal quotes both.
    held: usize,
    whole: usize,
}

impl MemoryLimit {
    /// As much as the system gives.
    pub const UNLIMITED: Self = Self::bytes(usize::MAX);

    /// A limit of so many bytes.
    pub const fn bytes(bytes: usize) -> Self {
        let left = if bytes < isize::MAX as usize { bytes } else { isize::MAX as usize };
        Self { left, held: 0, whole: left }
    }

    /// The limit in bytes.
    pub const fn as_bytes(self) -> usize {
        self.left
    }

    /// Checks that `bytes` fit. A `u128` holds any product of two sizes, so callers need not
    /// guard against overflow.
    pub fn check(self, bytes: u128) -> Result<(), Error> {
        if bytes <= self.left as u128 {
            return Ok(());
        }
        let limit = (self != Self::UNLIMITED).then_some(self.whole);
        Err(Error::OutOfMemory { needed: bytes.saturating_add(self.held as u128), limit })
    }

    /// What is left of this limit beside `bytes` that the caller holds.
    #[must_use]
    pub fn beside(self, bytes: u128) -> Self {
        if self == Self::UNLIMITED {
            return self;
        }
        let taken = usize::try_from(bytes).unwrap_or(usize::MAX);
        Self {
            left: self.left.saturating_sub(taken),
            held: self.held.saturating_add(taken),
            ..self
        }
    }

    /// An empty vector with room for `capacity` items, if the limit and the system both allow it.
    pub(crate) fn with_capacity<T>(self, capacity: usize) -> Result<Vec<T>, Error> {
        let needed = capacity as u128 * size_of::<T>() as u128;
        self.check(needed)?;
        let mut items = Vec::new();
        items
            .try_reserve_exact(capacity)
            .map_err(|_| Error::OutOfMemory { needed, limit: None })?;
        Ok(items)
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

/// The running total of many allocations under one [`MemoryLimit`]. The readers of `flipsolve-io` share
/// it; it is not promised to other callers.
///
/// What is charged to a ledger counts until that ledger is dropped. Give each stage or thread a
/// [`scope`](Self::scope) of its own, and keep it beside the memory that it stands for.
///
/// ```
/// use gf2::{Ledger, MemoryLimit};
///
/// let mut ledger = Ledger::new(MemoryLimit::bytes(1000));
/// let result = ledger.filled(0_u8, 300)?;
/// {
///     let mut scratch = ledger.scope();
///     let table = scratch.filled(0_u8, 600)?;
///     assert_eq!(ledger.left().as_bytes(), 100);
///     assert!(scratch.filled(0_u8, 200).is_err());
/// }
/// assert_eq!(ledger.left().as_bytes(), 700);
/// # Ok::<(), gf2::Error>(())
/// ```
///
/// Every call that can fail returns [`Error::OutOfMemory`], and then has charged nothing.
#[derive(Debug)]
#[doc(hidden)]
pub struct Ledger {
    limit: MemoryLimit,
    /// The bytes charged to all scopes together, and to this one.
    total: Arc<AtomicUsize>,
    own: usize,
}

impl Ledger {
    /// A ledger with nothing charged.
    pub fn new(limit: MemoryLimit) -> Self {
        Self { limit, total: Arc::default(), own: 0 }
    }

    /// A ledger that shares this one's limit and total, and takes back its charges when dropped.
    #[must_use]
    pub fn scope(&self) -> Self {
        Self { limit: self.limit, total: Arc::clone(&self.total), own: 0 }
    }

    /// A [`scope`](Self::scope) with `bytes` charged to it.
    pub(crate) fn reserve(&self, bytes: u128) -> Result<Self, Error> {
        let mut scope = self.scope();
        scope.charge(bytes)?;
        Ok(scope)
    }

    /// Takes over the charges of one of its scopes.
    pub(crate) fn absorb(&mut self, mut scope: Self) {
        debug_assert!(Arc::ptr_eq(&self.total, &scope.total));
        self.own += std::mem::take(&mut scope.own);
    }

    /// The bytes charged to all scopes together.
    pub(crate) fn total(&self) -> usize {
        self.total.load(Relaxed)
    }

    /// The limit for a `try_` call that is made beside all that is charged.
    pub fn left(&self) -> MemoryLimit {
        self.limit.beside(self.total() as u128)
    }

    /// Counts bytes that the caller allocates itself.
    pub fn charge(&mut self, bytes: u128) -> Result<(), Error> {
        let mut total = self.total();
        loop {
            self.limit.check(bytes.saturating_add(total as u128))?;
            match self.total.compare_exchange(total, total + bytes as usize, Relaxed, Relaxed) {
                Ok(_) => break,
                Err(changed) => total = changed,
            }
        }
        self.own += bytes as usize;
        Ok(())
    }

    /// Takes back bytes that were charged to this scope and have been freed.
    pub fn refund(&mut self, bytes: u128) {
        let bytes = bytes.min(self.own as u128) as usize;
        self.total.fetch_sub(bytes, Relaxed);
        self.own -= bytes;
    }

    /// An empty vector with room for `capacity` items.
    pub fn with_capacity<T>(&mut self, capacity: usize) -> Result<Vec<T>, Error> {
        let mut items = Vec::new();
        self.widen(&mut items, capacity)?;
        Ok(items)
    }

    /// `len` copies of `item`.
    pub fn filled<T: Clone>(&mut self, item: T, len: usize) -> Result<Vec<T>, Error> {
        self.collect(std::iter::repeat_n(item, len))
    }

    /// `len` zeros, whose pages cost nothing until they are written.
    pub(crate) fn zeroed<T: Zeroable>(&mut self, len: usize) -> Result<Vec<T>, Error> {
        self.allocate(len as u128 * size_of::<T>() as u128, || bytemuck::try_zeroed_vec(len).ok())
    }

    pub(crate) fn collect<T>(
        &mut self,
        items: impl ExactSizeIterator<Item = T>,
    ) -> Result<Vec<T>, Error> {
        let mut collected = self.with_capacity(items.len())?;
        collected.extend(items);
        Ok(collected)
    }

    /// Makes room for `additional` more items in a vector whose capacity is charged here.
    #[inline]
    pub fn grow<T>(&mut self, items: &mut Vec<T>, additional: usize) -> Result<(), Error> {
        if additional <= items.capacity() - items.len() {
            return Ok(());
        }
        // Growing by a quarter, not by doubling, leaves little of the limit unused.
        self.widen(items, items.len().saturating_add(additional.max(items.len() / 4 + 16)))
    }

    /// Appends an item to a vector whose capacity is charged here.
    #[inline]
    pub fn push<T>(&mut self, items: &mut Vec<T>, item: T) -> Result<(), Error> {
        self.grow(items, 1)?;
        items.push(item);
        Ok(())
    }

    #[cold]
    fn widen<T>(&mut self, items: &mut Vec<T>, capacity: usize) -> Result<(), Error> {
        let bytes = capacity.saturating_sub(items.capacity()) as u128 * size_of::<T>() as u128;
        self.allocate(bytes, || items.try_reserve_exact(capacity - items.len()).ok())
    }

    /// Charges `bytes` for an allocation, which the system may still refuse.
    fn allocate<T>(&mut self, bytes: u128, ask: impl FnOnce() -> Option<T>) -> Result<T, Error> {
        self.charge(bytes)?;
        ask().ok_or_else(|| {
            let needed = self.total() as u128;
            self.refund(bytes);
            Error::OutOfMemory { needed, limit: None }
        })
    }
}

impl Drop for Ledger {
    fn drop(&mut self) {
        self.refund(self.own as u128);
    }
}

/// The bytes that a dense matrix of this shape takes.
pub(crate) fn matrix_bytes(nrows: usize, ncols: usize) -> u128 {
    nrows as u128 * ncols.div_ceil(64) as u128 * 8
}

/// The value of a `try_` call made without a limit, where only the allocator can refuse.
#[track_caller]
pub(crate) fn allocated<T>(result: Result<T, Error>) -> T {
    result.unwrap_or_else(|error| panic!("{error}"))
}
