//! Lights Out puzzles and boards that are known to fit, and to be solvable.

use gf2::{Best, Search};
use puzzles::{Board, Move, Puzzle, PuzzleBuilder};

/// The puzzle with these rules.
pub fn build(rules: PuzzleBuilder) -> Puzzle {
    rules.build().expect("the puzzle fits")
}

/// The classic game on a square.
pub fn plus(side: usize) -> Puzzle {
    build(Puzzle::grid(side, side, Move::Plus))
}

/// A uniformly random solvable board.
pub fn solvable_board(puzzle: &Puzzle, seed: u64) -> Board {
    puzzle.random_boards(seed).next().expect("boards never run out")
}

/// The fewest presses for a solvable board.
pub fn fewest(puzzle: &Puzzle, board: &Board, search: &Search) -> Best<Board> {
    let outcome = puzzle.fewest_presses(board, search).expect("the board fits");
    outcome.solved().expect("the board is solvable")
}
