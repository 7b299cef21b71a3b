//! The cells of a JSON list, which may turn out to be no grid at all.

use gf2::BitVec;

use super::Context;
use crate::cells::alphabet::Cell;
use crate::cells::grid::Bars;
use crate::cells::row::wrong_width;
use crate::cells::symbols::same_letter;
use crate::cells::token::Kind;
use crate::error::{Error, Result};
use crate::note::Advice;
use crate::quote::quoted;
use crate::shape::level::Level;
use crate::shape::rows::{BARS_IN_A_LIST, BARS_IN_A_LIST_HELP, bar_rows};
use crate::text::lines::Line;

pub(super) enum Scalar {
    Null,
    Truth(bool),
    Whole(i128),
    /// A fraction, or a number so large that its last digit is lost.
    Inexact(f64),
}

/// Rows as they come, with the first fault among them.
#[derive(Default)]
pub(super) struct Table {
    pub(super) title: Option<String>,
    lit: BitVec,
    /// The holes, up to the last one.
    holes: BitVec,
    nrows: usize,
    ncols: usize,
    /// The cells before the current row.
    row_start: usize,
    /// The dark and the lit character of its strings.
    symbols: [Option<char>; 2],
    /// The entries that are no cells. Each takes the place of a dark one.
    strays: usize,
    fault: Option<Error>,
    /// Whether a bar parts some string in halves.
    pub(super) has_halves: bool,
}

impl Table {
    /// What one takes in a list beside its cells, with a fault or as a board.
    pub(super) const OVERHEAD: usize = 4 * size_of::<Self>();

    pub(super) fn of_no_rows(ncols: usize) -> Self {
        Self { ncols, ..Self::default() }
    }

    pub(super) fn faulty(fault: Error) -> Self {
        Self { fault: Some(fault), ..Self::default() }
    }

    pub(super) fn shape(&self) -> [usize; 2] {
        [self.nrows, self.ncols]
    }

    /// The most that its cells take by the time that they have doubled their room.
    pub(super) fn bytes(&self) -> usize {
        (self.lit.len() + self.holes.len()) / 4
    }

    /// Unlike tags or coordinates, even a mistyped grid is mostly cells.
    pub(super) fn is_meant_as_grid(&self) -> bool {
        !self.lit.is_empty() && 4 * self.strays <= self.lit.len()
    }

    pub(super) fn add_fault(&mut self, fault: impl FnOnce() -> Error) {
        self.fault.get_or_insert_with(fault);
    }

    pub(super) fn push_scalar(&mut self, scalar: Scalar, context: &Context<'_>) {
        let alphabet = context.alphabet;
        let cell_of = |number: i128| alphabet.cell(char::from_digit(number.try_into().ok()?, 10)?);
        if let Scalar::Whole(number) = scalar
            && let Some(cell) = cell_of(number)
        {
            return self.lit.push(cell == Cell::Lit);
        }
        // Unless digits were named as the symbols, 0 is dark and 1 is lit.
        let has_digits = alphabet.spelling().iter().any(char::is_ascii_digit);
        let [dark, lit] = if has_digits { alphabet.spelling() } else { ['0', '1'] };
        let refused = |found: &dyn std::fmt::Display| {
            context.error(format_args!("expected {dark} or {lit}, found {found}"))
        };
        match scalar {
            Scalar::Truth(is_lit) => self.lit.push(is_lit),
            Scalar::Whole(bit @ (0 | 1)) if !has_digits => self.lit.push(bit == 1),
            Scalar::Whole(number) if alphabet.is_mod2() => self.lit.push(number & 1 == 1),
            Scalar::Whole(number) if alphabet.is_matrix() => {
                self.push_stray(|| refused(&number).with_help(Advice::ReduceMod2))
            }
            Scalar::Whole(number) => {
                self.push_stray(|| refused(&number).with_help(Advice::NameStates))
            }
            Scalar::Inexact(number) => self.push_stray(|| {
                context.error(format_args!("expected a whole number below 2^64, found {number:?}"))
            }),
            Scalar::Null => self.push_stray(|| refused(&"null")),
        }
    }

