//! A shard's record as one line of JSON, both ways. `docs/shards.md` specifies it.
//!
//! The checksum is over the record as [`write`] lays it out, so a line that another program has spaced
//! out or reordered is still whole.

mod pack;
mod read;
mod write;

/// The format that is written, and the newest that is read.
const FORMAT: u64 = 1;
