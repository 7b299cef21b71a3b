//! Finding a block's vectors with the greatest leads: by a sweep, or by joining the lists of its
//! parts, which are found in the same way.

use std::ops::Range;

use super::block::{Block, floor_for};
use super::list::{List, Shortlist, Sink};
use super::pairing::eliminate;
use super::pairs::Band;
use super::sweep::sweep;
use super::tuning::{ENTRY, FIRST_LENGTH, GROWTH, PAIR, PAIRS_PER_ENTRY, SHARPEST};
use super::weigher::Weigher;
use crate::search::Stop;
use crate::search::runtime::{Portion, Run, Work, span_size};
use crate::search::shard::Shard;

/// No lead or promise comes near this, and a few of them add up without overflow.
pub(super) const BEYOND: i64 = 1 << 60;

/// Gives `sink` the vectors of `block` that reach its bar and fall to `portion`, as far as `effort` goes.
/// Returns a lead from which on none was missed; without a limit on the effort, that is no more than the bar.
pub(super) fn collect(
    portion: Option<&Portion>,
    block: &Block,
    sink: &dyn Sink,
    effort: Work,
    run: &Run,
) -> Result<i64, Stop> {
    let goal = sink.bar();
    let join_work = block.join_work(goal as f64);
    if block.parts.is_empty() || block.sweep_work() <= join_work.min(effort) {
        return sweep(portion, block, sink, effort, run);
    }
    let mut lists = Lists::new(block);
    let promise = if effort.is_finite() {
        // Under a low bar the filters stop nothing, and every pair is weighed.
        let each = if join_work <= effort {
            PAIR
        } else {
            block.blocks().map(Weigher::work).fold(PAIR, Work::max)
        };
        let is_affordable = |lead| each * block.pairs(lead) <= effort / 2.0;
        let hope = goal.max(block.spread.least_lead_where(is_affordable) as i64);
        lists.lengthen(block, hope, effort / 2.0, run)?;
        lists.affordable(goal..BEYOND, effort / 2.0, each)
    } else {
        // Leads that are far from normally distributed can make a join much dearer than it looked.
        while lists.covered() > goal && lists.lengthening_work(block, goal) <= block.sweep_work() {
            lists.lengthen(block, goal, effort, run)?;
        }
        if lists.covered() > goal || lists.work(goal..BEYOND, PAIR) > block.sweep_work() {
            return sweep(portion, block, sink, effort, run);
        }
        goal
    };
    portion.map_or(Ok(()), |portion| lists.deal(portion.shard, run))?;
    lists.join(block, promise..BEYOND, sink, run)?;
    Ok(promise.max(lists.covered()).min(lists.greatest_sum() + 1))
}

/// A list for each part of a block, or none yet.
pub(super) struct Lists {
    lists: Vec<List>,
    /// Each ordered pair of parts, with its numbers of constraints and of free coefficients.
    pairs: Vec<([usize; 2], usize, usize)>,
}

/// The list that a part should have next.
struct Request {
    floor: i64,
    length: f64,
    capacity: usize,
}

impl Lists {
    pub(super) fn new(block: &Block) -> Self {
        Self::of(block, Vec::new())
    }

    pub(super) fn of(block: &Block, lists: Vec<List>) -> Self {
        let mut pairs = Vec::new();
        for second in 0..block.parts.len() {
            for first in 0..second {
                let (equations, constraints) = eliminate(block, [first, second]);
                let freedom = block.rank() - equations.rows.len();
                pairs.extend(
                    [[first, second], [second, first]]
                        .map(|pair| (pair, constraints.len(), freedom)),
                );
            }
        }
        Self { lists, pairs }
    }

    /// Leaves only the pairs whose first entry falls to `shard`, until a list is lengthened.
    pub(super) fn deal(&mut self, shard: Shard, run: &Run) -> Result<(), Stop> {
        self.lists.iter_mut().try_for_each(|list| list.deal(shard, &mut run.meter()))
    }

    /// The lists hold every pair with at least this promise.
    pub(super) fn covered(&self) -> i64 {
        (0..self.lists.len()).map(|part| self.covered_by(part)).max().unwrap_or(BEYOND)
    }

    /// One more than the greatest promise of a pair with a vector that this part's list lacks.
    fn covered_by(&self, part: usize) -> i64 {
        let (list, times) = (&self.lists[part], self.lists.len() as i64 - 1);
        let unlisted = list.floor - 1;
        let partner = self.greatest_beside(part).unwrap_or(unlisted).max(unlisted);
        if list.is_whole { -BEYOND } else { partner + times * unlisted + 1 }
    }

    fn greatest_beside(&self, part: usize) -> Option<i64> {
        let others = self.lists.iter().enumerate().filter(|&(other, _)| other != part);
        others.map(|(_, list)| list.greatest()).max()
    }

    /// The greatest lead of any part, or a guess at it.
    pub(super) fn greatest(&self, block: &Block) -> f64 {
        let guess = || block.blocks().map(|part| part.spread.greatest()).fold(f64::MIN, f64::max);
        self.lists.iter().map(List::greatest).max().map_or_else(guess, |lead| lead as f64)
    }

    /// No vector of the block has a greater lead.
    pub(super) fn greatest_sum(&self) -> i64 {
        if self.lists.is_empty() { BEYOND } else { self.lists.iter().map(List::greatest).sum() }
    }

