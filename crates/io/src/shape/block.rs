//! A grid whose size is not given: it is as wide as its first row, and ends where its rows do.

use memchr::{memchr, memchr_iter};

use super::dialect;
use super::literal::opening::{Doubt, Opening};
use super::rows::{Break, bar_rows};
use super::scanner::Scanner;
use super::{flip, json};
use crate::cells::alphabet::{Alphabet, Cell};
use crate::cells::grid::Grid;
use crate::cells::title::{Titles, check_below_rows, foreign_word, is_title};
use crate::error::{Error, Result};
use crate::note::{Advice, NoteKind};
use crate::text::lines::Line;

const SPACES_HELP: &str = "spaces are not dark cells; write every cell";

/// How many grids an input holds.
pub(crate) enum Extent {
    /// One. With the advice for an input that seems to hold two.
    WholeInput(&'static [Advice]),
    /// Any number, with blank lines or titles between them.
    Pack,
}

/// What stands below the titles.
pub(crate) enum Start {
    Rows(Titles),
    Json,
    End,
}

impl Scanner<'_> {
    /// Skips the titles above a grid. `is_first` unless a grid has been read already.
    pub(crate) fn start_grid(
        &mut self,
        alphabet: &Alphabet,
        extent: &Extent,
        is_first: bool,
    ) -> Result<Start> {
        let (mut titles, mut first_title, mut last_title) = (Titles::default(), None::<Error>, 0);
        loop {
            let gap = self.rows.skip_blank_lines()?;
            // In a pack, a board of other symbols must not pass for the next one's title.
            let has_ended = match extent {
                Extent::WholeInput(_) => gap == Break::EndOfInput,
                Extent::Pack => gap != Break::None,
            };
            if has_ended && let Some(error) = titles.row_like() {
                return Err(error);
            }
            if gap == Break::EndOfInput {
                return match titles.grid_like.or(first_title.clone().filter(|_| is_first)) {
                    Some(error) => Err(error),
                    None => {
                        first_title.inspect(|_| self.note_last_title(last_title));
                        Ok(Start::End)
                    }
                };
            }
            if json::starts(&mut self.rows.lines, is_first)? && !self.is_json_title(alphabet)? {
                self.note_titles();
                return Ok(Start::Json);
            }
            let Some(foreign) = self.as_title(alphabet)? else { return Ok(Start::Rows(titles)) };
            let line = self.rows.lines.line();
            if alphabet.is_board() && flip::is_game(line.text) {
                let error = line.refused("expected a drawn board, found a game ID");
                return Err(error.with_help("an input holds drawings or game IDs, not both"));
            }
            dialect::check_heading(line, alphabet)?;
            first_title.get_or_insert_with(|| alphabet.unknown(line, foreign.clone()));
            titles.add(line, foreign, alphabet);
            last_title = line.number;
            self.pass_title();
        }
    }

    /// Whether the current line is an object with no grid, such as `{"level": 3}`, above a plain row.
    fn is_json_title(&mut self, alphabet: &Alphabet) -> Result<bool> {
        let text @ [b'{', .., b'}'] = self.rows.lines.line().text.trim_ascii() else {
            return Ok(false);
        };
        let holds_rows =
            |at: usize| matches!(text[at + 1..].trim_ascii_start(), [b'[' | b'{' | b'"', ..]);
        if memchr_iter(b'[', text).any(holds_rows) {
            return Ok(false);
        }
        Ok(self
            .rows
            .lines
            .line_below()?
            .is_some_and(|below| dialect::width_of(below, alphabet) > Some(0)))
    }

