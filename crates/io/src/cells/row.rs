//! The cells of one row in any dress, and the rules on what may stand between them.
//!
//! Bars aside, every two cells of a row have the same separator or none. A field may be empty only
//! if its whole column is. Quotes hold one cell or the whole row.

use std::ops::Range;

use super::alphabet::{Alphabet, Cell};
use super::grid::{Grid, Layout, Separator};
use super::token::{Kind, Token};
use crate::error::{Error, Result};
use crate::note::Advice;
use crate::quote::{chars, counted};
use crate::text::lines::Line;

pub(crate) const INDEX_HELP: &str =
    "if the table has an index column or a header, save it without: `index=False, header=False`";
const EMPTY_HELP: &str = "a field may be empty only if its whole row or column is";

/// The punctuation since the last cell.
#[derive(Clone, Copy, Default)]
struct Gap {
    start: usize,
    spaces: usize,
    tabs: usize,
    commas: usize,
    semicolons: usize,
    bars: usize,
    empty_quotes: usize,
    is_wrapped: bool,
}

impl Gap {
    /// The separator that this gap is, unless it goes with any.
    #[inline]
    fn separator(&self) -> Option<Separator> {
        match self {
            Self { semicolons: 1.., .. } => Some(Separator::Semicolon),
            Self { commas: 1.., .. } => Some(Separator::Comma),
            Self { bars: 1.., .. } | Self { is_wrapped: true, .. } => None,
            Self { tabs: 1.., .. } => Some(Separator::Tab),
            Self { spaces: 1.., .. } => Some(Separator::Space),
            _ => Some(Separator::Nothing),
        }
    }

    /// The empty fields in this gap, of whose separators `needed` are there to part two cells.
    #[inline]
    fn empty_fields(&self, needed: usize) -> usize {
        let tabs = if self.is_wrapped { 0 } else { self.tabs };
        match self.commas + self.semicolons {
            0 => {
                tabs.saturating_sub(needed).max(self.bars.saturating_sub(1)).max(self.empty_quotes)
            }
            marks => marks - needed,
        }
    }
}

/// A row that is being read into a grid, token by token.
#[derive(Default)]
pub(crate) struct Row {
    width: usize,
    /// The next field, counting empty ones.
    field: usize,
    gap: Gap,
    layout: Layout,
    /// The width at which the open quote began.
    quote: Option<usize>,
    is_quoted_whole: bool,
}

impl Row {
    pub(crate) fn width(&self) -> usize {
        self.width
    }

    /// Whether the last cell is followed by a semicolon that is not the row's separator.
    pub(crate) fn ends_in_semicolon(&self) -> bool {
        self.gap.semicolons > 0 && self.layout.separator != Some(Separator::Semicolon)
    }

    /// Starts the row anew inside a bracket that ends at the byte `offset`.
    pub(crate) fn open(&mut self, offset: usize) {
        let gap = Gap { start: offset, ..Gap::default() };
        let layout = Layout { is_bracketed: true, ..Layout::default() };
        *self = Self { gap, layout, ..Self::default() };
    }

