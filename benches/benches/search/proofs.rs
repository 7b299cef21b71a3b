//! Proofs that need the structure of a board, and bounds where there is no proof.

use std::time::Duration;

use flipsolve_benches::lights::{build, fewest, plus, solvable_board};
use flipsolve_benches::process::{own_peak_memory, show_bytes};
use flipsolve_benches::{is_smoke_test, once, print_header, print_row, race, ratio, show, threads};
use gf2::{Proof, Search, Strategy};
use puzzles::{Board, Move, Puzzle};

use crate::lights::{print_proof_header, print_result};

fn lit(puzzle: &Puzzle) -> Board {
    Board::lit(puzzle.nrows(), puzzle.ncols())
}

fn print_proof(name: &str, puzzle: &Puzzle, board: &Board, seconds: f64) {
    let search = Search::new().time_limit(Duration::from_secs_f64(seconds));
    print_result(name, puzzle.nullity(), || fewest(puzzle, board, &search));
}

/// Every all-lit square up to 130, but for the one that takes longer than all others together.
pub(crate) fn all_lit() {
    let last = if is_smoke_test() { 40 } else { 130 };
    print_header("All-lit boards, on all threads", &["Side", "Nullity", "Fewest", "Time"]);
    for side in (1..=last).filter(|&side| side != 123) {
        let puzzle = plus(side);
        let search = Search::new().time_limit(Duration::from_secs(10));
        let (best, time) = once(|| fewest(&puzzle, &lit(&puzzle), &search));
        assert_eq!(best.proof(), Proof::Canonical, "{side}×{side}");
        print_row(&[
            side.to_string(),
            puzzle.nullity().to_string(),
            best.weight().to_string(),
            show(time),
        ]);
    }
}

pub(crate) fn longest() {
    let puzzle = plus(if is_smoke_test() { 19 } else { 123 });
    print_proof_header("A long proof, on all threads");
    print_proof(&format!("{0}×{0}, all lit", puzzle.nrows()), &puzzle, &lit(&puzzle), 600.0);
    println!("\nPeak memory of the process: {}", show_bytes(own_peak_memory()));
}

/// The join against the sweep, which is timed on its first second and scaled up.
pub(crate) fn against_the_sweep() {
    let (puzzle, pool) = (plus(if is_smoke_test() { 19 } else { 61 }), threads(1));
    let board = lit(&puzzle);
    let forced = Search::new().strategy(Strategy::WalshHadamard).time_limit(Duration::from_secs(1));
    let (partial, time) = pool.install(|| once(|| fewest(&puzzle, &board, &forced)));
    let sweep = time + partial.time_left().unwrap_or_default();
    let mut prove =
        || assert_eq!(fewest(&puzzle, &board, &Search::new()).proof(), Proof::Canonical);
    let [auto] = pool.install(|| race(Duration::from_millis(500), [&mut prove]));
    print_header(
        &format!("All-lit {0}×{0}, on one thread", puzzle.nrows()),
        &["Sweep", "Auto", "Speed-up"],
    );
    print_row(&[show(sweep), show(auto), ratio(sweep, auto)]);
}

pub(crate) fn random_boards() {
    let [side, torus, lines @ ..] = if is_smoke_test() { [19, 10, 7, 9] } else { [79, 40, 23, 27] };
    print_proof_header("Random solvable boards, on all threads");
    let torus = build(Puzzle::torus(torus, torus, Move::Plus));
    let lines = lines.map(|side| (", lines", build(Puzzle::grid(side, side, Move::Lines))));
    for (rules, puzzle) in [("", plus(side)), (" torus", torus)].into_iter().chain(lines) {
        for seed in 1..=2 {
            print_proof(
                &format!("{0}×{0}{rules}, seed {seed}", puzzle.nrows()),
                &puzzle,
                &solvable_board(&puzzle, seed),
                30.0,
            );
        }
    }
}

pub(crate) fn out_of_reach() {
    let (sides, seconds) =
        if is_smoke_test() { (&[159][..], 0.1) } else { (&[131, 159, 319][..], 5.0) };
    print_proof_header("Boards out of reach, on all threads");
    for &side in sides {
        let puzzle = plus(side);
        print_proof(&format!("{side}×{side}, all lit"), &puzzle, &lit(&puzzle), seconds);
        print_proof(
            &format!("{side}×{side}, seed 1"),
            &puzzle,
            &solvable_board(&puzzle, 1),
            seconds,
        );
    }
}
