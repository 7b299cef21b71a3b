//! Makes one board after another: draws or climbs to a candidate, until one meets the conditions.

use std::collections::HashSet;

use gf2::BitVec;

use super::Generator;
use super::prover::Prover;
use super::random::SplitMix64;
use crate::board::Board;
use crate::error::Error;

/// The hill climb accepts one in so many losses of a press, to escape a local maximum. Any value
/// from 4 to 64 found the hardest 5×5, 9×9 and 11×11 boards about equally fast.
const DESCEND_ONE_IN: usize = 16;

/// What a remembered board takes beside its cells: an allocation, and a slot in a growing table.
const SEEN_BYTES: u128 = 128;

pub(super) struct Maker<'a> {
    request: Generator<'a>,
    random: SplitMix64,
    prover: Prover<'a>,
    /// The changes that the boards so far call for, if boards are to be distinct.
    seen: HashSet<BitVec>,
    made: usize,
}

impl<'a> Maker<'a> {
    pub(super) fn new(request: Generator<'a>) -> Self {
        let (random, prover) = (SplitMix64(request.seed), Prover::new(request.puzzle));
        Self { request, random, prover, seen: HashSet::new(), made: 0 }
    }

    /// The next board, with `goal` as its fewest presses.
    pub(super) fn board(&mut self, goal: Option<usize>) -> Result<Board, Error> {
        let Generator { puzzle, is_unique, is_distinct, time_limit, .. } = self.request;
        self.prover.renew_budget(time_limit);
        let mut has_rejected = false;
        while self.prover.may_draw() {
            let presses = match goal {
                Some(goal) => self.climb(goal)?,
                None if is_unique && !self.prover.may_search() => None,
                None if is_unique => {
                    self.prover.shortest(puzzle.random_presses(&mut self.random))?
                }
                None => Some(puzzle.random_presses(&mut self.random)),
            };
            let Some(presses) = presses else { break };
            let change = is_distinct.then(|| self.prover.change_by(&presses));
            let is_new = change.as_ref().is_none_or(|change| !self.seen.contains(change));
            if is_new && (!is_unique || self.prover.is_unique(&presses)?) {
                change.map_or(Ok(()), |change| self.remember(change))?;
                self.made += 1;
                return Ok(puzzle.board_solved_by(&presses));
            }
            has_rejected = true;
        }
        Err(match goal {
            Some(presses) if !has_rejected => Error::BoardNotFound { presses },
            presses => Error::OutOfBoards { made: self.made, presses },
        })
    }

    fn remember(&mut self, change: BitVec) -> Result<(), Error> {
        let bytes = SEEN_BYTES + change.len().div_ceil(8) as u128;
        self.request.puzzle.limit.check((self.seen.len() as u128 + 1) * bytes)?;
        self.seen.insert(change);
        Ok(())
    }

    /// Hill climbing: adds random presses and minimises again, until `goal` presses remain.
    fn climb(&mut self, goal: usize) -> Result<Option<BitVec>, Error> {
        let rules = &self.request.puzzle.rules;
        let unlocked = |button| (!rules.locked.contains(button)).then_some(button);
        let (mut current, mut weight, mut attempt) = (BitVec::zeros(rules.buttons.len()), 0, 0_u64);
        while self.prover.may_search() {
            // Adding all missing presses at once usually works, but near the maximum only one does.
            let stride = if attempt % 4 == 0 { goal - weight } else { 1 };
            let mut candidate = current.clone();
            self.random.press_more(&mut candidate, stride, current.len(), unlocked);
            // The board depends only on the coset, so at the goal no tie has to be settled.
            let shortest = match weight + stride == goal {
                true => self.prover.keep_if_shortest(candidate)?,
                false => self.prover.shortest(candidate)?,
            };
            let Some(candidate) = shortest else { break };
            let reached = candidate.count_ones();
            if reached == goal {
                return Ok(Some(candidate));
            }
            if reached >= weight
                || (reached + 1 == weight && self.random.below(DESCEND_ONE_IN) == 0)
            {
                (current, weight) = (candidate, reached);
            }
            attempt += 1;
        }
        Ok(None)
    }
}
