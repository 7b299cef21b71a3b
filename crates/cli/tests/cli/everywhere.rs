//! What all commands share: options, streams and help.

use std::io::Read;

use gf2::{Backend, BitMatrix};

use crate::harness::flipsolve;

/// An identity matrix that is large enough to be shared among threads.
pub(crate) fn identity() -> String {
    format!("2048 2048\n{}\n", BitMatrix::identity(2048))
}

#[test]
fn input_is_a_file_or_standard_input() {
    let input = "2\nTH\nHH\n";
    flipsolve("judge boj1285").file(input).run().answers("1\n");
    flipsolve("judge boj1285 -").stdin(input).run().answers("1\n");
    flipsolve("judge boj1285 no-such-file").run().refuses("no-such-file: cannot be read");
}

#[test]
fn the_flag_or_else_the_environment_chooses_the_back_end() {
    let version = |name| format!("flipsolve {} (back end: {name})\n", env!("CARGO_PKG_VERSION"));
    for name in Backend::available().map(Backend::name) {
        flipsolve("--version").env("GF2_BACKEND", name).run().answers(&version(name));
        let flag = flipsolve("--version --backend").arg(name).env("GF2_BACKEND", "none");
        flag.run().answers(&version(name));
        flipsolve("judge lc-rank --backend").arg(name).stdin(identity()).run().answers("2048\n");
    }
    flipsolve("--version").env("GF2_BACKEND", "none").run().refuses("portable");
}

#[test]
fn bad_options_are_refused_by_name() {
    for flag in ["--threads 0", "--max-memory lots", "--time-limit -1", "--backend none"] {
        let name = flag.split(' ').next().unwrap();
        flipsolve(&format!("judge boj1285 {flag}")).stdin("1\nT\n").run().refuses(name);
    }
    flipsolve("").run().refuses("Usage");
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let run = flipsolve("judge lc-product").stdin("3000 0 3000\n").run_while(|child| {
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    });
    assert_eq!(run.exits(0).stderr, "");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    let run = flipsolve("judge boj1285").stdin("1\nT\n").stdout(full).run();
    run.refuses("cannot write to standard output");
}

#[test]
fn colour_is_for_terminals_and_yields_to_no_color() {
    let is_coloured = |variables: &[&str]| {
        let run = variables.iter().fold(flipsolve("judge boj1285"), |run, name| run.env(name, "1"));
        run.run().exits(2).stderr.contains('\x1b')
    };
    assert!(!is_coloured(&[]));
    assert!(is_coloured(&["CLICOLOR_FORCE"]));
    assert!(!is_coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn control_characters_in_the_input_do_not_reach_the_terminal() {
    let run = flipsolve("judge boj1285").env("CLICOLOR_FORCE", "1");
    let run = run.stdin("Title\x1b]0;x\x07\n1\n\x1b[2J\n").run();
    run.exits(2).says(r"Title\u{1b}]0;x\u{7}");
    assert!(!run.stderr.contains("\x1b[2J") && !run.stderr.contains('\x07'));
}

#[test]
fn help_shows_examples_and_completions_know_the_problems() {
    for command in ["", "judge"] {
        assert!(flipsolve(command).arg("--help").run().exits(0).stdout.contains("Examples:"));
    }
    for shell in ["bash", "zsh"] {
        assert!(flipsolve("completions").arg(shell).run().exits(0).stdout.contains("lc-rank"));
    }
}
