//! Whole numbers past 1 in a plain matrix: entries to take mod 2, or a table's index.
//!
//! Only the whole grid tells which, so they are read mod 2 and judged at its end.

use std::ops::Range;

use gf2::BitVec;

use super::token::Kind;
use crate::error::{Error, Result};
use crate::note::Advice;
use crate::text::lines::Line;

pub(crate) const INDEX_HELP: &str =
    "if the table has an index column or a header, save it without: `index=False, header=False`";

/// The tokens of a row that are looked at to tell numbers from unspaced cells.
const SAMPLE: usize = 64;

/// Whether the words of a row, from the byte `offset` on, are numbers and not runs of cells.
///
/// Bars also part runs of cells, and so do semicolons in brackets. And where a word such as `101`
/// is not asked to count mod 2, it takes a word that is no such run to make it a number.
pub(super) fn are_separated(
    line: Line<'_>,
    offset: usize,
    is_bracketed: bool,
    is_mod2: bool,
) -> bool {
    let (mut words, mut has_gap, mut has_bar) = (0, false, false);
    let (mut is_parted, mut has_digit, mut has_other) = (false, false, false);
    for token in line.tokens_from(offset).take(SAMPLE) {
        match token.kind {
            Kind::Word => {
                let word = &line.text[token.span];
                if matches!(word, [b'0', b'0'..=b'9', ..]) {
                    return false;
                }
                is_parted |= words > 0 && has_gap && !has_bar;
                has_digit |= word.len() == 1;
                has_other |= word.iter().any(|byte| !b"01".contains(byte));
                (words, has_gap, has_bar) = (words + 1, false, false);
            }
            Kind::Open(_) | Kind::Close(_) => break,
            Kind::Bar => has_bar = true,
            Kind::Semicolon if is_bracketed => has_bar = true,
            _ => has_gap = true,
        }
    }
    (words > 1 && has_other) || (is_parted && (is_mod2 || has_digit))
}

/// The entries of a grid that are neither 0 nor 1.
pub(crate) struct LargeEntries {
    /// The first of them.
    first: Error,
    count: usize,
    /// Those that are their row's number in the first column, if rows count from 0 and from 1.
    down: [usize; 2],
    /// Likewise for column numbers in the first row.
    across: [usize; 2],
}

impl LargeEntries {
    /// Counts the bytes `word`, which are the entry at `row` and `col`.
    pub(super) fn add(
        this: &mut Option<Box<Self>>,
        line: Line<'_>,
        word: Range<usize>,
        [row, col]: [usize; 2],
    ) {
        let this = this.get_or_insert_with(|| {
            let first = line.expected(word.clone(), "`0` or `1`");
            Box::new(Self { first, count: 0, down: [0; 2], across: [0; 2] })
        });
        this.count += 1;
        if row == 0 || col == 0 {
            let value = str::from_utf8(&line.text[word]).ok().and_then(|text| text.parse().ok());
            for base in [0, 1] {
                this.down[base] += usize::from(col == 0 && value == Some(row + base));
                this.across[base] += usize::from(row == 0 && value == Some(col + base));
            }
        }
    }

    /// What the first column counts from, if it counts all the way down.
    pub(super) fn index_base(&self, cells: &BitVec, [nrows, ncols]: [usize; 2]) -> Option<usize> {
        counting_base(self.down, nrows, |row| cells.get(row * ncols))
    }

    /// Refuses a whole grid's index or header, and any of these entries unless they count mod 2.
    ///
    /// Numbers that count up may well be entries, so it takes more to make them an index: that
    /// they start at 0 as pandas' do, or that all the rest is 0 and 1.
    pub(super) fn check(
        &self,
        cells: &BitVec,
        shape: [usize; 2],
        table: Option<Table>,
        is_mod2: bool,
    ) -> Result<()> {
        let [nrows, ncols] = shape;
        let is_numbered = table.is_some_and(|table| {
            let is_index = |base: usize| {
                nrows > 2 && ncols > 1 && (base == 0 || self.down[base] == self.count)
            };
            let is_header = |base: usize| {
                nrows > 1
                    && ncols > 2
                    && ((base == 0 && table == Table::Delimited) || self.across[base] == self.count)
            };
            self.index_base(cells, shape).is_some_and(is_index)
                || counting_base(self.across, ncols, |col| cells.get(col)).is_some_and(is_header)
        });
        match (is_numbered, is_mod2) {
            (false, true) => Ok(()),
            (false, false) => Err(self.first.clone().with_help(Advice::ReduceMod2)),
            (true, _) => Err(self.first.clone().with_help(INDEX_HELP).with_more_help(
                "numbers that count up are entries only in brackets, or below a line `ROWS COLS`",
            )),
        }
    }

    /// The error for a grid that has these entries, which do not count mod 2, and a later fault.
    pub(super) fn first_fault(&self, later: &Error) -> Error {
        let counts_up = (0..2).any(|base| self.down[base] + self.across[base] == self.count);
        let is_index = counts_up || later.advice().contains(&INDEX_HELP.into());
        self.first.clone().with_help(if is_index { INDEX_HELP.into() } else { Advice::ReduceMod2 })
    }
}

/// How the fields are parted, in rows that a program may have numbered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Table {
    Spaced,
    Delimited,
}

/// The number that `len` entries count up from, given those past 1 that do and the bits of all.
fn counting_base(hits: [usize; 2], len: usize, is_odd: impl Fn(usize) -> bool) -> Option<usize> {
    (0..2).find(|&base| {
        let small = len.min(2 - base);
        hits[base] == len - small && (0..small).all(|index| is_odd(index) == (index + base == 1))
    })
}
