//! A stream as lines of words, with errors that name the place.
//!
//! The buffer holds whole lines only up to `whole`, so a scan for the end of a word always meets a
//! line end and never has to read.

use std::fmt::Display;
use std::io::{ErrorKind, Read};
use std::ops::{Range, RangeInclusive};

use super::error::ReadError;
use super::field::other_field;
use super::number;
use crate::error::{Error, ParseError};
use crate::memory::MemoryLimit;

/// What an input is held to.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Limits {
    pub(super) memory: MemoryLimit,
    pub(super) input_len: Option<u64>,
    pub(super) ignores_comments: bool,
    pub(super) allows_complex: bool,
}

/// Bytes asked for in one read: few system calls, yet the text is still in the cache when parsed.
const READ_SIZE: usize = 1 << 16;
/// A header that promises up to this many bytes is believed, so that a small file that was cut off
/// gets its error where it ends.
const SMALL_PROMISE: u128 = 1 << 16;
/// Characters that a message quotes: a banner or a comment fits.
const QUOTED: usize = 60;

/// Bytes of the current line.
pub(super) type Span = Range<usize>;

/// A cursor within the current line of a stream.
pub(super) struct Lines<'a> {
    input: &'a mut dyn Read,
    limits: Limits,
    /// `start <= at <= whole <= filled`: the line, the cursor, the last line end, the last byte.
    buffer: Vec<u8>,
    start: usize,
    at: usize,
    whole: usize,
    filled: usize,
    number: usize,
    is_drained: bool,
    has_comments: bool,
    /// Whether the whole lines in the buffer have a `#`.
    holds_comment: bool,
}

impl<'a> Lines<'a> {
    /// A cursor on an imaginary empty line before the first.
    pub(super) fn new(input: &'a mut dyn Read, limits: Limits) -> Self {
        let (buffer, is_drained, has_comments) = (vec![b'\n'], false, false);
        Self {
            input,
            limits,
            buffer,
            start: 0,
            at: 0,
            whole: 1,
            filled: 1,
            number: 0,
            is_drained,
            has_comments,
            holds_comment: false,
        }
    }

    /// Passes over everything from a `#` to the end of its line.
    pub(super) fn with_comments(self) -> Self {
        Self { has_comments: true, ..self }
    }

    /// The number of the current line, from 1.
    pub(super) fn number(&self) -> usize {
        self.number
    }

    pub(super) fn allows_complex(&self) -> bool {
        self.limits.allows_complex
    }

    pub(super) fn memory(&self) -> MemoryLimit {
        self.limits.memory
    }

