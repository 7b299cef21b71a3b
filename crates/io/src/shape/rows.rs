//! Where a row starts and ends: at the line end, or inside `[[ ]]` at its bracket.

use std::ops::Range;

use super::wrapper::{self, Opening};
use crate::cells::clean;
use crate::cells::grid::Grid;
use crate::cells::row::Row;
use crate::cells::token::{Kind, Token};
use crate::error::{Error, Result};
use crate::quote::chars;
use crate::text::lines::Lines;

/// numpy wraps a vector at 75 columns, so a line much shorter than that was not wrapped.
const SHORTEST_WRAPPED_LINE: usize = 60;

/// What lies between the last row and the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Break {
    None,
    /// Lines with separators and no cells.
    EmptyRow,
    BlankLine,
    EndOfInput,
}

/// A reader of rows. Between calls it is at the start of a line, or else inside a list of rows.
pub(crate) struct Rows<'a> {
    pub(crate) lines: Lines<'a>,
    /// The bytes of the current line that have been read.
    offset: usize,
    /// The brackets that are still to close: that of a list of rows, then that of a row.
    closers: Vec<u8>,
    /// How the rows inside the outer bracket are told apart, once that is known.
    list: Option<List>,
    /// The parentheses that a wrapper such as `array(` has left open.
    open_calls: usize,
    has_closed_list: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum List {
    OfBrackets,
    OfLines,
}

impl<'a> Rows<'a> {
    pub(crate) fn new(lines: Lines<'a>) -> Self {
        let closers = Vec::new();
        Self { lines, offset: 0, closers, list: None, open_calls: 0, has_closed_list: false }
    }

    /// Whether the last row ended a list of rows. Asking resets it.
    pub(crate) fn take_closed_list(&mut self) -> bool {
        std::mem::take(&mut self.has_closed_list)
    }

    #[inline]
    fn is_at_line_start(&self) -> bool {
        self.offset == 0 && self.closers.is_empty()
    }

    /// Moves past the start of a wrapper on the current line.
    pub(crate) fn enter(&mut self, opening: Opening) {
        (self.offset, self.open_calls) = (opening.offset, opening.calls);
    }

    /// Moves past the rest of a wrapper that holds a size and no cells, and returns that size.
    pub(crate) fn read_empty_matrix(&mut self) -> Result<Option<[usize; 2]>> {
        let Some((shape, end)) = wrapper::empty_shape(self.lines.line(), self.offset) else {
            return Ok(None);
        };
        self.offset = end;
        self.move_to_next_row().map(|()| Some(shape))
    }

    /// Moves past lines that hold no cells.
    #[inline]
    pub(crate) fn skip_blank_lines(&mut self) -> Result<Break> {
        let mut found = Break::None;
        while self.is_at_line_start() {
            if !self.lines.load()? {
                return Ok(Break::EndOfInput);
            }
            let mut this = Break::BlankLine;
            // Only the first character of a word is looked at: a row can be very long.
            for (_, char) in chars(self.lines.line().text) {
                match Kind::of(char) {
                    kind if kind.is_blank() => {}
                    kind if kind.is_filler() => this = Break::EmptyRow,
                    _ => return Ok(found),
                }
            }
            found = found.max(this);
            self.lines.advance();
        }
        Ok(found)
    }

    /// Moves past the loaded line if it is like `[---+-]`, which Sage prints between the blocks of
    /// one matrix, and says whether it was.
    pub(crate) fn skip_subdivision(&mut self) -> bool {
        let is_subdivision = self.is_at_line_start()
            && matches!(self.lines.line().text.trim_ascii(), [b'[', rule @ .., b']']
                if rule.contains(&b'-') && rule.iter().all(|byte| b"-+".contains(byte)));
        if is_subdivision {
            self.lines.advance();
        }
        is_subdivision
    }

    /// Fails unless the rows so far have closed every bracket that they opened.
    pub(crate) fn expect_no_list(&self) -> Result<()> {
        if self.closers.is_empty() {
            return Ok(());
        }
        Err(self.left_over("the list of rows to end"))
    }

    /// The error for whatever is left of the current line.
    pub(crate) fn left_over(&self, expected: &str) -> Error {
        let line = self.lines.line();
        let first = line.tokens_from(self.offset).find(|token| !token.kind.is_blank());
        let start = first.map_or(self.offset, |token| token.span.start);
        line.expected(start..line.text.len(), expected)
    }

    /// Reads the next line into `grid` if it is a clean unspaced row, and says whether it was.
    #[inline]
    pub(crate) fn read_unspaced(&mut self, grid: &mut Grid) -> bool {
        if !self.is_at_line_start() {
            return false;
        }
        let len = clean::unspaced_row(self.lines.source().buffered(), self.lines.number(), grid);
        len.map(|len| self.lines.skip(len)).is_some()
    }

    /// Reads the loaded line into `grid` if it is any clean row, and says whether it was.
    pub(crate) fn read_clean(&mut self, grid: &mut Grid) -> bool {
        let is_clean = self.is_at_line_start() && clean::padded_row(self.lines.line(), grid);
        if is_clean {
            self.lines.advance();
        }
        is_clean
    }

    /// Reads one row into `grid`, once [`skip_blank_lines`](Self::skip_blank_lines) has found it.
    pub(crate) fn read(&mut self, grid: &mut Grid) -> Result<()> {
        if self.read_clean(grid) {
            return Ok(());
        }
        let (row, end) = self.read_cells(grid)?;
        row.finish(end, self.lines.line(), grid)?;
        self.move_to_next_row()
    }

