//! The figures as Markdown tables, a size to a row, and as CSV, a timing to a line.

use std::io::{self, Write};

use clap::ValueEnum;

use crate::contestants::Library;
use crate::problem::{Operation, Shape};
use crate::race::Timing;

/// The timings of one operation.
pub struct Table<'a> {
    operation: Operation,
    libraries: &'a [Library],
    rows: Vec<(Shape, Vec<Option<Cell>>)>,
}

struct Cell {
    timing: Timing,
    /// Over M4RI, if that took part.
    speed_up: Option<f64>,
}

impl<'a> Table<'a> {
    pub fn new(operation: Operation, libraries: &'a [Library]) -> Self {
        Self { operation, libraries, rows: Vec::new() }
    }

    /// Adds a row: a timing for each library, or `None` where it was skipped.
    pub fn push(&mut self, shape: Shape, timings: Vec<Option<Timing>>) {
        let m4ri = self.libraries.iter().position(|library| library.is_m4ri());
        let baseline = m4ri.and_then(|column| timings[column]);
        let cell = |timing: Timing| Cell {
            timing,
            speed_up: baseline.map(|baseline| baseline.time.div_duration_f64(timing.time)),
        };
        self.rows.push((shape, timings.into_iter().map(|timing| timing.map(cell)).collect()));
    }

    /// Writes the times, and then the speed-ups if M4RI and another took part.
    pub fn write_markdown(&self, out: &mut impl Write) -> io::Result<()> {
        if self.rows.is_empty() {
            return writeln!(out, "{}: none of the sizes is square.\n", self.operation);
        }
        self.write_figures(out, "time", true, |cell| show_timing(cell.timing))?;
        if self.libraries.len() > 1 && self.libraries.iter().any(|library| library.is_m4ri()) {
            self.write_figures(out, "speed-up over M4RI", false, |cell| {
                cell.speed_up.map(|ratio| rounded(ratio, 2) + "×").unwrap_or_default()
            })?;
        }
        Ok(())
    }

    fn write_figures(
        &self,
        out: &mut impl Write,
        figure: &str,
        with_m4ri: bool,
        show: impl Fn(&Cell) -> String,
    ) -> io::Result<()> {
        let line = |text: &dyn Fn(usize) -> String| -> String {
            let columns =
                (0..self.libraries.len()).filter(|&i| with_m4ri || !self.libraries[i].is_m4ri());
            columns.map(|column| text(column) + "|").collect()
        };
        writeln!(out, "{}: {figure}\n", self.operation)?;
        writeln!(out, "| Size |{}", line(&|column| format!(" {} ", self.libraries[column])))?;
        writeln!(out, "|---|{}", line(&|_| "---:".into()))?;
        for (shape, cells) in &self.rows {
            let text = |column: usize| cells[column].as_ref().map_or("skipped".into(), &show);
            writeln!(out, "| {shape} |{}", line(&|column| format!(" {} ", text(column))))?;
        }
        writeln!(out)
    }
}

/// Writes every timing; a library that was skipped has no line.
pub fn write_csv(tables: &[Table], out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "operation,rows,columns,library,algorithm,seconds,speed_up")?;
    for table in tables {
        let operation = table.operation.to_possible_value().expect("no operation is hidden");
        for (Shape { nrows, ncols }, cells) in &table.rows {
            for (library, cell) in table.libraries.iter().zip(cells) {
                let Some(Cell { timing, speed_up }) = cell else { continue };
                writeln!(
                    out,
                    "{},{nrows},{ncols},{},{},{:.9},{}",
                    operation.get_name(),
                    library.name(),
                    timing.algorithm.unwrap_or_default(),
                    timing.time.as_secs_f64(),
                    speed_up.map(|ratio| rounded(ratio, 4)).unwrap_or_default(),
                )?;
            }
        }
    }
    Ok(())
}

fn show_timing(Timing { time, algorithm }: Timing) -> String {
    let (unit, nanoseconds) = match time.as_nanos() {
        ..1_000_000 => ("µs", 1e3),
        1_000_000..1_000_000_000 => ("ms", 1e6),
        _ => ("s", 1e9),
    };
    let value = rounded(time.as_nanos() as f64 / nanoseconds, 3);
    match algorithm {
        Some(algorithm) => format!("{value} {unit} ({algorithm})"),
        None => format!("{value} {unit}"),
    }
}

/// A positive number with as many decimals as give it this many significant figures.
fn rounded(value: f64, figures: u8) -> String {
    let decimals = (f64::from(figures) - 1.0 - value.log10().floor()).clamp(0.0, 9.0) as usize;
    format!("{value:.decimals$}")
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn speed_ups_are_over_m4ri_and_skips_are_shown() {
        let timing = |micros, algorithm| Timing { time: Duration::from_micros(micros), algorithm };
        let mut table = Table::new(
            Operation::RrefHalf,
            &[Library::M4ri(&[]), Library::Bitgauss, Library::Binar],
        );
        let timings = vec![Some(timing(1500, Some("PLUQ"))), None, Some(timing(600, None))];
        table.push(Shape { nrows: 10, ncols: 20 }, timings);

        let (mut markdown, mut csv) = (Vec::new(), Vec::new());
        table.write_markdown(&mut markdown).unwrap();
        write_csv(&[table], &mut csv).unwrap();
        let [markdown, csv] = [markdown, csv].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(markdown.contains("| 10×20 | 1.50 ms (PLUQ) | skipped | 600 µs |\n"), "{markdown}");
        assert!(markdown.contains("| 10×20 | skipped | 2.5× |\n"), "{markdown}");
        assert!(csv.ends_with(",1.000\nrref-half,10,20,binar,,0.000600000,2.500\n"), "{csv}");
    }
}
