//! Boards whose cells have several states.
//!
//! A row is one word of a character for each cell, or cells with separators between them. Brackets
//! and `/` may part rows on one line. Letters can be cells, so no line is taken for a title unasked.

use std::ops::Range;
use std::str::FromStr;

use gf2::{BitVec, Ledger};
use puzzles::{Board, Digits, Size};
use unicode_segmentation::UnicodeSegmentation;

use crate::cells::symbols::{self, SELECTORS};
use crate::cells::token::Kind;
use crate::error::{Error, Result};
use crate::input::Input;
use crate::note::{Advice, IS_TITLE};
use crate::shape::scanner::Scanner;
use crate::text::lines::Line;
use crate::words::counted;

/// Stands for a hole among the states that were read.
const HOLE: u8 = u8::MAX;

/// How the states of a cell are written: as digits and then letters, or as symbols of one's own.
///
/// ```
/// use flipsolve_io::{Input, States};
///
/// let compass: States = "NESW".parse()?;
/// let level = Input::new("dials", &b"NW\nSE"[..]).dial_level(&compass)?;
/// assert_eq!((compass.count(), level.digits.cells()), (4, &[0, 3, 2, 1][..]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct States {
    count: u8,
    /// Empty for digits.
    symbols: Vec<String>,
}

impl States {
    /// So many states, written as digits, if that is from 2 to 36.
    pub fn digits(count: u8) -> Option<Self> {
        (2..=Digits::MOST_STATES).contains(&count).then_some(Self { count, symbols: Vec::new() })
    }

    /// How many states there are.
    pub fn count(&self) -> u8 {
        self.count
    }

    /// The state that a symbol, a digit, a letter or a decimal number stands for.
    pub fn state(&self, text: &str) -> Option<u8> {
        if self.symbols.is_empty() {
            let state = match text.as_bytes() {
                [_] => u8::from_str_radix(text, Digits::MOST_STATES.into()),
                [b'1'..=b'9', _] => text.parse(),
                _ => return None,
            };
            return state.ok().filter(|&state| state < self.count);
        }
        let text = text.replace(SELECTORS, "");
        let exact = self.symbols.iter().position(|symbol| *symbol == text);
        let any_case = || self.symbols.iter().position(|symbol| symbol.eq_ignore_ascii_case(&text));
        exact.or_else(any_case).map(|state| state as u8)
    }

    /// The error for finding these bytes in place of a state.
    pub(super) fn refusal(&self, line: Line<'_>, span: Range<usize>) -> Error {
        if !self.symbols.is_empty() {
            return line.expected(span, format_args!("one of `{}`", self.symbols.concat()));
        }
        let text = &line.text[span.clone()];
        let error = line.expected(span, format_args!("a state from 0 to {}", self.count - 1));
        match text.first() {
            Some(_) if text.iter().all(u8::is_ascii_digit) => {
                error.with_help(Advice::CountStatesFromZero)
            }
            Some(first) if first.is_ascii_alphabetic() || !first.is_ascii() => {
                error.with_help(Advice::OrderStates)
            }
            _ => error,
        }
    }
}

/// Reads the symbols in the order in which a press steps through them, such as `NESW`.
impl FromStr for States {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let symbols = symbols::split(text);
        let states = u8::try_from(symbols.len()).ok().and_then(Self::digits);
        let states = states.ok_or("expected a character for each state, from 2 to 36 of them")?;
        symbols::check_usable(&symbols)?;
        if symbols.iter().enumerate().any(|(index, symbol)| symbols[..index].contains(symbol)) {
            return Err("the characters must all differ");
        }
        Ok(Self { symbols, ..states })
    }
}

/// A board of several states, as it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DialLevel {
    /// The states, with 0 for a hole.
    pub digits: Digits,
    /// The places that were drawn as `_`, if there are any.
    pub holes: Option<Board>,
}

impl<'a> Input<'a> {
    /// Reads one board of several states.
    pub fn dial_level(self, states: &States) -> Result<DialLevel> {
        let mut scanner = self.into_scanner()?;
        let level = read(&mut scanner, states)?.ok_or_else(|| scanner.ended("a board"))?;
        while let Some(line) = scanner.next_line()? {
            if !is_blank(line) {
                let error = line.unexpected("the end of the input after a blank line");
                return Err(error.with_help(Advice::ReadPack));
            }
        }
        Ok(level)
    }

