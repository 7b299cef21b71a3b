//! Peeling in the order in which the equations are written.
//!
//! A banded system, such as a grid in reading order, needs no search for an order: each equation
//! brings at most one new unknown, but for those at an edge. One pass finds that out, and gives up
//! as soon as it has inactivated too many.

use super::circuit::Circuit;
use crate::error::Error;
use crate::memory::Ledger;
use crate::sparse::lists::Lists;

/// Substituting so many inactive unknowns takes about as long as looking for a better order.
const MOST_INACTIVE: usize = 2048;

/// The inactive unknowns allowed, in square roots of all unknowns: a square torus needs two rows.
const INACTIVE_PER_SIDE: usize = 2;

/// The entries of the core for each one of the system, up to which it takes no more memory.
const CORE_ENTRIES_PER_ONE: u128 = u32::BITS as u128;

/// The wire of an unknown that no equation has had yet.
const OPEN: u32 = 0;

impl Circuit {
    /// Wires up `equations`, which are these `rows` of the matrix, unless that leaves a large core.
    /// Every unknown must have an equation.
    pub(in crate::sparse) fn banded(
        equations: &Lists,
        rows: &[u32],
        unknowns: usize,
        ledger: &mut Ledger,
    ) -> Result<Option<Self>, Error> {
        let most_inactive = MOST_INACTIVE.min(INACTIVE_PER_SIDE * unknowns.isqrt());
        if u32::try_from(most_inactive + unknowns + 1).is_err() {
            return Ok(None);
        }
        let mut spent = ledger.scope();
        let mut wire_of: Vec<u32> = spent.collect(std::iter::repeat_n(OPEN, unknowns))?;
        let (mut inputs, mut len) = (spent.zeroed::<u32>(equations.items().len())?, 0);
        let mut starts = spent.with_capacity(equations.len() + 1)?;
        starts.push(0);
        let (mut gate_rows, mut checks) = (spent.with_capacity(equations.len())?, Vec::new());

        // Until their number is known, inactive unknowns count down from the first gate's wire.
        let first_gate = most_inactive as u32 + 1;
        let mut first_inactive = first_gate;
        for (equation, members) in equations.iter().enumerate() {
            let mut settled = None;
            for &unknown in members {
                let mut wire = wire_of[unknown as usize];
                if wire == OPEN {
                    // The last open unknown is settled, and any before it are inactivated.
                    let Some(earlier) = settled.replace(unknown) else { continue };
                    first_inactive -= 1;
                    if first_inactive == OPEN {
                        return Ok(None);
                    }
                    (wire, wire_of[earlier as usize]) = (first_inactive, first_inactive);
                }
                inputs[len] = wire;
                len += 1;
            }
            let Some(settled) = settled else {
                // Checks are wired last, so its inputs are taken back.
                len = starts[starts.len() - 1] as usize;
                spent.push(&mut checks, equation as u32)?;
                continue;
            };
            wire_of[settled as usize] = first_gate + gate_rows.len() as u32;
            starts.push(len as u32);
            gate_rows.push(rows[equation]);
        }
        let inactive = (first_gate - first_inactive) as usize;
        let core = inactive as u128 * checks.len() as u128;
        if core > CORE_ENTRIES_PER_ONE * equations.items().len() as u128 {
            return Ok(None);
        }
        inputs.truncate(len);
        inputs.iter_mut().for_each(|wire| *wire -= first_inactive);
        wire_of.iter_mut().for_each(|wire| *wire -= first_inactive);
        let mut gates = Lists::from_parts(starts, inputs);
        for &equation in &checks {
            for &unknown in equations.get(equation as usize) {
                gates.push(wire_of[unknown as usize], &mut spent)?;
            }
            gates.close(&mut spent)?;
            gate_rows.push(rows[equation as usize]);
        }
        ledger.absorb(spent);
        Ok(Some(Self { inactive, checks: checks.len(), gates, rows: gate_rows, wire_of }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::memory::MemoryLimit;
    use crate::sparse::matrix::SparseMatrix;

    fn inactive(matrix: &SparseMatrix) -> Option<usize> {
        let ledger = &mut Ledger::new(MemoryLimit::UNLIMITED);
        let circuit = Circuit::banded(&matrix.lists, &matrix.occupied, matrix.ncols(), ledger);
        circuit.unwrap().map(|circuit| circuit.inactive)
    }

    #[test]
    fn a_band_is_peeled_in_order_only_if_it_is_narrow() {
        let band = |width: usize| {
            let near = move |i: usize| [i.wrapping_sub(width), i, i + width];
            let rows = (0..900).map(|i| near(i).into_iter().filter(|&j| j < 900));
            SparseMatrix::from_rows(900, rows).unwrap()
        };
        assert_eq!(
            [1, 30, 60, 61].map(|w| inactive(&band(w))),
            [Some(1), Some(30), Some(60), None]
        );
    }

    #[test]
    fn a_tall_core_is_left_to_the_search_for_an_order() {
        let rows = [Vec::from_iter(0..60)].into_iter().chain((0..9000).map(|i| vec![i % 900]));
        assert_eq!(inactive(&SparseMatrix::from_rows(900, rows).unwrap()), None);
    }
}
