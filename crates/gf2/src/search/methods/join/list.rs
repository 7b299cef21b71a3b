//! A block's vectors with the greatest leads: collecting them, and the list that they make.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::block::Block;
use super::filter::{Ceilings, Entry, Filter, down_to};
use super::tuning::ENTRY;
use super::weigher::Weigher;
use crate::memory::Ledger;
use crate::search::Stop;
use crate::search::problem::Coefficients;
use crate::search::runtime::{Meter, Run, Work, no_room};
use crate::search::shard::Shard;
use crate::search::symmetry::Affine;

/// Where the vectors that a sweep or a join finds go.
pub(super) trait Sink: Sync {
    /// The least lead that is of interest. It never falls.
    fn bar(&self) -> i64;

    /// Takes some vectors, each with its lead. None is given twice.
    fn take(&self, found: &[(Coefficients, i64)], meter: &mut Meter) -> Result<(), Stop>;
}

/// One thread's finds on their way to a sink, so that threads seldom meet there.
pub(super) struct Finds<'a> {
    sink: &'a dyn Sink,
    /// The sink's bar when it was last given any.
    pub(super) bar: i64,
    found: Vec<(Coefficients, i64)>,
    /// How many go together. The first go soon, as they may raise the bar a long way.
    batch: usize,
}

impl<'a> Finds<'a> {
    const LARGEST_BATCH: usize = 256;

    pub(super) fn new(sink: &'a dyn Sink) -> Self {
        Self { sink, bar: sink.bar(), found: Vec::new(), batch: 1 }
    }

    #[inline]
    pub(super) fn push(
        &mut self,
        vector: Coefficients,
        lead: i64,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        self.found.push((vector, lead));
        if self.found.len() < self.batch { Ok(()) } else { self.flush(meter) }
    }

    pub(super) fn flush(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        if !self.found.is_empty() {
            self.sink.take(&self.found, meter)?;
            self.found.clear();
            (self.bar, self.batch) = (self.sink.bar(), Self::LARGEST_BATCH.min(4 * self.batch));
        }
        Ok(())
    }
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

    /// Takes out the entries that reach the bar, in no order.
    pub(super) fn take_entries(&self, run: &Run) -> Result<(Vec<Entry>, Ledger), Stop> {
        let empty = (Vec::new(), run.reserve(0)?);
        let (mut entries, room) = std::mem::replace(
            &mut *self.entries.lock().unwrap_or_else(PoisonError::into_inner),
            empty,
        );
        self.trim(&mut entries);
        Ok((entries, room))
    }

    /// The list, if every vector with a lead of `complete_to` was on offer.
    pub(super) fn finish(self, block: &Block, complete_to: i64, run: &Run) -> Result<List, Stop> {
        let (mut entries, room) = self.take_entries(run)?;
        entries.sort_unstable_by_key(|entry| Reverse(entry.lead));
        List::new(block, (entries, room), complete_to.max(self.bar()), self.capacity, run)
    }
}

impl Sink for Shortlist {
    fn bar(&self) -> i64 {
        self.bar.load(Relaxed)
    }

    fn take(&self, found: &[(Coefficients, i64)], meter: &mut Meter) -> Result<(), Stop> {
        meter.spend(ENTRY * found.len() as Work)?;
        let (entries, room) = &mut *self.entries.lock().unwrap_or_else(PoisonError::into_inner);
        if entries.len() > self.capacity + self.capacity / 2 {
            self.trim(entries);
        }
        room.grow(entries, found.len()).map_err(no_room)?;
        entries.extend(
            found.iter().map(|&(vector, lead)| Entry { lead, coefficients: vector as u64 }),
        );
        Ok(())
    }
}

/// Some vectors of a block, the greatest lead first.
pub(super) struct List {
    pub(super) entries: Vec<Entry>,
    /// The entries that come first in a pair, if symmetries or other shards spare the others.
    leaders: Option<Vec<Entry>>,
    /// Whether a pair that it leads stands for its images too.
    pub(super) has_images: bool,
    /// Every vector with at least this lead is listed.
    pub(super) floor: i64,
    /// Whether that is every vector.
    pub(super) is_whole: bool,
    /// The most entries that there was room for.
    pub(super) capacity: usize,
    pub(super) filter: Filter,
    pub(super) ceilings: Option<Ceilings>,
    pub(super) weigher: Weigher,
    room: Ledger,
}

impl List {
    fn new(
        block: &Block,
        (entries, mut room): (Vec<Entry>, Ledger),
        floor: i64,
        capacity: usize,
        run: &Run,
    ) -> Result<Self, Stop> {
        let (all, meter) = (down_to(&entries, floor), &mut run.meter());
        let mut leaders = None;
        if let Some(rule) = &block.leaders {
            let chosen = leaders.insert(Vec::new());
            for entry in &entries {
                if rule.include(entry) {
                    room.push(chosen, *entry).map_err(no_room)?;
                }
                meter.spend(ENTRY / 4.0)?;
            }
        }
        Ok(Self {
            has_images: leaders.is_some(),
            leaders,
            filter: Filter::new(all, floor, block.rank(), &mut room, meter)?,
            ceilings: Ceilings::new(all, floor, block.rank(), &mut room)?,
            weigher: Weigher::new(block, run, meter)?,
            is_whole: floor <= -block.reach,
            entries,
            floor,
            capacity,
            room,
        })
    }

    /// The list of the block that `map` takes this one's to.
    pub(super) fn image(&self, map: &Affine, block: &Block, run: &Run) -> Result<Self, Stop> {
        let image = |entry: &Entry| Entry { coefficients: map.apply(entry.coefficients), ..*entry };
        let mut room = run.reserve(0)?;
        let entries = room.collect(self.entries.iter().map(image)).map_err(no_room)?;
        run.meter().spend(ENTRY / 4.0 * entries.len() as Work)?;
        Self::new(block, (entries, room), self.floor, self.capacity, run)
    }

    /// Keeps the leaders that fall to `shard`. That goes by their coefficients alone, so the shards'
    /// lists need not be equally long.
    pub(super) fn deal(&mut self, shard: Shard, meter: &mut Meter) -> Result<(), Stop> {
        let mut own = Vec::new();
        for entry in self.leaders.as_ref().unwrap_or(&self.entries) {
            if shard.owns(entry.coefficients) {
                self.room.push(&mut own, *entry).map_err(no_room)?;
            }
            meter.spend(ENTRY / 16.0)?;
        }
        self.leaders = Some(own);
        Ok(())
    }

    /// No vector of the block has a greater lead.
    pub(super) fn greatest(&self) -> i64 {
        self.entries.first().map_or(i64::MIN, |entry| entry.lead).max(self.floor - 1)
    }

    /// The entries with at least this lead.
    pub(super) fn down_to(&self, lead: i64) -> &[Entry] {
        down_to(&self.entries, lead)
    }

    /// Those of them that come first in a pair.
    pub(super) fn leaders_down_to(&self, lead: i64) -> &[Entry] {
        down_to(self.leaders.as_ref().unwrap_or(&self.entries), lead)
    }
}
