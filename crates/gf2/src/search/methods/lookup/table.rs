//! The sets of one class, chained by hash, behind a filter that turns nearly every lookup away.

use super::subsets::Subset;
use crate::error::Error;
use crate::memory::Ledger;
use crate::search::problem::HashFilter;
use crate::sparse::lists::NONE;

pub(super) struct Table {
    filter: HashFilter,
    /// The last set of each chain, and the one before each set.
    lasts: Vec<u32>,
    sets: Vec<(Subset, u32)>,
}

impl Table {
    pub(super) fn bytes(expected: usize) -> u128 {
        64 * (expected as u128 + 16)
    }

    pub(super) fn new(expected: usize) -> Self {
        let lasts = vec![NONE; expected.next_power_of_two()];
        Self {
            filter: HashFilter::new(expected),
            lasts,
            sets: Vec::with_capacity(expected + expected / 8),
        }
    }

    pub(super) fn clear(&mut self) {
        self.filter.clear();
        self.lasts.fill(NONE);
        self.sets.clear();
    }

    #[inline(always)]
    fn chain(&self, hash: u64) -> usize {
        hash as usize & (self.lasts.len() - 1)
    }

    /// Adds `head` with each tail. A class far larger than expected is charged to `overflow`.
    #[inline(always)]
    pub(super) fn insert(
        &mut self,
        head: Subset,
        tails: &[Subset],
        overflow: &mut Ledger,
    ) -> Result<(), Error> {
        if self.sets.capacity() - self.sets.len() < tails.len() {
            overflow.grow(&mut self.sets, tails.len())?;
        }
        for tail in tails {
            let set =
                Subset { hash: head.hash ^ tail.hash, positions: head.positions | tail.positions };
            let chain = self.chain(set.hash);
            self.filter.insert(set.hash);
            let before = std::mem::replace(&mut self.lasts[chain], self.sets.len() as u32);
            self.sets.push((set, before));
        }
        Ok(())
    }

    /// Shows the positions of each set here and of `head` with a tail, where their hashes are equal.
    #[inline(always)]
    pub(super) fn find(&self, head: Subset, tails: &[Subset], mut show: impl FnMut([u64; 2])) {
        for tail in tails.iter().filter(|tail| self.filter.may_hold(head.hash ^ tail.hash)) {
            let hash = head.hash ^ tail.hash;
            let mut at = self.lasts[self.chain(hash)];
            while let Some(&(set, before)) = self.sets.get(at as usize) {
                if set.hash == hash {
                    show([set.positions, head.positions | tail.positions]);
                }
                at = before;
            }
        }
    }
}
