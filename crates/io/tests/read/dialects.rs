//! Packs, symbols, whole numbers and games of Flip; and what is refused by name, with fitting advice.

use fastrand::Rng;
use flipsolve_io::{Advice, Format, Input};

use super::cases::{BOARD, reads, refuses};
use super::properties::{pick, random_rows, survives_damage};
use super::{Reader, input};

fn advice(reader: Reader, text: &str) -> Vec<Advice> {
    reader.read(text.replace('/', "\n").as_bytes(), 7).expect_err(text).advice().to_vec()
}

fn notes(text: &str) -> String {
    let mut notes = Vec::new();
    let input = Input::new("test", text.as_bytes()).on_note(|note| notes.push(note.to_string()));
    input.levels(None).unwrap().for_each(|level| drop(level.unwrap()));
    notes.join("\n")
}

#[test]
fn a_title_starts_a_new_board_unless_it_may_be_a_row() {
    reads(
        Reader::Batch,
        &[("first/111/010/second/100/end", "111/010 100"), ("11111/L10/00000", "11111 00000")],
    );
    refuses(
        Reader::Batch,
        &[("111/1O1/010", "2:2"), ("111/11O1/010", "2:3"), ("1 1 1/1 NA 0", "2:3")],
    );
    assert_eq!(notes("111\n\nThe end"), "test, line 3: skipped this title, which has no board");
    assert!(advice(BOARD, "111/second/100").contains(&Advice::ReadPack));
}

#[test]
fn bars_part_rows_only_in_a_line_that_is_a_whole_board() {
    reads(Reader::Batch, &[("##.|.##/One/|#.|.#|..|", "110/011 10/01/00"), ("1|0/1|1", "10/11")]);
    reads(
        Reader::Matrix,
        &[("10|10/01|10", "1010/0110"), ("10 | 10", "1010"), ("1 4/10|10", "1010")],
    );
    refuses(
        Reader::Batch,
        &[("1010/10|10", "among plain rows"), ("10|10/1010", "among plain rows")],
    );
    refuses(
        Reader::Batch,
        &[("one: 110|011/11|00", "no label or remark"), ("1O0|011/11|00", "no label or remark")],
    );
}

#[test]
fn a_line_of_numbers_above_the_rows_is_named() {
    let ten = "11/01//".repeat(10);
    let counted = ["2/111/010//100/110", "1//111/010", &format!("10//{ten}"), &format!("10/{ten}")];
    refuses(
        Reader::Batch,
        &counted.map(|text| (text, "1:1: expected a board, found what may be the count")),
    );
    reads(Reader::Batch, &[("10//11/01", "10 11/01"), ("1//11", "1 11")]);
    for reader in [Reader::Matrix, Reader::Mod2] {
        refuses(reader, &[("4,2,2/1100/0011", "`n,k,d`"), ("[4, 1, 4]/1 1 1 1", "`n,k,d`")]);
    }
}

#[test]
fn what_is_close_to_a_grid_is_refused_by_name() {
    let fields = [
        "over GF(3)",
        "GF(2^4) code",
        "Code over F_5",
        "𝔽₃",
        "A ternary code",
        "entries mod 4",
        "[4,2,3]_3 code",
        "non-binary code over GF(4)",
        "Nonbinary LDPC",
        "circulants over GF(4)",
        "Galois field 3",
    ];
    for heading in fields {
        refuses(Reader::Matrix, &[(&format!("{heading}/11000/01100"), "a matrix over GF(2)")]);
    }
    for heading in [
        "over GF(2)",
        "z_1 z_2 z_3",
        "Model 3",
        "binary BCH code from GF(16)",
        "# type: matrix",
        "circulants mod 31",
        "Toric code over Z3 x Z3",
    ] {
        reads(Reader::Matrix, &[(&format!("{heading}/11000/01100"), "11000/01100")]);
    }
    let cases = [
        ("# name: D/# type: diagonal matrix/# rows: 2/1/1", "Octave saves a diagonal matrix"),
        ("# type: sparse matrix/1 1 1", "Octave saves a sparse matrix"),
        (r"\begin{pmatrix}/1 & 0/\end{pmatrix}", "LaTeX"),
        (r"1 & 0 \\/0 & 1", "LaTeX"),
        (
            "| a | b |/|---|---|/| 1 | 0 |",
            "2:1: expected a row, found the rule of a Markdown table",
        ),
        ("| 1 | 0 |/|:-:|:-:|/| 1 | 0 |", "2:1: expected a row, found the rule"),
        (",1,0/1,0,1", "1:1: expected a cell, found an empty field; line 2"),
        ("1,0,/1,0,1", "1:4: expected a cell, found an empty field; line 2"),
    ];
    refuses(Reader::Matrix, &cases);
    refuses(BOARD, &cases);
    refuses(
        Reader::Batch,
        &[("|#|#|/|---|---|/|-|#|", "Markdown"), ("| | |/|---|---|/|-|#|", "Markdown")],
    );
    reads(BOARD, &[("|#|#|/|-|-|", "11/00"), ("###|###/---|---", "111111/000000")]);
    assert_eq!(notes("1,,1\n1,,0"), "test, line 1: dropped column 2, which is empty");
    assert_eq!(notes("1,1,\n1,0,"), "test, line 1: dropped column 3, which is empty");
}

