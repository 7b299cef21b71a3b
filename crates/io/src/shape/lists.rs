//! Matrices whose rows are integers, or lists of the positions of their ones.

use std::ops::Range;

use gf2::{BitMatrix, Ledger, SparseMatrix};
use memchr::memchr3;

use super::literal::{DEEPEST, too_deep, unexpected};
use super::scanner::{Number, Scanner};
use crate::cells::natural;
use crate::cells::token::{Kind, Token};
use crate::error::Result;
use crate::text::lines::Line;

enum Item {
    Number(Range<usize>),
    /// The end of a line or of an innermost list.
    RowEnd,
}

impl Scanner<'_> {
    /// Reads whole numbers, each a row of `ncols` bits or else of as many as the longest has.
    pub(crate) fn integers(&mut self, ncols: Option<usize>) -> Result<BitMatrix> {
        let (mut numbers, mut ledger) = (Vec::new(), self.source().ledger().scope());
        // The first line, and the numbers by the end of it and of the next.
        let (mut first_line, mut ends) = (None, Vec::new());
        self.each_item(|line, item| {
            match item {
                Item::Number(word) => {
                    let number = natural::parse(line, word.clone())?;
                    if let Some(ncols) = ncols.filter(|&ncols| number.bits() > ncols as u64) {
                        return Err(line.expected(word, format_args!("a number below 2^{ncols}")));
                    }
                    ledger
                        .charge(natural::bytes(&number))
                        .map_err(|cause| line.too_large(&cause))?;
                    first_line.get_or_insert(line.number);
                    numbers.push(number);
                }
                Item::RowEnd => ends.extend((ends.len() < 2).then_some(numbers.len())),
            }
            Ok(())
        })?;
        // One number on the first line, and several on the next.
        let is_counted = matches!(ends[..], [1, (3..)]) && numbers[0] == (numbers.len() - 1).into();
        let count = first_line.filter(|_| is_counted).map(|number| {
            let message = "this line could be a row, or the count of those below";
            self.rows.lines.error_in(number, message).with_help("if it is the count, remove it")
        });
        self.doubt(count, "it is a row")?;
        let ncols = ncols.unwrap_or_else(|| natural::width(&numbers));
        natural::rows(&numbers, ncols, ledger.left()).map_err(|cause| self.too_large(&cause))
    }

    /// Reads lines or lists of positions from 0, below `ncols` or else up to the last one.
    pub(crate) fn positions(&mut self, ncols: Option<usize>) -> Result<SparseMatrix> {
        let (mut ones, mut ledger) = (Vec::new(), self.source().ledger().scope());
        let (mut nrows, mut width, mut start) = (0, ncols.unwrap_or(0), 0);
        let position = Number::new(
            "a position",
            0..=ncols.map_or(u32::MAX.into(), |ncols| ncols.max(1) as u64) - 1,
        );
        let fits = |ledger: &Ledger, width: usize| ledger.left().check(width as u128 / 8);
        fits(&ledger, width).map_err(|cause| self.too_large(&cause))?;
        self.each_item(|line, item| match item {
            Item::Number(word) => {
                let col = position.parse(line, word)? as usize;
                width = ncols.unwrap_or(width.max(col + 1));
                let kept = fits(&ledger, width).and_then(|()| ledger.push(&mut ones, (nrows, col)));
                kept.map_err(|cause| line.too_large(&cause))
            }
            Item::RowEnd => {
                let row = std::mem::replace(&mut start, ones.len())..;
                ones[row.clone()].sort_unstable();
                nrows += 1;
                ones[row].windows(2).find(|pair| pair[0] == pair[1]).map_or(Ok(()), |pair| {
                    Err(line.refused(format_args!("row {nrows} has position {} twice", pair[0].1)))
                })
            }
        })?;
        SparseMatrix::try_from_entries(nrows, width, ones, ledger.left())
            .map_err(|cause| self.too_large(&cause))
    }

    /// Shows `visit` the rest of the input. Titles have no digit, and a label may stand before the
    /// first bracket.
    fn each_item(&mut self, mut visit: impl FnMut(Line<'_>, Item) -> Result<()>) -> Result<()> {
        const EXPECTED: &str = "a number or a list";
        let is_data = |line: Line<'_>| {
            let text = line.uncommented().text.trim_ascii();
            text.iter().any(|byte| matches!(byte, b'0'..=b'9' | b'[' | b'{'))
                || (!text.is_empty() && text.iter().all(u8::is_ascii_hexdigit))
        };
        self.hold_titles(is_data)?;
        self.settle_titles();
        // The brackets that are open, whether the innermost has held a list, and whether a row has begun.
        let (mut closers, mut has_list, mut is_in_row, mut is_first) =
            (Vec::new(), false, false, true);
        while !self.is_at_end()? {
            let line = self.rows.lines.line().uncommented();
            let start = if is_first { label_len(line) } else { 0 };
            // A semicolon ends a row, unless it stands between every two numbers of a bare line.
            let is_table = line.words().count() <= 1 + memchr::memchr_iter(b';', line.text).count();
            let mut last = Kind::Space;
            for token in line.tokens_from(start) {
                let Token { kind, span } = token.clone();
                is_first &= kind.is_filler();
                let ends_row = match kind {
                    Kind::Word if line.text[span.clone()].starts_with(b"dtype=") => false,
                    Kind::Word if has_list && !closers.is_empty() => {
                        return Err(line.expected(span, "a list, as before"));
                    }
                    Kind::Word => {
                        is_in_row = true;
                        visit(line, Item::Number(span)).map(|()| false)?
                    }
                    Kind::Open(_) if is_in_row => {
                        return Err(line.expected(span, "a number, as before"));
                    }
                    Kind::Open(_) if closers.len() == DEEPEST => {
                        return Err(line.error(span, too_deep()));
                    }
                    Kind::Open(closer) => {
                        closers.push(closer);
                        has_list = false;
                        false
                    }
                    Kind::Close(closer) if closers.pop() != Some(closer) => {
                        return Err(unexpected(line, token, EXPECTED));
                    }
                    Kind::Close(_) => {
                        let is_empty_list = matches!(last, Kind::Open(_));
                        !std::mem::replace(&mut has_list, true) && (is_in_row || is_empty_list)
                    }
                    kind => {
                        kind == Kind::Semicolon && is_in_row && !(closers.is_empty() && is_table)
                    }
                };
                last = if kind.is_blank() { last } else { kind };
                if ends_row {
                    is_in_row = false;
                    visit(line, Item::RowEnd)?;
                }
            }
            // As in MATLAB, a line end ends a row in the outermost list too, unless a comma goes on.
            let ends_row = closers.is_empty() || (closers.len() == 1 && last != Kind::Comma);
            if ends_row && std::mem::take(&mut is_in_row) {
                visit(line, Item::RowEnd)?;
            }
            self.rows.lines.advance();
        }
        match closers.last() {
            Some(&closer) => Err(self.ended(format_args!("`{}`", char::from(closer)))),
            None if is_first => Err(self.ended(EXPECTED)),
            None => Ok(()),
        }
    }
}

/// The bytes of `rows = ` or `array` before a line's first bracket.
pub(crate) fn label_len(line: Line<'_>) -> usize {
    let is_label = |&len: &usize| {
        let label = line.text[..len].trim_ascii();
        label.ends_with(b"=") || label.ends_with(b":") || label.ends_with(b"array")
    };
    memchr3(b'[', b'(', b'{', line.text).filter(is_label).unwrap_or(0)
}
