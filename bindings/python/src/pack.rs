//! Arrays to bits.
//!
//! A vectorised loop turns a piece of a row into one byte for each entry, and the kernel
//! that reads rows of text packs those. It stops at any other byte, which checks the entries for free.

use gf2::formats::Matrix;
use gf2::{Backend, BitMatrix, BitVec, Ledger, SparseMatrix};
use numpy::ndarray::{ArrayView1, ArrayView2, Axis, Ix2};
use numpy::prelude::*;
use numpy::{Element, PyArray1, PyArrayDyn, PyReadonlyArray1, PyUntypedArray, dtype};
use puzzles::Board;
use pyo3::call::PyCallArgs;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::failure::{Failure, Result};
use crate::runtime::memory_limit;
use crate::unpack::{PIECE, in_stretches};

/// The named tuples of `_operands.py`.
#[derive(FromPyObject)]
pub(crate) enum Operand<'py> {
    Dense(Dense<'py>),
    /// The name, the shape, and the row and the column of each one.
    Sparse(String, (usize, usize), PyReadonlyArray1<'py, u32>, PyReadonlyArray1<'py, u32>),
    /// The shape, and what [`pack_words`] gave.
    Packed((usize, usize), PyReadonlyArray1<'py, u64>),
}

impl Operand<'_> {
    pub(crate) fn matrix(&self) -> Result<Matrix> {
        let limit = memory_limit();
        Ok(match self {
            Self::Dense(dense) => dense.matrix()?.into(),
            Self::Sparse(name, (nrows, ncols), rows, cols) => {
                let places = rows.as_array().into_iter().zip(cols.as_array());
                let ones = places.map(|(&row, &col)| (row as usize, col as usize));
                let py = rows.py();
                let matrix =
                    py.detach(|| SparseMatrix::try_from_entries(*nrows, *ncols, ones, limit))?;
                if matrix.count_ones() < rows.len() {
                    return Err(refusal(py, "repeated_one", (name, &**rows, &**cols)));
                }
                matrix.into()
            }
            Self::Packed((nrows, ncols), words) => {
                let mut copy = Ledger::new(limit).with_capacity(words.len())?;
                copy.extend_from_slice(words.as_slice().map_err(PyErr::from)?);
                BitMatrix::from_words(*nrows, *ncols, copy)?.into()
            }
        })
    }

    pub(crate) fn is_vector(&self) -> bool {
        matches!(self, Self::Dense(Dense(_, array)) if array.ndim() == 1)
    }
}

/// The name of an argument, and an aligned array of one or two axes in the machine's byte order.
#[derive(FromPyObject)]
pub(crate) struct Dense<'py>(String, Bound<'py, PyUntypedArray>);

impl Dense<'_> {
    /// A vector is one row.
    fn matrix(&self) -> Result<BitMatrix> {
        let Self(name, array) = self;
        match (array.dtype().kind(), array.dtype().itemsize()) {
            (b'b', _) => {
                // numpy lets any byte but 0 be true, which Rust's `bool` does not.
                let bytes = array.call_method1("view", (dtype::<u8>(array.py()),))?;
                pack(name, &bytes, |byte: u8| u8::from(byte != 0))
            }
            (b'u', 1) => pack(name, array, |entry: u8| entry),
            (b'u', 2) => pack(name, array, |entry: u16| entry.min(2) as u8),
            (b'u', 4) => pack(name, array, |entry: u32| entry.min(2) as u8),
            (b'u', _) => pack(name, array, |entry: u64| entry.min(2) as u8),
            (b'i', 1) => pack(name, array, |entry: i8| entry as u8),
            (b'i', 2) => pack(name, array, |entry: i16| (entry as u16).min(2) as u8),
            (b'i', 4) => pack(name, array, |entry: i32| (entry as u32).min(2) as u8),
            (b'i', _) => pack(name, array, |entry: i64| (entry as u64).min(2) as u8),
            (_, 4) => {
                pack(name, array, |entry: f32| u8::from(entry != 0.0) << u8::from(entry != 1.0))
            }
            _ => pack(name, array, |entry: f64| u8::from(entry != 0.0) << u8::from(entry != 1.0)),
        }
    }

    /// The entries in reading order.
    pub(crate) fn vector(&self) -> Result<BitVec> {
        Ok(self.board()?.into_cells())
    }

    pub(crate) fn board(&self) -> Result<Board> {
        let matrix = self.matrix()?;
        let mut cells = with_capacity(self.1.len())?;
        matrix.rows().take(self.1.len()).for_each(|row| cells.extend_from_slice(row));
        Ok(Board::new(matrix.nrows(), matrix.ncols(), cells)?)
    }
}

/// A dense matrix in an eighth of the room, to keep or to send to other processes.
#[pyfunction]
pub(crate) fn pack_words<'py>(
    py: Python<'py>,
    a: Operand<'py>,
) -> Result<Bound<'py, PyArray1<u64>>> {
    Ok(a.matrix()?.try_into_dense(memory_limit())?.into_words().into_pyarray(py))
}

