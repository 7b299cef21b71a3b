//! MatrixMarket files, a kind of fault at a time.

use gf2::formats::{Matrix, ReadError, Reader};
use gf2::{Error, MemoryLimit};

use crate::Format::MatrixMarket as Mtx;

fn file(kind: &str, lines: &str) -> String {
    format!("%%MatrixMarket matrix {kind}/{lines}")
}

#[test]
fn banners_comments_and_blank_lines_vary() {
    for head in [
        "%%MatrixMarket matrix coordinate pattern general",
        "%MatrixMarket matrix coordinate pattern general",
        "%%matrixmarket MATRIX Coordinate Pattern General \r",
        "/% above the banner/  %%MatrixMarket\tmatrix  coordinate pattern general",
        "%%MatrixMarket matrix coordinate pattern general/%/%%//% 9 9 9/% Field: GF(2)",
        "%%MatrixMarket matrix coordinate pattern general/% the binary image of a code over GF(64)",
    ] {
        Mtx.reads(&format!("{head}/2 3 2/1 3\r//% between entries/ 2\t1"), "001/100");
    }
}

#[test]
fn an_array_runs_down_its_columns() {
    Mtx.reads(&file("array integer general", "2 3/1/0/1/1/0/0"), "110/010");
    Mtx.reads(&file("array real symmetric", "3 3/1/0/1/0/1/1"), "101/001/111");
    Mtx.refuses(&file("array integer general", "2 2/1 1/0 1"), (3, 3), "after one value");
}

#[test]
fn a_symmetric_diagonal_counts_once() {
    for entries in ["1 1/3 1/3 3", "1 1/1 3/3 3"] {
        let lines = format!("3 3 3/{entries}");
        Mtx.reads(&file("coordinate pattern symmetric", &lines), "101/000/101");
    }
    let both = file("coordinate pattern symmetric", "3 3 3/2 2/3 1/1 3");
    Mtx.refuses(&both, (5, 1), "below the diagonal, as on line 4");
    Mtx.refuses(&both, (5, 1), "found `1 3`");
    Mtx.refuses(&file("coordinate pattern symmetric", "2 3 0"), (2, 1), "square");
}

#[test]
fn whole_values_of_any_size_are_taken_mod_2() {
    let one = |value: &str| file("array real general", &format!("1 1/{value}"));
    let huge = "123456789012345678901234567890";
    for odd in ["1", "-1", "+3", "007", "1.", "1.000e+00", "10e-1", "1.5E1", ".1d1", "-2.50e1"] {
        Mtx.reads(&one(odd), "1");
    }
    for even in ["0", "-0.0", "2", "1e1", "1.5e2", "0e-99", "1e99999999999999999999", huge] {
        Mtx.reads(&one(even), "0");
    }
    Mtx.reads(&one("9007199254740993"), "1");
    Mtx.reads(&one(&format!("{huge}1.0")), "1");
    for bad in ["0.5", "1e-1", "1.0000000000000000001", "nan", "inf", ".", "-", "1e", "1.0.", "e1"]
    {
        Mtx.refuses(&one(bad), (3, 1), &format!("expected a whole number, found `{bad}`"));
    }
    Mtx.refuses(&file("array unsigned-integer general", "1 1/-1"), (3, 1), "unsigned");
}

#[test]
fn repeated_entries_add_in_either_form() {
    for (ncols, is_sparse) in [(2, false), (2000, true)] {
        let lines = format!("1 {ncols} 5/1 1 1/1 2 1/1 1 1/1 2 1/1 2 3");
        let matrix = Mtx.parse(&file("coordinate integer general", &lines)).unwrap();
        assert_eq!(matches!(matrix, Matrix::Sparse(_)), is_sparse);
        let matrix = matrix.try_into_sparse(MemoryLimit::UNLIMITED).unwrap();
        assert_eq!(matrix.entries().collect::<Vec<_>>(), [(0, 1)]);
    }
}

#[test]
fn empty_shapes_keep_their_size() {
    for (nrows, ncols) in [(0, 0), (0, 3), (3, 0)] {
        let size = format!("{nrows} {ncols}");
        Mtx.reads_zeros(&file("array real general", &size), nrows, ncols);
        Mtx.reads_zeros(&file("coordinate real general", &format!("{size} 0")), nrows, ncols);
    }
    Mtx.refuses(&file("coordinate pattern general", "0 3 1/1 1"), (3, 1), "a row");
}

