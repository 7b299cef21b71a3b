//! A board with some cells marked, drawn in text, as SVG or as PNG; and a network, as SVG.
//!
//! Both kinds of image have one [`look`] and one [`layout`].

mod dials;
mod layout;
mod look;
pub(crate) mod network;
mod png;
mod svg;
pub(crate) mod text;

use std::io;
use std::ops::Range;

use puzzles::{Board, Layout, Move, Size, Spec, Target};

use self::dials::Dials;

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
    size: Size,
    /// A picture has these or `dials`.
    lights: Option<&'a Board>,
    dials: Option<Dials<'a>>,
    /// Whether a set bit is a dark cell.
    is_inverted: bool,
    is_hexagonal: bool,
    holes: Option<&'a Board>,
    locked: Option<&'a Board>,
    ignored: Option<&'a Board>,
    marks: Option<(&'a Board, Mark)>,
    goal: Goal<'a>,
    spec: Option<&'a Spec>,
}

/// The lights that are to be left.
#[derive(Clone, Copy, Debug)]
enum Goal<'a> {
    Dark,
    Lit,
    Pattern(&'a Board),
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
    /// One of several states.
    State {
        state: u8,
        states: u8,
    },
}

/// What is drawn in a place that is no hole.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Cell {
    light: Light,
    mark: Option<Mark>,
    is_locked: bool,
    /// Whether it is to end lit, in a target that is a pattern.
    is_goal: bool,
}

impl Cell {
    const fn plain(light: Light) -> Self {
        Self { light, mark: None, is_locked: false, is_goal: false }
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
        Self { light, mark, is_locked: has(locked, index), is_goal: false }
    }
}

#[inline]
fn has(layer: Option<&Board>, index: usize) -> bool {
    layer.is_some_and(|layer| layer.cells().get(index))
}

/// The kinds of cell that a picture can have.
#[derive(Clone, Copy)]
struct Kinds {
    /// Their number, if the cells are dials.
    states: Option<u8>,
    mark: Option<Mark>,
    has_locked: bool,
    has_ignored: bool,
    has_goal: bool,
}

impl Kinds {
    fn all(self) -> impl Iterator<Item = Cell> {
        let states = |may_be: bool| [false].into_iter().chain(may_be.then_some(true));
        let lights = [Light::Dark, Light::Lit].into_iter();
        let lights: Vec<_> = match self.states {
            Some(states) => (0..states).map(|state| Light::State { state, states }).collect(),
            None => lights.chain(self.has_ignored.then_some(Light::Ignored)).collect(),
        };
        lights.into_iter().flat_map(move |light| {
            let marks = [None].into_iter().chain(self.mark.map(Some));
            marks.flat_map(move |mark| {
                states(self.has_locked).flat_map(move |is_locked| {
                    states(self.has_goal).map(move |is_goal| Cell {
                        light,
                        mark,
                        is_locked,
                        is_goal,
                    })
                })
            })
        })
    }

    /// A sample of each thing that needs explaining, with its name.
    fn legend(self) -> Vec<(Cell, &'static str)> {
        let dark = Cell::plain(Light::Dark);
        let mut legend = vec![(Cell::plain(Light::Lit), "lit"), (dark, "dark")];
        legend.extend(self.has_ignored.then_some((Cell::plain(Light::Ignored), "ignored")));
        legend.extend(self.has_locked.then_some((Cell { is_locked: true, ..dark }, "locked")));
        legend.extend(self.has_goal.then_some((Cell { is_goal: true, ..dark }, "to end lit")));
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
        Self { lights: Some(lights), ..Self::blank(lights.size()) }
    }

    fn blank(size: Size) -> Self {
        assert!(size.nrows > 0 && size.ncols > 0, "a picture has at least one cell");
        Self {
            size,
            lights: None,
            dials: None,
            is_inverted: false,
            is_hexagonal: false,
            holes: None,
            locked: None,
            ignored: None,
            marks: None,
            goal: Goal::Dark,
            spec: None,
        }
    }