    /// Adds a string as a row: unspaced cells, or single ones with separators between them.
    pub(super) fn push_text(&mut self, text: &str, context: &Context<'_>) {
        let (alphabet, line) = (context.alphabet, Line::unplaced(text.as_bytes()));
        let [dark, lit] = [0, 1].map(|index| {
            self.symbols[index].and_then(|char| u8::try_from(char).ok().filter(u8::is_ascii))
        });
        if let Some((dark, lit)) = dark.zip(lit) {
            if self.lit.extend_from_ascii(line.text, dark, lit) == text.len() {
                return self.end_row(context);
            }
            self.lit.resize(self.row_start);
        }
        let refused = |expected| {
            context
                .error(format_args!("expected {expected}, found the string {}", quoted(line.text)))
        };
        if context.is_pack && bar_rows(line, alphabet).is_some() {
            self.add_fault(|| context.error(BARS_IN_A_LIST).with_help(BARS_IN_A_LIST_HELP));
        }
        let (mut words, mut bars, mut follows_bar) = (0, Bars::default(), false);
        for mark in line.tokens_from(0) {
            follows_bar |= mark.kind == Kind::Bar && words > 0;
            if mark.kind.is_filler() {
                continue;
            }
            if std::mem::take(&mut follows_bar) {
                bars.add(words);
            }
            let word = &line.text[mark.span];
            words += 1;
            match alphabet.spelled_out(word) {
                Some(cell) => self.lit.push(cell == Cell::Lit),
                None => alphabet.symbols_of(word).for_each(|(_, char)| {
                    match alphabet.cell(char).filter(|_| mark.kind == Kind::Word) {
                        Some(cell) => self.push_symbol(cell, char, context),
                        None => self.push_stray(|| {
                            let error = refused("a row of cells");
                            alphabet.advice().into_iter().fold(error, Error::with_help)
                        }),
                    }
                }),
            }
        }
        self.has_halves |= bars.part_halves(words);
        if words > 1 && words != self.lit.len() - self.row_start {
            self.add_fault(|| refused("one row, with one separator between its cells or none"));
        }
        self.end_row(context);
    }

    /// Adds a table of one row.
    pub(super) fn push_row(&mut self, row: Self, context: &Context<'_>) {
        if !row.holes.is_empty() {
            self.holes.resize(self.lit.len());
            self.holes.extend_from_slice(&row.holes);
        }
        self.lit.extend_from_slice(&row.lit);
        self.has_halves |= row.has_halves;
        (self.strays, self.fault) = (self.strays + row.strays, self.fault.take().or(row.fault));
        for (index, char) in row.symbols.into_iter().enumerate() {
            char.inspect(|&char| self.spell(index, char, context));
        }
        self.end_row(context);
    }

    pub(super) fn end_row(&mut self, context: &Context<'_>) {
        let width = self.lit.len() - self.row_start;
        if self.nrows == 0 {
            self.ncols = width;
        } else if width != self.ncols {
            let ncols = self.ncols;
            self.add_fault(|| context.error(wrong_width(ncols, width)));
        }
        (self.nrows, self.row_start) = (self.nrows + 1, self.lit.len());
    }

    /// Strings of one cell each are the cells of one row.
    pub(super) fn into_row_if_column(self) -> Self {
        if self.ncols == 1 { Self { nrows: 1, ncols: self.nrows, ..self } } else { self }
    }

    /// The same cells in rows of `ncols`, which divides their number.
    pub(super) fn reshaped(self, ncols: usize) -> Self {
        Self { nrows: self.lit.len() / ncols, ncols, ..self }
    }

    pub(super) fn checked(mut self) -> Result<Self> {
        self.fault.take().map_or(Ok(self), Err)
    }

    pub(super) fn into_cells(self) -> BitVec {
        self.lit
    }

    /// `None` if it has no cells.
    pub(super) fn into_level(self) -> Option<Level> {
        let level = (!self.lit.is_empty())
            .then(|| Level::drawn([self.nrows, self.ncols], [self.lit, self.holes]))?;
        Some(Level { title: self.title, ..level })
    }

    fn push_symbol(&mut self, cell: Cell, char: char, context: &Context<'_>) {
        if cell == Cell::Hole {
            self.holes.resize(self.lit.len());
            self.holes.push(true);
        } else {
            self.spell(usize::from(cell == Cell::Lit), char, context);
        }
        self.lit.push(cell == Cell::Lit);
    }

    fn spell(&mut self, index: usize, char: char, context: &Context<'_>) {
        let known = *self.symbols[index].get_or_insert(char);
        if !same_letter(known, char) {
            let state = ["dark", "lit"][index];
            self.add_fault(|| {
                context.error(format_args!(
                    "expected `{known}` for a {state} cell, as before, found `{char}`"
                ))
            });
        }
    }

    fn push_stray(&mut self, fault: impl FnOnce() -> Error) {
        self.add_fault(fault);
        self.strays += 1;
        self.lit.push(false);
    }
}
