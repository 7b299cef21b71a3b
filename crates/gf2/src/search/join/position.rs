//! A position of a block, apart from all the others.

use super::linear::Coefficients;
use crate::search::method::Problem;
use crate::search::span::Span;

/// A vector's entry here is the offset's, plus the product of its coefficients with `pattern`.
#[derive(Clone, Copy)]
pub(super) struct Position {
    pub(super) pattern: Coefficients,
    /// Where it is in the caller's vectors.
    pub(super) index: usize,
    pub(super) cost: u32,
    /// The offset's entry.
    pub(super) is_one: bool,
}

impl Position {
    /// The position `at` of a span on the problem's positions, which the caller knows as `index`.
    pub(super) fn new(
        span: &Span,
        problem: &Problem,
        (at, index): (usize, usize),
        pattern: Coefficients,
    ) -> Self {
        Self {
            pattern,
            index,
            cost: problem.best.scale.cost(at) as u32,
            is_one: span.offset.get(at),
        }
    }

    /// What it adds to the offset's lead.
    pub(super) fn amplitude(&self) -> i64 {
        i64::from(self.cost) * (1 - 2 * i64::from(self.is_one))
    }
}
