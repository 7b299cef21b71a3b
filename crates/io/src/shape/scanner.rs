//! The scanner, and the parts of an input whose size is given: lines of numbers, and grids.

use std::ops::{Range, RangeInclusive};

use gf2::{BitMatrix, BitVec, MemoryLimit};
use puzzles::Board;

use super::rows::{Break, Rows};
use crate::cells::alphabet::Alphabet;
use crate::cells::grid::Grid;
use crate::cells::symbols::Symbols;
use crate::cells::title::is_title;
use crate::cells::token::is_separator;
use crate::container::MAX_INPUT;
use crate::error::{Error, Place, Result};
use crate::note::{Note, NoteKind};
use crate::quote::{counted, printable, quoted};
use crate::text::lines::{Line, Lines};
use crate::text::source::Source;

/// Titles that get a note each. A batch can have a million.
const NOTED_TITLES: usize = 5;
/// The bytes of a title that a board keeps.
const LONGEST_TITLE: usize = 1 << 10;
/// A grid of up to this many cells is read even from too short a file, to show the row at fault.
const SMALL_GRID: u128 = 1 << 16;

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
    titles: usize,
    /// The notes on lines that may yet turn out to be no titles, each with its line.
    held_notes: Vec<(usize, NoteKind)>,
    /// The last title, until a board takes it.
    pub(crate) title: Option<String>,
    has_noted_empty_column: bool,
    /// Where the sizes were given.
    header: Option<Place>,
}

impl<'a> Scanner<'a> {
    pub(crate) fn new(source: Source<'a>, on_note: Box<dyn FnMut(Note) + 'a>) -> Self {
        let rows = Rows::new(Lines::new(source));
        Self {
            rows,
            on_note,
            titles: 0,
            held_notes: Vec::new(),
            title: None,
            has_noted_empty_column: false,
            header: None,
        }
    }

    /// Reads the first line of numbers, below any titles: the sizes of what follows.
    pub(crate) fn header<const N: usize>(&mut self, numbers: [Number; N]) -> Result<[usize; N]> {
        self.skip_titles(numbers[0].name, |_| false)?;
        self.sizes(numbers)
    }

