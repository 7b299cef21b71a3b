//! `Puzzle` on large, small and odd boards, and peeling against dense elimination. The whole
//! command is timed in [`targets`] and [`sparse`].
//!
//! An argument selects tables by name, as in `cargo bench --bench boards -- proof`.

mod costs;
mod sparse;
mod structure;
mod targets;

use std::hint::black_box;
use std::time::Duration;

use flipsolve_benches::lights::{build, fewest, plus, solvable_board};
use flipsolve_benches::{
    is_smoke_test, once, print_header, print_row, print_selected, race, random_board, ratio, show,
};
use gf2::{MemoryLimit, Search};
use puzzles::{Board, Move, Puzzle, PuzzleBuilder};

fn main() {
    print_selected(&[
        ("huge", targets::huge),
        ("packs", targets::packs),
        ("moves", targets::moves),
        ("boj2138", targets::one_row),
        ("proof", targets::proof),
        ("chase", chase),
        ("thin", sparse::thin),
        ("holes", sparse::holes),
        ("matrices", sparse::matrices),
        ("peeling", peeling),
        ("batch", batch),
        ("fewest", large),
        ("costs", costs::against_the_sweep),
        ("structure", structure::table),
        ("generate", generate),
    ]);
}

/// `size`, or something tiny in a smoke test.
fn sized(size: usize) -> usize {
    if is_smoke_test() { size.min(14) } else { size }
}

fn assert_clears(puzzle: &Puzzle, board: &Board, presses: &Board) {
    assert_eq!(puzzle.press(board, presses).map(|left| left.count_ones()), Ok(0));
}

const ANY_SOLUTION: [&str; 4] = ["Board", "Nullity", "Factor", "Solve"];

/// A row of [`ANY_SOLUTION`].
fn any_solution(label: String, builder: PuzzleBuilder) {
    let (puzzle, factor) = once(|| build(builder));
    let board = solvable_board(&puzzle, 1);
    let (outcome, solve) = once(|| puzzle.solve(&board).expect("the board fits"));
    assert_clears(&puzzle, &board, &outcome.solved().expect("the board is solvable"));
    print_row(&[label, puzzle.nullity().to_string(), show(factor), show(solve)]);
}

fn chase() {
    print_header("Plain rectangles, any solution", &ANY_SOLUTION);
    let squares = [1000, 9999, 10_000, 30_000].map(|side| (side, side));
    let strips = [(5000, 20_000), (10, 1_000_000), (1, 100_000), (1, 10_000_000)];
    for (nrows, ncols) in squares.into_iter().chain(strips).map(|(r, c)| (sized(r), sized(c))) {
        any_solution(format!("{nrows}×{ncols}"), Puzzle::grid(nrows, ncols, Move::Plus));
    }
}

fn peeling() {
    let columns = ["Board", "Dense", "Sparse", "Polynomial", "Dense ÷ sparse"];
    print_header(
        "Factoring the plus move and solving one board (target: 30× at 150×150)",
        &columns,
    );
    for side in [20, 50, 150].map(sized) {
        let sparse = plus(side).matrix().expect("the matrix fits");
        let (dense, board) = (sparse.to_dense(), solvable_board(&plus(side), 1));
        let [dense, peeled, chased] = race(
            Duration::from_secs(1),
            [
                &mut || assert!(dense.solve(board.cells()).is_ok()),
                &mut || assert!(sparse.solve(board.cells()).is_ok()),
                &mut || assert!(plus(side).solve(&board).is_ok()),
            ],
        );
        let label = format!("{side}×{side}");
        print_row(&[label, show(dense), show(peeled), show(chased), ratio(dense, peeled)]);
    }
}

fn batch() {
    let columns = ["Board", "Nullity", "Boards", "Each, solvable", "Each, random"];
    print_header("Many boards of one puzzle, fewest presses", &columns);
    for (side, count) in [(5, 1_000_000), (9, 100_000), (14, 100_000), (19, 10_000)] {
        let (puzzle, count, search) = (plus(side), sized(count), Search::new());
        let each = |boards: Vec<Board>| {
            let solve = |board| drop(black_box(puzzle.fewest_presses(board, &search)));
            show(once(|| boards.iter().for_each(solve)).1 / count as u32)
        };
        print_row(&[
            format!("{side}×{side}"),
            puzzle.nullity().to_string(),
            count.to_string(),
            each(puzzle.random_boards(1).take(count).collect()),
            each((0..count as u64).map(|seed| random_board(side, side, seed)).collect()),
        ]);
    }
}

fn large() {
    let columns = ["Board", "Nullity", "Memory", "Presses", "Lower bound", "Time"];
    print_header("Fewest presses on large boards, with 10 s allowed", &columns);
    for (side, mebibytes) in [(999, 4), (9999, 512), (9999, 4096)] {
        let puzzle = plus(sized(side));
        let board = solvable_board(&puzzle, 1);
        let search = Search::new().memory_limit(MemoryLimit::bytes(mebibytes << 20));
        let search = search.time_limit(Duration::from_secs(10));
        let (best, time) = once(|| fewest(&puzzle, &board, &search));
        assert_clears(&puzzle, &board, best.value());
        print_row(&[
            format!("{0}×{0}", puzzle.nrows()),
            puzzle.nullity().to_string(),
            format!("{mebibytes} MiB"),
            best.weight().to_string(),
            best.lower_bound().to_string(),
            show(time),
        ]);
    }
}

fn generate() {
    print_header(
        "Boards that need exactly so many presses",
        &["Board", "Presses", "Found", "Each"],
    );
    let cases = [(5, 13), (5, 15), (9, 37), (11, 65), (19, 150), (4, 8), (19, 170), (39, 100)];
    let count = if is_smoke_test() { 1 } else { 4 };
    for (side, presses) in cases.into_iter().take(if is_smoke_test() { 2 } else { cases.len() }) {
        let puzzle = plus(side);
        let boards = puzzle.boards_needing(presses, 1).expect("counting allows so many presses");
        let (found, time) = once(|| boards.take(count).flatten().count());
        let (label, found) = (format!("{side}×{side}"), format!("{found} of {count}"));
        print_row(&[label, presses.to_string(), found, show(time / count as u32)]);
    }
}
