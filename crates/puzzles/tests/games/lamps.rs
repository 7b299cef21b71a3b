//! Lamps.

use std::collections::HashSet;

use fastrand::Rng;
use gf2::MemoryLimit;
use puzzles::{Board, Error, lamps};

use crate::{METHODS, agreed, random_board, shapes};

fn most(board: &Board, toggles: u64) -> usize {
    let limit = MemoryLimit::UNLIMITED;
    let best = agreed((board, toggles), |method| {
        let best = lamps::moves(board, toggles, method, limit).unwrap();
        assert_eq!(lamps::most_lit_rows(board, toggles, method, limit), Ok(best.lit_rows));
        best
    });
    if board.ncols() > 0 {
        let spare = toggles.checked_sub(best.columns.count_ones() as u64);
        assert!(spare.is_some_and(|spare| spare % 2 == 0), "{best:?} for {toggles}");
        let lit = board.rows().filter(|row| row.to_vec() == !&best.columns);
        assert_eq!(lit.count(), best.lit_rows);
    }
    best.lit_rows
}

/// Plays every sequence of toggles.
fn brute_force(board: &Board, toggles: u64) -> usize {
    let columns = || 0..board.ncols();
    let mut toggled = HashSet::from([0_u32]);
    for _ in 0..toggles {
        toggled = toggled.iter().flat_map(|set| columns().map(move |col| set ^ 1 << col)).collect();
    }
    let is_lit = |row, set: u32| columns().all(|col| board.get(row, col) != (set >> col & 1 == 1));
    let lit_rows = |set| (0..board.nrows()).filter(|&row| is_lit(row, set)).count();
    toggled.into_iter().map(lit_rows).max().unwrap_or(0)
}

#[test]
fn small_boards_match_brute_force() {
    let mut rng = Rng::with_seed(1);
    for (nrows, ncols) in shapes(6) {
        for toggles in 0..9 {
            let board = random_board(2 * nrows, ncols, &mut rng);
            assert_eq!(most(&board, toggles), brute_force(&board, toggles));
        }
    }
}

#[test]
fn ties_go_to_the_first_columns_in_reading_order() {
    let board = "011\n110\n101".parse().unwrap();
    let best = agreed(&board, |method| lamps::moves(&board, 1, method, MemoryLimit::UNLIMITED));
    assert_eq!(best.unwrap().columns.to_string(), "001");
}

#[test]
fn wide_rows_are_told_apart_by_any_lamp() {
    for ncols in [63, 64, 65, 128, 1000] {
        // Three rows have one dark lamp at the end, two have one at the start, and four have both.
        let is_dark =
            |row, col| (col == ncols - 1 && !(3..5).contains(&row)) || (col == 0 && row >= 3);
        let board = Board::from_fn(9, ncols, |row, col| !is_dark(row, col));
        let answers = [0, 1, 2, u64::MAX, u64::MAX - 1].map(|toggles| most(&board, toggles));
        assert_eq!(answers, [0, 3, 4, 3, 4]);
    }
}

#[test]
fn the_memory_limit_holds() {
    for board in [Board::lit(2, 100_000), Board::lit(10_000, 20)] {
        for method in METHODS {
            let within = |bytes| lamps::most_lit_rows(&board, 0, method, MemoryLimit::bytes(bytes));
            assert_eq!(within(1 << 24), Ok(board.nrows()));
            let refusal = within(1 << 14);
            assert!(matches!(refusal, Err(Error::Algebra(gf2::Error::OutOfMemory { .. }))));
        }
    }
}
