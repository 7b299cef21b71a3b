//! The arguments of `flipsolve matrix`.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Subcommand, ValueEnum};
use flipsolve_io::Format;

use crate::shards::{self, SHARDED};

const AFTER_HELP: &str = "\
Formats, recognised by content:
  plain  Rows of 0 and 1: spaced or not, CSV, JSON, or as numpy, MATLAB and Sage print them. Two
         integers on the first line are ROWS COLS, unless both are 0 or 1
  mtx    MatrixMarket: a matrix or a vector; coordinate or array; any symmetry but hermitian.
         Whole values and repeated entries add mod 2
  alist  Columns first, padded with zeros or not. --transpose reads one that has its rows first
  sms    LinBox's: ROWS COLS M, entries from 1, then 0 0 0
  qc     The shifts of a quasi-cyclic matrix; recognised by the name .qc alone
Only if named: integers, each a row whose column j is its bit j; positions, lists of a row's ones.
numpy's .npy and .npz are read too, and gzip around anything.

Examples:
  flipsolve matrix rank samples/hamming.alist
  flipsolve matrix kernel samples/petersen.mtx --output-format mtx
  flipsolve matrix solve samples/equations.csv --min-weight
  flipsolve matrix distance samples/golay.txt --generator --json";

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct Args {
    #[command(subcommand)]
    pub(super) command: Command,

    /// The format of the matrix [default: recognised by content]
    ///
    /// `flipsolve matrix --help` describes each.
    #[arg(long, global = true, value_parser = format_parser(), ignore_case = true)]
    pub(super) format: Option<Format>,

    /// The width of a matrix of integers or positions [default: up to its last one]
    #[arg(long, global = true, value_name = "N", hide_short_help = true)]
    pub(super) cols: Option<usize>,

    /// Accept any whole numbers, and take them mod 2
    #[arg(long, global = true, hide_short_help = true)]
    pub(super) mod2: bool,

    /// Exchange the rows and the columns of the matrix as it is read
    #[arg(long, global = true, hide_short_help = true)]
    pub(super) transpose: bool,

    /// How a matrix or a solution is printed [default: plain]
    #[arg(long, global = true, value_enum, ignore_case = true, value_name = "FORMAT")]
    #[arg(hide_short_help = true)]
    pub(super) output_format: Option<OutputFormat>,

    /// Print the answer as a JSON object
    #[arg(long, global = true)]
    pub(super) json: bool,
}

impl Args {
    /// Whether the format leaves out any zero columns at the end.
    pub(super) fn has_open_width(&self) -> bool {
        matches!(self.format, Some(Format::Integers | Format::Positions))
    }
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Print the rank
    #[command(after_help = "JSON keys: rows, cols, rank")]
    Rank(Input),
    /// Print the reduced row echelon form, with its zero rows
    #[command(after_help = "JSON keys: rows, cols, matrix")]
    Rref(Input),
    /// Print a basis of the null space, a vector a row
    #[command(after_help = "JSON keys: rows, cols, matrix")]
    Kernel(Input),
    /// Print the inverse; exit 1 if the matrix is singular
    #[command(after_help = "JSON keys: rows, cols, matrix; if singular, matrix (null) and rank")]
    Inverse(Input),
    /// Print an x with A·x = B; exit 1 if there is none
    #[command(after_help = "\
Without B, A may also be lines such as `a ^ b = 13`, or rows such as `1 1 0 | 13`. Then the unknowns
are whole numbers, added by XOR, and JSON names those that are undetermined.

JSON keys: solvable, solution, nullity; with --min-weight also weight, lower_bound, optimal,
and with --costs also cost. With --batch, there is an object for each right-hand side.
Without a solution: solvable, and a witness that marks equations which add up to 0 = 1.

Examples:
  flipsolve matrix solve samples/equations.csv --min-weight
  echo 'a ^ b = 13, b = 4' | flipsolve matrix solve")]
    Solve(Solve),
    /// Print the distance of a classical code, a quantum code or a circuit
    #[command(after_help = "\
FILE is one of these, recognised by content:
  a matrix       Parity checks. Alone they give the classical distance, the least weight of any non-zero
                 word. On one matrix of a quantum code that is often a stabilizer: add --css
  Pauli strings  A line each, such as -XZZX_: a stabilizer code
  a detector error model, from `stim analyze_errors`: the fewest errors that flip an observable unseen

A code of dimension 0 prints `none`. A search that ends before its proof prints LOWER..BEST, the
range in which the distance lies, and exits 3. A word that reaches --enough prints its weight.

JSON keys: length, dimension, distance, word, lower_bound, optimal. For a quantum code, dimension counts
the logical qubits. With --css, distances and lower_bounds have both sides, first for the words that pass
FILE. For Pauli operators, word is a Pauli string; for a model, it has an entry for each error.

Examples:
  flipsolve matrix distance samples/golay.txt --generator
  flipsolve matrix distance samples/hamming.alist --css samples/hamming.alist
  flipsolve matrix distance samples/chain.dem")]
    Distance(Distance),
}

