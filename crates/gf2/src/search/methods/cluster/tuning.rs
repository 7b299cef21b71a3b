//! The constants of the cluster search, by file. They steer the time, never a proven answer.

use crate::search::runtime::Work;

/// Copying or following one edge of a Tanner graph.
pub(super) const EDGE: Work = 10.0;

// columns.rs

/// The pairs that are compared to find rivals: 256 MiB, which is a circuit of some 250000 columns.
pub(super) const MOST_PAIRS: usize = 1 << 24;

// cycles.rs

/// Following one edge, with its share of the heap.
pub(super) const RELAX: Work = 12.0;

// deepening.rs

/// Each pass aims at this many times the work of the last. Less repeats more, and more overshoots.
pub(super) const GROWTH: f64 = 4.0;
/// A pass that takes this many times its estimate is broken off, so that the schedule can choose anew.
pub(super) const SETBACK: f64 = 16.0;
/// The share of a pass's estimate that goes to finding automorphisms first.
pub(super) const SYMMETRY_SHARE: f64 = 0.25;
/// The least that a pass counts for: a few nodes.
pub(super) const LEAST_WORK: Work = 500.0;
/// A pass that is estimated at this much work is sampled before it runs.
pub(super) const WORTH_SAMPLING: Work = 4e6;
/// The most weight by which a sampled pass lies above the floor.
pub(super) const LOOKAHEAD: u64 = 8;
/// What taking the samples costs.
pub(super) const SAMPLING: Work = 1e6;
/// Longer checks than this, on average, make a sample dear, and leave clusters little chance.
pub(super) const WIDEST_SAMPLED: usize = 24;
/// Where the cheapest proof takes this much, a sample does not wait for its turn.
pub(super) const URGENT: Work = 2e7;
/// Estimates from a pass of less work are too wild even to call for a sample.
pub(super) const SMALL_PASS: Work = 5e4;
/// A distance skips to its last pass if that takes at most so many times the next.
pub(super) const LEAP: f64 = 12.0;

// sample.rs

/// A node of a sample stands for at least one in so many of those at its level so far.
pub(super) const SAMPLE: f64 = 32.0;

// pass.rs

/// Subtrees differ a hundredfold in size, so it takes about this many to share them evenly.
pub(super) const MOST_SUBTREES: usize = 1 << 14;
/// In shards there are this many for each, up to a total at which listing them all takes some 50 MB.
pub(super) const SUBTREES_PER_SHARD: usize = 1 << 8;
pub(super) const MOST_FOR_SHARDS: usize = 1 << 20;
/// Trees that are still few at this level are too thin to be worth cutting lower.
pub(super) const LOWEST_CUT: usize = 24;

// starts.rs

/// Looking up one image of a pair, or sorting one by its sum.
pub(super) const PAIR: Work = 30.0;

// tree/

/// A pass of less work is over before its bit sets have paid.
pub(super) const WORTH_BITWISE: Work = 2e5;
/// On bit sets: a node that is grown, and each plane of a check that is weighed, for each block and one more.
pub(super) const BITWISE_NODE: Work = 100.0;
pub(super) const BITWISE_ROW: Work = 0.35;
/// A node costs this much for each column of each check that it toggles or weighs; measured.
pub(super) const VISIT: Work = 0.7;
/// Trying a column before it is added, and looking one syndrome up.
pub(super) const TRY: Work = 4.0;
pub(super) const LOOKUP: Work = 1.2;
