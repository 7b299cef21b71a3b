//! `flipsolve` as a whole process, against the time that a tool takes to read the same file.
//!
//! `cargo bench --bench process [-- games|coins|matrices|thin|states]`

use std::time::Duration;

use flipsolve_benches::process::{Input, Job, race, show_bytes, write_rows};
use flipsolve_benches::{
    is_smoke_test, print_header, print_row, print_selected, random_matrix, ratio, show,
};
use gf2::BitMatrix;

const DIGITS: [u8; 2] = *b"01";
const COINS: [u8; 2] = *b"HT";
/// Hundreds of runs of a small input, and a dozen of a large one.
const BUDGET: Duration = Duration::from_secs(1);

fn main() {
    print_selected(&[
        ("games", games),
        ("coins", coins),
        ("matrices", matrices),
        ("thin", thin),
        ("states", states),
    ]);
}

fn games() {
    start_race_table("Each game at its judge's largest size, against `cat`", "`cat`");
    let random = |nrows, ncols| random_matrix(nrows, ncols, 1);
    let from = random(50, 50);
    // Flipping the top left block reaches this, so the solver cannot give up early.
    let to = BitMatrix::from_fn(50, 50, |row, col| from.get(row, col) ^ (row.max(col) < 3));
    let cases = [
        ("boj1285", "20×20", input("20", &[&random(20, 20)], COINS, "")),
        ("boj1080", "50×50", input("50 50", &[&from, &to], DIGITS, "")),
        ("boj1034", "50×50", input("50 50", &[&random(50, 50)], DIGITS, "1000\n")),
        ("boj1704", "15×15", spaced_input(&random(15, 15))),
        // Of the judge's sizes, this one has the most solutions to choose among.
        ("boj1704", "9×9, all lit", spaced_input(&BitMatrix::from_fn(9, 9, |_, _| true))),
    ];
    for (problem, size, input) in cases {
        print_race(problem, size, &input, "cat", "1.5×");
    }
}

fn coins() {
    start_race_table("Larger coin boards, against `cat`", "`cat`");
    let (side, width) = if is_smoke_test() { (16, 100) } else { (32, 100_000) };
    for seed in 1..=5 {
        let input = input(&side.to_string(), &[&random_matrix(side, side, seed)], COINS, "");
        print_race("boj2582", &format!("{side}×{side}, seed {seed}"), &input, "cat", "50×");
    }
    let table = input(&format!("20 {width}"), &[&random_matrix(20, width, 1)], DIGITS, "");
    print_race("cf662c", &format!("20×{width}"), &table, "cat", "");
}

fn matrices() {
    start_race_table("Library Checker's problems, against `wc -l`", "`wc -l`");
    let n = if is_smoke_test() { 200 } else { 4096 };
    let (size, a) = (format!("{n}×{n}"), random_matrix(n, n, 1));
    let file = |header: String, matrices: &[&BitMatrix]| input(&header, matrices, DIGITS, "");
    let invertible = (1..).map(|seed| random_matrix(n, n, seed)).find(|a| a.rank() == n);
    let invertible = invertible.expect("the search has no end");
    let b = BitMatrix::from_fn(1, n, |_, row| a.get(row, 0));

    print_race("lc-rank", &size, &file(format!("{n} {n}"), &[&a]), "wc -l", "5×");
    // Nothing is left to eliminate, so this is the time of reading.
    let zeros = file(format!("{n} {n}"), &[&BitMatrix::zeros(n, n)]);
    print_race("lc-rank", &format!("{size}, all zero"), &zeros, "wc -l", "");
    print_race("lc-det", &size, &file(format!("{n}"), &[&a]), "wc -l", "");
    print_race("lc-system", &size, &file(format!("{n} {n}"), &[&a, &b]), "wc -l", "");
    print_race("lc-inverse", &size, &file(format!("{n}"), &[&invertible]), "wc -l", "");
    print_race("lc-product", &size, &file(format!("{n} {n} {n}"), &[&a, &invertible]), "wc -l", "");
}

fn thin() {
    let columns = ["size", "file", "time", "peak memory", "target"];
    print_header("`judge lc-rank` on the thinnest matrices", &columns);
    let long = if is_smoke_test() { 1 << 10 } else { 1 << 24 };
    for (nrows, ncols) in [(1, long), (long, 1)] {
        let matrix = random_matrix(nrows, ncols, 1);
        let input = input(&format!("{nrows} {ncols}"), &[&matrix], DIGITS, "");
        let job = Job::flipsolve("judge lc-rank").on(&input);
        assert_eq!(job.output(), "1\n");
        let [time] = race(BUDGET, [&job]);
        let (file, peak) = (show_bytes(input.size()), show_bytes(job.peak_memory()));
        print_row(&[&format!("{nrows}×{ncols}"), &file, &show(time), &peak, "400 MB"]);
    }
}

fn states() {
    print_header(
        "More than two states, on one thread",
        &["boards", "time", "peak memory", "floor"],
    );
    let (many, side) = if is_smoke_test() { (10, 20) } else { (100_000, 1000) };
    let knights = "--states 4 --move knight --wrap";
    for (count, side, rules, flags, floor) in [
        (1, 5, "--states 2", "", ""),
        (1, 5, "--states 3", "", "as two states"),
        (many, 5, "--states 3", "--batch", "1 s"),
        (1, 17, "--states 3", "", "50 ms"),
        (1, side, "--states 3", "--any", "5 s, 200 MB"),
        (1, side, "--states 4", "--any", "5 s, 200 MB"),
        (1, side / 10, knights, "--any", "5 s, 500 MB"),
    ] {
        let maker = format!("generate {side}x{side} {rules} --count {count} --seed 1");
        let boards = Input::new(Job::flipsolve(&maker).output());
        let job = Job::flipsolve(&format!("solve --threads 1 {rules} {flags}")).on(&boards);
        let ([time], peak) = (race(BUDGET, [&job]), show_bytes(job.peak_memory()));
        let name = format!("{count} of {side}×{side}, `{}`", format!("{rules} {flags}").trim());
        print_row(&[&name, &show(time), &peak, floor]);
    }
}

fn start_race_table(title: &str, tool: &str) {
    print_header(title, &["problem", "size", "flipsolve", tool, "ratio", "target"]);
}

fn print_race(problem: &str, size: &str, input: &Input, tool: &str, target: &str) {
    let ours = Job::flipsolve(&format!("judge {problem}")).on(input);
    let [ours, theirs] = race(BUDGET, [&ours, &Job::tool(tool).on(input)]);
    let problem = format!("`{problem}`");
    print_row(&[&problem, size, &show(ours), &show(theirs), &ratio(ours, theirs), target]);
}

fn input(header: &str, matrices: &[&BitMatrix], symbols: [u8; 2], footer: &str) -> Input {
    let mut text = format!("{header}\n").into_bytes();
    matrices.iter().for_each(|matrix| write_rows(&mut text, matrix, symbols));
    text.extend(footer.bytes());
    Input::new(text)
}

fn spaced_input(grid: &BitMatrix) -> Input {
    let cells = grid.to_string().replace('0', "0 ").replace('1', "1 ");
    Input::new(format!("{} {}\n{}\n", grid.nrows(), grid.ncols(), cells.replace(" \n", "\n")))
}
