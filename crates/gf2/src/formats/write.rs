//! Writing either kind of matrix as MatrixMarket or alist, from the positions of its ones.

use std::io::{self, BufWriter, ErrorKind, Write};
use std::iter::repeat;

use crate::bits::BitMatrix;
use crate::error::Error;
use crate::memory::MemoryLimit;
use crate::sparse::matrix::SparseMatrix;

impl BitMatrix {
    /// Writes a MatrixMarket file of the kind `coordinate pattern general`, buffered.
    ///
    /// ```
    /// let mut file = Vec::new();
    /// gf2::BitMatrix::identity(2).write_matrix_market(&mut file)?;
    /// assert_eq!(file, b"%%MatrixMarket matrix coordinate pattern general\n2 2 2\n1 1\n2 2\n");
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn write_matrix_market(&self, output: impl Write) -> io::Result<()> {
        let sizes = [self.nrows(), self.ncols(), self.count_ones()];
        matrix_market(output, sizes, self.entries(), false)
    }

    /// Writes a MatrixMarket file of the kind `coordinate integer general`, for programs that take
    /// no `pattern`.
    pub fn write_matrix_market_integer(&self, output: impl Write) -> io::Result<()> {
        let sizes = [self.nrows(), self.ncols(), self.count_ones()];
        matrix_market(output, sizes, self.entries(), true)
    }

    /// Writes an alist file, columns first and padded with zeros, buffered.
    ///
    /// # Errors
    /// Those of `output`, and [`ErrorKind::OutOfMemory`] if there is no room for the transpose.
    pub fn write_alist(&self, output: impl Write) -> io::Result<()> {
        let transposed = self.try_transpose(MemoryLimit::UNLIMITED).map_err(out_of_memory)?;
        alist(output, [&transposed, self].map(|half| half.rows().map(|row| row.iter_ones())))
    }
}

impl SparseMatrix {
    /// As [`BitMatrix::write_matrix_market`].
    pub fn write_matrix_market(&self, output: impl Write) -> io::Result<()> {
        let sizes = [self.nrows(), self.ncols(), self.count_ones()];
        matrix_market(output, sizes, self.entries(), false)
    }

    /// As [`BitMatrix::write_matrix_market_integer`].
    pub fn write_matrix_market_integer(&self, output: impl Write) -> io::Result<()> {
        let sizes = [self.nrows(), self.ncols(), self.count_ones()];
        matrix_market(output, sizes, self.entries(), true)
    }

    /// As [`BitMatrix::write_alist`].
    pub fn write_alist(&self, output: impl Write) -> io::Result<()> {
        let transposed = self.try_transpose(MemoryLimit::UNLIMITED).map_err(out_of_memory)?;
        let halves = [&transposed, self];
        alist(output, halves.map(|half| (0..half.nrows()).map(|row| half.row_ones(row))))
    }
}

fn out_of_memory(error: Error) -> io::Error {
    io::Error::new(ErrorKind::OutOfMemory, error)
}

fn matrix_market(
    output: impl Write,
    sizes: [usize; 3],
    mut ones: impl Iterator<Item = (usize, usize)>,
    has_values: bool,
) -> io::Result<()> {
    let mut output = BufWriter::new(output);
    let (field, words) = if has_values { ("integer", 3) } else { ("pattern", 2) };
    writeln!(output, "%%MatrixMarket matrix coordinate {field} general")?;
    line(&mut output, sizes)?;
    ones.try_for_each(|(row, col)| {
        line(&mut output, [row + 1, col + 1, 1].into_iter().take(words))
    })?;
    output.flush()
}

/// `halves` are the lists of the columns and of the rows.
fn alist(
    output: impl Write,
    halves: [impl ExactSizeIterator<Item = impl Iterator<Item = usize>> + Clone; 2],
) -> io::Result<()> {
    let mut output = BufWriter::new(output);
    let weights = halves.clone().map(|lists| lists.map(Iterator::count));
    let widths = weights.clone().map(|weights| weights.max().unwrap_or(0));
    line(&mut output, halves.iter().map(ExactSizeIterator::len))?;
    line(&mut output, widths)?;
    weights.into_iter().try_for_each(|weights| line(&mut output, weights))?;
    for (lists, width) in halves.into_iter().zip(widths) {
        for list in lists {
            line(&mut output, list.map(|index| index + 1).chain(repeat(0)).take(width))?;
        }
    }
    output.flush()
}

/// A line of numbers. The formatting machinery would take most of the time.
fn line(output: &mut impl Write, numbers: impl IntoIterator<Item = usize>) -> io::Result<()> {
    for (index, mut number) in numbers.into_iter().enumerate() {
        let mut text = [b' '; 21];
        let mut start = text.len();
        while number > 0 || start == text.len() {
            start -= 1;
            text[start] = b'0' + (number % 10) as u8;
            number /= 10;
        }
        output.write_all(&text[start - usize::from(index > 0)..])?;
    }
    output.write_all(b"\n")
}
