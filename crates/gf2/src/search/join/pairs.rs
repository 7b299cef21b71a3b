//! The inner loops of a join: every pair from two lists that could lead a vector of interest.
//!
//! Two parts *lead* a vector if they have its greatest lead `a` and its second greatest `b`; of equal
//! ones the earlier part counts as greater. With `m` parts, the vector's own lead is at most the
//! pair's *promise*, `a + (m − 1)·b`. Each pair goes through three ever dearer tests:
//!
//! 1. with the ceiling of a third part in place of one `b`, in a loop without branches;
//! 2. with the ceiling of a fourth part as well;
//! 3. with the exact leads of all other parts.
//!
//! Both lists are sorted into buckets, so that only pairs that meet the constraints are formed, and so
//! that a task looks up one cache-sized slice of the third part's ceilings.

use std::ops::Range;

use super::block::{Block, ENTRY, PAIR, PAIRING};
use super::linear::LinearMap;
use super::list::{Entry, List, Sink};
use super::pairing::{Pairing, Share};
use super::weigher::Weigher;
use crate::kernel::backend::Backend;
use crate::search::best::Stop;
use crate::search::runtime::run::{Meter, Run, filled};
use crate::search::runtime::threads::Job;
use crate::search::runtime::work::{TASK, Work, span_size};

/// A slice of ceilings takes 128 KiB, a quarter of a small second-level cache.
const SLICE_BITS: usize = 17;
/// Slices are not made so small that an entry meets fewer partners than this in each.
const SHORTEST_RUN: f64 = 128.0;
/// Starting on one entry's partners.
const RUN: Work = 10.0;
/// The pairs that take the first test together. Their indices fit a byte, and so does their number.
const BATCH: usize = 255;

/// The pairs of two lists whose promise is in a range.
pub(super) struct Band<'a> {
    lists: &'a [List],
    pair: [usize; 2],
    promises: Range<i64>,
}

impl<'a> Band<'a> {
    pub(super) fn new(lists: &'a [List], pair: [usize; 2], promises: Range<i64>) -> Self {
        Self { lists, pair, promises }
    }

    /// The leads of the partners of an entry of the first list.
    #[inline(always)]
    fn partners(&self, lead: i64) -> Range<i64> {
        let least = |promise: i64| -(lead - promise).div_euclid(self.lists.len() as i64 - 1);
        let end = lead + i64::from(self.pair[0] < self.pair[1]);
        least(self.promises.start)..end.min(least(self.promises.end))
    }

    /// The entries of each list that may have a partner.
    fn entries(&self) -> [&'a [Entry]; 2] {
        let [first, second] = self.pair.map(|part| &self.lists[part]);
        let firsts = first.down_to(-(-self.promises.start).div_euclid(self.lists.len() as i64));
        [firsts, firsts.first().map_or(&[], |top| second.down_to(self.partners(top.lead).start))]
    }

    /// About how many pairs there are, before any constraints.
    fn count(&self) -> f64 {
        let (firsts, second) = (self.entries()[0], &self.lists[self.pair[1]]);
        let (mut start, mut count) = (0, 0.0);
        while start < firsts.len() {
            let end = firsts.len().min(start + 1 + start / 4);
            let leads = self.partners(firsts[(start + end) / 2].lead);
            let partners =
                second.down_to(leads.start).len().saturating_sub(second.down_to(leads.end).len());
            (count, start) = (count + (end - start) as f64 * partners as f64, end);
        }
        count
    }

    /// The work of searching the band, if each vector that it holds takes `each`.
    pub(super) fn work(&self, constraints: usize, freedom: usize, each: Work) -> Work {
        let [firsts, seconds] = self.entries().map(|entries| entries.len() as Work);
        if seconds == 0.0 {
            return 0.0;
        }
        let once = RUN * firsts + each * self.count() / span_size(constraints);
        PAIRING + ENTRY * (firsts + seconds) + once * span_size(freedom)
    }

