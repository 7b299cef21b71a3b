//! One running search: its limits, its bounds so far, and its count of work.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Duration;

use super::{Answer, Goal, Scale, Weight, Work};
use crate::bits::BitVec;
use crate::error::Error;
use crate::memory::{Ledger, MemoryLimit};
use crate::search::shard::role::Role;
use crate::search::{Monitor, Search, Stop};

/// The work between two looks at the clock, which then take a thousandth of the time.
const POLL_INTERVAL: Work = 5e4;
/// Steps are planned within a budget by their estimates. Ties can make one cost hundreds of times
/// its estimate, so the work really done is capped too, at this many budgets.
const OVERRUN: f64 = 2.0;
/// Work is far out of reach at this many times what a limit allows. That leaves room for many
/// threads, and for an estimate that is several times too high.
const FAR: f64 = 64.0;
/// The least work that the tie gets under a deadline: a second of several threads.
const TIE: Work = 3e9;
/// Threads do not stretch that, so only the error of an estimate needs room.
const FAR_FOR_TIE: f64 = 16.0;
/// What a search without any limit is taken to allow.
const DAY: Work = 8.64e13;
/// The system takes memory back at about this many bytes a nanosecond, as measured on Linux.
const RELEASE_RATE: usize = 8;
/// A search may end this long after its deadline. One that needs longer to wind up stops early.
const GRACE: Duration = Duration::from_millis(50);

/// One running search.
pub(crate) struct Run<'a> {
    pub(crate) options: Search<'a>,
    pub(crate) goal: Goal,
    /// One for each question.
    pub(crate) answers: Vec<Answer>,
    monitor: Monitor<'a>,
    /// The nanoseconds on the monitor's clock for which no work was counted.
    uncounted: AtomicU64,
    ledger: Ledger,
    /// The memory that stays in use until the end.
    kept: Mutex<Ledger>,
    has_cut_plans: AtomicBool,
    work_done: AtomicU64,
    /// The work at which the search ends, even within a step.
    work_limit: Work,
    /// The work at which the tie is given up. It is set when the weight is proven.
    tie_limit: OnceLock<Work>,
    /// The bits of the `Work` that will have been done when the proof is complete.
    work_at_proof: AtomicU64,
    is_opening: AtomicBool,
}

impl<'a> Run<'a> {
    /// Starts the clock, with a vector in hand for each question.
    #[track_caller]
    pub(crate) fn start(
        options: &Search<'a>,
        goal: Goal,
        starts: impl IntoIterator<Item = BitVec>,
        budget: Work,
    ) -> Self {
        let (monitor, ledger) = (Monitor::start(options), Ledger::new(options.memory));
        let mut answers = Vec::new();
        for start in starts {
            answers.push(Answer::new(goal, start, options));
        }
        Self {
            options: *options,
            goal,
            answers,
            uncounted: AtomicU64::new(monitor.elapsed().as_nanos() as u64),
            monitor,
            kept: Mutex::new(ledger.scope()),
            ledger,
            has_cut_plans: AtomicBool::new(false),
            work_done: AtomicU64::new(0),
            work_limit: OVERRUN * budget,
            tie_limit: OnceLock::new(),
            work_at_proof: AtomicU64::new(Work::INFINITY.to_bits()),
            is_opening: AtomicBool::new(options.role.is_some()),
        }
    }

    /// Whether it is taking the steps that all shards take alike. They run on one thread, since some
    /// methods plan by the work that they have counted, which depends on the order of their finds.
    pub(crate) fn is_opening(&self) -> bool {
        self.is_opening.load(Relaxed)
    }

    pub(crate) fn end_opening(&self) {
        self.is_opening.store(false, Relaxed);
    }

    pub(crate) fn has_enough(&self) -> bool {
        self.answers.iter().any(|answer| self.options.is_enough(answer.weight()))
    }

    fn report(&self) {
        let Some(lightest) = self.answers.iter().min_by_key(|it| it.weight()) else { return };
        let weight = lightest.weight();
        let bound = self.answers.iter().map(Answer::lower_bound).fold(weight, Weight::min);
        self.monitor.report_vector(Some(&|| lightest.vector()), [weight, bound], self.time_left());
    }

    /// The work that all meters have handed in.
    pub(crate) fn work_done(&self) -> Work {
        self.work_done.load(Relaxed) as Work
    }

    /// Does something whose work is not counted, and keeps its time out of the pace.
    pub(crate) fn uncounted<T>(&self, task: impl FnOnce() -> T) -> T {
        let (before, result) = (self.monitor.elapsed(), task());
        self.uncounted.fetch_add((self.monitor.elapsed() - before).as_nanos() as u64, Relaxed);
        result
    }

    /// Sets the work that the next reports expect.
    pub(crate) fn forecast(&self, work_left: Work) {
        let total = self.work_done() + work_left;
        self.work_at_proof.store(total.to_bits(), Relaxed);
    }

    /// The time to the proof, at the pace so far.
    pub(crate) fn time_left(&self) -> Option<Duration> {
        let done = self.work_done();
        let left = (Work::from_bits(self.work_at_proof.load(Relaxed)) - done).max(0.0);
        let working = self
            .monitor
            .elapsed()
            .saturating_sub(Duration::from_nanos(self.uncounted.load(Relaxed)));
        Duration::try_from_secs_f64(working.as_secs_f64() * left / done).ok()
    }

    /// The work that one thread can do before the deadline, for a step that nothing can interrupt.
    pub(crate) fn work_to_deadline(&self) -> Work {
        self.monitor.time_to_deadline().map_or(Work::INFINITY, |time| time.as_nanos() as Work)
    }

