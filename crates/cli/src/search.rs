//! Running a search for a minimum: its limits, its progress, and what to say when it ends without
//! a proof.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use flipsolve_io::Forecast;
use flipsolve_io::words::{Cost, roughly};
use gf2::{Best, CostUnit, Progress, Proof, Search, Stop};

use crate::exit::Status;
use crate::options::Options;
use crate::process::signals::{self, INTERRUPTED};
use crate::progress::{self, Owner};

pub(crate) const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);

/// A run has one table of costs at most.
static UNIT: OnceLock<CostUnit> = OnceLock::new();

/// From now on, costs and bounds are shown in this unit.
pub(crate) fn set_unit(unit: CostUnit) {
    UNIT.get_or_init(|| unit);
}

/// A cost or a bound, as the user would write it.
pub(crate) fn shown(units: u64) -> Cost {
    Cost(units, UNIT.get().copied().unwrap_or_default())
}

/// Runs a command's searches under its options.
#[derive(Clone, Copy)]
pub(crate) struct Searcher {
    options: Options,
    time_limit: Option<Duration>,
    enough: Option<u64>,
    is_for_most: bool,
}

impl Searcher {
    /// Searches end at `--time-limit`, or else at the default limit.
    pub(crate) fn new(options: &Options) -> Self {
        Self::with_default_limit(options, DEFAULT_TIME_LIMIT)
    }

    /// Searches end at `--time-limit`, or else with their proof.
    pub(crate) fn patient(options: &Options) -> Self {
        Self::with_default_limit(options, Duration::ZERO)
    }

    fn with_default_limit(options: &Options, default: Duration) -> Self {
        let time_limit = options.time_limit_or(default);
        Self { options: *options, time_limit, enough: None, is_for_most: false }
    }

    /// Searches also end at the first answer of at most this weight.
    pub(crate) fn enough(self, enough: Option<u64>) -> Self {
        Self { enough, ..self }
    }

    /// The bounds in its progress are on the presses of a game's hardest board.
    pub(crate) fn for_most(self) -> Self {
        Self { is_for_most: true, ..self }
    }

    /// Runs one search, in the memory that is left now. From its first report of progress on, a
    /// signal cancels it, so the caller must pass the result to [`status`].
    pub(crate) fn run<T>(&self, work: impl FnOnce(Search<'_>) -> T) -> T {
        *progress::forecast() = Forecast::default();
        let on_progress = |progress: Progress| {
            signals::defer(true);
            if progress.elapsed() >= progress::DELAY {
                self.show(progress);
            }
        };
        let search = Search::new().memory_limit(self.options.memory()).cancel_flag(&INTERRUPTED);
        let search = self.time_limit.map_or(search, |time| search.time_limit(time));
        let search = self.enough.map_or(search, |weight| search.enough(weight));
        let result = work(search.on_progress(&on_progress));
        progress::clear(Owner::Search);
        signals::defer(false);
        result
    }

    /// The bar fills up to the proof or to the time limit, whichever comes first.
    fn show(&self, progress: Progress) {
        let elapsed = progress.elapsed();
        let to_limit = self.time_limit.map(|limit| limit.saturating_sub(elapsed));
        let to_proof = progress::forecast().update(elapsed, progress.time_left());
        let left = to_proof.into_iter().chain(to_limit).min();
        let done = left.map_or(0.0, |left| elapsed.div_duration_f64(elapsed.saturating_add(left)));
        let (upper, lower) = (shown(progress.best()), shown(progress.lower_bound()));
        let bounds = match self.is_for_most {
            true => format!("the hardest board needs {lower} to {upper} presses"),
            false => format!("best {upper}, lower bound {lower}"),
        };
        let message = match (left, to_proof) {
            (Some(left), Some(_)) => format!("{bounds}, {} left", roughly(left)),
            (Some(left), None) => format!("{bounds}, {} to the limit", roughly(left)),
            (None, _) => bounds,
        };
        progress::show(Owner::Search, done, message);
    }
}

/// Whether Ctrl-C or SIGTERM came during a search.
pub(crate) fn is_interrupted() -> bool {
    INTERRUPTED.load(Relaxed)
}

/// How a run ends whose search was stopped.
pub(crate) fn unproven() -> Status {
    if is_interrupted() { Status::Interrupted } else { Status::Unproven }
}

/// How a run ends after this search. An unsettled tie alone still counts as answered, and so does
/// a weight that was said to be enough.
pub(crate) fn status<T>(best: &Best<T>) -> Status {
    match best.is_optimal() {
        _ if is_interrupted() => Status::Interrupted,
        true => Status::Answered,
        false if best.stop() == Some(Stop::Enough) => Status::Answered,
        false => Status::Unproven,
    }
}

/// What a search left unproven and why, in the words that every command uses.
pub(crate) fn shortfall<T>(best: &Best<T>) -> Option<String> {
    let has_settled = progress::forecast().time_left().is_some();
    shortfall_with(best, best.time_left().filter(|_| has_settled))
}

fn shortfall_with<T>(best: &Best<T>, time_left: Option<Duration>) -> Option<String> {
    // Under costs, the bound is one on the cost.
    let (weight, lower_bound) = (shown(best.cost()), shown(best.lower_bound()));
    let (claim, rest) = match (best.proof(), best.stop()) {
        (Proof::Unproven, _) => {
            (format!("not proven: best {weight}, lower bound {lower_bound}"), "a proof")
        }
        (Proof::Weight, Some(_)) => {
            let tie = "but not that this answer is the first such in reading order";
            (format!("proven: best {weight}, lower bound {lower_bound}, {tie}"), "that tie")
        }
        _ => return None,
    };
    let estimate = match time_left {
        Some(left) => format!(", {rest} would take {} more", roughly(left)),
        None => String::new(),
    };
    let cause = match (best.proof(), best.stop()) {
        (Proof::Weight, Some(Stop::Budget)) => " (only --time-limit 0 waits for a long tie)",
        (_, stop) => cause(stop),
    };
    Some(format!("{claim}{estimate}{cause}"))
}

/// What stopped a search, to follow a sentence.
pub(crate) fn cause(stop: Option<Stop>) -> &'static str {
    match stop {
        Some(Stop::Deadline) => " (stopped by --time-limit)",
        Some(Stop::Memory) => " (stopped by --max-memory)",
        Some(Stop::Enough) => " (stopped by --enough)",
        Some(Stop::Cancelled) => " (interrupted)",
        Some(Stop::Shards) => " (shards are missing)",
        _ => "",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shortfall_gives_both_bounds_the_time_and_the_cause() {
        let hours = Some(Duration::from_secs(10_000));
        assert_eq!(
            shortfall_with(&Best::bounded((), 9, 7).stopped(Stop::Deadline, hours), hours).unwrap(),
            "not proven: best 9, lower bound 7, a proof would take about 3 hours more \
             (stopped by --time-limit)"
        );
        // No search has run here, so no estimate has settled.
        let unsettled = Best::bounded((), 9, 7).stopped(Stop::Deadline, hours);
        assert!(!shortfall(&unsettled).unwrap().contains("hours"));
        let tie = Best::bounded((), 9, 9).stopped(Stop::Memory, None);
        assert!(shortfall(&tie).unwrap().contains("reading order"));
        assert_eq!(status(&tie), Status::Answered);
        assert_eq!(shortfall(&Best::bounded((), 9, 9)), None);
        assert_eq!(shortfall(&Best::canonical((), 9)), None);
        let priced = Best::bounded((), 3, 0).with_cost(250, 205);
        assert_eq!(shortfall(&priced).unwrap(), "not proven: best 250, lower bound 205");
    }
}
