//! A search under Python's options, and what it found.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use gf2::{Best, BitVec, Progress, Search};

use pyo3::prelude::*;

use crate::failure::Result;
use crate::runtime::supervise;
use crate::shards::{self, Part};
use crate::unpack::Unpacked;

/// The vector, its weight, its cost and the lower bound.
#[derive(IntoPyObject)]
pub(crate) struct Found(Unpacked<BitVec>, u64, u64, u64);

impl From<Best> for Found {
    fn from(best: Best) -> Self {
        let (weight, cost, lower_bound) = (best.weight(), best.cost(), best.lower_bound());
        Self(Unpacked(best.into_value()), weight, cost, lower_bound)
    }
}

/// One result for most searches, two for a CSS code, and none for a code of dimension 0; and the
/// record of a finished shard.
pub(crate) type Outcome = (Vec<Found>, Option<String>);

/// `Options` of `_shards.py`.
#[derive(FromPyObject)]
pub(crate) struct Options<'py> {
    time_limit: f64,
    enough: Option<u64>,
    /// `None`, or a function of the best cost, the lower bound and the seconds that are left.
    report: Bound<'py, PyAny>,
    part: Option<Part>,
}

impl Options<'_> {
    pub(crate) fn search(
        self,
        work: impl FnOnce(&Search<'_>) -> Result<Vec<Best>> + Send + 'static,
    ) -> Result<Outcome> {
        self.supervised(|search, part| {
            let (found, record) = shards::run(part, search, work)?;
            Ok((found.into_iter().map(Found::from).collect(), record))
        })
    }

    /// Runs `work` where Ctrl-C can cancel it, and reports its progress.
    pub(crate) fn supervised<T: Send + 'static>(
        self,
        work: impl FnOnce(&Search<'_>, Option<Part>) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let Self { time_limit, enough, report, part } = self;

        let time_limit = Duration::try_from_secs_f64(time_limit).ok();

        let latest = Arc::new(Mutex::new(None));
        let posted = Arc::clone(&latest);
        let post = move |progress: Progress| {
            let left = progress.time_left().map(|left| left.as_secs_f64());
            let progress = (progress.best(), progress.lower_bound(), left);
            *posted.lock().unwrap_or_else(PoisonError::into_inner) = Some(progress);
        };
        let on_tick = || {
            let progress = latest.lock().unwrap_or_else(PoisonError::into_inner).take();
            if let Some(progress) = progress.filter(|_| !report.is_none()) {
                report.call1(progress)?;
            }
            Ok(())
        };
        supervise(report.py(), on_tick, move |limit, is_cancelled| {
            let search = Search::new().memory_limit(limit).cancel_flag(is_cancelled);
            let search = time_limit.into_iter().fold(search, Search::time_limit);
            let search = enough.into_iter().fold(search, Search::enough);

            work(&search.on_progress(&post), part)
        })
    }
}
