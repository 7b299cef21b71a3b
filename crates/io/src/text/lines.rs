//! The input as numbered lines, each whole and still in the read buffer.

use std::fmt::Display;
use std::io::BufRead;
use std::ops::Range;

use memchr::memchr;

use super::source::Source;
use crate::error::{Error, Place, Result};
use crate::quote::quoted;

/// Blank lines cost a look ahead its place in the buffer, so it gives up after this many.
const BLANK_LINES_SEEN_PAST: usize = 8;

/// A cursor on the current line of a [`Source`].
pub(crate) struct Lines<'a> {
    source: Source<'a>,
    number: usize,
    /// The current line's length, once it is loaded.
    len: Option<usize>,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(source: Source<'a>) -> Self {
        Self { source, number: 1, len: None }
    }

    pub(crate) fn source(&self) -> &Source<'a> {
        &self.source
    }

    /// The source, to read from the start of the current line by other means.
    pub(crate) fn source_mut(&mut self) -> &mut Source<'a> {
        self.len = None;
        &mut self.source
    }

    /// The next `count` bytes from the start of the current line, or all that are left.
    pub(crate) fn peek(&mut self, count: usize) -> Result<&[u8]> {
        while self.source.buffered().len() < count && self.source.read_more()? {}
        let text = self.source.buffered();
        Ok(&text[..text.len().min(count)])
    }

    /// The number of the current line, from 1.
    pub(crate) fn number(&self) -> usize {
        self.number
    }

    /// Brings the whole current line into the buffer. False at the end of the input.
    #[inline]
    pub(crate) fn load(&mut self) -> Result<bool> {
        if self.len.is_none() {
            self.len = self.line_end(0)?;
        }
        Ok(self.len.is_some())
    }

    /// The current line, which is empty unless it is [loaded](Self::load).
    #[inline]
    pub(crate) fn line(&self) -> Line<'_> {
        let text = &self.source.buffered()[..self.len.unwrap_or(0)];
        Line { file: self.source.name(), number: self.number, text }
    }

    /// The next line below the loaded one that is not blank, if it starts soon.
    pub(crate) fn line_below(&mut self) -> Result<Option<Line<'_>>> {
        let mut start = self.len.map_or(0, |len| len + 1);
        for number in self.number + 1..=self.number + BLANK_LINES_SEEN_PAST {
            let Some(end) = self.line_end(start)? else { break };
            if !self.source.buffered()[start..end].trim_ascii().is_empty() {
                let text = &self.source.buffered()[start..end];
                return Ok(Some(Line { file: self.source.name(), number, text }));
            }
            start = end + 1;
        }
        Ok(None)
    }

    /// Reads on to the first line end from the byte `start` of the buffer, and returns where it is.
    #[inline]
    fn line_end(&mut self, mut start: usize) -> Result<Option<usize>> {
        loop {
            let text = self.source.buffered();
            if let Some(offset) = memchr(b'\n', &text[start..]) {
                return Ok(Some(start + offset));
            }
            start = text.len();
            if !self.source.read_more()? {
                return Ok(None);
            }
        }
    }

    /// Moves past the empty lines that are in the buffer, all at once.
    pub(crate) fn skip_empty(&mut self) {
        let count = self.source.buffered().iter().take_while(|&&byte| byte == b'\n').count();
        if count > 0 {
            self.skip_lines(count, count);
        }
    }

    /// Moves past `bytes` of the buffer that hold `count` line ends.
    #[inline]
    pub(crate) fn skip_lines(&mut self, bytes: usize, count: usize) {
        self.source.consume(bytes);
        (self.number, self.len) = (self.number + count, None);
    }

    /// Moves past the current line, if it is loaded.
    #[inline]
    pub(crate) fn advance(&mut self) {
        if let Some(len) = self.len {
            self.skip(len);
        }
    }

    /// Moves past the current line, whose length the caller has found for itself.
    #[inline]
    pub(crate) fn skip(&mut self, len: usize) {
        self.skip_lines(len + 1, 1);
    }

    /// An error about a line that has been left behind.
    pub(crate) fn error_in(&self, number: usize, message: impl Display) -> Error {
        Error::in_line(self.source.name(), number, message)
    }

    /// The error for an input that ends too soon.
    pub(crate) fn ended(&self, expected: impl Display) -> Error {
        self.error_in(self.number, format_args!("expected {expected}, found the end of the input"))
    }
}

/// One line, without its line end.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    pub(crate) file: &'a str,
    pub(crate) number: usize,
    pub(crate) text: &'a [u8],
}

impl<'a> Line<'a> {
    /// A text that is only looked at, and so needs no place.
    pub(crate) fn unplaced(text: &'a [u8]) -> Self {
        Self { file: "", number: 0, text }
    }

    /// Its first `len` bytes.
    pub(crate) fn up_to(self, len: usize) -> Self {
        Self { text: &self.text[..len], ..self }
    }

    /// What stands before any `#`.
    pub(crate) fn uncommented(self) -> Self {
        memchr(b'#', self.text).map_or(self, |len| self.up_to(len))
    }

    /// The empty span after the last character.
    pub(crate) fn end(self) -> Range<usize> {
        self.text.len()..self.text.len()
    }

    /// An error about the bytes `span`.
    pub(crate) fn error(self, span: Range<usize>, message: impl Display) -> Error {
        Error::new(self.file, Some(Place::within(self.number, self.text, span)), message)
    }

    /// The error for finding the bytes `span` in place of what was `expected`.
    pub(crate) fn expected(self, span: Range<usize>, expected: impl Display) -> Error {
        let found = match &self.text[span.clone()] {
            [] => "the end of the line".to_owned(),
            text => quoted(text),
        };
        self.error(span, format_args!("expected {expected}, found {found}"))
    }

    /// The error for finding this line in place of what was `expected`.
    pub(crate) fn unexpected(self, expected: impl Display) -> Error {
        let indent = self.text.len() - self.text.trim_ascii_start().len();
        self.expected(indent..self.text.len(), expected)
    }

    /// Blames this line for a lack of room.
    pub(crate) fn too_large(self, cause: &gf2::Error) -> Error {
        Error::too_large(self.file, Some(Place::bare(self.number, 1)), cause)
    }

    /// An error about the whole line.
    pub(crate) fn refused(self, message: impl Display) -> Error {
        self.error(0..self.text.len(), message)
    }
}
