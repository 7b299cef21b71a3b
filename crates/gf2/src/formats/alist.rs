//! Reading alist, which lists every one twice: by columns, and then by rows.
//!
//! Each column's list is sorted. Rows arrive in order, so a row that names a column must be the
//! first of that column's rows not yet ticked off. The weights add up to the same on both sides,
//! so if every row passes, nothing is left over.

use std::fmt::{self, Display};

use super::error::ReadError;
use super::lines::{Lines, Span, too_large};
use crate::memory::{Ledger, MemoryLimit};
use crate::sparse::matrix::SparseMatrix;

/// The bytes for each row or column: where its list lies, and its place in the matrix.
const LIST_BYTES: u128 = 16;
/// The bytes for each one: in a column, in a row, and in the matrix.
const ONE_BYTES: u128 = 12;

pub(super) fn read(lines: &mut Lines) -> Result<SparseMatrix, ReadError> {
    lines.expect_line("the number of columns")?;
    let (ncols, nrows) = (lines.size("the number of columns")?, lines.size("the number of rows")?);
    lines.end_line("the number of rows")?;
    let (lists, too_large) = (ncols as u64 + nrows as u64, too_large(lines.number()));
    let list_bytes = u128::from(lists) * LIST_BYTES;
    lines.check_promise(lists, "weights", 1, list_bytes)?;

    lines.expect_line("the largest column weight")?;
    let heaviest_column = lines.size("the largest column weight")?;
    let heaviest_row = lines.size("the largest row weight")?;
    lines.end_line("the largest row weight")?;

    if ncols > 0 {
        lines.expect_line("the weight of each column")?;
        let words = lines.text(&lines.rest()).split(u8::is_ascii_whitespace);
        let count = words.filter(|word| !word.is_empty()).count();
        if count != ncols && count <= heaviest_column {
            return read_columns_alone(lines, [nrows, ncols], heaviest_column);
        }
    }
    let mut columns = Half::read(lines, "column", ncols, heaviest_column.min(nrows))?;
    if nrows > 0 {
        lines.expect_line("the weight of each row")?;
    }
    let mut rows = Half::read(lines, "row", nrows, heaviest_row.min(ncols))?;
    let ones = columns.ones();
    if rows.ones() != ones {
        let message = format_args!(
            "expected row weights that add up to {ones}, as the column weights do, found {}",
            rows.ones()
        );
        return Err(lines.error(&lines.rest(), message));
    }
    lines.check_promise(ones, "ones", 2, list_bytes + u128::from(ones) * ONE_BYTES)?;
    for half in [&mut columns, &mut rows] {
        half.items = lines.memory().zeroed(ones.into()).map_err(too_large)?;
    }

    let mut lists = Lists { lines, spare_lines: 0 };
    lists.read_columns(&mut columns, nrows)?;
    lists.read_rows(&mut rows, &mut columns)?;
    if lists.next_line()? {
        return Err(lines.expected(&lines.rest(), "the end of the input"));
    }
    drop(columns);
    let rows = (0..nrows).map(|row| rows.list(row).iter().map(|&col| col as usize));
    SparseMatrix::try_from_rows(ncols, rows, MemoryLimit::UNLIMITED).map_err(too_large)
}

/// Reads a line for each column, from the current one on, in a file that has no weights and no rows.
fn read_columns_alone(
    lines: &mut Lines,
    [nrows, ncols]: [usize; 2],
    heaviest: usize,
) -> Result<SparseMatrix, ReadError> {
    let (mut ledger, mut ones) = (Ledger::new(lines.memory()), Vec::new());
    for col in 0..ncols {
        let (column, start) = (Named("column", col), ones.len());
        if col > 0 {
            lines.expect_line(format_args!("the list of {column}"))?;
        }
        let line = lines.rest();
        while !lines.is_at_line_end() {
            let row = lines.natural(format_args!("a row of {column}"), 0..=nrows as u64)?.0 as u32;
            if row > 0 {
                ledger.push(&mut ones, (row - 1, col as u32)).map_err(too_large(lines.number()))?;
            }
        }
        let list = &mut ones[start..];
        list.sort_unstable();
        if list.len() > heaviest || list.windows(2).any(|pair| pair[0] == pair[1]) {
            let expected = format_args!("at most {heaviest} different rows for {column}");
            return Err(lines.expected(&line, expected));
        }
    }
    lines.expect_end("the end of the input after a list for each column")?;
    let ones = ones.iter().map(|&(row, col)| (row as usize, col as usize));
    SparseMatrix::try_from_entries(nrows, ncols, ones, ledger.left())
        .map_err(too_large(lines.number()))
}

/// The lists of all columns or of all rows, end to end, counted from 0.
struct Half {
    /// Where each list starts and ends in `items`.
    bounds: Vec<[u32; 2]>,
    items: Vec<u32>,
}

