//! Levels to play. Their difficulty is their fewest presses, which are proven.

use std::time::Duration;

use puzzles::{Board, Digits, Error, Puzzle};
use serde::Deserialize;

use crate::failure::{Failure, Result};
use crate::game::Game;
use crate::search;

/// The search for the hardest board ends after this long, if its proof has not come.
const PATIENCE: Duration = Duration::from_secs(1);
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
        Difficulty::Medium | Difficulty::Hard => (33, 1),
    };
    let wanted = (puzzle.rank() * share).div_ceil(100);
    let above_wanted = || -> Result<Option<(usize, Board)>> {
        Ok(needing(&puzzle, wanted + margin, seed)?.map(|board| (wanted + margin, board)))
    };
    let (most, mut board) = match difficulty {
        Difficulty::Hard => match hardest(&puzzle, seed)? {
            // Where proofs are slow, the one that Medium waits for gets further than that search.
            found if found.0 <= wanted => above_wanted()?.unwrap_or(found),
            found => found,
        },
        _ => above_wanted()?.map_or_else(|| hardest(&puzzle, seed), Ok)?,
    };
    let presses = match difficulty {
        Difficulty::Hard => most - usize::from(*board.cells() == game.lights.bits()),
        _ => wanted.min(most.saturating_sub(margin)),
    };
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

/// The most presses that a board is found to need, and that board.
fn hardest(puzzle: &Puzzle, seed: u64) -> Result<(usize, Board)> {
    let found = puzzle.hardest(seed, &search::limited(Some(PATIENCE)))?;
    match found.count {
        // A busy machine may not have got to the first press.
        0 => Ok((1, needing(puzzle, 1, seed)?.ok_or_else(no_level)?)),
        count => Ok((count, found.board)),
    }
}

fn needing(puzzle: &Puzzle, presses: usize, seed: u64) -> Result<Option<Board>> {
    match puzzle.boards_needing(presses, seed).and_then(|mut boards| boards.next().transpose()) {
        Err(Error::BoardNotFound { .. } | Error::TooManyPresses { .. }) => Ok(None),
        board => Ok(board?),
    }
}
