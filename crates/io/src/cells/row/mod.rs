//! Reading one row token by token, whichever separators, quotes and bars it has.
//!
//! - The same separator stands between every two cells of a row, or none does. A bar may stand anywhere.
//! - A field may be empty only if its whole column is.
//! - Quotes hold one cell, or the whole row.

mod gap;
mod value;

use std::ops::Range;

use gf2::formats::is_odd;

use self::gap::Gap;
use super::alphabet::{Alphabet, Cell};
use super::grid::{Bars, Grid, Layout, Separator};
use super::numbers::{INDEX_HELP, LargeEntries, are_separated};
use super::token::{Kind, Token};
use crate::error::{Error, Place, Result};
use crate::note::Advice;
use crate::text::lines::Line;
use crate::words::counted;

const EMPTY_HELP: &str = "a field may be empty only if its whole row or column is";

/// A row that is being read into a grid, token by token.
#[derive(Default)]
pub(crate) struct Row {
    width: usize,
    /// The next field, counting empty ones.
    field: usize,
    gap: Gap,
    layout: Layout,
    bars: Bars,
    /// The width at which the open quote began.
    quote: Option<usize>,
    is_quoted_whole: bool,
    /// Whether a word of several digits is one number, once that has been asked.
    has_numbers: Option<bool>,
    /// Whether it ends at its bracket alone, wherever its lines do.
    may_wrap: bool,
    /// Whether a bar stands before its first cell.
    is_framed: bool,
}

impl Row {
    pub(crate) fn width(&self) -> usize {
        self.width
    }

    pub(crate) fn separator(&self) -> Option<Separator> {
        self.layout.separator
    }

    /// Whether a quote is open.
    pub(crate) fn is_in_quotes(&self) -> bool {
        self.quote.is_some()
    }

    /// Whether one pair of quotes held several cells, and so the whole row.
    pub(crate) fn is_quoted_whole(&self) -> bool {
        self.is_quoted_whole
    }

    /// A row inside brackets, which starts at the byte `offset`.
    pub(crate) fn in_list(offset: usize, may_wrap: bool) -> Self {
        let gap = Gap { start: offset, ..Gap::default() };
        let layout = Layout { is_bracketed: true, ..Layout::default() };
        Self { gap, layout, may_wrap, ..Self::default() }
    }

    /// Goes on with the row on the next line.
    pub(crate) fn wrap(&mut self) {
        (self.gap.start, self.gap.is_wrapped, self.may_wrap) = (0, true, true);
    }

    pub(crate) fn has_wrapped(&self) -> bool {
        self.may_wrap
    }

    /// Takes the bytes `entry`, which are like `np.int64(1)`, by their `value`.
    pub(crate) fn take_scalar(
        &mut self,
        entry: Range<usize>,
        value: Range<usize>,
        line: Line<'_>,
        grid: &mut Grid,
    ) -> Result<()> {
        let before = self.width;
        self.has_numbers = Some(true);
        self.take_word(value, line, grid)?;
        self.gap.start = entry.end;
        if self.width == before + 1 { Ok(()) } else { Err(line.expected(entry, "one cell")) }
    }

    /// Takes any token but a bracket.
    #[inline]
    pub(crate) fn take(&mut self, token: Token, line: Line<'_>, grid: &mut Grid) -> Result<()> {
        match token.kind {
            Kind::Word => return self.take_word(token.span, line, grid),
            Kind::Quote => return self.take_quote(token.span, line),
            Kind::Space => self.gap.spaces += 1,
            Kind::Tab => self.gap.tabs += 1,
            Kind::Comma => self.gap.commas += 1,
            Kind::Semicolon => self.gap.semicolons += 1,
            Kind::Bar => self.gap.bars += 1,
            Kind::Open(_) | Kind::Close(_) => {}
        }
        Ok(())
    }

    fn take_quote(&mut self, span: Range<usize>, line: Line<'_>) -> Result<()> {
        match self.quote.take().map(|start| (start, self.width - start)) {
            None => self.quote = Some(self.width),
            Some((_, 0)) => self.gap.empty_quotes += 1,
            Some((_, 1)) => {}
            Some((0, _)) => self.is_quoted_whole = true,
            Some((_, count)) => {
                let message = format!("expected one cell between quotes, found {count}");
                return Err(line.error(span, message));
            }
        }
        Ok(())
    }

