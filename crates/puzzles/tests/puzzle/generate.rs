//! Generated boards: repeatable, uniform, and as hard as was asked.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use gf2::{MemoryLimit, Search};
use puzzles::{Board, Error, Generator, Move, Puzzle};

#[test]
fn a_seed_gives_the_published_splitmix64_sequence() {
    let single_cells = Puzzle::grid(8, 8, Move::Drawn(Board::lit(1, 1))).build().unwrap();
    let words = single_cells.random_boards(0).map(|board| board.cells().as_words()[0]);
    assert!(words.take(2).eq([0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4]));
}

#[test]
fn every_solvable_board_is_equally_likely() {
    let puzzle = Puzzle::grid(2, 3, Move::Plus).build().unwrap();
    let mut counts = HashMap::new();
    puzzle.random_boards(1).take(16_000).for_each(|board| *counts.entry(board).or_insert(0) += 1);
    assert_eq!(counts.len(), 1 << puzzle.rank());
    assert!(counts.values().all(|count| (880..1120).contains(count)), "{counts:?}");
}

#[test]
fn boards_need_exactly_the_presses_asked_for() {
    let plus = |side| Puzzle::grid(side, side, Move::Plus);
    let cases = [
        (plus(5), vec![0, 1, 13, 14, 15]),
        (plus(4), vec![7]),
        (plus(3), vec![9]),
        (plus(9), vec![35]),
        (plus(19), vec![5, 140]),
        (
            plus(6).holes(Board::from_fn(6, 6, |row, col| row == col)).target(Board::lit(6, 6)),
            vec![9],
        ),
    ];
    for (builder, goals) in cases {
        let puzzle = builder.build().unwrap();
        for goal in goals {
            for board in puzzle.boards_needing(goal, 7).unwrap().take(3) {
                let best = puzzle.fewest_presses(&board.unwrap(), &Search::new()).unwrap();
                assert_eq!(best.solved().unwrap().weight(), goal as u64);
            }
        }
    }
}

#[test]
fn too_many_presses_end_in_an_error() {
    let puzzle = Puzzle::grid(5, 5, Move::Plus).build().unwrap();
    for presses in [16, 26, usize::MAX] {
        let error = puzzle.boards_needing(presses, 1).err();
        assert!(matches!(error, Some(Error::TooManyPresses { most: 15, .. })));
    }
    // Counting allows eight presses here, but no 4×4 board needs more than seven.
    let puzzle = Puzzle::grid(4, 4, Move::Plus).build().unwrap();
    for presses in [8, 9] {
        let error = puzzle.boards_needing(presses, 1).err();
        assert!(matches!(error, Some(Error::TooManyPresses { most: 7, .. })));
    }
    // Nothing rules this out, and no climb gets near it.
    let puzzle = Puzzle::grid(30, 30, Move::Plus).build().unwrap();
    let board = puzzle.boards_needing(440, 1).unwrap().next().unwrap();
    assert!(matches!(board, Err(Error::BoardNotFound { presses: 440, .. })));
}

/// The numbers of presses of all of a board's solutions, rising.
fn counts(puzzle: &Puzzle, board: &Board) -> Vec<usize> {
    let solutions = puzzle.solutions(board).unwrap().solved().unwrap();
    let mut counts: Vec<_> = solutions.map(|presses| presses.count_ones()).collect();
    counts.sort_unstable();
    counts
}

fn pack(generator: Generator<'_>, count: usize) -> Result<Vec<Board>, Error> {
    generator.boards(count)?.collect()
}

#[test]
fn presses_rise_evenly_and_reach_both_ends() {
    let puzzle = Puzzle::grid(5, 5, Move::Plus).build().unwrap();
    let fewest = |count| {
        let boards = pack(puzzle.generator(1).presses(3..=7), count).unwrap();
        boards.iter().map(|board| counts(&puzzle, board)[0]).collect::<Vec<_>>()
    };
    assert_eq!(fewest(1), [3]);
    assert_eq!(fewest(2), [3, 7]);
    assert_eq!(fewest(3), [3, 5, 7]);
    assert_eq!(fewest(6), [3, 3, 4, 5, 6, 7]);
    assert_eq!(fewest(15), [3, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 6, 7, 7, 7]);
}

