//! What each route is expected to take, in nanoseconds on one Zen 3 core with AVX2.
//!
//! The figures are fixed, so that a matrix takes the same route on every machine. They were fitted
//! to boards with holes and to random matrices, and are right to within a factor of about two.

/// Ordering and assembling fronts, for each one of the matrix. Below this, peeling always wins.
pub(super) const FRONTS_PER_ONE: f64 = 200.0;

/// A route that does not fit in memory yields to one that takes up to so many times as long.
pub(super) const OUT_OF_MEMORY: f64 = 16.0;

/// Dense elimination of a matrix of this shape.
fn elimination(nrows: usize, ncols: usize) -> f64 {
    const BIT_OPERATIONS_PER_NANOSECOND: f64 = 2000.0;
    /// Every word is copied and searched for pivots, which is most of the cost of a small matrix.
    const WORD: f64 = 15.0;
    let (short, long) = (nrows.min(ncols) as f64, nrows.max(ncols) as f64);
    let words = nrows as f64 * ncols.div_ceil(64) as f64;
    WORD * words + short * short * (long / 2.0 - short / 6.0) / BIT_OPERATIONS_PER_NANOSECOND
}

/// Assembling and eliminating one front.
pub(super) fn front(nrows: usize, ncols: usize) -> f64 {
    const FRONT: f64 = 2000.0;
    const ROW: f64 = 60.0;
    const COLUMN: f64 = 10.0;
    FRONT + ROW * nrows as f64 + COLUMN * ncols as f64 + elimination(nrows, ncols)
}

/// Substituting so many vectors through a peeled system, in strips of `lanes`.
pub(super) fn substitution(ones: usize, vectors: usize, lanes: usize) -> f64 {
    const PER_ONE: f64 = 4.0;
    PER_ONE * ones as f64 * vectors.div_ceil(lanes) as f64
}

/// Forming and eliminating the core of a peeled system.
pub(super) fn peeling(ones: usize, checks: usize, inactive: usize) -> f64 {
    substitution(ones, checks.min(inactive), 512) + elimination(checks, inactive)
}
