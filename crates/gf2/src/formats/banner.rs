//! The lines of a MatrixMarket file that start with `%`: its banner and its comments.

use super::error::ReadError;
use super::lines::Lines;

const BANNER: &str = "the banner `%%MatrixMarket`";

/// What the first line says of the rest.
#[derive(Clone, Copy)]
pub(super) struct Banner {
    /// Whether the file gives one size, and one index for each entry.
    pub(super) is_vector: bool,
    pub(super) is_array: bool,
    pub(super) values: Values,
    /// Skew symmetry too, since `-1 = 1`.
    pub(super) is_symmetric: bool,
    /// Whether the diagonal is zero, and left out.
    pub(super) is_skew: bool,
}

/// What stands for an entry.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Values {
    /// Nothing: every entry that is listed is 1.
    Pattern,
    Unsigned,
    Signed,
    /// Two signed numbers.
    Complex,
}

impl Banner {
    pub(super) fn read(lines: &mut Lines) -> Result<Self, ReadError> {
        find_banner(lines)?;
        let is_vector = keyword(lines, &[("matrix", false), ("vector", true)])?;
        let is_array = keyword(lines, &[("coordinate", false), ("array", true)])?;
        let fields = [
            ("pattern", Values::Pattern),
            ("integer", Values::Signed),
            ("unsigned-integer", Values::Unsigned),
            ("real", Values::Signed),
            ("double", Values::Signed),
            ("complex", Values::Complex),
        ];
        let may_be_complex = lines.allows_complex() && !is_array && !is_vector;
        // An array has no coordinates, so it cannot do without values.
        let values =
            keyword(lines, &fields[usize::from(is_array)..5 + usize::from(may_be_complex)])?;
        let is_general = is_vector || values == Values::Complex;
        let symmetries = [
            ("general", (false, false)),
            ("symmetric", (true, false)),
            ("skew-symmetric", (true, true)),
        ];
        let (is_symmetric, is_skew) =
            keyword(lines, &symmetries[..if is_general { 1 } else { 3 }])?;
        lines.end_line("the symmetry")?;
        Ok(Self { is_vector, is_array, values, is_symmetric, is_skew })
    }
}

/// Moves past the banner's first word.
fn find_banner(lines: &mut Lines) -> Result<(), ReadError> {
    while lines.advance()? {
        let line = lines.rest();
        if lines.peek() != b'%' {
            return Err(lines.expected(&line, BANNER));
        }
        if is_banner(lines.text(&line)) {
            lines.word();
            return Ok(());
        }
        lines.check_comment(lines.rest())?;
    }
    Err(lines.ended(BANNER))
}

fn is_banner(line: &[u8]) -> bool {
    let word = line.split(u8::is_ascii_whitespace).next().unwrap_or_default();
    word.eq_ignore_ascii_case(b"%%MatrixMarket") || word.eq_ignore_ascii_case(b"%MatrixMarket")
}

/// Takes one of these words, in either letter case.
fn keyword<T: Copy>(lines: &mut Lines, choices: &[(&str, T)]) -> Result<T, ReadError> {
    let word = lines.word();
    let is_it = |(name, _): &&(&str, T)| lines.text(&word).eq_ignore_ascii_case(name.as_bytes());
    choices.iter().find(is_it).map(|&(_, meaning)| meaning).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|(name, _)| format!("`{name}`")).collect();
        lines.expected(&word, names.join(" or "))
    })
}

/// Moves to the next line that is neither blank nor a comment. False at the end of the input.
#[inline]
pub(super) fn next_data_line(lines: &mut Lines) -> Result<bool, ReadError> {
    while lines.advance()? {
        if lines.peek() != b'%' {
            return Ok(true);
        }
        lines.check_comment(lines.rest())?;
    }
    Ok(false)
}
