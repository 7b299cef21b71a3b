//! A grid as it is being read: its cells so far, and what its rows must agree on.

use gf2::BitVec;
use num_bigint::BigUint;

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
    /// Whether spaces follow the last cell.
    pub(crate) is_padded: bool,
    /// Whether it has an empty field, or more spaces between some cells than between others.
    pub(crate) has_blank: bool,
    pub(crate) is_bracketed: bool,
    /// The cells that are words such as `1.0` or `True`.
    pub(crate) spelled_out: usize,
}

/// Where the bars of a row stand, by the number of cells before them.
#[derive(Clone, Copy, Default)]
pub(crate) struct Bars {
    first: Option<usize>,
    last: Option<usize>,
}

impl Bars {
    /// Notes a bar between two cells.
    pub(crate) fn add(&mut self, cells_before: usize) {
        self.last = Some(cells_before);
        self.first = self.first.or(self.last);
    }

    /// Whether there is just one, in the middle of a row of this width.
    pub(crate) fn part_halves(self, width: usize) -> bool {
        self.first == self.last && self.first.is_some_and(|half| 2 * half == width)
    }
}

impl Layout {
    fn is_delimited(self) -> bool {
        matches!(self.separator, Some(Separator::Tab | Separator::Comma | Separator::Semicolon))
    }
}

/// The right-hand sides that are past 1, each with its row. The grid has their lowest bits.
pub(crate) type Values = Vec<(usize, BigUint)>;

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
    /// The index and the place of the first of those.
    pub(crate) first_empty: Option<(usize, Place)>,
    pub(crate) large_entries: Option<Box<LargeEntries>>,
    /// `None` unless its last column may hold whole numbers.
    pub(crate) values: Option<Values>,
    pub(crate) first_layout: Layout,
    /// The first line with spaces or an empty field that could stand for a dark cell.
    pub(crate) gappy_line: Option<usize>,
    /// Whether a bar parts some row in [halves](Bars::part_halves).
    pub(crate) has_halves: bool,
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
            first_empty: None,
            large_entries: None,
            values: None,
            first_layout: Layout::default(),
            gappy_line: None,
            has_halves: false,
        }
    }

    /// Takes the cells and the holes out, and leaves an empty grid that expects the same symbols.
    pub(crate) fn take(&mut self) -> [BitVec; 2] {
        (self.nrows, self.ncols, self.gappy_line, self.large_entries) = (0, None, None, None);
        self.empty_fields.clear();
        self.first_empty = None;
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

    /// The dark and the lit character, where it has such a cell.
    pub(crate) fn symbols(&self) -> [Option<char>; 2] {
        let [dark, lit] = self.spelling;
        [self.has(Cell::Dark).then_some(dark), self.has(Cell::Lit).then_some(lit)]
    }

    /// Whether its lit cells are a symbol such as `#`, and not the digit.
    #[inline]
    pub(crate) fn is_drawn(&self) -> bool {
        self.spelling[1] != '1'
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
        if self.gappy_line.is_none() && self.has_room_for_cells(layout) {
            self.gappy_line = Some(number);
        }
    }

    #[inline]
    fn has_room_for_cells(&self, row: Layout) -> bool {
        let first = self.first_layout;
        let is_uneven = (row.indent, row.widest_gap) != (first.indent, first.widest_gap)
            && !row.is_delimited()
            && !first.is_delimited();
        // Digits are often indented or padded, and seldom drawn with spaces.
        let is_spaced_out =
            row.indent > 0 || row.widest_gap > 1 || (row.is_padded && row.widest_gap == 0);
        let has_spaces =
            (is_uneven && self.large_entries.is_none()) || (is_spaced_out && self.is_drawn());
        row.has_blank || (has_spaces && !row.is_bracketed)
    }
}
