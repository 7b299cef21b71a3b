//! Sharing a step's tasks among threads.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::part::Part;
use super::run::{Meter, Run};
use super::work::Work;
use crate::kernel::parallel;
use crate::search::best::Stop;
use crate::search::shard::number::Shard;

/// Less work than this is done before a second thread has woken up.
const WORTH_THREADS: Work = 2e5;

/// The size of something to [share](Run::share).
pub(crate) struct Job {
    pub(crate) tasks: u64,
    pub(crate) work: Work,
    /// What all workers read, and what each of them allocates.
    pub(crate) shared_bytes: u128,
    pub(crate) bytes_each: u128,
}

/// Hands out the numbers of a job's tasks in order, until one worker has to stop.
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
    /// Has as many workers as the threads, the memory and the work allow share `job`'s tasks.
    pub(crate) fn share(
        &self,
        job: Job,
        worker: impl Fn(&Tasks, &mut Meter) -> Result<(), Stop> + Sync,
    ) -> Result<(), Stop> {
        self.share_part(None, job, worker)
    }

    /// The same for just the tasks that fall to `part`, if there is one.
    pub(crate) fn share_part(
        &self,
        part: Option<&Part>,
        job: Job,
        worker: impl Fn(&Tasks, &mut Meter) -> Result<(), Stop> + Sync,
    ) -> Result<(), Stop> {
        part.inspect(|part| part.note([job.tasks]));
        let shard = part.map_or_else(Shard::default, |part| part.shard);
        let room = (self.free_bytes() as u128).saturating_sub(job.shared_bytes);
        let is_serial = job.work < WORTH_THREADS || self.is_opening();
        let wanted = if is_serial { 1 } else { parallel::threads() };
        let workers = (room / job.bytes_each.max(1)).min(job.tasks.min(wanted as u64).into());
        let _room = self.reserve(workers * job.bytes_each)?;
        let tasks =
            Tasks { next: AtomicU64::new(0), count: job.tasks, shard, stop: OnceLock::new() };
        let work = |_| {
            if let Err(stop) = worker(&tasks, &mut self.meter()) {
                tasks.stop.get_or_init(|| stop);
            }
        };
        match workers {
            0 if job.tasks > 0 => return Err(Stop::Memory),
            1 => work(0),
            _ => parallel::for_each(workers as usize, work),
        }
        tasks.stop.into_inner().map_or(Ok(()), Err)
    }
}
