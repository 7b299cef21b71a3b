//! Enumeration in Gray order, where each step adds one generator: `2^k · n` for dimension `k` and
//! length `n` (Knuth, *The Art of Computer Programming*, 7.2.1.1).
//!
//! [`walk`] visits every vector. [`greedy`] leaves out a [`family`] of disjoint generators, each of
//! which it decides on its own. The family is among the rows, or among the [`blocks`] of a partition.

mod blocks;
mod family;
mod greedy;
mod tuning;
pub(crate) mod walk;

use blocks::Blocks;
use family::Family;
use tuning::{SETBACK, SHORT_WALK, WORTH_MEASURING};

use super::{ALL_SEEN, Cover, Method, Plan};
use crate::search::Stop;
use crate::search::problem::{Form, Problem, Span};
use crate::search::runtime::{
    Goal, MOST_ENUMERATED, Meter, PATIENCE, Portion, TASK, Work, span_size,
};

#[derive(Default)]
pub(super) struct Walk;

impl Method for Walk {
    fn plan(&mut self, problem: &Problem) -> Option<Plan> {
        Some(Plan::exhaustive(walk::work(problem.rows()?, &problem.best.scale)))
    }

    fn exhaust(
        &mut self,
        problem: &Problem,
        portion: Option<&Portion>,
    ) -> Result<Option<Cover>, Stop> {
        let rows = problem.rows().expect("it was planned");
        match problem.form {
            Form::Given => walk::search_near(rows, &problem.best)?,
            _ => walk::search(problem.span.borrowed(), &problem.best, portion)?,
        }
        Ok(Some(Cover::new("walk", if rows.nrows() <= MOST_ENUMERATED { ALL_SEEN } else { 0 })))
    }
}

#[derive(Default)]
pub(super) struct Greedy {
    family: Option<Family>,
    /// How many walks were broken off.
    setbacks: i32,
}

impl Greedy {
    fn consider(&mut self, family: Option<Family>) {
        let both = self.family.take().into_iter().chain(family);
        self.family = both.min_by(|a, b| greedy::work(a).total_cmp(&greedy::work(b)));
    }

    fn work(&self) -> Option<Work> {
        Some(SETBACK.powi(self.setbacks) * greedy::work(self.family.as_ref()?))
    }
}

impl Method for Greedy {
    /// Keeps the family that makes for the quickest walk.
    fn prepare(&mut self, problem: &Problem, meter: &mut Meter) -> Result<(), Stop> {
        let Problem { run, span, best, .. } = problem;
        if !Family::suits(problem) || walk::work(&span.rows, &best.scale) <= SHORT_WALK {
            return Ok(());
        }
        self.consider(Family::among_rows(problem, meter)?);
        // Even a sweep takes this long, or the blocks are not worth measuring.
        let is_long = span_size(span.dim())
            > WORTH_MEASURING * (span.len() * run.options.partitions.len()) as Work;
        if problem.is_reduced() && run.goal == Goal::Lightest && is_long {
            for &partition in run.options.partitions {
                if let Some(blocks) = Blocks::measure(problem, partition, meter)? {
                    self.consider(Family::of_blocks(problem, blocks, meter)?);
                }
            }
        }
        Ok(())
    }

    fn plan(&mut self, _: &Problem) -> Option<Plan> {
        self.work().map(Plan::exhaustive)
    }

    fn exhaust(
        &mut self,
        problem: &Problem,
        portion: Option<&Portion>,
    ) -> Result<Option<Cover>, Stop> {
        let (Some(family), Some(work)) = (&self.family, self.work()) else { return Ok(None) };
        let Span { offset, rows } = &family.others;
        portion.inspect(|portion| {
            portion.note(offset.as_words().iter().chain(rows.as_words()).copied())
        });
        let allowance = if portion.is_some() { Work::INFINITY } else { SETBACK * work.max(TASK) };
        let is_whole = greedy::search(family, &problem.best, allowance, portion)?;
        self.setbacks += i32::from(!is_whole);
        Ok(is_whole.then(|| Cover::new("greedy", ALL_SEEN)))
    }

    fn release(&mut self) -> bool {
        self.work().is_some_and(|work| work > PATIENCE) && self.family.take().is_some()
    }
}
