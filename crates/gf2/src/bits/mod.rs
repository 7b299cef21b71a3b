//! Storage: vectors and matrices as rows of 64-bit words, whose padding is zero.

pub(crate) mod matrix;
#[cfg(feature = "nalgebra-0_35")]
mod nalgebra_interop;
mod operators;
mod rows;
pub(crate) mod scalar;
mod select;
pub(crate) mod slice;
mod text;
pub(crate) mod transpose;
pub(crate) mod vector;

pub(crate) use matrix::BitMatrix;
pub(crate) use slice::BitSlice;
pub(crate) use vector::BitVec;
