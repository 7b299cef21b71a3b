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
//! | [`orbits`](mod@orbits) | the orbits of those of the checks, and of cyclic and Reed–Muller codes |

mod affine;
mod automorphisms;
mod fixed;
mod orbits;
mod refinement;
mod subcode;

pub(crate) use affine::{Affine, CHECK, generated};
pub(crate) use automorphisms::Automorphisms;
pub(crate) use fixed::symmetric_coefficients;
pub(crate) use orbits::{orbits, work_on_orbits};
pub(crate) use refinement::exchange;
