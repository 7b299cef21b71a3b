//! Boards as people draw them: lit cells, dark cells and holes, one board or many.

use std::borrow::Cow;

use puzzles::Board;

use super::block::Extent;
use super::level::{Level, Rules};
use super::scanner::Scanner;
use crate::cells::grid::Grid;
use crate::cells::title::Titles;
use crate::error::Result;
use crate::note::Advice;

pub(crate) const ONE_BOARD: Extent = Extent::WholeInput(&[
    Advice::ReadPack,
    Advice::Hint(Cow::Borrowed("for one, remove the blank line")),
]);
pub(crate) const ONE_OF_A_PACK: Extent = Extent::UpToBlankLine;

impl Scanner<'_> {
    /// Reads a board through an empty `grid`, which it leaves empty. `None` at the end of the input.
    pub(crate) fn drawing(&mut self, grid: &mut Grid, extent: &Extent) -> Result<Option<Level>> {
        let mut titles = Titles::default();
        if !self.rows.read_unspaced(grid) && !self.rows.read_clean(grid) {
            let Some(skipped) = self.titles_of_grid(grid.alphabet, extent)? else {
                return Ok(None);
            };
            titles = skipped;
            self.read_first_row(grid)?;
        }
        self.read_block(grid, &titles, extent)?;

        let Grid { lit, mut holes, nrows, ncols, .. } = std::mem::replace(grid, grid.successor());
        let board = |cells| {
            let board = Board::new(nrows, ncols.unwrap_or(0), cells);
            board.map_err(|error| self.error_in_last_line(error))
        };
        let holes = (!holes.is_empty()).then(|| {
            holes.resize(lit.len());
            board(holes)
        });
        Ok(Some(Level::new(board(lit)?, Rules::Grid { holes: holes.transpose()? })))
    }
}
