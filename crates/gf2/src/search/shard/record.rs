//! What a shard hands to the merge. The package `flipsolve-io` stores it as a line of JSON.

use super::fingerprint::Fingerprint;
use super::number::Shard;
use crate::bits::BitVec;

/// What one shard found and ruled out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// As the shard was given it.
    pub problem: Fingerprint,
    /// The shard that made it.
    pub shard: Shard,
    /// One for each component whose proof was split. A quick search has none.
    pub pieces: Vec<Piece>,
}

/// A shard's part of the proof for one independent component of a search.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Piece {
    /// Of the component's vectors and costs, whatever basis they are given in.
    pub component: Fingerprint,
    /// The name of the method whose tasks were dealt out.
    pub method: String,
    /// Of all that fixed those tasks. Pieces add up to a proof only if they agree in it.
    pub split: Fingerprint,
    /// The best vector that the shard knows, on the component's positions.
    pub vector: BitVec,
    /// No vector of the component is lighter, whatever the other shards find.
    pub lower_bound: u64,
    /// No vector of this shard's part is both lighter than this and better than `vector`.
    pub depth: u64,
    /// What the merge has still to join.
    pub lists: Vec<List>,
}

/// The vectors of one block of a join that fell to a shard, and have a great lead of zeros over ones.
///
/// Where the shards split the pairs instead, one list without entries says how far those were tried.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct List {
    /// Of the block: the lead of each vector, and the symmetries that keep it.
    pub block: Fingerprint,
    /// The least lead that is listed.
    pub floor: i64,
    /// The coefficients of one vector of each orbit under those symmetries, in rising order.
    pub entries: Vec<u64>,
}
