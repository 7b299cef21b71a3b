//! Lines above the data: titles to skip, or rows that were mistyped.
//!
//! Every reader has the same rule: a line with a letter is a title, unless it looks like the data
//! that the reader expects.
//!
//! Above a grid, that is a line as wide as the first row, of which half is cells, or which has only
//! one foreign letter, or which is a row with a label or a remark. The first row comes later, so
//! each doubtful line is remembered by its width, along with the error that it would be.

use std::collections::BTreeMap;
use std::ops::Range;

use memchr::memmem;

use super::alphabet::{Alphabet, Cell};
use super::grid::{Grid, Layout, Separator};
use super::numbers::INDEX_HELP;
use super::symbols::same_letter;
use super::token::Kind;
use crate::error::{Error, Result};
use crate::quote::chars;
use crate::text::lines::Line;

/// What programs write in place of a missing value. In a row, these stand where a cell would.
const MISSING: &str = "NA N/A <NA> NaN inf None null #N/A #REF! #VALUE! #DIV/0! #NAME? #NUM!";
/// What an index column is called.
const INDEX_NAMES: &str = "index idx id Unnamed:";

/// The title rule. `is_data` says whether a line that has a letter is data, perhaps mistyped.
#[inline]
pub(crate) fn is_title(line: &[u8], is_data: impl FnOnce() -> bool) -> bool {
    has_letter(line) && !is_data()
}

/// Whether a line has a letter, in any script or code page.
fn has_letter(line: &[u8]) -> bool {
    let (mut undecoded, mut digits) = (0, 0);
    for (_, char) in chars(line) {
        if char.is_alphabetic() {
            return true;
        }
        undecoded += usize::from(char == char::REPLACEMENT_CHARACTER);
        digits += usize::from(char.is_ascii_graphic());
    }
    // One such byte after a row is a Latin-1 space; a title in a Korean code page is mostly those.
    undecoded > digits + 1
}

/// The first word that is not cells, unless the line is a row of numbers whatever their values.
pub(crate) fn foreign_word(line: Line<'_>, alphabet: &Alphabet) -> Option<Range<usize>> {
    let is_foreign = |word: &Range<usize>| alphabet.count_cells(&line.text[word.clone()]).is_none();
    let is_float = |word: &[u8]| {
        word.contains(&b'.') && str::from_utf8(word).is_ok_and(|word| word.parse::<f64>().is_ok())
    };
    let mut foreign = line.words().map(|word| word.span).filter(is_foreign);
    let first = foreign.next()?;
    let are_floats =
        is_float(&line.text[first.clone()]) && foreign.all(|word| is_float(&line.text[word]));
    (!are_floats).then_some(first)
}

/// Whether a line is a row of `width` cells, perhaps mistyped.
pub(crate) fn is_like_row(line: Line<'_>, alphabet: &Alphabet, width: usize) -> bool {
    let shape = Shape::of(line, alphabet);
    foreign_word(line, alphabet).is_none()
        || (shape.chars.all == width && shape.is_like_row(shape.chars))
}

/// Whether a line that has a letter may be a mistyped row of this grid, below its other rows.
pub(crate) fn check_below_rows(line: Line<'_>, foreign: Range<usize>, grid: &Grid) -> Result<()> {
    let Shape { chars, fields, .. } = Shape::of(line, &grid.alphabet);
    // A slip may also add a character, or take the place of two.
    if (fields.all == 1 || fields.all == chars.all)
        && 2 * chars.cells > chars.all
        && grid.ncols.is_some_and(|ncols| ncols.abs_diff(chars.all) <= 1)
    {
        return Err(grid.alphabet.unknown(line, foreign));
    }
    let mut titles = Titles::default();
    titles.add(line, foreign, &grid.alphabet);
    titles.check_first_row(grid)
}

/// What a doubtful line would be, above a first row of a certain width.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Doubt {
    Row,
    /// A row, but only if spaces split the first row too: `Board 1` is no row above `10`.
    SpacedRow,
    /// The header of a table with an index column, if tabs split the table or else if they do not.
    Header {
        has_tabs: bool,
    },
}

