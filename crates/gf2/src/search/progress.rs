//! What a running search reports.

use std::fmt;
use std::time::Duration;

use crate::bits::BitVec;

/// Where a running search stands.
#[derive(Clone, Copy)]
pub struct Progress<'a> {
    pub(super) best: u64,
    pub(super) lower_bound: u64,
    pub(super) elapsed: Duration,
    pub(super) time_left: Option<Duration>,
    pub(super) vector: Option<&'a dyn Fn() -> BitVec>,
}

impl Progress<'_> {
    /// The least weight found so far; under [costs](crate::Search::costs), the least cost.
    pub fn best(&self) -> u64 {
        self.best
    }

    /// A copy of the best vector so far. Other threads go on meanwhile, so it may be lighter than
    /// [`best`](Self::best). `None` in the [reports](crate::Monitor::report) of a solver of your own.
    pub fn vector(&self) -> Option<BitVec> {
        self.vector.map(|assemble| assemble())
    }

    /// Nothing weighs or costs less than this.
    pub fn lower_bound(&self) -> u64 {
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

impl fmt::Debug for Progress<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Progress")
            .field("best", &self.best)
            .field("lower_bound", &self.lower_bound)
            .field("elapsed", &self.elapsed)
            .field("time_left", &self.time_left)
            .finish_non_exhaustive()
    }
}
