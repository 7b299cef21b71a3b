//! Many right-hand sides, and costs for the unknowns.

use fastrand::Rng;
use gf2::{BitMatrix, BitVec};
use serde_json::{Value, json};

use crate::harness::{Invocation, flipsolve};

const TRIANGLE: &str = "110\n011\n101";

fn batch(flags: &str, a: impl AsRef<[u8]>, b: &str) -> Invocation {
    flipsolve(format!("matrix solve --batch {flags}").trim()).file(a).file(b)
}

fn objects(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn each_right_hand_side_gets_a_line() {
    let run = batch("--min-weight", TRIANGLE, "110\n100\n101").run();
    run.exits(1)
        .prints("010\nIMPOSSIBLE\n100\n")
        .says("3 right-hand sides: 2 solved, 1 impossible");
    // These two entries are no size.
    batch("", "11\n01", "1 0").run().exits(0).prints("10\n");
    batch("--mod2", "11\n01", "[[2, 3], [5, 4]]").run().exits(0).prints("11\n10\n");
    batch("", TRIANGLE, "0 3").run().exits(0).prints("");
}

#[test]
fn a_batch_that_does_not_fit_is_refused() {
    batch("", TRIANGLE, "1100").run().refuses("expected rows of 3 cells, found 1x4");
    batch("", TRIANGLE, "11\n10\n01").run().refuses("transpose");
    batch("--all", TRIANGLE, "110").run().refuses("--all");
    batch("--output-format mtx", TRIANGLE, "110").run().refuses("cannot go with --batch");
    flipsolve("matrix solve --batch").file(TRIANGLE).run().refuses("<B>");
}

#[test]
fn thousands_get_a_solution_or_a_witness_from_either_storage() {
    let rng = &mut Rng::with_seed(1);
    let a = BitMatrix::from_fn(70, 69, |_, _| rng.u8(..) < 40);
    let b = BitMatrix::from_fn(4200, 70, |_, _| rng.bool());
    let mut sparse = Vec::new();
    a.write_matrix_market(&mut sparse).unwrap();
    for file in [a.to_string().into_bytes(), sparse] {
        let answers = objects(&batch("--json", file, &b.to_string()).run().exits(1).stdout);
        assert_eq!(answers.len(), b.nrows());
        for (b, answer) in b.rows().zip(answers) {
            let vector = |key: &str| answer[key].as_str().unwrap().parse::<BitVec>().unwrap();
            if answer["solvable"] == true {
                assert_eq!(&a * &vector("solution"), b);
            } else {
                assert!((&vector("witness") * &a).is_zero() && vector("witness").dot(b));
            }
        }
    }
}

#[test]
fn costs_hold_for_each_right_hand_side_as_brute_force_has_them() {
    let rng = &mut Rng::with_seed(2);
    let a = BitMatrix::from_fn(4, 9, |_, _| rng.bool());
    let b = BitMatrix::from_fn(16, 4, |row, col| row >> col & 1 == 1);
    let costs = Vec::from_iter((0..9).map(|_| rng.u32(..4)));
    let run = batch("--min-weight --json", a.to_string(), &b.to_string());
    let answers = objects(&run.arg("--costs").file(format!("{costs:?}")).run().exits(0).stdout);
    assert_eq!(answers.len(), b.nrows());
    for (b, answer) in b.rows().zip(answers) {
        let all = (0..1 << 9).map(|bits| BitVec::from_fn(9, |col| bits >> col & 1 == 1));
        let priced = |x: BitVec| (x.iter_ones().map(|col| costs[col]).sum::<u32>(), x.to_string());
        let (cost, x) = all.filter(|x| &a * x == b).map(priced).min().unwrap();
        let found = ["cost", "lower_bound", "solution"].map(|key| answer[key].clone());
        assert_eq!(found, [json!(cost), json!(cost), json!(x)]);
    }
}
