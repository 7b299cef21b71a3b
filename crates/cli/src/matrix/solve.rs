//! `flipsolve matrix solve`: one solution of `A·x = b`, the lightest, or all.

use std::ops::ControlFlow;

use flipsolve_io::{CostTable, Input};
use gf2::formats::Matrix;
use gf2::shard::Fingerprint;
use gf2::{Best, BitSlice, BitVec, Code, Error, Search, System};

use super::args::{Args, Solve};
use super::print::Printer;
use super::read_matrix;
use crate::exit::{Failure, Result, Status};
use crate::options::Options;
use crate::search::{self, Searcher};
use crate::shards::Job;
use crate::{report, streams};

pub(super) fn run(
    solve: &Solve,
    args: &Args,
    options: &Options,
    printer: &mut Printer,
) -> Result<Status> {
    let table = read_costs(solve, options)?;
    let ((a, b), memory) = (read_system(solve, args, options)?, options.memory());
    let unknowns = a.ncols();
    let costs = table.map(|table| table.for_unknowns(unknowns)).transpose()?;
    // A few bytes of a sparse file can ask for a line that no memory holds.
    memory.check(unknowns as u128)?;
    if solve.min_weight {
        let searcher = Searcher::new(options).enough(solve.enough);
        let system = || Fingerprint::new("lightest").matrix(&a).vector(&b);
        let problem = || Ok(costs.as_deref().into_iter().fold(system(), Fingerprint::costs));
        let job = solve.shards.job(searcher, options, problem)?;
        return lightest(&Code::new(a, memory)?, &b, costs.as_deref(), &job, printer);
    }
    let system = System::new(a, memory)?;
    let nullity = system.nullity();
    let solution = match system.solve(&b) {
        Err(Error::NoSolution { witness, .. }) => return no_solution(&witness, printer),
        solution => solution?,
    };
    if solve.all {
        for solution in system.solutions(&b)?.iter() {
            printer.solution(&solution, nullity, |json| json)?;
            printer.end_record()?;
        }
    } else {
        printer.solution(&solution, nullity, |json| json)?;
    }
    Ok(Status::Answered)
}

fn lightest(
    code: &Code,
    b: &BitVec,
    costs: Option<&[u32]>,
    job: &Job,
    printer: &mut Printer,
) -> Result<Status> {
    let work = |search: &Search| match decode(code, b.as_slice(), costs, *search) {
        Err(Error::NoSolution { witness, .. }) => Ok(Err(witness)),
        best => Ok(Ok(best?)),
    };
    let best = match job.run(work)? {
        ControlFlow::Break(status) => return Ok(status),
        ControlFlow::Continue(Err(witness)) => return no_solution(&witness, printer),
        ControlFlow::Continue(Ok(best)) => best,
    };
    print_best(&best, code, costs.is_some(), printer)?;
    search::shortfall(&best).inspect(|text| report::note(text));
    Ok(job.status(search::status(&best)))
}

pub(super) fn decode(
    code: &Code,
    b: BitSlice<'_>,
    costs: Option<&[u32]>,
    search: Search<'_>,
) -> Result<Best, Error> {
    code.decode(b, &costs.map_or(search, |costs| search.costs(costs)))
}

pub(super) fn print_best(
    best: &Best,
    code: &Code,
    has_costs: bool,
    printer: &mut Printer,
) -> Result<()> {
    printer.solution(best.value(), code.system().nullity(), |json| {
        json.field("weight", &best.weight())
            .optional("cost", has_costs.then(|| best.cost()))
            .field("lower_bound", &best.lower_bound())
            .field("optimal", &best.is_optimal())
    })
}

fn no_solution(witness: &BitVec, printer: &mut Printer) -> Result<Status> {
    let reason = contradiction(witness);
    printer.no_answer(&reason, |json| json.field("solvable", &false).vector("witness", witness))
}

pub(super) fn read_costs(solve: &Solve, options: &Options) -> Result<Option<CostTable>> {
    let costs = solve.costs.as_deref();
    costs.map(|costs| Ok(streams::open(Some(costs), options)?.costs()?)).transpose()
}

fn read_system(solve: &Solve, args: &Args, options: &Options) -> Result<(Matrix, BitVec)> {
    if solve.b.is_some() {
        let (a, b) = read_a_and_open_b(solve, args, options)?;
        return Ok(b.vector(a.nrows()).map(|b| (a, b))?);
    }
    let augmented = read_matrix(solve.a.as_deref(), args, options)?;
    augmented.try_split_last_column(options.memory())?.ok_or_else(|| {
        Failure::refused("the matrix has no last column to take for the right-hand side")
            .with_help("give the right-hand side as a second file")
    })
}

pub(super) fn read_a_and_open_b(
    solve: &Solve,
    args: &Args,
    options: &Options,
) -> Result<(Matrix, Input<'static>)> {
    let (a, b) = (solve.a.as_deref(), solve.b.as_deref());
    let a = read_matrix(a, args, options)?;
    Ok((a, streams::open(b, options)?.mod2(args.mod2)))
}

/// Names the equations of a witness, from 1.
fn contradiction(witness: &BitVec) -> String {
    /// As many as fit a line.
    const NAMED: usize = 8;
    let rows: Vec<_> = witness.iter_ones().take(NAMED).map(|row| (row + 1).to_string()).collect();
    let rows = rows.join(", ");
    match witness.count_ones() {
        1 => format!("no solution: row {rows} says 0 = 1"),
        ..=NAMED => format!("no solution: rows {rows} add up to 0 = 1"),
        all => format!("no solution: rows {rows} and {} more add up to 0 = 1", all - NAMED),
    }
}
