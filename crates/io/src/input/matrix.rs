//! A matrix in any format: plain rows through the scanner, MatrixMarket and alist through `gf2`.

use gf2::BitVec;
use gf2::formats::{Matrix, Reader};

use super::Input;
use crate::error::{Error, Result};
use crate::note::Advice;
use crate::shape::head::{Format, Head};
use crate::shape::scanner::Scanner;
use crate::shape::tidy::Tidy;
use crate::text::source::MAX_INPUT;

impl Input<'_> {
    /// Reads a matrix in this format, or else in the one that its first lines show, and says
    /// which that was.
    ///
    /// ```
    /// use flipsolve_io::{Format, Input};
    ///
    /// let printout = "array([[1, 0, 1],\n       [0, 1, 1]], dtype=uint8)";
    /// let (matrix, format) = Input::new("pasted", printout.as_bytes()).matrix(None)?;
    /// assert_eq!((matrix.into_dense().to_string(), format), ("101\n011".into(), Format::Plain));
    /// # Ok::<(), flipsolve_io::Error>(())
    /// ```
    pub fn matrix(self, format: Option<Format>) -> Result<(Matrix, Format)> {
        let mut scanner = self.into_scanner()?;
        let found = Head::new(scanner.peek(Head::LEN)?).format();
        match format.unwrap_or(found) {
            Format::Plain => Ok((Matrix::Dense(scanner.plain_matrix()?), Format::Plain)),
            chosen => Ok((declared(&mut scanner, chosen, format.is_none())?, chosen)),
        }
    }

    /// Reads a matrix of one row or one column, which has `len` entries.
    pub fn vector(self, len: usize) -> Result<BitVec> {
        let mut scanner = self.into_scanner()?;
        let matrix = match Head::new(scanner.peek(Head::LEN)?).format() {
            Format::Plain => return scanner.plain_vector(len),
            format => declared(&mut scanner, format, true)?,
        };
        let (file, memory) = (scanner.source().name(), scanner.memory());
        match (matrix.nrows(), matrix.ncols()) {
            (0, _) | (_, 0) if len == 0 => Ok(BitVec::new()),
            (1, found) | (found, 1) if found == len => {
                let entries = matrix.try_into_sparse(memory).and_then(|matrix| {
                    let mut vector = BitVec::try_zeros(len, memory)?;
                    matrix.entries().for_each(|(row, col)| vector.flip(row + col));
                    Ok(vector)
                });
                entries.map_err(|cause| Error::too_large(file, None, &cause))
            }
            (nrows, ncols) => {
                let expected = format!("one row or one column of length {len}");
                Err(Error::new(
                    file,
                    None,
                    format_args!("expected {expected}, found {nrows}x{ncols}"),
                ))
            }
        }
    }
}

/// Reads one of the formats that have a specification.
fn declared(scanner: &mut Scanner<'_>, format: Format, is_recognised: bool) -> Result<Matrix> {
    for _ in 0..Head::new(scanner.peek(Head::LEN)?).titles(format) {
        scanner.is_at_end()?;
        scanner.pass_title();
    }
    scanner.note_titles();
    let (source, skipped_lines) = scanner.rest();
    let (len, memory) = (source.size().unwrap_or(MAX_INPUT), source.memory());
    let reader = Reader::new(Tidy::new(source)).input_len(len).memory_limit(memory);
    let matrix = match format {
        Format::Alist => reader.alist().map(Matrix::Sparse),
        _ => reader.matrix_market(),
    };
    matrix.map_err(|error| {
        let error = Error::of_format(source.name(), skipped_lines, error);
        if format == Format::Alist && is_recognised {
            return error
                .with_more_help("this was read as an alist file")
                .with_more_help(Advice::NameFormat);
        }
        error
    })
}