    /// Reads such boards with blank lines between them.
    ///
    /// It ends after an error, and a pack without any board is one.
    pub fn dial_levels(self, states: &States) -> Result<impl Iterator<Item = Result<DialLevel>>> {
        Ok(self.into_scanner()?.into_pack("a board", |scanner, is_first| {
            let level = read(scanner, states)?;
            if is_first && level.as_ref().is_some_and(|level| level.digits.cells().len() == 1) {
                check_count(scanner)?;
            }
            Ok(level)
        }))
    }
}

/// A first board of one cell is more likely the count of the boards, if a longer line follows.
fn check_count(scanner: &mut Scanner<'_>) -> Result<()> {
    let lines = &mut scanner.rows.lines;
    let is_count = lines.line_below()?.is_some_and(|below| below.text.trim_ascii().len() > 1);
    let message = "expected a board, found what may be the count of the boards";
    let doubt = is_count.then(|| lines.error_in(lines.number() - 1, message));
    scanner.doubt(doubt, "it is a board")
}

fn is_blank(line: Line<'_>) -> bool {
    line.tokens_from(0).all(|token| token.kind.is_blank())
}

/// The next board, up to a blank line.
fn read(scanner: &mut Scanner<'_>, states: &States) -> Result<Option<DialLevel>> {
    let memory = scanner.memory();
    let fresh = || Grid::new(states, Ledger::new(memory));
    let (mut grid, mut first_line) = (fresh(), 0);
    while let Some(line) = scanner.next_line()? {
        let is_first = grid.cells.is_empty();
        if is_blank(line) && !is_first {
            break;
        }
        first_line = if is_first { line.number } else { first_line };
        let Err(error) = grid.add_line(line) else { continue };
        let has_word = line.text.windows(3).any(|three| three.iter().all(u8::is_ascii_alphabetic));
        if !is_first || !has_word {
            return Err(error);
        }
        scanner.doubt(Some(error), IS_TITLE)?;
        scanner.note_as_title();
        grid = fresh();
    }
    let Grid { mut cells, ncols: Some(ncols), depth, is_separated, .. } = grid else {
        return Ok(None);
    };
    if depth > 0 {
        return Err(scanner.ended("a closing bracket"));
    }
    let size = Size { nrows: cells.len() / ncols, ncols };
    let as_size = || [size.nrows - 1, 2].map(|side| states.state(&side.to_string()));
    let is_sized = is_separated
        && ncols == 2
        && size.nrows > 1
        && as_size() == [Some(cells[0]), Some(cells[1])];
    let doubt = is_sized.then(|| {
        Error::in_line(
            scanner.name(),
            first_line,
            "this line could be a row, or the size of the board",
        )
        .with_help("a board of several states has no line for its size")
    });
    scanner.doubt(doubt, "this line is a row")?;
    let holes = cells.contains(&HOLE).then(|| {
        let holes = BitVec::from_fn(cells.len(), |cell| cells[cell] == HOLE);
        Board::new(size.nrows, ncols, holes).expect("the rows are whole")
    });
    cells.iter_mut().filter(|cell| **cell == HOLE).for_each(|cell| *cell = 0);
    Ok(Some(DialLevel { digits: Digits::new(size, cells).expect("the rows are whole"), holes }))
}

/// A board as it is read.
struct Grid<'a> {
    states: &'a States,
    ledger: Ledger,
    cells: Vec<u8>,
    ncols: Option<usize>,
    /// The words of the row under way, and the kind of mark between them.
    words: Vec<Range<usize>>,
    mark: Option<Kind>,
    /// Whether spaces alone part two of those words.
    has_spaces: bool,
    /// The tabs before the first row. Another row with more or fewer has an empty cell.
    indent: Option<usize>,
    is_separated: bool,
    /// The brackets that are open, and the most that were.
    depth: usize,
    deepest: usize,
}

impl<'a> Grid<'a> {
    fn new(states: &'a States, ledger: Ledger) -> Self {
        let (cells, words, ncols, mark) = (Vec::new(), Vec::new(), None, None);
        Self {
            states,
            ledger,
            cells,
            ncols,
            words,
            mark,
            has_spaces: false,
            indent: None,
            is_separated: false,
            depth: 0,
            deepest: 0,
        }
    }

