//! Answers as lines of text.
//!
//! Cells become text a block at a time, whatever the rows' length. So a small board takes one
//! conversion, and a huge one is never held as text.

pub(crate) mod json;

use std::fmt::Display;
use std::io::{self, Write};

use gf2::{BitMatrix, BitSlice, BitVec};
use puzzles::Board;

/// Bytes gathered for one write: what a pipe holds.
const CHUNK: usize = 1 << 16;
/// Words in one conversion: few enough that their text is still in the cache when it is written.
const BLOCK_WORDS: usize = 1 << 9;

/// A buffered stream that takes vectors, matrices, boards and [JSON objects](Self::object).
///
/// Dropping it loses what is buffered, so end with [`flush`](Write::flush) or
/// [`into_inner`](Self::into_inner).
///
/// ```
/// let mut out = flipsolve_io::Writer::new(Vec::new());
/// out.line("the identity")?;
/// out.matrix(&gf2::BitMatrix::identity(2))?;
/// assert_eq!(out.into_inner()?, b"the identity\n10\n01\n");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct Writer<W> {
    inner: W,
    buffer: Vec<u8>,
    /// A block of a board's cells, before it is cut into rows.
    cells: Vec<u8>,
}

impl<W: Write> Writer<W> {
    /// A writer with an empty buffer.
    pub fn new(inner: W) -> Self {
        Self { inner, buffer: Vec::new(), cells: Vec::new() }
    }

    /// Flushes, and gives the stream back.
    pub fn into_inner(mut self) -> io::Result<W> {
        self.flush().map(|()| self.inner)
    }

    /// Any text, and a line end.
    pub fn line(&mut self, text: impl Display) -> io::Result<()> {
        writeln!(self, "{text}")
    }

    /// A line of unspaced `0` and `1`.
    pub fn row<'a>(&mut self, row: impl Into<BitSlice<'a>>) -> io::Result<()> {
        self.digits(row.into())?;
        self.write_all(b"\n")
    }

    /// A line of `0` and `1` with spaces between them.
    pub(crate) fn spaced_row<'a>(&mut self, row: impl Into<BitSlice<'a>>) -> io::Result<()> {
        for (index, cell) in row.into().iter().enumerate() {
            self.write_all(&[b' ', b'0' + u8::from(cell)][usize::from(index == 0)..])?;
        }
        self.write_all(b"\n")
    }

    /// A [`row`](Self::row) for each row.
    pub fn matrix(&mut self, matrix: &BitMatrix) -> io::Result<()> {
        matrix.rows().try_for_each(|row| self.row(row))
    }

    /// A line of unspaced `0` and `1` for each row, with `_` for a hole.
    ///
    /// # Panics
    /// If `holes` has fewer cells than the board.
    pub fn board(&mut self, board: &Board, holes: Option<&Board>) -> io::Result<()> {
        self.rows(board, holes, b"\n")?;
        self.write_all(b"\n")
    }

    #[inline]
    fn digits(&mut self, row: BitSlice<'_>) -> io::Result<()> {
        in_blocks(row, |_, block| {
            block.write_ascii(&mut self.buffer, b'0', b'1');
            self.drain_if_full()
        })
    }

    #[inline]
    fn rows<const N: usize>(
        &mut self,
        board: &Board,
        holes: Option<&Board>,
        between: &[u8; N],
    ) -> io::Result<()> {
        let mut left_in_row = board.ncols();
        in_blocks(board.cells().as_slice(), |start, block| {
            self.cells.clear();
            block.write_ascii(&mut self.cells, b'0', b'1');
            if let Some(holes) = holes {
                let holes = holes.cells().subvector(start..start + block.len());
                holes.iter_ones().for_each(|hole| self.cells[hole] = b'_');
            }
            let mut text = &self.cells[..];
            while let Some((row, rest @ [_, ..])) = text.split_at_checked(left_in_row) {
                self.buffer.extend_from_slice(row);
                self.buffer.extend_from_slice(between);
                (text, left_in_row) = (rest, board.ncols());
            }
            self.buffer.extend_from_slice(text);
            left_in_row -= text.len();
            self.drain_if_full()
        })
    }

    #[inline]
    fn drain_if_full(&mut self) -> io::Result<()> {
        if self.buffer.len() >= CHUNK { self.flush() } else { Ok(()) }
    }
}

impl<W: Write> Write for Writer<W> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.buffer.extend_from_slice(bytes);
        self.drain_if_full()
    }

    fn flush(&mut self) -> io::Result<()> {
        let written = self.inner.write_all(&self.buffer).and_then(|()| self.inner.flush());
        self.buffer.clear();
        written
    }
}

/// Shows `visit` each block of `cells`, with the index at which it starts.
#[inline]
fn in_blocks(
    cells: BitSlice<'_>,
    mut visit: impl FnMut(usize, BitSlice<'_>) -> io::Result<()>,
) -> io::Result<()> {
    const BLOCK: usize = 64 * BLOCK_WORDS;
    if cells.len() <= BLOCK {
        return visit(0, cells);
    }
    for (words, start) in cells.as_words().chunks(BLOCK_WORDS).zip((0..).step_by(BLOCK)) {
        let block = BitVec::from_words((cells.len() - start).min(BLOCK), words.to_vec());
        visit(start, block.map_err(io::Error::other)?.as_slice())?;
    }
    Ok(())
}
