//! A running search's clock: when to stop, and when to report.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::{Progress, Search, Stop};
use crate::bits::BitVec;
use crate::clock::Instant;

/// The pause before the first report and between the others: smooth to the eye, and free.
const REPORT_INTERVAL_MS: u64 = 20;

/// One run of a [`Search`]. A solver of your own can use it to honour the same options.
///
/// It can be shared between threads. Poll it every millisecond or so.
#[derive(Debug)]
pub struct Monitor<'a> {
    search: Search<'a>,
    start: Instant,
    deadline: Option<Instant>,
    next_report_ms: AtomicU64,
}

impl<'a> Monitor<'a> {
    /// Starts the clock.
    pub fn start(search: &Search<'a>) -> Self {
        let start = search.started.unwrap_or_else(Instant::now);
        let time_up = search.time_limit.and_then(|limit| start.checked_add(limit));
        let deadline = time_up.into_iter().chain(search.deadline).min();
        Self {
            search: *search,
            start,
            deadline,
            next_report_ms: AtomicU64::new(REPORT_INTERVAL_MS),
        }
    }

    /// The same options on this monitor's clock, so that a search counts the time that went into
    /// preparing it against its [`time_limit`](Search::time_limit) and in its [`Progress`].
    pub fn resume(&self) -> Search<'a> {
        Search { started: Some(self.start), ..self.search }
    }

    /// The time since the start.
    pub fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    /// The time until the deadline, if there is one.
    pub fn time_to_deadline(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// Why the search must stop now, if it must.
    pub fn should_stop(&self) -> Option<Stop> {
        self.should_stop_within(Duration::ZERO)
    }

    /// The same, for a search that takes this long to wind up.
    pub(super) fn should_stop_within(&self, winding_up: Duration) -> Option<Stop> {
        if self.search.cancel.is_some_and(|flag| flag.load(Relaxed)) {
            return Some(Stop::Cancelled);
        }
        let is_due = |&deadline: &Instant| Instant::now() + winding_up >= deadline;
        self.deadline.filter(is_due).map(|_| Stop::Deadline)
    }

    /// Passes the two bounds and the estimated time to a proof on, unless that was done just now.
    pub fn report(&self, best: u64, lower_bound: u64, time_left: Option<Duration>) {
        self.report_vector(None, [best, lower_bound], time_left);
    }

    pub(super) fn report_vector(
        &self,
        vector: Option<&dyn Fn() -> BitVec>,
        [best, lower_bound]: [u64; 2],
        time_left: Option<Duration>,
    ) {
        let Some(on_progress) = self.search.on_progress else { return };
        let elapsed = self.elapsed();
        let now = elapsed.as_millis() as u64;
        let claim = |due| (now >= due).then_some(now + REPORT_INTERVAL_MS);
        if self.next_report_ms.fetch_update(Relaxed, Relaxed, claim).is_ok() {
            on_progress(Progress { best, lower_bound, elapsed, time_left, vector });
        }
    }
}
