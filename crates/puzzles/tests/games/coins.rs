//! Coins.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use fastrand::Rng;
use gf2::{Best, MemoryLimit, Progress, Search, Stop};
use puzzles::{Board, Error, Method, coins};

use crate::{agreed, random_board, shapes};

fn proven(board: &Board, method: Method) -> usize {
    let best = coins::fewest_tails(board, method, &Search::new()).unwrap();
    assert_eq!((best.is_optimal(), best.stop()), (true, None));
    assert_eq!(replayed(board, method, &Search::new()), best);
    best.weight() as usize
}

/// The result of asking for the moves, which must leave as many tails as it says.
fn replayed(board: &Board, method: Method, search: &Search) -> Best<()> {
    let best = coins::moves(board, method, search).unwrap();
    let (flips, nrows, ncols) = (best.value(), board.nrows(), board.ncols());
    let after = Board::from_fn(nrows, ncols, |row, col| {
        board.get(row, col) ^ flips.rows.get(row) ^ flips.columns.get(col)
    });
    assert_eq!((after.count_ones(), &after), (best.weight() as usize, &flips.apply(board)));
    assert!(2 * (flips.rows.count_ones() + flips.columns.count_ones()) <= nrows + ncols);
    best.map(drop)
}

fn fewest(board: &Board) -> usize {
    agreed(board, |method| proven(board, method))
}

fn classic(board: &Board, search: Search) -> Best<()> {
    coins::fewest_tails(board, Method::Enumeration, &search).unwrap()
}

/// Tries every set of rows with every set of columns.
fn brute_force(board: &Board) -> usize {
    let (nrows, ncols) = (board.nrows(), board.ncols());
    let tails = |flips: u32| {
        let is_flipped = |row, col| (flips >> row ^ flips >> (nrows + col)) & 1 == 1;
        Board::from_fn(nrows, ncols, |row, col| board.get(row, col) != is_flipped(row, col))
            .count_ones()
    };
    (0..1 << (nrows + ncols)).map(tails).min().unwrap()
}

/// `copies` of a board side by side, which have that many times its fewest tails.
fn repeated(board: &Board, copies: usize) -> Board {
    let ncols = board.ncols();
    Board::from_fn(board.nrows(), ncols * copies, |row, col| board.get(row, col % ncols))
}

#[test]
fn small_boards_match_brute_force() {
    let mut rng = Rng::with_seed(1);
    for (nrows, ncols) in shapes(6).flat_map(|shape| [shape; 3]) {
        let board = random_board(nrows, ncols, &mut rng);
        assert_eq!(fewest(&board), brute_force(&board), "{board:?}");
    }
}

#[test]
fn a_search_that_is_cut_short_still_has_moves() {
    let (mut rng, cancel) = (Rng::with_seed(9), AtomicBool::new(true));
    for (nrows, ncols) in [(50, 50), (30, 400), (400, 30)] {
        let board = Board::from_fn(nrows, ncols, |_, _| rng.bool());
        for method in [Method::Elimination, Method::Enumeration] {
            let best = replayed(&board, method, &Search::new().cancel_flag(&cancel));
            assert_eq!((best.stop(), best.is_optimal()), (Some(Stop::Cancelled), false));
        }
    }
}

#[test]
fn costs_are_refused() {
    let (board, search) = (Board::lit(1, 2), Search::new().costs(&[1, 2]));
    assert_eq!(coins::fewest_tails(&board, Method::Auto, &search), Err(Error::UnexpectedCosts));
    let presses = puzzles::fliptile::fewest_presses(&board, Method::Auto, &search);
    assert_eq!(presses, Err(Error::UnexpectedCosts));
}

#[test]
fn methods_agree_on_larger_boards() {
    let mut rng = Rng::with_seed(2);
    for (a, b) in [(1, 300), (2, 65), (8, 129), (12, 300), (15, 15), (16, 33), (20, 20)] {
        for (nrows, ncols) in [(a, b), (b, a)] {
            let board = random_board(nrows, ncols, &mut rng);
            assert!(fewest(&board) <= board.count_ones());
        }
    }
}

#[test]
fn hadamard_patterns_have_their_known_answers() {
    for (side, tails) in [(2, 1), (4, 4), (8, 22), (16, 96)] {
        let board = Board::from_fn(side, side, |row, col| (row & col).count_ones() % 2 == 1);
        assert_eq!(fewest(&board), tails);
    }
}

