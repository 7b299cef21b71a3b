//! The size and the entries of a MatrixMarket file.
//!
//! Either layout is a stream of positions at which to add a one. A symmetric file's stream has the
//! mirror image of each position too, unless that is on the diagonal.

use std::cmp::Ordering;

use super::banner::{Banner, Values, next_data_line};
use super::error::ReadError;
use super::lines::{Lines, too_large};
use super::number;
use crate::bits::BitMatrix;
use crate::coset::matrix::Matrix;
use crate::memory::matrix_bytes;
use crate::sparse::matrix::SparseMatrix;

/// The bytes that each entry takes while a sparse matrix is sorted.
const SPARSE_ENTRY_BYTES: u128 = 8;

pub(super) fn read(lines: &mut Lines) -> Result<Matrix, ReadError> {
    let header = Header::read(lines)?;
    let Header { banner, nrows, ncols, count } = header;
    let ncols = ncols.saturating_mul(if banner.values == Values::Complex { 2 } else { 1 });
    let (memory, too_large) = (lines.memory(), too_large(lines.number()));

    let dense_bytes = matrix_bytes(nrows, ncols);
    let sparse_bytes = u128::from(count) * SPARSE_ENTRY_BYTES;
    let is_dense = banner.is_array || dense_bytes < sparse_bytes;
    let indices = if banner.is_array { 0 } else { 2 - u8::from(banner.is_vector) };
    let words = indices + u8::from(banner.values != Values::Pattern);
    let bytes = if is_dense { dense_bytes } else { sparse_bytes };
    lines.check_promise(count, "entries", words, bytes)?;

    let mut ones = Ones::new(lines, header);
    let matrix = if is_dense {
        let mut dense = BitMatrix::try_zeros(nrows, ncols, memory).map_err(too_large)?;
        ones.by_ref().for_each(|(row, col)| dense.flip(row, col));
        Matrix::Dense(dense)
    } else {
        let sparse = SparseMatrix::try_from_entries(nrows, ncols, &mut ones, memory);
        Matrix::Sparse(sparse.map_err(too_large)?)
    };
    ones.finish().map(|()| matrix)
}

#[derive(Clone, Copy)]
struct Header {
    banner: Banner,
    nrows: usize,
    ncols: usize,
    /// The lines of entries that follow.
    count: u64,
}

impl Header {
    fn read(lines: &mut Lines) -> Result<Self, ReadError> {
        let banner = Banner::read(lines)?;
        if !next_data_line(lines)? {
            return Err(lines.ended("the number of rows"));
        }
        let line = lines.rest();
        let nrows = lines.size("the number of rows")?;
        let ncols = if banner.is_vector { 1 } else { lines.size("the number of columns")? };
        let (count, last) = match banner {
            Banner { is_array: false, .. } => {
                let name = "the number of entries";
                (lines.natural(name, 0..=u32::MAX.into())?.0, name)
            }
            Banner { is_symmetric: true, .. } => {
                let side = (nrows as u64).saturating_sub(banner.is_skew.into());
                (side * (side + 1) / 2, "the size of an array")
            }
            _ => (nrows as u64 * ncols as u64, "the size of an array"),
        };
        lines.end_line(last)?;
        if banner.is_symmetric && nrows != ncols {
            return Err(lines.expected(&line, "a square size for a symmetric matrix"));
        }
        Ok(Self { banner, nrows, ncols, count })
    }
}

/// The positions of the odd entries. It ends early at an error, which [`Ones::finish`] returns.
struct Ones<'a, 'b> {
    lines: &'a mut Lines<'b>,
    header: Header,
    taken: u64,
    /// Where an array's next value goes.
    cursor: (usize, usize),
    /// The mirror image of the last entry, or its imaginary part.
    pending: Option<(usize, usize)>,
    /// The side of the diagonal that a symmetric file lists, and the line that first showed it.
    triangle: Option<(Ordering, usize)>,
    error: Option<ReadError>,
}