#[test]
fn unique_and_distinct_boards_hold_up_to_brute_force() {
    let mut rng = fastrand::Rng::with_seed(14);
    let (mut made, mut counted) = (0, 0);
    for seed in 0..40 {
        let (nrows, ncols) = (rng.usize(5..9), rng.usize(5..9));
        let step = [Move::Plus, Move::Square, Move::X, Move::Lines][rng.usize(..4)].clone();
        let mut some = |one_in| Board::from_fn(nrows, ncols, |_, _| rng.u8(..one_in) == 0);
        let builder = Puzzle::grid(nrows, ncols, step).locked(some(12)).holes(some(12));
        let puzzle = builder.ignored(some(3)).build().unwrap();
        if puzzle.nullity() > 15 {
            continue;
        }
        for generator in [puzzle.generator(seed), puzzle.generator(seed).presses(1..=3)] {
            let boards = pack(generator.unique().distinct(), 3).unwrap_or_default();
            for (index, board) in boards.iter().enumerate() {
                let counts = counts(&puzzle, board);
                assert!(generator.presses_of(index, 3).is_none_or(|goal| goal == counts[0]));
                assert!(counts.get(1).is_none_or(|&second| second > counts[0]), "{board:?}");
                assert!(!boards[..index].contains(board));
            }
            made += boards.len();
            counted += boards.len() * usize::from(puzzle.nullity() > 12);
        }
    }
    assert!(made > 100 && counted > 10, "{made} boards, {counted} of a large nullity");
}

#[test]
fn distinct_boards_run_out_only_when_all_are_made() {
    let puzzle = Puzzle::grid(3, 3, Move::Plus).build().unwrap();
    let pairs = puzzle.generator(1).presses(2..=2).distinct();
    assert_eq!(pack(pairs, 36).unwrap().iter().collect::<HashSet<_>>().len(), 36);
    assert!(matches!(pack(pairs, 37), Err(Error::OutOfBoards { made: 36, .. })));
    // The budget pays for three searches here, but a repeated board needs none.
    let puzzle = Puzzle::grid(39, 39, Move::Plus).build().unwrap();
    assert!(pack(puzzle.generator(1).presses(1..=1).distinct(), 1200).is_ok());
}

#[test]
fn few_presses_need_no_quiet_patterns() {
    let limit = MemoryLimit::bytes(1 << 20);
    let puzzle = Puzzle::grid(319, 319, Move::Plus).memory_limit(limit).build().unwrap();
    assert_eq!(puzzle.nullity(), 256);
    assert!(pack(puzzle.generator(1).presses(5..=40).unique(), 20).is_ok());
    assert!(matches!(
        pack(puzzle.generator(1).presses(30_000..=30_000), 1),
        Err(Error::Algebra(_))
    ));
}

#[test]
fn thin_boards_get_the_presses_that_a_search_proves_at_once() {
    let torus = Puzzle::torus(3, 300, Move::Square);
    for (rules, presses) in [(torus, 30), (Puzzle::grid(2, 3_000, Move::Square), 300)] {
        let puzzle = rules.build().unwrap();
        let board = &pack(puzzle.generator(1).presses(presses..=presses), 1).unwrap()[0];
        let best = puzzle.fewest_presses(board, &Search::new()).unwrap().solved().unwrap();
        assert_eq!(best.weight(), presses as u64);
    }
}

#[test]
fn uniqueness_is_decided_on_a_vast_null_space() {
    // Each button has a twin, so no board that needs a press has a single shortest solution.
    let twins = Puzzle::grid(2, 300, Move::Square).build().unwrap();
    assert!(pack(twins.generator(1).presses(20..=20).unique(), 1).is_err());
    let top = Board::from_fn(3, 200, |row, _| row == 0);
    let puzzle = Puzzle::grid(3, 200, Move::Plus).ignored(top).build().unwrap();
    let board = &pack(puzzle.generator(1).presses(12..=12).unique(), 1).unwrap()[0];
    let presses = puzzle.fewest_presses(board, &Search::new()).unwrap().solved().unwrap();
    for button in presses.value().cells().iter_ones() {
        let costs = Vec::from_iter((0..600).map(|at| 1 + u32::from(at == button)));
        let other = puzzle.fewest_presses(board, &Search::new().costs(&costs));
        assert_eq!(other.unwrap().solved().unwrap().cost(), 13);
    }
}

#[test]
fn a_time_limit_changes_no_board() {
    let puzzle = Puzzle::grid(9, 9, Move::Plus).build().unwrap();
    let hard = puzzle.generator(3).presses(35..=35);
    for limit in [Duration::from_nanos(1), Duration::from_secs(100)] {
        assert_eq!(pack(hard.time_limit(limit), 3).unwrap(), pack(hard, 3).unwrap());
    }
}
