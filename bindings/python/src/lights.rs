//! Lights Out: the fewest presses, and their picture.

use flipsolve_io::{Mark, Picture};
use puzzles::{Board, Move, Puzzle, PuzzleBuilder};
use pyo3::prelude::*;

use crate::failure::{Failure, Result};
use crate::pack::Dense;
use crate::runtime::run;
use crate::search::{Options, Outcome};

/// `Game` of `_lights.py`. Every mask has the board's shape, and `locked` that of the presses.
#[derive(FromPyObject)]
pub(crate) struct Game<'py> {
    board: Dense<'py>,
    #[pyo3(attribute("move"))]
    step: String,
    wrap: bool,
    inside: bool,
    graph: Option<Vec<(usize, usize)>>,
    buttons: Option<Vec<Vec<usize>>>,
    holes: Option<Dense<'py>>,
    locked: Option<Dense<'py>>,
    ignore: Option<Dense<'py>>,
    target: Option<Dense<'py>>,
}

fn layer(mask: &Option<Dense<'_>>) -> Result<Option<Board>> {
    mask.as_ref().map(Dense::board).transpose()
}

impl Game<'_> {
    fn builder(self, nrows: usize, ncols: usize) -> Result<PuzzleBuilder> {
        let builder = match (self.graph, self.buttons) {
            (Some(edges), _) => Puzzle::graph(ncols, edges),
            (_, Some(buttons)) => Puzzle::buttons(nrows, ncols, buttons),
            _ if self.wrap => Puzzle::torus(nrows, ncols, self.step.parse()?),
            _ => Puzzle::grid(nrows, ncols, self.step.parse()?),
        };
        let builder = if self.inside { builder.inside() } else { builder };
        let builder = layer(&self.holes)?.into_iter().fold(builder, PuzzleBuilder::holes);
        let builder = layer(&self.locked)?.into_iter().fold(builder, PuzzleBuilder::locked);
        let builder = layer(&self.ignore)?.into_iter().fold(builder, PuzzleBuilder::ignored);
        Ok(layer(&self.target)?.into_iter().fold(builder, PuzzleBuilder::target))
    }
}

#[pyfunction]
pub(crate) fn lights_out(game: Game<'_>, options: Options<'_>) -> Result<Outcome> {
    let board = game.board.board()?;
    let builder = game.builder(board.nrows(), board.ncols())?;
    options.search(move |search| {
        match builder.memory_limit(search.memory()).build()?.fewest_presses(&board, search)? {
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

/// The board and its presses as SVG, or `None` where no viewer would open that.
#[pyfunction]
pub(crate) fn draw(
    py: Python<'_>,
    game: Game<'_>,
    presses: Dense<'_>,
    caption: String,
) -> Result<Option<String>> {
    let (board, presses) = (game.board.board()?, presses.board()?);
    let (holes, locked, ignore) = (layer(&game.holes)?, layer(&game.locked)?, layer(&game.ignore)?);
    let is_hexagonal = game.step.parse() == Ok(Move::Hex);
    run(py, false, move |_| {
        let picture = Picture::new(&board, &presses, Mark::Press).hexagonal(is_hexagonal);
        let picture = picture.holes(holes.as_ref()).locked(locked.as_ref());
        let mut svg = Vec::new();
        let written = picture.ignored(ignore.as_ref()).write_svg(&caption, &mut svg);
        Ok(written.ok().and_then(|()| String::from_utf8(svg).ok()))
    })
}
