//! One search on many machines: each runs a [`Shard`], and a [`Merge`] of their records gives the
//! whole search's answer.
//!
//! Both wrap any call that takes a [`Search`], such as [`Coset::search`](crate::Coset::search),
//! [`Code::decode`](crate::Code::decode) or [`CssCode::distances`](crate::CssCode::distances).
//!
//! A program that may be asked for any of the three, the whole search included, runs a [`Job`].
//!
//! Every shard starts with the same *opening*: the first steps of the whole search, on one thread,
//! where they are the same on any machine. That fixes a method and a depth for each component that is
//! still open. The method's tasks are then dealt out, and the shard does its own on all threads.
//! Whatever is quick, or cannot be dealt out, is left to the merge.

pub(super) mod fingerprint;
mod job;
pub(super) mod merge;
pub(super) mod number;
pub(super) mod record;
pub(super) mod role;

pub use fingerprint::Fingerprint;
pub use job::{Done, Job};
pub use merge::{Merge, MergeError};
pub use number::Shard;
pub use record::{List, Piece, Record};
use role::{Log, Role};

use super::{Monitor, Search, Stop};

impl Shard {
    /// Does this shard's part of the searches that `search` runs with the options that it is given.
    /// `problem` names them in the record.
    ///
    /// Returns the result of `search`, which is the best in this part alone, and the record. If a limit
    /// stopped the shard, the reason takes the record's place. [`Search::enough`] is ignored.
    ///
    /// If `search` returns an error, discard the record too, as [`Job::run`] does.
    pub fn run<T>(
        self,
        problem: Fingerprint,
        options: &Search,
        search: impl FnOnce(&Search) -> T,
    ) -> (T, Result<Record, Stop>) {
        let (monitor, log) = (Monitor::start(options), Log::default());
        let role = Some(Role::Shard(self, &log));
        let answer = search(&Search { role, enough: None, ..monitor.resume() });
        // A limit can also end the work before a search, of which the log hears nothing.
        let pieces = monitor.should_stop().map_or_else(|| log.into_pieces(), Err);
        (answer, pieces.map(|pieces| Record { problem, shard: self, pieces }))
    }
}

impl Merge {
    /// Runs the `search` that the shards ran, which takes over their work and does what is left.
    ///
    /// With shards [`missing`](Self::missing), it ends with the best vector so far, unproven, and
    /// [`Stop::Shards`]. [`Search::enough`] is ignored.
    ///
    /// # Errors
    /// [`MergeError::WrongVector`] if a record holds a vector that the problem does not have.
    pub fn run<T>(
        &self,
        options: &Search,
        search: impl FnOnce(&Search) -> T,
    ) -> Result<T, MergeError> {
        let wrong = std::sync::OnceLock::new();
        let role = Some(Role::Merge(self, &wrong));
        let answer = search(&Search { role, enough: None, ..*options });
        wrong.into_inner().map_or(Ok(answer), |shard| Err(MergeError::WrongVector { shard }))
    }
}
