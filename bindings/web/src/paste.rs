//! Pasted text and opened files, as games.

use flipsolve_io::{Advice, Input, Level, Rules, Symbols};
use gf2::{BitVec, MemoryLimit};
use serde::Serialize;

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

/// Reads one board or a pack of them. Drawings take their move from `current`.
pub(crate) fn read(current: &Game, bytes: &[u8], symbols: &str) -> Result<Pasted> {
    let symbols = Some(symbols).filter(|text| !text.is_empty()).map(str::parse::<Symbols>);
    let symbols = symbols.transpose().map_err(|error| Failure::new(error).within("Symbols"))?;
    let mut notes = Vec::new();
    let one = match typed_rows(bytes) {
        Some(rows) => Level::from_rows("", rows, symbols),
        None => input(bytes, &mut notes).level(symbols),
    };
    let levels = match one {
        Err(error) if error.advice().contains(&Advice::ReadPack) => {
            notes.clear();
            let pack = input(bytes, &mut notes).levels(symbols)?;
            pack.take(MOST_BOARDS + 1).collect::<Result<_, _>>()?
        }
        one => vec![one?],
    };
    if levels.len() > MOST_BOARDS {
        return Err(Failure::new(format_args!("a pack has at most {MOST_BOARDS} boards here")));
    }
    let titled =
        |mut level: Level| Ok(Titled { title: level.title.take(), game: game_of(level, current)? });
    Ok(Pasted { boards: levels.into_iter().map(titled).collect::<Result<_>>()?, notes })
}

fn input<'a>(bytes: &'a [u8], notes: &'a mut Vec<String>) -> Input<'a> {
    let input = Input::new("", bytes).size(bytes.len() as u64).memory_limit(READING_MEMORY);
    input.on_note(|note| notes.push(remark(&note)))
}

/// A board on one line, as the command's `--board` takes it.
fn typed_rows(bytes: &[u8]) -> Option<&str> {
    let line = str::from_utf8(bytes).ok()?.trim();
    (line.contains('/') && !line.contains(['\n', '\r', ':'])).then_some(line)
}

fn game_of(Level { lights, rules, .. }: Level, current: &Game) -> Result<Game> {
    let blank = current.blank_like(lights.nrows(), lights.ncols())?;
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