    /// Moves to the first word of the next line that has one. False at the end of the input.
    #[inline]
    pub(super) fn advance(&mut self) -> Result<bool, ReadError> {
        while self.at < self.whole {
            self.at = self.rest().end + 1;
            self.number += 1;
            if self.at == self.whole {
                self.refill()?;
            }
            self.start = self.at;
            if self.holds_comment && self.at < self.whole {
                self.blank_comment()?;
            }
            if self.at < self.whole && !self.is_at_line_end() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Moves to the next line, which is to hold what is `expected`.
    #[inline]
    pub(super) fn expect_line(&mut self, expected: impl Display) -> Result<(), ReadError> {
        if self.advance()? { Ok(()) } else { Err(self.ended(expected)) }
    }

    /// Fails if another line has a word.
    pub(super) fn expect_end(&mut self, expected: impl Display) -> Result<(), ReadError> {
        if self.advance()? { Err(self.expected(&self.rest(), expected)) } else { Ok(()) }
    }

    /// Drops the lines that have been read, and reads on to a line end.
    #[cold]
    fn refill(&mut self) -> Result<(), ReadError> {
        self.buffer.copy_within(self.whole..self.filled, 0);
        (self.at, self.whole, self.filled) = (0, 0, self.filled - self.whole);
        while self.whole == 0 && !self.is_drained {
            self.make_room()?;
            let fresh = &mut self.buffer[self.filled..];
            let mut count = match self.input.read(fresh) {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                result => result?,
            };
            if count == 0 {
                self.is_drained = true;
                (fresh[0], count) = (b'\n', usize::from(self.filled > 0));
            }
            if let Some(last) = fresh[..count].iter().rposition(|&byte| byte == b'\n') {
                self.whole = self.filled + last + 1;
            }
            self.filled += count;
        }
        self.holds_comment = self.has_comments && self.buffer[..self.whole].contains(&b'#');
        Ok(())
    }

    /// Puts spaces in place of the current line's comment.
    fn blank_comment(&mut self) -> Result<(), ReadError> {
        let line = self.rest();
        if let Some(start) = self.text(&line).iter().position(|&byte| byte == b'#') {
            self.check_comment(line.start + start..line.end)?;
            self.buffer[line][start..].fill(b' ');
        }
        Ok(())
    }

    /// Refuses a comment that names another field, in which the values mean something else.
    pub(super) fn check_comment(&self, comment: Span) -> Result<(), ReadError> {
        let name = other_field(self.text(&comment)).filter(|_| !self.limits.ignores_comments);
        name.map_or(Ok(()), |name| {
            let name = comment.start + name.start..comment.start + name.end;
            let message =
                format!("expected a matrix over GF(2), found {}", quoted(self.text(&name)));
            Err(ReadError::OtherField(self.mistake(&name, message)))
        })
    }

    fn make_room(&mut self) -> Result<(), ReadError> {
        if self.filled < self.buffer.len() && self.buffer.len() >= READ_SIZE {
            return Ok(());
        }
        let (needed, too_large) = ((self.filled + READ_SIZE) as u128, too_large(self.number));
        if self.filled > 0 {
            self.memory().check(needed).map_err(too_large)?;
        }
        let reserved = self.buffer.try_reserve(READ_SIZE);
        reserved.map_err(|_| too_large(Error::OutOfMemory { needed, limit: None }))?;
        self.buffer.resize(self.filled + READ_SIZE, 0);
        Ok(())
    }

    /// Skips spaces, and says whether the line has no more words.
    #[inline]
    pub(super) fn is_at_line_end(&mut self) -> bool {
        while self.buffer[self.at] != b'\n' && self.buffer[self.at].is_ascii_whitespace() {
            self.at += 1;
        }
        self.buffer[self.at] == b'\n'
    }

    /// The byte at the cursor.
    #[inline]
    pub(super) fn peek(&self) -> u8 {
        self.buffer[self.at]
    }

    /// The line from the cursor on.
    #[inline]
    pub(super) fn rest(&self) -> Span {
        let len = self.buffer[self.at..].iter().take_while(|&&byte| byte != b'\n').count();
        self.at..self.at + len
    }

    /// Takes the next word, which is empty at the end of the line.
    #[inline]
    pub(super) fn word(&mut self) -> Span {
        self.is_at_line_end();
        let start = self.at;
        while !self.buffer[self.at].is_ascii_whitespace() {
            self.at += 1;
        }
        start..self.at
    }

    #[inline]
    pub(super) fn text(&self, span: &Span) -> &[u8] {
        &self.buffer[span.clone()]
    }

    /// Takes a word that is a number in `range`. `name` completes "expected …".
    #[inline]
    pub(super) fn natural(
        &mut self,
        name: impl Display,
        range: RangeInclusive<u64>,
    ) -> Result<(u64, Span), ReadError> {
        let word = self.word();
        match number::natural(self.text(&word)) {
            Some(value) if range.contains(&value) => Ok((value, word)),
            Some(_) => {
                let (least, most) = range.into_inner();
                Err(self.expected(&word, format_args!("{name} (from {least} to {most})")))
            }
            None => Err(self.expected(&word, name)),
        }
    }

    /// Takes a number of rows or columns.
    pub(super) fn size(&mut self, name: &str) -> Result<usize, ReadError> {
        Ok(self.natural(name, 0..=u32::MAX.into())?.0 as usize)
    }

    /// Fails unless the line ends here, after what `last` names.
    #[inline]
    pub(super) fn end_line(&mut self, last: impl Display) -> Result<(), ReadError> {
        if self.is_at_line_end() {
            return Ok(());
        }
        let word = self.word();
        Err(self.expected(&word, format_args!("the line to end after {last}")))
    }

    /// Refuses a line that promises `count` `things`, if the input cannot hold that many of
    /// `words` words each, or if their `bytes` do not fit the memory limit.
    pub(super) fn check_promise(
        &self,
        count: u64,
        things: &str,
        words: u8,
        bytes: u128,
    ) -> Result<(), ReadError> {
        let least = u128::from(count) * u128::from(words) * 2;
        match self.limits.input_len {
            Some(len) if least > SMALL_PROMISE.max(len.into()) => Err(self.error(
                &(self.start..self.start),
                format_args!("this promises {count} {things}, more than fit in {len} bytes"),
            )),
            _ => self.memory().check(bytes).map_err(too_large(self.number)),
        }
    }

    /// The error for finding `span` in place of what was `expected`.
    #[cold]
    pub(super) fn expected(&self, span: &Span, expected: impl Display) -> ReadError {
        let found = match self.text(span).trim_ascii() {
            [] => "the end of the line".to_owned(),
            text => quoted(text),
        };
        self.error(span, format_args!("expected {expected}, found {found}"))
    }

    /// The error for an input that ends too soon.
    #[cold]
    pub(super) fn ended(&self, expected: impl Display) -> ReadError {
        let message = format!("expected {expected}, found the end of the input");
        ReadError::Parse(ParseError::new(self.number, 1, message))
    }

    #[cold]
    pub(super) fn error(&self, span: &Span, message: impl Display) -> ReadError {
        ReadError::Parse(self.mistake(span, message))
    }

    fn mistake(&self, span: &Span, message: impl Display) -> ParseError {
        let starts_char = |byte: &&u8| !(0x80..0xc0).contains(*byte);
        let column = self.buffer[self.start..span.start].iter().filter(starts_char).count() + 1;
        ParseError::new(self.number, column, message.to_string())
    }
}

/// Blames a line for an error of size.
pub(super) fn too_large(line: usize) -> impl Fn(Error) -> ReadError + Copy {
    move |cause| ReadError::TooLarge { line, cause }
}

/// The start of a text in backticks, with whatever a terminal would obey or hide escaped.
fn quoted(text: &[u8]) -> String {
    let text = String::from_utf8_lossy(&text[..text.len().min(4 * QUOTED + 1)]);
    let (mut shown, mut chars) = (String::new(), text.chars());
    for char in chars.by_ref().take(QUOTED) {
        match char {
            ' '..='~' => shown.push(char),
            _ => shown.extend(char.escape_debug()),
        }
    }
    format!("`{shown}{}`", if chars.next().is_some() { "…" } else { "" })
}
