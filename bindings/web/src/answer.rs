//! A board's answer, and what is left of it after some presses.

use std::time::Duration;

use flipsolve_io::{Mark, words};
use gf2::Best;
use puzzles::{Digits, Outcome};
use serde::{Deserialize, Serialize};

use crate::cells::Cells;
use crate::failure::Result;
use crate::game::{Game, as_text};
use crate::search;

const GLANCE: Duration = Duration::from_millis(250);

#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(crate) enum Answer {
    Solution {
        #[serde(with = "as_text")]
        presses: Cells,
        count: u64,
        lower_bound: u64,
        /// For dials it only tells one solution from several.
        nullity: usize,
        summary: String,
        /// How much longer a proof would take, once that estimate has settled.
        wait: Option<String>,
    },
    Impossible {
        #[serde(with = "as_text")]
        witness: Cells,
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
        if game.has_dials() {
            return Self::search_dials(game, known.as_ref(), limit);
        }
        let (puzzle, lights) = (game.puzzle()?, game.board(&game.lights.bits())?);
        let (known, nullity) = (known.as_ref(), puzzle.nullity());
        let best_of = |presses, bound, left: Option<Duration>| {
            let (presses, bound) = better_of(presses, bound, known);
            Self::solution(presses, bound, nullity, left.map(words::roughly))
        };
        let (outcome, time_left) = search::watched(
            limit,
            |progress, left| Some(best_of(progress.vector()?.into(), progress.lower_bound(), left)),
            |search| puzzle.fewest_presses(&lights, search),
        );
        Ok(match outcome? {
            Outcome::Solved(best) => {
                let bound = best.lower_bound();
                best_of(best.into_value().into_cells().into(), bound, time_left)
            }
            Outcome::Unsolvable { witness } => {
                let reason = words::witness(&witness, false);
                Self::Impossible { witness: witness.into_cells().into(), reason }
            }
        })
    }

    /// This search has no presses to post before it ends, so a short one goes first.
    fn search_dials(game: &Game, known: Option<&Self>, limit: Option<Duration>) -> Result<Self> {
        let (dials, lights) = (game.dials()?, game.digits(&game.lights)?);
        let nullity = usize::from(dials.solution_count() != "1");
        let glance = search::limited(Some(GLANCE));
        let first = match dials.fewest_presses(&lights, &glance)? {
            Outcome::Solved(first) => first,
            Outcome::Unsolvable { witness } => {
                let reason = words::weighted_witness(game.states);
                return Ok(Self::Impossible { witness: witness.into(), reason });
            }
        };
        let best_of = |best: &Best<Digits>, known, left: Option<Duration>| {
            let (presses, bound) =
                better_of(best.value().clone().into(), best.lower_bound(), known);
            Self::solution(presses, bound, nullity, left.map(words::roughly))
        };
        let so_far = best_of(&first, known, None);
        if first.stop().is_none() {
            return Ok(so_far);
        }
        let (outcome, time_left) = search::watched(
            limit,
            |_, left| Some(best_of(&first, known, left)),
            |search| dials.fewest_presses(&lights, search),
        );
        Ok(best_of(&outcome?.solved().unwrap_or(first), Some(&so_far), time_left))
    }

    fn solution(presses: Cells, bound: u64, nullity: usize, wait: Option<String>) -> Self {
        let count = presses.sum();
        let best = Best::bounded((), count, if nullity == 0 { count } else { bound });
        let (lower_bound, summary) = (best.lower_bound(), words::presses(&best, nullity, None));
        Self::Solution { presses, count, lower_bound, nullity, summary, wait }
    }

    /// A press takes one from that button in every solution, so it saves at most one. No press
    /// changes a witness.
    pub(crate) fn after(self, pressed: &Cells, states: u8) -> Self {
        let Self::Solution { presses, lower_bound, nullity, wait, .. } = self else { return self };
        let bound = lower_bound.saturating_sub(pressed.sum());
        let left =
            presses.0.iter().zip(&pressed.0).map(|(due, made)| (due + states - made) % states);
        Self::solution(Cells(left.collect()), bound, nullity, wait)
    }

    pub(crate) fn marks(&self) -> (&Cells, Mark) {
        match self {
            Self::Solution { presses, .. } => (presses, Mark::Press),
            Self::Impossible { witness, .. } => (witness, Mark::Witness),
        }
    }
}

/// The fewer presses and the higher bound. On a tie, the dots that someone may be following stay.
fn better_of(found: Cells, bound: u64, known: Option<&Answer>) -> (Cells, u64) {
    let Some(Answer::Solution { presses, lower_bound, .. }) = known else { return (found, bound) };
    let is_better = found.sum() < presses.sum();
    (if is_better { found } else { presses.clone() }, bound.max(*lower_bound))
}
