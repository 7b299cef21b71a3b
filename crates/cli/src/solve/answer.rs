//! What a board comes to, whether its cells have two states or more.

use flipsolve_io::words::{self, Cost};
use flipsolve_io::{Mark, Picture};
use gf2::Best;
use puzzles::Outcome;

use crate::exit::{Result, Status};
use crate::game::{Cells, View};
use crate::image::ImageFile;
use crate::options::Options;
use crate::search;
use crate::tally::Tally;

pub(super) struct Answer<'a, C> {
    pub(super) view: View<'a>,
    pub(super) board: &'a C,
    pub(super) title: Option<&'a str>,
    pub(super) solutions: Solutions<'a>,
    pub(super) outcome: Outcome<Best<C>, C>,
}

/// How many solutions a solvable board has.
#[derive(Clone, Copy)]
pub(super) enum Solutions<'a> {
    Nullity(usize),
    /// In decimal digits.
    Count(&'a str),
}

impl<C: Cells> Answer<'_, C> {
    pub(super) fn status(&self, is_searched: bool) -> Status {
        match &self.outcome {
            Outcome::Solved(best) if is_searched => search::status(best),
            Outcome::Solved(_) => Status::Answered,
            Outcome::Unsolvable { .. } => Status::NoSolution,
        }
    }

    /// Counts it as one of a batch.
    pub(super) fn count(&self, is_searched: bool, tally: &mut Tally) {
        tally.add(self.status(is_searched));
        if let Outcome::Solved(best) = &self.outcome {
            tally.note_shortfall(best);
        }
    }

    pub(super) fn marks(&self) -> (&C, Mark) {
        match &self.outcome {
            Outcome::Solved(best) => (best.value(), Mark::Press),
            Outcome::Unsolvable { witness } => (witness, Mark::Witness),
        }
    }

    pub(super) fn picture(&self) -> Picture<'_> {
        self.board.picture(self.view, Some(self.marks()))
    }

    pub(super) fn draw(&self, image: &ImageFile, options: &Options) -> Result<()> {
        image.write(self.view, self.board, Some(self.marks()), &self.summary(), options.memory())
    }

    /// That of the presses, if the game has costs.
    pub(super) fn cost(&self, best: &Best<C>) -> Option<Cost> {
        self.view.spec.costs.as_ref().map(|_| search::shown(best.cost()))
    }

    /// A few words, for a caption.
    pub(super) fn summary(&self) -> String {
        let Outcome::Solved(best) = &self.outcome else { return "no solution".to_owned() };
        let nullity = match self.solutions {
            Solutions::Nullity(nullity) => nullity,
            Solutions::Count(count) => usize::from(count != "1"),
        };
        words::presses(best, nullity, self.cost(best))
    }

    /// The summary, with what a witness means.
    pub(super) fn sentence(&self) -> String {
        match &self.outcome {
            Outcome::Solved(_) => self.summary(),
            Outcome::Unsolvable { witness } => format!("no solution: {}", witness.proof(self.view)),
        }
    }
}
