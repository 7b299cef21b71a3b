//! What the strategies of one search share: its limits, its threads and its account of work.
//!
//! Work is counted in nominal nanoseconds on one core. The counts depend on neither the machine nor
//! the clock, so a search takes the same steps everywhere; only the time left is scaled to the clock.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::best::Stop;
use super::monitor::Monitor;
use super::options::Search;
use crate::kernel::parallel;

/// Nominal nanoseconds.
pub(super) type Work = f64;

/// Adding or weighing one word of a vector in cache, as measured with AVX2.
pub(super) const WORD: Work = 0.25;
/// What a pass over a vector costs besides its words.
const PASS: Work = 2.0;
/// The work between two looks at the clock, which then take a thousandth of the time.
const POLL_INTERVAL: Work = 5e4;
/// Less work than this is done before a second thread has woken up.
const WORTH_THREADS: Work = 2e5;
/// The work in one task of an enumeration: enough to hide its start, little enough to share evenly.
pub(super) const TASK: Work = 2e5;
/// Steps are planned within a budget by their estimates. Ties can make one cost hundreds of times
/// its estimate, so the work really done is capped too, at this many budgets.
const OVERRUN: f64 = 2.0;
/// The system takes memory back at about this many bytes a nanosecond, as measured on Linux.
const RELEASE_RATE: usize = 8;
/// A search may end this long after its deadline. One that needs longer to wind up stops early.
const GRACE: Duration = Duration::from_millis(50);
/// The most generators that an enumeration counts through. That takes years already.
pub(super) const MOST_ENUMERATED: usize = 63;

/// The work of one pass over a vector of so many words.
pub(super) fn pass(words: usize) -> Work {
    PASS + WORD * words as Work
}

/// The number of combinations of `dim` generators, or infinity.
pub(super) fn span_size(dim: usize) -> f64 {
    (dim as f64).exp2()
}

/// How many of `bits` counter bits one task runs through, if each count costs `step`.
pub(super) fn task_bits(bits: usize, step: Work) -> usize {
    ((TASK / step).log2() as usize).min(bits)
}

/// What is searched for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    /// The lightest vector of a coset. The weights of components add up.
    Lightest,
    /// The lightest non-zero vector of a code. It lies within one component.
    Distance,
}

impl Goal {
    /// The least weight that counts.
    pub(super) fn least_weight(self) -> usize {
        usize::from(self == Self::Distance)
    }
}

/// One running search.
pub(super) struct Run<'a> {
    pub(super) options: Search<'a>,
    pub(super) goal: Goal,
    monitor: Monitor<'a>,
    /// What the monitor's clock showed before any work was done.
    prepared: Duration,
    free_bytes: AtomicUsize,
    weight: AtomicUsize,
    lower_bound: AtomicUsize,
    work_done: AtomicU64,
    /// The work at which the search ends, even within a step.
    work_limit: Work,
    /// The bits of the `Work` that will have been done when the proof is complete.
    work_at_proof: AtomicU64,
}

impl<'a> Run<'a> {
    /// Starts the clock, with a vector of this weight in hand.
    pub(super) fn start(options: &Search<'a>, goal: Goal, weight: usize, budget: Work) -> Self {
        let monitor = Monitor::start(options);
        Self {
            options: *options,
            goal,
            prepared: monitor.elapsed(),
            monitor,
            free_bytes: AtomicUsize::new(options.memory.as_bytes()),
            weight: AtomicUsize::new(weight),
            lower_bound: AtomicUsize::new(goal.least_weight()),
            work_done: AtomicU64::new(0),
            work_limit: OVERRUN * budget,
            work_at_proof: AtomicU64::new(Work::INFINITY.to_bits()),
        }
    }

    /// The weight of the best whole vector so far.
    pub(super) fn weight(&self) -> usize {
        self.weight.load(Relaxed)
    }

    /// Notes that the best vector of one component has become lighter.
    pub(super) fn improved(&self, from: usize, to: usize) {
        match self.goal {
            Goal::Lightest => self.weight.fetch_sub(from - to, Relaxed),
            Goal::Distance => self.weight.fetch_min(to, Relaxed),
        };
    }

    /// The work that all meters have handed in.
    pub(super) fn work_done(&self) -> Work {
        self.work_done.load(Relaxed) as Work
    }

    /// Sets what the next reports say.
    pub(super) fn forecast(&self, lower_bound: usize, work_left: Work) {
        self.lower_bound.fetch_max(lower_bound, Relaxed);
        let total = self.work_done() + work_left;
        self.work_at_proof.store(total.to_bits(), Relaxed);
    }

    /// The time to the proof, at the pace so far.
    pub(super) fn time_left(&self) -> Option<Duration> {
        let done = self.work_done();
        let left = (Work::from_bits(self.work_at_proof.load(Relaxed)) - done).max(0.0);
        let working = self.monitor.elapsed().saturating_sub(self.prepared);
        Duration::try_from_secs_f64(working.as_secs_f64() * left / done).ok()
    }

