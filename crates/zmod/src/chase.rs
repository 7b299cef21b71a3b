//! Light chasing for any sparse system: structured elimination (LaMacchia and Odlyzko, 1990).
//!
//! An equation with one open unknown gives that unknown. Where there is none, an unknown of the
//! shortest equation is left *free*. The equations that gave nothing are then a dense *core* in the
//! free unknowns: on a grid, about as many as its shorter side has cells.
//!
//! The result is a straight-line program. Its *slots* hold the free unknowns, and then a value for
//! each step: the other unknowns, and last the residuals of the core's equations.

use std::collections::VecDeque;

use gf2::{Error, Ledger};

use crate::modulus::Modulus;
use crate::rows::{Rows, Term};

/// The columns of the core that one run finds. More would take more memory, and no less time.
const LANES: usize = 32;
/// Equations with at least this many open unknowns wait in one queue.
const LONG: usize = 16;

#[derive(Debug)]
pub(crate) struct Chase {
    modulus: Modulus,
    pub(crate) nfree: usize,
    slot_of_unknown: Vec<u32>,
    /// A step's value is a sum of earlier slots, plus a multiple of one right-hand side.
    steps: Rows,
    sides: Vec<Term>,
}

impl Chase {
    pub(crate) fn new(
        modulus: Modulus,
        equations: &Rows,
        nunknowns: usize,
        ledger: &mut Ledger,
    ) -> Result<Self, Error> {
        let mut scratch = ledger.scope();
        let Order { free, pivots } = Order::find(modulus, equations, nunknowns, &mut scratch)?;
        let mut slot_of_unknown = ledger.filled(0, nunknowns)?;
        let unknowns = free.iter().copied().chain(pivots.iter().map(|(_, pivot)| pivot.index()));
        unknowns.zip(0..).for_each(|(unknown, slot)| slot_of_unknown[unknown] = slot);

        let mut is_core = scratch.filled(true, equations.len())?;
        pivots.iter().for_each(|&(row, _)| is_core[row as usize] = false);
        let solved =
            pivots.iter().map(|&(row, pivot)| (row as usize, Some(pivot.index()), pivot.factor));
        let core = (0..equations.len()).filter(|&row| is_core[row]).map(|row| (row, None, 1));
        let mut steps = Rows::with_room_of(equations, ledger)?;
        let mut sides = ledger.with_capacity(equations.len())?;
        for (row, pivot, scale) in solved.chain(core) {
            let others = equations.row(row).iter().filter(|term| Some(term.index()) != pivot);
            let moved = |term: &Term| {
                let slot = slot_of_unknown[term.index()] as usize;
                Term::new(slot, modulus.neg(modulus.mul(scale, term.factor)))
            };
            steps.push(others.map(moved), ledger)?;
            sides.push(Term::new(row, scale));
        }
        Ok(Self { modulus, nfree: free.len(), slot_of_unknown, steps, sides })
    }

    pub(crate) fn nequations(&self) -> usize {
        self.sides.len()
    }

    pub(crate) fn nslots(&self) -> usize {
        self.nfree + self.sides.len()
    }

    pub(crate) fn ncore(&self) -> usize {
        self.nslots() - self.slot_of_unknown.len()
    }

    /// Row after row, what each free unknown adds to each residual.
    pub(crate) fn core(&self, ledger: &mut Ledger) -> Result<Vec<u8>, Error> {
        let mut core = ledger.filled(0, self.ncore().saturating_mul(self.nfree))?;
        if core.is_empty() {
            return Ok(core);
        }
        let mut scratch = ledger.scope();
        let mut slots = scratch.filled([0; LANES], self.nslots())?;
        for first in (0..self.nfree).step_by(LANES) {
            let width = LANES.min(self.nfree - first);
            slots[..self.nfree].fill([0; LANES]);
            (0..width).for_each(|lane| slots[first + lane][lane] = 1);
            self.run(&mut slots, |_| 0);
            let residuals = &slots[self.slot_of_unknown.len()..];
            for (row, lanes) in core.chunks_mut(self.nfree).zip(residuals) {
                row[first..][..width].copy_from_slice(&lanes[..width]);
            }
        }
        Ok(core)
    }

    /// All slots, for these free unknowns and the right-hand side of each equation.
    pub(crate) fn slots(&self, free: &[u8], side: impl Fn(usize) -> u8) -> Vec<u8> {
        let mut slots = vec![0; self.nslots()];
        slots[..free.len()].copy_from_slice(free);
        self.run(slots.as_chunks_mut::<1>().0, side);
        slots
    }

