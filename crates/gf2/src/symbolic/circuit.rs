//! The XOR gates that symbolic words have gone through.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::bits::BitVec;
use crate::kernel::words;

/// The index of a gate, which stands for its output.
pub(super) type Wire = u32;
pub(super) const ZERO: Wire = 0;
pub(super) const ONE: Wire = 1;

/// What drives a wire. The inputs of a gate come before it.
#[derive(Clone, Copy, Debug)]
pub(super) enum Gate {
    Constant(bool),
    Unknown(u32),
    Xor(Wire, Wire),
}

#[derive(Debug)]
pub(super) struct Circuit {
    pub(super) gates: Vec<Gate>,
    pub(super) unknowns: usize,
}

impl Default for Circuit {
    fn default() -> Self {
        Self { gates: vec![Gate::Constant(false), Gate::Constant(true)], unknowns: 0 }
    }
}

impl Circuit {
    pub(super) fn unknown(&mut self) -> Wire {
        self.unknowns += 1;
        self.add(Gate::Unknown(self.unknowns as u32 - 1))
    }

    #[inline]
    pub(super) fn xor(&mut self, a: Wire, b: Wire) -> Wire {
        match (a, b) {
            (ZERO, other) | (other, ZERO) => other,
            _ if a == b => ZERO,
            _ => self.add(Gate::Xor(a, b)),
        }
    }

    #[inline]
    fn add(&mut self, gate: Gate) -> Wire {
        self.gates.push(gate);
        (self.gates.len() - 1).try_into().expect("a circuit has at most 2^32 gates")
    }

    /// Extends `values`, which has a word for each wire so far, up to the wire `last`.
    ///
    /// Each of the 64 bit positions is one evaluation. Constants count only in the lowest, so the
    /// others show how a change of the unknowns changes the wires.
    pub(super) fn evaluate(&self, values: &mut Vec<u64>, last: Wire, unknowns: &[u64]) {
        for &gate in self.gates[..=last as usize].iter().skip(values.len()) {
            values.push(match gate {
                Gate::Constant(value) => value.into(),
                Gate::Unknown(index) => unknowns.get(index as usize).copied().unwrap_or(0),
                Gate::Xor(a, b) => values[a as usize] ^ values[b as usize],
            });
        }
    }

    /// The unknowns that each of up to 64 wires is the sum of, by one pass backwards.
    pub(super) fn coefficients(&self, wires: &[Wire]) -> Vec<BitVec> {
        let end = wires.iter().max().map_or(0, |&last| last as usize + 1);
        let (mut uses, mut sums) =
            (vec![0_u64; end], vec![BitVec::zeros(self.unknowns); wires.len()]);
        wires.iter().enumerate().for_each(|(lane, &wire)| uses[wire as usize] ^= 1 << lane);
        for (wire, &gate) in self.gates[..end].iter().enumerate().rev() {
            let lanes = uses[wire];
            match gate {
                Gate::Xor(a, b) => {
                    [a, b].into_iter().for_each(|input| uses[input as usize] ^= lanes)
                }
                Gate::Unknown(index) => {
                    words::ones_of(lanes).for_each(|lane| sums[lane].flip(index as usize))
                }
                Gate::Constant(_) => {}
            }
        }
        sums
    }
}

/// A circuit that its equations, their words and their solutions all hold.
#[derive(Clone, Debug, Default)]
pub(super) struct Shared(Arc<Mutex<Circuit>>);

impl Shared {
    /// Gates are only ever added whole, so a panic leaves the circuit sound.
    pub(super) fn lock(&self) -> MutexGuard<'_, Circuit> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
