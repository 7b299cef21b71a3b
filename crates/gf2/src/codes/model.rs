//! Checks and observables: the fewest faults that pass every check and flip an observable.

use std::sync::Arc;

use fastrand::Rng;

use super::classical::Code;
use super::parts::Parts;
use crate::bits::{BitMatrix, BitVec};
use crate::coset::matrix::Matrix;
use crate::coset::system::System;
use crate::error::Error;
use crate::memory::{Ledger, MemoryLimit, matrix_bytes};
use crate::search::problem::Question;
use crate::search::runtime::Goal;
use crate::search::{Best, Monitor, Search, Stop, schedule};
use crate::sparse::lists::NONE;
use crate::sparse::matrix::SparseMatrix;
use crate::sparse::tanner::Tanner;

/// Faults, such as those of a circuit, as the columns of two matrices: the checks that each one trips,
/// and the observables that it flips.
///
/// ```
/// use gf2::{BitMatrix, ErrorModel, MemoryLimit, Search};
///
/// let checks: BitMatrix = "11000\n00110\n00011".parse()?;
/// let observables: BitMatrix = "00100".parse()?;
/// let model = ErrorModel::new(checks, observables, MemoryLimit::UNLIMITED)?;
/// assert_eq!(model.distance(&Search::new())?.unwrap().value().to_string(), "00111");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct ErrorModel {
    checks: Matrix,
    observables: BitMatrix,
    /// The model of the columns' [`Parts`], and the column that each of those is.
    parts: Factored,
    origins: Vec<u32>,
    /// The model itself, if some part is no column.
    whole: Option<Factored>,
}

#[derive(Clone, Debug)]
struct Factored {
    code: Code,
    observables: BitMatrix,
    stabilizers: Option<Arc<Tanner>>,
    dimension: usize,
    /// A word that flips an observable, if the dimension is positive.
    start: BitVec,
}

impl ErrorModel {
    /// Simplifies and factors the model, within a limit that then holds for each search too.
    ///
    /// # Errors
    /// [`Error::ShapeMismatch`] if the matrices differ in width, and [`Error::OutOfMemory`].
    pub fn new(
        checks: impl Into<Matrix>,
        observables: impl Into<Matrix>,
        limit: MemoryLimit,
    ) -> Result<Self, Error> {
        let (checks, given) = (checks.into(), observables.into());
        Error::check_size("columns in the second matrix", checks.ncols(), given.ncols())?;
        // Observables may be numbered with wide gaps.
        let rows = Tanner::new(given.ncols(), given.ones(), &mut Ledger::new(limit))?.checks;
        let mut observables = BitMatrix::try_zeros(rows.len(), given.ncols(), limit)?;
        for (row, ones) in rows.iter().enumerate() {
            ones.iter().for_each(|&col| observables.flip(row, col as usize));
        }
        Self::with_stabilizers(checks, observables, None, limit)
    }

    /// The rows of `stabilizers` are words that flip nothing. They only speed the search up.
    pub(super) fn with_stabilizers(
        checks: Matrix,
        observables: BitMatrix,
        stabilizers: Option<&SparseMatrix>,
        limit: MemoryLimit,
    ) -> Result<Self, Error> {
        let held = 2 * matrix_bytes(observables.nrows(), checks.ncols());
        let limit = limit.beside(held + 8 * checks.ones().count() as u128);
        let Parts { checks: cut, observables: flips, origins } =
            Parts::of(&checks, &observables, limit)?;
        let mut parts = Factored::new(cut, flips, limit)?;
        if let Some(rows) = stabilizers {
            let kept = Code::new(among(rows, &origins, limit)?, parts.code.room())?;
            let spans = kept.system().rank() + parts.dimension == parts.code.system().nullity();
            parts.stabilizers = kept.graph().filter(|_| spans).cloned();
        }
        let mut model = Self { checks, observables, parts, origins, whole: None };
        if model.origins.contains(&NONE) {
            model.whole = Some(model.factor_whole()?);
        }
        Ok(model)
    }

