//! One running search: its limits, its bounds so far, and its count of work.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::answer::Answer;
use super::scale::{Scale, Weight};
use super::work::Work;
use crate::bits::vector::BitVec;
use crate::error::Error;
use crate::memory::Ledger;
use crate::search::best::Stop;
use crate::search::monitor::Monitor;
use crate::search::options::Search;
use crate::search::shard::role::Role;

/// The work between two looks at the clock, which then take a thousandth of the time.
const POLL_INTERVAL: Work = 5e4;
/// Steps are planned within a budget by their estimates. Ties can make one cost hundreds of times
/// its estimate, so the work really done is capped too, at this many budgets.
const OVERRUN: f64 = 2.0;
/// Work is far out of reach at this many times what a limit allows. That leaves room for many
/// threads, and for an estimate that is several times too high.
const FAR: f64 = 64.0;
/// What a search without any limit is taken to allow.
const DAY: Work = 8.64e13;
/// The system takes memory back at about this many bytes a nanosecond, as measured on Linux.
const RELEASE_RATE: usize = 8;
/// A search may end this long after its deadline. One that needs longer to wind up stops early.
const GRACE: Duration = Duration::from_millis(50);

/// What is searched for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    /// The lightest vector of a coset. The weights of components add up.
    Lightest,
    /// The lightest word of a code outside a subcode, by default that of the zero word. It lies
    /// within one component.
    Distance,
}

impl Goal {
    /// The fewest ones that an answer has.
    pub(crate) fn fewest_ones(self) -> usize {
        usize::from(self == Self::Distance)
    }
}

/// One running search.
pub(crate) struct Run<'a> {
    pub(crate) options: Search<'a>,
    pub(crate) goal: Goal,
    monitor: Monitor<'a>,
    /// What the monitor's clock showed before any work was done.
    prepared: Duration,
    ledger: Ledger,
    pub(crate) answer: Answer,
    work_done: AtomicU64,
    /// The work at which the search ends, even within a step.
    work_limit: Work,
    /// The bits of the `Work` that will have been done when the proof is complete.
    work_at_proof: AtomicU64,
    is_opening: AtomicBool,
}

impl<'a> Run<'a> {
    /// Starts the clock, with this vector in hand.
    #[track_caller]
    pub(crate) fn start(options: &Search<'a>, goal: Goal, start: BitVec, budget: Work) -> Self {
        let (monitor, weight) = (Monitor::start(options), options.weigh(&start));
        let least_weight = if options.costs.is_none() { goal.fewest_ones() as Weight } else { 0 };
        Self {
            options: *options,
            goal,
            prepared: monitor.elapsed(),
            monitor,
            ledger: Ledger::new(options.memory),
            answer: Answer::new(goal, start, weight, options.lower_bound.max(least_weight)),
            work_done: AtomicU64::new(0),
            work_limit: OVERRUN * budget,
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

    /// The weight of the best whole vector so far.
    pub(crate) fn weight(&self) -> Weight {
        self.answer.weight()
    }

    /// The caller's bound on that weight, or that of the last [forecast](Self::forecast).
    pub(crate) fn lower_bound(&self) -> Weight {
        self.answer.lower_bound()
    }

    /// The work that all meters have handed in.
    pub(crate) fn work_done(&self) -> Work {
        self.work_done.load(Relaxed) as Work
    }

    /// Sets what the next reports say.
    pub(crate) fn forecast(&self, lower_bound: Weight, work_left: Work) {
        self.answer.raise_bound(lower_bound);
        let total = self.work_done() + work_left;
        self.work_at_proof.store(total.to_bits(), Relaxed);
    }

    /// The time to the proof, at the pace so far.
    pub(crate) fn time_left(&self) -> Option<Duration> {
        let done = self.work_done();
        let left = (Work::from_bits(self.work_at_proof.load(Relaxed)) - done).max(0.0);
        let working = self.monitor.elapsed().saturating_sub(self.prepared);
        Duration::try_from_secs_f64(working.as_secs_f64() * left / done).ok()
    }

    /// The limit that would end the search long before it had done this much more work, if any.
    pub(crate) fn out_of_reach(&self, work: Work) -> Option<Stop> {
        match self.monitor.time_to_deadline() {
            Some(time) => (work > FAR * time.as_nanos() as Work).then_some(Stop::Deadline),
            None => (work > FAR * self.work_limit.min(DAY)).then_some(Stop::Budget),
        }
    }

    /// The memory that the costs of all positions take.
    pub(crate) fn scale_bytes(&self) -> u128 {
        self.options.costs.map_or(0, |costs| Scale::bytes(costs.len()))
    }

    /// Options for a search within this one: the same clock and flag, and the memory that is left.
    pub(crate) fn limits(&self) -> Search<'a> {
        let Search { started, time_limit, deadline, cancel, .. } = self.monitor.resume();
        let memory = self.ledger.left();
        Search { started, time_limit, deadline, cancel, memory, ..Search::new() }
    }

    /// The memory that is not [reserved](Self::reserve).
    pub(super) fn free_bytes(&self) -> usize {
        self.ledger.left().as_bytes()
    }

    /// Checks that a working set of this size fits beside what is reserved.
    pub(crate) fn check(&self, bytes: u128) -> Result<(), Stop> {
        self.ledger.left().check(bytes).map_err(|_| Stop::Memory)
    }

    /// Whether a lack of memory may change the plan. All shards must plan alike, so it stops a shard.
    pub(crate) fn adapts_to_memory(&self) -> bool {
        !matches!(self.options.role, Some(Role::Shard(..)))
    }

    /// Whether to plan on a working set of this size.
    pub(crate) fn plans_on(&self, bytes: u128) -> bool {
        !self.adapts_to_memory() || self.check(bytes).is_ok()
    }

    /// Sets memory aside for as long as the result lives.
    pub(crate) fn reserve(&self, bytes: u128) -> Result<Ledger, Stop> {
        self.ledger.reserve(bytes).map_err(|_| Stop::Memory)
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
            let bounds = [run.weight(), run.lower_bound()];
            run.monitor.report_vector(Some(&|| run.answer.vector()), bounds, run.time_left());
        }
        let exhausted = (run.work_done() > run.work_limit).then_some(Stop::Budget);
        let enough = run.options.is_enough(run.weight()).then_some(Stop::Enough);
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
    let mut items = Vec::new();
    items.try_reserve_exact(capacity).map_err(|_| Stop::Memory)?;
    Ok(items)
}

/// `len` copies of `item`, unless the system refuses.
pub(crate) fn filled<T: Clone>(item: T, len: usize) -> Result<Vec<T>, Stop> {
    let mut items = room_for(len)?;
    items.resize(len, item);
    Ok(items)
}
