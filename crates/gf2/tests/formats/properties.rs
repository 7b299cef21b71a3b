//! Seeded properties: what is written is read back, and no damage makes a reader panic.

use std::io::{self, ErrorKind, Read, Write};

use fastrand::Rng;
use gf2::formats::{ReadError, Reader};
use gf2::{BitMatrix, MemoryLimit, SparseMatrix};

use crate::Format;

const FORMATS: [Format; 2] = [Format::MatrixMarket, Format::Alist];

/// Hands out a few bytes a read, and is interrupted now and then.
struct Trickle<'a>(&'a [u8], Rng);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.1.usize(..8) {
            0 => Err(ErrorKind::Interrupted.into()),
            len => (&mut self.0).take(len as u64).read(buffer),
        }
    }
}

fn random_matrix(sizes: &[usize], rng: &mut Rng) -> BitMatrix {
    let (nrows, ncols) = (*rng.choice(sizes).unwrap(), *rng.choice(sizes).unwrap());
    let one_in = rng.choice([1, 2, 10, 200]).unwrap();
    BitMatrix::from_fn(nrows, ncols, |_, _| rng.u8(..one_in) == 0)
}

/// The file of a matrix, which is the same from its dense and its sparse form.
fn written(matrix: &BitMatrix, format: Format) -> Vec<u8> {
    let (sparse, mut files) = (SparseMatrix::from_dense(matrix).unwrap(), [Vec::new(), Vec::new()]);
    let [first, second] = &mut files;
    let results = match format {
        Format::MatrixMarket => {
            matrix.write_matrix_market(first).and(sparse.write_matrix_market(second))
        }
        Format::Alist => matrix.write_alist(first).and(sparse.write_alist(second)),
        Format::Sms | Format::QuasiCyclic => unreachable!("{format:?} is only read"),
    };
    results.unwrap();
    let [first, second] = files;
    assert_eq!(first, second);
    first
}

fn array(matrix: &BitMatrix) -> Vec<u8> {
    let mut file = b"%%MatrixMarket matrix array real general\n".to_vec();
    writeln!(file, "{} {}", matrix.nrows(), matrix.ncols()).unwrap();
    for entry in matrix.transpose().rows().flat_map(|column| column.iter()) {
        writeln!(file, "{:.2e}", f64::from(u8::from(entry))).unwrap();
    }
    file
}

/// A random matrix in each layout.
fn files(matrix: &BitMatrix) -> impl Iterator<Item = (Format, Vec<u8>)> {
    let written = FORMATS.map(|format| (format, written(matrix, format)));
    written.into_iter().chain([(Format::MatrixMarket, array(matrix))])
}

#[test]
fn what_is_written_is_read_back() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..300 {
        let matrix = random_matrix(&[0, 1, 2, 7, 63, 64, 65, 130], rng);
        for (format, file) in files(&matrix) {
            let reader = Reader::new(&file[..]).input_len(file.len() as u64);
            assert_eq!(format.read(reader).unwrap().into_dense(), matrix);
        }
    }
}

#[test]
fn lines_longer_than_the_buffer_are_read_back() {
    let rng = &mut Rng::with_seed(2);
    let matrix = BitMatrix::from_fn(2, 100_000, |_, _| rng.bool());
    let file = written(&matrix, Format::Alist);
    assert_eq!(Reader::new(&file[..]).alist().unwrap().to_dense(), matrix);
}

fn damage(file: &mut Vec<u8>, rng: &mut Rng) {
    const PIECES: [&str; 10] = ["", "\n", " ", "0", "1", "-", ".", "%", "99999999999", "\u{3000}"];
    let start = rng.usize(..=file.len());
    let end = file.len().min(start + rng.choice([0, 1, 1, 5, 1000]).unwrap());
    let piece = match rng.u8(..8) {
        0 => vec![rng.u8(..)],
        1 => file[start..end].repeat(2),
        _ => rng.choice(PIECES).unwrap().into(),
    };
    file.splice(start..end, piece);
}

#[test]
fn a_damaged_file_gives_the_same_result_however_it_arrives() {
    let (rng, limit) = (&mut Rng::with_seed(3), MemoryLimit::bytes(1 << 20));
    let mut refused = 0;
    for _ in 0..4000 {
        for (format, mut file) in files(&random_matrix(&[0, 1, 2, 5, 9], rng)) {
            (0..rng.u8(1..4)).for_each(|_| damage(&mut file, rng));
            let whole = format.read(Reader::new(&file[..]).memory_limit(limit));
            let trickled = format.read(Reader::new(Trickle(&file, rng.fork())).memory_limit(limit));
            assert_eq!(format!("{whole:?}"), format!("{trickled:?}"));
            if let Err(ReadError::Parse(error)) = whole {
                assert!(error.line() <= file.split(|&byte| byte == b'\n').count() + 1);
                assert!(!error.message().contains(char::is_control), "{error:?}");
                refused += 1;
            }
        }
    }
    assert!((6000..12_000).contains(&refused), "{refused} were refused");
}

#[test]
fn a_stream_that_fails_is_an_error() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(ErrorKind::BrokenPipe.into())
        }
    }
    let matrix = BitMatrix::identity(3);
    for (format, file) in files(&matrix) {
        assert!(matches!(format.read(Reader::new(file.chain(Broken))), Err(ReadError::Io(_))));
    }
    let full_disk = &mut [0; 10];
    assert!(matrix.write_matrix_market(&mut full_disk[..]).is_err());
    assert!(matrix.write_alist(&mut full_disk[..]).is_err());
}