/// The greatest excess of a Hadamard matrix is 36 for order 12 and 80 for order 20.
#[test]
fn paley_patterns_have_their_known_answers() {
    for (prime, excess) in [(11, 36), (19, 80)] {
        let squares: Vec<usize> = (1..prime).map(|root| root * root % prime).collect();
        let board = Board::from_fn(prime + 1, prime + 1, |row, col| {
            row.max(col) < prime && !squares.contains(&((prime + row - col) % prime))
        });
        assert_eq!(fewest(&board), (board.cells().len() - excess) / 2);
    }
}

#[test]
fn very_wide_boards_agree_with_narrow_ones() {
    let mut rng = Rng::with_seed(3);
    for nrows in [3, 12, 17, 20] {
        let board = Board::from_fn(nrows, 25, |_, _| rng.bool());
        assert_eq!(
            proven(&repeated(&board, 500), Method::Auto),
            500 * proven(&board, Method::Auto)
        );
    }
}

#[test]
fn a_large_board_that_is_nearly_solved_is_proven() {
    let mut rng = Rng::with_seed(4);
    let flips: Vec<bool> = (0..200).map(|_| rng.bool()).collect();
    let board = Board::from_fn(100, 100, |row, col| flips[row] ^ flips[100 + col] ^ (row == col));
    assert_eq!(fewest(&board), 100);
}

#[test]
fn by_default_a_large_square_is_proven_or_at_least_bounded_in_little_memory() {
    let mut rng = Rng::with_seed(8);
    let board = Board::from_fn(48, 48, |_, _| rng.bool());
    let search = Search::new().time_limit(Duration::ZERO).memory_limit(MemoryLimit::bytes(50_000));
    let (tails, best) = (proven(&board, Method::Auto), replayed(&board, Method::Auto, &search));
    assert!((best.lower_bound()..=best.weight()).contains(&(tails as u64)));
}

#[test]
fn a_search_that_ends_early_has_valid_bounds() {
    let mut rng = Rng::with_seed(5);
    let narrow = Board::from_fn(19, 25, |_, _| rng.bool());
    let square = Board::from_fn(29, 29, |_, _| rng.bool());
    let answers = [1000 * proven(&narrow, Method::Auto), proven(&square, Method::Auto)];
    for (board, tails) in [repeated(&narrow, 1000), square].iter().zip(answers) {
        let searches = [
            (Search::new().time_limit(Duration::ZERO), Stop::Deadline),
            (Search::new().memory_limit(MemoryLimit::bytes(board.cells().len() / 2)), Stop::Memory),
        ];
        for (search, stop) in searches {
            let best = classic(board, search);
            assert_eq!((best.stop(), best.is_optimal()), (Some(stop), false));
            assert!((best.lower_bound()..=best.weight()).contains(&(tails as u64)));
        }
    }
}

#[test]
fn a_hopeless_search_reports_progress_until_it_is_cancelled() {
    let mut rng = Rng::with_seed(6);
    for (nrows, ncols) in [(70, 70), (50, 10_000)] {
        let (board, cancel) =
            (Board::from_fn(nrows, ncols, |_, _| rng.bool()), AtomicBool::new(false));
        let report = |progress: Progress| {
            assert!(0 < progress.lower_bound() && progress.lower_bound() < progress.best());
            cancel.fetch_or(progress.time_left().is_some(), Relaxed);
        };
        let best = classic(&board, Search::new().cancel_flag(&cancel).on_progress(&report));
        assert_eq!(best.stop(), Some(Stop::Cancelled));
    }
}

#[test]
fn sizes_past_a_method_are_refused() {
    for (nrows, ncols, method) in [(20, 100_000, Method::Elimination), (65, 10_000, Method::Auto)] {
        let result = coins::fewest_tails(&Board::dark(nrows, ncols), method, &Search::new());
        assert!(matches!(result, Err(Error::TooLarge { .. })));
    }
}

#[test]
fn elimination_keeps_to_its_limits() {
    let mut rng = Rng::with_seed(7);
    let (board, cancel) = (Board::from_fn(30, 30, |_, _| rng.bool()), AtomicBool::new(true));
    let (tails, search) = (proven(&board, Method::Enumeration), Search::new());
    let eliminate = |search| coins::fewest_tails(&board, Method::Elimination, &search);
    let searches = [
        (search.time_limit(Duration::from_millis(5)), Stop::Deadline),
        (search.cancel_flag(&cancel), Stop::Cancelled),
    ];
    for (search, stop) in searches {
        let best = eliminate(search).unwrap();
        assert_eq!(best.stop(), Some(stop));
        assert!((best.lower_bound()..=best.weight()).contains(&(tails as u64)));
    }
    let refusal = eliminate(search.memory_limit(MemoryLimit::bytes(1000)));
    assert!(matches!(refusal, Err(Error::Algebra(gf2::Error::OutOfMemory { .. }))));
}
