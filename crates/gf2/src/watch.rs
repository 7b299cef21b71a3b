//! How far a long factoring has come.
//!
//! Factoring hides behind many calls, so the watcher is not an argument of each: like the back
//! end, it is set for a scope on the calling thread.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use crate::clock::Instant;

/// The pause before a phase's first report and between the others: smooth to the eye, and free.
const REPORT_INTERVAL_MS: u64 = 20;

type Watcher = Arc<dyn Fn(Phase) + Send + Sync>;

thread_local! {
    static WATCHER: Cell<Option<Watcher>> = const { Cell::new(None) };
}

/// One phase of a factoring, dense or sparse, and how far it has come.
///
/// ```
/// use gf2::{BitMatrix, Phase};
///
/// let report = |phase: Phase| eprintln!("{}: {:.0}%", phase.name(), 100.0 * phase.share());
/// assert_eq!(Phase::watch(report, || BitMatrix::identity(1000).rank()), 1000);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Phase {
    name: &'static str,
    share: f64,
    elapsed: Duration,
    is_over: bool,
}

impl Phase {
    /// Runs `work`, and calls `report` now and then, from any thread, during each long phase of the
    /// factorings and products that it starts on this thread. A short phase is never reported.
    ///
    /// To abandon the work, `report` may [unwind](std::panic::resume_unwind), unless the phase
    /// [is over](Self::is_over).
    pub fn watch<R>(report: impl Fn(Self) + Send + Sync + 'static, work: impl FnOnce() -> R) -> R {
        struct Restore(Option<Watcher>);

        impl Drop for Restore {
            fn drop(&mut self) {
                WATCHER.set(self.0.take());
            }
        }

        let _restore = Restore(WATCHER.replace(Some(Arc::new(report))));
        work()
    }

    /// What is being done, in words for people, such as `"eliminating"`. They may change.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// The share of the phase that is done, from 0 to 1. A matrix of low rank ends early.
    pub fn share(self) -> f64 {
        self.share
    }

    /// The time since the phase began.
    pub fn elapsed(self) -> Duration {
        self.elapsed
    }

    /// Whether this is the phase's last report. Every phase that is reported has one.
    pub fn is_over(self) -> bool {
        self.is_over
    }
}

/// A running [`Phase`], which ends when it is dropped. Phases that begin within it are silent.
pub(crate) struct Stage(Option<Watched>);

struct Watched {
    watcher: Watcher,
    name: &'static str,
    start: Instant,
    total: u64,
    done: AtomicU64,
    next_report_ms: AtomicU64,
}

impl Stage {
    /// Begins a phase of about `total` steps.
    pub(crate) fn begin(name: &'static str, total: u64) -> Self {
        Self(WATCHER.try_with(Cell::take).unwrap_or_default().map(|watcher| Watched {
            watcher,
            name,
            start: Instant::now(),
            total,
            done: AtomicU64::new(0),
            next_report_ms: AtomicU64::new(REPORT_INTERVAL_MS),
        }))
    }

    pub(crate) fn is_watched(&self) -> bool {
        self.0.is_some()
    }

    /// Counts steps as done. If it is watched this reads the clock, so count microseconds at a time.
    #[inline]
    pub(crate) fn advance(&self, steps: u64) {
        if let Some(watched) = &self.0 {
            watched.advance(steps);
        }
    }
}

impl Watched {
    fn advance(&self, steps: u64) {
        self.done.fetch_add(steps, Relaxed);
        let now = self.start.elapsed().as_millis() as u64;
        let claim = |due| (now >= due).then_some(now + REPORT_INTERVAL_MS);
        if self.next_report_ms.fetch_update(Relaxed, Relaxed, claim).is_ok() {
            self.report(false);
        }
    }

    fn report(&self, is_over: bool) {
        let share = (self.done.load(Relaxed) as f64 / self.total.max(1) as f64).min(1.0);
        (self.watcher)(Phase { name: self.name, share, elapsed: self.start.elapsed(), is_over });
    }
}

impl Drop for Stage {
    fn drop(&mut self) {
        let Some(watched) = self.0.take() else { return };
        if watched.next_report_ms.load(Relaxed) > REPORT_INTERVAL_MS {
            watched.report(true);
        }
        WATCHER.set(Some(watched.watcher));
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;

    #[test]
    fn only_a_long_outer_phase_is_reported_and_then_ended() {
        let reports = Arc::new(Mutex::new(Vec::new()));
        let log = Arc::clone(&reports);
        let report = move |phase: Phase| {
            log.lock().unwrap().push((phase.name(), phase.share(), phase.is_over()));
        };
        let pause = || std::thread::sleep(Duration::from_millis(REPORT_INTERVAL_MS + 1));
        Phase::watch(report, || {
            drop(Stage::begin("short", 1));
            let (outer, inner) = (Stage::begin("outer", 4), Stage::begin("inner", 4));
            pause();
            inner.advance(2);
            outer.advance(1);
        });
        assert!(!Stage::begin("later", 1).is_watched());
        assert_eq!(*reports.lock().unwrap(), [("outer", 0.25, false), ("outer", 0.25, true)]);
    }
}
