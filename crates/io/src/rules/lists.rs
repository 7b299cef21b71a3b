//! Inputs that refer to a network's names: sets of them, and their costs.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::ops::Range;

use gf2::RealCosts;
use puzzles::Board;

use super::costs::{COST, NOT_NEGATIVE, cost, scaled};
use super::words::{Word, comment, fields, joined, words};
use crate::error::{Error, Result};
use crate::input::Input;
use crate::network::Names;
use crate::note::IS_TITLE;
use crate::quote::quoted;
use crate::text::lines::Line;

/// The names that are suggested in place of an unknown one.
const SUGGESTED: usize = 5;
/// The words that a name without quotes is looked for in, so that a long line takes linear time.
const MOST_WORDS: usize = 32;

impl<'a> Input<'a> {
    /// Reads some of these names, parted by commas, spaces or lines, as a board with those lit.
    pub fn names(self, names: &Names) -> Result<Board> {
        let (mut scanner, mut board) = (self.into_scanner()?, Board::dark(1, names.count()));
        while let Some(line) = scanner.next_line()? {
            names.mark(line, &mut board)?;
        }
        Ok(board)
    }

    /// Reads a pack with a line of [`names`](Self::names) for each board, and `""` for a dark one.
    ///
    /// It ends after an error, and a pack without any board is one.
    pub fn name_lists(self, names: &Names) -> Result<impl Iterator<Item = Result<Board>>> {
        self.line_by_line(move |line| {
            let mut board = Board::dark(1, names.count());
            Ok((names.mark(line, &mut board)?, board))
        })
    }

    /// A board for each line of which `read` says that it has names.
    pub(super) fn line_by_line<T>(
        self,
        read: impl Fn(Line<'_>) -> Result<(bool, T)>,
    ) -> Result<impl Iterator<Item = Result<T>>> {
        Ok(self.into_scanner()?.into_pack("a line of names", move |scanner, _| {
            while let Some(line) = scanner.next_line()? {
                let (has_names, board) = read(line)?;
                if has_names || line.text.trim_ascii() == b"\"\"" {
                    return Ok(Some(board));
                }
            }
            Ok(None)
        }))
    }

    /// Reads lines of `NAME COST`, and gives a cost for each of these names: 1 if it is absent.
    ///
    /// An input with no cost at all is refused, and so is a negative cost unless they are `signed`.
    pub fn named_costs(self, names: &Names, signed: bool) -> Result<RealCosts> {
        let (mut scanner, mut costs) = (self.into_scanner()?, vec![None; names.count()]);
        let lowercase = LazyCell::new(|| names.list.iter().map(|it| it.to_lowercase()).collect());
        let mut has_costs = false;
        while let Some(line) = scanner.next_line()? {
            let words = names.words_of(line)?;
            let Some(last) = words.last() else { continue };
            match names.price(line, &words) {
                Ok((index, name, _)) if costs[index].is_some() => {
                    return Err(line.expected(name, "a name that no earlier line has"));
                }
                Ok((.., cost)) if cost < 0.0 && !signed => {
                    return Err(line.expected(last.span.clone(), NOT_NEGATIVE));
                }
                Ok((index, _, cost)) => (costs[index], has_costs) = (Some(cost), true),
                Err(error) if !has_costs && last.text.starts_with(char::is_alphabetic) => {
                    let doubt = names.is_named_in(line, &words, &lowercase).then_some(error);
                    scanner.doubt(doubt, IS_TITLE)?;
                    scanner.note_as_title();
                }
                Err(error) => return Err(error),
            }
        }
        let none = (!has_costs).then(|| scanner.ended("a line of `NAME COST`"));
        scanner.doubt(none, "every cost is 1")?;
        scaled(scanner.name(), costs.into_iter().map(|cost| cost.unwrap_or(1.0)))
    }
}

impl Names {
    /// The words of a line. A comment has none, unless a name starts as one does.
    pub(super) fn words_of<'a>(&self, line: Line<'a>) -> Result<Vec<Word<'a>>> {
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
                let index = self.index_of(&word.text).ok_or_else(|| self.unknown(line, word))?;
                board.set(0, index, true);
            }
        }
        Ok(!words.is_empty())
    }

    /// The index and the bytes of the name on a line of costs, and its cost.
    fn price(&self, line: Line<'_>, words: &[Word<'_>]) -> Result<(usize, Range<usize>, f64)> {
        // The longest known name that the line starts with, short of its last word.
        let named = (1..words.len().min(MOST_WORDS + 1)).rev().find_map(|len| {
            let name = self.priced(line, &words[..len]);
            Some((self.index_of(&name.text)?, name.span, &words[len..]))
        });
        let Some((index, name, [price, rest @ ..])) = named else {
            return Err(match words {
                [only] if self.index_of(&only.text).is_some() => line.expected(line.end(), COST),
                [name @ .., _] if !name.is_empty() => self.unknown(line, &self.priced(line, name)),
                _ => line.unexpected("`NAME COST`"),
            });
        };
        let cost = cost(line, price.span.clone(), &price.text)?;
        let ended =
            |word: &Word<'_>| line.expected(word.span.clone(), "the line to end after its cost");
        rest.first().map_or(Ok((index, name, cost)), |word| Err(ended(word)))
    }

    /// Whether any words of a line are one of these names, in either letter case.
    fn is_named_in(&self, line: Line<'_>, words: &[Word<'_>], lowercase: &HashSet<String>) -> bool {
        let is_name = |words| {
            let text = self.priced(line, words).text.to_lowercase();
            lowercase.contains(&text) || text.split(['=', ':']).any(|part| lowercase.contains(part))
        };
        (1..=MOST_WORDS).any(|len| words.windows(len).any(is_name))
    }

    /// The name that these words before a cost make, without a `:` or `=` after it.
    fn priced<'a>(&self, line: Line<'a>, words: &[Word<'a>]) -> Word<'a> {
        let mut name = match words {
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
        name
    }

    pub(super) fn unknown(&self, line: Line<'_>, word: &Word<'_>) -> Error {
        let (noun, lowercase) = (self.noun, word.text.to_lowercase());
        let error = line.expected(word.span.clone(), format_args!("the name of a {noun}"));
        if let Some(like) = self.list.iter().find(|name| name.to_lowercase() == lowercase) {
            return error.with_help(format!("there is a {noun} {}", quoted(like)));
        }
        let some: Vec<_> = self.list.iter().take(SUGGESTED).map(quoted).collect();
        let more = if self.count() > SUGGESTED { " and more" } else { "" };
        error.with_help(format!("the {noun}s are {}{more}", some.join(", ")))
    }
}
