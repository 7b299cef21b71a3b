//! Problems that are easy once the search sees their structure. All times are on one thread.

use fastrand::Rng;
use flipsolve_benches::lights::{build, fewest, solvable_board};
use flipsolve_benches::{
    is_smoke_test, once, print_header, print_row, random_matrix, show, threads,
};
use gf2::{Best, BitMatrix, BitVec, Code, Matrix, MemoryLimit, Proof, Search, SparseMatrix};
use puzzles::{Board, Move, Puzzle, PuzzleBuilder};

use crate::sized;

/// Times a search to its proof, and prints its row.
fn prove<T: Send>(name: &str, method: &str, search: impl FnOnce() -> Best<T> + Send) {
    let pool = threads(1);
    let (best, time) = once(|| pool.install(search));
    assert!(best.is_optimal());
    let proof = if best.proof() == Proof::Canonical { "yes" } else { "" };
    print_row(&[name, method, &best.cost().to_string(), proof, &show(time)]);
}

fn prove_board(name: &str, method: &str, rules: PuzzleBuilder) {
    let board = solvable_board(&build(rules.clone()), 1);
    prove(name, method, || fewest(&build(rules), &board, &Search::new()));
}

/// Decodes the syndrome of errors at this `rate`.
fn prove_syndrome(name: &str, method: &str, checks: SparseMatrix, rate: f64, costs: &[u32]) {
    let mut rng = Rng::with_seed(1);
    let syndrome = &checks * &BitVec::from_fn(checks.ncols(), |_| rng.f64() < rate);
    prove(name, method, || {
        let code = Code::new(Matrix::from(checks), MemoryLimit::UNLIMITED).expect("the code fits");
        code.decode(&syndrome, &Search::new().costs(costs)).expect("it is a syndrome")
    });
}

/// The checks of the BCH code of length 127 that corrects so many errors.
fn bch(errors: usize) -> BitMatrix {
    let next = |&power: &u8| Some((power << 1) ^ (0b1000_0011 * (power >> 6)));
    let powers = Vec::from_iter(std::iter::successors(Some(1), next).take(127));
    let entry = |row: usize, col| powers[(row / 7 * 2 + 1) * col % 127] >> (row % 7) & 1 == 1;
    BitMatrix::from_fn(7 * errors, 127, entry)
}

fn torus(side: usize) -> SparseMatrix {
    let cells = side * side;
    let edges = |at| [[at, at / side * side + (at + 1) % side], [at, (at + side) % cells]];
    SparseMatrix::from_columns(cells, Vec::from_iter((0..cells).flat_map(edges)))
        .expect("the ends are cells")
}

pub(crate) fn table() {
    print_header("Structure, one thread", &["Problem", "Method", "Least", "Tie settled", "Time"]);
    let rng = &mut Rng::with_seed(2);
    let cuts = [
        (35, "lines", false),
        (51, "lines", false),
        (56, "square", false),
        (40, "11/11", true),
        (76, "010/101/010", false),
        (100, "010/101/010", false),
    ];
    for (side, name, wraps) in cuts {
        let (step, shape) = (name.parse().expect("it is a move"), [Puzzle::grid, Puzzle::torus]);
        let name = format!("{side}×{side}{}, `{name}`", if wraps { " torus" } else { "" });
        prove_board(&name, "cut", shape[usize::from(wraps)](sized(side), sized(side), step));
    }
    for len in [100, 1_000, 10_000, 100_000].map(sized) {
        let top = Board::from_fn(3, len, |row, _| row == 0);
        let rules = Puzzle::grid(3, len, Move::Plus).ignored(top);
        prove_board(&format!("3×{len}, the top row ignored"), "trellis", rules);
    }
    for len in [1_000, 10_000, 100_000].map(sized) {
        let tenth = Board::from_fn(5, len, |_, _| rng.u8(..10) == 0);
        let rules = Puzzle::grid(5, len, Move::Plus).ignored(tenth);
        prove_board(&format!("5×{len}, a tenth ignored"), "trellis", rules);
    }
    for (side, percent, dearest) in [(41, 8, 20), (41, 8, 1), (201, 2, 1)] {
        let checks = torus(sized(side));
        let costs = Vec::from_iter((0..checks.ncols()).map(|_| rng.u32(1..=dearest)));
        let name = format!("{side}×{side} toric code, {percent}% errors, costs up to {dearest}");
        prove_syndrome(&name, "matching", checks, f64::from(percent) / 100.0, &costs);
    }
    let len = sized(200_000);
    let check =
        SparseMatrix::from_rows(len, std::iter::once(0..len)).expect("the columns are in range");
    let costs = Vec::from_iter((0..len).map(|_| rng.u32(1..1_000)));
    prove("one check of 200000 costs", "matching", || {
        let code = Code::new(check, MemoryLimit::UNLIMITED).expect("the code fits");
        code.decode(&BitVec::ones(1), &Search::new().costs(&costs)).expect("it is a syndrome")
    });
    let checks = SparseMatrix::from_dense(&random_matrix(80, 160, 1)).expect("it is small");
    let costs = Vec::from_iter((0..160).map(|at| u32::from(at >= 50)));
    prove_syndrome("random [160, 80], 50 erasures", "projection", checks, 0.5, &costs);
    for errors in if is_smoke_test() { [1, 2] } else { [5, 6] } {
        let code = bch(errors).null_space();
        prove(&format!("the distance of BCH [127, {}]", code.nrows()), "symmetry", || {
            code.min_distance(&Search::new().weight_only()).expect("there are words")
        });
    }
}
