//! The join in shards. It has two phases, making lists and trying pairs. Only the slower one is split.
//!
//! *Lists:* each shard records its portion of every list, and the merge joins them. *Pairs:* each shard
//! makes the whole lists, and tries the pairs whose first entry falls to it.
//!
//! No shard knows the best lead, so all go down to one that the best vector most probably reaches. If
//! it does not, the merge goes on from there.

use super::block::{Block, floor_for};
use super::list::{List, Shortlist, Sink};
use super::lists::{BEYOND, Lists, collect};
use super::root::Offers;
use super::state::State;
use super::symmetric::Symmetric;
use super::tuning::{
    AMPLE, CHEAP, EXPECTED_ORBITS, PAIR, SHARED_PAIRS, SPARE_ENTRIES, SURPLUS, SYMMETRIC_SHARE,
    UNEXPECTED,
};
use super::weigher::Weigher;
use crate::search::Stop;
use crate::search::methods::{Cover, Rejection};
use crate::search::problem::Problem;
use crate::search::runtime::{Portion, Run, Work, no_room};
use crate::search::shard::record;
use crate::search::shard::{Fingerprint, Piece, Shard};

/// The names of the two splits in a record.
const LISTS: &str = "join lists";
const PAIRS: &str = "join pairs";

impl State {
    pub(super) fn search_portion(
        &mut self,
        problem: &Problem,
        portion: &Portion,
    ) -> Result<Cover, Stop> {
        let (Problem { run, span, best, .. }, block) = (problem, &self.block);
        let offers = Offers::new(span, best);
        portion.note([fingerprint(block).into()]);
        if block.parts.is_empty() {
            let done = collect(Some(portion), block, &offers, Work::INFINITY, run)?;
            return Ok(Cover::new("sweep", offers.weight_below(done)));
        }
        let likely = likely_lead(block);
        let listing = |floor| block.blocks().map(|it| it.list_work(floor)).sum::<Work>();
        let allowance =
            SYMMETRIC_SHARE * portion.share_of(listing(floor_of(block, likely, problem)));
        Symmetric::explore(problem, allowance)?;
        let goal = likely.max(offers.bar());
        let floor = floor_of(block, goal, problem);
        let listing = listing(floor);
        if self.lists.covered() == BEYOND && listing > PAIR * block.pairs(goal as f64) {
            let lists = originals(block).map(|it| list_portion(it, floor, portion, run));
            return Ok(Cover { lists: lists.collect::<Result<_, _>>()?, ..Cover::new(LISTS, 0) });
        }
        self.try_pairs(likely, problem, portion)?;
        let tried =
            record::List { block: fingerprint(&self.block), floor: self.done, entries: Vec::new() };
        Ok(Cover { lists: vec![tried], ..Cover::new(PAIRS, offers.weight_below(self.done)) })
    }

    /// Tries a shard's pairs down to the lead of its best vector, but not below `likely`.
    fn try_pairs(&mut self, likely: i64, problem: &Problem, portion: &Portion) -> Result<(), Stop> {
        let shared = SHARED_PAIRS * portion.share_of(PAIR * self.block.pairs(likely as f64));
        let (run, offers) = (problem.run, Offers::new(&problem.span, &problem.best));
        loop {
            let goal = likely.max(offers.lead(problem.target().saturating_sub(1)));
            if self.done <= goal {
                return Ok(());
            }
            if self.spent > shared {
                self.lists.deal(portion.shard, run)?;
            }
            let (step, plan) = self.next_step(goal, goal, run).ok_or(Stop::Memory)?;
            self.take(step, plan, &offers, run)?;
        }
    }

    /// Takes over from all the shards, unless they had other blocks.
    pub(super) fn take_pieces(
        &mut self,
        problem: &Problem,
        pieces: &[(Shard, &Piece)],
    ) -> Result<(), Rejection> {
        let (run, block, first) = (problem.run, &self.block, pieces[0].1);
        let recorded = || first.lists.iter().map(|list| list.block);
        let nth = |index: usize| pieces.iter().map(move |(shard, it)| (*shard, &it.lists[index]));
        if first.method == PAIRS && recorded().eq([fingerprint(block)]) {
            let lowest = Offers::new(&problem.span, &problem.best).lead(problem.best.weight());
            self.done = self.done.min(nth(0).map(|(_, list)| list.floor).fold(lowest, i64::max));
        }
        if first.method == LISTS && recorded().eq(originals(block).map(fingerprint)) {
            let (mut lists, mut indices) = (Vec::<List>::new(), 0..);
            for part in block.blocks() {
                lists.push(match &part.original {
                    Some((original, map)) => lists[*original].image(map, part, run)?,
                    None => merged(part, nth(indices.next().expect("they are endless")), run)?,
                });
            }
            self.lists = Lists::of(block, lists);
        }
        Ok(())
    }
}

