//! Gauss–Jordan elimination of a problem's rows, in slices that a deadline can interrupt.

use super::split::{components, problems};
use super::{Change, Presolve, Price};
use crate::search::problem::{Form, Problem, Span};
use crate::search::runtime::{Meter, Work, span_size};
use crate::search::{Search, Stop, Strategy};

/// The work of one slice: short enough that other components get their turns.
const SLICE: Work = 2e6;
/// What the methods that need reduced rows spend before they get anywhere: so many eliminations, and
/// this for each position.
const ELIMINATIONS: f64 = 4.0;
const PER_POSITION: Work = 4.0;
/// The share of that work that is spent exploring first. It is lost if no light answer turns up.
const EARLY_SHARE: f64 = 1.0 / 16.0;

impl Price {
    pub(super) fn of_elimination(span: &Span) -> Self {
        let break_even = ELIMINATIONS * span.elimination_work() + PER_POSITION * span.len() as Work;
        Self { work: SLICE, break_even, head_start: EARLY_SHARE * break_even }
    }
}

pub(super) struct Reduce;

impl Presolve for Reduce {
    fn price(&self, Problem { run, span, form, .. }: &Problem) -> Option<Price> {
        // A forced walk needs reduced rows only to find the blocks of a partition, or to name the
        // component in a shard's record.
        let Search { strategy, partitions, role, .. } = run.options;
        let is_walked = strategy == Strategy::GrayWalk && partitions.is_empty() && role.is_none();
        (*form == Form::Packed && !is_walked).then(|| Price::of_elimination(span))
    }

    fn apply<'a>(&self, problem: &mut Problem<'a>, meter: &mut Meter) -> Result<Change<'a>, Stop> {
        let Problem { span, pivoted, .. } = problem;
        while *pivoted < span.dim() {
            if meter.spent() >= SLICE {
                return Ok(Change::Unfinished);
            }
            if let Some(col) = span.rows.row(*pivoted).iter_ones().next() {
                span.pivot(*pivoted, col, meter)?;
                *pivoted += 1;
            } else {
                span.remove_row(*pivoted, meter)?;
            }
        }
        problem.best.polish(&problem.span.rows, meter)?;
        match split_again(problem, meter) {
            Ok(Some(problems)) => return Ok(Change::Split(problems)),
            Err(stop) if stop != Stop::Memory || !problem.run.adapts_to_memory() => {
                return Err(stop);
            }
            _ => problem.form = Form::Reduced,
        }
        Ok(Change::Finished)
    }
}

/// Reduced rows may fall apart where the caller's did not. Splitting loses what the methods saw in
/// those, so it is skipped if their proof beats enumerating the largest component.
fn split_again<'a>(
    problem: &Problem<'a>,
    meter: &mut Meter,
) -> Result<Option<Vec<Problem<'a>>>, Stop> {
    let groups = components(&problem.span.rows, meter)?;
    let largest = groups.iter().map(Vec::len).max().unwrap_or(0);
    let is_worthwhile = groups.len() != 1 && problem.outlook >= span_size(largest);
    is_worthwhile.then(|| problems(&groups, problem, meter)).transpose()
}
