//! Conversions to and from nalgebra's matrices over [`Gf2`].

use nalgebra::DMatrix;

use super::matrix::BitMatrix;
use super::scalar::Gf2;

impl From<&BitMatrix> for DMatrix<Gf2> {
    fn from(matrix: &BitMatrix) -> Self {
        Self::from_fn(matrix.nrows(), matrix.ncols(), |row, col| matrix.get(row, col).into())
    }
}

impl From<BitMatrix> for DMatrix<Gf2> {
    fn from(matrix: BitMatrix) -> Self {
        Self::from(&matrix)
    }
}

impl From<&DMatrix<Gf2>> for BitMatrix {
    fn from(matrix: &DMatrix<Gf2>) -> Self {
        Self::from_fn(matrix.nrows(), matrix.ncols(), |row, col| matrix[(row, col)].into())
    }
}

impl From<DMatrix<Gf2>> for BitMatrix {
    fn from(matrix: DMatrix<Gf2>) -> Self {
        Self::from(&matrix)
    }
}
