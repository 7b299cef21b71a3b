//! A peeled system as a circuit of XOR gates, which substitutes in either direction.
//!
//! The inactive unknowns have the first wires. Then comes a wire for each pivot equation (the unknown
//! that it settles), and one for each check (what is left of it). A gate adds earlier wires to its
//! own. A wire carries `N` words, so one pass substitutes a strip of `64·N` vectors.

use std::sync::Mutex;

use super::order::Order;
use crate::bits::BitMatrix;
use crate::error::Error;
use crate::kernel::backend::Backend;
use crate::kernel::{parallel, words};
use crate::memory::{Ledger, MemoryLimit, matrix_bytes};
use crate::sparse::lists::Lists;
use crate::watch::Stage;

/// The words in a wide strip: a cache line for each wire.
const WIDE: usize = 8;
const HALF: usize = WIDE / 2;

#[derive(Clone, Debug)]
pub(in crate::sparse) struct Circuit {
    pub(in crate::sparse) inactive: usize,
    pub(in crate::sparse) checks: usize,
    /// The inputs of each gate. Gate `g` drives wire `inactive + g`.
    pub(in crate::sparse) gates: Lists,
    /// The row of the matrix that each gate stands for.
    pub(in crate::sparse) rows: Vec<u32>,
    /// The wire of each unknown.
    pub(in crate::sparse) wire_of: Vec<u32>,
}

impl Circuit {
    /// Wires up `equations`, which are these `rows` of the matrix.
    pub(in crate::sparse) fn new(
        equations: &Lists,
        rows: &[u32],
        order: &Order,
        ledger: &mut Ledger,
    ) -> Result<Self, Error> {
        let Order { inactive, pivots, checks } = order;
        let mut wire_of: Vec<u32> = ledger.zeroed(inactive.len() + pivots.len())?;
        let unknowns = inactive.iter().chain(pivots.iter().map(|(_, unknown)| unknown));
        unknowns.enumerate().for_each(|(wire, &unknown)| wire_of[unknown as usize] = wire as u32);

        let inputs = equations.items().len() - pivots.len();
        let mut gates = Lists::with_capacity(equations.len(), inputs, ledger)?;
        let mut gate_rows = ledger.with_capacity(equations.len())?;
        for &equation in pivots.iter().map(|(equation, _)| equation).chain(checks) {
            let own = inactive.len() + gates.len();
            for &unknown in equations.get(equation as usize) {
                let wire = wire_of[unknown as usize];
                if wire as usize != own {
                    gates.push(wire, ledger)?;
                }
            }
            gates.close(ledger)?;
            gate_rows.push(rows[equation as usize]);
        }
        Ok(Self { inactive: inactive.len(), checks: checks.len(), gates, rows: gate_rows, wire_of })
    }

    pub(in crate::sparse) fn pivots(&self) -> usize {
        self.gates.len() - self.checks
    }

    pub(in crate::sparse) fn wires(&self) -> usize {
        self.inactive + self.gates.len()
    }

    pub(in crate::sparse) fn first_check(&self) -> usize {
        self.wires() - self.checks
    }

