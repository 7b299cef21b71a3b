//! `flipsolve analyze`: what linear algebra says about a game, whatever the board.

mod study;

use std::io::{self, Write};

use flipsolve_io::{Mark, Object};
use puzzles::{Analysis, Board, Dials, Puzzle};

use self::study::Study;
use crate::exit::{Result, Status, refuse_options};
use crate::game::{self, Cells, Game, MANY_STATES, View};
use crate::options::Options;
use crate::streams::{self, Output, Stdout, Terminal};

const AFTER_HELP: &str = "\
The rank is the number of independent buttons. The nullity is the number of independent
quiet patterns: sets of presses that change nothing. A solvable board has 2^nullity solutions.

Examples:
  flipsolve analyze 5x5 --quiet-patterns
  flipsolve analyze 5x5 --census
  flipsolve analyze 9x9 --hardest | flipsolve solve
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

    #[command(flatten)]
    study: study::Args,

    /// Print one JSON object: rows, cols, rank, nullity, solvable_share, and what was asked for
    ///
    /// That is quiet_patterns; census; hardest, count, upper_bound and optimal; or chase.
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
    let flags = args.study.flags();
    if spec.states > 2 {
        refuse_options(&flags, MANY_STATES)?;
        print_dials(args, &spec.build_dials(options.memory())?, view, out)?;
        return Ok(Status::Answered);
    }
    let is_study = flags.iter().any(|&(_, is_given)| is_given);
    let puzzle =
        (is_study || args.quiet_patterns).then(|| spec.build(options.memory())).transpose()?;
    let (numbers, study) = match &puzzle {
        Some(puzzle) => (puzzle.analysis(), Study::of(puzzle, &args.study, options)?),
        None => (spec.analyze(options.memory())?, Study::default()),
    };
    let patterns_of = puzzle.as_ref().filter(|_| args.quiet_patterns);
    if args.json {
        study.fields(view, json_object(numbers, patterns_of, view, out)).end()?;
    } else {
        // Alone, the hardest board is an input for `solve`.
        let has_numbers = args.quiet_patterns || !is_study;
        if has_numbers {
            print_text(numbers, patterns_of, view, out)?;
        }
        study.print(view, !has_numbers, out)?;
    }
    Ok(study.status())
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
        match terminal.and_then(|terminal| terminal.draw(&lights.picture(view, marks))) {
            Some(drawing) => out.write_all(drawing.grid.as_bytes())?,
            None => view.print_presses(&pattern, out)?,
        }
        streams::end_record(out)?;
    }
    Ok(())
}

fn json_object<'o>(
    game: Analysis,
    patterns_of: Option<&Puzzle>,
    view: View<'_>,
    out: &'o mut Output,
) -> Object<'o, Stdout> {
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
        view.print_presses(&pattern, out)?;
        streams::end_record(out)
    })
}

fn two_to_the(power: usize) -> String {
    if power <= LARGEST_SPELLED_POWER { (1 << power).to_string() } else { format!("2^{power}") }
}
