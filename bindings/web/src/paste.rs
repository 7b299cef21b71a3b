//! Pasted text and opened files, as games.

use flipsolve_io::{Advice, Input, Level, NoteKind, Rules, Symbols};
use gf2::{BitVec, MemoryLimit};
use puzzles::Move;
use serde::{Deserialize, Serialize};

use crate::failure::{Failure, Result, remark};
use crate::game::Game;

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
    is_pack: bool,
    is_clean: bool,
}

/// Reads one board or a pack of them.
pub(crate) fn read(bytes: &[u8], manner: &Manner) -> Result<Pasted> {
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
    let levels: Vec<Level> = match levels {
        Ok(levels) => levels,
        Err(error) => {
            let retries = Vec::from_iter(error.advice().iter().flat_map(|it| retries(it, manner)));
            return match &retries[..] {
                // There is no choice between readings to ask about.
                [(_, only)] if only.is_pack && !manner.is_pack => read(bytes, only),
                _ => Err(Failure { retries, ..error.into() }),
            };
        }
    };
    if levels.len() > MOST_BOARDS {
        return Err(Failure::new(format_args!("a pack has at most {MOST_BOARDS} boards here")));
    }
    let titled = |mut level: Level| Ok(Titled { title: level.title.take(), game: game_of(level)? });
    Ok(Pasted { boards: levels.into_iter().map(titled).collect::<Result<_>>()?, notes })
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
    let lights = lights.into_cells();
    Ok(match rules {
        Rules::Grid { holes: None } => Game { lights, ..blank },
        Rules::Grid { holes: Some(holes) } => Game { lights, holes: holes.into_cells(), ..blank },
        Rules::Listed(buttons) => {
            blank.check_listable()?;
            let buttons = Some(buttons.lists(READING_MEMORY)?.collect());
            // In Flip a set bit is a dark square, and all are to be lit.
            let (lights, target) = (!lights, BitVec::ones(blank.len()));
            Game { lights, target, buttons, ..blank }
        }
    })
}
