//! Plain matrices: rows of 0 and 1 as spreadsheets, numpy, galois and Sage write them.
//!
//! Two integers on the first line are the size, unless they could also be a row and the rest does
//! not fit that size.

use std::borrow::Cow;

use gf2::{BitMatrix, BitVec};

use super::block::Extent;
use super::scanner::{Number, Scanner};
use crate::cells::alphabet::Alphabet;
use crate::cells::grid::Grid;
use crate::cells::token::Kind;
use crate::error::Result;
use crate::note::{Advice, NoteKind};
use crate::quote::counted;
use crate::text::lines::Line;

const ONE_MATRIX: Extent = Extent::WholeInput(&[Advice::Hint(Cow::Borrowed(
    "if this is one matrix, remove the blank line or put `ROWS COLS` on the first line",
))]);

impl Scanner<'_> {
    /// Reads the whole input as one matrix.
    pub(crate) fn plain_matrix(&mut self) -> Result<BitMatrix> {
        let matrix = self.matrix_or_pair(false)?;
        if matrix.nrows() + matrix.ncols() <= 1 {
            self.note(None, NoteKind::LoneSize([matrix.nrows(), matrix.ncols()]));
        }
        Ok(matrix)
    }

    /// Reads the whole input as one row or one column of `len` entries.
    pub(crate) fn plain_vector(&mut self, len: usize) -> Result<BitVec> {
        let matrix = self.matrix_or_pair(len == 2)?;
        match (matrix.nrows(), matrix.ncols()) {
            (0, _) | (_, 0) if len == 0 => Ok(BitVec::new()),
            (1, ncols) if ncols == len => Ok(matrix.row(0).to_vec()),
            (nrows, 1) if nrows == len => Ok(matrix.rows().map(|row| row.get(0)).collect()),
            (nrows, ncols) => Err(self.error_in_last_line(format_args!(
                "expected one row or one column of {}, found {nrows}x{ncols}",
                counted(len, "cell")
            ))),
        }
    }

    /// With `wants_pair`, a lone line such as `1 0` is two entries, not an empty matrix's size.
    fn matrix_or_pair(&mut self, wants_pair: bool) -> Result<BitMatrix> {
        let titles = self.titles_of_grid(Alphabet::Matrix, &ONE_MATRIX)?;
        let titles = titles.ok_or_else(|| self.rows.lines.ended("a matrix"))?;
        if let Some([nrows, ncols]) = self.rows.read_empty_matrix()? {
            return self.sized_matrix(nrows, ncols);
        }
        let size = two_integers(self.rows.lines.line());
        let small_size = match size {
            Some([&[nrows @ (b'0' | b'1')], &[ncols @ (b'0' | b'1')]]) => {
                Some([nrows, ncols].map(|digit| usize::from(digit - b'0')))
            }
            Some(_) => {
                let names = ["the number of rows", "the number of columns"];
                let [nrows, ncols] = self.sizes(names.map(|name| Number::size(name, 0)))?;
                return self.sized_matrix(nrows, ncols);
            }
            None => None,
        };

        let mut grid = Grid::new(Alphabet::Matrix, None);
        self.read_first_row(&mut grid)?;
        if let Some([nrows, ncols]) = small_size
            && self.fits(nrows * ncols)?
            && !wants_pair
        {
            if nrows * ncols == 0 {
                // The lone line may be the last row of a table whose top passed for a title.
                titles.check_first_row(&grid)?;
                titles.check_index(&grid)?;
            }
            return self.sized_matrix(nrows, ncols);
        }
        self.read_block(&mut grid, &titles, &ONE_MATRIX)?;
        self.matrix_from(&grid)
    }

    /// Whether what follows begins as a matrix of no cells or of one does.
    fn fits(&mut self, cells: usize) -> Result<bool> {
        if self.is_at_end()? {
            return Ok(cells == 0);
        }
        let line = self.rows.lines.line();
        let counts = line.words().map(|word| Alphabet::Matrix.count_cells(&line.text[word.span]));
        Ok(cells == 1 && counts.eq([Some(1)]))
    }

    fn sized_matrix(&mut self, nrows: usize, ncols: usize) -> Result<BitMatrix> {
        self.note_titles();
        let help = format!("the first line was read as the size, {nrows}x{ncols}");
        let read = |scanner: &mut Self| {
            scanner.enter_wrapper()?;
            let matrix = scanner.matrix_of(Alphabet::Matrix, nrows, ncols)?;
            scanner.finish().map(|()| matrix)
        };
        read(self).map_err(|error| error.with_help(help))
    }

    fn enter_wrapper(&mut self) -> Result<()> {
        if !self.is_at_end()?
            && let Some(opening) = super::wrapper::opening(self.rows.lines.line())?
        {
            self.rows.enter(opening);
        }
        Ok(())
    }

    fn matrix_from(&self, grid: &Grid) -> Result<BitMatrix> {
        let ncols = grid.ncols.unwrap_or(0);
        let mut matrix = BitMatrix::zeros(0, ncols);
        let mut rows =
            (0..grid.nrows).map(|row| grid.lit.subvector(row * ncols..(row + 1) * ncols));
        matrix
            .try_reserve_rows(grid.nrows, self.memory())
            .and_then(|()| rows.try_for_each(|row| matrix.push_row(&row)))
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
        integers.iter().all(|word| Alphabet::Matrix.count_cells(word).is_some())
            && line.tokens_from(0).any(|token| token.kind == Kind::Bar)
    };
    (marks.next().is_none() && !is_row()).then_some(integers)
}
