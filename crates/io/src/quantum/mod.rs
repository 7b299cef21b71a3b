//! What a code may be given as, besides a matrix: [`paulis`], or a detector error [`model`].
//!
//! The first lines tell which. Above rows of digits, a line such as `X` or `error 1` is only a title.

mod model;
mod paulis;

use gf2::BitMatrix;
use gf2::formats::Matrix;

pub use self::model::DetectorModel;
pub use self::paulis::pauli_string;
use crate::cells::alphabet::Alphabet;
use crate::error::{Error, Result};
use crate::input::Input;
use crate::shape::format::Format;
use crate::shape::rows::starts_literal;
use crate::text::lines::Line;

/// The bytes that are looked at: pages of comments, or some rows of thousands of qubits.
const HEAD: usize = 1 << 16;
/// What any matrix may hold.
const ENTRIES: Alphabet = Alphabet::Matrix { is_mod2: true };
/// Instructions of stim, one of which nearly every circuit starts with.
const GATES: [&str; 14] = [
    "QUBIT_COORDS",
    "R",
    "RX",
    "RZ",
    "H",
    "M",
    "MR",
    "MX",
    "CX",
    "CZ",
    "CNOT",
    "X_ERROR",
    "DEPOLARIZE1",
    "DEPOLARIZE2",
];

/// A code, in the form that its file has. From [`Input::code`].
#[derive(Clone, Debug)]
pub enum CodeFile {
    /// A matrix, with nothing to say what its rows are.
    Matrix(Matrix),
    /// Rows that have a bar in the middle, as X and Z halves do.
    Barred(Matrix),
    /// The real and the imaginary parts of a `complex` MatrixMarket file, side by side.
    Complex(Matrix),
    /// Pauli strings, each as its X half and then its Z half.
    Paulis(BitMatrix),
    /// A detector error model of stim.
    Model(DetectorModel),
}

impl Input<'_> {
    /// Reads Pauli strings, a detector error model, or a [matrix](Self::matrix), which it is if a format is named.
    ///
    /// ```
    /// use flipsolve_io::{CodeFile, Input};
    ///
    /// let CodeFile::Paulis(halves) = Input::new("typed", &b"+XY_\n-ZZI\n"[..]).code(None)? else { panic!() };
    /// assert_eq!(halves.to_string(), "110010\n000110");
    /// # Ok::<(), flipsolve_io::Error>(())
    /// ```
    pub fn code(self, format: Option<Format>) -> Result<CodeFile> {
        let mut opened = self.open_matrix(format)?;
        let head = match &mut opened.scanner {
            Some(scanner) => Survey::of(scanner.peek(HEAD)?),
            None => Survey::default(),
        };
        let is_quantum = format.is_none() && head.paulis + head.model + head.circuit > head.rows;
        if is_quantum && opened.plain_text().is_none() {
            return Err(Error::new(
                &opened.file,
                None,
                "this is no matrix, so it has no transpose",
            ));
        }
        if let Some(scanner) = opened.scanner.take_if(|_| is_quantum) {
            return match head.model + head.circuit > head.paulis {
                true => model::read(scanner, head.circuit > 0).map(CodeFile::Model),
                false => paulis::read(scanner).map(CodeFile::Paulis),
            };
        }
        opened.allows_complex = head.is_complex && !opened.is_transposed;
        let (matrix, _) = opened.oriented()?;
        let is_barred = opened.plain_text().is_some_and(|scanner| scanner.has_halves);
        Ok(match (head.is_complex, is_barred) {
            (true, _) => CodeFile::Complex(matrix),
            (_, true) => CodeFile::Barred(matrix),
            _ => CodeFile::Matrix(matrix),
        })
    }

    /// Reads a detector error model of stim.
    pub fn detector_model(self) -> Result<DetectorModel> {
        let mut scanner = self.into_scanner()?;
        let is_circuit = Survey::of(scanner.peek(HEAD)?).circuit > 0;
        model::read(scanner, is_circuit)
    }
}

/// How many of the first lines look like each kind of input.
#[derive(Default)]
struct Survey {
    rows: usize,
    paulis: usize,
    model: usize,
    circuit: usize,
    is_complex: bool,
}

impl Survey {
    fn of(head: &[u8]) -> Self {
        let mut survey = Self::default();
        let head = String::from_utf8_lossy(head);
        for whole in head.lines() {
            let text = whole.split('#').next().unwrap_or_default().trim();
            let line = Line::unplaced(text.as_bytes());
            if text.starts_with('%') {
                let banner = text.to_ascii_lowercase();
                let mut words = banner.trim_start_matches('%').split_whitespace();
                survey.is_complex |=
                    words.next() == Some("matrixmarket") && words.nth(2) == Some("complex");
            } else if text.contains("rec[-") || is_gate(text) {
                survey.circuit += 1;
            } else if model::is_meant(whole) || text.contains(model::WRAPPER) {
                survey.model += 1;
            } else if paulis::is_row(line) {
                survey.paulis += 1;
            } else if starts_with_entry(line)
                // A bracket alone may open a list of anything.
                || (starts_literal(line, &ENTRIES) && !text.ends_with(['[', '(']))
            {
                survey.rows += 1;
            }
        }
        survey
    }
}

fn starts_with_entry(line: Line<'_>) -> bool {
    line.words().next().is_some_and(|word| ENTRIES.count_cells(&line.text[word.span]).is_some())
}

/// Whether a line is one of the [`GATES`] on some qubits, and no label such as `H = 1101`.
fn is_gate(line: &str) -> bool {
    let (name, rest) = line.split_once([' ', '(']).unwrap_or((line, ""));
    let targets = rest.split_once(')').map_or(rest, |(_, targets)| targets).trim();
    let is_qubit = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    GATES.contains(&name) && !targets.is_empty() && targets.split(' ').all(is_qubit)
}
