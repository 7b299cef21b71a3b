//! One shard of a search, and the merge of their records, which travel as lines of JSON.

use flipsolve_io::{Input, Writer};
use gf2::shard::{Done, Fingerprint, Job, Merge, MergeError, Shard};
use gf2::{Best, Search};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::failure::{Failure, Result};

/// What `Options.part` of `_shards.py` holds.
#[derive(FromPyObject)]
pub(crate) enum Part {
    Shard(u32, u32),
    #[pyo3(transparent)]
    Merge(String),
}

/// What `work` finds in this part, or in the whole search; for a finished shard, its record instead.
pub(crate) fn run(
    part: Option<Part>,
    search: &Search<'_>,
    work: impl FnOnce(&Search<'_>) -> Result<Vec<Best>>,
) -> Result<(Vec<Best>, Option<String>)> {
    // Records never leave the call that made them, so all that can differ is a worker's version.
    let problem = Fingerprint::new(env!("CARGO_PKG_VERSION"));
    let job = match part {
        None => Job::Whole,
        Some(Part::Shard(number, count)) => {
            Job::Shard(Shard::new(number, count).ok_or(Failure::invalid("no such shard"))?, problem)
        }
        Some(Part::Merge(lines)) => {
            let input = Input::new("records", lines.as_bytes()).memory_limit(search.memory());
            Job::Merge(Merge::new(problem, input.records()?)?)
        }
    };
    match job.run(search, work)? {
        Done::Answer(found) | Done::Unfinished { found, .. } => Ok((found, None)),
        Done::Record(record) => {
            let mut line = Writer::new(Vec::new());
            let line = line.record(&record).and_then(|()| line.into_inner());
            Ok((Vec::new(), String::from_utf8(line.map_err(PyErr::from)?).ok()))
        }
    }
}

impl From<MergeError> for Failure {
    fn from(error: MergeError) -> Self {
        let advice = "every worker needs the caller's version of flipsolve, and enough memory";
        PyRuntimeError::new_err(format!("{error}; {advice}")).into()
    }
}
