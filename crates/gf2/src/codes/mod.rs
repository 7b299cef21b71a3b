//! Codes that are given by their parity checks, classical and quantum. Each only states a question for
//! the search.
//!
//! Every quantum distance is the same question: the lightest `x` with `H·x = 0` and `L·x ≠ 0`.
//!
//! | Module | Job |
//! |---|---|
//! | [`stabilizer`] | any stabilizer or subsystem code, as a model with three columns for each qubit |
//! | [`model`], [`parts`] | that question itself, and the smaller one that often has the same answer |
//! | [`css`] | the question twice, under one set of limits |
//! | [`logical`] | logical operators, and the centre of a gauge group |
//! | [`classical`], [`costs`] | the null space of checks; decoding, also with real costs |

mod classical;
mod costs;
mod css;
mod logical;
mod model;
mod parts;
mod stabilizer;

pub use classical::Code;
pub use costs::{CostUnit, RealCosts};
pub use css::CssCode;
pub use model::ErrorModel;
pub use stabilizer::StabilizerCode;
