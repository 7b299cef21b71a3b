//! A grid whose size is not given: it is as wide as its first row, and ends where its rows do.

use super::rows::Break;
use super::scanner::Scanner;
use super::{flip, wrapper};
use crate::cells::alphabet::{Alphabet, Cell};
use crate::cells::grid::Grid;
use crate::cells::title::{Titles, foreign_word, is_title, opens_list_of_rows};
use crate::error::{Error, Result};
use crate::note::{Advice, NoteKind};

const SPACES_HELP: &str = "spaces are not dark cells; write every cell";

/// How many grids an input holds.
pub(crate) enum Extent {
    /// One. With the advice for an input that seems to hold two.
    WholeInput(&'static [Advice]),
    /// Any number, with blank lines between them.
    UpToBlankLine,
}

impl Scanner<'_> {
    /// Skips the titles above a grid. `None` if the input has ended, and had none.
    pub(crate) fn titles_of_grid(
        &mut self,
        alphabet: Alphabet,
        extent: &Extent,
    ) -> Result<Option<Titles>> {
        let (mut titles, mut first_title) = (Titles::default(), None::<Error>);
        loop {
            let gap = self.rows.skip_blank_lines()?;
            // In a batch, a board of other symbols must not pass for the next one's title.
            let has_ended = match extent {
                Extent::WholeInput(_) => gap == Break::EndOfInput,
                Extent::UpToBlankLine => gap != Break::None,
            };
            if has_ended && let Some(error) = titles.row_like() {
                return Err(error);
            }
            if gap == Break::EndOfInput {
                return first_title.map_or(Ok(None), Err);
            }
            let line = self.rows.lines.line();
            let may_be_title = is_title(line.text, || opens_list_of_rows(line));
            let foreign = may_be_title.then(|| foreign_word(line, alphabet)).flatten();
            let Some(foreign) = foreign else { return Ok(Some(titles)) };
            if alphabet == Alphabet::Matrix
                && let Some(opening) = wrapper::opening(line)?
            {
                self.rows.enter(opening);
                return Ok(Some(titles));
            }
            if matches!(alphabet, Alphabet::Board(_)) && flip::is_game_id(line.text) {
                let error =
                    line.error(0..line.text.len(), "expected a drawn board, found a game ID");
                return Err(error.with_help("an input holds drawings or game IDs, not both"));
            }
            first_title.get_or_insert_with(|| alphabet.unknown(line, foreign.clone()));
            titles.add(line, foreign, alphabet);
            self.pass_title();
        }
    }

    /// Reads the row below the titles. If it is at fault, they may explain why.
    pub(crate) fn read_first_row(&mut self, grid: &mut Grid) -> Result<()> {
        self.rows.read(grid).inspect_err(|_| self.note_titles())
    }

    /// Reads the rows after the first, and checks that the whole has only one reading.
    pub(crate) fn read_block(
        &mut self,
        grid: &mut Grid,
        titles: &Titles,
        extent: &Extent,
    ) -> Result<()> {
        titles.check_first_row(grid)?;
        self.note_titles();
        let (mut blocks, memory) = (Blocks::default(), self.memory());
        while !self.rows.take_closed_list() {
            if !self.rows.read_unspaced(grid) {
                let number = self.rows.lines.number();
                match (self.rows.skip_blank_lines()?, extent) {
                    (Break::None, _) => {}
                    (Break::EndOfInput, _) | (_, Extent::UpToBlankLine) => break,
                    (gap, _) => blocks.part(grid.nrows, gap, number),
                }
                if grid.alphabet == Alphabet::Matrix && self.rows.skip_subdivision() {
                    continue;
                }
                self.rows.read(grid).map_err(|error| explain_spaces(error, grid))?;
            }
            let bytes = (grid.lit.len() + grid.holes.len()) as u128 / 8;
            memory.check(bytes).map_err(|cause| self.too_large(&cause))?;
        }
        if let Some(number) = grid.uneven_line
            && !grid.has(Cell::Dark)
        {
            let message = "expected evenly spaced cells, found spaces that may stand for dark ones";
            return Err(self.rows.lines.error_in(number, message).with_help(SPACES_HELP));
        }
        titles.check_index(grid)?;
        match extent {
            Extent::WholeInput(help) => self.expect_one_input(blocks, grid.nrows, help),
            Extent::UpToBlankLine => Ok(()),
        }
    }

    fn expect_one_input(
        &mut self,
        mut blocks: Blocks,
        nrows: usize,
        help: &[Advice],
    ) -> Result<()> {
        let advised = |error| help.iter().cloned().fold(error, Error::with_more_help);
        blocks.part(nrows, Break::EndOfInput, 0);
        match blocks.doubt {
            Some((Break::BlankLine, number)) => {
                let message = "expected one input, found a blank line between blocks of rows";
                return Err(advised(self.rows.lines.error_in(number, message)));
            }
            Some((_, number)) => self.note(Some(number), NoteKind::JoinedRows),
            None => {}
        }
        self.finish().map_err(advised)
    }

    pub(crate) fn error_in_last_line(&self, message: impl std::fmt::Display) -> Error {
        self.rows.lines.error_in(self.rows.lines.number() - 1, message)
    }
}

/// A board with no dark cell in sight that goes wrong was probably drawn with spaces.
fn explain_spaces(error: Error, grid: &Grid) -> Error {
    let is_drawn = matches!(grid.alphabet, Alphabet::Board(_))
        && !grid.has(Cell::Dark)
        && error.place().is_some_and(|place| place.excerpt.contains(' '));
    if is_drawn { error.with_help(SPACES_HELP) } else { error }
}

/// Watches for two blocks of several rows, which may be two inputs.
#[derive(Default)]
struct Blocks {
    /// The row at which the current block began.
    start: usize,
    /// The strongest break since the first block of several rows, and its line.
    since_first: Option<(Break, usize)>,
    /// That break, once another such block has followed it.
    doubt: Option<(Break, usize)>,
}

impl Blocks {
    /// Ends a block after `nrows` rows in all, by a `gap` on the line `number`.
    fn part(&mut self, nrows: usize, gap: Break, number: usize) {
        let has_several = nrows - self.start > 1;
        if has_several {
            self.doubt = self.since_first;
        }
        if self.since_first.map_or(has_several, |(strongest, _)| gap > strongest) {
            self.since_first = Some((gap, number));
        }
        self.start = nrows;
    }
}
