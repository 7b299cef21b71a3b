//! How the sparse route scales: thin boards, boards with holes, and matrices of other shapes.

use std::time::Duration;

use flipsolve_benches::lights::{build, solvable_board};
use flipsolve_benches::process::{Input, Job, show_bytes};
use flipsolve_benches::{is_smoke_test, once, print_header, print_row, ratio, show};
use gf2::SparseMatrix;
use puzzles::{Board, Move, Puzzle};

use crate::{assert_clears, sized};

/// The time and the peak memory of a job. A quick one gets the best of a few runs.
fn cost(job: &Job) -> (Duration, Option<u64>) {
    let (memory, first) = once(|| job.peak_memory());
    let repeats = if first < Duration::from_millis(200) && !is_smoke_test() { 2 } else { 0 };
    ((0..repeats).map(|_| once(|| job.run()).1).fold(first, Duration::min), memory)
}

fn growth(large: Option<u64>, small: Option<u64>) -> Option<f64> {
    Some(large? as f64 / small? as f64)
}

pub(crate) fn thin() {
    print_header(
        "All-lit thin boards, `solve --any`, from 20000 to 200000 long (target: 15×)",
        &["Move", "Slowest", "Time", "Most memory", "Worst growth in time", "In memory"],
    );
    for step in [Move::Plus, Move::X, Move::Square, Move::Knight, Move::Lines] {
        for wrap in ["", " --wrap"] {
            let (mut slowest, mut most) = ((Duration::ZERO, String::new()), None);
            let (mut in_time, mut in_memory) = (0_f64, None);
            for (width, is_tall) in [2, 3, 5].into_iter().flat_map(|w| [(w, false), (w, true)]) {
                let [(_, short), (size, long)] = [20_000, 200_000].map(sized).map(|length| {
                    let (nrows, ncols) = if is_tall { (length, width) } else { (width, length) };
                    let args = format!("solve --any --size {nrows}x{ncols} --move {step}{wrap}");
                    (format!("{nrows}×{ncols}"), cost(&Job::flipsolve(&args)))
                });
                (slowest, most) = (slowest.max((long.0, size)), most.max(long.1));
                in_time = in_time.max(long.0.div_duration_f64(short.0));
                in_memory = growth(long.1, short.1).into_iter().chain(in_memory).reduce(f64::max);
            }
            print_row(&[
                format!("`{step}{wrap}`"),
                slowest.1,
                show(slowest.0),
                show_bytes(most),
                format!("{in_time:.1}×"),
                in_memory.map_or("–".to_owned(), |growth| format!("{growth:.1}×")),
            ]);
        }
    }
}

/// A solvable board with holes, as a file.
fn holed(side: usize, percent: usize) -> (Puzzle, Board, Input) {
    let mut rng = fastrand::Rng::with_seed(1);
    let holes = Board::from_fn(side, side, |_, _| rng.usize(..100) < percent);
    let puzzle = build(Puzzle::grid(side, side, Move::Plus).holes(holes.clone()));
    let board = solvable_board(&puzzle, 1);
    let cells = board.to_string().into_bytes().into_iter().zip(holes.to_string().into_bytes());
    let text = Vec::from_iter(cells.map(|(cell, hole)| if hole == b'1' { b'_' } else { cell }));
    (puzzle, board, Input::new(text))
}

pub(crate) fn holes() {
    print_header(
        "The plus move with holes, proven fewest (targets: 40×, and 400 MB)",
        &["Holes", "316×316", "1000×1000", "Growth", "Memory", "Nullity"],
    );
    for percent in [1, 10, 30, 50] {
        let [(small, _), (large, nullity)] = [316, 1000].map(sized).map(|side| {
            let (puzzle, board, input) = holed(side, percent);
            // Without a proof the exit code would be 3, which the job does not accept.
            let job = Job::flipsolve("solve").on(&input);
            let presses = job.output().replace('_', "0").parse();
            assert_clears(&puzzle, &board, &presses.expect("the output is rows of presses"));
            (cost(&job), puzzle.nullity())
        });
        let (growth, memory) = (ratio(large.0, small.0), show_bytes(large.1));
        print_row(&[
            format!("{percent}%"),
            show(small.0),
            show(large.0),
            growth,
            memory,
            nullity.to_string(),
        ]);
    }
}

pub(crate) fn matrices() {
    print_header("`matrix rank` of sparse matrices", &["Matrix", "Rows", "Time", "Memory"]);
    let mut rng = fastrand::Rng::with_seed(1);
    let row = |label: &str, size: usize, entries: Vec<(usize, usize)>| {
        let matrix = SparseMatrix::from_entries(size, size, entries).expect("they are inside");
        let input = Input::matrix_market(&matrix);
        let (time, memory) = cost(&Job::flipsolve("matrix rank").on(&input));
        print_row(&[label.to_owned(), size.to_string(), show(time), show_bytes(memory)]);
    };
    for (size, ones, blocks) in
        [(300_000, 3, 1), (100_000, 5, 1), (50_000, 10, 1), (300_000, 5, 30)]
    {
        let (size, blocks) = (sized(size), if is_smoke_test() { 1 } else { blocks });
        let entry = |at| (at / ones, rng.usize(..size / blocks) * blocks + at / ones % blocks);
        let parts =
            if blocks > 1 { format!(", in {blocks} interleaved parts") } else { String::new() };
        row(
            &format!("random, {ones} ones a row{parts}"),
            size,
            (0..size * ones).map(entry).collect(),
        );
    }
    let size = sized(500_000);
    let edges = (1..size).map(|node| (node, rng.usize(..node)));
    let entries = edges.flat_map(|(node, parent)| [(node, node), (node, parent), (parent, node)]);
    row("lights out on a random tree", size, entries.collect());
}
