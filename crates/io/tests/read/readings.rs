//! Input with two readings is refused, and a reading that the data confirms is taken.

use flipsolve_io::judge::Problem;
use flipsolve_io::{Advice, Format};

use super::cases::{BOARD, reads, refuses};
use super::{Reader, draw, input};

fn lines(text: &str) -> Vec<u8> {
    text.replace('/', "\n").into()
}

/// Each text is refused with the way to say which reading is meant, and that way gives these rows.
#[track_caller]
fn has_two_readings(reader: Reader, cases: &[(&str, &str)]) {
    for (text, rows) in cases {
        let error = reader.read(&lines(text), usize::MAX).expect_err(text);
        let is_named = error.advice().iter().any(|advice| matches!(advice, Advice::AssumeClean(_)));
        assert!(is_named, "{text:?}: {error}");
        let read = reader.read_from(input(&lines(text), 5).assume_clean(true));
        assert_eq!(read.unwrap_or_else(|error| panic!("{text:?}: {error}")), *rows, "{text:?}");
    }
}

#[test]
fn a_line_that_could_be_a_row_is_no_title() {
    let lines =
        ["H=1101", "1101x", "11O01", "r1,1,1,0,1", "11|01 top", "Level 1101", "1 1 0 1 1st"];
    for line in lines {
        let text = format!("{line}/0110/1100");
        for reader in [Reader::Matrix, Reader::Mod2, BOARD, Reader::Batch] {
            // On a board, `x` is a lit cell.
            if !line.contains('x') || matches!(reader, Reader::Matrix | Reader::Mod2) {
                has_two_readings(reader, &[(&text, "0110/1100")]);
            }
        }
    }
    has_two_readings(
        BOARD,
        &[
            ("### top/.#.", "010"),
            ("N=10/01", "01"),
            ("X.X top/.#.", "010"),
            ("H=11011/0110", "0110"),
            ("Top/---/###", "000/111"),
        ],
    );
    has_two_readings(
        Reader::Batch,
        &[("111//1 O 1//10", "111 10"), ("111/H=101/010", "111 010"), ("111//H=101", "111")],
    );
    // These use other symbols than the board, or are numbers.
    for title in ["### Easy", "World 1-1", "Puzzle 2011", "3x3", "Level 10", "Seed: 1011"] {
        reads(BOARD, &[(&format!("{title}/011"), "011")]);
    }
    for title in ["Level: 10", "Board 1", "예제 10"] {
        reads(BOARD, &[(&format!("{title}/1 0/0 1"), "10/01")]);
    }
}

#[test]
fn blanks_may_be_dark_cells_unless_one_is_written() {
    let blanks = [
        ("1,1,1/,,/1,1,1", "111/111"),
        (",,/1,1,1", "111"),
        ("1,1,1/,,", "111"),
        ("1,,1/1,,1", "11/11"),
        ("1,1,/1,1,", "11/11"),
        ("1 1   1/1   1 1", "111/111"),
        ("111/ 111", "111/111"),
        ("1//1", "1/1"),
    ];
    has_two_readings(Reader::Matrix, &blanks);
    has_two_readings(BOARD, &blanks);
    has_two_readings(
        BOARD,
        &[("###/   /###", "111/111"), ("###//###", "111/111"), (" ##/ ##", "11/11")],
    );
    has_two_readings(Reader::Batch, &[("1,1/,/1,1", "11 11"), ("11//1,1/,/1,1", "11 11 11")]);
    let spacing = [
        ("1,1,1/,,/0,1,0/,,", "111/010"),
        ("/111//111//", "111/111"),
        ("   1   1/   1   1", "11/11"),
        ("2 2/1,1/,/1,1", "11/11"),
        ("[1, 1]/ /[1, 1]", "11/11"),
    ];
    reads(Reader::Matrix, &spacing);
    reads(BOARD, &spacing);
    reads(Reader::Batch, &[("1,1/,/1,1/,/1,0", "11 11 10"), ("##//##", "11 11")]);
}

#[test]
fn empty_lines_part_every_row_of_a_matrix_or_none() {
    let parted = ["110/011/001//101", "110//011/001/101", "1,1,0/0,1,1/0,0,1/,,/1,0,1"];
    has_two_readings(Reader::Matrix, &parted.map(|text| (text, "110/011/001/101")));
    has_two_readings(BOARD, &[("1,0/0,1/,/1,1/0,0", "10/01/11/00")]);
    has_two_readings(Reader::Matrix, &[("101|011", "101/011")]);
    // A right-hand side has a known length, and each of a batch stands alone.
    assert_eq!(input(&lines("b/1/0//1"), 9).vector(3).unwrap().to_string(), "101");
    assert_eq!(input(&lines("10/01//11"), 9).vectors(2).unwrap().nrows(), 3);
}

