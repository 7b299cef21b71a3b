//! The title rule: a line with a letter is a title only if it could not be a row.
//!
//! It could be one if it holds a run of cells as wide as a row, as `H=1101` and `### top` do, or if
//! a slip would make it one, as in `XOX`, `1,NA,0` and `11x01`.

use std::ops::Range;

use super::alphabet::{Alphabet, Cell};
use super::grid::Grid;
use super::symbols::same_letter;
use super::token::Kind;
use crate::error::Error;
use crate::quote::chars;
use crate::text::lines::Line;

/// What programs write in place of a missing value. In a row, these stand where a cell would.
const MISSING: &str = "NA N/A <NA> NaN inf None null #N/A #REF! #VALUE! #DIV/0! #NAME? #NUM!";
/// The bytes of the longest word for one cell, numpy's `1.000000000000000000e+00`, and a few more.
const LONGEST_CELL: usize = 32;

/// Whether a line has a letter of any script. A byte that is not UTF-8 may be one.
#[inline]
pub(crate) fn has_letter(line: &[u8]) -> bool {
    chars(line).any(|(_, char)| is_letter(char))
}

fn is_letter(char: char) -> bool {
    char.is_alphabetic() || char == char::REPLACEMENT_CHARACTER
}

/// The first word that is not cells, unless the line is a row of numbers whatever their values.
pub(crate) fn foreign_word(line: Line<'_>, alphabet: &Alphabet) -> Option<Range<usize>> {
    let is_foreign = |word: &Range<usize>| alphabet.count_cells(&line.text[word.clone()]).is_none();
    let is_float = |word: &[u8]| {
        word.contains(&b'.') && str::from_utf8(word).is_ok_and(|word| word.parse::<f64>().is_ok())
    };
    let mut foreign = line.words().map(|word| word.span).filter(is_foreign);
    let first = foreign.next()?;
    let are_floats =
        is_float(&line.text[first.clone()]) && foreign.all(|word| is_float(&line.text[word]));
    (!are_floats).then_some(first)
}

/// The error that a title would be as a row.
pub(crate) fn as_bad_row(line: Line<'_>, alphabet: &Alphabet) -> Error {
    alphabet.unknown(line, foreign_word(line, alphabet).unwrap_or(0..line.text.len()))
}

/// What the rows beside a title are like.
#[derive(Clone, Copy)]
pub(crate) struct Pattern {
    alphabet: Alphabet,
    width: usize,
    /// The dark and the lit character, where the rows show them.
    symbols: [Option<char>; 2],
}

impl Pattern {
    pub(crate) fn new(alphabet: Alphabet, width: usize) -> Self {
        Self { alphabet, width, symbols: [None; 2] }
    }

    /// `None` until the grid has a row.
    pub(crate) fn of(grid: &Grid) -> Option<Self> {
        Some(Self { symbols: grid.symbols(), ..Self::new(grid.alphabet, grid.ncols?) })
    }

    /// Whether a line is one of these rows with a slip.
    pub(crate) fn is_mistyped(&self, line: Line<'_>) -> bool {
        Measure::of(line, &self.alphabet).is_slip_from(self.width)
    }

    /// The error that a line is, if it could be one of these rows.
    pub(crate) fn doubt(&self, line: Line<'_>) -> Option<Error> {
        let measure = Measure::of(line, &self.alphabet);
        if self.holds_row(line, measure.has_word) {
            let label = foreign_word(line, &self.alphabet).unwrap_or(0..line.text.len());
            let help = "a row has no label or remark beside it; put that on a line above";
            return Some(line.expected(label, "cells alone").with_help(help));
        }
        let help = "this line may be a mistyped row, so it is not skipped";
        measure.is_slip_from(self.width).then(|| as_bad_row(line, &self.alphabet).with_help(help))
    }

    /// Whether a line has a row's cells side by side, or at least as many with separators.
    fn holds_row(&self, line: Line<'_>, has_word: bool) -> bool {
        // The cells of the latest runs that belong together, and the length of the last.
        let (mut cells, mut last, mut has_bar) = (0, 0, false);
        line.tokens_from(0).any(|token| {
            has_bar |= token.kind == Kind::Bar;
            token.kind == Kind::Word
                && self.runs(&line.text[token.span]).any(|run| {
                    let is_barred = std::mem::take(&mut has_bar) && run > 0;
                    let goes_on = is_barred || (last == 1 && run == 1);
                    (cells, last) = (if goes_on { cells + run } else { run }, run);
                    // Groups between bars may be a whole board, of any width.
                    let is_enough = cells >= self.width || (is_barred && run > 1);
                    // Beside a word, a run is more likely a number if it is short, or too long for a row.
                    let is_row = match (has_word, self.width) {
                        (true, ..=2) => false,
                        (false, 3..) => run >= self.width,
                        _ => run == self.width,
                    };
                    is_row || (cells > run && is_enough)
                })
        })
    }

    /// The lengths of a word's runs of cells, with a 0 for each character between them.
    fn runs<'a>(&'a self, word: &'a [u8]) -> impl Iterator<Item = usize> + 'a {
        let is_spelled_out = self.alphabet.count_cells(word) == Some(1);
        let rest = if is_spelled_out { &[] } else { word };
        let mut symbols = self.alphabet.symbols_of(rest).map(|(_, char)| char).peekable();
        let runs = std::iter::from_fn(move || {
            let (mut len, mut is_number) = (0, false);
            while let Some(char) = symbols.next_if(|&it| self.is_cell(it) || it.is_ascii_digit()) {
                // The `011` of `2011` is no run.
                (len, is_number) = (len + 1, is_number || !self.is_cell(char));
            }
            if len == 0 { symbols.next().map(|_| 0) } else { Some(if is_number { 0 } else { len }) }
        });
        is_spelled_out.then_some(1).into_iter().chain(runs)
    }

