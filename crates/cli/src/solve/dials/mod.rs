//! `solve` for cells of more than two states, and for `--target same`.

mod read;

use flipsolve_io::{Rules, States};
use gf2::Best;
use puzzles::{Dials, Digits, Outcome, Spec};

use super::Args;
use super::answer::{Answer, Solutions};
use super::print::Printer;
use crate::exit::{Result, Status, refuse_options};
use crate::flush::FlushTimer;
use crate::game::{Game, MANY_STATES};
use crate::image::{ImageFile, ImageNames};
use crate::options::Options;
use crate::search::{self, Searcher};
use crate::tally::Tally;

/// With more digits in its number of solutions, a board may keep the ones before it waiting.
const QUICK_DIGITS: usize = 6;

pub(super) use self::read::states;

pub(super) fn run(
    args: &Args,
    game: &Game<'_>,
    states: &States,
    options: &Options,
    mut printer: Printer<'_>,
) -> Result<Status> {
    let unsupported = [
        ("--costs", args.costs.is_some()),
        ("--all", args.all),
        ("--shard or --merge", args.shards.is_given()),
        ("--image of a graph or of buttons", args.image.is_some() && args.game.is_named()),
    ];
    refuse_options(&unsupported, if states.count() > 2 { MANY_STATES } else { "--target same" })?;
    let check = |path| ImageNames::check(path, true, &args.game);
    let images = args.image.as_deref().filter(|_| args.batch).map(check).transpose()?;
    let target = read::target(args, game, states, options)?;
    let searcher = args.searcher(options);
    let (mut tally, mut timer) = (Tally::new("board"), FlushTimer::start());
    let mut kept: Option<(Spec, Rules, Dials)> = None;
    for level in read::levels(args, game, states, options)? {
        let (board, rules) = level?;
        kept.take_if(|kept| kept.0.size != board.size() || kept.1 != rules);
        let (spec, rules, dials) = match &mut kept {
            Some(kept) => kept,
            empty => {
                let spec = game.spec(board.size(), &rules)?;
                let spec = Spec { states: states.count(), target: target.clone(), ..spec };
                let dials = spec.build_dials(options.memory());
                let dials = dials.inspect_err(|_| {
                    if args.batch {
                        tally.note_failure()
                    }
                })?;
                empty.insert((spec, rules, dials))
            }
        };
        let view = game.view(spec, rules);
        let image = match &images {
            Some(images) => Some(images.file(tally.next_number())),
            None => args.image.as_deref().map(|path| ImageFile::check(path, &args.game)),
        };
        let image = image.transpose()?;
        image.iter().try_for_each(|image| image.check_size(view, &board))?;
        if dials.solution_count().len() > QUICK_DIGITS || timer.is_due() {
            printer.flush()?;
        }
        let outcome = solve(dials, &board, searcher)?;
        let solutions = Solutions::Count(dials.solution_count());
        let answer = Answer { view, board: &board, title: None, solutions, outcome };
        if let Some(image) = image {
            answer.draw(&image, options)?;
        }
        if !args.batch {
            printer.only(&answer)?;
            return Ok(answer.status(searcher.is_some()));
        }
        printer.next(&answer)?;
        answer.count(searcher.is_some(), &mut tally);
        if search::is_interrupted() {
            break;
        }
        printer.end_record()?;
    }
    printer.flush()?;
    Ok(tally.finish())
}

fn solve(
    dials: &Dials,
    board: &Digits,
    searcher: Option<Searcher>,
) -> Result<Outcome<Best<Digits>, Digits>> {
    Ok(match searcher {
        Some(searcher) => searcher.run(|search| dials.fewest_presses(board, &search))?,
        None => dials.solve(board)?.map(|presses| {
            let count = presses.cells().iter().map(|&times| u64::from(times)).sum();
            Best::bounded(presses, count, if dials.solution_count() == "1" { count } else { 0 })
        }),
    })
}
