//! A game as a whole, and what `stress` adds to the time of the program that it tests.
//!
//! `cargo bench --bench study [-- census|hardest|stress]`

use std::fs::File;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use flipsolve_benches::lights::plus;
use flipsolve_benches::process::{Input, Job, show_bytes};
use flipsolve_benches::{
    is_smoke_test, once, print_header, print_row, print_selected, race, random_matrix, ratio, show,
};
use flipsolve_io::judge::Problem;
use gf2::Search;

fn main() {
    print_selected(&[("census", census), ("hardest", hardest), ("stress", stress)]);
}

fn census() {
    print_header("Census", &["game", "rank", "time", "peak memory"]);
    let row = |name: &str, rank: usize, job: Job| {
        let (peak, time) = once(|| job.peak_memory());
        print_row(&[name.to_owned(), rank.to_string(), show(time), show_bytes(peak)]);
    };
    let command = |game: &str| Job::flipsolve(&format!("analyze --census {game}"));
    row("5×5", 23, command("5x5"));
    if !is_smoke_test() {
        row("6×6 torus", 28, command("6x6 --wrap"));
        row("4×9", 32, command("4x9"));
    }
    let lights = if is_smoke_test() { 16 } else { 32 };
    let buttons = random_matrix(2 * lights, lights, 1);
    let lines = buttons.rows().enumerate().map(|(button, row)| {
        format!("b{button}:{}\n", String::from_iter(row.iter_ones().map(|at| format!(" l{at}"))))
    });
    let file = Input::new(String::from_iter(lines));
    row(&format!("{} random buttons", 2 * lights), lights, command("--buttons").on(&file));
}

fn hardest() {
    print_header("The hardest board", &["board", "nullity", "presses", "upper bound", "time"]);
    let limit = Duration::from_millis(if is_smoke_test() { 10 } else { 10_000 });
    for side in [5, 9, 14, 16, 29, 19, 23, 30, 39] {
        let puzzle = plus(side);
        let (found, time) = once(|| puzzle.hardest(0, &Search::new().time_limit(limit)).unwrap());
        let numbers = [puzzle.nullity(), found.count, found.upper_bound].map(|it| it.to_string());
        print_row(&[&[format!("{side}×{side}")], &numbers[..], &[show(time)]].concat());
    }
}

fn stress() {
    print_header("`stress`", &["solution", "alone", "under `stress`", "ratio", "slowest input"]);
    let (count, folder) = (if is_smoke_test() { 2 } else { 200 }, tempfile::tempdir().unwrap());
    for name in ["boj1285", "boj1080", "boj1034", "boj1704"] {
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../solutions/{name}.rs"));
        let program = folder.path().join(name);
        let built = Command::new("rustc").arg("-O").arg(source).arg("-o").arg(&program).status();
        assert!(built.unwrap().success());
        let inputs = Problem::named(name).unwrap().test_inputs(1, count);
        let inputs = Vec::from_iter(inputs.map(Input::new));
        let run = |input: &Input| {
            let mut command = Command::new(&program);
            command.stdin(File::open(input.path()).unwrap()).stdout(Stdio::null());
            once(|| assert!(command.status().unwrap().success())).1
        };
        let job = Job::flipsolve(&format!("stress {name} --seed 1 --count {count} --"));
        let job = job.with(program.to_str().unwrap());
        let mut slowest = Duration::MAX;
        let [alone, tested] = race(
            Duration::from_secs(2),
            [&mut || slowest = slowest.min(inputs.iter().map(run).max().unwrap()), &mut || {
                job.run()
            }],
        );
        print_row(&[name.into(), show(alone), show(tested), ratio(tested, alone), show(slowest)]);
    }
}
