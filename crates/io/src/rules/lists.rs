//! Inputs that refer to a network's names: sets of them, and their costs.

use puzzles::Board;

use super::costs::{COST, cost};
use super::reader::Reader;
use super::words::{Word, comment, fields, joined, words};
use crate::error::{Error, Result};
use crate::input::Input;
use crate::network::Names;
use crate::note::NoteKind;
use crate::quote::quoted;
use crate::text::lines::Line;

/// The names that are suggested in place of an unknown one.
const SUGGESTED: usize = 5;

impl<'a> Input<'a> {
    /// Reads some of these names, parted by commas, spaces or lines, as a board with those lit.
    pub fn names(self, names: &Names) -> Result<Board> {
        let (mut reader, mut board) = (Reader::new(self)?, Board::dark(1, names.count()));
        while let Some(line) = reader.next_line()? {
            names.mark(line, &mut board)?;
        }
        Ok(board)
    }

    /// Reads a pack with a line of [`names`](Self::names) for each board, and `""` for a dark one.
    ///
    /// It ends after an error, and a pack without any board is one.
    pub fn name_lists(self, names: &Names) -> Result<impl Iterator<Item = Result<Board>>> {
        let (mut reader, mut is_first, mut has_failed) = (Reader::new(self)?, true, false);
        let mut next = move || {
            let mut board = Board::dark(1, names.count());
            while let Some(line) = reader.next_line()? {
                if names.mark(line, &mut board)? || line.text.trim_ascii() == b"\"\"" {
                    is_first = false;
                    return Ok(Some(board));
                }
            }
            if is_first { Err(reader.scanner.ended("a line of names")) } else { Ok(None) }
        };
        Ok(std::iter::from_fn(move || {
            let board = if has_failed { None } else { next().transpose() };
            has_failed |= matches!(board, Some(Err(_)));
            board
        }))
    }

    /// Reads lines of `NAME COST`, and gives a cost for each of these names: 1 if it is absent.
    pub fn named_costs(self, names: &Names) -> Result<Vec<u32>> {
        let (mut reader, mut costs) = (Reader::new(self)?, vec![None; names.count()]);
        let mut has_costs = false;
        while let Some(line) = reader.next_line()? {
            let words = names.words_of(line)?;
            let Some((price, name)) = words.split_last() else { continue };
            let is_title = !has_costs && price.text.starts_with(char::is_alphabetic);
            let Some(name) = names.priced(line, name) else {
                let index = names.index_of(&price.text);
                if is_title && index.is_none() {
                    reader.note_title();
                    continue;
                }
                let (span, what) = if index.is_some() {
                    (line.end(), COST)
                } else {
                    (price.span.clone(), "`NAME COST`")
                };
                return Err(line.expected(span, what));
            };
            match names.index_of(&name.text) {
                Some(index) if costs[index].is_some() => {
                    return Err(line.expected(name.span, "a name that no earlier line has"));
                }
                Some(index) => {
                    costs[index] = Some(cost(line, price.span.clone(), &price.text)?);
                    has_costs = true;
                }
                None if is_title => reader.note_title(),
                None => return Err(names.unknown(line, &name)),
            }
        }
        if !has_costs {
            reader.scanner.note(None, NoteKind::NoCosts);
        }
        Ok(costs.into_iter().map(|cost| cost.unwrap_or(1)).collect())
    }
}

impl Names {
    /// The words of a line. A comment has none, unless a name starts as one does.
    fn words_of<'a>(&self, line: Line<'a>) -> Result<Vec<Word<'a>>> {
        let words = words(line, 0);
        let first = words.as_ref().ok().and_then(|words| words.first());
        let is_name = first.is_some_and(|word| self.index_of(&word.text).is_some());
        if comment(line).is_some() && !is_name { Ok(Vec::new()) } else { words }
    }

    /// Lights the names on a line, and says whether there were any. The longest reading wins: the
    /// whole line, then a field, then a word.
    fn mark(&self, line: Line<'_>, board: &mut Board) -> Result<bool> {
        let whole = str::from_utf8(line.text).ok().and_then(|text| self.index_of(text.trim()));
        if let Some(index) = whole {
            board.set(0, index, true);
            return Ok(true);
        }
        // A lone `#` still starts a comment, but `#1` is an unknown name.
        let words = words(line, 0)?;
        for field in fields(&words) {
            let (name, is_known) =
                (joined(line, field), |word: &Word<'_>| self.index_of(&word.text).is_some());
            let is_one_name = is_known(&name) || !field.iter().any(is_known);
            for word in if is_one_name { std::slice::from_ref(&name) } else { field } {
                board.set(
                    0,
                    self.index_of(&word.text).ok_or_else(|| self.unknown(line, word))?,
                    true,
                );
            }
        }
        Ok(!words.is_empty())
    }

    /// The name that these words before a cost make, without a `:` or `=` after it.
    fn priced<'a>(&self, line: Line<'a>, words: &[Word<'a>]) -> Option<Word<'a>> {
        let mut name = match words {
            [] => return None,
            [name @ .., mark] if !name.is_empty() && (mark.is(":") || mark.is("=")) => {
                joined(line, name)
            }
            _ => joined(line, words),
        };
        if self.index_of(&name.text).is_none()
            && let Some(bare) = name.text.strip_suffix(':')
        {
            name.text = bare.to_owned().into();
        }
        Some(name)
    }

    fn unknown(&self, line: Line<'_>, word: &Word<'_>) -> Error {
        let (noun, lowercase) = (self.noun, word.text.to_lowercase());
        let error = line.expected(word.span.clone(), format_args!("the name of a {noun}"));
        if let Some(like) = self.list.iter().find(|name| name.to_lowercase() == lowercase) {
            return error.with_help(format!("there is a {noun} {}", quoted(like.as_bytes())));
        }
        let some: Vec<_> =
            self.list.iter().take(SUGGESTED).map(|name| quoted(name.as_bytes())).collect();
        let more = if self.count() > SUGGESTED { " and more" } else { "" };
        error.with_help(format!("the {noun}s are {}{more}", some.join(", ")))
    }
}
