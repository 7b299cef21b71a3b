//! Searching only the vectors that some of the caller's symmetries leave unchanged.
//!
//! A group of `g` symmetries leaves about a `g`-th of the dimension, and makes the weights vary `√g`
//! times as widely. So the lightest symmetric vector is about as light as any, and far easier to find.

use fastrand::Rng;

use super::block::{Block, MOST_RANK};
use super::list::Sink;
use super::lists::collect;
use super::root::{LONGEST, Offers, measure, measuring_work};
use crate::bits::matrix::BitMatrix;
use crate::bits::vector::BitVec;
use crate::coset::Coset;
use crate::memory::Ledger;
use crate::search::best::Stop;
use crate::search::method::{Method, Plan, Problem};
use crate::search::options::PositionMap;
use crate::search::runtime::run::Meter;
use crate::search::runtime::work::{EFFORT_GROWTH, Work};
use crate::search::span::Span;

/// The positions at which a symmetry is imposed, for each row. Missing one loses no correctness: the
/// subspace is then larger than it could be.
const SAMPLES_PER_ROW: usize = 4;
/// Past this dimension, solving for the symmetric vectors takes too long to poll between the steps.
const HIGHEST_DIM: usize = 2048;
/// Finding the subspaces, opening one and a first look at it take so many measurings.
const FIRST_SUBSPACE: f64 = 8.0;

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

    /// Whether to open another subspace now. The smaller ones get a head start.
    fn opens(&self, problem: &Problem) -> bool {
        let has_had_a_start =
            |index: usize| self.open[index].effort > 16.0 * measuring_work(&problem.span);
        self.waiting.as_ref().is_some_and(|waiting| !waiting.is_empty())
            && self.next().is_none_or(has_had_a_start)
    }
}

impl Method for Symmetric {
    fn plan(&mut self, problem: &Problem) -> Option<Plan> {
        let Problem { run, span, is_reduced, .. } = problem;
        let fits = span.len() <= LONGEST && span.dim() <= HIGHEST_DIM;
        if !is_reduced || !fits || run.options.symmetries.is_empty() {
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
            let complete_to = collect(block, &offers, *effort, problem.run)?;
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

/// For each symmetry and each two, the coefficients of the vectors that they leave unchanged, where
/// there are any; the largest set first.
fn symmetric_coefficients(problem: &Problem) -> Result<Vec<Coset>, Stop> {
    let Problem { run, span, .. } = problem;
    let (symmetries, meter) = (run.options.symmetries, &mut run.meter());
    let equations_bytes = (SAMPLES_PER_ROW * span.dim() + 64) * (span.dim() / 8 + 8);
    let _room = run.reserve((8 * span.len() + (symmetries.len() + 4) * equations_bytes) as u128)?;
    let indices = Vec::from_iter(problem.place().positions());
    let systems = symmetries.iter().map(|&symmetry| equations(span, &indices, symmetry, meter));
    let systems = systems.collect::<Result<Vec<_>, _>>()?;

    let mut found = Vec::<(BitMatrix, Coset)>::new();
    for (first, second) in (0..systems.len()).flat_map(|b| (0..=b).map(move |a| (a, b))) {
        let both = systems[first].vstack(&systems[second]).expect("the systems are equally wide");
        meter.spend(8.0 * both.as_words().len() as Work)?;
        let mut reduced = both.into_rref();
        reduced.truncate_rows(reduced.rows().take_while(|row| !row.is_zero()).count());
        let values = BitVec::from_iter(reduced.rows().map(|row| row.get(span.dim())));
        if let Ok(coefficients) = reduced.select_columns(0..span.dim()).solutions(&values)
            && coefficients.dim() < span.dim()
            && found.iter().all(|(known, _)| *known != reduced)
        {
            found.push((reduced, coefficients));
        }
    }
    found.sort_by_key(|(reduced, _)| reduced.nrows());
    Ok(found.into_iter().map(|(_, coefficients)| coefficients).collect())
}

/// Equations on the coefficients, each followed by its value, that make a position equal to its image.
/// `indices` says where the span's positions are in the caller's vectors.
fn equations(
    span: &Span,
    indices: &[usize],
    symmetry: PositionMap,
    meter: &mut Meter,
) -> Result<BitMatrix, Stop> {
    let (mut equations, mut rng) = (BitMatrix::zeros(0, span.dim() + 1), Rng::with_seed(0));
    for _ in 0..SAMPLES_PER_ROW * span.dim() + 64 {
        let at = rng.usize(..span.len());
        if let Ok(image) = indices.binary_search(&symmetry(indices[at])) {
            let rows = span.rows.rows().chain([span.offset.as_slice()]);
            let equation = BitVec::from_iter(rows.map(|row| row.get(at) != row.get(image)));
            equations.push_row(&equation).expect("there is an entry for each row, and the offset");
        }
        meter.spend(4.0 * span.dim() as Work)?;
    }
    Ok(equations)
}
