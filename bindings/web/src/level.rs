//! Levels to play. Their difficulty is their fewest presses, as a share of the independent buttons.

use puzzles::Error;

use crate::failure::{Failure, Result};
use crate::game::Game;

/// In hundredths. On 5×5 they make 4, 8 and 12 presses, where the hardest board needs 15.
const DIFFICULTIES: [(&str, usize); 3] = [("easy", 17), ("medium", 33), ("hard", 50)];

/// A board under the rules of `game`, with fewer presses than asked where none is proven to need so
/// many.
pub(crate) fn generate(game: Game, difficulty: &str, seed: u64) -> Result<Game> {
    let known = DIFFICULTIES.iter().find(|(name, _)| *name == difficulty);
    let (_, share) = known.ok_or_else(|| Failure::new("there is no such difficulty"))?;
    let puzzle = game.puzzle()?;
    let mut presses = (puzzle.rank() * share).div_ceil(100);
    while presses > 0 {
        let board = puzzle
            .boards_needing(presses, seed)
            .and_then(|mut boards| boards.next().expect("the boards have no end"));
        presses = match board {
            Ok(board) => return Ok(Game { lights: board.into_cells(), ..game }),
            Err(Error::TooManyPresses { most, .. }) => most,
            Err(Error::BoardNotFound { .. }) => presses * 2 / 3,
            Err(error) => return Err(error.into()),
        };
    }
    Err(Failure::new("under these rules no press changes a light, so there is no level to make"))
}