    /// Fails if the board is too long for an image, as writing one would.
    pub fn check_size(&self) -> io::Result<()> {
        /// The pixels along a side that libpng opens.
        const LONGEST: usize = 1_000_000;
        /// Dials keep the size that their digits need.
        const MOST_DIALS: usize = 100;
        match self.nrows().max(self.ncols()) {
            side if self.dials.is_some() && side > MOST_DIALS => Err(io::Error::other(format!(
                "the board has a side of {side} cells, and digits are drawn on at most {MOST_DIALS}"
            ))),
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

    /// Shows the rules of a game: its holes, its locked and ignored cells, and hexagons for
    /// [`Move::Hex`]. An image also has its target, its move and its edges. As in Flip itself, a
    /// set bit of a game of Flip is a dark cell.
    pub fn rules(self, spec: &'a Spec) -> Self {
        let is_inverted = matches!(spec.layout, Layout::Flip(_));
        let uniform = |is_lit| if is_lit { Goal::Lit } else { Goal::Dark };
        let goal = match &spec.target {
            _ if self.dials.is_some() => Goal::Dark,
            Target::All(_) | Target::Same | Target::States { .. } => Goal::Dark,
            Target::Off => uniform(is_inverted),
            Target::On => Goal::Lit,
            Target::Drawn { lights, .. } => match lights.count_ones() {
                0 => uniform(is_inverted),
                all if all == lights.cells().len() => uniform(!is_inverted),
                // A target of another size is for `Spec::build` to refuse.
                _ if lights.size() != self.size => Goal::Dark,
                _ => Goal::Pattern(lights),
            },
        };
        let [holes, locked, ignored] =
            [&spec.holes, &spec.locked, &spec.ignored].map(|layer| self.layer(layer.as_ref()));
        let is_hexagonal = spec.step == Some(Move::Hex);
        Self { spec: Some(spec), is_inverted, is_hexagonal, holes, locked, ignored, goal, ..self }
    }

    /// The number of rows.
    pub fn nrows(&self) -> usize {
        self.size.nrows
    }

    /// The number of columns.
    pub fn ncols(&self) -> usize {
        self.size.ncols
    }

    #[track_caller]
    fn layer(&self, layer: Option<&'a Board>) -> Option<&'a Board> {
        let fits = layer.is_none_or(|layer| layer.size() == self.size);
        assert!(fits, "the layers of a picture have one shape");
        layer
    }

    fn kinds(&self) -> Kinds {
        if let Some(Dials { states, marks, .. }) = self.dials {
            let (states, mark) = (Some(states), marks.map(|(_, mark)| mark));
            return Kinds { states, mark, has_locked: false, has_ignored: false, has_goal: false };
        }
        let (has_locked, has_ignored) = (self.locked.is_some(), self.ignored.is_some());
        let has_goal = matches!(self.goal, Goal::Pattern(_));
        Kinds {
            states: None,
            mark: self.marks.map(|(_, mark)| mark),
            has_locked,
            has_ignored,
            has_goal,
        }
    }

    /// The cells of one row, with `None` for a hole.
    fn row(&self, row: usize) -> impl Iterator<Item = Option<Cell>> {
        self.row_part(row, 0..self.ncols())
    }

    fn row_part(&self, row: usize, cols: Range<usize>) -> impl Iterator<Item = Option<Cell>> {
        (row * self.ncols() + cols.start..row * self.ncols() + cols.end).map(|index| {
            if let Some(dials) = self.dials {
                return (!has(self.holes, index)).then(|| dials.cell(index));
            }
            let is_lit = has(self.lights, index) != self.is_inverted;
            let cell = Cell::at(index, is_lit, [self.locked, self.ignored], self.marks);
            let is_goal =
                matches!(self.goal, Goal::Pattern(it) if it.cells().get(index) != self.is_inverted);
            (!has(self.holes, index)).then_some(Cell { is_goal, ..cell })
        })
    }
}
