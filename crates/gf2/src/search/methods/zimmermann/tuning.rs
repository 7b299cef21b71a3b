//! The constants of Brouwer–Zimmermann, by file. They steer the time, never a proven answer.

use crate::search::runtime::Work;

// level.rs

/// The most words in a table of sums of several rows: half of a small second-level cache.
pub(super) const TABLE_WORDS: f64 = 32_768.0;
/// The most words in the screens of all rows, so that one pass over them is over in time to poll.
pub(super) const SCREEN_WORDS: usize = 1 << 21;
/// The random candidates that a screen has to rule out. It is then made an eighth wider.
pub(super) const SAMPLES: usize = 16;
/// Weighing one word of one candidate, and moving on to the next choice of rows; both measured.
pub(super) const SCREEN_WORD: Work = 0.25;
pub(super) const CHOICE: Work = 15.0;

// sets.rs

/// How often to draw the sets of a short code anew. A draw leaves no set short of rank about three
/// times in ten, and each missing position costs a whole level.
pub(super) const DRAWS: u64 = 16;
/// A code is short if it has room for this many sets at most, and a quick elimination.
pub(super) const FEW_SETS: usize = 6;
pub(super) const QUICK_ELIMINATION: Work = 1e5;
/// Estimates are not followed past this, which is far longer than anyone waits.
pub(super) const ENDLESS: Work = 1e30;
/// A set is searched to its end, which is a whole proof, once that costs at most this many times
/// the visits so far. Until then, spreading them over the sets raises the bound.
pub(super) const FINISHING: f64 = 4.0;
/// A level of less work than this says little about the cost of the next ones.
pub(super) const TELLING_LEVEL: Work = 2e3;

// windows.rs

/// With fewer windows than this, or an elimination of less work than that, whole information sets are as good.
pub(super) const FEWEST_WINDOWS: usize = 16;
pub(super) const SHORT_ELIMINATION: Work = 1e6;
