//! Where a proof is out of reach: joining as much as a growing effort pays for. The best pairs of short
//! lists give a vector close to the lightest.

use super::block::Block;
use super::lists::collect;
use super::root::{Offers, fits, measure, measuring_work};
use crate::search::Stop;
use crate::search::methods::{Method, Plan};
use crate::search::problem::Problem;
use crate::search::runtime::{EFFORT_GROWTH, Work};

#[derive(Default)]
pub(crate) struct Survey {
    block: Option<Block>,
    effort: Work,
}

impl Method for Survey {
    fn plan(&mut self, problem: &Problem) -> Option<Plan> {
        let Problem { run, span, .. } = problem;
        match &self.block {
            Some(block) => (!block.parts.is_empty()).then(|| Plan::heuristic(self.effort)),
            None if run.options.partitions.is_empty() => None,
            // The proof measures the same, and should get to do so first.
            None => fits(span).then(|| Plan::heuristic(2.0 * measuring_work(span))),
        }
    }

    fn step(&mut self, problem: &Problem) -> Result<(), Stop> {
        let Problem { run, span, best, .. } = problem;
        let Some(block) = &self.block else {
            (self.block, self.effort) =
                (Some(measure(span, problem, false)?), 8.0 * measuring_work(span));
            return Ok(());
        };
        let offers = Offers::new(span, best);
        problem.best.raise_bound(offers.weight_below(collect(
            None,
            block,
            &offers,
            self.effort,
            run,
        )?));
        self.effort *= EFFORT_GROWTH;
        Ok(())
    }
}
