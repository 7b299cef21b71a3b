//! What an input is, by its first bytes: text or one of numpy's files, perhaps inside gzip.
//!
//! Every other binary file is refused, by its type where that is known, and none of its bytes is shown.

mod magic;
pub(crate) mod npy;
pub(crate) mod npz;

use std::io::{self, Cursor, Read};

use flate2::read::MultiGzDecoder;
use gf2::MemoryLimit;

use self::magic::Magic;
use crate::error::{Error, Result};

/// The most bytes that an input may have, once it is unpacked.
pub(crate) const MAX_INPUT: u64 = 1 << 30;
const TOO_LONG: &str = "the input is longer than the limit of 1 GiB";
/// A download can be packed again on its way, but a gzip file can also unpack to itself.
const MOST_GZIP_LAYERS: usize = 4;

/// Bytes that are still to be read, within the limit.
pub(crate) struct Stream<'a> {
    pub(crate) name: String,
    pub(crate) reader: Box<dyn Read + 'a>,
    /// Their number, where that is known.
    pub(crate) size: Option<u64>,
    pub(crate) memory: MemoryLimit,
}

/// What an unpacked [`Stream`] holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Content {
    Text,
    Npy,
    Zip,
}

/// Whether first bytes that look binary, and have no signature, are text that the reader can mend.
pub(crate) type IsDamagedText = fn(&[u8]) -> bool;

impl<'a> Stream<'a> {
    pub(crate) fn new(
        name: String,
        reader: impl Read + 'a,
        size: Option<u64>,
        memory: MemoryLimit,
    ) -> Result<Self> {
        if size.is_some_and(|size| size > MAX_INPUT) {
            return Err(Error::new(&name, None, TOO_LONG));
        }
        Ok(Self { name, reader: Box::new(Limited { reader, left: Some(MAX_INPUT) }), size, memory })
    }

    /// Takes off any gzip. `last_word` is the end of the stream, where that could be looked at.
    pub(crate) fn unpack(
        mut self,
        mut last_word: Option<u32>,
        is_damaged_text: IsDamagedText,
    ) -> Result<(Self, Content)> {
        for _ in 0..=MOST_GZIP_LAYERS {
            let mut head = Vec::with_capacity(magic::HEAD);
            let read = self.reader.by_ref().take(magic::HEAD as u64).read_to_end(&mut head);
            read.map_err(|error| self.unreadable(&error))?;
            let magic = match Magic::of(&head) {
                Magic::Binary(None) if is_damaged_text(&head) => Magic::Readable(Content::Text),
                magic => magic,
            };
            self.reader = Box::new(Cursor::new(head).chain(self.reader));
            match magic {
                Magic::Readable(content) => return Ok((self, content)),
                Magic::Binary(kind) => return Err(self.binary(kind)),
                // gzip ends with its unpacked length.
                Magic::Gzip if last_word.take().is_some_and(|len| u64::from(len) > MAX_INPUT) => {
                    return Err(
                        self.error("this gzip file unpacks past the limit of 1 GiB, or is cut off")
                    );
                }
                Magic::Gzip => {
                    let unpacked = Gzip(MultiGzDecoder::new(self.reader));
                    self = Self::new(self.name, unpacked, None, self.memory)?;
                }
            }
        }
        Err(self.error(format_args!("gzip is nested past the limit of {MOST_GZIP_LAYERS} layers")))
    }

    /// The stream, if its `content` is text.
    pub(crate) fn into_text(mut self, content: Content) -> Result<Self> {
        let name = match content {
            Content::Text => return Ok(self),
            Content::Npy => "a numpy .npy file",
            Content::Zip => npz::expect_arrays(&mut self).map(|()| "a numpy .npz file")?,
        };
        Err(self
            .not_text(name)
            .with_help("only a matrix is read from one; numpy.savetxt writes text"))
    }

    /// The refusal of a file of this media type.
    fn binary(&self, kind: Option<&str>) -> Error {
        let name = kind.map_or("binary data".into(), |kind| format!("a file of type {kind}"));
        self.not_text(&name).with_help(
            "save it as text or CSV, in UTF-8 or in UTF-16 with a BOM; of archives, only gzip is read",
        )
    }

    fn not_text(&self, name: &str) -> Error {
        self.error(format_args!("expected text, found {name}"))
    }

    fn error(&self, message: impl std::fmt::Display) -> Error {
        Error::new(&self.name, None, message)
    }

    fn unreadable(&self, cause: &io::Error) -> Error {
        Error::unreadable(&self.name, cause)
    }
}

/// Fails, where [`Read::take`] would cut the input short without a word.
struct Limited<R> {
    reader: R,
    /// `None` after the end: a terminal that is asked again would wait for more.
    left: Option<u64>,
}

impl<R: Read> Read for Limited<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some(left) = self.left.filter(|_| !buffer.is_empty()) else { return Ok(0) };
        let count = self.reader.read(buffer)?;
        let left = left.checked_sub(count as u64).ok_or_else(|| io::Error::other(TOO_LONG))?;
        self.left = (count > 0).then_some(left);
        Ok(count)
    }
}

/// A decoder whose errors name gzip.
struct Gzip<R>(MultiGzDecoder<R>);

impl<R: Read> Read for Gzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => io::Error::other("its gzip data is cut off"),
            io::ErrorKind::InvalidInput | io::ErrorKind::InvalidData => {
                io::Error::other("its gzip data is damaged")
            }
            _ => error,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_endless_pipe_fails_at_the_limit() {
        let stream = Stream::new("test".into(), io::repeat(b'1'), None, MemoryLimit::UNLIMITED);
        let error = io::copy(&mut stream.unwrap().reader, &mut io::sink()).unwrap_err();
        assert!(error.to_string().contains("1 GiB"), "{error}");
    }
}
