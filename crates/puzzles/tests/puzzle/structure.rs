//! Proofs that use a board's geometry, against the sweep that uses none and against known values.

use puzzles::gf2::{Best, Proof, Search, Strategy};
use puzzles::{Board, Move, Puzzle};

fn fewest(puzzle: &Puzzle, board: &Board, strategy: Strategy) -> Option<Best<Board>> {
    puzzle.fewest_presses(board, &Search::new().strategy(strategy)).unwrap().solved()
}

#[test]
fn the_join_agrees_with_the_sweep_on_real_boards() {
    let shapes = [
        (9, 9),
        (16, 16),
        (19, 19),
        (23, 23),
        (30, 30),
        (62, 62),
        (11, 17),
        (19, 29),
        (10, 10),
        (12, 12),
        (12, 18),
    ];
    let mut compared = 0;
    for (nrows, ncols) in shapes {
        for step in [Move::Plus, Move::Knight, Move::Square, Move::Hex] {
            for builder in [Puzzle::grid, Puzzle::torus] {
                let puzzle = builder(nrows, ncols, step.clone()).build().unwrap();
                if !(8..=24).contains(&puzzle.nullity()) {
                    continue;
                }
                for board in puzzle.random_boards(1).take(2).chain([Board::lit(nrows, ncols)]) {
                    let swept = fewest(&puzzle, &board, Strategy::WalshHadamard);
                    assert_eq!(
                        fewest(&puzzle, &board, Strategy::Join),
                        swept,
                        "{nrows}×{ncols} {step:?}"
                    );
                    compared += usize::from(swept.is_some());
                }
            }
        }
    }
    assert!(compared > 60, "{compared}");
}

#[test]
fn the_join_keeps_its_ties_and_bounds_on_boards_with_holes() {
    let (mut rng, mut compared) = (fastrand::Rng::with_seed(1), 0);
    for side in [19, 23, 30].repeat(6) {
        // A hole keeps most quiet patterns, and spoils the symmetries that are offered.
        let holes = [(); 2].map(|()| (rng.usize(..side), rng.usize(..side)));
        let holes = Board::from_fn(side, side, |row, col| holes.contains(&(row, col)));
        let puzzle = Puzzle::grid(side, side, Move::Plus).holes(holes).build().unwrap();
        let board = puzzle.random_boards(1).next().unwrap();
        let swept = fewest(&puzzle, &board, Strategy::WalshHadamard).unwrap();
        assert_eq!(fewest(&puzzle, &board, Strategy::Join).as_ref(), Some(&swept));
        for work in (12..24).map(|bits| 1 << bits) {
            let search = Search::new().strategy(Strategy::Join).work_limit(work);
            let best = puzzle.fewest_presses(&board, &search).unwrap().solved().unwrap();
            assert!((best.lower_bound()..=best.weight()).contains(&swept.weight()));
            assert!(best.stop().is_some() || best == swept);
        }
        compared += usize::from(puzzle.nullity() >= 10);
    }
    assert!(compared > 10, "{compared}");
}

#[test]
fn coin_games_in_disguise_are_cuts() {
    let boards = [
        (11, "lines", false),
        (14, "square", false),
        (10, "11/11", true),
        (20, "010/101/010", false),
    ];
    for (side, step, wraps) in boards {
        let shape = if wraps { Puzzle::torus } else { Puzzle::grid };
        let puzzle = shape(side, side, step.parse().unwrap()).build().unwrap();
        for board in puzzle.random_boards(1).take(3) {
            let swept = fewest(&puzzle, &board, Strategy::WalshHadamard);
            assert_eq!(fewest(&puzzle, &board, Strategy::Cut), swept, "{step}");
        }
    }
}

