//! The lightest solution of a factored system.

use super::best::{Best, Stop};
use super::options::Search;
use crate::bits::slice::BitSlice;
use crate::coset::Coset;
use crate::coset::system::System;
use crate::error::Error;

impl System {
    /// The lightest `x` with `A·x = b` that a search finds within its limits, and what it has
    /// proven. Without room for the null space, that is any solution, with [`Stop::Memory`].
    ///
    /// # Errors
    /// Those of [`solve`](Self::solve).
    pub fn search<'a>(&self, b: impl Into<BitSlice<'a>>, options: &Search) -> Result<Best, Error> {
        let solution = self.solve(b)?;
        Ok(match (self.null_space(), solution.count_ones()) {
            (Ok(basis), _) => Coset::from_basis(solution, basis).search(options),
            (Err(_), 0) => Best::canonical(solution, 0),
            // Zero solves a system only if `b` is zero, and then it is the solution found.
            (Err(_), weight) => Best::bounded(solution, weight, 1).stopped(Stop::Memory, None),
        })
    }
}
