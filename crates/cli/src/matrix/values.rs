//! `flipsolve matrix solve` where the unknowns have names, or are whole numbers.

use flipsolve_io::Equations;
use gf2::{Error, System};
use puzzles::Board;

use super::args::Solve;
use super::print::Printer;
use super::solve::{listed, no_solution};
use crate::exit::{Failure, Result, Status};
use crate::options::Options;
use crate::report;

pub(super) fn run(
    Equations { matrix, sides, names, .. }: Equations,
    solve: &Solve,
    options: &Options,
    printer: &mut Printer,
) -> Result<Status> {
    if solve.min_weight || solve.all {
        let flag = if solve.all { "--all" } else { "--min-weight" };
        return Err(Failure::refused(format!("{flag} needs right-hand sides that are all 0 or 1")));
    }
    let named = names.as_ref().map(|names| (names, matrix.clone()));
    let system = System::new(matrix, options.memory())?;
    let values = match sides.solve(&system) {
        Err(Error::NoSolution { witness, .. }) => return no_solution(&witness, printer),
        values => values?,
    };
    let mut undetermined = None;
    if let Some((names, matrix)) = named {
        let marks = Board::from(system.undetermined(&matrix)?);
        let free: Vec<_> = names.of(&marks).collect();
        if !free.is_empty() {
            report::note(&format!(
                "one of many solutions; others differ in {}",
                listed(free.iter())
            ));
        }
        undetermined = Some(free);
    }
    printer.values(&values, names.as_ref(), system.nullity(), |json| {
        json.optional("undetermined", undetermined)
    })?;
    Ok(Status::Answered)
}
