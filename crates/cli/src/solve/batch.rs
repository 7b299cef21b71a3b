//! `solve --batch`: a result for each board, printed as it comes.

use flipsolve_io::{Level, Rules};

use super::games::Games;
use super::print::Printer;
use super::task::Task;
use super::{Args, open};
use crate::exit::{Result, Status};
use crate::flush::FlushTimer;
use crate::game::Game;
use crate::image::ImageNames;
use crate::options::Options;
use crate::search;
use crate::tally::Tally;

/// Past this nullity a search takes far longer than a write, and may take all of its time limit.
const QUICK_NULLITY: usize = 20;

type Levels<'a> = Box<dyn Iterator<Item = Result<Level, flipsolve_io::Error>> + 'a>;

pub(super) fn run(
    args: &Args,
    game: &Game<'_>,
    options: &Options,
    mut printer: Printer<'_>,
) -> Result<Status> {
    let images =
        args.image.as_deref().map(|out| ImageNames::check(out, true, &args.game)).transpose()?;
    let mut games = Games::new(args, game, options)?;
    let searcher = args.searcher(options);
    let (mut tally, mut timer) = (Tally::new("board"), FlushTimer::start());
    for level in levels(args, game, options)? {
        let level = &level?;
        let number = tally.next_number();
        let task = Task::new(level, &mut games).inspect_err(|_| tally.note_failure())?;
        if task.puzzle.nullity() > QUICK_NULLITY {
            printer.flush()?;
            printer.end_record()?;
        }
        if args.all {
            printer.begin_board(number)?;
            let unsolvable = task.each_solution(|answer| printer.list(answer))?;
            unsolvable.iter().try_for_each(|answer| printer.next(answer))?;
            tally.add(unsolvable.map_or(Status::Answered, |_| Status::NoSolution));
        } else {
            let answer = task.solve(searcher)?;
            if let Some(images) = &images {
                answer.draw(&images.file(number)?, options)?;
            }
            printer.next(&answer)?;
            answer.count(searcher.is_some(), &mut tally);
        }
        if search::is_interrupted() {
            break;
        }
        if timer.is_due() {
            printer.flush()?;
        }
        printer.end_record()?;
    }
    printer.flush()?;
    Ok(tally.finish())
}

pub(super) fn levels<'a>(args: &Args, game: &'a Game<'_>, options: &Options) -> Result<Levels<'a>> {
    let Some(network) = game.network() else {
        let input =
            open(args, "boards: rows such as 110, and a blank line after each board", options)?;
        return Ok(Box::new(input.levels(args.two_symbols())?));
    };
    let input =
        open(args, "boards: a line for each, with the names of the lights that are on", options)?;
    let boards = input.name_lists(network.lights())?;
    Ok(Box::new(boards.map(|lights| Ok(Level::new(lights?, Rules::WHOLE_GRID)))))
}
