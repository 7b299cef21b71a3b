//! The Walsh–Hadamard sweep: `2^k` for dimension `k`, almost whatever the length.
//!
//! The weights of all vectors of a coset are the Walsh–Hadamard transform of one table (Be'ery and
//! Snyders, *Optimal soft decision block decoders based on fast Hadamard transform*, 1986).
//! [`terms`] merges the positions into that table's entries, and [`sweep`] runs the [`transform`] on
//! a cache-sized part of the coefficients at a time.

mod leader;
pub(super) mod sweep;
pub(super) mod terms;
pub(super) mod transform;
mod tuning;

use leader::Leader;
use sweep::Sweep;
use terms::Terms;
use tuning::SWEEPABLE;

use super::{ALL_SEEN, Cover, Method, Plan, Purpose};
use crate::memory::Ledger;
use crate::search::Stop;
use crate::search::problem::Problem;
use crate::search::runtime::Portion;

/// Takes two steps: merging the terms, which can show that the sweep is much cheaper than it
/// looked, and the sweep.
#[derive(Default)]
pub(super) struct WalshHadamard {
    terms: Option<(Terms, Ledger)>,
}

impl WalshHadamard {
    fn sweep(&self, Problem { run, span, best, .. }: &Problem) -> Option<Sweep> {
        let fits = |table| run.plans_on(table + span.vector_bytes());
        match &self.terms {
            Some((terms, _)) => Sweep::plan(span.dim(), terms.terms.len(), terms.reach, fits),
            None => Sweep::plan(
                span.dim(),
                Terms::most(span),
                best.scale.total(span.len()) as i64,
                fits,
            ),
        }
    }

    fn merge_terms(&mut self, Problem { run, span, best, .. }: &Problem) -> Result<(), Stop> {
        let terms = Terms::new(span, &best.scale, run, &mut run.meter())?;
        let room = run.reserve(terms.bytes())?;
        self.terms = Some((terms, room));
        Ok(())
    }
}

impl Method for WalshHadamard {
    fn plan(&mut self, problem: &Problem) -> Option<Plan> {
        let sweep = self.sweep(problem)?;
        if self.terms.is_some() {
            return Some(Plan::exhaustive(sweep.work()));
        }
        let work = Terms::work(&problem.span);
        let purpose =
            if problem.span.dim() <= SWEEPABLE { Purpose::Explore } else { Purpose::Prove };
        Some(Plan { work, proof: work + sweep.work(), purpose })
    }

    fn exhaust(
        &mut self,
        problem: &Problem,
        portion: Option<&Portion>,
    ) -> Result<Option<Cover>, Stop> {
        if self.terms.is_none() {
            self.merge_terms(problem)?;
            if portion.is_none() {
                return Ok(None);
            }
        }
        let Problem { run, span, best, .. } = problem;
        let (sweep, (terms, _)) =
            self.sweep(problem).zip(self.terms.as_ref()).ok_or(Stop::Memory)?;
        sweep.search(portion, &terms.terms, span.vector_bytes(), run, &|| {
            Box::new(Leader::new(span, terms, best))
        })?;
        Ok(Some(Cover::new("sweep", if terms.rows.len() == span.dim() { ALL_SEEN } else { 0 })))
    }
}