    /// Goes on with the row on the next line.
    pub(crate) fn wrap(&mut self) {
        (self.gap.start, self.gap.is_wrapped) = (0, true);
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
        if let Some(cell) = grid.alphabet.spelled_out(text) {
            self.take_cell(cell, word, line, grid)?;
            self.layout.spelled_out += 1;
            // Such words are padded to line up, so their spaces say nothing.
            (self.layout.indent, self.layout.widest_gap) = (0, 0);
            return Ok(());
        }
        for (span, char) in chars(text) {
            let span = word.start + span.start..word.start + span.end;
            let Some(cell) = grid.alphabet.cell(char) else {
                let error = grid.alphabet.unknown(line, word);
                let may_be_index = char == '2'
                    && (self.width == 2 || grid.nrows == 2 || (self.width, grid.nrows) == (0, 1));
                return Err(if may_be_index { error.with_more_help(INDEX_HELP) } else { error });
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
            self.take_cell(cell, span, line, grid)?;
        }
        Ok(())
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
        if empty > 0 || !grid.empty_fields.is_empty() {
            self.match_empty_fields(empty, &span, line, grid)?;
        }
        if grid.ncols == Some(self.width) {
            let error = self.too_long(span, line, grid.alphabet);
            // pandas prints the column numbers further in than the index.
            let is_below_header = grid.nrows == 1 && grid.first_layout.indent > self.layout.indent;
            let may_be_index = is_below_header && self.width <= 2;
            return Err(if may_be_index { error.with_help(INDEX_HELP) } else { error });
        }
        grid.push(cell);
        (self.width, self.field) = (self.width + 1, self.field + empty + 1);
        self.gap = Gap { start: span.end, ..Gap::default() };
        Ok(())
    }

    /// Reads the gap before the first cell, and returns its empty fields.
    fn lead(&mut self, cell: &Range<usize>, line: Line<'_>) -> usize {
        if !self.layout.is_bracketed {
            self.layout.indent = self.gap.spaces;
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
        if let Some(found) = self.gap.separator() {
            let expected = *self.layout.separator.get_or_insert(found);
            if found != expected {
                let (expected, found) = (expected.name(), found.name());
                let message = format!("expected {expected} between every two cells, found {found}");
                let help = "write each row on a line of its own, with one separator or none";
                return Err(line.error(self.gap.start..cell.start, message).with_help(help));
            }
            if found == Separator::Space {
                self.layout.widest_gap = self.layout.widest_gap.max(self.gap.spaces);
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
            }
            return Ok(());
        }
        let is_known = |field| field < known.len() && known.get(field);
        let error = if !(self.field..self.field + empty).all(is_known) {
            line.error(self.gap.start..cell.start, "expected a cell, found an empty field")
        } else if is_known(self.field + empty) {
            line.expected(cell.clone(), "an empty field, as in the first row")
        } else {
            return Ok(());
        };
        let has_corner = is_known(0) && self.field + empty == 0;
        Err(error.with_help(if has_corner { INDEX_HELP } else { EMPTY_HELP }))
    }

    #[cold]
    fn too_long(&self, cell: Range<usize>, line: Line<'_>, alphabet: Alphabet) -> Error {
        let rest = line.tokens_from(cell.start);
        let rest = rest.take_while(|token| !matches!(token.kind, Kind::Close(_)));
        let words = rest.filter(|token| token.kind == Kind::Word);
        let extra = words.map(|word| alphabet.count_cells(&line.text[word.span]).unwrap_or(1));
        let found = self.width + extra.sum::<usize>();
        line.error(cell, wrong_width(self.width, found))
    }

    /// Ends the row at the bytes `end`.
    pub(crate) fn finish(self, end: Range<usize>, line: Line<'_>, grid: &mut Grid) -> Result<()> {
        if self.quote.is_some() {
            return Err(line.expected(end, "a closing quote"));
        }
        match grid.ncols {
            Some(ncols) if ncols != self.width => {
                Err(line.error(end, wrong_width(ncols, self.width)))
            }
            None if self.width == 0 && grid.alphabet == Alphabet::Matrix => Err(line
                .expected(end, "a cell")
                .with_help("a matrix of no cells is written as its size, such as `0 3`")),
            None if self.width == 0 => Err(line.expected(end, "a cell")),
            // With a size given, earlier rows have left the grid, and a header is a row too many.
            _ if self.layout.spelled_out == self.width
                && grid.lit.len() > self.width
                && grid.has_only_column_numbers() =>
            {
                let message = "expected digits, as in the row above, which may be column numbers";
                Err(line.error(0..end.start, message).with_help(INDEX_HELP))
            }
            _ => {
                grid.end_row(self.width, self.layout, line.number);
                Ok(())
            }
        }
    }
}

fn wrong_width(expected: usize, found: usize) -> String {
    format!("expected a row of {}, found {found}", counted(expected, "cell"))
}
