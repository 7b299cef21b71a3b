//! Alist files, a kind of fault at a time.

use gf2::formats::{ReadError, Reader};
use gf2::{BitMatrix, MemoryLimit};

use crate::Format::Alist;

#[test]
fn columns_come_first_and_padding_is_optional() {
    for lists in
        ["1 0/1 2/2 0/2 0/1 2 0/2 3 4", "1/2 1/2/2/2 1/4 2 3", "1\t0 \r/1 2//2/0 2/1 2/2 3 4/"]
    {
        Alist.reads(&format!("4 2/2 3/1 2 1 1/2 3/{lists}"), "1100/0111");
    }
}

#[test]
fn an_empty_list_is_zeros_or_blank_or_absent() {
    for lists in ["0/1/0/2/0", "/1//2/", "1/2"] {
        Alist.reads(&format!("3 2/1 1/0 1 0/1 0/{lists}"), "010/000");
    }
    Alist.reads_zeros("3 0/0 0/0 0 0", 0, 3);
    Alist.reads_zeros("0 3/0 0//0 0 0", 3, 0);
    Alist.reads_zeros("0 0/0 0", 0, 0);
}

#[test]
fn the_lists_of_the_columns_may_stand_alone() {
    for lists in ["1/1 2/0/2", "1 0/2 1/0 0/2 0"] {
        Alist.reads(&format!("4 2/2 2/{lists}"), "1100/0101");
    }
    Alist.refuses("4 2/2 2/1/1 2/2", (6, 1), "the list of column 4");
    Alist.refuses("3 2/2 2/1/2 2/2", (4, 1), "2 different rows for column 2");
    Alist.refuses("3 2/2 2/1/1 2/2/1 2", (6, 1), "the end of the input");
}

#[test]
fn the_halves_must_agree() {
    let file = |rows| format!("3 2/2 2/1 2 1/2 2/1/1 2/2/{rows}");
    Alist.reads(&file("1 2/2 3"), "110/011");
    Alist.refuses(&file("1 3/2 3"), (8, 1), "row 1 lists column 3, which does not list row 1");
    Alist.refuses(&file("1 2/1 3"), (9, 1), "row 2 lists column 1, which does not list row 2");
    Alist.refuses(&file("1 1/2 3"), (8, 1), "row 1 lists column 1 twice");
    let skipped = "2 2/2 2/2 1/1 2/1 2/1/2/1 2";
    Alist.refuses(skipped, (8, 1), "column 1 lists row 1, which does not list column 1");
    Alist.refuses("3 2/2 2/1 2 1/2 1", (4, 4), "add up to 4");
}

#[test]
fn a_mistake_names_its_place() {
    for (lines, place, words) in [
        ("", (1, 1), "the number of columns"),
        ("3 2 64", (1, 5), "the line to end"),
        ("4 2/2 2/1 2 1", (3, 6), "the weight of column 4 of 4"),
        ("3 2/2 2/1 2 1 1", (3, 7), "the line to end"),
        ("3 2/1 2/1 2 1", (3, 3), "(from 0 to 1), found `2`"),
        ("3 2/2 2/1 2 1/2 2/3", (5, 1), "a row of column 1"),
        ("3 2/2 2/1 2 1/2 2/1 2", (5, 3), "column 1 to end"),
        ("3 2/2 2/1 2 1/2 2/0/0 1/1", (5, 2), "found the end of the line"),
        ("3 2/2 2/1 2 1/2 2/1/1 2/2", (8, 1), "the list of row 1, found the end of the input"),
        ("3 2/2 2/1 2 1/2 2/1/1 2/2/1 2/2 3/0", (10, 1), "the end of the input, found `0`"),
    ] {
        Alist.refuses(lines, place, words);
    }
}

#[test]
fn a_header_is_held_against_both_limits() {
    let reader = || Reader::new(&b"4000000000 4000000000\n3 6\n3 3 3"[..]);
    let limited = reader().memory_limit(MemoryLimit::bytes(1 << 30)).alist();
    assert!(matches!(limited, Err(ReadError::TooLarge { line: 1, .. })));
    assert!(reader().input_len(99).alist().unwrap_err().to_string().contains("8000000000 weights"));

    let weights = "1000 ".repeat(1000);
    let full = format!("1000 1000\n1000 1000\n{weights}\n{weights}\n");
    let error = Reader::new(full.as_bytes()).input_len(full.len() as u64).alist().unwrap_err();
    assert!(error.to_string().contains("1000000 ones"), "{error}");
}

#[test]
fn the_written_file_is_padded() {
    let mut file = Vec::new();
    "1100\n0111".parse::<BitMatrix>().unwrap().write_alist(&mut file).unwrap();
    assert_eq!(file, b"4 2\n2 3\n1 2 1 1\n2 3\n1 0\n1 2\n2 0\n2 0\n1 2 0\n2 3 4\n");
}
