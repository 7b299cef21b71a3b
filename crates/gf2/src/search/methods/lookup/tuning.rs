//! The constants of the lookups, by file. They steer the time, never a proven answer.

use crate::search::runtime::Work;

// mod.rs

/// A split that takes this many times its estimate is broken off, and estimates grow by what it took, up to a limit.
pub(super) const SETBACK: f64 = 3.0;
pub(super) const MOST_SETBACK: f64 = 32.0;
/// Before that it may waste this share of the whole pass, or else this much.
pub(super) const SLACK: f64 = 1.0 / 16.0;
pub(super) const LEAST_SLACK: Work = 5e5;
/// The weights between are skipped once the whole proof costs at most so many times the next weight.
pub(super) const LEAP: f64 = 16.0;
/// Windows are considered where a proof without them takes so many times the work of finding orbits.
pub(super) const WORTH_WINDOWS: f64 = 8.0;

// layout.rs

/// The most windows of a code without symmetry. More would even out their levels, but each is a search of its own.
pub(super) const MOST_WINDOWS: usize = 8;

// window.rs

/// The bits of a key that a screen leaves it, if there are as many checks.
pub(super) const LONGEST_KEY: usize = 40;
/// The dimension of the words that may be zero in a window. Each match is tried with all of them.
pub(super) const MOST_LOOSE: usize = 10;
/// Hashing one entry of the rows outside their pivots.
pub(super) const SETUP: Work = 1.0;

// split.rs

/// A side has at most so many ones more than half. Splits beyond that would save little.
pub(super) const MOST_UNEVEN: usize = 2;
/// The sets in one table, which then takes about half of a second-level cache of 512 KiB.
pub(super) const TABLE: f64 = 16384.0;
pub(super) const MOST_CLASS_BITS: u32 = 24;
/// Starting a split; finding the tails of a head; storing a set; looking one up; and following a match.
pub(super) const SPLIT: Work = 1000.0;
pub(super) const HEAD: Work = 40.0;
pub(super) const STORE: Work = 4.5;
pub(super) const PROBE: Work = 2.5;
pub(super) const MATCH: Work = 2.5;

// table.rs

/// The least number of chains for each set. More would leave the cache.
pub(super) const CHAINS_EACH: usize = 2;

// subsets.rs

/// The most sets in the lists of one family: 256 MiB.
pub(super) const MOST_LISTED: f64 = (1 << 24) as f64;
pub(super) const LISTED: Work = 20.0;
