//! One shard's portion of a method's proof.
//!
//! The portions add up only if every shard deals out the same tasks. So a method lays them out from what
//! is frozen here, never from the best vector so far, and [notes](Portion::note) whatever else fixes them.
//! The merge compares those notes.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::work::task_bits;
use super::{Incumbent, Weight, Work};
use crate::search::shard::{Fingerprint, Shard};

/// The tasks that a shard gets of a small workload, so that the last of them hardly shows.
const TASKS_EACH: u64 = 16;

pub(crate) struct Portion {
    pub(crate) shard: Shard,
    /// [`Incumbent::target`] and [`Incumbent::weight`], as the opening left them.
    pub(crate) target: Weight,
    pub(crate) weight: Weight,
    split: AtomicU64,
}

impl Portion {
    pub(crate) fn new(shard: Shard, best: &Incumbent) -> Self {
        let (target, weight) = (best.target(), best.weight());
        // Another release may read the same notes as other tasks.
        let release = Fingerprint::new(env!("CARGO_PKG_VERSION"));
        let split = release.numbers([shard.count().into(), target, weight]);
        Self { shard, target, weight, split: AtomicU64::new(split.into()) }
    }

    /// Adds to the fingerprint of the split. Only the thread that lays out the tasks calls it.
    pub(crate) fn note(&self, numbers: impl IntoIterator<Item = u64>) {
        self.split.store(self.split().numbers(numbers).into(), Relaxed);
    }

    pub(crate) fn split(&self) -> Fingerprint {
        self.split.load(Relaxed).into()
    }

    /// A shard's share of so much work.
    pub(crate) fn share_of(&self, work: Work) -> Work {
        work / Work::from(self.shard.count())
    }

    /// This shard's tasks of each workload, from their work and their numbers of tasks. It gets one stretch of
    /// the whole, so that it sets up few of them.
    pub(crate) fn stretches(&self, workloads: &[(Work, u64)]) -> Vec<Range<u64>> {
        self.note(workloads.iter().flat_map(|&(work, tasks)| [work.to_bits(), tasks]));
        let (each, mut before) = (self.share_of(workloads.iter().map(|it| it.0).sum()), 0.0);
        let stretch = |&(work, tasks): &(Work, u64)| {
            let start = before;
            before += work;
            let end_of = |shard: u32| match shard == self.shard.count() {
                true => tasks,
                false => {
                    tasks.min(((each * Work::from(shard) - start) / work * tasks as Work) as u64)
                }
            };
            end_of(self.shard.number() - 1)..end_of(self.shard.number())
        };
        workloads.iter().map(stretch).collect()
    }

    /// The most counted ones in a vector that could be the best. For a portion that is frozen.
    pub(crate) fn most_ones(portion: Option<&Self>, best: &Incumbent) -> usize {
        best.scale.most_counted(portion.map_or(best.weight(), |portion| portion.weight))
    }

    /// The fewest tasks that a workload should be cut into, if it is for a portion.
    pub(crate) fn fewest_tasks(portion: Option<&Self>) -> u64 {
        portion.map_or(1, |portion| TASKS_EACH * u64::from(portion.shard.count()))
    }

    /// As [`task_bits`], but leaving enough tasks.
    pub(crate) fn task_bits(portion: Option<&Self>, bits: usize, step: Work) -> usize {
        task_bits(bits, step).min(bits.saturating_sub(Self::fewest_tasks(portion).ilog2() as usize))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stretches_of_all_shards_hold_each_task_once() {
        for mut rng in (0..300).map(fastrand::Rng::with_seed) {
            let workload = |_| ((20.0 * rng.f64()).exp(), 1 << rng.u32(..12));
            let workloads = Vec::from_iter((0..7).map(workload));
            let mut ends = [0; 7];
            for shard in Shard::all(rng.u32(1..100)) {
                let portion = Portion { shard, target: 0, weight: 0, split: AtomicU64::new(0) };
                for (end, stretch) in ends.iter_mut().zip(portion.stretches(&workloads)) {
                    assert!(stretch.start == *end && stretch.start <= stretch.end);
                    *end = stretch.end;
                }
            }
            assert!(ends.iter().eq(workloads.iter().map(|it| &it.1)));
        }
    }
}
