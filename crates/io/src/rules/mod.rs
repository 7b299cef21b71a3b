//! The readers of a puzzle's rules, as opposed to its board.
//!
//! A [`mask`] and a table of [`costs`] are laid over a grid. A [`graph`], which may be in [`dot`],
//! and a list of [`buttons`] have names instead, which [`lists`] then refer to. Outside DOT, [`words`]
//! says where a name ends.

mod buttons;
pub(crate) mod costs;
mod dot;
mod graph;
mod heading;
mod level;
mod lists;
pub(crate) mod mask;
pub(crate) mod reader;
pub(crate) mod words;