/// A lead that the best vector most probably reaches.
fn likely_lead(block: &Block) -> i64 {
    let order = block.blocks().map(Block::order).fold(block.images.len(), usize::max);
    block.spread.lead_of(EXPECTED_ORBITS * order as f64) as i64
}

/// How far down the lists most probably have to go for this goal. The best vector so far may show that
/// a part has a greater lead than chance gives.
fn floor_of(block: &Block, goal: i64, Problem { span, best, .. }: &Problem) -> f64 {
    let coefficients = span.rows_in(best.vector().as_slice()).fold(0, |sum, row| sum | 1 << row);
    let greatest = block.parts.iter().map(|part| {
        let own = part.projection.apply(coefficients);
        let sign = |pattern: u64| 1 - 2 * i64::from((pattern & own).count_ones() % 2);
        let known: i64 = part.block.terms.iter().map(|it| it.amplitude * sign(it.pattern)).sum();
        part.block.spread.lead_of(UNEXPECTED).max(known as f64)
    });
    floor_for(goal as f64, greatest.fold(f64::MIN, f64::max), block.parts.len()) - 1.0
}

/// Whether the join has more to take from this piece than its depth.
pub(super) fn is_of_a_join(piece: &Piece) -> bool {
    [LISTS, PAIRS].contains(&piece.method.as_str())
}

/// The parts whose lists are not the images of others.
fn originals(block: &Block) -> impl Iterator<Item = &Block> {
    block.blocks().filter(|part| part.original.is_none())
}

/// Of the leads of a block and of its parts, in their coefficients, and of the symmetries in use.
fn fingerprint(block: &Block) -> Fingerprint {
    let terms = block.terms.iter().flat_map(|term| [term.pattern, term.amplitude as u64]);
    let units = (0..block.rank().min(64)).map(|bit| 1 << bit).chain([0]);
    let images = block.orbits.iter().flat_map(|it| units.clone().flat_map(|unit| it.orbit(unit)));
    Fingerprint::new("block")
        .numbers([block.rank() as u64, block.images.len() as u64])
        .numbers(terms)
        .numbers(images)
        .numbers(block.blocks().map(|part| fingerprint(part).into()))
}

/// A shard's portion of the vectors of `block` that reach `floor`.
fn list_portion(
    block: &Block,
    floor: f64,
    portion: &Portion,
    run: &Run,
) -> Result<record::List, Stop> {
    // A list that proves too short costs the merge a whole sweep, so it is as long as comes cheap.
    let ample = block.spread.lead_of(AMPLE).min(floor);
    let is_cheap = block.list_work(ample) <= CHEAP * block.list_work(floor);
    let floor = (if is_cheap { ample } else { floor } as i64).max(-block.reach);
    portion.note([floor as u64]);
    let capacity = SURPLUS * portion.share_of(block.spread.count(floor as f64)) + SPARE_ENTRIES;
    let shortlist = Shortlist::new(floor, (capacity as usize).min(usize::MAX / 2), run)?;
    let complete_to = collect(Some(portion), block, &shortlist, Work::INFINITY, run)?;
    let (found, mut room) = shortlist.take_entries(run)?;
    let is_least = |&vector: &u64| {
        block.orbits.as_ref().is_none_or(|it| it.orbit(vector).all(|image| image >= vector))
    };
    let mut entries = Vec::new();
    for vector in found.iter().map(|entry| entry.coefficients).filter(is_least) {
        room.push(&mut entries, vector).map_err(no_room)?;
    }
    entries.sort_unstable();
    Ok(record::List { block: fingerprint(block), floor: complete_to.max(shortlist.bar()), entries })
}

/// The list that all shards' portions add up to. Each entry is weighed again.
fn merged<'a>(
    block: &Block,
    parts: impl Iterator<Item = (Shard, &'a record::List)> + Clone,
    run: &Run,
) -> Result<List, Rejection> {
    let floor = parts.clone().map(|(_, list)| list.floor).fold(-block.reach, i64::max);
    let count: usize = parts.clone().map(|(_, list)| list.entries.len()).sum();
    let (floor, order) = (floor.min(block.reach + 1), block.order());
    let (shortlist, meter) = (Shortlist::new(floor, count * order + 64, run)?, &mut run.meter());
    let (weigher, mut orbit) = (Weigher::new(block, run, meter)?, Vec::new());
    for (shard, list) in parts {
        for &vector in &list.entries {
            let is_in_block = u128::from(vector) >> block.rank() == 0;
            let lead = is_in_block.then(|| weigher.lead(vector)).filter(|&lead| lead >= list.floor);
            let lead = lead.ok_or(Rejection::WrongVector(shard))?;
            orbit.clear();
            orbit.push((vector.into(), lead));
            orbit.extend(
                block.orbits.iter().flat_map(|it| it.orbit(vector)).map(|it| (it.into(), lead)),
            );
            orbit.sort_unstable();
            orbit.dedup();
            shortlist.take(&orbit, meter)?;
        }
    }
    Ok(shortlist.finish(block, floor, run)?)
}
