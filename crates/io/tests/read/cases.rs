//! Inputs that each probe one rule. In them, `/` stands for a line end.

use std::io;

use flipsolve_io::judge::Problem;
use flipsolve_io::{Input, Symbols};
use gf2::MemoryLimit;

use super::{Reader, input};

pub(super) const BOARD: Reader = Reader::Board(None);

#[track_caller]
pub(super) fn reads(reader: Reader, cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        for step in [1, usize::MAX] {
            let read = reader.read(text.replace('/', "\n").as_bytes(), step);
            let read = read.unwrap_or_else(|error| panic!("{text:?}: {error}"));
            assert_eq!(read, *expected, "{text:?}");
        }
    }
}

#[track_caller]
pub(super) fn refuses(reader: Reader, cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        match reader.read(text.replace('/', "\n").as_bytes(), usize::MAX) {
            Ok(read) => panic!("{text:?} was read as {read}"),
            Err(error) => assert!(error.to_string().contains(expected), "{text:?}: {error}"),
        }
    }
}

#[test]
fn every_reader_takes_separators_bars_quotes_and_brackets() {
    let dresses = [
        "101/011",
        "1 0 1 / 0  1\u{a0}1\u{3000}",
        "1,0,1,/,,,/0, 1, 1,",
        ",1,,0,1/,0,,1,1",
        "\t1\t0\t1/\t0\t1\t1\t",
        "\t101/\t\t011",
        "10|1/01 | 1",
        "| 1 | 0 | 1 |/| 0 | 1 | 1 |",
        "\"1\";\"0\";\"1\"/'011'",
        "[1 0|1]/(0, 1, 1),",
        "[[1,0,1],[0,1,1]]",
        "[[1 0/ 1]//[0/1 1]]",
        "[/ [1, 0, 1],/ [0, 1, 1]/]",
        "[/\"101\",/\"011\"/]",
        "[1 0 1;/ 0 1 1]",
        "{{1, 0, 1}, {0, 1, 1}}",
    ];
    for dress in dresses {
        reads(Reader::Matrix, &[(dress, "101/011"), (&format!("2 3/{dress}"), "101/011")]);
        reads(BOARD, &[(dress, "101/011"), (&format!("Ｌｅｖｅｌ 七//{dress}"), "101/011")]);
        reads(Reader::Judge, &[(&format!("Пример/2;3;/{dress}"), "2")]);
    }
}

#[test]
fn rows_with_two_readings_are_refused() {
    let cases = [
        ("1 0; 0 1", "1:4: expected a space between every two cells, found a semicolon"),
        ("1,0;0,0", "1:4: expected a comma"),
        ("101 011 110", "1:4: found a space in a row"),
        ("1 0\t0 1", "found a tab"),
        ("\"1,0\",\"0,0\"", "in quotes"),
        ("1,\"0,0\"", "one cell between quotes"),
        ("\"1,0", "a closing quote"),
        ("[1 0] [0 1]", "1:7: expected the end of the line"),
        ("[[1 0]/ 0 1]", "a row in brackets"),
        ("[[[1 0]] [[0 1]]]", "1:10: expected one grid"),
        ("[[1 0]/[0 1]", "3:1: expected `]`"),
        ("[1 0]/[0 1]]", "2:6"),
        ("[[1 0]]/[[0 1]]", "2:1: expected the end of the input"),
        ("1,,/,1,/,,1", "2:1: expected a cell, found an empty field"),
        ("1\t\t/\t1\t/\t\t1", "an empty field"),
        ("|1| |0|/| |1|0|", "an empty field"),
        ("1,,0/1,1,0", "1:2: expected a cell, found an empty field"),
        ("101/01", "2:3: expected a row of 3 cells, found 2"),
        ("1 0 1/0 1 1 1 0", "2:7: expected a row of 3 cells, found 5"),
        ("110/011//001/011", "3:1: expected one input"),
        ("11/01//00//01/10", "3:1: expected one input"),
        ("1  1/ 11", "spaces are not dark cells"),
        ("101/011/Total", "3:1"),
        ("", "1:1: expected a"),
    ];
    refuses(Reader::Matrix, &cases);
    refuses(BOARD, &cases);
}

#[test]
fn blank_lines_that_cannot_part_two_inputs_are_passed_over() {
    reads(BOARD, &[("/10//01//11/", "10/01/11"), ("10/01//11", "10/01/11")]);
    reads(Reader::Matrix, &[("/10//01//11/", "10/01/11"), ("4 1/1/0//0/1", "1/0/0/1")]);
}

