//! Plain matrices: rows of 0 and 1 as people, spreadsheets and programs write them.
//!
//! Two integers on the first line are the size, unless both are 0 or 1. Such a line is a row,
//! except for `1 1` above a single cell.

use gf2::{BitMatrix, BitVec};
use memchr::memmem;

use super::block::{Extent, Start};
use super::scanner::{Number, Scanner, push_rows};
use crate::cells::alphabet::Alphabet;
use crate::cells::grid::Grid;
use crate::cells::token::Kind;
use crate::error::Result;
use crate::note::IS_BINARY;
use crate::text::lines::Line;

/// The bytes that hold what Octave writes above a matrix.
const LOOKAHEAD: usize = 1 << 9;
const OCTAVE_HELP: &str = "Octave saves integers and booleans by columns; save `double(A)` instead";

impl Scanner<'_> {
    /// Reads the whole input as one matrix.
    pub(crate) fn plain_matrix(&mut self, is_mod2: bool, extent: Extent) -> Result<BitMatrix> {
        let is_by_columns = memmem::find(self.peek(LOOKAHEAD)?, b"\n# ndims: ").is_some();
        let matrix = self.any_matrix(Alphabet::Matrix { is_mod2 }, extent);
        let matrix = matrix.map_err(|error| {
            if is_by_columns { error.with_more_help(OCTAVE_HELP) } else { error }
        })?;
        self.doubt(self.rows.remark.clone(), IS_BINARY)?;
        self.finish().map(|()| matrix)
    }

    fn any_matrix(&mut self, alphabet: Alphabet, extent: Extent) -> Result<BitMatrix> {
        match self.start_grid(&alphabet, extent, true)? {
            Start::Rows => {}
            Start::Json => {
                let (cells, shape) = self.json_matrix(&alphabet)?;
                return self.matrix_from(&cells, shape);
            }
            Start::End => return Err(self.ended("a matrix")),
        }
        self.check_code_parameters(&alphabet)?;
        let is_size = match two_integers(self.rows.lines.line()) {
            Some([b"1", b"1"]) => self.is_above_one_cell(&alphabet)?,
            Some([b"0" | b"1", b"0" | b"1"]) | None => false,
            // One bar marks off a right-hand side.
            Some(_) => {
                self.values.is_none()
                    || self.rows.lines.line().text.split(|&byte| byte == b'|').count() != 2
            }
        };
        if is_size {
            return self.sized_matrix(alphabet);
        }
        let mut grid = Grid::new(alphabet, None);
        grid.values = self.values.take();
        let bar_rows = self.read_first_row(&mut grid)?;
        self.read_block(&mut grid, bar_rows, extent)?;
        (self.values, self.has_halves) = (grid.values, grid.has_halves);
        self.matrix_from(&grid.lit, [grid.nrows, grid.ncols.unwrap_or(0)])
    }

    fn sized_matrix(&mut self, alphabet: Alphabet) -> Result<BitMatrix> {
        self.settle_titles();
        let [nrows, ncols] = self.sizes(Number::shape(0))?;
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
