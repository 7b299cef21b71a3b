//! A matrix in any format: numpy's files, plain rows through the scanner, and the rest through `gf2`.

use gf2::formats::{Matrix, Reader};
use gf2::{BitMatrix, BitVec};

use super::Input;
use crate::cells::alphabet::Alphabet;
use crate::container::{Content, MAX_INPUT, npy, npz};
use crate::error::{Error, Result};
use crate::note::Advice;
use crate::quote::counted;
use crate::shape::block::Extent;
use crate::shape::format::Format;
use crate::shape::head::Head;
use crate::shape::scanner::Scanner;
use crate::shape::tidy::Tidy;
use crate::text::source::Source;

const BY_ROWS: &str = "each row is one vector; if these are its columns, save the transpose";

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
        let (file, memory, is_transposed) = (self.name.clone(), self.memory, self.is_transposed);
        let (matrix, found) = self.any_matrix(format, Extent::Grid)?;
        let (nrows, ncols) = (matrix.nrows(), matrix.ncols());
        if is_transposed {
            let transposed = matrix.try_transpose(memory);
            return Ok((transposed.map_err(|cause| Error::too_large(&file, None, &cause))?, found));
        }
        // Some programs write the rows first, and a code seldom has more checks than bits.
        if (format, found) == (None, Format::Alist) && nrows > ncols {
            let message = format!(
                "this alist is {nrows}x{ncols} if its columns come first, as is usual, \
                 but {ncols}x{nrows} if its rows do"
            );
            return Err(Error::new(&file, None, message).with_help(Advice::NameOrientation));
        }
        Ok((matrix, found))
    }

    /// Reads a matrix of one row or one column, which has `len` entries.
    pub fn vector(self, len: usize) -> Result<BitVec> {
        let (file, memory) = (self.name.clone(), self.memory);
        let (matrix, _) = self.any_matrix(None, Extent::Vector)?;
        match (matrix.nrows(), matrix.ncols(), matrix) {
            (0, _, _) | (_, 0, _) if len == 0 => Ok(BitVec::new()),
            (1, found, Matrix::Dense(row)) if found == len => Ok(row.row(0).to_vec()),
            (found, 1, Matrix::Dense(column)) if found == len => {
                Ok(column.rows().map(|row| row.get(0)).collect())
            }
            (1, found, Matrix::Sparse(sparse)) | (found, 1, Matrix::Sparse(sparse))
                if found == len =>
            {
                let mut vector = BitVec::try_zeros(len, memory)
                    .map_err(|cause| Error::too_large(&file, None, &cause))?;
                sparse.entries().for_each(|(row, col)| vector.flip(row + col));
                Ok(vector)
            }
            (nrows, ncols, _) => {
                let expected = format!("one row or one column of {}", counted(len, "cell"));
                Err(Error::new(
                    &file,
                    None,
                    format_args!("expected {expected}, found {nrows}x{ncols}"),
                ))
            }
        }
    }

    /// Reads a matrix of any number of rows, each of which has `len` entries.
    pub fn vectors(self, len: usize) -> Result<BitMatrix> {
        let (file, memory) = (self.name.clone(), self.memory);
        let (matrix, _) = self.any_matrix(None, Extent::Vectors)?;
        let (nrows, ncols) = (matrix.nrows(), matrix.ncols());
        if ncols == len {
            return matrix.try_into_dense(memory).map_err(|it| Error::too_large(&file, None, &it));
        }
        let message = format!("expected rows of {}, found {nrows}x{ncols}", counted(len, "cell"));
        let error = Error::new(&file, None, message);
        Err(if nrows == len { error.with_help(BY_ROWS) } else { error })
    }

    fn any_matrix(self, named: Option<Format>, extent: Extent) -> Result<(Matrix, Format)> {
        let (name, is_mod2) = (self.name.to_ascii_lowercase(), self.is_mod2);
        let named =
            named.or(name.trim_end_matches(".gz").ends_with(".qc").then_some(Format::QuasiCyclic));
        let is_assumed_clean = self.is_assumed_clean;
        let (mut stream, content, on_note) = self.unpack(|_| false)?;
        let mut scanner = match content {
            Content::Npy => return Ok((npy::read(&mut stream, is_mod2)?.into(), Format::Numpy)),
            Content::Zip => return Ok((npz::read(&mut stream, is_mod2)?, Format::Numpy)),
            Content::Text => Scanner::new(Source::new(stream), on_note, is_assumed_clean),
        };
        let format = match named {
            Some(format) => format,
            None => Head::new(scanner.peek(Head::LEN)?).format(),
        };
        let matrix = match format {
            Format::Plain => scanner.plain_matrix(is_mod2, extent)?.into(),
            Format::Numpy => {
                return Err(Error::new(
                    scanner.source().name(),
                    None,
                    "expected a numpy file, found text",
                ));
            }
            _ => declared(&mut scanner, format).map_err(|error| match format {
                Format::Alist if named.is_none() => {
                    read_as(error, "this was read as an alist file")
                }
                Format::Sms if named.is_none() => read_as(error, "this was read as an SMS file"),
                _ => error,
            })?,
        };
        Ok((matrix, format))
    }
}

/// Reads one of the formats that have a specification.
fn declared(scanner: &mut Scanner<'_>, format: Format) -> Result<Matrix> {
    scanner.is_at_end()?;
    for _ in 0..Head::new(scanner.peek(Head::LEN)?).titles(format) {
        scanner.check_heading(&Alphabet::Matrix { is_mod2: true })?;
        scanner.hold_title()?;
        scanner.is_at_end()?;
    }
    scanner.settle_titles();
    let (is_fenced, is_assumed_clean) = (scanner.rows.has_seen_fence, scanner.is_assumed_clean);
    let (source, skipped_lines) = scanner.rest();
    let (len, memory) = (source.size().unwrap_or(MAX_INPUT), source.ledger().left());
    let reader = Reader::new(Tidy::new(source, is_fenced)).input_len(len).memory_limit(memory);
    let reader = reader.ignore_comments(is_assumed_clean);
    let matrix = match format {
        Format::Alist => reader.alist().map(Matrix::Sparse),
        Format::Sms => reader.sms().map(Matrix::Sparse),
        Format::QuasiCyclic => reader.quasi_cyclic().map(Matrix::Sparse),
        _ => reader.matrix_market(),
    };
    matrix.map_err(|error| Error::of_format(source.name(), skipped_lines, error))
}

fn read_as(error: Error, reading: &'static str) -> Error {
    error.with_more_help(reading).with_more_help(Advice::NameFormat)
}
