//! Pauli strings and detector error models, and telling them from matrices.

use flipsolve_io::{CodeFile, Input, pauli_string};

fn read(text: &str) -> String {
    let rows = |matrix: gf2::BitMatrix| matrix.to_string().replace('\n', "/");
    match Input::new("in", text.as_bytes()).code(None) {
        Ok(CodeFile::Matrix(matrix)) => format!("matrix {}", rows(matrix.into_dense())),
        Ok(CodeFile::Barred(matrix)) => format!("barred {}", rows(matrix.into_dense())),
        Ok(CodeFile::Complex(matrix)) => format!("complex {}", rows(matrix.into_dense())),
        Ok(CodeFile::Paulis(halves)) => {
            Vec::from_iter(halves.rows().map(|it| pauli_string(&it.to_vec()))).join("/")
        }
        Ok(CodeFile::Model(it)) => format!(
            "{} {} {:?}",
            rows(it.checks.to_dense()),
            rows(it.observables.to_dense()),
            it.priors
        ),
        Err(error) => error.to_string(),
    }
}

#[test]
fn pauli_strings_are_read_as_people_write_them() {
    for text in [
        "IXY\nZZI\n",
        "\u{feff}+_XY\r\n\r\n-iZZ_  # the second\r\n",
        "# my code\nixy\nzzi",
        "Stabilizers\nI X Y\n- Z Z I\n",
        "['IXY', 'ZZI']",
        "[\n  stim.PauliString(\"+_XY\"),\n  stim.PauliString(\"-ZZ_\"),\n]\n",
        "S1 = ['IXY', 'ZZI']",
        "S = [\n  'IXY', 'ZZI',\n]\n",
        "(\n  'IXY', 'ZZI'\n)\n",
        "[\n  ['I', 'X', 'Y'],\n  ['Z', 'Z', 'I']\n]\n",
        "Stabilizers: (both X and Z)\nS = [\n  'IXY',  # 1\n  'ZZI',\n]\n",
        "I,X,Y\nZ,Z,I\n",
        "I;X;Y\nZ;Z;I\n",
        "I X Y; Z Z I\n",
        "[['I','X','Y'],['Z','Z','I']]",
    ] {
        assert_eq!(read(text), "IXY/ZZI", "{text}");
    }
}

#[test]
fn a_model_is_unrolled_in_order() {
    let nested = "error(0.5) D0 L1\nREPEAT 2 {\n repeat[a#b] 2{\n  error(1e-3) d0 D1 ^ D1 # parts\n  \
                  shift_detectors(0, 1.5) 1\n }\n repeat 0 {\n error(1) D9\n }\n}\ndetector(1, 2) D0\n";
    assert_eq!(
        read(nested),
        "11000/00100/00010/00001/00000 00000/10000 [0.5, 0.001, 0.001, 0.001, 0.001]"
    );
}

#[test]
fn a_model_is_read_as_stim_reads_and_shows_it() {
    for text in [
        "repeat 2 { error(0.5) D0 L0\n}",
        "repeat 1 {} repeat 1 {repeat 1 {error(0.5) D0 L0\n}} error(0.5) D0 L0",
        "error[a#b](0.5) D0 L0\nerror[#](0.5) L0 D0",
        "detector(1,) D0\nerror[true](0.5) D0 L0\nerror[[1](0.5) D0 L0",
        "stim.DetectorErrorModel('''\n    error(0.5) D0 L0\n    error(0.5) D0 L0\n''')\n# the end\n",
        "model = stim.DetectorErrorModel(\"\"\"\nrepeat 2 {\nerror(0.5) D0 L0\n}\n\"\"\")",
    ] {
        assert_eq!(read(text), "11 11 [0.5, 0.5]", "{text}");
    }
}

