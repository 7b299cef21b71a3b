//! An answer as JSON, as steps, as a picture on a terminal, or as plain rows or names.

use std::io::{Result, Write};

use flipsolve_io::{Mark, Rules};
use puzzles::Outcome;

use super::Args;
use super::answer::{Answer, Solutions};
use crate::game::Cells;
use crate::streams::{self, Output, Terminal};
use crate::{report, search};

/// The most cells of a witness that is drawn on standard error. A larger one would bury the rest.
const DRAWN_WITNESS: usize = 1 << 14;
/// The same for a witness of names.
const NAMED_WITNESS: usize = 200;

#[derive(Clone, Copy)]
enum Form {
    Json,
    /// At most so many lines of presses.
    Steps(usize),
    Picture(Terminal),
    Plain,
}

impl Form {
    fn of(args: &Args) -> Self {
        match Terminal::stdout() {
            _ if args.json => Self::Json,
            _ if args.hint => Self::Steps(1),
            _ if args.steps => Self::Steps(usize::MAX),
            Some(terminal) if !args.game.is_named() => Self::Picture(terminal),
            _ => Self::Plain,
        }
    }
}

pub(super) struct Printer<'a> {
    out: &'a mut Output,
    args: &'a Args,
    form: Form,
    /// The board that the coming results are for, where a board has several.
    board: Option<usize>,
    has_printed: bool,
}

impl<'a> Printer<'a> {
    pub(super) fn new(out: &'a mut Output, args: &'a Args) -> Self {
        Self { out, args, form: Form::of(args), board: None, has_printed: false }
    }

    /// Says which board the coming results are for, where a board has several.
    pub(super) fn begin_board(&mut self, number: usize) -> Result<()> {
        if self.args.json {
            self.board = Some(number);
            return Ok(());
        }
        let gap = if std::mem::take(&mut self.has_printed) { "\n" } else { "" };
        self.out.line(format_args!("{gap}Board {number}"))
    }

    pub(super) fn flush(&mut self) -> Result<()> {
        self.out.flush()
    }

    /// Lets a signal end the output here, between two of many results.
    pub(super) fn end_record(&mut self) -> Result<()> {
        streams::end_record(self.out)
    }

    /// Prints one of a board's solutions.
    pub(super) fn list(&mut self, answer: &Answer<'_, impl Cells>) -> Result<()> {
        self.next(answer).and_then(|()| self.end_record())
    }

    /// Prints the one result of a run, and says on standard error what that leaves unsaid.
    pub(super) fn only(&mut self, answer: &Answer<'_, impl Cells>) -> Result<()> {
        let best = match &answer.outcome {
            Outcome::Solved(best) => best,
            Outcome::Unsolvable { .. } if self.args.json => {
                self.note_all_lit("no solution");
                return self.json(answer);
            }
            Outcome::Unsolvable { .. } => {
                self.show_witness(answer);
                return Ok(());
            }
        };
        self.next(answer)?;
        self.flush()?;
        match best.stop().and_then(|_| search::shortfall(best)) {
            Some(shortfall) => report::note(&self.args.about_board(shortfall)),
            None if matches!(self.form, Form::Picture(_)) => {}
            None if self.args.json => self.note_all_lit(&answer.summary()),
            None => report::note(&self.args.about_board(answer.summary())),
        }
        Ok(())
    }

    /// A note only where no board was read.
    pub(super) fn note_all_lit(&self, text: &str) {
        self.args.assumed_board().inspect(|board| report::note(&format!("{board}: {text}")));
    }

    /// Prints one of several results.
    pub(super) fn next(&mut self, answer: &Answer<'_, impl Cells>) -> Result<()> {
        if self.args.json {
            return self.json(answer);
        }
        if std::mem::replace(&mut self.has_printed, true) {
            self.out.write_all(b"\n")?;
        }
        let Form::Picture(terminal) = self.form else { return self.plain(answer) };
        let Some(drawing) = terminal.draw(&answer.picture()) else {
            self.plain(answer)?;
            let summary = self.args.about_board(answer.summary());
            return self
                .out
                .line(format_args!("\n{summary} (too large to draw here; try --image)"));
        };
        if !answer.outcome.is_solved() {
            self.out.line("IMPOSSIBLE")?;
        }
        let sentence = self.args.about_board(answer.sentence());
        self.out.line(format_args!("{}\n{}\n{sentence}", drawing.grid, drawing.legend))
    }

    fn plain(&mut self, answer: &Answer<'_, impl Cells>) -> Result<()> {
        let Outcome::Solved(best) = &answer.outcome else {
            return self.out.write_all(b"IMPOSSIBLE\n");
        };
        let Form::Steps(most) = self.form else {
            return answer.view.print_presses(best.value(), self.out);
        };
        let pressed = best.value().marked();
        let place = |(row, col)| format!("row {}, column {}", row + 1, col + 1);
        let buttons: Box<dyn Iterator<Item = String>> = match answer.view.names(Mark::Press) {
            Some(names) => Box::new(names.shown(&pressed)),
            None => Box::new(pressed.iter_ones().map(place)),
        };
        best.value().repeated(buttons).take(most).try_for_each(|step| self.out.line(step))
    }

    fn json(&mut self, answer: &Answer<'_, impl Cells>) -> Result<()> {
        let ((marks, mark), view) = (answer.marks(), answer.view);
        let object = self
            .out
            .object()
            .optional("board", self.board)
            .optional("title", answer.title.filter(|_| self.args.batch))
            .field("solvable", &answer.outcome.is_solved());
        let Outcome::Solved(best) = &answer.outcome else {
            return marks.field(view, object, "witness", mark).end();
        };
        let object = marks
            .field(view, object, "presses", mark)
            .field("count", &best.weight())
            .optional("cost", answer.cost(best))
            .field("lower_bound", &search::shown(best.lower_bound()))
            .field("optimal", &best.is_optimal());
        match answer.solutions {
            Solutions::Nullity(nullity) => object.field("nullity", &nullity).end(),
            Solutions::Count(count) => object.field("solutions", count).end(),
        }
    }

    /// On standard error, since a board without a solution leaves standard output empty.
    fn show_witness(&self, answer: &Answer<'_, impl Cells>) {
        let ((witness, mark), view) = (answer.marks(), answer.view);
        let (marked, has_dials) =
            (witness.marked(), matches!(answer.solutions, Solutions::Count(_)));
        let label = if has_dials { "weights: " } else { "" };
        let shown = match view.names(mark) {
            Some(names) => (marked.count_ones() <= NAMED_WITNESS)
                .then(|| label.to_owned() + &witness.line(names)),
            None if marked.cells().len() > DRAWN_WITNESS => None,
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
            report::note("--json shows the whole witness");
        }
        report::note(match view.rules {
            _ if has_dials => {
                "a state may be mistyped, or the game may have other rules or another --target"
            }
            _ if self.args.game.is_named() => {
                "a name may be mistyped or missing, in the rules or among the lit ones"
            }
            Rules::Listed(_) => "a digit of the game ID may be mistyped",
            _ if self.args.size.is_some() => "the game may have another --move, or --wrap",
            _ => "a cell may be mistyped, or the game may have another --move, or --wrap",
        });
    }
}
