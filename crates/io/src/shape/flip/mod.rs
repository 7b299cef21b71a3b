//! Games of Flip, from Simon Tatham's puzzle collection: an [`id`], a link to one, or a [`save`] file.

mod id;
mod save;

use super::dialect::is_fence;
use super::level::Level;
use super::scanner::Scanner;
use crate::cells::title::has_letter;
use crate::cells::token::is_separator;
use crate::error::Result;
use crate::quote::chars;

/// The bytes in which a game ID has to start, below its titles, to be recognised.
const LOOKAHEAD: usize = 1 << 12;
/// The hex digits of a 3×3 game's matrix. No word or date has so many in a row.
const SHORTEST_LONE_MATRIX: usize = 21;

impl Scanner<'_> {
    pub(crate) fn starts_with_game_id(&mut self) -> Result<bool> {
        let head = self.peek(LOOKAHEAD)?;
        let is_blank = |line| is_fence(line) || chars(line).all(|(_, char)| is_separator(char));
        let mut lines = head.split(|&byte| byte == b'\n');
        let first = lines.find(|line| !is_blank(line) && (!has_letter(line) || is_like_data(line)));
        Ok(first.is_some_and(is_game))
    }

    /// Reads a game ID or a saved game below any titles. `None` at the end of the input.
    pub(crate) fn game_id(&mut self) -> Result<Option<Level>> {
        self.hold_titles(|line| is_like_data(line.text))?;
        if self.is_at_end()? {
            self.settle_last_titles();
            return Ok(None);
        }
        self.settle_titles();
        if save::starts(self.rows.lines.line().text) {
            return self.saved_game().map(Some);
        }
        self.line("a game ID", |line| {
            id::parse(line.text)
                .map(Some)
                .map_err(|mistake| line.expected(mistake.span, mistake.expected))
        })
    }
}

/// Neither a row of a drawing nor a game ID, even a mistyped one, may be skipped as a title.
fn is_like_data(bytes: &[u8]) -> bool {
    let is_like_id = |word: &str| {
        let parts = word.trim_end_matches(',').split_once(',');
        parts.is_some_and(|(front, _)| front.starts_with(char::is_numeric) && front.len() > 4)
    };
    let line = String::from_utf8_lossy(bytes);
    !line.contains(|char: char| !char.is_ascii() || (char.is_alphabetic() && !"xX".contains(char)))
        || is_game(bytes)
        || line.split_whitespace().take(1).any(is_like_id)
        || has_matrix(&line)
}

/// Whether a game ID's `:MATRIX,GRID`, or hex that is too long for a word, is anywhere in a line.
fn has_matrix(line: &str) -> bool {
    let is_hex = |char: char| char.is_ascii_hexdigit();
    let is_matrix = |part: &str| {
        let after = part.trim_start_matches(is_hex);
        after.len() < part.len()
            && after.strip_prefix(',').is_some_and(|grid| grid.starts_with(is_hex))
    };
    line.split(':').skip(1).any(is_matrix)
        || line.split(|char| !is_hex(char)).any(|run| run.len() >= SHORTEST_LONE_MATRIX)
}

/// Whether a line, or the start of one, is meant as a game.
pub(super) fn is_game(line: &[u8]) -> bool {
    id::starts(line) || save::starts(line)
}