#[test]
fn a_size_line_that_fits_is_taken() {
    let ten = "1".repeat(10);
    reads(
        BOARD,
        &[
            ("2 3/111/010", "111/010"),
            ("Easy/2/# ./. _", "10/0_"),
            ("1 1/1", "1"),
            ("1/1 2/10", "10"),
            (&format!("1 10/{ten}"), &ten),
        ],
    );
    let packs = [
        "2 2/11/01/1 3/010",
        "2/2 2/11/01/1 3/010",
        "My pack/2//First/2/11/01//Second/1 3/010/end",
    ];
    reads(Reader::Batch, &packs.map(|text| (text, "11/01 010")));
    refuses(BOARD, &packs.map(|text| (text, "as a pack")));
    for (text, words) in [
        ("3/2 2/11/01/1 3/010", "does not fit the 2 boards below"),
        ("2 2/11/01/2 3/010", "line 4 was read as the size, 2x3"),
        ("2 2/11/01//010/111", "5:1"),
        ("2 2/11/01//2 r/11/01", "5:1: expected a size line"),
        ("3//101//010//111", "may be the count"),
        ("3 2/111/010", "2:3: expected a row of 2 cells"),
        ("2/111/010//100/110", "1:1: expected a board, found what may be the count"),
    ] {
        let first = input(&lines(text), 9).levels(None).unwrap().next().unwrap();
        let error = first.map(|level| draw(&level)).expect_err(text);
        assert!(error.to_string().contains(words), "{text}: {error}");
    }
    refuses(
        BOARD,
        &[("2/2 2/11/01", "does not fit the 1 board"), ("1 2/0 1", "more than two values")],
    );
}

#[test]
fn a_mistyped_size_line_gets_the_blame() {
    let read = |problem, text| Problem::named(problem).unwrap().read(input(&lines(text), 9));
    for (problem, text) in [
        ("boj1704", "2 r/1 0/0 1"),
        ("boj1704", "r 2/1 0/0 1"),
        ("boj1704", "2 by 2/1 1/0 1"),
        ("boj1034", "2 2q/10/01/1"),
        ("lc-rank", "1x2/0 1"),
        ("usaco-lights", "3 2x/2 1/1 2"),
    ] {
        let error = read(problem, text).map(drop).expect_err(text);
        assert_eq!(error.place().unwrap().line, 1, "{text}: {error}");
    }
    for title in ["2x2", "1704 sample", "1번"] {
        reads(Reader::Judge, &[(&format!("{title}/2 2/10/01"), "2")]);
    }
}

#[test]
fn a_flat_json_list_is_a_grid_of_its_size() {
    let flat = [
        r#"{"id": 1, "size": 2, "cells": [1, 1, 0, 1], "par": [1]}"#,
        r#"{"cells": [true, true, false, true], "rows": 2, "cols": 2}"#,
        r#"{"size": "2", "board": "1101", "solution": [0, 1, 1, 0]}"#,
        r#"{"size": 2, "cells": ["1", "1", "0", "1"]}"#,
    ];
    reads(BOARD, &flat.map(|text| (text, "11/01")));
    reads(BOARD, &[(r#"{"width": 3, "height": 2, "a": [1,1,1,0,1,0]}"#, "111/010")]);
    reads(Reader::Batch, &[(&format!("[{}]", flat.join(",")), "11/01 11/01 11/01 11/01")]);
    refuses(
        BOARD,
        &[
            (r#"{"size": 2, "cells": [1, 1, 0]}"#, "fits a `size`"),
            (r#"{"size": 1, "start": [1], "end": [0]}"#, "found `start` and `end`"),
            (r#"{"size": 2, "lit": [0, 3], "solution": [0, 1, 1, 0]}"#, "holds no grid"),
            (r#"{"size": 2, "cells": ["1", "1", "0"]}"#, "does not fit"),
            (r#"{"size": 2, "levels": [[1, 1, 0, 1], [0, 0, 0, 1]]}"#, "a flat board"),
        ],
    );
    has_two_readings(
        BOARD,
        &[(r#"{"size": 2, "a": [1, 1, 0, 1], "b": [[0, 1], [1, 1]]}"#, "01/11")],
    );
}

#[test]
fn a_remark_on_another_field_counts_wherever_it_stands() {
    let mtx = "%%MatrixMarket matrix coordinate pattern general";
    for text in [
        &format!("{mtx}/1 2 1/% a code over GF(3)/1 2"),
        "1 2 M/1 2 1 # ternary/0 0 0",
        "2 1/1 1/0 1/1/0/1/2/# entries mod 5",
        "[[0, 1], % in F_2? No, over F_3/]",
        "[[0, 1]]  # over GF(4)",
        r#"{"note": "a ternary code", "H": [[0, 1]]}"#,
    ] {
        let error = input(&lines(text), 7).matrix(None).expect_err(text);
        assert!(error.message().contains("a matrix over GF(2)"), "{text}: {error}");
        assert!(matches!(error.advice(), [Advice::AssumeClean(_), ..]), "{text}: {error}");
        let (matrix, _) = input(&lines(text), 7).assume_clean(true).matrix(None).unwrap();
        assert_eq!(matrix.into_dense().to_string(), "01", "{text}");
    }
}

#[test]
fn a_tall_alist_has_to_say_which_way_it_lies() {
    let tall = || input(&lines("1 2/2 1/2/1 1/1 2/1/1"), 9);
    assert_eq!(tall().matrix(None).unwrap_err().advice(), [Advice::NameOrientation]);
    assert_eq!(tall().matrix(Some(Format::Alist)).unwrap().0.nrows(), 2);
    assert_eq!(tall().transpose(true).matrix(None).unwrap().0.nrows(), 1);
}
