//! From wires to the packed rows of their coefficients.
//!
//! The gates that the wires need become a program whose registers are reused, as in a compiler's
//! linear scan. It runs once for each strip of 512 unknowns, with a cache line in each register. For
//! a generator the registers are about as many as the bits of its state, so they stay in the cache.

use super::circuit::{Circuit, Gate, Wire};
use crate::bits::BitMatrix;
use crate::coset::matrix::Matrix;
use crate::error::Error;
use crate::kernel::backend::Backend;
use crate::kernel::words;
use crate::memory::{Ledger, matrix_bytes};
use crate::watch::Stage;

/// The words of a strip: a cache line.
const STRIP: usize = 8;
/// Rows with fewer ones than this go to sparse elimination. The bound is an estimate: MT19937, seen at
/// 2 to 32 bits of each output, has a one in 280 to 1300 entries, and is solved 3 to 8 times as fast.
const SPARSE_BELOW_ONE_IN: usize = 100;
/// The register that stays zero, and that a wire has until it gets its own.
const EMPTY: u32 = 0;

#[derive(Clone, Copy)]
enum Step {
    Load { to: u32, unknown: u32 },
    Xor { to: u32, a: u32, b: u32 },
    Store { from: u32, row: u32 },
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Register([u64; STRIP]);

pub(super) struct Program {
    /// From the last to the first.
    steps: Vec<Step>,
    registers: usize,
    shape: [usize; 2],
}

impl Program {
    /// Going backwards, a wire gets a register at its last use, and frees it where it is made.
    pub(super) fn new(
        circuit: &Circuit,
        wires: &[Wire],
        ledger: &mut Ledger,
    ) -> Result<Self, Error> {
        let mut scratch = ledger.scope();
        let mut stores = scratch
            .collect(wires.iter().zip(0..wires.len() as u32).map(|(&wire, row)| (wire, row)))?;
        stores.sort_unstable();
        let end = stores.last().map_or(0, |&(last, _)| last as usize + 1);
        let mut register_of: Vec<u32> = scratch.zeroed(end)?;
        let (mut steps, mut free, mut registers) = (Vec::new(), Vec::new(), 1);
        let mut claim = |wire: Wire, register_of: &mut [u32], free: &mut Vec<u32>| {
            let register = &mut register_of[wire as usize];
            if *register == EMPTY && !matches!(circuit.gates[wire as usize], Gate::Constant(_)) {
                *register = free.pop().unwrap_or(registers);
                registers = registers.max(*register + 1);
            }
            *register
        };
        for (wire, &gate) in circuit.gates[..end].iter().enumerate().rev() {
            while let Some((wire, row)) = stores.pop_if(|(last, _)| *last as usize == wire) {
                let from = claim(wire, &mut register_of, &mut free);
                ledger.push(&mut steps, Step::Store { from, row })?;
            }
            let to = register_of[wire];
            if to != EMPTY {
                free.push(to);
            }
            match gate {
                Gate::Unknown(unknown) if to != EMPTY => {
                    ledger.push(&mut steps, Step::Load { to, unknown })?
                }
                Gate::Xor(a, b) if to != EMPTY => {
                    let [a, b] = [a, b].map(|input| claim(input, &mut register_of, &mut free));
                    ledger.push(&mut steps, Step::Xor { to, a, b })?;
                }
                _ => {}
            }
        }
        Ok(Self { steps, registers: registers as usize, shape: [wires.len(), circuit.unknowns] })
    }

    /// A row for each wire, and a column for each unknown. The ledger is charged if they are dense.
    pub(super) fn run(&self, ledger: &mut Ledger) -> Result<Matrix, Error> {
        let ([nrows, ncols], mut scratch) = (self.shape, ledger.scope());
        let mut registers = scratch.filled(Register([0; STRIP]), self.registers)?;
        let mut matrix = BitMatrix::try_zeros(nrows, ncols, scratch.left())?;
        let stage = Stage::begin("expanding", matrix.stride().div_ceil(STRIP) as u64);
        for start in (0..matrix.stride()).step_by(STRIP) {
            Backend::current().vectorised(
                #[inline(always)]
                || self.run_strip(start, &mut registers, &mut matrix),
            );
            stage.advance(1);
        }
        scratch.charge(matrix_bytes(nrows, ncols))?;
        if matrix.count_ones() < nrows * ncols / SPARSE_BELOW_ONE_IN {
            return Matrix::from(matrix).try_into_sparse(scratch.left()).map(Matrix::from);
        }
        ledger.absorb(scratch);
        Ok(matrix.into())
    }

    /// Fills the words of each row from `start` on.
    #[inline(always)]
    fn run_strip(&self, start: usize, registers: &mut [Register], matrix: &mut BitMatrix) {
        for &step in self.steps.iter().rev() {
            match step {
                Step::Xor { to, a, b } => {
                    let [a, b] = [a, b].map(|input| registers[input as usize].0);
                    registers[to as usize].0 = words::sum(a, b);
                }
                Step::Load { to, unknown } => {
                    registers[to as usize].0 = [0; STRIP];
                    let lane = (unknown as usize).wrapping_sub(64 * start);
                    if lane < 64 * STRIP {
                        words::flip(&mut registers[to as usize].0, lane);
                    }
                }
                Step::Store { from, row } => {
                    words::xor(
                        &mut matrix.row_mut(row as usize)[start..],
                        &registers[from as usize].0,
                    );
                }
            }
        }
    }
}
