//! Tables of costs: a number for each button, laid out as the board.

use std::ops::Range;

use gf2::{CostUnit, RealCosts};
use puzzles::Board;

use super::words::comment;
use crate::cells::title::is_missing;
use crate::cells::token::{Kind, Token};
use crate::error::{Error, Place, Result};
use crate::input::Input;
use crate::text::lines::Line;
use crate::words::counted;

pub(super) const COST: &str = "a cost: a number up to 4294967295 in size";
pub(super) const NOT_NEGATIVE: &str = "a cost of 0 or more";

/// Rows of costs, which are yet to be fitted to a board.
///
/// ```
/// let table = flipsolve_io::Input::new("costs.csv", &b"1,9\n_,4\n"[..]).costs()?;
/// assert_eq!(table.for_board(2, 2, Some(&"00\n10".parse()?))?, [1, 9, 0, 4]);
/// assert_eq!(table.for_board(2, 3, None).unwrap_err().place().unwrap().line, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct CostTable {
    file: String,
    /// In reading order, with `None` for a `_`.
    costs: Vec<Option<f64>>,
    /// The same in whole units, with 0 for a `_`.
    scaled: RealCosts,
    /// The first that is negative, with its line and column.
    negative: Option<(f64, usize, usize)>,
    /// For each cost, the commas or the like before it in its row.
    fields: Vec<u32>,
    /// Each row's line, and its part of the costs.
    rows: Vec<(usize, Range<usize>)>,
}

impl Input<'_> {
    /// Reads rows of numbers under 2³² in size, parted by spaces or commas.
    pub fn costs(self) -> Result<CostTable> {
        let mut scanner = self.into_scanner()?;
        let (mut costs, mut rows, mut room) = (Vec::new(), Vec::new(), scanner.room());
        let (mut fields, mut negative) = (Vec::new(), None);
        while let Some(line) = scanner.next_line()? {
            // A spreadsheet's `#REF!` starts no comment.
            let is_fault =
                || line.words().next().is_some_and(|word| is_missing(&line.text[word.span]));
            if comment(line).is_some() && !is_fault() {
                continue;
            }
            if rows.is_empty() && is_title(line) {
                scanner.note_as_title();
                continue;
            }
            let (mut start, mut field) = (costs.len(), 0);
            let line_end = Token { kind: Kind::Close(b'\n'), span: line.end() };
            for Token { kind, span } in line.tokens_from(0).chain([line_end]) {
                match kind {
                    Kind::Word => {
                        room.take(3 * size_of::<(Option<f64>, u32)>() as u128, line)?;
                        let text = String::from_utf8_lossy(&line.text[span.clone()]);
                        let cost =
                            (text != "_").then(|| cost(line, span.clone(), &text)).transpose()?;
                        if let Some(cost) = cost.filter(|&cost| cost < 0.0) {
                            let place = || Place::within(line.number, line.text, span);
                            negative.get_or_insert_with(|| (cost, line.number, place().column));
                        }
                        costs.push(cost);
                        fields.push(field);
                    }
                    Kind::Comma | Kind::Semicolon | Kind::Tab => field += 1,
                    Kind::Open(_) if costs.len() == start => field = 0,
                    Kind::Close(_) if costs.len() > start => {
                        room.take(2 * size_of::<(usize, Range<usize>)>() as u128, line)?;
                        rows.push((line.number, start..costs.len()));
                        start = costs.len();
                    }
                    _ => {}
                }
            }
        }
        if rows.is_empty() {
            return Err(scanner.ended("a row of costs"));
        }
        let scaled = scaled(scanner.name(), costs.iter().map(|cost| cost.unwrap_or(0.0)))?;
        Ok(CostTable { file: scanner.name().to_owned(), costs, scaled, negative, fields, rows })
    }
}

/// A line that starts with a word, and has more words than numbers or only one number.
fn is_title(line: Line<'_>) -> bool {
    let starts_with_letter = |span: Range<usize>| {
        String::from_utf8_lossy(&line.text[span]).chars().next().is_some_and(char::is_alphabetic)
    };
    let mut words = line.words().map(|word| (word.span.len(), starts_with_letter(word.span)));
    let Some((len, true)) = words.next() else { return false };
    let (letters, numbers): (Vec<_>, Vec<_>) = words.partition(|&(_, is_word)| is_word);
    // A single letter before numbers is a mistyped digit.
    numbers.len() <= letters.len() + usize::from(len > 3)
}

/// The cost that `text` spells.
pub(super) fn cost(line: Line<'_>, span: Range<usize>, text: &str) -> Result<f64> {
    let number = text.parse::<f64>().ok().filter(|number| number.abs() <= RealCosts::LARGEST);
    number.ok_or_else(|| line.expected(span, COST))
}

