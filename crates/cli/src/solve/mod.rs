//! `flipsolve solve`: any board, in the fewest presses.
//!
//! [`games`] factors each set of rules once, and [`mod@print`] shows the results. [`batch`] does that
//! for many boards.

mod batch;
mod games;
mod print;
mod tally;

use std::path::PathBuf;

use flipsolve_io::{Level, Rules, Symbols};
use gf2::Best;
use puzzles::{Board, Outcome, Puzzle};

use self::games::{Games, Target};
use self::print::Printer;
use crate::exit::{Result, Status};
use crate::game::{self, Size};
use crate::image::ImageFile;
use crate::options::Options;
use crate::search::{self, Searcher};
use crate::streams::{self, Output};

const AFTER_HELP: &str = "\
A board is rows of cells. Lit ones are 1 # * x or X, dark ones 0 . or -, and _ is a hole: it has
no light and no button, and moves pass over it. A game ID of Simon Tatham's Flip is read too.

A terminal gets a picture. Piped, the answer is the presses as rows of 0, 1 and _. Of equally few
presses, the first in reading order are printed. A board without a solution gets a witness: cells
of which every press toggles an even number, while an odd number must change.

Examples:
  flipsolve solve samples/heart.txt --image heart.svg
  flipsolve solve --size 19x19 --move knight --wrap
  flipsolve solve samples/pack.txt --batch --json

Exit codes: 0 solved, 1 no solution, 2 bad input, 3 not proven fewest, 130 interrupted";

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct Args {
    /// The board [default: standard input]
    file: Option<PathBuf>,

    /// Start from the all-lit board of this size instead of a file
    #[arg(long, value_name = "ROWSxCOLS", conflicts_with_all = ["file", "batch"])]
    size: Option<Size>,

    /// The dark and the lit character, such as '#O', instead of the usual ones
    #[arg(long, value_name = "DARK_LIT", allow_hyphen_values = true)]
    symbols: Option<Symbols>,

    #[command(flatten)]
    game: game::Args,

    /// What to reach: every light off, every light on, or the board in a file
    #[arg(long, value_name = "off|on|FILE", default_value = "off")]
    target: PathBuf,

    /// Print any solution, with no search for the fewest presses
    #[arg(long)]
    any: bool,

    /// Print every solution, in any order, with a blank line between them
    ///
    /// With --batch, a line `Board N` heads each board's solutions; JSON has the key "board".
    #[arg(long, conflicts_with_all = ["any", "image"])]
    all: bool,

    /// Solve many boards, with blank lines between them; IMPOSSIBLE stands for no solution
    #[arg(long)]
    batch: bool,

    /// Print a JSON object on one line for each result
    ///
    /// {"solvable":true,"presses":["010"],"count":1,"lower_bound":1,"optimal":true,"nullity":0}
    /// {"solvable":false,"witness":["11"]}
    #[arg(long, verbatim_doc_comment)]
    json: bool,

    /// Also draw the board and its presses, or its witness, in a .svg or .png file
    ///
    /// With --batch, OUT has {} where the board's number goes, as in 'level-{}.svg'.
    #[arg(long, value_name = "OUT")]
    image: Option<PathBuf>,
}

impl Args {
    fn searcher(&self, options: &Options) -> Option<Searcher> {
        (!self.any).then(|| Searcher::new(options))
    }
}

/// What one board came to.
struct Answer<'a> {
    level: &'a Level,
    outcome: Outcome<Best<Board>>,
    nullity: usize,
}

impl Answer<'_> {
    /// Presses that no search has looked at. They are the fewest if none or the only ones.
    fn unsearched(presses: Board, puzzle: &Puzzle) -> Best<Board> {
        match (presses.count_ones(), puzzle.nullity()) {
            (count @ 0, _) | (count, 0) => Best::canonical(presses, count),
            (count, _) => Best::bounded(presses, count, 0),
        }
    }
}

pub(crate) fn run(args: &Args, options: &Options, out: &mut Output) -> Result<Status> {
    let mut printer = Printer::new(out, args.json);
    if args.batch {
        return batch::run(args, options, printer);
    }
    let image = args.image.as_deref().map(ImageFile::check).transpose()?;
    let mut games = Games::new(&args.game, Target::read(args, options)?, options.memory);
    let level = match args.size {
        Some(size) => {
            // A size that is out of reach is refused before its board is filled.
            games.puzzle(size, &Rules::WHOLE_GRID)?;
            Level::new(size.lit(options.memory)?, Rules::WHOLE_GRID)
        }
        None => streams::open(args.file.as_deref(), options.memory)?.level(args.symbols)?,
    };
    let puzzle = games.puzzle(Size::of(&level.lights), &level.rules)?;
    if args.all {
        let Some(unsolvable) = print_all(&level, puzzle, &mut printer)? else {
            return Ok(Status::Answered);
        };
        printer.only(&unsolvable)?;
        return Ok(Status::NoSolution);
    }
    let (answer, status) = solve(&level, puzzle, args.searcher(options))?;
    if let Some(image) = image {
        image.write(&answer.picture(), &answer.summary(), options.memory)?;
    }
    printer.only(&answer)?;
    Ok(status)
}

/// The fewest presses, or without a `searcher` any.
fn solve<'a>(
    level: &'a Level,
    puzzle: &Puzzle,
    searcher: Option<Searcher>,
) -> Result<(Answer<'a>, Status)> {
    let outcome = match searcher {
        Some(searcher) => searcher.run(|search| puzzle.fewest_presses(&level.lights, &search))?,
        None => puzzle.solve(&level.lights)?.map(|presses| Answer::unsearched(presses, puzzle)),
    };
    let status = match &outcome {
        Outcome::Solved(best) if searcher.is_some() => search::status(best),
        Outcome::Solved(_) => Status::Answered,
        Outcome::Unsolvable { .. } => Status::NoSolution,
    };
    Ok((Answer { level, outcome, nullity: puzzle.nullity() }, status))
}

/// Prints every solution. If there is none, returns the answer that says so.
fn print_all<'a>(
    level: &'a Level,
    puzzle: &Puzzle,
    printer: &mut Printer<'_>,
) -> Result<Option<Answer<'a>>> {
    let answer = |outcome| Answer { level, outcome, nullity: puzzle.nullity() };
    match puzzle.solutions(&level.lights)? {
        Outcome::Solved(solutions) => {
            for presses in solutions {
                printer.next(&answer(Outcome::Solved(Answer::unsearched(presses, puzzle))))?;
            }
            Ok(None)
        }
        Outcome::Unsolvable { witness } => Ok(Some(answer(Outcome::Unsolvable { witness }))),
    }
}
