//! A list that holds cells: one row, or several with breaks between them.

use std::ops::Range;

use super::{Parser, Shape, call, is_comment};
use crate::cells::grid::Separator;
use crate::cells::row::{Row, wrong_width};
use crate::cells::token::{Kind, Token};
use crate::container::MAX_INPUT;
use crate::error::{Error, Result};
use crate::shape::dialect;
use crate::shape::rows::{BARS_IN_A_LIST, BARS_IN_A_LIST_HELP, bar_rows};
use crate::text::lines::Line;

/// The columns that numpy fills before it wraps a vector, and those that Python's `pprint` does.
const NUMPY_COLUMNS: usize = 75;
const PPRINT_COLUMNS: usize = 80;

/// Where the cells of a row stop for now.
enum Stop {
    Close(Token),
    Break(Range<usize>),
    /// The line ends, or turns into a comment, at this byte.
    LineEnd(usize),
}

/// What has parted the rows so far. From then on it always does.
#[derive(Clone, Copy, Default)]
struct Breaks {
    semicolons: bool,
    quotes: bool,
}

/// A vector that numpy wrapped, whose every line but the last is as full as the first.
struct Wrapped {
    full: usize,
    /// The cells on the lines so far.
    cells: usize,
    /// The fault of a short line, should it turn out not to be the last.
    short: Option<Error>,
}

impl Parser<'_, '_> {
    /// The rest of a list of cells. Inside another list, line ends part no rows.
    pub(super) fn rows(&mut self, is_nested: bool, is_on_own_line: bool) -> Result<Shape> {
        let mut row = Row::in_list(self.offset, is_nested);
        let (mut breaks, mut nrows, mut wrapped) = (Breaks::default(), 0, None::<Wrapped>);
        loop {
            let stop = self.cells(&mut row, &mut breaks, is_nested)?;
            let (line, width) = (self.lines.line(), row.width());
            let end = match &stop {
                Stop::Close(Token { span, .. }) | Stop::Break(span) => span.clone(),
                &Stop::LineEnd(end) => end..end,
            };
            wrapped.as_mut().map_or(Ok(()), |wrapped| wrapped.add_line(width, line, &end))?;
            let ends_row = match stop {
                Stop::Close(_) if nrows + width == 0 => {
                    let shape = self.empty_shape(end.end);
                    shape
                        .inspect(|&[nrows, ncols]| {
                            (self.grid.nrows, self.grid.ncols) = (nrows, Some(ncols))
                        })
                        .is_none()
                }
                Stop::Close(_) => width > 0,
                Stop::Break(_) => width > 0 || breaks.quotes,
                Stop::LineEnd(_) if width == 0 || is_nested || wrapped.is_some() => false,
                Stop::LineEnd(_)
                    if nrows > 0 || is_on_own_line || self.grid.ncols == Some(width) =>
                {
                    true
                }
                // In a call, as in any program, a comma says that the list goes on.
                Stop::LineEnd(end) if self.calls > 0 && ends_in_comma(&line.text[..end]) => false,
                Stop::LineEnd(end) => {
                    let is_filled = self.is_filled(&row, &line.text[..end]);
                    wrapped =
                        is_filled.then_some(Wrapped { full: width, cells: width, short: None });
                    !is_filled && !row.has_wrapped()
                }
            };
            if ends_row {
                std::mem::take(&mut row).finish(end, line, self.grid)?;
                (nrows, wrapped) = (nrows + 1, None);
            }
            let room = self.lines.source().ledger().left().check(self.grid.bytes());
            room.map_err(|cause| line.too_large(&cause))?;
            let is_between_rows = ends_row || width == 0;
            match stop {
                Stop::Close(mark) => {
                    let is_one_row = nrows == 1 && (is_nested || !is_on_own_line);
                    return self
                        .close(mark)
                        .map(|()| if is_one_row { Shape::Row } else { Shape::BrokenRows });
                }
                Stop::Break(_) => {}
                Stop::LineEnd(_) => {
                    self.next_line()?;
                    row.wrap();
                }
            }
            if is_between_rows {
                row = Row::in_list(self.offset, is_nested);
            }
        }
    }

