//! The command line: which cases to run, who takes part, and for how long.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Parser;

use crate::contestants::Library;
use crate::m4ri::Release;
use crate::problem::{Operation, Shape};
use crate::race::Plan;

const SHAPES: [(usize, usize); 6] =
    [(64, 64), (256, 256), (1024, 1024), (4096, 4096), (4096, 8192), (16384, 16384)];

/// Rows that end mid-word, and shapes that are not square, show a faulty conversion.
const SMOKE_SHAPES: [(usize, usize); 4] = [(64, 64), (131, 131), (70, 200), (200, 70)];

/// Measures gf2 against M4RI and the other Rust crates, and checks that their results agree.
#[derive(Parser)]
pub struct Options {
    /// What to measure
    #[arg(short, long, value_delimiter = ',', default_value = "rref,rref-half,product")]
    pub operations: Vec<Operation>,

    /// Each N or ROWSxCOLS; the product takes only the square ones
    /// [default: 64,256,1024,4096,4096x8192,16384]
    #[arg(short, long, value_delimiter = ',')]
    sizes: Vec<Shape>,

    /// Who takes part: avx512, gfni, avx2, portable, m4ri, bitgauss, binar, other-gf2 [default: all]
    #[arg(short, long, value_delimiter = ',', value_name = "NAMES")]
    with: Vec<String>,

    /// M4RI's shared library; of several, the fastest counts in each case
    #[arg(long, value_delimiter = ',', value_name = "FILES", default_value = "libm4ri.so")]
    #[arg(value_parser = Release::load)]
    m4ri: Vec<&'static Release>,

    /// The fewest rounds for a case
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,

    /// The least time to spend on a case
    #[arg(long, default_value = "1", value_parser = parse_seconds)]
    seconds: Duration,

    /// Skip a rival crate where one call is expected to take longer than this
    #[arg(long, default_value = "5", value_parser = parse_seconds, value_name = "SECONDS")]
    skip_over: Duration,

    /// Also write the times and speed-ups to this file
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,

    /// One round at tiny sizes, to check the results; the times mean nothing
    #[arg(long, conflicts_with_all = ["rounds", "seconds"])]
    smoke: bool,
}

impl Options {
    /// The chosen libraries, in the order of the tables' columns.
    pub fn libraries(&self) -> Result<Vec<Library>> {
        let releases = &*self.m4ri.clone().leak();
        let known: Vec<&str> = Library::all(releases).map(Library::name).collect();
        for name in &self.with {
            ensure!(
                known.contains(&name.as_str()),
                "no contestant {name:?} on this CPU; choose from {}",
                known.join(", ")
            );
        }
        let is_chosen = |name| self.with.is_empty() || self.with.iter().any(|with| with == name);
        Ok(Library::all(releases).filter(|library| is_chosen(library.name())).collect())
    }

    /// The chosen shapes that `operation` is measured at.
    pub fn shapes(&self, operation: Operation) -> Vec<Shape> {
        let mut shapes = self.sizes.clone();
        if shapes.is_empty() {
            let defaults: &[_] = if self.smoke { &SMOKE_SHAPES } else { &SHAPES };
            shapes.extend(defaults.iter().map(|&(nrows, ncols)| Shape { nrows, ncols }));
        }
        shapes.retain(|shape| operation != Operation::Product || shape.is_square());
        shapes
    }

    pub fn plan(&self) -> Plan {
        let (rounds, duration) =
            if self.smoke { (1, Duration::ZERO) } else { (self.rounds, self.seconds) };
        Plan { rounds, duration, skip_over: self.skip_over }
    }
}

fn parse_seconds(text: &str) -> Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}
