//! A search as a front end meets it: whole, one shard of it, or the merge.

use super::fingerprint::Fingerprint;
use super::merge::{Merge, MergeError};
use super::number::Shard;
use super::record::Record;
use crate::search::{Search, Stop};

/// What one process is to do of a search.
///
/// ```
/// use gf2::shard::{Done, Job, Merge, MergeError, Shard};
/// use gf2::{Coset, Search};
///
/// let coset = Coset::new("1101".parse()?, "1100\n0110".parse()?)?;
/// let run = |job: Job| job.run(&Search::new(), |search| Ok::<_, MergeError>(coset.search(search)));
/// let mut records = Vec::new();
/// for shard in Shard::all(4) {
///     if let Done::Record(record) = run(Job::Shard(shard, coset.fingerprint()))? {
///         records.push(record);
///     }
/// }
/// let merge = Merge::new(coset.fingerprint(), records)?;
/// assert_eq!(run(Job::Merge(merge))?, run(Job::Whole)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub enum Job {
    /// All of it.
    Whole,
    /// One shard of the problem with this fingerprint.
    Shard(Shard, Fingerprint),
    /// What the shards have left.
    Merge(Merge),
}

/// What a [`Job`] has come to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Done<T> {
    /// The answer of the whole search or of the merge.
    Answer(T),
    /// The record of a finished shard.
    Record(Record),
    /// A shard met a limit, and so has no record.
    Unfinished {
        /// Which shard.
        shard: Shard,
        /// Which limit.
        stop: Stop,
        /// What it had found, which proves nothing beyond its lower bound.
        found: T,
    },
}

impl Job {
    /// Does this job's part of the searches that `search` runs with the options that it is given.
    ///
    /// # Errors
    /// Those of `search`, after which a shard has no record, and those of [`Merge::run`].
    pub fn run<T, E: From<MergeError>>(
        &self,
        options: &Search,
        search: impl FnOnce(&Search) -> Result<T, E>,
    ) -> Result<Done<T>, E> {
        Ok(match *self {
            Self::Whole => Done::Answer(search(options)?),
            Self::Merge(ref merge) => Done::Answer(merge.run(options, search)??),
            Self::Shard(shard, problem) => match shard.run(problem, options, search) {
                (found, Ok(record)) => found.map(|_| Done::Record(record))?,
                (found, Err(stop)) => Done::Unfinished { shard, stop, found: found? },
            },
        })
    }

    /// Whether it is a merge without the record of some shard, and so vouches for no answer.
    pub fn lacks_shards(&self) -> bool {
        matches!(self, Self::Merge(merge) if !merge.is_complete())
    }
}
