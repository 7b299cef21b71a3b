//! Sparse matrices, and their elimination.
//!
//! There are two routes. [`peeling`] reduces a system to one dense core, and suits random matrices
//! and whole boards, where that core is small. [`frontal`] eliminates it in many small dense pieces,
//! and suits whatever falls apart along short cuts: thin boards, boards with holes, trees.
//!
//! Imports go down this list:
//!
//! | Module | Job |
//! |---|---|
//! | [`factor`] | the answers, put together from those of the parts |
//! | [`route`] | which route each part takes, by [`cost`] and [`expansion`] |
//! | [`peeling`], [`frontal`] | a route each |
//! | [`ordering`] | the order in which fronts merge |
//! | [`equations`] | a system without its empty rows and columns, and its independent parts |
//! | [`matrix`], [`tanner`], [`lists`] | storage |

mod cost;
pub(crate) mod equations;
mod expansion;
pub(crate) mod factor;
mod frontal;
pub(crate) mod lists;
pub(crate) mod matrix;
pub(crate) mod ordering;
mod peeling;
mod route;
pub(crate) mod tanner;

#[cfg(test)]
mod tests;
