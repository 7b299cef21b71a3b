//! `flipsolve stress`: someone's own solution, held to ours on many inputs.

mod child;

use std::ffi::OsString;
use std::io::Write;
use std::num::NonZeroUsize;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use flipsolve_io::judge::{Case, Problem, Unanswered};
use flipsolve_io::words::counted;
use gf2::{MemoryLimit, Search};

use self::child::{Ending, Run};
use crate::exit::{Failure, Result, Status};
use crate::generate::random_seed;
use crate::judge::ProblemParser;
use crate::options::Options;
use crate::progress::{self, Owner};
use crate::report;
use crate::search::DEFAULT_TIME_LIMIT;
use crate::streams::Output;

const AFTER_HELP: &str = "\
The inputs rise from the smallest to the judge's full size and its extremes. Outputs are compared
by tokens. A wrong answer, a crash or a run past --time-limit (10 seconds by default) is exit 4:
the smallest input found to fail goes to standard output, and the verdict to standard error.

Examples:
  flipsolve stress 1704 -- ./mine > case.txt
  flipsolve stress boj1285 --count 50 --time-limit 6 -- python3 coins.py";

/// The cases that are made ahead, while the program runs.
const AHEAD: usize = 2;
/// An output may be this much longer than four times the answer.
const SPARE_BYTES: usize = 1 << 20;
/// The lines of an answer that are shown, and the characters of each.
const SHOWN: (usize, usize) = (20, 120);

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct Args {
    /// The problem, as `judge --list` names it; a BOJ problem also answers to its bare number
    #[arg(value_parser = ProblemParser, hide_possible_values = true)]
    problem: &'static Problem,

    /// How many inputs to try
    #[arg(long, value_name = "N", default_value = "200")]
    count: NonZeroUsize,

    /// The same seed gives the same inputs [default: a random one, named in a note]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Your program and its arguments, which are run with no shell
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

/// A case that the program fails.
struct Fault {
    case: Case,
    verdict: String,
    run: Run,
}

struct Tester<'a> {
    args: &'a Args,
    memory: MemoryLimit,
    time_limit: Option<Duration>,
    slowest: Duration,
}

pub(crate) fn run(args: &Args, options: &Options, out: &mut Output) -> Result<Status> {
    let (problem, count) = (args.problem, args.count.get());
    let seed = args.seed.unwrap_or_else(random_seed);
    let time_limit = options.time_limit_or(DEFAULT_TIME_LIMIT);
    let mut tester = Tester { args, memory: options.memory(), time_limit, slowest: Duration::ZERO };
    let Some(mut fault) = tester.first_fault("testing", count, problem.test_inputs(seed, count))?
    else {
        let inputs = counted(count, "input");
        report::note(&format!("passed {inputs}; the slowest took {:.1?}", tester.slowest));
        return Ok(Status::Answered);
    };
    let shorter = problem.shorter_inputs(seed, fault.case.input.len());
    if let Some(smaller) =
        tester.first_fault("looking for a smaller failure", shorter.len(), shorter.into_iter())?
    {
        fault = smaller;
    }
    // The verdict must outlive a reader that has left.
    drop(out.write_all(fault.case.input.as_bytes()).and_then(|()| out.flush()));
    let failure = Failure::new(Status::Disagreement, fault.describe());
    Err(match problem.has_enumeration() {
        true => failure.with_help(format_args!(
            "the input is on standard output; `flipsolve judge {} --explain` explains its answer",
            problem.name()
        )),
        false => failure.with_help("the input is on standard output"),
    })
}

impl Tester<'_> {
    fn first_fault(
        &mut self,
        task: &str,
        count: usize,
        inputs: impl Iterator<Item = String> + Send + 'static,
    ) -> Result<Option<Fault>> {
        let (problem, memory) = (self.args.problem, self.memory);
        let (sender, cases) = mpsc::sync_channel(AHEAD);
        let solve = move |input| problem.case(input, &Search::new().memory_limit(memory));
        let maker = move || inputs.map(solve).try_for_each(|case| sender.send(case).ok());
        let maker = thread::Builder::new().spawn(maker).map_err(Failure::refused)?;
        let mut test = |(done, case): (usize, Result<Case, Unanswered>)| {
            progress::show(
                Owner::Search,
                done as f64 / count as f64,
                format!("{task}, {done} of {count}"),
            );
            self.test(case?)
        };
        let fault = cases.iter().enumerate().find_map(|case| test(case).transpose()).transpose();
        progress::clear(Owner::Search);
        // Cases that were never made must not count as passed.
        if matches!(fault, Ok(None))
            && let Err(panic) = maker.join()
        {
            std::panic::resume_unwind(panic);
        }
        fault
    }

    fn test(&mut self, case: Case) -> Result<Option<Fault>> {
        let most_bytes = 4 * case.expected.len() + SPARE_BYTES;
        let command = &self.args.command;
        let run = child::run(command, case.input.as_bytes(), self.time_limit, most_bytes).map_err(|error| {
            let program = command[0].to_string_lossy();
            let failure = Failure::refused(format_args!("cannot run `{program}`: {error}"));
            match program.contains('/') && !program.contains(' ') {
                true => failure,
                false => failure.with_help("there is no shell: give each word apart, and `./mine` for a program in this folder"),
            }
        })?;
        self.slowest = self.slowest.max(run.time);
        let verdict = match run.ending {
            Ending::Interrupted => return Err(Failure::new(Status::Interrupted, "interrupted")),
            Ending::TooSlow(limit) => Some(format!("time limit: still running after {limit:?}")),
            Ending::TooLong => Some(format!("output limit: more than {most_bytes} bytes")),
            Ending::Exited(status) if !status.success() => Some(format!("crash: {status}")),
            Ending::Exited(_) => {
                case.check(&run.stdout).err().map(|why| format!("wrong answer: {why}"))
            }
        };
        Ok(verdict.map(|verdict| Fault { case, verdict, run }))
    }
}

impl Fault {
    fn describe(&self) -> String {
        let Self { case, verdict, run } = self;
        let mut text = format!(
            "{verdict}\nexpected:{}\nyour output:{}",
            excerpt(&case.expected),
            excerpt(&run.stdout)
        );
        // A program's last words say why it crashed.
        let errors = Vec::from_iter(run.stderr.lines());
        if !errors.is_empty() {
            let last = errors[errors.len().saturating_sub(SHOWN.0)..].join("\n");
            text += &format!("\nthe end of its standard error:{}", excerpt(&last));
        }
        text
    }
}

/// The start of a text, indented, with a line end before each line.
fn excerpt(text: &str) -> String {
    let cut = |line: &str| match line.char_indices().nth(SHOWN.1) {
        Some((end, _)) => format!("\n  {}...", &line[..end]),
        None => format!("\n  {line}"),
    };
    let shown = String::from_iter(text.lines().take(SHOWN.0).map(cut));
    match text.lines().count() {
        0 => " nothing".to_owned(),
        all if all > SHOWN.0 => format!("{shown}\n  ... {all} lines in all"),
        _ => shown,
    }
}
