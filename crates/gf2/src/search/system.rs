//! The lightest solution of a factored system.

use super::best::{Best, Stop};
use super::monitor::Monitor;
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
        let mut options = Monitor::start(options).resume();
        if let Some(sparse) = self.sparse() {
            options = options.memory_limit(options.memory().beside(sparse.memory() as u128));
            if let Some(best) = sparse.search_local(&solution, &options) {
                return Ok(best);
            }
        }
        if let Ok(basis) = self.null_space() {
            return Ok(Coset::from_basis(solution, basis).search(&options));
        }
        let (ones, cost) = (solution.count_ones(), options.weigh(&solution));
        if ones == 0 {
            return Ok(Best::canonical(solution, 0));
        }
        // Zero solves a system only if `b` is zero, and then it is the solution found.
        let cheapest =
            options.costs.and_then(|costs| costs.iter().min()).map_or(1, |&cost| cost.into());
        let best =
            Best::bounded(solution, ones, 0).with_cost(cost, options.lower_bound.max(cheapest));
        Ok(best.stopped(Stop::Memory, None))
    }
}