    fn take_word(&mut self, word: Range<usize>, line: Line<'_>, grid: &mut Grid) -> Result<()> {
        let text = &line.text[word.clone()];
        // Nearly every word of a matrix is one digit, which needs no alphabet.
        if let [digit @ (b'0' | b'1')] = *text
            && grid.alphabet.is_matrix()
        {
            let cell = if digit == b'1' { Cell::Lit } else { Cell::Dark };
            if grid.spell(cell, digit.into()).is_ok() {
                return self.take_cell(cell, word, line, grid);
            }
        }
        if !matches!(text, b"0" | b"1") {
            if let Some(cell) = self.spelled_out(&word, line, grid) {
                self.layout.spelled_out += 1;
                return self.take_cell(cell, word, line, grid);
            }
            if grid.values.is_some() && text == b"=" {
                self.gap.bars = 1;
                return Ok(());
            }
            if grid.values.as_ref().is_some_and(|all| self.is_value(&word, line, !all.is_empty())) {
                return self.take_value(word, line, grid);
            }
            if grid.alphabet.is_matrix()
                && self.is_number(&word, line, grid)
                && let Some(is_odd) = is_odd(text)
            {
                LargeEntries::add(
                    &mut grid.large_entries,
                    line,
                    word.clone(),
                    [grid.nrows, self.width],
                );
                let is_no_index = self.width > 0 || self.may_wrap || grid.alphabet.is_mod2();
                self.has_numbers = self.has_numbers.or(is_no_index.then_some(true));
                let cell = if is_odd { Cell::Lit } else { Cell::Dark };
                return self.take_cell(cell, word, line, grid);
            }
        }
        let mut span = word.start..word.start;
        while span.end < word.end
            && let Some((char, len)) = grid.alphabet.first_symbol(&line.text[span.end..word.end])
        {
            span = span.end..span.end + len;
            let Some(cell) = grid.alphabet.cell(char) else {
                return Err(grid.alphabet.unknown(line, word));
            };
            if let Err(known) = grid.spell(cell, char) {
                let help = "a board uses one lit and one dark symbol";
                let state = if cell == Cell::Lit { "lit" } else { "dark" };
                let expected = format!("`{known}` for a {state} cell, as before");
                return Err(line
                    .expected(span, expected)
                    .with_help(help)
                    .with_more_help(Advice::NameSymbols));
            }
            self.take_cell(cell, span.clone(), line, grid)?;
        }
        Ok(())
    }

    /// The cell that the bytes `word` spell out. On a board, `1.` does so only among others.
    #[inline]
    fn spelled_out(&self, word: &Range<usize>, line: Line<'_>, grid: &Grid) -> Option<Cell> {
        let text = &line.text[word.clone()];
        let is_among_others = || {
            self.has_numbers.is_some()
                || self.layout.spelled_out > 0
                || are_separated(line, word.start, true, true) && !line.text.contains(&b'|')
        };
        let is_float =
            || text == b"1." && grid.alphabet == Alphabet::Board(None) && is_among_others();
        grid.alphabet.spelled_out(text).or_else(|| is_float().then_some(Cell::Lit))
    }

    /// Whether the bytes `word` would be one number, and not a run of cells with or without a slip.
    fn is_number(&mut self, word: &Range<usize>, line: Line<'_>, grid: &Grid) -> bool {
        let (is_mod2, is_bracketed) = (grid.alphabet.is_mod2(), self.layout.is_bracketed);
        match line.text[word.clone()] {
            [_] | [b'-' | b'+', ..] | [_, b'.', ..] => true,
            [b'0', ..] => false,
            // A string in a list is a row.
            _ if is_bracketed && self.quote.is_some() => false,
            _ if is_mod2 && grid.ncols == Some(1) => true,
            ref text
                if is_mod2 && is_bracketed && text.iter().any(|digit| !b"01eE".contains(digit)) =>
            {
                true
            }
            _ => *self.has_numbers.get_or_insert_with(|| {
                let is_parted = self.width > 0
                    && !matches!(
                        self.gap.separator().or(self.layout.separator),
                        None | Some(Separator::Nothing)
                    );
                let is_listed = self.may_wrap
                    && (self.gap.is_wrapped || line.text[word.end..].starts_with(b","));
                is_parted
                    || (is_mod2 && is_listed)
                    || line.text[word.clone()].contains(&b'.')
                    || are_separated(line, word.start, is_bracketed, is_mod2)
            }),
        }
    }

