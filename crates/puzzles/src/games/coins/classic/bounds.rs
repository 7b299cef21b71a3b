//! The two bounds on the lead as they close in, with the clock and the threads that move them.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use gf2::{Best, BitVec, Monitor, Search, Stop};

/// The work, in CPU cycles, after which threads pay for their start: about half a millisecond.
pub(super) const CYCLES_BEFORE_THREADS: usize = 1 << 21;

/// What is known so far about a board's greatest lead of heads over tails.
pub(super) struct Bounds<'a> {
    monitor: Monitor<'a>,
    cells: usize,
    reached: AtomicUsize,
    /// The greatest lead again, with the row flips that give it.
    best: Mutex<Option<(usize, BitVec)>>,
    ceiling: AtomicUsize,
    stopped: OnceLock<(Stop, Option<Duration>)>,
}

impl<'a> Bounds<'a> {
    pub(super) fn start(cells: usize, search: &Search<'a>) -> Self {
        Self {
            monitor: Monitor::start(search),
            cells,
            reached: AtomicUsize::new(cells % 2),
            best: Mutex::new(None),
            ceiling: AtomicUsize::new(cells),
            stopped: OnceLock::new(),
        }
    }

    /// Records that these row flips give at least this lead. They are asked for only if it is a record.
    pub(super) fn reach(&self, lead: usize, flips: impl FnOnce() -> BitVec) {
        if self.reached.fetch_max(lead, Relaxed) <= lead {
            let mut best = self.best.lock().expect("no thread has panicked");
            if best.as_ref().is_none_or(|&(record, _)| record < lead) {
                *best = Some((lead, flips()));
            }
        }
    }

    /// The greatest lead recorded.
    pub(super) fn reached(&self) -> usize {
        self.reached.load(Relaxed)
    }

    /// Records the proof that no flips give more than this lead.
    pub(super) fn cap(&self, lead: usize) {
        self.ceiling.fetch_min(lead, Relaxed);
    }

    /// The fewest tails found, and the fewest possible.
    fn tails(&self) -> (u64, u64) {
        let tails = |lead: &AtomicUsize| (self.cells - lead.load(Relaxed)).div_ceil(2) as u64;
        (tails(&self.reached), tails(&self.ceiling))
    }

    /// Whether the bounds have met.
    pub(super) fn is_settled(&self) -> bool {
        let (found, possible) = self.tails();
        found == possible
    }

    /// Whether the bounds have met or the search was stopped.
    pub(super) fn is_over(&self) -> bool {
        self.is_settled() || self.stopped.get().is_some()
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.monitor.elapsed()
    }

    /// Reports progress and looks at the clock. Returns whether to go on.
    pub(super) fn poll(&self, seconds_left: Option<f64>) -> bool {
        let time_left =
            seconds_left.map(|left| Duration::try_from_secs_f64(left).unwrap_or(Duration::MAX));
        let (found, possible) = self.tails();
        self.monitor.report(found, possible, time_left);
        if let Some(stop) = self.monitor.should_stop() {
            self.stop(stop, time_left);
        }
        !self.is_over()
    }

    /// Ends the search. The first reason given counts.
    pub(super) fn stop(&self, stop: Stop, time_left: Option<Duration>) {
        self.stopped.get_or_init(|| (stop, time_left));
    }

    /// The best row flips. A route that returns without having been stopped has seen every set of flips.
    pub(super) fn finish(self) -> Best {
        let (found, possible) = self.tails();
        let best = self.best.into_inner().expect("no thread has panicked");
        let flips = best.map(|(_, flips)| flips).unwrap_or_default();
        match self.stopped.into_inner() {
            Some((stop, time_left)) if possible < found => {
                Best::bounded(flips, found, possible).stopped(stop, time_left)
            }
            _ => Best::bounded(flips, found, found),
        }
    }
}

/// Runs `work` once for each thread of the pool, but at most `most` times, on this back end.
#[cfg(feature = "parallel")]
pub(super) fn on_threads(most: usize, work: impl Fn() + Sync) {
    use rayon::prelude::*;

    let threads = if most > 1 { gf2::threads().min(most) } else { 1 };
    if threads == 1 {
        return work();
    }
    let backend = gf2::Backend::current();
    (0..threads).into_par_iter().for_each(|_| backend.run(&work));
}

/// Runs `work` once, as there are no other threads.
#[cfg(not(feature = "parallel"))]
pub(super) fn on_threads(_most: usize, work: impl Fn() + Sync) {
    work();
}