    /// Checks that a working set of this size fits beside what is [reserved](Self::reserve).
    pub(super) fn check(&self, bytes: u128) -> Result<(), Stop> {
        if bytes <= self.free_bytes.load(Relaxed) as u128 { Ok(()) } else { Err(Stop::Memory) }
    }

    /// Sets memory aside for as long as the result lives. Workers do not call this.
    pub(super) fn reserve(&self, bytes: u128) -> Result<Reserved<'_>, Stop> {
        self.check(bytes)?;
        self.free_bytes.fetch_sub(bytes as usize, Relaxed);
        Ok(Reserved { free_bytes: &self.free_bytes, bytes: bytes as usize })
    }

    /// Why the search must stop now, to have given its memory back in time.
    fn should_stop(&self) -> Option<Stop> {
        let held = self.options.memory.as_bytes() - self.free_bytes.load(Relaxed);
        let releasing = Duration::from_nanos((held / RELEASE_RATE) as u64);
        self.monitor.should_stop_within(releasing.saturating_sub(GRACE))
    }

    /// A meter for one thread.
    pub(super) fn meter(&self) -> Meter<'_> {
        Meter { run: self, reported: 0.0, unreported: 0.0, budget: Work::INFINITY }
    }

    /// Has as many workers as the threads, the memory and the work allow share `job`'s tasks.
    pub(super) fn share(
        &self,
        job: Job,
        worker: impl Fn(&Tasks, &mut Meter) -> Result<(), Stop> + Sync,
    ) -> Result<(), Stop> {
        let room = (self.free_bytes.load(Relaxed) as u128).saturating_sub(job.shared_bytes);
        let wanted = if job.work < WORTH_THREADS { 1 } else { parallel::threads() };
        let workers = (room / job.bytes_each.max(1)).min(job.tasks.min(wanted as u64).into());
        let _room = self.reserve(workers * job.bytes_each)?;
        let tasks = Tasks { next: AtomicU64::new(0), count: job.tasks, stop: OnceLock::new() };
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

/// A share of the memory limit.
pub(super) struct Reserved<'a> {
    free_bytes: &'a AtomicUsize,
    bytes: usize,
}

impl Reserved<'_> {
    /// Adds `more` to this share.
    pub(super) fn join(&mut self, mut more: Reserved) {
        self.bytes += std::mem::take(&mut more.bytes);
    }
}

impl Drop for Reserved<'_> {
    fn drop(&mut self) {
        self.free_bytes.fetch_add(self.bytes, Relaxed);
    }
}

/// The size of something to [share](Run::share).
pub(super) struct Job {
    pub(super) tasks: u64,
    pub(super) work: Work,
    /// What all workers read, and what each of them allocates.
    pub(super) shared_bytes: u128,
    pub(super) bytes_each: u128,
}

/// Hands out the numbers of a job's tasks in order, until one worker has to stop.
pub(super) struct Tasks {
    next: AtomicU64,
    count: u64,
    stop: OnceLock<Stop>,
}

impl Tasks {
    pub(super) fn take(&self) -> Option<u64> {
        let task = self.next.fetch_add(1, Relaxed);
        (task < self.count && self.stop.get().is_none()).then_some(task)
    }
}

/// Counts one thread's work, and now and then reports progress and looks at the limits.
pub(super) struct Meter<'a> {
    run: &'a Run<'a>,
    reported: Work,
    unreported: Work,
    budget: Work,
}

impl Meter<'_> {
    /// The same meter, stopping after so much work.
    pub(super) fn within(mut self, budget: Work) -> Self {
        self.budget = budget;
        self
    }

    pub(super) fn spent(&self) -> Work {
        self.reported + self.unreported
    }

    #[inline(always)]
    pub(super) fn spend(&mut self, work: Work) -> Result<(), Stop> {
        self.unreported += work;
        if self.unreported < POLL_INTERVAL { Ok(()) } else { self.poll() }
    }

    #[cold]
    pub(super) fn poll(&mut self) -> Result<(), Stop> {
        let run = self.run;
        self.hand_in();
        if run.options.on_progress.is_some() {
            run.monitor.report(run.weight(), run.lower_bound.load(Relaxed), run.time_left());
        }
        let overrun = run.work_done() > run.work_limit;
        let exhausted = (overrun || self.reported > self.budget).then_some(Stop::Budget);
        run.should_stop().or(exhausted).map_or(Ok(()), Err)
    }

    fn hand_in(&mut self) {
        self.run.work_done.fetch_add(self.unreported as u64, Relaxed);
        self.reported += std::mem::take(&mut self.unreported);
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.hand_in();
    }
}

/// An empty vector with room for `capacity` items, unless the system refuses.
pub(super) fn room_for<T>(capacity: usize) -> Result<Vec<T>, Stop> {
    let mut items = Vec::new();
    items.try_reserve_exact(capacity).map_err(|_| Stop::Memory)?;
    Ok(items)
}

/// `len` copies of `item`, unless the system refuses.
pub(super) fn filled<T: Clone>(item: T, len: usize) -> Result<Vec<T>, Stop> {
    let mut items = room_for(len)?;
    items.resize(len, item);
    Ok(items)
}
