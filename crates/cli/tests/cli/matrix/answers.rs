//! What each command prints, for every shape and for both kinds of storage.

use std::collections::BTreeSet;

use fastrand::Rng;
use gf2::{BitMatrix, BitVec};
use serde_json::{Value, json};

use super::{PATTERN, json, matrix};
use crate::harness::flipsolve;

#[test]
fn each_command_prints_its_answer_alone() {
    matrix("rank", "0110/1010/1100").answers("2\n");
    matrix("rref", "0110/1010/1100").answers("1010\n0110\n0000\n");
    matrix("kernel", "110/011").answers("111\n");
    matrix("kernel", "10/01").answers("").says("only the zero vector");
    matrix("inverse", "110/011/001").answers("111\n011\n001\n");
    matrix("solve", "101/111/010").answers("10\n");
    matrix("distance", "1010101/0110011/0001111").answers("3\n");
    matrix("distance", "10/01").answers("none\n");
    matrix("rref --transpose", "110/011").answers("10\n01\n00\n");
}

#[test]
fn json_has_the_promised_keys() {
    assert_eq!(json("rank", "110/011", 0), json!({"rows": 2, "cols": 3, "rank": 2}));
    assert_eq!(json("kernel", "110/011", 0), json!({"rows": 1, "cols": 3, "matrix": ["111"]}));
    assert_eq!(
        json("solve --min-weight", "11001/01111", 0),
        json!({"solvable": true, "solution": "0100", "nullity": 2,
               "weight": 1, "lower_bound": 1, "optimal": true})
    );
    assert_eq!(
        json("distance", "110/011", 0),
        json!({"length": 3, "dimension": 1, "distance": 3,
               "word": "111", "lower_bound": 3, "optimal": true})
    );
    assert_eq!(
        json("distance --generator", "000", 0),
        json!({"length": 3, "dimension": 0, "distance": null,
               "word": null, "lower_bound": null, "optimal": true})
    );
}

#[test]
fn no_solution_and_no_inverse_are_exit_1() {
    matrix("solve", "101/011/111").exits(1).prints("").says("rows 1, 2, 3 add up to 0 = 1");
    matrix("solve --all", "001").exits(1).prints("").says("row 1 says 0 = 1");
    assert_eq!(
        json("solve --min-weight", "111/110", 1),
        json!({"solvable": false, "witness": "11"})
    );
    matrix("inverse", "11/11").exits(1).prints("").says("its rank is 1");
    assert_eq!(json("inverse", "11/11", 1), json!({"matrix": null, "rank": 1}));
    matrix("inverse", "110/011").refuses("this is 2x3");
}

#[test]
fn empty_shapes_are_answered() {
    assert_eq!(json("inverse", &format!("{PATTERN}/0 0 0"), 0)["matrix"], json!([]));
    for file in [|size| size, |size| format!("{PATTERN}/{size} 0")] as [fn(String) -> String; 2] {
        let [wide, tall] = ["0 3", "3 0"].map(|size| file(size.to_owned()));
        assert_eq!(json("rank", &wide, 0), json!({"rows": 0, "cols": 3, "rank": 0}));
        assert_eq!(json("rref", &tall, 0)["matrix"], json!(["", "", ""]));
        assert_eq!(json("kernel", &tall, 0)["matrix"], json!([]));
        matrix("kernel", &wide).answers("100\n010\n001\n");
        matrix("distance", &wide).answers("1\n");
        matrix("distance --generator", &wide).answers("none\n");
        matrix("distance", &tall).answers("none\n");
        matrix("solve --min-weight", &wide).answers("00\n");
        matrix("solve", &tall).refuses("no last column");
        let with_b = |b| flipsolve("matrix solve").file(tall.replace('/', "\n")).file(b).run();
        with_b("000").answers("\n");
        with_b("010").exits(1);
    }
}

#[test]
fn the_right_hand_side_is_a_row_or_a_column_in_any_format() {
    let solve =
        |b: &str| flipsolve("matrix solve -").file(b.replace('/', "\n")).stdin("11\n01").run();
    let (row, column) = (format!("{PATTERN}/1 2 1/1 2"), format!("{PATTERN}/2 1 1/2 1"));
    for b in ["01", "0 1", "0/1", "[0, 1]", &row, &column] {
        solve(b).answers("11\n");
    }
    solve("011").refuses("found 1x3");
    solve(&format!("{PATTERN}/2 2 0")).refuses("found 2x2");
    matrix("solve - -", "1").refuses("both be standard input");
}

