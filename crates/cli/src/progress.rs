//! The progress bar: one line on standard error, for a long factoring or a long search.

use std::env;
use std::io::{self, IsTerminal};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use flipsolve_io::Forecast;
use gf2::Phase;
use indicatif::{ProgressBar, ProgressStyle};

/// Work that ends sooner than this would only make its bar flicker.
pub(crate) const DELAY: Duration = Duration::from_millis(500);
/// The same for one phase, in a run that has taken longer already.
const PHASE_DELAY: Duration = Duration::from_millis(100);
const STEPS: u64 = 1000;

/// Whether standard error is a terminal that may be drawn on.
static IS_WANTED: LazyLock<bool> = LazyLock::new(|| {
    io::stderr().is_terminal() && env::var_os("NO_COLOR").is_none_or(|set| set.is_empty())
});
static SHOWN: Mutex<Option<(Owner, ProgressBar)>> = Mutex::new(None);
/// That of the search that is running or ran last.
static FORECAST: LazyLock<Mutex<Forecast>> = LazyLock::new(Mutex::default);

/// Whose progress is shown. A search keeps the line during the factorings that it makes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Owner {
    Factoring,
    Search,
}

/// Runs `work`, and shows the phases of its long factorings.
pub(crate) fn with_factorings<T>(work: impl FnOnce() -> T) -> T {
    if !*IS_WANTED {
        return work();
    }
    let start = Instant::now();
    let report = move |phase: Phase| {
        if phase.is_over() {
            clear(Owner::Factoring);
        } else if start.elapsed() >= DELAY && phase.elapsed() >= PHASE_DELAY {
            let message = format!("{}, {:.0}%", phase.name(), (100.0 * phase.share()).floor());
            show(Owner::Factoring, phase.share(), message);
        }
    };
    Phase::watch(report, work)
}

/// Shows the bar, filled to a share from 0 to 1.
pub(crate) fn show(owner: Owner, share: f64, message: String) {
    if !*IS_WANTED {
        return;
    }
    let mut shown = shown();
    let (holder, bar) = shown.get_or_insert_with(|| (owner, new_bar()));
    if owner >= *holder {
        *holder = owner;
        bar.update(|state| state.set_pos((share * STEPS as f64) as u64));
        bar.set_message(message);
    }
}

#[inline]
pub(crate) fn clear(owner: Owner) {
    if *IS_WANTED && let Some((_, bar)) = shown().take_if(|(holder, _)| owner >= *holder) {
        bar.finish_and_clear();
    }
}

pub(crate) fn forecast() -> MutexGuard<'static, Forecast> {
    FORECAST.lock().unwrap_or_else(PoisonError::into_inner)
}

fn shown() -> MutexGuard<'static, Option<(Owner, ProgressBar)>> {
    SHOWN.lock().unwrap_or_else(PoisonError::into_inner)
}

fn new_bar() -> ProgressBar {
    // A line padded to the full width would wrap at the terminal's echo of Ctrl-C, and stay behind.
    let style = ProgressStyle::with_template("{bar:24} {msg}").expect("a valid template");
    ProgressBar::new(STEPS).with_style(style)
}
