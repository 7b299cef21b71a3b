//! Telling in one lookup that a block's vector is not among those with great leads.

use super::tuning::{BIT, CACHED_RANK, FIRST_LEVEL, SPARE_BITS};
use crate::kernel::words::{self, low_bits, ones_of};
use crate::memory::Ledger;
use crate::search::Stop;
use crate::search::runtime::{Meter, filled, no_room};

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) lead: i64,
    pub(super) coefficients: u64,
}

/// Of entries with the greatest lead first, those with at least this one.
pub(super) fn down_to(entries: &[Entry], lead: i64) -> &[Entry] {
    &entries[..entries.partition_point(|entry| entry.lead >= lead)]
}

/// A vector's first coefficients, from the highest bit down, so that any number of them is one shift.
#[inline(always)]
pub(super) fn key(coefficients: u64) -> u32 {
    (coefficients as u32).reverse_bits()
}

/// The two bits that stand for a key in a bitmap. They are in one word, as in a blocked Bloom filter.
#[inline(always)]
fn places(key: u32, shift: u32) -> [usize; 2] {
    let longer = (u64::from(key) << 6 >> shift) as usize;
    [longer >> 6, (longer >> 6) ^ (longer % 64)]
}

/// Bitmaps of the keys of ever more of a list's vectors.
pub(super) struct Filter {
    levels: Vec<Level>,
    rank: usize,
}

/// The vectors with at least some lead.
struct Level {
    lead: i64,
    shift: u32,
    bitmap: Vec<u64>,
}

impl Filter {
    /// `entries` are all the vectors down to `floor`, the greatest lead first.
    pub(super) fn new(
        entries: &[Entry],
        floor: i64,
        rank: usize,
        room: &mut Ledger,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let (mut filter, mut len) = (Self { levels: Vec::new(), rank }, FIRST_LEVEL);
        while filter.levels.last().is_none_or(|level| level.lead > floor) {
            let lead = entries.get(len).map_or(floor, |entry| entry.lead);
            let members = down_to(entries, lead);
            let bits = filter.bits_for(members.len());
            room.charge(1 << (bits - 3)).map_err(no_room)?;
            let (shift, mut bitmap) = (32 - bits as u32, filled(0, 1 << (bits - 6))?);
            for entry in members {
                for index in places(key(entry.coefficients), shift) {
                    words::set(&mut bitmap, index, true);
                }
                meter.spend(BIT)?;
            }
            filter.levels.push(Level { lead, shift, bitmap });
            len = members.len() + members.len() / 2;
        }
        Ok(filter)
    }

    /// The bits of a key that the bitmap of so many vectors uses.
    pub(super) fn bits_for(&self, len: usize) -> usize {
        (len.max(1).ilog2() as usize + 1 + SPARE_BITS).min(self.rank).clamp(6, 32)
    }

    /// For up to 64 `keys`, each added to `key`, a bit that is set if its vector may reach `lead`.
    #[inline(always)]
    pub(super) fn reaching(&self, lead: i64, key: u32, keys: &[u32]) -> u64 {
        let level = self.levels.get(self.levels.partition_point(|level| level.lead > lead));
        let Some(&Level { shift, ref bitmap, .. }) = level else { return low_bits(keys.len()) };
        let last = bitmap.len() - 1;
        let (bitmap, mut bits) = (&bitmap[..=last], 0);
        // A store whose place depends on a lookup would make the lookups wait for each other.
        for other in keys.iter().rev() {
            let index = ((key ^ other) >> shift) as usize;
            bits = 2 * bits + (bitmap[(index / 64) & last] >> (index % 64) & 1);
        }
        let fails = |&at: &usize| !words::get(bitmap, places(key ^ keys[at], shift)[1]);
        ones_of(bits).fold(bits, |bits, at| bits ^ u64::from(fails(&at)) << at)
    }
}

/// For each vector of a small block, a lead that it does not exceed: `base + (slot << shift)`.
pub(super) struct Ceilings {
    slots: Vec<u8>,
    base: i64,
    shift: u32,
}

impl Ceilings {
    /// As for [`Filter::new`], unless the block is too large.
    pub(super) fn new(
        entries: &[Entry],
        floor: i64,
        rank: usize,
        room: &mut Ledger,
    ) -> Result<Option<Self>, Stop> {
        if rank > CACHED_RANK {
            return Ok(None);
        }
        let (base, mut slots) = (floor - 1, room.filled(0, 1 << rank).map_err(no_room)?);
        let height = |entry: &Entry| (entry.lead - base) as u64;
        let shift = entries.first().map_or(0, height).div_ceil(255).next_power_of_two().ilog2();
        for entry in entries {
            slots[entry.coefficients as usize] = height(entry).div_ceil(1 << shift) as u8;
        }
        Ok(Some(Self { slots, base, shift }))
    }

    #[inline(always)]
    pub(super) fn of(&self, coefficients: u32) -> i64 {
        self.base + (i64::from(self.slots[coefficients as usize]) << self.shift)
    }
}
