//! Which characters and words are cells.

use std::ops::Range;
use std::str::FromStr;

use super::token::Kind;
use crate::error::Error;
use crate::note::Advice;
use crate::quote::chars;
use crate::text::lines::Line;

/// What marks a place on a board that has no light and no button.
const HOLE: char = '_';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cell {
    Dark,
    Lit,
    Hole,
}

/// The characters for a dark and a lit cell. Case matters only if it alone tells them apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symbols {
    dark: char,
    lit: char,
}

impl Symbols {
    pub(crate) const DIGITS: Self = Self::new('0', '1');

    /// Two different characters that are not punctuation.
    pub(crate) const fn new(dark: char, lit: char) -> Self {
        Self { dark, lit }
    }

    #[inline]
    fn cell(self, char: char) -> Option<Cell> {
        match char {
            _ if char == self.dark => Some(Cell::Dark),
            _ if char == self.lit => Some(Cell::Lit),
            _ => match (same_letter(char, self.dark), same_letter(char, self.lit)) {
                (true, false) => Some(Cell::Dark),
                (false, true) => Some(Cell::Lit),
                _ => None,
            },
        }
    }
}

/// Reads the dark character and then the lit one, such as `#O`.
impl FromStr for Symbols {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let [dark, lit] = text.chars().collect::<Vec<_>>()[..] else {
            return Err("expected two characters, the dark one and then the lit one");
        };
        let is_usable = |char: char| {
            Kind::of(char) == Kind::Word
                && !char.is_control()
                && char != char::REPLACEMENT_CHARACTER
        };
        if dark == lit {
            Err("the dark and the lit character must differ")
        } else if is_usable(dark) && is_usable(lit) {
            Ok(Self { dark, lit })
        } else {
            Err("spaces, separators, bars, quotes and brackets cannot be cells")
        }
    }
}

/// Whether two characters differ in case at most.
#[inline]
pub(crate) fn same_letter(a: char, b: char) -> bool {
    if a.is_ascii() && b.is_ascii() {
        return a.eq_ignore_ascii_case(&b);
    }
    a.to_lowercase().eq(b.to_lowercase())
}

/// The cells of one kind of input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Alphabet {
    /// Two symbols and nothing else, as a judge has it.
    Pair(Symbols),
    /// `0` and `1`, also as floats and as truth values.
    Matrix,
    /// Holes, and the symbols that were named or else any of the usual ones.
    Board(Option<Symbols>),
}

impl Alphabet {
    /// The likeliest dark and lit character.
    pub(crate) fn spelling(self) -> [char; 2] {
        match self {
            Self::Pair(symbols) | Self::Board(Some(symbols)) => [symbols.dark, symbols.lit],
            Self::Matrix | Self::Board(None) => ['0', '1'],
        }
    }

    #[inline]
    pub(crate) fn cell(self, char: char) -> Option<Cell> {
        let hole = (char == HOLE).then_some(Cell::Hole);
        match self {
            Self::Pair(symbols) => symbols.cell(char),
            Self::Matrix => Symbols::DIGITS.cell(char),
            Self::Board(Some(symbols)) => symbols.cell(char).or(hole),
            Self::Board(None) => match char {
                '0' | '.' | '-' => Some(Cell::Dark),
                '1' | '#' | '*' | 'x' | 'X' => Some(Cell::Lit),
                _ => hole,
            },
        }
    }

    /// The one cell that a word of several characters spells out, such as `1.0` or `True`.
    #[inline]
    pub(crate) fn spelled_out(self, word: &[u8]) -> Option<Cell> {
        if self != Self::Matrix || word.len() < 2 {
            return None;
        }
        match word {
            _ if word.eq_ignore_ascii_case(b"true") => Some(Cell::Lit),
            _ if word.eq_ignore_ascii_case(b"false") => Some(Cell::Dark),
            [b'1', rest @ ..] if is_whole(rest) => Some(Cell::Lit),
            [b'-', b'0', rest @ ..] | [b'0', rest @ ..] if is_whole(rest) => Some(Cell::Dark),
            _ => None,
        }
    }

    /// How many cells a word is, if it is nothing else.
    pub(crate) fn count_cells(self, word: &[u8]) -> Option<usize> {
        if self.spelled_out(word).is_some() {
            return Some(1);
        }
        chars(word).try_fold(0, |count, (_, char)| self.cell(char).map(|_| count + 1))
    }

    /// The error for the bytes `word`, which are not all cells.
    #[cold]
    pub(crate) fn unknown(self, line: Line<'_>, word: Range<usize>) -> Error {
        let text = &line.text[word.clone()];
        let foreign = chars(text).find(|&(_, char)| self.cell(char).is_none());
        let span = foreign.map_or(0..text.len(), |(span, _)| span);
        let span = word.start + span.start..word.start + span.end;
        let [dark, lit] = self.spelling();
        let ellipses = ["...", "…", "⋮", "⋯"];
        match self {
            Self::Pair(_) => line.expected(span, format_args!("`{dark}` or `{lit}`")),
            Self::Board(Some(_)) => line
                .expected(span, format_args!("`{dark}` or `{lit}`"))
                .with_help(Advice::CheckSymbols),
            Self::Board(None) => line
                .expected(span, "a cell (lit: 1 # * x X, dark: 0 . -, hole: _)")
                .with_help(Advice::NameSymbols),
            Self::Matrix if ellipses.iter().any(|dots| text.starts_with(dots.as_bytes())) => {
                line.expected(word, "`0` or `1`").with_help(
                    "`...` marks a printout that was cut off; save it whole, as with numpy.savetxt",
                )
            }
            // A number is shown whole, and an unspaced row by the character at fault.
            Self::Matrix if span.start > word.start + 1 => line.expected(span, "`0` or `1`"),
            Self::Matrix => line.expected(word, "`0` or `1`"),
        }
    }
}

/// Whether what follows a float's first digit leaves its value alone, as `.00e+00` does.
fn is_whole(rest: &[u8]) -> bool {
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
