//! The census, the hardest board and the chase table, against playing the game.

use std::collections::{BTreeMap, HashMap};
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use fastrand::Rng;
use gf2::{BitVec, MemoryLimit, Search, Stop};
use puzzles::{Board, Error, Hardest, Move, Puzzle};

use crate::model::random_board;

/// The census from a breadth-first search over the boards themselves.
fn played_census(puzzle: &Puzzle) -> Vec<u64> {
    let presses = puzzle.matrix().unwrap().to_dense().transpose();
    let presses = Vec::from_iter(presses.rows().map(|cells| cells.word_at(0)));
    let (mut fewest, mut queue) = (HashMap::from([(0, 0)]), vec![0]);
    let mut census = Vec::new();
    for at in 0..1 << puzzle.rank() {
        let (board, count) = (queue[at], fewest[&queue[at]]);
        census.resize(count + 1, 0);
        census[count] += 1;
        for next in presses.iter().map(|press| board ^ press) {
            fewest.entry(next).or_insert_with(|| {
                queue.push(next);
                count + 1
            });
        }
    }
    census
}

fn random_puzzle(most_cells: usize, rng: &mut Rng) -> Puzzle {
    let nrows = rng.usize(1..=4);
    let ncols = rng.usize(1..=most_cells / nrows);
    if rng.bool() {
        let (len, one_in) = (nrows * ncols, rng.usize(2..6));
        let count = rng.usize(1..=3 * len);
        let mut cells = || Vec::from_iter((0..len).filter(|_| rng.usize(..one_in) == 0));
        return Puzzle::buttons(nrows, ncols, (0..count).map(|_| cells())).build().unwrap();
    }
    let step = [Move::Plus, Move::Square, Move::X, Move::Lines, Move::Hex][rng.usize(..5)].clone();
    let grid = if rng.bool() { Puzzle::grid } else { Puzzle::torus }(nrows, ncols, step);
    let mut some = |one_in| random_board(nrows, ncols, one_in, rng);
    let rules = grid.holes(some(12)).locked(some(12)).ignored(some(5)).target(some(2));
    rules.build().unwrap()
}

fn assert_needs_its_count(puzzle: &Puzzle, hardest: &Hardest) {
    let best = puzzle.fewest_presses(&hardest.board, &Search::new().weight_only()).unwrap();
    assert_eq!(best.solved().unwrap().weight(), hardest.count as u64, "{puzzle:?}");
}

#[test]
fn the_census_and_the_hardest_board_match_a_search_of_all_boards() {
    let mut rng = Rng::with_seed(29);
    for seed in 0..300 {
        let puzzle = random_puzzle(if seed % 60 == 0 { 19 } else { 13 }, &mut rng);
        let census = played_census(&puzzle);
        assert_eq!(puzzle.census(&Search::new()).unwrap(), census, "{puzzle:?}");
        let hardest = puzzle.hardest(seed, &Search::new()).unwrap();
        assert_eq!([hardest.count, hardest.upper_bound], [census.len() - 1; 2], "{puzzle:?}");
        assert_needs_its_count(&puzzle, &hardest);
        let refusal = puzzle.boards_needing(census.len(), 0).err();
        assert!(
            matches!(refusal, Some(Error::TooManyPresses { most, .. }) if most == hardest.count)
        );
        assert!(puzzle.boards_needing(hardest.count, 0).is_ok());
    }
}

#[test]
fn a_census_of_many_blocks_matches_the_known_one() {
    // OEIS A079873.
    let five = Puzzle::grid(5, 5, Move::Plus).build().unwrap().census(&Search::new()).unwrap();
    assert_eq!((five[6], five[10], five[15], five.len()), (176_176, 1_935_294, 7350, 16));

    // With one more button that toggles all 24 lights, k presses do what 25 − k do.
    let buttons = (0..24).map(|cell| vec![cell]).chain([Vec::from_iter(0..24)]);
    let census = Puzzle::buttons(1, 24, buttons).build().unwrap().census(&Search::new()).unwrap();
    assert_eq!(
        census,
        Vec::from_iter((0..=12).map(|k| (0..k).fold(1, |n, i| n * (25 - i) / (i + 1))))
    );
}

