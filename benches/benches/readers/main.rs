//! Every reader's time and peak memory, as whole processes, on files of 10 and 100 MB.
//!
//! Each input is shaped so that answering it is linear too. So the growth from the small file to
//! the large one, per byte, is about 1 if the reader is linear, and would be 10 if it were quadratic.

mod containers;
mod inputs;
mod rules;

use std::time::Duration;

use flipsolve_benches::process::{Input, Job, race, show_bytes};
use flipsolve_benches::{is_selected, is_smoke_test, once, print_header, print_row, ratio, show};

use crate::inputs::{READERS, Reader};

const SIZES: [usize; 2] = [10_000_000, 100_000_000];
/// Enough for several runs of the quick readers. The slow ones run once.
const BUDGET: Duration = Duration::from_millis(500);

fn main() {
    let sizes = SIZES.map(|size| if is_smoke_test() { size / 1000 } else { size });
    let [small, large] = sizes.map(|size| show_bytes(size as u64));
    print_header(
        "Time and peak memory by file size, and their growth",
        &["Reader", "Command", &small, &large, "Time per byte", "Memory per byte"],
    );
    for reader in READERS.iter().filter(|reader| is_selected(reader.name)) {
        print_row(&measure(reader, sizes));
    }
    if is_selected("against-cat") {
        against_cat();
    }
}

fn measure(reader: &Reader, sizes: [usize; 2]) -> Vec<String> {
    let runs = sizes.map(|size| {
        let file = (reader.file)(size);
        let nrows = file.iter().filter(|&&byte| byte == b'\n').count();
        let input = Input::new(file);
        let job = Job::flipsolve(&reader.command.replace("ROWS", &nrows.to_string())).on(&input);
        let (peak, time) = once(|| job.peak_memory());
        let is_enough = peak.is_some() && time > BUDGET;
        (if is_enough { time } else { race(BUDGET, [&job])[0] }, peak, input.size())
    });
    let [(short, low, small), (long, high, large)] = runs;
    let growth = |ratio: f64| format!("{:.2}×", ratio * small as f64 / large as f64);

    let mut row = vec![reader.name.to_owned(), format!("`{}`", reader.command)];
    row.extend(runs.map(|(time, peak, _)| format!("{}, {}", show(time), show_bytes(peak))));
    row.push(growth(long.div_duration_f64(short)));
    row.push(high.zip(low).map_or("–".to_owned(), |(high, low)| growth(high as f64 / low as f64)));
    row
}

/// `inverse` of a matrix that is not square reads all of it, and does nothing else.
fn against_cat() {
    let side = if is_smoke_test() { 128 } else { 16384 };
    let mut entries = vec![0; side * (side - 1)];
    fastrand::Rng::with_seed(1).fill(&mut entries);
    entries.iter_mut().for_each(|entry| *entry &= 1);
    let input = Input::new(containers::npy("|u1", &[side - 1, side], &entries));
    let load = Job::flipsolve("matrix inverse").on(&input).exiting(2);
    assert!(load.errors().contains("only a square matrix"));
    let [load, cat] = race(4 * BUDGET, [&load, &Job::tool("cat").on(&input)]);
    print_header("Loading an .npy of bytes", &["Matrix", "File", "Time", "`cat`", "Ratio"]);
    let shape = format!("{}×{side}", side - 1);
    print_row(&[shape, show_bytes(input.size()), show(load), show(cat), ratio(load, cat)]);
}
