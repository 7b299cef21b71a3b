//! Bracketed literals and JSON, for boards and matrices alike.

use fastrand::Rng;

use super::cases::{BOARD, reads, refuses};
use super::properties::{pick, random_rows, survives_damage};
use super::{Reader, input};

#[test]
fn every_language_prints_the_same_grid() {
    let literals = [
        "H = [1 0 1; 0 1 1];",
        "H=[1,0,1;0,1,1]",
        "grid = [1 0 1/        0 1 1];",
        "H = [/1 0 1;/0 1 1;/];  % two checks",
        "Bool[1 0 1; 0 1 1]",
        "BitMatrix([1 0 1/ 0 1 1])",
        "Out[1]= {{1, 0, 1}, {0, 1, 1}}",
        "Out[1]= {{True, False, True},/ {False, True, True}}",
        "int a[2][3] = {/  {1,0,1},  % top row/  {0,1,1}/};",
        "H <- ((1,0,1),/(0,1,1))",
        "let h = vec![vec![1, 0, 1], vec![0, 1, 1]];",
        "[[np.int64(1), np.int64(0), np.int64(1)],/ [np.uint8(0), np.float64(1.0), np.True_]]",
        "[np.int64(1), np.int64(0), np.int64(1)]/[np.int64(0), np.int64(1), np.int64(1)]",
        "[GF([1, 0, 1], order=2), [GF(0, order=2), GF(1, order=2), GF(1, order=2)]]",
        "M = GF(/  [/    [1, 0, 1],  # first check/    [0, 1, 1],/  ]/)",
        "M = matrix(/  GF(2),/  [[1, 0, 1], [0, 1, 1]])",
        "M =/  (/[[1, 0, 1], [0, 1, 1]]/)",
        "[[1. 0. 1.]/ [0. 1. 1.]]",
        "```python/[[1, 0, 1], [0, 1, 1]]/```",
        "~~~/101/011/~~~",
        r#"["101", "011"]"#,
        "['1 0 1',/ '0 1 1']",
        r#"["\u003101", "011"]"#,
        r#"{"rows":2,"cols":3,"matrix":["101","011"]}"#,
        r#"{/ "size": [2, 3], "tags": ["easy"],/ "cells": [[true, false, 1.0], [0, 1, 1]]/}"#,
        r#"Title/```json/{"level": {"cells": [["1", "0", "1"], ["0", "1", "1"]]}}/```"#,
        "Code: [7, 4]/Steane: [[7,1,3]]/101/011",
    ];
    for reader in [Reader::Matrix, BOARD, Reader::Batch] {
        reads(reader, &literals.map(|text| (text, "101/011")));
    }
    reads(
        Reader::Judge,
        &[("2 3/A = [1 0 1; 0 1 1]", "2"), ("```/2 3/[\"101\",\"011\"]/```", "2")],
    );
}

