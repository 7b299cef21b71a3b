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
        ];
        // An array has no coordinates, so it cannot do without values.
        let values = keyword(lines, &fields[usize::from(is_array)..])?;
        let symmetries = [
            ("general", (false, false)),
            ("symmetric", (true, false)),
            ("skew-symmetric", (true, true)),
        ];
        let (is_symmetric, is_skew) = keyword(lines, &symmetries[..if is_vector { 1 } else { 3 }])?;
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
        check_comment(lines)?;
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
        check_comment(lines)?;
    }
    Ok(false)
}

/// Refuses a comment that names another field or ring, in which the values mean something else.
fn check_comment(lines: &Lines) -> Result<(), ReadError> {
    let line = lines.rest();
    let is_mark = |byte: &&u8| !byte.is_ascii_whitespace() && **byte != b'%';
    let marks = lines.text(&line).iter().filter(is_mark).map(u8::to_ascii_lowercase);
    // Only its start matters, and a comment may be of any length.
    let comment: Vec<u8> = marks.take(32).collect();
    match field_order(&comment) {
        None | Some(b"2" | b"2^1") => Ok(()),
        Some(_) => Err(lines.expected(&line, "a matrix over GF(2)")),
    }
}

/// The order of the field that a comment, in lower case and without its spaces, starts by naming.
fn field_order(comment: &[u8]) -> Option<&[u8]> {
    const LABELS: [&str; 6] = ["field:", "field=", "field", "ring:", "over", "matrixover"];
    const NAMES: [&str; 9] = ["gf(", "z(", "gf", "f_", "f(", "f", "z_", "z/", "z"];
    /// Without a label, the other names may as well be those of matrices.
    const PLAIN_NAMES: usize = 2;

    fn after<'a>(text: &'a [u8], starts: &[&str]) -> Option<&'a [u8]> {
        starts.iter().find_map(|start| text.strip_prefix(start.as_bytes()))
    }
    let order = match after(comment, &LABELS) {
        Some(name) => after(name, &NAMES)?,
        None => after(comment, &NAMES[..PLAIN_NAMES])?,
    };
    let len = order.iter().take_while(|byte| b"0123456789^*".contains(byte)).count();
    order.first().is_some_and(u8::is_ascii_digit).then(|| &order[..len])
}
