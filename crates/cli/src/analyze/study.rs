//! `--census`, `--hardest` and `--chase`: the game as a whole.

use std::collections::BTreeMap;
use std::io::{self, Write};

use flipsolve_io::words::counted;
use flipsolve_io::{Mark, Object};
use puzzles::{Chase, Hardest, Puzzle};

use crate::exit::{Failure, Result, Status};
use crate::game::{Cells, View};
use crate::options::Options;
use crate::report;
use crate::search::{self, Searcher};
use crate::streams::{Output, Stdout, Terminal};

/// The longest bar of a census, in characters.
const BAR: u64 = 50;

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct Args {
    /// Count the boards that need 0, 1, 2 ... presses; up to a rank of 32
    #[arg(long)]
    census: bool,

    /// Print a board that needs the most presses; exit 3 if a harder one is not ruled out
    #[arg(long)]
    hardest: bool,

    /// Print the table for chasing lights by hand: each bottom row, and the top row's presses
    #[arg(long)]
    chase: bool,
}

impl Args {
    pub(super) fn flags(&self) -> [(&'static str, bool); 3] {
        [("--census", self.census), ("--hardest", self.hardest), ("--chase", self.chase)]
    }
}

/// The answers that were asked for.
#[derive(Default)]
pub(super) struct Study {
    census: Option<Vec<u64>>,
    hardest: Option<Hardest>,
    chase: Option<Vec<Chase>>,
}

impl Study {
    /// What can be refused at once comes first.
    pub(super) fn of(puzzle: &Puzzle, args: &Args, options: &Options) -> Result<Self> {
        let chase = args.chase.then(|| puzzle.chase_table()).transpose()?;
        let census = || Searcher::patient(options).for_most().run(|search| puzzle.census(&search));
        let census = args.census.then(census).transpose().map_err(|error| match error {
            puzzles::Error::Stopped(stop) => Failure::new(
                search::unproven(),
                format_args!("{error}{}", search::cause(Some(stop))),
            ),
            _ => error.into(),
        })?;
        let hardest = || Searcher::new(options).for_most().run(|search| puzzle.hardest(0, &search));
        Ok(Self { census, hardest: args.hardest.then(hardest).transpose()?, chase })
    }

    pub(super) fn status(&self) -> Status {
        match &self.hardest {
            Some(hardest) if !hardest.is_optimal() => search::unproven(),
            _ => Status::Answered,
        }
    }

    /// An empty line parts each answer from what is above it.
    pub(super) fn print(
        &self,
        view: View<'_>,
        mut is_first: bool,
        out: &mut Output,
    ) -> io::Result<()> {
        let mut part = |out: &mut Output| match std::mem::take(&mut is_first) {
            true => Ok(()),
            false => out.write_all(b"\n"),
        };
        if let Some(census) = &self.census {
            part(out)?;
            print_census(census, out)?;
        }
        if let Some(hardest) = &self.hardest {
            part(out)?;
            report::note(&verdict(hardest));
            view.print_lights(&hardest.board, out)?;
        }
        if let Some(table) = &self.chase {
            part(out)?;
            if table.is_empty() {
                report::note("the table is empty: chasing alone clears every solvable board");
            }
            let width = view.spec.size.ncols.max("bottom".len());
            out.line(format_args!("{:width$}  top", "bottom"))?;
            for Chase { bottom, top, .. } in table {
                out.line(format_args!("{:width$}  {top}", bottom.to_string()))?;
            }
        }
        Ok(())
    }

    pub(super) fn fields<'o>(
        &self,
        view: View<'_>,
        object: Object<'o, Stdout>,
    ) -> Object<'o, Stdout> {
        let mut object = object.optional("census", self.census.as_ref());
        if let Some(hardest) = &self.hardest {
            object = hardest
                .board
                .field(view, object, "hardest", Mark::Witness)
                .field("count", &hardest.count)
                .field("upper_bound", &hardest.upper_bound)
                .field("optimal", &hardest.is_optimal());
        }
        let entry = |Chase { bottom, top, .. }: &Chase| {
            BTreeMap::from([("bottom", bottom.to_string()), ("top", top.to_string())])
        };
        object.optional("chase", self.chase.as_ref().map(|it| Vec::from_iter(it.iter().map(entry))))
    }
}

fn verdict(hardest: &Hardest) -> String {
    let Hardest { count, upper_bound, stop, .. } = *hardest;
    let presses = counted(count, "press");
    match hardest.is_optimal() {
        true => format!("this board needs {presses}, and none needs more"),
        false => format!(
            "this board needs {presses}; not proven hardest: upper bound {upper_bound}{}",
            search::cause(stop)
        ),
    }
}

fn print_census(census: &[u64], out: &mut Output) -> io::Result<()> {
    let most = census.iter().copied().max().unwrap_or(1);
    let width = most.to_string().len().max("boards".len());
    let longest = Terminal::stdout().map_or(0, |_| BAR);
    out.line(format_args!("presses  {:>width$}", "boards"))?;
    census.iter().enumerate().try_for_each(|(presses, &boards)| {
        let bar = "█".repeat(((boards * longest + most / 2) / most) as usize);
        out.line(format!("{presses:7}  {boards:width$}  {bar}").trim_end())
    })
}
