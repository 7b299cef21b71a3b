//! Lights Out: the fewest presses, and their picture.

use flipsolve_io::{Mark, Picture};
use puzzles::{Board, Layout, Spec, Target};
use pyo3::prelude::*;

use crate::codes::{Costs, real_costs};
use crate::failure::{Failure, Result};
use crate::pack::Dense;
use crate::runtime::run;
use crate::search::{Options, Outcome};

/// `Game` of `_lights.py`. Every mask has the board's shape, and `locked` that of the presses.
#[derive(FromPyObject)]
pub(crate) struct Game<'py> {
    board: Dense<'py>,
    #[pyo3(attribute("move"))]
    step: Option<String>,
    wrap: bool,
    inside: bool,
    graph: Option<Vec<(usize, usize)>>,
    buttons: Option<Vec<Vec<usize>>>,
    is_flip: bool,
    holes: Option<Dense<'py>>,
    locked: Option<Dense<'py>>,
    ignore: Option<Dense<'py>>,
    target: Goal<'py>,
}

#[derive(FromPyObject)]
enum Goal<'py> {
    IsOn(bool),
    Drawn(Dense<'py>),
}

impl Game<'_> {
    pub(crate) fn into_parts(self) -> Result<(Board, Spec)> {
        let board = self.board.board()?;
        let mask = |mask: Option<Dense<'_>>| mask.as_ref().map(Dense::board).transpose();
        let spec = Spec {
            layout: match (self.graph, self.buttons) {
                (Some(edges), _) => Layout::Graph(edges),
                (_, Some(lists)) if self.is_flip => Layout::Flip(lists),
                (_, Some(lists)) => Layout::Buttons(lists),
                _ => Layout::Grid,
            },
            step: self.step.as_deref().map(str::parse).transpose()?,
            wrap: self.wrap,
            inside: self.inside,
            holes: mask(self.holes)?,
            locked: mask(self.locked)?,
            ignored: mask(self.ignore)?,
            target: match self.target {
                Goal::IsOn(false) => Target::Off,
                Goal::IsOn(true) => Target::On,
                Goal::Drawn(lights) => lights.board()?.into(),
            },
            ..Spec::new(board.size())
        };
        Ok((board, spec))
    }
}

#[pyfunction]
pub(crate) fn lights_out(
    game: Game<'_>,
    costs: Costs<'_>,
    options: Options<'_>,
) -> Result<Outcome> {
    let ((board, spec), costs) = (game.into_parts()?, real_costs(costs)?);
    options.search(move |search| {
        let search = &costs.as_ref().map_or(*search, |costs| search.costs(costs.sizes()));
        match spec.build(search.memory())?.fewest_presses(&board, search)? {
            puzzles::Outcome::Solved(best) => Ok(vec![best.map(Board::into_cells)]),
            puzzles::Outcome::Unsolvable { witness } => Err(Failure::NoSolution {
                message: "no solution: of the cells that `witness` marks an odd number must \
                          change, but every press toggles an even number"
                    .into(),
                witness: witness.into_cells(),
            }),
        }
    })
}

/// The board and its presses as SVG.
#[pyfunction]
pub(crate) fn draw(
    py: Python<'_>,
    game: Game<'_>,
    presses: Dense<'_>,
    caption: String,
) -> Result<Option<String>> {
    let ((board, spec), presses) = (game.into_parts()?, presses.board()?);
    run(py, false, move |_| {
        Ok(svg(Picture::new(&board, &presses, Mark::Press).rules(&spec), &caption))
    })
}

/// `None` where no viewer would open it.
pub(crate) fn svg(picture: Picture<'_>, caption: &str) -> Option<String> {
    let mut svg = Vec::new();
    picture.write_svg(caption, &mut svg).ok()?;
    String::from_utf8(svg).ok()
}
