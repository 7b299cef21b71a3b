//! `stress`, on shell scripts that wrap our own answer.

#![cfg(unix)]

use std::path::Path;
use std::process::Command;
use std::time::Duration;
use std::{env, fs, thread};

use tempfile::TempDir;

use crate::harness::{Invocation, flipsolve};

/// In the script, `$input` is the input and `answer` prints the right output.
fn stress(flags: &str, script: &str) -> Invocation {
    let runner = env::var("FLIPSOLVE_TEST_RUNNER").unwrap_or_default();
    let prelude =
        format!(r#"input=$(cat); answer() {{ echo "$input" | {runner} "$0" judge 1704; }}"#);
    let run = flipsolve(&format!("stress 1704 --seed 1 {flags} -- sh -c"));
    run.arg(format!("{prelude}; {script}")).arg(env!("CARGO_BIN_EXE_flipsolve"))
}

/// Waits until the process with the number in this file has ended.
fn wait_for_end(pid_file: &Path) {
    let pid = fs::read_to_string(pid_file).unwrap();
    let is_running = || {
        let state = Command::new("sh")
            .args(["-c", r#"kill -0 $0 && ! grep -qs ') Z' /proc/$0/stat"#, pid.trim()])
            .output();
        state.unwrap().status.success()
    };
    let mut polls = (0..1000).inspect(|_| thread::sleep(Duration::from_millis(10)));
    assert!(polls.any(|_| !is_running()), "process {pid} lives on");
}

#[test]
fn spacing_and_chatter_do_not_matter() {
    let script = r"answer | tr '\n' '\t'; head -c 200000 /dev/zero >&2";
    stress("--count 30", script).run().answers("").says("passed 30 inputs");
}

#[test]
fn a_fault_at_full_size_is_found_in_few_runs() {
    let script = r#"case $input in "15 15"*) echo IMPOSSIBLE;; *) answer;; esac"#;
    let run = stress("--count 3", script).run();
    run.exits(4).says("wrong answer: line 1 has `IMPOSSIBLE`").says("your output:\n  IMPOSSIBLE");
    assert!(run.stdout.starts_with("15 15\n"));
}

#[test]
fn a_failing_input_is_made_smaller() {
    let run = stress("--count 1", "answer | head -n 2").run();
    assert!(run.exits(4).says("the output ends").stdout.starts_with("3 1\n"), "{run:?}");
}

#[test]
fn a_crash_fails_after_a_right_output() {
    let run = stress("", "answer; echo oops >&2; exit 7").run();
    run.exits(4).prints("1 1\n1\n").says("crash: exit status: 7").says("standard error:\n  oops");
}

#[test]
fn endless_output_is_cut_short() {
    stress("--time-limit 0", "yes").run().exits(4).says("output limit");
}

#[test]
fn children_end_with_a_program_that_hangs_exits_or_is_interrupted() {
    for (flags, ending, code) in [
        ("--time-limit 1", "wait", 4),
        ("--count 1", "answer", 0),
        ("--time-limit 0", "kill -TERM $PPID; wait", 143),
    ] {
        let folder = TempDir::new().unwrap();
        let script = format!("sleep 600 & echo $! > pid; {ending}");
        stress(flags, &script).current_dir(&folder).run().exits(code);
        wait_for_end(&folder.path().join("pid"));
    }
}

#[test]
fn a_program_that_cannot_start_is_refused() {
    flipsolve("stress 1704 -- ./no-such-program").run().refuses("`./no-such-program`");
    flipsolve("stress 1704 --").arg("python3 mine.py").run().refuses("there is no shell");
}
