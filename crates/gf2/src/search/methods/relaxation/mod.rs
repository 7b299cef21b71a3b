//! A lower bound where no proof is in reach: the sum of the minima of a partition's blocks.
//!
//! Letting each block take its own lightest projection forgets that they must agree, so the sum is no
//! more than the true minimum. Blocks of lower rank are quicker to search but give less, so the
//! partitions are taken from the cheapest on. Each block is a search of its own, so this is the one
//! method that calls the schedule.

use super::{Method, Plan};
use crate::memory::Ledger;
use crate::search::problem::{Problem, Question, Source, Span};
use crate::search::runtime::{Goal, Meter, Selection, WORD, Weight, Work, no_room, span_size};
use crate::search::{PositionMap, Progress, Search, Stop, schedule};

/// A block of this rank takes a minute, and the partition is then of no use.
const MOST_RANK: usize = 40;
/// With more blocks, each is so short that its minimum is next to nothing.
const MOST_BLOCKS: usize = 1024;
/// Past this many entries, reducing a block's rows takes too long to poll between the blocks.
const MOST_ENTRIES: u128 = 1 << 29;
/// Labelling a position or setting it up for a search; and weighing a vector in a sweep.
const POSITION: Work = 20.0;
const VECTOR: Work = 0.07;

#[derive(Default)]
pub(super) struct Relaxation {
    /// How many of the caller's partitions have been cut.
    tried: usize,
    /// The partitions that are still to be searched, the cheapest last.
    cuts: Vec<Cut>,
}

/// A partition whose blocks are searched one by one.
struct Cut {
    blocks: Vec<Projection>,
    /// The sum of the minima of the blocks that are done.
    sum: Weight,
    work: Work,
    /// How far below the mean weight the sum will be, up to a constant factor.
    shortfall: f64,
    _room: Ledger,
}

/// The coset on one block's positions.
struct Projection {
    span: Span,
    costs: Option<Vec<u32>>,
}

impl Method for Relaxation {
    fn plan(&mut self, problem: &Problem) -> Option<Plan> {
        let Problem { run, span, .. } = problem;
        if run.goal != Goal::Lightest || 8 * span.bytes() > MOST_ENTRIES {
            return None;
        }
        // Every shard would repeat it, and it does not shorten their proof.
        if run.is_opening() {
            return None;
        }
        Some(Plan::heuristic(match self.tried < run.options.partitions.len() {
            true => span.len() as Work * (POSITION + WORD * span.dim() as Work),
            false => self.cuts.last()?.blocks.last()?.work(),
        }))
    }

    fn step(&mut self, problem: &Problem) -> Result<(), Stop> {
        if let Some(&partition) = problem.run.options.partitions.get(self.tried) {
            self.tried += 1;
            if let Some(cut) = Cut::new(problem, partition)?
                && !self.cuts.iter().any(|other| other.beats(&cut))
            {
                self.cuts.retain(|other| !cut.beats(other));
                self.cuts.insert(self.cuts.partition_point(|other| other.work > cut.work), cut);
            }
        } else if let Some(cut) = self.cuts.last_mut() {
            cut.sum += cut.blocks.pop().map_or(Ok(0), |block| block.least_weight(problem))?;
            problem.best.raise_bound(cut.sum);
            self.cuts.pop_if(|cut| cut.blocks.is_empty());
        }
        Ok(())
    }

    fn release(&mut self) -> bool {
        !std::mem::take(&mut self.cuts).is_empty()
    }
}

impl Cut {
    /// `None` if the partition has too many blocks, or one of too high a rank.
    fn new(problem: &Problem, partition: PositionMap) -> Result<Option<Self>, Stop> {
        let Problem { run, span, .. } = problem;
        let meter = &mut run.meter();
        let _scratch = run.reserve(span.bytes() + 16 * span.len() as u128)?;
        let blocks = problem.blocks(partition, MOST_BLOCKS, meter)?;
        let Some(blocks) = blocks.filter(|blocks| blocks.len() > 1) else { return Ok(None) };
        let (mut projections, mut room) = (Vec::new(), run.reserve(0)?);
        for positions in &blocks {
            let projection = Projection::new(problem, positions, meter)?;
            if projection.span.dim() > MOST_RANK {
                return Ok(None);
            }
            let bytes = projection.span.bytes() + 4 * positions.len() as u128;
            room.charge(bytes).map_err(no_room)?;
            projections.push(projection);
        }
        // The least of 2^r normally distributed weights is about √r deviations below their mean.
        let shortfall = |it: &Projection| ((it.span.len() * it.span.dim()) as f64).sqrt();
        Ok(Some(Self {
            sum: 0,
            work: projections.iter().map(Projection::work).sum(),
            shortfall: projections.iter().map(shortfall).sum(),
            blocks: projections,
            _room: room,
        }))
    }

    fn beats(&self, other: &Self) -> bool {
        self.work <= other.work && self.shortfall <= other.shortfall
    }
}

impl Projection {
    fn new(problem: &Problem, positions: &[u32], meter: &mut Meter) -> Result<Self, Stop> {
        let Problem { span: whole, best, .. } = problem;
        let Span { offset, rows } = whole.select(&Selection::of_positions(positions), meter)?;
        let mut reduced = rows.into_rref();
        reduced.truncate_rows(reduced.rows().take_while(|row| !row.is_zero()).count());
        let costs = || positions.iter().map(|&at| best.scale.cost(at as usize) as u32).collect();
        // The clone leaves the room of the zero rows behind.
        let span = Span { offset, rows: reduced.clone() };
        Ok(Self { span, costs: (!best.scale.counts_ones()).then(costs) })
    }

    fn work(&self) -> Work {
        VECTOR * span_size(self.span.dim()) + POSITION * self.span.len() as Work
    }

    /// No vector is lighter than this on the block.
    fn least_weight(&self, problem: &Problem) -> Result<Weight, Stop> {
        let (run, span) = (problem.run, &self.span);
        // The caller goes on hearing of the whole search meanwhile.
        let report = |_: Progress| _ = run.meter().poll();
        let options = run.limits().weight_only().on_progress(&report);
        let options = Search { costs: self.costs.as_deref(), ..options };
        let question = Question::new(Source::Matrix(&span.rows));
        let best = schedule::search(Goal::Lightest, question, span.offset.clone(), &options);
        run.meter().spend(self.work())?;
        Ok(best.lower_bound())
    }
}
