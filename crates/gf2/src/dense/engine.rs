//! What a dense calculation carries down its recursion: kernels, thresholds, threads, room
//! for temporaries, and who is told of its progress.

use super::padded::Padded;
use crate::kernel::backend::Backend;
use crate::kernel::isa::Kernels;
use crate::kernel::parallel;
use crate::memory::MemoryLimit;
use crate::watch::Stage;

/// The sizes at which one algorithm hands over to another. Tests lower them, so that tiny
/// matrices reach every path.
pub(crate) struct Tuning {
    /// Strassen halves a product whose sides have at least this harmonic mean, ...
    pub(crate) strassen_side: usize,
    /// ... and from this mean on, stores the sums of quarters, so that those are halved again.
    pub(crate) winograd_side: usize,
    /// It halves a multiple of so many words of each row: whole strips are the kernels' fast path.
    pub(crate) strassen_words: usize,
    /// A matrix with so many rows and columns is worked on with padded rows.
    pub(crate) padded_side: usize,
    /// The multiply-adds of bits that are worth handing half to another thread.
    pub(crate) parallel_work: u64,
    /// Elimination copies a strip of so many words out of a wider matrix, ...
    pub(crate) strip_words: usize,
    /// ... if the strip's rows span at least so many words there.
    pub(crate) strip_span: usize,
    /// Any other temporary is made and used so many words at a time.
    pub(crate) piece_words: usize,
    /// A product that is watched, or may be stopped, is cut into pieces of at most so much work.
    pub(crate) piece_work: u64,
}

/// Measured on Zen 3 and Zen 5. A strip is one cache line wide, and pays once its rows outgrow L1.
/// A piece is 256 KiB, or some 50 ms: too large for cutting to cost anything.
const FOUR_RUSSIANS: Tuning = Tuning {
    strassen_side: 2500,
    winograd_side: 6000,
    strassen_words: 8,
    padded_side: 8192,
    parallel_work: 1 << 26,
    strip_words: 8,
    strip_span: 1 << 15,
    piece_words: 1 << 15,
    piece_work: 1 << 37,
};

/// On 512 bits, GFNI multiplies about three times as fast and adds no faster, so it takes larger
/// blocks to pay. On 256 bits it is nearer to Four Russians.
#[cfg(target_arch = "x86_64")]
const GFNI: Tuning =
    Tuning { strassen_side: 3500, winograd_side: 12000, parallel_work: 1 << 27, ..FOUR_RUSSIANS };

#[cfg(test)]
thread_local! {
    /// Replaces the real thresholds for calculations that start on this thread.
    pub(super) static TUNING: std::cell::Cell<Option<&'static Tuning>> =
        const { std::cell::Cell::new(None) };
}

/// Says whether to give a calculation up. Once it has said so, it must keep saying so.
pub(crate) type Halt<'a> = &'a (dyn Fn() -> bool + Sync);

#[derive(Clone, Copy)]
pub(crate) struct Engine<'a> {
    pub(crate) kernels: Kernels,
    pub(crate) tuning: &'static Tuning,
    /// How many threads this part of the calculation may keep busy.
    pub(crate) threads: usize,
    /// The room for temporaries that only save time. Where it is short, they are done without.
    pub(crate) room: MemoryLimit,
    stage: Option<&'a Stage>,
    halt: Option<Halt<'a>>,
}

/// The multiply-adds of bits in a product of these three sizes.
pub(crate) fn work(rows: usize, depth: usize, cols: usize) -> u64 {
    (rows as u64).saturating_mul(depth as u64).saturating_mul(cols as u64)
}

impl<'a> Engine<'a> {
    /// Runs a calculation of about so much [`work`] on the current back end, with threads if they pay.
    pub(crate) fn run<R: Send>(work: u64, calculation: impl FnOnce(Self) -> R + Send) -> R {
        /// Waking the pool costs as much as many hand-overs within it.
        const WAKING: u64 = 32;
        let kernels = Backend::current().kernels();
        let tuning = Self::tuning(kernels);
        let room = MemoryLimit::UNLIMITED;
        let serial = Self { kernels, tuning, threads: 1, room, stage: None, halt: None };
        match (work / WAKING >= tuning.parallel_work).then(parallel::threads) {
            Some(threads @ 2..) => parallel::enter(|| calculation(Self { threads, ..serial })),
            _ => calculation(serial),
        }
    }

    /// The same engine, with only so much room for temporaries.
    pub(crate) fn within(self, room: MemoryLimit) -> Self {
        Self { room, ..self }
    }

    /// The same engine, counting its [`work`] as the steps of `stage`.
    pub(crate) fn reporting(self, stage: &'a Stage) -> Self {
        Self { stage: stage.is_watched().then_some(stage), ..self }
    }

    /// The same engine, which skips all products once `halt` says so, and leaves nonsense.
    pub(crate) fn until(self, halt: Option<Halt<'a>>) -> Self {
        Self { halt, ..self }
    }

    pub(crate) fn is_halted(self) -> bool {
        self.halt.is_some_and(|halt| halt())
    }

    /// Whether so much work in one piece would keep somebody waiting.
    pub(crate) fn is_too_long(self, work: u64) -> bool {
        work > self.tuning.piece_work && (self.stage.is_some() || self.halt.is_some())
    }

    /// Counts work as done.
    pub(crate) fn advance(self, work: u64) {
        if let Some(stage) = self.stage {
            stage.advance(work);
        }
    }

    /// Zeros for a temporary, if there is room, and the engine to use while they are held.
    pub(super) fn temporary(self, nrows: usize, width: usize) -> Option<(Padded, Self)> {
        let zeros = Padded::zeros(nrows, width, self.room)?;
        let room = self.room.beside(zeros.bytes());
        Some((zeros, self.within(room)))
    }

    /// The same for a result, if it is so large that padding repays closing it up afterwards.
    pub(super) fn padded_result(self, nrows: usize, width: usize) -> Option<(Padded, Self)> {
        (nrows.min(width * 64) >= self.tuning.padded_side).then(|| self.temporary(nrows, width))?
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
    pub(crate) fn fork(self, work: u64, pieces: usize) -> Option<Fork<'a>> {
        if self.threads < 2 || pieces < 2 || work < self.tuning.parallel_work {
            return None;
        }
        let first = self.threads / 2;
        let engines = [first, self.threads - first].map(|threads| {
            let room = MemoryLimit::bytes(self.room.as_bytes() / self.threads * threads);
            Self { threads, room, ..self }
        });
        Some(Fork { engines, at: (pieces * first / self.threads).max(1) })
    }
}

/// Work and room shared in proportion to the threads on each side.
pub(crate) struct Fork<'a> {
    engines: [Engine<'a>; 2],
    /// The number of pieces for the first side.
    pub(crate) at: usize,
}

impl Fork<'_> {
    pub(crate) fn join(
        self,
        first: impl FnOnce(Engine) + Send,
        second: impl FnOnce(Engine) + Send,
    ) {
        parallel::join(|| first(self.engines[0]), || second(self.engines[1]));
    }
}
