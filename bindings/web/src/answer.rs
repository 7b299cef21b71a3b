//! A board's answer, and what is left of it after some presses.

use std::time::Duration;

use flipsolve_io::{Mark, words};
use gf2::{Best, BitVec};
use puzzles::Outcome;
use serde::{Deserialize, Serialize};

use crate::failure::Result;
use crate::game::{Game, as_text};
use crate::search;

#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(crate) enum Answer {
    Solution {
        #[serde(with = "as_text")]
        presses: BitVec,
        count: u64,
        lower_bound: u64,
        nullity: usize,
        summary: String,
        /// How much longer a proof would take, once that estimate has settled.
        wait: Option<String>,
    },
    Impossible {
        #[serde(with = "as_text")]
        witness: BitVec,
        reason: String,
    },
}

impl Answer {
    /// Searches for the fewest presses, and posts the best so far on the way. What was `known` of
    /// this board is never lost.
    pub(crate) fn search(
        game: &Game,
        known: Option<Self>,
        limit: Option<Duration>,
    ) -> Result<Self> {
        let (puzzle, lights) = (game.puzzle()?, game.board(&game.lights)?);
        let (known, nullity) = (known.as_ref(), puzzle.nullity());
        let best_of = |presses, bound, left: Option<Duration>| {
            let (presses, bound) = better_of(presses, bound, known);
            Self::solution(presses, bound, nullity, left.map(words::roughly))
        };
        let (outcome, time_left) = search::watched(
            limit,
            |progress, left| Some(best_of(progress.vector()?, progress.lower_bound(), left)),
            |search| puzzle.fewest_presses(&lights, search),
        );
        Ok(match outcome? {
            Outcome::Solved(best) => {
                let bound = best.lower_bound();
                best_of(best.into_value().into_cells(), bound, time_left)
            }
            Outcome::Unsolvable { witness } => {
                let reason = words::witness(&witness, false);
                Self::Impossible { witness: witness.into_cells(), reason }
            }
        })
    }

    fn solution(presses: BitVec, bound: u64, nullity: usize, wait: Option<String>) -> Self {
        let count = presses.count_ones() as u64;
        let best = Best::bounded((), count, if nullity == 0 { count } else { bound });
        let (lower_bound, summary) = (best.lower_bound(), words::presses(&best, nullity, false));
        Self::Solution { presses, count, lower_bound, nullity, summary, wait }
    }

    /// A press toggles that button in every solution, so it saves at most one. No press changes a
    /// witness.
    pub(crate) fn after(self, pressed: &BitVec) -> Self {
        let Self::Solution { presses, lower_bound, nullity, wait, .. } = self else { return self };
        let bound = lower_bound.saturating_sub(pressed.count_ones() as u64);
        Self::solution(presses ^ pressed, bound, nullity, wait)
    }

    pub(crate) fn marks(&self) -> (&BitVec, Mark) {
        match self {
            Self::Solution { presses, .. } => (presses, Mark::Press),
            Self::Impossible { witness, .. } => (witness, Mark::Witness),
        }
    }
}

/// The fewer presses and the higher bound. On a tie, the dots that someone may be following stay.
fn better_of(found: BitVec, bound: u64, known: Option<&Answer>) -> (BitVec, u64) {
    let Some(Answer::Solution { presses, lower_bound, .. }) = known else { return (found, bound) };
    let is_better = found.count_ones() < presses.count_ones();
    (if is_better { found } else { presses.clone() }, bound.max(*lower_bound))
}
