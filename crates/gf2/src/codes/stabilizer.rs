//! Stabilizer and subsystem codes, CSS or not.
//!
//! The search sees three columns for each qubit: its X, Z and Y errors. A lightest word never takes two
//! of them, since their sum is the third, so its weight is its number of qubits.

use super::classical::Code;
use super::logical::{centre, check_commuting, overlaps, paired_words, plain_basis};
use super::model::ErrorModel;
use crate::bits::{BitMatrix, BitVec};
use crate::coset::matrix::Matrix;
use crate::coset::system::System;
use crate::error::Error;
use crate::memory::{MemoryLimit, matrix_bytes};
use crate::search::{Best, Monitor, Search};
use crate::sparse::matrix::SparseMatrix;

/// A quantum code, from Pauli operators. Each is a row of `2n` entries: its X half, then its Z half.
///
/// ```
/// use gf2::{BitMatrix, MemoryLimit, Search, StabilizerCode};
///
/// // XZZXI, and three of its cyclic shifts.
/// let rows: BitMatrix = "1001001100\n0100100110\n1010000011\n0101010001".parse()?;
/// let five = StabilizerCode::new(rows, MemoryLimit::UNLIMITED)?;
/// assert_eq!((five.length(), five.dimension()), (5, 1));
/// assert_eq!(five.distance(&Search::new())?.unwrap().weight(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct StabilizerCode {
    /// The operators that commute with every generator, and the same with their halves exchanged.
    bare: [Code; 2],
    model: ErrorModel,
}

impl StabilizerCode {
    /// The code of these stabilizers, which may be dependent, within a limit that then holds for each
    /// search too.
    ///
    /// # Errors
    /// [`Error::ShapeMismatch`] for an odd width, [`Error::NotCommuting`] with the first two rows that
    /// do not commute, and [`Error::OutOfMemory`].
    pub fn new(stabilizers: impl Into<Matrix>, limit: MemoryLimit) -> Result<Self, Error> {
        Self::of(stabilizers.into(), false, limit)
    }

    /// The subsystem code of these gauge generators, which need not commute. Its distance is the dressed
    /// one, and its logical operators are bare.
    ///
    /// # Errors
    /// [`Error::ShapeMismatch`] for an odd width, and [`Error::OutOfMemory`].
    pub fn subsystem(gauge: impl Into<Matrix>, limit: MemoryLimit) -> Result<Self, Error> {
        Self::of(gauge.into(), true, limit)
    }

    fn of(generators: Matrix, is_gauge: bool, limit: MemoryLimit) -> Result<Self, Error> {
        let (width, nrows) = (generators.ncols(), generators.nrows());
        Error::check_size("columns, for two equal halves", width.next_multiple_of(2), width)?;
        let (qubits, ones) = (width / 2, generators.ones());
        let ones = ones.map(|(row, col)| (row, (col + qubits) % width));
        let exchanged = SparseMatrix::try_from_entries(nrows, width, ones, limit)?.into();
        let generators = generators.try_into_sparse(limit)?;
        let (trivial, generators) = (as_errors(&generators, limit)?, generators.into());
        let overlaps = overlaps(&generators, &exchanged, limit)?;
        let stabilizers = match is_gauge {
            true => centre(&exchanged, overlaps, limit)?,
            false => check_commuting(&overlaps).map(|()| exchanged.clone())?,
        };
        let checks = on_errors(&stabilizers, limit)?;
        let bare = Code::both(exchanged, generators, limit)?;
        let limit = bare[1].room();
        let count = System::new(stabilizers, limit)?.nullity() - bare[1].system().rank();

        let [_, logicals] =
            paired_words(&bare, count, &Monitor::start(&Search::new().memory_limit(limit)))?;
        let observables = on_errors(&logicals.into(), limit)?.try_to_dense(limit)?;
        let model =
            ErrorModel::with_stabilizers(checks.into(), observables, Some(&trivial), limit)?;
        Ok(Self { bare, model })
    }

    /// The number of physical qubits.
    pub fn length(&self) -> usize {
        self.model.length() / 3
    }

    /// The number of logical qubits.
    pub fn dimension(&self) -> usize {
        self.model.dimension() / 2
    }

