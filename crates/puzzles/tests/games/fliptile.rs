//! Fliptile.

use std::collections::HashMap;
use std::sync::atomic::AtomicBool;

use fastrand::Rng;
use gf2::{MemoryLimit, Proof, Search, Stop};
use puzzles::fliptile::Route;
use puzzles::{Board, Error, Method, fliptile};

use crate::{METHODS, agreed, every_board, random_board, shapes};

fn fewest(board: &Board) -> Option<Board> {
    agreed(board, |method| {
        let best = fliptile::fewest_presses(board, method, &Search::new()).unwrap()?;
        assert_eq!(
            (best.proof(), best.weight()),
            (Proof::Canonical, best.value().count_ones() as u64)
        );
        Some(best.into_value())
    })
}

/// The cells that these presses toggle.
fn toggled(presses: &Board) -> Board {
    let (nrows, ncols) = (presses.nrows(), presses.ncols());
    Board::from_fn(nrows, ncols, |row, col| {
        let (up, left) = (row.wrapping_sub(1), col.wrapping_sub(1));
        let near = [(row, col), (up, col), (row + 1, col), (row, left), (row, col + 1)];
        near.into_iter()
            .fold(false, |odd, (r, c)| odd ^ (r < nrows && c < ncols && presses.get(r, c)))
    })
}

#[test]
fn small_boards_match_brute_force_ties_included() {
    let mut rng = Rng::with_seed(1);
    for (nrows, ncols) in shapes(8).filter(|(nrows, ncols)| nrows * ncols <= 16) {
        let mut first_fewest = HashMap::new();
        for presses in every_board(nrows, ncols) {
            let known = first_fewest.entry(toggled(&presses)).or_insert_with(|| presses.clone());
            if presses.count_ones() < known.count_ones() {
                *known = presses;
            }
        }
        for _ in 0..15 {
            let board = random_board(nrows, ncols, &mut rng);
            for board in [toggled(&board), board] {
                assert_eq!(fewest(&board).as_ref(), first_fewest.get(&board), "{board:?}");
            }
        }
    }
}

#[test]
fn methods_agree_on_larger_boards() {
    let mut rng = Rng::with_seed(2);
    let singular = [(9, 9), (5, 11), (11, 17), (14, 14), (19, 19), (2, 131), (7, 71), (31, 32)];
    for (a, b) in singular.into_iter().chain([(15, 15), (1, 200), (32, 33)]) {
        for (nrows, ncols) in [(a, b), (b, a)] {
            let presses = random_board(nrows, ncols, &mut rng);
            // All-lit boards are always solvable, and their symmetry makes ties.
            for board in [toggled(&presses), Board::lit(nrows, ncols)] {
                assert_eq!(toggled(&fewest(&board).unwrap()), board);
            }
            assert!(fewest(&presses).is_none_or(|found| toggled(&found) == presses));
        }
    }
}

#[test]
fn a_cancelled_search_still_clears_the_board() {
    let (board, cancel) = (Board::lit(19, 19), AtomicBool::new(true));
    let search = Search::new().cancel_flag(&cancel);
    for method in METHODS {
        let best = fliptile::fewest_presses(&board, method, &search).unwrap().unwrap();
        assert_eq!((best.stop(), best.proof()), (Some(Stop::Cancelled), Proof::Unproven));
        assert_eq!(toggled(best.value()), board);
        assert!((best.lower_bound()..=best.weight()).contains(&141));
        assert!(method != Method::Enumeration || best.time_left().is_some());
    }
}

#[test]
fn elimination_eliminates_wherever_the_system_fits() {
    let plenty = MemoryLimit::UNLIMITED;
    for (side, method, limit, route) in [
        (15, Method::Elimination, plenty, Route::Dense),
        (32, Method::Elimination, plenty, Route::Dense),
        (33, Method::Elimination, plenty, Route::Sparse),
        (200, Method::Elimination, plenty, Route::Sparse),
        (200, Method::Elimination, MemoryLimit::bytes(100_000), Route::Polynomial),
        (15, Method::Elimination, MemoryLimit::bytes(1_000), Route::Polynomial),
        (14, Method::Auto, plenty, Route::Enumeration),
        (15, Method::Auto, plenty, Route::Polynomial),
        (15, Method::Enumeration, plenty, Route::Enumeration),
    ] {
        let board = Board::lit(side, side);
        let solved = fliptile::solve(&board, method, &Search::new().memory_limit(limit)).unwrap();
        assert_eq!(solved.route, route, "{method} at {side}");
        assert_eq!(toggled(solved.best.unwrap().value()), board);
    }
}

#[test]
fn only_enumeration_is_limited_in_width() {
    let board = Board::lit(33, 34);
    let solve = |method| fliptile::fewest_presses(&board, method, &Search::new());
    assert!(matches!(solve(Method::Enumeration), Err(Error::TooLarge { .. })));
    assert_eq!(toggled(solve(Method::Auto).unwrap().unwrap().value()), board);
}

#[test]
fn the_memory_limit_holds() {
    let search = Search::new().memory_limit(MemoryLimit::bytes(100));
    for method in METHODS {
        let result = fliptile::fewest_presses(&Board::lit(1000, 20), method, &search);
        assert!(matches!(result, Err(Error::Algebra(gf2::Error::OutOfMemory { .. }))), "{method}");
    }
}
