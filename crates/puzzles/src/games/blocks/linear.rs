//! Block flips as a sparse system, with an equation for each cell and an unknown for each block.

use gf2::{MemoryLimit, SparseMatrix};

use super::SIDE;
use crate::board::Board;
use crate::error::Error;

pub(super) fn fewest_flips(
    from: &Board,
    to: &Board,
    limit: MemoryLimit,
) -> Result<Option<usize>, Error> {
    let [down, across] = [from.nrows(), from.ncols()].map(|side| side.saturating_sub(SIDE - 1));
    // Along one side, the blocks that reach a cell.
    let reaching = |cell: usize, blocks: usize| cell.saturating_sub(SIDE - 1)..blocks.min(cell + 1);
    let equation = |row, col| {
        let in_row = move |top| reaching(col, across).map(move |left| top * across + left);
        reaching(row, down).flat_map(in_row)
    };
    let cells = (0..from.nrows()).flat_map(|row| (0..from.ncols()).map(move |col| (row, col)));
    let equations = cells.map(|(row, col)| equation(row, col));
    let system = SparseMatrix::try_from_rows(down * across, equations, limit)?;
    match system.try_factor(limit)?.solve(&(from.cells() ^ to.cells())) {
        Ok(flips) => Ok(Some(flips.count_ones())),
        Err(gf2::Error::NoSolution { .. }) => Ok(None),
        Err(error) => Err(error.into()),
    }
}
