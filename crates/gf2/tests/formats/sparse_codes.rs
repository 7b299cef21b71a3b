//! SMS, quasi-cyclic files, and the rarer kinds of MatrixMarket and alist.

use std::fmt::Write;

use fastrand::Rng;
use gf2::formats::{ReadError, Reader};
use gf2::{BitMatrix, MemoryLimit};

use super::Format::{Alist, MatrixMarket, QuasiCyclic, Sms};

#[test]
fn skew_symmetry_mirrors_and_leaves_out_the_diagonal() {
    let file =
        |layout, rest| format!("%%MatrixMarket matrix {layout} integer skew-symmetric/{rest}");
    MatrixMarket.reads(&file("coordinate", "3 3 2/2 1 -1/3 2 3"), "010/101/010");
    MatrixMarket.reads(&file("array", "3 3/-1/2/3"), "010/101/010");
    MatrixMarket.reads_zeros(&file("array", "1 1"), 1, 1);
    MatrixMarket.refuses(&file("coordinate", "2 2 1/1 1 1"), (3, 6), "diagonal");
}

#[test]
fn a_vector_is_one_column() {
    MatrixMarket.reads("%%MatrixMarket vector coordinate real general/3 2/1 1.0/3 -3", "1/0/1");
    MatrixMarket.reads("%%MatrixMarket vector coordinate pattern general/2 1/2", "0/1");
    MatrixMarket.reads("%%MatrixMarket vector array integer general/2/3/4", "1/0");
    MatrixMarket.refuses("%%MatrixMarket vector array real symmetric/1/1", (1, 34), "`general`");
}

#[test]
fn an_alist_has_comments_anywhere() {
    Alist.reads("# size/2 1 # n m/1 1#/  # weights/0 1/1/0 # none/1/2/# end", "01");
}

#[test]
fn a_mistake_in_sms_or_shifts_names_its_place() {
    Sms.refuses("1 1 M/1 1 1", (3, 1), "the closing `0 0 0`");
    Sms.refuses("1 1 M/0 1 1/0 0 0", (2, 3), "rows count from 1");
    Sms.refuses("1 1 M/1 2 1/0 0 0", (2, 3), "a column (from 1 to 1)");
    Sms.refuses("1 1 M/1 1 0.5/0 0 0", (2, 5), "a whole number");
    Sms.refuses("1 1 M/0 0 0/1 1 1", (3, 1), "the end of the input");
    QuasiCyclic.refuses("2 1 3/0", (2, 2), "shift 2 of 2");
    QuasiCyclic.refuses("2 1 3/0 -2", (2, 3), "or -1");
    QuasiCyclic.refuses("2 1 3/0 1/2 1", (3, 1), "puncturing mark 1");
    QuasiCyclic.refuses("2 1 0/0 1", (1, 5), "the size of a circulant");
    let huge = Reader::new(&b"1 1 4000000000\n0\n"[..]).memory_limit(MemoryLimit::bytes(1 << 20));
    assert!(matches!(huge.quasi_cyclic(), Err(ReadError::TooLarge { line: 1, .. })));
}

#[test]
fn random_files_give_the_matrices_that_they_describe() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..300 {
        let [width, height, size] = [(); 3].map(|()| rng.usize(1..6));
        let shifts: Vec<_> = (0..width * height).map(|_| rng.isize(-1..8)).collect();
        let matrix = BitMatrix::from_fn(height * size, width * size, |row, col| {
            let shift = usize::try_from(shifts[row / size * width + col / size]);
            shift.is_ok_and(|shift| (row + shift) % size == col % size)
        });
        let rows = matrix.to_string().replace('\n', "/");

        let mut file = format!("{width} {height} {size}/");
        for (index, shift) in shifts.iter().enumerate() {
            write!(file, "{}{shift}", if index % width == 0 { "/" } else { " " }).unwrap();
        }
        QuasiCyclic.reads(&(file + "//" + &"1 ".repeat(width * rng.usize(..2))), &rows);

        let mut file = format!("{} {} M/", matrix.nrows(), matrix.ncols());
        for (row, col) in
            (0..matrix.nrows()).flat_map(|row| (0..width * size).map(move |col| (row, col)))
        {
            let value = i32::from(matrix.get(row, col)) + 2 * rng.i32(-3..3);
            write!(file, "{} {} {value}/", row + 1, col + 1).unwrap();
        }
        Sms.reads(&(file + "0 0 0"), &rows);

        let mut file = Vec::new();
        matrix.write_matrix_market_integer(&mut file).unwrap();
        assert!(file.starts_with(b"%%MatrixMarket matrix coordinate integer general\n"));
        MatrixMarket.reads(str::from_utf8(&file).unwrap(), &rows);
    }
}
