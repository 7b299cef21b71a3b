//! Bits to `uint8` arrays, by the kernel that spells a row as text.

use gf2::{BitMatrix, BitSlice, BitVec, Error, Matrix, MemoryLimit};
use numpy::{PyArrayDyn, PyArrayMethods, dtype};
use puzzles::Board;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyTuple;

/// The entries that are converted at a time, in a buffer that stays in L1.
pub(crate) const PIECE: usize = 1 << 13;
/// The entries between two looks for Ctrl-C: some 20 ms.
const STRETCH: usize = 1 << 26;
/// Fewer entries take less time than getting the GIL back from another thread.
const WORTH_RELEASING: usize = 1 << 20;

type Array<'py> = Bound<'py, PyArrayDyn<u8>>;

/// Bits that reach Python as an array with a byte for each.
pub(crate) struct Unpacked<T>(pub(crate) T);

impl Unpacked<BitMatrix> {
    /// Any matrix, if it has room.
    pub(crate) fn dense(matrix: Matrix, limit: MemoryLimit) -> Result<Self, Error> {
        check_room(matrix.nrows(), matrix.ncols(), limit)?;
        matrix.try_into_dense(limit).map(Self)
    }
}

impl<'py, T: Rows> IntoPyObject<'py> for Unpacked<T> {
    type Target = PyArrayDyn<u8>;
    type Output = Array<'py>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Array<'py>> {
        // Unlike rust-numpy's constructors, numpy's own raises `MemoryError`.
        static EMPTY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let arguments = (PyTuple::new(py, self.0.shape())?, dtype::<u8>(py));
        let array: Array = EMPTY.import(py, "numpy", "empty")?.call1(arguments)?.cast_into()?;
        let mut borrowed = array.readwrite();
        let mut rest = borrowed.as_slice_mut()?;
        let (mut pieces, mut buffer) = (self.0.rows().flat_map(pieces), Vec::new());
        in_stretches(py, rest.len(), || {
            buffer.clear();
            pieces.next()?.write_ascii(&mut buffer, 0, 1);
            rest.split_off_mut(..buffer.len())?.copy_from_slice(&buffer);
            Some(buffer.len())
        })?;
        Ok(array)
    }
}

/// What can be unpacked: the shape of an array, and its entries in reading order.
pub(crate) trait Rows: Sync {
    fn shape(&self) -> Vec<usize>;
    fn rows(&self) -> impl Iterator<Item = BitSlice<'_>> + Send;
}

impl Rows for BitVec {
    fn shape(&self) -> Vec<usize> {
        vec![self.len()]
    }

    fn rows(&self) -> impl Iterator<Item = BitSlice<'_>> + Send {
        std::iter::once(self.as_slice())
    }
}

impl Rows for BitMatrix {
    fn shape(&self) -> Vec<usize> {
        vec![self.nrows(), self.ncols()]
    }

    fn rows(&self) -> impl Iterator<Item = BitSlice<'_>> + Send {
        self.rows()
    }
}

impl Rows for Board {
    fn shape(&self) -> Vec<usize> {
        vec![self.nrows(), self.ncols()]
    }

    fn rows(&self) -> impl Iterator<Item = BitSlice<'_>> + Send {
        self.cells().rows()
    }
}

fn pieces(row: BitSlice<'_>) -> impl Iterator<Item = BitSlice<'_>> {
    row.as_words().chunks(PIECE / 64).enumerate().map(move |(index, words)| {
        let len = PIECE.min(row.len() - index * PIECE);
        BitSlice::from_words(len, words).expect("a row's padding is zero")
    })
}

/// Converts `total` entries by calling `step`, which says how many it did, until it has no more.
/// If they are many, it releases the GIL and heeds Ctrl-C.
pub(crate) fn in_stretches(
    py: Python<'_>,
    total: usize,
    mut step: impl FnMut() -> Option<usize> + Send,
) -> PyResult<()> {
    let mut stretch = || {
        let mut done = 0;
        while done < STRETCH {
            done += step()?;
        }
        Some(())
    };
    match total {
        0 => {}
        1..WORTH_RELEASING => _ = stretch(),
        _ => {
            while py.detach(&mut stretch).is_some() {
                py.check_signals()?;
            }
        }
    }
    Ok(())
}

/// Refuses a result that would not fit once it is unpacked, before any time goes into it.
pub(crate) fn check_room(nrows: usize, ncols: usize, limit: MemoryLimit) -> Result<(), Error> {
    limit.check(nrows as u128 * ncols as u128)
}
