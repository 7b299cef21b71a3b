//! The right-hand side that ends a row of an equation, after `=` or a bar.

use std::ops::Range;

use super::{Gap, Row};
use crate::cells::alphabet::Cell;
use crate::cells::grid::{Grid, Separator};
use crate::cells::natural;
use crate::cells::token::Kind;
use crate::error::Result;
use crate::text::lines::Line;

impl Row {
    /// Takes the rest of a line from its `=`, at the byte `at`: the row's right-hand side.
    pub(crate) fn take_equals(&mut self, at: usize, line: Line<'_>, grid: &mut Grid) -> Result<()> {
        let mut marks = line.marks_from(at + 1 + usize::from(line.text[at..].starts_with(b"==")));
        let value = marks.next().map_or(line.end(), |mark| mark.span);
        if let Some(extra) = marks.next() {
            return Err(line.expected(extra.span, "the line to end after one value"));
        }
        // In a spreadsheet the sign has a field of its own.
        self.gap = Gap { start: self.gap.start, bars: 1, ..Gap::default() };
        match grid.alphabet.spelled_out(&line.text[value.clone()]) {
            Some(cell) => self.take_cell(cell, value, line, grid),
            None => self.take_value(value, line, grid),
        }
    }

    pub(super) fn take_value(
        &mut self,
        word: Range<usize>,
        line: Line<'_>,
        grid: &mut Grid,
    ) -> Result<()> {
        let value = natural::parse(line, word.clone())?;
        self.take_cell(if value.bit(0) { Cell::Lit } else { Cell::Dark }, word, line, grid)?;
        if let Some(values) = grid.values.as_mut().filter(|_| value.bits() > 1) {
            values.push((grid.nrows, value));
        }
        Ok(())
    }

    /// Whether the bytes `word` end the row after a bar, and are no run of cells.
    pub(super) fn is_value(
        &self,
        word: &Range<usize>,
        line: Line<'_>,
        follows_values: bool,
    ) -> bool {
        let next = line
            .tokens_from(word.end)
            .find(|it| !it.kind.is_filler() || it.kind == Kind::Semicolon);
        let is_number = match self.layout.separator {
            // Where bars part all cells, the last is like the others.
            None if self.width > 1 => false,
            None | Some(Separator::Nothing) => {
                follows_values || line.text[word.clone()].iter().any(|it| !b"01".contains(it))
            }
            Some(_) => true,
        };
        self.gap.bars > 0
            && self.width > 0
            && is_number
            && next.is_none_or(|it| it.kind != Kind::Word)
    }
}
