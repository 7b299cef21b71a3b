//! The system's allocator, with a count of what the process holds.
//!
//! A library call keeps to the limit that it is given, but cannot know what its caller holds: the
//! count says. And where an allocation that cannot fail would pass the limit, or the system refuses
//! one, Rust would abort. Here the run ends with a refusal instead.

#![allow(unsafe_code, reason = "an allocator is an unsafe trait")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use gf2::MemoryLimit;

use crate::exit::{Failure, Status};
use crate::{progress, report};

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

thread_local! {
    /// Whether this thread is writing the refusal, for which it may allocate.
    static IS_REFUSING: Cell<bool> = const { Cell::new(false) };
}

/// From now on, an allocation well past `limit` ends the run.
pub(crate) fn enforce(limit: MemoryLimit) {
    LIMIT.store(limit.as_bytes() as u64, Relaxed);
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

/// The bytes that count against the limit now.
pub(crate) fn held() -> u128 {
    ALLOCATED.load(Relaxed).saturating_sub(FREED.load(Relaxed) + UNCOUNTED).into()
}

struct Counting;

#[global_allocator]
static HEAP: Counting = Counting;

// SAFETY: every call goes to `System` unchanged, and nothing here unwinds.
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
        counted(size, || unsafe { System.realloc(block, layout, size) })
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
    let allocated = ALLOCATED.fetch_add(bytes, Relaxed) + bytes;
    // Freed blocks may stay resident until they are trimmed.
    let resident = allocated.saturating_sub(TRIMMED.load(Relaxed));
    if resident > LIMIT.load(Relaxed).saturating_add(LEEWAY - LEAST_TRIM) {
        make_room(allocated);
    }
    let block = allocate();
    if block.is_null() {
        refuse(|| Failure::past_the_system(held().max(size as u128)));
    }
    block
}

#[cold]
fn make_room(allocated: u64) {
    let (limit, freed) = (LIMIT.load(Relaxed), FREED.load(Relaxed));
    let needed = allocated.saturating_sub(freed);
    if needed.saturating_sub(LEEWAY) > limit && !IS_REFUSING.get() {
        let fits = MemoryLimit::bytes(limit as usize).check((needed - UNCOUNTED).into());
        fits.unwrap_or_else(|error| refuse(|| error.into()));
    }
    if freed.saturating_sub(TRIMMED.load(Relaxed)) >= LEAST_TRIM {
        TRIMMED.store(freed, Relaxed);
        trim();
    }
}

/// Hands freed pages back. glibc would keep those of any block under 32 MiB.
fn trim() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it has no precondition, and takes the allocator's locks itself.
    unsafe {
        libc::malloc_trim(0);
    }
}

/// Ends the process. The first thread to come here says why, if there is memory left for that.
#[cold]
fn refuse(failure: impl FnOnce() -> Failure) -> ! {
    static IS_ENDING: AtomicBool = AtomicBool::new(false);
    if !IS_REFUSING.replace(true) {
        if IS_ENDING.swap(true, Relaxed) {
            // Not for ever, as the first thread may be waiting for a lock that this one holds.
            std::thread::sleep(std::time::Duration::from_secs(1));
        }
        progress::abandon();
        report::failure(failure());
    }
    signal_hook::low_level::exit(Status::Refused.code().into())
}

#[cfg(test)]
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
            // What has been freed does not count.
            return (0..10).for_each(|_| drop(black_box(vec![0_u8; size.parse().unwrap()])));
        }
        for (limit, size, code, words) in [
            (20 << 20, 20 << 20, 0, ""),
            (20 << 20, 40 << 20, 2, "past the limit of 20.0 MiB"),
            (usize::MAX, isize::MAX / 2, 2, "more than the system gives"),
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