    /// Gives `sink` every vector that reaches its bar and that one of these pairs leads.
    pub(super) fn search(&self, block: &Block, sink: &dyn Sink, run: &Run) -> Result<(), Stop> {
        let entries = self.entries();
        if entries[1].is_empty() {
            return Ok(());
        }
        let pairing = Pairing::new(block, self.pair);
        let work = self.work(pairing.constraints, pairing.freedom, PAIR);
        let key_bits = pairing.others.first().map_or(0, |&part| self.lists[part].ceilings.bits());
        let run_length = self.count() / span_size(pairing.constraints) / entries[0].len() as f64;
        let buckets = Buckets {
            syndrome_bits: pairing.constraints.min(entries[1].len().ilog2() as usize + 1),
            slice_bits: key_bits
                .saturating_sub(SLICE_BITS)
                .min((run_length / SHORTEST_RUN).log2() as usize),
            key_bits,
        };
        let _room =
            run.reserve(entries.iter().map(|entries| buckets.bytes(entries.len())).sum())?;
        let meter = &mut run.meter();
        meter.spend(PAIRING)?;
        let [first, second] =
            [0, 1].map(|side| Side::new(entries[side], &pairing.shares[side], buckets, meter));
        let walk = Walk { band: self, block, pairing, buckets, sides: [first?, second?], sink };

        // A task is a run of the first side, for one slice and one value of the free coefficients.
        let passes = span_size(buckets.slice_bits + walk.pairing.freedom);
        let runs = ((work / passes / TASK) as usize).clamp(1, entries[0].len());
        let tasks = (passes * runs as f64) as u64;
        let length = entries[0].len().div_ceil(runs);
        run.share(Job { tasks, work, shared_bytes: 0, bytes_each: 0 }, |tasks, meter| {
            while let Some(task) = tasks.take() {
                let (pass, start) = (task / runs as u64, (task % runs as u64) as usize * length);
                Backend::current().vectorised(
                    #[inline(always)]
                    || walk.pass(pass, start..entries[0].len().min(start + length), meter),
                )?;
            }
            Ok(())
        })?;
        assert!(tasks < u64::MAX, "no search lasts for 2^64 tasks");
        Ok(())
    }
}

/// A bucket's number is some bits of the syndrome, followed by the slice of the first key.
#[derive(Clone, Copy)]
struct Buckets {
    syndrome_bits: usize,
    slice_bits: usize,
    key_bits: usize,
}

impl Buckets {
    fn count(self) -> usize {
        1 << (self.syndrome_bits + self.slice_bits)
    }

    /// The memory of a [`Side`] with so many entries.
    fn bytes(self, entries: usize) -> u128 {
        let each = size_of::<Probe>() + size_of::<u64>();
        (entries * each + 2 * (self.count() + 1) * size_of::<usize>()) as u128
    }

    #[inline(always)]
    fn of(self, share: Share) -> usize {
        let slice =
            (share.keys[0] as usize % (1 << self.key_bits)) >> (self.key_bits - self.slice_bits);
        (share.syndrome as usize % (1 << self.syndrome_bits)) << self.slice_bits | slice
    }
}

/// What the first two tests need of an entry.
#[derive(Clone, Copy, Default)]
struct Probe {
    keys: [u32; 2],
    lead: i64,
}

/// Entries bucket by bucket, and within each the greatest lead first.
struct Side {
    probes: Vec<Probe>,
    coefficients: Vec<u64>,
    starts: Vec<usize>,
}

impl Side {
    fn new(
        entries: &[Entry],
        shares: &LinearMap<Share>,
        buckets: Buckets,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let mut starts = filled(0, buckets.count() + 1)?;
        for entry in entries {
            starts[buckets.of(shares.apply(entry.coefficients.into())) + 1] += 1;
            meter.spend(ENTRY / 4.0)?;
        }
        (1..starts.len()).for_each(|bucket| starts[bucket] += starts[bucket - 1]);
        let mut next = starts.clone();
        let (mut probes, mut coefficients) =
            (filled(Probe::default(), entries.len())?, filled(0, entries.len())?);
        for entry in entries {
            let share = shares.apply(entry.coefficients.into());
            let place = &mut next[buckets.of(share)];
            probes[*place] = Probe { keys: share.keys, lead: entry.lead };
            coefficients[*place] = entry.coefficients;
            *place += 1;
            meter.spend(ENTRY / 4.0)?;
        }
        Ok(Self { probes, coefficients, starts })
    }
}

