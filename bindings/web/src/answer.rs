//! A board's answer, and what is left of it after a press.

use std::time::Duration;

use flipsolve_io::{Mark, words};
use gf2::{Best, BitVec};
use puzzles::{Board, Outcome};
use serde::{Deserialize, Serialize};

use crate::failure::Result;
use crate::game::{Game, as_text};
use crate::search::{Rounds, hand_in};

#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(crate) enum Answer {
    Solution {
        #[serde(with = "as_text")]
        presses: BitVec,
        count: usize,
        lower_bound: usize,
        nullity: usize,
        summary: String,
        /// How much longer a proof would have taken.
        wait: Option<String>,
    },
    Impossible {
        #[serde(with = "as_text")]
        witness: BitVec,
        reason: String,
    },
}

impl Answer {
    /// Searches for the fewest presses, and hands better ones in on the way. What was `known` of
    /// this board is never lost.
    pub(crate) fn search(
        game: &Game,
        mut known: Option<Self>,
        limit: Option<Duration>,
    ) -> Result<Self> {
        let (puzzle, lights) = (game.puzzle()?, game.board(&game.lights)?);
        let mut rounds = Rounds::new(limit);
        loop {
            let held = known.as_ref().map_or(usize::MAX, |known| known.marks().0.count_ones());
            let (outcome, goes_on) = rounds.run(held, |it| puzzle.fewest_presses(&lights, it));
            let answer = match outcome? {
                Outcome::Solved(best) => Self::better_of(best, known, puzzle.nullity()),
                Outcome::Unsolvable { witness } => {
                    let reason = words::witness(&witness, false);
                    Self::Impossible { witness: witness.into_cells(), reason }
                }
            };
            if !goes_on {
                return Ok(answer);
            }
            hand_in(serde_wasm_bindgen::to_value(&answer)?);
            known = Some(answer);
        }
    }

    fn better_of(best: Best<Board>, known: Option<Self>, nullity: usize) -> Self {
        let (mut bound, wait) = (best.lower_bound() as usize, best.time_left().map(words::roughly));
        let mut fewest = best.into_value().into_cells();
        if let Some(Self::Solution { presses, count, lower_bound, .. }) = known {
            bound = bound.max(lower_bound);
            // On a tie, the marks that someone may be following stay.
            if count <= fewest.count_ones() {
                fewest = presses;
            }
        }
        Self::solution(fewest, bound, nullity, wait)
    }

    fn solution(presses: BitVec, bound: usize, nullity: usize, wait: Option<String>) -> Self {
        let count = presses.count_ones();
        let best = Best::bounded((), count as u64, if nullity == 0 { count } else { bound } as u64);
        let (lower_bound, summary) =
            (best.lower_bound() as usize, words::presses(&best, nullity, false));
        Self::Solution { presses, count, lower_bound, nullity, summary, wait }
    }

    /// A press toggles that button in every solution, so it saves at most one. No press changes a
    /// witness.
    pub(crate) fn after(self, button: usize) -> Self {
        let Self::Solution { mut presses, lower_bound, nullity, wait, .. } = self else {
            return self;
        };
        presses.flip(button);
        Self::solution(presses, lower_bound.saturating_sub(1), nullity, wait)
    }

    pub(crate) fn marks(&self) -> (&BitVec, Mark) {
        match self {
            Self::Solution { presses, .. } => (presses, Mark::Press),
            Self::Impossible { witness, .. } => (witness, Mark::Witness),
        }
    }
}
