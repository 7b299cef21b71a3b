//! One position of a span, as a linear function of the coefficients.

use super::Coefficients;

/// A vector's entry here is the offset's, plus the product of its coefficients with `pattern`.
#[derive(Clone, Copy)]
pub(crate) struct Position {
    pub(crate) pattern: Coefficients,
    /// Where it is in the caller's vectors.
    pub(crate) index: usize,
    pub(crate) cost: u32,
    /// The offset's entry.
    pub(crate) is_one: bool,
}

impl Position {
    /// What it adds to the offset's lead.
    pub(crate) fn amplitude(&self) -> i64 {
        i64::from(self.cost) * (1 - 2 * i64::from(self.is_one))
    }
}
