//! `flipsolve analyze`: what linear algebra says about a game, whatever the board.

use std::io::{self, Write};

use flipsolve_io::{Mark, Picture};
use puzzles::{Analysis, Board, Puzzle};

use crate::exit::{Result, Status};
use crate::game::{self, Size};
use crate::options::Options;
use crate::streams::{Output, Terminal};

const AFTER_HELP: &str = "\
The rank is the number of independent buttons. The nullity is the number of independent
quiet patterns: sets of presses that change nothing. A solvable board has 2^nullity solutions.

Examples:
  flipsolve analyze 5x5 --quiet-patterns
  flipsolve analyze 30x30 --move knight --wrap --json";

/// Up to this exponent a power of two is easier to read in digits.
const LARGEST_SPELLED_POWER: usize = 20;

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct Args {
    /// The size of the board, such as 5x5
    #[arg(value_name = "ROWSxCOLS")]
    size: Size,

    #[command(flatten)]
    game: game::Args,

    /// Also print a basis of the quiet patterns
    #[arg(long)]
    quiet_patterns: bool,

    /// Print one JSON object: rows, cols, rank, nullity, solvable_share and quiet_patterns
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args, options: &Options, out: &mut Output) -> Result<Status> {
    let builder = args.game.builder(args.size).memory_limit(options.memory);
    let print = if args.json { print_json } else { print_text };
    if args.quiet_patterns {
        let puzzle = builder.build()?;
        print(puzzle.analysis(), Some(&puzzle), out)?;
    } else {
        print(builder.analyze()?, None, out)?;
    }
    Ok(Status::Answered)
}

fn print_text(game: Analysis, patterns_of: Option<&Puzzle>, out: &mut Output) -> io::Result<()> {
    out.line(format_args!("rank      {}", game.rank()))?;
    out.line(format_args!("nullity   {}", game.nullity()))?;
    match game.ncells() - game.rank() {
        0 => out.line("solvable  every board")?,
        power => out.line(format_args!("solvable  1 board in {}", two_to_the(power)))?,
    }
    let Some(puzzle) = patterns_of else { return Ok(()) };
    let terminal = Terminal::stdout();
    let lights = &Board::dark(game.nrows(), game.ncols());
    for pattern in puzzle.quiet_patterns() {
        out.write_all(b"\n")?;
        let picture = Picture::new(lights, &pattern, Mark::Press);
        match terminal.and_then(|terminal| terminal.draw(&picture)) {
            Some(drawing) => out.write_all(drawing.grid.as_bytes())?,
            None => out.board(&pattern, None)?,
        }
    }
    Ok(())
}

fn print_json(game: Analysis, patterns_of: Option<&Puzzle>, out: &mut Output) -> io::Result<()> {
    let mut object = out
        .object()
        .field("rows", &game.nrows())
        .field("cols", &game.ncols())
        .field("rank", &game.rank())
        .field("nullity", &game.nullity())
        .field("solvable_share", &format!("1/{}", two_to_the(game.ncells() - game.rank())));
    if let Some(puzzle) = patterns_of {
        object = object.boards("quiet_patterns", puzzle.quiet_patterns(), None);
    }
    object.end()
}

fn two_to_the(power: usize) -> String {
    if power <= LARGEST_SPELLED_POWER { (1 << power).to_string() } else { format!("2^{power}") }
}
