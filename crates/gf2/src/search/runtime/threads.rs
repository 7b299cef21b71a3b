//! Sharing a step's tasks among threads.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{Meter, Portion, Run, Work};
use crate::kernel::parallel;
use crate::search::Stop;
use crate::search::shard::Shard;

/// Less work than this is done before a second thread has woken up.
const WORTH_THREADS: Work = 2e5;

/// The size of something to [share](Run::share_portion).
pub(crate) struct Workload {
    pub(crate) tasks: u64,
    pub(crate) work: Work,
    /// What all workers read, and what each of them allocates.
    pub(crate) shared_bytes: u128,
    pub(crate) bytes_each: u128,
}

/// Hands out the numbers of a workload's tasks in order, until one worker has to stop.
pub(crate) struct Tasks {
    next: AtomicU64,
    count: u64,
    shard: Shard,
    stop: OnceLock<Stop>,
}

impl Tasks {
    pub(crate) fn take(&self) -> Option<u64> {
        let task = self.shard.task(self.next.fetch_add(1, Relaxed));
        (task < self.count && self.stop.get().is_none()).then_some(task)
    }
}

impl Run<'_> {
    /// Runs each of `workload`'s tasks, or just those that fall to `portion`, on as many workers as the
    /// threads, the memory and the work allow.
    pub(crate) fn each_task(
        &self,
        portion: Option<&Portion>,
        workload: Workload,
        task: impl Fn(u64, &mut Meter) -> Result<(), Stop> + Sync,
    ) -> Result<(), Stop> {
        self.share_portion(portion, workload, |tasks, meter| {
            std::iter::from_fn(|| tasks.take()).try_for_each(|number| task(number, meter))
        })
    }

    /// The same for workers that take their tasks themselves, to keep something from one to the next.
    pub(crate) fn share_portion(
        &self,
        portion: Option<&Portion>,
        workload: Workload,
        worker: impl Fn(&Tasks, &mut Meter) -> Result<(), Stop> + Sync,
    ) -> Result<(), Stop> {
        portion.inspect(|portion| portion.note([workload.tasks]));
        let shard = portion.map_or_else(Shard::default, |portion| portion.shard);
        let room = (self.memory_left().as_bytes() as u128).saturating_sub(workload.shared_bytes);
        let is_serial = workload.work < WORTH_THREADS || self.is_opening();
        let wanted = if is_serial { 1 } else { parallel::threads() };
        let workers =
            (room / workload.bytes_each.max(1)).min(workload.tasks.min(wanted as u64).into());
        let _room = self.reserve(workers * workload.bytes_each)?;
        let tasks =
            Tasks { next: AtomicU64::new(0), count: workload.tasks, shard, stop: OnceLock::new() };
        let work = |_| {
            if let Err(stop) = worker(&tasks, &mut self.meter()) {
                tasks.stop.get_or_init(|| stop);
            }
        };
        match workers {
            0 if workload.tasks > 0 => return Err(Stop::Memory),
            1 => work(0),
            _ => parallel::for_each(workers as usize, work),
        }
        tasks.stop.into_inner().map_or(Ok(()), Err)
    }
}
