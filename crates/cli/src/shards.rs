//! `--shard` and `--merge`: one search in parts, whichever command it belongs to.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use clap::ArgGroup;
use gf2::shard::{Fingerprint, Merge, MergeError, Record, Shard};
use gf2::{Best, Search, Stop};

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
    #[arg(long, value_name = "I/N", value_parser = parse_shard, group = SHARDED)]
    shard: Option<Shard>,

    /// Print the whole search's answer, from a file of its shards' records in any order
    ///
    /// A damaged line is skipped. If shards are missing, they are named, the best answer so far is
    /// printed, and the exit code is 3. There is no time limit unless one is given.
    #[arg(long, value_name = "FILE", group = SHARDED)]
    merge: Option<PathBuf>,
}

fn parse_shard(text: &str) -> Result<Shard, String> {
    let numbers = text.split_once('/').and_then(|(i, n)| i.parse().ok().zip(n.parse().ok()));
    let (number, count) = numbers.ok_or("expected two whole numbers such as 3/64, below 2^32")?;
    Shard::new(number, count).ok_or_else(|| "shards are numbered from 1 to N".to_owned())
}

impl Args {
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
        let role = match (self.shard, self.records()) {
            (Some(shard), _) => Role::Shard(shard, problem()?),
            (_, Some(file)) => Role::Merge(read_merge(file, problem()?, options)?),
            _ => return Ok(Job { searcher: whole, role: Role::Whole }),
        };
        Ok(Job { searcher: Searcher::patient(options), role })
    }
}

fn read_merge(file: &Path, problem: Fingerprint, options: &Options) -> Result<Merge> {
    let records = streams::open(Some(file), options)?.records()?;
    let merge = Merge::new(problem, records).map_err(refusal)?;
    let runs = merge.missing().into_iter().map(|run| match run.into_inner() {
        (first, last) if first == last => first.to_string(),
        (first, last) => format!("{first}-{last}"),
    });
    // As `sbatch --array` takes them.
    let runs = Vec::from_iter(runs).join(",");
    match merge.count() {
        None => report::note("all shards are missing: there is no record"),
        Some(_) if merge.is_complete() => {}
        Some(count) => report::note(&format!("shards are missing: {runs} of {count}")),
    }
    Ok(merge)
}

fn refusal(error: MergeError) -> Failure {
    Failure::refused(error).with_help(match error {
        MergeError::OtherProblem { .. } => "give --merge the same input and rules as the shards",
        MergeError::OtherCount { .. } => "keep the records of each N in a file of their own",
        _ => "remove that record, and run its shard again with the release and the memory of the others",
    })
}

/// A command's one search, as a whole or in parts.
pub(crate) struct Job {
    searcher: Searcher,
    role: Role,
}

enum Role {
    Whole,
    Shard(Shard, Fingerprint),
    Merge(Merge),
}

impl Job {
    /// Runs `work`, and gives its answer to print; a shard prints its record instead, and breaks off.
    /// `results` picks out what the answer has searched for.
    pub(crate) fn run<T, V: Clone>(
        &self,
        work: impl FnOnce(Search<'_>) -> Result<T>,
        results: impl FnOnce(&mut T) -> &mut [Best<V>],
    ) -> Result<ControlFlow<Status, T>> {
        let work = |search: &Search<'_>| work(*search);
        match &self.role {
            Role::Whole => self.searcher.run(|it| work(&it)).map(ControlFlow::Continue),
            Role::Shard(shard, problem) => {
                let (answer, record) = self.searcher.run(|it| shard.run(*problem, &it, work));
                // Memory can also run out before a search starts.
                let is_short =
                    results(&mut answer?).iter().any(|it| it.stop() == Some(Stop::Memory));
                match record
                    .and_then(|record| if is_short { Err(Stop::Memory) } else { Ok(record) })
                {
                    Ok(record) => print(&record)?,
                    Err(stop) => return Ok(ControlFlow::Break(stopped(*shard, stop))),
                }
                Ok(ControlFlow::Break(Status::Answered))
            }
            Role::Merge(merge) => {
                let mut answer =
                    self.searcher.run(|it| merge.run(&it, work)).map_err(refusal)??;
                if !merge.is_complete() {
                    results(&mut answer).iter_mut().for_each(withhold_proof);
                }
                Ok(ControlFlow::Continue(answer))
            }
        }
    }

    /// How the run ends, if its answer alone would end it with `status`.
    pub(crate) fn status(&self, status: Status) -> Status {
        match (&self.role, status) {
            (Role::Merge(merge), Status::Answered) if !merge.is_complete() => Status::Unproven,
            _ => status,
        }
    }
}

fn print(record: &Record) -> io::Result<()> {
    let mut out = Output::new(Stdout);
    out.record(record).and_then(|()| out.flush())
}

fn stopped(shard: Shard, stop: Stop) -> Status {
    report::note(&format!(
        "shard {shard} is unfinished, and has no record{}",
        search::cause(Some(stop))
    ));
    if search::is_interrupted() { Status::Interrupted } else { Status::Unproven }
}

/// A merge proves a quick search by itself. It still claims nothing without all shards, so that a
/// recipe fails on a small trial as it would on the real search.
fn withhold_proof<V: Clone>(best: &mut Best<V>) {
    let lower_bound = best.lower_bound().min(best.cost().saturating_sub(1));
    let stop = best.stop().unwrap_or(Stop::Shards);
    *best = best.clone().with_cost(best.cost(), lower_bound).stopped(stop, None);
}
