//! How elimination scales.

use std::hint::black_box;
use std::time::Duration;

use flipsolve_benches::process::own_peak_memory;
use flipsolve_benches::{
    is_smoke_test, print_header, print_row, race, random_matrix, ratio, show, threads,
};
use gf2::BitMatrix;

/// `full` in a real run, and a size that takes no time in a smoke test.
fn side(full: usize) -> usize {
    if is_smoke_test() { 256 } else { full }
}

pub(crate) fn shapes() {
    let n = side(4096);
    let dense = random_matrix(n, n, 1);
    let of_rank = |rank| &random_matrix(n, rank, 2) * &random_matrix(rank, n, 3);
    let masked = |keep: fn(usize, usize) -> bool| {
        BitMatrix::from_fn(n, n, |r, c| keep(r, c) && dense.get(r, c))
    };
    let mut order: Vec<usize> = (0..n).collect();
    fastrand::Rng::with_seed(4).shuffle(&mut order);
    let thin =
        |nrows| (format!("{nrows}×{}", n * n / nrows), random_matrix(nrows, n * n / nrows, 5));
    let cases = [
        ("random".into(), dense.clone()),
        (format!("rank {}", n / 2), of_rank(n / 2)),
        (format!("rank {}", n / 16), of_rank(n / 16)),
        ("every other column zero".into(), masked(|_, col| col % 2 == 0)),
        ("one column in 64 not zero".into(), masked(|_, col| col % 64 == 7)),
        ("band of 200".into(), masked(|row, col| row.abs_diff(col) < 100)),
        ("permutation".into(), BitMatrix::from_fn(n, n, |row, col| order[row] == col)),
        thin(1),
        thin(n / 16),
        thin(n * 16),
        thin(n * n),
    ];
    print_header(
        &format!("{n}×{n} or as many entries, one thread"),
        &["matrix", "rank", "reduced form", "transpose"],
    );
    let pool = threads(1);
    for (name, matrix) in cases {
        let times = pool.install(|| {
            race(
                Duration::from_millis(400),
                [
                    &mut || _ = black_box(matrix.rank()),
                    &mut || _ = black_box(matrix.rref()),
                    &mut || _ = black_box(matrix.transpose()),
                ],
            )
        });
        print_row(&[[name].as_slice(), &times.map(show)].concat());
    }
}

pub(crate) fn two_threads() {
    let n = side(16384);
    let (a, b) = (random_matrix(n, n, 1), random_matrix(n, n, 2));
    let cases: [(&str, &(dyn Fn() -> BitMatrix + Sync)); 2] =
        [("reduced form", &|| a.rref()), ("product", &|| &a * &b)];
    let columns = ["", "one thread", "two threads", "speed-up", "of two separate runs"];
    print_header(&format!("{n}×{n}"), &columns);
    let pools = [threads(1), threads(1), threads(2)];
    for (name, work) in cases {
        let run = |pool: usize| _ = black_box(pools[pool].install(work));
        // Two runs that share nothing show what a second thread can give on this machine.
        let mut pair = || {
            std::thread::scope(|scope| {
                scope.spawn(|| run(0));
                run(1);
            });
        };
        let [one, two, pair] =
            race(Duration::from_secs(15), [&mut || run(0), &mut || run(2), &mut pair]);
        print_row(&[name.into(), show(one), show(two), ratio(one, two), ratio(one, pair / 2)]);
    }
}

/// Factoring is part of each time.
pub(crate) fn many_right_hand_sides() {
    let n = side(4096);
    let columns =
        ["matrix", "a loop over `solve`", "`solve_many`", "reduced form of [A B]", "ratio"];
    print_header(&format!("{n}×{n} with {n} right-hand sides"), &columns);
    let half_rank = &random_matrix(n, n / 2, 2) * &random_matrix(n / 2, n, 3);
    for (name, a) in [("random", random_matrix(n, n, 1)), ("half rank", half_rank)] {
        let columns = &a * &random_matrix(n, n, 4);
        let (rows, both) = (columns.transpose(), a.hstack(&columns).expect("B is as tall as A"));
        let [each, many, reduced] = race(
            Duration::from_secs(3),
            [
                &mut || {
                    let factors = a.factor();
                    rows.rows().for_each(|b| assert!(factors.solve(b).is_ok()));
                },
                &mut || assert!(a.factor().solve_many(&rows).is_ok()),
                &mut || _ = black_box(both.rref()),
            ],
        );
        print_row(&[name.into(), show(each), show(many), show(reduced), ratio(many, reduced)]);
    }
}

/// Reads Linux's high-water mark, so elsewhere there is nothing to print.
pub(crate) fn peak_memory() {
    let n = side(32768);
    let matrix = random_matrix(n, n, 1);
    // Writing 5 here lowers the mark to what is in use now.
    if std::fs::write("/proc/self/clear_refs", "5").is_err() {
        return println!("Peak memory is measured on Linux only.");
    }
    black_box(matrix.rref());
    let peak = own_peak_memory().expect("this is Linux") as f64 / (1024.0 * 1024.0);
    let size = size_of_val(matrix.as_words()) as f64 / (1024.0 * 1024.0);
    print_header(&format!("Reduced form of {n}×{n}"), &["matrix", "peak of the process", "ratio"]);
    print_row(&[
        format!("{size:.0} MiB"),
        format!("{peak:.0} MiB"),
        format!("{:.2}×", peak / size),
    ]);
}
