//! The lines above the data, which are held until the data shows that they are titles.

use super::scanner::Scanner;
use crate::cells::grid::Grid;
use crate::cells::header::names_all_but_index;
use crate::cells::numbers::INDEX_HELP;
use crate::cells::title::{Pattern, has_letter};
use crate::cells::token::is_separator;
use crate::error::{Error, Result};
use crate::note::{IS_TITLE, NoteKind};
use crate::quote::quoted;
use crate::text::lines::Line;

/// Titles that get a note each. A batch can have a million.
const NOTED: usize = 5;
/// The bytes of a title that a board keeps.
const LONGEST_NAME: usize = 1 << 10;

#[derive(Default)]
pub(super) struct Titles {
    /// The held lines, end to end.
    text: Vec<u8>,
    /// The number of each, and where it ends.
    ends: Vec<(usize, usize)>,
    /// The titles that have been skipped so far.
    skipped: usize,
    /// The last of them, until a board takes it as its name.
    name: Option<String>,
}

impl Scanner<'_> {
    /// Moves past the current line, and holds it.
    pub(crate) fn hold_title(&mut self) -> Result<()> {
        let (line, Titles { text, ends, .. }) = (self.rows.lines.line(), &mut self.titles);
        // Both lists double.
        let bytes = 2 * (text.len() + line.text.len() + size_of_val(&ends[..])) as u128;
        if let Err(cause) = self.rows.lines.source().ledger().left().check(bytes) {
            return Err(self.too_large(&cause));
        }
        text.extend_from_slice(line.text);
        ends.push((line.number, text.len()));
        self.rows.blank_row = None;
        self.rows.lines.advance();
        Ok(())
    }

    pub(super) fn held_titles(&self) -> impl DoubleEndedIterator<Item = Line<'_>> + Clone {
        let (file, Titles { text, ends, .. }) = (self.name(), &self.titles);
        ends.iter().enumerate().map(move |(index, &(number, end))| {
            let start = index.checked_sub(1).map_or(0, |above| ends[above].1);
            Line { file, number, text: &text[start..end] }
        })
    }

    /// Holds the lines above what is expected: those with a letter, unless they are data.
    pub(crate) fn hold_titles(&mut self, is_data: impl Fn(Line<'_>) -> bool) -> Result<()> {
        while !self.is_at_end()? {
            let line = self.rows.lines.line();
            if !has_letter(line.text) || is_data(line) {
                break;
            }
            self.hold_title()?;
        }
        Ok(())
    }

    /// Fails if nothing follows the held lines. Then the first is to blame.
    pub(super) fn expect_below_titles(&mut self, expected: &str) -> Result<()> {
        if !self.is_at_end()? {
            return Ok(());
        }
        let first = self.held_titles().next();
        Err(first.map_or_else(|| self.ended(expected), |line| line.unexpected(expected)))
    }

    /// Skips the titles above what is `expected`.
    pub(crate) fn skip_titles(
        &mut self,
        expected: &str,
        is_data: impl Fn(Line<'_>) -> bool,
    ) -> Result<()> {
        self.hold_titles(is_data)?;
        self.expect_below_titles(expected).map(|()| self.settle_titles())
    }

    /// Fails if a held line could be a row of `grid`, as far as that has been read.
    #[inline]
    pub(super) fn check_titles(&self, grid: &Grid) -> Result<()> {
        if self.titles.ends.is_empty() {
            return Ok(());
        }
        let doubt = Pattern::of(grid).and_then(|rows| {
            self.first_doubt(|line| rows.doubt(line).or_else(|| as_equation(line, grid)))
        });
        self.doubt(doubt.map(|error| grid.first_fault(error)), IS_TITLE)
    }

    /// Fails if a held line heads a whole `grid` that has an index column.
    #[inline]
    pub(super) fn check_header(&self, grid: &Grid) -> Result<()> {
        let message = "expected cells alone, found the header of a table with an index column";
        let header = self.held_titles().find(|&line| names_all_but_index(line, grid));
        self.doubt(header.map(|line| line.refused(message).with_help(INDEX_HELP)), IS_TITLE)
    }

    pub(crate) fn first_doubt(&self, doubt: impl Fn(Line<'_>) -> Option<Error>) -> Option<Error> {
        self.held_titles().find_map(doubt)
    }

    /// Takes the held lines for titles, and tells of them.
    #[inline]
    pub(crate) fn settle_titles(&mut self) {
        if !self.titles.ends.is_empty() {
            self.note_held_titles();
        }
    }

    fn note_held_titles(&mut self) {
        let noted = self.held_titles().take((NOTED + 1).saturating_sub(self.titles.skipped));
        let noted: Vec<_> = noted.map(|line| (line.number, quoted(line.text))).collect();
        noted.into_iter().for_each(|(number, quoted)| self.note_title(number, quoted));
        let name = self.held_titles().next_back().map(|line| {
            let text = String::from_utf8_lossy(&line.text[..line.text.len().min(LONGEST_NAME)]);
            text.trim_matches(is_separator).to_owned()
        });
        self.titles.name = name;
        self.titles.text.clear();
        self.titles.ends.clear();
    }

    /// The same at the end of a pack, where the last has no board.
    pub(super) fn settle_last_titles(&mut self) {
        if let Some((number, _)) = self.titles.ends.pop() {
            self.settle_titles();
            self.note(Some(number), NoteKind::LastTitle);
        }
    }

    /// Tells that a line was skipped, unless enough have been told of.
    pub(crate) fn note_title(&mut self, number: usize, quoted: String) {
        if self.titles.skipped <= NOTED {
            let is_last_noted = self.titles.skipped == NOTED;
            self.note(Some(number), NoteKind::Title { quoted, is_last_noted });
        }
        self.titles.skipped += 1;
    }

    /// The last title, if no board has taken it yet.
    pub(crate) fn take_title(&mut self) -> Option<String> {
        self.titles.name.take()
    }
}

/// The error for a title such as `1 O = 13`, above rows that may have a right-hand side.
fn as_equation(line: Line<'_>, grid: &Grid) -> Option<Error> {
    let width = grid.values.as_ref().and(grid.ncols?.checked_sub(1))?;
    let left = line.up_to(memchr::memrchr2(b'|', b'=', line.text)?);
    let is_row = Pattern::new(grid.alphabet, width).is_mistyped(left)
        && left.text.iter().any(u8::is_ascii_digit);
    is_row.then(|| line.refused("expected a row and its value, found what may be one with a slip"))
}
