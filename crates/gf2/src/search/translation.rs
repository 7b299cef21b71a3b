//! Searching in other terms than the caller's, such as three columns for each qubit.

use super::{Best, Progress, Search};
use crate::bits::BitVec;
use crate::error::Error;

impl Search<'_> {
    /// Runs `search`, and shows the caller each vector as `translate` gives and weighs it, in reports of
    /// progress and in the result. The lower bounds have to hold in both terms.
    pub(crate) fn translated(
        &self,
        translate: &(dyn Fn(&BitVec) -> Best + Sync),
        search: impl FnOnce(&Search) -> Result<Best, Error>,
    ) -> Result<Best, Error> {
        let report = |progress: Progress| {
            let (Some(report), Some(vector)) = (self.on_progress, progress.vector()) else {
                return;
            };
            let own = translate(&vector);
            let (best, vector) = (own.cost(), || own.value().clone());
            let lower_bound = progress.lower_bound.min(best);
            report(Progress { best, lower_bound, vector: Some(&vector), ..progress });
        };
        let found = search(&self.on_progress.map_or(*self, |_| self.on_progress(&report)))?;
        let own = translate(found.value());
        let cost = own.cost();
        let own = own.with_cost(cost, found.lower_bound());
        Ok(found.stop().into_iter().fold(own, |own, stop| own.stopped(stop, found.time_left())))
    }
}
