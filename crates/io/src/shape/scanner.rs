//! The scanner, and the parts of an input whose size is given: lines of numbers, and grids.

use std::ops::{Range, RangeInclusive};

use gf2::{BitMatrix, BitVec, MemoryLimit};
use puzzles::Board;

use super::blanks::DarkCells;
use super::rows::{Break, Rows};
use super::titles::Titles;
use crate::cells::alphabet::Alphabet;
use crate::cells::grid::{Grid, Values};
use crate::cells::symbols::Symbols;
use crate::container::MAX_INPUT;
use crate::error::{Error, Place, Result};
use crate::note::{Advice, IS_TITLE, Note, NoteKind};
use crate::quote::printable;
use crate::text::lines::{Line, Lines};
use crate::text::source::Source;
use crate::words::counted;

/// A grid of up to this many cells is read even from too short a file, to show the row at fault.
const SMALL_GRID: u128 = 1 << 16;

/// The size of a square board.
pub(crate) const SIDE: Number = Number::size("the number of rows and columns", 1);

/// A number that a format calls for.
#[derive(Clone, Debug)]
pub(crate) struct Number {
    name: &'static str,
    range: RangeInclusive<u64>,
}

impl Number {
    /// `name` completes "expected …", as "the number of rows" does.
    pub(crate) const fn new(name: &'static str, range: RangeInclusive<u64>) -> Self {
        Self { name, range }
    }

    /// A count of rows or columns, from `least` up to what an input can hold.
    pub(crate) const fn size(name: &'static str, least: u64) -> Self {
        Self::new(name, least..=MAX_INPUT)
    }

    /// The numbers of rows and of columns, each at least `least`.
    pub(crate) const fn shape(least: u64) -> [Self; 2] {
        [Self::size("the number of rows", least), Self::size("the number of columns", least)]
    }

    pub(crate) fn parse(&self, line: Line<'_>, word: Range<usize>) -> Result<u64> {
        let text = &line.text[word.clone()];
        if text.is_empty() || !text.iter().all(u8::is_ascii_digit) {
            return Err(line.expected(word, self.name));
        }
        let value = str::from_utf8(text).ok().and_then(|digits| digits.parse().ok());
        value.filter(|value| self.range.contains(value)).ok_or_else(|| {
            let (least, most) = (self.range.start(), self.range.end());
            line.expected(word, format_args!("{} (from {least} to {most})", self.name))
        })
    }
}

/// Reads the parts of one input in order. The last call is [`finish`](Self::finish).
pub(crate) struct Scanner<'a> {
    pub(crate) rows: Rows<'a>,
    on_note: Box<dyn FnMut(Note) + 'a>,
    /// Whether input with two readings is taken as it stands.
    pub(crate) is_assumed_clean: bool,
    pub(super) titles: Titles,
    pub(super) dark_cells: DarkCells,
    /// The right-hand sides past 1 in a plain matrix. `None` unless it is read as equations.
    pub(crate) values: Option<Values>,
    /// Whether the plain matrix that was read has a row with one bar, in its middle.
    pub(crate) has_halves: bool,
    has_noted_empty_column: bool,
    /// Where the sizes were given.
    header: Option<Place>,
    /// The error for a line above the sizes that may be those, mistyped.
    size_doubt: Option<Error>,
}

impl<'a> Scanner<'a> {
    pub(crate) fn new(
        source: Source<'a>,
        on_note: Box<dyn FnMut(Note) + 'a>,
        is_assumed_clean: bool,
    ) -> Self {
        Self {
            rows: Rows::new(Lines::new(source)),
            on_note,
            is_assumed_clean,
            titles: Titles::default(),
            dark_cells: DarkCells::default(),
            values: None,
            has_halves: false,
            has_noted_empty_column: false,
            header: None,
            size_doubt: None,
        }
    }

