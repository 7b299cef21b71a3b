//! Peeling with inactivation, also known as structured Gaussian elimination.
//!
//! An equation with one unknown left settles that unknown, which often leaves another equation
//! with one. When none is left, the equation with the fewest has all but one *inactivated*: they
//! are carried along unsolved. In the end every unknown is a sum of inactive ones, and the
//! equations that settled nothing form a small dense system in those alone: the *core*.
//!
//! ```text
//!             inactive   settled
//!            ┌─────────┬─────────┐
//!   pivots   │    S    │ L  ╲  0 │     L is triangular, with ones on its diagonal
//!            ├─────────┼─────────┤
//!   checks   │    C    │    D    │     core = C + D·L⁻¹·S
//!            └─────────┴─────────┘
//! ```
//!
//! With `k` inactive unknowns it costs about `k` bit operations for each one of the matrix, and
//! `k³` for the core. See Shokrollahi and Luby, "Raptor codes" (2011), on inactivation decoding.
//!
//! [`banded`] tries the order in which the equations are written, and [`order`] finds a better one.
//! [`circuit`] substitutes along it. Each answer is one of the core, carried through the circuit.

mod banded;
pub(super) mod circuit;
pub(super) mod order;

use super::equations::Part;
use super::lists::Lists;
use crate::bits::{BitMatrix, BitSlice, BitVec};
use crate::dense::factor::Factorization;
use crate::error::Error;
use crate::memory::{Ledger, MemoryLimit, matrix_bytes};
use circuit::Circuit;
use order::Order;

/// The bytes for each wire while a solution or a batch of null vectors is substituted.
const SOLVING_BYTES: u128 = 24;

/// A system factored by peeling.
#[derive(Clone, Debug)]
pub(super) struct Peeled {
    /// The column of the matrix that each unknown stands for.
    columns: Vec<u32>,
    circuit: Circuit,
    core: Factorization,
}

impl Peeled {
    pub(super) fn new(
        circuit: Circuit,
        columns: &[u32],
        ledger: &mut Ledger,
    ) -> Result<Self, Error> {
        let core = circuit.core(ledger)?.try_into_factorization(ledger.left())?;
        ledger.charge(core.bytes() - matrix_bytes(core.nrows(), core.ncols()))?;
        ledger.charge(circuit.wires() as u128 * SOLVING_BYTES)?;
        Ok(Self { columns: ledger.collect(columns.iter().copied())?, circuit, core })
    }

    /// Whether there is room to peel a system of so many ones in this order.
    pub(super) fn fits(order: &Order, ones: usize, ledger: &Ledger) -> bool {
        let Order { inactive, pivots, checks } = order;
        let wires = (inactive.len() + pivots.len() + checks.len()) as u128;
        let circuit = 4 * ones as u128 + (SOLVING_BYTES + 8) * wires;
        ledger.left().check(circuit + matrix_bytes(checks.len(), inactive.len())).is_ok()
    }

    pub(super) fn nullity(&self) -> usize {
        self.core.nullity()
    }

    /// The number of ones in its equations.
    pub(super) fn ones(&self) -> usize {
        self.circuit.gates.items().len() + self.circuit.pivots()
    }

    /// The equations, read back from the circuit.
    pub(super) fn to_part(&self, ledger: &mut Ledger) -> Result<Part, Error> {
        let circuit = &self.circuit;
        let mut lists = Lists::with_capacity(circuit.gates.len(), self.ones(), ledger)?;
        for (own, inputs) in (circuit.inactive..).zip(circuit.gates.iter()) {
            let settled = (own < circuit.first_check()).then_some(own as u32);
            lists.push_list(inputs.iter().copied().chain(settled), ledger)?;
        }
        let mut columns: Vec<u32> = ledger.zeroed(self.columns.len())?;
        for (&col, &wire) in self.columns.iter().zip(&circuit.wire_of) {
            columns[wire as usize] = col;
        }
        Ok(Part { lists, rows: ledger.collect(circuit.rows.iter().copied())?, columns })
    }

    /// Adds this part of a solution to `x`, or gives the rows that add up to `0 = 1`.
    pub(super) fn solve(&self, b: BitSlice<'_>, x: &mut BitVec) -> Result<(), Vec<u32>> {
        let circuit = &self.circuit;
        let mut wires = vec![[0]; circuit.wires()];
        for (wire, &row) in wires[circuit.inactive..].iter_mut().zip(&circuit.rows) {
            *wire = [u64::from(b.get(row as usize))];
        }
        circuit.forward(&mut wires);
        let lacking = wires[circuit.first_check()..].iter().map(|&wire| wire == [1]).collect();
        let reduced = match self.core.reduce(lacking) {
            Ok(reduced) => reduced,
            Err(checks) => return Err(self.witness(&checks, wires)),
        };
        let mut inactive = BitVec::zeros(circuit.inactive);
        self.core.substitute_back(reduced.as_words(), circuit.inactive, &mut inactive);
        self.add_unknowns(&wires, x);
        if !inactive.is_zero() {
            wires.fill([0]);
            inactive.iter_ones().for_each(|unknown| wires[unknown] = [1]);
            circuit.forward(&mut wires);
            self.add_unknowns(&wires, x);
        }
        Ok(())
    }