#[test]
fn thin_boards_and_dominoes_are_solved_on_their_checks() {
    let mut rng = fastrand::Rng::with_seed(2);
    for round in 0..40 {
        let (nrows, ncols) = (rng.usize(2..5), rng.usize(10..50));
        let (step, strategy) = [("plus", Strategy::Trellis), ("11", Strategy::Matching)][round % 2];
        let mut some = |one_in| Board::from_fn(nrows, ncols, |_, _| rng.u8(..one_in) == 0);
        let builder = Puzzle::grid(nrows, ncols, step.parse().unwrap()).locked(some(40));
        let puzzle = builder.holes(some(40)).ignored(some(10)).build().unwrap();
        let board = puzzle.random_boards(1).next().unwrap();
        let swept = fewest(&puzzle, &board, Strategy::WalshHadamard);
        assert_eq!(fewest(&puzzle, &board, strategy), swept, "round {round}");
    }
    // Its quiet patterns run the whole length, and would take 150 MB.
    let top = Board::from_fn(3, 20_000, |row, _| row == 0);
    let puzzle = Puzzle::grid(3, 20_000, Move::Plus).ignored(top).build().unwrap();
    let (board, search) = (Board::lit(3, 20_000), Search::new().work_limit(200_000_000));
    let best = puzzle.fewest_presses(&board, &search).unwrap().solved().unwrap();
    assert_eq!(best.proof(), Proof::Canonical);
}

/// The values are those of OEIS A075464.
#[test]
fn all_lit_boards_past_the_reach_of_a_sweep_have_their_published_minima() {
    for (side, presses) in [(39, 561), (61, 1629), (65, 1867)] {
        let puzzle = Puzzle::grid(side, side, Move::Plus).build().unwrap();
        let best = fewest(&puzzle, &Board::lit(side, side), Strategy::Auto).unwrap();
        assert_eq!((best.weight(), best.proof()), (presses, Proof::Canonical));
    }
}

#[test]
fn lines_are_decided_greedily_under_their_parity() {
    for (nrows, ncols) in [(11, 11), (9, 13), (21, 4), (6, 21)] {
        let puzzle = Puzzle::grid(nrows, ncols, Move::Lines).build().unwrap();
        for board in puzzle.random_boards(2).take(5) {
            let swept = fewest(&puzzle, &board, Strategy::WalshHadamard);
            assert_eq!(fewest(&puzzle, &board, Strategy::GrayWalk), swept, "{nrows}×{ncols}");
        }
    }
    // Sweeping its 2⁴⁰ solutions would take minutes.
    let puzzle = Puzzle::grid(21, 21, Move::Lines).build().unwrap();
    let board = puzzle.random_boards(3).next().unwrap();
    let search = Search::new().time_limit(std::time::Duration::from_secs(30));
    assert_eq!(
        puzzle.fewest_presses(&board, &search).unwrap().solved().unwrap().proof(),
        Proof::Canonical
    );
}

#[test]
fn generated_boards_are_proven_by_the_join() {
    // Neither counting nor a sweep of 2⁴⁰ solutions proves so many presses within the budget.
    let puzzle = Puzzle::grid(61, 61, Move::Plus).build().unwrap();
    let board = puzzle.boards_needing(1400, 1).unwrap().next().unwrap().unwrap();
    assert_eq!(fewest(&puzzle, &board, Strategy::Auto).unwrap().weight(), 1400);
}

#[test]
fn counting_proves_scattered_presses_before_any_search() {
    let puzzle = Puzzle::grid(319, 319, Move::Plus).build().unwrap();
    let no_time = Search::new().time_limit(std::time::Duration::ZERO);
    let mut settled = 0;
    for presses in [1, 10, 100, 300, 400, 500] {
        // The generator has proven each of these by counting.
        let board = puzzle.boards_needing(presses, 1).unwrap().next().unwrap().unwrap();
        let best = puzzle.fewest_presses(&board, &no_time).unwrap().solved().unwrap();
        assert_eq!(best.lower_bound(), presses as u64);
        if best.proof() == Proof::Canonical {
            let coset = puzzle.coset(&board).unwrap().solved().unwrap();
            assert!(coset.contains(best.value().cells()));
            assert_eq!(best.weight(), presses as u64);
            settled += 1;
        }
    }
    assert!(settled >= 3);
}
