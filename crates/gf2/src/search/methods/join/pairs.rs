//! The inner loops of a join: every pair from two lists that could lead a vector of interest.
//!
//! Two parts *lead* a vector if they have its greatest lead `a` and its second greatest `b`; of equal
//! ones the earlier part counts as greater. With `m` parts, the vector's own lead is at most the
//! pair's *promise*, `a + (m − 1)·b`. With the third greatest lead `c`, it is at most
//! `a + b + (m − 2)·c`, so `c` is great too. Each other part in turn is taken to be that third one,
//! and each pair goes through three ever dearer tests:
//!
//! 1. one lookup in the third part's filter, which stops all but a few in a thousand;
//! 2. for four small parts, the ceilings of the other two;
//! 3. the exact leads of all other parts.
//!
//! Both lists are sorted into [buckets](super::buckets), so that the first lookup stays in cache.

use std::ops::Range;

use super::block::Block;
use super::buckets::{Buckets, Probe, Side};
use super::filter::Entry;
use super::list::{Finds, List, Sink};
use super::pairing::{Pairing, Share, thirds};
use super::tuning::{ENTRY, PAIR, PAIRING, RUN, SURVIVOR};
use super::weigher::Weigher;
use crate::kernel::backend::Backend;
use crate::kernel::words::{low_bits, ones_of};
use crate::search::Stop;
use crate::search::runtime::{Meter, Run, TASK, Work, Workload, span_size};

/// The pairs that take the first test together. Those that pass are the bits of a word.
const BATCH: usize = 64;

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
        // An image of a vector may have its tie on any two parts.
        let wins_ties = self.pair[0] < self.pair[1] || self.lists[self.pair[0]].has_images;
        let end = lead + i64::from(wins_ties);
        least(self.promises.start)..end.min(least(self.promises.end))
    }

    /// The entries of each list that may have a partner.
    fn entries(&self) -> [&'a [Entry]; 2] {
        let [first, second] = self.pair.map(|part| &self.lists[part]);
        let firsts =
            first.leaders_down_to(-(-self.promises.start).div_euclid(self.lists.len() as i64));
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
        thirds(self.lists.len()) as Work * self.work_per_third(constraints, freedom, each)
    }

    fn work_per_third(&self, constraints: usize, freedom: usize, each: Work) -> Work {
        let [firsts, seconds] = self.entries().map(|entries| entries.len() as Work);
        if seconds == 0.0 {
            return 0.0;
        }
        let once = RUN * firsts + each * self.count() / span_size(constraints);
        PAIRING + ENTRY * (firsts + seconds) + once * span_size(freedom)
    }

    /// Gives `sink` every vector that reaches its bar and that one of these pairs leads.
    pub(super) fn search(&self, block: &Block, sink: &dyn Sink, run: &Run) -> Result<(), Stop> {
        if self.entries()[1].is_empty() {
            return Ok(());
        }
        let mut pairings =
            (0..thirds(self.lists.len())).map(|third| Pairing::new(block, self.pair, third));
        pairings.try_for_each(|pairing| self.search_with(block, pairing, sink, run))
    }

    fn search_with(
        &self,
        block: &Block,
        pairing: Pairing,
        sink: &dyn Sink,
        run: &Run,
    ) -> Result<(), Stop> {
        let entries = self.entries();
        let work = self.work_per_third(pairing.constraints, pairing.freedom, PAIR);
        let key_bits = pairing
            .others
            .first()
            .map_or(0, |&part| self.lists[part].filter.bits_for(entries[1].len()));
        let partners = self.count() / span_size(pairing.constraints) / entries[0].len() as f64;
        let buckets = Buckets::new(pairing.constraints, entries[1].len(), key_bits, partners);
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
        let workload = Workload { tasks, work, shared_bytes: 0, bytes_each: 0 };
        run.each_task(None, workload, |task, meter| {
            let (pass, start) = (task / runs as u64, (task % runs as u64) as usize * length);
            Backend::current().vectorised(
                #[inline(always)]
                || walk.pass(pass, start..entries[0].len().min(start + length), meter),
            )
        })?;
        assert!(tasks < u64::MAX, "no search lasts for 2^64 tasks");
        Ok(())
    }
}