    /// Moves past the titles above what is `expected`. If nothing follows, the first is to blame.
    pub(crate) fn skip_titles(
        &mut self,
        expected: &str,
        is_data: impl Fn(Line<'_>) -> bool,
    ) -> Result<()> {
        self.pass_titles(expected, is_data)?.map_or(Ok(()), Err)
    }

    /// Likewise, but an input that ends first is no failure: its error comes back as a value.
    pub(crate) fn pass_titles(
        &mut self,
        expected: &str,
        is_data: impl Fn(Line<'_>) -> bool,
    ) -> Result<Option<Error>> {
        let mut first_title = None;
        while !self.is_at_end()? {
            let line = self.rows.lines.line();
            if !is_title(line.text, || is_data(line)) {
                self.note_titles();
                return Ok(None);
            }
            first_title.get_or_insert_with(|| self.rows.left_over(expected));
            self.pass_title();
        }
        Ok(Some(first_title.unwrap_or_else(|| self.ended(expected))))
    }

    /// Reads a line of sizes, which is blamed if a grid then turns out too large.
    pub(crate) fn sizes<const N: usize>(&mut self, numbers: [Number; N]) -> Result<[usize; N]> {
        self.note_titles();
        self.rows.skip_blank_lines()?;
        let line = self.rows.lines.line();
        self.header = Some(Place::within(line.number, line.text, 0..line.text.len()));
        Ok(self.numbers(numbers)?.map(|size| usize::try_from(size).unwrap_or(usize::MAX)))
    }

    /// Reads a line of exactly these numbers.
    pub(crate) fn numbers<const N: usize>(&mut self, numbers: [Number; N]) -> Result<[u64; N]> {
        self.line(numbers[0].name, |line| {
            let (mut values, mut words) = ([0; N], line.words());
            for (value, number) in values.iter_mut().zip(&numbers) {
                *value = number.parse(line, words.next().map_or(line.end(), |word| word.span))?;
            }
            let after = || format!("the line to end after {}", numbers[N - 1].name);
            words.next().map_or(Ok(values), |word| Err(line.expected(word.span, after())))
        })
    }

    /// Hands the next line that is not blank to `parse`, for a format with a syntax of its own.
    pub(crate) fn line<T>(
        &mut self,
        expected: &str,
        parse: impl FnOnce(Line<'_>) -> Result<T>,
    ) -> Result<T> {
        if self.is_at_end()? {
            return Err(self.rows.lines.ended(expected));
        }
        let value = parse(self.rows.lines.line())?;
        self.rows.lines.advance();
        Ok(value)
    }

    /// Reads a grid of a given size as a board.
    pub(crate) fn board(&mut self, nrows: usize, ncols: usize, symbols: Symbols) -> Result<Board> {
        self.check_promise(nrows, ncols, (nrows as u128 * ncols as u128).div_ceil(8))?;
        let mut grid = Grid::new(Alphabet::Pair(symbols), Some(ncols));
        self.read_rows(nrows, &mut grid, |_| Ok(()))?;
        Board::new(nrows, ncols, grid.lit).map_err(|error| self.header_error(error))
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
        let first_room = if self.rows.lines.source().size().is_some() { nrows } else { 1 };
        let (mut matrix, memory) = (BitMatrix::zeros(0, ncols), self.memory());
        let mut grid = Grid::new(alphabet, Some(ncols));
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
                    return Err(self.rows.lines.ended(expected));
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
        let holds = match self.rows.lines.source().size() {
            _ if cells > MAX_INPUT.into() => "the input is limited to 1 GiB".to_owned(),
            Some(size) if cells > SMALL_GRID.max(size.into()) => {
                format!("the file has only {}", counted(size as usize, "byte"))
            }
            _ => return self.memory().check(bytes).map_err(|cause| self.too_large(&cause)),
        };
        Err(self.header_error(format_args!("this promises {nrows}x{ncols} cells, but {holds}")))
    }

    fn header_error(&self, message: impl std::fmt::Display) -> Error {
        Error::new(self.rows.lines.source().name(), self.header.clone(), message)
    }

    /// Blames the line of sizes, or else the last line read, for a lack of room.
    pub(crate) fn too_large(&self, cause: &gf2::Error) -> Error {
        let last_line = || Place::bare((self.rows.lines.number() - 1).max(1), 1);
        Error::too_large(
            self.source().name(),
            Some(self.header.clone().unwrap_or_else(last_line)),
            cause,
        )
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

    /// At least the next `count` bytes, or all that are left.
    pub(crate) fn peek(&mut self, count: usize) -> Result<&[u8]> {
        self.rows.lines.peek(count)
    }

    /// What is left of the input for another reader, and the number of lines above it.
    pub(crate) fn rest(&mut self) -> (&mut Source<'a>, usize) {
        let skipped_lines = self.rows.lines.number() - 1;
        (self.rows.lines.source_mut(), skipped_lines)
    }

    pub(crate) fn memory(&self) -> MemoryLimit {
        self.rows.lines.source().memory()
    }

    /// Moves past the current line, and holds its note for [`note_titles`](Self::note_titles).
    pub(crate) fn pass_title(&mut self) {
        let line = self.rows.lines.line();
        if self.titles <= NOTED_TITLES {
            let note = NoteKind::Title {
                quoted: quoted(line.text),
                is_last_noted: self.titles == NOTED_TITLES,
            };
            self.held_notes.push((line.number, note));
        }
        let text = String::from_utf8_lossy(&line.text[..line.text.len().min(LONGEST_TITLE)]);
        self.title = Some(text.trim_matches(is_separator).to_owned());
        self.titles += 1;
        self.rows.lines.advance();
    }

    /// Tells of the lines that were skipped, once it is settled that they are titles.
    #[inline]
    pub(crate) fn note_titles(&mut self) {
        for (line, kind) in std::mem::take(&mut self.held_notes) {
            self.note(Some(line), kind);
        }
    }

    /// Tells of titles at the end of a pack, in place of their own notes.
    pub(crate) fn note_last_title(&mut self, line: usize) {
        self.held_notes.retain(|&(held, _)| held != line);
        self.note_titles();
        self.note(Some(line), NoteKind::LastTitle);
    }

    /// Tells of a column that `grid` dropped, once for each input.
    #[inline]
    pub(crate) fn note_empty_column(&mut self, grid: &Grid) {
        if let Some((field, place)) = grid.empty_places.first()
            && !std::mem::replace(&mut self.has_noted_empty_column, true)
        {
            self.note(Some(place.line), NoteKind::EmptyColumn(field + 1));
        }
    }

    pub(crate) fn note(&mut self, line: Option<usize>, kind: NoteKind) {
        let file = printable(self.source().name());
        (self.on_note)(Note { file, line, kind });
    }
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
