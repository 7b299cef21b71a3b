//! Cosets and their searches, against brute force and against answers known by construction.

mod cases;
mod coset;
mod costs;
mod limits;
mod partitions;
mod strategies;
mod structure;
