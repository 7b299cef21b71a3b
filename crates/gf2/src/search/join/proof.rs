//! The join as a proof: bands of pairs from the greatest promise down, until the best vector's lead.
//!
//! The most promising pairs soon give a good vector, whose lead then cuts the lower bands short. After
//! each band, no vector that has not been offered reaches its promise, so the lower bound rises.

use std::ops::Range;

use super::block::{Block, ENTRY, MOST_RANK, PAIR, floor_for};
use super::lists::{BEYOND, Lists, collect};
use super::root::{LONGEST, Offers, measure, measuring_work};
use crate::search::best::Stop;
use crate::search::method::{Method, Plan, Problem};
use crate::search::options::Strategy;
use crate::search::runtime::run::Run;
use crate::search::runtime::scale::Weight;
use crate::search::runtime::work::Work;

/// The work of the first band. Each sorts its lists anew, so they grow quickly.
const FIRST_BAND: Work = 1e6;
const BAND_GROWTH: f64 = 6.0;
/// An entry of a list, with its bits in the filter and its copy in a band.
const ENTRY_BYTES: f64 = 64.0;

#[derive(Default)]
pub(crate) struct Join {
    state: Option<State>,
    /// The next step, and the target that it was planned for.
    planned: Option<(Weight, Option<(Step, Plan)>)>,
    bound: Weight,
}

struct State {
    block: Block,
    lists: Lists,
    /// Every pair with at least this promise has been tried.
    done: i64,
    /// The work of the bands so far.
    spent: Work,
}

#[derive(Clone)]
enum Step {
    Measure,
    /// For a block without parts.
    Sweep,
    /// Lengthens the lists towards this promise.
    Lengthen(i64),
    Band(Range<i64>),
}

impl Method for Join {
    fn plan(&mut self, problem: &Problem) -> Option<Plan> {
        let target = problem.target();
        if !problem.is_reduced {
            return None;
        }
        if self.planned.as_ref().is_none_or(|planned| planned.0 != target) {
            self.planned = Some((target, self.next_step(problem)));
        }
        Some(self.planned.as_ref()?.1.as_ref()?.1)
    }

    fn step(&mut self, problem: &Problem) -> Result<(), Stop> {
        let Some((_, Some((step, plan)))) = self.planned.take() else { return Ok(()) };
        let (run, offers) = (problem.run, Offers::new(&problem.span, &problem.best));
        let Some(State { block, lists, done, spent }) = &mut self.state else {
            let block = measure(&problem.span, problem, is_forced(problem))?;
            self.state = Some(State { lists: Lists::new(&block), block, done: BEYOND, spent: 0.0 });
            return Ok(());
        };
        match step {
            Step::Measure => {}
            Step::Sweep => *done = collect(block, &offers, Work::INFINITY, run)?,
            Step::Lengthen(promise) => {
                let end = lists.lengthen(block, promise, Work::INFINITY, run);
                // Lists that cannot lead to a proof only take the memory of other methods.
                end.inspect_err(|_| *lists = Lists::new(block))?;
            }
            Step::Band(promises) => {
                lists.join(block, promises.clone(), &offers, run)?;
                (*done, *spent) = (promises.start, *spent + plan.work);
            }
        }
        self.bound = self.bound.max(offers.weight_below((*done).min(lists.greatest_sum() + 1)));
        Ok(())
    }

    fn bound(&self) -> Weight {
        self.bound
    }
}

fn is_forced(problem: &Problem) -> bool {
    problem.run.options.strategy == Strategy::Join
}

impl Join {
    fn next_step(&self, problem: &Problem) -> Option<(Step, Plan)> {
        let Problem { run, span, .. } = problem;
        let Some(state) = &self.state else {
            let is_offered = is_forced(problem) || !run.options.partitions.is_empty();
            let fits = span.dim() <= MOST_RANK && span.len() <= LONGEST;
            return (is_offered && fits)
                .then(|| (Step::Measure, Plan::heuristic(measuring_work(span))));
        };
        if state.block.parts.is_empty() {
            return is_forced(problem)
                .then(|| (Step::Sweep, Plan::exhaustive(state.block.sweep_work())));
        }
        let goal = Offers::new(span, &problem.best).lead(problem.target() - 1);
        state.next_step(goal, run)
    }
}

impl State {
    /// The next step towards having tried every pair with a promise of `goal`.
    fn next_step(&self, goal: i64, run: &Run) -> Option<(Step, Plan)> {
        let Self { block, lists, done, spent } = self;
        // The best vector will probably improve, and the goal rise with it.
        let hope = block.spread.greatest().min(*done as f64 - block.spread.deviation / 4.0);
        let (expected, covered) = (goal.max(hope as i64).min(done - 1), lists.covered());
        let mut proof = if covered == BEYOND { 0.0 } else { lists.work(expected..*done, PAIR) };
        if covered > expected {
            let floor = floor_for(expected as f64, lists.greatest(block), block.parts.len());
            let listing: Work = block.blocks().map(|part| part.list_work(floor)).sum();
            let pairs = PAIR * block.pairs(expected as f64) - spent;
            proof = proof.max(pairs) + listing.max(lists.lengthening_work(block, expected));
        }
        if covered < *done {
            let band = (BAND_GROWTH * spent).max(FIRST_BAND);
            let start = lists.affordable(goal.max(covered)..*done, band, PAIR);
            let work = lists.work(start..*done, PAIR) + ENTRY;
            return Some((Step::Band(start..*done), Plan::partial(work, proof.max(work))));
        }
        let work = lists.lengthening_work(block, expected);
        let fits = run.plans_on((ENTRY_BYTES * lists.requested_entries(block, expected)) as u128);
        fits.then_some((Step::Lengthen(expected), Plan { work, proof, explores: false }))
    }
}
