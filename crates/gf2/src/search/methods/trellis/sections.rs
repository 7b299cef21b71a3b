//! An order of the positions in which few checks are open at once, as the sections of a trellis.
//!
//! A check is open from its first position to its last, and has a bit of the state meanwhile. The best
//! order is NP-hard to find, so a few greedy ones are tried, from one end of the graph.

use super::tuning::{MOST_CHOICE_BYTES, MOST_OPEN, PER_SECTION, PER_STATE};
use crate::error::Error;
use crate::memory::Ledger;
use crate::search::Stop;
use crate::search::runtime::{Meter, Work, no_room};
use crate::sparse::tanner::Tanner;

/// What flipping one position does to the parities of the open checks.
#[derive(Clone, Copy)]
pub(super) struct Section {
    pub(super) position: u32,
    /// The bits of its checks that were open, of those among them that end here, and of those that begin.
    pub(super) flips: u32,
    pub(super) closing: u32,
    pub(super) opening: u32,
    /// The states before it are below two to this power.
    pub(super) bits: u8,
    /// Whether it has a check to itself, and so never flips.
    pub(super) is_fixed: bool,
}

impl Section {
    /// Whether the state leaves it open if the position flips.
    pub(super) fn is_free(&self) -> bool {
        self.closing == 0 && !self.is_fixed
    }

    /// The words that hold two bits for each state, if it is free.
    pub(super) fn choice_words(&self) -> usize {
        if self.is_free() { (1_usize << self.bits).div_ceil(32) } else { 0 }
    }

    #[inline(always)]
    pub(super) fn flipped(&self, state: u32) -> u32 {
        state ^ self.flips | self.opening
    }
}

pub(super) struct Sections {
    pub(super) all: Vec<Section>,
    pub(super) choice_words: usize,
    pub(super) work: Work,
    _room: Ledger,
}

/// Which open check supplies the next position.
#[derive(Clone, Copy)]
enum Rule {
    /// A breadth-first sweep, for a strip.
    Oldest,
    /// The one with the fewest positions left, which a long check through the whole strip does not mislead.
    ShortestThenOldest,
    /// Depth first, for a tree.
    Newest,
}

#[derive(Clone, Copy)]
struct Open {
    check: u32,
    bit: u32,
    /// How many of its positions are still to come, and how many of the first are known not to be.
    left: u32,
    passed: usize,
}

impl Sections {
    /// The cheapest order that is found, unless all are too wide.
    pub(super) fn new(checks: &Tanner, meter: &mut Meter) -> Result<Option<Self>, Stop> {
        let (room, mut best) = (&mut meter.run.reserve(0)?, None::<Self>);
        let starts = breadth_first(checks, room).map_err(no_room)?;
        for rule in [Rule::Oldest, Rule::ShortestThenOldest, Rule::Newest] {
            let most = best.as_ref().map_or(Work::INFINITY, |best| best.work);
            if most > 4.0 * PER_SECTION * checks.ncols() as Work {
                best = Self::by(rule, checks, &starts, most, meter)?.or(best);
            }
        }
        Ok(best)
    }

    /// `None` if the trellis would take more than `most` work. The last of `starts` lies at one end.
    fn by(
        rule: Rule,
        graph: &Tanner,
        starts: &[u32],
        most: Work,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Stop> {
        let (mut room, scratch) = (meter.run.reserve(0)?, &mut meter.run.reserve(0)?);
        let mut is_taken = scratch.filled(false, graph.ncols()).map_err(no_room)?;
        let (mut all, mut choice_words, mut work) = (Vec::new(), 0, 0.0);
        let (mut open, mut used, mut starts) = (Vec::<Open>::new(), 0_u32, starts.iter().rev());
        loop {
            let supplier = match rule {
                Rule::Oldest => open.first_mut(),
                Rule::ShortestThenOldest => open.iter_mut().min_by_key(|check| check.left),
                Rule::Newest => open.last_mut(),
            };
            let is_new = |&position: &u32| !is_taken[position as usize];
            let next = match supplier {
                Some(Open { check, passed, .. }) => {
                    let rest = graph.checks.get(*check as usize)[*passed..].iter().copied();
                    rest.inspect(|_| *passed += 1).find(is_new)
                }
                None => starts.by_ref().copied().find(is_new),
            };
            let Some(position) = next else { break };
            is_taken[position as usize] = true;

            let (bits, own) =
                (32 - used.leading_zeros() as u8, graph.columns.get(position as usize));
            let mut section =
                Section { position, flips: 0, closing: 0, opening: 0, bits, is_fixed: false };
            for check in open.iter_mut().filter(|it| own.contains(&it.check)) {
                check.left -= 1;
                section.flips |= check.bit;
                section.closing |= if check.left == 0 { check.bit } else { 0 };
            }
            used ^= section.closing;
            for &check in own {
                let left = graph.checks.get(check as usize).len() as u32 - 1;
                section.is_fixed |= left == 0;
                if left > 0 && open.iter().all(|it| it.check != check) {
                    if used.trailing_ones() >= MOST_OPEN {
                        return Ok(None);
                    }
                    let bit = 1 << used.trailing_ones();
                    open.push(Open { check, bit, left, passed: 0 });
                    (used, section.opening) = (used | bit, section.opening | bit);
                }
            }
            open.retain(|check| check.left > 0);

            choice_words += section.choice_words();
            work += PER_SECTION + PER_STATE * Work::from(1 << bits);
            if work >= most || choice_words > MOST_CHOICE_BYTES / 8 {
                return Ok(None);
            }
            room.push(&mut all, section).map_err(no_room)?;
            meter.spend(PER_SECTION)?;
        }
        Ok(Some(Self { all, choice_words, work, _room: room }))
    }
}

/// All positions, by their distance from the first of their component.
fn breadth_first(graph: &Tanner, room: &mut Ledger) -> Result<Vec<u32>, Error> {
    let scratch = &mut room.scope();
    let mut has_position = scratch.filled(false, graph.ncols())?;
    let mut has_check = scratch.filled(false, graph.nchecks())?;
    let (mut order, mut done) = (room.with_capacity(graph.ncols())?, 0);
    let is_first = |seen: &mut [bool], at: u32| !std::mem::replace(&mut seen[at as usize], true);
    for root in 0..graph.ncols() as u32 {
        order.extend(is_first(&mut has_position, root).then_some(root));
        while let Some(&position) = order.get(done) {
            done += 1;
            let checks = graph.columns.get(position as usize).iter();
            for &check in checks.filter(|&&check| is_first(&mut has_check, check)) {
                let others = graph.checks.get(check as usize).iter();
                order.extend(others.filter(|&&other| is_first(&mut has_position, other)));
            }
        }
    }
    Ok(order)
}
