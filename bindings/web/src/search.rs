//! Searches under the page's limits, which show their bounds.
//!
//! A busy worker takes no messages, and a page from disk gets no shared memory, so Stop ends the
//! worker. A search that is to leave its best behind must have handed that in before.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use flipsolve_io::words::roughly;
use gf2::{MemoryLimit, Monitor, Progress, Search};
use wasm_bindgen::prelude::*;

/// Half a gigabyte, which a phone's browser still gives.
pub(crate) const MEMORY: MemoryLimit = MemoryLimit::bytes(1 << 29);
/// Nobody should wait longer for the first dots.
const FIRST_BREAK: Duration = Duration::from_millis(500);
/// Each break comes this many times later than the last, so that few of them waste much.
const BREAK_GROWTH: u32 = 4;

#[wasm_bindgen(raw_module = "../page/progress.ts")]
extern "C" {
    fn report(best: usize, lower_bound: usize, wait: Option<String>);
    #[wasm_bindgen(js_name = handIn)]
    pub(crate) fn hand_in(answer: JsValue);
}

fn show(progress: Progress) {
    report(
        progress.best() as usize,
        progress.lower_bound() as usize,
        progress.time_left().map(roughly),
    );
}

fn limited<'a>(limit: Option<Duration>) -> Search<'a> {
    limit.into_iter().fold(Search::new().memory_limit(MEMORY), Search::time_limit)
}

pub(crate) fn run<T>(limit: Option<Duration>, work: impl FnOnce(&Search<'_>) -> T) -> T {
    work(&limited(limit).on_progress(&show))
}

/// A search that breaks off now and then to hand in a better answer, and must then start again.
pub(crate) struct Rounds {
    clock: Monitor<'static>,
    limit: Option<Duration>,
    next_break: Duration,
}

impl Rounds {
    pub(crate) fn new(limit: Option<Duration>) -> Self {
        Self { clock: Monitor::start(&Search::new()), limit, next_break: FIRST_BREAK }
    }

    /// The result of one round, and whether it broke off, having beaten the weight that is `held`.
    pub(crate) fn run<T>(&mut self, held: usize, work: impl FnOnce(&Search<'_>) -> T) -> (T, bool) {
        let is_broken_off = AtomicBool::new(false);
        let on_progress = |progress: Progress| {
            show(progress);
            if progress.best() < held as u64 && self.is_break_worthwhile(progress) {
                is_broken_off.store(true, Relaxed);
            }
        };
        let time_left = self.limit.map(|limit| limit.saturating_sub(self.clock.elapsed()));
        let search = limited(time_left).cancel_flag(&is_broken_off).on_progress(&on_progress);
        let result = work(&search);
        self.next_break = self.clock.elapsed() * BREAK_GROWTH;
        (result, is_broken_off.load(Relaxed))
    }

    /// Not if the proof or the time limit would come before the break after this one.
    fn is_break_worthwhile(&self, progress: Progress) -> bool {
        let now = self.clock.elapsed();
        let proof = progress.time_left().map(|left| now.saturating_add(left));
        let mut ends = proof.into_iter().chain(self.limit);
        now >= self.next_break && ends.all(|end| end > now * BREAK_GROWTH)
    }
}
