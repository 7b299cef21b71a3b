//! Where a proof is out of reach: joining as much as a growing effort pays for.
//!
//! The best pairs of short lists give a vector close to the lightest, and no vector beats the sum of
//! the blocks' greatest leads. Past the rank that a join can hold, only that bound is left.

use std::collections::BTreeMap;

use super::block::{Block, LABEL, MOST_LISTED_RANK, MOST_RANK, Position};
use super::list::Shortlist;
use super::lists::collect;
use super::root::{LONGEST, Offers, measure, measuring_work};
use crate::bits::matrix::BitMatrix;
use crate::search::best::Stop;
use crate::search::method::{Method, Plan, Problem};
use crate::search::options::PositionMap;
use crate::search::runtime::scale::Weight;
use crate::search::runtime::work::Work;

/// Each round starts afresh, so the effort triples, and the earlier rounds cost half of the last.
pub(super) const EFFORT_GROWTH: f64 = 3.0;
/// Rows of more bytes than this take too long to transpose between two polls.
const LARGEST_SPAN: u128 = 64 << 20;

#[derive(Default)]
pub(crate) struct Survey {
    /// The block of all positions; or, if its rank is too high, blocks that partition them.
    blocks: Option<Vec<Block>>,
    effort: Work,
    bound: Weight,
}

impl Method for Survey {
    fn plan(&mut self, problem: &Problem) -> Option<Plan> {
        let Problem { run, span, is_reduced, .. } = problem;
        let fits = span.len() <= LONGEST && span.bytes() <= LARGEST_SPAN;
        match &self.blocks {
            Some(blocks) => (!blocks.is_empty()).then(|| Plan::heuristic(self.effort)),
            None if run.options.partitions.is_empty() => None,
            // The proof measures the same, and should get to do so first.
            None => (*is_reduced && fits).then(|| Plan::heuristic(2.0 * measuring_work(span))),
        }
    }

    fn step(&mut self, problem: &Problem) -> Result<(), Stop> {
        let Problem { run, span, best, .. } = problem;
        let Some(blocks) = &self.blocks else {
            self.effort = 8.0 * measuring_work(span);
            self.blocks = Some(blocks(problem)?);
            return Ok(());
        };
        let offers = Offers::new(span, best);
        let unreached = if span.dim() <= MOST_RANK {
            collect(&blocks[0], &offers, self.effort, run)?
        } else {
            let effort = self.effort / blocks.len() as Work;
            let greatest = |block: &Block| {
                // With no room for any vector, the bar rises above each that is found.
                let top = Shortlist::new(block.spread.lead_of(64.0) as i64, 0, run)?;
                let complete_to = collect(block, &top, effort, run)?;
                Ok(top.finish(block, complete_to, run)?.greatest())
            };
            blocks.iter().map(greatest).sum::<Result<i64, Stop>>()? + 1
        };
        self.bound = self.bound.max(offers.weight_below(unreached));
        self.effort *= EFFORT_GROWTH;
        Ok(())
    }

    fn bound(&self) -> Weight {
        self.bound
    }
}

/// The blocks to survey, if the partitions give any.
fn blocks(problem: &Problem) -> Result<Vec<Block>, Stop> {
    let Problem { run, span, .. } = problem;
    if span.dim() <= MOST_RANK {
        let whole = measure(span, problem, false)?;
        return Ok(if whole.parts.is_empty() { Vec::new() } else { vec![whole] });
    }
    let _room = run.reserve(3 * span.bytes() + 16 * span.len() as u128)?;
    let columns = span.rows.transpose();
    let mut best = Vec::new();
    for &partition in run.options.partitions {
        let most = if best.is_empty() { span.dim() } else { best.len() - 1 };
        best = listable_blocks(problem, &columns, partition, most)?.unwrap_or(best);
    }
    Ok(best)
}

/// The blocks of a partition, if there are at most so many, and each can be listed.
fn listable_blocks(
    problem: &Problem,
    columns: &BitMatrix,
    partition: PositionMap,
    most: usize,
) -> Result<Option<Vec<Block>>, Stop> {
    let (run, meter) = (problem.run, &mut problem.run.meter());
    let mut groups = BTreeMap::<usize, Vec<(usize, usize)>>::new();
    for (at, index) in problem.place.positions().enumerate() {
        groups.entry(partition(index)).or_default().push((at, index));
        if groups.len() > most {
            return Ok(None);
        }
        meter.spend(2.0 * LABEL)?;
    }
    let mut blocks = Vec::new();
    for group in groups.values() {
        let columns = columns.select_rows(group.iter().map(|&(at, _)| at));
        let factors = columns.factor();
        meter.spend(4.0 * columns.as_words().len() as Work)?;
        if factors.rank() > MOST_LISTED_RANK {
            return Ok(None);
        }
        // A column's entries at the pivots are its coordinates in the reduced basis.
        let patterns = columns.select_columns(factors.pivots().iter().copied());
        let positions = group.iter().zip(patterns.rows()).map(|(&(at, index), pattern)| Position {
            pattern: pattern.as_words().first().map_or(0, |&word| word.into()),
            amplitude: problem.span.amplitude(at, &problem.best.scale),
            index,
        });
        blocks.push(Block::measure(&Vec::from_iter(positions), factors.rank(), false, run, meter)?);
    }
    Ok(Some(blocks))
}
