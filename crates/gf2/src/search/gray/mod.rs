//! Enumeration in Gray order, where each step adds one generator: `2^k · n` for dimension `k` and
//! length `n` (Knuth, *The Art of Computer Programming*, 7.2.1.1).
//!
//! [`walk`] visits every vector. [`greedy`] leaves out a [`family`] of disjoint generators, each of
//! which it decides on its own.

mod family;
mod greedy;
pub(super) mod walk;

use family::Family;

use super::best::Stop;
use super::method::{ALL_SEEN, Method, Plan, Problem};
use super::runtime::run::Meter;
use super::runtime::scale::Weight;
use super::runtime::work::{MOST_ENUMERATED, PATIENCE, TASK, Work};

/// A plain walk of less work than this is over before a family of generators is chosen.
const SHORT_WALK: Work = 3e3;
/// Each tie is built in full to be compared. A greedy walk that ties make this many times as dear as
/// expected is broken off, so that another method can be chosen; at most a third is lost if none is.
const SETBACK: f64 = 4.0;

#[derive(Default)]
pub(super) struct Walk {
    bound: Weight,
}

impl Method for Walk {
    fn plan(&mut self, problem: &Problem) -> Option<Plan> {
        Some(Plan::exhaustive(walk::work(problem.span.borrowed(), &problem.best.scale)))
    }

    fn step(&mut self, problem: &Problem) -> Result<(), Stop> {
        walk::search(problem.span.borrowed(), &problem.best)?;
        self.bound = if problem.span.dim() <= MOST_ENUMERATED { ALL_SEEN } else { 0 };
        Ok(())
    }

    fn bound(&self) -> Weight {
        self.bound
    }
}

#[derive(Default)]
pub(super) struct Greedy {
    family: Option<Family>,
    /// How many walks were broken off.
    setbacks: i32,
    bound: Weight,
}

impl Greedy {
    fn work(&self) -> Option<Work> {
        Some(SETBACK.powi(self.setbacks) * greedy::work(self.family.as_ref()?))
    }
}

impl Method for Greedy {
    /// Keeps the family of the present rows, if it makes for a quicker walk than the one before.
    fn prepare(&mut self, problem: &Problem, meter: &mut Meter) -> Result<(), Stop> {
        if walk::work(problem.span.borrowed(), &problem.best.scale) > SHORT_WALK {
            let both = self.family.take().into_iter().chain(Family::among_rows(problem, meter)?);
            self.family = both.min_by(|a, b| greedy::work(a).total_cmp(&greedy::work(b)));
        }
        Ok(())
    }

    fn plan(&mut self, _: &Problem) -> Option<Plan> {
        self.work().map(Plan::exhaustive)
    }

    fn step(&mut self, problem: &Problem) -> Result<(), Stop> {
        let (Some(family), Some(work)) = (&self.family, self.work()) else { return Ok(()) };
        match greedy::search(family, &problem.best, SETBACK * work.max(TASK))? {
            true => self.bound = ALL_SEEN,
            false => self.setbacks += 1,
        }
        Ok(())
    }

    fn bound(&self) -> Weight {
        self.bound
    }

    fn release(&mut self) -> bool {
        self.work().is_some_and(|work| work > PATIENCE) && self.family.take().is_some()
    }
}
