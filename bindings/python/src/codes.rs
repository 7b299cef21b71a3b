//! The searches on a matrix: the lightest solution, and the distance of a code.

use gf2::{Best, BitVec, Code, CssCode, Search};
use pyo3::prelude::*;

use crate::failure::Result;
use crate::pack::{Dense, Operand};
use crate::search::{Options, Outcome};
use crate::unpack::check_room;

#[pyfunction]
pub(crate) fn min_weight(a: Operand<'_>, b: Dense<'_>, options: Options<'_>) -> Result<Outcome> {
    let (a, b) = (a.matrix()?, b.vector()?);
    options.search(move |search| decode(&Code::new(a, search.memory())?, &b, search))
}

pub(crate) fn decode(code: &Code, b: &BitVec, search: &Search<'_>) -> Result<Vec<Best>> {
    check_room(1, code.system().ncols(), search.memory())?;
    Ok(vec![code.decode(b, search)?])
}

#[pyfunction]
pub(crate) fn distance(h: Operand<'_>, options: Options<'_>) -> Result<Outcome> {
    let h = h.matrix()?;
    options.search(move |search| {
        check_room(1, h.ncols(), search.memory())?;
        Ok(Vec::from_iter(Code::new(h, search.memory())?.min_distance(&search.weight_only())?))
    })
}

#[pyfunction]
pub(crate) fn generated_distance(g: Operand<'_>, options: Options<'_>) -> Result<Outcome> {
    let g = g.matrix()?;
    options.search(move |search| {
        if g.nrows() == 0 || g.ncols() == 0 {
            return Ok(Vec::new());
        }
        check_room(1, g.ncols(), search.memory())?;
        Ok(Vec::from_iter(g.try_into_dense(search.memory())?.min_distance(&search.weight_only())))
    })
}

#[pyfunction]
pub(crate) fn css_distances(
    hx: Operand<'_>,
    hz: Operand<'_>,
    options: Options<'_>,
) -> Result<Outcome> {
    let (hx, hz) = (hx.matrix()?, hz.matrix()?);
    options.search(move |search| {
        check_room(2, hx.ncols(), search.memory())?;
        let sides = CssCode::new(hx, hz, search.memory())?.distances(&search.weight_only())?;
        Ok(sides.map(Vec::from).unwrap_or_default())
    })
}
