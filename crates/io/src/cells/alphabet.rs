//! Which characters and words are cells.

use std::ops::Range;

use gf2::formats::is_odd;

use super::symbols::{Symbols, first_symbol, same_letter};
use crate::error::Error;
use crate::note::Advice;
use crate::text::lines::Line;

pub(crate) const LATEX_HELP: &str =
    "LaTeX is not read; write each row on a line, without `&` and `\\\\`";

/// What marks a place on a board that has no light and no button.
const HOLE: char = '_';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cell {
    Dark,
    Lit,
    Hole,
}

/// The cells of one kind of input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Alphabet {
    /// Two symbols and nothing else, as a judge has it.
    Pair(Symbols),
    /// `0` and `1`, or any whole numbers if they count mod 2.
    Matrix { is_mod2: bool },
    /// Holes, and the symbols that were named or else any of the usual ones.
    Board(Option<Symbols>),
}

impl Alphabet {
    #[inline]
    pub(crate) fn is_matrix(&self) -> bool {
        matches!(self, Self::Matrix { .. })
    }

    #[inline]
    pub(crate) fn is_mod2(&self) -> bool {
        matches!(self, Self::Matrix { is_mod2: true })
    }

    #[inline]
    pub(crate) fn is_board(&self) -> bool {
        matches!(self, Self::Board(_))
    }

    /// The symbols that were named, or else the likeliest.
    #[inline]
    fn symbols(&self) -> &Symbols {
        match self {
            Self::Pair(symbols) | Self::Board(Some(symbols)) => symbols,
            Self::Matrix { .. } | Self::Board(None) => &Symbols::DIGITS,
        }
    }

    /// The likeliest dark and lit character.
    #[inline]
    pub(crate) fn spelling(&self) -> [char; 2] {
        self.symbols().chars
    }

    /// The character that starts `text`, as [`cell`](Self::cell) takes it, and its bytes.
    #[inline]
    pub(crate) fn first_symbol(&self, text: &[u8]) -> Option<(char, usize)> {
        match self {
            Self::Board(Some(symbols)) => symbols.cluster_at(text).or_else(|| first_symbol(text)),
            _ => first_symbol(text),
        }
    }

