//! A matrix in any format: numpy's files, plain rows through the scanner, and the rest through `gf2`.

use gf2::formats::{Matrix, Reader};
use gf2::{BitMatrix, BitVec, MemoryLimit};

use super::Input;
use crate::cells::alphabet::Alphabet;
use crate::container::{Content, MAX_INPUT, npy, npz};
use crate::error::{Error, Result};
use crate::note::Advice;
use crate::shape::block::Extent;
use crate::shape::format::Format;
use crate::shape::head::Head;
use crate::shape::scanner::Scanner;
use crate::shape::tidy::Tidy;
use crate::text::source::Source;
use crate::words::counted;

const BY_ROWS: &str = "each row is one vector; if these are its columns, save the transpose";

impl<'a> Input<'a> {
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
        self.open_matrix(format)?.oriented()
    }

    /// Reads a matrix of one row or one column, which has `len` entries.
    pub fn vector(self, len: usize) -> Result<BitVec> {
        let (file, memory) = (self.name.clone(), self.memory);
        let (matrix, _) = self.open_matrix(None)?.read(Extent::Vector)?;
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
        let (matrix, _) = self.open_matrix(None)?.read(Extent::Vectors)?;
        let (nrows, ncols) = (matrix.nrows(), matrix.ncols());
        if ncols == len {
            return matrix.try_into_dense(memory).map_err(|it| Error::too_large(&file, None, &it));
        }
        let message = format!("expected rows of {}, found {nrows}x{ncols}", counted(len, "cell"));
        let error = Error::new(&file, None, message);
        Err(if nrows == len { error.with_help(BY_ROWS) } else { error })
    }

    pub(crate) fn open_matrix(self, named: Option<Format>) -> Result<Opened<'a>> {
        let Self { memory, is_mod2, is_transposed, is_assumed_clean, ncols, .. } = self;
        let (file, lowercase) = (self.name.clone(), self.name.to_ascii_lowercase());
        let is_qc = lowercase.trim_end_matches(".gz").ends_with(".qc");
        let named = named.or(is_qc.then_some(Format::QuasiCyclic));
        let (mut stream, content, on_note) = self.unpack(|_| false)?;
        let is_text = matches!(named, Some(Format::Integers | Format::Positions));
        let (array, mut scanner) = match content {
            Content::Npy if !is_text => (Some(npy::read(&mut stream, is_mod2)?.into()), None),
            Content::Zip if !is_text => (Some(npz::read(&mut stream, is_mod2)?), None),
            _ => {
                let source = Source::new(stream.into_text(content)?);
                (None, Some(Scanner::new(source, on_note, is_assumed_clean)))
            }
        };
        let format = match (&mut scanner, named) {
            (None, _) => Format::Numpy,
            (_, Some(format)) => format,
            (Some(scanner), None) => Head(scanner.peek(Head::LEN)?).format(),
        };
        let is_named = named.is_some();
        Ok(Opened {
            file,
            memory,
            array,
            scanner,
            format,
            is_named,
            is_mod2,
            is_transposed,
            ncols,
            allows_complex: false,
        })
    }
}

/// A matrix whose format is known.
pub(crate) struct Opened<'a> {
    pub(crate) file: String,
    pub(crate) memory: MemoryLimit,
    /// A numpy file has been read already, and any other has a scanner.
    array: Option<Matrix>,
    pub(crate) scanner: Option<Scanner<'a>>,
    format: Format,
    is_named: bool,
    is_mod2: bool,
    pub(crate) is_transposed: bool,
    ncols: Option<usize>,
    /// Whether a `complex` MatrixMarket file is read, as two halves.
    pub(crate) allows_complex: bool,
}

impl<'a> Opened<'a> {
    /// The scanner of text that declares no format, and whose rows are to stay rows.
    pub(crate) fn plain_text(&mut self) -> Option<&mut Scanner<'a>> {
        self.scanner.as_mut().filter(|_| self.format == Format::Plain && !self.is_transposed)
    }

    /// Reads the matrix, and turns it the way that was asked for.
    pub(crate) fn oriented(&mut self) -> Result<(Matrix, Format)> {
        let (matrix, format) = self.read(Extent::Grid)?;
        let (nrows, ncols) = (matrix.nrows(), matrix.ncols());
        if self.is_transposed {
            let transposed = matrix.try_transpose(self.memory);
            return Ok((transposed.map_err(|it| Error::too_large(&self.file, None, &it))?, format));
        }
        // Some programs write the rows first, and a code seldom has more checks than bits.
        if format == Format::Alist && !self.is_named && nrows > ncols {
            let message = format!(
                "this alist is {nrows}x{ncols} if its columns come first, as is usual, \
                 but {ncols}x{nrows} if its rows do"
            );
            return Err(Error::new(&self.file, None, message).with_help(Advice::NameOrientation));
        }
        Ok((matrix, format))
    }

    fn read(&mut self, extent: Extent) -> Result<(Matrix, Format)> {
        let matrix = match (self.scanner.as_mut(), self.format) {
            (None, _) | (_, Format::Numpy) => {
                let text = || Error::new(&self.file, None, "expected a numpy file, found text");
                self.array.take().ok_or_else(text)?
            }
            (Some(scanner), Format::Plain) => {
                let matrix = scanner.plain_matrix(self.is_mod2, extent);
                matrix
                    .map_err(|error| match extent == Extent::Grid && is_about_numbers(&error) {
                        true => error.with_more_help(Advice::NameNumbers),
                        false => error,
                    })?
                    .into()
            }
            (Some(scanner), Format::Integers) => scanner.integers(self.ncols)?.into(),
            (Some(scanner), Format::Positions) => scanner.positions(self.ncols)?.into(),
            (Some(scanner), format) => {
                declared(scanner, format, self.allows_complex).map_err(|error| match format {
                    Format::Alist if !self.is_named => {
                        read_as(error, "this was read as an alist file")
                    }
                    Format::Sms if !self.is_named => read_as(error, "this was read as an SMS file"),
                    _ => error,
                })?
            }
        };
        Ok((matrix, self.format))
    }
}

/// Whether an error is on a line of numbers that are not all cells.
fn is_about_numbers(error: &Error) -> bool {
    let line = error.place().map_or("", |place| &place.excerpt);
    let is_numbers =
        line.chars().all(|char| char.is_ascii_hexdigit() || " \t,;[]()x…".contains(char));
    let is_large = line.contains(|char: char| char.is_ascii_hexdigit() && char > '1');
    error.advice().contains(&Advice::ReduceMod2) || (is_numbers && is_large)
}

/// Reads one of the formats that have a specification.
fn declared(scanner: &mut Scanner<'_>, format: Format, allows_complex: bool) -> Result<Matrix> {
    scanner.is_at_end()?;
    for _ in 0..Head(scanner.peek(Head::LEN)?).titles(format) {
        scanner.check_heading(&Alphabet::Matrix { is_mod2: true })?;
        scanner.hold_title()?;
        scanner.is_at_end()?;
    }
    scanner.settle_titles();
    let (is_fenced, is_assumed_clean) = (scanner.rows.has_seen_fence, scanner.is_assumed_clean);
    let (source, skipped_lines) = scanner.rest();
    let (len, memory) = (source.size().unwrap_or(MAX_INPUT), source.ledger().left());
    let reader = Reader::new(Tidy::new(source, is_fenced)).input_len(len).memory_limit(memory);
    let reader = reader.ignore_comments(is_assumed_clean).complex_as_halves(allows_complex);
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
