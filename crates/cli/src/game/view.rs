//! How a game's boards and presses are shown: as rows, as names, or as a picture.

use std::io;

use flipsolve_io::{Mark, Names, Network, NetworkPicture, Object, Picture, Rules};
use puzzles::{Board, Spec};

use crate::streams::{Output, Stdout};

/// Presses or a witness.
type Marks<'a> = Option<(&'a Board, Mark)>;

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

    /// The picture of a game on a grid.
    pub(crate) fn picture(self, lights: &'a Board, marks: Marks<'a>) -> Picture<'a> {
        let picture = Picture::of(lights).rules(self.spec);
        marks.map_or(picture, |(marks, mark)| picture.marks(marks, mark))
    }

    /// The picture of a game with names, if this is one.
    pub(crate) fn network_picture(
        self,
        lights: &'a Board,
        marks: Marks<'a>,
    ) -> Option<NetworkPicture<'a>> {
        let picture = NetworkPicture::new(self.network?, lights)
            .locked(self.spec.locked.as_ref())
            .ignored(self.spec.ignored.as_ref());
        Some(marks.map_or(picture, |(marks, mark)| picture.marks(marks, mark)))
    }

    /// Rows of digits, or a name a line.
    pub(crate) fn print_presses(self, presses: &Board, out: &mut Output) -> io::Result<()> {
        match self.names(Mark::Press) {
            Some(names) => names.shown(presses).try_for_each(|name| out.line(name)),
            None => out.board(presses, self.rules.holes()),
        }
    }

    /// Rows of digits, or a line that names the lights which are on.
    pub(crate) fn print_lights(self, lights: &Board, out: &mut Output) -> io::Result<()> {
        match self.network {
            Some(network) => out.line(network.lights().line(lights)),
            None => out.board(lights, self.rules.holes()),
        }
    }

    /// A list of rows or of names.
    #[inline]
    pub(crate) fn field<'o>(
        self,
        object: Object<'o, Stdout>,
        key: &str,
        marks: &Board,
        mark: Mark,
    ) -> Object<'o, Stdout> {
        match self.names(mark) {
            Some(names) => object.field(key, &names.of(marks).collect::<Vec<_>>()),
            None => object.board(key, marks, self.rules.holes()),
        }
    }
}
