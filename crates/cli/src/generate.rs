//! `flipsolve generate`: solvable boards from a seed.

use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use flipsolve_io::words::counted;
use flipsolve_io::{Mark, Rules};
use puzzles::{Board, Generator, Puzzle};

use crate::exit::{Failure, Result, Status, refuse_options};
use crate::game::{self, Cells, Game, MANY_STATES, View};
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
        options.time_limit_or(Duration::ZERO).into_iter().fold(generator, Generator::time_limit)
    }
}

pub(crate) fn run(args: &Args, options: &Options, out: &mut Output) -> Result<Status> {
    let check = |path| ImageNames::check(path, args.count() > 1, &args.game);
    let images = args.image.as_deref().map(check).transpose()?;
    let (game, size, rules) = Game::with_shape(&args.game, &args.shape, options)?;
    if matches!(rules, Rules::Listed(_)) {
        return Err(Failure::refused("expected a drawn board for --shape, found a game ID"));
    }
    let spec = game.spec(size, &rules)?;
    let mut pack = Pack { args, view: game.view(&spec, &rules), images, options, out };
    if spec.states > 2 { pack.print_dials() } else { pack.print_boards() }?;
    Ok(Status::Answered)
}

/// The boards of one run, and where they go.
struct Pack<'a> {
    args: &'a Args,
    view: View<'a>,
    images: Option<ImageNames<'a>>,
    options: &'a Options,
    out: &'a mut Output,
}

impl Pack<'_> {
    fn print_boards(&mut self) -> Result<()> {
        let (args, count) = (self.args, self.args.count());
        let puzzle = self.view.spec.build(self.options.memory())?;
        let generator = args.generator(&puzzle, self.options);
        let print = |(index, board): (usize, Result<Board>)| {
            self.print(index, &board?, generator.presses_of(index, count))
        };
        let boards = generator.boards(count)?.map(|board| board.map_err(with_advice));
        if args.unique || args.distinct {
            // Such boards can run out, and part of a pack must not pass for the whole.
            boards.collect::<Result<Vec<_>>>()?.into_iter().map(Ok).enumerate().try_for_each(print)
        } else {
            boards.enumerate().try_for_each(print)
        }
    }

    fn print_dials(&mut self) -> Result<()> {
        let (args, count) = (self.args, self.args.count());
        let unsupported = [
            ("--unique", args.unique),
            ("--distinct", args.distinct),
            ("--time-limit of `generate`", self.options.time_limit.is_some()),
            ("--image of a graph or of buttons", args.image.is_some() && args.game.is_named()),
        ];
        refuse_options(&unsupported, MANY_STATES)?;
        let dials = self.view.spec.build_dials(self.options.memory())?;
        let seed = args.seed.unwrap_or_else(random_seed);
        (0..count).try_for_each(|index| {
            let presses = args.presses.clone().map(|range| Generator::rising(range, index, count));
            self.print(index, &dials.random_board(seed, index as u64, presses)?, presses)
        })
    }

    fn print(&mut self, index: usize, board: &impl Cells, presses: Option<usize>) -> Result<()> {
        let Self { args, view, images, options, out } = self;
        if let Some(images) = images {
            let needed = presses.map(|presses| format!(": {}", counted(presses, "press")));
            let caption = format!("Level {}{}", index + 1, needed.unwrap_or_default());
            images.file(index + 1)?.write(*view, board, None, &caption, options.memory())?;
        }
        if args.json {
            let object = board.field(*view, out.object(), "board", Mark::Witness);
            object.optional("count", presses).end()?;
        } else {
            out.write_all(if index == 0 || args.game.is_named() { b"" } else { b"\n" })?;
            view.print_lights(board, out)?;
        }
        Ok(streams::end_record(out)?)
    }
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
