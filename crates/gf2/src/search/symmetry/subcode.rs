//! Whether a permutation that keeps the checks also keeps the words that flip no observable.

use crate::bits::{BitMatrix, BitVec};
use crate::coset::system::System;
use crate::memory::{Ledger, matrix_bytes};
use crate::search::Stop;
use crate::search::runtime::{Run, no_room};
use crate::sparse::matrix::SparseMatrix;
use crate::sparse::tanner::Tanner;

/// It solves for the sums of checks and observables, which are what is even on all those words.
pub(super) struct Subcode {
    sums: System,
    _room: Ledger,
}

impl Subcode {
    pub(super) fn new(checks: &Tanner, observables: &BitMatrix, run: &Run) -> Result<Self, Stop> {
        let mut room = run.reserve(matrix_bytes(checks.ncols(), observables.nrows()))?;
        let (flips, first, limit) = (observables.transpose(), checks.nchecks(), run.memory_left());
        let rows = checks.columns.iter().zip(flips.rows()).map(|(checks, flips)| {
            checks.iter().map(|&it| it as usize).chain(flips.iter_ones().map(|it| first + it))
        });
        let rows =
            SparseMatrix::try_from_rows(first + flips.ncols(), rows, limit).map_err(no_room)?;
        let sums = System::new(rows, limit).map_err(no_room)?;
        room.charge((limit.as_bytes() - sums.room().as_bytes()) as u128).map_err(no_room)?;
        Ok(Self { sums, _room: room })
    }

    pub(super) fn is_kept_by(&self, images: &[u32], observables: &BitMatrix) -> bool {
        observables.rows().all(|row| {
            let image =
                BitVec::from_indices(row.len(), row.iter_ones().map(|at| images[at] as usize));
            self.sums.solve(&image).is_ok()
        })
    }
}
