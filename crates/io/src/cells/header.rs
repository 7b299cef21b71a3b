//! The header of a table with an index column, whose row numbers would pass for cells.

use memchr::memmem;

use super::grid::{Grid, Layout, Separator};
use super::title::is_one_of;
use super::token::Kind;
use crate::text::lines::Line;

/// What an index column is called.
const INDEX_NAMES: &str = "index idx id Unnamed:";

/// Whether the first column of a whole grid counts its rows, and a line names all the others.
pub(crate) fn names_all_but_index(line: Line<'_>, grid: &Grid) -> bool {
    let Layout { separator, indent, is_bracketed, .. } = grid.first_layout;
    let is_table = separator != Some(Separator::Nothing)
        && !is_bracketed
        && grid.empty_fields.is_empty()
        && line.text.trim_ascii_end().contains(&b'\t') == (separator == Some(Separator::Tab));
    is_table && grid.ncols > Some(0) && grid.has_row_numbers() && width(line, indent) == grid.ncols
}

/// The width of the rows, with their index, that a line would head if they are so far indented.
fn width(line: Line<'_>, indent: usize) -> Option<usize> {
    let text = line.text.trim_ascii();
    let is_delimiter = |byte: &u8| b",;\t".contains(byte);
    let has_name = |text| Line { text, ..line }.words().next().is_some();
    // R leaves the corner out, and so does a table that is copied from a web page.
    let (names, is_list) = if text.iter().any(is_delimiter) {
        let fields = || text.split(is_delimiter);
        let names = fields().filter(|&field| has_name(field)).count();
        (names, names == fields().count() && !text.contains(&b' '))
    } else {
        let names = line.words().count();
        let parts_names = |gap: &str| memmem::find_iter(text, gap).count() + 1 >= names;
        (names, parts_names("  ") || parts_names("\" \""))
    };
    let first = line.tokens_from(0).find(|token| token.kind != Kind::Quote)?;
    let spaces = line.tokens_from(0).take_while(|token| token.kind == Kind::Space).count();
    match first.kind {
        Kind::Word if is_one_of(INDEX_NAMES, &line.text[first.span]) => Some(names),
        Kind::Word => (is_list && names > 1).then_some(names + 1),
        // A title is indented with its rows, and a header past their index.
        Kind::Space => (spaces > indent + 1).then_some(names + 1),
        kind => kind.is_filler().then_some(names + 1),
    }
}