    /// Refuses input that has two readings, unless the plain one, `reading`, is to be assumed.
    #[inline]
    pub(crate) fn doubt(&self, refusal: Option<Error>, reading: &'static str) -> Result<()> {
        let refusal = refusal.filter(|_| !self.is_assumed_clean);
        refusal.map_or(Ok(()), |error| Err(error.with_more_help(Advice::AssumeClean(reading))))
    }

    /// Reads the first line of numbers, below any titles: the sizes of what follows.
    ///
    /// A title that may be those sizes, mistyped, is held until [`confirm`](Self::confirm).
    pub(crate) fn header<const N: usize>(&mut self, numbers: [Number; N]) -> Result<[usize; N]> {
        self.hold_titles(|_| false)?;
        self.size_doubt = self.first_doubt(|line| {
            let mut marks = line.words().flat_map(|word| &line.text[word.span]).peekable();
            let starts_with_digit = marks.peek()?.is_ascii_digit();
            let has_one_slip = marks.filter(|mark| !mark.is_ascii_digit()).count() == 1;
            (starts_with_digit || has_one_slip).then(|| parse_numbers(line, &numbers).err())?
        });
        self.expect_below_titles(numbers[0].name)?;
        if self.size_doubt.is_none() {
            self.settle_titles();
        }
        let sizes = self.sizes(numbers)?;
        if sizes.contains(&0) { self.refuse_size_doubt().map(|()| sizes) } else { Ok(sizes) }
    }

    /// Refuses a title that may be the sizes, where the data cannot show that it is none.
    pub(crate) fn refuse_size_doubt(&mut self) -> Result<()> {
        let doubt = self.size_doubt.take();
        self.doubt(doubt, IS_TITLE)
    }

    /// Ends an input that has a [`header`](Self::header). If its sizes did not fit, a title that
    /// may be the true ones gets the blame.
    pub(crate) fn confirm<T>(&mut self, read: Result<T>) -> Result<T> {
        match (read.and_then(|value| self.finish().map(|()| value)), self.size_doubt.take()) {
            (Err(later), Some(doubt)) if !self.is_assumed_clean => {
                let line = later.place().map_or(0, |place| place.line);
                let help =
                    format!("as a title, it leaves line {line} at fault: {}", later.message());
                Err(doubt.with_help(help))
            }
            (Ok(value), _) => {
                self.settle_titles();
                Ok(value)
            }
            (error, _) => error,
        }
    }

    /// Reads a line of sizes, which is blamed if a grid then turns out too large.
    pub(crate) fn sizes<const N: usize>(&mut self, numbers: [Number; N]) -> Result<[usize; N]> {
        self.rows.skip_blank_lines()?;
        let line = self.rows.lines.line();
        self.header = Some(Place::within(line.number, line.text, 0..line.text.len()));
        Ok(self.numbers(numbers)?.map(|size| usize::try_from(size).unwrap_or(usize::MAX)))
    }

    /// Reads a line of exactly these numbers.
    pub(crate) fn numbers<const N: usize>(&mut self, numbers: [Number; N]) -> Result<[u64; N]> {
        self.line(numbers[0].name, |line| parse_numbers(line, &numbers))
    }

