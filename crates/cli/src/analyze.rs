//! `flipsolve analyze`: what linear algebra says about a game, whatever the board.

use std::io::{self, Write};

use flipsolve_io::Mark;
use puzzles::{Analysis, Board, Puzzle};

use crate::exit::{Result, Status};
use crate::game::{self, Game, View};
use crate::options::Options;
use crate::streams::{self, Output, Terminal};

const AFTER_HELP: &str = "\
The rank is the number of independent buttons. The nullity is the number of independent
quiet patterns: sets of presses that change nothing. A solvable board has 2^nullity solutions.

Examples:
  flipsolve analyze 5x5 --quiet-patterns
  flipsolve analyze 30x30 --move knight --wrap --json
  flipsolve analyze --graph samples/cube.dot";

/// Up to this exponent a power of two is easier to read in digits.
const LARGEST_SPELLED_POWER: usize = 20;

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct Args {
    #[command(flatten)]
    shape: game::Shape,

    /// Also print a basis of the quiet patterns
    #[arg(long)]
    quiet_patterns: bool,

    /// Print one JSON object: rows, cols, rank, nullity, solvable_share and quiet_patterns
    ///
    /// With --graph or --buttons, it has lights and buttons in place of rows and cols.
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    game: game::Args,
}

pub(crate) fn run(args: &Args, options: &Options, out: &mut Output) -> Result<Status> {
    let (game, size, rules) = Game::with_shape(&args.game, &args.shape, options)?;
    let spec = game.spec(size, &rules)?;
    let view = game.view(&spec, &rules);
    let print = if args.json { print_json } else { print_text };
    if args.quiet_patterns {
        let puzzle = spec.build(options.memory())?;
        print(puzzle.analysis(), Some(&puzzle), view, out)?;
    } else {
        print(spec.analyze(options.memory())?, None, view, out)?;
    }
    Ok(Status::Answered)
}

fn print_text(
    game: Analysis,
    patterns_of: Option<&Puzzle>,
    view: View<'_>,
    out: &mut Output,
) -> io::Result<()> {
    out.line(format_args!("rank      {}", game.rank))?;
    out.line(format_args!("nullity   {}", game.nullity))?;
    match game.ncells - game.rank {
        0 => out.line("solvable  every board")?,
        power => out.line(format_args!("solvable  1 board in {}", two_to_the(power)))?,
    }
    let Some(puzzle) = patterns_of else { return Ok(()) };
    let terminal = Terminal::stdout().filter(|_| view.names(Mark::Press).is_none());
    let lights = &Board::dark(game.size.nrows, game.size.ncols);
    for pattern in puzzle.quiet_patterns() {
        out.write_all(b"\n")?;
        let marks = Some((&pattern, Mark::Press));
        match terminal.and_then(|terminal| terminal.draw(&view.picture(lights, marks))) {
            Some(drawing) => out.write_all(drawing.grid.as_bytes())?,
            None => view.print_presses(&pattern, out)?,
        }
        streams::end_record(out)?;
    }
    Ok(())
}

fn print_json(
    game: Analysis,
    patterns_of: Option<&Puzzle>,
    view: View<'_>,
    out: &mut Output,
) -> io::Result<()> {
    const PATTERNS: &str = "quiet_patterns";
    let buttons = view.names(Mark::Press);
    let object = match buttons {
        Some(buttons) => {
            out.object().field("lights", &game.size.ncols).field("buttons", &buttons.count())
        }
        None => out.object().field("rows", &game.size.nrows).field("cols", &game.size.ncols),
    };
    let object = object
        .field("rank", &game.rank)
        .field("nullity", &game.nullity)
        .field("solvable_share", &format!("1/{}", two_to_the(game.ncells - game.rank)));
    match (patterns_of.map(Puzzle::quiet_patterns), buttons) {
        (None, _) => object,
        (Some(patterns), None) => object.boards(PATTERNS, patterns, view.rules.holes()),
        (Some(patterns), Some(buttons)) => {
            let named = patterns.map(|pattern| buttons.of(&pattern).collect::<Vec<_>>());
            object.field(PATTERNS, &named.collect::<Vec<_>>())
        }
    }
    .end()
}

fn two_to_the(power: usize) -> String {
    if power <= LARGEST_SPELLED_POWER { (1 << power).to_string() } else { format!("2^{power}") }
}
