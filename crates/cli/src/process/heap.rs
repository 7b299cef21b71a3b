//! The system's allocator, with a count of what the process holds.
//!
//! A library call keeps to the limit that it is given, but cannot know what its caller holds: the
//! count says. Well past the limit the allocator refuses, by a null pointer, as the system may too.
//! Where the caller cannot take that Rust aborts, and [`on_abort`] makes an exit code of it.

#![allow(unsafe_code, reason = "an allocator is an unsafe trait")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::ptr;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use gf2::MemoryLimit;

use super::quota;
use crate::exit::Status;

/// The arguments and the streams' buffers do not count, so that a tiny limit still means something.
const UNCOUNTED: u64 = 2 << 20;
/// How far the heap may pass the limit, for those and two threads' buffers. With the program's own
/// pages that stays under 16 MB.
const LEEWAY: u64 = 7_800_000;
/// Less freed memory than this is not worth handing back to the system.
const LEAST_TRIM: u64 = 1 << 20;

/// The bytes ever allocated, those ever freed, and those freed before the last [`trim`].
static ALLOCATED: AtomicU64 = AtomicU64::new(0);
static FREED: AtomicU64 = AtomicU64::new(0);
static TRIMMED: AtomicU64 = AtomicU64::new(0);
static LIMIT: AtomicU64 = AtomicU64::new(u64::MAX);
/// Whether the limit, and whether the system, has refused an allocation.
static IS_PAST_LIMIT: AtomicBool = AtomicBool::new(false);
static IS_PAST_SYSTEM: AtomicBool = AtomicBool::new(false);

/// From now on, an allocation well past `limit` is refused.
pub(crate) fn enforce(limit: MemoryLimit) {
    LIMIT.store(limit.as_bytes() as u64, Relaxed);
    #[cfg(unix)]
    on_abort(limit);
    // glibc grows a block of up to 32 MiB by copying it, which would show beside a small limit. A
    // block with a mapping of its own is moved instead, but costs page faults each time.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if limit <= MemoryLimit::bytes(1 << 30) {
        // SAFETY: these only set two numbers, under the allocator's own lock.
        unsafe {
            libc::mallopt(libc::M_MMAP_THRESHOLD, 2 << 20);
            libc::mallopt(libc::M_TRIM_THRESHOLD, 4 << 20);
        }
    }
}

/// Ends the run with a message and exit 2, if Rust aborts after a refused allocation.
#[cfg(unix)]
fn on_abort(limit: MemoryLimit) {
    let (mebibytes, advice) =
        (limit.as_bytes() as f64 / f64::from(1 << 20), quota::memory_advice());
    let past_limit =
        format!("error: this needs memory past the limit of {mebibytes:.1} MiB\nhelp: {advice}\n");
    let explain = move || {
        let message = match (IS_PAST_LIMIT.load(Relaxed), IS_PAST_SYSTEM.load(Relaxed)) {
            (true, _) => &past_limit,
            (_, true) => "error: this needs more memory than the system gives\n",
            _ => return,
        };
        _ = rustix::io::write(rustix::stdio::stderr(), message.as_bytes());
        signal_hook::low_level::exit(Status::Refused.code().into());
    };
    // SAFETY: the handler only reads atomics, and calls `write` and `_exit`.
    drop(unsafe { signal_hook::low_level::register(signal_hook::consts::SIGABRT, explain) });
}

/// The bytes that count against the limit now.
pub(crate) fn held() -> u128 {
    ALLOCATED.load(Relaxed).saturating_sub(FREED.load(Relaxed) + UNCOUNTED).into()
}

struct Counting;

#[global_allocator]
static HEAP: Counting = Counting;

