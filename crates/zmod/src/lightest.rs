//! The solution with the least sum of entries.
//!
//! The generators of the null space fall into parts that share no position. Each part is improved
//! greedily, and then walked whole in the modular Gray code (Knuth, TAOCP 7.2.1.1), where a step
//! adds one generator. The cost is a part's solutions times its positions.

use std::time::Duration;

use gf2::{Best, Error, Ledger, Monitor, Stop};

use crate::modulus::Modulus;

/// The bytes that are added between two looks at the clock: about 0.1 ms.
const POLL_BYTES: usize = 1 << 20;
/// Vectors are padded to whole blocks, so that the loop over them has no scalar tail.
const BLOCK: usize = 16;
/// What a step costs beside its vector, in bytes added.
const STEP_BYTES: usize = 32;

/// Generators that are zero outside some positions.
#[derive(Debug, Default)]
pub(crate) struct Part {
    positions: Vec<usize>,
    /// Each on those positions alone, with its order.
    generators: Vec<(Vec<u8>, u8)>,
}

impl Part {
    /// The parts of these generators, the quickest first.
    pub(crate) fn split(
        generators: Vec<(Vec<u8>, u8)>,
        ledger: &mut Ledger,
    ) -> Result<Vec<Self>, Error> {
        let len = generators.first().map_or(0, |(vector, _)| vector.len());
        ledger.charge(3 * (len * size_of::<usize>()) as u128)?;
        // Union-find on the generators. A position belongs to the first that reaches it.
        let (mut parents, mut owners) = (Vec::from_iter(0..generators.len()), vec![None; len]);
        for (index, (vector, _)) in generators.iter().enumerate() {
            for (owner, _) in owners.iter_mut().zip(vector).filter(|(_, entry)| **entry != 0) {
                let root = root(&mut parents, *owner.get_or_insert(index as u32) as usize);
                parents[root] = index;
            }
        }
        let mut parts: Vec<_> = generators.iter().map(|_| Self::default()).collect();
        for (position, owner) in owners.into_iter().enumerate() {
            if let Some(owner) = owner {
                parts[root(&mut parents, owner as usize)].positions.push(position);
            }
        }
        for (index, (vector, order)) in generators.into_iter().enumerate() {
            let part = &mut parts[root(&mut parents, index)];
            part.generators.push((part.gather(&vector), order));
        }
        parts.retain(|part| !part.positions.is_empty());
        parts.sort_by(|a, b| a.work().total_cmp(&b.work()));
        Ok(parts)
    }

    /// The bytes that its walk adds.
    pub(crate) fn work(&self) -> f64 {
        let steps: f64 = self.generators.iter().map(|&(_, order)| f64::from(order)).product();
        steps * (self.positions.len().next_multiple_of(BLOCK) + STEP_BYTES) as f64
    }

    fn gather(&self, vector: &[u8]) -> Vec<u8> {
        let mut entries = vec![0; self.positions.len().next_multiple_of(BLOCK)];
        entries.iter_mut().zip(&self.positions).for_each(|(entry, &at)| *entry = vector[at]);
        entries
    }
}

fn root(parents: &mut [usize], mut index: usize) -> usize {
    while parents[index] != index {
        parents[index] = parents[parents[index]];
        index = parents[index];
    }
    index
}

pub(crate) fn weight(vector: &[u8]) -> u64 {
    vector.iter().map(|&entry| u64::from(entry)).sum()
}

/// A search under way.
pub(crate) struct Walk<'a> {
    modulus: Modulus,
    monitor: &'a Monitor<'a>,
    /// The weight of the best solution so far.
    weight: u64,
    /// Its weight outside the parts that are still to be walked.
    settled: u64,
    given_bound: u64,
    work: f64,
    done: f64,
    unpolled: usize,
}

