//! Rows as integers or positions, and equations as people write them.

use fastrand::Rng;
use flipsolve_io::{Advice, Error, Format, Input, Writer};
use gf2::{BitMatrix, MemoryLimit, System};
use num_bigint::BigUint;

const LIMIT: MemoryLimit = MemoryLimit::bytes(1 << 24);

fn input(text: &str) -> Input<'_> {
    Input::new("test", text.as_bytes()).memory_limit(LIMIT)
}

fn rows(format: Format, text: &str) -> Result<String, Error> {
    Ok(input(text).matrix(Some(format))?.0.into_dense().to_string().replace('\n', "/"))
}

/// The printed solution, or `None` for a contradiction.
fn solved(input: Input<'_>) -> Result<Option<String>, Error> {
    let equations = input.equations(None)?;
    let Ok(values) = equations.sides.solve(&System::new(equations.matrix, LIMIT).unwrap()) else {
        return Ok(None);
    };
    let mut out = Writer::new(Vec::new());
    out.values(&values, equations.names.as_ref()).unwrap();
    Ok(Some(String::from_utf8(out.into_inner().unwrap()).unwrap()))
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T, Error>, words: &str) {
    let error = result.expect_err(words);
    assert!(error.to_string().contains(words), "{error}");
}

#[test]
fn integers_are_rows_however_they_are_listed() {
    for text in [
        "1 6 0",
        "1\r\n6\n\n0",
        "Masks\n0x1, 0b110, 0  # three",
        "rows = [1, 6,\n 0]",
        "np.array([1, 0X6, 0], dtype=uint8)",
        "[[1], [6], [0]]",
        "```\n\"1\";\"6\";\"0\"\n```",
    ] {
        assert_eq!(rows(Format::Integers, text).unwrap(), "100/011/000", "{text}");
    }
    let long = BigUint::from(7_u8).pow(20_000);
    let (matrix, _) = input(&format!("{long} {long:#x}")).matrix(Some(Format::Integers)).unwrap();
    let expected = BitMatrix::from_fn(2, long.bits() as usize, |_, col| long.bit(col as u64));
    assert_eq!(matrix.into_dense(), expected);
    for (text, words) in [
        ("3 -5", "1:3: expected a whole number from 0"),
        ("3 0101", "leading zero"),
        ("1 2.5", "`2.5`"),
        ("x12 3", "`x12`"),
        ("[1, 2", "expected `]`"),
        ("3\n5 6 7", "1:1: this line could be a row, or the count"),
        ("no numbers", "the end of the input"),
    ] {
        assert_refused(rows(Format::Integers, text), words);
    }
    assert_refused(
        input("1 8").cols(Some(3)).matrix(Some(Format::Integers)),
        "1:3: expected a number below 2^3",
    );
    assert_refused(input("1").cols(Some(usize::MAX)).matrix(Some(Format::Integers)), "memory");
}

#[test]
fn positions_are_lines_or_lists() {
    for text in [
        "0 2\n1",
        "2,0\n\n1,",
        "[[0, 2], [1]]",
        "H = [\n [2,\n  0],\n {1}]",
        "[0 2]\n[1]",
        "[0 2; 1]",
        "[0 2\n1]",
        "0 2; 1",
        "0;2\n1",
        "[0 2;]\n[1]",
    ] {
        assert_eq!(rows(Format::Positions, text).unwrap(), "101/010", "{text}");
    }
    assert_eq!(rows(Format::Positions, "[[], [1], []]").unwrap(), "00/01/00");
    for (text, words) in [
        ("0 2 0", "position 0 twice"),
        ("0 -1", "1:3: expected a position"),
        ("[[0], 1]", "1:7: expected a list"),
        ("[0, [1]]", "1:5: expected a number"),
        ("0 4000000000", "memory"),
        ("0 99999999999", "(from 0 to"),
    ] {
        assert_refused(rows(Format::Positions, text), words);
    }
    let within = |ncols| input("0 2").cols(Some(ncols)).matrix(Some(Format::Positions));
    assert_eq!(within(9).unwrap().0.ncols(), 9);
    assert_refused(within(2), "1:3: expected a position (from 0 to 1)");
    assert!(within(0).is_err());
}

#[test]
fn numbers_are_not_guessed_to_be_either() {
    for text in ["[12, 10, 6, 7]", "12\n10\n6", "0xc 0b1010", "0 2 4\n1 2", "[[0, 2], [1]]"] {
        assert!(
            input(text).matrix(None).unwrap_err().advice().contains(&Advice::NameNumbers),
            "{text}"
        );
    }
}

