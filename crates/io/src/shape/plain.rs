//! Plain matrices: rows of 0 and 1 as people, spreadsheets and programs write them.
//!
//! Two integers on the first line are the size, unless they could also be a row and the rest does
//! not fit that size.

use std::borrow::Cow;

use gf2::{BitMatrix, BitVec};
use memchr::memmem;

use super::block::{Extent, Start};
use super::scanner::{Number, Scanner, push_rows};
use crate::cells::alphabet::Alphabet;
use crate::cells::grid::Grid;
use crate::cells::token::Kind;
use crate::error::Result;
use crate::note::{Advice, NoteKind};
use crate::text::lines::Line;

const ONE_MATRIX: Extent = Extent::WholeInput(&[Advice::Hint(Cow::Borrowed(
    "if this is one matrix, remove the blank line or put `ROWS COLS` on the first line",
))]);

/// The bytes that hold what Octave writes above a matrix.
const LOOKAHEAD: usize = 1 << 9;
const OCTAVE_HELP: &str = "Octave saves integers and booleans by columns; save `double(A)` instead";

impl Scanner<'_> {
    /// Reads the whole input as one matrix. With `wants_pair`, a lone line such as `1 0` is two
    /// entries, not an empty matrix's size.
    pub(crate) fn plain_matrix(&mut self, is_mod2: bool, wants_pair: bool) -> Result<BitMatrix> {
        let head = self.peek(LOOKAHEAD)?;
        let is_by_columns =
            memmem::find(&head[..head.len().min(LOOKAHEAD)], b"\n# ndims: ").is_some();
        let matrix = self.any_matrix(Alphabet::Matrix { is_mod2 }, wants_pair);
        let matrix = matrix.map_err(|error| {
            if is_by_columns { error.with_more_help(OCTAVE_HELP) } else { error }
        })?;
        self.finish().map(|()| matrix)
    }

    fn any_matrix(&mut self, alphabet: Alphabet, wants_pair: bool) -> Result<BitMatrix> {
        let titles = match self.start_grid(&alphabet, &ONE_MATRIX, true)? {
            Start::Rows(titles) => titles,
            Start::Json => {
                let (cells, shape) = self.json_matrix(&alphabet)?;
                return self.matrix_from(&cells, shape);
            }
            Start::End => return Err(self.ended("a matrix")),
        };
        self.check_code_parameters(&alphabet)?;
        let size = two_integers(self.rows.lines.line());
        let small_size = match size {
            Some([&[nrows @ (b'0' | b'1')], &[ncols @ (b'0' | b'1')]]) => {
                Some([nrows, ncols].map(|digit| usize::from(digit - b'0')))
            }
            Some(_) => {
                let names = ["the number of rows", "the number of columns"];
                let [nrows, ncols] = self.sizes(names.map(|name| Number::size(name, 0)))?;
                return self.sized_matrix(alphabet, nrows, ncols);
            }
            None => None,
        };

        let mut grid = Grid::new(alphabet, None);
        let bar_rows = self.read_first_row(&mut grid, &titles)?;
        if let Some([nrows, ncols]) = small_size
            && self.fits(&alphabet, nrows * ncols)?
            && !wants_pair
        {
            if nrows * ncols == 0 {
                // The lone line may be the last row of a table whose top passed for a title.
                titles.check_first_row(&grid)?;
                titles.check_index(&grid)?;
                self.note(None, NoteKind::LoneSize([nrows, ncols]));
            }
            return self.sized_matrix(alphabet, nrows, ncols);
        }
        self.read_block(&mut grid, &titles, bar_rows, &ONE_MATRIX)?;
        self.matrix_from(&grid.lit, [grid.nrows, grid.ncols.unwrap_or(0)])
    }

    /// Whether what follows begins as a matrix of no cells or of one does.
    fn fits(&mut self, alphabet: &Alphabet, cells: usize) -> Result<bool> {
        if self.is_at_end()? {
            return Ok(cells == 0);
        }
        let line = self.rows.lines.line();
        let counts = line.words().map(|word| alphabet.count_cells(&line.text[word.span]));
        Ok(cells == 1 && counts.eq([Some(1)]))
    }

    fn sized_matrix(
        &mut self,
        alphabet: Alphabet,
        nrows: usize,
        ncols: usize,
    ) -> Result<BitMatrix> {
        self.note_titles();
        let help = format!("the first line was read as the size, {nrows}x{ncols}");
        let read = |scanner: &mut Self| {
            let matrix = scanner.matrix_of(alphabet, nrows, ncols)?;
            scanner.finish().map(|()| matrix)
        };
        read(self).map_err(|error| error.with_help(help))
    }

    /// The matrix whose `cells` are in reading order.
    fn matrix_from(&self, cells: &BitVec, [nrows, ncols]: [usize; 2]) -> Result<BitMatrix> {
        if cells.is_empty() {
            return Ok(BitMatrix::zeros(nrows, ncols));
        }
        let (mut matrix, left) = (BitMatrix::zeros(0, ncols), self.source().ledger().left());
        let reserved = matrix.try_reserve_rows(nrows, left.beside(cells.len() as u128 / 8));
        reserved
            .and_then(|()| push_rows(&mut matrix, cells))
            .map_err(|cause| self.too_large(&cause))?;
        Ok(matrix)
    }
}

/// The two integers that a line holds, outside brackets and with nothing else.
fn two_integers(line: Line<'_>) -> Option<[&[u8]; 2]> {
    let mut marks = line.marks_from(0);
    let mut integer = || {
        let word = &line.text[marks.next().filter(|token| token.kind == Kind::Word)?.span];
        let is_padded = word.len() > 1 && word[0] == b'0';
        (!is_padded && word.iter().all(u8::is_ascii_digit)).then_some(word)
    };
    let integers = [integer()?, integer()?];
    // Among cells, a bar marks off a right-hand side, as in `10|1`; it does not split a size.
    let is_row = || {
        integers.iter().all(|word| word.iter().all(|digit| b"01".contains(digit)))
            && line.tokens_from(0).any(|token| token.kind == Kind::Bar)
    };
    (marks.next().is_none() && !is_row()).then_some(integers)
}
