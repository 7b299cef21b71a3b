//! The constants of the sweep, by file. They steer the time, never a proven answer.

use crate::search::runtime::Work;

/// Past this dimension a sweep takes days, and its terms are not worth merging on the off chance.
pub(super) const SWEEPABLE: usize = 52;

// sweep.rs

/// Terms that are added between two polls.
pub(super) const TERMS_PER_POLL: usize = 1 << 14;
/// Asking a watcher about a table that it does not want.
pub(super) const SKIP: Work = 20.0;
/// Each size of table, as bits of a slot number, with the work of adding one term and of all passes
/// over one slot in 16-bit lanes. Both were measured; they grow as the table leaves each cache.
pub(super) const TABLES: [(usize, Work, Work); 6] =
    [(3, 1.0, 2.0), (6, 1.0, 1.2), (9, 1.0, 1.3), (12, 1.2, 1.8), (15, 2.0, 3.0), (18, 4.0, 6.0)];

// terms.rs

/// Patterns are merged through a table of at most this many slots; the rest stay apart, which
/// costs time only. A larger table would miss the cache on every position.
pub(super) const MOST_SLOTS: usize = 1 << 19;
/// The slots that are tried for one pattern. At a quarter full, more are next to never needed.
pub(super) const PROBES: usize = 8;
/// Transposing and merging one position.
pub(super) const POSITION: Work = 4.0;
