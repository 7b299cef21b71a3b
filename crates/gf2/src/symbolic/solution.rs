//! The values of words, and whether all solutions agree on them.
//!
//! One pass through the circuit evaluates a solution and up to 63 null vectors side by side. A wire
//! is determined if it is 0 on every null vector. Where there are more of those, its coefficients
//! must be a sum of the equations instead.

use std::sync::{Mutex, PoisonError};

use super::circuit::{Shared, Wire};
use super::rows::Program;
use super::word::Word;
use crate::bits::{BitSlice, BitVec};
use crate::coset::system::System;
use crate::error::Error;
use crate::memory::{Ledger, MemoryLimit};

/// The null vectors that fit a word beside the solution.
const LANES: usize = 63;

/// All solutions of some [`Equations`](super::Equations).
#[derive(Debug)]
pub struct Solution {
    circuit: Shared,
    /// For each unknown: its value in one solution, and above that in the first null vectors.
    unknowns: Vec<u64>,
    /// The same for each wire, as far as any has been asked for.
    wires: Mutex<Vec<u64>>,
    nullity: usize,
    /// If there are further null vectors: the system that is solvable for the sums of equations.
    transposed: Option<System>,
}

impl Solution {
    pub(super) fn new(shared: &Shared, zeros: &[Wire], limit: MemoryLimit) -> Result<Self, Error> {
        let mut ledger = Ledger::new(limit);
        let (program, constants) = {
            let circuit = shared.lock();
            let (mut values, last) =
                (ledger.with_capacity(circuit.gates.len())?, zeros.iter().max());
            circuit.evaluate(&mut values, last.copied().unwrap_or(0), &[]);
            let constants: BitVec = zeros.iter().map(|&wire| values[wire as usize] == 1).collect();
            (Program::new(&circuit, zeros, &mut ledger)?, constants)
        };
        let factor = |is_transposed: bool, ledger: &Ledger| {
            let mut scratch = ledger.scope();
            let mut matrix = program.run(&mut scratch)?;
            if is_transposed {
                matrix = matrix.try_transpose(scratch.left())?;
            }
            System::new(matrix, scratch.left())
        };
        let system = factor(false, &ledger)?;
        let mut unknowns = ledger.collect(system.solve(&constants)?.iter().map(u64::from))?;
        let nullity = system.nullity();
        // A whole basis takes one pass over the factors, and each single vector takes another.
        let null_vectors: Vec<_> = match nullity {
            ..=LANES => system.null_space()?.rows().map(BitSlice::to_vec).collect(),
            _ => system.null_vectors().take(LANES).collect(),
        };
        for (lane, vector) in null_vectors.iter().enumerate() {
            vector.iter_ones().for_each(|unknown| unknowns[unknown] |= 2 << lane);
        }
        drop(system);
        let transposed = (nullity > LANES).then(|| factor(true, &ledger)).transpose()?;
        Ok(Self { circuit: shared.clone(), unknowns, wires: Mutex::default(), nullity, transposed })
    }

    /// The unknown bits that the equations leave free. There are 2^`nullity` solutions.
    pub fn nullity(&self) -> usize {
        self.nullity
    }

    /// Whether a word was made from the unknowns of the equations, or from constants alone.
    pub fn owns(&self, word: &Word) -> bool {
        word.is_of(&self.circuit)
    }

    /// The value of a word, with bit j as entry j, or `None` if solutions differ on it.
    ///
    /// # Panics
    /// If the word belongs to other equations.
    pub fn get(&self, word: &Word) -> Option<BitVec> {
        let lanes = self.lanes(word);
        let is_determined = lanes.iter().all(|&lanes| lanes < 2) && self.has_no_other_freedom(word);
        is_determined.then(|| lanes.iter().map(|&lanes| lanes == 1).collect())
    }

    /// The value of a word in one solution, which is the same for all words.
    ///
    /// # Panics
    /// If the word belongs to other equations.
    pub fn any(&self, word: &Word) -> BitVec {
        self.lanes(word).iter().map(|&lanes| lanes & 1 == 1).collect()
    }

    /// Each solution by itself, in a Gray code. Of more than 2^63 it gives that many.
    pub fn iter(&self) -> impl Iterator<Item = Self> + Send + Sync + use<> {
        let (circuit, lanes) = (self.circuit.clone(), self.unknowns.clone());
        (0..1_u64 << self.nullity.min(LANES)).map(move |index| {
            let chosen = (index ^ index >> 1) << 1 | 1;
            let unknowns =
                lanes.iter().map(|lanes| u64::from((lanes & chosen).count_ones() % 2)).collect();
            Self {
                circuit: circuit.clone(),
                unknowns,
                wires: Mutex::default(),
                nullity: 0,
                transposed: None,
            }
        })
    }

    fn lanes(&self, word: &Word) -> Vec<u64> {
        assert!(self.owns(word), "this word belongs to other equations");
        let mut wires = self.wires.lock().unwrap_or_else(PoisonError::into_inner);
        self.circuit.lock().evaluate(&mut wires, word.wires().max().unwrap_or(0), &self.unknowns);
        word.wires().map(|wire| wires[wire as usize]).collect()
    }

    /// Whether a word is also the same on the null vectors without a lane, and whatever the
    /// unknowns are that were made after solving.
    fn has_no_other_freedom(&self, word: &Word) -> bool {
        let (circuit, solved) = (self.circuit.lock(), self.unknowns.len());
        if self.transposed.is_none() && circuit.unknowns == solved {
            return true;
        }
        let wires: Vec<_> = word.wires().collect();
        wires.chunks(64).flat_map(|wires| circuit.coefficients(wires)).all(|mut sum| {
            let is_old = sum.iter_ones().all(|unknown| unknown < solved);
            sum.resize(solved);
            is_old && self.transposed.iter().all(|system| system.solve(&sum).is_ok())
        })
    }
}
