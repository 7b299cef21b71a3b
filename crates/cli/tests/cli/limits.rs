//! `--max-memory`, and the system's own limits on memory and threads.

use gf2::BitMatrix;

use crate::everywhere::identity;
use crate::harness::{flipsolve, is_emulated};

/// A matrix of 8 MB with a single one, in a file of a few bytes.
const WIDE: &str = "%%MatrixMarket matrix coordinate pattern general\n1000 64000 1\n1 1\n";

#[test]
fn the_memory_limit_holds_for_input() {
    let run = flipsolve("judge lc-rank --max-memory 100K").stdin(identity()).run();
    run.refuses("needs 512.0 KiB of memory, past the limit of 100.0 KiB");
}

#[test]
fn a_step_has_only_what_the_earlier_ones_left() {
    let mut text = String::from("%%MatrixMarket matrix coordinate pattern general\n");
    text += "1000 64000 1000\n";
    text.extend((1..=1000).map(|row| format!("{row} {}\n", 64 * row)));
    // The matrix takes 8 MB, and the free columns between its pivots nearly as much.
    let rref = |limit| {
        flipsolve("matrix rref --output-format mtx --max-memory").arg(limit).stdin(&text).run()
    };
    rref("10M").refuses("past the limit of 10.0 MiB");
    rref("17M").answers(&text);
}

#[test]
fn the_limit_is_cut_down_to_a_ulimit_which_the_refusal_names() {
    for flag in ["-v", "-d"].into_iter().filter(|_| !is_emulated()) {
        let under = |args| flipsolve(args).under(&format!("ulimit {flag} 100000"));
        under("solve --size 40000x40000").run().refuses(&format!("fit `ulimit {flag}`"));
        under("matrix rref --output-format mtx").stdin(WIDE).run().answers(WIDE);
    }
}

#[test]
fn a_tiny_data_limit_gives_an_answer_or_a_refusal() {
    for kibibytes in [1500, 2048, 3000, 4096, 8192, 16384] {
        let under = |args| flipsolve(args).under(&format!("ulimit -d {kibibytes}"));
        under("judge boj1285").stdin("1\nT\n").run().answers("0\n");
        let run = under("judge lc-inverse").stdin(format!("2048\n{}\n", BitMatrix::identity(2048)));
        let run = run.run();
        assert!(matches!(run.code, Some(0 | 2)), "under {kibibytes} KiB: {}", run.stderr);
    }
}

#[test]
fn many_threads_fit_a_small_address_space() {
    let rank = |flags| flipsolve(&format!("judge lc-rank {flags}")).in_512_mib().stdin(identity());
    rank("--threads 100").run().answers("2048\n");
    // As on a machine with that many cores.
    rank("").env("RAYON_NUM_THREADS", "100").run().answers("2048\n");
}

#[test]
fn where_no_thread_can_start_one_does_the_work() {
    let coins = (0..24).map(|row| {
        let coin =
            |col| if (row * row * 7 + col * col * col + row * col) % 5 < 2 { 'T' } else { 'H' };
        (0..24).map(coin).chain(['\n']).collect::<String>()
    });
    let coins = format!("24\n{}", coins.collect::<String>());
    for (args, input) in [
        ("judge lc-rank", identity()),
        ("judge lc-rank --threads 4", identity()),
        ("judge boj2582 --check", coins),
        ("solve --size 39x39", String::new()),
    ] {
        let expected = flipsolve(args).stdin(&input).run();
        // `ulimit -u` does not bind root, but nobody gets a stack of this size.
        let stackless = flipsolve(args).env("RUST_MIN_STACK", &(1_u64 << 60).to_string());
        stackless.stdin(&input).run().answers(&expected.stdout);
    }
}