    /// Feeds `row` the current line, as far as it goes.
    fn cells(&mut self, row: &mut Row, breaks: &mut Breaks, is_nested: bool) -> Result<Stop> {
        let line = self.lines.line();
        let (mut tokens, mut string_start) = (line.tokens_from(self.offset), self.offset);
        while let Some(token) = tokens.next() {
            self.offset = token.span.end;
            match token.kind {
                Kind::Close(_) => return Ok(Stop::Close(token)),
                Kind::Open(_) => {
                    return Err(line.expected(token.span, "a cell or the end of the row"));
                }
                Kind::Word if line.text[token.span.start].is_ascii_digit() => {
                    row.take(token, line, self.grid)?
                }
                Kind::Word
                    if !row.is_in_quotes()
                        && self.grid.alphabet.cell('#').is_none()
                        && is_comment(line, &token, &self.grid.alphabet) =>
                {
                    return Ok(Stop::LineEnd(token.span.start));
                }
                Kind::Word => match call::scalar(line, &token) {
                    Some((value, end)) => {
                        if end > value.end + 1 {
                            dialect::check_field(line, value.end..end)?;
                        }
                        row.take_scalar(token.span.start..end, value, line, self.grid)?;
                        (tokens, self.offset) = (line.tokens_from(end), end);
                    }
                    None => row.take(token, line, self.grid)?,
                },
                Kind::Semicolon
                    if !row.is_in_quotes() && row.separator() != Some(Separator::Semicolon) =>
                {
                    // Between single cells it is a separator, unless it leaves each a line.
                    let ends_line = || {
                        line.marks_from(token.span.end)
                            .next()
                            .is_none_or(|next| is_comment(line, &next, &self.grid.alphabet))
                    };
                    breaks.semicolons |=
                        row.width() > 1 || (row.width() == 1 && !is_nested && ends_line());
                    if breaks.semicolons {
                        // MATLAB's mark that the list goes on below.
                        let goes_on = line.text[token.span.end..].trim_ascii() == b"...";
                        if goes_on && self.grid.alphabet.is_matrix() {
                            self.offset = line.text.len();
                        }
                        return Ok(Stop::Break(token.span));
                    }
                    row.take(token, line, self.grid)?;
                }
                Kind::Quote if row.is_in_quotes() => {
                    row.take(token.clone(), line, self.grid)?;
                    let string = Line { text: &line.text[string_start..token.span.start], ..line };
                    if self.pack.is_some() && bar_rows(string, &self.grid.alphabet).is_some() {
                        let error = line.error(string_start..token.span.start, BARS_IN_A_LIST);
                        return Err(error.with_help(BARS_IN_A_LIST_HELP));
                    }
                    breaks.quotes |= row.is_quoted_whole();
                    if breaks.quotes {
                        let next = tokens.find(|next| !next.kind.is_blank());
                        let comma =
                            next.filter(|next| matches!(next.kind, Kind::Comma | Kind::Semicolon));
                        self.offset = comma.map_or(self.offset, |comma| comma.span.end);
                        return Ok(Stop::Break(token.span));
                    }
                }
                Kind::Quote => {
                    string_start = token.span.end;
                    row.take(token, line, self.grid)?;
                }
                _ => row.take(token, line, self.grid)?,
            }
        }
        Ok(Stop::LineEnd(line.text.len()))
    }

    /// Whether `row`, whose first line is `text`, leaves no room on that line for another entry.
    fn is_filled(&self, row: &Row, text: &[u8]) -> bool {
        let (number, offset) = self.start;
        let printed =
            text[if number == self.lines.number() { offset } else { 0 }..].trim_ascii_end();
        let entries = printed.iter().rev().take_while(|byte| !b"[({".contains(byte)).count();
        let most = if ends_in_comma(printed) { PPRINT_COLUMNS } else { NUMPY_COLUMNS };
        matches!(row.separator(), Some(Separator::Space | Separator::Comma))
            && printed.len() <= most
            && printed.len() + entries.div_ceil(row.width()) >= NUMPY_COLUMNS
    }

    /// The size in `[], shape=(0, 3)`, as numpy prints a matrix of no cells, if it is there.
    fn empty_shape(&self, offset: usize) -> Option<[usize; 2]> {
        let shape = || {
            let shape = self.lines.line().text[offset..].strip_prefix(b", shape=(")?;
            let shape = str::from_utf8(&shape[..memchr::memchr(b')', shape)?]).ok()?;
            let size = |text: &str| {
                text.trim().parse().ok().filter(|&size: &usize| size as u64 <= MAX_INPUT)
            };
            let (nrows, ncols) = shape.split_once(',')?;
            Some([size(nrows)?, size(ncols)?]).filter(|shape| shape.contains(&0))
        };
        let is_whole_matrix = self.grid.alphabet.is_matrix()
            && self.grid.ncols.is_none()
            && self.closers.len() == self.calls + 1;
        is_whole_matrix.then(shape).flatten()
    }
}

impl Wrapped {
    /// Takes a line by whose `end` the vector has `cells` cells.
    fn add_line(&mut self, cells: usize, line: Line<'_>, end: &Range<usize>) -> Result<()> {
        let here = cells - std::mem::replace(&mut self.cells, cells);
        let fault = || line.error(end.clone(), wrong_width(self.full, here));
        match self.short.take_if(|_| here > 0) {
            Some(earlier) => return Err(earlier),
            None if here > self.full => return Err(fault()),
            None if (1..self.full).contains(&here) => self.short = Some(fault()),
            None => {}
        }
        Ok(())
    }
}

fn ends_in_comma(text: &[u8]) -> bool {
    text.trim_ascii_end().ends_with(b",")
}