#[test]
fn single_cells_between_quotes_or_semicolons_are_one_row() {
    let rows = [r#"["1","0","1"]"#, "b = [1; 0; 1];", "10|1", "[1 0|1]", "array([1, 0,/ 1])"];
    reads(Reader::Matrix, &rows.map(|text| (text, "101")));
    let columns = ["[1;/0;/1]", "[1/0/1]", r#"{"presses":["1","0","1"]}"#];
    reads(Reader::Matrix, &columns.map(|text| (text, "1/0/1")));
}

#[test]
fn lines_in_one_bracket_are_a_vector_only_if_numpy_filled_them() {
    let lines = |widths: &[usize]| {
        let lines: Vec<_> = widths.iter().map(|&width| vec!["1"; width].join(" ")).collect();
        format!("[{}]", lines.join("/ "))
    };
    for widths in [&[37, 1][..], &[37, 37], &[37, 37, 36]] {
        reads(Reader::Matrix, &[(&lines(widths), &"1".repeat(widths.iter().sum()))]);
    }
    for width in [36, 38] {
        reads(Reader::Matrix, &[(&lines(&[width; 2]), &vec!["1".repeat(width); 2].join("/"))]);
    }
    for widths in [&[31, 31, 30][..], &[37, 38], &[37, 36, 37], &[38, 2]] {
        refuses(Reader::Matrix, &[(&lines(widths), "expected a row of")]);
    }
}

#[test]
fn a_literal_with_a_fault_is_refused_with_its_cause() {
    let deep = "[".repeat(33) + "1" + &"]".repeat(33);
    let deep_json = r#"{"a":"#.repeat(33);
    let cases = [
        ("[1 0; 1; 1]", "1:8: expected a row of 2 cells, found 1"),
        (r#"["10","1","0"]"#, "expected a row of 2 cells, found 1"),
        ("[1 0]/[0 1]]", "2:6: this `]` closes no bracket"),
        ("[[1 0], [[0 1]]]", "expected a row, as before"),
        ("H = [1 0; 0 1] + 1", "found `+`"),
        ("matrix([1, 0, 0, 1], 2, 2)", "a named argument"),
        ("matrix([1, 0, 0, 1], ncols=2)", "code is not run"),
        ("[GF(1, order=3), GF(0, order=3)]", "order=3"),
        (&deep, "1:33: brackets are nested past the limit of 32"),
        (&deep_json, "nested past the limit of 32"),
        (r#"{"a": ["10", "01"], "b": ["11", "00"]}"#, "found `a` and `b`"),
        (r#"{"a": ["1O", "01"], "b": ["11", "00"]}"#, "found `a` and `b`"),
        (r#"{"a":/["10",/"0"]}"#, "3:3: expected a row of 2 cells, found 1"),
        (r#"{"a": [1, 0]}"#, "holds no grid"),
        (r#"{"a": [[1, 0]],}"#, "invalid JSON: trailing comma"),
        (r#"{"a": [[1, 0]]}/101"#, "2:1: expected the end of the input"),
    ];
    refuses(Reader::Matrix, &cases);
    refuses(BOARD, &cases);
}

#[test]
fn a_list_of_grids_is_a_pack() {
    let packs = [
        "[[[1,0],[0,1]], [[1,1,0]]]",
        "array([[[1, 0],/  [0, 1]],// [[1, 1, 0]]])",
        r#"[["10", "01"], ["110"]]"#,
        r#"[["10", "01"], {"cells": ["110"]}]"#,
        r#"{"game": "x", "levels": [{"cells": ["10", "01"], "par": [[2, 3]]}, {"cells": [[1, 1, 0]]}]}"#,
        r#"{"presses":["10","01"]}/{"presses":["110"]}"#,
        "a = [1 0; 0 1]/b = [1 1 0]",
    ];
    reads(Reader::Batch, &packs.map(|text| (text, "10/01 110")));
    refuses(BOARD, &packs.map(|text| (text, "as a pack")));
    refuses(Reader::Batch, &[(r#"[{"cells": ["10"]}, {"name": "x"}]"#, "holds no grid")]);
}

#[test]
fn a_board_keeps_its_title() {
    let titles = |text: &str| -> Vec<_> {
        let levels = input(text.as_bytes(), 3).levels(None).unwrap();
        levels.map(|level| level.unwrap().title.unwrap_or_default()).collect()
    };
    assert_eq!(
        titles("A pack\n\n\"One\",,\n10\n\n01\nThe <third>\n11\nend"),
        ["One", "", "The <third>"]
    );
    let json = r#"[{"name": "\u00e9", "a": ["10"]}, {"a": ["10"]}, {"title": "T", "name": "n", "a": ["1"]}]"#;
    assert_eq!(titles(json), ["é", "", "T"]);
    assert_eq!(titles("First\n1:8,8\n1:8,0"), ["First", ""]);
}

/// The rows in some language's brackets, over any number of lines.
pub(super) fn literal(rng: &mut Rng, rows: &[String]) -> String {
    let cells = |separator: &str, symbols: [&str; 2]| -> Vec<String> {
        let cell = |digit| symbols[usize::from(digit == '1')];
        rows.iter().map(|row| row.chars().map(cell).collect::<Vec<_>>().join(separator)).collect()
    };
    let space = pick(rng, &["", " ", "\n", "\n  "]);
    let (open, close) = pick(rng, &[('[', ']'), ('{', '}')]);
    let symbols =
        pick(rng, &[["0", "1"], ["false", "true"], ["0.0", "1.0"], ["np.int8(0)", "np.int8(1)"]]);
    let nested = |rows: Vec<String>| {
        rows.iter().map(|row| format!("{open}{row}{close}")).collect::<Vec<_>>()
    };
    let list = match rng.u8(..4) {
        0 if rows[0].len() > 1 => format!("[{}]", cells(" ", symbols).join(&format!(";{space}"))),
        1 if rows[0].len() > 1 => {
            format!("[{space}\"{}\"{space}]", rows.join(&format!("\",{space}\"")))
        }
        2 => {
            return format!(
                "{{\"a\":{space}1,\"b\":[[{}]{space}]}}",
                cells(",", ["0", "1"]).join(&format!("],{space}["))
            );
        }
        _ => format!(
            "{open}{space}{}{space}{close}",
            nested(cells(&format!(",{space}"), symbols)).join(&format!(",{space}"))
        ),
    };
    let label = pick(rng, &["", "H = ", "h=", "Out[2]= ", "H :=\n"]);
    match rng.u8(..3) {
        0 => format!("{label}np.array({space}{list},{space}dtype=int)"),
        _ => format!("{label}{list}{}", pick(rng, &["", ";"])),
    }
}

#[test]
fn every_literal_gives_the_clean_answer_and_damage_never_panics() {
    for seed in 0..1000 {
        let rng = &mut Rng::with_seed(seed);
        let rows = random_rows(rng);
        let text = literal(rng, &rows);
        for reader in [Reader::Matrix, Reader::Mod2, BOARD, Reader::Batch] {
            let read =
                reader.read(text.as_bytes(), rng.usize(1..100)).map_err(|error| error.to_string());
            assert_eq!(read, Ok(rows.join("/")), "seed {seed}, {reader:?}: {text}");
        }
        survives_damage(rng, text.into_bytes());
    }
}

#[test]
fn matlab_may_go_on_below_but_not_transpose() {
    reads(
        Reader::Matrix,
        &[
            ("H = [1 1 0; .../ 0 1 1];", "110/011"),
            ("b = [1 0 1]';", "101"),
            ("'[1 1; 0 1]'", "11/01"),
        ],
    );
    refuses(
        Reader::Matrix,
        &[
            ("H = [1 1 0; 0 1 1]';", "1:19: this `'` transposes"),
            ("Matrix([1 1/0 1])'", "transposes"),
            ("[1 1 0;/ .../ 0 1 1]", "cut off"),
        ],
    );
}
