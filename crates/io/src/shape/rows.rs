//! Where a row starts and ends: with its line, or inside a [`literal`].

use super::dialect;
use super::level::Pack;
use super::literal::opening::{Doubt, Opening};
use super::literal::{self, Shape};
use crate::cells::alphabet::Alphabet;
use crate::cells::clean;
use crate::cells::grid::Grid;
use crate::cells::row::Row;
use crate::cells::token::{Kind, Token};
use crate::error::{Error, Result};
use crate::quote::chars;
use crate::text::lines::{Line, Lines};

/// What lies between the last row and the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Break {
    None,
    /// Lines that hold no cells.
    Gap,
    EndOfInput,
}

/// A line of spaces or separators alone.
#[derive(Clone, Copy)]
pub(super) struct BlankRow {
    pub(super) number: usize,
    /// The most cells that it could have left blank.
    pub(super) room: usize,
}

/// A reader of rows. Between calls it is at the start of a line.
pub(crate) struct Rows<'a> {
    pub(crate) lines: Lines<'a>,
    /// The boards that have been read ahead, if the input is a pack.
    pub(crate) pack: Option<Pack>,
    /// Whether a Markdown fence is a blank line. It is not where its marks are cells.
    pub(crate) skips_fences: bool,
    pub(crate) has_seen_fence: bool,
    /// The widest such line that was skipped, until it is taken.
    pub(super) blank_row: Option<BlankRow>,
    /// The error for a comment in a literal that names another field.
    pub(super) remark: Option<Error>,
    has_closed_grid: bool,
}

impl<'a> Rows<'a> {
    pub(crate) fn new(lines: Lines<'a>) -> Self {
        Self {
            lines,
            pack: None,
            skips_fences: true,
            has_seen_fence: false,
            blank_row: None,
            remark: None,
            has_closed_grid: false,
        }
    }

    /// Whether the last rows were a literal that is a whole grid. Asking resets it.
    pub(crate) fn take_closed_grid(&mut self) -> bool {
        std::mem::take(&mut self.has_closed_grid)
    }

    /// Moves past lines that hold no cells.
    #[inline]
    pub(crate) fn skip_blank_lines(&mut self) -> Result<Break> {
        let mut found = Break::None;
        while self.lines.load()? {
            let line = self.lines.line();
            // Only the first character of a word is looked at: a row can be very long.
            match chars(line.text).find(|&(_, char)| !Kind::of(char).is_filler()) {
                None if line.text.is_empty() => {}
                None => {
                    let row = BlankRow { number: line.number, room: room_for_cells(line) };
                    self.blank_row = self.blank_row.filter(|it| it.room >= row.room).or(Some(row));
                }
                Some((_, '`' | '~')) if self.skips_fences && dialect::is_fence(line.text) => {
                    self.has_seen_fence = true;
                }
                Some(_) => return Ok(found),
            }
            found = Break::Gap;
            self.lines.advance();
            self.lines.skip_empty();
        }
        Ok(Break::EndOfInput)
    }

    /// Moves past the loaded line if it is like `[---+-]`, which Sage prints between the blocks of
    /// one matrix, and says whether it was.
    pub(crate) fn skip_subdivision(&mut self) -> bool {
        let is_subdivision = matches!(self.lines.line().text.trim_ascii(), [b'[', rule @ .., b']']
            if rule.contains(&b'-') && rule.iter().all(|byte| b"-+".contains(byte)));
        if is_subdivision {
            self.lines.advance();
        }
        is_subdivision
    }

    /// The error for the current line.
    pub(crate) fn left_over(&self, expected: &str) -> Error {
        let line = self.lines.line();
        match line.tokens_from(0).find(|token| !token.kind.is_blank()) {
            Some(mark @ Token { kind: Kind::Close(_), .. }) => {
                literal::unexpected(line, mark, expected)
            }
            _ => line.unexpected(expected),
        }
    }

    /// Reads the next line into `grid` if it is a clean unspaced row, and says whether it was.
    #[inline]
    pub(crate) fn read_unspaced(&mut self, grid: &mut Grid) -> bool {
        let len = clean::unspaced_row(self.lines.source().buffered(), self.lines.number(), grid);
        len.map(|len| self.lines.skip(len)).is_some()
    }

