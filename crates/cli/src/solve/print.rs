//! An answer as JSON, as a picture on a terminal, or as plain rows.

use std::io::{Result, Write};

use flipsolve_io::{Mark, Picture};
use puzzles::Outcome;

use super::Answer;
use crate::streams::{Output, Terminal};
use crate::{report, search};

/// The most cells of a witness that is drawn on standard error. A larger one would bury the rest.
const DRAWN_WITNESS: usize = 1 << 14;

impl Answer<'_> {
    pub(super) fn picture(&self) -> Picture<'_> {
        let (marks, mark) = match &self.outcome {
            Outcome::Solved(best) => (best.value(), Mark::Press),
            Outcome::Unsolvable { witness } => (witness, Mark::Witness),
        };
        Picture::new(&self.level.lights, marks, mark).holes(self.level.rules.holes())
    }

    /// A few words, for a caption.
    pub(super) fn summary(&self) -> String {
        let Outcome::Solved(best) = &self.outcome else { return "no solution".to_owned() };
        let (count, noun) = (best.weight(), if best.weight() == 1 { "press" } else { "presses" });
        match (self.nullity, best.is_optimal()) {
            (0, _) => format!("{count} {noun}, the only solution"),
            (_, true) => format!("{count} {noun}, proven fewest"),
            (_, false) => format!("{count} {noun}, not proven fewest"),
        }
    }

    /// The summary, with what a witness means.
    fn sentence(&self) -> String {
        let Outcome::Unsolvable { witness } = &self.outcome else { return self.summary() };
        match witness.count_ones() {
            1 => "no solution: the marked cell must change, but no press toggles it".to_owned(),
            count => format!(
                "no solution: an odd number of the {count} marked cells must change,\n\
                 but every press toggles an even number of them"
            ),
        }
    }
}

pub(super) struct Printer<'a> {
    out: &'a mut Output,
    is_json: bool,
    terminal: Option<Terminal>,
    /// The board that the coming results are for, where a board has several.
    board: Option<usize>,
    has_printed: bool,
}

impl<'a> Printer<'a> {
    pub(super) fn new(out: &'a mut Output, is_json: bool) -> Self {
        Self { out, is_json, terminal: Terminal::stdout(), board: None, has_printed: false }
    }

    /// Says which board the coming results are for, where a board has several.
    pub(super) fn begin_board(&mut self, number: usize) -> Result<()> {
        if self.is_json {
            self.board = Some(number);
            return Ok(());
        }
        let gap = if std::mem::take(&mut self.has_printed) { "\n" } else { "" };
        self.out.line(format_args!("{gap}Board {number}"))
    }

    pub(super) fn flush(&mut self) -> Result<()> {
        self.out.flush()
    }

    /// Prints the one result of a run, and says on standard error what that leaves unsaid.
    pub(super) fn only(&mut self, answer: &Answer<'_>) -> Result<()> {
        let best = match &answer.outcome {
            Outcome::Solved(best) => best,
            Outcome::Unsolvable { .. } if self.is_json => return self.json(answer),
            Outcome::Unsolvable { .. } => {
                show_witness(answer);
                return Ok(());
            }
        };
        self.next(answer)?;
        self.flush()?;
        match best.stop().and_then(|_| search::shortfall(best)) {
            Some(shortfall) => report::note(&shortfall),
            None if self.is_json || self.terminal.is_some() => {}
            None => report::note(&answer.summary()),
        }
        Ok(())
    }

    /// Prints one of several results.
    pub(super) fn next(&mut self, answer: &Answer<'_>) -> Result<()> {
        if self.is_json {
            return self.json(answer);
        }
        if std::mem::replace(&mut self.has_printed, true) {
            self.out.write_all(b"\n")?;
        }
        let Some(terminal) = self.terminal else { return self.plain(answer) };
        let Some(drawing) = terminal.draw(&answer.picture()) else {
            self.plain(answer)?;
            let summary = answer.summary();
            return self
                .out
                .line(format_args!("\n{summary} (too large to draw here; try --image)"));
        };
        if !answer.outcome.is_solved() {
            self.out.line("IMPOSSIBLE")?;
        }
        self.out.line(format_args!("{}\n{}\n{}", drawing.grid, drawing.legend, answer.sentence()))
    }

    fn plain(&mut self, answer: &Answer<'_>) -> Result<()> {
        match &answer.outcome {
            Outcome::Solved(best) => self.out.board(best.value(), answer.level.rules.holes()),
            Outcome::Unsolvable { .. } => self.out.write_all(b"IMPOSSIBLE\n"),
        }
    }

    fn json(&mut self, answer: &Answer<'_>) -> Result<()> {
        let holes = answer.level.rules.holes();
        let object = self
            .out
            .object()
            .optional("board", self.board)
            .field("solvable", &answer.outcome.is_solved());
        match &answer.outcome {
            Outcome::Unsolvable { witness } => object.board("witness", witness, holes),
            Outcome::Solved(best) => object
                .board("presses", best.value(), holes)
                .field("count", &best.weight())
                .field("lower_bound", &best.lower_bound())
                .field("optimal", &best.is_optimal())
                .field("nullity", &answer.nullity),
        }
        .end()
    }
}

/// On standard error, since a board without a solution leaves standard output empty.
fn show_witness(answer: &Answer<'_>) {
    let picture = answer.picture();
    let is_small = answer.level.lights.cells().len() <= DRAWN_WITNESS;
    let drawing = is_small.then(|| Terminal::stderr().draw(&picture)).flatten();
    if let Some(drawing) = &drawing {
        // If standard error fails, there is nobody left to tell.
        drop(writeln!(anstream::stderr(), "{}\n{}", drawing.grid, drawing.legend));
    }
    report::note(&answer.sentence());
    if drawing.is_none() {
        report::note("--json or --image shows the marked cells");
    }
}
