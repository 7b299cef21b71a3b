//! Elimination and products. A sparse matrix stays sparse unless the answer is a dense one of its
//! own shape.

use std::sync::Arc;

use gf2::formats::Matrix;
use gf2::{BitMatrix, Code, Error, MemoryLimit, System};
use pyo3::prelude::*;

use crate::codes::{Costs, decode, decode_each, real_costs};
use crate::failure::{Failure, Result};
use crate::pack::{Dense, Operand};
use crate::runtime::{BRIEF_SIDE, run};
use crate::search::{Found, Options, Outcome};
use crate::unpack::{Unpacked, check_room};

type Array = Unpacked<BitMatrix>;

fn is_brief(matrix: &Matrix) -> bool {
    matches!(matrix, Matrix::Dense(_)) && matrix.nrows().max(matrix.ncols()) <= BRIEF_SIDE
}

fn on_matrix<T: Send + 'static>(
    py: Python<'_>,
    a: &Operand<'_>,
    work: fn(Matrix, MemoryLimit) -> Result<T>,
) -> Result<T> {
    let a = a.matrix()?;
    run(py, is_brief(&a), move |limit| work(a, limit))
}

#[pyfunction]
pub(crate) fn rank(py: Python<'_>, a: Operand<'_>) -> Result<usize> {
    on_matrix(py, &a, |a, limit| Ok(System::new(a, limit)?.rank()))
}

#[pyfunction]
pub(crate) fn rref(py: Python<'_>, a: Operand<'_>) -> Result<Array> {
    on_matrix(py, &a, |a, limit| {
        check_room(a.nrows(), a.ncols(), limit)?;
        Ok(Unpacked(a.try_into_dense(limit)?.try_into_rref(limit)?))
    })
}

/// The reduced form of `[A | I]`, whose right part takes `A` to its left part.
#[pyfunction]
pub(crate) fn rref_with_transform(py: Python<'_>, a: Operand<'_>) -> Result<(Array, Array)> {
    on_matrix(py, &a, |a, limit| {
        let (nrows, ncols) = (a.nrows(), a.ncols());
        check_room(nrows, ncols.saturating_add(nrows), limit)?;
        let both =
            a.try_into_dense(limit)?.hstack(&BitMatrix::identity(nrows))?.try_into_rref(limit)?;
        let part = |columns| Unpacked(both.submatrix(0..nrows, columns));
        Ok((part(0..ncols), part(ncols..ncols + nrows)))
    })
}

/// Only dense elimination takes the columns in their order.
#[pyfunction]
pub(crate) fn pivots(py: Python<'_>, a: Operand<'_>) -> Result<Vec<usize>> {
    on_matrix(py, &a, |a, limit| {
        Ok(a.try_into_dense(limit)?.try_into_factorization(limit)?.pivots().to_vec())
    })
}

#[pyfunction]
pub(crate) fn unpack(py: Python<'_>, a: Operand<'_>) -> Result<Array> {
    on_matrix(py, &a, |a, limit| Ok(Unpacked::dense(a, limit)?))
}

#[pyfunction]
pub(crate) fn inverse(py: Python<'_>, a: Operand<'_>) -> Result<Array> {
    on_matrix(py, &a, |a, limit| {
        check_room(a.nrows(), a.ncols(), limit)?;
        Ok(Unpacked(a.try_into_inverse(limit)?))
    })
}

#[pyfunction]
pub(crate) fn null_space(py: Python<'_>, a: Operand<'_>) -> Result<Array> {
    on_matrix(py, &a, |a, limit| null_basis(&System::new(a, limit)?, limit))
}

fn null_basis(system: &System, limit: MemoryLimit) -> Result<Array> {
    check_room(system.nullity(), system.ncols(), limit)?;
    Ok(Unpacked(system.null_space()?))
}