    /// Hands the next line that is not blank to `parse`, for a format with a syntax of its own.
    pub(crate) fn line<T>(
        &mut self,
        expected: &str,
        parse: impl FnOnce(Line<'_>) -> Result<T>,
    ) -> Result<T> {
        if self.is_at_end()? {
            return Err(self.ended(expected));
        }
        let value = parse(self.rows.lines.line())?;
        self.rows.lines.advance();
        Ok(value)
    }

    /// Reads a grid of a given size as a board.
    pub(crate) fn board(&mut self, nrows: usize, ncols: usize, symbols: Symbols) -> Result<Board> {
        let mut grid = Grid::new(Alphabet::Pair(symbols), None);
        self.sized_grid([nrows, ncols], &mut grid)?;
        Board::new(nrows, ncols, grid.lit).map_err(|error| self.header_error(error))
    }

    /// Reads so many rows of so many cells into an empty `grid`.
    pub(super) fn sized_grid(&mut self, [nrows, ncols]: [usize; 2], grid: &mut Grid) -> Result<()> {
        let bits = if grid.alphabet.is_board() { 2 } else { 1 };
        self.check_promise(nrows, ncols, (nrows as u128 * ncols as u128 * bits).div_ceil(8))?;
        grid.ncols = Some(ncols);
        self.read_rows(nrows, grid, |_| Ok(()))
    }

    /// Reads one row of `0` and `1`.
    pub(crate) fn row(&mut self, len: usize) -> Result<BitVec> {
        Ok(self.board(1, len, Symbols::DIGITS)?.into_cells())
    }

    /// Reads a grid of `0` and `1` of a given size as a matrix.
    pub(crate) fn matrix(&mut self, nrows: usize, ncols: usize) -> Result<BitMatrix> {
        self.matrix_of(Alphabet::Pair(Symbols::DIGITS), nrows, ncols)
    }

    pub(crate) fn matrix_of(
        &mut self,
        alphabet: Alphabet,
        nrows: usize,
        ncols: usize,
    ) -> Result<BitMatrix> {
        self.check_promise(nrows, ncols, nrows as u128 * ncols.div_ceil(64) as u128 * 8)?;
        if ncols == 0 {
            return Ok(BitMatrix::zeros(nrows, 0));
        }
        // A pipe cannot vouch for its header, so room is made as the rows arrive.
        let mut room = 0;
        let first_room = if self.source().size().is_some() { nrows } else { 1 };
        let (mut matrix, memory) = (BitMatrix::zeros(0, ncols), self.memory());
        let mut grid = Grid::new(alphabet, Some(ncols));
        grid.values = self.values.take();
        self.read_rows(nrows, &mut grid, |cells| {
            let wanted = matrix.nrows() + cells.len() / ncols;
            if wanted > room {
                room = (2 * room).max(wanted).clamp(first_room, nrows);
                matrix.try_reserve_rows(
                    room - matrix.nrows(),
                    memory.beside(cells.len() as u128 / 4),
                )?;
            }
            push_rows(&mut matrix, cells)?;
            cells.clear();
            Ok(())
        })?;
        (self.values, self.has_halves) = (grid.values, grid.has_halves);
        Ok(matrix)
    }

    /// Whether nothing but blank lines is left.
    pub(crate) fn is_at_end(&mut self) -> Result<bool> {
        Ok(self.rows.skip_blank_lines()? == Break::EndOfInput)
    }

    /// Fails if data is left over.
    pub(crate) fn finish(&mut self) -> Result<()> {
        if self.is_at_end()? { Ok(()) } else { Err(self.rows.left_over("the end of the input")) }
    }

    /// Reads `nrows` rows, showing `after_row` the cells after each line or literal. Rows of no cells may be absent.
    #[inline]
    fn read_rows(
        &mut self,
        nrows: usize,
        grid: &mut Grid,
        mut after_row: impl FnMut(&mut BitVec) -> std::result::Result<(), gf2::Error>,
    ) -> Result<()> {
        grid.most_rows = nrows;
        while grid.nrows < nrows && grid.ncols != Some(0) {
            if !self.rows.read_unspaced(grid) {
                if self.is_at_end()? {
                    let expected = format!("row {} of {nrows}", grid.nrows + 1);
                    return Err(self.ended(expected));
                }
                if grid.alphabet.is_matrix() && self.rows.skip_subdivision() {
                    continue;
                }
                self.rows.read(grid)?;
                grid.check_large_entries(true)?;
            }
            after_row(&mut grid.lit).map_err(|cause| self.too_large(&cause))?;
        }
        self.note_empty_column(grid);
        Ok(())
    }

    /// Refuses a grid that the input cannot hold, or whose `bytes` do not fit the memory limit.
    fn check_promise(&self, nrows: usize, ncols: usize, bytes: u128) -> Result<()> {
        let cells = nrows as u128 * ncols as u128;
        let holds = match self.source().size() {
            _ if cells > MAX_INPUT.into() => "the input is limited to 1 GiB".to_owned(),
            Some(size) if cells > SMALL_GRID.max(size.into()) => {
                format!("the file has only {}", counted(size as usize, "byte"))
            }
            _ => return self.memory().check(bytes).map_err(|cause| self.too_large(&cause)),
        };
        Err(self.header_error(format_args!("this promises {nrows}x{ncols} cells, but {holds}")))
    }

    fn header_error(&self, message: impl std::fmt::Display) -> Error {
        Error::new(self.name(), self.header.clone(), message)
    }

    /// Blames the line of sizes, or else the last line read, for a lack of room.
    pub(crate) fn too_large(&self, cause: &gf2::Error) -> Error {
        let last_line = || Place::bare((self.rows.lines.number() - 1).max(1), 1);
        Error::too_large(self.name(), Some(self.header.clone().unwrap_or_else(last_line)), cause)
    }

    /// Fails unless the cells of `grid` have room to grow.
    #[inline]
    pub(crate) fn check_room(&self, grid: &Grid) -> Result<()> {
        self.source().ledger().left().check(grid.bytes()).map_err(|cause| self.too_large(&cause))
    }

    /// The error for an input that ends too soon.
    pub(crate) fn ended(&self, expected: impl std::fmt::Display) -> Error {
        self.rows.lines.ended(expected)
    }

    pub(crate) fn source(&self) -> &Source<'a> {
        self.rows.lines.source()
    }

