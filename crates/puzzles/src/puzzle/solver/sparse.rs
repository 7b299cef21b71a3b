//! Any game, as a sparse system.
//!
//! The unknowns are the buttons, then the wiring's auxiliary ones. The equations are one for each
//! cell (empty if it is ignored), the definitions of the auxiliaries, and `x = 0` for each locked
//! button. So a solution starts with the presses, and a witness with the cells.

use gf2::{BitVec, MemoryLimit, SparseFactorization, SparseMatrix};

use super::{PressesOrWitness, Solver};
use crate::error::Error;
use crate::puzzle::rules::Rules;
use crate::puzzle::rules::wiring::Wiring;

/// The least that factoring takes for each term and each cell, to refuse a hopeless size at once.
const TERM_BYTES: u128 = 8;
const CELL_BYTES: u128 = 48;

pub(super) struct Sparse {
    factors: SparseFactorization,
    ncells: usize,
    nbuttons: usize,
}

impl Sparse {
    pub(super) fn new(rules: &Rules, limit: MemoryLimit) -> Result<Self, Error> {
        let Rules { cells, wiring, ignored, .. } = rules;
        let (ncells, nbuttons) = (cells.len(), rules.buttons.len());
        let per_equation = CELL_BYTES + wiring.terms(*cells) * TERM_BYTES / ncells.max(1) as u128;
        limit.check((ncells - ignored.count()) as u128 * per_equation)?;
        Ok(Self { factors: system(rules, limit)?.try_factor(limit)?, ncells, nbuttons })
    }
}

pub(super) fn system(rules: &Rules, limit: MemoryLimit) -> Result<SparseMatrix, Error> {
    let Rules { cells, wiring, locked, ignored, .. } = rules;
    let (ncells, nbuttons) = (cells.len(), rules.buttons.len());
    let auxiliaries = wiring.auxiliaries(*cells);
    let of_cell = |cell| match ignored.contains(cell) {
        true => Vec::new(),
        false => wiring.cell_equation(cell, *cells),
    };
    // Left in, a hole would join the parts of the board that it separates.
    let unlocked = |mut terms: Vec<usize>| {
        if !locked.is_empty() {
            terms.retain(|&term| term >= nbuttons || !locked.contains(term));
        }
        terms
    };
    let definitions = (0..auxiliaries).map(|index| Wiring::auxiliary_equation(index, *cells));
    let equations = (0..ncells).map(of_cell).chain(definitions).map(unlocked);
    let equations = equations.chain(locked.iter().map(|button| vec![button]));
    Ok(SparseMatrix::try_from_rows(nbuttons + auxiliaries, equations, limit)?)
}

fn resized(mut vector: BitVec, len: usize) -> BitVec {
    vector.resize(len);
    vector
}

impl Solver for Sparse {
    fn nullity(&self) -> usize {
        self.factors.nullity()
    }

    fn solve(&self, change: &BitVec) -> Result<PressesOrWitness, Error> {
        match self.factors.solve(&resized(change.clone(), self.factors.nrows())) {
            Ok(unknowns) => Ok(Ok(resized(unknowns, self.nbuttons))),
            Err(gf2::Error::NoSolution { witness, .. }) => Ok(Err(resized(witness, self.ncells))),
            Err(error) => Err(error.into()),
        }
    }

    fn quiet_patterns(&self) -> Box<dyn Iterator<Item = BitVec> + Send + '_> {
        Box::new(self.factors.null_vectors().map(|unknowns| resized(unknowns, self.nbuttons)))
    }

    fn factors(&self) -> Option<&SparseFactorization> {
        Some(&self.factors)
    }

    fn memory(&self) -> usize {
        self.factors.memory()
    }
}
