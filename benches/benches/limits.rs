//! Whether the limits hold: each command's peak memory across a range of `--max-memory`, and the
//! time of a search that first has to expand a huge null space.
//!
//! `cargo bench --bench limits [-- memory|deadline]`

use std::fmt::Write;

use flipsolve_benches::process::{Input, Job, show_bytes};
use flipsolve_benches::{
    is_smoke_test, once, print_header, print_row, print_selected, random_matrix, show,
};
use gf2::BitMatrix;

/// How far the peak may pass the limit.
const LEEWAY: u64 = 16_000_000;
/// The limits tried, in MiB: each is half as much again as the one before.
const LIMITS: [u64; 13] = [4, 6, 9, 14, 21, 31, 46, 69, 104, 156, 234, 351, 526];

fn main() {
    print_selected(&[("memory", memory), ("deadline", deadline)]);
}

/// A size, or a twentieth of it in a smoke test.
fn scaled(size: usize) -> usize {
    if is_smoke_test() { size / 20 } else { size }
}

fn memory() {
    let columns = ["command", "input", "least limit", "peak there", "most past a limit", "target"];
    print_header("Peak memory under `--max-memory`", &columns);
    matrices();
    boards();
    judges();
}

fn matrices() {
    let n = scaled(16_000);
    let (square, size) = (Input::rows("", &[&invertible(n)]), format!("{n}×{n}"));
    for command in ["rank", "inverse", "rank --transpose"] {
        sweep(&format!("matrix {command}"), &size, &[&square]);
    }
    let (wide, size) = (Input::rows("", &[&random_matrix(n / 2, n, 1)]), format!("{}×{n}", n / 2));
    for command in ["rref", "kernel", "solve --min-weight", "distance", "distance --generator"] {
        sweep(&format!("matrix {command}"), &size, &[&wide]);
    }
    let n = scaled(60_000);
    sweep("matrix rank", &format!("{n}×{n}, 10 ones a column"), &[&sparse(n, n, 10)]);
    let (code, size) = (sparse(n / 4, n / 2, 3), format!("LDPC code of length {}", n / 2));
    for command in ["kernel", "solve --min-weight", "distance"] {
        sweep(&format!("matrix {command}"), &size, &[&code]);
    }
    sweep("matrix distance --css", "the same, beside no checks", &[&code, &sparse(0, n / 2, 0)]);
    let sides = Input::rows("", &[&random_matrix(scaled(4000), n / 4, 1)]);
    sweep("matrix solve --batch", &size, &[&code, &sides]);
}

fn boards() {
    let (side, small, long) = (scaled(8000), scaled(600), scaled(200_000));
    for command in [
        format!("solve --size {side}x{side}"),
        format!("solve --size {small}x{small} --move knight --wrap"),
        format!("solve --size 3x{long} --move x"),
        format!("solve --size {0}x{0} --move lines", small / 2 + 1),
        format!("analyze {small}x{small} --move square"),
        format!("generate {side}x{side} --seed 1"),
    ] {
        sweep(&command, "", &[]);
    }
    let mut rng = fastrand::Rng::with_seed(1);
    let mut row = |_| (0..small).map(|_| if rng.u8(..10) == 0 { '_' } else { '1' }).collect();
    let holed = Input::new((0..small).map(&mut row).collect::<Vec<String>>().join("\n"));
    sweep("solve", &format!("{small}×{small}, 10% holes"), &[&holed]);
    let edges = (1..long).map(|node| format!("n{node} n{}\n", rng.usize(..node)));
    sweep(
        "solve --graph",
        &format!("a tree of {long} nodes"),
        &[&Input::new(String::from_iter(edges))],
    );
}

fn judges() {
    let n = scaled(10_000);
    let (a, size) = (random_matrix(n, n, 1), format!("{n}×{n}"));
    sweep("judge lc-product", &size, &[&Input::rows(&format!("{n} {n} {n}\n"), &[&a, &a])]);
    sweep("judge boj1080 --check", &size, &[&Input::rows(&format!("{n} {n}\n"), &[&a, &a])]);
    let n = scaled(2_000_000);
    let table = Input::rows(&format!("20 {n}\n"), &[&random_matrix(20, n, 1)]);
    sweep("judge cf662c", &format!("20×{n}"), &[&table]);
}

/// Runs a command under each limit, up to the third that it is not refused under.
fn sweep(command: &str, description: &str, inputs: &[&Input]) {
    let (mut least, mut most_past, mut answers) = (None, i64::MIN, 0);
    for mebibytes in LIMITS {
        let job = Job::flipsolve(&format!("--time-limit 0.3 --max-memory {mebibytes}M {command}"));
        let job = inputs.iter().copied().fold(job, Job::on);
        let Some((status, peak)) = job.status_and_peak() else { return println!("needs GNU time") };
        assert!(matches!(status.code(), Some(0..=3)), "{job:?} ended with {status}");
        assert!(peak <= (mebibytes << 20) + LEEWAY, "{job:?} took {peak} bytes");
        most_past = most_past.max(peak as i64 - (mebibytes << 20) as i64);
        if status.code() != Some(2) {
            least.get_or_insert((mebibytes, peak));
            answers += 1;
        }
        if answers == 3 {
            break;
        }
    }
    print_row(&[
        &format!("`{command}`"),
        description,
        &least.map_or("–".to_owned(), |(mebibytes, _)| format!("{mebibytes}M")),
        &show_bytes(least.map(|(_, peak)| peak)),
        &show_bytes(most_past.max(0) as u64),
        &show_bytes(LEEWAY),
    ]);
}

fn deadline() {
    let columns = ["command", "time", "peak memory", "target"];
    let length = scaled(100_000);
    print_header(&format!("`--time-limit 1` on an LDPC code of length {length}"), &columns);
    let code = sparse(length / 2, length, 3);
    for command in ["distance", "solve --min-weight"] {
        let job = Job::flipsolve(&format!("matrix {command} --time-limit 1")).on(&code);
        let (ending, time) = once(|| job.status_and_peak());
        let Some((status, peak)) = ending else { return println!("needs GNU time") };
        assert!(matches!(status.code(), Some(0 | 3)), "{job:?} ended with {status}");
        print_row(&[&format!("`matrix {command}`"), &show(time), &show_bytes(peak), "2 s"]);
    }
}

/// A product of a lower and an upper triangle, each with ones on its diagonal.
fn invertible(size: usize) -> BitMatrix {
    let random = random_matrix(size, size, 1);
    let lower = BitMatrix::from_fn(size, size, |row, col| {
        row == col || (col < row && random.get(row, col))
    });
    &lower * &lower.transpose()
}

/// A random matrix with so many ones in each column, and about equally many in each row: a stack
/// of shuffled layers, as in Gallager's codes.
fn sparse(nrows: usize, ncols: usize, ones: usize) -> Input {
    let mut text = String::from("%%MatrixMarket matrix coordinate pattern general\n");
    writeln!(text, "{nrows} {ncols} {}", ones * ncols).expect("a string takes any text");
    let (mut rng, mut columns) = (fastrand::Rng::with_seed(1), Vec::from_iter(1..=ncols));
    let height = nrows / ones.max(1);
    for layer in 0..ones {
        rng.shuffle(&mut columns);
        let entry = |(index, col)| format!("{} {col}\n", layer * height + index % height + 1);
        text.extend(columns.iter().enumerate().map(entry));
    }
    Input::new(text)
}
