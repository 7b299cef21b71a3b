//! An input and its limits, from which every reader starts.

pub(crate) mod levels;
pub(crate) mod matrix;

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use gf2::MemoryLimit;

use crate::container::{Content, IsDamagedText, MAX_INPUT, Stream};
use crate::error::{Error, Result};
use crate::note::Note;
use crate::shape::scanner::Scanner;
use crate::text::source::Source;

/// A stream that is to be read as a board, a matrix or a [judge](crate::judge)'s input.
///
/// It may be packed by gzip, has at most 1 GiB either way, and needs no buffer of its own. No input
/// makes a reader panic.
#[must_use]
pub struct Input<'a> {
    name: String,
    reader: Box<dyn Read + 'a>,
    size: Option<u64>,
    /// The last four bytes of a file, in which gzip gives its unpacked length.
    last_word: Option<u32>,
    is_mod2: bool,
    is_transposed: bool,
    ncols: Option<usize>,
    is_assumed_clean: bool,
    memory: MemoryLimit,
    on_note: OnNote<'a>,
}

impl<'a> Input<'a> {
    /// Any stream, such as a slice of bytes. Errors and notes call it `name`.
    pub fn new(name: &str, reader: impl Read + 'a) -> Self {
        let (reader, on_note) = (Box::new(reader), Box::new(drop));
        Self {
            name: name.to_owned(),
            reader,
            size: None,
            last_word: None,
            is_mod2: false,
            is_transposed: false,
            ncols: None,
            is_assumed_clean: false,
            memory: MemoryLimit::UNLIMITED,
            on_note,
        }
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
        let size = metadata.map(|it| it.len());
        // Deflate packs at most 1032 bytes into one.
        let last_word = size
            .filter(|&size| size > MAX_INPUT / 1032)
            .and_then(|size| last_word(&file).ok().filter(|&len| u64::from(len) / 1032 <= size));
        Self { size, last_word, ..Self::new(name, file) }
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

    /// Lets a matrix have any whole numbers, which count mod 2, where it is plain rows with
    /// separators, JSON or a numpy file. MatrixMarket and SMS always may.
    pub fn mod2(self, is_mod2: bool) -> Self {
        Self { is_mod2, ..self }
    }

    /// Makes [`matrix`](Self::matrix) exchange the rows and the columns, as for an alist that was
    /// written rows first.
    pub fn transpose(self, is_transposed: bool) -> Self {
        Self { is_transposed, ..self }
    }

    /// Sets the width of a matrix of [`Integers`](crate::Format::Integers) or
    /// [`Positions`](crate::Format::Positions), which otherwise ends with its last one.
    pub fn cols(self, ncols: Option<usize>) -> Self {
        Self { ncols, ..self }
    }

    /// Takes input that has two readings as it stands, where it is otherwise refused with
    /// [`Advice::AssumeClean`](crate::Advice::AssumeClean).
    ///
    /// A line with words is then a title, blanks are spacing, a graph's first line is an edge, and a
    /// remark on another field is passed over.
    pub fn assume_clean(self, is_assumed_clean: bool) -> Self {
        Self { is_assumed_clean, ..self }
    }

    /// Tells `on_note` of whatever is skipped.
    pub fn on_note(self, on_note: impl FnMut(Note) + 'a) -> Self {
        Self { on_note: Box::new(on_note), ..self }
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// A scanner on the input, which has to be text.
    pub(crate) fn into_scanner(self) -> Result<Scanner<'a>> {
        self.into_lenient_scanner(|_| false)
    }

    /// The same for a reader that skips damaged lines.
    pub(crate) fn into_lenient_scanner(
        self,
        is_damaged_text: IsDamagedText,
    ) -> Result<Scanner<'a>> {
        let is_assumed_clean = self.is_assumed_clean;
        let (stream, content, on_note) = self.unpack(is_damaged_text)?;
        Ok(Scanner::new(Source::new(stream.into_text(content)?), on_note, is_assumed_clean))
    }

    fn unpack(self, is_damaged_text: IsDamagedText) -> Result<(Stream<'a>, Content, OnNote<'a>)> {
        let stream = Stream::new(self.name, self.reader, self.size, self.memory)?;
        let (stream, content) = stream.unpack(self.last_word, is_damaged_text)?;
        Ok((stream, content, self.on_note))
    }
}

type OnNote<'a> = Box<dyn FnMut(Note) + 'a>;

fn last_word(mut file: &File) -> io::Result<u32> {
    let (start, mut bytes) = (file.stream_position()?, [0; 4]);
    let read = file.seek(SeekFrom::End(-4)).and_then(|_| file.read_exact(&mut bytes));
    file.seek(SeekFrom::Start(start))?;
    read.map(|()| u32::from_le_bytes(bytes))
}
