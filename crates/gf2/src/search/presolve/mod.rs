//! Steps that find no vector and prove no bound, but make the problem easier for those that do.
//!
//! They are tried in the order of [`STAGES`], each once. The way back needs no step of its own: every
//! problem knows where its positions are in the caller's vectors.

mod free;
mod generators;
mod patterns;
mod reduce;
mod split;

use super::Stop;
use crate::search::problem::Problem;
use crate::search::runtime::{Goal, Meter, Work};

/// To add one, implement [`Presolve`] in a file of its own and name it here.
pub(super) const STAGES: [&dyn Presolve; 7] = [
    &patterns::FindPatterns::Short,
    &patterns::FindPatterns::Long,
    &generators::Expand,
    &split::Split,
    &generators::Pack,
    &free::DropFreeWords,
    &reduce::Reduce,
];

/// Each method on the checks takes a look at them, and those that explore take as much meanwhile.
const LOOKS: f64 = 4.0;

pub(super) trait Presolve {
    /// `None` if the step does not apply. It has to be cheap.
    fn price(&self, problem: &Problem) -> Option<Price>;

    /// If it fails, the problem has to be as valid as before.
    fn apply<'a>(&self, problem: &mut Problem<'a>, meter: &mut Meter) -> Result<Change<'a>, Stop>;
}

/// When a step is worth taking.
#[derive(Clone, Copy, Default)]
pub(super) struct Price {
    /// The work that the step waits for its turn with. Zero takes it at once.
    pub(super) work: Work,
    /// A proof of no more work than this is taken instead.
    pub(super) break_even: Work,
    /// The methods explore for this much work first, since a light answer can save the step.
    pub(super) head_start: Work,
}

pub(super) enum Change<'a> {
    /// The step goes on at its next turn.
    Unfinished,
    /// The step is over, and may have changed the problem's form.
    Finished,
    /// These take the problem's place. Positions that are in none of them are settled.
    Split(Vec<Problem<'a>>),
}

impl Price {
    /// For a step that methods on the checks can save, if they end within `work`.
    fn after_checks(problem: &Problem, work: Work) -> Self {
        // Belief propagation has its turn within the head start.
        let belief = if problem.run.goal == Goal::Lightest { problem.first_look() } else { 0.0 };
        Self { work: 0.0, break_even: work, head_start: work + belief }
    }

    /// The same for a step of so much `work`, which may dwarf a proof on checks that nobody has looked at.
    fn after_a_look(self, problem: &Problem, work: Work) -> Self {
        let head_start = self.head_start + work.min(LOOKS * problem.checks_work().unwrap_or(0.0));
        Self { break_even: self.break_even.max(work), head_start, ..self }
    }
}
