//! The bytes of an input, as UTF-8 whose every line ends in `\n`.
//!
//! The text passes through one small buffer, which grows only to hold a longer line.

use std::io::{self, BufRead, ErrorKind, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use gf2::{Ledger, MemoryLimit};
use memchr::memchr;

use crate::container::Stream;
use crate::error::{Error, Result};

/// Bytes asked for in one read: few system calls, yet the text is still in the cache when parsed.
const READ_SIZE: usize = 1 << 16;
/// A small file gets a small buffer, since clearing a whole one shows in the time of its run.
const SMALL_READ_SIZE: usize = 1 << 12;

/// An input, decoded. It is also a [`BufRead`], for readers of other formats.
pub(crate) struct Source<'a> {
    name: String,
    reader: Box<dyn Read + 'a>,
    size: Option<u64>,
    memory: MemoryLimit,
    /// Charged for the buffer, once that has grown.
    ledger: Ledger,
    /// `buffer[start..end]` is decoded and not yet consumed.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    /// Carriage returns at the end of the last read, whose meaning depends on the next.
    held_returns: usize,
    is_mid_line: bool,
    is_drained: bool,
}

impl<'a> Source<'a> {
    pub(crate) fn new(Stream { name, reader, size, memory }: Stream<'a>) -> Self {
        let decoded =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(reader);
        Self {
            name,
            reader: Box::new(decoded),
            size,
            memory,
            ledger: Ledger::new(memory),
            buffer: Vec::new(),
            start: 0,
            end: 0,
            held_returns: 0,
            is_mid_line: false,
            is_drained: false,
        }
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// The length in bytes before decoding, unless the input is a pipe.
    pub(crate) fn size(&self) -> Option<u64> {
        self.size
    }

    pub(crate) fn memory(&self) -> MemoryLimit {
        self.memory
    }

    /// What reading this input is charged to.
    pub(crate) fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    #[inline]
    pub(crate) fn buffered(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Reads on, keeping what is [`buffered`](Self::buffered). False at the end of the input.
    pub(crate) fn read_more(&mut self) -> Result<bool> {
        self.refill().map_err(|error| Error::unreadable(&self.name, &error))
    }

    fn refill(&mut self) -> io::Result<bool> {
        if self.is_drained {
            return Ok(false);
        }
        self.make_room()?;
        let (held, fresh) = self.buffer[self.end..].split_at_mut(self.held_returns);
        held.fill(b'\r');
        let count = loop {
            match self.reader.read(fresh) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.is_drained = count == 0;

        let text = &mut self.buffer[self.end..][..self.held_returns + count];
        let returns = text.iter().rev().take(2).take_while(|&&byte| byte == b'\r').count();
        self.held_returns = if self.is_drained { 0 } else { returns };
        let settled = text.len() - self.held_returns;
        let len = unify_line_ends(&mut text[..settled]);
        self.is_mid_line = text[..len].last().map_or(self.is_mid_line, |&last| last != b'\n');
        self.end += len;
        if self.is_drained && self.is_mid_line {
            self.buffer[self.end] = b'\n';
            self.end += 1;
        }
        Ok(true)
    }

    /// Moves the unconsumed text to the front, and makes sure that a read fits behind it.
    fn make_room(&mut self) -> io::Result<()> {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        let read_size = self.size.map_or(READ_SIZE, |size| size as usize);
        let wanted = self.end + read_size.clamp(SMALL_READ_SIZE, READ_SIZE);
        if let Some(extra) = wanted.checked_sub(self.buffer.len()) {
            if self.end > READ_SIZE {
                // A line's cells are stored before anything else checks on them: up to a bit for
                // the light and one for the hole, in lists that double.
                let before = self.buffer.capacity();
                let grown = self.ledger.grow(&mut self.buffer, extra);
                let grown = grown.and_then(|()| {
                    self.ledger.charge((self.buffer.capacity() - before) as u128 / 2)
                });
                grown.map_err(|cause| io::Error::other(format!("a line is too long: {cause}")))?;
            }
            self.buffer.resize(wanted, 0);
        }
        Ok(())
    }
}

impl Read for Source<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}

impl BufRead for Source<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.start == self.end && self.refill()? {}
        Ok(self.buffered())
    }

    #[inline]
    fn consume(&mut self, count: usize) {
        self.start = self.end.min(self.start + count);
    }
}

/// Turns CR, CR LF and CR CR LF into LF in place, and returns the new length.
fn unify_line_ends(text: &mut [u8]) -> usize {
    let (mut from, mut to) = (0, 0);
    while let Some(run) = memchr(b'\r', &text[from..]) {
        let ending = match text[from + run..] {
            [_, b'\n', ..] => 2,
            [_, b'\r', b'\n', ..] => 3,
            _ => 1,
        };
        text.copy_within(from..from + run, to);
        text[to + run] = b'\n';
        (from, to) = (from + run + ending, to + run + 1);
    }
    if from > to {
        text.copy_within(from.., to);
    }
    to + text.len() - from
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_source_is_decoded_text_for_other_readers() {
        let saved = "\u{feff}%%a\r\nb\r\r\nc\r\rd".as_bytes();
        let stream = Stream::new("test".into(), saved, None, MemoryLimit::UNLIMITED).unwrap();
        let text = io::read_to_string(Source::new(stream));
        assert_eq!(text.unwrap(), "%%a\nb\nc\n\nd\n");
    }
}
