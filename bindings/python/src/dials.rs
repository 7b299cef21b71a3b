//! Lights Out with more than two states.

use flipsolve_io::{DialLevel, Input, Mark, Picture, States};
use numpy::PyArray1;
use puzzles::{Board, Digits, Outcome, Spec, Target};
use pyo3::prelude::*;

use crate::failure::{Failure, Result};
use crate::lights::{Game, svg};
use crate::runtime::run;
use crate::search::Options;
use crate::unpack::Unpacked;

type Vector<'py> = Bound<'py, PyArray1<u8>>;

/// `Dials` of `_dials.py`.
#[derive(FromPyObject)]
pub(crate) struct Dials {
    states: u8,
    cells: Vec<u8>,
    target: Option<Goal>,
}

#[derive(FromPyObject)]
enum Goal {
    All(u8),
    Drawn(Vec<u8>),
}

impl Dials {
    fn into_parts(self, game: Game<'_>) -> Result<(Digits, Spec)> {
        let (_, spec) = game.into_parts()?;
        let target = match self.target {
            None => Target::Same,
            Some(Goal::All(state)) => Target::All(state),
            Some(Goal::Drawn(cells)) => {
                Target::States { digits: Digits::new(spec.size, cells)?, holes: None }
            }
        };
        Ok((Digits::new(spec.size, self.cells)?, Spec { states: self.states, target, ..spec }))
    }
}

/// The presses with their count and its lower bound, or else a witness.
#[pyfunction]
pub(crate) fn solve_dials<'py>(
    py: Python<'py>,
    game: Game<'_>,
    dials: Dials,
    options: Options<'_>,
) -> Result<(Vector<'py>, Option<(u64, u64)>)> {
    let (board, spec) = dials.into_parts(game)?;
    let outcome = options.supervised(move |search, _| {
        Ok(spec.build_dials(search.memory())?.fewest_presses(&board, search)?)
    })?;
    let (digits, counts) = match &outcome {
        Outcome::Solved(best) => (best.value(), Some((best.weight(), best.lower_bound()))),
        Outcome::Unsolvable { witness } => (witness, None),
    };
    Ok((PyArray1::from_slice(py, digits.cells()), counts))
}

/// The board and its presses as SVG.
#[pyfunction]
pub(crate) fn draw_dials(
    py: Python<'_>,
    game: Game<'_>,
    dials: Dials,
    presses: Vec<u8>,
    caption: String,
) -> Result<Option<String>> {
    let (board, spec) = dials.into_parts(game)?;
    let presses = Digits::new(spec.size, presses)?;
    run(py, false, move |_| {
        Ok(svg(Picture::of_dials(&board, &spec, Some((&presses, Mark::Press))), &caption))
    })
}

/// The shape of a board in text, its cells, and its holes.
#[derive(IntoPyObject)]
pub(crate) struct Parsed<'py>((usize, usize), Vector<'py>, Option<Unpacked<gf2::BitVec>>);

#[pyfunction]
pub(crate) fn parse_dials<'py>(
    py: Python<'py>,
    name: &str,
    text: &str,
    states: u8,
) -> Result<Parsed<'py>> {
    let states =
        States::digits(states).ok_or_else(|| Failure::invalid("expected 2 to 36 states"))?;
    let DialLevel { digits, holes } = Input::new(name, text.as_bytes()).dial_level(&states)?;
    let (size, cells) = (digits.size(), PyArray1::from_slice(py, digits.cells()));
    Ok(Parsed((size.nrows, size.ncols), cells, holes.map(Board::into_cells).map(Unpacked)))
}
