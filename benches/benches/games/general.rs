//! Each game's matrix, handed to gf2's general solvers: dense and sparse elimination.
//!
//! Building the matrix is part of the work, as it is in the library.

use std::collections::HashMap;

use flipsolve_benches::lights::plus;
use gf2::{Coset, Error, Matrix, MemoryLimit, Search, System};
use puzzles::Board;

use crate::cases::Case;
use crate::game::{Game, TOGGLES, system};

/// The game's answer by dense elimination.
pub(crate) fn dense(case: &Case) -> Option<usize> {
    let matrix = system(case.game, case.side());
    match case.game {
        Game::Coins => {
            fewest(Coset::new(case.board.cells().clone(), matrix.transpose().to_dense()))
        }
        _ => eliminate(case, matrix.to_dense()),
    }
}

/// The game's answer by sparse elimination. Coins have no equations.
pub(crate) fn sparse(case: &Case) -> Option<usize> {
    eliminate(case, system(case.game, case.side()))
}

fn eliminate(case: &Case, matrix: impl Into<Matrix>) -> Option<usize> {
    let system = System::new(matrix, MemoryLimit::UNLIMITED).expect("the size fits");
    match case.game {
        Game::Lamps => most_votes(&case.board, &system),
        _ => fewest(system.solutions(case.board.cells())),
    }
}

/// Fliptile's answer by the polynomial chase, which a `Puzzle` takes past 128 cells.
pub(crate) fn polynomial(case: &Case) -> Option<usize> {
    let best = plus(case.side()).fewest_presses(&case.board, &Search::new());
    Some(best.expect("the size fits").solved()?.weight() as usize)
}

fn fewest(solutions: Result<Coset, Error>) -> Option<usize> {
    Some(solutions.ok()?.search(&Search::new().weight_only()).weight() as usize)
}

/// The most rows of lamps that ask for the same toggles.
fn most_votes(board: &Board, system: &System) -> Option<usize> {
    let mut votes = HashMap::new();
    for row in 0..board.nrows() {
        let mut wanted = !board.row(row);
        wanted.push(TOGGLES % 2 == 1);
        if let Some(odd) =
            system.solve(&wanted).ok().filter(|odd| odd.count_ones() as u64 <= TOGGLES)
        {
            *votes.entry(odd).or_insert(0) += 1;
        }
    }
    votes.into_values().max()
}
