//! Hill climbing for a part of any size: add presses to a shortest solution, and solve that board.
//!
//! A board counts only once its fewest presses are proven. The stride doubles while every new press is
//! needed, and halves where some are not or the proof takes too long. Once proofs are what holds it
//! back, it tries the all-lit board, whose symmetry makes its proof far quicker.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use gf2::{BitVec, MemoryLimit, Monitor, Progress, Search};

use super::budget::Budget;
use crate::board::Board;
use crate::error::Error;
use crate::puzzle::Puzzle;
use crate::puzzle::generate::random::SplitMix64;
use crate::puzzle::study::parts::Part;

/// A proof may take this long, or a third of the time so far. So `solve` repeats it in its own limit.
const LEAST_PATIENCE: Duration = Duration::from_millis(250);
/// The all-lit 79×79 board takes a quarter of this.
const ALL_LIT_PATIENCE: Duration = Duration::from_secs(3);

#[derive(Default)]
pub(super) struct Climb {
    /// A shortest solution of the hardest board so far.
    pub(super) best: Vec<usize>,
    stride: usize,
    spent: Duration,
    has_tried_all_lit: bool,
}

impl Climb {
    /// Climbs until the budget is spent or a board needs `goal` presses.
    pub(super) fn run(
        &mut self,
        puzzle: &Puzzle,
        part: &Part,
        goal: usize,
        mut budget: Budget<'_>,
        limit: MemoryLimit,
        random: &mut SplitMix64,
    ) -> Result<(), Error> {
        let (len, buttons) = (puzzle.rules.buttons.len(), &part.buttons);
        let (must_stop, poll) = (AtomicBool::new(false), budget.poll);
        let relay = |_: Progress| must_stop.store(poll().is_some(), Relaxed);
        let search = Search::new().memory_limit(limit).weight_only();
        let search = search.cancel_flag(&must_stop).on_progress(&relay);
        let mut without_costs = puzzle.clone();
        without_costs.rules.costs = None;
        let fewest = |presses: &BitVec, patience| {
            let (board, search) = (puzzle.board_solved_by(presses), search.time_limit(patience));
            let best = without_costs.fewest_presses(&board, &search)?.solved();
            Ok::<_, Error>(best.filter(|best| best.is_optimal()).map(|best| best.into_value()))
        };
        while self.best.len() < goal && poll().is_none() {
            let clock = Monitor::start(&Search::new());
            self.stride = self.stride.clamp(1, goal - self.best.len());
            let mut presses = BitVec::from_indices(len, self.best.iter().copied());
            // At most half of the buttons are pressed, so a free one is soon drawn.
            random.press_more(&mut presses, self.stride, buttons.len(), |at| Some(buttons[at]));
            let mut best = fewest(&presses, LEAST_PATIENCE.max(self.spent / 3))?;
            if best.is_none()
                && !std::mem::replace(&mut self.has_tried_all_lit, true)
                && let Some(presses) = all_lit_presses(puzzle, part)?
            {
                best = fewest(&presses, ALL_LIT_PATIENCE)?;
            }
            let (count, before) = (best.as_ref().map_or(0, |it| it.count_ones()), self.best.len());
            self.stride = if 2 * count > 2 * before + self.stride {
                2 * self.stride
            } else {
                self.stride / 2
            };
            if let Some(best) = best.filter(|_| count >= before) {
                self.best = best.cells().iter_ones().collect();
            }
            self.spent += clock.elapsed();
            // A browser's clock may not have ticked.
            if !budget.spend((clock.elapsed().as_nanos() as u64).max(1000)) {
                break;
            }
        }
        Ok(())
    }
}

/// A part's share of some solution of the all-lit board.
fn all_lit_presses(puzzle: &Puzzle, part: &Part) -> Result<Option<BitVec>, Error> {
    let solution = puzzle.solve(&Board::lit(puzzle.nrows(), puzzle.ncols()))?.solved();
    Ok(solution.map(|presses| {
        let pressed = part.buttons.iter().copied().filter(|&button| presses.cells().get(button));
        BitVec::from_indices(presses.cells().len(), pressed)
    }))
}
