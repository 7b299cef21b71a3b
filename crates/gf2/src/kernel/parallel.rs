//! Threads, through rayon's current pool. Without the `parallel` feature, work runs in order.
//!
//! Even asking for the number of threads starts the global pool, so callers first check that
//! their work is large. Where that pool cannot start, work runs in order too.

#[cfg(feature = "parallel")]
use rayon::prelude::*;

#[cfg(feature = "parallel")]
use super::backend::Backend;

/// The number of threads that large calls share: those of rayon's current pool, which this starts.
///
/// It is 1 without the `parallel` feature, and where the system lets no thread start. Rayon itself
/// panics there, so ask this before you use it beside this crate.
pub fn threads() -> usize {
    #[cfg(feature = "parallel")]
    if has_pool() {
        return rayon::current_num_threads();
    }
    1
}

#[cfg(feature = "parallel")]
fn has_pool() -> bool {
    use std::error::Error;
    use std::sync::LazyLock;

    // The error for a pool that is running already is the one without a cause.
    static HAS_GLOBAL_POOL: LazyLock<bool> = LazyLock::new(|| {
        !rayon::ThreadPoolBuilder::new().build_global().is_err_and(|error| error.source().is_some())
    });
    rayon::current_thread_index().is_some() || *HAS_GLOBAL_POOL
}

/// Moves into the pool once, so that each `join` inside is cheap.
pub(crate) fn enter<R: Send>(work: impl FnOnce() -> R + Send) -> R {
    #[cfg(feature = "parallel")]
    if has_pool() {
        let backend = Backend::current();
        return rayon::scope(|_| backend.adopt(work));
    }
    work()
}

pub(crate) fn join<A: Send, B: Send>(
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    #[cfg(feature = "parallel")]
    if has_pool() {
        let backend = Backend::current();
        return rayon::join(|| backend.adopt(first), || backend.adopt(second));
    }
    (first(), second())
}

pub(crate) fn for_each(count: usize, work: impl Fn(usize) + Sync) {
    #[cfg(feature = "parallel")]
    if has_pool() {
        let backend = Backend::current();
        return (0..count).into_par_iter().for_each(|index| backend.adopt(|| work(index)));
    }
    (0..count).for_each(work);
}
