//! numpy's `.npy`: a header, which `npyz` parses, and then the entries, which are packed as they come.

use std::io::{self, Read};

use gf2::{BitMatrix, BitVec, MemoryLimit};
use npyz::{DType, Endianness, NpyHeader, Order, TypeChar};

use super::{MAX_INPUT, Stream};
use crate::error::{Error, Result};
use crate::note::Advice;

/// numpy's own bound on a header.
const LONGEST_HEADER: usize = 10_000;
/// Bytes read at a time: few system calls, yet they are still in the cache when packed.
const CHUNK: usize = 1 << 16;

/// Reads a matrix, or a vector as one row.
pub(crate) fn read(stream: &mut Stream<'_>, is_mod2: bool) -> Result<BitMatrix> {
    Array::open(&stream.name, &mut stream.reader, stream.size)?.into_matrix(is_mod2, stream.memory)
}

/// An array whose header has been read.
pub(super) struct Array<'a, R> {
    file: &'a str,
    reader: R,
    pub(super) shape: Vec<u64>,
    pub(super) entry: Entry,
    is_by_columns: bool,
    /// Whether the stream is known to be long enough.
    is_vouched: bool,
}

/// How one entry is stored.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) kind: TypeChar,
    bytes: usize,
    is_big_endian: bool,
}

impl<'a, R: Read> Array<'a, R> {
    /// Reads the header of a stream of `size` bytes.
    pub(super) fn open(file: &'a str, mut reader: R, size: Option<u64>) -> Result<Self> {
        let refused = |message: &str| Error::new(file, None, message);
        let text = header_text(&mut reader).map_err(|error| failed(file, &error))?;
        let header = parse(&text).map_err(refused)?;
        let DType::Plain(dtype) = header.dtype() else { return Err(refused(STRUCTURED)) };
        if dtype.uses_pickled_array() {
            let error =
                refused("this numpy array is pickled Python objects, which are never loaded");
            return Err(error.with_help(
                "save an array of numbers, or a sparse matrix with scipy.sparse.save_npz",
            ));
        }
        let (kind, bytes) = (dtype.type_char(), dtype.num_bytes().unwrap_or(usize::MAX));
        let entry = Entry { kind, bytes, is_big_endian: dtype.endianness() == Endianness::Big };

        let promised = u128::from(header.len()) * bytes as u128;
        let holds = match size.map(|size| size.saturating_sub(text.len() as u64)) {
            Some(left) if promised > left.into() => format!("the file has only {left}"),
            _ if promised > MAX_INPUT.into() => "the input is limited to 1 GiB".to_owned(),
            _ => {
                let (shape, is_by_columns) =
                    (header.shape().to_vec(), header.order() == Order::Fortran);
                return Ok(Self {
                    file,
                    reader,
                    shape,
                    entry,
                    is_by_columns,
                    is_vouched: size.is_some(),
                });
            }
        };
        Err(refused(&format!("the numpy header promises {promised} bytes of entries, but {holds}")))
    }

    pub(super) fn into_matrix(mut self, is_mod2: bool, memory: MemoryLimit) -> Result<BitMatrix> {
        let [nrows, ncols] = match self.shape[..] {
            [] => [1, 1],
            [len] => [1, len],
            [nrows, ncols] if self.is_by_columns => [ncols, nrows],
            [nrows, ncols] => [nrows, ncols],
            _ => {
                return Err(self.error(format_args!(
                    "expected a numpy array of 1 or 2 dimensions, found {}",
                    self.shape.len()
                )));
            }
        };
        if nrows.max(ncols) > MAX_INPUT {
            return Err(self.error("this numpy array has a side past the limit of 2^30"));
        }
        let (file, nrows, ncols) = (self.file, nrows as usize, ncols as usize);
        let too_large = |cause| Error::too_large(file, None, &cause);
        let is_transposed = self.is_by_columns && self.shape.len() == 2;
        // One row is held beside the matrix, in a list that doubles.
        let memory = memory.beside(ncols as u128 / 4);
        let bytes = nrows as u128 * ncols.div_ceil(64) as u128 * 8;
        memory.check(if is_transposed { 2 * bytes } else { bytes }).map_err(too_large)?;

        let mut matrix = BitMatrix::zeros(if ncols == 0 { nrows } else { 0 }, ncols);
        // A pipe cannot vouch for its header, so room is made as the rows arrive.
        let (mut row, mut room, first_room) =
            (BitVec::new(), 0, if self.is_vouched { nrows } else { 1 });
        self.each_chunk_of_bits(is_mod2, |mut bits| {
            while !bits.is_empty() {
                let wanted = bits.len().min(ncols - row.len());
                let taken = row.extend_from_ascii(&bits[..wanted], 0, 1);
                if taken < wanted {
                    return Ok(Some(bits.len() - taken));
                }
                bits = &bits[wanted..];
                if row.len() == ncols {
                    if matrix.nrows() == room {
                        room = (2 * room).clamp(first_room, nrows);
                        matrix
                            .try_reserve_rows(room - matrix.nrows(), memory)
                            .map_err(too_large)?;
                    }
                    matrix.push_row(&row).map_err(too_large)?;
                    row.clear();
                }
            }
            Ok(None)
        })?;
        if is_transposed {
            matrix.try_transpose(memory.beside(bytes)).map_err(too_large)
        } else {
            Ok(matrix)
        }
    }

