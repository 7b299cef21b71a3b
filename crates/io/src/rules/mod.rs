//! The readers of a puzzle's rules, as opposed to its board.
//!
//! A [`mask`] and a table of [`costs`] are laid over a grid. A [`graph`], which may be in [`dot`],
//! and a list of [`buttons`] have names instead, which [`lists`] then refer to. Outside DOT, [`words`]
//! says where a name ends. A game of several states has boards of its own: [`dials`] and
//! [`named_states`].

mod buttons;
pub(crate) mod costs;
pub(crate) mod dials;
mod dot;
mod graph;
mod heading;
mod level;
pub(crate) mod lines;
mod lists;
pub(crate) mod mask;
mod named_states;

pub(crate) mod words;
