//! A line of numbers above the first grid that is not its first row: a size, a count, or `n,k,d`.

use super::dialect::width_of;
use super::scanner::Scanner;
use crate::cells::alphabet::Alphabet;
use crate::cells::token::Kind;
use crate::error::Result;
use crate::text::lines::Line;

/// What the first line of a board's input is.
#[derive(Clone, Copy)]
pub(super) enum Preamble {
    Row,
    /// A row such as `10`, unless it counts the boards of a pack.
    RowOrCount(usize),
    Count(usize),
    /// `ROWS COLS`, or the side of a square.
    Size,
}

impl Scanner<'_> {
    /// Looks at the current line, and at the line below.
    pub(super) fn preamble(&mut self, alphabet: &Alphabet) -> Result<Preamble> {
        let line = self.rows.lines.line();
        let Some(numbers) = sizes_of(line) else { return Ok(Preamble::Row) };
        if numbers == [1, 1] {
            let is_size = self.is_above_one_cell(alphabet)?;
            return Ok(if is_size { Preamble::Size } else { Preamble::Row });
        }
        let (is_row, number, len) = (is_row(line, alphabet), line.number, line.text.len());
        let own = width_of(line, alphabet);
        let Some(below) = self.rows.lines.line_below()? else { return Ok(Preamble::Row) };
        let is_above_size = sizes_of(below).is_some() && !self::is_row(below, alphabet);
        // Above a blank line, a row may be a board of its own, and one number may count such boards.
        let is_adjacent = below.number == number + 1;
        let width = width_of(below, alphabet).filter(|&width| {
            if is_row {
                Some(width) != own && is_adjacent
            } else {
                is_adjacent || numbers.len() == 2
            }
        });
        let is_alike = !is_row && (len, numbers.len()) == (below.text.len(), below.words().count());
        Ok(match numbers[..] {
            // `210` above `012` is a row of three values, and so is `1 2` above `0 1`.
            [(10..)] | [1, 2] if is_alike => Preamble::Row,
            [count] if is_above_size => Preamble::Count(count),
            _ if width.is_some_and(|width| numbers.contains(&width)) => Preamble::Size,
            [count] if is_row => Preamble::RowOrCount(count),
            [count] => Preamble::Count(count),
            _ => Preamble::Row,
        })
    }

    /// Whether the current line, `1 1`, is the size of the one cell below it, and not a row.
    pub(super) fn is_above_one_cell(&mut self, alphabet: &Alphabet) -> Result<bool> {
        let (is_pack, number) = (self.rows.pack.is_some(), self.rows.lines.number());
        let is_bare = self.rows.lines.line().text.len() == "1 1".len();
        Ok(self.rows.lines.line_below()?.is_some_and(|below| {
            // Beside a `1` alone, a space or a comma may be a dark cell that was left blank.
            let has_blank = below
                .tokens_from(0)
                .take_while(|it| !matches!(it.kind, Kind::Open(_)))
                .any(|it| it.kind.is_filler() && it.kind != Kind::Quote);
            let is_one = below.words().any(|word| below.text[word.span] == *b"1");
            width_of(below, alphabet) == Some(1)
                && (!is_one || (is_bare && !has_blank))
                && (!is_pack || below.number == number + 1)
        }))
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

/// Whether a line is cells side by side, or single ones with separators.
fn is_row(line: Line<'_>, alphabet: &Alphabet) -> bool {
    let (words, has_bar) = (line.words().count(), line.text.contains(&b'|'));
    width_of(line, alphabet).is_some_and(|width| words == 1 || words == width || has_bar)
}

/// The one or two positive numbers that a line without brackets consists of.
pub(super) fn sizes_of(line: Line<'_>) -> Option<Vec<usize>> {
    let is_bare = || line.marks_from(0).all(|mark| mark.kind == Kind::Word);
    numbers_of(line).filter(|numbers| numbers.len() <= 2 && !numbers.contains(&0) && is_bare())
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
