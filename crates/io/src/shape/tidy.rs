//! What a spreadsheet or a web page puts between the words of a file, turned back into spaces.
//!
//! One character becomes one space, so an error keeps its column.

use std::io::{self, Read};

use crate::cells::token::{is_separating_mark, is_separator};
use crate::text::source::Source;

/// Bytes tidied at a time: they stay in the cache.
const CHUNK: usize = 1 << 14;

/// Reads a [`Source`] with a space for each separator.
pub(crate) struct Tidy<'a, 'b> {
    source: &'a mut Source<'b>,
    /// The first bytes of a character whose last are still to be read.
    held: Vec<u8>,
    tidied: io::Cursor<Vec<u8>>,
    /// Whether a Markdown fence is still to close.
    is_fenced: bool,
}

impl<'a, 'b> Tidy<'a, 'b> {
    pub(crate) fn new(source: &'a mut Source<'b>, is_fenced: bool) -> Self {
        Self { source, held: Vec::new(), tidied: io::Cursor::default(), is_fenced }
    }

    /// Tidies one more chunk, and says whether there may be another.
    fn refill(&mut self) -> io::Result<bool> {
        let mut text = std::mem::take(&mut self.held);
        let count = self.source.by_ref().take(CHUNK as u64).read_to_end(&mut text)?;
        if !text.is_ascii() {
            // Even the longest character has at most three bytes before its last.
            let tail = text.iter().rev().take(3).position(|&byte| byte >= 0xc0);
            let held = tail.filter(|_| count > 0).map_or(0, |tail| tail + 1);
            self.held = text.split_off(text.len() - held);
            let space = |char| if is_separator(char) { ' ' } else { char };
            text = String::from_utf8_lossy(&text).chars().map(space).collect::<String>().into();
        }
        // A loop that vectorises, as the table of separators would not.
        for byte in &mut text {
            *byte = if is_separating_mark(*byte) { b' ' } else { *byte };
        }
        if self.is_fenced {
            text.iter_mut().filter(|byte| b"`~".contains(byte)).for_each(|byte| *byte = b' ');
        }
        self.tidied = io::Cursor::new(text);
        Ok(count > 0)
    }
}

impl Read for Tidy<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.tidied.position() == self.tidied.get_ref().len() as u64 && self.refill()? {}
        self.tidied.read(buffer)
    }
}
