//! `flipsolve judge`: online judges' problems, read and answered in their own formats.

use std::ffi::OsStr;
use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, Command, ValueEnum};
use flipsolve_io::judge::{Answer, Instance, Problem, Trial, Unanswered};
use puzzles::{Method, fliptile};

use crate::exit::{Failure, Result, Status};
use crate::generate::random_seed;
use crate::options::Options;
use crate::report;
use crate::search::{self, Searcher};
use crate::streams::{self, Output};

const EXAMPLES: &str = "\
Examples:
  flipsolve judge boj1704 samples/fliptile.txt
  flipsolve judge 1285 --check < samples/coins.txt
  flipsolve judge boj1080 samples/blocks.txt --explain
  flipsolve judge boj1034 --random --seed 1 --max-size 5
  flipsolve judge --list

JSON keys: answer; for coins, block flips, lamps and one board of lights also moves";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The problem, as --list names it; a BOJ problem also answers to its bare number
    #[arg(value_parser = ProblemParser, hide_possible_values = true)]
    #[arg(required_unless_present = "list")]
    problem: Option<&'static Problem>,

    /// The input [default: standard input]
    file: Option<PathBuf>,

    /// How to solve it
    #[arg(long, value_enum, default_value = "auto")]
    method: Route,

    /// Run both methods and compare their answers
    #[arg(long)]
    check: bool,

    /// Print the answer as a JSON object, with the moves of a classic game
    #[arg(long)]
    json: bool,

    /// Show the moves, the linear system and both methods, for the classic games
    #[arg(long, conflicts_with = "json")]
    explain: bool,

    /// Print a random input for the problem; `stress` tests a solution on many
    #[arg(long, conflicts_with_all = ["file", "method", "check", "json", "explain"])]
    random: bool,

    /// The same seed gives the same input [default: a random one, named in a note]
    #[arg(long, requires = "random", hide_short_help = true)]
    seed: Option<u64>,

    /// The largest size in a random input; the judge's own limits hold too
    #[arg(
        long,
        requires = "random",
        value_name = "N",
        default_value = "8",
        hide_short_help = true
    )]
    max_size: NonZeroUsize,

    /// List the problems
    #[arg(long, conflicts_with_all = ["problem", "json", "explain", "random"])]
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
    if args.random {
        let input =
            problem.random_input(args.seed.unwrap_or_else(random_seed), args.max_size.get());
        out.write_all(input.as_bytes())?;
        return Ok(Status::Answered);
    }
    let method = match args.method {
        Route::Auto => Method::Auto,
        Route::Elimination => Method::Elimination,
        Route::Enumeration => Method::Enumeration,
    };
    let two_way_flag = match method {
        _ if args.explain => Some("--explain"),
        _ if args.check => Some("--check"),
        Method::Enumeration => Some("--method enumeration"),
        _ => None,
    };
    if let Some(flag) = two_way_flag.filter(|_| !problem.has_enumeration()) {
        let message =
            format!("{} is solved by elimination alone, so it has no {flag}", problem.name());
        return Err(Failure::refused(message));
    }
    let instance = problem.read(streams::open(args.file.as_deref(), options)?)?;
    if args.explain {
        out.line(explain(&instance, method, options)?)?;
        return Ok(Status::Answered);
    }
    let solve = |instance, method| solve(instance, method, args.json, options);
    let answer = match args.check {
        true => agreed(
            solve(instance.clone(), Method::Elimination)?,
            solve(instance, Method::Enumeration)?,
        )?,
        false => solve(instance, method)?,
    };
    if args.json { answer.write_json(out) } else { answer.write(out) }?;
    Ok(Status::Answered)
}

/// Each method gets the usual time limit, so that a slow one cannot hold up the other's answer.
fn explain(instance: &Instance, shown: Method, options: &Options) -> Result<String> {
    let trial =
        |method| match Searcher::new(options).run(|search| Trial::run(instance, method, &search)) {
            _ if search::is_interrupted() => Err(Failure::new(Status::Interrupted, "interrupted")),
            trial => Ok(trial),
        };
    let mut trials = [trial(Method::Elimination)?, trial(Method::Enumeration)?];
    if let [Some(by_elimination), Some(by_enumeration)] = trials.each_ref().map(Trial::answer) {
        agreed(by_elimination.clone(), by_enumeration.clone())?;
    }
    if shown == Method::Enumeration {
        trials.reverse();
    }
    Ok(instance.explain(&trials)?)
}

fn solve(
    instance: Instance,
    method: Method,
    with_moves: bool,
    options: &Options,
) -> Result<Answer> {
    let searcher =
        if instance.is_official() { Searcher::patient(options) } else { Searcher::new(options) };
    let answer = searcher.run(|search| match with_moves {
        true => instance.solve_with_moves(method, &search),
        false => instance.solve(method, &search),
    })?;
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
pub(crate) struct ProblemParser;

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