impl<'a> Walk<'a> {
    pub(crate) fn run(
        modulus: Modulus,
        parts: &[Part],
        mut solution: Vec<u8>,
        given_bound: u64,
        monitor: &'a Monitor<'a>,
    ) -> Best<Vec<u8>> {
        let mut bests: Vec<_> = parts.iter().map(|part| part.gather(&solution)).collect();
        let (whole, work) = (weight(&solution), parts.iter().map(Part::work).sum());
        let settled = whole - bests.iter().map(|best| weight(best)).sum::<u64>();
        let (done, unpolled) = (0.0, 0);
        let mut walk =
            Self { modulus, monitor, weight: whole, settled, given_bound, work, done, unpolled };
        let ended = (parts.iter().zip(&mut bests))
            .try_for_each(|(part, best)| walk.descend(part, best))
            .and_then(|()| {
                parts.iter().zip(&mut bests).try_for_each(|(part, best)| walk.exhaust(part, best))
            });
        for (part, best) in parts.iter().zip(bests) {
            part.positions.iter().zip(best).for_each(|(&at, entry)| solution[at] = entry);
        }
        match ended {
            Ok(()) => Best::canonical(solution, walk.weight),
            Err(stop) => Best::bounded(solution, walk.weight, walk.lower_bound())
                .stopped(stop, walk.time_left()),
        }
    }

    /// Adds multiples of single generators while that helps, for a walk that may never end.
    fn descend(&mut self, part: &Part, best: &mut [u8]) -> Result<(), Stop> {
        let (mut current, mut least) = (best.to_vec(), weight(best));
        loop {
            let before = least;
            for (generator, order) in &part.generators {
                current.copy_from_slice(best);
                (1..*order)
                    .try_for_each(|_| self.step(&mut current, generator, best, &mut least))?;
            }
            if least == before {
                return Ok(());
            }
        }
    }

    fn exhaust(&mut self, part: &Part, best: &mut [u8]) -> Result<(), Stop> {
        let (mut current, mut least) = (best.to_vec(), weight(best));
        let mut counter = vec![0; part.generators.len()];
        // The generator to add is that of the counter's lowest digit that does not carry.
        while let Some(generator) =
            counter.iter_mut().zip(&part.generators).find_map(|(digit, generator)| {
                *digit = if *digit + 1 < generator.1 { *digit + 1 } else { 0 };
                (*digit != 0).then_some(&generator.0)
            })
        {
            self.step(&mut current, generator, best, &mut least)?;
        }
        self.settled += least;
        Ok(())
    }

    #[inline]
    fn step(
        &mut self,
        current: &mut [u8],
        generator: &[u8],
        best: &mut [u8],
        least: &mut u64,
    ) -> Result<(), Stop> {
        let weight = add_and_weigh(self.modulus, current, generator);
        if weight < *least || weight == *least && *current < *best {
            best.copy_from_slice(current);
            self.weight -= *least - weight;
            *least = weight;
        }
        self.unpolled += current.len() + STEP_BYTES;
        if self.unpolled < POLL_BYTES {
            return Ok(());
        }
        self.done += std::mem::take(&mut self.unpolled) as f64;
        self.monitor.report(self.weight, self.lower_bound(), self.time_left());
        self.monitor.should_stop().map_or(Ok(()), Err)
    }

    fn lower_bound(&self) -> u64 {
        self.settled.max(self.given_bound)
    }

    fn time_left(&self) -> Option<Duration> {
        let seconds = self.monitor.elapsed().as_secs_f64() * (self.work / self.done - 1.0).max(0.0);
        (self.done > 0.0).then(|| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
    }
}

#[inline]
fn add_and_weigh(modulus: Modulus, vector: &mut [u8], generator: &[u8]) -> u64 {
    let mut weight = 0;
    let blocks = vector.as_chunks_mut::<BLOCK>().0.iter_mut();
    for (block, added) in blocks.zip(generator.as_chunks::<BLOCK>().0) {
        *block = std::array::from_fn(|lane| modulus.reduce_once(block[lane] + added[lane]));
        weight += u64::from(block.iter().map(|&entry| u32::from(entry)).sum::<u32>());
    }
    weight
}