    /// The first word that is not cells, if the current line is a title.
    fn as_title(&mut self, alphabet: &Alphabet) -> Result<Option<std::ops::Range<usize>>> {
        let line = self.rows.lines.line();
        // What follows `[[` is a row, whatever it holds, unless the line closes it too.
        let opens_rows = || {
            line.text.trim_ascii_start().starts_with(b"[[")
                && memchr::memmem::find(line.text, b"]]").is_none()
        };
        let Some(foreign) =
            is_title(line.text, opens_rows).then(|| foreign_word(line, alphabet)).flatten()
        else {
            return Ok(None);
        };
        let is_title = match Opening::find(line, alphabet).map(|opening| opening.doubt) {
            None => true,
            Some(Doubt::None) => false,
            Some(Doubt::AnythingBelow) => {
                self.rows.lines.line_below()?.is_some_and(|below| !dialect::is_fence(below.text))
            }
            Some(Doubt::RowBelow) => {
                self.rows.lines.line_below()?.is_some_and(|below| is_row(below, alphabet))
            }
        };
        Ok(is_title.then_some(foreign))
    }

    /// Reads the row below the titles. If it is like `110|011|101`, returns its groups.
    pub(crate) fn read_first_row(
        &mut self,
        grid: &mut Grid,
        titles: &Titles,
    ) -> Result<Option<usize>> {
        if let Some((dashes, is_long)) = dialect::table_rule(self.rows.lines.line()) {
            let number = self.rows.lines.number();
            let width = self
                .rows
                .lines
                .line_below()?
                .filter(|below| below.number == number + 1)
                .and_then(|below| dialect::width_of(below, &grid.alphabet));
            if titles.ends_with_bars
                || (is_long
                    && self.rows.lines.line().text.trim_ascii().starts_with(b"|")
                    && width.is_some_and(|width| width != dashes))
            {
                return Err(dialect::markdown_table(self.rows.lines.line()));
            }
        }
        let groups = self.bar_rows(&grid.alphabet);
        // If the row is at fault, the titles may explain why.
        self.rows.read(grid).inspect_err(|_| self.note_titles())?;
        Ok(groups.filter(|groups| {
            grid.ncols.is_some_and(|cells| cells >= 2 * groups && cells % groups == 0)
        }))
    }

    fn bar_rows(&self, alphabet: &Alphabet) -> Option<usize> {
        let line = self.rows.lines.line();
        (memchr(b'|', line.text).is_some() || !line.text.is_ascii())
            .then(|| bar_rows(line, alphabet))
            .flatten()
    }

    /// Reads the rows after the first, and checks that the whole has only one reading.
    pub(crate) fn read_block(
        &mut self,
        grid: &mut Grid,
        titles: &Titles,
        bar_rows: Option<usize>,
        extent: &Extent,
    ) -> Result<()> {
        titles.check_first_row(grid).map_err(|error| grid.first_fault(error))?;
        self.note_titles();
        let mut blocks = Blocks::default();
        while !self.rows.take_closed_grid() {
            self.check_room(grid)?;
            if self.rows.read_unspaced(grid) {
                continue;
            }
            let number = self.rows.lines.number();
            match (self.rows.skip_blank_lines()?, extent) {
                (Break::None, _) => {}
                (Break::EndOfInput, _) | (_, Extent::Pack) => break,
                (gap, _) => blocks.part(grid.nrows, gap, number),
            }
            if self.rows.read_clean(grid)
                || (grid.alphabet.is_matrix() && self.rows.skip_subdivision())
            {
                continue;
            }
            if grid.alphabet.is_board()
                && self.starts_another_board(grid, bar_rows.is_some(), extent)?
            {
                break;
            }
            self.rows.read(grid).map_err(|error| explain_spaces(error, grid))?;
        }
        self.part_at_bars(grid, bar_rows, extent)?;
        if let Some(number) = grid.uneven_line
            && !grid.has(Cell::Dark)
            && grid.large_entries.is_none()
        {
            let message = "expected evenly spaced cells, found spaces that may stand for dark ones";
            return Err(self.rows.lines.error_in(number, message).with_help(SPACES_HELP));
        }
        titles.check_index(grid)?;
        grid.check_large_entries(false)?;
        self.note_empty_column(grid);
        match extent {
            Extent::WholeInput(help) => self.expect_one_input(blocks, grid.nrows, help),
            Extent::Pack => Ok(()),
        }
    }

