//! Joining blocks of low rank: about `2^(k/2)` for dimension `k`, where the positions fall into four
//! blocks of half the rank each, as those of a Lights Out board do.
//!
//! A vector's *lead* on a block is its zeros minus its ones there, so the lightest vector has the
//! greatest sum of leads. Each block gets a [`list`] of its own greatest leads. In a vector with a sum
//! of `T`, the two greatest leads `a ≥ b` of `m` have `a + (m − 1)·b ≥ T`, and two blocks all but
//! determine the vector. So trying all such [`pairs`] finds every vector that reaches `T`, ties
//! included. A block that splits again is listed by a join of its own, and a symmetric one by
//! part of a sweep over its [`orbits`]. It is a meet-in-the-middle
//! search in the manner of Schroeppel and Shamir (1981), on sums in place of equations.
//!
//! [`Join`] is the proof. Where that is out of reach, a [`Survey`] joins what it can afford, and
//! [`Symmetric`] does so among the symmetric vectors alone.

mod block;
mod buckets;
mod filter;
mod leaders;
mod list;
mod lists;
mod model;
mod orbits;
mod pairing;
mod pairs;
mod proof;
mod root;
mod shards;
mod state;
mod survey;
mod sweep;
mod symmetric;
mod tuning;
mod weigher;

pub(super) use proof::Join;
pub(super) use survey::Survey;
pub(super) use symmetric::Symmetric;