/// The lines that were skipped above a grid.
#[derive(Default)]
pub(crate) struct Titles {
    doubts: BTreeMap<(Doubt, usize), Error>,
    /// The first line that looks like an unspaced row, whatever the width of the others.
    row_like: Option<Error>,
    /// The spaces before the last header that has nothing else to show its index column.
    header_indent: Option<usize>,
    /// Whether the last line has a bar, as the header of a Markdown table does.
    pub(crate) ends_with_bars: bool,
    /// The characters of the last line, if it is one word.
    last_word: Option<usize>,
    /// The first line that is one word as long as the one above, as in a board of other symbols.
    pub(crate) grid_like: Option<Error>,
}

impl Titles {
    /// Takes a line whose bytes `foreign` are not cells.
    pub(crate) fn add(&mut self, line: Line<'_>, foreign: Range<usize>, alphabet: &Alphabet) {
        let shape = Shape::of(line, alphabet);
        let mistyped = || alphabet.unknown(line, foreign.clone());
        self.ends_with_bars = line.text.contains(&b'|');
        // A label such as `H =` has its rows below it.
        if shape.chars.cells == 0 && line.text.trim_ascii_end().ends_with(b"=") {
            return;
        }
        let word = (shape.fields.all == 1).then_some(shape.chars.all);
        if word.is_some() && std::mem::replace(&mut self.last_word, word) == word {
            self.grid_like.get_or_insert_with(mistyped);
        }
        let mut doubt = |doubt, width| {
            self.doubts.entry((doubt, width)).or_insert_with(mistyped);
        };
        let like_row = |count| shape.is_like_row(count);
        if like_row(shape.chars) {
            doubt(Doubt::Row, shape.chars.all);
        }
        // A lone name such as `x1` heads a column; only by its characters can it be a row.
        let is_lone_name = (shape.fields.all, shape.numbered_names) == (1, 1);
        if like_row(shape.fields) && !is_lone_name {
            let is_plain = shape.is_delimited || 2 * shape.fields.cells > shape.fields.all;
            doubt(if is_plain { Doubt::Row } else { Doubt::SpacedRow }, shape.fields.all);
        }
        let with_empty_fields = Count { all: shape.delimiters + 1, ..shape.fields };
        if shape.is_delimited && shape.fields.cells > 0 && like_row(with_empty_fields) {
            doubt(Doubt::Row, with_empty_fields.all);
        }
        if like_row(shape.chars) && shape.chars.all > 2 && shape.fields.all == 1 {
            self.row_like.get_or_insert_with(mistyped);
        }
        for width in labelled_rows(line, alphabet) {
            let help = "a row has no label or remark beside it; put that on a line above";
            let error = || line.expected(foreign.clone(), "cells alone").with_help(help);
            self.doubts.entry((Doubt::Row, width)).or_insert_with(error);
        }
        if let Some(Header { width, has_tabs, indent }) = Header::of(line, &shape) {
            self.header_indent = indent;
            let message = "expected cells alone, found the header of a table with an index column";
            let error = || line.error(0..line.text.len(), message).with_help(INDEX_HELP);
            self.doubts.entry((Doubt::Header { has_tabs }, width)).or_insert_with(error);
        }
    }

    /// The error for a line that looks like a row, for when no row follows it.
    pub(crate) fn row_like(&self) -> Option<Error> {
        self.row_like.clone()
    }

    /// Fails if a title was a mistyped row of this grid, whose first row has been read.
    #[inline]
    pub(crate) fn check_first_row(&self, grid: &Grid) -> Result<()> {
        let is_spaced = matches!(grid.first_layout.separator, None | Some(Separator::Space));
        self.check(Doubt::Row, grid)?;
        if is_spaced { self.check(Doubt::SpacedRow, grid) } else { Ok(()) }
    }

