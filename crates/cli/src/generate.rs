//! `flipsolve generate`: solvable boards from a seed.

use std::hash::{BuildHasher, RandomState};
use std::io::Write;

use puzzles::Board;

use crate::exit::{Result, Status};
use crate::game::{self, Size};
use crate::options::Options;
use crate::report;
use crate::streams::Output;

const AFTER_HELP: &str = "\
Boards are rows of 0 and 1 with a blank line between them, as `solve --batch` reads them.

Examples:
  flipsolve generate 5x5 --count 20 --presses 13 --seed 1 > pack.txt
  flipsolve generate 8x8 --move knight | flipsolve solve --move knight";

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct Args {
    /// The size of each board, such as 5x5
    #[arg(value_name = "ROWSxCOLS")]
    size: Size,

    #[command(flatten)]
    game: game::Args,

    /// How many boards to print
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: usize,

    /// The same seed gives the same boards on any machine [default: a random one, named in a note]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Only boards that provably need exactly K presses; exit 2 if a fixed budget finds none
    #[arg(long, value_name = "K")]
    presses: Option<usize>,
}

pub(crate) fn run(args: &Args, options: &Options, out: &mut Output) -> Result<Status> {
    let puzzle = args.game.builder(args.size).memory_limit(options.memory).build()?;
    let seed = args.seed.unwrap_or_else(random_seed);
    match args.presses {
        Some(presses) => print(puzzle.boards_needing(presses, seed)?.take(args.count), out)?,
        None => print(puzzle.random_boards(seed).map(Ok).take(args.count), out)?,
    }
    Ok(Status::Answered)
}

pub(crate) fn random_seed() -> u64 {
    // Half of a hash makes a seed that is easy to type again.
    let seed = RandomState::new().hash_one(()) >> 32;
    report::note(&format!("`--seed {seed}` repeats this run"));
    seed
}

fn print(
    boards: impl Iterator<Item = Result<Board, puzzles::Error>>,
    out: &mut Output,
) -> Result<()> {
    for (index, board) in boards.enumerate() {
        let board = board?;
        out.write_all(if index == 0 { b"" } else { b"\n" })?;
        out.board(&board, None)?;
    }
    Ok(())
}
