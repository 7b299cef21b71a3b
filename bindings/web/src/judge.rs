//! A judge's input: its answer, and the explanation.

use std::time::Duration;

use flipsolve_io::Input;
use flipsolve_io::judge::{Instance, Problem, Trial};
use gf2::{Monitor, Search};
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
    let (instance, notes) = read(problem, bytes)?;
    Ok((search::run(None, |search| instance.solve(Method::Auto, search))?.to_string(), notes))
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
    let run = || search::run(Some(TRIAL_TIME), |search| Trial::run(instance, method, search));
    let clock = Monitor::start(&Search::new());
    let first = run();
    if clock.elapsed() < SHORT_RUN { run() } else { first }
}
