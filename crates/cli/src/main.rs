//! The `flipsolve` command: arguments, signals, the terminal and exit codes.
//!
//! Reading and writing are in `flipsolve_io`, and the algorithms in `gf2` and `puzzles`.

mod analyze;
mod args;
mod exit;
mod flush;
mod game;
mod generate;
mod image;
mod judge;
mod matrix;
mod options;
mod process;
mod progress;
mod report;
mod search;
mod shards;
mod solve;
mod streams;
mod stress;
mod tally;

use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::args::{Cli, Command};
use crate::exit::{Failure, Result, Status};
use crate::options::Options;
use crate::process::signals;
use crate::streams::{Output, Stdout};

fn main() -> ExitCode {
    let mut out = Output::new(Stdout);
    let result = run(&mut out);
    // What was streamed before a failure is still part of the answer.
    let flushed = out.flush().map_err(Failure::Output);
    let result = result.and_then(|status| flushed.map(|()| status));
    let status = result.unwrap_or_else(report::failure);
    signals::obey();
    status.into()
}

fn run(out: &mut Output) -> Result<Status> {
    signals::catch();
    let cli = Cli::try_parse()?;
    let options = Options::new(&cli.everywhere)?;
    match cli.command {
        _ if cli.version => {
            let version = env!("CARGO_PKG_VERSION");
            out.line(format_args!("flipsolve {version} (back end: {})", options.backend))?;
            Ok(Status::Answered)
        }
        Some(command) => {
            options.install(|| progress::with_factorings(|| dispatch(command, &options, out)))
        }
        None => Err(Failure::refused("no command was given").with_help("see `flipsolve --help`")),
    }
}

fn dispatch(command: Command, options: &Options, out: &mut Output) -> Result<Status> {
    match command {
        Command::Solve(args) => solve::run(&args, options, out),
        Command::Analyze(args) => analyze::run(&args, options, out),
        Command::Generate(args) => generate::run(&args, options, out),
        Command::Judge(args) => judge::run(&args, options, out),
        Command::Stress(args) => stress::run(&args, options, out),
        Command::Matrix(args) => matrix::run(&args, options, out),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "flipsolve", &mut script);
            out.write_all(&script)?;
            Ok(Status::Answered)
        }
    }
}
