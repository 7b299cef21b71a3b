//! When a batch shows the results that it has held back.

use std::time::Duration;

/// Results are held back for about this long, so that slow ones show as they come.
const INTERVAL: Duration = Duration::from_millis(50);

pub(crate) struct FlushTimer {
    due: Duration,
}

impl FlushTimer {
    pub(crate) fn start() -> Self {
        Self { due: now() + INTERVAL }
    }

    /// Whether the interval has passed. If so, the next one starts.
    pub(crate) fn is_due(&mut self) -> bool {
        let is_due = now() >= self.due;
        if is_due {
            *self = Self::start();
        }
        is_due
    }
}

/// The coarse clock: reading the exact one takes a tenth of the time of a 5×5 board.
#[cfg(target_os = "linux")]
fn now() -> Duration {
    let time = rustix::time::clock_gettime(rustix::time::ClockId::MonotonicCoarse);
    Duration::try_from(time).unwrap_or_default()
}

#[cfg(not(target_os = "linux"))]
fn now() -> Duration {
    use std::{sync::LazyLock, time::Instant};

    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}
