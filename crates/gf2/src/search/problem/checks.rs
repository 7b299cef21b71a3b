//! A problem's parity checks, for the methods that can do without generators.

use std::sync::{Arc, OnceLock};

use super::{Problem, Source, Span};
use crate::memory::{Ledger, MemoryLimit};
use crate::search::Stop;
use crate::search::runtime::{Meter, Work, no_room};
use crate::sparse::tanner::Tanner;

/// Fetching the checks of one position and looking them over.
const POSITION: Work = 300.0;
/// Reduced rows give dense checks, which are of use only if they are as few as this.
const FEW_CHECKS: usize = 24;

/// The checks that have been fetched.
#[derive(Default)]
pub(crate) struct Checks {
    /// What the caller's generators gave. All problems of a question share it.
    offered: Arc<OnceLock<Option<Arc<Tanner>>>>,
    own: OnceLock<(Arc<Tanner>, Ledger)>,
}

impl Checks {
    /// Those of a part of the problem.
    pub(super) fn inherit(&self) -> Self {
        Self { offered: Arc::clone(&self.offered), own: OnceLock::new() }
    }
}

impl Problem<'_> {
    /// The checks on its own positions, if they take no work.
    pub(crate) fn checks_at_hand(&self) -> Option<&Tanner> {
        let own = self.checks.own.get().map(|(graph, _)| graph);
        own.or(self.question.checks.filter(|_| self.place().is_all())).map(Arc::as_ref)
    }

    /// The work of [fetching](Self::fetch_checks) the checks, unless there are none to be had.
    pub(crate) fn checks_work(&self) -> Option<Work> {
        let may_be_offered = matches!(self.question.source, Source::Lazy(_))
            && self.checks.offered.get().is_none_or(Option::is_some);
        (self.question.checks.is_some() || may_be_offered || self.has_few_checks())
            .then(|| POSITION * self.len() as Work)
    }

    fn has_few_checks(&self) -> bool {
        self.is_reduced() && self.len() - self.dim() <= FEW_CHECKS
    }

    /// Checks whose null space is the span. A code is the direct sum of its components, so the checks of
    /// the whole, cut down to one of them, have just its words.
    pub(crate) fn fetch_checks(&self, meter: &mut Meter) -> Result<Option<&Tanner>, Stop> {
        if self.checks_at_hand().is_none() {
            let mut room = self.run.reserve(0)?;
            let graph = match self.question.checks.or_else(|| self.offered_checks()) {
                Some(whole) if self.place().is_all() => Arc::clone(whole),
                Some(whole) => {
                    Arc::new(whole.select(self.place().positions(), &mut room).map_err(no_room)?.0)
                }
                None if self.has_few_checks() => Arc::new(dual(&self.span, &mut room, meter)?),
                None => return Ok(None),
            };
            self.checks.own.get_or_init(|| (graph, room));
            meter.spend(POSITION / 2.0 * self.len() as Work)?;
        }
        Ok(self.checks_at_hand())
    }

    fn offered_checks(&self) -> Option<&Arc<Tanner>> {
        let Source::Lazy(generators) = self.question.source else { return None };
        let fetch = || {
            // They only save time, so they leave most of the memory to what cannot be done without.
            let limit = MemoryLimit::bytes(self.run.memory_left().as_bytes() / 4);
            let matrix = generators.checks(limit)?;
            let graph =
                Tanner::new(matrix.ncols(), matrix.entries(), &mut Ledger::new(limit)).ok()?;
            self.run.keep(self.run.reserve(graph.bytes()).ok()?);
            Some(Arc::new(graph))
        };
        self.checks.offered.get_or_init(fetch).as_ref()
    }
}

/// Checks for reduced rows: each position without a pivot is a sum of those with one.
pub(crate) fn dual(span: &Span, room: &mut Ledger, meter: &mut Meter) -> Result<Tanner, Stop> {
    let (mut entries, scratch) = (Vec::new(), &mut room.scope());
    let mut is_pivot = scratch.filled(false, span.len()).map_err(no_room)?;
    for (index, row) in span.rows.rows().enumerate() {
        let pivot = span.leading_one(index);
        is_pivot[pivot] = true;
        for position in row.iter_ones().skip(1) {
            scratch.push(&mut entries, (position, pivot)).map_err(no_room)?;
            meter.spend(POSITION / 32.0)?;
        }
    }
    for position in (0..span.len()).filter(|&position| !is_pivot[position]) {
        scratch.push(&mut entries, (position, position)).map_err(no_room)?;
    }
    entries.sort_unstable();
    Tanner::new(span.len(), entries.into_iter(), room).map_err(no_room)
}