    /// The entries in the order in which they are stored.
    pub(super) fn into_bits(mut self, is_mod2: bool) -> Result<BitVec> {
        let mut all = BitVec::new();
        self.each_chunk_of_bits(is_mod2, |bits| {
            let taken = all.extend_from_ascii(bits, 0, 1);
            Ok((taken < bits.len()).then_some(bits.len() - taken))
        })?;
        Ok(all)
    }

    /// Shows `visit` each entry, which is to be a whole number from 0.
    pub(super) fn each_index(mut self, mut visit: impl FnMut(u64) -> Result<()>) -> Result<()> {
        let (file, entry) = (self.file, self.numeric()?);
        self.each_chunk(|chunk| {
            chunk.chunks_exact(entry.bytes).try_for_each(|bytes| {
                let index = entry.whole(bytes).and_then(|value| value.try_into().ok());
                visit(index.ok_or_else(|| {
                    Error::new(file, None, "a size or an index is negative or not whole")
                })?)
            })
        })
    }

    /// The letters of a short string.
    pub(super) fn into_word(mut self) -> Result<String> {
        let mut word = String::new();
        if self.entry.bytes <= 64 && self.len() == 1 {
            self.each_chunk(|chunk| {
                word.extend(
                    chunk
                        .iter()
                        .filter(|byte| byte.is_ascii_alphabetic())
                        .map(|&byte| char::from(byte)),
                );
                Ok(())
            })?;
        }
        Ok(word)
    }

    pub(super) fn len(&self) -> u64 {
        self.shape.iter().product()
    }

    /// Shows `pack` a byte for each entry. At one past 1, it returns how many were left.
    fn each_chunk_of_bits(
        &mut self,
        is_mod2: bool,
        mut pack: impl FnMut(&[u8]) -> Result<Option<usize>>,
    ) -> Result<()> {
        let (file, entry, shape, is_by_columns) =
            (self.file, self.numeric()?, self.shape.clone(), self.is_by_columns);
        let (mut bits, mut done) = (Vec::new(), 0);
        self.each_chunk(|chunk| {
            let bits = entry.narrow(chunk, is_mod2, &mut bits);
            done += bits.len() as u64;
            let Some(left) = pack(bits)? else { return Ok(()) };
            let (index, bytes) =
                (done - left as u64, &chunk[(bits.len() - left) * entry.bytes..][..entry.bytes]);
            let place = match shape[..] {
                [nrows, _] if is_by_columns => {
                    format!("row {}, column {}", index % nrows + 1, index / nrows + 1)
                }
                [_, ncols] => format!("row {}, column {}", index / ncols + 1, index % ncols + 1),
                _ => format!("entry {}", index + 1),
            };
            let refused = |message| {
                Error::new(file, None, format_args!("{place} of the numpy array: {message}"))
            };
            Err(match entry.whole(bytes) {
                Some(value) => {
                    refused(format!("expected 0 or 1, found {value}")).with_help(Advice::ReduceMod2)
                }
                None => refused(format!("expected a whole number, found {:?}", entry.float(bytes))),
            })
        })
    }

    /// Shows `visit` the bytes of all entries, and fails unless the stream ends with them.
    fn each_chunk(&mut self, mut visit: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
        let mut left = self.len() as usize * self.entry.bytes;
        let mut buffer = vec![0; left.min(CHUNK)];
        while left > 0 {
            let chunk = &mut buffer[..left.min(CHUNK)];
            self.reader.read_exact(chunk).map_err(|error| failed(self.file, &error))?;
            left -= chunk.len();
            visit(chunk)?;
        }
        match self.reader.read(&mut [0]).map_err(|error| failed(self.file, &error))? {
            0 => Ok(()),
            _ => Err(self.error("the numpy file goes on after its array")),
        }
    }

    fn numeric(&self) -> Result<Entry> {
        match (self.entry.kind, self.entry.bytes) {
            (TypeChar::Bool, 1) | (TypeChar::Int | TypeChar::Uint, 1 | 2 | 4 | 8) | (TypeChar::Float, 2 | 4 | 8) => Ok(self.entry),
            (kind, bytes) => Err(self.error(format_args!(
                "expected a numpy array of booleans, integers or floats of up to 8 bytes, found dtype `{}{bytes}`", kind.to_str()
            ))),
        }
    }

    fn error(&self, message: impl std::fmt::Display) -> Error {
        Error::new(self.file, None, message)
    }
}

impl Entry {
    /// A byte for each entry of `chunk`: its bit, or more than 1 if it has none.
    fn narrow<'b>(self, chunk: &'b [u8], is_mod2: bool, bits: &'b mut Vec<u8>) -> &'b [u8] {
        bits.clear();
        match self.bytes {
            1 if self.kind == TypeChar::Bool => {
                bits.extend(chunk.iter().map(|&byte| u8::from(byte != 0)))
            }
            1 if is_mod2 => bits.extend(chunk.iter().map(|byte| byte & 1)),
            1 => return chunk,
            2 => self.narrow_wide::<2>(chunk, is_mod2, bits),
            4 => self.narrow_wide::<4>(chunk, is_mod2, bits),
            _ => self.narrow_wide::<8>(chunk, is_mod2, bits),
        }
        bits
    }