    /// That of the input.
    pub(crate) fn name(&self) -> &str {
        self.source().name()
    }

    /// The next `count` bytes, or all that are left.
    pub(crate) fn peek(&mut self, count: usize) -> Result<&[u8]> {
        self.rows.lines.peek(count)
    }

    /// What is left of the input for another reader, and the number of lines above it.
    pub(crate) fn rest(&mut self) -> (&mut Source<'a>, usize) {
        let skipped_lines = self.rows.lines.number() - 1;
        (self.rows.lines.source_mut(), skipped_lines)
    }

    pub(crate) fn memory(&self) -> MemoryLimit {
        self.source().memory()
    }

    /// Tells of a column that `grid` dropped, once for each input.
    #[inline]
    pub(crate) fn note_empty_column(&mut self, grid: &Grid) {
        if let Some((field, place)) = &grid.first_empty
            && !std::mem::replace(&mut self.has_noted_empty_column, true)
        {
            self.note(Some(place.line), NoteKind::EmptyColumn(field + 1));
        }
    }

    pub(crate) fn note(&mut self, line: Option<usize>, kind: NoteKind) {
        let file = printable(self.name());
        (self.on_note)(Note { file, line, kind });
    }
}

fn parse_numbers<const N: usize>(line: Line<'_>, numbers: &[Number; N]) -> Result<[u64; N]> {
    let (mut values, mut words) = ([0; N], line.words());
    for (value, number) in values.iter_mut().zip(numbers) {
        *value = number.parse(line, words.next().map_or(line.end(), |word| word.span))?;
    }
    let after = || format!("the line to end after {}", numbers[N - 1].name);
    words.next().map_or(Ok(values), |word| Err(line.expected(word.span, after())))
}

/// Appends rows whose `cells` are end to end, to a matrix that has columns.
pub(super) fn push_rows(matrix: &mut BitMatrix, cells: &BitVec) -> Result<(), gf2::Error> {
    let ncols = matrix.ncols();
    if cells.len() == ncols {
        return matrix.push_row(cells);
    }
    (0..cells.len())
        .step_by(ncols)
        .try_for_each(|start| matrix.push_row(&cells.subvector(start..start + ncols)))
}
