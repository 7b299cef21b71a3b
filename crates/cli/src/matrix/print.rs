//! An answer as plain rows, MatrixMarket or JSON.

use std::fmt::Display;
use std::io::Write;

use flipsolve_io::Names;
use gf2::{BitMatrix, BitVec, SparseMatrix};

use super::args::{Args, Command, OutputFormat, Solve};
use crate::exit::{Failure, Result, Status};
use crate::options::Options;
use crate::report;
use crate::streams::{self, Output, Stdout};

type Object<'a> = flipsolve_io::Object<'a, Stdout>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Plain,
    MatrixMarket { has_values: bool },
    Json,
}

pub(super) struct Printer<'a> {
    out: &'a mut Output,
    style: Style,
    options: Options,
    /// The unknowns and the line of each equation, if they were written with names.
    pub(super) names: Option<Names>,
    pub(super) lines: Vec<usize>,
}

impl<'a> Printer<'a> {
    /// Fails if the command's answer cannot be given in the style asked for.
    pub(super) fn new(args: &Args, options: &Options, out: &'a mut Output) -> Result<Self> {
        let has_values = args.output_format == Some(OutputFormat::MtxInteger);
        let is_mtx = has_values || args.output_format == Some(OutputFormat::Mtx);
        let conflict = match args.command {
            _ if args.json => Some("--json"),
            Command::Rank(_) | Command::Distance(_) => Some("a command that prints a number"),
            Command::Solve(Solve { all: true, .. }) => Some("--all"),
            Command::Solve(Solve { batch: true, .. }) => Some("--batch"),
            _ => None,
        };
        let style = match conflict {
            Some(other) if is_mtx => {
                return Err(Failure::refused(format!(
                    "--output-format mtx cannot go with {other}"
                )));
            }
            _ if is_mtx => Style::MatrixMarket { has_values },
            _ if args.json => Style::Json,
            _ => Style::Plain,
        };
        Ok(Self { out, style, options: *options, names: None, lines: Vec::new() })
    }

    /// An answer that is one word, or these fields in JSON.
    pub(super) fn value(
        &mut self,
        word: impl Display,
        fields: impl FnOnce(Object) -> Object,
    ) -> Result<()> {
        if self.style == Style::Json { self.object(fields) } else { Ok(self.out.line(word)?) }
    }

    pub(super) fn matrix(&mut self, matrix: &BitMatrix) -> Result<Status> {
        let (nrows, ncols) = (matrix.nrows(), matrix.ncols());
        if ncols == 0 && !matches!(self.style, Style::MatrixMarket { .. }) {
            // Rows of no width are free to store but not to print: each counts as a word.
            self.options.memory().check(8 * nrows as u128)?;
        }
        match self.style {
            Style::Plain => self.out.matrix(matrix)?,
            Style::MatrixMarket { has_values: false } => {
                matrix.write_matrix_market(&mut self.out)?
            }
            Style::MatrixMarket { has_values: true } => {
                matrix.write_matrix_market_integer(&mut self.out)?
            }
            Style::Json => self.object(|json| {
                json.field("rows", &nrows).field("cols", &ncols).matrix("matrix", matrix)
            })?,
        }
        Ok(Status::Answered)
    }

    /// A solution. JSON has the fields `more` too.
    pub(super) fn solution(
        &mut self,
        x: &BitVec,
        nullity: usize,
        more: impl FnOnce(Object) -> Object,
    ) -> Result<()> {
        if let Some(names) = self.names.take() {
            let column = BitMatrix::from_fn(x.len(), 1, |row, _| x.get(row));
            let printed = self.values(&column, Some(&names), nullity, more);
            self.names = Some(names);
            return printed;
        }
        match self.style {
            Style::Plain => Ok(self.out.row(x)?),
            Style::MatrixMarket { has_values } => {
                let ones = x.iter_ones().map(|row| (row, 0));
                let column =
                    SparseMatrix::try_from_entries(x.len(), 1, ones, self.options.memory())?;
                Ok(if has_values {
                    column.write_matrix_market_integer(&mut self.out)
                } else {
                    column.write_matrix_market(&mut self.out)
                }?)
            }
            Style::Json => self.object(|json| {
                more(json.field("solvable", &true).vector("solution", x).field("nullity", &nullity))
            }),
        }
    }

    /// A solution that has a row of bits for each unknown.
    pub(super) fn values(
        &mut self,
        values: &BitMatrix,
        names: Option<&Names>,
        nullity: usize,
        more: impl FnOnce(Object) -> Object,
    ) -> Result<()> {
        match self.style {
            Style::Plain => Ok(self.out.values(values, names)?),
            Style::MatrixMarket { .. } => {
                Err(Failure::refused("--output-format mtx has no room for names or whole numbers"))
            }
            Style::Json => self.object(|json| {
                more(
                    json.field("solvable", &true)
                        .values("solution", values, names)
                        .field("nullity", &nullity),
                )
            }),
        }
    }

    /// Puts a blank line between two solutions, if each takes several lines.
    pub(super) fn part_solutions(&mut self) -> Result<()> {
        if self.style == Style::Plain && self.names.is_some() {
            self.out.line("")?;
        }
        Ok(())
    }

    /// Stands for a solution in a batch. Only JSON asks for the `witness`.
    pub(super) fn impossible(&mut self, witness: impl FnOnce() -> Result<BitVec>) -> Result<()> {
        if self.style != Style::Json {
            return Ok(self.out.line("IMPOSSIBLE")?);
        }
        let witness = witness()?;
        self.object(|json| json.field("solvable", &false).vector("witness", &witness))
    }

    pub(super) fn flush(&mut self) -> Result<()> {
        Ok(self.out.flush()?)
    }

    /// Lets a signal end the output here, between two of many answers.
    pub(super) fn end_record(&mut self) -> Result<()> {
        Ok(streams::end_record(self.out)?)
    }

    /// Says why there is no answer. Only JSON has anything for standard output.
    pub(super) fn no_answer(
        &mut self,
        reason: &str,
        fields: impl FnOnce(Object) -> Object,
    ) -> Result<Status> {
        if self.style != Style::Json {
            return Err(Failure::new(Status::NoSolution, reason));
        }
        report::note(reason);
        self.object(fields).map(|()| Status::NoSolution)
    }

    fn object(&mut self, fields: impl FnOnce(Object) -> Object) -> Result<()> {
        Ok(fields(self.out.object()).end()?)
    }
}
