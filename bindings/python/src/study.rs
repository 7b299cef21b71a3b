//! A game as a whole. Each call runs where Ctrl-C can end it.

use gf2::{BitVec, Search};
use puzzles::{Chase, Puzzle};
use pyo3::prelude::*;

use crate::failure::Result;
use crate::lights::Game;
use crate::search::Options;
use crate::unpack::Unpacked;

fn study<T: Send + 'static>(
    game: Game<'_>,
    options: Options<'_>,
    work: impl FnOnce(Puzzle, &Search<'_>) -> Result<T> + Send + 'static,
) -> Result<T> {
    let (_, spec) = game.into_parts()?;
    options.supervised(move |search, _| work(spec.build(search.memory())?, search))
}

#[pyfunction]
pub(crate) fn census(game: Game<'_>, options: Options<'_>) -> Result<Vec<u64>> {
    study(game, options, |puzzle, search| Ok(puzzle.census(search)?))
}

/// The board, its count and the upper bound.
#[pyfunction]
pub(crate) fn hardest(
    game: Game<'_>,
    seed: u64,
    options: Options<'_>,
) -> Result<(Unpacked<BitVec>, usize, usize)> {
    study(game, options, move |puzzle, search| {
        let hardest = puzzle.hardest(seed, search)?;
        Ok((Unpacked(hardest.board.into_cells()), hardest.count, hardest.upper_bound))
    })
}

/// Each bottom row with its top row.
#[pyfunction]
pub(crate) fn chase_table(game: Game<'_>, options: Options<'_>) -> Result<Vec<(String, String)>> {
    let as_text = |row: Chase| (row.bottom.to_string(), row.top.to_string());
    study(game, options, move |puzzle, _| {
        Ok(puzzle.chase_table()?.into_iter().map(as_text).collect())
    })
}
