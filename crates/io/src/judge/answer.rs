//! An answer, and how each judge wants it written.

use std::fmt::Display;
use std::io::{self, Write};

use gf2::{BitMatrix, BitVec};
use num_bigint::BigUint;
use puzzles::Board;
use puzzles::fliptile::Route;

use super::moves::Moves;
use crate::write::Writer;

/// The proven answer to an [`Instance`](super::Instance).
#[derive(Clone, Debug)]
pub struct Answer {
    pub(super) value: Value,
    pub(super) route: Option<Route>,
    /// `None` if they were not asked for or the problem has none, and `Some(None)` if none win.
    pub(super) moves: Option<Option<Moves>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Value {
    Number(usize),
    /// The judge's word for there being no answer.
    Impossible(&'static str),
    Presses(Board),
    /// The presses for each 5×6 grid, end to end.
    FiveBySix(BitVec),
    /// For each case, the binary logarithm of its number of solutions, if it has any.
    Nullities(Vec<Option<usize>>),
    Matrix(BitMatrix),
    /// A solution, and a basis of the null space.
    Solutions(BitVec, BitMatrix),
}

impl Answer {
    /// Whether the two are written alike, whichever routes led to them.
    pub fn agrees_with(&self, other: &Self) -> bool {
        self.value == other.value
    }

    /// The algorithm that answered, if the problem is Lights Out on a grid.
    pub fn route(&self) -> Option<Route> {
        self.route
    }

    /// Whether the judge's word for there being no solution is any part of it.
    pub(super) fn is_impossible(&self) -> bool {
        match &self.value {
            Value::Nullities(cases) => cases.contains(&None),
            value => matches!(value, Value::Impossible(_)),
        }
    }

    /// Writes a JSON object: `answer` is the judge's text. After
    /// [`solve_with_moves`](super::Instance::solve_with_moves), one board of a classic game also has
    /// `moves`: a list of objects with a `row`, a `col` or both, from 1, or `null` if none win.
    pub fn write_json(&self, out: &mut Writer<impl Write>) -> io::Result<()> {
        let answer = format_args!("{self}");
        out.object().field("answer", &answer).optional("moves", self.moves.as_ref()).end()
    }

    /// Writes it in the judge's format.
    pub fn write(&self, out: &mut Writer<impl Write>) -> io::Result<()> {
        match &self.value {
            Value::Number(number) => out.line(number),
            Value::Impossible(word) => out.line(word),
            Value::Presses(presses) => {
                (0..presses.nrows()).try_for_each(|row| out.spaced_row(&presses.row(row)))
            }
            Value::FiveBySix(presses) => (0..presses.len() / 6).try_for_each(|row| {
                if row % 5 == 0 {
                    out.line(format_args!("PUZZLE #{}", row / 5 + 1))?;
                }
                out.spaced_row(&presses.subvector(6 * row..6 * (row + 1)))
            }),
            Value::Nullities(nullities) => nullities.iter().try_for_each(|nullity| match nullity {
                Some(power) => out.line(BigUint::from(1_u8) << power),
                None => out.line("Oh,it's impossible~!!"),
            }),
            Value::Matrix(matrix) => out.matrix(matrix),
            Value::Solutions(solution, null_space) => {
                out.line(null_space.nrows())?;
                out.row(solution)?;
                out.matrix(null_space)
            }
        }
    }
}

/// The judge's text, without its last line end.
impl Display for Answer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut out = Writer::new(Vec::new());
        let text =
            self.write(&mut out).and_then(|()| out.into_inner()).map_err(|_| std::fmt::Error)?;
        f.write_str(&String::from_utf8_lossy(text.strip_suffix(b"\n").unwrap_or(&text)))
    }
}
