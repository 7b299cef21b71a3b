//! What a batch came to, on standard error.

use flipsolve_io::words::counted;
use gf2::Best;

use crate::exit::Status;
use crate::{report, search};

/// Unproven items that get a note each. The summary counts the rest.
const NOTED_SHORTFALLS: usize = 20;

pub(crate) struct Tally {
    /// What the batch is made of, such as `board`.
    noun: &'static str,
    items: usize,
    impossible: usize,
    unproven: usize,
    shortfalls: usize,
    status: Status,
}

impl Tally {
    pub(crate) fn new(noun: &'static str) -> Self {
        Self { noun, items: 0, impossible: 0, unproven: 0, shortfalls: 0, status: Status::Answered }
    }

    /// The number of the item after those added, from 1.
    pub(crate) fn next_number(&self) -> usize {
        self.items + 1
    }

    pub(crate) fn add(&mut self, status: Status) {
        self.items += 1;
        self.impossible += usize::from(status == Status::NoSolution);
        self.status = self.status.max(status);
    }

    /// Counts and tells what the search for the item added last left unproven.
    pub(crate) fn note_shortfall<T>(&mut self, best: &Best<T>) {
        if best.stop().is_none() {
            return;
        }
        self.unproven += usize::from(!best.is_optimal());
        self.shortfalls += 1;
        if let Some(text) = search::shortfall(best).filter(|_| self.shortfalls <= NOTED_SHORTFALLS)
        {
            report::note(&format!("{} {}: {text}", self.noun, self.items));
        }
    }

    /// Names the item that the coming error is about.
    pub(crate) fn note_failure(&self) {
        report::note(&format!("stopped at {} {}", self.noun, self.next_number()));
    }

    /// Prints the summary, and returns how the run ends.
    pub(crate) fn finish(self) -> Status {
        let Self { noun, items, impossible, unproven, .. } = self;

        let mut summary = format!("{}: {} solved", counted(items, noun), items - impossible);
        if unproven > 0 {
            summary += &format!(" ({unproven} not proven fewest)");
        }
        report::note(&format!("{summary}, {impossible} impossible"));
        self.status
    }
}
