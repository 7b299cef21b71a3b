//! From a line to the cells of a row, or to the verdict that it is a title.
//!
//! [`token`] cuts a line into words and punctuation, and [`alphabet`] says which words are cells.
//! A [`row`] adds them to a [`grid`]; [`clean`] is the fast way for the usual ones.

pub(crate) mod alphabet;
pub(crate) mod census;
pub(crate) mod clean;
pub(crate) mod grid;
pub(crate) mod header;
pub(crate) mod natural;
pub(crate) mod numbers;
pub(crate) mod row;
pub(crate) mod symbols;
pub(crate) mod title;
pub(crate) mod token;
