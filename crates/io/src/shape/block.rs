//! A grid whose size is not given: it is as wide as its first row, and ends where its rows do.

use memchr::{memchr, memchr_iter};

use super::blanks::{Gaps, SPACES_HELP};
use super::literal::opening::{Doubt, Opening};
use super::rows::{Break, bar_rows};
use super::scanner::Scanner;
use super::{dialect, flip, json};
use crate::cells::alphabet::{Alphabet, Cell};
use crate::cells::grid::Grid;
use crate::cells::title::{Pattern, as_bad_row, could_be_lone_row, foreign_word, has_letter};
use crate::error::{Error, Result};
use crate::note::{Advice, IS_TITLE, NoteKind};
use crate::quote::chars;
use crate::text::lines::Line;

/// What an input holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extent {
    /// One board or matrix.
    Grid,
    /// One row or one column, whose length the caller knows.
    Vector,
    /// Rows that have nothing to do with each other.
    Vectors,
    /// Any number of boards, with blank lines or titles between them.
    Pack,
}

/// What stands below the titles.
pub(super) enum Start {
    Rows,
    Json,
    End,
}

impl Scanner<'_> {
    /// Holds the titles above a grid. `is_first` unless a grid has been read already.
    pub(super) fn start_grid(
        &mut self,
        alphabet: &Alphabet,
        extent: Extent,
        is_first: bool,
    ) -> Result<Start> {
        let mut checked = 0;
        loop {
            let gap = self.rows.skip_blank_lines()?;
            // A mistyped board must not pass for the title of the next.
            if gap == Break::EndOfInput || (gap == Break::Gap && extent == Extent::Pack) {
                let fresh = self.held_titles().rev().take_while(|line| line.number > checked);
                let row = fresh.filter(|&line| could_be_lone_row(line, alphabet)).last();
                self.doubt(row.map(|line| as_bad_row(line, alphabet)), IS_TITLE)?;
                checked = self.rows.lines.number() - 1;
            }
            if gap == Break::EndOfInput {
                return self.check_last_titles(alphabet, is_first).map(|()| Start::End);
            }
            if json::starts(&mut self.rows.lines, is_first)? && !self.is_json_title(alphabet)? {
                return Ok(Start::Json);
            }
            if !self.is_at_title(alphabet)? {
                return Ok(Start::Rows);
            }
            let line = self.rows.lines.line();
            if alphabet.is_board() && flip::is_game(line.text) {
                let error = line.refused("expected a drawn board, found a game ID");
                return Err(error.with_help("an input holds drawings or game IDs, not both"));
            }
            self.check_heading(alphabet)?;
            self.hold_title()?;
        }
    }

    /// Fails if the lines that end an input are all of it, or look like a board in other symbols.
    fn check_last_titles(&self, alphabet: &Alphabet, is_first: bool) -> Result<()> {
        let width = |line: Line<'_>| (line.words().count() == 1).then(|| chars(line.text).count());
        let mut pairs = self.held_titles().zip(self.held_titles().skip(1));
        let row = pairs.find(|&(above, line)| width(line).is_some() && width(line) == width(above));
        let blamed = row.map(|(_, line)| line).or(self.held_titles().next().filter(|_| is_first));
        blamed.map_or(Ok(()), |line| Err(as_bad_row(line, alphabet)))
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

    /// Whether the current line is neither a row nor the start of a literal.
    fn is_at_title(&mut self, alphabet: &Alphabet) -> Result<bool> {
        let mut line = self.rows.lines.line();
        // A right-hand side such as `0xff` makes no title.
        if self.values.is_some()
            && let Some(mark) = memchr::memrchr2(b'|', b'=', line.text)
            && line.marks_from(mark + 1).next().is_some_and(|it| line.text[it.span.start] == b'0')
        {
            line.text = &line.text[..mark];
        }
        // What follows `[[` is a row, whatever it holds, unless the line closes it too.
        let opens_rows = || {
            line.text.trim_ascii_start().starts_with(b"[[")
                && memchr::memmem::find(line.text, b"]]").is_none()
        };
        if !has_letter(line.text) || opens_rows() || foreign_word(line, alphabet).is_none() {
            return Ok(false);
        }
        Ok(match Opening::find(self.rows.lines.line(), alphabet).map(|opening| opening.doubt) {
            None => true,
            Some(Doubt::None) => false,
            Some(Doubt::AnythingBelow) => {
                self.rows.lines.line_below()?.is_some_and(|below| !dialect::is_fence(below.text))
            }
            Some(Doubt::RowBelow) => {
                self.rows.lines.line_below()?.is_some_and(|below| is_row(below, alphabet))
            }
        })
    }

    /// Reads the row below the titles. If it is like `110|011|101`, returns its groups.
    pub(super) fn read_first_row(&mut self, grid: &mut Grid) -> Result<Option<usize>> {
        let (line, title) = (self.rows.lines.line(), self.held_titles().next_back());
        let is_below_bars = title.is_some_and(|title| title.text.contains(&b'|'));
        let is_underline = title.is_some_and(|title| {
            let [text, strokes] = [title, line].map(|line| line.text.trim_ascii());
            title.number + 1 == line.number
                && strokes.iter().all(|&byte| byte == b'-')
                && strokes.len() == chars(text).count()
        });
        let underline = (is_underline && grid.alphabet.cell('-').is_some()).then(|| {
            line.refused("found what may be the underline of a title").with_help("if so, remove it")
        });
        self.doubt(underline, "it is a row of dark cells")?;
        if let Some((dashes, is_long)) = dialect::table_rule(self.rows.lines.line()) {
            let number = self.rows.lines.number();
            let width = self
                .rows
                .lines
                .line_below()?
                .filter(|below| below.number == number + 1)
                .and_then(|below| dialect::width_of(below, &grid.alphabet));
            if is_below_bars
                || (is_long
                    && self.rows.lines.line().text.trim_ascii().starts_with(b"|")
                    && width.is_some_and(|width| width != dashes))
            {
                return Err(dialect::markdown_table(self.rows.lines.line()));
            }
        }
        let groups = self.bar_rows(&grid.alphabet);
        // If the row is at fault, the titles may explain why.
        self.rows.read(grid).inspect_err(|_| self.settle_titles())?;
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
    pub(super) fn read_block(
        &mut self,
        grid: &mut Grid,
        bar_rows: Option<usize>,
        extent: Extent,
    ) -> Result<()> {
        let (above, mut gaps) = (self.rows.blank_row.take(), Gaps::default());
        let read = self
            .read_other_rows(grid, bar_rows.is_some(), extent, &mut gaps)
            .and_then(|()| self.part_at_bars(grid, bar_rows, extent));
        // A column that lost an entry to its title would be too short.
        if extent != Extent::Vector || grid.ncols != Some(1) {
            self.check_titles(grid)?;
        }
        if read.is_ok() {
            self.check_header(grid)?;
        }
        self.settle_titles();
        read?;
        grid.check_large_entries(false)?;
        self.check_blanks(grid, above, &gaps, extent)?;
        self.note_empty_column(grid);
        Ok(())
    }

    #[inline]
    fn read_other_rows(
        &mut self,
        grid: &mut Grid,
        is_bar_board: bool,
        extent: Extent,
        gaps: &mut Gaps,
    ) -> Result<()> {
        while !self.rows.take_closed_grid() {
            self.check_room(grid)?;
            if self.rows.read_unspaced(grid) {
                continue;
            }
            let number = self.rows.lines.number();
            match (self.rows.skip_blank_lines()?, extent) {
                (Break::None, _) => {}
                (Break::EndOfInput, _) | (_, Extent::Pack) => break,
                (Break::Gap, _) => gaps.add(grid.nrows, number, self.rows.blank_row.take()),
            }
            if self.rows.read_clean(grid)
                || (grid.alphabet.is_matrix() && self.rows.skip_subdivision())
            {
                continue;
            }
            if grid.alphabet.is_board() && self.starts_another_board(grid, is_bar_board, extent)? {
                break;
            }
            self.rows.read(grid).map_err(|error| explain_spaces(error, grid))?;
        }
        Ok(())
    }

    /// Whether the current line, right below the rows of `grid`, belongs to the next board.
    fn starts_another_board(
        &mut self,
        grid: &Grid,
        is_bar_board: bool,
        extent: Extent,
    ) -> Result<bool> {
        let (line, alphabet) = (self.rows.lines.line(), &grid.alphabet);
        let is_title = has_letter(line.text)
            && !(grid.first_layout.is_bracketed && Opening::is_bare_list(line, alphabet))
            && foreign_word(line, alphabet).is_some();
        let is_whole = is_bar_board && grid.nrows == 1;
        let as_row = || Pattern::of(grid)?.doubt(line);
        match (is_title, extent) {
            (false, Extent::Pack)
                if self.bar_rows(alphabet).is_some() && !is_table_rule(line, grid) =>
            {
                if is_whole {
                    Ok(true)
                } else {
                    Err(line.refused(MIXED_BARS).with_help(BARS_HELP))
                }
            }
            (false, _) => Ok(false),
            (true, Extent::Pack) if is_whole || Opening::find(line, alphabet).is_some() => Ok(true),
            (true, Extent::Pack) => self.doubt(as_row(), IS_TITLE).map(|()| true),
            (true, _) => {
                as_row().map_or(Ok(()), Err)?;
                let error = self.rows.left_over("a row or the end of the input");
                let has_more =
                    self.rows.lines.line_below()?.is_some_and(|below| is_row(below, alphabet));
                Err(if has_more { error.with_help(Advice::ReadPack) } else { error })
            }
        }
    }

    /// Makes rows of the groups in a line such as `110|011|101`, if it is all of its grid.
    fn part_at_bars(
        &mut self,
        grid: &mut Grid,
        groups: Option<usize>,
        extent: Extent,
    ) -> Result<()> {
        match (groups, grid.nrows, extent) {
            (Some(groups), 1, _) => {
                let halves = (groups == 2 && grid.alphabet.is_matrix()).then(|| {
                    self.error_in_last_line("this line may be two rows, or one with a bar in it")
                        .with_help("put each row on a line of its own, with no bar")
                });
                self.doubt(halves, "the bar parts two rows")?;
                (grid.nrows, grid.ncols) = (groups, grid.ncols.map(|cells| cells / groups));
                grid.has_halves = false;
                if extent != Extent::Pack {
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

    pub(crate) fn error_in_last_line(&self, message: impl std::fmt::Display) -> Error {
        self.rows.lines.error_in((self.rows.lines.number() - 1).max(1), message)
    }
}

const MIXED_BARS: &str = "a line with bars between equal groups of cells stands among plain rows";
const BARS_HELP: &str =
    "in a pack such a line is a whole board; part it by a blank line, or remove its bars";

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
