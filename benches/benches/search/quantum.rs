//! Codes that are not CSS, and circuits. Each is a whole process on one thread.
//!
//! `QUANTUM_FILES`, a list of paths like `PATH`, adds files of Pauli strings and detector error models.

use std::fmt::Write;

use fastrand::Rng;
use flipsolve_benches::process::{Input, Job};
use flipsolve_benches::{is_smoke_test, once, print_header, print_row, show};
use gf2::{CssCode, MemoryLimit};

use crate::codes::GROSS;

/// The stabilizers of a random Clifford circuit.
fn random_code(qubits: usize, logical: usize) -> String {
    let rng = &mut Rng::with_seed(1);
    let mut rows = Vec::from_iter((logical..qubits).map(|at| [0, 1_u64 << at]));
    for _ in 0..100 * qubits {
        let (a, b) = (rng.usize(..qubits), rng.usize(..qubits));
        let is_single = a == b || rng.bool();
        let (is_phase, bit) =
            (rng.bool(), |half: u64, from: usize, to: usize| (half >> from & 1) << to);
        for [x, z] in &mut rows {
            match (is_single, is_phase) {
                (false, _) => (*x, *z) = (*x ^ bit(*x, a, b), *z ^ bit(*z, b, a)),
                (true, true) => *z ^= bit(*x, a, a),
                (true, false) => *x ^= bit(*z, a, a),
            }
        }
    }
    let letter =
        |[x, z]: [u64; 2], at| ['I', 'X', 'Z', 'Y'][((x >> at & 1) + 2 * (z >> at & 1)) as usize];
    rows.into_iter()
        .flat_map(|row| (0..qubits).map(move |at| letter(row, at)).chain(['\n']))
        .collect()
}

/// Rounds of one side of the gross code's checks. A qubit may fail between any two of its gates, a
/// measurement may be wrong, and an ancilla of the other side spreads a fault to the qubits still to come.
fn memory(rounds: usize) -> String {
    let [hx, hz] = GROSS.checks();
    let code = CssCode::new(hx.clone(), hz.clone(), MemoryLimit::UNLIMITED).expect("they commute");
    let ([lx, _], checks, count) = (code.logicals().expect("they fit"), hx.transpose(), hx.nrows());
    let fault = |qubit: usize, passed: usize| {
        let detectors = checks.row_ones(qubit).enumerate();
        let detectors =
            detectors.map(|(at, check)| format!(" D{}", check + count * usize::from(at < passed)));
        let flips = (0..lx.nrows()).filter(|&row| lx.get(row, qubit)).map(|row| format!(" L{row}"));
        String::from_iter(detectors.chain(flips))
    };
    let mut errors = Vec::from_iter((0..3 * hx.ncols()).map(|at| fault(at / 3, at % 3)));
    for row in 0..count {
        errors.push(format!(" D{row} D{}", row + count));
        errors
            .extend((2..=4).map(|len| hz.row_ones(row).take(len).map(|it| fault(it, 0)).collect()));
    }
    let mut text = format!("repeat {rounds} {{\n");
    errors.iter().for_each(|error| writeln!(text, "error(0.001){error}").expect("it is a string"));
    text + &format!("shift_detectors {count}\n}}\n")
}

pub(crate) fn distances() {
    let (qubits, rounds) = if is_smoke_test() { (20, 0) } else { (56, 12) };
    let mut inputs = vec![
        (format!("random [[{qubits},4]]"), Input::new(random_code(qubits, 4))),
        (
            format!("{rounds} rounds of [[144,12,12]], gates in a random order"),
            Input::new(memory(rounds)),
        ),
    ];
    for path in std::env::var_os("QUANTUM_FILES").iter().flat_map(std::env::split_paths) {
        let contents = std::fs::read(&path).expect("the file can be read");
        inputs.push((path.display().to_string(), Input::new(contents)));
    }
    print_header("Quantum codes and circuits", &["Input", "Distance", "One thread"]);
    for (name, input) in inputs {
        let job = Job::flipsolve("matrix distance --time-limit 0 --threads 1").on(&input);
        let (distance, time) = once(|| job.output());
        print_row(&[name, distance.trim().to_owned(), show(time)]);
    }
}