    #[inline]
    fn take_cell(
        &mut self,
        cell: Cell,
        span: Range<usize>,
        line: Line<'_>,
        grid: &mut Grid,
    ) -> Result<()> {
        if self.is_quoted_whole {
            return Err(line.expected(span, "the row to end after its cells in quotes"));
        }
        let empty = if self.width == 0 { self.lead(&span, line) } else { self.part(&span, line)? };
        self.layout.has_blank |= empty > 0;
        if empty > 0 || !grid.empty_fields.is_empty() {
            self.match_empty_fields(empty, &span, line, grid)?;
        }
        if grid.ncols == Some(self.width) {
            if let Some(error) = filled_below(self.field, line, grid) {
                return Err(error);
            }
            let error = self.too_long(span, line, &grid.alphabet);
            // pandas prints the column numbers further in than the index.
            let is_below_header = grid.nrows == 1 && grid.first_layout.indent > self.layout.indent;
            let may_be_index = is_below_header && (self.width <= 2 || grid.alphabet.is_mod2());
            return Err(if may_be_index { error.with_help(INDEX_HELP) } else { error });
        }
        grid.push(cell);
        (self.width, self.field) = (self.width + 1, self.field + empty + 1);
        self.gap = Gap { start: span.end, ..Gap::default() };
        Ok(())
    }

    /// Reads the gap before the first cell, and returns its empty fields.
    fn lead(&mut self, cell: &Range<usize>, line: Line<'_>) -> usize {
        self.is_framed = self.gap.bars > 0;
        if !self.layout.is_bracketed && !self.is_framed {
            self.layout.indent = self.gap.spaces + self.gap.tabs;
        }
        // Tabs indent a row, unless it is a spreadsheet's: tabs split it too, or it has one cell.
        if self.gap.tabs > 0 {
            let is_split = |rest: &[u8]| rest.is_empty() || rest.contains(&b'\t');
            if self.layout.is_bracketed || !is_split(line.text[cell.end..].trim_ascii_end()) {
                self.gap.tabs = 0;
            }
        }
        self.gap.empty_fields(0)
    }

    /// Reads the gap between two cells, and returns its empty fields.
    #[inline]
    fn part(&mut self, cell: &Range<usize>, line: Line<'_>) -> Result<usize> {
        if self.gap.bars > 0 {
            self.bars.add(self.width);
        }
        if let Some(found) = self.gap.separator() {
            let expected = *self.layout.separator.get_or_insert(found);
            if found != expected {
                let message = match (expected, found) {
                    (Separator::Nothing, _) => format!(
                        "found {} in a row whose cells have nothing between them",
                        found.name()
                    ),
                    (_, Separator::Nothing) => format!(
                        "expected {} between every two cells, found two side by side",
                        expected.name()
                    ),
                    _ => format!(
                        "expected {} between every two cells, found {}",
                        expected.name(),
                        found.name()
                    ),
                };
                let help = "write each row on a line of its own, with one separator or none";
                return Err(line.error(self.gap.start..cell.start, message).with_help(help));
            }
            if found == Separator::Space {
                let (widest, spaces) = (self.layout.widest_gap, self.gap.spaces);
                // Numbers of different lengths are padded to line up.
                self.layout.has_blank |= widest > 0
                    && widest != spaces
                    && self.has_numbers != Some(true)
                    && !self.layout.is_bracketed;
                self.layout.widest_gap = widest.max(spaces);
            }
        }
        Ok(self.gap.empty_fields(1))
    }

    /// Records the first row's empty fields, and holds the other rows to them.
    fn match_empty_fields(
        &self,
        empty: usize,
        cell: &Range<usize>,
        line: Line<'_>,
        grid: &mut Grid,
    ) -> Result<()> {
        let known = &mut grid.empty_fields;
        if grid.nrows == 0 {
            if empty > 0 {
                known.resize(self.field);
                known.extend(std::iter::repeat_n(true, empty));
                self.place_gap(cell.start, line, grid);
            }
            return Ok(());
        }
        let is_known = |field| field < known.len() && known.get(field);
        let error = if !(self.field..self.field + empty).all(is_known) {
            line.error(self.gap.start..cell.start, "expected a cell, found an empty field")
        } else if is_known(self.field + empty) {
            let error = filled_below(self.field + empty, line, grid);
            return Err(error.unwrap_or_else(|| {
                line.expected(cell.clone(), "an empty field, as in the first row")
            }));
        } else {
            return Ok(());
        };
        Err(error.with_help(EMPTY_HELP))
    }