    /// The requests of the parts whose lists do not cover this promise.
    fn requests(&self, block: &Block, promise: i64) -> Vec<(usize, Request)> {
        let parts = block.parts.len();
        let guess = self.greatest(block);
        let pairs = block.pairs(promise as f64);
        let request = |(index, part): (usize, &Block)| {
            let old = self.lists.get(index);
            let greatest = self.greatest_beside(index).map_or(guess, |lead| lead as f64);
            let needed = floor_for(promise as f64, greatest, parts).floor() - 1.0;
            let count = part.spread.count(needed);
            let room = old.map_or(0, |list| list.capacity.saturating_mul(GROWTH));
            let longest = FIRST_LENGTH.max(room as f64 / 4.0);
            let length =
                (pairs / PAIRS_PER_ENTRY).clamp(1.5 * count, SHARPEST * count).min(longest);
            let floor = match part.spread.lead_of(length) {
                floor if count > longest => floor,
                floor if count >= 1.0 => floor.min(needed),
                _ => needed,
            };
            // Symmetric boards have several times the vectors with great leads that chance gives.
            let capacity = room
                .max(4 * length as usize + 64)
                .min(span_size(part.rank()) as usize)
                .min(usize::MAX / 2);
            (index, Request { floor: (floor as i64).max(-part.reach), length, capacity })
        };
        let is_short = |&(index, _): &(usize, &Block)| {
            self.lists.is_empty() || self.covered_by(index) > promise
        };
        block.blocks().enumerate().filter(is_short).map(request).collect()
    }

    /// About how many entries the next call of [`lengthen`](Self::lengthen) makes.
    pub(super) fn requested_entries(&self, block: &Block, promise: i64) -> f64 {
        self.requests(block, promise).iter().map(|(_, request)| request.length).sum()
    }

    /// The estimated work of the next call of [`lengthen`](Self::lengthen).
    pub(super) fn lengthening_work(&self, block: &Block, promise: i64) -> Work {
        let work = |(index, request): (usize, Request)| {
            let was_full = self.lists.get(index).filter(|list| list.floor > request.floor);
            let entries = was_full.map_or(0, |list| list.capacity) as Work;
            block.parts[index].block.list_work(request.floor as f64) + ENTRY * entries
        };
        self.requests(block, promise).into_iter().map(work).sum()
    }

    /// Replaces the lists that do not cover this promise with longer ones, which may still not.
    pub(super) fn lengthen(
        &mut self,
        block: &Block,
        promise: i64,
        effort: Work,
        run: &Run,
    ) -> Result<(), Stop> {
        let effort = effort / block.parts.len() as Work;
        let mut first_lists = Vec::<List>::new();
        for (index, Request { floor, length, capacity }) in self.requests(block, promise) {
            let part = &block.parts[index].block;
            let list = if let Some((original, map)) = &part.original {
                self.lists
                    .get(*original)
                    .unwrap_or_else(|| &first_lists[*original])
                    .image(map, part, run)?
            } else {
                let shortlist = match part.list_work(floor as f64) <= effort {
                    true => Shortlist::new(floor, capacity, run)?,
                    // The best that the effort finds, however far short of the floor they fall.
                    false => Shortlist::new(
                        -part.reach,
                        (length.min(effort.sqrt()) as usize).max(64),
                        run,
                    )?,
                };
                let complete_to = collect(None, part, &shortlist, effort, run)?;
                shortlist.finish(part, complete_to, run)?
            };
            match self.lists.get_mut(index) {
                Some(old) => *old = list,
                None => first_lists.push(list),
            }
        }
        self.lists.extend(first_lists);
        Ok(())
    }

    /// The work of joining the listed pairs with these promises, if each vector takes `each`.
    pub(super) fn work(&self, promises: Range<i64>, each: Work) -> Work {
        let work = |&(pair, constraints, freedom): &([usize; 2], usize, usize)| {
            Band::new(&self.lists, pair, promises.clone()).work(constraints, freedom, each)
        };
        self.pairs.iter().map(work).sum()
    }

    /// Where the top part of `promises` starts that about this much work joins. It is not empty.
    pub(super) fn affordable(&self, promises: Range<i64>, work: Work, each: Work) -> i64 {
        let is_affordable = |start| self.work(start..promises.end, each) <= work;
        if is_affordable(promises.start) {
            return promises.start;
        }
        let greatest = self.lists.iter().map(List::greatest).max().unwrap_or(0);
        let top = (greatest * self.lists.len() as i64).min(promises.end - 1);
        let (mut low, mut high) = (promises.start, top.max(promises.start));
        while high - low > 1.max((top - promises.start) / 256) {
            let middle = low.midpoint(high);
            *(if is_affordable(middle) { &mut high } else { &mut low }) = middle;
        }
        // Stopping short of the affordable point could leave out every pair, again and again.
        low
    }

    /// Gives `sink` each vector that reaches its bar, and is led by a listed pair with such a promise.
    pub(super) fn join(
        &self,
        block: &Block,
        promises: Range<i64>,
        sink: &dyn Sink,
        run: &Run,
    ) -> Result<(), Stop> {
        let mut bands =
            self.pairs.iter().map(|pair| Band::new(&self.lists, pair.0, promises.clone()));
        bands.try_for_each(|band| band.search(block, sink, run))
    }
}
