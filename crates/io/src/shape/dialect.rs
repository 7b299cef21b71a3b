//! What looks close to a grid and is not read, refused by its name.

use std::ops::Range;

use memchr::memmem;

use crate::cells::alphabet::{Alphabet, LATEX_HELP};
use crate::cells::token::Kind;
use crate::error::{Error, Result};
use crate::text::lines::Line;

/// The start of a heading that is looked at.
const LONGEST_HEADING: usize = 1 << 10;
/// What names a field or a ring if its order follows, in lower case and without `_{(`.
const FIELDS: [&str; 5] = ["gf", "finitefield", "zmod", "integers", "\\mathbb{f}"];
/// Likewise in a sentence. Alone, `F_3` and `Z_4` may be the names of columns.
const HEADING_FIELDS: [&str; 8] = [
    "over f",
    "𝔽",
    "galois field",
    "field of size",
    "field of order",
    "field with",
    "field: f",
    "]_",
];
/// What names a ring in a sentence, or else the group that a binary code's blocks are shifted in.
const HEADING_RINGS: [&str; 7] = ["over z/", "over z", "ℤ/", "ℤ", "z/", "mod", "modulo"];
/// What shows that such a group is meant.
const GROUP_WORDS: [&str; 7] = ["circulant", "shift", " x z", "×z", "× z", "×ℤ", "× ℤ"];
const OTHER_ALPHABETS: [&str; 4] = ["ternary", "quaternary", "nonbinary", "non-binary"];
/// The types that Octave saves as something else than their rows.
const OCTAVE_TYPES: [&str; 4] = ["diagonal", "permutation", "sparse", "range"];

/// Refuses a wrapper that names another field, in which the same digits mean something else.
pub(super) fn check_field(line: Line<'_>, part: Range<usize>) -> Result<()> {
    let names = FIELDS.iter().chain(&["order"]);
    other_field(line, part, names).map_or(Ok(()), Err)
}

/// Refuses a title that says that the lines below it are not the rows of a grid over GF(2).
pub(crate) fn check_heading(line: Line<'_>, alphabet: &Alphabet) -> Result<()> {
    let part = 0..line.text.len().min(LONGEST_HEADING);
    if memmem::find(&line.text[part.clone()], br"\begin{").is_some() {
        return Err(line.refused("expected rows of cells, found LaTeX").with_help(LATEX_HELP));
    }
    if !alphabet.is_matrix() && !line.text.starts_with(b"# type:") {
        return check_bar_row(line, alphabet);
    }
    let text = String::from_utf8_lossy(&line.text[part.clone()]).to_ascii_lowercase();
    if let Some(kind) = text
        .strip_prefix("# type: ")
        .filter(|kind| OCTAVE_TYPES.iter().any(|name| kind.contains(name)))
    {
        let error = line.refused(format_args!(
            "Octave saves a {} in a short form, which is not read",
            kind.trim()
        ));
        return Err(error.with_help("save `full(double(A))` in its place"));
    }
    // A binary code is often described by the field that it was made from.
    let is_affirmed =
        |(at, _): (usize, &str)| !text[..at].trim_end_matches([' ', '-']).ends_with("non");
    if text.contains("gf(2)") || text.match_indices("binary").any(is_affirmed) {
        return Ok(());
    }
    let alphabets = OTHER_ALPHABETS.iter().find_map(|word| {
        let start = memmem::find(&line.text[part.clone()].to_ascii_lowercase(), word.as_bytes())?;
        Some(not_binary(line, start..start + word.len()))
    });
    let is_of_group = GROUP_WORDS.iter().any(|word| text.contains(word));
    let rings = HEADING_RINGS.iter().filter(|_| !is_of_group);
    let other = other_field(line, part, FIELDS.iter().chain(&HEADING_FIELDS).chain(rings));
    let help = "if the entries are binary all the same, say `binary` in this line, or remove it";
    other.or(alphabets).map_or(Ok(()), |error| Err(error.with_help(help)))
}

fn other_field<'n>(
    line: Line<'_>,
    part: Range<usize>,
    names: impl Iterator<Item = &'n &'n str>,
) -> Option<Error> {
    const SUBSCRIPTS: [&str; 10] = ["₀", "₁", "₂", "₃", "₄", "₅", "₆", "₇", "₈", "₉"];
    let text = line.text[part.clone()].to_ascii_lowercase();
    let found =
        names.flat_map(|name| memmem::find_iter(&text, name).map(move |start| (start, name)));
    found
        .filter(|&(start, name)| {
            name.starts_with(']') || start == 0 || !text[start - 1].is_ascii_alphanumeric()
        })
        .find_map(|(start, name)| {
            let gap = text[start + name.len()..]
                .iter()
                .take_while(|byte| b" =_({[".contains(byte))
                .count();
            // In `GF([[0110]])` the digits are a row, not an order.
            let opened =
                text[start + name.len()..][..gap].iter().filter(|byte| b"({[".contains(byte));
            if opened.count() > 1 {
                return None;
            }
            let (mut end, mut order) = (start + name.len() + gap, String::new());
            loop {
                let subscript =
                    SUBSCRIPTS.iter().position(|digit| text[end..].starts_with(digit.as_bytes()));
                let (char, len) = match (text.get(end), subscript) {
                    (_, Some(digit)) => (b'0' + digit as u8, 3),
                    (Some(&byte @ (b'0'..=b'9' | b'^' | b'*')), _)
                        if !order.is_empty() || byte.is_ascii_digit() =>
                    {
                        (byte, 1)
                    }
                    _ => break,
                };
                order.push(char.into());
                end += len;
            }
            end += usize::from(
                gap > 0
                    && matches!(text.get(end), Some(b')' | b'}'))
                    && text[start..end].contains(&b'('),
            );
            let is_other = !matches!(&*order, "" | "0" | "1" | "2" | "2^1" | "2**1");
            is_other.then(|| not_binary(line, part.start + start..part.start + end))
        })
}

fn not_binary(line: Line<'_>, name: Range<usize>) -> Error {
    line.expected(name, "a matrix over GF(2)")
}

/// Refuses a title that has a board such as `110|011|101` in it, or is one with a slip.
fn check_bar_row(line: Line<'_>, alphabet: &Alphabet) -> Result<()> {
    let is_board = |chunk: &[u8]| {
        let mut groups = chunk.split(|&byte| byte == b'|').filter(|group| !group.is_empty());
        let Some(last) = groups.next_back() else { return false };
        let is_cell = |(_, char): &(_, char)| alphabet.cell(*char).is_some();
        groups.next().is_some()
            && last.len() > 1
            && 3 * alphabet.symbols_of(chunk).filter(is_cell).count()
                > 2 * chunk.iter().filter(|&&byte| byte != b'|').count()
    };
    match line.text.contains(&b'|')
        && line.text.split(|byte| b" \t,;:=\"'".contains(byte)).any(is_board)
    {
        true => Err(line
            .refused("expected a title or a board, found rows between bars with other text")
            .with_help("put a title on a line of its own")),
        false => Ok(()),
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
pub(super) fn width_of(line: Line<'_>, alphabet: &Alphabet) -> Option<usize> {
    let marks = line.marks_from(0).take_while(|mark| !matches!(mark.kind, Kind::Close(_)));
    marks
        .filter(|mark| mark.kind == Kind::Word)
        .map(|word| alphabet.count_cells(&line.text[word.span]))
        .sum()
}
