//! The searches on a matrix: the lightest solution, and the distance of a code or a circuit.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use gf2::{
    Best, BitMatrix, BitSlice, Code, CssCode, Error, ErrorModel, Matrix, MemoryLimit, RealCosts,
    Search, StabilizerCode,
};
use numpy::PyReadonlyArray1;
use pyo3::prelude::*;

use crate::failure::{Failure, Result};
use crate::pack::{Dense, Operand};
use crate::runtime::run;
use crate::search::{Found, Options, Outcome};
use crate::unpack::{Unpacked, check_room};

const USE_GAUGE: &str = "if they are the gauge generators of a subsystem code, gauge=True says so";

pub(crate) type Costs<'py> = Option<PyReadonlyArray1<'py, f64>>;

pub(crate) fn real_costs(costs: Costs<'_>) -> Result<Option<RealCosts>> {
    let real = |costs: PyReadonlyArray1<'_, f64>| RealCosts::new(&costs.as_array().to_vec());
    let too_wide = "costs span too many digits: beside the largest, rounding would lose others; \
                    make the largest smaller";
    costs.map(|costs| real(costs).ok_or_else(|| Failure::invalid(too_wide))).transpose()
}

/// What the whole numbers of a search stand for under these costs.
#[pyclass(frozen, module = "flipsolve._core")]
pub(crate) struct CostUnit(gf2::CostUnit);

#[pymethods]
impl CostUnit {
    #[new]
    fn new(costs: Costs<'_>) -> Result<Self> {
        Ok(Self(real_costs(costs)?.map(|costs| costs.unit()).unwrap_or_default()))
    }

    fn is_plain(&self) -> bool {
        self.0 == gf2::CostUnit::default()
    }

    fn value(&self, units: u64) -> f64 {
        self.0.value(units)
    }

    fn at_most(&self, value: f64) -> Option<u64> {
        self.0.at_most(value)
    }
}

#[pyfunction]
pub(crate) fn min_weight(
    a: Operand<'_>,
    b: Dense<'_>,
    costs: Costs<'_>,
    options: Options<'_>,
) -> Result<Outcome> {
    let (a, b, costs) = (a.matrix()?, b.vector()?, real_costs(costs)?);
    options.search(move |search| {
        Ok(vec![decode(&Code::new(a, search.memory())?, b.as_slice(), costs.as_ref(), search)?])
    })
}

pub(crate) fn decode(
    code: &Code,
    b: BitSlice<'_>,
    costs: Option<&RealCosts>,
    search: &Search<'_>,
) -> std::result::Result<Best, Error> {
    check_room(1, code.system().ncols(), search.memory())?;
    costs.map_or_else(|| code.decode(b, search), |costs| code.decode_real(b, costs, search))
}

/// Decodes each column of `b`, of which the first is the caller's column `first`. Each thread of the pool
/// takes one column at a time, so that no search waits for another while its clock runs.
pub(crate) fn decode_each(
    code: &Code,
    (b, first): (Matrix, usize),
    costs: Option<&RealCosts>,
    search: &Search<'_>,
) -> Result<Vec<Found>> {
    let (limit, ncols) = (search.memory(), code.system().ncols());
    check_room(b.ncols(), ncols, limit)?;
    let syndromes = b.try_transpose(limit)?.try_into_dense(limit)?;
    let threads = rayon::current_thread_index().map_or(1, |_| rayon::current_num_threads());
    let search =
        search.memory_limit(MemoryLimit::bytes(limit.as_bytes() / threads.min(b.ncols().max(1))));
    let (next, results) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
    let work = || {
        while let at = next.fetch_add(1, Relaxed)
            && at < syndromes.nrows()
        {
            let best = decode(code, syndromes.row(at), costs, &search);
            if best.as_ref().is_ok_and(|best| best.stop() == Some(gf2::Stop::Cancelled))
                || best.is_err()
            {
                next.fetch_max(syndromes.nrows(), Relaxed);
            }
            results.lock().expect("no push panics").push((at, best));
        }
    };
    if threads > 1 {
        drop(rayon::broadcast(|_| work()))
    } else {
        work()
    }
    let mut results = results.into_inner().expect("no push panics");
    results.sort_unstable_by_key(|(at, _)| *at);
    let found = results.into_iter().map(|(at, best)| match best {
        Err(Error::NoSolution { witness, .. }) => {
            Err(Failure::contradiction(&format!("b[:, {}]", first + at), witness))
        }
        best => Ok(best?.into()),
    });
    found.collect()
}

