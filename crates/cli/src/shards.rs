//! `--shard` and `--merge`: one search in parts, whichever command it belongs to.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use clap::ArgGroup;
use gf2::Search;
use gf2::shard::{self, Done, Fingerprint, Merge, MergeError, Shard};

use crate::exit::{Failure, Result, Status};
use crate::options::Options;
use crate::report;
use crate::search::{self, Searcher};
use crate::streams::{self, Output, Stdout};

/// The group of `--shard` and `--merge`.
pub(crate) const SHARDED: &str = "sharded";

#[derive(clap::Args)]
#[group(skip)]
#[command(next_help_heading = "One search on many machines", group = ArgGroup::new(SHARDED))]
pub(crate) struct Args {
    /// Do part I of N of the search, from 1, and print its record: a line of JSON for --merge
    ///
    /// There is no time limit unless one is given. A shard that is stopped prints no record.
    #[arg(long, value_name = "I/N", value_parser = parse_shard, group = SHARDED, hide_short_help = true)]
    shard: Option<Shard>,

    /// Print the whole search's answer, from a file of its shards' records in any order
    ///
    /// A damaged line is skipped. If shards are missing, they are named, the best answer so far is
    /// printed, and the exit code is 3. There is no time limit unless one is given.
    #[arg(long, value_name = "FILE", group = SHARDED, hide_short_help = true)]
    merge: Option<PathBuf>,
}

fn parse_shard(text: &str) -> Result<Shard, String> {
    let numbers = text.split_once('/').and_then(|(i, n)| i.parse().ok().zip(n.parse().ok()));
    let (number, count) = numbers.ok_or("expected two whole numbers such as 3/64, below 2^32")?;
    Shard::new(number, count).ok_or_else(|| "shards are numbered from 1 to N".to_owned())
}

impl Args {
    pub(crate) fn is_given(&self) -> bool {
        self.shard.is_some() || self.merge.is_some()
    }

    /// The file of records, if there is one.
    pub(crate) fn records(&self) -> Option<&Path> {
        self.merge.as_deref()
    }

    /// The search that the flags ask for: without either, that of `whole`.
    pub(crate) fn job(
        &self,
        whole: Searcher,
        options: &Options,
        problem: impl FnOnce() -> Result<Fingerprint>,
    ) -> Result<Job> {
        let job = match (self.shard, self.records()) {
            (Some(shard), _) => shard::Job::Shard(shard, problem()?),
            (_, Some(file)) => shard::Job::Merge(read_merge(file, problem()?, options)?),
            _ => return Ok(Job { searcher: whole, job: shard::Job::Whole }),
        };
        Ok(Job { searcher: Searcher::patient(options), job })
    }
}

fn read_merge(file: &Path, problem: Fingerprint, options: &Options) -> Result<Merge> {
    let records = streams::open(Some(file), options)?.records()?;
    let merge = Merge::new(problem, records)?;
    let runs = merge.missing().into_iter().map(|run| match run.into_inner() {
        (first, last) if first == last => first.to_string(),
        (first, last) => format!("{first}-{last}"),
    });
    // As `sbatch --array` takes them.
    let runs = Vec::from_iter(runs).join(",");
    match merge.count() {
        None => report::note("all shards are missing: there is no record"),
        Some(_) if runs.is_empty() => {}
        Some(count) => report::note(&format!("shards are missing: {runs} of {count}")),
    }
    Ok(merge)
}

impl From<MergeError> for Failure {
    fn from(error: MergeError) -> Self {
        Self::refused(error).with_help(match error {
            MergeError::OtherProblem { .. } => "give --merge the same input and rules as the shards",
            MergeError::OtherCount { .. } => "keep the records of each N in a file of their own",
            _ => "remove that record, and run its shard again with the release and the memory of the others",
        })
    }
}

/// A command's one search, as a whole or in parts, with its limits.
pub(crate) struct Job {
    searcher: Searcher,
    job: shard::Job,
}

impl Job {
    /// Runs `work`, and gives its answer to print; a shard prints its record instead, and breaks off.
    pub(crate) fn run<T>(
        &self,
        work: impl FnOnce(&Search<'_>) -> Result<T>,
    ) -> Result<ControlFlow<Status, T>> {
        Ok(ControlFlow::Break(match self.searcher.run(|search| self.job.run(&search, work))? {
            Done::Answer(answer) => return Ok(ControlFlow::Continue(answer)),
            Done::Record(record) => {
                let mut out = Output::new(Stdout);
                out.record(&record).and_then(|()| out.flush())?;
                Status::Answered
            }
            Done::Unfinished { shard, stop, .. } => {
                let cause = search::cause(Some(stop));
                report::note(&format!("shard {shard} is unfinished, and has no record{cause}"));
                search::unproven()
            }
        }))
    }

    /// How the run ends, if its answer alone would end it with `status`.
    pub(crate) fn status(&self, status: Status) -> Status {
        if status == Status::Answered && self.job.lacks_shards() {
            Status::Unproven
        } else {
            status
        }
    }
}