    fn add_line(&mut self, line: Line<'_>) -> Result<()> {
        let has_slashes = self.states.state("/").is_none();
        // The marks since the last word of the row.
        let mut marks = 0;
        let text = line.text.trim_ascii();
        let tabs = line.text.iter().take_while(|&&byte| byte == b'\t').count();
        if text.contains(&b'\t') && self.deepest == 0 && *self.indent.get_or_insert(tabs) != tabs {
            let error = line.error(0..tabs, "this row starts in another column than the first");
            return Err(error.with_help("a hole is written `_`"));
        }
        for token in line.tokens_from(0) {
            let span = token.span;
            match token.kind {
                Kind::Space => {}
                Kind::Word | Kind::Open(_) if self.depth == 0 && self.deepest == 2 => {
                    return Err(line.expected(span, "a blank line after a list of rows"));
                }
                Kind::Word => {
                    let mut start = span.start;
                    for part in line.text[span.clone()].split(|&byte| has_slashes && byte == b'/') {
                        if start > span.start {
                            self.end_row(line)?;
                        }
                        if !part.is_empty() {
                            let word = start..start + part.len();
                            self.add_word(line, word, std::mem::take(&mut marks))?;
                        }
                        start += part.len() + 1;
                    }
                }
                Kind::Open(_) if self.depth < 2 && self.words.is_empty() => {
                    (self.depth, marks) = (self.depth + 1, 0);
                    self.deepest = self.deepest.max(self.depth);
                }
                Kind::Close(_) if self.depth > 0 => {
                    self.depth -= 1;
                    self.end_row(line)?;
                }
                // As in MATLAB.
                Kind::Semicolon if self.depth > 0 => self.end_row(line)?,
                Kind::Tab | Kind::Bar if self.words.is_empty() => {}
                Kind::Comma | Kind::Semicolon | Kind::Tab | Kind::Bar
                    if self.words.is_empty() || self.mark.is_none_or(|it| it == token.kind) =>
                {
                    self.mark = (!self.words.is_empty()).then_some(token.kind);
                    marks += 1;
                }
                _ => return Err(self.states.refusal(line, span)),
            }
        }
        self.end_row(line)
    }

    fn add_word(&mut self, line: Line<'_>, word: Range<usize>, marks_before: usize) -> Result<()> {
        if marks_before > usize::from(!self.words.is_empty()) {
            let error = line.error(word, "the cell before this one is empty");
            return Err(error.with_help("a hole is written `_`"));
        }
        self.has_spaces |= marks_before == 0 && !self.words.is_empty();
        if self.has_spaces && matches!(self.mark, Some(Kind::Comma | Kind::Semicolon)) {
            let error =
                line.error(word, "expected one kind of separator between the cells of a row");
            return Err(error.with_help("write each row on a line of its own"));
        }
        self.ledger.push(&mut self.words, word).map_err(|cause| line.too_large(&cause))
    }

    fn end_row(&mut self, line: Line<'_>) -> Result<()> {
        let (mut words, before) = (std::mem::take(&mut self.words), self.cells.len());
        let (Some(first), Some(last)) = (words.first(), words.last()) else {
            self.words = words;
            return Ok(());
        };
        let row = first.start..last.end;
        self.is_separated |= words.len() > 1;
        // Past ten states, `11` beside separated rows or in a list is one cell.
        let is_listed = self.is_separated || self.deepest > 0;
        match str::from_utf8(&line.text[row.clone()]) {
            Ok(text) if is_listed && self.states.state(text).is_some() => {
                self.add_cell(line, row.clone())
            }
            _ if words.len() > 1 => words.iter().try_for_each(|it| self.add_cell(line, it.clone())),
            Ok(text) if !text.is_ascii() => text.grapheme_indices(true).try_for_each(|(at, it)| {
                self.add_cell(line, row.start + at..row.start + at + it.len())
            }),
            _ => row.clone().try_for_each(|at| self.add_cell(line, at..at + 1)),
        }?;
        words.clear();
        (self.words, self.mark, self.has_spaces) = (words, None, false);
        let found = self.cells.len() - before;
        match *self.ncols.get_or_insert(found) {
            ncols if ncols == found => Ok(()),
            ncols => {
                let expected = counted(ncols, "cell");
                Err(line.error(row, format_args!("expected {expected} as above, found {found}")))
            }
        }
    }

    fn add_cell(&mut self, line: Line<'_>, span: Range<usize>) -> Result<()> {
        let text = str::from_utf8(&line.text[span.clone()]).unwrap_or_default();
        let cell = self.states.state(text).or((text == "_").then_some(HOLE));
        let cell = cell.ok_or_else(|| self.states.refusal(line, span))?;
        self.ledger.push(&mut self.cells, cell).map_err(|cause| line.too_large(&cause))
    }
}
