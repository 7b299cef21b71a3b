//! A game as the fragment of a link: `v=1&mode=play&size=3x3&move=plus&lights=5d0&check=…`.
//!
//! People store links, so every later release reads each version as it is. Only a game of dials
//! is written in version 2. `docs/web.md` has the format.

use std::fmt::Display;

use gf2::BitVec;
use serde::{Deserialize, Serialize};

use crate::cells::Cells;
use crate::failure::{Failure, Result};
use crate::game::Game;

const VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Shared {
    game: Game,
    /// Whether it opens with its answer showing, rather than to be played.
    shows_answer: bool,
}

pub(crate) fn write(Shared { game, shows_answer }: &Shared) -> String {
    let mode = if *shows_answer { "solve" } else { "play" };
    let Game { rows, cols, step, .. } = game;
    let version = if game.has_dials() { 2 } else { 1 };
    let mut fields = vec![format!("v={version}&mode={mode}&size={rows}x{cols}&move={step}")];
    fields.extend(game.wraps.then(|| "wrap=1".to_owned()));
    fields.extend(game.has_dials().then(|| format!("states={}", game.states)));
    fields.extend(game.ends_same.then(|| "same=1".to_owned()));
    if let Some(buttons) = &game.buttons {
        let len = game.len();
        let toggles = buttons.iter().enumerate();
        let ones =
            toggles.flat_map(|(button, cells)| cells.iter().map(move |it| button * len + it));
        fields.push(format!("buttons={}", hex(&BitVec::from_indices(len * len, ones))));
    }
    let layer = |key, cells: &Cells| {
        let digits = if version == 1 { hex(&cells.bits()) } else { cells.to_string() };
        (cells.sum() > 0).then(|| format!("{key}={digits}"))
    };
    fields.extend(layer("lights", &game.lights));
    fields.extend((!game.holes.is_zero()).then(|| format!("holes={}", hex(&game.holes))));
    fields.extend(layer("target", &game.target));
    let body = fields.join("&");
    format!("{body}&check={}", checksum(&body))
}

pub(crate) fn read(fragment: &str) -> Result<Shared> {
    let mut fields = Fields(fragment.split('&').peekable());
    let version = match fields.required("v")?.parse::<u32>() {
        Ok(version @ 1..=VERSION) => version,
        Ok(version) if version > VERSION => {
            let message = format!("this link has version {version}, and needs a newer page");
            return Err(Failure::new(message));
        }
        _ => return Err(damaged("its version is unknown")),
    };
    // Without this, a slip in a digit would open another board.
    let (body, check) =
        fragment.rsplit_once("&check=").ok_or_else(|| damaged("its end is cut off"))?;
    if check != checksum(body) {
        return Err(damaged("part of it was changed or cut off"));
    }
    let shows_answer = match fields.required("mode")? {
        "solve" => true,
        "play" => false,
        _ => return Err(damaged("its mode is unknown")),
    };
    let game = fields.game(version)?;
    match (fields.take("check"), fields.0.next()) {
        (Some(_), None) => Ok(Shared { game, shows_answer }),
        _ => Err(damaged("it has a field that is unknown or out of place")),
    }
}

/// The `key=value` pairs, which have a fixed order.
struct Fields<'a>(std::iter::Peekable<std::str::Split<'a, char>>);

impl<'a> Fields<'a> {
    fn take(&mut self, key: &str) -> Option<&'a str> {
        let value = self.0.peek()?.strip_prefix(key)?.strip_prefix('=')?;
        self.0.next();
        Some(value)
    }

    fn required(&mut self, key: &str) -> Result<&'a str> {
        self.take(key).ok_or_else(|| damaged(format_args!("`{key}=` is missing")))
    }

    fn bits(&mut self, key: &str, len: usize) -> Result<Option<BitVec>> {
        let misfit = || damaged(format_args!("`{key}=` does not fit the size"));
        self.take(key).map(|digits| unhex(digits, len).ok_or_else(misfit)).transpose()
    }

    /// A layer of states: bits in version 1, and a digit for each cell in version 2.
    fn cells(&mut self, key: &str, game: &Game, version: u32) -> Result<Cells> {
        let fits = |Cells(cells): &Cells| {
            cells.len() == game.len() && cells.iter().all(|&cell| cell < game.states)
        };
        let misfit = || damaged(format_args!("`{key}=` does not fit the size and the states"));
        let cells = match version {
            1 => self.bits(key, game.len())?.map(Cells::from),
            _ => self
                .take(key)
                .map(|digits| digits.parse().ok().filter(fits).ok_or_else(misfit))
                .transpose()?,
        };
        Ok(cells.unwrap_or_else(|| Cells(vec![0; game.len()])))
    }

    fn game(&mut self, version: u32) -> Result<Game> {
        let sides = self.required("size")?.split_once('x');
        let size = sides.and_then(|(rows, cols)| rows.parse().ok().zip(cols.parse().ok()));
        let (rows, cols) = size.ok_or_else(|| damaged("its size is not ROWSxCOLS"))?;
        let step = self.required("move")?.parse().map_err(|_| damaged("its move is unknown"))?;
        let wraps = self.0.next_if_eq(&"wrap=1").is_some();
        let mut game = Game::blank(rows, cols, step, wraps)?;
        if version > 1 {
            let states =
                self.required("states")?.parse().map_err(|_| damaged("its states are unknown"))?;
            game = game.with_states(states)?;
            game.ends_same = self.0.next_if_eq(&"same=1").is_some();
        }
        let len = game.len();
        if let Some(matrix) = self.bits("buttons", len * len)? {
            game.check_listable()?;
            let row = |button| matrix.subvector(button * len..(button + 1) * len);
            game.buttons = Some((0..len).map(|button| row(button).iter_ones().collect()).collect());
        }
        game.lights = self.cells("lights", &game, version)?;
        game.holes = self.bits("holes", len)?.unwrap_or_else(|| BitVec::zeros(len));
        game.target = self.cells("target", &game, version)?;
        if game.buttons.is_some() && !game.holes.is_zero() {
            return Err(damaged("it has both listed buttons and holes"));
        }
        Ok(game)
    }
}

fn damaged(reason: impl Display) -> Failure {
    Failure::new(reason).within("this link is damaged")
}

fn checksum(body: &str) -> String {
    format!("{:08x}", crc32fast::hash(body.as_bytes()))
}

/// Four bits a digit, high bit first, and padded with zeros at the end.
fn hex(bits: &BitVec) -> String {
    let bit = |at: usize| u32::from(at < bits.len() && bits.get(at));
    let digit = |first: usize| (first..first + 4).fold(0, |high, at| high << 1 | bit(at));
    (0..bits.len()).step_by(4).filter_map(|first| char::from_digit(digit(first), 16)).collect()
}

fn unhex(digits: &str, len: usize) -> Option<BitVec> {
    let values = digits.chars().map_while(|digit| digit.to_digit(16));
    let bits: BitVec =
        values.flat_map(|it| [8, 4, 2, 1].map(|bit| it & bit != 0)).take(len).collect();
    (bits.len() == len && hex(&bits) == digits).then_some(bits)
}