/// The same for the transpose.
#[pyfunction]
pub(crate) fn pack_columns<'py>(
    py: Python<'py>,
    a: Operand<'py>,
) -> Result<Bound<'py, PyArray1<u64>>> {
    let transpose = a.matrix()?.try_transpose(memory_limit())?;
    Ok(transpose.try_into_dense(memory_limit())?.into_words().into_pyarray(py))
}

/// `to_byte` keeps 0 and 1, and makes any other entry another byte.
fn pack<T: Element + Copy>(
    name: &str,
    array: &Bound<'_, PyAny>,
    to_byte: impl Fn(T) -> u8 + Sync,
) -> Result<BitMatrix> {
    let array = array.cast::<PyArrayDyn<T>>().map_err(PyErr::from)?;
    let (nrows, ncols) = match *array.shape() {
        [nrows, ncols] => (nrows, ncols),
        _ => (1, array.len()),
    };
    if array.is_empty() {
        return Ok(BitMatrix::zeros(nrows, ncols));
    }
    let borrowed = array.try_readonly().map_err(PyErr::from)?;
    let view = borrowed.as_array();
    let view = if view.ndim() == 1 { view.insert_axis(Axis(0)) } else { view };
    let view = view.into_dimensionality::<Ix2>().map_err(Failure::invalid)?;

    // Reading along the shorter stride and transposing the bits beats any gather.
    let [down, across] = [0, 1].map(|axis| view.stride_of(Axis(axis)).unsigned_abs());
    let is_by_columns = nrows > 1 && (ncols == 1 || (1..across).contains(&down));
    match pack_rows(array.py(), if is_by_columns { view.t() } else { view.view() }, &to_byte)? {
        Ok(matrix) if is_by_columns => {
            Ok(array.py().detach(|| matrix.try_transpose(memory_limit()))?)
        }
        Ok(matrix) => Ok(matrix),
        Err([line, along]) => {
            let place = if is_by_columns { [along, line] } else { [line, along] };
            let index = PyTuple::new(array.py(), &place[2 - array.ndim()..])?;
            Err(refusal(array.py(), "not_a_bit", (name, &index, array.get_item(&index)?)))
        }
    }
}

/// The error that a function of `_operands.py` words.
fn refusal<'py>(py: Python<'py>, function: &str, arguments: impl PyCallArgs<'py>) -> Failure {
    let error =
        py.import("flipsolve._operands").and_then(|it| it.call_method1(function, arguments));
    error.map_or_else(Failure::from, |error| PyErr::from_value(error).into())
}

/// The matrix, or the place of an entry that is no bit.
fn pack_rows<T: Copy + Sync>(
    py: Python<'_>,
    view: ArrayView2<'_, T>,
    to_byte: &(impl Fn(T) -> u8 + Sync),
) -> Result<std::result::Result<BitMatrix, [usize; 2]>> {
    let (nrows, ncols) = view.dim();
    let stride = ncols.next_multiple_of(64);
    let mut bits = with_capacity(nrows.saturating_mul(stride))?;
    let (mut bytes, mut are_bits) = (vec![0; stride.min(PIECE)], true);
    in_stretches(py, view.len(), || {
        let (row, col) = (bits.len() / stride, bits.len() % stride);
        let mut piece = (row < nrows).then(|| view.row(row))?;
        piece.slice_axis_inplace(Axis(0), (col..ncols.min(col + PIECE)).into());
        let bytes = &mut bytes[..piece.len().next_multiple_of(64)];
        let (entries, padding) = bytes.split_at_mut(piece.len());
        fill(entries, piece, to_byte);
        padding.fill(0);
        are_bits = bits.extend_from_ascii(bytes, 0, 1) == bytes.len();
        are_bits.then_some(bytes.len())
    })?;
    if !are_bits {
        return Ok(Err([bits.len() / stride, bits.len() % stride]));
    }
    Ok(Ok(BitMatrix::from_words(nrows, ncols, bits.into_words())?))
}

fn fill<T: Copy>(bytes: &mut [u8], piece: ArrayView1<'_, T>, to_byte: impl Fn(T) -> u8) {
    Backend::current().run(
        #[inline(always)]
        || match piece.as_slice() {
            Some(entries) => {
                for (target, &entry) in bytes.iter_mut().zip(entries) {
                    *target = to_byte(entry);
                }
            }
            None => {
                for (index, target) in bytes.iter_mut().enumerate() {
                    *target = to_byte(piece[index]);
                }
            }
        },
    );
}

fn with_capacity(len: usize) -> Result<BitVec> {
    let mut bits = BitVec::try_zeros(len, memory_limit())?;
    bits.clear();
    Ok(bits)
}