#[test]
fn titles_are_told_from_mistyped_rows() {
    let titles = ["Board 1", "2 by 3", "a,b,c", "x1,x2,x3", "A,,", "[7,4] code", "# made today"];
    for title in titles {
        let text = format!("{title}/1,0,1/0,1,1");
        reads(Reader::Matrix, &[(&text, "101/011")]);
        reads(BOARD, &[(&text, "101/011")]);
    }
    reads(BOARD, &[("Board 1/10/01", "10/01")]);
    let mistyped = [
        ("1O1/011", "1:2"),
        ("ooo/111", "1:1"),
        ("1,NA,0/0,1,1", "1:3"),
        ("NaN NaN 0/0 1 1", "1:1"),
        ("1,,a/0,1,1", "1:4"),
        ("1O1/A title//011", "1:2"),
        (",a,b/0,1,0/1,0,1", "index"),
        ("   a  b/0  1  0/1  0  1", "index"),
        ("id,a,b/0,1,0/1,0,1", "index"),
        (",0,1/0,1,0/1,0,1", "index"),
        (",a,b/0,1,0/1,0,1/2,1,1", "index"),
    ];
    refuses(BOARD, &mistyped);
    refuses(Reader::Matrix, &mistyped[1..5]);
    refuses(Reader::Matrix, &mistyped[6..]);
    assert_eq!(BOARD.read(b"\xbf\xb9\xc1\xa6 1\n10\n", 9).unwrap(), "10");
    assert!(BOARD.read(b"10\xa0\n01\n", 9).is_err());
}

#[test]
fn a_first_row_with_a_label_or_a_remark_is_no_title() {
    let rows = ["H = 1 0 1", "Matrix: 101", "top,1,0,1", "1 0 1 # first check", "101 <- top row"];
    for row in rows {
        let text = format!("{row}/011");
        refuses(Reader::Matrix, &[(&text, "no label or remark")]);
        refuses(BOARD, &[(&text, "no label or remark")]);
    }
    refuses(BOARD, &[("#.# top row/.##", "no label or remark")]);
    refuses(Reader::Matrix, &[("H = 1 0/0 1", "no label or remark"), (",a/0,0", "index")]);
    for title in ["--- Hard ---", "10. Last"] {
        reads(BOARD, &[(&format!("{title}/011"), "011")]);
    }
}

#[test]
fn a_skipped_title_gets_a_note() {
    let mut notes = Vec::new();
    let titled = Input::new("test", &b"\nRed\x1b[31m\n10\n"[..]);
    titled.on_note(|note| notes.push(note.to_string())).level(None).unwrap();
    assert_eq!(notes, [r"test, line 2: skipped the title `Red\u{1b}[31m`"]);

    let mistyped = input(b"1O\n10\n", 9).on_note(|note| panic!("a mistyped row got {note:?}"));
    assert!(mistyped.level(None).is_err());
}

#[test]
fn matrices_come_as_programs_print_them() {
    let printouts = [
        "1.0 0.0/-0.0 1.",
        "1.000e+00,0.000E+00/0,1",
        "[[ True False]/ [false  TRUE]]",
        "array([[1, 0],/       [0, 1]],/      dtype=uint8)",
        "Out[3]: GF([[1, 0],/    [0, 1]], order=2)",
        "H = np.array([/[1, 0],/[0, 1],/], dtype=np.dtype('u1'))",
        "matrix(GF(2), [[1,0],[0,1]])",
        "2 2/array([[1, 0], [0, 1]])",
        "[1|0]/[-+-]/[0|1]",
    ];
    reads(Reader::Matrix, &printouts.map(|text| (text, "10/01")));
    let wrapped = format!("[{}1/ 0 0]", "1 ".repeat(36));
    let vector = "1".repeat(37) + "00";
    reads(Reader::Matrix, &[("array([1, 0,/ 1, 1])", "1011"), (&wrapped, &vector)]);
    refuses(
        Reader::Matrix,
        &[
            ("[[1 0 ... 1]/ [0 1 ... 0]]", "`...`"),
            ("[[1 0]/ .../ [0 1]]", "cut off"),
            ("GF([[1, 0]], order=2^8)", "found `order=2^8`"),
            ("matrix(GF(7), [[1, 0]])", "found `GF(7)`"),
            ("array([[1, 0]]).T", "`.T`"),
            ("array([[1, 0]]/0, 1)", "2:1"),
            ("1 0 0.5", "`0.5`"),
            ("1 0 -1", "`-1`"),
            ("1 0 1/0 1 1.0e+01", "`1.0e+01`"),
            ("1 0 10.", "1:"),
        ],
    );
}

