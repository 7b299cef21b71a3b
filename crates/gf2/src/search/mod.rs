//! Finding the lightest vector of a coset, and proving it so.

mod best;
mod combinations;
mod components;
mod driver;
mod greedy;
mod hadamard;
mod incumbent;
mod lane;
mod lightest;
mod monitor;
mod options;
mod part;
mod plan;
mod random;
mod ranks;
mod rows;
mod run;
mod selection;
mod sweep;
mod system;
mod terms;
mod walk;
mod zimmermann;

pub use best::{Best, Proof, Stop};
pub use monitor::{Monitor, Progress};
pub use options::{Search, Strategy};
