//! The constants of information-set decoding, by file. They steer the time, never a proven answer.

use crate::search::runtime::Work;

/// The most tasks in one step. It is fixed, so that the result does not depend on the threads.
pub(super) const MOST_TASKS: Work = 64.0;
/// The eliminations' worth of work that makes a task long enough for several trials.
pub(super) const TASK_ELIMINATIONS: Work = 32.0;

// stern.rs

/// The most sums of one half, so that the table stays in the second-level cache.
pub(super) const MOST_SUMS: usize = 1 << 15;
/// Entering one sum in the table and matching one against it; measured.
pub(super) const SUM: Work = 2.0;
/// Windows beyond so many on one set mostly find what the earlier ones did.
pub(super) const WINDOWS: usize = 12;
/// One in so many pivots moves between two sets.
pub(super) const MOVED_ONE_IN: usize = 6;