#[test]
fn two_integers_are_a_size_unless_they_are_a_row() {
    reads(
        Reader::Matrix,
        &[
            ("1 1/0", "0"),
            ("1 1", "11"),
            ("1 1/0 1", "11/01"),
            ("1 0/0 1", "10/01"),
            ("1 0", "10"),
            ("0 1", "01"),
            ("0 0", "00"),
            ("0 7", "0x7"),
            ("[1 0]", "10"),
            ("10|1/01|1", "101/011"),
        ],
    );
    refuses(Reader::Matrix, &[("10 11", "row 1 of 10"), ("101 011", "1:4"), ("1 2/10/01", "3:1")]);
    for text in ["1 0", "1\n0", "2 1\n1\n0", "array([1, 0])"] {
        assert_eq!(input(text.as_bytes(), 9).vector(2).unwrap().to_string(), "10");
    }
    assert!(input(b"10\n01", 9).vector(4).is_err());
}

#[test]
fn a_board_has_one_lit_and_one_dark_symbol() {
    reads(
        BOARD,
        &[("#./.#", "10/01"), ("x-/_X", "10/_1"), ("00/0*", "00/01"), ("# #/# #", "11/11")],
    );
    refuses(
        BOARD,
        &[
            ("10/.1", "2:1: expected `0` for a dark cell"),
            ("# 1/10/01", "1:3"),
            ("OO#", "name the symbols"),
            ("XOX/XXX", "name the symbols"),
            ("1 -1/-1 1", "1:4"),
            ("#  #/ ## ", "spaces are not dark cells"),
            (" #/# ", "spaces are not dark cells"),
            ("11/11//10/01", "as a pack"),
        ],
    );
    let named = |symbols: &str| Reader::Board(Some(symbols.parse().unwrap()));
    reads(named("#O"), &[("Oo#/#_O", "110/0_1")]);
    reads(named("oO"), &[("Ooo", "100")]);
    reads(named("○●"), &[("● ○/○ ●", "10/01")]);
    reads(named("_#"), &[("#_", "10")]);
    for symbols in ["#", "##", " #", ".,", "abc"] {
        assert!(symbols.parse::<Symbols>().is_err(), "{symbols}");
    }
}

#[test]
fn a_batch_is_parted_at_blank_lines() {
    reads(
        Reader::Batch,
        &[
            ("10/01///First/#.#//Second//x_/--/", "10/01 101 1_/00"),
            ("1,0/,/0,1", "10 01"),
            ("[[1,0],[0,1]]/[[1]]", "10/01 1"),
        ],
    );
    refuses(
        Reader::Batch,
        &[("10//XOX/OXO//1", "3:2"), ("10//abc/bca", "4:1"), ("10/1O/01", "2:2"), ("/", "a board")],
    );
}

#[test]
fn a_judges_numbers_and_rows_are_counted() {
    refuses(
        Reader::Judge,
        &[
            ("2/10/01", "1:2: expected the number of columns, found the end of the line"),
            ("2 2 2", "1:5: expected the line to end after the number of columns"),
            ("-2 2", "1:1: expected the number of rows, found `-2`"),
            ("2 99999999999999999999", "from 0 to 1073741824"),
            ("2 2/10", "3:1: expected row 2 of 2"),
            ("1 2/10/01", "3:1: expected the end of the input, found `01`"),
            ("1 2/[[1,0],[0,1]]", "expected the list of rows to end"),
            ("1 2/1.5 0.0", "2:2"),
            ("1000000 1000000/1", "1:1: this promises 1000000x1000000 cells"),
            ("100000000 1/1", "past the limit of 16.0 MiB; the memory limit"),
        ],
    );
}

#[test]
fn limits_hold_for_files_and_for_pipes() {
    let limit = MemoryLimit::bytes(1 << 20);
    let error = input(b"", 9).size((1 << 30) + 1).matrix(None).unwrap_err();
    assert!(error.message().contains("1 GiB"), "{error}");

    let rank = Problem::named("lc-rank").unwrap();
    let error = rank.read(input(b"999 999\n1\n", 9).size(10)).unwrap_err();
    assert!(error.message().contains("only 10 bytes"), "{error}");

    let error = Input::new("test", io::repeat(b'1')).memory_limit(limit).matrix(None).unwrap_err();
    assert!(error.message().contains("a line is too long"), "{error}");
}

#[test]
fn an_error_in_a_long_line_shows_a_window() {
    let text = format!("{0}\u{7}{0}", "1".repeat(100_000));
    let error = BOARD.read(text.as_bytes(), usize::MAX).unwrap_err();
    let place = error.place().unwrap();
    assert_eq!((place.line, place.column), (1, 100_001));
    assert_eq!(&place.excerpt[place.span.clone()], r"\u{7}");
    assert!(place.excerpt.len() < 80);
}