    /// Each character of a word, with its bytes.
    pub(crate) fn symbols_of<'a>(
        &'a self,
        word: &'a [u8],
    ) -> impl Iterator<Item = (Range<usize>, char)> + 'a {
        let mut offset = 0;
        std::iter::from_fn(move || {
            let (char, len) = self.first_symbol(&word[offset..])?;
            offset += len;
            Some((offset - len..offset, char))
        })
    }

    #[inline]
    pub(crate) fn cell(&self, char: char) -> Option<Cell> {
        let [dark, lit] = self.spelling();
        match (char, self) {
            _ if char == dark => Some(Cell::Dark),
            _ if char == lit => Some(Cell::Lit),
            ('.' | '-', Self::Board(None)) => Some(Cell::Dark),
            ('#' | '*' | 'x' | 'X', Self::Board(None)) => Some(Cell::Lit),
            (HOLE, Self::Board(_)) => Some(Cell::Hole),
            _ => match (same_letter(char, dark), same_letter(char, lit)) {
                (true, false) => Some(Cell::Dark),
                (false, true) => Some(Cell::Lit),
                _ => None,
            },
        }
    }

    /// The one cell that a word of several characters spells out, such as `1.0` or `True`.
    #[inline]
    pub(crate) fn spelled_out(&self, word: &[u8]) -> Option<Cell> {
        if word.len() < 2 || self.spelling() != ['0', '1'] {
            return None;
        }
        let is_one_of =
            |names: [&str; 3]| names.iter().any(|name| word.eq_ignore_ascii_case(name.as_bytes()));
        match word {
            // On a board it may as well be a lit cell and a dark one.
            b"1." if *self == Self::Board(None) => None,
            [b'1', rest @ ..] => is_whole(rest).then_some(Cell::Lit),
            [b'-', b'0', rest @ ..] if self.is_matrix() || !rest.is_empty() => {
                is_whole(rest).then_some(Cell::Dark)
            }
            [b'0', rest @ ..] => is_whole(rest).then_some(Cell::Dark),
            _ if is_one_of(["true", "np.true_", "numpy.true_"]) => Some(Cell::Lit),
            _ if is_one_of(["false", "np.false_", "numpy.false_"]) => Some(Cell::Dark),
            _ => None,
        }
    }

    /// How many cells a word is, if it is nothing else.
    pub(crate) fn count_cells(&self, word: &[u8]) -> Option<usize> {
        if self.spelled_out(word).is_some() {
            return Some(1);
        }
        let cells = self
            .symbols_of(word)
            .try_fold(0, |count, (_, char)| self.cell(char).map(|_| count + 1));
        cells.or_else(|| (self.is_mod2() && is_odd(word).is_some()).then_some(1))
    }

    /// What may help where a symbol is unknown.
    pub(crate) fn advice(&self) -> Option<Advice> {
        match self {
            Self::Board(Some(_)) => Some(Advice::CheckSymbols),
            Self::Board(None) => Some(Advice::NameSymbols),
            Self::Pair(_) | Self::Matrix { .. } => None,
        }
    }

    /// The error for the bytes `word`, which are not all cells.
    #[cold]
    pub(crate) fn unknown(&self, line: Line<'_>, word: Range<usize>) -> Error {
        let text = &line.text[word.clone()];
        let foreign = self.symbols_of(text).find(|&(_, char)| self.cell(char).is_none());
        let span = foreign.map_or(0..text.len(), |(span, _)| span);
        let span = word.start + span.start..word.start + span.end;
        let [dark, lit] = [false, true].map(|is_lit| self.symbols().shown(is_lit));
        let expected = match self {
            Self::Board(None) => "a cell (lit: 1 # * x X, dark: 0 . -, hole: _)".to_owned(),
            Self::Matrix { is_mod2: true } if is_odd(text).is_none() => "a whole number".to_owned(),
            _ => format!("`{dark}` or `{lit}`"),
        };
        let is_cut_off =
            ["...", "…", "⋮", "⋯"].iter().any(|dots| text.starts_with(dots.as_bytes()));
        match self {
            _ if text.contains(&b'&') || text.ends_with(br"\\") => {
                line.expected(span, expected).with_help(LATEX_HELP)
            }
            Self::Pair(_) | Self::Board(_) => {
                self.advice().into_iter().fold(line.expected(span, expected), Error::with_help)
            }
            Self::Matrix { .. } if is_cut_off => line.expected(word, expected).with_help(
                "`...` marks a printout that was cut off; save it whole, as with numpy.savetxt",
            ),
            Self::Matrix { is_mod2: true } if is_odd(text).is_some() => line.expected(span, expected).with_help(
                "digits side by side are cells; write a column of numbers in brackets, as `[[12], [3]]`",
            ),
            // A number is shown whole, and an unspaced row by the character at fault.
            Self::Matrix { .. } if span.start > word.start + 1 => line.expected(span, expected),
            Self::Matrix { .. } => line.expected(word, expected),
        }
    }
}

/// Whether what follows a float's first digit leaves its value alone, as `.00e+00` does.
fn is_whole(rest: &[u8]) -> bool {
    if !matches!(rest.first(), None | Some(b'.' | b'e' | b'E')) {
        return false;
    }
    let zeros = |digits: &[u8]| digits.iter().all(|&digit| digit == b'0');
    let split = rest.iter().position(|byte| byte.eq_ignore_ascii_case(&b'e'));
    let (fraction, exponent) = rest.split_at(split.unwrap_or(rest.len()));
    let no_fraction = fraction.is_empty() || fraction.strip_prefix(b".").is_some_and(zeros);
    no_fraction
        && match exponent {
            [] => true,
            [_, b'+' | b'-', digits @ ..] => !digits.is_empty() && zeros(digits),
            // Without a point or a sign, `1e0` may as well be a mistyped row.
            [_, digits @ ..] => !fraction.is_empty() && !digits.is_empty() && zeros(digits),
        }
}
