//! One shard of a search, and the merge of their records, which travel as lines of JSON.

use flipsolve_io::{Input, Writer};
use gf2::shard::{Fingerprint, Merge, MergeError, Shard};
use gf2::{Best, Search, Stop};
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

impl Part {
    /// What `work` finds in this part; and for a shard that no limit has stopped, its record.
    pub(crate) fn run(
        self,
        search: &Search<'_>,
        work: impl FnOnce(&Search<'_>) -> Result<Vec<Best>>,
    ) -> Result<(Vec<Best>, Option<String>)> {
        // Records never leave the call that made them, so all that can differ is a worker's version.
        let problem = Fingerprint::new(env!("CARGO_PKG_VERSION"));
        match self {
            Self::Shard(number, count) => {
                let shard = Shard::new(number, count).ok_or(Failure::invalid("no such shard"))?;
                let (found, record) = shard.run(problem, search, work);
                let found = found?;
                // Memory can also run out before a search starts.
                let is_short = found.iter().any(|best| best.stop() == Some(Stop::Memory));
                let Some(record) = record.ok().filter(|_| !is_short) else {
                    return Ok((found, None));
                };
                let mut line = Writer::new(Vec::new());
                let line = line.record(&record).and_then(|()| line.into_inner());
                Ok((found, String::from_utf8(line.map_err(PyErr::from)?).ok()))
            }
            Self::Merge(lines) => {
                let input = Input::new("records", lines.as_bytes()).memory_limit(search.memory());
                let merge = Merge::new(problem, input.records()?).map_err(disagreement)?;
                Ok((merge.run(search, work).map_err(disagreement)??, None))
            }
        }
    }
}

fn disagreement(error: MergeError) -> PyErr {
    PyRuntimeError::new_err(format!(
        "{error}; every worker needs the caller's version of flipsolve, and enough memory"
    ))
}
