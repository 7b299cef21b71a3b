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
