//! Finding the lightest vector of a coset, and proving it so.
//!
//! The problem is NP-hard, and each known method is quick on some cosets and hopeless on others. So
//! a search splits its coset into independent components, asks every method what a proof would cost
//! there, and runs the cheapest in steps. All methods offer their vectors to one incumbent, and each
//! reports a weight that no vector it has not offered goes below. The search ends when one such
//! bound passes the incumbent's weight.
//!
//! Imports go down this list:
//!
//! | Module | Job |
//! |---|---|
//! | [`code`], [`lightest`] | the calls that start a search |
//! | [`local`] | a sparse null space, in parts; those that it cannot prove itself become cosets |
//! | [`schedule`] | components, and which method takes the next step in each |
//! | [`gray`], [`walsh`], [`join`], [`zimmermann`], [`cluster`], [`isd`] | a method each |
//! | [`method`] | the trait that a method implements |
//! | [`span`] | an offset and rows, which methods may rearrange |
//! | [`runtime`] | limits, threads, the count of work, and the incumbent |
//! | [`monitor`], [`options`], [`best`], [`progress`] | what a caller gives and gets |
//! | [`shard`] | the same, for a search that runs in parts |
//!
//! To add a method, implement [`Method`](method::Method) in a folder of its own and name it in
//! [`schedule::roster`].

pub(crate) mod best;
mod cluster;
pub(crate) mod code;
mod gray;
mod isd;
mod join;
mod lightest;
mod local;
mod method;
pub(crate) mod monitor;
pub(crate) mod options;
pub(crate) mod progress;
mod runtime;
mod schedule;
pub mod shard;
mod span;
mod walsh;
mod zimmermann;
