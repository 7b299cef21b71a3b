//! Flip's save files: lines `KEY     :LENGTH:VALUE` with a game's size, its description and its moves.

use std::ops::Range;

use super::id;
use crate::error::Result;
use crate::note::NoteKind;
use crate::shape::level::{Level, Rules};
use crate::shape::scanner::Scanner;
use crate::text::lines::Line;

pub(super) fn starts(line: &[u8]) -> bool {
    line.trim_ascii_start().starts_with(b"SAVEFILE:")
}

/// A saved game, as far as it has been read.
#[derive(Default)]
struct Game {
    size: Option<(u32, u32)>,
    level: Option<Level>,
    /// The states that the file has, and the one that the player is at, from 1.
    states: Option<usize>,
    position: Option<usize>,
    /// The states after the first that have been read, and the presses that count among them.
    moves: usize,
    presses: usize,
}

impl Scanner<'_> {
    /// Reads the position at which a game was saved.
    pub(super) fn saved_game(&mut self) -> Result<Level> {
        let mut game = Game::default();
        while game.level.is_none()
            || game.position.is_none()
            || game.states.is_none_or(|states| game.moves + 1 < states)
        {
            self.line("the rest of the saved game", |line| game.take(line))?;
        }
        if game.presses > 0 {
            self.note(None, NoteKind::MovesPlayed(game.presses));
        }
        Ok(game.level.expect("the loop ends with a level"))
    }
}

impl Game {
    fn take(&mut self, line: Line<'_>) -> Result<()> {
        let (key, value) = record(line)?;
        let text = &line.text[value.clone()];
        let mistaken = |mistake: id::Mistake| line.expected(mistake.span, mistake.expected);
        let count = || {
            number(text)
                .filter(|&count| count > 0)
                .ok_or_else(|| line.expected(value.clone(), "a number from 1"))
        };
        match key {
            b"GAME" if text != b"Flip" => return Err(line.expected(value, "a saved game of Flip")),
            // The first is the size of the next game, and the second that of this one.
            b"PARAMS" | b"CPARAMS" => {
                self.size = Some(id::size(line.text, value).map_err(mistaken)?)
            }
            b"NSTATES" => self.states = Some(count()?),
            b"STATEPOS" => self.position = Some(count()?),
            b"DESC" | b"RESTART" | b"MOVE" | b"SOLVE" => {
                self.moves += usize::from(key != b"DESC");
                let size = self
                    .size
                    .ok_or_else(|| line.refused("expected the game's size above this line"))?;
                match key {
                    // Moves past the position were undone.
                    _ if key != b"DESC"
                        && self.position.is_none_or(|position| self.moves >= position) => {}
                    b"DESC" | b"RESTART" => {
                        (self.level, self.presses) =
                            (Some(id::description(line.text, value, size).map_err(mistaken)?), 0);
                    }
                    // A solution only marks the squares to press.
                    _ if text.starts_with(b"S") => {}
                    _ => self.press(text).ok_or_else(|| {
                        line.expected(value, "a move on the board, such as `M0,2`")
                    })?,
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Plays `Mx,y`.
    fn press(&mut self, text: &[u8]) -> Option<()> {
        let Level { lights, rules: Rules::Listed(buttons), .. } = self.level.as_mut()? else {
            return None;
        };
        let mut parts = text.strip_prefix(b"M")?.splitn(2, |&byte| byte == b',').map(number);
        let (col, row) = (parts.next()??, parts.next()??);
        let ncols = lights.ncols();
        (row < lights.nrows() && col < ncols).then(|| {
            buttons
                .toggled_by(row * ncols + col)
                .iter_ones()
                .for_each(|cell| lights.flip(cell / ncols, cell % ncols));
            self.presses += 1;
        })
    }
}

/// A line's key, and where its value is.
fn record(line: Line<'_>) -> Result<(&[u8], Range<usize>)> {
    let text = line.text.trim_ascii_end();
    let mut parts = text.splitn(3, |&byte| byte == b':');
    let (Some(key), Some(len), Some(value)) = (parts.next(), parts.next(), parts.next()) else {
        return Err(
            line.expected(0..text.len(), "a line of a saved game, such as `GAME    :4:Flip`")
        );
    };
    let span = text.len() - value.len()..text.len();
    match number(len) == Some(value.len()) {
        true => Ok((key.trim_ascii(), span)),
        false => Err(line.expected(span, "a value of the length that stands before it")),
    }
}

fn number(text: &[u8]) -> Option<usize> {
    str::from_utf8(text).ok()?.parse().ok()
}
