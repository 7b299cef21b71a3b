//! Bracketed literals as programs print them, for boards and matrices alike.
//!
//! ```text
//! literal = [label] value                            H = …   Out[1]= …
//! value   = list | call | type list                  Bool[1 0]
//! call    = name "(" {argument} value {argument} ")" array(…, dtype=uint8)
//! list    = open value {value} close                 [[1, 0], [0, 1]]
//!         | open row {break row} close               [1 0; 0 1]   ["10", "01"]
//! row     = entry {entry}
//! entry   = cells | name "(" cell ")"                np.int64(1)
//! break   = ";" | the end of a line | the end of a string of several cells
//! ```
//!
//! A list of rows is a grid, and a list of grids a pack. Any of it may be spread over lines, with
//! comments. [`opening`] tells a literal from a title, and the rest is recursive descent.

mod call;
mod flat;
pub(super) mod opening;

use std::fmt::Display;

use memchr::memchr3;

use self::opening::Opening;
use super::dialect;
use super::level::Pack;
use crate::cells::alphabet::Alphabet;
use crate::cells::grid::Grid;
use crate::cells::token::{Kind, Token};
use crate::error::{Error, Result};
use crate::note::Advice;
use crate::text::lines::{Line, Lines};

/// The most brackets that may be open at once, here and in JSON.
pub(super) const DEEPEST: usize = 32;
const NOT_RUN: &str = "code is not run; print the matrix, and give what is printed";

/// What a value turned out to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    Row,
    /// Rows in one pair of brackets.
    BrokenRows,
    /// Values in brackets of their own.
    Lists,
}

/// Reads the literal that starts on the current line into `grid`, and moves past its last line.
///
/// Of a list of grids, all but the last go to `pack`. `remark` gets the error for the first comment
/// that names another field.
pub(super) fn read(
    lines: &mut Lines<'_>,
    opening: Opening,
    grid: &mut Grid,
    pack: Option<&mut Pack>,
    remark: &mut Option<Error>,
) -> Result<Shape> {
    dialect::check_field(lines.line(), 0..opening.offset)?;
    opening.check_operators(lines.line())?;
    let is_in_quotes = lines.line().text[..opening.offset].contains(&b'\'');
    let (offset, start) = (opening.offset, (lines.number(), opening.offset));
    let mut parser =
        Parser { lines, grid, pack, remark, offset, start, closers: Vec::new(), calls: 0 };
    let shape = if opening.is_call { parser.call(false)? } else { parser.value(false)? };
    // MATLAB's and Julia's transpose. A vector is one row either way.
    let (line, end) = (parser.lines.line(), parser.offset);
    if line.text.get(end) == Some(&b'\'') && !is_in_quotes && parser.grid.nrows > 1 {
        return Err(line.error(end..end + 1, "this `'` transposes the rows").with_help(NOT_RUN));
    }
    if let Some(mark) = parser.mark_on_line() {
        return Err(unexpected(parser.lines.line(), mark, "the end of the line"));
    }
    parser.leave_line();
    Ok(shape)
}

struct Parser<'p, 'a> {
    lines: &'p mut Lines<'a>,
    grid: &'p mut Grid,
    pack: Option<&'p mut Pack>,
    remark: &'p mut Option<Error>,
    /// The bytes of the current line that have been read.
    offset: usize,
    /// The line and the byte at which the literal starts.
    start: (usize, usize),
    /// The brackets that are still to close, and how many of them are those of calls.
    closers: Vec<u8>,
    calls: usize,
}

impl Parser<'_, '_> {
    /// `is_nested` if it is inside a list.
    fn value(&mut self, is_nested: bool) -> Result<Shape> {
        match self.mark()? {
            Token { kind: Kind::Open(_), .. } => self.list(is_nested),
            _ => self.call(is_nested),
        }
    }

    fn list(&mut self, is_nested: bool) -> Result<Shape> {
        self.open()?;
        let (number, offset) = (self.lines.number(), self.offset);
        let first = self.mark()?;
        if self.starts_value(&first) {
            return self.values();
        }
        // The quote or the empty field before the first cell belongs to its row.
        let is_on_own_line = self.lines.number() > number;
        self.offset = if is_on_own_line { 0 } else { offset };
        self.rows(is_nested, is_on_own_line)
    }