impl Half {
    /// Reads the weights on the current line.
    fn read(lines: &mut Lines, noun: &str, len: usize, most: usize) -> Result<Self, ReadError> {
        let bounds = lines.memory().zeroed(len as u128).map_err(too_large(lines.number()))?;
        let mut half = Self { bounds, items: Vec::new() };
        let mut end = 0_u32;
        for (bounds, number) in half.bounds.iter_mut().zip(1_usize..) {
            let name = format_args!("the weight of {noun} {number} of {len}");
            let (weight, word) = lines.natural(name, 0..=most as u64)?;
            let too_many = || lines.error(&word, format_args!("there are over {} ones", u32::MAX));
            *bounds = [end, end.checked_add(weight as u32).ok_or_else(too_many)?];
            end = bounds[1];
        }
        lines.end_line(format_args!("the weight of {noun} {len}"))?;
        Ok(half)
    }

    fn ones(&self) -> u64 {
        self.bounds.last().map_or(0, |&[_, end]| end.into())
    }

    fn list(&self, index: usize) -> &[u32] {
        let [start, end] = self.bounds[index];
        &self.items[start as usize..end as usize]
    }

    fn list_mut(&mut self, index: usize) -> &mut [u32] {
        let [start, end] = self.bounds[index];
        &mut self.items[start as usize..end as usize]
    }
}

/// A row or a column, counted from 0 and shown from 1.
#[derive(Clone, Copy)]
struct Named(&'static str, usize);

impl Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.0, self.1 + 1)
    }
}

/// The lines below the weights.
struct Lists<'a, 'b> {
    lines: &'a mut Lines<'b>,
    /// Empty lists since the last full one. Each may have a line of zeros, a blank one, or none.
    spare_lines: usize,
}

impl Lists<'_, '_> {
    fn read_columns(&mut self, columns: &mut Half, nrows: usize) -> Result<(), ReadError> {
        for col in 0..columns.bounds.len() {
            self.read(Named("column", col), columns.list_mut(col), "row", nrows)?;
        }
        Ok(())
    }

    /// Reads the rows, and ticks each one off in its column.
    fn read_rows(&mut self, rows: &mut Half, columns: &mut Half) -> Result<(), ReadError> {
        for row in 0..rows.bounds.len() {
            let this = Named("row", row);
            let line = self.read(this, rows.list_mut(row), "column", columns.bounds.len())?;
            for col in rows.list(row).iter().map(|&col| col as usize) {
                let (lister, listed) = match columns.list(col).first().map(|&first| first as usize)
                {
                    Some(first) if first == row => {
                        columns.bounds[col][0] += 1;
                        continue;
                    }
                    Some(first) if first < row => (Named("column", col), Named("row", first)),
                    _ => (this, Named("column", col)),
                };
                let message = format_args!(
                    "the two halves disagree: {lister} lists {listed}, which does not list {lister}"
                );
                return Err(self.lines.error(&line, message));
            }
        }
        Ok(())
    }

    /// Fills `list` with indices below `len`, in order, and returns where its line starts.
    fn read(
        &mut self,
        owner: Named,
        list: &mut [u32],
        noun: &'static str,
        len: usize,
    ) -> Result<Span, ReadError> {
        let weight = list.len();
        if weight == 0 {
            self.spare_lines += 1;
            return Ok(0..0);
        }
        if !self.next_line()? {
            return Err(self.lines.ended(format_args!("the list of {owner}")));
        }
        self.spare_lines = 0;
        let (line, mut slots) = (self.lines.rest(), list.iter_mut());
        while slots.len() > 0 || !self.lines.is_at_line_end() {
            let name = format_args!("a {noun} of {owner}, whose weight is {weight}");
            let (index, word) = self.lines.natural(name, 0..=len as u64)?;
            if index > 0 {
                let expected = format_args!("{owner} to end, as its weight is {weight}");
                let slot = slots.next().ok_or_else(|| self.lines.expected(&word, expected))?;
                *slot = index as u32 - 1;
            }
        }
        list.sort_unstable();
        if let Some(pair) = list.windows(2).find(|pair| pair[0] == pair[1]) {
            let repeated = Named(noun, pair[0] as usize);
            return Err(self.lines.error(&line, format_args!("{owner} lists {repeated} twice")));
        }
        Ok(line)
    }

    /// Moves to the next line that is not an empty list's padding. False at the end of the input.
    fn next_line(&mut self) -> Result<bool, ReadError> {
        while self.lines.advance()? {
            let is_zeros =
                || self.lines.text(&self.lines.rest()).iter().all(|byte| b"0 \t\r".contains(byte));
            if self.spare_lines == 0 || !is_zeros() {
                return Ok(true);
            }
            self.spare_lines -= 1;
        }
        Ok(false)
    }
}
