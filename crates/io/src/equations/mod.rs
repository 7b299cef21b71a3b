//! A system of equations in one input: [`written`] with names, or the rows of a matrix beside their
//! right-hand sides. Either may have whole numbers for values, which are solved for bit by bit.

mod written;

use std::io::{self, Write};

use gf2::formats::Matrix;
use gf2::{BitMatrix, BitSlice, BitVec, MemoryLimit, System};

use crate::cells::natural;
use crate::error::{Error, Result};
use crate::input::Input;
use crate::input::matrix::Opened;
use crate::network::{Names, shown};
use crate::shape::format::Format;
use crate::write::Writer;
use crate::write::json::Object;

/// The equations `A·x = b`, from [`Input::equations`].
///
/// ```
/// let written = flipsolve_io::Input::new("typed", &b"a ^ b = 13\nb = 4\n"[..]).equations(None)?;
/// let system = gf2::System::new(written.matrix, gf2::MemoryLimit::UNLIMITED)?;
/// let values = written.sides.solve(&system)?;
/// let mut out = flipsolve_io::Writer::new(Vec::new());
/// out.values(&values, written.names.as_ref())?;
/// assert_eq!(out.into_inner()?, b"a = 9\nb = 4\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Equations {
    /// `A`, with a row for each equation.
    pub matrix: Matrix,
    /// `b`.
    pub sides: Sides,
    /// The unknowns in order of appearance, if the equations were written with names.
    pub names: Option<Names>,
    /// The line of each equation, if they were.
    pub lines: Vec<usize>,
}

/// The right-hand sides of [`Equations`].
#[derive(Clone, Debug)]
pub struct Sides {
    /// Row j has bit j of each. There is at least one row.
    planes: BitMatrix,
}

impl Input<'_> {
    /// Reads equations such as `a ^ b = 13`, or else a matrix whose last column is the right-hand side.
    ///
    /// In separated rows, that column may hold whole numbers if `|` or `=` stands before it.
    pub fn equations(self, format: Option<Format>) -> Result<Equations> {
        let mut opened = self.open_matrix(format)?;
        if let Some(scanner) = opened.plain_text() {
            if scanner.starts_with_equation()? {
                return scanner.written_equations();
            }
            scanner.values = Some(Vec::new());
        }
        let (matrix, _) = opened.oriented()?;
        let Opened { file, memory, scanner, .. } = opened;
        let large = scanner.and_then(|scanner| scanner.values).unwrap_or_default();
        let too_large = |cause| Error::too_large(&file, None, &cause);
        let Some((matrix, last)) = matrix.try_split_last_column(memory).map_err(too_large)? else {
            let message = "the matrix has no last column to take for the right-hand side";
            return Err(Error::new(&file, None, message).with_help("give that as a second file"));
        };
        let width = natural::width(large.iter().map(|(_, value)| value)).max(1);
        let mut planes = BitMatrix::try_zeros(width, last.len(), memory).map_err(too_large)?;
        planes.set_row(0, &last).map_err(too_large)?;
        for (row, value) in large {
            (1..value.bits()).for_each(|bit| planes.set(bit as usize, row, value.bit(bit)));
        }
        Ok(Equations { matrix, sides: Sides { planes }, names: None, lines: Vec::new() })
    }
}

impl Sides {
    /// The right-hand side, if all its values are 0 or 1.
    pub fn bits(&self) -> Option<BitVec> {
        (self.planes.nrows() == 1).then(|| self.planes.row(0).to_vec())
    }

    /// One solution: a row for each unknown, with bit j of its value in column j.
    ///
    /// # Errors
    /// Those of [`System::solve`], for the lowest bit that has no solution.
    pub fn solve(&self, system: &System) -> Result<BitMatrix, gf2::Error> {
        let mut planes = BitMatrix::zeros(0, system.ncols());
        for (x, side) in system.solve_many(&self.planes)?.into_iter().zip(self.planes.rows()) {
            // Only a single solve gives a witness.
            planes.push_row(&x.map_or_else(|| system.solve(side), Ok)?)?;
        }
        planes.try_transpose(MemoryLimit::UNLIMITED)
    }
}

impl<W: Write> Writer<W> {
    /// Writes the values that [`Sides::solve`] gives: as lines `name = value`, or on one line.
    pub fn values(&mut self, values: &BitMatrix, names: Option<&Names>) -> io::Result<()> {
        let Some(names) = names else {
            return self.numbers(values, b" ", |_, _| Ok(())).and_then(|()| self.write_all(b"\n"));
        };
        self.numbers(values, b"\n", |out, index| write!(out, "{} = ", shown(&names.list[index])))?;
        self.write_all(b"\n")
    }

    /// Writes each row as a decimal number, after its `label`.
    fn numbers(
        &mut self,
        values: &BitMatrix,
        separator: &[u8],
        label: impl Fn(&mut Self, usize) -> io::Result<()>,
    ) -> io::Result<()> {
        values.rows().enumerate().try_for_each(|(index, value)| {
            self.write_all(if index == 0 { b"" } else { separator })?;
            label(self, index)?;
            self.number(value)
        })
    }

    fn number(&mut self, bits: BitSlice<'_>) -> io::Result<()> {
        match *bits.as_words() {
            [low] => write!(self, "{low}"),
            [low, high] => write!(self, "{}", u128::from(high) << 64 | u128::from(low)),
            _ => write!(self, "{}", natural::from_bits(bits)),
        }
    }
}

impl<W: Write> Object<'_, W> {
    /// The values that [`Sides::solve`] gives, as numbers of any length: by name, or in a list.
    pub fn values(self, key: &str, values: &BitMatrix, names: Option<&Names>) -> Self {
        self.entry(key, |out| {
            out.write_all(if names.is_some() { b"{" } else { b"[" })?;
            out.numbers(values, b",", |out, index| {
                let Some(names) = names else { return Ok(()) };
                serde_json::to_writer(&mut *out, names.list[index].as_str())?;
                out.write_all(b":")
            })?;
            out.write_all(if names.is_some() { b"}" } else { b"]" })
        })
    }
}
