//! A puzzle in the terms of `gf2`: its matrix, and a board's solutions as a coset.

use gf2::shard::Fingerprint;
use gf2::{Coset, SparseMatrix};

use super::Puzzle;
use super::fewest::QuietPatterns;
use super::outcome::Outcome;
use super::rules::Rules;
use crate::board::Board;
use crate::error::Error;

impl Puzzle {
    /// The matrix `A` of `A·x = b`: a row for each cell and a column for each button, both in
    /// reading order, with a one where the button toggles the cell.
    ///
    /// Holes and ignored cells have zero rows, and buttons that cannot be pressed have zero
    /// columns. So the matrix has the puzzle's [`rank`](Self::rank).
    ///
    /// ```
    /// use puzzles::{Move, Puzzle};
    ///
    /// let matrix = Puzzle::grid(1, 3, Move::Plus).build()?.matrix()?;
    /// assert_eq!(matrix.to_dense().to_string(), "110\n111\n011");
    /// # Ok::<(), puzzles::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Algebra`] if it does not fit the puzzle's memory limit.
    pub fn matrix(&self) -> Result<SparseMatrix, Error> {
        let rows = (0..self.rules.cells.len()).map(|cell| self.matrix_row(cell));
        Ok(SparseMatrix::try_from_rows(self.rules.buttons.len(), rows, self.limit)?)
    }

    pub(super) fn matrix_row(&self, cell: usize) -> impl Iterator<Item = usize> {
        let Rules { cells, wiring, locked, ignored, .. } = &self.rules;
        let toggling = (!ignored.contains(cell)).then(|| wiring.buttons_toggling(cell, *cells));
        toggling.into_iter().flatten().filter(|&button| !locked.contains(button))
    }

    /// The fingerprint of these rules and this board, for [`fewest_presses`](Self::fewest_presses) in
    /// [shards](gf2::shard).
    ///
    /// ```
    /// use puzzles::gf2::Search;
    /// use puzzles::gf2::shard::{Merge, Shard};
    /// use puzzles::{Board, Move, Puzzle};
    ///
    /// let (puzzle, board) = (Puzzle::grid(19, 19, Move::Plus).build()?, Board::lit(19, 19));
    /// let (problem, options) = (puzzle.fingerprint(&board)?, Search::new());
    /// let search = |search: &Search| puzzle.fewest_presses(&board, search);
    /// let records = Shard::all(4).map(|shard| shard.run(problem, &options, search).1.unwrap());
    /// let outcome = Merge::new(problem, records)?.run(&options, search)??;
    /// assert_eq!(outcome.solved().unwrap().weight(), 141);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::ShapeMismatch`] if the board does not have the puzzle's shape.
    pub fn fingerprint(&self, board: &Board) -> Result<Fingerprint, Error> {
        let (nrows, ncols) = (self.rules.cells.len(), self.rules.buttons.len());
        let ones = |cell| self.matrix_row(cell).map(move |button| (cell, button));
        let matrix = Fingerprint::new("presses").entries(nrows, ncols, (0..nrows).flat_map(ones));
        let change = self.rules.change(board)?;
        Ok(self.costs().into_iter().fold(matrix.vector(&change), Fingerprint::costs))
    }

    /// Every solution of a board, as vectors with an entry for each button in reading order.
    ///
    /// ```
    /// use puzzles::{Board, Move, Puzzle};
    ///
    /// let puzzle = Puzzle::grid(5, 5, Move::Plus).build()?;
    /// let solutions = puzzle.coset(&Board::lit(5, 5))?.solved().unwrap();
    /// assert!(solutions.iter().map(|presses| presses.count_ones()).eq([15; 4]));
    /// # Ok::<(), puzzles::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::ShapeMismatch`] if the board does not have the puzzle's shape, and
    /// [`Error::Algebra`] if the quiet patterns do not fit the puzzle's memory limit.
    pub fn coset(&self, board: &Board) -> Result<Outcome<Coset>, Error> {
        self.solve_then(board, |presses, _| {
            Ok(Coset::new(presses, QuietPatterns(self).to_matrix()?)?)
        })
    }
}
