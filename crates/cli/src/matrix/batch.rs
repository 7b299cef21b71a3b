//! `matrix solve --batch`: A is factored once, and each row of B gets a line.

use gf2::{BitMatrix, Code, Error, MemoryLimit, RealCosts, System};

use super::args::{Args, Solve};
use super::print::Printer;
use super::solve::{decode, open_costs, print_best, read_a_and_open_b, searcher};
use crate::exit::{Result, Status};
use crate::flush::FlushTimer;
use crate::options::Options;
use crate::search::{self, Searcher};
use crate::tally::Tally;

/// Right-hand sides that are solved at a time. More would not make the product any faster.
const MOST_AT_ONCE: usize = 4096;

pub(super) fn run(
    solve: &Solve,
    args: &Args,
    options: &Options,
    printer: &mut Printer,
) -> Result<Status> {
    let table = open_costs(solve, options)?.map(|input| input.costs()).transpose()?;
    let (a, b) = read_a_and_open_b(solve, args, options)?;
    let (b, memory) = (b.vectors(a.nrows())?, options.memory());
    let costs = table.map(|table| table.for_unknowns(a.ncols())).transpose()?;
    // A few bytes of a sparse file can ask for a line that no memory holds.
    memory.check(a.ncols() as u128)?;
    let mut tally = Tally::new("right-hand side");
    if solve.min_weight {
        let (code, searcher) = (Code::new(a, memory)?, searcher(solve, costs.as_ref(), options)?);
        lightest(&code, &b, costs.as_ref(), searcher, printer, &mut tally)?;
    } else {
        any(&System::new(a, memory)?, &b, options.memory(), printer, &mut tally)?;
    }
    printer.flush()?;
    Ok(tally.finish())
}

fn any(
    system: &System,
    b: &BitMatrix,
    memory: MemoryLimit,
    printer: &mut Printer,
    tally: &mut Tally,
) -> Result<()> {
    // At a byte for each entry, there is room for the copies that solving makes.
    let fitting = memory.as_bytes() / (system.nrows() + system.ncols() + 1);
    let at_once = fitting.clamp(1, MOST_AT_ONCE);
    for start in (0..b.nrows()).step_by(at_once) {
        let some = b.select_rows(start..b.nrows().min(start + at_once));
        for (b, solution) in some.rows().zip(system.solve_many(&some)?) {
            match &solution {
                Some(x) => printer.solution(x, system.nullity(), |json| json)?,
                None => printer.impossible(|| match system.solve(b) {
                    Err(Error::NoSolution { witness, .. }) => Ok(witness),
                    other => Err(other.expect_err("it has no solution").into()),
                })?,
            }
            tally.add(solution.map_or(Status::NoSolution, |_| Status::Answered));
            printer.end_record()?;
        }
    }
    Ok(())
}

fn lightest(
    code: &Code,
    b: &BitMatrix,
    costs: Option<&RealCosts>,
    searcher: Searcher,
    printer: &mut Printer,
    tally: &mut Tally,
) -> Result<()> {
    let mut timer = FlushTimer::start();
    for b in b.rows() {
        match searcher.run(|search| decode(code, b, costs, search)) {
            Err(Error::NoSolution { witness, .. }) => {
                printer.impossible(|| Ok(witness))?;
                tally.add(Status::NoSolution);
            }
            best => {
                let best = best.inspect_err(|_| tally.note_failure())?;
                print_best(&best, code, costs.is_some(), printer)?;
                tally.add(search::status(&best));
                tally.note_shortfall(&best);
            }
        }
        if search::is_interrupted() {
            break;
        }
        if timer.is_due() {
            printer.flush()?;
        }
        printer.end_record()?;
    }
    Ok(())
}
