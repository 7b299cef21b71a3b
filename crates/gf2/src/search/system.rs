//! The lightest solution of a factored system.

use super::best::{Best, Stop, saturated};
use super::monitor::Monitor;
use super::options::Search;
use crate::bits::slice::BitSlice;
use crate::coset::Coset;
use crate::coset::system::System;
use crate::error::Error;
use crate::memory::matrix_bytes;

/// A null space of up to so many bytes is expanded before any limit of time could matter.
const AT_ONCE: u128 = 1 << 16;

impl System {
    /// The lightest `x` with `A·x = b` that a search finds within its limits, and what it has
    /// proven. Expanding the null space counts against them: without the time or the room for it,
    /// the result is any solution.
    ///
    /// # Errors
    /// Those of [`solve`](Self::solve).
    pub fn search<'a>(&self, b: impl Into<BitSlice<'a>>, options: &Search) -> Result<Best, Error> {
        let solution = self.solve(b)?;
        let limit = options.memory().min(self.room());
        let monitor = Monitor::start(&options.memory_limit(limit));
        let options = monitor.resume();
        if let Some(best) =
            self.sparse().and_then(|sparse| sparse.search_local(&solution, &options))
        {
            return Ok(best);
        }
        let (ones, cost) = (solution.count_ones(), options.weigh(&solution));
        let halt = || {
            monitor.report(saturated(cost), saturated(options.lower_bound), None);
            monitor.should_stop().is_some()
        };
        let bytes = matrix_bytes(self.nullity(), self.ncols());
        let stop = match self.null_space_until(limit, (bytes > AT_ONCE).then_some(&halt)) {
            Ok(Some(basis)) => {
                let options = options.memory_limit(limit.beside(bytes));
                return Ok(Coset::from_basis(solution, basis).search(&options));
            }
            Ok(None) => monitor.should_stop().unwrap_or(Stop::Cancelled),
            Err(_) => Stop::Memory,
        };
        if ones == 0 {
            return Ok(Best::canonical(solution, 0));
        }
        // Zero solves a system only if `b` is zero, and then it is the solution found.
        let cheapest =
            options.costs.and_then(|costs| costs.iter().min()).map_or(1, |&cost| cost.into());
        let best =
            Best::bounded(solution, ones, 0).with_cost(cost, options.lower_bound.max(cheapest));
        Ok(best.stopped(stop, None))
    }
}