    /// Whether the current line, right below the rows of `grid`, belongs to the next board.
    fn starts_another_board(
        &mut self,
        grid: &Grid,
        is_bar_board: bool,
        extent: &Extent,
    ) -> Result<bool> {
        let line = self.rows.lines.line();
        let is_next_row =
            || grid.first_layout.is_bracketed && Opening::is_bare_list(line, &grid.alphabet);
        let foreign =
            is_title(line.text, is_next_row).then(|| foreign_word(line, &grid.alphabet)).flatten();
        match (foreign, extent) {
            (None, Extent::Pack)
                if self.bar_rows(&grid.alphabet).is_some() && !is_table_rule(line, grid) =>
            {
                if is_bar_board && grid.nrows == 1 {
                    Ok(true)
                } else {
                    Err(mixed_bars(line))
                }
            }
            (None, _) => Ok(false),
            (Some(_), Extent::Pack) if Opening::find(line, &grid.alphabet).is_some() => Ok(true),
            (Some(_), Extent::Pack) if is_bar_board && grid.nrows == 1 => Ok(true),
            (Some(foreign), Extent::Pack) => check_below_rows(line, foreign, grid).map(|()| true),
            (Some(foreign), Extent::WholeInput(_)) => {
                check_below_rows(line, foreign, grid)?;
                let error = self.rows.left_over("a row or the end of the input");
                let has_more = self
                    .rows
                    .lines
                    .line_below()?
                    .is_some_and(|below| is_row(below, &grid.alphabet));
                Err(if has_more { error.with_help(Advice::ReadPack) } else { error })
            }
        }
    }

    /// Makes rows of the groups in a line such as `110|011|101`, if it is all of its grid.
    fn part_at_bars(
        &mut self,
        grid: &mut Grid,
        groups: Option<usize>,
        extent: &Extent,
    ) -> Result<()> {
        match (groups, grid.nrows, extent) {
            (Some(groups), 1, _) => {
                (grid.nrows, grid.ncols) = (groups, grid.ncols.map(|cells| cells / groups));
                if let Extent::WholeInput(_) = extent {
                    self.note(None, NoteKind::BarsPartRows(groups));
                }
                Ok(())
            }
            (Some(_), _, Extent::Pack) => {
                Err(self.error_in_last_line(MIXED_BARS).with_help(BARS_HELP))
            }
            _ => Ok(()),
        }
    }

    fn expect_one_input(
        &mut self,
        mut blocks: Blocks,
        nrows: usize,
        help: &[Advice],
    ) -> Result<()> {
        blocks.part(nrows, Break::EndOfInput, 0);
        match blocks.doubt {
            Some((Break::BlankLine, number)) => {
                let message = "expected one input, found a blank line between blocks of rows";
                let error = self.rows.lines.error_in(number, message);
                return Err(help.iter().cloned().fold(error, Error::with_more_help));
            }
            Some((_, number)) => self.note(Some(number), NoteKind::JoinedRows),
            None => {}
        }
        Ok(())
    }

    pub(crate) fn error_in_last_line(&self, message: impl std::fmt::Display) -> Error {
        self.rows.lines.error_in((self.rows.lines.number() - 1).max(1), message)
    }
}

const MIXED_BARS: &str = "a line with bars between equal groups of cells stands among plain rows";
const BARS_HELP: &str =
    "in a pack such a line is a whole board; part it by a blank line, or remove its bars";

fn mixed_bars(line: Line<'_>) -> Error {
    line.refused(MIXED_BARS).with_help(BARS_HELP)
}

fn is_table_rule(line: Line<'_>, grid: &Grid) -> bool {
    dialect::table_rule(line).is_some_and(|(dashes, is_long)| {
        is_long && line.text.trim_ascii().starts_with(b"|") && grid.ncols != Some(dashes)
    })
}

/// Whether a line starts a row, with no label before it.
fn is_row(line: Line<'_>, alphabet: &Alphabet) -> bool {
    dialect::width_of(line, alphabet).is_some()
}

/// A board with no dark cell in sight that goes wrong was probably drawn with spaces.
fn explain_spaces(error: Error, grid: &Grid) -> Error {
    let is_drawn = grid.alphabet.is_board()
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
