//! Pictures in text. Shapes carry the meaning, and colour only helps.
//!
//! ```text
//!     1  2  3          where that is too wide:          hexagons:
//! 1  [●] ●  ·          1  █ ● ·                         1 [⬢]  ⬢   ⬡
//! 2   ● [·] ·          2  ● ▒ ·                           2  ⬢  [⬡]  ⬡
//! ```

use anstyle::{AnsiColor, Style};

use super::{Cell, Kinds, Light, Mark, Picture};

const LIT: Style = AnsiColor::BrightYellow.on_default();
const FAINT: Style = Style::new().dimmed();
const PRESS: Style = AnsiColor::BrightCyan.on_default().bold();
const WITNESS: Style = AnsiColor::BrightRed.on_default().bold();
/// The states after 0 take these in turn.
const STATES: [AnsiColor; 5] = [
    AnsiColor::BrightYellow,
    AnsiColor::BrightGreen,
    AnsiColor::BrightMagenta,
    AnsiColor::BrightBlue,
    AnsiColor::BrightWhite,
];

/// Past what a terminal remembers, a picture is no use.
const MOST_ROWS: usize = 10_000;
/// The columns that a cell may take, best first, each with the cells between two column numbers.
const PITCHES: &[(usize, usize)] = &[(3, 1), (2, 5), (1, 10)];
/// A row of hexagons moves by half a cell, so their pitch is even.
const HEX_PITCHES: &[(usize, usize)] = &[(4, 1), (2, 5)];
/// The narrowest cell with room for brackets.
const ROOMY: usize = 3;

/// A [`Picture`] in text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextDrawing {
    /// Whole lines, with the rows and columns numbered from 1.
    pub grid: String,
    /// One line, without its end, that explains the shapes.
    pub legend: String,
}

impl Picture<'_> {
    /// The roomiest drawing that fits `width` columns, if one does. Colours are ANSI escapes.
    pub fn text(&self, width: usize, has_colour: bool) -> Option<TextDrawing> {
        let (nrows, ncols, is_hexagonal) = (self.nrows(), self.ncols(), self.is_hexagonal);
        let margin = nrows.to_string().len();
        let slant = |pitch: usize| if is_hexagonal { pitch / 2 } else { 0 };
        let fits = |&(pitch, _): &(usize, usize)| {
            margin + 1 + ncols * pitch + (nrows - 1) * slant(pitch) <= width
        };
        let pitches = match self.dials {
            // A state and its mark, with or without brackets.
            Some(_) if self.locked.is_some() => &[(6, 1)],
            Some(_) => &[(4, 1)],
            None if is_hexagonal => HEX_PITCHES,
            None => PITCHES,
        };
        let (pitch, step) = pitches.iter().copied().find(fits).filter(|_| nrows <= MOST_ROWS)?;
        let pen = Pen { pitch, is_hexagonal, has_colour };

        // A number ends above the middle of its cell, or where a slanting column would go on.
        let mut ruler = String::new();
        let first_end = margin + 2 + usize::from(pitch > 1) - slant(pitch);
        for col in (step..=ncols).step_by(step) {
            let width = first_end + (col - 1) * pitch - ruler.len();
            ruler += &format!("{:>width$}", if step == 1 { col % 100 } else { col });
        }
        let mut grid = pen.styled(FAINT, &ruler) + "\n";
        for row in 0..nrows {
            let margin = margin + row * slant(pitch);
            let mut line = pen.styled(FAINT, &format!("{:>margin$} ", row + 1));
            for (index, cell) in (row * ncols..).zip(self.row(row)) {
                line += &match self.dials.zip(cell) {
                    Some((dials, cell)) => pen.dial(cell, self.face(dials, index)),
                    None => pen.cell(cell),
                };
            }
            grid.extend([line.trim_end(), "\n"]);
        }
        let legend = self.dials.map_or_else(|| pen.legend(self.kinds()), |it| self.face_legend(it));
        Some(TextDrawing { grid, legend })
    }
}

#[derive(Clone, Copy)]
struct Pen {
    pitch: usize,
    is_hexagonal: bool,
    has_colour: bool,
}

impl Pen {
    fn legend(self, kinds: Kinds) -> String {
        let sample = |cell| self.cell(Some(cell)).trim().to_owned();
        let entry = |(cell, name): (Cell, &str)| match cell.mark.is_some() || cell.is_locked {
            true => {
                format!("{} {} {name}", sample(Cell { light: Light::Lit, ..cell }), sample(cell))
            }
            false => format!("{} {name}", sample(cell)),
        };
        let has_locked = kinds.has_locked && self.pitch >= ROOMY;
        let shown = Kinds { has_locked, has_goal: false, ..kinds };
        shown.legend().into_iter().map(entry).collect::<Vec<_>>().join("   ")
    }

