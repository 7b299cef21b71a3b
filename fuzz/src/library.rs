//! `gf2`'s parsers, against naive ones and against its writers.

use std::collections::BTreeSet;

use gf2::formats::{Matrix, ReadError, Reader};
use gf2::{Backend, BitMatrix, BitVec, MemoryLimit, SparseMatrix};

use crate::{MEMORY, Pipe, check_message};

/// `FromStr` accepts what a naive reader does, on every back end, and prints it back.
fn from_str(data: &[u8]) {
    let text = String::from_utf8_lossy(data);
    let is_row = |line: &str| line.bytes().all(|byte| b"01".contains(&byte));
    let lines: Vec<_> = text.lines().collect();
    let is_matrix = lines.iter().all(|line| is_row(line) && line.len() == lines[0].len());
    for backend in Backend::available() {
        let (vector, matrix) = backend.run(|| (text.parse::<BitVec>(), text.parse::<BitMatrix>()));
        assert_eq!(vector.ok().map(|x| x.to_string()), is_row(&text).then(|| text.to_string()));
        matrix.as_ref().err().inspect(|error| check_message(data, error.line(), error.message()));
        assert_eq!(matrix.ok().map(|a| a.to_string()), is_matrix.then(|| lines.join("\n")));
    }
}

/// `FromStr`, and each of the formats that have a specification.
pub fn parsers(data: &[u8]) {
    from_str(data);
    matrix_market(data);
    let text = String::from_utf8_lossy(data);
    let lines = text.split('\n').map(|line| line.split('#').next().unwrap_or_default());
    let words: Vec<_> = lines.flat_map(str::split_ascii_whitespace).collect();
    alist(data, &words);
    sms(data, &words);
    quasi_cyclic(data, &words);
}

/// An accepted file has the ones that a naive reader finds, and survives being written.
fn matrix_market(data: &[u8]) {
    let Some(matrix) = read(data, Reader::matrix_market) else { return };
    if let Some(ones) = naive_matrix_market(&String::from_utf8_lossy(data)) {
        assert!(matrix.entries().eq(ones));
    }
    let mut file = Vec::new();
    matrix.write_matrix_market(&mut file).unwrap();
    assert_eq!(sparse(Reader::new(&file[..]).matrix_market().unwrap()), matrix);
}

/// An accepted file lists exactly the matrix's ones, twice, and survives being written.
fn alist(data: &[u8], words: &[&str]) {
    let Some(matrix) = read(data, |reader| reader.alist().map(Matrix::Sparse)) else { return };
    let numbers = words.iter().map(|word| word.parse::<usize>().unwrap());
    let mut indices = numbers.skip(4 + matrix.nrows() + matrix.ncols()).filter(|&index| index > 0);
    for half in [matrix.transpose(), matrix.clone()] {
        for ones in (0..half.nrows()).map(|row| half.row_ones(row)) {
            let listed: BTreeSet<_> = indices.by_ref().take(ones.len()).collect();
            assert!(ones.map(|index| index + 1).eq(listed));
        }
    }
    assert_eq!(indices.next(), None);

    let mut file = Vec::new();
    matrix.write_alist(&mut file).unwrap();
    assert_eq!(Reader::new(&file[..]).alist().unwrap(), matrix);
}

fn sms(data: &[u8], words: &[&str]) {
    let Some(matrix) = read(data, |reader| reader.sms().map(Matrix::Sparse)) else { return };
    let entries: Vec<_> =
        words[3..words.len() - 3].chunks(3).map(|entry| entry.join(" ")).collect();
    let size = format!("{} {} {}", words[0], words[1], entries.len());
    let same =
        format!("%%MatrixMarket matrix coordinate real general\n{size}\n{}", entries.join("\n"));
    naive_matrix_market(&same).inspect(|ones| assert!(matrix.entries().eq(ones.iter().copied())));
}

fn quasi_cyclic(data: &[u8], words: &[&str]) {
    let Some(matrix) = read(data, |reader| reader.quasi_cyclic().map(Matrix::Sparse)) else {
        return;
    };
    let [width, height, size] = [0, 1, 2].map(|index| words[index].parse::<usize>().unwrap());
    let shifts: Vec<_> =
        words[3..][..width * height].iter().map(|word| word.parse::<usize>().ok()).collect();
    assert_eq!(matrix.count_ones(), shifts.iter().flatten().count() * size);
    for (row, col) in matrix.entries().take(1000) {
        let shift = shifts[row / size * width + col / size].unwrap();
        assert_eq!(col % size, (row + shift % size) % size);
    }
}

/// The matrix, if there is one. How the bytes arrive must make no difference.
fn read(data: &[u8], parse: fn(Reader<Pipe>) -> Result<Matrix, ReadError>) -> Option<SparseMatrix> {
    let read = |pipe| parse(Reader::new(pipe).memory_limit(MEMORY).input_len(data.len() as u64));
    let [whole, trickled] =
        [Pipe::whole(data), Pipe::trickle(data)].map(|pipe| read(pipe).map(sparse));
    assert_eq!(format!("{whole:?}"), format!("{trickled:?}"));
    if let Err(ReadError::Parse(error) | ReadError::OtherField(error)) = &whole {
        check_message(data, error.line(), error.message());
    }
    whole.ok()
}

pub(crate) fn sparse(matrix: Matrix) -> SparseMatrix {
    matrix.try_into_sparse(MemoryLimit::UNLIMITED).unwrap()
}

/// The ones of a valid file, unless it has a value that a float cannot hold exactly.
fn naive_matrix_market(text: &str) -> Option<BTreeSet<(usize, usize)>> {
    let text = text.to_ascii_lowercase();
    let lines = text.lines().map(|line| line.split_ascii_whitespace().collect::<Vec<_>>());
    let (marked, data): (Vec<_>, Vec<_>) =
        lines.filter(|words| !words.is_empty()).partition(|words| words[0].starts_with('%'));
    let is_banner = |words: &&Vec<&str>| matches!(words[0], "%%matrixmarket" | "%matrixmarket");
    let banner = marked.iter().find(is_banner).unwrap();
    let (is_array, is_symmetric) = (banner[2] == "array", banner[4] != "general");
    let (is_vector, is_skew) = (banner[1] == "vector", banner[4] == "skew-symmetric");

    let index = |word: &str| word.parse::<usize>().unwrap();
    let (nrows, ncols) = (index(data[0][0]), if is_vector { 1 } else { index(data[0][1]) });
    let top = |col| if is_symmetric { col + usize::from(is_skew) } else { 0 };
    let mut array = (0..ncols).flat_map(|col| (top(col)..nrows).map(move |row| (row, col)));
    let mut ones = BTreeSet::new();
    for words in &data[1..] {
        let (row, col) = match is_array {
            true => array.next().unwrap(),
            false => (index(words[0]) - 1, if is_vector { 0 } else { index(words[1]) - 1 }),
        };
        let value = words
            .get(if is_array { 0 } else { 2 - usize::from(is_vector) })
            .unwrap_or(&"1")
            .replace('d', "e");
        let value = Some(value.parse::<f64>().unwrap()).filter(|value| value.abs() < 1e15)?;
        assert_eq!(value.fract(), 0.0);
        let images = 1 + usize::from(is_symmetric && row != col);
        for position in &[(row, col), (col, row)][..images] {
            if value % 2.0 != 0.0 && !ones.remove(position) {
                ones.insert(*position);
            }
        }
    }
    Some(ones)
}
