//! Brouwer–Zimmermann: a lower bound from disjoint information sets.
//!
//! Once every vector with fewer than `w` ones on an information set has been seen, all others have
//! at least `w` there. Over disjoint sets these bounds add up. A set that has to borrow `d` of its
//! positions from earlier ones still adds `w − d`.
//!
//! Proving weight `w` at length `n` and dimension `k` takes about `n/k · C(k, w·k/n)` candidates
//! (Grassl, *Searching for linear codes with large minimum distance*, 2006).

mod chen;
mod combinations;
mod level;
mod sets;
mod tuning;
mod windows;

pub(super) use chen::Chen;
use sets::{InformationSets, Visit};
pub(super) use windows::Windows;

use super::{Cover, Method, Plan};
use crate::search::Stop;
use crate::search::problem::Problem;
use crate::search::runtime::{Meter, Portion};

#[derive(Default)]
pub(super) struct BrouwerZimmermann {
    sets: Option<InformationSets>,
    planned: Option<Visit>,
}

impl Method for BrouwerZimmermann {
    fn prepare(&mut self, problem: &Problem, meter: &mut Meter) -> Result<(), Stop> {
        self.sets = Some(InformationSets::new(&problem.span, &problem.best, meter)?);
        Ok(())
    }

    fn plan(&mut self, problem: &Problem) -> Option<Plan> {
        let sets = self.sets.as_ref()?;
        // The sets bound the number of ones, which bounds the cost.
        let target = problem.best.scale.most_counted(problem.target() - 1) + 1;
        let (visit, proof) =
            sets.plan(&problem.span, target, Portion::most_ones(None, &problem.best));
        self.planned = Some(visit);
        Some(Plan::partial(visit.work, proof))
    }

    fn step(&mut self, problem: &Problem) -> Result<(), Stop> {
        let (Some(sets), Some(visit)) = (&mut self.sets, self.planned) else { return Ok(()) };
        let end = sets.visit(visit, &problem.span, &problem.best, None);
        problem.best.raise_bound(problem.best.scale.least_of_counted(sets.bound()));
        end
    }

    fn search_portion(
        &mut self,
        problem: &Problem,
        portion: &Portion,
    ) -> Result<Option<Cover>, Stop> {
        let (Some(sets), Problem { span, best, .. }) = (&mut self.sets, problem) else {
            return Ok(None);
        };
        let target = best.scale.most_counted(portion.target - 1) + 1;
        while sets.bound() < target {
            let (visit, _) = sets.plan(span, target, best.scale.most_counted(portion.weight));
            sets.visit(visit, span, best, Some(portion))?;
        }
        Ok(Some(Cover::new("zimmermann", best.scale.least_of_counted(sets.bound()))))
    }
}
