//! Projecting out the positions that cost nothing, such as erasures.
//!
//! A word with ones only there changes no weight. Of the vectors that differ by such words, the first in
//! reading order is zero at their pivots, so the span is cut down to those. The positions that cost something
//! then determine a vector, and the methods choose their information sets among them alone.

use super::split::{components, problems};
use super::{Change, Presolve, Price};
use crate::search::Stop;
use crate::search::problem::{Form, Problem, one_from};
use crate::search::runtime::{Goal, Meter};

pub(super) struct DropFreeWords;

impl Presolve for DropFreeWords {
    fn price(&self, problem: &Problem) -> Option<Price> {
        let applies = problem.form == Form::Packed && problem.best.scale.most_ones(0) > 0;
        applies.then(|| Price::of_elimination(&problem.span))
    }

    fn apply<'a>(&self, problem: &mut Problem<'a>, meter: &mut Meter) -> Result<Change<'a>, Stop> {
        let _room = problem.run.reserve(problem.span.bytes())?;
        let (mut span, best) = (problem.span.copy(meter)?, &problem.best);
        let (paid, mut free) = (best.scale.paid_positions(span.len()), Vec::new());
        for row in 0..span.dim() {
            let words = span.row(row);
            match one_from(0, words.len(), |at| words[at] & paid.as_words()[at]) {
                Some(col) => _ = span.pivot(row, col, meter)?,
                None => free.push(row),
            }
        }
        for &row in &free {
            if let Some(col) = span.rows.row(row).iter_ones().next() {
                span.pivot(row, col, meter)?;
            }
        }
        free.retain(|&row| !span.rows.row(row).is_zero());
        if free.is_empty() {
            problem.best.scale.count_only(paid);
        } else if problem.run.goal == Goal::Distance {
            free.iter().for_each(|&row| best.offer(span.row(row)));
        } else {
            for row in free {
                best.offer_to_add(span.rows.row(row));
                span.rows.row_mut(row).fill(0);
            }
            return Ok(Change::Split(problems(&components(&span.rows, meter)?, problem, meter)?));
        }
        Ok(Change::Finished)
    }
}
