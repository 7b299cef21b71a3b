//! A puzzle in the terms of `gf2`: its matrix, and a board's solutions as a coset.

use std::convert::Infallible;

use gf2::{Coset, SparseMatrix};

use super::Puzzle;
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
        let Rules { cells, buttons, wiring, locked, ignored, .. } = &self.rules;
        let row = |cell| {
            let toggling = (!ignored.contains(cell)).then(|| wiring.buttons_toggling(cell, *cells));
            toggling.into_iter().flatten().filter(|&button| !locked.contains(button))
        };
        Ok(SparseMatrix::try_from_rows(buttons.len(), (0..cells.len()).map(row), self.limit)?)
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
            let Ok(basis) = self.quiet_basis(|| None::<Infallible>)?;
            Ok(Coset::new(presses, basis)?)
        })
    }
}
