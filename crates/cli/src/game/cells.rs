//! What differs between showing cells of two states and cells of more.

use std::borrow::Cow;
use std::io;
use std::iter::repeat_n;

use flipsolve_io::{Mark, Names, NetworkPicture, Object, Picture, words};
use puzzles::{Board, Digits};

use super::View;
use crate::streams::{Output, Stdout};

type Json<'o> = Object<'o, Stdout>;
/// Presses or a witness.
pub(crate) type Marks<'a, C> = Option<(&'a C, Mark)>;

/// A board, its presses or its witness.
pub(crate) trait Cells {
    /// The cells that are not 0.
    fn marked(&self) -> Cow<'_, Board>;
    /// An item for each of those, as often as that cell says.
    fn repeated<T: Clone>(&self, items: impl Iterator<Item = T>) -> impl Iterator<Item = T>;
    /// The picture of a game on a grid.
    fn picture<'a>(&'a self, view: View<'a>, marks: Marks<'a, Self>) -> Picture<'a>;
    /// The picture of a game with names, if this is one and has a picture.
    fn network_picture<'a>(
        &'a self,
        view: View<'a>,
        marks: Marks<'a, Self>,
    ) -> Option<NetworkPicture<'a>>;
    fn print_rows(&self, view: View<'_>, out: &mut Output) -> io::Result<()>;
    /// A list of rows or of names.
    fn field<'o>(&self, view: View<'_>, json: Json<'o>, key: &str, mark: Mark) -> Json<'o>;
    /// The names of the marked cells on one line.
    fn line(&self, names: &Names) -> String;
    /// Why a witness proves that there is no solution.
    fn proof(&self, view: View<'_>) -> String;
}

impl Cells for Board {
    fn marked(&self) -> Cow<'_, Board> {
        Cow::Borrowed(self)
    }

    fn repeated<T: Clone>(&self, items: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
        items
    }

    fn picture<'a>(&'a self, view: View<'a>, marks: Marks<'a, Self>) -> Picture<'a> {
        let picture = Picture::of(self).rules(view.spec);
        marks.map_or(picture, |(marks, mark)| picture.marks(marks, mark))
    }

    fn network_picture<'a>(
        &'a self,
        view: View<'a>,
        marks: Marks<'a, Self>,
    ) -> Option<NetworkPicture<'a>> {
        let picture = NetworkPicture::new(view.network?, self)
            .locked(view.spec.locked.as_ref())
            .ignored(view.spec.ignored.as_ref());
        Some(marks.map_or(picture, |(marks, mark)| picture.marks(marks, mark)))
    }

    fn print_rows(&self, view: View<'_>, out: &mut Output) -> io::Result<()> {
        out.board(self, view.rules.holes())
    }

    #[inline]
    fn field<'o>(&self, view: View<'_>, json: Json<'o>, key: &str, mark: Mark) -> Json<'o> {
        match view.names(mark) {
            Some(names) => json.field(key, &Vec::from_iter(names.of(self))),
            None => json.board(key, self, view.rules.holes()),
        }
    }

    fn line(&self, names: &Names) -> String {
        names.line(self)
    }

    fn proof(&self, view: View<'_>) -> String {
        words::witness(self, view.network.is_some())
    }
}

impl Cells for Digits {
    fn marked(&self) -> Cow<'_, Board> {
        Cow::Owned(self.support())
    }

    fn repeated<T: Clone>(&self, items: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
        let counts = self.cells().iter().filter(|&&count| count != 0);
        items.zip(counts).flat_map(|(item, &count)| repeat_n(item, count.into()))
    }

    fn picture<'a>(&'a self, view: View<'a>, marks: Marks<'a, Self>) -> Picture<'a> {
        Picture::of_dials(self, view.spec, marks)
    }

    fn network_picture<'a>(&self, _: View<'a>, _: Marks<'a, Self>) -> Option<NetworkPicture<'a>> {
        None
    }

    fn print_rows(&self, view: View<'_>, out: &mut Output) -> io::Result<()> {
        self.rows(view.rules.holes()).try_for_each(|row| out.line(row))
    }

    fn field<'o>(&self, view: View<'_>, json: Json<'o>, key: &str, mark: Mark) -> Json<'o> {
        json.field(key, &view.listed(self, mark))
    }

    fn line(&self, names: &Names) -> String {
        names.line_of_states(self)
    }

    fn proof(&self, view: View<'_>) -> String {
        words::weighted_witness(view.spec.states)
    }
}
