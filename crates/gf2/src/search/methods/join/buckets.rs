//! Sorting a list by what its entries contribute to the constraints and to a third part's key.
//!
//! Two entries belong to a vector only if they break the same constraints. And the pairs of two buckets
//! all look up the same slice of the third part's filter, which then stays in cache.

use std::ops::Range;

use super::filter::Entry;
use super::pairing::Share;
use super::tuning::{ENTRY, FEWEST_PARTNERS, SLICE_BITS};
use crate::search::Stop;
use crate::search::problem::LinearMap;
use crate::search::runtime::{Meter, filled};

/// A bucket's number is some bits of the syndrome, followed by the slice of the first key.
#[derive(Clone, Copy)]
pub(super) struct Buckets {
    syndrome_bits: usize,
    pub(super) slice_bits: usize,
}

impl Buckets {
    /// For a list of `len` entries, of which an entry of the other list meets so many `partners`, and
    /// a bitmap that uses so many bits of a key.
    pub(super) fn new(constraints: usize, len: usize, key_bits: usize, partners: f64) -> Self {
        let slice_bits =
            key_bits.saturating_sub(SLICE_BITS).min((partners / FEWEST_PARTNERS).log2() as usize);
        let syndrome_bits = constraints.min(len.ilog2() as usize + 1).min(30 - slice_bits);
        Self { syndrome_bits, slice_bits }
    }

    fn count(self) -> usize {
        1 << (self.syndrome_bits + self.slice_bits)
    }

    /// The memory of a [`Side`] with so many entries.
    pub(super) fn bytes(self, entries: usize) -> u128 {
        let each = size_of::<(Probe, u64)>() + size_of::<u32>();
        entries as u128 * each as u128 + 2 * (self.count() as u128 + 1) * size_of::<usize>() as u128
    }

    /// The bucket of a sum of shares is the sum of their buckets.
    #[inline(always)]
    pub(super) fn of(self, share: Share) -> usize {
        let slice = (u64::from(share.keys[0]) >> (32 - self.slice_bits)) as usize;
        (share.syndrome as usize % (1 << self.syndrome_bits)) << self.slice_bits | slice
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Probe {
    pub(super) lead: i64,
    pub(super) bucket: u32,
    pub(super) fourth_key: u32,
}

/// Entries bucket by bucket, and within each the greatest lead first.
pub(super) struct Side {
    /// The third part's keys stand apart, as the innermost loop reads nothing else.
    pub(super) keys: Vec<u32>,
    pub(super) probes: Vec<Probe>,
    pub(super) coefficients: Vec<u64>,
    starts: Vec<usize>,
}

impl Side {
    pub(super) fn new(
        entries: &[Entry],
        shares: &LinearMap<Share>,
        buckets: Buckets,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let (len, mut starts) = (entries.len(), filled(0, buckets.count() + 1)?);
        for entry in entries {
            starts[buckets.of(shares.apply(entry.coefficients.into())) + 1] += 1;
            meter.spend(ENTRY / 4.0)?;
        }
        (1..starts.len()).for_each(|bucket| starts[bucket] += starts[bucket - 1]);
        let mut next = starts.clone();
        let mut side = Self {
            keys: filled(0, len)?,
            probes: filled(Probe::default(), len)?,
            coefficients: filled(0, len)?,
            starts,
        };
        for &Entry { lead, coefficients } in entries {
            let share = shares.apply(coefficients.into());
            let bucket = buckets.of(share);
            let place = next[bucket];
            next[bucket] += 1;
            (side.keys[place], side.coefficients[place]) = (share.keys[0], coefficients);
            side.probes[place] = Probe { lead, bucket: bucket as u32, fourth_key: share.keys[1] };
            meter.spend(ENTRY / 4.0)?;
        }
        Ok(side)
    }

    /// The entries of a bucket with these leads.
    #[inline(always)]
    pub(super) fn within(&self, bucket: usize, leads: Range<i64>) -> Range<usize> {
        let start = self.starts[bucket];
        let probes = &self.probes[start..self.starts[bucket + 1]];
        let above = |least| start + probes.partition_point(|probe| probe.lead >= least);
        above(leads.end)..above(leads.start)
    }
}
