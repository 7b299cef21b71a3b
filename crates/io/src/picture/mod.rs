//! A board with some cells marked, drawn in text, as SVG or as PNG; and a network, as SVG.
//!
//! Both kinds of image have one [`look`] and one [`layout`].

mod layout;
mod look;
pub(crate) mod network;
mod png;
mod svg;
pub(crate) mod text;

use std::io;
use std::ops::Range;

use puzzles::Board;

/// A board with some cells marked.
///
/// ```
/// use flipsolve_io::{Mark, Picture};
/// use puzzles::Board;
///
/// let (lights, presses): (Board, Board) = ("110".parse()?, "100".parse()?);
/// let picture = Picture::new(&lights, &presses, Mark::Press);
/// assert_eq!(picture.text(80, false).unwrap().grid, "   1  2  3\n1 [●] ●  ·\n");
///
/// let mut svg = Vec::new();
/// picture.write_svg("1 press", &mut svg)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Panics
/// Each method that adds a layer panics if that differs in shape from the lights.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Picture<'a> {
    lights: &'a Board,
    /// Whether a set bit is a dark cell.
    is_inverted: bool,
    is_hexagonal: bool,
    holes: Option<&'a Board>,
    locked: Option<&'a Board>,
    ignored: Option<&'a Board>,
    marks: Option<(&'a Board, Mark)>,
}

/// What the marked cells of a [`Picture`] are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mark {
    /// Buttons to press.
    Press,
    /// Cells that show the board to have no solution.
    Witness,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Light {
    Dark,
    Lit,
    Ignored,
}

/// What is drawn in a place that is no hole.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Cell {
    light: Light,
    mark: Option<Mark>,
    is_locked: bool,
}

impl Cell {
    const fn plain(light: Light) -> Self {
        Self { light, mark: None, is_locked: false }
    }

    /// The cell at `index` of these layers.
    #[inline]
    fn at(
        index: usize,
        is_lit: bool,
        [locked, ignored]: [Option<&Board>; 2],
        marks: Option<(&Board, Mark)>,
    ) -> Self {
        let light = match is_lit {
            _ if has(ignored, index) => Light::Ignored,
            true => Light::Lit,
            false => Light::Dark,
        };
        let mark = marks.and_then(|(marks, mark)| marks.cells().get(index).then_some(mark));
        Self { light, mark, is_locked: has(locked, index) }
    }
}

#[inline]
fn has(layer: Option<&Board>, index: usize) -> bool {
    layer.is_some_and(|layer| layer.cells().get(index))
}

/// The kinds of cell that a picture can have.
#[derive(Clone, Copy)]
struct Kinds {
    mark: Option<Mark>,
    has_locked: bool,
    has_ignored: bool,
}

impl Kinds {
    fn all(self) -> impl Iterator<Item = Cell> {
        let lights = [Light::Dark, Light::Lit].into_iter();
        let lights = lights.chain(self.has_ignored.then_some(Light::Ignored));
        lights.flat_map(move |light| {
            let marks = [None].into_iter().chain(self.mark.map(Some));
            marks.flat_map(move |mark| {
                let locks = [false].into_iter().chain(self.has_locked.then_some(true));
                locks.map(move |is_locked| Cell { light, mark, is_locked })
            })
        })
    }

    /// A sample of each thing that needs explaining, with its name.
    fn legend(self) -> Vec<(Cell, &'static str)> {
        let dark = Cell::plain(Light::Dark);
        let mut legend = vec![(Cell::plain(Light::Lit), "lit"), (dark, "dark")];
        legend.extend(self.has_ignored.then_some((Cell::plain(Light::Ignored), "ignored")));
        legend.extend(self.has_locked.then_some((Cell { is_locked: true, ..dark }, "locked")));
        let name = if self.mark == Some(Mark::Press) { "press" } else { "marked" };
        legend.extend(self.mark.map(|_| (Cell { mark: self.mark, ..dark }, name)));
        legend
    }
}

impl<'a> Picture<'a> {
    /// These lights alone.
    ///
    /// # Panics
    /// If there are no cells.
    pub fn of(lights: &'a Board) -> Self {
        assert!(!lights.cells().is_empty(), "a picture has at least one cell");
        let (holes, locked, ignored, marks) = (None, None, None, None);
        Self { lights, is_inverted: false, is_hexagonal: false, holes, locked, ignored, marks }
    }

    /// Fails if the board is too long for an image, as writing one would.
    pub fn check_size(&self) -> io::Result<()> {
        /// The pixels along a side that libpng opens.
        const LONGEST: usize = 1_000_000;
        match self.nrows().max(self.ncols()) {
            ..=LONGEST => Ok(()),
            side => Err(io::Error::other(format!(
                "the board has a side of {side} cells, and viewers open at most {LONGEST}"
            ))),
        }
    }

    /// The cells `marks` on top of `lights`.
    pub fn new(lights: &'a Board, marks: &'a Board, mark: Mark) -> Self {
        Self::of(lights).marks(marks, mark)
    }

    /// Marks these cells.
    pub fn marks(self, marks: &'a Board, mark: Mark) -> Self {
        Self { marks: self.layer(Some(marks)).map(|marks| (marks, mark)), ..self }
    }

    /// Leaves these places empty.
    pub fn holes(self, holes: Option<&'a Board>) -> Self {
        Self { holes: self.layer(holes), ..self }
    }

    /// Shows that these buttons cannot be pressed, where there is room.
    pub fn locked(self, locked: Option<&'a Board>) -> Self {
        Self { locked: self.layer(locked), ..self }
    }

    /// Shows these cells as neither lit nor dark.
    pub fn ignored(self, ignored: Option<&'a Board>) -> Self {
        Self { ignored: self.layer(ignored), ..self }
    }

    /// Draws hexagons, each row half a cell to the right of the one above, as
    /// [`Move::Hex`](puzzles::Move::Hex) has them.
    pub fn hexagonal(self, is_hexagonal: bool) -> Self {
        Self { is_hexagonal, ..self }
    }

    /// Draws a set bit as a dark cell.
    pub(crate) fn inverted(self, is_inverted: bool) -> Self {
        Self { is_inverted, ..self }
    }

    /// The number of rows.
    pub fn nrows(&self) -> usize {
        self.lights.nrows()
    }

    /// The number of columns.
    pub fn ncols(&self) -> usize {
        self.lights.ncols()
    }

    #[track_caller]
    fn layer(&self, layer: Option<&'a Board>) -> Option<&'a Board> {
        let shape = |board: &Board| (board.nrows(), board.ncols());
        let fits = layer.is_none_or(|layer| shape(layer) == shape(self.lights));
        assert!(fits, "the layers of a picture have one shape");
        layer
    }

    fn kinds(&self) -> Kinds {
        let (has_locked, has_ignored) = (self.locked.is_some(), self.ignored.is_some());
        Kinds { mark: self.marks.map(|(_, mark)| mark), has_locked, has_ignored }
    }

    /// The cells of one row, with `None` for a hole.
    fn row(&self, row: usize) -> impl Iterator<Item = Option<Cell>> {
        self.row_part(row, 0..self.ncols())
    }

    fn row_part(&self, row: usize, cols: Range<usize>) -> impl Iterator<Item = Option<Cell>> {
        (row * self.ncols() + cols.start..row * self.ncols() + cols.end).map(|index| {
            let is_lit = self.lights.cells().get(index) != self.is_inverted;
            let cell = Cell::at(index, is_lit, [self.locked, self.ignored], self.marks);
            (!has(self.holes, index)).then_some(cell)
        })
    }
}
