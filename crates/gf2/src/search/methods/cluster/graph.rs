//! What the cluster search knows of a code: its checks, and the generators of a barred subcode.

use std::sync::Arc;

use super::columns::Endings;
use super::tuning::EDGE;
use crate::memory::Ledger;
use crate::search::Stop;
use crate::search::problem::{Form, Problem, dual};
use crate::search::runtime::{Work, no_room, pass};
use crate::sparse::tanner::Tanner;

pub(super) struct Graph {
    pub(super) checks: Arc<Tanner>,
    /// Words that span the subcode, if there is one and they are sparse.
    pub(super) stabilizers: Option<Arc<Tanner>>,
    /// Whether every word is known to have an even number of ones.
    pub(super) is_even: bool,
    pub(super) endings: Endings,
    /// Whether there are observables, and not just a sample of them.
    pub(super) has_all_observables: bool,
    _room: Ledger,
}

impl Graph {
    /// The code is the direct sum of its components, so the checks, cut down to one of them, have just
    /// its words. Without checks, the problem has to be reduced.
    pub(super) fn new(problem: &Problem) -> Result<Self, Stop> {
        let (Problem { run, question, span, .. }, place) = (problem, problem.place());
        let (mut room, meter) = (run.reserve(0)?, &mut run.meter());
        // With whether no row has lost a column.
        let mut select = |graph: &Arc<Tanner>| match place.is_all() {
            true => Ok((Arc::clone(graph), true)),
            false => {
                let (graph, is_whole) =
                    graph.select(place.positions(), &mut room).map_err(no_room)?;
                meter.spend(EDGE * graph.edges() as Work).map(|()| (Arc::new(graph), is_whole))
            }
        };
        // A part of a stabilizer need not be one.
        let stabilizers = question.stabilizers.map(&mut select).transpose()?;
        let stabilizers = stabilizers.and_then(|(graph, is_whole)| is_whole.then_some(graph));
        let checks = match question.checks {
            Some(checks) => select(checks)?.0,
            None => Arc::new(dual(span, &mut room, meter)?),
        };
        meter.spend(span.dim() as Work * pass(span.rows.stride()))?;
        let is_even = match problem.form {
            // The checks then add up to all ones.
            Form::Given => checks.columns.iter().all(|column| column.len() % 2 == 1),
            _ => span.rows.rows().all(|row| row.count_ones() % 2 == 0),
        };
        room.charge(16 * checks.ncols() as u128).map_err(no_room)?;
        let endings = Endings::new(&checks);
        let has_all_observables = question.observables.is_some() && question.subcode.is_none();
        Ok(Self { checks, stabilizers, is_even, endings, has_all_observables, _room: room })
    }

    /// The graphs that an automorphism has to preserve.
    pub(super) fn layers(&self) -> Vec<&Tanner> {
        [&*self.checks].into_iter().chain(self.stabilizers.as_deref()).collect()
    }
}
