//! Choosing an instruction set at run time.

use std::cell::Cell;
use std::fmt;

use super::isa::Kernels;

/// A set of kernels that this CPU can run: `avx512`, `gfni`, `avx2` or `portable`.
///
/// Every call uses the best one unless it is made inside [`run`](Self::run). All give the same
/// results. A `Backend` cannot be forged, so holding one proves that the CPU has it.
///
/// ```
/// use gf2::{Backend, BitMatrix};
///
/// let matrix = BitMatrix::from_fn(100, 100, |row, col| row % 7 == col % 5);
/// for backend in Backend::available() {
///     assert_eq!(backend.run(|| matrix.count_ones()), 1440, "on {}", backend.name());
/// }
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Backend(Kernels);

thread_local! {
    /// The back end of this thread's innermost `run`, or the best one once it has been detected.
    static CURRENT: Cell<Option<Backend>> = const { Cell::new(None) };
}

impl Backend {
    /// The back ends that this CPU has, best first. The last is always `portable`.
    pub fn available() -> impl Iterator<Item = Self> + Clone {
        Kernels::detect().map(Self)
    }

    /// The back end that calls on this thread use.
    #[inline]
    pub fn current() -> Self {
        CURRENT.get().unwrap_or_else(Self::detect_best)
    }

    #[cold]
    fn detect_best() -> Self {
        let best = Self::available().next().unwrap_or(Self(Kernels::Portable));
        CURRENT.set(Some(best));
        best
    }

    /// `"avx512"`, `"gfni"`, `"avx2"` or `"portable"`.
    pub fn name(self) -> &'static str {
        self.0.name()
    }

    /// Runs `work` with this back end as the [`current`](Self::current) one.
    ///
    /// Calls into this crate use it, also where they spread over threads; a thread that `work`
    /// starts itself needs its own `run`. Code that is inlined into the closure is compiled for the
    /// back end's CPU features, which gives plain loops wide vectors without any `unsafe`:
    ///
    /// ```
    /// let words = [u64::MAX; 100];
    /// let ones: u32 = gf2::Backend::current().run(
    ///     #[inline(always)]
    ///     || words.iter().map(|word| word.count_ones()).sum(),
    /// );
    /// assert_eq!(ones, 6400);
    /// ```
    #[inline]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        self.adopt(|| self.vectorised(work))
    }

    /// Makes this the current back end while `work` runs.
    #[inline]
    pub(crate) fn adopt<R>(self, work: impl FnOnce() -> R) -> R {
        struct Restore(Option<Backend>);

        impl Drop for Restore {
            #[inline]
            fn drop(&mut self) {
                CURRENT.set(self.0);
            }
        }

        let _restore = Restore(CURRENT.replace(Some(self)));
        work()
    }

    #[inline]
    pub(crate) fn kernels(self) -> Kernels {
        self.0
    }

    /// Compiles an inlined closure for this back end, without making it the current one.
    #[inline(always)]
    pub(crate) fn vectorised<R>(self, work: impl FnOnce() -> R) -> R {
        self.0.vectorised(work)
    }
}

impl fmt::Debug for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