    /// Reads up to the bracket or the line end that ends a row, and returns where that is.
    fn read_cells(&mut self, grid: &mut Grid) -> Result<(Row, Range<usize>)> {
        let mut row = Row::default();
        // The cells on the first line of a lone bracket that goes on, and that line's length.
        let mut wrapped = None;
        loop {
            match self.read_to_bracket(&mut row, grid)? {
                Some(Token { kind: Kind::Open(closer), span }) => {
                    self.open(closer, span, &mut row)?
                }
                Some(token) => {
                    self.check_wrapping(wrapped, &row, &token)?;
                    self.close(&token)?;
                    return Ok((row, token.span));
                }
                None if self.ends_at_line_end(&row) => return Ok((row, self.lines.line().end())),
                None => {
                    if self.closers.len() == 1 && row.width() > 0 {
                        wrapped.get_or_insert((row.width(), self.offset));
                    }
                    row.wrap();
                    self.next_line_in_brackets()?;
                }
            }
        }
    }

    /// Feeds `row` the current line up to a bracket, and returns that.
    fn read_to_bracket(&mut self, row: &mut Row, grid: &mut Grid) -> Result<Option<Token>> {
        let line = self.lines.line();
        let is_between_rows = self.list == Some(List::OfBrackets) && self.closers.len() == 1;
        for token in line.tokens_from(self.offset) {
            self.offset = token.span.end;
            match token.kind {
                Kind::Open(_) | Kind::Close(_) => return Ok(Some(token)),
                Kind::Word if is_between_rows => {
                    return Err(match grid.alphabet.count_cells(&line.text[token.span.clone()]) {
                        Some(_) => line.expected(token.span, "a row in brackets"),
                        None => grid.alphabet.unknown(line, token.span),
                    });
                }
                _ => row.take(token, line, grid)?,
            }
        }
        Ok(None)
    }

    /// Whether `row` ends with the line. A lone bracket may turn out to hold a row on each line.
    fn ends_at_line_end(&mut self, row: &Row) -> bool {
        if self.closers.len() == 1 && (row.width() == 0 || row.ends_in_semicolon()) {
            self.list.get_or_insert(List::OfLines);
        }
        match self.closers.len() {
            0 => true,
            1 => self.list == Some(List::OfLines) && row.width() > 0,
            _ => false,
        }
    }

    fn open(&mut self, closer: u8, span: Range<usize>, row: &mut Row) -> Result<()> {
        if row.width() > 0 || self.closers.len() == 2 {
            return Err(self.lines.line().expected(span, "a cell or the end of the row"));
        }
        if !self.closers.is_empty() {
            self.list = Some(List::OfBrackets);
        }
        self.closers.push(closer);
        row.open(span.end);
        Ok(())
    }

    fn close(&mut self, token: &Token) -> Result<()> {
        let expected = match self.closers.pop() {
            Some(closer) if token.kind == Kind::Close(closer) => return Ok(()),
            Some(closer) => format!("`{}`", char::from(closer)),
            None => "no closing bracket without an opening one".to_owned(),
        };
        Err(self.lines.line().expected(token.span.clone(), expected))
    }

    /// Lines inside a lone bracket are one row as numpy wraps it, or a row each as in MATLAB.
    fn check_wrapping(&self, first: Option<(usize, usize)>, row: &Row, end: &Token) -> Result<()> {
        let Some((cells, len)) = first else { return Ok(()) };
        let is_vector = len >= SHORTEST_WRAPPED_LINE && !row.width().is_multiple_of(cells);
        if is_vector || cells == row.width() || self.open_calls > 0 {
            return Ok(());
        }
        let message =
            "expected a row to close on its line, found lines that may be one row or more";
        let help = "give each row its own brackets, as in `[[1 0] [0 1]]`, or use none";
        Err(self.lines.line().error(end.span.clone(), message).with_help(help))
    }

    fn next_line_in_brackets(&mut self) -> Result<()> {
        self.lines.advance();
        self.offset = 0;
        match self.closers.last() {
            Some(&closer) if !self.lines.load()? => {
                Err(self.lines.ended(format_args!("`{}`", char::from(closer))))
            }
            _ => Ok(()),
        }
    }

    /// Moves past what follows a row, up to the next row of the list or else the next line.
    fn move_to_next_row(&mut self) -> Result<()> {
        while !self.closers.is_empty() {
            match self.next_mark() {
                None => self.next_line_in_brackets()?,
                Some(token @ Token { kind: Kind::Close(_), .. }) => {
                    self.close(&token)?;
                    self.offset = token.span.end;
                }
                Some(_) => return Ok(()),
            }
        }
        if self.open_calls > 0 {
            let calls = std::mem::take(&mut self.open_calls);
            self.offset = wrapper::close(&mut self.lines, self.offset, calls)?;
        }
        if let Some(token) = self.next_mark() {
            return Err(self.lines.line().expected(token.span, "the end of the line"));
        }
        self.has_closed_list = self.list.take().is_some();
        self.lines.advance();
        self.offset = 0;
        Ok(())
    }

    /// The next word or bracket on this line.
    fn next_mark(&self) -> Option<Token> {
        self.lines.line().marks_from(self.offset).next()
    }
}