    /// Remembers the first empty field of the first row, which ends at the byte `end`.
    fn place_gap(&self, end: usize, line: Line<'_>, grid: &mut Grid) {
        let place = || Place::within(line.number, line.text, self.gap.start..end);
        grid.first_empty.get_or_insert_with(|| (self.field, place()));
    }

    #[cold]
    fn too_long(&self, cell: Range<usize>, line: Line<'_>, alphabet: &Alphabet) -> Error {
        let rest = line.tokens_from(cell.start);
        let rest = rest.take_while(|token| !matches!(token.kind, Kind::Close(_)));
        let words = rest.filter(|token| token.kind == Kind::Word);
        let extra = words.map(|word| alphabet.count_cells(&line.text[word.span]).unwrap_or(1));
        let found = self.width + extra.sum::<usize>();
        line.error(cell, wrong_width(self.width, found))
    }

    /// Ends the row at the bytes `end`.
    pub(crate) fn finish(
        mut self,
        end: Range<usize>,
        line: Line<'_>,
        grid: &mut Grid,
    ) -> Result<()> {
        if self.quote.is_some() {
            return Err(line.expected(end, "a closing quote"));
        }
        match grid.ncols {
            Some(ncols) if ncols != self.width => {
                Err(line.error(end, wrong_width(ncols, self.width)))
            }
            None if self.width == 0 && grid.alphabet.is_matrix() => Err(line
                .expected(end, "a cell")
                .with_help("a matrix of no cells is written as its size, such as `0 3`")),
            None if self.width == 0 => Err(line.expected(end, "a cell")),
            // With a size given, earlier rows have left the grid, and a header is a row too many.
            _ if self.layout.spelled_out == self.width
                && !self.layout.is_bracketed
                && grid.lit.len() > self.width
                && grid.has_only_column_numbers() =>
            {
                let message = "expected digits, as in the row above, which may be column numbers";
                Err(line.error(0..end.start, message).with_help(INDEX_HELP))
            }
            _ if grid.nrows == grid.most_rows => Err(line.error(
                end,
                format_args!(
                    "expected the list of rows to end after {}",
                    counted(grid.nrows, "row")
                ),
            )),
            _ => {
                let ends_in_separator = self
                    .gap
                    .separator()
                    .is_some_and(|last| self.layout.separator.is_none_or(|own| own == last));
                if grid.nrows == 0
                    && !self.layout.is_bracketed
                    && ends_in_separator
                    && self.gap.commas + self.gap.semicolons + self.gap.tabs > 0
                {
                    self.place_gap(end.start, line, grid);
                }
                let Gap { commas, semicolons, tabs, bars, empty_quotes, spaces, .. } = self.gap;
                self.layout.is_padded = spaces > 0 && bars == 0;
                self.layout.has_blank |= match self.layout.is_bracketed {
                    // A list may end in a comma.
                    true => commas + semicolons > 1 || empty_quotes > 0,
                    false => {
                        commas + semicolons + tabs + empty_quotes > 0
                            || bars != usize::from(self.is_framed)
                    }
                };
                grid.has_halves |= self.bars.part_halves(self.width);
                grid.end_row(self.width, self.layout, line.number);
                Ok(())
            }
        }
    }
}

/// The error for a cell in `field`, if that is where the first row, which gets the blame, has its first gap.
#[cold]
fn filled_below(field: usize, line: Line<'_>, grid: &Grid) -> Option<Error> {
    let (_, place) = grid.first_empty.as_ref().filter(|(first, _)| *first == field)?;
    let message = format!(
        "expected a cell, found an empty field; line {} has a cell in its column",
        line.number
    );
    let error = Error::new(line.file, Some(place.clone()), message).with_help(EMPTY_HELP);
    Some(if field == 0 { error.with_more_help(INDEX_HELP) } else { error })
}

pub(crate) fn wrong_width(expected: usize, found: usize) -> String {
    format!("expected a row of {}, found {found}", counted(expected, "cell"))
}
