//! Searching only the vectors that some of the caller's symmetries leave unchanged.
//!
//! A group of `g` symmetries leaves about a `g`-th of the dimension, and makes the weights vary `√g`
//! times as widely. So the lightest symmetric vector is about as light as any, and far easier to find.

use super::block::{Block, MOST_RANK};
use super::list::Sink;
use super::lists::collect;
use super::root::{Offers, measure, measuring_work};
use super::tuning::{FIRST_SUBSPACE, HIGHEST_DIM, LONGEST};
use crate::bits::BitMatrix;
use crate::coset::Coset;
use crate::memory::Ledger;
use crate::search::Stop;
use crate::search::methods::{Method, Plan};
use crate::search::problem::{Problem, Span};
use crate::search::runtime::{EFFORT_GROWTH, Work};
use crate::search::symmetry::symmetric_coefficients;

#[derive(Default)]
pub(crate) struct Symmetric {
    /// The coefficients of the subspaces that have not been opened, the smallest last.
    waiting: Option<Vec<Coset>>,
    /// The subspaces that have not been searched to their end.
    open: Vec<Subspace>,
}

struct Subspace {
    span: Span,
    block: Block,
    effort: Work,
    _room: Ledger,
}

impl Symmetric {
    /// Searches by itself for so much work, but at least as far as the smallest subspace.
    pub(super) fn explore(problem: &Problem, allowance: Work) -> Result<(), Stop> {
        let mut left = allowance.max(FIRST_SUBSPACE * measuring_work(&problem.span));
        let mut search = Self::default();
        while let Some(plan) = search.plan(problem).filter(|plan| plan.work <= left) {
            search.step(problem)?;
            left -= plan.work;
        }
        Ok(())
    }

    /// The open subspace that has had the least effort.
    fn next(&self) -> Option<usize> {
        (0..self.open.len()).min_by(|&a, &b| self.open[a].effort.total_cmp(&self.open[b].effort))
    }

    /// Whether to open another subspace now. The smaller ones are searched a little first.
    fn opens(&self, problem: &Problem) -> bool {
        let has_had_a_start =
            |index: usize| self.open[index].effort > 16.0 * measuring_work(&problem.span);
        self.waiting.as_ref().is_some_and(|waiting| !waiting.is_empty())
            && self.next().is_none_or(has_had_a_start)
    }
}

impl Method for Symmetric {
    fn plan(&mut self, problem: &Problem) -> Option<Plan> {
        let Problem { run, span, .. } = problem;
        let fits = span.len() <= LONGEST && span.dim() <= HIGHEST_DIM;
        if !fits || run.options.symmetries.is_empty() {
            return None;
        }
        Some(Plan::heuristic(match self.waiting.is_none() || self.opens(problem) {
            true => 2.0 * measuring_work(span),
            false => self.open[self.next()?].effort,
        }))
    }

    fn step(&mut self, problem: &Problem) -> Result<(), Stop> {
        if self.waiting.is_none() {
            self.waiting = Some(symmetric_coefficients(problem)?);
        } else if self.opens(problem) {
            let coefficients = self.waiting.as_mut().and_then(Vec::pop);
            self.open.extend(coefficients.map(|it| Subspace::new(&it, problem)).transpose()?);
        } else if let Some(index) = self.next() {
            let Subspace { span, block, effort, .. } = &mut self.open[index];
            let offers = Offers::new(span, &problem.best);
            let complete_to = collect(None, block, &offers, *effort, problem.run)?;
            *effort *= EFFORT_GROWTH;
            if complete_to <= offers.bar() {
                self.open.swap_remove(index);
            }
        }
        Ok(())
    }
}

impl Subspace {
    /// The vectors with these coefficients, or as many as a block can hold.
    fn new(coefficients: &Coset, problem: &Problem) -> Result<Self, Stop> {
        let Problem { run, span: whole, .. } = problem;
        let (dim, meter) = (coefficients.dim().min(MOST_RANK), &mut run.meter());
        let room = run.reserve((dim as u128 + 2) * whole.vector_bytes())?;
        let mut rows = BitMatrix::zeros(dim, whole.len());
        for (target, sum) in rows.rows_mut().zip(coefficients.basis().rows()) {
            let vector = whole.member(sum.iter_ones(), meter)? ^ &whole.offset;
            target.copy_from_slice(vector.as_words());
        }
        let span = Span { offset: whole.member(coefficients.offset().iter_ones(), meter)?, rows };
        let block = measure(&span, problem, false)?;
        Ok(Self { effort: measuring_work(whole), span, block, _room: room })
    }
}