#[test]
fn symbols_are_suggested_only_for_a_grid_of_two_characters() {
    for text in [
        "#O#/OO#",
        "⬛⬜/⬜⬜",
        "My level/abab/baba",
        "020/202",
        r#"["ab", "ba"]"#,
        r#"{"a": ["ab", "ba"]}"#,
    ] {
        assert!(advice(BOARD, text).contains(&Advice::NameSymbols), "{text}");
    }
    assert_eq!(
        advice(BOARD, "⬜⬛/⬜⬜")[0],
        Advice::ChooseSymbols(["⬛", "⬜"].map(String::from))
    );
    let labelled = advice(BOARD, "  a b c/1 1 1 0/2 1 0 0/3 0 0 0");
    assert!(
        matches!(&labelled[..], [index] if index.to_string().contains("index")),
        "{labelled:?}"
    );
    for text in ["101/0l1/110", "Dear reader", "101/011/Total", "012/210", "1 -1/-1 1"] {
        assert!(!advice(BOARD, text).contains(&Advice::NameSymbols), "{text}");
    }
    let states = [
        "012/210",
        "0 1 2/2 1 0",
        "1 0 -1/-1 0 1",
        "[[0,1],[1,2]]",
        "RGB/BGR",
        "10/01/12",
        r#"{"a": [[0,1,2]]}"#,
    ];
    refuses(BOARD, &states.map(|text| (text, "more than two values")));
}

