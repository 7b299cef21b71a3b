//! What the cluster search knows of a code: its checks, and the generators of a barred subcode.

use std::borrow::Cow;

use super::EDGE;
use crate::memory::Ledger;
use crate::search::best::Stop;
use crate::search::method::Problem;
use crate::search::runtime::run::{Meter, Run, no_room};
use crate::search::runtime::work::{Work, pass};
use crate::search::span::Span;
use crate::sparse::tanner::Tanner;

pub(crate) struct Graph<'a> {
    pub(super) checks: Cow<'a, Tanner>,
    /// Words that span the subcode, if there is one and they are sparse.
    pub(super) stabilizers: Option<Cow<'a, Tanner>>,
    /// Whether every word is known to have an even number of ones.
    pub(super) is_even: bool,
    _room: Ledger,
}

impl<'a> Graph<'a> {
    /// All positions of a search.
    pub(crate) fn whole(checks: &'a Tanner, run: &Run<'a>) -> Result<Self, Stop> {
        Ok(Self {
            checks: Cow::Borrowed(checks),
            stabilizers: run.options.stabilizers.map(Cow::Borrowed),
            // The checks then add up to all ones.
            is_even: checks.columns.iter().all(|column| column.len() % 2 == 1),
            _room: run.reserve(0)?,
        })
    }

    /// The positions of a component with reduced rows. The code is the direct sum of its components,
    /// so the checks, cut down to one of them, have just its words.
    pub(super) fn of_component(Problem { run, span, best, .. }: &Problem) -> Result<Self, Stop> {
        let (mut room, meter) = (run.reserve(0)?, &mut run.meter());
        let checks = match run.options.checks {
            Some(checks) => checks.select(best.place().positions(), &mut room).map_err(no_room)?.0,
            None => dual(span, &mut room, meter)?,
        };
        let stabilizers =
            run.options.stabilizers.map(|it| it.select(best.place().positions(), &mut room));
        let stabilizers = stabilizers.transpose().map_err(no_room)?;
        meter
            .spend(EDGE * checks.edges() as Work + span.dim() as Work * pass(span.rows.stride()))?;
        Ok(Self {
            checks: Cow::Owned(checks),
            // A part of a stabilizer need not be one.
            stabilizers: stabilizers.and_then(|(it, is_whole)| is_whole.then_some(Cow::Owned(it))),
            is_even: span.rows.rows().all(|row| row.count_ones() % 2 == 0),
            _room: room,
        })
    }

    /// The graphs that an automorphism has to preserve.
    pub(super) fn layers(&self) -> Vec<&Tanner> {
        [&*self.checks].into_iter().chain(self.stabilizers.as_deref()).collect()
    }
}

/// Checks for reduced rows: each position without a pivot is a sum of those with one.
fn dual(span: &Span, room: &mut Ledger, meter: &mut Meter) -> Result<Tanner, Stop> {
    let (mut entries, scratch) = (Vec::new(), &mut room.scope());
    let mut is_pivot = scratch.filled(false, span.len()).map_err(no_room)?;
    for (index, row) in span.rows.rows().enumerate() {
        let pivot = span.leading_one(index);
        is_pivot[pivot] = true;
        for position in row.iter_ones().skip(1) {
            scratch.push(&mut entries, (position, pivot)).map_err(no_room)?;
            meter.spend(EDGE)?;
        }
    }
    for position in (0..span.len()).filter(|&position| !is_pivot[position]) {
        scratch.push(&mut entries, (position, position)).map_err(no_room)?;
    }
    entries.sort_unstable();
    Tanner::new(span.len(), entries.into_iter(), room).map_err(no_room)
}
