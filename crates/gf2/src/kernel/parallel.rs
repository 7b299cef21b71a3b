//! Threads, through rayon's current pool. Without the `parallel` feature, work runs in order.
//!
//! Even asking for the number of threads starts the global pool, so callers first check that
//! their work is large.

#[cfg(feature = "parallel")]
pub(crate) use pooled::*;
#[cfg(not(feature = "parallel"))]
pub(crate) use serial::*;

#[cfg(feature = "parallel")]
mod pooled {
    use rayon::prelude::*;

    use crate::kernel::backend::Backend;

    pub(crate) fn threads() -> usize {
        rayon::current_num_threads()
    }

    /// Moves into the pool once, so that each `join` inside is cheap.
    pub(crate) fn enter<R: Send>(work: impl FnOnce() -> R + Send) -> R {
        let backend = Backend::current();
        rayon::scope(|_| backend.adopt(work))
    }

    pub(crate) fn join<A: Send, B: Send>(
        first: impl FnOnce() -> A + Send,
        second: impl FnOnce() -> B + Send,
    ) -> (A, B) {
        let backend = Backend::current();
        rayon::join(|| backend.adopt(first), || backend.adopt(second))
    }

    pub(crate) fn for_each(count: usize, work: impl Fn(usize) + Sync) {
        let backend = Backend::current();
        (0..count).into_par_iter().for_each(|index| backend.adopt(|| work(index)));
    }

    pub(crate) fn copy(target: &mut [u64], source: &[u64]) {
        /// 2 MiB, so that no two threads fault in the same huge page.
        const CHUNK: usize = 1 << 18;
        let chunks = target.par_chunks_mut(CHUNK).zip(source.par_chunks(CHUNK));
        chunks.for_each(|(target, source)| target.copy_from_slice(source));
    }
}

#[cfg(not(feature = "parallel"))]
mod serial {
    pub(crate) fn threads() -> usize {
        1
    }

    pub(crate) fn enter<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    pub(crate) fn join<A, B>(first: impl FnOnce() -> A, second: impl FnOnce() -> B) -> (A, B) {
        (first(), second())
    }

    pub(crate) fn for_each(count: usize, work: impl Fn(usize)) {
        (0..count).for_each(work);
    }

    pub(crate) fn copy(target: &mut [u64], source: &[u64]) {
        target.copy_from_slice(source);
    }
}
