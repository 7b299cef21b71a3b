//! Levels to play. Their difficulty is their fewest presses, which are proven.

use puzzles::{Board, Digits, Error, Puzzle};
use serde::Deserialize;

use crate::failure::{Failure, Result};
use crate::game::Game;

/// Each number of presses for which no board is found costs a whole budget of work, near a second.
const MOST_MISSES: usize = 3;
/// With more digits in their number of solutions, dials take long to grade.
const QUICK_DIGITS: usize = 4;
/// If any random board is unsolved, at least every second one is.
const MOST_DRAWS: u64 = 32;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Difficulty {
    Easy,
    Medium,
    Hard,
}

/// A level under the rules of `game`. If the hardest is the very board of `game`, as it is where one
/// board needs every button, it is the next hardest.
pub(crate) fn generate(game: Game, difficulty: Difficulty, seed: u64) -> Result<Game> {
    if game.has_dials() {
        return generate_dials(game, difficulty, seed);
    }
    let puzzle = game.puzzle()?;
    // Presses for every 100 independent buttons, and how many to stay below the hardest board.
    let (share, margin) = match difficulty {
        Difficulty::Easy => (17, 2),
        Difficulty::Medium => (33, 1),
        Difficulty::Hard => (100, 0),
    };
    let ceiling = (puzzle.rank() * share).div_ceil(100) + margin;
    let (most, mut board) = hardest(&puzzle, ceiling, seed)?.ok_or_else(no_level)?;
    let presses =
        most.saturating_sub(margin.max(usize::from(*board.cells() == game.lights.bits())));
    if presses < most {
        board = needing(&puzzle, presses.max(1), seed)?.unwrap_or(board);
    }
    Ok(Game { lights: board.into_cells().into(), ..game })
}

fn no_level() -> Failure {
    Failure::new("under these rules no press changes a light, so there is no level to make")
}

/// A hard level is any solvable board, and so is one whose presses would take long to prove.
fn generate_dials(game: Game, difficulty: Difficulty, seed: u64) -> Result<Game> {
    let dials = game.dials()?;
    let share = match difficulty {
        Difficulty::Easy => Some(17),
        Difficulty::Medium => Some(33),
        Difficulty::Hard => None,
    };
    let turns = (game.len() - game.holes.count_ones()) * usize::from(game.states - 1);
    let presses = share.filter(|_| dials.solution_count().len() <= QUICK_DIGITS);
    let presses = presses.map(|share| (turns * share).div_ceil(200));
    let graded = presses.and_then(|presses| dials.random_board(seed, 0, Some(presses)).ok());
    let random = (0..MOST_DRAWS).flat_map(|index| dials.random_board(seed, index, None));
    let is_unsolved = |board: &Digits| {
        let open = || (0..game.len()).filter(|&cell| !game.holes.get(cell));
        let first = open().next().map(|cell| board.cells()[cell]).filter(|_| game.ends_same);
        open().any(|cell| board.cells()[cell] != first.unwrap_or(game.target.0[cell]))
    };
    let board = graded.into_iter().chain(random).find(is_unsolved).ok_or_else(no_level)?;
    Ok(Game { lights: board.into(), ..game })
}

/// The most presses, up to `ceiling`, that a board is found to need, and that board.
fn hardest(puzzle: &Puzzle, ceiling: usize, seed: u64) -> Result<Option<(usize, Board)>> {
    let mut high = match puzzle.boards_needing(ceiling, seed) {
        Err(Error::TooManyPresses { most, .. }) => most,
        _ => ceiling,
    };
    let (mut found, mut low, mut goal, mut misses) = (None, 0, high, 0);
    while low < high && (misses < MOST_MISSES || found.is_none()) {
        match needing(puzzle, goal, seed)? {
            Some(board) => (found, low) = (Some((goal, board)), goal),
            None => (high, misses) = (goal - 1, misses + 1),
        }
        // A hit is quick and a miss slow, so the range is split nearer to its low end.
        goal = low + (high - low).div_ceil(3);
    }
    Ok(found)
}

fn needing(puzzle: &Puzzle, presses: usize, seed: u64) -> Result<Option<Board>> {
    match puzzle.boards_needing(presses, seed)?.next().transpose() {
        Err(Error::BoardNotFound { .. }) => Ok(None),
        board => Ok(board?),
    }
}