    /// From the inactive unknowns and a right-hand side, to every unknown and what each check lacks.
    pub(in crate::sparse) fn forward<const N: usize>(&self, wires: &mut [[u64; N]]) {
        Backend::current().vectorised(
            #[inline(always)]
            || {
                for (own, inputs) in (self.inactive..).zip(self.gates.iter()) {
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
    /// and the inactive unknowns that remain in the sum.
    pub(in crate::sparse) fn backward<const N: usize>(&self, wires: &mut [[u64; N]]) {
        Backend::current().vectorised(
            #[inline(always)]
            || {
                for (own, inputs) in (self.inactive..self.wires()).zip(self.gates.iter()).rev() {
                    let chosen = wires[own];
                    for &input in inputs {
                        words::xor(&mut wires[input as usize], &chosen);
                    }
                }
            },
        );
    }

    /// The checks in terms of the inactive unknowns alone.
    pub(in crate::sparse) fn core(&self, ledger: &mut Ledger) -> Result<BitMatrix, Error> {
        let (inactive, checks) = (self.inactive, self.checks);
        ledger.charge(matrix_bytes(checks, inactive))?;
        if self.pivots() == 0 || checks == 0 {
            let mut core = BitMatrix::try_zeros(checks, inactive, MemoryLimit::UNLIMITED)?;
            for (row, inputs) in core.rows_mut().zip(self.gates.iter()) {
                inputs.iter().for_each(|&unknown| words::flip(row, unknown as usize));
            }
            return Ok(core);
        }
        let mut scratch = ledger.scope();
        // A pass costs the same either way, so start from the side that needs fewer.
        if checks.div_ceil(64 * WIDE) < inactive.div_ceil(64 * WIDE) {
            scratch.charge(matrix_bytes(inactive, checks))?;
            self.trace(Direction::Backward, scratch)?.try_transpose(MemoryLimit::UNLIMITED)
        } else {
            self.trace(Direction::Forward, scratch)
        }
    }

    /// The core going forward, or its transpose going backward, in the widest strips that pay.
    fn trace(&self, direction: Direction, ledger: Ledger) -> Result<BitMatrix, Error> {
        let sources = match direction {
            Direction::Forward => self.inactive,
            Direction::Backward => self.checks,
        };
        let fits =
            |words: usize| ledger.left().check(matrix_bytes(self.wires(), 64 * words)).is_ok();
        if sources > 64 * HALF && fits(WIDE) {
            self.trace_in_strips::<WIDE>(direction, ledger)
        } else if sources > 64 && fits(HALF) {
            self.trace_in_strips::<HALF>(direction, ledger)
        } else {
            self.trace_in_strips::<1>(direction, ledger)
        }
    }

    fn trace_in_strips<const N: usize>(
        &self,
        direction: Direction,
        mut ledger: Ledger,
    ) -> Result<BitMatrix, Error> {
        let (inactive, checks) = (0..self.inactive, self.first_check()..self.wires());
        let (sources, sinks) = match direction {
            Direction::Forward => (inactive, checks),
            Direction::Backward => (checks, inactive),
        };
        let strips = sources.len().div_ceil(64 * N);
        let mut buffers = vec![Mutex::new(ledger.zeroed::<[u64; N]>(self.wires())?)];
        while buffers.len() < self.workers(strips, 8 * N) {
            let Ok(wires) = ledger.zeroed(self.wires()) else { break };
            buffers.push(Mutex::new(wires));
        }
        let result = BitMatrix::try_zeros(sinks.len(), sources.len(), MemoryLimit::UNLIMITED)?;
        let (result, stage) = (Mutex::new(result), Stage::begin("peeling", strips as u64));
        let work = |worker: usize| {
            let mut wires = buffers[worker].lock().expect("no worker panics");
            for first in (worker..strips).step_by(buffers.len()).map(|strip| strip * 64 * N) {
                wires.fill([0; N]);
                let lanes = wires[sources.clone()][first..].iter_mut().take(64 * N);
                lanes.enumerate().for_each(|(lane, wire)| words::flip(wire, lane));
                match direction {
                    Direction::Forward => self.forward(&mut wires),
                    Direction::Backward => self.backward(&mut wires),
                }
                let mut result = result.lock().expect("no worker panics");
                for (row, wire) in result.rows_mut().zip(&wires[sinks.clone()]) {
                    words::xor(&mut row[first / 64..], wire);
                }
                // A watcher may unwind, which would poison the lock.
                drop(result);
                stage.advance(1);
            }
        };
        match buffers.len() {
            1 => work(0),
            workers => parallel::for_each(workers, work),
        }
        Ok(result.into_inner().expect("no worker panics"))
    }

    /// How many threads should share the strips. Each needs wires of its own.
    fn workers(&self, strips: usize, wire_bytes: usize) -> usize {
        /// About ten milliseconds of substitution, in wires.
        const WORTH_THREADS: usize = 1 << 20;
        /// Fresh wires cost as much as a pass over them.
        const STRIPS_EACH: usize = 3;
        /// Past the last-level cache, more threads mostly wait for memory.
        const MOST_BYTES: usize = 128 << 20;
        let wanted = (strips / STRIPS_EACH).min(MOST_BYTES / wire_bytes / self.wires());
        let pays = wanted > 1 && strips.saturating_mul(self.wires()) >= WORTH_THREADS;
        if pays { wanted.min(parallel::threads()) } else { 1 }
    }
}

#[derive(Clone, Copy)]
enum Direction {
    Forward,
    Backward,
}
