//! Cheaper page faults for large matrices, on Linux.
//!
//! Fresh memory costs a fault for every 4 KiB, or two if it is read first. At 4096×4096 that is a
//! fifth of a product's time, and at 16384×16384 the TLB misses add more.

#![allow(unsafe_code)]

/// Prepares memory all of which is about to be written.
#[cfg(target_os = "linux")]
pub(crate) fn prepare<T>(items: &mut [T]) {
    use std::ffi::{c_int, c_void};
    use std::ops::Range;

    /// Smaller blocks mostly come from pages that the allocator has used before.
    const FEWEST_BYTES: usize = 1 << 20;
    /// A multiple of the page size on every architecture.
    const PAGE: usize = 64 << 10;
    const HUGE_PAGE: usize = 2 << 20;
    const MADV_HUGEPAGE: c_int = 14;
    const MADV_POPULATE_WRITE: c_int = 23;
    unsafe extern "C" {
        fn madvise(start: *mut c_void, len: usize, advice: c_int) -> c_int;
    }

    let (first, len) = (items.as_mut_ptr(), size_of_val(items));
    if len < FEWEST_BYTES {
        return;
    }
    // Only pages that lie wholly inside, so that the process holds no more than it has asked for.
    let inside = |page| first.addr().next_multiple_of(page)..(first.addr() + len) / page * page;
    let advise = |range: Range<usize>, advice| {
        if !range.is_empty() {
            // SAFETY: the range lies within `items`, and neither advice changes their contents.
            // A refusal leaves the pages to ordinary faults.
            unsafe { madvise(first.with_addr(range.start).cast(), range.len(), advice) };
        }
    };
    let (small, huge) = (inside(PAGE), inside(HUGE_PAGE));
    if huge.is_empty() {
        return advise(small, MADV_POPULATE_WRITE);
    }
    // Huge pages fault rarely, and in whichever thread needs them. The ends are mapped at once.
    advise(huge.clone(), MADV_HUGEPAGE);
    advise(small.start..huge.start, MADV_POPULATE_WRITE);
    advise(huge.end..small.end, MADV_POPULATE_WRITE);
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn prepare<T>(_: &mut [T]) {}
