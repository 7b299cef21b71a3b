//! A peeled system as a circuit of XOR gates, which substitutes in either direction.
//!
//! Wires are numbered symbols first, then a wire for each pivot equation (the unknown that it
//! settles), then one for each check (what is left of it). A gate adds earlier wires to its own.
//! A wire carries `N` words, so one pass substitutes a strip of `64·N` vectors.

use super::budget::Budget;
use super::lists::Lists;
use super::peel::Order;
use crate::bits::matrix::BitMatrix;
use crate::error::Error;
use crate::kernel::backend::Backend;
use crate::kernel::words;
use crate::memory::{MemoryLimit, matrix_bytes};

/// The words in a wide strip: a cache line for each wire.
const WIDE: usize = 8;
const HALF: usize = WIDE / 2;

#[derive(Clone, Debug)]
pub(super) struct Circuit {
    pub(super) symbols: usize,
    pub(super) checks: usize,
    /// The inputs of each gate. Gate `g` drives wire `symbols + g`.
    pub(super) gates: Lists,
    /// The row of the matrix that each gate stands for.
    pub(super) rows: Vec<u32>,
    /// The wire of each unknown.
    pub(super) wire_of: Vec<u32>,
}

impl Circuit {
    /// Wires up `equations`, which are these `rows` of the matrix.
    pub(super) fn new(
        equations: &Lists,
        rows: &[u32],
        order: &Order,
        budget: &mut Budget,
    ) -> Result<Self, Error> {
        let Order { symbols, pivots, checks } = order;
        let mut wire_of: Vec<u32> = budget.zeroed(symbols.len() + pivots.len())?;
        let unknowns = symbols.iter().chain(pivots.iter().map(|(_, unknown)| unknown));
        unknowns.enumerate().for_each(|(wire, &unknown)| wire_of[unknown as usize] = wire as u32);

        let inputs = equations.items().len() - pivots.len();
        let mut gates = Lists::with_capacity(equations.len(), inputs, budget)?;
        let mut gate_rows = budget.with_capacity(equations.len())?;
        for &equation in pivots.iter().map(|(equation, _)| equation).chain(checks) {
            let own = symbols.len() + gates.len();
            for &unknown in equations.get(equation as usize) {
                let wire = wire_of[unknown as usize];
                if wire as usize != own {
                    gates.push(wire, budget)?;
                }
            }
            gates.close(budget)?;
            gate_rows.push(rows[equation as usize]);
        }
        Ok(Self { symbols: symbols.len(), checks: checks.len(), gates, rows: gate_rows, wire_of })
    }

    pub(super) fn pivots(&self) -> usize {
        self.gates.len() - self.checks
    }

    pub(super) fn wires(&self) -> usize {
        self.symbols + self.gates.len()
    }

    pub(super) fn first_check(&self) -> usize {
        self.wires() - self.checks
    }

    /// From symbols and a right-hand side on the wires, to every unknown and what each check lacks.
    pub(super) fn forward<const N: usize>(&self, wires: &mut [[u64; N]]) {
        Backend::current().vectorised(
            #[inline(always)]
            || {
                for (own, inputs) in (self.symbols..).zip(self.gates.iter()) {
                    let mut sum = wires[own];
                    for &input in inputs {
                        words::xor(&mut sum, &wires[input as usize]);
                    }
                    wires[own] = sum;
                }
            },
        );
    }

    /// The transpose: from a set of checks, to the equations that cancel their settled unknowns,
    /// and the symbols that remain in the sum.
    pub(super) fn backward<const N: usize>(&self, wires: &mut [[u64; N]]) {
        Backend::current().vectorised(
            #[inline(always)]
            || {
                for (own, inputs) in (self.symbols..self.wires()).zip(self.gates.iter()).rev() {
                    let chosen = wires[own];
                    for &input in inputs {
                        words::xor(&mut wires[input as usize], &chosen);
                    }
                }
            },
        );
    }

    /// The checks in terms of the symbols alone.
    pub(super) fn core(&self, budget: &mut Budget) -> Result<BitMatrix, Error> {
        let (symbols, checks) = (self.symbols, self.checks);
        budget.spend(matrix_bytes(checks, symbols))?;
        if self.pivots() == 0 || checks == 0 {
            let mut core = BitMatrix::try_zeros(checks, symbols, MemoryLimit::UNLIMITED)?;
            for (row, inputs) in core.rows_mut().zip(self.gates.iter()) {
                inputs.iter().for_each(|&symbol| words::flip(row, symbol as usize));
            }
            return Ok(core);
        }
        let mut scratch = budget.clone();
        // A pass costs the same either way, so start from the side that needs fewer.
        if checks.div_ceil(64 * WIDE) < symbols.div_ceil(64 * WIDE) {
            scratch.spend(matrix_bytes(symbols, checks))?;
            self.trace(Direction::Backward, scratch)?.try_transpose(MemoryLimit::UNLIMITED)
        } else {
            self.trace(Direction::Forward, scratch)
        }
    }

    /// The core going forward, or its transpose going backward, in the widest strips that pay.
    fn trace(&self, direction: Direction, budget: Budget) -> Result<BitMatrix, Error> {
        let sources = match direction {
            Direction::Forward => self.symbols,
            Direction::Backward => self.checks,
        };
        let fits = |words: usize| budget.allows(matrix_bytes(self.wires(), 64 * words));
        if sources > 64 * HALF && fits(WIDE) {
            self.trace_in_strips::<WIDE>(direction, budget)
        } else if sources > 64 && fits(HALF) {
            self.trace_in_strips::<HALF>(direction, budget)
        } else {
            self.trace_in_strips::<1>(direction, budget)
        }
    }

    fn trace_in_strips<const N: usize>(
        &self,
        direction: Direction,
        mut budget: Budget,
    ) -> Result<BitMatrix, Error> {
        let (symbols, checks) = (0..self.symbols, self.first_check()..self.wires());
        let (sources, sinks) = match direction {
            Direction::Forward => (symbols, checks),
            Direction::Backward => (checks, symbols),
        };
        let mut wires: Vec<[u64; N]> = budget.zeroed(self.wires())?;
        let mut result = BitMatrix::try_zeros(sinks.len(), sources.len(), MemoryLimit::UNLIMITED)?;
        for first in (0..sources.len()).step_by(64 * N) {
            wires.fill([0; N]);
            for (lane, wire) in wires[sources.clone()][first..].iter_mut().take(64 * N).enumerate()
            {
                words::flip(wire, lane);
            }
            match direction {
                Direction::Forward => self.forward(&mut wires),
                Direction::Backward => self.backward(&mut wires),
            }
            for (row, wire) in result.rows_mut().zip(&wires[sinks.clone()]) {
                words::xor(&mut row[first / 64..], wire);
            }
        }
        Ok(result)
    }
}

#[derive(Clone, Copy)]
enum Direction {
    Forward,
    Backward,
}
