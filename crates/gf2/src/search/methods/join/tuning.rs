//! The constants of the join, by file. They steer the time, never a proven answer.

use crate::search::runtime::Work;

// block.rs

/// The most parts of a split. With more, two of them say next to nothing about a vector.
pub(super) const MOST_PARTS: usize = 16;
/// Up to this rank, a sweep is over before a join has been set up.
pub(super) const ALWAYS_SWEPT: usize = 21;
/// Symmetries are verified only if the work that they could save is this many times that of verifying.
pub(super) const WORTH_CHECKS: f64 = 8.0;
/// Putting one vector on a list and sorting it; and trying one pair against a filter.
pub(super) const ENTRY: Work = 40.0;
pub(super) const PAIR: Work = 0.8;
/// Setting up the join of one pair of parts, however short their lists.
pub(super) const PAIRING: Work = 2e4;
/// Finding the block of one position in one partition.
pub(super) const LABEL: Work = 10.0;

// buckets.rs

/// A slice of a bitmap takes 16 KiB, half of a first-level cache.
pub(super) const SLICE_BITS: usize = 17;
/// Slices are not made so small that an entry meets fewer partners than this in each.
pub(super) const FEWEST_PARTNERS: f64 = 256.0;

// filter.rs

/// A bitmap has at least `2^6` bits for each vector. Fewer let too many others through, and more miss
/// the cache.
pub(super) const SPARE_BITS: usize = 6;
/// The vectors in the first bitmap, unless ties make them more.
pub(super) const FIRST_LEVEL: usize = 64;
/// Setting one bit.
pub(super) const BIT: Work = 4.0;
/// Up to this rank a table of ceilings stays in cache. Past it, weighing a vector is quicker.
pub(super) const CACHED_RANK: usize = 18;

// lists.rs

/// A first list has at most about this many entries. The guess that asks for more is often too high.
pub(super) const FIRST_LENGTH: f64 = 7e5;
/// A list that proves too short gets this many times the room.
pub(super) const GROWTH: usize = 8;
/// A list that is longer than the join needs makes its filter reject more pairs. So it gets one entry
/// for this many pairs, up to `SHARPEST` times the entries that are needed.
pub(super) const PAIRS_PER_ENTRY: f64 = 3000.0;
pub(super) const SHARPEST: f64 = 8.0;

// pairs.rs

/// Starting on one entry's partners.
pub(super) const RUN: Work = 10.0;
/// Following up a pair that passes the first test, before it is weighed.
pub(super) const SURVIVOR: Work = 10.0;

// root.rs

/// Past this length, sorting the positions takes too long to poll between the sorts.
pub(super) const LONGEST: usize = 1 << 21;

// shards.rs

/// Shards search down to the lead that this many orbits are expected to reach. With 4, the best vector
/// is below that on one board in `e^4`, or 55, and the merge then has to go on.
pub(super) const EXPECTED_ORBITS: f64 = 4.0;
/// Their lists are long enough unless some block has a lead so great that its chance was below this.
pub(super) const UNEXPECTED: f64 = 0.05;
/// Shards make a list of `AMPLE` entries, which the merge reads in a tenth of a second, if that costs at
/// most `CHEAP` times the list that they probably need.
pub(super) const AMPLE: f64 = 5e5;
pub(super) const CHEAP: f64 = 1.1;
/// The share of a shard's work that goes to the symmetric vectors, which are often by far the best.
pub(super) const SYMMETRIC_SHARE: f64 = 1.0 / 16.0;
/// The share of a shard's pairs that are the most promising of all, which every shard tries. A vector
/// far lighter than chance gives is among them. A shard that did not know of it would take its blocks'
/// great leads for a reason to lengthen the lists without end.
pub(super) const SHARED_PAIRS: f64 = 1.0 / 32.0;
/// A shard lists at most so many times its expected entries, and so many more.
pub(super) const SURPLUS: f64 = 16.0;
pub(super) const SPARE_ENTRIES: f64 = 4096.0;

// state.rs

/// The work of the first band of pairs, and its growth. Each band sorts the lists anew, so few are best.
pub(super) const FIRST_BAND: Work = 1e6;
pub(super) const BAND_GROWTH: f64 = 6.0;

// symmetric.rs

/// Past this dimension, solving for the symmetric vectors takes too long to poll between the steps.
pub(super) const HIGHEST_DIM: usize = 2048;
/// The first search of the smallest symmetric subspace takes this many times the work of measuring a block.
pub(super) const FIRST_SUBSPACE: f64 = 8.0;
