//! Three ways to factor a game: a [`table`] if it is small, the polynomial chase on a plain
//! [`rectangle`] with the plus move, and [`sparse`] elimination for everything else.

mod rectangle;
mod sparse;
mod table;

use std::panic::{RefUnwindSafe, UnwindSafe};

use gf2::{BitVec, MemoryLimit, SparseFactorization, SparseMatrix};

use super::rules::Rules;
use super::rules::moves::Move;
use super::rules::wiring::Wiring;
use crate::error::Error;
use crate::size::Size;

/// Presses that make a change, or a witness that none do.
pub(super) type PressesOrWitness = Result<BitVec, BitVec>;

/// A factored game. Vectors have an entry for every cell or button, in reading order, and are zero
/// on ignored cells and locked buttons.
pub(super) trait Solver: Send + Sync + UnwindSafe + RefUnwindSafe {
    fn nullity(&self) -> usize;

    fn solve(&self, change: &BitVec) -> Result<PressesOrWitness, Error>;

    fn quiet_patterns(&self) -> Box<dyn Iterator<Item = BitVec> + Send + '_>;

    /// Makes a solution the canonical one and says so, if this solver has a quick way.
    fn lighten(&self, _presses: &mut BitVec) -> bool {
        false
    }

    /// Sparse equations whose null vectors start with the quiet patterns, if it has any.
    fn factors(&self) -> Option<&SparseFactorization> {
        None
    }

    /// Sparse equations in the buttons alone, if there are any that the search could gain from.
    fn checks(&self, rules: &Rules, limit: MemoryLimit) -> Option<SparseMatrix> {
        let has_auxiliaries = rules.wiring.auxiliaries(rules.cells) > 0;
        if has_auxiliaries { None } else { sparse::system(rules, limit).ok() }
    }

    /// The bytes that it holds, where those are worth counting.
    fn memory(&self) -> usize {
        0
    }
}

/// The quickest solver for these rules.
pub(super) fn choose(rules: &Rules, limit: MemoryLimit) -> Result<Box<dyn Solver>, Error> {
    if rules.cells.len().max(rules.buttons.len()) <= table::CAPACITY {
        return Ok(Box::new(table::Table::new(rules)));
    }
    let is_plain = rules.locked.is_empty() && rules.ignored.is_empty();
    if is_plain && is_plus(&rules.wiring, rules.cells)? {
        return Ok(Box::new(rectangle::Rectangle::new(rules.cells)));
    }
    eliminate(rules, limit)
}

pub(super) fn eliminate(rules: &Rules, limit: MemoryLimit) -> Result<Box<dyn Solver>, Error> {
    Ok(Box::new(sparse::Sparse::new(rules, limit)?))
}

/// The nullity of a whole rectangle with at least one cell, if it has the plus move.
pub(super) fn nullity_by_gcd(wiring: &Wiring, cells: Size) -> Result<Option<usize>, Error> {
    Ok(is_plus(wiring, cells)?.then(|| rectangle::Rectangle::new(cells).nullity()))
}

fn is_plus(wiring: &Wiring, cells: Size) -> Result<bool, Error> {
    Ok(*wiring == Wiring::of_move(&Move::Plus, cells, false)?)
}
