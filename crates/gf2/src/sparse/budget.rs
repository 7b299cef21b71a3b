//! Many allocations under one memory limit.

use bytemuck::Zeroable;

use crate::error::Error;
use crate::memory::MemoryLimit;

/// A running total of the bytes that one call holds.
///
/// Lend a clone to a stage whose allocations are all freed when it ends.
#[derive(Clone, Debug)]
pub(super) struct Budget {
    limit: MemoryLimit,
    used: u128,
}

impl Budget {
    pub(super) fn new(limit: MemoryLimit) -> Self {
        Self { limit, used: 0 }
    }

    /// Whether `bytes` more would fit.
    pub(super) fn allows(&self, bytes: u128) -> bool {
        self.limit.check(self.used + bytes).is_ok()
    }

    /// Counts bytes that the caller allocates itself.
    pub(super) fn spend(&mut self, bytes: u128) -> Result<(), Error> {
        self.used += bytes;
        self.limit.check(self.used)
    }

    pub(super) fn zeroed<T: Zeroable>(&mut self, len: usize) -> Result<Vec<T>, Error> {
        self.spend(len as u128 * size_of::<T>() as u128)?;
        MemoryLimit::UNLIMITED.zeroed(len as u128)
    }

    pub(super) fn with_capacity<T>(&mut self, capacity: usize) -> Result<Vec<T>, Error> {
        let mut items = Vec::new();
        self.reserve(&mut items, capacity)?;
        Ok(items)
    }

    pub(super) fn collect<T>(
        &mut self,
        items: impl ExactSizeIterator<Item = T>,
    ) -> Result<Vec<T>, Error> {
        let mut collected = self.with_capacity(items.len())?;
        collected.extend(items);
        Ok(collected)
    }

    #[inline]
    pub(super) fn push<T>(&mut self, items: &mut Vec<T>, item: T) -> Result<(), Error> {
        if items.len() == items.capacity() {
            // Growing by a quarter, not by doubling, leaves little of the limit unused.
            self.reserve(items, items.len() / 4 + 16)?;
        }
        items.push(item);
        Ok(())
    }

    #[cold]
    fn reserve<T>(&mut self, items: &mut Vec<T>, additional: usize) -> Result<(), Error> {
        self.spend(additional as u128 * size_of::<T>() as u128)?;
        let refused = |_| Error::OutOfMemory { needed: self.used, limit: None };
        items.try_reserve_exact(additional).map_err(refused)
    }
}