#[test]
fn the_hardest_boards_of_the_classic_game_are_proven() {
    for (side, most) in
        [(4, 7), (5, 15), (6, 36), (9, 37), (11, 65), (14, 123), (16, 124), (29, 443)]
    {
        let puzzle = Puzzle::grid(side, side, Move::Plus).build().unwrap();
        let hardest = puzzle.hardest(1, &Search::new()).unwrap();
        assert_eq!((hardest.count, hardest.upper_bound, hardest.stop), (most, most, None));
        assert_needs_its_count(&puzzle, &hardest);
    }
}

#[test]
fn a_stopped_search_still_has_a_board_that_needs_its_count() {
    let search = Search::new().time_limit(Duration::from_millis(200));
    for (side, step) in [(19, Move::Plus), (39, Move::Plus), (11, Move::Square), (9, Move::Lines)] {
        let puzzle = Puzzle::grid(side, side, step).build().unwrap();
        let hardest = puzzle.hardest(1, &search).unwrap();
        assert!(hardest.count <= hardest.upper_bound && hardest.upper_bound <= puzzle.rank());
        assert_eq!(hardest.stop, (!hardest.is_optimal()).then_some(Stop::Deadline));
        assert_needs_its_count(&puzzle, &hardest);
    }
}

#[test]
fn presses_are_counted_whatever_they_cost() {
    let priced = Puzzle::grid(4, 4, Move::Plus).costs(Vec::from_iter(0..16)).build().unwrap();
    assert_eq!(priced.hardest(0, &Search::new()).unwrap().count, 7);
}

#[test]
fn a_census_keeps_its_limits() {
    let plus = |side| Puzzle::grid(side, side, Move::Plus).build().unwrap();
    assert!(matches!(plus(6).census(&Search::new()), Err(Error::OutOfReach { .. })));
    let tight = Search::new().memory_limit(MemoryLimit::bytes(1 << 10));
    assert!(matches!(plus(5).census(&tight), Err(Error::Algebra(_))));
    let cancelled = AtomicBool::new(true);
    let census = plus(5).census(&Search::new().cancel_flag(&cancelled));
    assert_eq!(census, Err(Error::Stopped(Stop::Cancelled)));
}

/// The bottom row after these presses in the top row of a dark board, and a chase.
fn chased(puzzle: &Puzzle, top: &BitVec) -> BitVec {
    let (nrows, ncols) = (puzzle.nrows(), puzzle.ncols());
    let (mut board, mut line) = (Board::dark(nrows, ncols), top.clone());
    for row in 0..nrows {
        let presses = Board::from_fn(nrows, ncols, |r, c| r == row && line.get(c));
        board = puzzle.press(&board, &presses).unwrap();
        line = board.row(row);
    }
    assert_eq!(board.count_ones(), line.count_ones(), "only the bottom row is lit");
    line
}

#[test]
fn a_chase_table_has_the_fewest_presses_for_every_bottom_row() {
    let sizes = (1..=6).flat_map(|nrows| (1..=7).map(move |ncols| (nrows, ncols)));
    for (nrows, ncols) in sizes {
        for step in ["plus", "010/101/010", "010/011/110"] {
            let puzzle = Puzzle::grid(nrows, ncols, step.parse().unwrap()).build().unwrap();
            let mut fewest = BTreeMap::new();
            for top in (0..1 << ncols).map(|bits| BitVec::from_int(ncols, bits)) {
                let least = fewest.entry(chased(&puzzle, &top).to_string()).or_insert(ncols);
                *least = top.count_ones().min(*least);
            }
            let table = puzzle.chase_table().unwrap();
            assert!(table.iter().all(|row| chased(&puzzle, &row.top) == row.bottom));
            let listed = table.iter().map(|row| (row.bottom.to_string(), row.top.count_ones()));
            assert!(listed.eq(fewest.into_iter().skip(1)), "{nrows}x{ncols} {step}");
        }
    }
}

#[test]
fn a_game_that_cannot_be_chased_is_refused() {
    for rules in [
        Puzzle::torus(5, 5, Move::Plus),
        Puzzle::grid(5, 5, Move::Square),
        Puzzle::grid(5, 5, Move::Lines),
        Puzzle::grid(5, 5, Move::Plus).inside(),
        Puzzle::grid(18, 18, Move::Plus),
        Puzzle::graph(2, [(0, 1)]),
    ] {
        assert!(matches!(rules.build().unwrap().chase_table(), Err(Error::OutOfReach { .. })));
    }
}
