//! Lamps as one small system for each row, all with the same matrix.
//!
//! Let `x` mark the columns that are toggled an odd number of times. A row ends up lit if
//! `x = NOT row`, and `sum(x)` must have the parity of the number of toggles.

use std::collections::HashMap;
use std::iter;

use gf2::{BitVec, MemoryLimit, SparseMatrix, System};

use crate::board::Board;
use crate::error::Error;
use crate::games::if_solvable;

/// What a solution takes beside its entries: two slots of a hash table, and a block on the heap.
const BYTES_PER_CANDIDATE: u128 = 112;

/// What a column takes in the matrix and its factorization, rounded up.
const BYTES_PER_COLUMN: u128 = 96;

/// Up to this many columns a dense system measured faster than peeling.
const MOST_DENSE_COLUMNS: usize = 100;

/// The columns to toggle and the rows that they light, if any row can be lit.
pub(super) fn best_columns(
    board: &Board,
    toggles: u64,
    limit: MemoryLimit,
) -> Result<Option<(BitVec, usize)>, Error> {
    let ncols = board.ncols();
    let candidates = board.nrows().min(2_usize.saturating_pow(ncols.min(64) as u32));
    let vote_bytes = candidates as u128 * (ncols.div_ceil(8) as u128 + BYTES_PER_CANDIDATE);
    limit.check(vote_bytes + ncols as u128 * BYTES_PER_COLUMN)?;
    let equations = (0..ncols).map(|col| col..col + 1).chain(iter::once(0..ncols));
    let matrix = SparseMatrix::try_from_rows(ncols, equations, limit)?;
    let system = match ncols {
        ..=MOST_DENSE_COLUMNS => System::new(matrix.try_to_dense(limit)?, limit)?,
        _ => System::new(matrix, limit)?,
    };
    // Each row votes for its solution, if that needs no more than `toggles`.
    let mut votes = HashMap::<BitVec, usize>::new();
    for row in 0..board.nrows() {
        let mut wanted = !board.row(row);
        wanted.push(toggles % 2 == 1);
        if let Some(odd) = if_solvable(system.solve(&wanted))?
            && odd.count_ones() as u64 <= toggles
        {
            *votes.entry(odd).or_default() += 1;
        }
    }
    Ok(votes.into_iter().max_by(|(a, for_a), (b, for_b)| for_a.cmp(for_b).then_with(|| b.cmp(a))))
}