// SAFETY: every call goes to `System` unchanged or gives null, and nothing here can panic.
unsafe impl GlobalAlloc for Counting {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are the ones that `System` asks for.
        counted(layout.size(), || unsafe { System.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as in `alloc`.
        counted(layout.size(), || unsafe { System.alloc_zeroed(layout) })
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        FREED.fetch_add(footprint(layout.size()), Relaxed);
        // SAFETY: as in `alloc`, and the block came from `System`.
        let moved = counted(size, || unsafe { System.realloc(block, layout, size) });
        if moved.is_null() {
            // The old block stays.
            ALLOCATED.fetch_add(footprint(layout.size()), Relaxed);
        }
        moved
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as in `realloc`.
        unsafe { System.dealloc(block, layout) };
        FREED.fetch_add(footprint(layout.size()), Relaxed);
    }
}

/// What a block takes, with a header and padding as in glibc.
#[inline]
fn footprint(size: usize) -> u64 {
    (size as u64 + 8).next_multiple_of(16).max(32)
}

#[inline]
fn counted(size: usize, allocate: impl FnOnce() -> *mut u8) -> *mut u8 {
    let bytes = footprint(size);
    let allocated = ALLOCATED.fetch_add(bytes, Relaxed).saturating_add(bytes);
    // Freed blocks may stay resident until they are trimmed.
    let resident = allocated.saturating_sub(TRIMMED.load(Relaxed));
    let is_near = resident > LIMIT.load(Relaxed).saturating_add(LEEWAY - LEAST_TRIM);
    let fits = !is_near || make_room(allocated);
    let block = if fits { allocate() } else { ptr::null_mut() };
    if block.is_null() {
        ALLOCATED.fetch_sub(bytes, Relaxed);
        if fits { &IS_PAST_SYSTEM } else { &IS_PAST_LIMIT }.store(true, Relaxed);
    }
    block
}

/// Whether what is held fits the limit. Freed memory is handed back, so that the count is true.
#[cold]
fn make_room(allocated: u64) -> bool {
    let freed = FREED.load(Relaxed);
    if freed.saturating_sub(TRIMMED.load(Relaxed)) >= LEAST_TRIM {
        TRIMMED.store(freed, Relaxed);
        trim();
    }
    allocated.saturating_sub(freed) <= LIMIT.load(Relaxed).saturating_add(LEEWAY)
}

/// Hands freed pages back. glibc would keep those of any block under 32 MiB.
fn trim() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it has no precondition, and takes the allocator's locks itself.
    unsafe {
        libc::malloc_trim(0);
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::hint::black_box;
    use std::{env, process};

    use super::*;

    /// The test runs itself again, as a process that may end.
    #[test]
    fn an_allocation_that_cannot_fail_is_refused() {
        const LIMIT_AND_SIZE: &str = "FLIPSOLVE_TEST_ALLOCATION";
        if let Ok(numbers) = env::var(LIMIT_AND_SIZE) {
            let (limit, size) = numbers.split_once(' ').unwrap();
            enforce(MemoryLimit::bytes(limit.parse().unwrap()));
            // What has been refused or freed does not count.
            assert!(black_box(&mut vec![0_u8]).try_reserve_exact(isize::MAX as usize / 2).is_err());
            return (0..10).for_each(|_| drop(black_box(vec![0_u8; size.parse().unwrap()])));
        }
        for (limit, size, code, words) in [
            (20 << 20, 20 << 20, 0, ""),
            (20 << 20, 40 << 20, 2, "past the limit of 20.0 MiB"),
            (usize::MAX, isize::MAX / 2, 2, "than the system gives"),
        ] {
            let mut test = process::Command::new(env::current_exe().unwrap());
            if let Some(runner) = env::var_os("FLIPSOLVE_TEST_RUNNER") {
                test = process::Command::new(runner);
                test.arg(env::current_exe().unwrap());
            }
            test.args(["cannot_fail_is_refused", "--nocapture"]);
            let run = test.env(LIMIT_AND_SIZE, format!("{limit} {size}")).output().unwrap();
            assert_eq!(run.status.code(), Some(code));
            assert!(String::from_utf8_lossy(&run.stderr).contains(words));
        }
    }
}
