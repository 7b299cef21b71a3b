//! A JSON object, written as its fields come, since a matrix's text is eight times its size.
//!
//! Values go through serde. Only plain keys and strings of cells bypass it, as they have nothing to escape.

use std::borrow::Borrow;
use std::io::{self, Write};

use gf2::{BitMatrix, BitSlice, BitVec};
use puzzles::Board;
use serde::Serialize;

use super::Writer;

impl<W: Write> Writer<W> {
    /// Starts a JSON object, which takes one line.
    ///
    /// ```
    /// let mut out = flipsolve_io::Writer::new(Vec::new());
    /// let word: gf2::BitVec = "101".parse()?;
    /// out.object().field("name", "a \"word\"").vector("word", &word).end()?;
    /// assert_eq!(out.into_inner()?, b"{\"name\":\"a \\\"word\\\"\",\"word\":\"101\"}\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn object(&mut self) -> Object<'_, W> {
        Object { written: self.write_all(b"{"), out: self, is_empty: true }
    }
}

/// A JSON object that is being written. After a failure it writes no more, and
/// [`end`](Self::end) returns that.
#[derive(Debug)]
#[must_use = "an object is closed by `end`"]
pub struct Object<'a, W> {
    out: &'a mut Writer<W>,
    is_empty: bool,
    written: io::Result<()>,
}

impl<W: Write> Object<'_, W> {
    /// Anything that serde can write.
    #[inline]
    pub fn field(self, key: &str, value: &(impl Serialize + ?Sized)) -> Self {
        self.entry(key, |out| Ok(serde_json::to_writer(out, value)?))
    }

    /// A [`field`](Self::field) that is left out if it has no value.
    #[inline]
    pub fn optional(self, key: &str, value: Option<impl Serialize>) -> Self {
        value.into_iter().fold(self, |object, value| object.field(key, &value))
    }

    /// A string of `0` and `1`, or `null`.
    pub fn vector<'v>(self, key: &str, vector: impl Into<Option<&'v BitVec>>) -> Self {
        match vector.into() {
            Some(vector) => self.entry(key, |out| string(out, vector.as_slice())),
            None => self.field(key, &()),
        }
    }

    /// A list with a string for each row.
    pub fn matrix(self, key: &str, matrix: &BitMatrix) -> Self {
        self.entry(key, |out| list(out, matrix.rows(), string))
    }

    /// A list with a string for each row, as [`Writer::board`] writes them.
    #[inline]
    pub fn board(self, key: &str, board: &Board, holes: Option<&Board>) -> Self {
        self.entry(key, |out| rows(out, board, holes))
    }

    /// A list of [boards](Self::board) that have the same holes.
    pub fn boards(
        self,
        key: &str,
        boards: impl IntoIterator<Item: Borrow<Board>>,
        holes: Option<&Board>,
    ) -> Self {
        self.entry(key, |out| list(out, boards, |out, board| rows(out, board.borrow(), holes)))
    }

    /// Closes the object and its line.
    #[inline]
    pub fn end(self) -> io::Result<()> {
        self.written.and_then(|()| self.out.write_all(b"}\n"))
    }

    #[inline]
    pub(crate) fn entry(
        self,
        key: &str,
        value: impl FnOnce(&mut Writer<W>) -> io::Result<()>,
    ) -> Self {
        let Self { out, is_empty, written } = self;
        let written = written.and_then(|()| {
            if !is_empty {
                out.write_all(b",")?;
            }
            write_key(out, key)?;
            value(out)
        });
        Self { out, is_empty: false, written }
    }
}

/// For a key that is a literal, the compiler settles that there is nothing to escape.
#[inline(always)]
fn write_key<W: Write>(out: &mut Writer<W>, key: &str) -> io::Result<()> {
    if key.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_') {
        [b"\"", key.as_bytes(), b"\":"].iter().for_each(|part| out.buffer.extend_from_slice(part));
        return Ok(());
    }
    serde_json::to_writer(&mut *out, key)?;
    out.write_all(b":")
}

fn list<W: Write, T>(
    out: &mut Writer<W>,
    items: impl IntoIterator<Item = T>,
    write: impl Fn(&mut Writer<W>, T) -> io::Result<()>,
) -> io::Result<()> {
    out.write_all(b"[")?;
    for (index, item) in items.into_iter().enumerate() {
        out.write_all(if index == 0 { b"" } else { b"," })?;
        write(out, item)?;
    }
    out.write_all(b"]")
}

fn string<W: Write>(out: &mut Writer<W>, cells: BitSlice<'_>) -> io::Result<()> {
    out.write_all(b"\"")?;
    out.digits(cells)?;
    out.write_all(b"\"")
}

#[inline]
fn rows<W: Write>(out: &mut Writer<W>, board: &Board, holes: Option<&Board>) -> io::Result<()> {
    out.write_all(b"[\"")?;
    out.rows(board, holes, b"\",\"")?;
    out.write_all(b"\"]")
}