    /// Fails if this whole grid has an index column.
    #[inline]
    pub(crate) fn check_index(&self, grid: &Grid) -> Result<()> {
        let Some(ncols) = grid.ncols.filter(|_| !self.doubts.is_empty()) else { return Ok(()) };
        let counts_up = ncols > 0 && grid.has_row_numbers();
        let Layout { separator, indent, is_bracketed, .. } = grid.first_layout;
        // A title is indented with its rows, and a header past their index.
        let is_table = separator != Some(Separator::Nothing)
            && !is_bracketed
            && self.header_indent.is_none_or(|header| header > indent + 1);
        if counts_up && is_table && grid.empty_fields.is_empty() {
            return self.check(Doubt::Header { has_tabs: separator == Some(Separator::Tab) }, grid);
        }
        Ok(())
    }

    fn check(&self, doubt: Doubt, grid: &Grid) -> Result<()> {
        let help = "this line is as wide as the first row, so it is not skipped as a title";
        match grid.ncols.and_then(|ncols| self.doubts.get(&(doubt, ncols))) {
            Some(error) => Err(error.clone().with_help(help)),
            None => Ok(()),
        }
    }
}

/// The widths of the rows that a line starts and ends with, as `1 0 1 # first` and `H = 101` do.
fn labelled_rows(line: Line<'_>, alphabet: &Alphabet) -> impl Iterator<Item = usize> {
    let (mut first, mut last) = (None, Run::default());
    for word in line.words().map(|word| &line.text[word.span]) {
        if !last.extend(word, alphabet) {
            first.get_or_insert(last);
            last = Run { follows_name: !matches!(word, [.., b'=' | b':']), ..Run::default() };
        }
    }
    first.into_iter().chain([last]).filter(Run::is_like_row).map(|run| run.cells)
}

/// Words in a row that are all cells.
#[derive(Clone, Copy, Default)]
struct Run {
    words: usize,
    cells: usize,
    /// Whether a word comes before it, other than a label's `=` or `:`.
    follows_name: bool,
    has_digits: bool,
    has_drawn_dark: bool,
    has_drawn_lit: bool,
}

impl Run {
    /// Adds a word if it goes with those so far, and says whether it did.
    fn extend(&mut self, word: &[u8], alphabet: &Alphabet) -> bool {
        let Some(cells) = alphabet.count_cells(word) else { return false };
        let is_number = alphabet.is_matrix() || word.iter().all(u8::is_ascii_digit);
        // Neither the `1-1` of a level nor the `#` of a remark continues a row of digits.
        if !is_number && (self.has_digits || word.iter().any(u8::is_ascii_digit)) {
            return false;
        }
        let has = |cell| !is_number && chars(word).any(|(_, it)| alphabet.cell(it) == Some(cell));
        self.has_drawn_dark |= has(Cell::Dark);
        self.has_drawn_lit |= has(Cell::Lit);
        self.has_digits |= is_number;
        (self.words, self.cells) = (self.words + 1, self.cells + cells);
        true
    }

    /// Numbering and ornament are not: `Level 101`, `10 presses`, `### Easy`, `--- Hard ---`.
    fn is_like_row(&self) -> bool {
        let is_drawn = self.has_drawn_dark || self.has_drawn_lit;
        let is_ornament =
            is_drawn && (self.has_digits || self.has_drawn_dark != self.has_drawn_lit);
        !is_ornament && (self.words > 1 || (self.cells > 2 && !self.follows_name))
    }
}

/// A line of column names that leaves room for an index column.
struct Header {
    /// The width of the rows below it, with their index.
    width: usize,
    has_tabs: bool,
    /// The spaces before it, if they are all that marks the index column.
    indent: Option<usize>,
}

