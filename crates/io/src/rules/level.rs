//! A board typed on one line.

use std::cell::Cell;

use crate::Symbols;
use crate::error::{Error, Result};
use crate::input::Input;
use crate::note::NoteKind;
use crate::shape::level::Level;

impl Level {
    /// Reads a board whose rows are parted by `/`, such as `110/101/011`. Errors call it `name`, and
    /// count its rows as lines.
    pub fn from_rows(name: &str, rows: &str, symbols: Option<Symbols>) -> Result<Self> {
        // The address of a game of Flip has slashes of its own.
        let text = if rows.contains(':') { rows.to_owned() } else { rows.replace('/', "\n") };
        let title = Cell::new(None);
        let input = Input::new(name, text.as_bytes()).on_note(|note| {
            if let NoteKind::Title { quoted, .. } = note.kind {
                title.set(Some((note.line.unwrap_or(1), quoted)));
            }
        });
        let level = input.level(symbols).map_err(Error::without_assuming)?;
        // Nobody gives such a board a title, so that is a mistyped row.
        title.take().map_or(Ok(level), |(line, found)| {
            let message = format!("expected a row of cells, found {found}");
            Err(Error::in_line(name, line, message))
        })
    }
}
