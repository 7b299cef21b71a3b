//! `Puzzle` against a model that spells every game out as a dense matrix.

mod dials;
mod generate;
mod limits;
mod model;
mod solve;
mod structure;
mod study;
