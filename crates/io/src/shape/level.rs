//! A board, and what its input says of the rules.

use std::collections::VecDeque;

use gf2::{BitVec, Ledger, MemoryLimit};
use puzzles::Board;

use crate::cells::grid::Grid;

/// What a builder holds for each cell that a button toggles: two indices, in a list that doubles.
const TOGGLE_BYTES: u128 = 32;

/// A board as it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Level {
    /// The lit cells. A hole is dark.
    pub lights: Board,
    /// Where the buttons are, and perhaps what they do.
    pub rules: Rules,
    /// The title right above it, or the `name` or `title` of its JSON object. It may be any text.
    pub title: Option<String>,
}

impl Level {
    /// A board that comes from elsewhere than an input.
    pub fn new(lights: Board, rules: Rules) -> Self {
        Self { lights, rules, title: None }
    }

    /// A board of this shape from all its cells, and its holes up to the last one.
    #[inline]
    pub(super) fn drawn([nrows, ncols]: [usize; 2], [lit, mut holes]: [BitVec; 2]) -> Self {
        let board =
            |cells| Board::new(nrows, ncols, cells).expect("every row was read to one width");
        let holes = (!holes.is_empty()).then(|| {
            holes.resize(lit.len());
            board(holes)
        });
        Self::new(board(lit), Rules::Grid { holes })
    }

    /// The board in `grid`, which is left empty.
    #[inline]
    pub(super) fn take_from(grid: &mut Grid) -> Self {
        Self::drawn([grid.nrows, grid.ncols.unwrap_or(0)], grid.take())
    }
}

/// What an input says of a board's rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rules {
    /// A drawing, which leaves the move to the caller.
    Grid {
        /// The places with no light and no button, if there are any.
        holes: Option<Board>,
    },
    /// A game of Flip, which lists what each button toggles.
    Listed(Buttons),
}

impl Rules {
    /// A grid without holes.
    pub const WHOLE_GRID: Self = Self::Grid { holes: None };

    /// The holes, if there are any.
    pub fn holes(&self) -> Option<&Board> {
        match self {
            Self::Grid { holes } => holes.as_ref(),
            Self::Listed(_) => None,
        }
    }
}

/// What each button of a game of Flip toggles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Buttons {
    pub(super) nrows: usize,
    pub(super) ncols: usize,
    /// A bit for each cell, a button after another.
    pub(super) toggles: BitVec,
}

impl Buttons {
    /// The cells that each button toggles, as [`Puzzle::buttons`](puzzles::Puzzle::buttons) takes them, if they fit the
    /// memory limit.
    pub fn lists(
        &self,
        memory: MemoryLimit,
    ) -> Result<impl Iterator<Item = Vec<usize>>, gf2::Error> {
        memory.check(self.toggles.count_ones() as u128 * TOGGLE_BYTES)?;
        let of_button = |button| self.toggled_by(button).iter_ones().collect();
        Ok((0..self.nrows * self.ncols).map(of_button))
    }

    pub(super) fn toggled_by(&self, button: usize) -> BitVec {
        let ncells = self.nrows * self.ncols;
        self.toggles.subvector(button * ncells..(button + 1) * ncells)
    }
}

/// Boards that have been read ahead of their turn.
pub(crate) struct Pack {
    pub(crate) levels: VecDeque<Level>,
    ledger: Ledger,
}

impl Pack {
    pub(crate) fn new(ledger: Ledger) -> Self {
        Self { levels: VecDeque::new(), ledger }
    }

    pub(crate) fn push(&mut self, level: Level) -> Result<(), gf2::Error> {
        self.ledger.charge(Self::bytes(&level))?;
        self.levels.push_back(level);
        Ok(())
    }

    pub(super) fn push_grid(&mut self, grid: &mut Grid) -> Result<(), gf2::Error> {
        self.push(Level::take_from(grid))
    }

    #[inline]
    pub(crate) fn pop(&mut self) -> Option<Level> {
        self.levels.pop_front().inspect(|level| self.ledger.refund(Self::bytes(level)))
    }

    /// Its place in a queue that doubles, and its cells and holes.
    fn bytes(level: &Level) -> u128 {
        (3 * size_of::<Level>() + level.lights.cells().len() / 2) as u128
    }
}
