//! `--css` and `--enough`.

use serde_json::{Value, json};

use super::{json, matrix};
use crate::harness::{Run, flipsolve};

fn css(flags: &str, hx: &str, hz: &str) -> Run {
    let run = flipsolve(&format!("matrix distance {flags} --css"));
    run.file(hz.replace('/', "\n")).stdin(hx.replace('/', "\n")).run()
}

/// Seeded rows of a dense code that no search proves.
fn hard(nrows: usize, ncols: usize) -> String {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut row = |_| String::from_iter((0..ncols).map(|_| rng.digit(2)));
    Vec::from_iter((0..nrows).map(&mut row)).join("/")
}

#[test]
fn a_stabilizer_is_no_logical_operator() {
    let hx = "111111000/000111111";
    let hz = "110000000/011000000/000110000/000011000/000000110/000000011";
    matrix("distance", hx).answers("2\n");
    css("", hx, hz).answers("3\n");
    css("", "11", "11").answers("none\n");
    let answer: Value = serde_json::from_str(&css("--json", "110/011", "000").stdout).unwrap();
    let mut expected = json!({"length": 3, "dimension": 1, "distance": 1, "lower_bound": 1,
                              "optimal": true, "distances": [3, 1], "lower_bounds": [3, 1]});
    expected["word"] = answer["word"].clone();
    assert_eq!(answer, expected);
    assert_eq!(answer["word"].as_str().unwrap().matches('1').count(), 1);
}

#[test]
fn matrices_that_are_no_css_code_are_refused() {
    css("", "1100/0110", "1111/0000/1101").refuses("row 2 of the first matrix and row 3 of");
    css("", "1100", "11000").refuses("the first has 4 columns, and the second 5");
    css("--generator", "11", "11").refuses("--generator");
    matrix("distance --css -", "11").refuses("standard input");
}

#[test]
fn an_unproven_distance_is_a_range() {
    let rows = hard(150, 300);
    for run in [
        matrix("distance --time-limit 0.05", &rows),
        matrix("distance --time-limit 0.05 --enough 3", &rows),
        css("--time-limit 0.05", &rows, &orthogonal(&rows)),
    ] {
        let (lower, best) = run.exits(3).stdout.trim_end().split_once("..").unwrap();
        assert!(lower.parse::<u32>().unwrap() < best.parse().unwrap());
    }
    matrix("distance --enough 55", &rows).exits(0).stdout.trim_end().parse::<u32>().unwrap();
}

/// Most of the words that pass these checks.
fn orthogonal(rows: &str) -> String {
    let parse = |rows: &str| rows.replace('/', "\n").parse::<gf2::BitMatrix>().unwrap();
    let kernel = parse(matrix("kernel", rows).stdout.trim_end());
    (&parse(&hard(kernel.nrows() - 10, kernel.nrows())) * &kernel).to_string()
}

#[test]
fn enough_ends_a_search_without_calling_it_proven() {
    let rows = hard(150, 300);
    for (command, key) in [("distance", "distance"), ("solve --min-weight", "weight")] {
        let answer = json(&format!("{command} --enough 55 --time-limit 0"), &rows, 0);
        assert!(answer[key].as_u64().unwrap() <= 55 && answer["optimal"] == false, "{answer}");
        matrix(&format!("{command} --enough 55"), &rows).exits(0).says("lower bound");
    }
    matrix("distance --enough 2", "1010101/0110011/0001111").answers("3\n");
    matrix("solve --enough 2", "11").refuses("--min-weight");
}

#[test]
fn the_flags_say_what_the_rows_are() {
    let halves = "10010|01100/01001|00110/10100|00011/01010|10001";
    matrix("distance --stabilizer", halves).answers("3\n");
    matrix("distance", halves).refuses("--stabilizer");
    matrix("distance", "10|00/00|10").answers("1\n");
    matrix("distance --stabilizer", "110/011").refuses("3 columns");
    matrix("distance --gauge", "110/011").refuses("--gauge needs");
    matrix("distance --generator", "XX/ZZ").refuses("Pauli strings");
    matrix("distance", "XXII/IIXX/ZIZI/IZIZ").refuses("operators 1 and 3 do not commute");
    matrix("distance --gauge", "XXII/IIXX/ZIZI/IZIZ").answers("2\n");
    css("--gauge", "1100/0011", "1010/0101").answers("2\n");
    let observed = flipsolve("matrix distance --observables").file("00100\n");
    observed.stdin("11000\n00110\n00011\n").run().answers("3\n");
    let answer: Value = serde_json::from_str(&matrix("distance --json", "XI/-__").stdout).unwrap();
    assert!(
        answer["length"] == 2 && ["IX", "IY", "IZ"].contains(&answer["word"].as_str().unwrap())
    );
}

#[test]
fn costs_may_be_decimals_or_negative() {
    let solve = |flags: &str, costs: &str| {
        let run =
            flipsolve(&format!("matrix solve --min-weight --json {flags} --costs")).file(costs);
        serde_json::from_str::<Value>(&run.stdin("1101\n0110\n").run().stdout).unwrap()
    };
    for (costs, solution, cost) in
        [("0.51 0.25 0.25", "011", json!(0.5)), ("-2 1.5 1", "100", json!(-2))]
    {
        let answer = solve("--enough -7.5", costs);
        assert_eq!(
            [&answer["solution"], &answer["cost"], &answer["lower_bound"]],
            [&json!(solution), &cost, &cost]
        );
    }
    flipsolve("matrix solve --min-weight --enough 1.5")
        .stdin("11\n01\n")
        .run()
        .refuses("whole number");
}
