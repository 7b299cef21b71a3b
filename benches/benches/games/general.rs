//! Each game's matrix, handed to gf2's general solvers: dense and sparse elimination.
//!
//! Building the matrix is part of the work, as it is in the library.

use std::collections::HashMap;

use gf2::{BitMatrix, BitVec, Coset, Error, MemoryLimit, Search};
use puzzles::{Board, Move, Puzzle};

use crate::cases::Case;
use crate::game::{Game, TOGGLES, system};

/// The game's answer by dense elimination.
pub(crate) fn dense(case: &Case) -> Option<usize> {
    let (system, cells) = (system(case.game, case.side()), case.board.cells());
    let factor = || system.to_dense().try_into_factorization(MemoryLimit::UNLIMITED).unwrap();
    match case.game {
        Game::Coins => {
            let flips: BitMatrix = system.transpose().to_dense();
            fewest(Coset::new(cells.clone(), flips))
        }
        Game::Lamps => {
            let factors = factor();
            most_votes(&case.board, |wanted| factors.solve(wanted))
        }
        Game::Blocks | Game::Fliptile => fewest(factor().solutions(cells)),
    }
}

/// The game's answer by sparse elimination. Coins have no equations.
pub(crate) fn sparse(case: &Case) -> Option<usize> {
    let system = system(case.game, case.side());
    if case.game != Game::Lamps {
        return fewest(system.solutions(case.board.cells()));
    }
    let factors = system.factor();
    most_votes(&case.board, |wanted| factors.solve(wanted))
}

/// Fliptile's answer by the polynomial chase, which a `Puzzle` takes past 128 cells.
pub(crate) fn polynomial(case: &Case) -> Option<usize> {
    let puzzle = Puzzle::grid(case.board.nrows(), case.board.ncols(), Move::Plus).build();
    let best = puzzle.and_then(|puzzle| puzzle.fewest_presses(&case.board, &Search::new()));
    Some(best.expect("the size fits").solved()?.weight() as usize)
}

fn fewest(solutions: Result<Coset, Error>) -> Option<usize> {
    Some(solutions.ok()?.search(&Search::new().weight_only()).weight() as usize)
}

/// The most rows of lamps that ask for the same toggles.
fn most_votes(board: &Board, solve: impl Fn(&BitVec) -> Result<BitVec, Error>) -> Option<usize> {
    let mut votes = HashMap::new();
    for row in 0..board.nrows() {
        let mut wanted = !board.row(row);
        wanted.push(TOGGLES % 2 == 1);
        if let Some(odd) = solve(&wanted).ok().filter(|odd| odd.count_ones() as u64 <= TOGGLES) {
            *votes.entry(odd).or_insert(0) += 1;
        }
    }
    votes.into_values().max()
}
