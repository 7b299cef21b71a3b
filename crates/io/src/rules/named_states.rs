//! The states of named lights: `a=2, b`. A name alone is in state 1, and one that is absent in 0.

use puzzles::{Digits, Size};

use super::dials::States;
use super::words::{Word, fields, joined};
use crate::error::Result;
use crate::input::Input;
use crate::network::Names;
use crate::text::lines::Line;

impl Input<'_> {
    /// Reads names as [`names`](Self::names) does, each perhaps with `=STATE`, into one row.
    pub fn named_states(self, names: &Names, states: &States) -> Result<Digits> {
        let (mut scanner, mut cells) = (self.into_scanner()?, vec![None; names.count()]);
        while let Some(line) = scanner.next_line()? {
            names.set_states(line, states, &mut cells)?;
        }
        Ok(row(&cells))
    }

    /// Reads a pack with a line of [`named_states`](Self::named_states) for each board, and `""` for
    /// one that is all 0.
    ///
    /// It ends after an error, and a pack without any board is one.
    pub fn named_state_lists(
        self,
        names: &Names,
        states: &States,
    ) -> Result<impl Iterator<Item = Result<Digits>>> {
        self.line_by_line(move |line| {
            let mut cells = vec![None; names.count()];
            Ok((names.set_states(line, states, &mut cells)?, row(&cells)))
        })
    }
}

fn row(cells: &[Option<u8>]) -> Digits {
    let size = Size { nrows: 1, ncols: cells.len() };
    Digits::new(size, cells.iter().map(|cell| cell.unwrap_or(0)).collect())
        .expect("a row of states")
}

impl Names {
    /// Says whether the line had any names. A field is tried as one name before its words are.
    fn set_states(
        &self,
        line: Line<'_>,
        states: &States,
        cells: &mut [Option<u8>],
    ) -> Result<bool> {
        let words = self.words_of(line)?;
        for field in fields(&words) {
            let whole = joined(line, field);
            let is_one_name = self.index_of(&whole.text).is_some() || self.split(&whole).is_some();
            for word in if is_one_name { std::slice::from_ref(&whole) } else { field } {
                let (index, state) = self.entry(line, word, states)?;
                if *cells[index].get_or_insert(state) != state {
                    return Err(
                        line.error(word.span.clone(), "this light was given another state before")
                    );
                }
            }
        }
        Ok(!words.is_empty())
    }

    /// The light and the text of the state, in `NAME=STATE`.
    fn split<'w>(&self, word: &'w Word<'_>) -> Option<(usize, &'w str)> {
        let (name, state) = word.text.rsplit_once('=')?;
        let state = Some(state.trim()).filter(|state| !state.contains(' '))?;
        Some((self.index_of(name.trim_end())?, state))
    }

    fn entry(&self, line: Line<'_>, word: &Word<'_>, states: &States) -> Result<(usize, u8)> {
        let split =
            self.split(word).map(|(index, state)| (index, states.state(state), state.len()));
        match (self.index_of(&word.text), split) {
            (Some(_), Some((_, Some(_), _))) => Err(line
                .error(word.span.clone(), "this could be a light, or another light and its state")),
            (Some(index), _) => Ok((index, 1)),
            (None, Some((index, Some(state), _))) => Ok((index, state)),
            (None, Some((_, None, len))) => {
                let start = if word.is_quoted {
                    word.span.start
                } else {
                    word.span.end.saturating_sub(len)
                };
                Err(states.refusal(line, start.max(word.span.start)..word.span.end))
            }
            (None, None) => Err(self.unknown(line, word)),
        }
    }
}
