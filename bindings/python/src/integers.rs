//! Python's integers as vectors, with bit j as entry j, and the span of some of them.

use gf2::{Basis, BitMatrix, BitSlice, BitVec, Factorization, Inserted};
use num_bigint::BigUint;
use pyo3::prelude::*;

use crate::failure::Result;
use crate::runtime::{BRIEF_SIDE, memory_limit, run};

pub(crate) fn to_integer(bits: BitSlice<'_>) -> BigUint {
    BigUint::new(
        bits.as_words().iter().flat_map(|&word| [word as u32, (word >> 32) as u32]).collect(),
    )
}

/// `None` unless it fits a vector of so many words.
fn to_bits(number: &BigUint, nwords: usize) -> Option<BitVec> {
    let mut words = Some(number.to_u64_digits()).filter(|words| words.len() <= nwords)?;
    words.resize(nwords, 0);
    BitVec::from_words(64 * nwords, words).ok()
}

/// A [`Basis`] that widens as longer integers come.
#[pyclass(module = "flipsolve._core")]
pub(crate) struct Span {
    basis: Basis,
    /// The independent integers as they came, and as columns once a subset has been asked for.
    kept: Vec<BigUint>,
    columns: Option<Factorization>,
}

impl Span {
    fn bits(&self, number: &BigUint) -> Option<BitVec> {
        to_bits(number, self.basis.ncols() / 64)
    }
}

#[pymethods]
impl Span {
    #[new]
    fn new() -> Self {
        Self { basis: Basis::new(0), kept: Vec::new(), columns: None }
    }

    /// Says whether the number was independent of the earlier ones.
    fn add(&mut self, number: BigUint) -> Result<bool> {
        let ncols = self.basis.ncols().max((number.bits() as usize).next_power_of_two().max(64));
        // The rows, the numbers and their factors, and as much again while a list doubles.
        memory_limit().check(4 * (self.kept.len() as u128 + 1) * ncols as u128 / 8)?;
        if ncols > self.basis.ncols() {
            let mut wider = Basis::new(ncols);
            for mut row in self.basis.system().0.rows().map(BitSlice::to_vec) {
                row.resize(ncols);
                wider.insert(&row, false)?;
            }
            (self.basis, self.columns) = (wider, None);
        }
        let bits = self.bits(&number).expect("the basis is wide enough");
        let is_new = self.basis.insert(&bits, false)? == Inserted::New;
        if is_new {
            self.kept.push(number);
            self.columns = None;
        }
        Ok(is_new)
    }

    fn contains(&self, number: BigUint) -> bool {
        self.bits(&number).is_some_and(|bits| self.basis.contains(&bits))
    }

    fn nth(&self, index: BigUint) -> Option<BigUint> {
        Some(to_integer(self.basis.nth(&self.bits(&index)?)?.as_slice()))
    }

    /// The independent numbers, counted as they came, whose sum this is.
    fn subset(&mut self, py: Python<'_>, number: BigUint) -> Result<Option<Vec<usize>>> {
        if self.columns.is_none() {
            let rows: Vec<_> = self.kept.iter().filter_map(|it| self.bits(it)).collect();
            let rows = BitMatrix::from_rows(self.basis.ncols(), &rows)?;
            let is_brief = rows.ncols() <= BRIEF_SIDE;
            let factor =
                move |limit| Ok(rows.try_transpose(limit)?.try_into_factorization(limit)?);
            self.columns = Some(run(py, is_brief, factor)?);
        }
        let solve = |(columns, bits): (&Factorization, BitVec)| columns.solve(&bits).ok();
        Ok(self
            .columns
            .as_ref()
            .zip(self.bits(&number))
            .and_then(solve)
            .map(|x| x.iter_ones().collect()))
    }
}
