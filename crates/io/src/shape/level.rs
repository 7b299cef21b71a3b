//! A board, and what its input says of the rules.

use gf2::{BitVec, MemoryLimit};
use puzzles::{Board, Puzzle, PuzzleBuilder};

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
}

impl Level {
    /// A board that comes from elsewhere than an input.
    pub fn new(lights: Board, rules: Rules) -> Self {
        Self { lights, rules }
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
    /// The puzzle with these buttons, if its lists fit the memory limit.
    pub fn builder(&self, memory: MemoryLimit) -> Result<PuzzleBuilder, gf2::Error> {
        memory.check(self.toggles.count_ones() as u128 * TOGGLE_BYTES)?;
        let ncells = self.nrows * self.ncols;
        let of_button = |button| {
            let toggled = self.toggles.subvector(button * ncells..(button + 1) * ncells);
            toggled.iter_ones().collect::<Vec<_>>()
        };
        Ok(Puzzle::buttons(self.nrows, self.ncols, (0..ncells).map(of_button)))
    }
}
