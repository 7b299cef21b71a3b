//! The work that one method may do in one turn.

use gf2::Stop;

/// The work between two looks at the clock: a quarter of a millisecond.
const POLL_WORK: u64 = 1 << 18;

#[derive(Clone, Copy)]
pub(super) struct Budget<'a> {
    /// In nominal nanoseconds.
    left: u64,
    pub(super) poll: &'a (dyn Fn() -> Option<Stop> + Sync),
}

impl<'a> Budget<'a> {
    pub(super) fn new(work: u64, poll: &'a (dyn Fn() -> Option<Stop> + Sync)) -> Self {
        Self { left: work, poll }
    }

    pub(super) fn covers(&self, work: u64) -> bool {
        work <= self.left
    }

    /// Pays for a step, unless too little is left or the search must stop.
    #[inline]
    pub(super) fn spend(&mut self, work: u64) -> bool {
        let Some(left) = self.left.checked_sub(work) else { return false };
        let must_stop = left / POLL_WORK != self.left / POLL_WORK && (self.poll)().is_some();
        self.left = if must_stop { 0 } else { left };
        !must_stop
    }
}