    fn factor_whole(&self) -> Result<Factored, Error> {
        let limit = self.parts.code.room();
        let checks = self.checks.clone().try_into_sparse(limit)?;
        Factored::new(checks, self.observables.try_clone(limit)?, limit)
    }

    /// The number of faults.
    pub fn length(&self) -> usize {
        self.checks.ncols()
    }

    /// The number of observables that undetected faults can flip independently.
    pub fn dimension(&self) -> usize {
        self.whole.as_ref().unwrap_or(&self.parts).dimension
    }

    /// A lightest word that passes every check and flips an observable, or `None` for dimension 0. It
    /// settles no tie. [Costs](Search::costs) are searched in the model as it was given, which is slower.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`] if there is nothing to search with.
    ///
    /// # Panics
    /// If there are costs, but not one for each fault.
    pub fn distance(&self, options: &Search) -> Result<Option<Best>, Error> {
        if self.dimension() == 0 {
            return Ok(None);
        }
        let options = Monitor::start(&options.weight_only()).resume();
        if options.costs.is_some() {
            let whole = self.factor_whole()?;
            return whole.search(whole.start.clone(), &options).map(Some);
        }
        let lift = |word: &BitVec| {
            let columns = word.iter_ones().map(|part| self.origins[part]);
            let word = match &self.whole {
                Some(whole) if columns.clone().any(|col| col == NONE) => whole.start.clone(),
                _ => BitVec::from_indices(self.length(), columns.map(|col| col as usize)),
            };
            let weight = word.count_ones() as u64;
            Best::bounded(word, weight, 0)
        };
        let best =
            options.translated(&lift, |it| self.parts.search(self.parts.start.clone(), it))?;
        match &self.whole {
            Some(whole) if !best.is_optimal() && best.stop() != Some(Stop::Shards) => {
                let options = options.lower_bound(best.lower_bound().max(options.lower_bound));
                whole.search(best.into_value(), &options).map(Some)
            }
            _ => Ok(Some(best)),
        }
    }
}

impl Factored {
    fn new(
        checks: SparseMatrix,
        observables: BitMatrix,
        limit: MemoryLimit,
    ) -> Result<Self, Error> {
        let (nchecks, ncols) = (checks.nrows(), checks.ncols());
        let both =
            checks.vstack(&Matrix::from(observables.try_clone(limit)?).try_into_sparse(limit)?)?;
        let code = Code::new(checks, limit)?;
        let both = System::new(both, code.room())?;
        let dimension = both.rank() - code.system().rank();
        let (mut start, rng) = (BitVec::zeros(ncols), &mut Rng::with_seed(0));
        // A solution is lighter than the random word whose flips it has.
        while dimension > 0 && start.is_zero() {
            let mut flips = BitVec::try_zeros(nchecks, limit)?;
            flips.extend_from_slice(&(&observables * &code.random_words(1, rng)?.row(0).to_vec()));
            start = both.solve(&flips)?;
        }
        Ok(Self { code, observables, stabilizers: None, dimension, start })
    }

    fn search(&self, start: BitVec, options: &Search) -> Result<Best, Error> {
        let options = self.code.limited(options);
        self.code.check_room(options.memory())?;
        let (observables, stabilizers) = (Some(&self.observables), self.stabilizers.as_ref());
        let question = Question { observables, stabilizers, ..self.code.question() };
        Ok(schedule::search(Goal::Distance, question, start, &options))
    }
}

/// Those rows whose columns are all parts, on the parts.
fn among(rows: &SparseMatrix, origins: &[u32], limit: MemoryLimit) -> Result<SparseMatrix, Error> {
    let mut parts = Ledger::new(limit).filled(None, rows.ncols())?;
    for (part, &col) in origins.iter().enumerate().filter(|(_, col)| **col != NONE) {
        parts[col as usize] = Some(part);
    }
    let renamed = |row| rows.row_ones(row).map(|col| parts[col]).collect::<Option<Vec<_>>>();
    SparseMatrix::try_from_rows(origins.len(), (0..rows.nrows()).filter_map(renamed), limit)
}
