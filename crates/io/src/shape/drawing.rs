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
use crate::error::{Error, Place, Result};
use crate::note::IS_TITLE;
use crate::quote::counted;

/// A reader of drawn boards.
pub(crate) struct Drawings {
    /// What each is read through. It keeps the symbols that the next is likely to use.
    grid: Grid,
    /// The width of the last board, if there was one.
    width: Option<usize>,
    has_sizes: bool,
    /// The boards that have been read below their sizes, and how many a first line promised.
    sized: usize,
    count: Option<Count>,
    /// A first line such as `10`, which is a row unless it counts the boards.
    pub(crate) maybe_count: Option<Count>,
}

/// A line that counts the boards.
pub(crate) struct Count {
    pub(crate) boards: usize,
    file: String,
    place: Place,
}

impl Count {
    fn here(scanner: &Scanner<'_>, boards: usize) -> Self {
        let line = scanner.rows.lines.line();
        let place = Place::within(line.number, line.text, 0..line.text.len());
        Self { boards, file: line.file.to_owned(), place }
    }

    fn error(&self, message: impl std::fmt::Display) -> Error {
        Error::new(&self.file, Some(self.place.clone()), message)
    }

    /// The refusal of a count above boards that have no sizes.
    pub(crate) fn refusal(&self) -> Error {
        self.error("expected a board, found what may be the count of the boards")
            .with_help("remove it, or give each board a line `ROWS COLS`")
    }
}

impl Drawings {
    pub(crate) fn new(grid: Grid) -> Self {
        Self { grid, width: None, has_sizes: false, sized: 0, count: None, maybe_count: None }
    }

    pub(crate) fn has_sizes(&self) -> bool {
        self.has_sizes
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
                return self.read_sized(scanner).map(Some);
            }
            bar_rows = scanner.read_first_row(&mut self.grid)?;
        }
        scanner.read_block(&mut self.grid, bar_rows, extent)?;
        Ok(Some(self.take()))
    }

    /// Finds out whether the boards have sizes, and moves past any count.
    fn read_preamble(&mut self, scanner: &mut Scanner<'_>, extent: Extent) -> Result<()> {
        let alphabet = &self.grid.alphabet;
        match scanner.preamble(alphabet)? {
            Preamble::Row => {}
            Preamble::RowOrCount(boards) => self.maybe_count = Some(Count::here(scanner, boards)),
            Preamble::Size => self.has_sizes = true,
            Preamble::Count(boards) => {
                let count = Count::here(scanner, boards);
                scanner.settle_titles();
                scanner.take_title();
                scanner.rows.lines.advance();
                scanner.start_grid(alphabet, extent, true)?;
                if !matches!(scanner.preamble(alphabet)?, Preamble::Size) {
                    return Err(count.refusal());
                }
                (self.has_sizes, self.count) = (true, Some(count));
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
            error.with_more_help(format!("line {number} was read as the size, {nrows}x{ncols}"))
        })?;
        self.sized += 1;
        Ok(self.take())
    }

    fn take(&mut self) -> Level {
        self.width = self.grid.ncols;
        Level::take_from(&mut self.grid)
    }

    /// Checks what only the end of the input shows.
    pub(crate) fn finish(&self, scanner: &mut Scanner<'_>) -> Result<()> {
        if let Some(count) = self.count.as_ref().filter(|count| count.boards != self.sized) {
            let promised = counted(count.boards, "board");
            return Err(count.error(format_args!("this promises {promised}, found {}", self.sized)));
        }
        let rows = self.width.filter(|&width| width > 0 && !self.has_sizes);
        let rows = rows.map(|width| Pattern::new(self.grid.alphabet, width));
        scanner.doubt(scanner.first_doubt(|line| rows?.doubt(line)), IS_TITLE)?;
        scanner.settle_last_titles();
        scanner.expect_dark_cell()
    }
}
