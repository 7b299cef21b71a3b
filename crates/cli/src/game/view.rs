//! How a game's boards and presses are shown: as rows, or as names.

use std::io;

use flipsolve_io::{Mark, Names, Network, Rules};
use puzzles::{Digits, Spec};

use super::Cells;
use crate::streams::Output;

#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub(super) network: Option<&'a Network>,
    pub(crate) rules: &'a Rules,
    pub(crate) spec: &'a Spec,
}

impl<'a> View<'a> {
    /// The names of what these marks are on, if the game has names.
    pub(crate) fn names(self, mark: Mark) -> Option<&'a Names> {
        self.network
            .map(|network| if mark == Mark::Press { network.buttons() } else { network.lights() })
    }

    /// Rows of digits, or a line with the name of each single press.
    pub(crate) fn print_presses(self, presses: &impl Cells, out: &mut Output) -> io::Result<()> {
        let Some(names) = self.names(Mark::Press) else { return presses.print_rows(self, out) };
        presses.repeated(names.shown(&presses.marked())).try_for_each(|name| out.line(name))
    }

    /// Rows of digits, or a line that names the lights which are on.
    pub(crate) fn print_lights(self, lights: &impl Cells, out: &mut Output) -> io::Result<()> {
        match self.network {
            Some(network) => out.line(lights.line(network.lights())),
            None => lights.print_rows(self, out),
        }
    }

    /// For JSON: rows, or each name as often as its number says.
    pub(crate) fn listed(self, marks: &Digits, mark: Mark) -> Vec<String> {
        match self.names(mark) {
            Some(names) => marks.repeated(names.of(&marks.support())).map(String::from).collect(),
            None => marks.rows(self.rules.holes()).collect(),
        }
    }
}