#[derive(clap::Args)]
#[command(mut_group(SHARDED, |group| group.conflicts_with("enough")))]
pub(super) struct Distance {
    #[command(flatten)]
    pub(super) input: Input,

    /// The rows span the code, and may be dependent or zero
    #[arg(long)]
    pub(super) generator: bool,

    /// The CSS code's other check matrix: print the least weight of a logical operator
    ///
    /// That is a word which passes one matrix, and is no sum of the other's rows.
    #[arg(long, value_name = "HZ", conflicts_with = "generator")]
    pub(super) css: Option<PathBuf>,

    /// Each row is a Pauli operator: its X half, then its Z half. Also reads QDistRnd's complex MatrixMarket
    #[arg(long, conflicts_with_all = ["generator", "css"])]
    pub(super) stabilizer: bool,

    /// The Pauli operators, or the rows of both matrices, are gauge generators: print the dressed distance
    #[arg(long, conflicts_with = "generator")]
    pub(super) gauge: bool,

    /// Print the fewest columns that pass every check and fail a row of L
    #[arg(long, value_name = "L", conflicts_with_all = ["generator", "css", "stabilizer", "gauge"])]
    pub(super) observables: Option<PathBuf>,

    /// Stop at the first word of weight W or less, proven or not
    #[arg(long, value_name = "W")]
    pub(super) enough: Option<u64>,

    #[command(flatten)]
    pub(super) shards: shards::Args,
}

#[derive(clap::Args)]
pub(super) struct Input {
    /// The matrix [default: standard input]
    pub(super) file: Option<PathBuf>,
}

#[derive(clap::Args)]
#[command(mut_group(SHARDED, |group| group.requires("min_weight").conflicts_with_all(["enough", "all", "batch"])))]
pub(super) struct Solve {
    /// The matrix [default: standard input]
    pub(super) a: Option<PathBuf>,

    /// The right-hand side: one row or one column, in any format [default: the last column of A]
    pub(super) b: Option<PathBuf>,

    /// Print the solution with the fewest ones; of several, the first in reading order
    #[arg(long)]
    pub(super) min_weight: bool,

    /// With --min-weight, a number for each unknown, also negative; the least total wins, and JSON gains cost
    #[arg(long, value_name = "FILE", requires = "min_weight")]
    pub(super) costs: Option<PathBuf>,

    /// With --min-weight, stop at the first solution of weight or cost W or less, proven or not
    #[arg(long, value_name = "W", requires = "min_weight", allow_negative_numbers = true)]
    pub(super) enough: Option<f64>,

    /// Print every solution, a line each (in JSON, an object a line)
    #[arg(long, conflicts_with = "min_weight")]
    pub(super) all: bool,

    /// Each row of B is a right-hand side: print a line for each, or IMPOSSIBLE
    #[arg(long, requires = "b", conflicts_with = "all")]
    pub(super) batch: bool,

    #[command(flatten)]
    pub(super) shards: shards::Args,
}

fn format_parser() -> impl TypedValueParser<Value = Format> {
    let names = PossibleValuesParser::new(Format::NAMED.map(|(name, _)| name));
    names.try_map(|name| Format::named(&name).ok_or("unknown"))
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum OutputFormat {
    /// Unspaced rows of 0 and 1
    Plain,
    /// MatrixMarket coordinates; a solution is one column
    Mtx,
    /// The same with a value for each entry, as QDistRnd and galois need
    MtxInteger,
}
