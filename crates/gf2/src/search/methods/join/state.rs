//! How far a proof by the join has come, and its next step: longer lists, or one more band of pairs.

use std::ops::Range;

use super::block::{Block, floor_for};
use super::lists::{BEYOND, Lists, collect};
use super::root::Offers;
use super::tuning::{BAND_GROWTH, ENTRY, FIRST_BAND, PAIR};
use crate::search::Stop;
use crate::search::methods::{Plan, Purpose};
use crate::search::runtime::{Run, Work};

/// An entry of a list, with its bits in the filter and its copy in a band.
const ENTRY_BYTES: f64 = 64.0;

pub(super) struct State {
    pub(super) block: Block,
    pub(super) lists: Lists,
    /// Every pair with at least this promise has been tried.
    pub(super) done: i64,
    /// The work of the bands so far.
    pub(super) spent: Work,
}

#[derive(Clone)]
pub(super) enum Step {
    Measure,
    /// For a block without parts.
    Sweep,
    /// Lengthens the lists towards this promise.
    Lengthen(i64),
    Band(Range<i64>),
}

impl State {
    pub(super) fn new(block: Block) -> Self {
        Self { lists: Lists::new(&block), block, done: BEYOND, spent: 0.0 }
    }

    /// The lead that the best vector will probably rise to.
    pub(super) fn hope(&self) -> i64 {
        let spread = &self.block.spread;
        spread.greatest().min(self.done as f64 - spread.deviation / 4.0) as i64
    }

    /// The next step towards having tried every pair with a promise of `goal`, which may rise to `hope`.
    pub(super) fn next_step(&self, goal: i64, hope: i64, run: &Run) -> Option<(Step, Plan)> {
        let Self { block, lists, done, spent } = self;
        let (expected, covered) = (goal.max(hope).min(done - 1), lists.covered());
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
        fits.then_some((Step::Lengthen(expected), Plan { work, proof, purpose: Purpose::Prove }))
    }

    pub(super) fn take(
        &mut self,
        step: Step,
        plan: Plan,
        offers: &Offers,
        run: &Run,
    ) -> Result<(), Stop> {
        let Self { block, lists, done, spent } = self;
        match step {
            Step::Measure => {}
            Step::Sweep => *done = collect(None, block, offers, Work::INFINITY, run)?,
            Step::Lengthen(promise) => {
                let end = lists.lengthen(block, promise, Work::INFINITY, run);
                // Lists that cannot lead to a proof only take the memory of other methods.
                end.inspect_err(|_| *lists = Lists::new(block))?;
            }
            Step::Band(promises) => {
                lists.join(block, promises.clone(), offers, run)?;
                (*done, *spent) = (promises.start, *spent + plan.work);
            }
        }
        Ok(())
    }
}
