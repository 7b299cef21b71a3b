//! Telling a matrix's format from its first lines.
//!
//! MatrixMarket has its banner, and SMS a letter after its size. An alist opens with two lines of two numbers, as a plain matrix of
//! two columns does, but its next two lines are as long as the first one says. Only the empty
//! alist, `0 0` twice, is also a plain matrix, and it is taken for that.

use gf2::formats::is_odd;

use super::dialect::is_fence;
use super::format::Format;
use crate::cells::title::has_letter;
use crate::cells::token::is_separator;

/// The first lines of an input.
pub(crate) struct Head<'a>(pub(crate) &'a [u8]);

/// What a line is, at a glance.
enum Line {
    Blank,
    Banner,
    /// After `%`, and after `#`.
    Comment,
    Remark,
    /// Like `3 4 M`.
    SmsSize,
    /// Like `1 2 -3`, which only an entry of SMS is.
    Entry,
    Title,
    /// Its numbers, or `None` if it has anything else.
    Data(Option<Vec<u64>>),
}

impl Head<'_> {
    /// The bytes that are looked at: pages of titles, and no more than one read brings.
    pub(crate) const LEN: usize = 1 << 13;

    /// The lines that are not blank. The last may be cut off.
    fn lines(&self) -> impl Iterator<Item = Line> {
        self.0
            .split(|&byte| byte == b'\n')
            .map(Line::of)
            .filter(|line| !matches!(line, Line::Blank))
    }

    pub(crate) fn format(&self) -> Format {
        let lines = self.lines().filter(|line| !matches!(line, Line::Remark));
        let mut lines = lines.skip_while(|line| matches!(line, Line::Title | Line::Comment));
        let Some(first) = lines.next() else { return Format::Plain };
        match first {
            Line::Banner => Format::MatrixMarket,
            // Above anything but an entry, it is a title.
            Line::SmsSize if lines.next().is_none_or(|line| line.is_entry()) => Format::Sms,
            Line::SmsSize => Format::Plain,
            _ if self.is_alist(first, lines).unwrap_or(false) => Format::Alist,
            _ => Format::Plain,
        }
    }

    fn is_alist(&self, first: Line, mut lines: impl Iterator<Item = Line>) -> Option<bool> {
        let sizes: [u64; 2] = first.numbers()?.try_into().ok()?;
        let heaviest: [u64; 2] = lines.next()?.numbers()?.try_into().ok()?;
        let heaviest = heaviest[0].max(heaviest[1]);
        let weights: Vec<_> = lines.map_while(Line::numbers).take(2).collect();

        let mut found = weights.iter();
        let has_line = |&size: &u64| {
            let fits = |line: &Vec<u64>| line.len() as u64 == size && line[0] <= heaviest;
            size == 0 || found.next().is_some_and(fits)
        };
        let is_exact = sizes != [0, 0] && sizes.iter().all(has_line);
        // A damaged alist is better told what is wrong with it as an alist.
        let is_wide = weights.iter().any(|line| line.len() > 2);
        Some(is_exact || (is_wide && (heaviest > 1 || self.0.len() == Self::LEN)))
    }

    /// How many lines are to be skipped above a file in this format, not counting blank ones.
    pub(crate) fn titles(&self, format: Format) -> usize {
        for (count, line) in self.lines().enumerate() {
            match (line, format) {
                (Line::Comment, Format::MatrixMarket) => return count,
                (Line::Title | Line::Comment | Line::Remark, _) => {}
                // Without its banner, a line of words is more likely that banner mistyped.
                (Line::Data(_) | Line::Entry, Format::MatrixMarket) => break,
                _ => return count,
            }
        }
        0
    }
}

impl Line {
    fn of(bytes: &[u8]) -> Self {
        if is_fence(bytes) {
            return Self::Blank;
        }
        let whole = String::from_utf8_lossy(bytes);
        let line = whole.split('#').next().unwrap_or_default();
        let words = line.split(is_separator);
        let mut words = words.filter(|word| !word.is_empty()).peekable();
        let Some(first) = words.peek() else {
            return if line.len() < whole.len() { Self::Remark } else { Self::Blank };
        };
        if is_meant_as_banner(&whole) {
            Self::Banner
        } else if first.starts_with('%') {
            Self::Comment
        } else {
            let words: Vec<_> = words.collect();
            match words[..] {
                [rows, cols, "M" | "m" | "I" | "i" | "R" | "r" | "P" | "p"]
                    if number(rows).and(number(cols)).is_some() =>
                {
                    Self::SmsSize
                }
                [row, col, value]
                    if number(row).and(number(col)).is_some()
                        && number(value).is_none()
                        && is_odd(value.as_bytes()).is_some() =>
                {
                    Self::Entry
                }
                _ if has_letter(line.as_bytes()) => Self::Title,
                _ => Self::Data(words.into_iter().map(number).collect()),
            }
        }
    }

    /// Whether it is a row, a column and a value, or `0 0 0`.
    fn is_entry(&self) -> bool {
        match self {
            Self::Data(Some(numbers)) => matches!(numbers[..], [(1..), (1..), _] | [0, 0, 0]),
            line => matches!(line, Self::Entry),
        }
    }

    fn numbers(self) -> Option<Vec<u64>> {
        if let Self::Data(numbers) = self { numbers } else { None }
    }
}

/// A mistyped banner counts too: skipped as a title, it would leave its entries to pass for rows.
fn is_meant_as_banner(line: &str) -> bool {
    let marks = line.chars().filter(|&char| !is_separator(char));
    let marks = marks.collect::<String>().to_ascii_lowercase();
    let has_layout = marks.contains("matrixcoordinate") || marks.contains("matrixarray");
    let is_marked = marks.starts_with('%') || marks.contains("matrixmarket");
    marks.starts_with("%%matrixmarket") || (has_layout && is_marked)
}

/// A word such as `011` is a row of cells. One of any size is a number, for the reader to refuse.
fn number(word: &str) -> Option<u64> {
    let is_padded = word.len() > 1 && word.starts_with('0');
    let is_number = !is_padded && word.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| word.parse().unwrap_or(u64::MAX))
}