impl Header {
    fn of(line: Line<'_>, shape: &Shape) -> Option<Self> {
        let first = line.tokens_from(0).find(|token| !matches!(token.kind, Kind::Quote))?;
        let (names, text) = (shape.fields.all, line.text.trim_ascii());
        // R leaves the corner out, and so does a table that is copied from a web page.
        let is_list = match shape.is_delimited {
            true => names == shape.delimiters + 1 && !text.contains(&b' '),
            false => [&b"  "[..], b"\" \""]
                .iter()
                .any(|gap| memmem::find_iter(text, gap).count() + 1 >= names),
        };
        let (width, indent) = match first.kind {
            Kind::Word if is_one_of(INDEX_NAMES, &line.text[first.span]) => (names, None),
            Kind::Word if is_list && names > 1 => (names + 1, None),
            Kind::Space => {
                let spaces = line.tokens_from(0).take_while(|token| token.kind == Kind::Space);
                (names + 1, Some(spaces.count()))
            }
            kind if kind.is_filler() => (names + 1, None),
            _ => return None,
        };
        Some(Self { width, has_tabs: line.text.trim_ascii_end().contains(&b'\t'), indent })
    }
}

/// Whether a program wrote `word` in place of a value.
pub(crate) fn is_missing(word: &[u8]) -> bool {
    is_one_of(MISSING, word)
}

/// Whether `word` is among these names, which spaces split, in either letter case.
pub(crate) fn is_one_of(names: &str, word: &[u8]) -> bool {
    names.split(' ').any(|name| word.eq_ignore_ascii_case(name.as_bytes()))
}

#[derive(Clone, Copy, Default)]
struct Count {
    all: usize,
    cells: usize,
}

impl Count {
    fn add(&mut self, is_cell: bool) {
        (self.all, self.cells) = (self.all + 1, self.cells + usize::from(is_cell));
    }
}

/// A line measured as a row would be: by its characters, and by its fields that are not empty.
#[derive(Default)]
struct Shape {
    chars: Count,
    fields: Count,
    /// Whether commas, semicolons or tabs split the fields, so that spaces do not.
    is_delimited: bool,
    delimiters: usize,
    letter: Option<char>,
    has_other_letters: bool,
    /// Words like `x1`, of which a header such as `x1,x2,x3` is made.
    numbered_names: usize,
}

impl Shape {
    fn of(line: Line<'_>, alphabet: &Alphabet) -> Self {
        let is_delimited = line.text.trim_ascii().iter().any(|byte| b",;\t".contains(byte));
        let mut shape = Self { is_delimited, ..Self::default() };
        let mut starts_field = true;
        for token in line.tokens_from(0) {
            match token.kind {
                Kind::Word => {
                    shape.add_word(&line.text[token.span], starts_field, alphabet);
                    starts_field = !is_delimited;
                }
                Kind::Comma | Kind::Semicolon | Kind::Tab => {
                    (shape.delimiters, starts_field) = (shape.delimiters + 1, true);
                }
                _ => {}
            }
        }
        shape
    }

    fn add_word(&mut self, word: &[u8], starts_field: bool, alphabet: &Alphabet) {
        // Above a board, `1.0` is more likely a version.
        let is_cell = alphabet.count_cells(word) == Some(1)
            && (alphabet.is_matrix() || word.len() == 1 || !word.contains(&b'.'));
        if starts_field {
            self.fields.add(is_cell || is_missing(word));
        }
        if is_cell {
            return self.chars.add(true);
        }
        let is_numbered = matches!(word, [first, .., b'0'..=b'9'] if first.is_ascii_alphabetic());
        self.numbered_names += usize::from(is_numbered);
        for (_, char) in alphabet.symbols_of(word) {
            let cell = alphabet.cell(char);
            self.chars.add(cell.is_some());
            if cell.is_none() && char.is_alphabetic() {
                self.has_other_letters |= !same_letter(*self.letter.get_or_insert(char), char);
            }
        }
    }

    fn is_like_row(&self, count: Count) -> bool {
        2 * count.cells >= count.all || self.has_one_letter()
    }

    fn has_one_letter(&self) -> bool {
        let is_header = self.fields.all > 1 && self.numbered_names == self.fields.all;
        self.letter.is_some() && !self.has_other_letters && !is_header
    }
}
