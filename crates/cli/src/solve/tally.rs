//! What a batch came to, on standard error.

use puzzles::Outcome;

use super::answer::Answer;
use crate::exit::Status;
use crate::{report, search};

/// Unproven boards that get a note each. The summary counts the rest.
const NOTED_SHORTFALLS: usize = 20;

pub(super) struct Tally {
    boards: usize,
    impossible: usize,
    unproven: usize,
    shortfalls: usize,
    status: Status,
}

impl Default for Tally {
    fn default() -> Self {
        Self { boards: 0, impossible: 0, unproven: 0, shortfalls: 0, status: Status::Answered }
    }
}

impl Tally {
    /// The number of the board after those added, from 1.
    pub(super) fn next_number(&self) -> usize {
        self.boards + 1
    }

    pub(super) fn add(&mut self, status: Status) {
        self.boards += 1;
        self.impossible += usize::from(status == Status::NoSolution);
        self.status = self.status.max(status);
    }

    /// Counts and tells what the search for the board added last left unproven.
    pub(super) fn note_shortfall(&mut self, answer: &Answer<'_>) {
        let Outcome::Solved(best) = &answer.outcome else { return };
        if best.stop().is_none() {
            return;
        }
        self.unproven += usize::from(!best.is_optimal());
        self.shortfalls += 1;
        if let Some(text) = search::shortfall(best).filter(|_| self.shortfalls <= NOTED_SHORTFALLS)
        {
            report::note(&format!("board {}: {text}", self.boards));
        }
    }

    /// Names the board that the coming error is about.
    pub(super) fn note_failure(&self) {
        report::note(&format!("stopped at board {}", self.next_number()));
    }

    /// Prints the summary, and returns how the run ends.
    pub(super) fn finish(self) -> Status {
        let Self { boards, impossible, unproven, .. } = self;
        let noun = if boards == 1 { "board" } else { "boards" };
        let mut summary = format!("{boards} {noun}: {} solved", boards - impossible);
        if unproven > 0 {
            summary += &format!(" ({unproven} not proven fewest)");
        }
        report::note(&format!("{summary}, {impossible} impossible"));
        self.status
    }
}
