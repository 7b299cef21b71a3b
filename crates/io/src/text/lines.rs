//! The input as numbered lines, each whole and still in the read buffer.

use std::fmt::Display;
use std::io::BufRead;
use std::ops::Range;

use memchr::memchr;

use super::source::Source;
use crate::error::{Error, Place, Result};
use crate::quote::quoted;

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

    /// The number of the current line, from 1.
    pub(crate) fn number(&self) -> usize {
        self.number
    }

    /// Brings the whole current line into the buffer. False at the end of the input.
    #[inline]
    pub(crate) fn load(&mut self) -> Result<bool> {
        let mut searched = 0;
        while self.len.is_none() {
            let text = self.source.buffered();
            self.len = memchr(b'\n', &text[searched..]).map(|offset| searched + offset);
            searched = text.len();
            if self.len.is_none() && !self.source.read_more()? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The current line, which is empty unless it is [loaded](Self::load).
    #[inline]
    pub(crate) fn line(&self) -> Line<'_> {
        let text = &self.source.buffered()[..self.len.unwrap_or(0)];
        Line { file: self.source.name(), number: self.number, text }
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
        self.source.consume(len + 1);
        (self.number, self.len) = (self.number + 1, None);
    }

    /// An error about a line that has been left behind.
    pub(crate) fn error_in(&self, number: usize, message: impl Display) -> Error {
        Error::new(self.source.name(), Some(Place::bare(number, 1)), message)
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

impl Line<'_> {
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
        let error = self.error(span, format_args!("expected {expected}, found {found}"));
        if self.text.contains(&0) {
            return error.with_help("this looks like binary data, or UTF-16 without its BOM");
        }
        error
    }
}
