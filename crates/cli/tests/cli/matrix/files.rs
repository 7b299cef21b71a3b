//! Recognising a format, and taking its files as people have them.

use serde_json::json;

use super::{PATTERN, json, matrix};
use crate::harness::flipsolve;

/// `1100/0111` in each format that `gf2` reads.
const FILES: [&str; 4] = [
    "%%MatrixMarket matrix coordinate integer general/%/2 4 5/1 1 1/1 2 3/2 2 1/2 3 -1/2 4 1/",
    "%MatrixMarket matrix array real general/2 4/1/0/1.0/1/0/1/2/1e0/",
    "4 2/2 3/1 2 1 1/2 3/1 0/1 2/2 0/2 0/1 2 0/2 3 4/",
    "4 2/2 3/1 2 1 1/2 3/1/1 2/2/2/1 2/2 3 4/",
];

#[test]
fn every_format_is_taken_however_it_was_saved() {
    for file in FILES {
        let utf16 = format!("\u{feff}{}", file.replace('/', "\r\n"));
        let texts = [
            file.replace('/', "\r"),
            file.replace('/', "\r\r\n"),
            format!("\u{feff}{}", file.trim_end_matches('/').replace('/', "\n")),
            file.replace('/', "\u{a0}\n\n\u{3000}").replace(' ', "\u{a0}"),
            file.replace('/', ",,\n").replace(' ', ","),
            format!("Matrice de contrôle\n\n{}", file.replace('/', "\n")),
        ];
        let utf16 = utf16.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
            flipsolve("matrix rref").stdin(bytes).run().answers("1011\n0111\n");
        }
    }
}

#[test]
fn wide_spaces_are_tidied_wherever_a_read_ends() {
    let entries: String = (1..=9000).map(|row| format!("/{row}\u{3000}{row}\u{a0}")).collect();
    matrix("rank", &format!("{PATTERN}/9000 9000 9000{entries}")).answers("9000\n");
}

#[test]
fn two_plain_columns_are_not_an_alist() {
    for (lines, nrows, ncols) in [
        ("2 2/1 1/1 1", 2, 2),
        ("1 1/1 1/1 1/1 1", 4, 2),
        ("0 0/0 0", 2, 2),
        ("4 2/1 1/1 0/0 1/1 1", 4, 2),
        ("1 1/1 1/1/1/1/1", 1, 1),
        ("2 2/1 1/1 1/1 1/1/2/1/2", 2, 2),
        ("3 0/0 0/0 0 0", 0, 3),
    ] {
        let answer = json("rank", lines, 0);
        assert_eq!((&answer["rows"], &answer["cols"]), (&json!(nrows), &json!(ncols)), "{lines}");
    }
    assert_eq!(json("rank --format alist", "0 0/0 0", 0)["rows"], 0);
    matrix("rank", "1 0").answers("1\n");
}

#[test]
fn an_alist_is_recognised_by_the_start_of_a_long_line() {
    let mut file = Vec::new();
    gf2::SparseMatrix::from_rows(20_000, (0..20_000).map(|row| [row]))
        .unwrap()
        .write_alist(&mut file)
        .unwrap();
    flipsolve("matrix rank").stdin(file).run().answers("20000\n");
}

#[test]
fn a_title_in_any_code_page_is_skipped_and_quoted() {
    for file in [format!("{PATTERN}/1 1 1/1 1"), "1 1/1 1/1/1/1/1".to_owned()] {
        let korean = [b"\xc1\xa6\xb8\xf1\n", file.replace('/', "\n").as_bytes()].concat();
        flipsolve("matrix rank").stdin(korean).run().answers("1\n");
        matrix("rank", &format!("Red\x1b/{file}")).answers("1\n").says(r"title `Red\u{1b}`");
    }
}

#[test]
fn a_mistyped_banner_is_not_a_title() {
    for banner in ["%% MatrixMarket", "MatrixMarket", "%%MatrixMarkt"] {
        let file = format!("{banner} matrix coordinate integer general/1 1 1/1 1 1");
        matrix("rank", &file).refuses("expected the banner");
    }
    matrix("rank", "% MatrixMarket is not used here/11/01").answers("2\n");
}

#[test]
fn a_named_format_is_the_only_one_tried() {
    matrix("rank --format mtx", "11/01").refuses("%%MatrixMarket");
    matrix("rank --format alist", "11/01").refuses("the number of rows");
    matrix("rank --format plain", FILES[2]).exits(2);
}

#[test]
fn an_alist_with_its_rows_first_is_never_silently_transposed() {
    let rows_first = "2 4/3 2/2 3/1 2 1 1/1 2/2 3 4/1/1 2/2/2";
    matrix("rank", rows_first).refuses("--transpose");
    matrix("rref --format alist", rows_first).answers("10\n01\n00\n00\n");
    assert_eq!(matrix("rref --transpose", rows_first).answers("1011\n0111\n").stderr, "");
    assert_eq!(matrix("rank", FILES[2]).answers("2\n").stderr, "");
}

#[test]
fn a_mistake_names_its_place_below_any_title() {
    let real = "Title/%%MatrixMarket matrix coordinate real general";
    matrix("rank", &format!("{real}/2 2 1/1\u{3000}1 0.5"))
        .refuses("line 4, column 5")
        .says("`0.5`");
    matrix("rank", &format!("{real}/% Field: GF(4)/1 1 0"))
        .refuses("`GF(4)`")
        .says("--assume-clean");
    matrix("rank --assume-clean", &format!("{real}/% Field: GF(4)/1 1 0")).answers("0\n");
    matrix("rank", "3 2/2 2/1 2 1/2 2/1/1 2/2/1 3/2 3")
        .refuses("line 8, column 1")
        .says("disagree");
    matrix("rank", "4 2/2 3/1 2 1/2 3").refuses("weight of column 4").says("--format");
    let escape = matrix("rank", &format!("{PATTERN}/\u{1b}[31m"));
    assert!(!escape.refuses("\\u{1b}[31m").stderr.contains('\u{1b}'));
}
