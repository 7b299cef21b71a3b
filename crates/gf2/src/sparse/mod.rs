//! Sparse matrices, and their elimination.
//!
//! A [`matrix`] keeps its ones in [`lists`]. [`peeling`] reduces it to a small dense core, and
//! [`factor`] gives the answers.

pub(crate) mod factor;
mod lists;
pub(crate) mod matrix;
mod peeling;
