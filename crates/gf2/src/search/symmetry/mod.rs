//! Permutations of the positions that map a problem to itself.
//!
//! Proofs rest on them, so none leaves this module before it has been verified at every position or
//! on every check. What a method then saves by them is its own affair.
//!
//! | Module | Job |
//! |---|---|
//! | [`automorphisms`], [`refinement`], [`subcode`] | finds those of sparse checks and their observables |
//! | [`affine`] | verifies those that the caller offers, as maps on the coefficients of generators |
//! | [`fixed`] | the vectors that those leave unchanged |
//! | [`transitive`] | tries those of cyclic and Reed–Muller codes on generators |

mod affine;
mod automorphisms;
mod fixed;
mod refinement;
mod subcode;
mod transitive;

pub(crate) use affine::{Affine, CHECK, generated};
pub(crate) use automorphisms::Automorphisms;
pub(crate) use fixed::symmetric_coefficients;
pub(crate) use refinement::exchange;
pub(crate) use transitive::largest_orbit;