/// A band, ready to be searched with one third part.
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
        let free = self.pairing.free_share.apply((pass >> self.buckets.slice_bits).into());
        let shift = self.buckets.of(free) ^ (pass as usize % (1 << self.buckets.slice_bits));
        let finds = &mut Finds::new(self.sink);
        // Neighbours mostly have the same bucket and lead, and so the same partners.
        let (mut previous, mut partners) = (None, 0..0);
        for index in firsts {
            let Probe { bucket, lead, .. } = first.probes[index];
            if previous.replace((bucket, lead)) != Some((bucket, lead)) {
                partners = second.within(bucket as usize ^ shift, self.band.partners(lead));
            }
            for start in partners.clone().step_by(BATCH) {
                let batch = start..partners.end.min(start + BATCH);
                let passed =
                    self.first_test(first.keys[index] ^ free.keys[0], finds.bar - lead, batch);
                for partner in ones_of(passed).map(|bit| start + bit) {
                    meter.spend(SURVIVOR)?;
                    if self.passes_second_test([index, partner], &free, finds.bar) {
                        self.weigh([index, partner], free, finds, meter)?;
                    }
                }
            }
            meter.spend(RUN + PAIR * partners.len() as Work)?;
        }
        finds.flush(meter)
    }

    /// The partners in `batch` that may make up the `missing` lead with the third part.
    #[inline(always)]
    fn first_test(&self, key: u32, missing: i64, batch: Range<usize>) -> u64 {
        let (second, others) = (&self.sides[1], &self.pairing.others);
        let Some(&third) = others.first() else { return low_bits(batch.len()) };
        let missing = missing - second.probes[batch.start].lead;
        // Four parts are the usual case, and a division would cost as much as a dozen lookups.
        let least = if others.len() == 2 {
            (missing + 1) >> 1
        } else {
            -(-missing).div_euclid(others.len() as i64)
        };
        self.band.lists[third].filter.reaching(least, key, &second.keys[batch])
    }

    #[inline(always)]
    fn passes_second_test(&self, pair: [usize; 2], free: &Share, bar: i64) -> bool {
        let [third, fourth] = self.pairing.others[..] else { return true };
        let lists = self.band.lists;
        let (Some(third), Some(fourth)) = (&lists[third].ceilings, &lists[fourth].ceilings) else {
            return true;
        };
        let (first, first_key) = (self.sides[0].probes[pair[0]], self.sides[0].keys[pair[0]]);
        let (second, second_key) = (self.sides[1].probes[pair[1]], self.sides[1].keys[pair[1]]);
        let third =
            third.of((free.keys[0] ^ first_key ^ second_key).reverse_bits()).min(second.lead);
        let fourth = fourth.of(free.keys[1] ^ first.fourth_key ^ second.fourth_key).min(third);
        first.lead + second.lead + third + fourth >= bar
    }

    #[inline(always)]
    fn weigh(
        &self,
        pair: [usize; 2],
        free: Share,
        finds: &mut Finds,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let Self { pairing, sides, band, .. } = self;
        let share =
            |side: usize| pairing.shares[side].apply(sides[side].coefficients[pair[side]].into());
        let Share { vector, syndrome, .. } = free ^ share(0) ^ share(1);
        if syndrome != 0 {
            return Ok(());
        }
        // The lead that the parts to come stay within, and whose part it is.
        let mut above = (sides[1].probes[pair[1]].lead, band.pair[1]);
        let mut sum = sides[0].probes[pair[0]].lead + above.0;
        for (done, &other) in pairing.others.iter().enumerate() {
            let part = &self.block.parts[other];
            meter.spend(Weigher::work(&part.block))?;
            let lead = band.lists[other].weigher.lead(part.projection.apply(vector));
            // A vector whose parts come in another order is found in that order.
            if lead + i64::from(other < above.1) > above.0 {
                return Ok(());
            }
            (sum, above) = (sum + lead, if done == 0 { (lead, other) } else { above });
            if sum + (pairing.others.len() - done - 1) as i64 * above.0 < finds.bar {
                return Ok(());
            }
        }
        match &self.block.images[..] {
            _ if sum < finds.bar => Ok(()),
            [] => finds.push(vector, sum, meter),
            maps => {
                let mut images = maps.iter().map(|map| map.apply(vector as u64));
                images.try_for_each(|image| finds.push(image.into(), sum, meter))
            }
        }
    }
}
