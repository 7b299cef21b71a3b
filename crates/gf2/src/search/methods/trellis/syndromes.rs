//! Viterbi decoding on the syndrome trellis: `n · 2^w` for `n` positions and `w` checks open at once (Wolf,
//! *Efficient maximum likelihood decoding of linear block codes using a trellis*, 1978).
//!
//! A pass from the end finds the least weight to go from each state, and notes which branches have it.
//! A pass from the start then follows only those. Where they tie, a [`Table`] keeps them in reading order.

use super::sections::{Section, Sections};
use super::table::{Pair, Table, state_bytes};
use super::tuning::{PER_STATE, PER_TIE};
use crate::bits::BitVec;
use crate::search::Stop;
use crate::search::methods::{ALL_SEEN, Method, Plan};
use crate::search::problem::{Problem, copy_vector};
use crate::search::runtime::{Goal, Meter, Scale, Weight, Work, no_room};

#[derive(Default)]
pub(crate) struct Syndromes {
    is_ordered: bool,
    sections: Option<Sections>,
}

impl Method for Syndromes {
    fn plan(&mut self, problem: &Problem) -> Option<Plan> {
        match self.is_ordered {
            _ if problem.run.goal != Goal::Lightest => None,
            false => problem.checks_work().map(Plan::heuristic),
            true => Some(Plan::exhaustive(self.sections.as_ref()?.work)),
        }
    }

    fn step(&mut self, problem: &Problem) -> Result<(), Stop> {
        let (best, meter) = (&problem.best, &mut problem.run.meter());
        let Some(sections) = &self.sections else {
            if let Some(checks) = problem.fetch_checks(meter)? {
                (self.sections, self.is_ordered) = (Sections::new(checks, meter)?, true);
            }
            return Ok(());
        };
        let (start, room) = (copy_vector(&best.vector())?, &mut problem.run.reserve(0)?);
        let mut choices = room.zeroed(sections.choice_words).map_err(no_room)?;
        weigh(&sections.all, &start, &best.scale, &mut choices, meter)?;
        best.offer(follow(&sections.all, &start, &choices, 1, meter)?.as_words());
        best.raise_bound(best.weight());
        if !problem.run.options.weight_only {
            best.offer(follow(&sections.all, &start, &choices, 2, meter)?.as_words());
            best.raise_bound(ALL_SEEN);
        }
        Ok(())
    }
}

/// Sets two bits for each state of each free section: whether keeping the position is best, and flipping it.
fn weigh(
    sections: &[Section],
    start: &BitVec,
    scale: &Scale,
    mut choices: &mut [u64],
    meter: &mut Meter,
) -> Result<(), Stop> {
    const BARRED: Weight = Weight::MAX / 2;
    let states = 1 << sections.iter().map(|section| section.bits).max().unwrap_or(0);
    let room = &mut meter.run.reserve(0)?;
    let mut before: Vec<Weight> = room.zeroed(states).map_err(no_room)?;
    let mut after: Vec<Weight> = room.zeroed(states).map_err(no_room)?;
    for section in sections.iter().rev() {
        let (position, closing) = (section.position as usize, section.closing);
        let [kept, flipped] = match (start.get(position), scale.cost(position)) {
            (true, cost) => [cost, 0],
            (false, cost) => [0, cost],
        };
        let own = choices.split_off_mut(choices.len() - section.choice_words()..);
        let mut words = own.expect("they were counted").iter_mut();
        for (first, weights) in (0..).step_by(32).zip(before[..1 << section.bits].chunks_mut(32)) {
            let branches = |state: u32| {
                (kept + after[state as usize], flipped + after[section.flipped(state) as usize])
            };
            if let Some(word) = words.next() {
                for (state, weight) in (first..).zip(weights.iter_mut()) {
                    let (kept, flipped) = branches(state);
                    *weight = kept.min(flipped);
                    *word |= (u64::from(kept <= flipped) | u64::from(flipped <= kept) << 1)
                        << (state % 32 * 2);
                }
            } else {
                for (state, weight) in (first..).zip(weights.iter_mut()) {
                    let (kept, flipped) = branches(state);
                    let may_flip = state & closing == closing && !section.is_fixed;
                    let otherwise = if may_flip { flipped } else { BARRED };
                    *weight = if state & closing == 0 { kept } else { otherwise };
                }
            }
            meter.spend(PER_STATE * weights.len() as Work)?;
        }
        std::mem::swap(&mut before, &mut after);
    }
    Ok(())
}

/// The first in reading order of the paths that take one of the first so many best `branches` everywhere.
fn follow(
    sections: &[Section],
    start: &BitVec,
    mut choices: &[u64],
    branches: usize,
    meter: &mut Meter,
) -> Result<BitVec, Stop> {
    // For each state that is reached, twice the index in `steps` of the one before, plus one for a flip.
    let (room, mut steps) = (&mut meter.run.reserve(0)?, vec![0]);
    let (mut states, mut table, mut next) = (vec![0_u32], Table::empty(), Vec::new());
    for section in sections {
        let own = choices.split_off(..section.choice_words()).expect("they were counted");
        meter.run.check(4 * state_bytes(section.bits.into()) * states.len() as u128)?;
        next.clear();
        for (index, &state) in states.iter().enumerate() {
            let best = match own.get(state as usize / 32) {
                Some(word) => word >> (state % 32 * 2),
                None => 1 << u32::from(state & section.closing != 0),
            };
            let flips = (0..2).filter(|flip| best >> flip & 1 == 1).take(branches);
            next.extend(flips.map(|flip| ([state, section.flipped(state)][flip], index, flip)));
        }
        if next.len() > 1 {
            let leaf = Table::leaf([0; 2], section.position, start.get(section.position as usize));
            let pair = Pair(table, leaf);
            let joint = |&(_, index, flip): &(u32, usize, usize)| pair.joint(index, flip);
            next.sort_unstable_by(|a, b| {
                a.0.cmp(&b.0).then_with(|| pair.compare(joint(a), joint(b)).1)
            });
            next.dedup_by_key(|step| step.0);
            table = pair.keep(&Vec::from_iter(next.iter().map(joint)));
        }
        let first = steps.len() - states.len();
        room.grow(&mut steps, next.len()).map_err(no_room)?;
        steps.extend(next.iter().map(|&(_, index, flip)| 2 * (first + index) + flip));
        states.clear();
        states.extend(next.iter().map(|step| step.0));
        meter.spend(PER_TIE * states.len() as Work)?;
    }
    let (mut vector, mut at) = (copy_vector(start)?, steps.len() - 1);
    for section in sections.iter().rev() {
        if steps[at] % 2 == 1 {
            vector.flip(section.position as usize);
        }
        at = steps[at] / 2;
    }
    Ok(vector)
}
