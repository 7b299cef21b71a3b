//! The states, the target and the boards of a game of dials.

use std::iter::once;
use std::path::Path;

use flipsolve_io::{DialLevel, Input, Level, Rules, States};
use puzzles::{Digits, Size, Target};

use crate::exit::{Failure, Result};
use crate::game::{self, Game};
use crate::options::Options;
use crate::solve::args::Alphabet;
use crate::solve::{self, Args, batch};

type Levels<'a> = Box<dyn Iterator<Item = Result<(Digits, Rules)>> + 'a>;

/// The states of the game, unless it is one of two states and a fixed target.
pub(in crate::solve) fn states(args: &Args, game: &Game<'_>) -> Result<Option<States>> {
    let given = args.game.states.as_ref();
    let count = args.symbols.as_ref().map(|symbols| match symbols {
        Alphabet::Two(_) => 2,
        Alphabet::Many(states) => states.count(),
    });
    if let Some((given, count)) = given.zip(count).filter(|(given, count)| given.count() != *count)
    {
        let given = given.count();
        return Err(Failure::refused(format_args!(
            "--states is {given}, but --symbols names {count}"
        )));
    }
    Ok(match (&args.symbols, args.game.many_states()) {
        (Some(Alphabet::Many(states)), _) | (_, Some(states)) => Some(states.clone()),
        _ => States::digits(2).filter(|_| args.is_target("same") && !is_taken(&args.target, game)),
    })
}

/// Whether a file or a light has this name.
fn is_taken(name: &Path, game: &Game<'_>) -> bool {
    let text = name.as_os_str().as_encoded_bytes();
    name.is_file()
        || game.network().is_some_and(|it| Input::new("", text).names(it.lights()).is_ok())
}

pub(super) fn target(
    args: &Args,
    game: &Game<'_>,
    states: &States,
    options: &Options,
) -> Result<Target> {
    let (value, text) = (args.target.as_path(), args.target.to_string_lossy());
    let uniform = match states.state(&text) {
        _ if args.is_target("off") => return Ok(Target::Off),
        _ if args.is_target("on") => {
            return Err(Failure::refused(
                "`--target on` does not say which of the states is meant",
            )
            .with_help("`--target 1` turns every cell to 1"));
        }
        _ if args.is_target("same") => Some(Target::Same),
        state => state.map(Target::All),
    };
    match (uniform, game.network()) {
        (Some(_), _) if is_taken(value, game) => Err(Failure::refused(format_args!(
            "`--target {text}` could be meant for every cell, or as the file or light of that name"
        ))
        .with_help(format_args!("a file can be given as `./{text}`, and a light as `{text}=1`"))),
        (Some(target), _) => Ok(target),
        (None, Some(network)) => {
            let read = |input: Input<'_>| input.named_states(network.lights(), states);
            let digits = game::typed_or_in_file("--target", value, options, read)?;
            Ok(Target::States { digits, holes: None })
        }
        (None, None) => {
            let DialLevel { digits, holes } = game::read_dials("--target", value, states, options)?;
            Ok(Target::States { digits, holes })
        }
    }
}

/// The one board, or those of a batch.
pub(super) fn levels<'a>(
    args: &'a Args,
    game: &'a Game<'_>,
    states: &'a States,
    options: &Options,
) -> Result<Levels<'a>> {
    let of_two = |level: Level| (Digits::from(&level.lights), level.rules);
    let drawn = |DialLevel { digits, holes }| (digits, Rules::Grid { holes });
    let whole = |digits| (digits, Rules::WHOLE_GRID);
    let open = |awaited| solve::open(args, awaited, options);
    let lights = game.network().map(|network| network.lights());
    Ok(match (args.batch, states.count(), lights) {
        (true, 2, _) => {
            Box::new(batch::levels(args, game, options)?.map(move |it| Ok(of_two(it?))))
        }
        (true, _, Some(names)) => {
            let lines = open("boards: a line for each, such as a=2,b")?;
            Box::new(lines.named_state_lists(names, states)?.map(move |it| Ok(whole(it?))))
        }
        (true, _, None) => {
            let pack = open("boards: rows such as 120, and a blank line after each board")?;
            Box::new(pack.dial_levels(states)?.map(move |it| Ok(drawn(it?))))
        }
        (false, count, _) => {
            if let Some(Size { nrows, ncols }) = args.size {
                // A size that is out of reach is refused before its board is filled.
                options.memory().check(2 * nrows as u128 * ncols as u128)?;
            }
            let level = match (&args.board, &args.lit, lights) {
                _ if count == 2 || args.assumed_board().is_some() => {
                    of_two(solve::read_level(args, game, options)?)
                }
                (Some(rows), ..) => {
                    drawn(Input::new("--board", rows.as_bytes()).dial_level(states)?)
                }
                (_, Some(lit), Some(names)) => {
                    let read = |input: Input<'_>| input.named_states(names, states);
                    whole(game::typed_or_in_file("--lit", lit, options, read)?)
                }
                (.., Some(names)) => {
                    whole(open("the states, such as a=2,b")?.named_states(names, states)?)
                }
                _ => drawn(open("a board: rows such as 120, a line each")?.dial_level(states)?),
            };
            Box::new(once(Ok(level)))
        }
    })
}
