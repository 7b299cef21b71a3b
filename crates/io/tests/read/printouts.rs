//! What programs print that is close to a grid, and must not pass for another one.

use super::Reader;
use super::cases::{BOARD, reads, refuses};

#[test]
fn code_that_rearranges_its_list_is_refused() {
    refuses(
        Reader::Matrix,
        &[
            ("sage: matrix(GF(2), 2, 2, [1, 0, 0, 1])", "1:21: expected a list of rows"),
            ("matrix(GF(2), 2, [/1, 0,/0, 1])", "code is not run"),
            ("np.reshape([1, 0, 0, 1], (2, 2))", "found `np.reshape`"),
            ("column_matrix(GF(2), [[1, 1], [0, 1]])", "found `column_matrix`"),
            ("H = np.transpose(np.array([[1, 1], [0, 1]]))", "found `np.transpose`"),
            ("GF3([[1, 1], [0, 1]])", "found `GF3`"),
        ],
    );
    let constructors = [
        "matrix(GF(2), 2, 2, [[1, 1], [0, 1]])",
        "Matrix(Integers(2), [[1, 1], [0, 1]])",
        "H=galois.GF(2)(np.array([[1, 1], [0, 1]]))",
        "GF([[11], [01]], order=2)",
        "H (2 by 2) = ([[1, 1], [0, 1]])",
    ];
    reads(Reader::Matrix, &constructors.map(|text| (text, "11/01")));
    reads(Reader::Matrix, &[("vector(GF(2), [1, 0, 1])", "101"), ("GF(2)([1, 0, 1])", "101")]);
}

#[test]
fn a_printout_of_no_cells_keeps_its_size() {
    reads(
        Reader::Matrix,
        &[
            ("GF([], shape=(0, 3), order=2)", "0x3"),
            ("Out[1]:/array([], shape=(3, 0), dtype=uint8)", "3x0"),
        ],
    );
    refuses(
        Reader::Matrix,
        &[
            ("[]", "written as its size"),
            ("array([], shape=(2, 3))", "expected a cell"),
            ("GF([], shape=(0, 3), order=7)", "order=7"),
            ("array([], shape=(0, 3))/101", "2:1"),
        ],
    );
}

#[test]
fn an_index_is_refused_under_a_header_with_no_corner() {
    let tables = [
        "a,b/0,1,0/1,0,1",
        "a\tb/0\t1\t0/1\t0\t1",
        "\ta\tb/0\t1\t0/1\t0\t1",
        "a  b/0  1  0/1  0  1",
        "\"V1\" \"V2\"/\"1\" 1 0",
        "\"V1\" \"V2\"/\"1\" 1 0/\"2\" 0 1",
        "   0  1/0  1  0/1  0  1",
    ];
    for reader in [Reader::Matrix, BOARD] {
        refuses(reader, &tables.map(|text| (text, "index=False")));
    }
}

#[test]
fn column_numbers_show_above_floats_and_truth_values() {
    refuses(Reader::Matrix, &[("0/1.0/0.0", "header=False"), ("0,1/True,False", "header=False")]);
    reads(Reader::Matrix, &[("0.0/1.0", "0/1"), ("2 1/0/1.0", "0/1"), ("rhs/1.0/0.0", "1/0")]);
}

#[test]
fn a_size_may_stand_between_bars() {
    reads(Reader::Matrix, &[("| 1 | 3 |/| 1 | 0 | 1 |", "101"), ("|1|1|/|0|1|", "11/01")]);
}

#[test]
fn a_title_is_no_header() {
    let titled = [
        "  Two words/  0 1 0/  1 0 1",
        "\tTwo words/\t0 1 0/\t1 0 1",
        "  Two words/  [0 1 0]/  [1 0 1]",
        "Two, words/0,1,0/1,0,1",
        "\"Two words\"/0,1,0/1,0,1",
        "Code: [10, 4]/010/101",
        r#"{"level": 3, "name": "easy"}/010/101"#,
        r#"{"size": [2, 3]}//010/101"#,
    ];
    for reader in [Reader::Matrix, BOARD] {
        reads(reader, &titled.map(|text| (text, "010/101")));
    }
}

#[test]
fn a_first_row_of_missing_values_is_no_title() {
    refuses(Reader::Matrix, &[("[[nan nan]/ [1. 0.]]", "1:3"), ("#REF!,#VALUE!,0/1,1,1", "1:1")]);
}

#[test]
fn rows_may_differ_in_their_separator() {
    reads(BOARD, &[("#,#/# #", "11/11")]);
    reads(Reader::Matrix, &[("1 1 1/1\t1\t1", "111/111")]);
}

#[test]
fn sages_rules_are_passed_over_below_a_size() {
    reads(Reader::Matrix, &[("2 2/[1|0]/[-+-]/[0|1]", "10/01")]);
}

#[test]
fn an_operator_before_a_literal_is_not_passed_over() {
    let code = ["~", "H = ~", "1 - ", "H=1-", "np.eye(2) + ", "A@", "H <- A * ", "H += ", "A != "];
    let labels = ["H^T = ", "parity-check: ", "H <- ", "- ", ">>> ", "return ", "A+B = ", "H == "];
    let literal = |before| format!("{before}np.array([[1, 1], [0, 1]])");
    for reader in [Reader::Matrix, BOARD] {
        code.iter().for_each(|code| refuses(reader, &[(&literal(code), "no operator")]));
        labels.iter().for_each(|label| reads(reader, &[(&literal(label), "11/01")]));
    }
    refuses(Reader::Matrix, &[("H ^= [[1, 1], [0, 1]]", "1:3"), ("1 .- Bool[1 1; 0 1]", "1:4")]);
}

#[test]
fn blocks_that_are_joined_both_ways_are_no_rows() {
    let joined = ["H = [[1 0] [1 1]; [0 1] [1 1]]", "[[1,0,1,1];/ [0,1,1,0], [1,1,0,0]]"];
    refuses(Reader::Matrix, &joined.map(|text| (text, "join blocks")));
    reads(Reader::Matrix, &[("[[1 1]; [0 1];]", "11/01"), ("[[1;1];[0;1]]", "11/01")]);
}
