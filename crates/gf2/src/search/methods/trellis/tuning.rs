//! The constants of the trellis, by file. They steer the time, never a proven answer.

use crate::search::runtime::Work;

/// Ordering one class into the tree.
pub(super) const ORDERING: Work = 200.0;
/// Reading one position, or one class of a pattern.
pub(super) const VISIT: Work = 2.0;
/// Few patterns still help after so many passes over all of them.
pub(super) const DESCENT_PASSES: usize = 8;

// program.rs

/// The most bits that one merge runs through, and that it keeps. Either takes up to 0.1 s.
pub(super) const MOST_BITS: usize = 24;
pub(super) const MOST_STATE_BITS: usize = 18;
/// A boundary of more patterns than this is not likely to have states of so few bits.
pub(super) const WIDEST: usize = 256;
/// Weighing one joint state, and keeping one bit of one state.
pub(super) const PER_JOINT: Work = 3.0;
pub(super) const PER_STATE_BIT: Work = 20.0;

// sections.rs, syndromes.rs

/// The most checks that are open at once, whose two tables take 256 MB, and the most memory for the way
/// back. That keeps a proof within a minute or so, and it needs no shards.
pub(super) const MOST_OPEN: u32 = 24;
pub(super) const MOST_CHOICE_BYTES: usize = 1 << 30;
/// Laying out one section, weighing one of its states, and following one that is best.
pub(super) const PER_SECTION: Work = 60.0;
pub(super) const PER_STATE: Work = 1.0;
pub(super) const PER_TIE: Work = 50.0;