    /// A cell of several states, a pitch wide.
    fn dial(self, cell: Cell, (state, mark): (String, Option<String>)) -> String {
        let style = match cell.light {
            Light::State { state: state @ 1.., .. } => {
                STATES[usize::from(state - 1) % STATES.len()].on_default()
            }
            _ => FAINT,
        };
        let (state, mark) = (format!("{state:>2}"), mark.unwrap_or_default());
        let gap = " ".repeat(self.pitch - state.len() - mark.len());
        let marked = if cell.mark == Some(Mark::Press) { PRESS } else { WITNESS };
        self.styled(style, &state) + &self.styled(marked, &mark) + &gap
    }

    /// One cell or a hole, a pitch wide.
    fn cell(self, cell: Option<Cell>) -> String {
        let Some(Cell { light, mark, is_locked, .. }) = cell else { return " ".repeat(self.pitch) };
        let plain = match (light, self.is_hexagonal) {
            (Light::Lit, false) => self.styled(LIT, "●"),
            (Light::Lit, true) => self.styled(LIT, "⬢"),
            (Light::Dark, false) => self.styled(FAINT, "·"),
            (Light::Dark, true) => self.styled(FAINT, "⬡"),
            (Light::Ignored | Light::State { .. }, _) => self.styled(FAINT, "?"),
        };
        // The brackets around a roomy cell, and what a tight one is when lit and when dark.
        let (style, [open, close], tight) = match mark {
            Some(Mark::Press) => (PRESS, ["[", "]"], Some(["█", "▒"])),
            Some(Mark::Witness) => (WITNESS, ["<", ">"], Some(["◆", "◇"])),
            None if is_locked => (FAINT, ["(", ")"], None),
            None => (Style::new(), [" ", " "], None),
        };
        if self.pitch >= ROOMY {
            let gap = " ".repeat(self.pitch - ROOMY);
            return self.styled(style, open) + &plain + &self.styled(style, close) + &gap;
        }
        let marked = tight
            .map(|[lit, dark]| self.styled(style, if light == Light::Lit { lit } else { dark }));
        " ".repeat(self.pitch - 1) + &marked.unwrap_or(plain)
    }

    fn styled(self, style: Style, text: &str) -> String {
        if self.has_colour { format!("{style}{text}{style:#}") } else { text.to_owned() }
    }
}

#[cfg(test)]
mod tests {
    use puzzles::{Board, Move, Spec};

    use super::*;

    fn board(text: &str) -> Board {
        text.parse().unwrap()
    }

    fn drawn(width: usize, mark: Mark, is_hexagonal: bool) -> Option<TextDrawing> {
        let (lights, marks, holes) =
            (board("11000\n10001"), board("10000\n01000"), board("00010\n00000"));
        let step = is_hexagonal.then_some(Move::Hex);
        let spec = Spec { holes: Some(holes), step, ..Spec::new(lights.size()) };
        Picture::new(&lights, &marks, mark).rules(&spec).text(width, false)
    }

    #[test]
    fn a_picture_tightens_until_it_fits() {
        let grid = |width| drawn(width, Mark::Press, false).map(|drawing| drawing.grid);
        assert_eq!(grid(17).unwrap(), "   1  2  3  4  5\n1 [●] ●  ·     ·\n2  ● [·] ·  ·  ●\n");
        assert_eq!(grid(16).unwrap(), "           5\n1  █ ● ·   ·\n2  ● ▒ · · ●\n");
        assert_eq!(grid(7).unwrap(), "\n1 █●· ·\n2 ●▒··●\n");
        assert_eq!(grid(6), None);
    }

    #[test]
    fn each_row_of_hexagons_lies_half_a_cell_further_right() {
        let grid = |width| drawn(width, Mark::Press, true).map(|drawing| drawing.grid);
        let roomy = " 1   2   3   4   5\n1 [⬢]  ⬢   ⬡       ⬡\n  2  ⬢  [⬡]  ⬡   ⬡   ⬢\n";
        assert_eq!(grid(24).unwrap(), roomy);
        assert_eq!(grid(13).unwrap(), "          5\n1  █ ⬢ ⬡   ⬡\n 2  ⬢ ▒ ⬡ ⬡ ⬢\n");
        assert_eq!(grid(12), None);
    }

    #[test]
    fn the_legend_shows_the_shapes_in_use() {
        let legend = |width, mark| drawn(width, mark, false).unwrap().legend;
        assert_eq!(legend(80, Mark::Press), "● lit   · dark   [●] [·] press");
        assert_eq!(legend(12, Mark::Witness), "● lit   · dark   ◆ ◇ marked");

        let (lights, locked, ignored) = (board("110"), board("100"), board("001"));
        let spec =
            Spec { locked: Some(locked), ignored: Some(ignored), ..Spec::new(lights.size()) };
        let level = Picture::of(&lights).rules(&spec);
        let TextDrawing { grid, legend } = level.text(80, false).unwrap();
        assert_eq!(grid, "   1  2  3\n1 (●) ●  ?\n");
        assert_eq!(legend, "● lit   · dark   ? ignored   (●) (·) locked");
    }
}
