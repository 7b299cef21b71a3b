//! Blank lines and fields in a grid whose size is not given: mostly spacing, but not always.
//!
//! A bare grid that shows no dark cell may have left its dark cells blank. And an empty line may
//! part two inputs, such as a matrix and its right-hand side.

use super::block::Extent;
use super::rows::BlankRow;
use super::scanner::Scanner;
use crate::cells::alphabet::Cell;
use crate::cells::grid::Grid;
use crate::error::{Error, Result};
use crate::note::Advice;

pub(super) const SPACES_HELP: &str = "blanks and spaces are not dark cells; write every cell";
const IS_SPACING: &str = "the blanks are only spacing";

/// The gaps between the rows of one grid.
#[derive(Default)]
pub(super) struct Gaps {
    /// The line of the first gap, and of the first below several rows.
    first: Option<usize>,
    below_block: Option<usize>,
    /// The runs of several rows with no gap between them, and the row at which the last run began.
    blocks: usize,
    run_start: usize,
    /// The first gap that is not empty, but has spaces or separators.
    blank_row: Option<BlankRow>,
}

impl Gaps {
    /// Takes a gap that starts on the line `number`, below `nrows` rows.
    pub(super) fn add(&mut self, nrows: usize, number: usize, blank_row: Option<BlankRow>) {
        self.first.get_or_insert(number);
        if nrows - std::mem::replace(&mut self.run_start, nrows) > 1 {
            self.below_block.get_or_insert(number);
            self.blocks += 1;
        }
        self.blank_row = self.blank_row.or(blank_row);
    }
}

/// What a pack has shown so far of how it writes dark cells.
#[derive(Default)]
pub(super) enum DarkCells {
    #[default]
    Unknown,
    /// A row that parts two boards may be one of theirs, unless a later board has a dark cell.
    MaybeBlank(Error),
    Written,
}

impl Scanner<'_> {
    /// Fails if a whole grid has a second reading. The blank row `above` it is the last one seen.
    #[inline]
    pub(super) fn check_blanks(
        &mut self,
        grid: &Grid,
        above: Option<BlankRow>,
        gaps: &Gaps,
        extent: Extent,
    ) -> Result<()> {
        let below = self.rows.blank_row.take();
        let is_plain = above.or(below).is_none() && gaps.first.or(grid.gappy_line).is_none();
        // The length of a vector is known, and confirms how it was read.
        if (is_plain && !self.awaits_dark_cell()) || extent == Extent::Vector {
            return Ok(());
        }
        if grid.has(Cell::Dark) {
            self.dark_cells = DarkCells::Written;
        } else if matches!(self.dark_cells, DarkCells::Written) {
            return Ok(());
        } else if grid.first_layout.is_bracketed {
            self.check_blank_cells(grid, [None; 2], &Gaps::default(), extent)?;
        } else {
            self.check_blank_cells(grid, [above, below], gaps, extent)?;
        }
        if extent == Extent::Grid { self.check_parts(grid, gaps) } else { Ok(()) }
    }

    fn check_blank_cells(
        &mut self,
        grid: &Grid,
        around: [Option<BlankRow>; 2],
        gaps: &Gaps,
        extent: Extent,
    ) -> Result<()> {
        let refusal = |number| {
            let message = "found blanks that may stand for dark cells, as no dark cell is written";
            self.rows.lines.error_in(number, message).with_help(SPACES_HELP)
        };
        // A blank row of one cell is an empty line, and so is one of a drawing once it is trimmed.
        let empty_line = gaps.first.filter(|_| grid.ncols == Some(1) || grid.is_drawn());
        let between = gaps.blank_row.map(|row| row.number).or(empty_line);
        self.doubt(grid.gappy_line.into_iter().chain(between).min().map(refusal), IS_SPACING)?;

        let beside = around.into_iter().flatten().find(|row| Some(row.room) >= grid.ncols);
        let doubt = self.doubt(beside.map(|row| refusal(row.number)), IS_SPACING);
        match (doubt, extent, &self.dark_cells) {
            (Err(error), Extent::Pack, DarkCells::Unknown) => {
                self.dark_cells = DarkCells::MaybeBlank(error);
            }
            (_, Extent::Pack, _) => {}
            (doubt, ..) => doubt?,
        }
        Ok(())
    }

    /// In a matrix, gaps part every row or none. In a board, they part no two blocks of rows.
    fn check_parts(&self, grid: &Grid, gaps: &Gaps) -> Result<()> {
        let blocks = gaps.blocks + usize::from(grid.nrows - gaps.run_start > 1);
        let is_matrix = grid.alphabet.is_matrix();
        let line = gaps.below_block.or(gaps.first).filter(|_| blocks > usize::from(!is_matrix));
        let refusal = |number| {
            let message = "expected one input, found an empty line that may part two";
            let error = self.rows.lines.error_in(number, message);
            match is_matrix {
                true => error.with_help(
                    "a right-hand side goes in a file of its own; for one matrix, remove this line",
                ),
                false => error.with_help(Advice::ReadPack).with_more_help("for one, remove it"),
            }
        };
        self.doubt(line.map(refusal), "this line is only spacing")
    }

    /// Whether the boards so far have two readings, until another shows a dark cell.
    pub(crate) fn awaits_dark_cell(&self) -> bool {
        matches!(self.dark_cells, DarkCells::MaybeBlank(_))
    }

    /// Fails if a pack has ended with that still open.
    pub(super) fn expect_dark_cell(&mut self) -> Result<()> {
        match std::mem::take(&mut self.dark_cells) {
            DarkCells::MaybeBlank(error) => Err(error),
            _ => Ok(()),
        }
    }
}