    /// The rest of a list of rows, or of grids.
    fn values(&mut self) -> Result<Shape> {
        let (mut first, mut are_stacked, mut are_abreast) = (None, false, false);
        loop {
            let mark = self.mark()?;
            let line = self.lines.line();
            if let Kind::Close(_) = mark.kind {
                return self.close(mark).map(|()| Shape::Lists);
            } else if !self.starts_value(&mark) {
                return Err(match self.grid.alphabet.count_cells(&line.text[mark.span.clone()]) {
                    Some(_) => line.expected(mark.span, "a row in brackets"),
                    None => self.grid.alphabet.unknown(line, mark.span),
                });
            }
            if first.is_some_and(|first| first != Shape::Row) {
                self.end_grid(&mark)?;
            }
            let shape = self.value(true)?;
            if *first.get_or_insert(shape) == Shape::Row && shape != Shape::Row {
                let here = self.offset.saturating_sub(1)..self.offset;
                return Err(self
                    .lines
                    .line()
                    .error(here, "expected a row, as before, found a list of rows"));
            }
            // MATLAB and Julia join blocks so: `[[1 0] [1 1]; [0 1] [1 1]]` has two rows.
            let line = self.lines.line();
            let mut after = line.tokens_from(self.offset);
            match after.find(|next| !next.kind.is_blank() && next.kind != Kind::Comma) {
                Some(Token { kind: Kind::Semicolon, .. }) => are_stacked = true,
                Some(next) => are_abreast |= self.starts_value(&next),
                None => {}
            }
            if are_stacked && are_abreast {
                let message = "these brackets join blocks, side by side and above each other";
                return Err(line.error(self.offset - 1..self.offset, message).with_help(NOT_RUN));
            }
        }
    }

    /// Moves the grid to the pack, since another starts at `next`.
    fn end_grid(&mut self, next: &Token) -> Result<()> {
        let line = self.lines.line();
        let Some(pack) = &mut self.pack else {
            let error = line.error(next.span.clone(), "expected one grid, found a list of several");
            return Err(if self.grid.alphabet.is_board() {
                error.with_help(Advice::ReadPack)
            } else {
                error
            });
        };
        pack.push_grid(self.grid).map_err(|cause| line.too_large(&cause))
    }

    fn starts_value(&self, mark: &Token) -> bool {
        let line = self.lines.line();
        matches!(mark.kind, Kind::Open(_))
            || (call::is_name(line, mark) && call::scalar(line, mark).is_none())
    }

    /// Takes the opening bracket that is the next mark.
    fn open(&mut self) -> Result<()> {
        let (mark, line) = (self.mark()?, self.lines.line());
        let Kind::Open(closer) = mark.kind else { return Err(line.expected(mark.span, "a list")) };
        if self.closers.len() == DEEPEST {
            return Err(line.error(mark.span, too_deep()));
        }
        self.closers.push(closer);
        self.offset = mark.span.end;
        Ok(())
    }

    fn close(&mut self, mark: Token) -> Result<()> {
        self.offset = mark.span.end;
        match self.closers.pop() {
            Some(closer) if mark.kind != Kind::Close(closer) => {
                Err(self.lines.line().expected(mark.span, format_args!("`{}`", char::from(closer))))
            }
            _ => Ok(()),
        }
    }

    /// The next word or bracket, on this line or a later one. It is left to be taken.
    fn mark(&mut self) -> Result<Token> {
        loop {
            match self.mark_on_line() {
                Some(mark) => return Ok(mark),
                None => self.next_line()?,
            }
        }
    }

    fn mark_on_line(&self) -> Option<Token> {
        let line = self.lines.line();
        line.marks_from(self.offset)
            .next()
            .filter(|mark| !is_comment(line, mark, &self.grid.alphabet))
    }

    /// Moves past the current line, and any comment at its end.
    fn leave_line(&mut self) {
        let line = self.lines.line();
        let comment =
            memchr3(b'#', b'%', b'/', line.text).filter(|_| self.grid.alphabet.is_matrix());
        if let (Some(start), None) = (comment, &self.remark) {
            *self.remark = dialect::field_error(line, start..line.text.len());
        }
        self.lines.advance();
    }

    fn next_line(&mut self) -> Result<()> {
        self.leave_line();
        self.offset = 0;
        if self.lines.load()? {
            return Ok(());
        }
        let closer = char::from(self.closers.last().copied().unwrap_or(b']'));
        Err(self.lines.ended(format_args!("`{closer}`")))
    }
}

/// Whether the line is a comment from `mark` on. Where `#` is a cell, it takes words to make one.
#[inline]
fn is_comment(line: Line<'_>, mark: &Token, alphabet: &Alphabet) -> bool {
    let sign = match line.text[mark.span.clone()] {
        [b'#'] => '#',
        [b'%', ..] => '%',
        [b'/', b'/', ..] => '/',
        _ => return false,
    };
    let is_text = |word: Token| {
        word.kind == Kind::Word
            && word.span.len() > 2
            && alphabet.count_cells(&line.text[word.span]).is_none()
    };
    alphabet.cell(sign).is_none() || line.marks_from(mark.span.end).next().is_some_and(is_text)
}

/// The error for a word or a bracket in place of what was `expected`, outside all brackets.
pub(super) fn unexpected(line: Line<'_>, mark: Token, expected: &str) -> Error {
    match mark.kind {
        Kind::Close(closer) => {
            line.error(mark.span, format_args!("this `{}` closes no bracket", char::from(closer)))
        }
        _ => line.expected(mark.span, expected),
    }
}

pub(super) fn too_deep() -> impl Display {
    format!("brackets are nested past the limit of {DEEPEST}")
}
