//! Minimum distances, beside `MinimumWeight` of GAP's Guava where `gap` is on the path.

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Duration;

use flipsolve_benches::{
    is_smoke_test, print_header, print_row, race, random_matrix, ratio, show, threads,
};
use gf2::{BitMatrix, Search};

/// The cyclic shifts of the squares modulo `prime`, reduced to a basis.
fn quadratic_residue_code(prime: usize) -> BitMatrix {
    let is_square = |value| (1..prime).any(|root| root * root % prime == value);
    let shifts =
        BitMatrix::from_fn(prime, prime, |row, col| is_square((col + prime - row) % prime));
    let mut basis = shifts.rref();
    basis.truncate_rows(shifts.rank());
    basis
}

pub(crate) fn against_guava() {
    print_header(
        "Minimum distance",
        &["Code", "Distance", "One thread", "Two threads", "Guava", "Speed-up on one"],
    );
    let (prime, dims, seeds) = if is_smoke_test() { (23, [8, 12], 1) } else { (79, [50, 60], 2) };
    let mut codes = vec![("quadratic residues".to_owned(), quadratic_residue_code(prime))];
    for (dim, seed) in dims.into_iter().flat_map(|dim| (1..=seeds).map(move |seed| (dim, seed))) {
        codes.push((format!("random, seed {seed}"), random_matrix(dim, 2 * dim, seed)));
    }
    let pools = [threads(1), threads(2)];
    for (name, code) in codes {
        let prove =
            || code.min_distance(&Search::new().weight_only()).map(|best| best.lower_bound());
        let distance = prove().expect("the code has a word");
        let [mut one, mut two] =
            pools.each_ref().map(|pool| move || assert_eq!(pool.install(prove), Some(distance)));
        let [one, two] = race(Duration::from_millis(200), [&mut one, &mut two]);
        let rival = if is_smoke_test() { None } else { guava(&code) };
        let [rival, speed_up] = rival.map_or(["–".into(), "–".into()], |(weight, time)| {
            assert_eq!(weight as u64, distance, "Guava disagrees");
            [show(time), ratio(time, one)]
        });
        let name = format!("[{}, {}] {name}", code.ncols(), code.nrows());
        print_row(&[name, distance.to_string(), show(one), show(two), rival, speed_up]);
    }
}

/// Guava's answer and the wall time of that one call, without GAP's start.
///
/// Guava is told whether all weights are even. Left to find that out itself, release 3.17 takes far
/// longer over it than over the search.
fn guava(code: &BitMatrix) -> Option<(usize, Duration)> {
    let rows: Vec<Vec<u8>> = code.rows().map(|row| row.iter().map(u8::from).collect()).collect();
    let is_even = code.rows().all(|row| row.count_ones() % 2 == 0);
    let script = format!(
        r#"LoadPackage("guava");; code := GeneratorMatCode({rows:?} * Z(2), GF(2));;
        SetIsEvenCode(code, {is_even});;
        start := NanosecondsSinceEpoch();; weight := MinimumWeight(code);;
        Print("\nresult ", weight, " ", NanosecondsSinceEpoch() - start, "\n"); QUIT;"#
    );
    let mut gap =
        Command::new("gap").arg("-q").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().ok()?;
    let sent = gap.stdin.take()?.write_all(script.as_bytes());
    let output = String::from_utf8(sent.and(gap.wait_with_output()).ok()?.stdout).ok()?;
    let (weight, time) =
        output.lines().find_map(|line| line.strip_prefix("result "))?.split_once(' ')?;
    Some((weight.parse().ok()?, Duration::from_nanos(time.parse().ok()?)))
}
