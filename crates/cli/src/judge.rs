//! `flipsolve judge`: online judges' problems, read and answered in their own formats.

use std::ffi::OsStr;
use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, Command, ValueEnum};
use flipsolve_io::judge::{Answer, Instance, Problem, Unanswered};
use puzzles::{Method, fliptile};

use crate::exit::{Failure, Result, Status};
use crate::options::Options;
use crate::report;
use crate::search::{self, Searcher};
use crate::streams::{self, Output};

const EXAMPLES: &str = "\
Examples:
  flipsolve judge boj1704 samples/fliptile.txt
  flipsolve judge 1285 --check < samples/coins.txt
  flipsolve judge --list";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The problem, as --list names it; a BOJ problem also answers to its bare number
    #[arg(value_parser = ProblemParser, hide_possible_values = true)]
    #[arg(required_unless_present = "list")]
    problem: Option<&'static Problem>,

    /// The input [default: standard input]
    file: Option<PathBuf>,

    /// The route to the answer
    #[arg(long, value_enum, default_value = "auto")]
    method: Route,

    /// Run both methods and compare their answers
    #[arg(long)]
    check: bool,

    /// List the problems
    #[arg(long, conflicts_with = "problem")]
    list: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Route {
    /// Whichever is faster for the size
    Auto,
    /// The problem as a linear system
    Elimination,
    /// The problem's classic solver
    Enumeration,
}

pub(crate) fn run(args: &Args, options: &Options, out: &mut Output) -> Result<Status> {
    let Some(problem) = args.problem else {
        return list(out).map(|()| Status::Answered);
    };
    let method = match args.method {
        Route::Auto => Method::Auto,
        Route::Elimination => Method::Elimination,
        Route::Enumeration => Method::Enumeration,
    };
    if !problem.has_enumeration() && (args.check || method == Method::Enumeration) {
        let flag = if args.check { "--check" } else { "--method enumeration" };
        let message =
            format!("{} is solved by elimination alone, so it has no {flag}", problem.name());
        return Err(Failure::refused(message));
    }
    let instance = problem.read(streams::open(args.file.as_deref(), options.memory)?)?;
    let answer = match args.check {
        true => agreed(
            solve(instance.clone(), Method::Elimination, options)?,
            solve(instance, Method::Enumeration, options)?,
        )?,
        false => solve(instance, method, options)?,
    };
    answer.write(out)?;
    Ok(Status::Answered)
}

fn solve(instance: Instance, method: Method, options: &Options) -> Result<Answer> {
    let searcher =
        if instance.is_official() { Searcher::patient(options) } else { Searcher::new(options) };
    let answer = searcher.run(|search| instance.solve(method, &search))?;
    // Ctrl-C can come so late that nothing is left unproven.
    if search::is_interrupted() {
        return Err(Failure::new(
            Status::Interrupted,
            format_args!("interrupted; the answer:\n{answer}"),
        ));
    }
    if method == Method::Elimination
        && let Some(route @ fliptile::Route::Polynomial) = answer.route()
    {
        report::note(&format!(
            "the board is too large for elimination within the memory limit, \
             so it was solved by {route}"
        ));
    }
    Ok(answer)
}

impl From<Unanswered> for Failure {
    fn from(reason: Unanswered) -> Self {
        match reason {
            Unanswered::Refused(error) => error.into(),
            Unanswered::NoSolution { .. } => Self::new(Status::NoSolution, reason),
            Unanswered::Unproven(ref best) => {
                let mut message = search::shortfall(best).unwrap_or_else(|| reason.to_string());
                message.extend(
                    best.value().iter().map(|presses| format!("; the best so far:\n{presses}")),
                );
                Self::new(search::status(best).max(Status::Unproven), message)
            }
        }
    }
}

fn agreed(by_elimination: Answer, by_enumeration: Answer) -> Result<Answer> {
    if by_elimination.agrees_with(&by_enumeration) {
        return Ok(by_elimination);
    }
    let message = format!(
        "the methods disagree: elimination gives {by_elimination}, enumeration {by_enumeration}"
    );
    Err(Failure::new(Status::Disagreement, message).with_help("this is a bug; please report it"))
}

fn list(out: &mut Output) -> Result<()> {
    let width = names().map(str::len).max().unwrap_or(0);
    for problem in Problem::all() {
        out.line(format_args!("{:width$}  {}", problem.name(), problem.summary()))?;
    }
    Ok(())
}

fn names() -> impl Iterator<Item = &'static str> {
    Problem::all().iter().map(Problem::name)
}

/// Reads a problem's name. As possible values, the names get completions and suggestions.
#[derive(Clone)]
struct ProblemParser;

impl TypedValueParser for ProblemParser {
    type Value = &'static Problem;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        name: &OsStr,
    ) -> Result<Self::Value, clap::Error> {
        let mut name = name.to_string_lossy().to_ascii_lowercase();
        if name.parse::<u32>().is_ok() {
            name.insert_str(0, "boj");
        }
        let find = |name: String| Problem::named(&name).ok_or("unknown");
        PossibleValuesParser::new(names()).try_map(find).parse_ref(command, arg, name.as_ref())
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(names().map(PossibleValue::new)))
    }
}

#[cfg(test)]
mod tests {
    use flipsolve_io::Input;

    use super::*;

    #[test]
    fn methods_that_disagree_end_the_run_with_code_4() {
        let answer = |coins: &str| {
            let instance =
                Problem::named("boj1285").unwrap().read(Input::new("", coins.as_bytes()));
            instance.unwrap().solve(Method::Auto, &gf2::Search::new()).unwrap()
        };
        assert!(agreed(answer("2\nTH\nHH"), answer("2\nTT\nTH")).is_ok());
        let failure = agreed(answer("2\nTH\nHH"), answer("1\nH"));
        let Err(Failure::Other { status, message, .. }) = failure else { panic!() };
        assert_eq!(status.code(), 4);
        assert!(message.ends_with("elimination gives 1, enumeration 0"));
    }
}
