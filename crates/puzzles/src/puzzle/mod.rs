//! Any lights-out: buttons that each toggle some cells, and a target to reach.
//!
//! A [`spec`], which a [`builder`] can fill in, becomes [`rules`] for the [`solver`] that suits them.
//! Searching is in [`fewest`], making boards in [`generate`], the game as a whole in [`study`], and the
//! way down to `gf2` in [`algebra`].

mod algebra;
pub(crate) mod analysis;
mod bits;
pub(crate) mod builder;
mod counting;
pub(crate) mod dials;
mod fewest;
pub(crate) mod generate;
mod geometry;
mod gray;
pub(crate) mod outcome;
pub(crate) mod rules;
mod solver;
pub(crate) mod spec;
pub(crate) mod study;

use std::fmt;
use std::sync::{Arc, OnceLock};

use gf2::{BitMatrix, BitVec, MemoryLimit};

use self::analysis::Analysis;
use self::outcome::Outcome;
use self::rules::Rules;
use self::solver::Solver;
use crate::board::Board;
use crate::error::Error;

/// The rules of a lights-out game, factored once for any number of boards.
///
/// Start from [`grid`](Self::grid), [`torus`](Self::torus), [`graph`](Self::graph) or
/// [`buttons`](Self::buttons). Presses are a [`Board`] too, with a one for each button to press.
///
/// ```
/// use puzzles::gf2::Search;
/// use puzzles::{Board, Move, Puzzle};
///
/// let puzzle = Puzzle::grid(5, 5, Move::Plus).build()?;
/// let board = Board::lit(5, 5);
/// let best = puzzle.fewest_presses(&board, &Search::new())?.solved().unwrap();
/// assert_eq!(best.weight(), 15);
/// assert_eq!(puzzle.press(&board, best.value())?, Board::dark(5, 5));
/// # Ok::<(), puzzles::Error>(())
/// ```
#[derive(Clone)]
pub struct Puzzle {
    rules: Rules,
    solver: Arc<dyn Solver>,
    limit: MemoryLimit,
    /// The quiet patterns as rows, kept by the first search if they are small.
    quiet_basis: OnceLock<BitMatrix>,
}

impl Puzzle {
    /// The number of rows of a board.
    pub fn nrows(&self) -> usize {
        self.rules.cells.nrows
    }

    /// The number of columns of a board.
    pub fn ncols(&self) -> usize {
        self.rules.cells.ncols
    }

    fn nbuttons(&self) -> usize {
        self.rules.buttons.len() - self.rules.locked.count()
    }

    /// The [costs](crate::PuzzleBuilder::costs) of the buttons, if they were given any.
    pub fn costs(&self) -> Option<&[u32]> {
        self.rules.costs.as_deref()
    }

    /// The number of independent buttons.
    pub fn rank(&self) -> usize {
        self.nbuttons() - self.nullity()
    }

    /// The number of independent quiet patterns. A solvable board has 2^nullity solutions.
    pub fn nullity(&self) -> usize {
        self.solver.nullity()
    }

    /// The rank and the nullity, with the numbers of cells and buttons that they refer to.
    pub fn analysis(&self) -> Analysis {
        let (size, rank, nullity) = (self.rules.cells, self.rank(), self.nullity());
        let ncells = size.len() - self.rules.ignored.count();
        Analysis { size, ncells, nbuttons: self.nbuttons(), rank, nullity }
    }

    /// A basis of the sets of presses that change nothing, one at a time.
    ///
    /// Which basis is repeatable but unspecified.
    pub fn quiet_patterns(&self) -> impl Iterator<Item = Board> + '_ {
        self.solver.quiet_patterns().map(|presses| self.rules.buttons.board(presses))
    }

    /// The board after these presses.
    ///
    /// # Errors
    /// [`Error::ShapeMismatch`], or [`Error::Unpressable`] for a hole or a locked button.
    pub fn press(&self, board: &Board, presses: &Board) -> Result<Board, Error> {
        let Rules { cells, buttons, locked, .. } = &self.rules;
        let (board, presses) = (cells.check(board)?, buttons.check(presses)?);
        if let Some(button) = locked.iter().find(|&button| presses.get(button)) {
            let (row, col) = buttons.place(button);
            return Err(Error::Unpressable { row, col });
        }
        Ok(cells.board(self.rules.toggled_by(presses) ^ board))
    }

    /// Some presses that reach the target, with no search. Which is repeatable but unspecified.
    ///
    /// # Errors
    /// [`Error::ShapeMismatch`] if the board does not have the puzzle's shape.
    pub fn solve(&self, board: &Board) -> Result<Outcome<Board>, Error> {
        self.solve_then(board, |presses, _| Ok(self.rules.buttons.board(presses)))
    }

    /// Every solution, once each and one at a time, in a repeatable but unspecified order.
    ///
    /// # Errors
    /// As for [`solve`](Self::solve).
    pub fn solutions<'a>(
        &'a self,
        board: &Board,
    ) -> Result<Outcome<impl Iterator<Item = Board> + use<'a>>, Error> {
        self.solve_then(board, |first, _| {
            let walk = gray::every_sum(first, self.solver.quiet_patterns());
            Ok(walk.map(|presses| self.rules.buttons.board(presses)))
        })
    }

    /// Hands one solution, and the change that it makes, to `finish`.
    #[inline]
    fn solve_then<T>(
        &self,
        board: &Board,
        finish: impl FnOnce(BitVec, &BitVec) -> Result<T, Error>,
    ) -> Result<Outcome<T>, Error> {
        let change = self.rules.change(board)?;
        Ok(match self.solver.solve(&change)? {
            Ok(presses) => Outcome::Solved(finish(presses, &change)?),
            Err(witness) => Outcome::Unsolvable { witness: self.rules.cells.board(witness) },
        })
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Puzzle")
            .field("nrows", &self.nrows())
            .field("ncols", &self.ncols())
            .field("rank", &self.rank())
            .field("nullity", &self.nullity())
            .finish_non_exhaustive()
    }
}