/// A band, ready to be searched.
struct Walk<'a> {
    band: &'a Band<'a>,
    block: &'a Block,
    pairing: Pairing,
    buckets: Buckets,
    sides: [Side; 2],
    sink: &'a dyn Sink,
}

impl Walk<'_> {
    /// Tries these entries of the first side with their partners, for the slice and the free
    /// coefficients that `pass` numbers.
    #[inline(always)]
    fn pass(&self, pass: u64, firsts: Range<usize>, meter: &mut Meter) -> Result<(), Stop> {
        let [first, second] = &self.sides;
        let slice = pass as usize % (1 << self.buckets.slice_bits);
        let free = self.pairing.free_share.apply((pass >> self.buckets.slice_bits).into());
        // Neighbours mostly have the same bucket and lead, and so the same partners.
        let (mut previous, mut partners) = (None, 0..0);
        for index in firsts {
            let share = free ^ self.pairing.shares[0].apply(first.coefficients[index].into());
            let (bucket, lead) = (self.buckets.of(share) ^ slice, first.probes[index].lead);
            if previous.replace((bucket, lead)) != Some((bucket, lead)) {
                let (start, leads) = (second.starts[bucket], self.band.partners(lead));
                let probes = &second.probes[start..second.starts[bucket + 1]];
                let above = |least| start + probes.partition_point(|probe| probe.lead >= least);
                partners = above(leads.end)..above(leads.start);
            }
            for start in partners.clone().step_by(BATCH) {
                self.batch(share, lead, start..partners.end.min(start + BATCH), meter)?;
            }
            meter.spend(RUN)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn batch(
        &self,
        share: Share,
        lead: i64,
        partners: Range<usize>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (others, lists) = (&self.pairing.others, self.band.lists);
        let probes = &self.sides[1].probes[partners.clone()];
        meter.spend(PAIR * probes.len() as Work)?;
        let (missing, count) = (self.sink.bar() - lead, others.len() as i64);

        let (mut passed, mut len) = ([0_u8; BATCH + 1], 0_u8);
        if let Some(third) = others.first().map(|&part| &lists[part].ceilings) {
            for (index, probe) in probes.iter().enumerate() {
                passed[usize::from(len)] = index as u8;
                len += u8::from(
                    third.of(share.keys[0] ^ probe.keys[0]) + count * probe.lead >= missing,
                );
            }
        } else {
            passed.iter_mut().zip(0..=u8::MAX).for_each(|(passed, index)| *passed = index);
            len = probes.len() as u8;
        }
        if let [third, fourth, ..] = others[..] {
            let (third, fourth) = (&lists[third].ceilings, &lists[fourth].ceilings);
            for at in 0..usize::from(std::mem::take(&mut len)) {
                let Probe { keys, lead } = probes[usize::from(passed[at])];
                let both = third.of(share.keys[0] ^ keys[0]).min(lead)
                    + fourth.of(share.keys[1] ^ keys[1]).min(lead);
                passed[usize::from(len)] = passed[at];
                len += u8::from(both + (count - 1) * lead >= missing);
            }
        }
        for &index in &passed[..usize::from(len)] {
            self.weigh(share, lead, partners.start + usize::from(index), meter)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn weigh(
        &self,
        share: Share,
        lead: i64,
        partner: usize,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (second, pairing) = (&self.sides[1], &self.pairing);
        let Share { vector, syndrome, .. } =
            share ^ pairing.shares[1].apply(second.coefficients[partner].into());
        if syndrome != 0 {
            return Ok(());
        }
        let (runner_up, bar) = (second.probes[partner].lead, self.sink.bar());
        let mut most = lead + (pairing.others.len() as i64 + 1) * runner_up;
        for &other in &pairing.others {
            let part = &self.block.parts[other];
            meter.spend(Weigher::work(&part.block))?;
            let lead = self.band.lists[other].weigher.lead(part.projection.apply(vector));
            most -= runner_up - lead;
            // A vector that another pair leads is left to that pair.
            if most < bar || lead + i64::from(other < self.band.pair[1]) > runner_up {
                return Ok(());
            }
        }
        if most >= bar { self.sink.take(vector, most, meter) } else { Ok(()) }
    }
}
