//! Finding the lightest vector of a coset or a code, and proving it so.
//!
//! The problem is NP-hard, and each known method is quick on some inputs and hopeless on others. So
//! a search splits its problem into independent components, asks every method what a proof would cost
//! there, and runs the cheapest in steps. All methods offer their vectors to one incumbent, and raise
//! a bound on the vectors that none has offered. The search ends when that bound passes the
//! incumbent's weight.
//!
//! `docs/architecture.md` follows a question through the folders, and says how to add a method.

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
mod translation;

pub use best::{Best, Proof, Stop};
pub use monitor::Monitor;
pub use options::{PositionMap, Search, Strategy};
pub use problem::Generators;
pub use progress::Progress;
