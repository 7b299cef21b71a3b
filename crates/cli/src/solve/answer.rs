//! What a board comes to, whether its cells have two states or more.

use std::borrow::Cow;
use std::io;
use std::iter::repeat;

use flipsolve_io::{Mark, Names, Object, Picture, words};
use gf2::Best;
use puzzles::{Board, Digits, Outcome};

use crate::exit::Status;
use crate::game::View;
use crate::search;
use crate::streams::{Output, Stdout};
use crate::tally::Tally;

type Json<'o> = Object<'o, Stdout>;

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
        self.board.picture(self.view, self.marks())
    }

    /// A few words, for a caption.
    pub(super) fn summary(&self) -> String {
        let Outcome::Solved(best) = &self.outcome else { return "no solution".to_owned() };
        let nullity = match self.solutions {
            Solutions::Nullity(nullity) => nullity,
            Solutions::Count(count) => usize::from(count != "1"),
        };
        words::presses(
            best,
            nullity,
            self.view.spec.costs.as_ref().map(|_| crate::search::shown(best.cost())),
        )
    }

    /// The summary, with what a witness means.
    pub(super) fn sentence(&self) -> String {
        match &self.outcome {
            Outcome::Solved(_) => self.summary(),
            Outcome::Unsolvable { witness } => format!("no solution: {}", witness.proof(self.view)),
        }
    }
}

/// A board, its presses or its witness.
pub(super) trait Cells {
    /// The cells that are not 0, and the number on each.
    fn counted(&self) -> (Cow<'_, Board>, impl Iterator<Item = u8>);
    fn picture<'a>(&'a self, view: View<'a>, marks: (&'a Self, Mark)) -> Picture<'a>;
    fn print_presses(&self, view: View<'_>, out: &mut Output) -> io::Result<()>;
    fn field<'o>(&self, view: View<'_>, json: Json<'o>, key: &str, mark: Mark) -> Json<'o>;
    /// A witness on one line.
    fn line(&self, names: &Names) -> String;
    /// Why a witness proves that there is no solution.
    fn proof(&self, view: View<'_>) -> String;
}

impl Cells for Board {
    fn counted(&self) -> (Cow<'_, Board>, impl Iterator<Item = u8>) {
        (Cow::Borrowed(self), repeat(1))
    }

    fn picture<'a>(&'a self, view: View<'a>, marks: (&'a Self, Mark)) -> Picture<'a> {
        view.picture(self, Some(marks))
    }

    fn print_presses(&self, view: View<'_>, out: &mut Output) -> io::Result<()> {
        view.print_presses(self, out)
    }

    fn field<'o>(&self, view: View<'_>, json: Json<'o>, key: &str, mark: Mark) -> Json<'o> {
        view.field(json, key, self, mark)
    }

    fn line(&self, names: &Names) -> String {
        names.line(self)
    }

    fn proof(&self, view: View<'_>) -> String {
        words::witness(self, view.names(Mark::Witness).is_some())
    }
}

impl Cells for Digits {
    fn counted(&self) -> (Cow<'_, Board>, impl Iterator<Item = u8>) {
        (Cow::Owned(self.support()), self.cells().iter().copied().filter(|&count| count != 0))
    }

    fn picture<'a>(&'a self, view: View<'a>, marks: (&'a Self, Mark)) -> Picture<'a> {
        view.dial_picture(self, Some(marks))
    }

    fn print_presses(&self, view: View<'_>, out: &mut Output) -> io::Result<()> {
        view.print_digits(self, out)
    }

    fn field<'o>(&self, view: View<'_>, json: Json<'o>, key: &str, mark: Mark) -> Json<'o> {
        json.field(key, &view.listed(self, mark))
    }

    fn line(&self, names: &Names) -> String {
        format!("weights: {}", names.line_of_states(self))
    }

    fn proof(&self, view: View<'_>) -> String {
        words::weighted_witness(view.spec.states)
    }
}
