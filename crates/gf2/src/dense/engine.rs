//! What a dense calculation carries down its recursion: kernels, thresholds and threads.

use crate::kernel::backend::Backend;
use crate::kernel::isa::Kernels;
use crate::kernel::parallel;

/// The sizes at which one algorithm hands over to another. Tests lower them, so that tiny
/// matrices reach every path.
pub(crate) struct Tuning {
    /// Strassen–Winograd halves a product with at least so many rows, ...
    pub(crate) strassen_rows: usize,
    /// ... and at least so many words in a row of either factor.
    pub(crate) strassen_words: usize,
    /// The multiply-adds of bits that are worth handing half to another thread.
    pub(crate) parallel_work: u64,
    /// Elimination copies a strip of so many words out of a wider matrix, ...
    pub(crate) strip_words: usize,
    /// ... if the strip's rows span at least so many words there.
    pub(crate) strip_span: usize,
}

/// Measured on Zen 3. A strip is one cache line wide, and pays once its rows outgrow L1.
const FOUR_RUSSIANS: Tuning = Tuning {
    strassen_rows: 4096,
    strassen_words: 32,
    parallel_work: 1 << 26,
    strip_words: 8,
    strip_span: 1 << 15,
};

/// GFNI multiplies about three times as fast and adds no faster, so it takes larger blocks to pay.
#[cfg(target_arch = "x86_64")]
const GFNI: Tuning =
    Tuning { strassen_rows: 8192, strassen_words: 64, parallel_work: 1 << 27, ..FOUR_RUSSIANS };

#[cfg(test)]
thread_local! {
    /// Replaces the real thresholds for calculations that start on this thread.
    pub(super) static TUNING: std::cell::Cell<Option<&'static Tuning>> =
        const { std::cell::Cell::new(None) };
}

#[derive(Clone, Copy)]
pub(crate) struct Engine {
    pub(crate) kernels: Kernels,
    pub(crate) tuning: &'static Tuning,
    /// How many threads this part of the calculation may keep busy.
    pub(crate) threads: usize,
}

/// The multiply-adds of bits in a product of these three sizes.
pub(crate) fn work(rows: usize, depth: usize, cols: usize) -> u64 {
    (rows as u64).saturating_mul(depth as u64).saturating_mul(cols as u64)
}

impl Engine {
    /// Runs a calculation of about so much [`work`] on the current back end, with threads if they pay.
    pub(crate) fn run<R: Send>(work: u64, calculation: impl FnOnce(Self) -> R + Send) -> R {
        /// Waking the pool costs as much as many hand-overs within it.
        const WAKING: u64 = 32;
        let kernels = Backend::current().kernels();
        let tuning = Self::tuning(kernels);
        match (work / WAKING >= tuning.parallel_work).then(parallel::threads) {
            Some(threads @ 2..) => {
                parallel::enter(|| calculation(Self { kernels, tuning, threads }))
            }
            _ => calculation(Self { kernels, tuning, threads: 1 }),
        }
    }

    fn tuning(kernels: Kernels) -> &'static Tuning {
        #[cfg(test)]
        if let Some(tuning) = TUNING.get() {
            return tuning;
        }
        match kernels {
            #[cfg(target_arch = "x86_64")]
            Kernels::Avx512(_) => &GFNI,
            _ => &FOUR_RUSSIANS,
        }
    }

    /// How to share so much work, which can be cut into `pieces`, between two groups of threads.
    pub(crate) fn fork(self, work: u64, pieces: usize) -> Option<Fork> {
        if self.threads < 2 || pieces < 2 || work < self.tuning.parallel_work {
            return None;
        }
        let first = self.threads / 2;
        let engines = [first, self.threads - first].map(|threads| Self { threads, ..self });
        Some(Fork { engines, at: (pieces * first / self.threads).max(1) })
    }
}

/// Work shared in proportion to the threads on each side.
pub(crate) struct Fork {
    engines: [Engine; 2],
    /// The number of pieces for the first side.
    pub(crate) at: usize,
}

impl Fork {
    pub(crate) fn join(
        self,
        first: impl FnOnce(Engine) + Send,
        second: impl FnOnce(Engine) + Send,
    ) {
        parallel::join(|| first(self.engines[0]), || second(self.engines[1]));
    }
}