    fn narrow_wide<const N: usize>(self, chunk: &[u8], is_mod2: bool, bits: &mut Vec<u8>) {
        let one = match (self.kind, N) {
            (TypeChar::Float, 2) => 0x3c00,
            (TypeChar::Float, 4) => 1_f32.to_bits().into(),
            (TypeChar::Float, _) => 1_f64.to_bits(),
            _ => 1,
        };
        // Nearly all entries are 0 or 1, which this finds without a branch.
        let entries = chunk.as_chunks::<N>().0;
        bits.extend(
            entries
                .iter()
                .map(|bytes| self.raw(bytes))
                .map(|raw| 2 * u8::from(raw != 0) - u8::from(raw == one)),
        );
        if bits.contains(&2) {
            for (bit, bytes) in bits.iter_mut().zip(entries) {
                *bit = self
                    .whole(bytes)
                    .filter(|&value| is_mod2 || value >> 1 == 0)
                    .map_or(2, |value| value as u8 & 1);
            }
        }
    }

    #[inline]
    fn raw(self, bytes: &[u8]) -> u64 {
        let mut padded = [0; 8];
        padded[..bytes.len()].copy_from_slice(bytes);
        let raw = u64::from_le_bytes(padded);
        if self.is_big_endian { raw.swap_bytes() >> (64 - 8 * bytes.len()) } else { raw }
    }

    /// The value, unless it is a fraction or a float so large that its last digit may be lost.
    #[inline]
    fn whole(self, bytes: &[u8]) -> Option<i128> {
        let unused = 64 - 8 * bytes.len();
        match self.kind {
            TypeChar::Int => Some((((self.raw(bytes) << unused) as i64) >> unused).into()),
            TypeChar::Float => {
                let digits = [11, 24, 53][bytes.len() / 4];
                let value = self.float(bytes);
                (value.fract() == 0.0 && value.abs() < 2_f64.powi(digits)).then_some(value as i128)
            }
            _ => Some(self.raw(bytes).into()),
        }
    }

    fn float(self, bytes: &[u8]) -> f64 {
        let raw = self.raw(bytes);
        match bytes.len() {
            8 => f64::from_bits(raw),
            4 => f32::from_bits(raw as u32).into(),
            _ if raw & 0x7c00 == 0x7c00 => f64::NAN,
            // Half precision has the fields of a double, narrower, and its exponent another bias.
            _ => f64::from_bits((raw >> 15) << 63 | (raw & 0x7fff) << 42) * 2_f64.powi(1023 - 15),
        }
    }
}

const STRUCTURED: &str = "expected a numpy array of numbers, found one of records";
const DAMAGED: &str = "the numpy header is damaged";

/// The bytes up to the first entry.
fn header_text(reader: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut text = vec![0; 12];
    reader.read_exact(&mut text)?;
    let len = match text[6] {
        1 => 10 + usize::from(u16::from_le_bytes([text[8], text[9]])),
        _ => {
            (u32::from_le_bytes([text[8], text[9], text[10], text[11]]) as usize).saturating_add(12)
        }
    };
    if !(12..=LONGEST_HEADER).contains(&len) {
        return Err(io::Error::other(DAMAGED));
    }
    text.resize(len, 0);
    reader.read_exact(&mut text[12..]).map(|()| text)
}

/// `npyz` takes any Python literal, in time that grows with its nesting, and lets the product of
/// the sizes overflow. So only a flat dictionary of small sizes gets that far.
fn parse(text: &[u8]) -> Result<NpyHeader, &'static str> {
    let dictionary = &text[if text[6] == 1 { 10 } else { 12 }..];
    if dictionary.iter().filter(|byte| b"{([".contains(byte)).count() > 2 {
        return Err(STRUCTURED);
    }
    let words = dictionary.split(|byte| !byte.is_ascii_alphanumeric() && !b"_.+-".contains(byte));
    let mut sizes =
        words.filter(|word| word.first().is_some_and(|first| !first.is_ascii_alphabetic()));
    sizes.try_fold(1_u64, |product, word| {
        let size = str::from_utf8(word)
            .ok()
            .filter(|_| word.iter().all(u8::is_ascii_digit))
            .ok_or(DAMAGED)?;
        let product = size.parse().ok().and_then(|size: u64| product.checked_mul(size.max(1)));
        product.ok_or("the numpy header promises more entries than any file holds")
    })?;
    NpyHeader::from_reader(text).map_err(|_| DAMAGED)
}

fn failed(file: &str, cause: &io::Error) -> Error {
    match cause.kind() {
        io::ErrorKind::UnexpectedEof => {
            Error::new(file, None, "the numpy file is cut off: its header promises more")
        }
        _ => Error::unreadable(file, cause),
    }
}