    /// [`solve`](Self::solve) for up to 64 right-hand sides, the columns of `b`, into those of `x`.
    /// Returns a one for each that has no solution.
    pub(super) fn solve_strip(
        &self,
        b: &BitMatrix,
        x: &mut BitMatrix,
        limit: MemoryLimit,
    ) -> Result<u64, Error> {
        let circuit = &self.circuit;
        let given = circuit.rows.iter().map(|&row| [b.as_words()[row as usize]]);
        let start = std::iter::repeat_n([0], circuit.inactive).chain(given);
        let mut wires = Vec::from_iter(start.clone());
        circuit.forward(&mut wires);
        let lacking = wires[circuit.first_check()..].as_flattened().to_vec();
        let lacking = BitMatrix::from_words(circuit.checks, b.ncols(), lacking)?.transpose();

        wires.clear();
        wires.extend(start);
        let mut contradicted = 0;
        for (lane, inactive) in self.core.try_solve_many(&lacking, limit)?.iter().enumerate() {
            match inactive {
                Some(inactive) => inactive.iter_ones().for_each(|at| wires[at][0] |= 1 << lane),
                None => contradicted |= 1 << lane,
            }
        }
        circuit.forward(&mut wires);
        for (&col, &wire) in self.columns.iter().zip(&circuit.wire_of) {
            x.words_mut()[col as usize] = wires[wire as usize][0];
        }
        Ok(contradicted)
    }

    fn add_unknowns(&self, wires: &[[u64; 1]], x: &mut BitVec) {
        let words = x.words_mut();
        for (&col, &wire) in self.columns.iter().zip(&self.circuit.wire_of) {
            words[col as usize / 64] ^= wires[wire as usize][0] << (col % 64);
        }
    }

    /// The rows that add up to the same contradiction as these checks of the core.
    fn witness(&self, checks: &BitVec, mut wires: Vec<[u64; 1]>) -> Vec<u32> {
        let circuit = &self.circuit;
        wires.fill([0]);
        checks.iter_ones().for_each(|check| wires[circuit.first_check() + check] = [1]);
        circuit.backward(&mut wires);
        let rows = circuit.rows.iter().zip(&wires[circuit.inactive..]);
        rows.filter(|&(_, &wire)| wire == [1]).map(|(&row, _)| row).collect()
    }

    /// A basis of the null space, as vectors of `ncols` entries.
    pub(super) fn null_vectors(&self, ncols: usize) -> impl Iterator<Item = BitVec> + '_ {
        self.map_null_space(move |unknowns| {
            if unknowns.len() == ncols {
                return unknowns.to_vec();
            }
            BitVec::from_indices(ncols, unknowns.iter_ones().map(|one| self.columns[one] as usize))
        })
    }

    /// The same basis, as the columns of each vector's ones.
    pub(super) fn null_supports(&self) -> impl Iterator<Item = Vec<u32>> + '_ {
        self.map_null_space(|unknowns| unknowns.iter_ones().map(|one| self.columns[one]).collect())
    }

    fn map_null_space<T>(
        &self,
        convert: impl Fn(BitSlice<'_>) -> T + Copy,
    ) -> impl Iterator<Item = T> {
        let mut inactive = self.core.null_vectors();
        let batches = std::iter::from_fn(move || self.substitute(inactive.by_ref().take(64)));
        batches.flat_map(move |batch| (0..batch.nrows()).map(move |row| convert(batch.row(row))))
    }

    /// All unknowns for up to 64 choices of the inactive ones, a row each, or `None` for no choice.
    fn substitute(&self, choices: impl Iterator<Item = BitVec>) -> Option<BitMatrix> {
        let mut choices = choices.peekable();
        choices.peek()?;
        let (mut wires, mut lanes) = (vec![[0]; self.circuit.wires()], 0);
        for choice in choices {
            choice.iter_ones().for_each(|unknown| wires[unknown][0] |= 1 << lanes);
            lanes += 1;
        }
        self.circuit.forward(&mut wires);
        let words = self.circuit.wire_of.iter().map(|&wire| wires[wire as usize][0]).collect();
        let unknowns = BitMatrix::from_words(self.columns.len(), lanes, words);
        Some(unknowns.expect("each unknown has one word").transpose())
    }
}
