//! The unit in which a search estimates and counts: nominal nanoseconds on one core.
//!
//! The counts depend on neither the machine nor the clock, so a search takes the same steps
//! everywhere. Only the time left that it reports is scaled to the clock.
//!
//! Each method keeps its constants together, in `tuning.rs` if it has several files. One of type [`Work`]
//! is a rough estimate unless it says that it was measured.

/// Nominal nanoseconds.
pub(crate) type Work = f64;

/// Adding or weighing one word of a vector in cache, as measured with AVX2.
pub(crate) const WORD: Work = 0.25;
/// What a pass over a vector costs besides its words.
const PASS: Work = 2.0;
/// The work in one task of an enumeration: enough to hide its start, little enough to share evenly.
pub(crate) const TASK: Work = 2e5;
/// A quarter of an hour. If memory is short and the only proof that fits would take longer, the
/// search reports the memory limit instead.
pub(crate) const PATIENCE: Work = 1e12;
/// Rounds that each start afresh triple their effort, so the earlier ones cost half of the last.
pub(crate) const EFFORT_GROWTH: f64 = 3.0;
/// The most generators that an enumeration counts through. That takes years already.
pub(crate) const MOST_ENUMERATED: usize = 63;

/// The work of one pass over a vector of so many words.
pub(crate) fn pass(words: usize) -> Work {
    PASS + WORD * words as Work
}

/// The number of combinations of `dim` generators, or infinity.
pub(crate) fn span_size(dim: usize) -> f64 {
    (dim as f64).exp2()
}

/// The number of ways to choose `size` of `items`, roughly, however large.
pub(crate) fn binomial(items: usize, size: usize) -> f64 {
    (0..size).map(|taken| items.saturating_sub(taken) as f64 / (taken + 1) as f64).product()
}

/// How many of `bits` counter bits one task runs through, if each count costs `step`.
pub(crate) fn task_bits(bits: usize, step: Work) -> usize {
    ((TASK / step).log2() as usize).min(bits)
}
