//! Vectors and matrices as rows of `0` and `1`, converted 64 characters at a time.

use std::fmt;
use std::str::FromStr;

use super::matrix::BitMatrix;
use super::slice::BitSlice;
use super::vector::BitVec;
use crate::error::ParseError;
use crate::kernel::backend::Backend;

impl BitVec {
    /// Appends an entry for each leading byte of `text` that is `zero` or `one`, and returns how
    /// many there were. This is the building block for fast readers.
    ///
    /// ```
    /// let mut row = gf2::BitVec::new();
    /// assert_eq!(row.extend_from_ascii(b"#..#\n.##.", b'.', b'#'), 4);
    /// assert_eq!(row.to_string(), "1001");
    /// ```
    #[inline]
    pub fn extend_from_ascii(&mut self, text: &[u8], zero: u8, one: u8) -> usize {
        let before = self.len();
        Backend::current()
            .kernels()
            .pack_ascii(text, [zero, one], |bits, count| self.push_bits(bits, count));
        self.len() - before
    }
}

impl BitSlice<'_> {
    /// Appends the byte `zero` or `one` to `text` for each entry.
    pub fn write_ascii(self, text: &mut Vec<u8>, zero: u8, one: u8) {
        let start = text.len();
        text.resize(start + self.as_words().len() * 64, 0);
        let (blocks, _) = text[start..].as_chunks_mut();
        Backend::current().kernels().unpack_ascii(self.as_words(), [zero, one], blocks);
        text.truncate(start + self.len());
    }
}

/// Reads a row into `row`, which is reused from line to line.
fn parse_row(text: &str, line: usize, row: &mut BitVec) -> Result<(), ParseError> {
    row.clear();
    let read = row.extend_from_ascii(text.as_bytes(), b'0', b'1');
    match text[read..].chars().next() {
        None => Ok(()),
        Some(found) => {
            Err(ParseError::new(line, read + 1, format!("expected 0 or 1, found {found:?}")))
        }
    }
}

/// Reads `0`s and `1`s, and nothing else.
impl FromStr for BitVec {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut vector = Self::new();
        parse_row(text, 1, &mut vector)?;
        Ok(vector)
    }
}

/// Reads equally long lines of `0`s and `1`s, and nothing else. No text is the 0×0 matrix.
impl FromStr for BitMatrix {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut matrix = Self::zeros(0, text.lines().next().map_or(0, str::len));
        let mut row = BitVec::new();
        for (line, number) in text.lines().zip(1..) {
            parse_row(line, number, &mut row)?;
            let column = row.len().min(matrix.ncols()) + 1;
            let pushed = matrix.push_row(&row);
            pushed.map_err(|error| ParseError::new(number, column, error.to_string()))?;
        }
        Ok(matrix)
    }
}

impl fmt::Display for BitSlice<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.write_ascii(&mut text, b'0', b'1');
        f.pad(str::from_utf8(&text).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Display for BitVec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_slice().fmt(f)
    }
}

/// A line for each row, with no newline after the last. The text of a matrix without entries does
/// not show its shape; the [file formats](crate::formats) keep it.
impl fmt::Display for BitMatrix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, row) in self.rows().enumerate() {
            write!(f, "{}{row}", if index == 0 { "" } else { "\n" })?;
        }
        Ok(())
    }
}

impl fmt::Debug for BitSlice<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{self}]")
    }
}

impl fmt::Debug for BitVec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{self}]")
    }
}

impl fmt::Debug for BitMatrix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{} ", self.nrows(), self.ncols())?;
        f.debug_list().entries(self.rows()).finish()
    }
}