    fn is_cell(&self, char: char) -> bool {
        self.alphabet.cell(char).is_some_and(|cell| {
            let known = self.symbols[usize::from(cell == Cell::Lit)];
            // `X` is a likely slip for `#`, but neither is for `1`.
            let is_drawn = |known: char| cell == Cell::Lit && known != '1' && char != '1';
            cell == Cell::Hole || known.is_none_or(|it| same_letter(it, char) || is_drawn(it))
        })
    }
}

/// Whether a line with no rows beside it could be a mistyped board of one row.
pub(crate) fn could_be_lone_row(line: Line<'_>, alphabet: &Alphabet) -> bool {
    let measure @ Measure { chars, words, .. } = Measure::of(line, alphabet);
    let is_even = words.all == 1 || words.all == chars.all;
    (chars.all > 2 && is_even && measure.is_slip_from(chars.all))
        || (chars.all == chars.cells + 1 && (chars.all > 2 || measure.starts_with_cell))
        || (words.all > 1 && words.all == words.cells)
}

/// Whether a program wrote `word` in place of a value.
pub(crate) fn is_missing(word: &[u8]) -> bool {
    is_one_of(MISSING, word)
}

/// Whether `word` is among these names, which spaces split, in either letter case.
pub(crate) fn is_one_of(names: &str, word: &[u8]) -> bool {
    names.split(' ').any(|name| word.eq_ignore_ascii_case(name.as_bytes()))
}

#[derive(Clone, Copy, Default)]
struct Count {
    all: usize,
    cells: usize,
}

impl Count {
    fn add(&mut self, is_cell: bool) {
        (self.all, self.cells) = (self.all + 1, self.cells + usize::from(is_cell));
    }
}

/// A line counted as a row would be: by its characters, its fields that are not empty, and its words.
#[derive(Clone, Copy, Default)]
struct Measure {
    chars: Count,
    fields: Count,
    /// Its words, of which one may be a cell with a stray letter.
    words: Count,
    /// Commas, semicolons and tabs. Where they split the fields, spaces do not.
    delimiters: usize,
    starts_with_cell: bool,
    /// Whether all that is no cell is the same letter, as where `O` was typed for `0`.
    has_one_letter: bool,
    /// Whether it has two letters side by side, or one of a script in which that is a word.
    has_word: bool,
}

impl Measure {
    fn of(line: Line<'_>, alphabet: &Alphabet) -> Self {
        let is_delimited = line.text.trim_ascii().iter().any(|byte| b",;\t".contains(byte));
        let (mut measure, mut starts_field) = (Self::default(), true);
        let (mut letter, mut is_same, mut odd_word) = (None, true, &[][..]);
        for token in line.tokens_from(0) {
            if matches!(token.kind, Kind::Comma | Kind::Semicolon | Kind::Tab) && is_delimited {
                (measure.delimiters, starts_field) = (measure.delimiters + 1, true);
            }
            if token.kind != Kind::Word {
                continue;
            }
            let word = &line.text[token.span];
            let is_cell = alphabet.count_cells(word) == Some(1);
            let is_value = is_cell || is_missing(word);
            if std::mem::replace(&mut starts_field, !is_delimited) {
                measure.fields.add(is_value);
            }
            measure.words.add(is_value);
            odd_word = if is_value { odd_word } else { word };
            let mut follows_letter = false;
            for (_, char) in alphabet.symbols_of(word).take(if is_cell { 1 } else { usize::MAX }) {
                let is_foreign = !is_cell && alphabet.cell(char).is_none();
                measure.starts_with_cell |= measure.chars.all == 0 && !is_foreign;
                measure.chars.add(!is_foreign);
                is_same &= !is_foreign || same_letter(*letter.get_or_insert(char), char);
                let is_letter = is_foreign && is_letter(char);
                measure.has_word |= is_letter && (follows_letter || !char.is_ascii());
                follows_letter = is_letter;
            }
        }
        measure.has_one_letter = is_same && letter.is_some_and(is_letter);
        if measure.words.all == measure.words.cells + 1 && has_stray_letter(odd_word, alphabet) {
            measure.words.cells += 1;
        }
        measure
    }

    /// Whether it is a row of `width` cells in which some are mistyped, or one is added or lost.
    fn is_slip_from(&self, width: usize) -> bool {
        let Self { chars, fields, words, .. } = *self;
        let is_mostly = |cells: usize| 2 * cells >= width || self.has_one_letter;
        let has_fields = match self.delimiters {
            // `Board 1` is no row of two cells.
            0 => fields.all == width && width != 2,
            delimiters => fields.all == width || delimiters + 1 == width,
        };
        let has_one_more = |count: Count| count.all == width + 1 && count.cells >= width;
        let has_one_less = chars.all + 1 == width && chars.cells + 2 == width && width > 3;
        (chars.all == width && is_mostly(chars.cells))
            || (has_fields && fields.cells > 0 && is_mostly(fields.cells))
            || (words.all == width && words.cells == width)
            || has_one_more(chars)
            || (has_one_more(words) && width > 2)
            || (has_one_less && self.starts_with_cell)
    }
}

/// Whether a word is a cell but for one letter, as `1.0x` and `Truue` are.
fn has_stray_letter(word: &[u8], alphabet: &Alphabet) -> bool {
    word.len() <= LONGEST_CELL
        && chars(word).filter(|&(_, char)| is_letter(char)).any(|(span, _)| {
            alphabet.count_cells(&[&word[..span.start], &word[span.end..]].concat()) == Some(1)
        })
}
