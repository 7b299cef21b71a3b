//! The join as a proof. It tries the pairs of list entries in order of their *promise*, the greatest
//! sum of leads that a vector with those two entries can have. One step tries a *band*: all pairs whose
//! promise is in some range.
//!
//! The first bands usually hold a very light vector, and pairs that promise less than its lead are never
//! tried. After each band, every vector that has not been seen has a lower lead, so the bound rises.

use super::root::{Offers, fits, measure, measuring_work};
use super::shards::is_of_a_join;
use super::state::{State, Step};
use crate::search::methods::{Cover, Method, Plan, Rejection};
use crate::search::problem::Problem;
use crate::search::runtime::{Portion, Weight};
use crate::search::shard::{Piece, Shard};
use crate::search::{Stop, Strategy};

#[derive(Default)]
pub(crate) struct Join {
    state: Option<State>,
    /// The next step, and the target that it was planned for.
    planned: Option<(Weight, Option<(Step, Plan)>)>,
}

impl Method for Join {
    fn plan(&mut self, problem: &Problem) -> Option<Plan> {
        let target = problem.target();
        if self.planned.as_ref().is_none_or(|planned| planned.0 != target) {
            self.planned = Some((target, self.next_step(problem)));
        }
        Some(self.planned.as_ref()?.1.as_ref()?.1)
    }

    fn step(&mut self, problem: &Problem) -> Result<(), Stop> {
        let Some((_, Some((step, plan)))) = self.planned.take() else { return Ok(()) };
        let (offers, state) = (Offers::new(&problem.span, &problem.best), self.state(problem)?);
        state.take(step, plan, &offers, problem.run)?;
        let bound = offers.weight_below(state.done.min(state.lists.greatest_sum() + 1));
        problem.best.raise_bound(bound);
        Ok(())
    }

    fn search_portion(
        &mut self,
        problem: &Problem,
        portion: &Portion,
    ) -> Result<Option<Cover>, Stop> {
        self.state(problem)?.search_portion(problem, portion).map(Some)
    }

    fn take_pieces(
        &mut self,
        problem: &Problem,
        pieces: &[(Shard, &Piece)],
    ) -> Result<(), Rejection> {
        if pieces.first().is_some_and(|(_, piece)| is_of_a_join(piece)) && fits(&problem.span) {
            self.planned = None;
            self.state(problem)?.take_pieces(problem, pieces)?;
        }
        Ok(())
    }
}

fn is_forced(problem: &Problem) -> bool {
    problem.run.options.strategy == Strategy::Join
}

impl Join {
    /// Measures the blocks on the first call.
    fn state(&mut self, problem: &Problem) -> Result<&mut State, Stop> {
        Ok(match &mut self.state {
            Some(state) => state,
            none => none.insert(State::new(measure(&problem.span, problem, is_forced(problem))?)),
        })
    }

    fn next_step(&self, problem: &Problem) -> Option<(Step, Plan)> {
        let Problem { run, span, .. } = problem;
        let Some(state) = &self.state else {
            let is_offered = is_forced(problem) || !run.options.partitions.is_empty();
            return (is_offered && fits(span))
                .then(|| (Step::Measure, Plan::heuristic(measuring_work(span))));
        };
        if state.block.parts.is_empty() {
            return is_forced(problem)
                .then(|| (Step::Sweep, Plan::exhaustive(state.block.sweep_work())));
        }
        let goal = Offers::new(span, &problem.best).lead(problem.target() - 1);
        state.next_step(goal, state.hope(), run)
    }
}
