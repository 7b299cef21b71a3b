//! Advice for a board with a symbol that is no cell, from the symbols that it has.

use std::collections::BTreeMap;

use unicode_segmentation::UnicodeSegmentation;

use super::numbers::INDEX_HELP;
use super::symbols::SELECTORS;
use super::token::Kind;
use crate::error::{Error, Place};
use crate::note::Advice;
use crate::quote::printable;

const NO_RULES: &str = "if this line is a rule or a frame, remove it";

/// Keeps advice about symbols only where naming two would help. `head` is the start of the input.
pub(crate) fn fit_advice(mut error: Error, head: &[u8]) -> Error {
    let were_named = error.withdraw(&Advice::CheckSymbols);
    if !were_named && !error.withdraw(&Advice::NameSymbols) {
        return error;
    }
    let text = String::from_utf8_lossy(head).replace(SELECTORS, "");
    let lines: Vec<_> = text.lines().map(values).collect();
    let blamed = error.place().and_then(|place| lines.get(place.line - 1));
    let is_rule = |line: &Vec<&str>| line.len() > 1 && line.iter().all(|&it| "+-=~".contains(it));
    let unruled = tally(lines.iter().filter(|line| !is_rule(line)));
    // Rows of letters pass for titles, and then the first title gets the blame.
    let last = lines.iter().rfind(|line| !line.is_empty());
    let width = blamed.and(last.filter(|it| it.concat().contains(char::is_alphabetic)).or(blamed));
    let rows: Vec<_> = lines.iter().filter(|it| Some(it.len()) == width.map(Vec::len)).collect();
    let counts = tally(rows.iter().copied());
    let is_grid = rows.len() > 1 || (lines.len() == 1 && lines[0].len() > 2);
    let are_numbers = counts.keys().all(|value| value.parse::<i8>().is_ok());

    let mut advice = match (blamed, counts.len()) {
        (Some(line), _) if is_rule(line) && unruled.len() > 1 && !unruled.contains_key(line[1]) => {
            vec![NO_RULES.into()]
        }
        (_, 3..) if is_grid && is_numbered(&rows) => vec![INDEX_HELP.into()],
        (_, 3..) if is_grid && are_numbers => vec![Advice::NameStates],
        // A symbol that stands only once is more likely a slip.
        (_, 3..) if is_grid && counts.values().all(|&count| count > 1) => {
            vec![Advice::NameStates, Advice::OrderStates]
        }
        _ if were_named => vec![Advice::CheckSymbols],
        (_, 1 | 2) if is_grid && counts.keys().all(|value| value.graphemes(true).count() == 1) => {
            let pair = Vec::from_iter(counts.keys().map(|value| printable(value))).try_into();
            pair.map(Advice::ChooseSymbols).into_iter().chain([Advice::NameSymbols]).collect()
        }
        _ => vec![],
    };
    // Even a lone 2 may be a third state.
    let is_digit = |place: &Place| place.excerpt[place.span.clone()].parse::<u8>().is_ok();
    let is_open = matches!(advice.last(), None | Some(Advice::NameSymbols));
    if is_open && error.place().is_some_and(is_digit) {
        advice.push(Advice::NameStates);
    }
    advice.into_iter().fold(error, Error::with_more_help)
}

/// How often each value but a hole stands in these lines.
fn tally<'a>(lines: impl Iterator<Item = &'a Vec<&'a str>>) -> BTreeMap<&'a str, usize> {
    let mut counts = BTreeMap::new();
    lines.flatten().filter(|&&it| it != "_").for_each(|it| *counts.entry(*it).or_insert(0) += 1);
    counts
}

/// Whether the first column counts the rows, and has the only numbers past 1.
fn is_numbered(rows: &[&Vec<&str>]) -> bool {
    let is_cell = |value: &&str| !value.parse::<i8>().is_ok_and(|value| value >> 1 != 0);
    let counts_from =
        |base| rows.iter().zip(base..).all(|(row, it)| row[0].parse::<usize>() == Ok(it));
    (counts_from(0) || counts_from(1)) && rows.iter().all(|row| row[1..].iter().all(is_cell))
}

/// The would-be cells of a line: its words if they are digits, or else its characters.
fn values(line: &str) -> Vec<&str> {
    // A list may have a name or a key before it, and others after it.
    let list = line.find('[').zip(line.rfind(']')).and_then(|(start, end)| line.get(start..end));
    let words = list.unwrap_or(line).split(|char| Kind::of(char) != Kind::Word);
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    let is_digit = |word: &&str| matches!(word.as_bytes(), [b'0'..=b'9'] | [b'-', b'0'..=b'9']);
    if words.iter().all(is_digit) {
        words
    } else {
        words.iter().flat_map(|it| it.graphemes(true)).collect()
    }
}
