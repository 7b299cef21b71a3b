//! Block flips.

use std::collections::HashMap;

use fastrand::Rng;
use gf2::MemoryLimit;
use puzzles::{Board, Error, Method, blocks};

use crate::{METHODS, agreed, every_board, random_board, shapes};

fn fewest(from: &Board, to: &Board) -> Option<usize> {
    agreed((from, to), |method| {
        let count = blocks::fewest_flips(from, to, method, MemoryLimit::UNLIMITED).unwrap();
        let moves = blocks::moves(from, to, method, MemoryLimit::UNLIMITED).unwrap();
        assert_eq!(moves.as_ref().map(Board::count_ones), count);
        assert!(moves.is_none_or(|corners| flipped(from, &corners) == *to));
        count
    })
}

/// The board after flipping the blocks whose top left cells are set in `corners`.
fn flipped(board: &Board, corners: &Board) -> Board {
    let mut board = board.clone();
    for corner in corners.cells().iter_ones() {
        for cell in 0..9 {
            let row = corner / corners.ncols() + cell / 3;
            let col = corner % corners.ncols() + cell % 3;
            board.set(row, col, !board.get(row, col));
        }
    }
    board
}

#[test]
fn small_boards_match_brute_force() {
    let mut rng = Rng::with_seed(1);
    for (nrows, ncols) in shapes(5) {
        let from = random_board(nrows, ncols, &mut rng);
        let plays = every_board(nrows.saturating_sub(2), ncols.saturating_sub(2));
        let reachable: HashMap<_, _> =
            plays.map(|corners| (flipped(&from, &corners), corners.count_ones())).collect();
        let others: Vec<_> = (0..20).map(|_| random_board(nrows, ncols, &mut rng)).collect();
        for to in reachable.keys().chain(&others) {
            assert_eq!(fewest(&from, to), reachable.get(to).copied());
        }
    }
}

#[test]
fn flips_are_recovered_across_words_and_one_wrong_cell_is_caught() {
    let mut rng = Rng::with_seed(2);
    let wide = [63, 64, 65, 66, 67, 128, 129, 130, 200].map(|ncols| (5, ncols));
    for (nrows, ncols) in wide.into_iter().chain([(200, 3), (30, 30)]) {
        let from = random_board(nrows, ncols, &mut rng);
        let corners = random_board(nrows - 2, ncols - 2, &mut rng);
        let to = flipped(&from, &corners);
        assert_eq!(fewest(&from, &to), Some(corners.count_ones()));
        for (row, col) in [(0, ncols - 1), (nrows - 1, 0), (rng.usize(..nrows), rng.usize(..ncols))]
        {
            let mut spoiled = to.clone();
            spoiled.set(row, col, !to.get(row, col));
            assert_eq!(fewest(&from, &spoiled), None);
        }
    }
}

#[test]
fn different_shapes_are_refused() {
    let (from, to) = (Board::dark(3, 4), Board::dark(4, 3));
    for method in METHODS {
        let result = blocks::fewest_flips(&from, &to, method, MemoryLimit::UNLIMITED);
        assert!(matches!(result, Err(Error::ShapeMismatch { found: (4, 3), .. })));
    }
}

#[test]
fn only_elimination_needs_memory() {
    let (from, to) = (Board::dark(300, 300), Board::lit(300, 300));
    let solve = |method| blocks::fewest_flips(&from, &to, method, MemoryLimit::bytes(1 << 16));
    assert_eq!(solve(Method::Auto), Ok(Some(100 * 100)));
    let refusal = solve(Method::Elimination);
    assert!(matches!(refusal, Err(Error::Algebra(gf2::Error::OutOfMemory { .. }))));
}
