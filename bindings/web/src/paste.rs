//! Pasted text and opened files, as games.

use flipsolve_io::{Advice, DialLevel, Input, Level, NoteKind, Rules, States, Symbols};
use gf2::{BitVec, MemoryLimit};
use puzzles::Move;
use serde::{Deserialize, Serialize};

use crate::failure::{Failure, Result, remark};
use crate::game::{Game, MOST_STATES};

/// The longest pack, which is still a menu that a browser opens at once.
const MOST_BOARDS: usize = 1000;
/// Far more than such a pack takes, and little enough to refuse a huge board at once.
const READING_MEMORY: MemoryLimit = MemoryLimit::bytes(1 << 26);

#[derive(Serialize)]
pub(crate) struct Pasted {
    boards: Vec<Titled>,
    notes: Vec<String>,
}

#[derive(Serialize)]
struct Titled {
    title: Option<String>,
    game: Game,
}

/// What the user has said of one input.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Manner {
    symbols: String,
    /// Those of the game on the table, unless others were chosen for this input.
    states: u8,
    is_pack: bool,
    is_clean: bool,
}

/// Reads one board or a pack of them.
pub(crate) fn read(bytes: &[u8], manner: &Manner) -> Result<Pasted> {
    let many = |states: &States| states.count() > 2;
    // A game of Flip has its own states.
    let states = match manner.symbols.as_str() {
        "" => States::digits(manner.states).filter(|_| !bytes.contains(&b':')),
        symbols => symbols.parse().ok(),
    };
    if let Some(states) = states.filter(many) {
        return read_dials(bytes, manner, &states);
    }
    let symbols = Some(&manner.symbols).filter(|it| !it.is_empty()).map(|it| it.parse::<Symbols>());
    let symbols = symbols.transpose().map_err(|error| Failure::new(error).within("Symbols"))?;
    let mut notes = Vec::new();
    let levels = match typed_rows(bytes) {
        Some(rows) => Level::from_rows("", rows, symbols).map(|level| vec![level]),
        None if manner.is_pack => input(bytes, manner, &mut notes)
            .levels(symbols)
            .and_then(|pack| pack.take(MOST_BOARDS + 1).collect()),
        None => input(bytes, manner, &mut notes).level(symbols).map(|level| vec![level]),
    };
    let levels: Vec<Level> = match levels.map_err(|error| refusal(error, manner)) {
        Ok(levels) => levels,
        Err(failure) => {
            return match &failure.retries[..] {
                // There is no choice between readings to ask about.
                [(_, only)] if only.is_pack && !manner.is_pack => read(bytes, only),
                _ => Err(failure),
            };
        }
    };
    pasted(levels, notes, |mut level| {
        Ok(Titled { title: level.title.take(), game: game_of(level)? })
    })
}

fn read_dials(bytes: &[u8], manner: &Manner, states: &States) -> Result<Pasted> {
    let mut notes = Vec::new();
    let levels: Result<Vec<_>, _> = match manner.is_pack {
        true => input(bytes, manner, &mut notes)
            .dial_levels(states)
            .and_then(|pack| pack.take(MOST_BOARDS + 1).collect()),
        false => input(bytes, manner, &mut notes).dial_level(states).map(|level| vec![level]),
    };
    pasted(levels.map_err(|error| refusal(error, manner))?, notes, |DialLevel { digits, holes }| {
        let game = game_of(Level::new(digits.support(), Rules::Grid { holes }))?;
        let game = Game { lights: digits.into(), ..game.with_states(states.count())? };
        Ok(Titled { title: None, game })
    })
}

fn pasted<T>(
    levels: Vec<T>,
    notes: Vec<String>,
    titled: impl Fn(T) -> Result<Titled>,
) -> Result<Pasted> {
    if levels.len() > MOST_BOARDS {
        return Err(Failure::new(format_args!("a pack has at most {MOST_BOARDS} boards here")));
    }
    Ok(Pasted { boards: levels.into_iter().map(titled).collect::<Result<_>>()?, notes })
}

fn refusal(error: flipsolve_io::Error, manner: &Manner) -> Failure {
    let retries = error.advice().iter().flat_map(|it| retries(it, manner)).collect();
    Failure { retries, ..error.into() }
}

/// The buttons that follow a piece of advice.
fn retries(advice: &Advice, manner: &Manner) -> Vec<(String, Manner)> {
    let same = || manner.clone();
    match advice {
        Advice::ReadPack => vec![("Read it as a pack".into(), Manner { is_pack: true, ..same() })],
        Advice::AssumeClean(reading) => {
            vec![(format!("Assume {reading}"), Manner { is_clean: true, ..same() })]
        }
        Advice::ChooseSymbols([one, other]) => {
            Vec::from([(other, one), (one, other)].map(|(dark, lit)| {
                (format!("{lit} is lit"), Manner { symbols: format!("{dark}{lit}"), ..same() })
            }))
        }
        Advice::NameStates | Advice::CountStatesFromZero => (manner.states.max(2) + 1
            ..=MOST_STATES)
            .map(|states| {
                (format!("{states} states"), Manner { states, symbols: String::new(), ..same() })
            })
            .collect(),
        _ => Vec::new(),
    }
}

fn input<'a>(bytes: &'a [u8], manner: &Manner, notes: &'a mut Vec<String>) -> Input<'a> {
    let input = Input::new("", bytes).size(bytes.len() as u64).memory_limit(READING_MEMORY);
    let is_pack = manner.is_pack;
    input.assume_clean(manner.is_clean).on_note(move |note| {
        // A pack's titles are not skipped: they are its menu.
        if !(is_pack && matches!(note.kind, NoteKind::Title { .. })) {
            notes.push(remark(&note));
        }
    })
}

/// A board on one line, as the command's `--board` takes it.
fn typed_rows(bytes: &[u8]) -> Option<&str> {
    let line = str::from_utf8(bytes).ok()?.trim();
    (line.contains('/') && !line.contains(['\n', '\r', ':'])).then_some(line)
}

fn game_of(Level { lights, rules, .. }: Level) -> Result<Game> {
    let blank = Game::blank(lights.nrows(), lights.ncols(), Move::Plus, false)?;
    let (bits, lights) = (lights.cells().clone(), lights.into_cells().into());
    Ok(match rules {
        Rules::Grid { holes: None } => Game { lights, ..blank },
        Rules::Grid { holes: Some(holes) } => Game { lights, holes: holes.into_cells(), ..blank },
        Rules::Listed(buttons) => {
            blank.check_listable()?;
            let buttons = Some(buttons.lists(READING_MEMORY)?.collect());
            // In Flip a set bit is a dark square, and all are to be lit.
            let (lights, target) = ((!bits).into(), BitVec::ones(blank.len()).into());
            Game { lights, target, buttons, ..blank }
        }
    })
}
