//! `flipsolve matrix solve`: one solution of `A·x = b`, the lightest, or all.

use std::ops::ControlFlow;

use flipsolve_io::Input;
use gf2::formats::Matrix;
use gf2::shard::Fingerprint;
use gf2::{Best, BitSlice, BitVec, Code, Error, RealCosts, Search, System};

use super::args::{Args, Solve};
use super::print::Printer;
use super::{open_matrix, read_matrix, values};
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
    let prices = open_costs(solve, options)?;
    let (a, b) = if solve.b.is_some() {
        let (a, b) = read_a_and_open_b(solve, args, options)?;
        b.vector(a.nrows()).map(|b| (a, b))?
    } else {
        let input = open_matrix(solve.a.as_deref(), args, options)?;
        let mut equations = input.equations(args.format)?;
        printer.lines = std::mem::take(&mut equations.lines);
        let is_plain = equations.names.is_none() || solve.min_weight || solve.all;
        let Some(b) = equations.sides.bits().filter(|_| is_plain) else {
            return values::run(equations, solve, options, printer);
        };
        printer.names = equations.names;
        (equations.matrix, b)
    };
    let (unknowns, memory) = (a.ncols(), options.memory());
    let costs = prices.map(|input| match &printer.names {
        Some(names) => input.named_costs(names, true),
        None => input.costs()?.for_unknowns(unknowns),
    });
    let costs = costs.transpose()?;
    // A few bytes of a sparse file can ask for a line that no memory holds.
    memory.check(unknowns as u128)?;
    if solve.min_weight {
        let searcher = searcher(solve, costs.as_ref(), options)?;
        let system = || Fingerprint::new("lightest").matrix(&a).vector(&b);
        let priced = |system: Fingerprint, costs: &RealCosts| match costs.negative() {
            signs if signs.is_zero() => system.costs(costs.sizes()),
            signs => system.costs(costs.sizes()).vector(signs),
        };
        let problem = || Ok(costs.iter().fold(system(), priced));
        let job = solve.shards.job(searcher, options, problem)?;
        return lightest(&Code::new(a, memory)?, &b, costs.as_ref(), &job, printer);
    }
    let system = System::new(a, memory)?;
    let nullity = system.nullity();
    let solution = match system.solve(&b) {
        Err(Error::NoSolution { witness, .. }) => return no_solution(&witness, printer),
        solution => solution?,
    };
    if solve.all {
        for (index, solution) in system.solutions(&b)?.iter().enumerate() {
            if index > 0 {
                printer.part_solutions()?;
            }
            printer.solution(&solution, nullity, |json| json)?;
            printer.end_record()?;
        }
    } else {
        printer.solution(&solution, nullity, |json| json)?;
    }
    Ok(Status::Answered)
}

/// It counts in the unit of the costs, `--enough` too.
pub(super) fn searcher(
    solve: &Solve,
    costs: Option<&RealCosts>,
    options: &Options,
) -> Result<Searcher> {
    let is_weight = |enough: f64| enough >= 0.0 && enough.fract() == 0.0;
    if solve.enough.is_some_and(|it| !it.is_finite() || (costs.is_none() && !is_weight(it))) {
        return Err(Failure::refused("--enough takes a whole number, or with --costs any cost"));
    }
    let unit = costs.map(RealCosts::unit).unwrap_or_default();
    search::set_unit(unit);
    Ok(Searcher::new(options).enough(solve.enough.and_then(|enough| unit.at_most(enough))))
}

fn lightest(
    code: &Code,
    b: &BitVec,
    costs: Option<&RealCosts>,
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
    costs: Option<&RealCosts>,
    search: Search<'_>,
) -> Result<Best, Error> {
    costs.map_or_else(|| code.decode(b, &search), |costs| code.decode_real(b, costs, &search))
}

pub(super) fn print_best(
    best: &Best,
    code: &Code,
    has_costs: bool,
    printer: &mut Printer,
) -> Result<()> {
    printer.solution(best.value(), code.system().nullity(), |json| {
        json.field("weight", &best.weight())
            .optional("cost", has_costs.then(|| search::shown(best.cost())))
            .field("lower_bound", &search::shown(best.lower_bound()))
            .field("optimal", &best.is_optimal())
    })
}

pub(super) fn no_solution(witness: &BitVec, printer: &mut Printer) -> Result<Status> {
    let reason = contradiction(witness, &printer.lines);
    printer.no_answer(&reason, |json| json.field("solvable", &false).vector("witness", witness))
}

pub(super) fn open_costs(solve: &Solve, options: &Options) -> Result<Option<Input<'static>>> {
    solve.costs.as_deref().map(|costs| streams::open(Some(costs), options)).transpose()
}

pub(super) fn read_a_and_open_b(
    solve: &Solve,
    args: &Args,
    options: &Options,
) -> Result<(Matrix, Input<'static>)> {
    let a = read_matrix(solve.a.as_deref(), args, options)?;
    Ok((a, streams::open(solve.b.as_deref(), options)?.mod2(args.mod2)))
}

/// Names the equations of a witness: by their `lines` if they have any, or else as rows from 1.
fn contradiction(witness: &BitVec, lines: &[usize]) -> String {
    let mut rows: Vec<_> =
        witness.iter_ones().map(|row| lines.get(row).map_or(row + 1, |&line| line)).collect();
    rows.dedup();
    let (noun, sum) =
        if lines.is_empty() { ("row", "0 = 1") } else { ("line", "0 = 1 in some bit") };
    match &rows[..] {
        [only] => format!("no solution: {noun} {only} says {sum}"),
        _ => format!("no solution: {noun}s {} add up to {sum}", listed(rows.iter())),
    }
}

/// As many items as fit a line, and the count of the others.
pub(super) fn listed(mut items: impl ExactSizeIterator<Item: ToString>) -> String {
    let named: Vec<_> = items.by_ref().take(8).map(|item| item.to_string()).collect();
    match items.len() {
        0 => named.join(", "),
        more => format!("{} and {more} more", named.join(", ")),
    }
}
