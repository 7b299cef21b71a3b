//! What the commands share for cells of more than two states: refusals, and how digits are shown.

use std::io;

use flipsolve_io::{Mark, Picture};
use puzzles::Digits;

use super::View;
use crate::exit::{Failure, Result};
use crate::streams::Output;

/// Refuses the first of these options that was given.
pub(crate) fn refuse_options(given: &[(&str, bool)], cause: &str) -> Result<()> {
    given.iter().find(|(_, is_given)| *is_given).map_or(Ok(()), |(flag, _)| {
        Err(Failure::refused(format_args!("{flag} does not go with {cause}")))
    })
}

/// The cause for which most options are refused.
pub(crate) const MANY_STATES: &str = "--states above 2";

impl<'a> View<'a> {
    pub(crate) fn dial_picture(
        self,
        board: &'a Digits,
        marks: Option<(&'a Digits, Mark)>,
    ) -> Picture<'a> {
        Picture::of_dials(board, self.spec, marks)
    }

    /// Rows of digits, or a name for each single press.
    pub(crate) fn print_digits(self, presses: &Digits, out: &mut Output) -> io::Result<()> {
        match self.names(Mark::Press) {
            Some(names) => {
                let support = presses.support();
                repeated(names.shown(&support), presses).try_for_each(|name| out.line(name))
            }
            None => presses.rows(self.rules.holes()).try_for_each(|row| out.line(row)),
        }
    }

    /// For JSON: rows, or each name as often as its number says.
    pub(crate) fn listed(self, marks: &Digits, mark: Mark) -> Vec<String> {
        match self.names(mark) {
            Some(names) => repeated(names.of(&marks.support()), marks).map(String::from).collect(),
            None => marks.rows(self.rules.holes()).collect(),
        }
    }
}

/// An item for each cell that is not 0, as often as that cell says.
fn repeated<T: Clone>(items: impl Iterator<Item = T>, counts: &Digits) -> impl Iterator<Item = T> {
    let counts = counts.cells().iter().filter(|&&count| count != 0);
    items.zip(counts).flat_map(|(item, &count)| std::iter::repeat_n(item, count.into()))
}
