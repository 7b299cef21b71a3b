//! Boards as people draw them: lit cells, dark cells and holes, one board or many.
//!
//! Either every board has a line with its size, or none has. Only boards with sizes may have a
//! count above them.

use super::block::{Extent, Start};
use super::level::Level;
use super::preamble::{Preamble, sizes_of};
use super::scanner::{Number, SIDE, Scanner};
use crate::cells::grid::Grid;
use crate::cells::title::Pattern;
use crate::error::{Error, Result};
use crate::note::IS_TITLE;
use crate::text::lines::Line;
use crate::words::counted;

/// So many boards with sizes have to fit before the first is given.
const CONFIRMING: usize = 1 << 10;
const COUNT_HELP: &str = "remove it, or give each board a line `ROWS COLS`";

/// A reader of drawn boards.
pub(crate) struct Drawings {
    /// What each is read through. It keeps the symbols that the next is likely to use.
    grid: Grid,
    /// The boards so far, the rows of the first, and the width of the last.
    count: usize,
    first_height: usize,
    width: Option<usize>,
    has_sizes: bool,
    /// What the first line counts, with the error that names it. Where boards have no sizes, that
    /// line is a row such as `10`, and this is kept only as long as it fits as their count.
    promise: Option<(usize, Error)>,
}

impl Drawings {
    pub(crate) fn new(grid: Grid) -> Self {
        Self { grid, count: 0, first_height: 0, width: None, has_sizes: false, promise: None }
    }

    /// Whether later lines may yet show that the boards so far were misread.
    #[inline]
    pub(crate) fn is_open(&self, scanner: &Scanner<'_>) -> bool {
        if self.has_sizes {
            self.count < CONFIRMING
        } else {
            self.promise.is_some() || scanner.awaits_dark_cell()
        }
    }

    /// Reads a board, or a list of them of which all but the last go to the scanner's pack.
    /// `None` at the end of the input.
    #[inline]
    pub(crate) fn read(&mut self, scanner: &mut Scanner<'_>) -> Result<Option<Level>> {
        let extent = if scanner.rows.pack.is_some() { Extent::Pack } else { Extent::Grid };
        let (is_first, alphabet) = (self.width.is_none(), self.grid.alphabet);
        let is_clean = !is_first
            && !self.has_sizes
            && (scanner.rows.read_unspaced(&mut self.grid)
                || scanner.rows.read_clean(&mut self.grid));
        let mut bar_rows = None;
        if !is_clean {
            match scanner.start_grid(&alphabet, extent, is_first)? {
                Start::End => return self.finish(scanner).map(|()| None),
                Start::Json if !self.has_sizes => {
                    self.width = Some(0);
                    return scanner.json_levels(&alphabet).map(Some);
                }
                _ if is_first => self.read_preamble(scanner, extent)?,
                _ => {}
            }
            if self.has_sizes {
                // A title that starts with a digit is the true size, mistyped, if the rest goes wrong.
                let starts_with_digit = |line: &Line<'_>| line.text[0].is_ascii_digit();
                let doubt = scanner.first_doubt(|line| {
                    starts_with_digit(&line).then(|| line.unexpected("a size line"))
                });
                return self.read_sized(scanner).map(Some).map_err(|error| doubt.unwrap_or(error));
            }
            bar_rows = scanner.read_first_row(&mut self.grid)?;
        }
        scanner.read_block(&mut self.grid, bar_rows, extent)?;
        Ok(Some(self.take()))
    }

    /// Finds out whether the boards have sizes, and moves past any count.
    fn read_preamble(&mut self, scanner: &mut Scanner<'_>, extent: Extent) -> Result<()> {
        let alphabet = &self.grid.alphabet;
        let preamble = scanner.preamble(alphabet)?;
        if let Preamble::Count(count) | Preamble::RowOrCount(count) = preamble {
            let message = "expected a board, found what may be the count of the boards";
            self.promise = Some((count, scanner.rows.lines.line().refused(message)));
        }
        self.has_sizes = matches!(preamble, Preamble::Size | Preamble::Count(_));
        if let (Preamble::Count(_), Some((_, refusal))) = (preamble, &self.promise) {
            scanner.settle_titles();
            scanner.take_title();
            scanner.rows.lines.advance();
            scanner.start_grid(alphabet, extent, true)?;
            if !matches!(scanner.preamble(alphabet)?, Preamble::Size) {
                return Err(refusal.clone().with_help(COUNT_HELP));
            }
        }
        Ok(())
    }

    fn read_sized(&mut self, scanner: &mut Scanner<'_>) -> Result<Level> {
        scanner.settle_titles();
        let number = scanner.rows.lines.number();
        let [nrows, ncols] = match sizes_of(scanner.rows.lines.line()).map(|sizes| sizes.len()) {
            Some(1) => scanner.sizes([SIDE]).map(|[side]| [side; 2])?,
            Some(_) => scanner.sizes(Number::shape(1))?,
            None => return Err(scanner.rows.left_over("a size line, as the first board has")),
        };
        scanner.sized_grid([nrows, ncols], &mut self.grid).map_err(|error| {
            let count = if self.count > 0 {
                "; if the first line counts the boards, remove it"
            } else {
                ""
            };
            error.with_more_help(format!(
                "line {number} was read as the size, {nrows}x{ncols}{count}"
            ))
        })?;
        Ok(self.take())
    }

    #[inline]
    fn take(&mut self) -> Level {
        let (height, first) = (self.grid.nrows, self.first_height);
        // A count is a board of one row among taller ones, or makes the first taller than the rest.
        let fits = self.count == 0 || (first == 1 && height > 1) || height + 1 == first;
        self.promise.take_if(|(count, _)| !self.has_sizes && (!fits || self.count > *count));
        self.first_height = if self.count == 0 { height } else { first };
        (self.count, self.width) = (self.count + 1, self.grid.ncols);
        Level::take_from(&mut self.grid)
    }

    /// Checks what only the end of the input shows.
    pub(crate) fn finish(&self, scanner: &mut Scanner<'_>) -> Result<()> {
        let below = self.count - usize::from(self.first_height == 1 && !self.has_sizes);
        match self.promise.clone() {
            Some((count, error)) if self.has_sizes && count != below => {
                return Err(error
                    .with_help(format!("it does not fit the {} below", counted(below, "board"))));
            }
            Some((count, error)) if !self.has_sizes && count == below && self.count > 1 => {
                scanner.doubt(Some(error.with_help(COUNT_HELP)), "it is a row")?;
            }
            _ => {}
        }
        let rows = self.width.filter(|&width| width > 0 && !self.has_sizes);
        let rows = rows.map(|width| Pattern::new(self.grid.alphabet, width));
        scanner.doubt(scanner.first_doubt(|line| rows?.doubt(line)), IS_TITLE)?;
        scanner.settle_last_titles();
        scanner.expect_dark_cell()
    }
}