#[test]
fn all_solutions_are_listed_once_each() {
    let run = matrix("solve --all", "1101/0000");
    let mut solutions: Vec<_> = run.exits(0).stdout.lines().collect();
    solutions.sort_unstable();
    assert_eq!(solutions, ["010", "011", "100", "101"]);
    let run = matrix("solve --all --json", "111");
    let solution = |line| serde_json::from_str::<Value>(line).unwrap()["solution"].to_string();
    let solutions: BTreeSet<_> = run.exits(0).stdout.lines().map(solution).collect();
    assert_eq!(solutions, ["\"01\"", "\"10\""].map(String::from).into());
}

#[test]
fn more_solutions_than_a_word_counts_are_streamed() {
    use std::io::{BufRead, BufReader};
    let run = flipsolve("matrix solve --all").file("1".repeat(130)).run_while(|child| {
        let lines = BufReader::new(child.stdout.take().unwrap()).lines().take(1000);
        assert_eq!(lines.map(Result::unwrap).collect::<BTreeSet<_>>().len(), 1000);
    });
    assert_eq!(run.exits(0).stderr, "");
}

#[test]
fn matrix_market_is_written_on_request() {
    matrix("kernel --output-format mtx", "110")
        .answers(&format!("{PATTERN}\n2 3 3\n1 1\n1 2\n2 3\n"));
    matrix("kernel --output-format mtx", "1").answers(&format!("{PATTERN}\n0 1 0\n"));
    matrix("solve --output-format mtx", "100/011").answers(&format!("{PATTERN}\n2 1 1\n2 1\n"));
    for command in ["rank", "rref --json", "solve --all"] {
        matrix(&format!("{command} --output-format mtx"), "11").refuses("cannot go with");
    }
}

#[test]
fn sparse_and_dense_files_of_every_shape_agree_with_the_library() {
    let rng = &mut Rng::with_seed(6);
    for (nrows, ncols) in [(1, 1), (3, 64), (5, 65), (129, 2), (200, 129), (300, 300), (90, 400)] {
        let a = BitMatrix::from_fn(nrows, ncols, |_, _| rng.usize(..ncols) < 2);
        let b = &a * &BitVec::from_fn(ncols, |_| rng.bool());
        let augmented = a.hstack(&BitMatrix::from_fn(nrows, 1, |row, _| b.get(row))).unwrap();
        let mut sparse = Vec::new();
        augmented.write_matrix_market(&mut sparse).unwrap();
        for file in [augmented.to_string(), String::from_utf8(sparse).unwrap()] {
            matrix("rref", &file).answers(&format!("{}\n", augmented.rref()));
            let kernel: BitMatrix = matrix("kernel", &file).exits(0).stdout.parse().unwrap();
            assert_eq!(kernel.rref(), augmented.null_space().rref());
            let answer = json("solve", &file, 0);
            let x: BitVec = answer["solution"].as_str().unwrap().parse().unwrap();
            assert_eq!((&a * &x, &answer["nullity"]), (b.clone(), &json!(ncols - a.rank())));
        }
    }
}

#[test]
fn a_distance_is_not_fooled_by_its_generators_or_its_size() {
    let answer = json("distance --generator", "00000/11100/11100/00111/11011", 0);
    assert_eq!((&answer["dimension"], &answer["distance"]), (&json!(2), &json!(3)));
    matrix("distance", "1011/1001/0000").answers("1\n");
    for length in [33, 65, 129] {
        matrix("distance", &"1".repeat(length)).answers("2\n");
    }
    let long = "1".repeat(70_000);
    let answer = json("distance --generator", &long, 0);
    assert_eq!((&answer["distance"], &answer["word"]), (&json!(70_000), &json!(long)));
}

#[test]
fn a_bound_is_never_passed_off_as_exact() {
    let rng = &mut Rng::with_seed(7);
    let file = BitMatrix::from_fn(200, 401, |_, _| rng.bool()).to_string();
    for (command, key) in [("distance", "distance"), ("solve --min-weight", "weight")] {
        let command = format!("{command} --time-limit 0.02");
        let answer = json(&command, &file, 3);
        assert_eq!(answer["optimal"], false);
        assert!(answer["lower_bound"].as_u64().unwrap() < answer[key].as_u64().unwrap());
        matrix(&command, &file).exits(3).says("not proven").says("lower bound");
    }
}
