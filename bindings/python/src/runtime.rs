//! Where a calculation runs, within what limits, and how Ctrl-C ends it.
//!
//! Python handles signals only on its main thread, so a long call goes to a pool of threads while
//! the caller waits without the GIL and looks for signals. Each Python thread has its own pool, so
//! that none queues behind another's search. Rayon's global pool is never started: a fork leaves a
//! pool without its threads, and that one could not be replaced.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::time::Duration;
use std::{hint, iter, mem, process};

use gf2::{MemoryLimit, Phase};
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::failure::Result;

/// How long a signal or a progress bar waits at most.
const TICK: Duration = Duration::from_millis(50);

/// Dense matrices up to this side take about as long as waking a thread, and `gf2` starts none
/// of its own until they are a hundred times the work.
pub(crate) const BRIEF_SIDE: usize = 256;

/// The command's default, or what a 32-bit process can hold.
static MEMORY: AtomicUsize = AtomicUsize::new(4_usize.saturating_mul(1 << 30));
/// Zero leaves the number to rayon.
static THREADS: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    static IDLE: Cell<Option<Pool>> = const { Cell::new(None) };
}

#[pyfunction]
pub(crate) fn set_memory_limit(size: usize) -> usize {
    MEMORY.swap(size, Relaxed)
}

#[pyfunction]
pub(crate) fn set_threads(count: usize) -> usize {
    THREADS.swap(count, Relaxed)
}

#[pyfunction]
pub(crate) fn check_memory(bytes: u128) -> Result<()> {
    Ok(memory_limit().check(bytes)?)
}

pub(crate) fn memory_limit() -> MemoryLimit {
    MemoryLimit::bytes(MEMORY.load(Relaxed))
}

/// The limit, cut down to what the system would give now, as under `ulimit -v`. The libraries count
/// some allocations without asking the system first, and Rust aborts where one is refused.
fn granted_memory() -> MemoryLimit {
    // Asking reserves addresses and touches no memory. The extra quarter is for what nobody counts.
    let is_granted = |&bytes: &usize| {
        let mut probe = Vec::<u8>::new();
        hint::black_box(&mut probe).try_reserve_exact(bytes + bytes / 4).is_ok()
    };
    let mut sizes = iter::successors(Some(memory_limit().as_bytes()), |bytes| Some(bytes / 8 * 7));
    MemoryLimit::bytes(sizes.find(is_granted).unwrap_or(0))
}

/// Runs `work` in a pool, unless it `is_brief`: too small for threads, and for Ctrl-C to matter.
pub(crate) fn run<T: Send + 'static>(
    py: Python<'_>,
    is_brief: bool,
    work: impl FnOnce(MemoryLimit) -> Result<T> + Send + 'static,
) -> Result<T> {
    if is_brief {
        return work(memory_limit());
    }
    supervise(py, || Ok(()), |limit, _| work(limit))
}

/// Runs `work` in a pool, and `on_tick` on this thread meanwhile. An exception from that or from a
/// signal handler sets the flag that `work` is given, and is raised at once.
pub(crate) fn supervise<T: Send + 'static>(
    py: Python<'_>,
    mut on_tick: impl FnMut() -> PyResult<()>,
    work: impl FnOnce(MemoryLimit, &AtomicBool) -> Result<T> + Send + 'static,
) -> Result<T> {
    let is_cancelled = Arc::new(AtomicBool::new(false));
    let Some(pool) = IDLE.take().filter(Pool::is_current).or_else(Pool::start) else {
        // Where no thread can start, the libraries make do with this one.
        return py.detach(|| work(granted_memory(), &is_cancelled));
    };
    let (sender, mut receiver) = mpsc::channel();
    let flag = Arc::clone(&is_cancelled);
    pool.spawn(move || {
        let work = || unwinding_on(&flag, || work(granted_memory(), &flag));
        // After a cancellation nobody listens.
        _ = sender.send(panic::catch_unwind(AssertUnwindSafe(work)));
    });
    loop {
        let receiver = &mut receiver;
        if let Ok(outcome) = py.detach(move || receiver.recv_timeout(TICK)) {
            IDLE.set(Some(pool));
            return outcome.unwrap_or_else(|payload| panic::resume_unwind(payload));
        }
        if let Err(error) = py.check_signals().and_then(|()| on_tick()) {
            is_cancelled.store(true, Relaxed);
            return Err(error.into());
        }
    }
}

/// A factoring or a product takes no flag, so it is unwound from its next report of progress.
fn unwinding_on<T>(flag: &Arc<AtomicBool>, work: impl FnOnce() -> T) -> T {
    let flag = Arc::clone(flag);
    let report = move |phase: Phase| {
        if flag.load(Relaxed) && !phase.is_over() {
            panic::resume_unwind(Box::new(()));
        }
    };
    Phase::watch(report, work)
}

/// A pool, with the process and the setting that it was started under.
struct Pool {
    threads: Option<ThreadPool>,
    process: u32,
    setting: usize,
}

impl Pool {
    fn start() -> Option<Self> {
        let setting = THREADS.load(Relaxed);
        let build = |count| ThreadPoolBuilder::new().num_threads(count).build().ok();
        let threads = build(setting).or_else(|| build(1))?;
        Some(Self { threads: Some(threads), process: process::id(), setting })
    }

    fn is_current(&self) -> bool {
        (self.process, self.setting) == (process::id(), THREADS.load(Relaxed))
    }

    fn spawn(&self, work: impl FnOnce() + Send + 'static) {
        self.threads.as_ref().expect("only a drop takes them").spawn(work);
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        // In a forked child the threads are gone, and may have left their locks held.
        if self.process != process::id() {
            mem::forget(self.threads.take());
        }
    }
}
