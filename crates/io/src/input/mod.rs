//! An input and its limits, from which every reader starts.

pub(crate) mod levels;
mod matrix;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use gf2::MemoryLimit;

use crate::error::{Error, Result};
use crate::note::Note;
use crate::shape::scanner::Scanner;
use crate::text::source::Source;

/// A stream that is to be read as a board, a matrix or a [judge](crate::judge)'s input.
///
/// It has at most 1 GiB, and needs no buffer of its own. No input makes a reader panic.
#[must_use]
pub struct Input<'a> {
    name: String,
    reader: Box<dyn Read + 'a>,
    size: Option<u64>,
    memory: MemoryLimit,
    on_note: Box<dyn FnMut(Note) + 'a>,
}

impl<'a> Input<'a> {
    /// Any stream, such as a slice of bytes. Errors and notes call it `name`.
    pub fn new(name: &str, reader: impl Read + 'a) -> Self {
        let (reader, on_note) = (Box::new(reader), Box::new(drop));
        Self { name: name.to_owned(), reader, size: None, memory: MemoryLimit::UNLIMITED, on_note }
    }

    /// The file at `path`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let name = path.as_ref().to_string_lossy();
        let file = File::open(&path).map_err(|error| Error::unreadable(&name, &error))?;
        Ok(Self::from_file(&name, file))
    }

    /// A file that is open already. It may be a pipe or a device.
    pub fn from_file(name: &str, file: File) -> Self {
        // Files that the system makes up as they are read claim a length of 0.
        let metadata = file.metadata().ok().filter(|it| it.is_file() && it.len() > 0);
        Self { size: metadata.map(|it| it.len()), ..Self::new(name, file) }
    }

    /// Says that the stream has so many bytes, so that a header that promises more is refused at
    /// once.
    pub fn size(self, bytes: u64) -> Self {
        Self { size: Some(bytes), ..self }
    }

    /// Keeps what is read, and what it takes to read it, within `limit`.
    pub fn memory_limit(self, limit: MemoryLimit) -> Self {
        Self { memory: limit, ..self }
    }

    /// Tells `on_note` of whatever is skipped or assumed.
    pub fn on_note(self, on_note: impl FnMut(Note) + 'a) -> Self {
        Self { on_note: Box::new(on_note), ..self }
    }

    pub(crate) fn into_scanner(self) -> Result<Scanner<'a>> {
        let source = Source::new(&self.name, self.reader, self.size, self.memory)?;
        Ok(Scanner::new(source, self.on_note))
    }
}
