//! `flipsolve solve`: any board, in the fewest presses.
//!
//! [`games`] factors each set of rules once, a [`task`] solves a board, and [`mod@print`] shows its
//! [`answer`]. [`batch`] does that for many boards. Cells of more than two states go to [`dials`].

mod answer;
mod args;
mod batch;
mod dials;
mod games;
mod print;
mod task;

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;

use flipsolve_io::{Input, Level, Rules};
use puzzles::Board;

pub(crate) use self::args::Args;
use self::games::Games;
use self::print::Printer;
use self::task::Task;
use crate::exit::{Failure, Result, Status};
use crate::game::{self, Game};
use crate::image::ImageFile;
use crate::options::Options;
use crate::report;
use crate::streams::{self, Output};

pub(crate) fn run(args: &Args, options: &Options, out: &mut Output) -> Result<Status> {
    args.check()?;
    let game = Game::read(&args.game, args.costs.as_deref(), options)?;
    let mut printer = Printer::new(out, args);
    if let Some(states) = dials::states(args, &game)? {
        return dials::run(args, &game, &states, options, printer);
    }
    if args.batch {
        return batch::run(args, &game, options, printer);
    }
    let image = args.image.as_deref().map(|path| ImageFile::check(path, &args.game)).transpose()?;
    let mut games = Games::new(args, &game, options)?;
    if let Some(size) = args.size {
        // A size that is out of reach is refused before its board is filled.
        games.puzzle(size, &Rules::WHOLE_GRID)?;
    }
    let level = read_level(args, &game, options)?;
    let task = Task::new(&level, &mut games)?;
    if args.all {
        printer.note_all_lit("every solution");
        let Some(unsolvable) = task.each_solution(|answer| printer.list(answer))? else {
            return Ok(Status::Answered);
        };
        printer.only(&unsolvable)?;
        return Ok(Status::NoSolution);
    }
    image.iter().try_for_each(|image| image.check_size(task.view, &level.lights))?;
    let (status, answer) = match args.searcher(options) {
        Some(whole) => {
            let problem = || Ok(task.puzzle.fingerprint(&level.lights)?);
            let job = args.shards.job(whole, options, problem)?;
            match task.run(&job)? {
                ControlFlow::Continue(answer) => (job.status(answer.status(true)), answer),
                ControlFlow::Break(status) => return Ok(status),
            }
        }
        None => task.solve(None).map(|answer| (answer.status(false), answer))?,
    };
    if let Some(image) = image {
        answer.draw(&image, options)?;
    }
    printer.only(&answer)?;
    Ok(status)
}

fn read_level(args: &Args, game: &Game<'_>, options: &Options) -> Result<Level> {
    let whole = |lights| Level::new(lights, Rules::WHOLE_GRID);
    if let Some(names) = game.network().map(|network| network.lights()) {
        return Ok(whole(match (&args.lit, args.input()) {
            (Some(lit), _) => game::read_names("--lit", lit, names, options)?,
            (None, Some(_)) => {
                open(args, "the names of the lights that are on", options)?.names(names)?
            }
            (None, None) if streams::is_data_waiting() => {
                let message =
                    "data is waiting on standard input, which this command would not read";
                return Err(Failure::refused(message).with_help(
                    "give `-` as FILE to read the lit lights from it, or `< /dev/null` for all lit",
                ));
            }
            (None, None) => Board::lit(1, names.count()),
        }));
    }
    Ok(match (&args.board, args.size) {
        (Some(rows), _) => Level::from_rows("--board", rows, args.two_symbols())?,
        (_, Some(size)) => whole(Board::lit(size.nrows, size.ncols)),
        _ => open(args, "a board: rows such as 110, a line each", options)?
            .level(args.two_symbols())?,
    })
}

/// Opens the input. Someone at a terminal is told what is `awaited`.
fn open(args: &Args, awaited: &str, options: &Options) -> Result<Input<'static>> {
    if streams::is_stdin(args.input()) && io::stdin().is_terminal() {
        let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        report::note(&format!(
            "waiting for {awaited}\n\
             {end} ends the input. `flipsolve solve --help` shows how to give a file or --board instead"
        ));
    }
    streams::open(args.input(), options)
}
