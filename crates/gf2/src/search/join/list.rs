//! A block's vectors with the greatest leads: collecting them, and looking them up.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::block::{Block, ENTRY};
use super::linear::Coefficients;
use super::weigher::Weigher;
use crate::memory::Ledger;
use crate::search::best::Stop;
use crate::search::runtime::run::{Meter, Run, filled};

/// A table of ceilings has up to `2^3` slots for each entry of the list. Fewer let too many pairs
/// through, and more miss the cache.
const SPARE_BITS: usize = 3;

/// Where the vectors that a sweep or a join finds go.
pub(super) trait Sink: Sync {
    /// The least lead that is of interest. It never falls.
    fn bar(&self) -> i64;

    /// Takes a vector. None is given twice.
    fn take(&self, vector: Coefficients, lead: i64, meter: &mut Meter) -> Result<(), Stop>;
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) lead: i64,
    pub(super) coefficients: u64,
}

/// Collects the vectors that reach a bar, and raises the bar to keep them within a capacity. What it
/// ends up with does not depend on their order.
pub(super) struct Shortlist {
    entries: Mutex<(Vec<Entry>, Ledger)>,
    bar: AtomicI64,
    capacity: usize,
}

impl Shortlist {
    pub(super) fn new(bar: i64, capacity: usize, run: &Run) -> Result<Self, Stop> {
        let entries = Mutex::new((Vec::new(), run.reserve(0)?));
        Ok(Self { entries, bar: AtomicI64::new(bar), capacity })
    }

    fn trim(&self, entries: &mut Vec<Entry>) {
        if entries.len() > self.capacity {
            let surplus =
                entries.select_nth_unstable_by_key(self.capacity, |entry| Reverse(entry.lead));
            self.bar.fetch_max(surplus.1.lead + 1, Relaxed);
        }
        let bar = self.bar();
        entries.retain(|entry| entry.lead >= bar);
    }

    /// The list, if every vector with a lead of `complete_to` was on offer.
    pub(super) fn finish(self, block: &Block, complete_to: i64, run: &Run) -> Result<List, Stop> {
        let empty = (Vec::new(), run.reserve(0)?);
        let (mut entries, room) = std::mem::replace(
            &mut *self.entries.lock().unwrap_or_else(PoisonError::into_inner),
            empty,
        );
        self.trim(&mut entries);
        entries.sort_unstable_by_key(|entry| Reverse(entry.lead));
        let floor = complete_to.max(self.bar());
        Ok(List {
            ceilings: Ceilings::new(&entries, floor, block.rank(), run)?,
            weigher: Weigher::new(block, run, &mut run.meter())?,
            is_whole: floor <= -block.reach,
            entries,
            floor,
            capacity: self.capacity,
            _room: room,
        })
    }
}

impl Sink for Shortlist {
    fn bar(&self) -> i64 {
        self.bar.load(Relaxed)
    }

    fn take(&self, vector: Coefficients, lead: i64, meter: &mut Meter) -> Result<(), Stop> {
        {
            let (entries, room) = &mut *self.entries.lock().unwrap_or_else(PoisonError::into_inner);
            if entries.len() > self.capacity + self.capacity / 2 {
                self.trim(entries);
            }
            room.push(entries, Entry { lead, coefficients: vector as u64 })
                .map_err(|_| Stop::Memory)?;
        }
        meter.spend(ENTRY)
    }
}

/// Some vectors of a block, the greatest lead first.
pub(super) struct List {
    pub(super) entries: Vec<Entry>,
    /// Every vector with at least this lead is listed.
    pub(super) floor: i64,
    /// Whether that is every vector.
    pub(super) is_whole: bool,
    /// The most entries that there was room for.
    pub(super) capacity: usize,
    pub(super) ceilings: Ceilings,
    pub(super) weigher: Weigher,
    _room: Ledger,
}

impl List {
    /// No vector of the block has a greater lead.
    pub(super) fn greatest(&self) -> i64 {
        self.entries.first().map_or(i64::MIN, |entry| entry.lead).max(self.floor - 1)
    }

    /// The entries with at least this lead.
    pub(super) fn down_to(&self, lead: i64) -> &[Entry] {
        &self.entries[..self.entries.partition_point(|entry| entry.lead >= lead)]
    }
}

/// For each value of a vector's first coefficients, a lead that no such vector exceeds:
/// `base + (slot << shift)`. It is exact for a long list of a small block, and a filter otherwise.
pub(super) struct Ceilings {
    pub(super) slots: Vec<u8>,
    pub(super) base: i64,
    pub(super) shift: u32,
    _room: Ledger,
}

impl Ceilings {
    fn new(entries: &[Entry], floor: i64, rank: usize, run: &Run) -> Result<Self, Stop> {
        let (base, listed) = (floor - 1, entries.partition_point(|entry| entry.lead >= floor));
        let bits = rank.min(listed.max(1).ilog2() as usize + 1 + SPARE_BITS).min(30);
        let room = run.reserve(1 << bits)?;
        let mut slots = filled(0, 1 << bits)?;
        let height = |entry: &Entry| (entry.lead - base) as u64;
        let range = entries[..listed].first().map_or(0, height);
        let shift = range.div_ceil(255).next_power_of_two().ilog2();
        for entry in entries[..listed].iter().rev() {
            slots[entry.coefficients as usize % (1 << bits)] =
                height(entry).div_ceil(1 << shift) as u8;
        }
        Ok(Self { slots, base, shift, _room: room })
    }

    /// The number of coefficients that choose a slot.
    pub(super) fn bits(&self) -> usize {
        self.slots.len().ilog2() as usize
    }

    #[inline(always)]
    pub(super) fn of(&self, key: u32) -> i64 {
        self.base + (i64::from(self.slots[key as usize & (self.slots.len() - 1)]) << self.shift)
    }
}