#[test]
fn a_matrix_stays_one_below_any_title() {
    for title in ["X", "Z", "H", "error 1", "x,y,z"] {
        assert_eq!(read(&format!("{title}\n1 1 0\n0 1 1\n")), "matrix 110/011");
    }
    assert_eq!(read("x,y,z\nTrue,True,False\nFalse,True,True\n"), "matrix 110/011");
    for text in [
        "[1 0|0 1]\n[0 1|1 0]\n",
        "H = [1 0|0 1; 0 1|1 0]\n",
        "H1 = [1 0|0 1\n0 1|1 0]\n",
        "| 1 0|0 1 |\n| 0 1|1 0 |\n",
        "2 4\n10|01\n01|10\n",
        "1 0 │ 0 1\n0 1 │ 1 0\n",
        "1.0 0 | 0 1\n0.0 1 | 1 0\n",
        "True False | False True\nFalse True | True False\n",
        "[[1 0 |\n  0 1] [0 1 |\n  1 0]]",
        "['10|01', '01|10']",
        "10|01\n0|110\n",
        r#"{"H": ["1 0|0 1", "0 1|1 0"]}"#,
    ] {
        assert_eq!(read(text), "barred 1001/0110", "{text}");
    }
    for text in ["H = [[1, 1, 0], [0, 1, 1]]", "X\narray([[1, 1, 0], [0, 1, 1]])"] {
        assert_eq!(read(text), "matrix 110/011");
    }
    assert_eq!(read("101|1\n011|0\n"), "matrix 1011/0110");
    assert_eq!(read("1|0|0|1\n0|1|1|0\n"), "matrix 1001/0110");
    let late = "1001\n".repeat(20_000) + "01|10\n";
    assert!(read(&late).starts_with("barred"));
    let complex =
        "%%MatrixMarket matrix coordinate complex general\n1 3 3\n1 1 1 0\n1 2 0 -1\n1 3 1 1\n";
    assert_eq!(read(complex), "complex 101011");
}

#[test]
fn mistakes_are_refused_at_their_place() {
    for (text, message) in [
        ("XZZXI\nIXQZX\n", "in:2:3: expected `I`"),
        ("XZQXI\nIXZZX\n", "in:1:3: expected `I`"),
        ("X⊗Z⊗Z\nIXZ\nZZI\n", "in:1:2: expected `I`"),
        ("first: XZZXI\nIXZZX\n", "in:1:1: expected `I`"),
        ("XZZXI\nIXZZ\n", "in:2:1: expected 5 qubits"),
        ("XZ ZX\nZZ XX\n", "in:1:4: expected a comma"),
        ("error(0.1) D0\neror(0.1) D1\n", "in:2:1: expected `error`"),
        ("XXXX, ZZZZ, S = ['IIII']\n", "in:1:13: expected `I`"),
        ("S = ['XX', 'ZZ',\n'YY',", "the `]` that closes the list"),
        ("[\n[\n'Z',\n'Z'\n]\n]\n", "in:3:5: expected `]`"),
        ("S = ['XX']\nL = ['ZZ']\n", "in:2:1: expected one list"),
        ("stim.DetectorErrorModel('''\nerror(0.1) D0\n", "the quotes that close"),
        (
            "stim.DetectorErrorModel('''\nerror(0.1) D0\n''')\nerror(0.1) D1",
            "in:4:1: expected the end",
        ),
        ("stim.DetectorErrorModel('error(0.1) D0')", "in:1:1: expected `error`"),
        ("shift_detectors 1 error(0.1) D0\n", "in:1:19: expected the line to end"),
        ("error(1.5) D0\n", "in:1:7: expected a probability"),
        ("error(0.1 D0\n", "in:1:13: expected `)`"),
        ("error(0.1) D0 ^\n", "in:1:16: expected a target"),
        ("error(0.1) D0 X1\n", "in:1:15: expected a target"),
        ("detector(1, x) D0\n", "in:1:12: expected a coordinate"),
        ("error(0.1) D0\n}\n", "in:2:1: this `}`"),
        ("repeat 2 {\nerror(0.1) D0\n", "the loop on line 1"),
        ("shift_detectors 4294967295\nerror(0.1) D0\n", "in:2:1: with its shifts"),
        ("repeat 99999 {\nrepeat 99999 {\n}\n}\n", "in:3:1: with its loops unrolled"),
        ("R 0 1\nM 0 1\nDETECTOR rec[-1]\n", "analyze_errors"),
    ] {
        assert!(read(text).contains(message), "{text}: {}", read(text));
    }
}
