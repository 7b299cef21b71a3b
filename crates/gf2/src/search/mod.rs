//! Finding the lightest vector of a coset or a code, and proving it so.
//!
//! The problem is NP-hard, and each known method is quick on some inputs and hopeless on others. So
//! a search splits its problem into independent components, asks every method what a proof would cost
//! there, and runs the cheapest in steps. All methods offer their vectors to one incumbent, and raise
//! a bound on the vectors that none has offered. The search ends when that bound passes the
//! incumbent's weight.
//!
//! Imports go down this list:
//!
//! | Module | Workload |
//! |---|---|
//! | [`calls`] | the searches of a coset and of a matrix of generators; those of checks are in `codes` |
//! | [`schedule`] | which step comes next, in which component, and when to give up |
//! | [`presolve`] | steps that split a problem, or bring it into a form that more methods take |
//! | [`methods`] | steps that find vectors and raise bounds, a folder for each |
//! | [`symmetry`] | finding and verifying permutations that keep a problem as it is |
//! | [`problem`] | what is asked, and the part of it that one component holds |
//! | [`runtime`] | the clock, the memory, threads, the count of work, and the best vector so far |
//! | [`monitor`], [`options`], [`best`], [`progress`] | what a caller gives and gets |
//! | [`shard`] | the same, for a search that runs on many machines |

mod best;
mod calls;
mod methods;
mod monitor;
mod options;
mod presolve;
pub(crate) mod problem;
mod progress;
pub(crate) mod runtime;
pub(crate) mod schedule;
pub mod shard;
pub(crate) mod symmetry;

pub use best::{Best, Proof, Stop};
pub use monitor::Monitor;
pub use options::{PositionMap, Search, Strategy};
pub use problem::Generators;
pub use progress::Progress;
