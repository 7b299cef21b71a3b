//! Many short lists of 32-bit indices, stored end to end.

use crate::error::Error;
use crate::memory::Ledger;

/// Marks what is missing in a table of indices.
pub(crate) const NONE: u32 = u32::MAX;

/// `count` as a 32-bit number, or an error that names what there are too many of.
pub(crate) fn narrow(count: usize, what: &'static str) -> Result<u32, Error> {
    u32::try_from(count).map_err(|_| Error::TooLarge { what })
}

/// List `i` is `items[starts[i]..starts[i + 1]]`. Items past the last start are a list in the making.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Lists {
    starts: Vec<u32>,
    items: Vec<u32>,
}

impl Lists {
    pub(crate) fn new() -> Self {
        Self { starts: vec![0], items: Vec::new() }
    }

    /// `starts` must rise from 0 to at most the number of items.
    pub(crate) fn from_parts(starts: Vec<u32>, items: Vec<u32>) -> Self {
        Self { starts, items }
    }

    pub(crate) fn with_capacity(
        lists: usize,
        items: usize,
        ledger: &mut Ledger,
    ) -> Result<Self, Error> {
        let mut starts = ledger.with_capacity(lists + 1)?;
        starts.push(0);
        Ok(Self { starts, items: ledger.with_capacity(items)? })
    }

    pub(crate) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub(crate) fn items(&self) -> &[u32] {
        &self.items
    }

    #[inline(always)]
    pub(crate) fn get(&self, list: usize) -> &[u32] {
        &self.items[self.starts[list] as usize..self.starts[list + 1] as usize]
    }

    #[inline(always)]
    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = &[u32]> + ExactSizeIterator {
        self.starts.windows(2).map(|ends| &self.items[ends[0] as usize..ends[1] as usize])
    }

    /// Adds an item to the list in the making.
    #[inline]
    pub(crate) fn push(&mut self, item: u32, ledger: &mut Ledger) -> Result<(), Error> {
        ledger.push(&mut self.items, item)
    }

    /// Sorts the list in the making and drops equal items in pairs. Says whether any are left.
    pub(crate) fn cancel_pairs(&mut self) -> bool {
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
    pub(crate) fn close(&mut self, ledger: &mut Ledger) -> Result<(), Error> {
        ledger.push(&mut self.starts, narrow(self.items.len(), "entries")?)
    }

    /// Appends a whole list.
    #[inline]
    pub(crate) fn push_list(
        &mut self,
        mut items: impl Iterator<Item = u32>,
        ledger: &mut Ledger,
    ) -> Result<(), Error> {
        items.try_for_each(|item| self.push(item, ledger))?;
        self.close(ledger)
    }

    pub(crate) fn bytes(&self) -> u128 {
        4 * (self.starts.capacity() + self.items.capacity()) as u128
    }

    /// The same lists with every item renamed.
    pub(crate) fn map(
        &self,
        rename: impl Fn(u32) -> u32,
        ledger: &mut Ledger,
    ) -> Result<Self, Error> {
        let starts = ledger.collect(self.starts.iter().copied())?;
        Ok(Self { starts, items: ledger.collect(self.items.iter().copied().map(rename))? })
    }

    /// For each item below `count`, the lists that hold it, in order.
    pub(crate) fn transpose(&self, count: usize, ledger: &mut Ledger) -> Result<Self, Error> {
        let pairs = self.iter().enumerate().rev();
        let pairs = pairs.flat_map(|(index, list)| list.iter().map(move |&item| (item, index)));
        Self::counting_sort(count, self.items.iter().copied(), pairs, ledger)
    }

    /// `count` lists, in which each item below `items` is in the one that `list_of` names.
    pub(crate) fn grouped(
        count: usize,
        items: usize,
        list_of: impl Fn(usize) -> u32,
        ledger: &mut Ledger,
    ) -> Result<Self, Error> {
        let pairs = (0..items).rev().map(|item| (list_of(item), item));
        Self::counting_sort(count, (0..items).map(&list_of), pairs, ledger)
    }

    /// From pairs of a list and an item, last item first. `lists` are the pairs' lists in any order.
    #[inline]
    fn counting_sort(
        count: usize,
        lists: impl ExactSizeIterator<Item = u32>,
        pairs: impl Iterator<Item = (u32, usize)>,
        ledger: &mut Ledger,
    ) -> Result<Self, Error> {
        let mut starts: Vec<u32> = ledger.zeroed(count + 1)?;
        let mut items: Vec<u32> = ledger.zeroed(lists.len())?;
        lists.for_each(|list| starts[list as usize] += 1);
        (1..=count).for_each(|list| starts[list] += starts[list - 1]);
        // Each list fills from its end, which moves its bound down to its start.
        pairs.for_each(|(list, item)| {
            starts[list as usize] -= 1;
            items[starts[list as usize] as usize] = item as u32;
        });
        Ok(Self { starts, items })
    }
}