    /// A logical operator on the fewest qubits, as two halves, or `None` for dimension 0. Its
    /// [`weight`](Best::weight) counts those qubits. No tie is settled.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`] if there is nothing to search with.
    ///
    /// # Panics
    /// If there are [costs](Search::costs), but not one for each qubit.
    pub fn distance(&self, options: &Search) -> Result<Option<Best>, Error> {
        if self.dimension() == 0 {
            return Ok(None);
        }
        let (qubits, costs) = (self.length(), options.costs);
        let to_pauli = |word: &BitVec| {
            let has = |qubit, half| word.get(3 * qubit + half) ^ word.get(3 * qubit + 2);
            let support = (0..qubits).filter(|&qubit| has(qubit, 0) || has(qubit, 1));
            let cost = support.clone().map(|at| costs.map_or(1, |it| u64::from(it[at]))).sum();
            let pauli = BitVec::from_fn(2 * qubits, |col| has(col % qubits, col / qubits));
            Best::bounded(pauli, support.count() as u64, 0).with_cost(cost, 0)
        };
        let tripled = costs.map(|costs| Vec::from_iter(costs.iter().flat_map(|&cost| [cost; 3])));
        let options = tripled.iter().fold(*options, |options, costs| options.costs(costs));
        let search = |it: &Search| Ok(self.model.distance(it)?.expect("the dimension is positive"));
        options.translated(&to_pauli, search).map(Some)
    }

    /// An X̄ and a Z̄ for each logical qubit, as the rows of two matrices. The two of one qubit anticommute,
    /// and all others commute.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`] if they do not fit.
    pub fn logicals(&self) -> Result<[BitMatrix; 2], Error> {
        let (qubits, count) = (self.length(), 2 * self.dimension());
        self.bare[1].room().check(3 * matrix_bytes(count, 2 * qubits))?;
        let basis = plain_basis(&self.bare, 0, count)?;
        let mut rest = Vec::from_iter(basis.rows().rev().map(|row| row.to_vec()));
        let exchanged =
            |it: &BitVec| BitVec::from_fn(it.len(), |at| it.get((at + qubits) % it.len()));
        let mut pairs = [(); 2].map(|()| BitMatrix::zeros(0, 2 * qubits));
        // Symplectic Gram–Schmidt.
        while let Some(first) = rest.pop() {
            let dual = exchanged(&first);
            let partner = rest.iter().rposition(|it| it.dot(&dual)).expect("none is a stabilizer");
            let mut pair = [first, rest.remove(partner)];
            pair.sort_by_key(|it| it.iter_ones().next() >= Some(qubits));
            for (own, dual) in pair.iter().zip([exchanged(&pair[1]), exchanged(&pair[0])]) {
                rest.iter_mut().filter(|it| it.dot(&dual)).for_each(|it| *it ^= own);
            }
            pairs.iter_mut().zip(&pair).try_for_each(|(rows, it)| rows.push_row(it))?;
        }
        Ok(pairs)
    }
}

/// Linear functions of the two halves, as functions of the three errors of each qubit.
fn on_errors(rows: &Matrix, limit: MemoryLimit) -> Result<SparseMatrix, Error> {
    let qubits = rows.ncols() / 2;
    let errors = |(row, col)| [col / qubits, 2].map(|error| (row, 3 * (col % qubits) + error));
    SparseMatrix::try_from_entries(rows.nrows(), 3 * qubits, rows.ones().flat_map(errors), limit)
}

/// The words that do nothing: each generator, and the three errors of each qubit together.
fn as_errors(rows: &SparseMatrix, limit: MemoryLimit) -> Result<SparseMatrix, Error> {
    let (qubits, nrows) = (rows.ncols() / 2, rows.nrows());
    let errors = rows.entries().filter_map(|(row, col)| {
        let (qubit, half) = (col % qubits, col / qubits);
        let is_y = rows.get(row, (col + qubits) % (2 * qubits));
        (!is_y || half == 0).then_some((row, 3 * qubit + if is_y { 2 } else { half }))
    });
    let triples = (0..3 * qubits).map(|col| (nrows + col / 3, col));
    SparseMatrix::try_from_entries(nrows + qubits, 3 * qubits, errors.chain(triples), limit)
}
