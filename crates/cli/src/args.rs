//! The command line. Each command declares its own arguments in its own module.

use clap::{Parser, Subcommand};
use clap_complete::Shell;

use crate::{judge, matrix, options};

const AFTER_HELP: &str = "\
Examples:
  flipsolve solve samples/heart.txt
  flipsolve judge boj1704 samples/fliptile.txt
  flipsolve judge lc-rank --threads 1 < matrix.txt
  flipsolve completions bash > ~/.local/share/bash-completion/completions/flipsolve

Exit codes:
  0    answered
  1    no solution, or no inverse
  2    bad usage, bad input, or past a limit
  3    time or memory ran out before the minimum was proven
  4    stress found a fault, or the two methods of --check disagree
  130  interrupted by Ctrl-C
  143  stopped by SIGTERM";

#[derive(Parser)]
#[command(name = "flipsolve", bin_name = "flipsolve", about, after_help = AFTER_HELP, arg_required_else_help = true)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Option<Command>,

    /// Print the version and the back end in use
    #[arg(short = 'V', long)]
    pub(crate) version: bool,

    #[command(flatten)]
    pub(crate) everywhere: options::Args,
}

// Building every command's arguments would show in the time of a small run.
#[derive(Subcommand)]
#[command(defer = true)]
pub(crate) enum Command {
    /// Answer an online judge's problem, in the judge's own format
    Judge(judge::Args),
    /// Test your own solution to a judge's problem on many inputs
    Stress(crate::stress::Args),
    /// Solve a lights-out board in the fewest presses
    Solve(crate::solve::Args),
    /// Give a game's rank and nullity, its census, its hardest board or its chase table
    Analyze(crate::analyze::Args),
    /// Print random boards that can be solved
    Generate(crate::generate::Args),
    /// Rank, reduce, invert or solve a matrix, or find a code's minimum distance
    Matrix(matrix::Args),
    /// Print a shell's completion script
    Completions {
        /// The shell to complete for
        shell: Shell,
    },
}
