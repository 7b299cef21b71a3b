//! `flipsolve analyze`: what linear algebra says about a game, whatever the board.

use std::io::{self, Write};

use flipsolve_io::{Mark, Object};
use puzzles::{Analysis, Board, Dials, Puzzle};

use crate::exit::{Result, Status};
use crate::game::{self, Game, View};
use crate::options::Options;
use crate::streams::{self, Output, Stdout, Terminal};

const AFTER_HELP: &str = "\
The rank is the number of independent buttons. The nullity is the number of independent
quiet patterns: sets of presses that change nothing. A solvable board has 2^nullity solutions.

Examples:
  flipsolve analyze 5x5 --quiet-patterns
  flipsolve analyze 30x30 --move knight --wrap --json
  flipsolve analyze --graph samples/cube.dot";

/// Up to this exponent a power of two is easier to read in digits.
const LARGEST_SPELLED_POWER: usize = 20;
const PATTERNS: &str = "quiet_patterns";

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
    if spec.states > 2 {
        print_dials(args, &spec.build_dials(options.memory())?, view, out)?;
        return Ok(Status::Answered);
    }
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
    let buttons = view.names(Mark::Press);
    let object = sized_object(view, out)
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

fn sized_object<'o>(view: View<'_>, out: &'o mut Output) -> Object<'o, Stdout> {
    let size = view.spec.size;
    match view.names(Mark::Press) {
        Some(buttons) => {
            out.object().field("lights", &size.ncols).field("buttons", &buttons.count())
        }
        None => out.object().field("rows", &size.nrows).field("cols", &size.ncols),
    }
}

/// Modulo a composite number there is no rank, so the solutions are counted instead.
fn print_dials(args: &Args, dials: &Dials, view: View<'_>, out: &mut Output) -> io::Result<()> {
    let (solutions, one_in) = (dials.solution_count(), dials.solvable_one_in());
    let patterns = args.quiet_patterns.then(|| dials.quiet_patterns());
    if args.json {
        let listed =
            patterns.map(|all| Vec::from_iter(all.map(|it| view.listed(&it, Mark::Press))));
        return sized_object(view, out)
            .field("states", &view.spec.states)
            .field("solutions", solutions)
            .field("solvable_share", &format!("1/{one_in}"))
            .optional(PATTERNS, listed)
            .end();
    }
    out.line(format_args!("solutions  {solutions}"))?;
    match one_in.as_str() {
        "1" => out.line("solvable   every board")?,
        _ => out.line(format_args!("solvable   1 board in {one_in}"))?,
    }
    patterns.into_iter().flatten().try_for_each(|pattern| {
        out.write_all(b"\n")?;
        view.print_digits(&pattern, out)?;
        streams::end_record(out)
    })
}

fn two_to_the(power: usize) -> String {
    if power <= LARGEST_SPELLED_POWER { (1 << power).to_string() } else { format!("2^{power}") }
}
