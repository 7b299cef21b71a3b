//! Pictures in text. Shapes carry the meaning, and colour only helps.
//!
//! ```text
//!     1  2  3          where that is too wide:
//! 1  [●] ●  ·          1  █ ● ·
//! 2   ● [·] ·          2  ● ▒ ·
//! ```

use anstyle::{AnsiColor, Style};

use super::{Cell, Mark, Picture};

const LIT: Style = AnsiColor::BrightYellow.on_default();
const FAINT: Style = Style::new().dimmed();
const PRESS: Style = AnsiColor::BrightCyan.on_default().bold();
const WITNESS: Style = AnsiColor::BrightRed.on_default().bold();

/// Past what a terminal remembers, a picture is no use.
const MOST_ROWS: usize = 10_000;
/// The columns that a cell may take, best first, each with the cells between two column numbers.
const PITCHES: [(usize, usize); 3] = [(3, 1), (2, 5), (1, 10)];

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
        Screen { width, has_colour }.draw(self)
    }
}

#[derive(Clone, Copy)]
struct Screen {
    width: usize,
    has_colour: bool,
}

impl Screen {
    fn draw(self, picture: &Picture<'_>) -> Option<TextDrawing> {
        let (nrows, ncols) = (picture.nrows(), picture.ncols());
        let margin = nrows.to_string().len();
        let fits = |&(pitch, _): &(usize, usize)| margin + 1 + ncols * pitch <= self.width;
        let (pitch, step) = PITCHES.into_iter().find(fits).filter(|_| nrows <= MOST_ROWS)?;

        // A number ends above the middle of its cell.
        let mut ruler = String::new();
        for col in (step..=ncols).step_by(step) {
            let width = margin + 1 + (col - 1) * pitch + pitch / 2 + 1 - ruler.len();
            ruler += &format!("{:>width$}", if step == 1 { col % 100 } else { col });
        }
        let mut grid = self.styled(FAINT, &ruler) + "\n";
        for row in 0..nrows {
            let mut line = self.styled(FAINT, &format!("{:>margin$} ", row + 1));
            picture.row(row).for_each(|cell| line += &self.cell(cell, picture.mark, pitch));
            grid.extend([line.trim_end(), "\n"]);
        }
        Some(TextDrawing { grid, legend: self.legend(picture.mark, pitch) })
    }

    fn legend(self, mark: Mark, pitch: usize) -> String {
        let sample = |is_lit, is_marked| {
            self.cell(Cell::Light { is_lit, is_marked }, mark, pitch).trim().to_owned()
        };
        let (lit, dark) = (sample(true, false), sample(false, false));
        format!(
            "{lit} lit   {dark} dark   {} {} {}",
            sample(true, true),
            sample(false, true),
            mark.name()
        )
    }

    /// One cell, `pitch` columns wide.
    fn cell(self, cell: Cell, mark: Mark, pitch: usize) -> String {
        let Cell::Light { is_lit, is_marked } = cell else { return " ".repeat(pitch) };
        let light = if is_lit { self.styled(LIT, "●") } else { self.styled(FAINT, "·") };
        let (style, [open, close]) = match mark {
            Mark::Press => (PRESS, ["[", "]"]),
            Mark::Witness => (WITNESS, ["<", ">"]),
        };
        let indent = if pitch > 1 { " " } else { "" };
        match (pitch, is_marked) {
            (3, true) => self.styled(style, open) + &light + &self.styled(style, close),
            (3, false) => format!(" {light} "),
            (_, true) => format!("{indent}{}", self.styled(style, if is_lit { "█" } else { "▒" })),
            (_, false) => format!("{indent}{light}"),
        }
    }

    fn styled(self, style: Style, text: &str) -> String {
        if self.has_colour { format!("{style}{text}{style:#}") } else { text.to_owned() }
    }
}

#[cfg(test)]
mod tests {
    use puzzles::Board;

    use super::*;

    fn drawn(width: usize, mark: Mark) -> Option<TextDrawing> {
        let board = |text: &str| text.parse::<Board>().unwrap();
        let (lights, marks) = (&board("11000\n10001"), &board("10000\n01000"));
        let picture = Picture { lights, holes: Some(&board("00010\n00000")), marks, mark };
        picture.text(width, false)
    }

    #[test]
    fn a_picture_tightens_until_it_fits() {
        let grid = |width| drawn(width, Mark::Press).map(|drawing| drawing.grid);
        assert_eq!(grid(17).unwrap(), "   1  2  3  4  5\n1 [●] ●  ·     ·\n2  ● [·] ·  ·  ●\n");
        assert_eq!(grid(16).unwrap(), "           5\n1  █ ● ·   ·\n2  ● ▒ · · ●\n");
        assert_eq!(grid(7).unwrap(), "\n1 █●· ·\n2 ●▒··●\n");
        assert_eq!(grid(6), None);
    }

    #[test]
    fn the_legend_shows_the_shapes_in_use() {
        assert_eq!(drawn(80, Mark::Press).unwrap().legend, "● lit   · dark   [●] [·] press");
        assert_eq!(drawn(12, Mark::Witness).unwrap().legend, "● lit   · dark   █ ▒ marked");
    }
}
