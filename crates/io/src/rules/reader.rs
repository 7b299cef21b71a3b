//! An input as plain lines, and a count of the memory that is made of them.

use gf2::{Ledger, MemoryLimit};

use crate::error::{Error, Place, Result};
use crate::input::Input;
use crate::network::Names;
use crate::quote::quoted;
use crate::shape::scanner::Scanner;
use crate::text::lines::Line;

/// A name beside its text: its entries in a list and a table, both of which double.
const NAME_BYTES: usize = 192;
/// Two indices, in a list that doubles.
const LINK_BYTES: usize = 32;

pub(crate) struct Reader<'a> {
    pub(crate) scanner: Scanner<'a>,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(input: Input<'a>) -> Result<Self> {
        Ok(Self { scanner: input.into_scanner()? })
    }

    pub(crate) fn name(&self) -> &str {
        self.scanner.source().name()
    }

    pub(crate) fn room(&self) -> Room {
        Room::new(self.scanner.memory())
    }

    /// A Markdown fence, and Excel's `sep=;`, come as blank lines.
    pub(crate) fn next_line(&mut self) -> Result<Option<Line<'_>>> {
        let lines = &mut self.scanner.rows.lines;
        lines.advance();
        let is_wrapping = |line: Line<'_>| match line.text.trim_ascii() {
            [b's', b'e', b'p', b'=', _] => line.number == 1,
            text => text.starts_with(b"```"),
        };
        let line = lines.load()?.then(|| lines.line());
        Ok(line.map(|line| if is_wrapping(line) { Line { text: &[], ..line } } else { line }))
    }

    /// Tells that the current line was taken for a title.
    pub(crate) fn note_title(&mut self) {
        let line = self.scanner.rows.lines.line();
        let (number, quoted) = (line.number, quoted(line.text));
        self.scanner.note_title(number, quoted);
    }
}

/// The memory that a reader has filled so far. Each call names the line to blame.
pub(crate) struct Room(Ledger);

impl Room {
    pub(crate) fn new(limit: MemoryLimit) -> Self {
        Self(Ledger::new(limit))
    }

    pub(crate) fn left(&self) -> MemoryLimit {
        self.0.left()
    }

    pub(crate) fn take(&mut self, bytes: u128, line: Line<'_>) -> Result<()> {
        let place = || Some(Place::bare(line.number, 1));
        self.0.charge(bytes).map_err(|cause| Error::too_large(line.file, place(), &cause))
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
