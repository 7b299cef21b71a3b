//! Rows as integers or positions, and equations with names or whole numbers.

use serde_json::json;

use super::{json, matrix};

#[test]
fn numbers_are_read_only_as_what_they_are_said_to_be() {
    matrix("rank", "[12, 10, 6, 7]")
        .refuses("--mod2")
        .says("--format integers")
        .says("--format positions");
    matrix("rank --format integers", "[12, 10, 6, 7]").answers("3\n");
    matrix("rref --format integers --cols 4", "1 6").answers("1000\n0110\n");
    matrix("distance --format positions", "0 2 4 6/1 2 5 6/3 4 5 6").answers("3\n");
    matrix("rank --cols 4", "10").refuses("--cols goes with");
}

#[test]
fn the_wider_matrix_of_a_css_code_sets_the_width() {
    let hz = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&hz, "0 1\n").unwrap();
    let args = format!("distance --format positions --css {}", hz.path().display());
    assert_eq!(json(&args, "0 1 2 3", 0)["length"], 4);
}

#[test]
fn written_equations_print_their_unknowns_and_name_the_free_ones() {
    let long = "x = 0x1000000000000000000000000000000000";
    matrix("solve", long).answers("x = 5444517870735015415413993718908291383296\n");
    matrix("solve", "a ^ b = 6/c = 1").exits(0).says("others differ in a, b");
    assert_eq!(
        json("solve", "é = 6/b ^ b = 0", 0),
        json!({"solvable": true, "solution": {"é": 6, "b": 0}, "nullity": 1, "undetermined": ["b"]})
    );
    matrix("solve", "Title/a ^ b = 4/c = 1//a = b").exits(1).says("lines 2, 5 add up to 0 = 1");
    assert_eq!(json("solve", "1 1 | 13/0 1 | 4", 0)["solution"], json!([9, 4]));
}

#[test]
fn only_bits_are_searched_or_listed() {
    matrix("solve --min-weight", "a + b = 1/b + c = 1").answers("a = 0\nb = 1\nc = 0\n");
    let all = matrix("solve --all", "a + b = 1").exits(0).stdout.clone();
    assert!(
        ["a = 1\nb = 0\n\na = 0\nb = 1\n", "a = 0\nb = 1\n\na = 1\nb = 0\n"].contains(&&*all),
        "{all}"
    );
    matrix("solve --min-weight", "a ^ b = 2").refuses("all 0 or 1");
    matrix("solve --output-format mtx", "a = 1").refuses("no room for names");
}
