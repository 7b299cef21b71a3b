//! Block flips as a sparse system, with an equation for each cell and an unknown for each block.

use gf2::{BitVec, MemoryLimit, SparseMatrix};

use super::SIDE;
use crate::board::Board;
use crate::error::Error;
use crate::games::if_solvable;

pub(super) fn flips(from: &Board, to: &Board, limit: MemoryLimit) -> Result<Option<Board>, Error> {
    if from.cells().is_empty() {
        return Ok(Some(from.clone()));
    }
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
    let solved = system.try_factor(limit)?.solve(&(from.cells() ^ to.cells()));
    let Some(blocks) = if_solvable(solved)? else { return Ok(None) };
    let mut corners = BitVec::try_zeros(from.cells().len(), limit)?;
    for top in 0..down {
        corners.add_range(top * from.ncols(), &blocks, top * across..(top + 1) * across);
    }
    Ok(Some(from.size().board(corners)))
}
