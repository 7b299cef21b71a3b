//! Which button toggles which cell: as an action on whole boards, and as equations.

use std::cmp::Reverse;

use gf2::{BitVec, MemoryLimit, SparseMatrix};

use super::moves::{Move, Offset};
use crate::error::Error;
use crate::size::Size;

#[derive(Clone, PartialEq)]
pub(crate) enum Wiring {
    /// The same offsets from every button, cut off at the edges. An offset that wraps around
    /// becomes several, of which one lands on the board; `reach` counts those as one.
    Stencil { offsets: Vec<Offset>, reach: usize },
    /// The button's whole row and column.
    Lines,
    /// A row for each cell and a column for each button. None toggles more cells than `reach`.
    Listed { matrix: SparseMatrix, reach: usize },
}

impl Wiring {
    pub(crate) fn of_move(step: &Move, shape: Size, wraps: bool) -> Result<Self, Error> {
        let Some(mut offsets) = step.offsets()? else { return Ok(Self::Lines) };
        let (nrows, ncols) = (shape.nrows as isize, shape.ncols as isize);
        let can_land = |&(down, right): &Offset| down.abs() < nrows && right.abs() < ncols;
        let wraps = wraps && shape.len() > 0;
        if wraps {
            offsets
                .iter_mut()
                .for_each(|(d, r)| (*d, *r) = (d.rem_euclid(nrows), r.rem_euclid(ncols)));
            offsets.sort_unstable();
            offsets.dedup();
        }
        offsets.retain(can_land);
        let reach = offsets.len();
        if wraps {
            let images = |(d, r)| [(d, r), (d - nrows, r), (d, r - ncols), (d - nrows, r - ncols)];
            offsets = offsets.into_iter().flat_map(images).filter(can_land).collect();
        }
        // In this order, each cell's buttons come out in reading order.
        offsets.sort_unstable_by_key(|&offset| Reverse(offset));
        Ok(Self::Stencil { offsets, reach })
    }

    /// From `(button, cell)` pairs that are in range. A repeated pair counts once.
    pub(crate) fn of_pairs(
        mut pairs: Vec<(usize, usize)>,
        cells: Size,
        buttons: Size,
        limit: MemoryLimit,
    ) -> Result<Self, Error> {
        pairs.sort_unstable();
        pairs.dedup();
        let reach = pairs.chunk_by(|a, b| a.0 == b.0).map(<[_]>::len).max().unwrap_or(0);
        let entries = pairs.into_iter().map(|(button, cell)| (cell, button));
        let matrix = SparseMatrix::try_from_entries(cells.len(), buttons.len(), entries, limit)?;
        Ok(Self::Listed { matrix, reach })
    }

    /// No press toggles more cells than this.
    pub(crate) fn reach(&self, cells: Size) -> usize {
        match self {
            Self::Stencil { reach, .. } | Self::Listed { reach, .. } => *reach,
            Self::Lines => cells.nrows.saturating_add(cells.ncols).saturating_sub(1),
        }
    }

    pub(crate) fn toggled_by(&self, presses: &BitVec, cells: Size) -> BitVec {
        match self {
            Self::Listed { matrix, .. } => matrix * presses,
            _ if presses.is_empty() => BitVec::new(),
            Self::Stencil { offsets, .. } => {
                let mut toggled = BitVec::zeros(cells.len());
                offsets.iter().for_each(|&by| add_moved(&mut toggled, presses, by, cells));
                toggled
            }
            Self::Lines => toggled_by_lines(presses, cells),
        }
    }

    /// The number of extra unknowns, which follow the buttons: for lines, the parity of the presses
    /// in each row and in each column. With them a cell's equation has three terms.
    pub(crate) fn auxiliaries(&self, cells: Size) -> usize {
        if *self == Self::Lines { cells.nrows + cells.ncols } else { 0 }
    }

    /// The buttons that toggle a cell.
    pub(crate) fn buttons_toggling(&self, cell: usize, cells: Size) -> Vec<usize> {
        if *self != Self::Lines {
            return self.cell_equation(cell, cells);
        }
        let (row, col) = cells.place(cell);
        let along_row = row * cells.ncols..(row + 1) * cells.ncols;
        let along_column = (col..cells.len()).step_by(cells.ncols);
        along_row.chain(along_column.filter(|&button| button != cell)).collect()
    }

    /// The unknowns whose sum says whether a cell is toggled.
    pub(crate) fn cell_equation(&self, cell: usize, cells: Size) -> Vec<usize> {
        let (row, col) = cells.place(cell);
        match self {
            Self::Listed { matrix, .. } => matrix.row_ones(cell).collect(),
            Self::Lines => vec![cell, cells.len() + row, cells.len() + cells.nrows + col],
            Self::Stencil { offsets, reach } => {
                let mut buttons = Vec::with_capacity(*reach);
                for &(down, right) in offsets {
                    let (row, col) =
                        (row.wrapping_add_signed(-down), col.wrapping_add_signed(-right));
                    if row < cells.nrows && col < cells.ncols {
                        buttons.push(row * cells.ncols + col);
                    }
                }
                buttons
            }
        }
    }

    /// The unknowns whose sum is zero by the definition of an auxiliary one.
    pub(crate) fn auxiliary_equation(index: usize, cells: Size) -> Vec<usize> {
        let (first, step, count) = match index.checked_sub(cells.nrows) {
            None => (index * cells.ncols, 1, cells.ncols),
            Some(col) => (col, cells.ncols, cells.nrows),
        };
        (first..).step_by(step).take(count).chain([cells.len() + index]).collect()
    }

    /// About how many terms the equations have in all.
    pub(crate) fn terms(&self, cells: Size) -> u128 {
        let Size { nrows, ncols } = cells;
        let landing = |&(down, right): &Offset| {
            (nrows - down.unsigned_abs()) as u128 * (ncols - right.unsigned_abs()) as u128
        };
        match self {
            Self::Stencil { offsets, .. } => offsets.iter().map(landing).sum(),
            Self::Lines => 5 * cells.len() as u128,
            Self::Listed { matrix, .. } => matrix.count_ones() as u128,
        }
    }
}

/// Adds a board to `target`, moved by an offset and cut off at the edges.
fn add_moved(target: &mut BitVec, board: &BitVec, (down, right): Offset, shape: Size) {
    let Size { nrows, ncols } = shape;
    let corner = |down: isize, right: isize| down.max(0) as usize * ncols + right.max(0) as usize;
    let (from, to, width) =
        (corner(-down, -right), corner(down, right), ncols - right.unsigned_abs());
    for start in (0..nrows - down.unsigned_abs()).map(|row| row * ncols) {
        target.add_range(to + start, board, from + start..from + start + width);
    }
}

/// A cell's own press is in both its row's parity and its column's, so it is added once more.
fn toggled_by_lines(presses: &BitVec, Size { nrows, ncols }: Size) -> BitVec {
    let row = |row: usize| presses.subvector(row * ncols..(row + 1) * ncols);
    let odd_columns = (0..nrows).map(row).fold(BitVec::zeros(ncols), |sum, row| sum ^ row);
    let mut toggled = BitVec::new();
    for row in (0..nrows).map(row) {
        let is_odd = row.count_ones() % 2 == 1;
        let crossed = row ^ &odd_columns;
        toggled.extend_from_slice(&if is_odd { !crossed } else { crossed });
    }
    toggled
}
