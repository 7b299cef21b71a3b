//! Advice for a board with a symbol that is no cell, from the symbols that it has.

use std::collections::{BTreeMap, BTreeSet};

use unicode_segmentation::UnicodeSegmentation;

use super::numbers::INDEX_HELP;
use super::symbols::SELECTORS;
use super::token::Kind;
use crate::error::Error;
use crate::note::Advice;
use crate::quote::printable;

pub(crate) const TWO_STATES: &str =
    "this board has more than two values; only two states, dark and lit, are solved";
const NO_RULES: &str = "if this line is a rule, remove it; a blank line parts the boards of a pack";

/// Keeps advice about symbols only where naming two would help. `head` is the start of the input.
pub(crate) fn fit_advice(mut error: Error, head: &[u8]) -> Error {
    let were_named = error.withdraw(&Advice::CheckSymbols);
    if !were_named && !error.withdraw(&Advice::NameSymbols) {
        return error;
    }
    let text = String::from_utf8_lossy(head).replace(SELECTORS, "");
    let lines: Vec<_> = text.lines().map(values).collect();
    // Rows of letters pass for titles, and then the first title gets the blame.
    let blamed = error.place().map(|place| place.line - 1).filter(|&line| line < lines.len());
    if blamed.is_some_and(|line| is_rule(&lines, line)) {
        return error.with_more_help(NO_RULES);
    }
    let last = blamed.and(lines.iter().rposition(|line| !line.is_empty()));
    let verdict = blamed
        .and_then(|line| verdict(&lines, line, 1))
        .or_else(|| verdict(&lines, last?, 2).filter(|_| is_title(&lines, blamed, last)));
    match verdict {
        Some(Verdict::MoreStates) => error.with_more_help(TWO_STATES),
        Some(Verdict::Numbered) => error.without(&INDEX_HELP.into()).with_more_help(INDEX_HELP),
        _ if were_named => error.with_more_help(Advice::CheckSymbols),
        Some(Verdict::Characters(found)) => {
            let pair = found.try_into().ok().map(Advice::ChooseSymbols);
            pair.into_iter().chain([Advice::NameSymbols]).fold(error, Error::with_more_help)
        }
        None => error,
    }
}

enum Verdict {
    /// One or two, in the order of their code points.
    Characters(Vec<String>),
    /// Cells, beside a column that counts the rows.
    Numbered,
    MoreStates,
}

/// Whether a line is like `---`, among rows that have two symbols of their own.
fn is_rule(lines: &[Vec<&str>], line: usize) -> bool {
    let [stroke @ ("-" | "=" | "~"), _, ..] = lines[line][..] else { return false };
    let is_stroke = |values: &Vec<&str>| values.iter().all(|&value| value == stroke);
    let others: BTreeSet<_> = lines.iter().filter(|values| !is_stroke(values)).flatten().collect();
    is_stroke(&lines[line]) && others.len() > 1 && !others.contains(&stroke)
}

/// Whether the blamed line is of another width than the last, which is not made of digits.
fn is_title(lines: &[Vec<&str>], blamed: Option<usize>, last: Option<usize>) -> bool {
    blamed.zip(last).is_some_and(|(blamed, last)| {
        lines[blamed].len() != lines[last].len()
            && lines[last].iter().any(|value| value.contains(char::is_alphabetic))
    })
}

/// What the equally long lines around `line` are made of, if there are `least` of them.
fn verdict(lines: &[Vec<&str>], line: usize, least: usize) -> Option<Verdict> {
    let is_row = |other: &&Vec<&str>| other.len() == lines[line].len();
    let start = line - lines[..line].iter().rev().take_while(is_row).count();
    let rows: Vec<_> = lines[start..].iter().take_while(is_row).collect();
    let is_alone = rows.len() == 1 && lines.iter().filter(|line| !line.is_empty()).count() > 1;
    // Such as the top of a frame, `+---+`, above rows that are cells.
    let is_above_digits = lines.get(line + 1).is_some_and(|below| {
        !below.is_empty() && below.iter().all(|value| matches!(*value, "0" | "1"))
    });
    let mut counts = BTreeMap::new();
    for value in rows.iter().copied().flatten().filter(|&&value| value != "_") {
        *counts.entry(*value).or_insert(0) += 1;
    }
    let are_numbers = counts.keys().all(|value| value.parse::<i8>().is_ok());
    match counts.len() {
        _ if rows.len() < least || (is_alone && (lines[line].len() < 3 || is_above_digits)) => None,
        1 | 2 if counts.keys().all(|value| value.graphemes(true).count() == 1) => {
            Some(Verdict::Characters(counts.keys().map(|&value| printable(value)).collect()))
        }
        _ if is_numbered(&rows) => Some(Verdict::Numbered),
        3.. if are_numbers => Some(Verdict::MoreStates),
        // A symbol that stands only once is more likely a slip.
        3 | 4 if rows.len() > 1 && counts.values().all(|&count| count > 1) => {
            Some(Verdict::MoreStates)
        }
        _ => None,
    }
}

fn is_numbered(rows: &[&Vec<&str>]) -> bool {
    let counts_from = |base: usize| {
        rows.iter().zip(base..).all(|(row, number)| {
            matches!(&row[..], [label, cells @ ..] if label.parse() == Ok(number)
                && !cells.is_empty() && cells.iter().all(|cell| cell.parse::<u8>().is_err() || matches!(*cell, "0" | "1")))
        })
    };
    rows.len() > 1 && (counts_from(0) || counts_from(1))
}

/// The would-be cells of a line: its words if they are numbers, or else its characters.
fn values(line: &str) -> Vec<&str> {
    // A list may have a name or a key before it, and others after it.
    let list = line.find('[').zip(line.rfind(']')).and_then(|(start, end)| line.get(start..end));
    let words: Vec<_> = list
        .unwrap_or(line)
        .split(|char| Kind::of(char) != Kind::Word)
        .filter(|word| !word.is_empty())
        .collect();
    if words.len() > 1
        && words.iter().all(|word| {
            word.strip_prefix('-').unwrap_or(word).parse::<u8>().is_ok_and(|value| value < 10)
                && !word.starts_with("00")
        })
    {
        return words;
    }
    words.iter().flat_map(|word| word.graphemes(true)).collect()
}