    /// Reads the loaded line into `grid` if it is any clean row, and says whether it was.
    #[inline]
    pub(crate) fn read_clean(&mut self, grid: &mut Grid) -> bool {
        let is_clean = clean::padded_row(self.lines.line(), grid);
        if is_clean {
            self.lines.advance();
        }
        is_clean
    }

    /// Reads a row into `grid`, or all those of a literal, once
    /// [`skip_blank_lines`](Self::skip_blank_lines) has found the line.
    pub(crate) fn read(&mut self, grid: &mut Grid) -> Result<()> {
        if self.read_clean(grid) {
            return Ok(());
        }
        self.read_dressed(grid).map_err(|error| grid.first_fault(error))
    }

    fn read_dressed(&mut self, grid: &mut Grid) -> Result<()> {
        let line = self.lines.line();
        // Only the first row may have a label.
        if let Some(opening) =
            (grid.nrows == 0).then(|| Opening::find(line, &grid.alphabet)).flatten()
        {
            return self.read_literal(opening, grid);
        }
        if let Some((dashes, true)) = dialect::table_rule(line)
            && (grid.alphabet.cell('-').is_none()
                || (line.text.contains(&b':') && grid.alphabet.cell(':').is_none())
                || grid.ncols.is_some_and(|ncols| ncols != dashes))
        {
            return Err(dialect::markdown_table(line));
        }
        let mut row = Row::default();
        let equals = memchr::memchr(b'=', line.text).filter(|_| grid.values.is_some());
        let left = equals.map_or(line, |at| line.up_to(at));
        for token in left.tokens_from(0) {
            match token.kind {
                Kind::Open(_) if row.width() == 0 => {
                    return self.read_literal(Opening::list(token.span.start), grid);
                }
                Kind::Open(_) | Kind::Close(_) => {
                    return Err(literal::unexpected(line, token, "a cell or the end of the row"));
                }
                _ => row.take(token, left, grid)?,
            }
        }
        equals.map_or(Ok(()), |equals| row.take_equals(equals, line, grid))?;
        row.finish(line.end(), line, grid)?;
        self.lines.advance();
        Ok(())
    }

    fn read_literal(&mut self, opening: Opening, grid: &mut Grid) -> Result<()> {
        self.has_closed_grid =
            literal::read(&mut self.lines, opening, grid, self.pack.as_mut(), &mut self.remark)?
                != Shape::Row;
        Ok(())
    }
}

/// The fields of a line that has no word, or else its spaces.
fn room_for_cells(line: Line<'_>) -> usize {
    let count = |kinds: &[Kind]| line.tokens_from(0).filter(|it| kinds.contains(&it.kind)).count();
    match count(&[Kind::Comma, Kind::Semicolon, Kind::Tab, Kind::Bar, Kind::Quote]) {
        0 => count(&[Kind::Space]),
        marks => marks - count(&[Kind::Quote]) + 1,
    }
}

pub(super) const BARS_IN_A_LIST: &str =
    "this string may be one row, or a board with bars between rows";
pub(super) const BARS_IN_A_LIST_HELP: &str =
    "put each such board on a line of its own, with no brackets around them, or remove the bars";

/// The number of rows in a line such as `110|011|101`: unspaced and equal groups of several cells.
pub(super) fn bar_rows(line: Line<'_>, alphabet: &Alphabet) -> Option<usize> {
    let (mut groups, mut width, mut gap) = (0, None, None);
    for token in line.tokens_from(0) {
        match token.kind {
            Kind::Word => {
                let cells = alphabet
                    .symbols_of(&line.text[token.span])
                    .map(|(_, char)| alphabet.cell(char).map(|_| 1));
                let cells: usize = cells.sum::<Option<_>>()?;
                if cells < 2
                    || *width.get_or_insert(cells) != cells
                    || (groups > 0 && gap != Some(true))
                {
                    return None;
                }
                (groups, gap) = (groups + 1, None);
            }
            Kind::Open(_) | Kind::Close(_) => return None,
            kind => gap = Some(gap.is_none() && kind == Kind::Bar),
        }
    }
    (groups > 1).then_some(groups)
}

/// Whether a line starts a literal that can be no title.
pub(crate) fn starts_literal(line: Line<'_>, alphabet: &Alphabet) -> bool {
    Opening::find(line, alphabet).is_some_and(|opening| opening.doubt != Doubt::AnythingBelow)
}
