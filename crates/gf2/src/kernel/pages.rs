//! Huge pages for large matrices, where the system gives them only on request.
//!
//! In pages of 4 KiB, the page faults and TLB misses of a 32 MiB matrix cost a tenth of its elimination.

#![allow(unsafe_code)]

/// Asks for huge pages under fresh memory, all of which is about to be written.
#[cfg(target_os = "linux")]
pub(crate) fn prefer_huge(words: &mut [u64]) {
    use std::ffi::{c_int, c_void};

    const HUGE_PAGE: usize = 2 << 20;
    const MADV_HUGEPAGE: c_int = 14;
    unsafe extern "C" {
        fn madvise(start: *mut c_void, len: usize, advice: c_int) -> c_int;
    }

    // Only pages that lie wholly inside, so that the process holds no more than it has asked for.
    let skipped = words.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
    let len = size_of_val(words).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if len > 0 {
        // SAFETY: the range lies within `words`, and this advice changes neither its contents nor
        // its mapping. A refusal leaves small pages.
        unsafe { madvise(words.as_mut_ptr().byte_add(skipped).cast(), len, MADV_HUGEPAGE) };
    }
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn prefer_huge(_: &mut [u64]) {}