#[test]
fn a_symbol_is_what_a_person_sees() {
    let named = |symbols: &str| Reader::Board(Some(symbols.parse().unwrap()));
    for symbols in ["⬛⬜", "⬛\u{fe0f}⬜\u{fe0f}"] {
        reads(
            named(symbols),
            &[("⬜\u{fe0f}⬛/⬛\u{fe0f} ⬜", "10/01"), (r#"["\u2b1c\ufe0f\u2b1b"]"#, "10")],
        );
    }
    reads(named("👍👍🏽"), &[("👍🏽👍👍/👍👍👍🏽", "100/001")]);
    reads(named("0\u{fe0f}\u{20e3}🇰🇷"), &[("🇰🇷0\u{20e3}", "10")]);
    reads(named("~#"), &[("~~~/#~#", "000/101")]);
    refuses(named("👍🏽👎"), &[("👎👍🏿", "1:2: expected `👍🏽` or `👎`")]);
}

#[test]
fn whole_numbers_count_mod_2_only_if_asked() {
    let numbers = [
        "3 0 -1/2 11 5",
        "[[3, 10, 101], [-2, 1, 7]]",
        "3.0e+00,0,1/0,1,1",
        "|3|10|1|/|0|1|1|",
        "2 3/3 0 1/0 1 1",
        r#"{"a": [[3, 0, -1], [0, 1, 1]]}"#,
        "H = [13 0 1; 0 1 1]",
    ];
    reads(Reader::Mod2, &numbers.map(|text| (text, "101/011")));
    for text in numbers {
        assert!(advice(Reader::Matrix, text).contains(&Advice::ReduceMod2), "{text}");
    }
    reads(
        Reader::Mod2,
        &[
            ("101/011", "101/011"),
            ("10|1/01|1", "101/011"),
            ("[[31], [10]]", "1/0"),
            ("[12; 3]", "01"),
        ],
    );
    reads(
        Reader::Mod2,
        &[("1 2 3/2 4 6/3 6 9", "101/000/101"), ("[[0,1],[1,0],[2,1]]", "01/10/01")],
    );
    refuses(
        Reader::Mod2,
        &[
            ("102/011", "1:3"),
            ("101 011", "1:4"),
            ("1 0 0.5", "a whole number"),
            ("3 5/1 1", "the size"),
        ],
    );

    let indexed = [
        "0,1,0/1,0,1/2,1,1",
        "1 1 0/2 0 1/3 1 1",
        "0,1,2/1,0,1",
        ",0,1,2/0,1,0,1",
        ",a,b/0,3,0/1,0,5",
        "   0  1  2/0  1  0  1",
    ];
    for reader in [Reader::Matrix, Reader::Mod2] {
        refuses(reader, &indexed.map(|text| (text, "index=False")));
        assert!(indexed.iter().all(|text| !advice(reader, text).contains(&Advice::ReduceMod2)));
    }
}

#[test]
fn random_whole_numbers_give_their_parities() {
    for seed in 0..500 {
        let rng = &mut Rng::with_seed(seed);
        let rows: Vec<_> = random_rows(rng).iter().map(|row| format!("1{row}0")).collect();
        let (separator, point) =
            (pick(rng, &[" ", "   ", ",", "\t", ";"]), pick(rng, &["", ".", ".00"]));
        let mut number =
            |digit| format!("{}{point}", 2 * rng.i32(-60..60) + i32::from(digit == '1'));
        let lines: Vec<_> = rows
            .iter()
            .map(|row| row.chars().map(&mut number).collect::<Vec<_>>().join(separator))
            .collect();
        reads(Reader::Mod2, &[(&lines.join("/"), &rows.join("/"))]);
    }
}

fn saved_game(position: usize, moves: &[&str]) -> String {
    let (states, position) = ((moves.len() + 1).to_string(), position.to_string());
    let title = "SAVEFILE:Simon Tatham's Portable Puzzle Collection";
    let head = [
        title,
        "GAME    :Flip",
        "PARAMS  :5x5c",
        "CPARAMS :2x1c",
        "DESC    :d,8",
        &format!("NSTATES :{states}"),
        &format!("STATEPOS:{position}"),
    ]
    .map(str::to_owned);
    let records = head.iter().map(String::as_str).chain(moves.iter().copied()).map(|record| {
        let (key, value) = record.split_once(':').unwrap();
        format!("{key}:{}:{value}\n", value.len())
    });
    records.collect()
}

#[test]
fn flip_comes_as_a_link_or_a_save_file() {
    let read = |text: &str| BOARD.read(text.as_bytes(), 5).map_err(|error| error.to_string());
    for link in ["https://example.org/flip.html#2x1:d,8", "<http://example.org/#2x1c%3Ad%2c8>"] {
        assert_eq!(read(link).unwrap(), "10");
    }
    assert!(read("https://example.org/#2x1c%23123").unwrap_err().contains("random seed"));
    assert_eq!(read("https://example.org/levels#3\n1:easy,5\n101").unwrap(), "101");
    assert_eq!(read("2:8421,9").unwrap(), "10/01");

    // Button 0 toggles both cells, and button 1 the second.
    let moves = ["MOVE    :M0,0", "SOLVE   :S01", "RESTART :d,8", "MOVE    :M1,0"];
    for (position, lights) in (1..).zip(["10", "01", "01", "10", "11"]) {
        assert_eq!(read(&saved_game(position, &moves)).unwrap(), lights, "{position}");
    }
    assert!(notes(&saved_game(2, &moves)).contains("after the saved game's 1 move"));
    assert!(
        read(&saved_game(2, &["MOVE    :M0,1"])).unwrap_err().contains("8:12: expected a move")
    );
    assert!(
        read(&saved_game(1, &[]).replace("4:Flip", "3:Net")).unwrap_err().contains("found `Net`")
    );
    for seed in 0..300 {
        survives_damage(&mut Rng::with_seed(seed), saved_game(5, &moves).into_bytes());
    }
}

#[test]
fn a_format_is_told_by_its_first_lines_or_by_the_name_qc() {
    let read = |name, text: &str| {
        let (matrix, format) =
            Input::new(name, text.replace('/', "\n").as_bytes()).matrix(None).unwrap();
        (matrix.into_dense().to_string().replace('\n', "/"), format)
    };
    for (name, text, rows, format) in [
        ("a", "A title/1 2 M/1 2 -1/0 0 0", "01", Format::Sms),
        ("a", "1 2 M/0 0 0", "00", Format::Sms),
        ("a", "1 2 M/01", "01", Format::Plain),
        ("a", "#/2 1 # size/1 1/# weights/0 1/1/0/1/2", "01", Format::Alist),
        (
            "a",
            "```mtx/%%MatrixMarket vector array real general/2/0/1/```",
            "0/1",
            Format::MatrixMarket,
        ),
        ("A.QC", "1,1,2/1", "01/10", Format::QuasiCyclic),
    ] {
        assert_eq!(read(name, text), (rows.to_owned(), format), "{text}");
    }
    assert!(input(b"over GF(3)\n1 1 M\n1 1 1\n0 0 0", 9).matrix(None).is_err());
}

#[test]
fn a_list_of_boards_with_bars_is_not_taken_for_one_board() {
    let lists = [r#"["110|011", "101|111"]"#, "x = [/'11|01',/'10|11'/]", r#"{"all": ["11|01"]}"#];
    refuses(Reader::Batch, &lists.map(|list| (list, "a board with bars between rows")));
    reads(Reader::Batch, &[(r#"["1|0", "1|1"]"#, "10/11")]);
    reads(Reader::Matrix, &[(r#"["11|01", "10|11"]"#, "1101/1011")]);
}

#[test]
fn a_frame_is_no_grid_of_other_symbols() {
    refuses(BOARD, &[("+---+/|1 0|/|0 1|/+---+", "a rule or a frame")]);
}

#[test]
fn json_may_name_its_field() {
    let json = |field| format!(r#"{{"field": {field}, "H": [[1, 1], [0, 1]]}}"#);
    for field in [r#""GF(3)""#, r#""F_4""#, "5"] {
        refuses(Reader::Matrix, &[(&json(field), "a matrix over GF(2)")]);
    }
    for field in [r#""GF(2)""#, r#""physics""#, "2"] {
        reads(Reader::Matrix, &[(&json(field), "11/01")]);
    }
}

#[test]
fn digits_that_are_named_as_symbols_hold_in_json_too() {
    let named = |symbols: &str| Reader::Board(Some(symbols.parse().unwrap()));
    reads(named("12"), &[(r#"{"a": [[1, 2], [2, 2]]}"#, "01/11")]);
    refuses(named("12"), &[(r#"{"a": [[1, 0], [0, 0]]}"#, "expected 1 or 2, found 0")]);
    reads(named("ab"), &[(r#"{"a": [[1, 0], [0, 0]]}"#, "10/00")]);
}

#[test]
fn a_spaced_row_with_a_slip_starts_no_board() {
    refuses(Reader::Batch, &[("1 1 0/1 O 0 1/1 1 1", "2:3"), ("1 1 0 0/1 O 1", "2:3")]);
    reads(Reader::Batch, &[("1 1 0/No 1/1 1 1", "110 111")]);
}

#[test]
fn a_rule_between_boards_is_no_third_state() {
    for text in ["110/011/---/111/010", "##./.##/=====/###", "|1|0|/|-|-|/|0|1|"] {
        let error = Reader::Batch.read(text.replace('/', "\n").as_bytes(), 7).unwrap_err();
        assert!(error.to_string().contains("a rule"), "{error}");
        assert!(!error.to_string().contains("two values"), "{error}");
    }
    assert!(advice(BOARD, "===/=#=").contains(&Advice::NameSymbols));
}
