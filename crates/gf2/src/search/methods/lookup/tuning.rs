//! The constants of the lookups. They steer the time, never a proven answer.

use crate::search::runtime::Work;

/// The sets in one table, which then takes about half of a second-level cache of 512 KiB.
pub(super) const TABLE: f64 = 16384.0;
/// The most sets in the lists of one family: 256 MiB.
pub(super) const MOST_LISTED: f64 = (1 << 24) as f64;
/// A level that takes this many times its estimate is broken off, and estimates grow as much.
pub(super) const SETBACK: f64 = 8.0;

/// Hashing one entry of the rows outside their pivots.
pub(super) const SETUP: Work = 1.0;
/// Listing a set; finding the tails of a head; storing a set; looking one up; and following a match.
pub(super) const LISTED: Work = 15.0;
pub(super) const HEAD: Work = 20.0;
pub(super) const STORE: Work = 3.0;
pub(super) const PROBE: Work = 1.5;
pub(super) const MATCH: Work = 12.0;
