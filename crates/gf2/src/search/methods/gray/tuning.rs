//! The constants of the Gray walks, by file. They steer the time, never a proven answer.

use crate::search::runtime::Work;

/// A plain walk of less work than this is over before a family of generators is chosen.
pub(super) const SHORT_WALK: Work = 3e3;
/// Each tie is built in full to be compared. A greedy walk that ties make this many times as dear as
/// expected is broken off, so that another method can be chosen; at most a third is lost if none is.
pub(super) const SETBACK: f64 = 4.0;

// blocks.rs

/// Blocks are measured if the span has so many vectors for each position and partition. Measuring then
/// takes a tenth of a sweep's time.
pub(super) const WORTH_MEASURING: f64 = 1e3;

// family.rs

/// Past this length, one step of the walk takes too long to poll between steps.
pub(super) const LONGEST: usize = 1 << 22;
/// Moving one entry to its place among the groups.
pub(super) const ENTRY: Work = 1.0;

// greedy.rs

/// Weighing one byte, and finishing one group, in all lanes; measured on coins.
pub(super) const BYTE: Work = 1.4;
pub(super) const GROUP: Work = 1.5;

// walk.rs

/// Up to this many words in all vectors together, walking beats any preparation.
pub(super) const TINY_WORDS: usize = 1 << 12;