/// Searches a matrix for a word of its width, if there is room for one.
fn lightest_word(
    h: Operand<'_>,
    options: Options<'_>,
    work: impl FnOnce(Matrix, &Search<'_>) -> Result<Option<Best>> + Send + 'static,
) -> Result<Outcome> {
    let h = h.matrix()?;
    options.search(move |search| {
        check_room(1, h.ncols(), search.memory())?;
        Ok(Vec::from_iter(work(h, &search.weight_only())?))
    })
}

#[pyfunction]
pub(crate) fn distance(h: Operand<'_>, options: Options<'_>) -> Result<Outcome> {
    lightest_word(h, options, |h, search| Ok(Code::new(h, search.memory())?.min_distance(search)?))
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
pub(crate) fn observed_distance(
    h: Operand<'_>,
    observables: Operand<'_>,
    options: Options<'_>,
) -> Result<Outcome> {
    let observables = observables.matrix()?;
    lightest_word(h, options, |h, search| {
        Ok(ErrorModel::new(h, observables, search.memory())?.distance(search)?)
    })
}

#[pyfunction]
pub(crate) fn css_distances(
    hx: Operand<'_>,
    hz: Operand<'_>,
    is_gauge: bool,
    options: Options<'_>,
) -> Result<Outcome> {
    let (hx, hz) = (hx.matrix()?, hz.matrix()?);
    options.search(move |search| {
        check_room(2, hx.ncols(), search.memory())?;
        let sides =
            css_code(hx, hz, is_gauge, search.memory())?.distances(&search.weight_only())?;
        Ok(sides.map(Vec::from).unwrap_or_default())
    })
}

#[pyfunction]
pub(crate) fn pauli_distance(
    halves: Operand<'_>,
    is_gauge: bool,
    options: Options<'_>,
) -> Result<Outcome> {
    lightest_word(halves, options, move |halves, search| {
        Ok(pauli_code(halves, is_gauge, search.memory())?.distance(search)?)
    })
}

/// Of a CSS code if there is an `hz`, and otherwise of the Pauli operators whose halves are `h`.
#[pyfunction]
pub(crate) fn logicals(
    py: Python<'_>,
    h: Operand<'_>,
    hz: Option<Operand<'_>>,
    is_gauge: bool,
) -> Result<(Unpacked<BitMatrix>, Unpacked<BitMatrix>)> {
    let (h, hz) = (h.matrix()?, hz.map(|hz| hz.matrix()).transpose()?);
    run(py, false, move |limit| {
        let [x, z] = match hz {
            Some(hz) => css_code(h, hz, is_gauge, limit)?.logicals()?,
            None => pauli_code(h, is_gauge, limit)?.logicals()?,
        };
        check_room(2 * x.nrows(), x.ncols(), limit)?;
        Ok((Unpacked(x), Unpacked(z)))
    })
}

fn css_code(hx: Matrix, hz: Matrix, is_gauge: bool, limit: MemoryLimit) -> Result<CssCode> {
    let build = if is_gauge { CssCode::subsystem } else { CssCode::new };
    build(hx, hz, limit).map_err(|error| match error {
        Error::NotCommuting { rows: [x, z], .. } => Failure::invalid(format_args!(
            "row {x} of the first matrix and row {z} of the second do not commute; {USE_GAUGE}"
        )),
        error => error.into(),
    })
}

fn pauli_code(halves: Matrix, is_gauge: bool, limit: MemoryLimit) -> Result<StabilizerCode> {
    let build = if is_gauge { StabilizerCode::subsystem } else { StabilizerCode::new };
    build(halves, limit).map_err(|error| match error {
        Error::NotCommuting { rows: [one, other], .. } => {
            Failure::invalid(format_args!("h[{one}] and h[{other}] do not commute; {USE_GAUGE}"))
        }
        error => error.into(),
    })
}
