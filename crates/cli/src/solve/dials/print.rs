//! An answer in digits, in the forms that one of two states has.

use std::io::{Result, Write};

use flipsolve_io::{Mark, Picture, words};
use gf2::Best;
use puzzles::{Digits, Outcome};

use crate::game::View;
use crate::game::dials::repeated;
use crate::solve::Args;
use crate::solve::print::{DRAWN_WITNESS, Form, NAMED_WITNESS};
use crate::streams::{self, Output, Terminal};
use crate::{report, search};

pub(super) struct Answer<'a> {
    pub(super) view: View<'a>,
    pub(super) board: &'a Digits,
    pub(super) solutions: &'a str,
    pub(super) outcome: Outcome<Best<Digits>, Digits>,
}

impl Answer<'_> {
    pub(super) fn picture(&self) -> Picture<'_> {
        let marks = match &self.outcome {
            Outcome::Solved(best) => (best.value(), Mark::Press),
            Outcome::Unsolvable { witness } => (witness, Mark::Witness),
        };
        self.view.dial_picture(self.board, Some(marks))
    }

    pub(super) fn summary(&self) -> String {
        match &self.outcome {
            Outcome::Solved(best) => {
                words::presses(best, usize::from(self.solutions != "1"), false)
            }
            Outcome::Unsolvable { .. } => "no solution".to_owned(),
        }
    }

    fn sentence(&self) -> String {
        match self.outcome.is_solved() {
            true => self.summary(),
            false => format!("no solution: {}", words::weighted_witness(self.view.spec.states)),
        }
    }
}

pub(super) struct Printer<'a> {
    out: &'a mut Output,
    args: &'a Args,
    form: Form,
    has_printed: bool,
}

impl<'a> Printer<'a> {
    pub(super) fn new(out: &'a mut Output, args: &'a Args) -> Self {
        Self { out, args, form: Form::of(args), has_printed: false }
    }

    pub(super) fn flush(&mut self) -> Result<()> {
        self.out.flush()
    }

    pub(super) fn end_record(&mut self) -> Result<()> {
        streams::end_record(self.out)
    }

    /// Prints the one result of a run, and says on standard error what that leaves unsaid.
    pub(super) fn only(&mut self, answer: &Answer<'_>) -> Result<()> {
        let shortfall = match &answer.outcome {
            Outcome::Solved(best) => best.stop().and_then(|_| search::shortfall(best)),
            Outcome::Unsolvable { witness } if !self.args.json => {
                self.show_witness(answer, witness);
                return Ok(());
            }
            Outcome::Unsolvable { .. } => None,
        };
        self.next(answer)?;
        self.flush()?;
        let is_said = match self.form {
            Form::Json => self.args.assumed_board().is_none(),
            form => matches!(form, Form::Picture(_)),
        };
        let note = shortfall.or_else(|| (!is_said).then(|| answer.summary()));
        note.into_iter().for_each(|note| report::note(&self.args.about_board(note)));
        Ok(())
    }

    /// Prints one of several results.
    pub(super) fn next(&mut self, answer: &Answer<'_>) -> Result<()> {
        if self.args.json {
            return self.json(answer);
        }
        if std::mem::replace(&mut self.has_printed, true) {
            self.out.write_all(b"\n")?;
        }
        let Form::Picture(terminal) = self.form else { return self.plain(answer) };
        let Some(drawing) = terminal.draw(&answer.picture()) else {
            self.plain(answer)?;
            return self.out.line(format_args!("\n{}", self.args.about_board(answer.summary())));
        };
        if !answer.outcome.is_solved() {
            self.plain(answer)?;
        }
        let sentence = self.args.about_board(answer.sentence());
        self.out.line(format_args!("{}\n{}\n{sentence}", drawing.grid, drawing.legend))
    }

    fn plain(&mut self, answer: &Answer<'_>) -> Result<()> {
        let Outcome::Solved(best) = &answer.outcome else { return self.out.line("IMPOSSIBLE") };
        let (presses, view) = (best.value(), answer.view);
        let Form::Steps(most) = self.form else { return view.print_digits(presses, self.out) };
        let pressed = presses.support();
        let place = |(row, col)| format!("row {}, column {}", row + 1, col + 1);
        let steps: Box<dyn Iterator<Item = String>> = match view.names(Mark::Press) {
            Some(names) => Box::new(names.shown(&pressed)),
            None => Box::new(pressed.iter_ones().map(place)),
        };
        repeated(steps, presses).take(most).try_for_each(|step| self.out.line(step))
    }

    fn json(&mut self, Answer { view, solutions, outcome, .. }: &Answer<'_>) -> Result<()> {
        let object = self.out.object().field("solvable", &outcome.is_solved());
        match outcome {
            Outcome::Unsolvable { witness } => {
                object.field("witness", &view.listed(witness, Mark::Witness))
            }
            Outcome::Solved(best) => object
                .field("presses", &view.listed(best.value(), Mark::Press))
                .field("count", &best.weight())
                .field("lower_bound", &best.lower_bound())
                .field("optimal", &best.is_optimal())
                .field("solutions", solutions),
        }
        .end()
    }

    /// On standard error, since a board without a solution leaves standard output empty.
    fn show_witness(&self, answer: &Answer<'_>, witness: &Digits) {
        let shown = match answer.view.names(Mark::Witness) {
            Some(names) => (witness.support().count_ones() <= NAMED_WITNESS)
                .then(|| format!("weights: {}", names.line_of_states(witness))),
            None if witness.cells().len() > DRAWN_WITNESS => None,
            None => Terminal::stderr()
                .draw(&answer.picture())
                .map(|it| format!("{}\n{}", it.grid, it.legend)),
        };
        if let Some(shown) = &shown {
            // If standard error fails, there is nobody left to tell.
            drop(writeln!(anstream::stderr(), "{shown}"));
        }
        report::note(&self.args.about_board(answer.sentence()));
        if shown.is_none() {
            report::note("--json shows the weights");
        }
        report::note(
            "a state may be mistyped, or the game may have other rules or another --target",
        );
    }
}
