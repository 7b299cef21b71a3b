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
use crate::search::problem::{Form, Problem};
use crate::search::runtime::{
    Goal, MOST_ENUMERATED, Meter, PATIENCE, Portion, TASK, Weight, Work, span_size,
};

#[derive(Default)]
pub(super) struct Walk;

impl Walk {
    /// Returns the bound that the walk proves.
    fn search(problem: &Problem, portion: Option<&Portion>) -> Result<Weight, Stop> {
        let (Problem { span, best, form, .. }, rows) =
            (problem, problem.rows().expect("it was planned"));
        match form {
            Form::Given => walk::search_near(rows, best)?,
            _ => walk::search(span.borrowed(), best, portion)?,
        }
        Ok(if rows.nrows() <= MOST_ENUMERATED { ALL_SEEN } else { 0 })
    }
}

impl Method for Walk {
    fn plan(&mut self, problem: &Problem) -> Option<Plan> {
        Some(Plan::exhaustive(walk::work(problem.rows()?, &problem.best.scale)))
    }

    fn step(&mut self, problem: &Problem) -> Result<(), Stop> {
        problem.best.raise_bound(Self::search(problem, None)?);
        Ok(())
    }

    fn search_portion(
        &mut self,
        problem: &Problem,
        portion: &Portion,
    ) -> Result<Option<Cover>, Stop> {
        Ok(Some(Cover::new("walk", Self::search(problem, Some(portion))?)))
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

    fn step(&mut self, problem: &Problem) -> Result<(), Stop> {
        let (Some(family), Some(work)) = (&self.family, self.work()) else { return Ok(()) };
        match greedy::search(family, &problem.best, SETBACK * work.max(TASK), None)? {
            true => problem.best.raise_bound(ALL_SEEN),
            false => self.setbacks += 1,
        }
        Ok(())
    }

    fn search_portion(
        &mut self,
        problem: &Problem,
        portion: &Portion,
    ) -> Result<Option<Cover>, Stop> {
        let Some(family) = &self.family else { return Ok(None) };
        portion.note(
            family.others.offset.as_words().iter().chain(family.others.rows.as_words()).copied(),
        );
        greedy::search(family, &problem.best, Work::INFINITY, Some(portion))?;
        Ok(Some(Cover::new("greedy", ALL_SEEN)))
    }

    fn release(&mut self) -> bool {
        self.work().is_some_and(|work| work > PATIENCE) && self.family.take().is_some()
    }
}