#[test]
fn other_fields_are_refused_and_quoted() {
    for comment in ["% Field: F_2", "% over GF(2)", "% F3 is its name", "% binary BCH from GF(2^4)"]
    {
        Mtx.reads_zeros(&file("coordinate integer general", &format!("{comment}/1 1 0")), 1, 1);
    }
    let comments = [
        "% Field: GF(7)",
        "%field:gf(2^3)",
        "% Field GF(256)",
        "% GF(3)",
        "% Ring: Z(4)",
        "% Field: F_3",
        "% Ring: Z4",
        "% Matrix over GF(5)",
        "% made today, a ternary code",
    ];
    for comment in comments {
        let lines = format!("{comment}/1 1 1/1 1 1");
        let error = Mtx.parse(&file("coordinate integer general", &lines)).unwrap_err();
        assert!(matches!(error, ReadError::OtherField(error) if error.line() == 2), "{comment}");
    }
    Mtx.refuses(&file("coordinate complex general", "1 1 0"), (1, 34), "`complex`");
    Mtx.refuses(&file("array pattern general", "1 1"), (1, 29), "`pattern`");
    Mtx.refuses(&file("array real hermitian", "1 1"), (1, 34), "`hermitian`");
}

#[test]
fn a_mistake_names_its_place() {
    for (lines, place, words) in [
        ("", (2, 1), "the number of rows, found the end of the input"),
        ("2 2", (2, 4), "the number of entries, found the end of the line"),
        ("2 -2 0", (2, 3), "`-2`"),
        ("2 2 1/0 1 1", (3, 1), "a row (from 1 to 2), found `0`"),
        ("2 2 1/1 3 1", (3, 3), "a column (from 1 to 2), found `3`"),
        ("2 2 1/1 18446744073709551617 1", (3, 3), "a column (from 1 to 2)"),
        ("2 2 1/1 1", (3, 4), "a whole number, found the end of the line"),
        ("2 2 1/1 1 1 0", (3, 7), "the line to end"),
        ("2 2 2/1 1 1", (4, 1), "entry 2 of 2, found the end of the input"),
        ("2 2 1/1 1 1/2 2 1", (4, 1), "found `2 2 1`"),
        ("2 2 1/1 1 \u{1b}[2J", (3, 5), "`\\u{1b}[2J`"),
        ("4294967296 1 0", (2, 1), "from 0 to 4294967295"),
    ] {
        Mtx.refuses(&file("coordinate integer general", lines), place, words);
    }
    Mtx.refuses(&file("coordinate pattern general", "1 1 1/1 1 0"), (3, 5), "`pattern`");
    Mtx.refuses("% no banner/1 1 0", (2, 1), "the banner");
    // A form feed ends a word wherever it stands.
    Mtx.refuses("%%MatrixMarket\x0cx matrix array real general/0 0", (1, 16), "`matrix`");
}

#[test]
fn a_huge_shape_with_few_entries_stays_small() {
    let text = file("coordinate pattern general", "4294967295 4294967295 1/4294967295 7");
    let text = text.replace('/', "\n");
    let reader = Reader::new(text.as_bytes()).memory_limit(MemoryLimit::bytes(1024));
    let Ok(Matrix::Sparse(matrix)) = reader.matrix_market() else { panic!("not sparse") };
    assert_eq!(matrix.entries().collect::<Vec<_>>(), [(4_294_967_294, 6)]);
}

#[test]
fn a_header_is_held_against_both_limits() {
    for text in [
        file("array real general", "4294967295 4294967295"),
        file("coordinate real general", "4000000000 4000000000 4000000000"),
    ] {
        let text = text.replace('/', "\n");
        let reader = || Reader::new(text.as_bytes());
        assert!(matches!(
            reader().memory_limit(MemoryLimit::bytes(1 << 30)).matrix_market(),
            Err(ReadError::TooLarge { line: 2, cause: Error::OutOfMemory { .. }, .. })
        ));
        let error = reader().input_len(100).matrix_market().unwrap_err().to_string();
        assert!(error.starts_with("line 2") && error.ends_with("fit in 100 bytes"), "{error}");
    }
}

#[test]
fn an_endless_line_meets_the_memory_limit() {
    let reader = Reader::new(std::io::repeat(b'%')).memory_limit(MemoryLimit::bytes(1 << 20));
    assert!(matches!(reader.matrix_market(), Err(ReadError::TooLarge { line: 1, .. })));
}
