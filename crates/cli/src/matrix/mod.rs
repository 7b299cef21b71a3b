//! `flipsolve matrix`: linear algebra on a matrix from a file.
//!
//! [`args`] declares the commands, and [`print`](mod@print) writes the answers. A sparse matrix stays
//! sparse unless the answer is a dense one of its own shape.

mod args;
mod batch;
mod distance;
mod print;
mod solve;
mod values;

use std::path::Path;

use gf2::formats::Matrix;
use gf2::{Error, MemoryLimit, System};

pub(crate) use self::args::Args;
use self::args::{Command, Input};
use self::print::Printer;
use crate::exit::{Failure, Result, Status};
use crate::options::Options;
use crate::report;
use crate::streams::{self, Output};

pub(crate) fn run(args: &Args, options: &Options, out: &mut Output) -> Result<Status> {
    let mut printer = Printer::new(args, options, out)?;
    let read = |input: &Input| read_matrix(input.file.as_deref(), args, options);
    match &args.command {
        Command::Rank(input) => rank(read(input)?, options.memory(), &mut printer),
        Command::Rref(input) => {
            let dense = read(input)?.try_into_dense(options.memory())?;
            printer.matrix(&dense.try_into_rref(options.memory())?)
        }
        Command::Kernel(input) => kernel(read(input)?, options.memory(), &mut printer),
        Command::Inverse(input) => inverse(read(input)?, options.memory(), &mut printer),
        Command::Solve(solve) => {
            streams::check_one_reader(&[
                ("A", solve.a.as_deref().or(Some("-".as_ref()))),
                ("B", solve.b.as_deref()),
                ("--costs", solve.costs.as_deref()),
                ("--merge", solve.shards.records()),
            ])?;
            let run = if solve.batch { batch::run } else { solve::run };
            run(solve, args, options, &mut printer)
        }
        Command::Distance(distance) => distance::run(distance, args, options, &mut printer),
    }
}

fn read_matrix(file: Option<&Path>, args: &Args, options: &Options) -> Result<Matrix> {
    Ok(open_matrix(file, args, options)?.matrix(args.format)?.0)
}

fn open_matrix(
    file: Option<&Path>,
    args: &Args,
    options: &Options,
) -> Result<flipsolve_io::Input<'static>> {
    if args.cols.is_some() && !args.has_open_width() {
        return Err(Failure::refused("--cols goes with --format integers or --format positions"));
    }
    Ok(streams::open(file, options)?.mod2(args.mod2).transpose(args.transpose).cols(args.cols))
}

fn rank(matrix: Matrix, memory: MemoryLimit, printer: &mut Printer) -> Result<Status> {
    let (nrows, ncols) = (matrix.nrows(), matrix.ncols());
    let rank = System::new(matrix, memory)?.rank();
    printer.value(rank, |json| {
        json.field("rows", &nrows).field("cols", &ncols).field("rank", &rank)
    })?;
    Ok(Status::Answered)
}

fn kernel(matrix: Matrix, memory: MemoryLimit, printer: &mut Printer) -> Result<Status> {
    let basis = System::new(matrix, memory)?.null_space()?;
    if basis.nrows() == 0 {
        report::note("the null space holds only the zero vector, so its basis is empty");
    }
    printer.matrix(&basis)
}

fn inverse(matrix: Matrix, memory: MemoryLimit, printer: &mut Printer) -> Result<Status> {
    let (size, ncols) = (matrix.nrows(), matrix.ncols());
    if size != ncols {
        let message = format!("only a square matrix has an inverse, and this is {size}x{ncols}");
        return Err(Failure::refused(message));
    }
    let rank = match matrix.try_into_inverse(memory) {
        Err(Error::Singular { rank, .. }) => rank,
        inverse => return printer.matrix(&inverse?),
    };
    printer.no_answer(
        &format!("the matrix has no inverse: it is {size}x{size}, and its rank is {rank}"),
        |json| json.field("matrix", &()).field("rank", &rank),
    )
}
