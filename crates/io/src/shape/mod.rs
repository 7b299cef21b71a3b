//! From lines to boards and matrices.
//!
//! The [`scanner`] reads titles, lines of numbers and grids of a given size, and a [`block`] is a
//! grid whose size is not given. The other modules are a format each.

mod block;
pub(crate) mod drawing;
pub(crate) mod flip;
pub(crate) mod head;
pub(crate) mod level;
mod plain;
mod rows;
pub(crate) mod scanner;
pub(crate) mod tidy;
mod wrapper;
