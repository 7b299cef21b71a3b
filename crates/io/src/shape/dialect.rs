//! What looks close to a grid and is not read, refused by its name.

use std::ops::Range;

use gf2::formats::other_field;
use memchr::memmem;

use super::scanner::Scanner;
use crate::cells::alphabet::{Alphabet, LATEX_HELP};
use crate::cells::token::Kind;
use crate::error::{Error, Result};
use crate::note::IS_BINARY;
use crate::quote::shortened;
use crate::text::lines::Line;

/// The types that Octave saves as something else than their rows.
const OCTAVE_TYPES: [&str; 4] = ["diagonal", "permutation", "sparse", "range"];

/// The error for the bytes `part` of a line, if they name another field than GF(2).
pub(super) fn field_error(line: Line<'_>, part: Range<usize>) -> Option<Error> {
    let name = other_field(&line.text[part.clone()])?;
    Some(line.expected(part.start + name.start..part.start + name.end, "a matrix over GF(2)"))
}

/// Refuses a wrapper that names another field, in which the same digits mean something else.
pub(super) fn check_field(line: Line<'_>, part: Range<usize>) -> Result<()> {
    field_error(line, part).map_or(Ok(()), Err)
}

impl Scanner<'_> {
    /// Refuses the current line, a title, if it says that what follows is no grid over GF(2).
    pub(crate) fn check_heading(&self, alphabet: &Alphabet) -> Result<()> {
        let line = self.rows.lines.line();
        if memmem::find(line.text, br"\begin{").is_some() {
            return Err(line.refused("expected rows of cells, found LaTeX").with_help(LATEX_HELP));
        }
        let is_short_form = |kind: &&str| OCTAVE_TYPES.iter().any(|name| kind.contains(name));
        let kind = line.text.strip_prefix(b"# type: ").and_then(|kind| str::from_utf8(kind).ok());
        if let Some(kind) = kind.filter(is_short_form) {
            let kind = shortened(kind.trim().as_bytes());
            let message = format!("Octave saves a {kind} in a short form, which is not read");
            return Err(line.refused(message).with_help("save `full(double(A))` in its place"));
        }
        let field = alphabet.is_matrix().then(|| field_error(line, 0..line.text.len()));
        self.doubt(field.flatten(), IS_BINARY)
    }
}

/// If a line is like `|---|:-:|`: its dashes, and whether every field has three or a colon.
pub(super) fn table_rule(line: Line<'_>) -> Option<(usize, bool)> {
    let text = line.text.trim_ascii();
    if !text.iter().all(|byte| b"|-: +".contains(byte)) || !text.contains(&b'|') {
        return None;
    }
    let dashes = |text: &[u8]| text.iter().filter(|&&byte| byte == b'-').count();
    let mut fields = text.split(|byte| b"|+".contains(byte)).filter(|field| !field.is_empty());
    Some((dashes(text), fields.all(|field| dashes(field) > 2 || field.contains(&b':'))))
}

pub(super) fn markdown_table(rule: Line<'_>) -> Error {
    rule.refused("expected a row, found the rule of a Markdown table").with_help(
        "the line above a rule may be a header or a row; remove the rule, and any header",
    )
}

/// Whether a line opens or closes a Markdown fence.
pub(super) fn is_fence(line: &[u8]) -> bool {
    let line = line.trim_ascii();
    let marks = line.iter().take_while(|&byte| b"`~".contains(byte) && *byte == line[0]).count();
    marks >= 3
        && line[marks..]
            .trim_ascii()
            .iter()
            .all(|byte| byte.is_ascii_alphanumeric() || b"-+_,;".contains(byte))
}

/// The cells of a line that has nothing else, up to its first closing bracket.
pub(crate) fn width_of(line: Line<'_>, alphabet: &Alphabet) -> Option<usize> {
    let marks = line.marks_from(0).take_while(|mark| !matches!(mark.kind, Kind::Close(_)));
    marks
        .filter(|mark| mark.kind == Kind::Word)
        .map(|word| alphabet.count_cells(&line.text[word.span]))
        .sum()
}
