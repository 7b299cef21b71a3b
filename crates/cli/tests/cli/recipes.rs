//! Runs the shell scripts of `docs/recipes.md`. Its other recipes are [transcripts](crate::transcripts).

#![cfg(unix)]

use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use tempfile::TempDir;

use crate::harness::flipsolve;

/// Runs the script that has these words, with `mine` as the script `./mine`, and returns its folder
/// and its output. `None` in a package's archive, which has no manual, and under an emulator.
fn follow(words: &str, mine: &str) -> Option<(TempDir, String)> {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    if package.join("Cargo.toml.orig").exists() || env::var_os("FLIPSOLVE_TEST_RUNNER").is_some() {
        return None;
    }
    let page = fs::read_to_string(package.join("../../docs/recipes.md")).unwrap();
    let mut scripts = page.split("```sh\n").skip(1).map(|rest| rest.split_once("```").unwrap().0);
    let script = scripts.find(|script| script.contains(words)).unwrap();

    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("mine"), format!("#!/bin/sh\n{mine}\n")).unwrap();
    fs::set_permissions(folder.path().join("mine"), PermissionsExt::from_mode(0o755)).unwrap();
    let binaries = Path::new(env!("CARGO_BIN_EXE_flipsolve")).parent().unwrap().display();
    let path = format!("{binaries}:{}", env::var("PATH").unwrap());
    let run =
        Command::new("sh").args(["-c", script]).env("PATH", path).current_dir(&folder).output();
    let run = run.unwrap();
    assert!(run.status.success(), "{run:?}");
    Some((folder, String::from_utf8(run.stdout).unwrap()))
}

#[test]
fn stress_leaves_a_smallest_input_that_a_solution_gets_wrong() {
    let wrong_below_two_rows = "flipsolve judge boj1704 | head -n 2";
    let Some((folder, _)) = follow("./mine", wrong_below_two_rows) else { return };
    let answer = flipsolve("judge boj1704").arg(folder.path().join("case.txt")).run();
    assert_eq!(answer.exits(0).stdout.lines().count(), 3);
}

#[test]
fn seven_cows_take_three_turns_of_three() {
    assert!(follow("BBFBFBB", "").is_none_or(|(_, printed)| printed == "3 3\n"));
}

#[test]
fn a_pack_has_two_pictures_of_each_level() {
    let Some((folder, _)) = follow("level-{}.svg", "") else { return };
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert!(read("level-1.svg").contains("Level 1: 3 presses"));
    assert!(read("answer-20.svg").contains("12 presses, proven fewest"));
}
