//! `flipsolve matrix`: its answers, the files that it takes, and its limits.

mod answers;
mod batch;
mod codes;
mod equations;
mod files;
mod limits;

use serde_json::Value;

use crate::harness::{Run, flipsolve};

const PATTERN: &str = "%%MatrixMarket matrix coordinate pattern general";

/// Runs a matrix command on an input whose lines are written with `/` between them.
fn matrix(args: &str, lines: &str) -> Run {
    flipsolve(&format!("matrix {args}")).stdin(lines.replace('/', "\n")).run()
}

#[track_caller]
fn json(args: &str, lines: &str, code: i32) -> Value {
    serde_json::from_str(&matrix(&format!("{args} --json"), lines).exits(code).stdout).unwrap()
}
