//! A judge's input: its answer, and the explanation.

use std::time::Duration;

use flipsolve_io::Input;
use flipsolve_io::judge::{Instance, Problem, Trial};
use flipsolve_io::words::roughly;
use gf2::{Monitor, Progress, Search};
use puzzles::Method;
use serde::Serialize;

use crate::failure::{Failure, Result, remark};
use crate::search::{self, MEMORY};

/// What each of the two methods gets for an explanation, so that a slow one holds nothing up.
const TRIAL_TIME: Duration = Duration::from_secs(10);
/// Beside a longer run, the time to compile it does not matter.
const SHORT_RUN: Duration = Duration::from_millis(500);
/// The largest size in a random input, as for the command.
const RANDOM_SIZE: usize = 8;
/// The bytes of an input that every problem can try to read in a moment. Samples are far shorter.
const LONGEST_TRIED: usize = 1 << 20;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Bounds {
    best: u64,
    lower_bound: u64,
    wait: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Listing {
    name: &'static str,
    summary: &'static str,
    is_explained: bool,
}

impl Listing {
    pub(crate) fn of(problem: &Problem) -> Self {
        let (name, summary) = (problem.name(), problem.summary());
        Self { name, summary, is_explained: problem.has_enumeration() }
    }
}

fn named(name: &str) -> Result<&'static Problem> {
    Problem::named(name).ok_or_else(|| Failure::new("there is no such problem"))
}

fn read(problem: &str, bytes: &[u8]) -> Result<(Instance, Vec<String>)> {
    let mut notes = Vec::new();
    let input = Input::new("", bytes).size(bytes.len() as u64).memory_limit(MEMORY);
    let instance = named(problem)?.read(input.on_note(|note| notes.push(remark(&note))))?;
    Ok((instance, notes))
}

pub(crate) fn random_input(problem: &str, seed: u64) -> Result<String> {
    Ok(named(problem)?.random_input(seed, RANDOM_SIZE))
}

/// A judge takes only a proven answer, so this searches until it has one or is stopped.
pub(crate) fn answer(problem: &str, bytes: &[u8]) -> Result<(String, Vec<String>)> {
    let (instance, notes) = read(problem, bytes).map_err(|it| or_other_problems(it, bytes))?;
    let describe = |progress: Progress<'_>, left: Option<Duration>| {
        let (best, lower_bound) = (progress.best(), progress.lower_bound());
        Some(Bounds { best, lower_bound, wait: left.map(roughly) })
    };
    let (answer, _) = search::watched(None, describe, |it| instance.solve(Method::Auto, it));
    Ok((answer?.to_string(), notes))
}

/// A sound input is most often refused because the menu names another problem.
fn or_other_problems(mut failure: Failure, bytes: &[u8]) -> Failure {
    let names = Problem::all().iter().map(Problem::name);
    let fits = |name: &&str| bytes.len() <= LONGEST_TRIED && read(name, bytes).is_ok();
    failure.problems = names.filter(fits).collect();
    failure.advice.push(match failure.problems.is_empty() {
        true => "check that the menu under Problem names the right one".to_owned(),
        false => "it fits another problem of the menu".to_owned(),
    });
    failure
}

pub(crate) fn explain(problem: &str, bytes: &[u8], columns: usize) -> Result<String> {
    let (instance, _) = read(problem, bytes)?;
    let trials = [Method::Elimination, Method::Enumeration].map(|method| trial(&instance, method));
    if let [Some(first), Some(second)] = trials.each_ref().map(Trial::answer)
        && !first.agrees_with(second)
    {
        return Err(Failure::new("the two methods disagree; this is a bug, so please report it"));
    }
    Ok(instance.explain_in(columns, &trials)?)
}

/// A browser compiles each function at its first call, so a short run is timed a second time.
fn trial(instance: &Instance, method: Method) -> Trial {
    let run = || Trial::run(instance, method, &search::limited(Some(TRIAL_TIME)));
    let clock = Monitor::start(&Search::new());
    let first = run();
    if clock.elapsed() < SHORT_RUN { run() } else { first }
}
