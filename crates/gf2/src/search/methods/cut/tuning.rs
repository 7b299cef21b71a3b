//! The constants of the cut, by file. They steer the time, never a proven answer.

use crate::search::runtime::Work;

/// A span of fewer dimensions is swept before its graph is built.
pub(super) const FEWEST_VERTICES: usize = 20;
/// Finding the ends of one position, and adding it to the graph.
pub(super) const POSITION: Work = 20.0;
/// The first round of exploring, which finds the best board of 20×20 coins about half the time.
pub(super) const FIRST_EFFORT: Work = 2e4;
/// Exploring ends once the proof is at most this many rounds' worth.
pub(super) const PROOF_PER_EFFORT: f64 = 12.0;
/// Choosing a bound takes some ten estimates, so a round of less work than this many proves none.
pub(super) const ESTIMATES_PER_BOUND: f64 = 40.0;

// stars.rs

/// A descent ends in a local minimum about once in forty on small graphs, so it gets so many attempts.
pub(super) const ATTEMPTS: usize = 3;
/// The passes over all pairs of rows that finding the stars usually takes, and the most in one descent.
pub(super) const PASSES: f64 = 8.0;
pub(super) const MOST_PASSES: usize = 32;

// graph.rs

/// With more vertices to branch on, not even the bound is worth its tables.
pub(super) const MOST_BRANCHED: usize = 512;

// tree.rs

/// Weighing the children of a node, and for each byte of each column; measured on coins.
pub(super) const NODE: Work = 12.0;
pub(super) const COLUMN_BYTE: Work = 0.3;
/// The nodes that an estimate follows on each level, and the most starts that it tries.
pub(super) const SAMPLE: usize = 16;
pub(super) const SAMPLED_STARTS: usize = 3;
/// The work of a task. There are at least a hundred, however little it is.
pub(super) const TASK: Work = 1e7;

// tabu.rs

/// The moves between two random starts, for each vertex.
pub(super) const MOVES_EACH: usize = 16;
/// Trying one move on 32 columns of one byte.
pub(super) const TRIAL: Work = 1.5;
