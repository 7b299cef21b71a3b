//! The first level of the bound for very long rows, without eliminating on the whole of them.
//!
//! Positions are taken in order, as equations that make the vector zero there. A *window* ends when
//! they contradict each other, or when they determine a vector, which is then offered. Either way every
//! other vector has a one in the window. So `w + 1` windows prove a weight of `w`, tie included, and a
//! vector that light is zero on one of the first few.

use super::tuning::{FEWEST_WINDOWS, SHORT_ELIMINATION};
use crate::bits::BitVec;
use crate::dense::basis::{Basis, Inserted};
use crate::search::Stop;
use crate::search::methods::{Method, Plan};
use crate::search::problem::{Problem, Span};
use crate::search::runtime::{Goal, Meter, Weight, Work, pass};

#[derive(Default)]
pub(crate) struct Windows {
    /// The first position after the windows so far, and how many they are.
    next: usize,
    count: usize,
    /// The coefficients that were offered last. A light vector comes up again and again.
    offered: BitVec,
    /// What the windows so far prove by themselves.
    bound: Weight,
}

impl Windows {
    /// The positions in a window, going by those so far.
    fn width(&self, span: &Span) -> usize {
        (self.next + 2 * span.dim()) / (self.count + 1)
    }

    /// The windows of the next step. Steps grow, since each transposes a strip of the rows anew.
    fn batch(&self) -> usize {
        1 + self.count / 2
    }
}

fn equation_work(span: &Span) -> Work {
    50.0 + span.dim() as Work * pass(span.dim() / 64) / 2.0
}

impl Method for Windows {
    fn plan(&mut self, problem: &Problem) -> Option<Plan> {
        let Problem { run, span, best, .. } = problem;
        let width = self.width(span);
        if run.goal != Goal::Lightest
            || span.len() < FEWEST_WINDOWS * width
            || span.elimination_work() < SHORT_ELIMINATION
            || self.next == span.len()
        {
            return None;
        }
        let window = width as Work * equation_work(span);
        let offer = span.dim() as Work * pass(span.rows.stride()) / 2.0;
        let missing = best.scale.most_ones(problem.target() - 1 - self.bound) + 1;
        let has_room = missing <= (span.len() - self.next) / width;
        let proof = if has_room { missing as Work * window + offer } else { Work::INFINITY };
        // Without a proof in sight, the reduced rows are the better way to go on.
        (has_room || !problem.is_reduced())
            .then(|| Plan::partial(self.batch() as Work * window + offer, proof))
    }

    fn step(&mut self, problem: &Problem) -> Result<(), Stop> {
        let Problem { run, span, best, .. } = problem;
        let (end, meter) = (self.count + self.batch(), &mut run.meter());
        let _room = run.reserve(span.vector_bytes() + span.strip_bytes())?;
        let (mut equations, mut cheapest) = (Basis::new(span.dim()), Weight::MAX);
        let (rows, first) = (Vec::from_iter(0..span.dim()), self.next);
        for (start, columns) in span.columns(first, &rows) {
            for (at, column) in (start..).zip(columns.rows()).filter(|&(at, _)| at >= first) {
                meter.spend(equation_work(span))?;
                cheapest = cheapest.min(best.scale.cost(at));
                if equations.insert(column, span.offset.get(at)) != Ok(Inserted::Contradictory) {
                    if equations.nullity() > 0 {
                        continue;
                    }
                    let coefficients = equations.solution();
                    if coefficients != self.offered {
                        best.offer(span.member(coefficients.iter_ones(), meter)?.as_words());
                        self.offered = coefficients;
                    }
                }
                (self.next, self.count, self.bound) =
                    (at + 1, self.count + 1, self.bound + cheapest);
                best.raise_bound(self.bound);
                if self.count == end || self.bound >= problem.target() {
                    return Ok(());
                }
                (equations, cheapest) = (Basis::new(span.dim()), Weight::MAX);
            }
        }
        self.next = span.len();
        Ok(())
    }

    fn prepare(&mut self, _: &Problem, _: &mut Meter) -> Result<(), Stop> {
        // The same coefficients stand for another vector once the rows are reduced.
        self.offered = BitVec::new();
        Ok(())
    }
}
