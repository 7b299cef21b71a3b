//! Cosets and their searches, against brute force and against answers known by construction.

use gf2::{BitMatrix, BitVec};

mod cases;
mod checks;
mod codes;
mod coset;
mod costs;
mod cuts;
mod cyclic;
mod limits;
mod lookups;
mod partitions;
mod quantum;
mod shards;
#[path = "../../src/search/methods/cluster/cases.rs"]
mod sparse_codes;
mod strategies;
mod structure;
