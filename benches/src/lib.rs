//! What the benchmarks share: seeded inputs, a timer for comparisons, and Markdown tables.
//!
//! Small, quick calls are timed by criterion. Ratios and runs of many seconds use [`race`] and
//! [`once`], and print the tables of `docs/benchmarks.md` as they stand there.

pub mod lights;
pub mod process;

use std::hint::black_box;
use std::time::{Duration, Instant};

use gf2::{BitMatrix, BitVec};
use puzzles::Board;

/// Whether to run each case once at a small size, as `cargo test --benches` and `--test` ask.
pub fn is_smoke_test() -> bool {
    let given = |flag| std::env::args().any(|arg| arg == flag);
    given("--test") || !given("--bench")
}

/// Whether the command line selects this table: it does if it names no other.
pub fn is_selected(table: &str) -> bool {
    let mut filters = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).peekable();
    filters.peek().is_none() || filters.any(|filter| table.contains(&filter))
}

/// Prints each of the named tables that [`is_selected`].
pub fn print_selected(tables: &[(&str, fn())]) {
    tables.iter().filter(|(name, _)| is_selected(name)).for_each(|(_, table)| table());
}

/// A uniformly random vector.
pub fn random_vector(len: usize, seed: u64) -> BitVec {
    random_matrix(1, len, seed).row(0).to_vec()
}

/// A uniformly random matrix.
pub fn random_matrix(nrows: usize, ncols: usize, seed: u64) -> BitMatrix {
    let mut rng = fastrand::Rng::with_seed(seed);
    let words = (0..nrows * ncols.div_ceil(64)).map(|_| rng.u64(..)).collect();
    BitMatrix::from_words(nrows, ncols, words).expect("the words fill the matrix")
}

/// A uniformly random board.
pub fn random_board(nrows: usize, ncols: usize, seed: u64) -> Board {
    Board::from(&random_matrix(nrows, ncols, seed))
}

/// A pool to [`install`](rayon::ThreadPool::install) work in.
pub fn threads(count: usize) -> rayon::ThreadPool {
    rayon::ThreadPoolBuilder::new().num_threads(count).build().expect("threads can be started")
}

/// The result and the time of one call.
pub fn once<R>(work: impl FnOnce() -> R) -> (R, Duration) {
    let start = Instant::now();
    let result = black_box(work());
    (result, start.elapsed())
}

/// The least time that a call of each rival takes.
///
/// They run in turns for about `budget` in all, so that a noisy moment hits them alike.
pub fn race<const N: usize>(budget: Duration, mut rivals: [&mut dyn FnMut(); N]) -> [Duration; N] {
    /// Calls are batched to hide the clock's own cost.
    const SHORTEST_BATCH: Duration = Duration::from_micros(200);
    let (start, mut best) = (Instant::now(), [Duration::MAX; N]);
    loop {
        for (rival, best) in rivals.iter_mut().zip(&mut best) {
            let calls = SHORTEST_BATCH.div_duration_f64(*best).clamp(1.0, 1e4) as u32;
            let ((), time) = once(|| (0..calls).for_each(|_| rival()));
            *best = (time / calls).min(*best);
        }
        if is_smoke_test() || start.elapsed() >= budget {
            return best;
        }
    }
}

/// A time to three figures, in the unit that suits it.
pub fn show(time: Duration) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let seconds = time.as_secs_f64();
    let (scale, unit) =
        units.into_iter().find(|&(scale, _)| seconds >= scale).unwrap_or((1e-9, "ns"));
    let value = seconds / scale;
    let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
    format!("{value:.decimals$} {unit}")
}

/// How many times as long `time` is as `baseline`.
pub fn ratio(time: Duration, baseline: Duration) -> String {
    let ratio = time.div_duration_f64(baseline);
    format!("{ratio:.*}×", usize::from(ratio < 100.0) + usize::from(ratio < 2.0))
}

/// Starts a Markdown table.
pub fn print_header(title: &str, columns: &[&str]) {
    println!("\n{title}\n");
    print_row(columns);
    println!("{}|", "|---".repeat(columns.len()));
}

/// Prints a row of a Markdown table.
pub fn print_row(cells: &[impl AsRef<str>]) {
    let cells: Vec<&str> = cells.iter().map(AsRef::as_ref).collect();
    println!("| {} |", cells.join(" | "));
}

/// The manual's Rust examples run as tests here, since a published crate cannot reach those pages.
#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
#[doc = include_str!("../../docs/search.md")]
#[doc = include_str!("../../docs/codes.md")]
#[doc = include_str!("../../docs/shards.md")]
mod manual {}
