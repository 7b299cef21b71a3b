//! From lines to boards and matrices.
//!
//! The [`scanner`] reads titles, lines of numbers and grids of a given size, and a [`block`] is a
//! grid whose size is not given. Both take their [`rows`] a line at a time or from a [`literal`].
//! [`titles`] and [`blanks`] see to it that nothing is skipped that could be data.
//! A new dialect is a production of that grammar, or a refusal by name in [`dialect`].

mod blanks;
pub(crate) mod block;
pub(crate) mod dialect;
pub(crate) mod drawing;
pub(crate) mod flip;
pub(crate) mod format;
pub(crate) mod head;
mod json;
pub(crate) mod level;
pub(crate) mod lists;
mod literal;
mod plain;
mod preamble;
pub(crate) mod rows;
pub(crate) mod scanner;
pub(crate) mod tidy;
mod titles;
