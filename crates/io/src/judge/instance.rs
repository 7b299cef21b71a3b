//! What a judge's input asks, apart from how it was written.

use gf2::{BitMatrix, BitVec, MemoryLimit};
use puzzles::{Board, PuzzleBuilder};

/// One input of a [`Problem`](super::Problem), read and checked.
#[derive(Clone, Debug)]
pub struct Instance {
    pub(super) task: Task,
    pub(super) is_official: bool,
    /// That of the input.
    pub(super) memory: MemoryLimit,
}

impl Instance {
    /// Whether it is within the judge's own sizes, where a search needs no time limit.
    pub fn is_official(&self) -> bool {
        self.is_official
    }
}

#[derive(Clone, Debug)]
pub(super) enum Task {
    Coins(Board),
    Blocks {
        from: Board,
        to: Board,
    },
    Lamps {
        board: Board,
        toggles: u64,
    },
    /// The presses that clear a grid.
    Fliptile(Board),
    /// Only their number.
    LightsOut(Board),
    /// The same for the cells of one row that are to change.
    OneRow(Board),
    /// The number of presses that solve a board under any rules.
    Fewest(Box<PuzzleBuilder>, Board),
    /// The number of presses that leave a grid in one colour.
    EitherColour(Board),
    /// The presses for each 5×6 grid. Their cells are end to end.
    FiveBySix(BitVec),
    SwitchSets(Vec<Switches>),
    Machines(Vec<Machine>),
    Product(BitMatrix, BitMatrix),
    Determinant(BitMatrix),
    Rank(BitMatrix),
    Inverse(BitMatrix),
    System(BitMatrix, BitVec),
}

/// The 5×6 grids whose cells are end to end.
pub(super) fn five_by_six_grids(cells: &BitVec) -> impl Iterator<Item = Board> {
    let grid = |start| Board::new(5, 6, cells.subvector(start..start + 30));
    (0..cells.len()).step_by(30).map(move |start| grid(start).expect("it has 30 cells"))
}

/// A row of switches, each of which toggles itself and perhaps others.
#[derive(Clone, Debug)]
pub(super) struct Switches {
    /// The switches that are to change.
    pub(super) changes: Board,
    /// A switch and another that it toggles, sorted.
    pub(super) pairs: Vec<(usize, usize)>,
}

/// A line of Advent of Code's factory.
#[derive(Clone, Debug)]
pub(super) struct Machine {
    pub(super) line: usize,
    pub(super) lights: Board,
    /// The lights of each button, and after them `None`.
    pub(super) wiring: Vec<Option<usize>>,
}
