//! An input as plain lines, and a count of the memory that is made of them.

use gf2::{Ledger, MemoryLimit};

use crate::error::Result;

use crate::network::Names;
use crate::quote::quoted;
use crate::shape::scanner::Scanner;
use crate::text::lines::Line;

/// A name beside its text: its entries in a list and a table, both of which double.
const NAME_BYTES: usize = 192;
/// Two indices, in a list that doubles.
const LINK_BYTES: usize = 32;

impl Scanner<'_> {
    pub(crate) fn room(&self) -> Room {
        Room(Ledger::new(self.memory()))
    }

    /// Moves to the next line. A Markdown fence, and Excel's `sep=;`, come as blank lines.
    pub(crate) fn next_line(&mut self) -> Result<Option<Line<'_>>> {
        let lines = &mut self.rows.lines;
        lines.advance();
        let is_wrapping = |line: Line<'_>| match line.text.trim_ascii() {
            [b's', b'e', b'p', b'=', _] => line.number == 1,
            text => text.starts_with(b"```"),
        };
        let line = lines.load()?.then(|| lines.line());
        Ok(line.map(|line| if is_wrapping(line) { Line { text: &[], ..line } } else { line }))
    }

    /// Tells that the current line was taken for a title.
    pub(crate) fn note_as_title(&mut self) {
        let line = self.rows.lines.line();
        let (number, quoted) = (line.number, quoted(line.text));
        self.note_title(number, quoted);
    }

    /// The boards that `read` gives, which is told whether it is at the first. They end after an
    /// error, and it is one if there is nothing of what is `expected`.
    pub(super) fn into_pack<T>(
        self,
        expected: &'static str,
        mut read: impl FnMut(&mut Self, bool) -> Result<Option<T>>,
    ) -> impl Iterator<Item = Result<T>> {
        let (mut open, mut is_first) = (Some(self), true);
        std::iter::from_fn(move || {
            let scanner = open.as_mut()?;
            let board = read(scanner, is_first).transpose();
            let board = board.or_else(|| is_first.then(|| Err(scanner.ended(expected))));
            is_first = false;
            open.take_if(|_| !matches!(board, Some(Ok(_))));
            board
        })
    }
}

/// The memory that a reader has filled so far. Each call names the line to blame.
pub(crate) struct Room(Ledger);

impl Room {
    pub(crate) fn left(&self) -> MemoryLimit {
        self.0.left()
    }

    pub(crate) fn take(&mut self, bytes: u128, line: Line<'_>) -> Result<()> {
        self.0.charge(bytes).map_err(|cause| line.too_large(&cause))
    }

    pub(crate) fn take_links(&mut self, count: u128, line: Line<'_>) -> Result<()> {
        self.take(count * LINK_BYTES as u128, line)
    }

    /// The index of a name, which is added if it is new.
    pub(crate) fn add_name(
        &mut self,
        names: &mut Names,
        name: &str,
        line: Line<'_>,
    ) -> Result<usize> {
        if let Some(index) = names.index_of(name) {
            return Ok(index);
        }
        self.take((NAME_BYTES + name.len()) as u128, line)?;
        Ok(names.add(name))
    }
}
