//! The whole command, from its start to its exit, beside `wc -l` on the same file.

use std::time::Duration;

use flipsolve_benches::lights::{build, plus, solvable_board};
use flipsolve_benches::process::{Input, Job, race, show_bytes, write_rows};
use flipsolve_benches::{is_smoke_test, once, print_header, print_row, random_board, ratio, show};
use gf2::BitMatrix;
use puzzles::{Board, Move, Puzzle};

use crate::{assert_clears, sized};

const BUDGET: Duration = Duration::from_secs(1);

/// The boards as `solve --batch` reads them.
fn file_of(boards: impl IntoIterator<Item = Board>) -> Input {
    let mut text = Vec::new();
    for board in boards {
        write_rows(&mut text, &BitMatrix::from(&board), *b"01");
        text.push(b'\n');
    }
    Input::new(text)
}

fn assert_solves(job: &Job, puzzle: &Puzzle, board: &Board) {
    assert_clears(puzzle, board, &job.output().parse().expect("the output is rows of presses"));
}

const AGAINST_WC: [&str; 8] =
    ["Input", "Command", "File", "Time", "`wc -l`", "Time ÷ `wc -l`", "Memory", "Memory ÷ file"];

/// A row of [`AGAINST_WC`].
fn against_wc(label: String, args: &str, job: &Job, input: &Input) {
    let [time, wc] = race(BUDGET, [job, &Job::tool("wc -l").on(input)]);
    let memory = job.peak_memory();
    let share = memory.map(|bytes| format!("{:.2}×", bytes as f64 / input.size() as f64));
    print_row(&[
        label,
        format!("`{args}`"),
        show_bytes(input.size()),
        show(time),
        show(wc),
        ratio(time, wc),
        show_bytes(memory),
        share.unwrap_or("–".to_owned()),
    ]);
}

pub(crate) fn huge() {
    print_header("Huge boards (targets: 50× `wc -l`, and 3× the file in memory)", &AGAINST_WC);
    // Every 10000×10000 board is solvable, so that one is uniformly random.
    for (side, args) in [(10_000, "solve"), (9999, "solve --any")] {
        let puzzle = plus(sized(side));
        let board = solvable_board(&puzzle, 1);
        let input = file_of([board.clone()]);
        let job = Job::flipsolve(args).on(&input);
        assert_solves(&job, &puzzle, &board);
        let label = format!("{0}×{0}, nullity {1}", puzzle.nrows(), puzzle.nullity());
        against_wc(label, args, &job, &input);
    }
}

pub(crate) fn packs() {
    print_header("A batch of 5×5 boards (target: 200× `wc -l`)", &AGAINST_WC);
    let count = sized(1_000_000);
    let solvable = file_of(plus(5).random_boards(1).take(count));
    let random = file_of((0..count as u64).map(|seed| random_board(5, 5, seed)));
    for (kind, input, code) in [("solvable", &solvable, 0), ("random", &random, 1)] {
        for args in ["solve --batch", "solve --batch --json"] {
            let job = Job::flipsolve(args).on(input).exiting(code);
            against_wc(format!("{count} {kind}"), args, &job, input);
        }
    }
}

pub(crate) fn moves() {
    let columns = ["Board", "Flags", "Nullity", "Time", "Memory"];
    print_header("`solve --any` with each move (target: 512 MB)", &columns);
    let side = sized(1000);
    for step in [Move::Plus, Move::X, Move::Square, Move::Knight, Move::Lines] {
        let grid = ("", Puzzle::grid(side, side, step.clone()));
        for (wrap, builder) in [grid, (" --wrap", Puzzle::torus(side, side, step.clone()))] {
            let (puzzle, flags) = (build(builder), format!("--move {step}{wrap}"));
            let board = solvable_board(&puzzle, 1);
            let input = file_of([board.clone()]);
            let job = Job::flipsolve(&format!("solve --any {flags}")).on(&input);
            let ((), time) = once(|| assert_solves(&job, &puzzle, &board));
            let (label, nullity) = (format!("{side}×{side}"), puzzle.nullity().to_string());
            let memory = show_bytes(job.peak_memory());
            print_row(&[label, format!("`{flags}`"), nullity, show(time), memory]);
        }
    }
}

pub(crate) fn one_row() {
    let columns = ["N", "Time", "Time ÷ N", "`wc -l`", "Memory"];
    print_header("`judge boj2138` (target: linear in N)", &columns);
    for len in [100_000, 1_000_000, 10_000_000, 100_000_000].map(|len| sized(len + 1)) {
        let start = solvable_board(&build(Puzzle::grid(1, len, Move::Plus)), 1);
        let input = Input::new(format!("{len}\n{start}\n{}\n", Board::dark(1, len)));
        let job = Job::flipsolve("judge boj2138").on(&input);
        let [time, wc] = race(BUDGET, [&job, &Job::tool("wc -l").on(&input)]);
        let each = format!("{:.1} ns", time.as_secs_f64() * 1e9 / len as f64);
        print_row(&[len.to_string(), show(time), each, show(wc), show_bytes(job.peak_memory())]);
    }
}

pub(crate) fn proof() {
    let columns = ["Board", "Nullity", "Presses", "Time", "Memory"];
    print_header("A random solvable board, proven with `--time-limit 60`", &columns);
    let puzzle = plus(if is_smoke_test() { 19 } else { 999 });
    let board = solvable_board(&puzzle, 1);
    let input = file_of([board.clone()]);
    // Without a proof the exit code would be 3, which the job does not accept.
    let job = Job::flipsolve("solve --time-limit 60").on(&input);
    let (output, time) = once(|| job.output());
    let presses: Board = output.parse().expect("the output is rows of presses");
    assert_clears(&puzzle, &board, &presses);
    print_row(&[
        format!("{0}×{0}", puzzle.nrows()),
        puzzle.nullity().to_string(),
        presses.count_ones().to_string(),
        show(time),
        show_bytes(job.peak_memory()),
    ]);
}
