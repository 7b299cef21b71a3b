//! A grid as it is being read: its cells so far, and what its rows must agree on.

use gf2::BitVec;

use super::alphabet::{Alphabet, Cell};
use super::numbers::{LargeEntries, Table};
use super::symbols::same_letter;
use crate::error::{Error, Place, Result};

/// What stands between every two cells of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Separator {
    Nothing,
    Space,
    Tab,
    Comma,
    Semicolon,
}

impl Separator {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Nothing => "no separator",
            Self::Space => "a space",
            Self::Tab => "a tab",
            Self::Comma => "a comma",
            Self::Semicolon => "a semicolon",
        }
    }
}

/// How one row was written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Layout {
    /// `None` for one cell, or for nothing but bars between the cells.
    pub(crate) separator: Option<Separator>,
    /// Spaces before the first cell.
    pub(crate) indent: usize,
    /// The most spaces between two cells.
    pub(crate) widest_gap: usize,
    pub(crate) is_bracketed: bool,
    /// The cells that are words such as `1.0` or `True`.
    pub(crate) spelled_out: usize,
}

impl Layout {
    fn is_delimited(self) -> bool {
        matches!(self.separator, Some(Separator::Tab | Separator::Comma | Separator::Semicolon))
    }
}

pub(crate) struct Grid {
    pub(crate) alphabet: Alphabet,
    /// The dark and the lit character as last seen, which the next row is likely to use too.
    spelling: [char; 2],
    /// The cells in reading order. A hole is dark.
    pub(crate) lit: BitVec,
    /// The holes, up to the last one.
    pub(crate) holes: BitVec,
    pub(crate) nrows: usize,
    /// Given, or else taken from the first row.
    pub(crate) ncols: Option<usize>,
    /// The most rows that it may get.
    pub(crate) most_rows: usize,
    /// The fields that the first row leaves empty, up to its last cell. So must the other rows.
    pub(crate) empty_fields: BitVec,
    /// Where its first runs of empty fields are, each with the first field's index.
    pub(crate) empty_places: Vec<(usize, Place)>,
    pub(crate) large_entries: Option<Box<LargeEntries>>,
    pub(crate) first_layout: Layout,
    /// The first line whose spaces may stand for dark cells.
    pub(crate) uneven_line: Option<usize>,
}

impl Grid {
    pub(crate) fn new(alphabet: Alphabet, ncols: Option<usize>) -> Self {
        Self {
            alphabet,
            spelling: alphabet.spelling(),
            lit: BitVec::new(),
            holes: BitVec::new(),
            nrows: 0,
            ncols,
            most_rows: usize::MAX,
            empty_fields: BitVec::new(),
            empty_places: Vec::new(),
            large_entries: None,
            first_layout: Layout::default(),
            uneven_line: None,
        }
    }

    /// Takes the cells and the holes out, and leaves an empty grid that expects the same symbols.
    pub(crate) fn take(&mut self) -> [BitVec; 2] {
        (self.nrows, self.ncols, self.uneven_line, self.large_entries) = (0, None, None, None);
        self.empty_fields.clear();
        self.empty_places.clear();
        [&mut self.lit, &mut self.holes].map(std::mem::take)
    }

    /// The most that its cells take by the time that they have doubled their room.
    #[inline]
    pub(crate) fn bytes(&self) -> u128 {
        (self.lit.len() + self.holes.len()) as u128 / 4
    }

    /// Whether the first column numbers the rows: from 0, or from 1 if it gets past 1.
    pub(crate) fn has_row_numbers(&self) -> bool {
        let ncols = self.ncols.unwrap_or(0);
        match &self.large_entries {
            Some(large) => large.index_base(&self.lit, [self.nrows, ncols]).is_some(),
            None => self.nrows == 1 || (self.nrows == 2 && !self.lit.get(0) && self.lit.get(ncols)),
        }
    }

    /// Judges a whole grid's entries past 1. A grid of a given size has no index.
    pub(crate) fn check_large_entries(&self, is_sized: bool) -> Result<()> {
        let Some(large) = &self.large_entries else { return Ok(()) };
        let table = if self.first_layout.is_delimited() { Table::Delimited } else { Table::Spaced };
        let table = (!is_sized && !self.first_layout.is_bracketed).then_some(table);
        large.check(
            &self.lit,
            [self.nrows, self.ncols.unwrap_or(0)],
            table,
            self.alphabet.is_mod2(),
        )
    }

    /// The first fault of a grid in which `error` has turned up.
    pub(crate) fn first_fault(&self, error: Error) -> Error {
        match &self.large_entries {
            Some(large) if !self.alphabet.is_mod2() => large.first_fault(&error),
            _ => error,
        }
    }

    /// The dark and the lit byte, if the next row may be read by those alone.
    #[inline]
    pub(crate) fn clean_symbols(&self) -> Option<[u8; 2]> {
        let [dark, lit] = self.spelling;
        let is_plain = dark.is_ascii() && lit.is_ascii() && self.empty_fields.is_empty();
        is_plain.then_some([dark as u8, lit as u8])
    }

    /// Notes that `char` stands for `cell`. Fails with the symbol that already does, if one does.
    #[inline]
    pub(crate) fn spell(&mut self, cell: Cell, char: char) -> Result<(), char> {
        let index = usize::from(cell == Cell::Lit);
        let known = self.spelling[index];
        if cell != Cell::Hole && char != known {
            if !same_letter(char, known) && self.has(cell) {
                return Err(known);
            }
            self.spelling[index] = char;
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn push(&mut self, cell: Cell) {
        if cell == Cell::Hole {
            self.holes.resize(self.lit.len());
            self.holes.push(true);
        }
        self.lit.push(cell == Cell::Lit);
    }

    pub(crate) fn has(&self, cell: Cell) -> bool {
        match cell {
            Cell::Dark => self.lit.count_ones() + self.holes.count_ones() < self.lit.len(),
            Cell::Lit => !self.lit.is_zero(),
            Cell::Hole => !self.holes.is_empty(),
        }
    }

    /// Whether the only row so far is `0` or `0 1`, as pandas numbers columns that have no names.
    pub(crate) fn has_only_column_numbers(&self) -> bool {
        self.nrows == 1
            && self.first_layout.spelled_out == 0
            && matches!(self.ncols, Some(ncols @ 1..=2)
                if (0..ncols).all(|col| self.lit.get(col) == (col == 1)))
    }

    /// Counts a row of `width` cells, which ended on the line `number`.
    #[inline]
    pub(crate) fn end_row(&mut self, width: usize, layout: Layout, number: usize) {
        if self.nrows == 0 {
            (self.ncols, self.first_layout) = (Some(width), layout);
        }
        self.nrows += 1;
        let first = self.first_layout;
        // Digits are often indented or padded, and seldom drawn.
        let is_drawn = || self.spelling[1] != '1';
        if (layout.widest_gap != first.widest_gap
            && !layout.is_delimited()
            && !first.is_delimited())
            || ((layout.indent != first.indent || layout.widest_gap > 1) && is_drawn())
        {
            self.uneven_line.get_or_insert(number);
        }
    }
}
