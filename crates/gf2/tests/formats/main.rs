//! The formats that have a specification: what is read, what is refused, and what is written.

mod alist;
mod matrix_market;
mod properties;
mod sparse_codes;

use gf2::BitMatrix;
use gf2::formats::{Matrix, ReadError, Reader};

#[derive(Clone, Copy, Debug)]
enum Format {
    MatrixMarket,
    Alist,
    Sms,
    QuasiCyclic,
}

impl Format {
    fn read(self, reader: Reader<impl std::io::Read>) -> Result<Matrix, ReadError> {
        match self {
            Self::MatrixMarket => reader.matrix_market(),
            Self::Sms => reader.sms().map(Matrix::Sparse),
            Self::QuasiCyclic => reader.quasi_cyclic().map(Matrix::Sparse),
            Self::Alist => reader.alist().map(Matrix::Sparse),
        }
    }

    /// Reads a file whose lines are written with `/` between them.
    fn parse(self, lines: &str) -> Result<Matrix, ReadError> {
        self.read(Reader::new(lines.replace('/', "\n").as_bytes()))
    }

    #[track_caller]
    fn reads(self, lines: &str, rows: &str) {
        let expected: BitMatrix = rows.replace('/', "\n").parse().unwrap();
        assert_eq!(self.parse(lines).expect(lines).into_dense(), expected, "{lines}");
    }

    #[track_caller]
    fn reads_zeros(self, lines: &str, nrows: usize, ncols: usize) {
        assert_eq!(self.parse(lines).expect(lines).into_dense(), BitMatrix::zeros(nrows, ncols));
    }

    #[track_caller]
    fn refuses(self, lines: &str, place: (usize, usize), words: &str) {
        let Err(ReadError::Parse(error) | ReadError::OtherField(error)) = self.parse(lines) else {
            panic!("{lines} gave {:?}", self.parse(lines))
        };
        assert!(error.message().contains(words), "{lines}: {error}");
        assert_eq!((error.line(), error.column()), place, "{lines}: {error}");
    }
}