/// A vector is a row on the left, and a column on the right.
#[pyfunction]
pub(crate) fn matmul(py: Python<'_>, a: Operand<'_>, b: Operand<'_>) -> Result<Array> {
    let (is_column, a, b) = (b.is_vector(), a.matrix()?, b.matrix()?);
    run(py, is_brief(&a) && is_brief(&b), move |limit| {
        let b = if is_column { b.try_transpose(limit)? } else { b };
        check_room(a.nrows(), b.ncols(), limit)?;
        Ok(Unpacked(a.try_mul(&b, limit)?))
    })
}

#[pyfunction]
pub(crate) fn solve(py: Python<'_>, a: Operand<'_>, b: Operand<'_>) -> Result<Array> {
    let (is_vector, a, b) = (b.is_vector(), a.matrix()?, b.matrix()?);
    run(py, is_brief(&a) && is_brief(&b), move |limit| {
        solutions(&System::new(a, limit)?, b, is_vector, limit)
    })
}

/// A column for each column of `b`, or one row if `b` is a vector.
fn solutions(system: &System, b: Matrix, is_vector: bool, limit: MemoryLimit) -> Result<Array> {
    let (unknowns, count) = (system.ncols(), if is_vector { 1 } else { b.ncols() });
    check_room(unknowns, count, limit)?;
    if is_vector {
        let x = system.solve(b.try_into_dense(limit)?.row(0))?;
        return Ok(Unpacked(BitMatrix::from_words(1, unknowns, x.into_words())?));
    }
    let sides = b.try_transpose(limit)?.try_into_dense(limit)?;
    let mut rows = BitMatrix::try_zeros(count, unknowns, limit)?;
    for (index, x) in system.solve_many(&sides)?.into_iter().enumerate() {
        // Only a single solve gives a witness.
        match x.map_or_else(|| system.solve(sides.row(index)), Ok) {
            Err(Error::NoSolution { witness, .. }) => {
                return Err(Failure::contradiction(&format!("b[:, {index}]"), witness));
            }
            x => rows.set_row(index, &x?)?,
        }
    }
    Ok(Unpacked(rows.try_transpose(limit)?))
}

/// A factored matrix, which keeps what one search has prepared for the next.
#[pyclass(frozen, module = "flipsolve._core")]
pub(crate) struct Factors {
    code: Arc<Code>,
    is_brief: bool,
}

#[pymethods]
impl Factors {
    #[new]
    fn new(py: Python<'_>, a: Operand<'_>) -> Result<Self> {
        on_matrix(py, &a, |a, limit| {
            Ok(Self { is_brief: is_brief(&a), code: Arc::new(Code::new(a, limit)?) })
        })
    }

    fn rank(&self) -> usize {
        self.code.system().rank()
    }

    fn null_space(&self, py: Python<'_>) -> Result<Array> {
        let code = Arc::clone(&self.code);
        run(py, self.is_brief, move |limit| null_basis(code.system(), limit))
    }

    fn solve(&self, py: Python<'_>, b: Operand<'_>) -> Result<Array> {
        let (code, is_vector, b) = (Arc::clone(&self.code), b.is_vector(), b.matrix()?);
        run(py, self.is_brief && is_brief(&b), move |limit| {
            solutions(code.system(), b, is_vector, limit)
        })
    }

    fn min_weight(&self, b: Dense<'_>, costs: Costs<'_>, options: Options<'_>) -> Result<Outcome> {
        let (code, b, costs) = (Arc::clone(&self.code), b.vector()?, real_costs(costs)?);
        options.search(move |search| Ok(vec![decode(&code, b.as_slice(), costs.as_ref(), search)?]))
    }

    fn min_weights(
        &self,
        b: Operand<'_>,
        first: usize,
        costs: Costs<'_>,
        options: Options<'_>,
    ) -> Result<Vec<Found>> {
        let (code, b, costs) = (Arc::clone(&self.code), b.matrix()?, real_costs(costs)?);
        options.supervised(move |search, _| decode_each(&code, (b, first), costs.as_ref(), search))
    }
}
