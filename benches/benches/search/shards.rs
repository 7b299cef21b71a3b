//! What it costs to run a search in 64 shards, in CPU time, as whole processes on one thread each.

use std::time::Duration;

use flipsolve_benches::process::{Input, Job, show_bytes};
use flipsolve_benches::{is_smoke_test, print_header, print_row, random_matrix, ratio, show};
use rayon::prelude::*;

use crate::codes::longest_css;

/// `shards` names all the searches, and `shards-clusters`, for example, one of them.
pub(crate) fn against_the_whole() {
    let is_named = |name: &str| std::env::args().any(|arg| arg == name);
    let is_wanted = |method: &str| {
        let own = format!("shards-{}", method.replace(' ', "-"));
        is_smoke_test() || is_named("shards") || is_named(&own)
    };
    let count = if is_smoke_test() { 2 } else { 64 };
    let [dim, side, fifth, half] =
        if is_smoke_test() { [28, 126, 24, 50] } else { [38, 123, 46, 84] };
    let (generated, (css, checks)) = ("matrix distance --generator", longest_css());
    let searches = [
        ("sweep", format!("random [2000, {dim}] code"), generated, random_code(2000, dim)),
        (
            "join lists",
            format!("all-lit {side}×{side}"),
            &format!("solve --size {side}x{side}"),
            Vec::new(),
        ),
        (
            "zimmermann",
            format!("random [{}, {fifth}] code", 5 * fifth),
            generated,
            random_code(5 * fifth, fifth),
        ),
        (
            "lookup",
            format!("random [{}, {half}] code", 2 * half),
            generated,
            random_code(2 * half, half),
        ),
        ("clusters", css.to_owned(), "matrix distance --css", checks.into()),
    ];
    let wanted = Vec::from_iter(searches.into_iter().filter(|it| is_wanted(it.0)));
    if !wanted.is_empty() {
        let columns = [
            "Method",
            "Search",
            "Whole",
            "Shards and merge",
            "Longest / mean",
            "Merge / whole",
            "Records",
        ];
        print_header(&format!("In {count} shards"), &columns);
    }
    for (method, name, command, inputs) in wanted {
        let job = |flags: &str| {
            let job = inputs.iter().fold(Job::flipsolve(command), Job::on);
            job.with(&format!("--threads 1 --time-limit 0 {flags}"))
        };
        print_row(&[vec![format!("`{method}`"), name], compare(method, count, job)].concat());
    }
}

fn random_code(length: usize, dim: usize) -> Vec<Input> {
    vec![Input::rows("", &[&random_matrix(dim, length, 1)])]
}

fn compare(method: &str, count: u32, job: impl Fn(&str) -> Job + Sync) -> Vec<String> {
    let shard = |number| timed(&job(&format!("--shard {number}/{count}")));
    let shards = || (1..=count).into_par_iter().map(shard).unzip();
    let ((answer, whole), (records, times)): (_, (String, Vec<Duration>)) =
        rayon::join(|| timed(&job("")), shards);
    assert!(is_smoke_test() || records.contains(&format!(r#""method":"{method}""#)));
    let records = Input::new(records);
    let (merged, merge) = timed(&job(&format!("--merge {}", records.path().display())));
    assert_eq!(merged, answer);
    let (total, longest) =
        (times.iter().sum::<Duration>(), times.iter().max().expect("there are shards"));
    vec![
        show(whole),
        ratio(total + merge, whole),
        ratio(*longest, total / count),
        format!("{:.1}%", 100.0 * merge.div_duration_f64(whole)),
        show_bytes(records.size()),
    ]
}

/// A job's output and CPU time, which the shell's `times` gives on its last line.
fn timed(job: &Job) -> (String, Duration) {
    let text = job.clone().within(&["bash", "-c", r#"LC_ALL=C; "$@" && times"#, "bash"]).output();
    let mut lines = Vec::from_iter(text.split_inclusive('\n'));
    let times = lines.split_off(lines.len() - 2)[1];
    let seconds = |time: &str| {
        let (minutes, seconds) = time.trim_end_matches('s').split_once('m')?;
        Some(60.0 * minutes.parse::<f64>().ok()? + seconds.parse::<f64>().ok()?)
    };
    let total: Option<f64> = times.split_whitespace().map(seconds).sum();
    (lines.concat(), Duration::from_secs_f64(total.expect("times look like 1m2.500s")))
}
