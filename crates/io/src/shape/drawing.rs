//! Boards as people draw them: lit cells, dark cells and holes, one board or many.

use std::borrow::Cow;

use super::block::{Extent, Start};
use super::level::Level;
use super::scanner::Scanner;
use crate::cells::grid::Grid;
use crate::cells::title::Titles;
use crate::error::{Error, Result};
use crate::note::Advice;

const ONE_BOARD: Extent = Extent::WholeInput(&[
    Advice::ReadPack,
    Advice::Hint(Cow::Borrowed("for one, remove the blank line")),
]);

/// A reader of drawn boards.
pub(crate) struct Drawings {
    /// What each is read through. It keeps the symbols that the next is likely to use.
    grid: Grid,
    is_first: bool,
    /// A first line such as `10`, which is a row unless it counts the boards, and that refusal.
    pub(crate) count_line: Option<(usize, Error)>,
}

impl Drawings {
    pub(crate) fn new(grid: Grid) -> Self {
        Self { grid, is_first: true, count_line: None }
    }

    /// Reads a board, or a list of them of which all but the last go to the scanner's pack.
    /// `None` at the end of the input.
    #[inline]
    pub(crate) fn read(&mut self, scanner: &mut Scanner<'_>) -> Result<Option<Level>> {
        let (grid, is_first) = (&mut self.grid, std::mem::take(&mut self.is_first));
        let extent = if scanner.rows.pack.is_some() { &Extent::Pack } else { &ONE_BOARD };
        let (mut titles, mut bar_rows, mut preamble) = (Titles::default(), Ok(None), None);
        if is_first || !(scanner.rows.read_unspaced(grid) || scanner.rows.read_clean(grid)) {
            titles = match scanner.start_grid(&grid.alphabet, extent, is_first)? {
                Start::Rows(titles) => titles,
                Start::Json => return scanner.json_levels(&grid.alphabet).map(Some),
                Start::End => return Ok(None),
            };
            if is_first {
                preamble = scanner.board_preamble(&grid.alphabet)?;
            }
            bar_rows = scanner.read_first_row(grid, &titles);
        }
        let read =
            bar_rows.and_then(|bar_rows| scanner.read_block(grid, &titles, bar_rows, extent));
        match preamble {
            Some(preamble) => {
                read.map_err(|error| preamble.explain(error))?;
                self.count_line = preamble.into_count();
            }
            None => read?,
        }
        Ok(Some(Level::take_from(grid)))
    }
}
