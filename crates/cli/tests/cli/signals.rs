//! Ctrl-C and SIGTERM, on a terminal and off it, and the progress bar.
//!
//! No test waits for a set time: each watches the process until it has come far enough.

use std::fs::{self, File};
use std::io::Read;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, ExitStatus};
use std::thread;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{self, OpenptFlags};

use crate::harness::{Invocation, Run, flipsolve};

/// A search that no machine finishes.
const ENDLESS: &str = "solve --size 159x159 --time-limit 0 --json";

fn send(child: &Child, signal: Signal) {
    kill_process(Pid::from_child(child), signal).unwrap();
}

/// Waits until the process has worked for so many hundredths of a second.
fn let_work(child: &Child, ticks: u64) {
    let worked = || {
        let stat = fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
        let mut fields = stat.rsplit_once(") ").unwrap().1.split(' ');
        assert_ne!(fields.next(), Some("Z"), "the process has ended");
        fields.nth(10).unwrap().parse::<u64>().unwrap()
    };
    while worked() < ticks {
        thread::sleep(Duration::from_millis(5));
    }
}

/// Sends a signal to a search. Before that has anything to give it ends silently, so a slow machine
/// gets longer.
fn interrupted(start: impl Fn() -> Invocation, signals: &[Signal]) -> Run {
    let mut runs = [30, 200, 1000].into_iter().map(|ticks| {
        start().run_while(|child| {
            for (&signal, round) in signals.iter().zip(1..) {
                let_work(child, round * ticks);
                send(child, signal);
            }
        })
    });
    runs.find(|run| !run.stderr.is_empty()).unwrap()
}

/// Runs with a terminal for standard error, and presses Ctrl-C once that shows `words`.
fn interrupted_on_a_terminal(run: Invocation, words: &str) -> (ExitStatus, String) {
    let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
    let screen = pty::openpt(flags).unwrap();
    pty::unlockpt(&screen).unwrap();
    let terminal = pty::ioctl_tiocgptpeer(&screen, flags).unwrap();
    let (mut screen, mut shown, mut status) = (File::from(screen), Vec::new(), None);
    let run = run.env("TERM", "xterm").stderr(terminal).run_while(|child| {
        while !String::from_utf8_lossy(&shown).contains(words) {
            let mut bytes = [0; 4096];
            let count = screen.read(&mut bytes).expect("the words come before the end");
            shown.extend(&bytes[..count]);
        }
        send(child, Signal::INT);
        // A terminal whose other side is closed gives an error, not an end.
        drop(screen.read_to_end(&mut shown));
        status = child.wait().ok();
    });
    (status.unwrap(), run.stdout)
}

#[test]
fn either_signal_gives_the_best_so_far_and_both_bounds() {
    for (signal, code) in [(Signal::INT, 130), (Signal::TERM, 143)] {
        let run = interrupted(|| flipsolve(ENDLESS), &[signal]);
        run.exits(code).says("lower bound").says("(interrupted)");
        assert!(run.stdout.contains(r#""optimal":false"#));
    }
}

#[test]
fn a_judge_gives_its_best_on_standard_error_alone() {
    let judge = || flipsolve("judge boj1704 --time-limit 0").stdin(crate::judge::all_lit(159));
    interrupted(judge, &[Signal::INT]).exits(130).prints("").says("the best so far");
}

#[test]
fn a_signal_ends_a_stream_after_a_whole_record() {
    let boards = "11011/00000/11011/00000/00000\n\n".replace('/', "\n").repeat(100_000);
    let zeros = "0".repeat(70);
    for (args, input, record) in [
        ("solve --batch --json", boards.as_str(), "}\n"),
        ("solve --size 1x70 --move 0 --ignore - --all --json", &"1".repeat(70), "}\n"),
        ("matrix solve --all", &zeros, "\n"),
        ("generate 1x70 --count 999999999 --seed 1", "", "\n"),
    ] {
        for (signal, code) in [(Signal::INT, 130), (Signal::TERM, 143)] {
            // The pipe is full and unread, so the signal meets a write.
            let run = flipsolve(args).stdin(input).run_while(|child| {
                child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
                send(child, signal);
            });
            assert_eq!(run.code, Some(code), "{args}: {}", run.stderr);
            assert!(run.stdout.ends_with(record), "{args}");
        }
    }
}

#[test]
fn a_stalled_reader_does_not_hold_off_a_signal() {
    let run = flipsolve("generate 5x5 --count 999999999 --seed 1").run_while(|child| {
        child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        send(child, Signal::TERM);
        child.wait().unwrap();
    });
    assert_eq!(run.code, Some(143));
}

#[test]
fn an_ignored_ctrl_c_stays_ignored() {
    let run = interrupted(|| flipsolve(ENDLESS).after("trap '' INT"), &[Signal::INT, Signal::TERM]);
    run.exits(143).says("(interrupted)");
}

#[test]
fn on_a_terminal_a_search_answers_and_then_dies_of_ctrl_c() {
    let (status, stdout) = interrupted_on_a_terminal(flipsolve(ENDLESS), "lower bound");
    assert_eq!(status.signal(), Some(Signal::INT.as_raw()));
    assert!(stdout.contains(r#""optimal":false"#));
}

#[test]
fn a_long_factoring_shows_its_phase_and_dies_of_ctrl_c() {
    // Peeling leaves a dense core of over 40000 rows.
    let (size, mut rng) = (100_000, fastrand::Rng::with_seed(1));
    let mut text = format!("%%MatrixMarket matrix coordinate pattern general\n{size} {size} ");
    text += &format!("{}\n", 16 * size);
    for row in 1..=size {
        let part = size / 16;
        text.extend((0..16).map(|nth| format!("{row} {}\n", nth * part + rng.usize(1..=part))));
    }
    let rank = flipsolve("matrix rank --threads 1 --backend portable").stdin(text);
    let (status, stdout) = interrupted_on_a_terminal(rank, "eliminating, ");
    assert_eq!((status.signal(), stdout.as_str()), (Some(Signal::INT.as_raw()), ""));
}
