//! Many short lists of 32-bit indices, stored end to end.

use crate::error::Error;
use crate::memory::Ledger;

/// `count` as a 32-bit number, or an error that names what there are too many of.
pub(super) fn narrow(count: usize, what: &'static str) -> Result<u32, Error> {
    u32::try_from(count).map_err(|_| Error::TooLarge { what })
}

/// List `i` is `items[starts[i]..starts[i + 1]]`. Items past the last start are a list in the making.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Lists {
    starts: Vec<u32>,
    items: Vec<u32>,
}

impl Lists {
    pub(super) fn new() -> Self {
        Self { starts: vec![0], items: Vec::new() }
    }

    /// `starts` must rise from 0 to at most the number of items.
    pub(super) fn from_parts(starts: Vec<u32>, items: Vec<u32>) -> Self {
        Self { starts, items }
    }

    pub(super) fn with_capacity(
        lists: usize,
        items: usize,
        ledger: &mut Ledger,
    ) -> Result<Self, Error> {
        let mut starts = ledger.with_capacity(lists + 1)?;
        starts.push(0);
        Ok(Self { starts, items: ledger.with_capacity(items)? })
    }

    pub(super) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub(super) fn items(&self) -> &[u32] {
        &self.items
    }

    #[inline(always)]
    pub(super) fn get(&self, list: usize) -> &[u32] {
        &self.items[self.starts[list] as usize..self.starts[list + 1] as usize]
    }

    #[inline(always)]
    pub(super) fn iter(&self) -> impl DoubleEndedIterator<Item = &[u32]> + ExactSizeIterator {
        self.starts.windows(2).map(|ends| &self.items[ends[0] as usize..ends[1] as usize])
    }

    /// Adds an item to the list in the making.
    #[inline]
    pub(super) fn push(&mut self, item: u32, ledger: &mut Ledger) -> Result<(), Error> {
        ledger.push(&mut self.items, item)
    }

    /// Sorts the list in the making and drops equal items in pairs. Says whether any are left.
    pub(super) fn cancel_pairs(&mut self) -> bool {
        let start = self.starts[self.len()] as usize;
        if !self.items[start..].is_sorted_by(|a, b| a < b) {
            self.items[start..].sort_unstable();
            let mut end = start;
            for next in start..self.items.len() {
                if end > start && self.items[end - 1] == self.items[next] {
                    end -= 1;
                } else {
                    self.items[end] = self.items[next];
                    end += 1;
                }
            }
            self.items.truncate(end);
        }
        self.items.len() > start
    }

    /// Ends the list in the making.
    #[inline]
    pub(super) fn close(&mut self, ledger: &mut Ledger) -> Result<(), Error> {
        ledger.push(&mut self.starts, narrow(self.items.len(), "entries")?)
    }

    /// The same lists with every item renamed.
    pub(super) fn map(
        &self,
        rename: impl Fn(u32) -> u32,
        ledger: &mut Ledger,
    ) -> Result<Self, Error> {
        let starts = ledger.collect(self.starts.iter().copied())?;
        Ok(Self { starts, items: ledger.collect(self.items.iter().copied().map(rename))? })
    }

    /// For each item below `count`, the lists that hold it, in order.
    pub(super) fn transpose(&self, count: usize, ledger: &mut Ledger) -> Result<Self, Error> {
        let mut starts: Vec<u32> = ledger.zeroed(count + 1)?;
        let mut items: Vec<u32> = ledger.zeroed(self.items.len())?;
        self.items.iter().for_each(|&item| starts[item as usize] += 1);
        (1..=count).for_each(|item| starts[item] += starts[item - 1]);
        // Each list fills from its end, which moves its bound down to its start.
        for (index, list) in self.iter().enumerate().rev() {
            for &item in list {
                starts[item as usize] -= 1;
                items[starts[item as usize] as usize] = index as u32;
            }
        }
        Ok(Self { starts, items })
    }
}
