//! Searches under the page's limits, which post their progress from the worker to the page.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use flipsolve_io::Forecast;
use gf2::{MemoryLimit, Progress, Search};
use serde::Serialize;
use wasm_bindgen::prelude::*;

/// Half a gigabyte, which a phone's browser still gives.
pub(crate) const MEMORY: MemoryLimit = MemoryLimit::bytes(1 << 29);
/// Often enough for the eye, and seldom enough to redraw the dots of the largest board.
const POST_INTERVAL: Duration = Duration::from_millis(250);

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(message: JsValue);
}

/// One of the replies in `page/work/worker.ts`.
#[derive(Serialize)]
struct Reply<T> {
    progress: T,
}

pub(crate) fn limited<'a>(limit: Option<Duration>) -> Search<'a> {
    limit.into_iter().fold(Search::new().memory_limit(MEMORY), Search::time_limit)
}

/// Runs `work`, and posts what `describe` makes of its progress and its settled time left. The last
/// such time is returned with the result.
pub(crate) fn watched<T, P: Serialize>(
    limit: Option<Duration>,
    describe: impl Fn(Progress<'_>, Option<Duration>) -> Option<P> + Sync,
    work: impl FnOnce(&Search<'_>) -> T,
) -> (T, Option<Duration>) {
    let shared = Mutex::new((Forecast::default(), POST_INTERVAL));
    let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
    let on_progress = |progress: Progress<'_>| {
        let (forecast, due) = &mut *lock();
        let time_left = forecast.update(progress.elapsed(), progress.time_left());
        if progress.elapsed() >= *due {
            *due = progress.elapsed() + POST_INTERVAL;
            let reply = describe(progress, time_left).map(|progress| Reply { progress });
            reply.iter().flat_map(serde_wasm_bindgen::to_value).for_each(post_message);
        }
    };
    let result = work(&limited(limit).on_progress(&on_progress));
    (result, lock().0.time_left())
}
