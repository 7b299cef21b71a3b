//! A line of numbers above the first grid that is not its first row: a size, a count, or `n,k,d`.

use super::dialect::width_of;
use super::scanner::Scanner;
use crate::cells::alphabet::Alphabet;
use crate::error::{Error, Result};
use crate::note::Advice;
use crate::text::lines::Line;

/// A first line of a board's input that may be no row.
pub(super) struct Preamble {
    /// The cause to give, should the board go wrong by this line number.
    refusal: Error,
    blames_up_to: usize,
    /// Its one number, if that may count the boards of a pack.
    count: Option<usize>,
}

impl Preamble {
    pub(super) fn explain(&self, error: Error) -> Error {
        let is_early = error.place().is_some_and(|place| place.line <= self.blames_up_to);
        if is_early { self.refusal.clone() } else { error }
    }

    /// For a line such as `10` that was read as a row: what it would count, and that refusal.
    pub(super) fn into_count(self) -> Option<(usize, Error)> {
        Some((self.count?, self.refusal))
    }
}

impl Scanner<'_> {
    /// Looks at the first line of a board, or of a pack, and at the line below.
    pub(super) fn board_preamble(&mut self, alphabet: &Alphabet) -> Result<Option<Preamble>> {
        let Some(numbers) = numbers_of(self.rows.lines.line()) else { return Ok(None) };
        let (own, is_pack) = (width_of(self.rows.lines.line(), alphabet), self.rows.pack.is_some());
        let Some(below) = self.rows.lines.line_below()? else { return Ok(None) };
        let (width, words) = (width_of(below, alphabet), below.words().take(2).count());
        let blames_up_to =
            if own.is_some() && (own == width || width.is_none()) { 0 } else { below.number };
        // `210` above `012` is a row of three values, and so is `1 2` above `0 1`.
        let is_digits = |count: usize| {
            count > 9 && count.ilog10() as usize + 1 == below.text.trim_ascii().len()
        };
        let is_size = match numbers[..] {
            [side] => !is_pack && width == Some(side),
            [2, 2] => width == Some(2),
            [rows, cols] => {
                rows.min(cols) > 0
                    && (width == Some(cols) || width == Some(rows))
                    && (width != Some(2) || words == 1)
            }
            _ => false,
        };
        let count = match numbers[..] {
            [count] if is_pack && (own.is_some() || !is_digits(count)) => Some(count),
            _ => None,
        };
        let line = self.rows.lines.line();
        let refusal = match count {
            Some(_) => line
                .refused("expected a board, found what may be the count of the boards")
                .with_help("a pack needs no count line; remove it"),
            None if is_size => line
                .refused("expected a row of the board, found its size")
                .with_help(Advice::ReadAsJudge),
            None => return Ok(None),
        };
        Ok(Some(Preamble { refusal, blames_up_to, count }))
    }

    /// Refuses a code's length, dimension and distance above rows of that length.
    pub(super) fn check_code_parameters(&mut self, alphabet: &Alphabet) -> Result<()> {
        let Some(&[n, k, d]) = numbers_of(self.rows.lines.line()).as_deref() else { return Ok(()) };
        let Some(below) = self.rows.lines.line_below()? else { return Ok(()) };
        // Above three separated entries, it is a row like them.
        if n < 3
            || k.max(d) > n
            || width_of(below, alphabet) != Some(n)
            || (n == 3 && below.words().count() > 1)
        {
            return Ok(());
        }
        let message = "expected a row, found what may be a code's `n,k,d`: its length, dimension and distance";
        Err(self.rows.lines.line().refused(message).with_help("remove this line"))
    }
}

/// The whole numbers that a short line consists of, if there are at most three.
fn numbers_of(line: Line<'_>) -> Option<Vec<usize>> {
    let number = |word: &[u8]| match word {
        [b'0', _, ..] | [b'+', ..] => None,
        _ => str::from_utf8(word).ok().filter(|word| word.len() < 10)?.parse().ok(),
    };
    let numbers: Vec<_> =
        line.words().take(4).map(|word| number(&line.text[word.span])).collect::<Option<_>>()?;
    (1..=3).contains(&numbers.len()).then_some(numbers)
}