    /// Whether this much more work is likely to end before the deadline. Shards must not go by a clock.
    pub(crate) fn has_time_for(&self, work: Work) -> bool {
        self.options.role.is_some() || 1.5 * work <= self.work_to_deadline()
    }

    /// The work that the tie has left, if only that is open and it is not waited for.
    fn left_for_tie(&self) -> Option<Work> {
        let Search { waits_for_tie, role, .. } = self.options;
        let is_bounded = self.options.has_deadline() && !waits_for_tie && role.is_none();
        (is_bounded && self.answers.iter().all(Answer::is_optimal)).then(|| {
            let done = self.work_done();
            self.tie_limit.get_or_init(|| done + done.max(TIE)) - done
        })
    }

    /// The limit that would end the search long before it had done this much more work, if any.
    pub(crate) fn out_of_reach(&self, work: Work) -> Option<Stop> {
        if self.left_for_tie().is_some_and(|left| work > FAR_FOR_TIE * left) {
            return Some(Stop::Budget);
        }
        match self.monitor.time_to_deadline() {
            Some(time) => (work > FAR * time.as_nanos() as Work).then_some(Stop::Deadline),
            None => (work > FAR * self.work_limit.min(DAY)).then_some(Stop::Budget),
        }
    }

    /// The scale of all positions, and its memory.
    pub(crate) fn scale(&self) -> Result<(Scale, Ledger), Stop> {
        let Some(costs) = self.options.costs else {
            return Ok((Scale::default(), self.reserve(0)?));
        };
        let (room, meter) = (self.reserve(Scale::bytes(costs.len()))?, &mut self.meter());
        Ok((Scale::of_costs(costs.to_vec(), meter)?, room))
    }

    /// Options for a search within this one: the same clock and flag, and the memory that is left.
    pub(crate) fn limits(&self) -> Search<'a> {
        let Search { started, time_limit, deadline, cancel, .. } = self.monitor.resume();
        let memory = self.ledger.left();
        Search { started, time_limit, deadline, cancel, memory, ..Search::new() }
    }

    /// The memory that is not [reserved](Self::reserve).
    pub(crate) fn memory_left(&self) -> MemoryLimit {
        self.ledger.left()
    }

    /// Checks that a working set of this size fits beside what is reserved.
    pub(crate) fn check(&self, bytes: u128) -> Result<(), Stop> {
        self.ledger.left().check(bytes).map_err(no_room)
    }

    /// Whether a lack of memory may change the plan. All shards must plan alike, so it stops a shard.
    pub(crate) fn adapts_to_memory(&self) -> bool {
        !matches!(self.options.role, Some(Role::Shard(..)))
    }

    /// Whether to plan on a working set of this size.
    pub(crate) fn plans_on(&self, bytes: u128) -> bool {
        let fits = !self.adapts_to_memory() || self.check(bytes).is_ok();
        self.has_cut_plans.fetch_or(!fits, Relaxed);
        fits
    }

    /// Whether some plan has been given up because it would not fit.
    pub(crate) fn has_cut_plans(&self) -> bool {
        self.has_cut_plans.load(Relaxed)
    }

    /// Keeps memory that was [reserved](Self::reserve) set aside until the search ends.
    pub(crate) fn keep(&self, room: Ledger) {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner).absorb(room);
    }

    /// Sets memory aside for as long as the result lives.
    pub(crate) fn reserve(&self, bytes: u128) -> Result<Ledger, Stop> {
        self.ledger.reserve(bytes).map_err(no_room)
    }

    /// Why the search must stop now, to have given its memory back in time.
    fn should_stop(&self) -> Option<Stop> {
        let releasing = Duration::from_nanos((self.ledger.total() / RELEASE_RATE) as u64);
        self.monitor.should_stop_within(releasing.saturating_sub(GRACE))
    }

    /// A meter for one thread.
    pub(crate) fn meter(&self) -> Meter<'_> {
        Meter { run: self, reported: 0.0, unreported: 0.0 }
    }
}

/// Counts one thread's work, and now and then reports progress and looks at the limits.
pub(crate) struct Meter<'a> {
    pub(crate) run: &'a Run<'a>,
    reported: Work,
    unreported: Work,
}

impl Meter<'_> {
    pub(crate) fn spent(&self) -> Work {
        self.reported + self.unreported
    }

    #[inline(always)]
    pub(crate) fn spend(&mut self, work: Work) -> Result<(), Stop> {
        self.unreported += work;
        if self.unreported < POLL_INTERVAL { Ok(()) } else { self.poll() }
    }

    #[cold]
    pub(crate) fn poll(&mut self) -> Result<(), Stop> {
        let run = self.run;
        self.hand_in();
        if run.options.on_progress.is_some() {
            run.report();
        }
        let is_tie_spent = run.left_for_tie().is_some_and(|left| left < 0.0);
        let exhausted = (is_tie_spent || run.work_done() > run.work_limit).then_some(Stop::Budget);
        let enough = run.has_enough().then_some(Stop::Enough);
        enough.or_else(|| run.should_stop()).or(exhausted).map_or(Ok(()), Err)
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

/// Running out of memory ends a search as its other limits do.
pub(crate) fn no_room(_: Error) -> Stop {
    Stop::Memory
}

/// An empty vector with room for `capacity` items, unless the system refuses.
pub(crate) fn room_for<T>(capacity: usize) -> Result<Vec<T>, Stop> {
    MemoryLimit::UNLIMITED.with_capacity(capacity).map_err(no_room)
}

/// `len` copies of `item`, unless the system refuses.
pub(crate) fn filled<T: Clone>(item: T, len: usize) -> Result<Vec<T>, Stop> {
    let mut items = room_for(len)?;
    items.resize(len, item);
    Ok(items)
}
