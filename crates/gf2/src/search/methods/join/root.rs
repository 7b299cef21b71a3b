//! A span as the block of all its positions, whose vectors go to the incumbent.

use super::block::{Block, MOST_RANK, Use};
use super::list::Sink;
use super::tuning::{LABEL, LONGEST};
use crate::kernel::words;
use crate::search::Stop;
use crate::search::problem::{Coefficients, Position, Problem, Span};
use crate::search::runtime::{Incumbent, Meter, Weight, Work, room_for};

/// Whether a span can be a block.
pub(super) fn fits(span: &Span) -> bool {
    span.dim() <= MOST_RANK && span.len() <= LONGEST
}

/// The work of [`measure`], with a few partitions that nest.
pub(super) fn measuring_work(span: &Span) -> Work {
    span.len() as Work * (20.0 * LABEL + 4.0 * span.dim().min(MOST_RANK) as Work)
}

/// The block of a span with independent rows, at most [`MOST_RANK`], on the problem's positions.
pub(super) fn measure(span: &Span, problem: &Problem, must_split: bool) -> Result<Block, Stop> {
    let (run, meter) = (problem.run, &mut problem.run.meter());
    let _room = run.reserve((span.len() * size_of::<Position>()) as u128)?;
    let (mut positions, mut indices) = (room_for(span.len())?, problem.place().positions());
    for (start, columns) in span.columns(0, &Vec::from_iter(0..span.dim())) {
        for ((at, column), index) in (start..).zip(columns.rows()).zip(&mut indices) {
            let [low, high] = words::padded(column.as_words()).map(Coefficients::from);
            let (cost, is_one) = (problem.best.scale.cost(at) as u32, span.offset.get(at));
            positions.push(Position { pattern: high << 64 | low, index, cost, is_one });
        }
        meter.spend(LABEL * columns.nrows() as Work)?;
    }
    let purpose = if must_split { Use::JoinedWhole } else { Use::Whole };
    Block::measure(&positions, span.dim(), purpose, run, meter)
}

/// Offers the vectors of a span to the incumbent, and converts between its weights and leads.
pub(super) struct Offers<'a> {
    span: &'a Span,
    best: &'a Incumbent<'a>,
    /// The lead of a vector without ones.
    total: i64,
}

impl<'a> Offers<'a> {
    pub(super) fn new(span: &'a Span, best: &'a Incumbent<'a>) -> Self {
        Self { span, best, total: best.scale.total(span.len()) as i64 }
    }

    pub(super) fn lead(&self, weight: Weight) -> i64 {
        self.total - 2 * weight as i64
    }

    /// The least weight of a vector whose lead is below this one.
    pub(super) fn weight_below(&self, lead: i64) -> Weight {
        (self.total - lead + 2).max(0) as Weight / 2
    }
}

impl Sink for Offers<'_> {
    fn bar(&self) -> i64 {
        self.lead(self.best.weight())
    }

    fn take(&self, found: &[(Coefficients, i64)], meter: &mut Meter) -> Result<(), Stop> {
        for &(vector, _) in found.iter().filter(|&&(_, lead)| lead >= self.bar()) {
            let rows = (0..self.span.dim()).filter(|row| vector >> row & 1 == 1);
            self.best.offer(self.span.member(rows, meter)?.as_words());
        }
        Ok(())
    }
}