impl<'a, 'b> Ones<'a, 'b> {
    fn new(lines: &'a mut Lines<'b>, header: Header) -> Self {
        let (pending, triangle, error) = (None, None, None);
        let cursor = (header.banner.is_skew.into(), 0);
        Self { lines, header, taken: 0, cursor, pending, triangle, error }
    }

    /// Reads a line, and gives its position if its value is odd.
    #[inline]
    fn entry(&mut self) -> Result<Option<(usize, usize)>, ReadError> {
        let Header { banner, count, .. } = self.header;
        self.taken += 1;
        if !next_data_line(self.lines)? {
            return Err(self.lines.ended(format_args!("entry {} of {count}", self.taken)));
        }
        let position = if banner.is_array { self.step() } else { self.coordinates()? };
        let (is_odd, last) = match banner.values {
            Values::Pattern => (true, "the column, as the banner says `pattern`"),
            Values::Complex => {
                let real = self.value()?;
                self.pending =
                    self.value()?.then_some((position.0, self.header.ncols + position.1));
                (real, "a real and an imaginary part")
            }
            _ => (self.value()?, "one value"),
        };
        if banner.is_skew && is_odd && position.0 == position.1 {
            let message = "a `skew-symmetric` matrix has nothing on its diagonal";
            return Err(self.lines.error(&self.lines.rest(), message));
        }
        self.lines.end_line(last)?;
        Ok(is_odd.then_some(position))
    }

    /// An array runs down each column: in a symmetric one, from the diagonal or just below.
    #[inline]
    fn step(&mut self) -> (usize, usize) {
        let ((row, col), Banner { is_symmetric, is_skew, .. }) = (self.cursor, self.header.banner);
        self.cursor = match row + 1 < self.header.nrows {
            true => (row + 1, col),
            false => (if is_symmetric { col + 1 + usize::from(is_skew) } else { 0 }, col + 1),
        };
        (row, col)
    }

    #[inline]
    fn coordinates(&mut self) -> Result<(usize, usize), ReadError> {
        let Header { banner, nrows, ncols, .. } = self.header;
        let (row, first) = self.lines.natural("a row", 1..=nrows as u64)?;
        if banner.is_vector {
            return Ok((row as usize - 1, 0));
        }
        let (col, second) = self.lines.natural("a column", 1..=ncols as u64)?;
        if banner.is_symmetric && row != col {
            let (side, line) = *self.triangle.get_or_insert((row.cmp(&col), self.lines.number()));
            if side != row.cmp(&col) {
                let side = if side.is_gt() { "below" } else { "above" };
                let expected = format_args!(
                    "an entry {side} the diagonal, as on line {line} \
                     (a `symmetric` file lists one triangle, a `general` one both)"
                );
                return Err(self.lines.expected(&(first.start..second.end), expected));
            }
        }
        Ok((row as usize - 1, col as usize - 1))
    }

    #[inline]
    fn value(&mut self) -> Result<bool, ReadError> {
        let word = self.lines.word();
        let text = self.lines.text(&word);
        if self.header.banner.values == Values::Unsigned && text.starts_with(b"-") {
            return Err(self.lines.expected(&word, "an unsigned number"));
        }
        number::is_odd(text).ok_or_else(|| self.lines.expected(&word, "a whole number"))
    }

    /// Fails if an entry did, or if data is left over.
    fn finish(self) -> Result<(), ReadError> {
        self.error.map_or(Ok(()), Err)?;
        if next_data_line(self.lines)? {
            let count = self.header.count;
            let expected = format_args!("the end of the input (the header's count is {count})");
            return Err(self.lines.expected(&self.lines.rest(), expected));
        }
        Ok(())
    }
}

impl Iterator for Ones<'_, '_> {
    type Item = (usize, usize);

    #[inline]
    fn next(&mut self) -> Option<(usize, usize)> {
        while self.pending.is_none() && self.taken < self.header.count {
            match self.entry() {
                Ok(Some((row, col))) => {
                    if self.header.banner.is_symmetric && row != col {
                        self.pending = Some((col, row));
                    }
                    return Some((row, col));
                }
                Ok(None) => {}
                Err(error) => (self.error, self.taken) = (Some(error), self.header.count),
            }
        }
        self.pending.take()
    }
}