pub(super) fn scaled(file: &str, costs: impl Iterator<Item = f64>) -> Result<RealCosts> {
    let message = "the costs span too many digits: beside the largest, rounding would lose others";
    let too_wide = || Error::new(file, None, message).with_help("make the largest smaller");
    RealCosts::new(&Vec::from_iter(costs)).ok_or_else(too_wide)
}

impl CostTable {
    /// What the whole numbers of [`for_board`](Self::for_board) stand for.
    pub fn unit(&self) -> CostUnit {
        self.scaled.unit()
    }

    /// A cost for each cell of a board, in reading order. The `holes` cost 0; in the table each may
    /// be any number or `_`, or a row may leave all of them out. None may be negative.
    pub fn for_board(&self, nrows: usize, ncols: usize, holes: Option<&Board>) -> Result<Vec<u32>> {
        if let Some((cost, line, column)) = self.negative {
            let message = format_args!("expected {NOT_NEGATIVE}, found `{cost}`");
            return Err(Error::new(&self.file, Some(Place::bare(line, column)), message));
        }
        let mut costs = Vec::with_capacity(self.costs.len());
        for (row, (number, part)) in self.rows.iter().enumerate().take(nrows) {
            let is_hole = |col: usize| holes.is_some_and(|holes| holes.get(row, col));
            let (mut given, has_holes) = (part.clone(), part.len() == ncols);
            if !has_holes && part.len() != (0..ncols).filter(|&col| !is_hole(col)).count() {
                let (expected, found) = (counted(ncols, "cost"), part.len());
                let message = format!(
                    "expected {expected} in a row, as the board is {nrows}x{ncols}; found {found}"
                );
                return Err(Error::in_line(&self.file, *number, message));
            }
            for col in 0..ncols {
                let cost = if has_holes || !is_hole(col) { given.next() } else { None };
                costs.push(match cost {
                    _ if is_hole(col) => 0,
                    Some(at) if self.costs[at].is_some() => self.scaled.sizes()[at],
                    _ => return Err(self.gap(*number, col)),
                });
            }
        }
        if self.rows.len() != nrows {
            let (number, _) = self.rows[nrows.min(self.rows.len() - 1)];
            let (expected, found) = (counted(nrows, "row"), self.rows.len());
            let message = format!(
                "expected {expected} of costs, as the board is {nrows}x{ncols}; found {found}"
            );
            return Err(Error::in_line(&self.file, number, message));
        }
        self.check_columns(ncols, holes).map(|()| costs)
    }

    /// Where some field is empty, every cost has to stand in its button's column.
    fn check_columns(&self, ncols: usize, holes: Option<&Board>) -> Result<()> {
        let has_empty_field =
            |(_, part): &(_, Range<usize>)| self.fields[part.end - 1] as usize >= part.len();
        if !self.rows.iter().any(has_empty_field) {
            return Ok(());
        }
        let mut field_of = vec![None; ncols];
        for (row, (number, part)) in self.rows.iter().enumerate() {
            let is_given = |&col: &usize| {
                part.len() == ncols || !holes.is_some_and(|holes| holes.get(row, col))
            };
            let mut placed = (0..ncols).filter(is_given).zip(&self.fields[part.clone()]);
            let is_delimited = self.fields[part.end - 1] > 0;
            if is_delimited
                && placed.any(|(col, &field)| *field_of[col].get_or_insert(field) != field)
            {
                let message = "an empty field puts these costs in other columns than those above";
                let help = "a field may be empty only at a hole, or if its whole column is";
                return Err(Error::in_line(&self.file, *number, message).with_help(help));
            }
        }
        Ok(())
    }

    /// A cost for each of so many unknowns, from one row, one column, or rows that add up to them.
    pub fn for_unknowns(&self, count: usize) -> Result<RealCosts> {
        let row_of = |index| {
            self.rows
                .iter()
                .find(|(_, part)| part.end > index)
                .unwrap_or(&self.rows[self.rows.len() - 1])
        };
        if self.costs.len() != count {
            let (expected, found) = (counted(count, "cost"), self.costs.len());
            let message = format!("expected {expected}, one for each unknown; found {found}");
            return Err(Error::in_line(&self.file, row_of(count).0, message));
        }
        match self.costs.iter().position(Option::is_none) {
            Some(index) => Err(self.gap(row_of(index).0, index - row_of(index).1.start)),
            None => Ok(self.scaled.clone()),
        }
    }

    fn gap(&self, line: usize, index: usize) -> Error {
        let message =
            format!("expected a cost as entry {}, which is no hole; found `_`", index + 1);
        Error::in_line(&self.file, line, message)
    }
}
