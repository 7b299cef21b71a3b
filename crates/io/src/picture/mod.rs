//! A board with some cells marked, drawn in text, as SVG or as PNG.

mod png;
mod svg;
pub(crate) mod text;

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
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Picture<'a> {
    lights: &'a Board,
    holes: Option<&'a Board>,
    marks: &'a Board,
    mark: Mark,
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

impl Mark {
    fn name(self) -> &'static str {
        match self {
            Self::Press => "press",
            Self::Witness => "marked",
        }
    }
}

/// What is drawn in one place.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Cell {
    Light { is_lit: bool, is_marked: bool },
    Hole,
}

impl<'a> Picture<'a> {
    /// The cells `marks` on top of `lights`.
    ///
    /// # Panics
    /// If the two differ in shape, or have no cells.
    pub fn new(lights: &'a Board, marks: &'a Board, mark: Mark) -> Self {
        assert!(!lights.cells().is_empty(), "a picture has at least one cell");
        Self { lights, holes: None, marks: same_shape(marks, lights), mark }
    }

    /// Leaves these places empty.
    ///
    /// # Panics
    /// If they differ in shape from the lights.
    pub fn holes(self, holes: Option<&'a Board>) -> Self {
        Self { holes: holes.map(|holes| same_shape(holes, self.lights)), ..self }
    }

    /// The number of rows.
    pub fn nrows(&self) -> usize {
        self.lights.nrows()
    }

    /// The number of columns.
    pub fn ncols(&self) -> usize {
        self.lights.ncols()
    }

    /// The cells of one row.
    fn row(&self, row: usize) -> impl Iterator<Item = Cell> {
        (row * self.ncols()..(row + 1) * self.ncols()).map(|index| {
            if self.holes.is_some_and(|holes| holes.cells().get(index)) {
                return Cell::Hole;
            }
            let (is_lit, is_marked) =
                (self.lights.cells().get(index), self.marks.cells().get(index));
            Cell::Light { is_lit, is_marked }
        })
    }
}

#[track_caller]
fn same_shape<'a>(layer: &'a Board, lights: &Board) -> &'a Board {
    let shape = |board: &Board| (board.nrows(), board.ncols());
    assert_eq!(shape(layer), shape(lights), "the layers of a picture have one shape");
    layer
}

/// How images look. Lengths are in fortieths of a cell.
mod look {
    use super::Mark;

    pub(super) type Colour = [u8; 3];

    pub(super) const CELL: usize = 40;
    /// The space between a tile and the edge of its cell.
    pub(super) const INSET: usize = 2;
    pub(super) const CORNER: usize = 7;
    /// A press is a disc of this radius, and a cell of a witness a diamond.
    pub(super) const DISC: usize = 8;
    pub(super) const DIAMOND: usize = 11;

    pub(super) const BACKGROUND: Colour = [0x14, 0x18, 0x24];
    pub(super) const TEXT: Colour = [0xc9, 0xd1, 0xe3];

    pub(super) fn tile(is_lit: bool) -> Colour {
        if is_lit { [0xff, 0xc8, 0x3d] } else { [0x2b, 0x33, 0x48] }
    }

    /// Dark on a lit tile and bright on a dark one, so that all four differ in grey too.
    pub(super) fn mark(mark: Mark, is_lit: bool) -> Colour {
        match (mark, is_lit) {
            (Mark::Press, true) => [0x12, 0x5a, 0xb8],
            (Mark::Press, false) => [0x5c, 0xb0, 0xff],
            (Mark::Witness, true) => [0xb8, 0x1c, 0x3a],
            (Mark::Witness, false) => [0xff, 0x70, 0x85],
        }
    }
}