    pub(crate) fn residuals<'a>(&self, slots: &'a [u8]) -> &'a [u8] {
        &slots[self.slot_of_unknown.len()..]
    }

    /// The first `count` unknowns.
    pub(crate) fn unknowns(&self, slots: &[u8], count: usize) -> Vec<u8> {
        self.slot_of_unknown[..count].iter().map(|&slot| slots[slot as usize]).collect()
    }

    /// Runs the program backwards: the weights of the equations in this sum of residuals.
    pub(crate) fn pull_back(&self, of_residuals: &[u8]) -> Vec<u8> {
        let mut of_slots = vec![0; self.slot_of_unknown.len()];
        of_slots.extend(of_residuals);
        let mut weights = vec![0; self.nequations()];
        for (step, side) in self.sides.iter().enumerate().rev() {
            let weight = of_slots[self.nfree + step];
            weights[side.index()] = self.modulus.mul(weight, side.factor);
            for term in self.steps.row(step) {
                let sum = &mut of_slots[term.index()];
                *sum = self.modulus.add_product(*sum, weight, term.factor);
            }
        }
        weights
    }

    fn run<const N: usize>(&self, slots: &mut [[u8; N]], side_of: impl Fn(usize) -> u8) {
        let (modulus, most) = (self.modulus, self.modulus.products_per_sum());
        for (step, side) in self.sides.iter().enumerate() {
            let mut value = [modulus.mul(side.factor, side_of(side.index())); N];
            for terms in self.steps.row(step).chunks(most) {
                let mut sums = value.map(u16::from);
                for term in terms {
                    for (sum, &entry) in sums.iter_mut().zip(&slots[term.index()]) {
                        *sum += u16::from(term.factor) * u16::from(entry);
                    }
                }
                value.iter_mut().zip(sums).for_each(|(value, sum)| *value = modulus.reduce(sum));
            }
            slots[self.nfree + step] = value;
        }
    }
}

/// The order in which the unknowns become known.
struct Order {
    free: Vec<usize>,
    /// An equation, and the unknown that it gives with the inverse of its coefficient.
    pivots: Vec<(u32, Term)>,
}

impl Order {
    fn find(
        modulus: Modulus,
        equations: &Rows,
        nunknowns: usize,
        ledger: &mut Ledger,
    ) -> Result<Self, Error> {
        let mut order = Self { free: Vec::new(), pivots: ledger.with_capacity(nunknowns)? };
        let mut scratch = ledger.scope();
        let uses = equations.transpose(nunknowns, &mut scratch)?;
        let inverses: Vec<_> = (0..modulus.value).map(|a| modulus.inverse(a)).collect();
        let mut is_known = scratch.filled(false, nunknowns)?;
        let mut nopen = scratch.filled(0, equations.len())?;

        // A queue for each number of open unknowns. An equation that moves up leaves a stale entry.
        let mut queues = [const { VecDeque::<u32>::new() }; LONG + 1];
        for (row, nopen) in nopen.iter_mut().enumerate() {
            *nopen = equations.row(row).len();
            scratch.charge((2 * size_of::<u32>() * LONG.min(*nopen)) as u128)?;
            queues[LONG.min(*nopen)].push_back(row as u32);
        }
        while let Some(row) = queues[1..].iter_mut().find_map(VecDeque::pop_front) {
            let terms = equations.row(row as usize);
            // The whole equation is closed, so that a long one cannot be lost from its queue.
            for term in terms {
                if std::mem::replace(&mut is_known[term.index()], true) {
                    continue;
                }
                match inverses[usize::from(term.factor)].filter(|_| nopen[row as usize] == 1) {
                    Some(inverse) => order.pivots.push((row, Term::new(term.index(), inverse))),
                    None => ledger.push(&mut order.free, term.index())?,
                }
                for other in uses.row(term.index()).iter().map(|term| term.index()) {
                    nopen[other] -= 1;
                    if (1..LONG).contains(&nopen[other]) {
                        queues[nopen[other]].push_back(other as u32);
                    }
                }
            }
        }
        for unused in (0..nunknowns).filter(|&unknown| !is_known[unknown]) {
            ledger.push(&mut order.free, unused)?;
        }
        Ok(order)
    }
}
