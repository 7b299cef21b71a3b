//! What the dense `try_` calls really allocate, against their limits.
//!
//! The count is of the whole process, so this file has one test.

#![allow(unsafe_code, reason = "an allocator is an unsafe trait")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use gf2::formats::Matrix;
use gf2::{BitMatrix, Error, MemoryLimit, SparseMatrix};

/// What no limit counts, beside the buffer for products: one piece of a temporary.
const UNCOUNTED: usize = 300 << 10;

static HELD: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

struct Counting;

#[global_allocator]
static HEAP: Counting = Counting;

// SAFETY: every call goes to `System` unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        PEAK.fetch_max(HELD.fetch_add(layout.size(), Relaxed) + layout.size(), Relaxed);
        // SAFETY: the caller's promises are the ones that `System` asks for.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        HELD.fetch_sub(layout.size(), Relaxed);
        // SAFETY: the block came from `System`.
        unsafe { System.dealloc(block, layout) }
    }
}

fn random(nrows: usize, ncols: usize) -> BitMatrix {
    let mut rng = fastrand::Rng::with_seed(1);
    let words = (0..nrows * ncols.div_ceil(64)).map(|_| rng.u64(..)).collect();
    BitMatrix::from_words(nrows, ncols, words).unwrap()
}

/// Raises the limit to what each refusal asks for, until the call gives its unlimited result.
#[track_caller]
fn keeps_its_limit<T: PartialEq>(call: impl Fn(MemoryLimit) -> Result<T, Error>) {
    let (expected, mut limit) = (call(MemoryLimit::UNLIMITED).unwrap(), 0);
    loop {
        let before = HELD.load(Relaxed);
        PEAK.store(before, Relaxed);
        let result = call(MemoryLimit::bytes(limit));
        let peak = PEAK.load(Relaxed) - before;
        assert!(peak <= limit + UNCOUNTED, "{peak} bytes under a limit of {limit}");
        match result {
            Err(Error::OutOfMemory { needed, .. }) if needed > limit as u128 => {
                limit = needed as usize;
            }
            result => return assert!(result.unwrap() == expected),
        }
    }
}

fn all_calls() {
    // This gives the thread its largest buffer for products, which it keeps.
    drop(random(4096, 4096) * random(4096, 1024));
    // Large enough for strips, and for pieces of rows and of columns.
    let (tall, wide, flat) = (random(200_000, 640), random(1500, 12_000), random(60, 400_000));
    for matrix in [&tall, &wide, &flat] {
        keeps_its_limit(|limit| Ok(matrix.try_factor(limit)?.rank()));
    }
    let narrow = random(3000, 5000);
    keeps_its_limit(|limit| narrow.try_null_space(limit));
    let (left, right) = (random(8192, 4096), random(4096, 4096));
    keeps_its_limit(|limit| left.try_mul(&right, limit));
    // Large enough for Winograd's temporaries: in the product on every back end, and without GFNI
    // in elimination too.
    let square = random(12_288, 12_288);
    keeps_its_limit(|limit| square.try_mul(&square, limit));
    keeps_its_limit(|limit| Ok(square.try_factor(limit)?.rank()));
    let triangle = BitMatrix::from_fn(3000, 3000, |row, col| {
        row == col || (col < row && narrow.get(row, col))
    });
    keeps_its_limit(|limit| {
        let copy = size_of_val(triangle.as_words()) as u128;
        limit.check(copy)?;
        Matrix::from(triangle.clone()).try_into_inverse(limit.beside(copy))
    });
    let bidiagonal = (0..8000).flat_map(|row| [(row, row), (row + 1, row)]).chain([(8000, 8000)]);
    let bidiagonal = Matrix::from(SparseMatrix::from_entries(8001, 8001, bidiagonal).unwrap());
    keeps_its_limit(|limit| bidiagonal.clone().try_into_inverse(limit));
}

#[test]
fn dense_calls_allocate_no_more_than_their_limit() {
    #[cfg(feature = "parallel")]
    let all_calls =
        || rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(all_calls);
    all_calls();
}