#[test]
fn written_equations_are_solved_in_any_spelling() {
    for text in [
        "a ^ b = 13\nb = 4",
        "XOR equations\na = (13 ^ b)\n% so\nb = (4)\n0 = 0",
        "My puzzle\n# a remark = 1\n(a XOR b) == 0xd;  // first\n\n4 = b",
        "a⊕b=0b1101, b ^ b ^ b = 5 ^ true",
        "\"a = b xor 13\"\r\n\"b = 4\"",
    ] {
        assert_eq!(solved(input(text)).unwrap().unwrap(), "a = 9\nb = 4\n", "{text}");
    }
    assert_eq!(solved(input("s[0] + é_1 = 1\né_1 = 1")).unwrap().unwrap(), "s[0] = 0\né_1 = 1\n");
    assert_eq!(solved(input("a ^ b = 4\na = b")).unwrap(), None);
    for (text, words) in [
        ("x ^ y = 1\nx & y = 0", "2:3: expected `^` or `=`, found `&`"),
        ("x + y = 1\ny = 3", "1:3: `+` is read as XOR only"),
        ("x ^ y = 1\nx y = 0", "2:3"),
        ("x ^ y 1\ny = 1", "1:7"),
        ("x = 1\ny", "2:2: expected `^` or `=`"),
        ("2x = 1\ny = 1", "1:1"),
        ("x = -1", "1:5: expected a name or a whole number"),
        ("x = y = 1", "1:7: expected `^` or the end"),
        ("(x ^ y = 1", "`)`"),
        ("x != 1\ny = 1", "1:3"),
        ("f(x) = 1", "1:2"),
        ("a ^ b = 13\nb = 4\n0", "3:2"),
        ("a 13\na ^ b = 0", "1:1: expected an equation"),
        ("1 O | 13\n0 1 | 4", "1:1"),
        ("1 1 = 13 # so\n0 1 = 4", "1:"),
    ] {
        assert_refused(solved(input(text)), words);
    }
}

#[test]
fn whole_numbers_may_follow_a_bar_or_an_equals_sign() {
    for text in [
        "1 1 | 13\n0 1 | 4",
        "n = 2\n1,1,=,0xd\n0,1,=,4",
        "2 3\n11 = 13\n01 == 4",
        "[[1 1 | 13]\n [0 1 | 0b100]]",
        "[1 1 | 13; 0 1 | 4]",
        "[1 1 = 13]\n[0 1 = 4]",
        "01 | 4\n11 = 13",
    ] {
        for is_mod2 in [false, true] {
            assert_eq!(solved(input(text).mod2(is_mod2)).unwrap().unwrap(), "9 4\n", "{text}");
        }
    }
    assert_eq!(solved(input("3 1 | 10\n2 1 | 11").mod2(true)).unwrap().unwrap(), "1 11\n");
    assert_eq!(solved(input("1 | 2\n1 | 1")).unwrap(), None);
    assert_eq!(solved(input("110 = 1\n011 = 0\n001 = 0")).unwrap().unwrap(), "1 0 0\n");
    // Before a bar and beside a number, `11` may be eleven as well as two entries.
    assert_refused(solved(input("11 | 13\n01 | 4")), "`11`");
    assert_refused(solved(input("1 1 13\n0 1 4")), "`13`");
    assert_refused(solved(input("1 1 | -3").mod2(true)), "`-3`");
    assert_refused(solved(input("1 = 1 0")), "after one value");
}

#[test]
fn random_equations_hold_for_their_solution_and_name_the_free_unknowns() {
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let count = [3, 6, 400][rng.usize(..3)];
        let secret: Vec<_> =
            (0..count).map(|_| BigUint::from(rng.u128(..)) << rng.u32(..70)).collect();
        let terms = |_| Vec::from_iter((0..rng.usize(1..4)).map(|_| rng.usize(..count)));
        let sums: Vec<_> = (0..count / 2).map(terms).collect();
        let sum = |terms: &[usize], value: &dyn Fn(usize) -> BigUint| {
            terms.iter().fold(BigUint::ZERO, |sum, &term| sum ^ value(term))
        };
        let line = |terms: &Vec<usize>| {
            let names: Vec<_> = terms.iter().map(|term| format!("k{term}")).collect();
            format!("{} = {}\n", names.join(" ^ "), sum(terms, &|term| secret[term].clone()))
        };
        let text: String = sums.iter().map(line).collect();
        let printed = solved(input(&text)).unwrap().unwrap();
        let value = |term| {
            let found = printed.lines().find_map(|line| line.strip_prefix(&format!("k{term} = ")));
            found.unwrap().parse().unwrap()
        };
        assert!(
            sums.iter().all(|terms| sum(terms, &value) == sum(terms, &|it| secret[it].clone()))
        );

        // Wide enough, now and then, for a nullity past the one that takes a basis.
        let matrix =
            input(&(text.clone() + &text.replace('k', "j"))).equations(None).unwrap().matrix;
        let system = System::new(matrix.clone(), LIMIT).unwrap();
        let columns = system.null_space().unwrap().transpose();
        let free: gf2::BitVec = columns.rows().map(|column| !column.is_zero()).collect();
        assert_eq!(system.undetermined(&matrix).unwrap(), free, "seed {seed}");
    }
}
