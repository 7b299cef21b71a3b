//! Records that belong together: of one problem, one number of shards and one split.

use std::fmt;
use std::ops::RangeInclusive;

use super::fingerprint::Fingerprint;
use super::number::Shard;
use super::record::{Piece, Record};

/// The records of one search, ready to be [`run`](Self::run).
#[derive(Clone, Debug)]
pub struct Merge {
    /// One for each shard that is there, in order.
    records: Vec<Record>,
}

/// Why some records do not add up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MergeError {
    /// A record has the fingerprint of another problem.
    #[non_exhaustive]
    OtherProblem {
        /// The shard that made it.
        shard: Shard,
    },
    /// Two records count different numbers of shards.
    #[non_exhaustive]
    OtherCount {
        /// The shards that made them.
        shards: [Shard; 2],
    },
    /// Two shards split the work differently, so that some may have fallen to neither. That takes
    /// different releases or options, or a memory limit that changed the form of the problem.
    #[non_exhaustive]
    OtherSplit {
        /// The two shards.
        shards: [Shard; 2],
    },
    /// A record holds a vector that the problem does not have.
    #[non_exhaustive]
    WrongVector {
        /// The shard that made it.
        shard: Shard,
    },
}

impl Merge {
    /// Takes the records of `problem` in any order, with or without repeats.
    ///
    /// # Errors
    /// A [`MergeError`] unless they all are of this problem, and agree in how they split it.
    pub fn new(
        problem: Fingerprint,
        records: impl IntoIterator<Item = Record>,
    ) -> Result<Self, MergeError> {
        let mut records = Vec::from_iter(records);
        records.sort_by_key(|record| record.shard.number());
        if let Some(foreign) = records.iter().find(|record| record.problem != problem) {
            return Err(MergeError::OtherProblem { shard: foreign.shard });
        }
        for record in &records {
            let shards = [records[0].shard, record.shard];
            if shards[0].count() != shards[1].count() {
                return Err(MergeError::OtherCount { shards });
            }
            if !splits(record).eq(splits(&records[0])) {
                return Err(MergeError::OtherSplit { shards });
            }
        }
        records.dedup_by_key(|record| record.shard);
        Ok(Self { records })
    }

    /// The number of shards, unless there is no record to tell it.
    pub fn count(&self) -> Option<u32> {
        self.records.first().map(|record| record.shard.count())
    }

    /// Whether there is a record of every shard.
    pub(crate) fn is_complete(&self) -> bool {
        self.count().is_some_and(|count| count as usize == self.records.len())
    }

    /// The numbers of the shards without a record, in runs. Without a [`count`](Self::count), none.
    pub fn missing(&self) -> Vec<RangeInclusive<u32>> {
        let numbers = || self.records.iter().map(|record| record.shard.number());
        let ends = numbers().map(|number| number - 1).chain(self.count());
        let gaps = [0].into_iter().chain(numbers()).zip(ends).filter(|(before, end)| before < end);
        gaps.map(|(before, end)| before + 1..=end).collect()
    }

    /// Each shard's piece of this component; none if it was not split.
    pub(crate) fn pieces(&self, component: Fingerprint) -> Vec<(Shard, &Piece)> {
        let own = |record: &Record| record.pieces.iter().position(|it| it.component == component);
        let Some(index) = self.records.first().and_then(own) else { return Vec::new() };
        self.records.iter().map(|record| (record.shard, &record.pieces[index])).collect()
    }
}

fn splits(record: &Record) -> impl Iterator<Item = impl Eq> {
    record.pieces.iter().map(|piece| {
        let blocks = Vec::from_iter(piece.lists.iter().map(|list| list.block));
        (piece.component, &piece.method, piece.split, blocks)
    })
}

impl fmt::Display for MergeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OtherProblem { shard } => {
                write!(f, "the record of shard {shard} is of another problem")
            }
            Self::OtherCount { shards: [a, b] } => {
                write!(f, "the records of shards {a} and {b} count different numbers of shards")
            }
            Self::OtherSplit { shards: [a, b] } if a == b => {
                write!(f, "two runs of shard {a} split the work differently")
            }
            Self::OtherSplit { shards: [a, b] } => {
                write!(f, "shards {a} and {b} split the work differently")
            }
            Self::WrongVector { shard } => {
                write!(
                    f,
                    "the record of shard {shard} holds a vector that this problem does not have"
                )
            }
        }
    }
}

impl std::error::Error for MergeError {}
