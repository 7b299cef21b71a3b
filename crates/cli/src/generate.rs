//! `flipsolve generate`: solvable boards from a seed.

use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use flipsolve_io::{Mark, Rules};
use puzzles::{Board, Generator, Puzzle};

use crate::exit::{Failure, Result, Status};
use crate::game::dials::{MANY_STATES, refuse_options};
use crate::game::{self, Game, View};
use crate::image::ImageNames;
use crate::options::Options;
use crate::report;
use crate::streams::{self, Output};

const AFTER_HELP: &str = "\
Boards are rows of 0 and 1 with a blank line between them, as `solve --batch` reads them. With
--graph or --buttons, each is a line that names the lights which are on.

A fixed budget of work goes into each board, and a positive --time-limit extends it.

Examples:
  flipsolve generate 5x5 --count 20 --presses 3..12 --unique --distinct --seed 1 > pack.txt
  flipsolve generate --shape samples/heart.txt --count 3 --image 'level-{}.svg'
  flipsolve generate 8x8 --move knight | flipsolve solve --move knight";

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct Args {
    #[command(flatten)]
    shape: game::Shape,

    /// How many boards to print [default: 1, or one for each number in a range of presses]
    #[arg(long, value_name = "N")]
    count: Option<usize>,

    /// The same seed gives the same boards on any machine [default: a random one, named in a note]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Only boards that provably need exactly K presses; a range such as 3..7 rises evenly
    #[arg(long, value_name = "K", value_parser = parse_presses)]
    presses: Option<RangeInclusive<usize>>,

    /// Only boards with one shortest solution
    #[arg(long)]
    unique: bool,

    /// No board twice; exit 2 if they run out
    #[arg(long)]
    distinct: bool,

    /// Also draw each board, without its answer, in a .svg or .png file; {} is its number
    #[arg(long, value_name = "OUT")]
    image: Option<PathBuf>,

    /// Print a JSON object for each board: board, and with --presses its count
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    game: game::Args,
}

impl Args {
    fn count(&self) -> usize {
        let each_once =
            |range: &RangeInclusive<usize>| (range.end() - range.start()).saturating_add(1);
        self.count.or(self.presses.as_ref().map(each_once)).unwrap_or(1)
    }

    fn generator<'a>(&self, puzzle: &'a Puzzle, options: &Options) -> Generator<'a> {
        let mut generator = puzzle.generator(self.seed.unwrap_or_else(random_seed));
        generator = self.presses.clone().into_iter().fold(generator, Generator::presses);
        generator = if self.unique { generator.unique() } else { generator };
        generator = if self.distinct { generator.distinct() } else { generator };
        let extension = options.time_limit.filter(|limit| !limit.is_zero());
        extension.into_iter().fold(generator, Generator::time_limit)
    }
}

pub(crate) fn run(args: &Args, options: &Options, out: &mut Output) -> Result<Status> {
    let count = args.count();
    let images = args
        .image
        .as_deref()
        .map(|out| ImageNames::check(out, count > 1, &args.game))
        .transpose()?;
    let (game, size, rules) = Game::with_shape(&args.game, &args.shape, options)?;
    if matches!(rules, Rules::Listed(_)) {
        return Err(Failure::refused("expected a drawn board for --shape, found a game ID"));
    }
    let spec = game.spec(size, &rules)?;
    if spec.states > 2 {
        return print_dials(args, game.view(&spec, &rules), images.as_ref(), options, out);
    }
    let (puzzle, view) = (spec.build(options.memory())?, game.view(&spec, &rules));
    let generator = args.generator(&puzzle, options);
    let mut print = |(index, board): (usize, Result<Board, puzzles::Error>)| {
        let board = &board.map_err(with_advice)?;
        let presses = generator.presses_of(index, count);
        if let Some(images) = &images {
            let caption = caption(index + 1, presses);
            images.file(index + 1)?.write(view, board, None, &caption, options.memory())?;
        }
        if args.json {
            view.field(out.object(), "board", board, Mark::Witness)
                .optional("count", presses)
                .end()?;
        } else {
            out.write_all(if index == 0 || game.network().is_some() { b"" } else { b"\n" })?;
            view.print_lights(board, out)?;
        }
        Ok::<(), Failure>(streams::end_record(out)?)
    };
    let boards = generator.boards(count)?;
    if args.unique || args.distinct {
        // Such boards can run out, and part of a pack must not pass for the whole.
        let boards: Vec<Board> = boards.collect::<Result<_, _>>().map_err(with_advice)?;
        boards.into_iter().map(Ok).enumerate().try_for_each(&mut print)?;
    } else {
        boards.enumerate().try_for_each(&mut print)?;
    }
    Ok(Status::Answered)
}

fn print_dials(
    args: &Args,
    view: View<'_>,
    images: Option<&ImageNames<'_>>,
    options: &Options,
    out: &mut Output,
) -> Result<Status> {
    let unsupported = [
        ("--unique", args.unique),
        ("--distinct", args.distinct),
        ("--time-limit of `generate`", options.time_limit.is_some()),
        ("--image of a graph or of buttons", images.is_some() && args.game.is_named()),
    ];
    refuse_options(&unsupported, MANY_STATES)?;
    let dials = view.spec.build_dials(options.memory())?;
    let (seed, count) = (args.seed.unwrap_or_else(random_seed), args.count());
    for index in 0..count {
        let presses = args.presses.clone().map(|range| Generator::rising(range, index, count));
        let board = dials.random_board(seed, index as u64, presses)?;
        if let Some(images) = images {
            let (picture, caption) = (view.dial_picture(&board, None), caption(index + 1, presses));
            images.file(index + 1)?.write_picture(&picture, &caption, options.memory())?;
        }
        match view.names(Mark::Witness) {
            _ if args.json => {
                let listed = view.listed(&board, Mark::Witness);
                out.object().field("board", &listed).optional("count", presses).end()?;
            }
            Some(lights) => out.line(lights.line_of_states(&board))?,
            None => {
                out.write_all(if index == 0 { b"" } else { b"\n" })?;
                view.print_digits(&board, out)?;
            }
        }
        streams::end_record(out)?;
    }
    Ok(Status::Answered)
}

fn with_advice(error: puzzles::Error) -> Failure {
    match error {
        puzzles::Error::BoardNotFound { .. } | puzzles::Error::OutOfBoards { .. } => {
            Failure::from(error)
                .with_help("`--time-limit 60` looks for a minute; `analyze --hardest` bounds the presses that a board can need")
        }
        _ => error.into(),
    }
}

fn caption(number: usize, presses: Option<usize>) -> String {
    match presses {
        None => format!("Level {number}"),
        Some(1) => format!("Level {number}: 1 press"),
        Some(presses) => format!("Level {number}: {presses} presses"),
    }
}

pub(crate) fn random_seed() -> u64 {
    // Half of a hash makes a seed that is easy to type again.
    let seed = RandomState::new().hash_one(()) >> 32;
    report::note(&format!("`--seed {seed}` repeats this run"));
    seed
}

fn parse_presses(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let ends = ["..=", "..", "-"].into_iter().find_map(|mark| text.split_once(mark));
    let (first, last) = ends.unwrap_or((text, text));
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
        (Ok(_), Ok(_)) => Err("a range rises, as 3..7 does"),
        _ => Err("expected a number of presses, or a range such as 3..7"),
    }
}
