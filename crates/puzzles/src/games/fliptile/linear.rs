//! Fliptile as `A·x = b`, with an equation for each cell and an unknown for each button.

use gf2::{Best, BitMatrix, MemoryLimit, Search};

use crate::board::Board;
use crate::error::Error;
use crate::games::if_solvable;
use crate::puzzle::Puzzle;
use crate::puzzle::rules::moves::Move;

/// What the sparse system may take where the caller sets no limit. It needs hundreds of times the
/// memory of the polynomial chase, so a huge board would otherwise exhaust the machine.
const DEFAULT_SPARSE_LIMIT: MemoryLimit = MemoryLimit::bytes(u32::MAX as usize);

pub(super) fn dense(board: &Board, search: &Search) -> Result<Option<Best<Board>>, Error> {
    let (ncols, cells) = (board.ncols(), board.cells().len());
    let mut system = BitMatrix::try_zeros(cells, cells, search.memory())?;
    for cell in 0..cells {
        let left = (cell % ncols > 0).then(|| cell - 1);
        for other in [Some(cell), left, cell.checked_sub(ncols)].into_iter().flatten() {
            system.set(cell, other, true);
            system.set(other, cell, true);
        }
    }
    let left = search.memory().beside(size_of_val(system.as_words()) as u128);
    let solutions = if_solvable(gf2::System::new(system, left)?.solutions(board.cells()))?;
    Ok(solutions.map(|all| all.search(search).map(|presses| board.size().board(presses))))
}

pub(super) fn sparse(board: &Board, search: &Search) -> Result<Option<Best<Board>>, Error> {
    let limit = match search.memory() {
        MemoryLimit::UNLIMITED => DEFAULT_SPARSE_LIMIT,
        limit => limit,
    };
    let grid = Puzzle::grid(board.nrows(), board.ncols(), Move::Plus).memory_limit(limit);
    Ok(grid.build_by_elimination()?.fewest_presses(board, search)?.solved())
}

/// The same system, solved through its structure, as [`Puzzle`] does by itself on a plain grid.
pub(super) fn polynomial(board: &Board, search: &Search) -> Result<Option<Best<Board>>, Error> {
    let grid = Puzzle::grid(board.nrows(), board.ncols(), Move::Plus);
    Ok(grid.memory_limit(search.memory()).build()?.fewest_presses(board, search)?.solved())
}
