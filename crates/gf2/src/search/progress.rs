//! What a running search reports.

use std::time::Duration;

/// Where a running search stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    pub(super) best: usize,
    pub(super) lower_bound: usize,
    pub(super) elapsed: Duration,
    pub(super) time_left: Option<Duration>,
}

impl Progress {
    /// The least weight found so far; under [costs](crate::Search::costs), the least cost.
    pub fn best(&self) -> usize {
        self.best
    }

    /// Nothing weighs or costs less than this.
    pub fn lower_bound(&self) -> usize {
        self.lower_bound
    }

    /// The time since the search started.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// An estimate of the time until the proof, where there is one.
    pub fn time_left(&self) -> Option<Duration> {
        self.time_left
    }
}
