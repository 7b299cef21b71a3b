//! A short cut for a matrix in which nearly all columns are zero.
//!
//! Elimination pays for each word that holds a pivot, down all the rows, however few pivots it holds.
//! So the other columns are closed up and factored first, to learn which rows span the rest. Only
//! those rows are then factored where they stand, and the rest of `L` is one product.

use super::ple::{self, Pivots};
use super::triangular::solve_upper;
use crate::bits::{BitMatrix, BitSlice};
use crate::dense::engine::Engine;
use crate::dense::product::mul_add;
use crate::kernel::view::{View, ViewMut};
use crate::kernel::words::{self, words_for};
use crate::memory::matrix_bytes;

/// The short cut pays where rows and columns both outnumber the used columns so many times.
const SPARSENESS: usize = 8;
/// In a narrower matrix there are too few passes to save.
const FEWEST_COLUMNS: usize = 512;
/// [`select`] takes at least a word for each column, which is much beside a shorter matrix.
const FEWEST_ROWS: usize = 256;

/// As [`ple::decompose`], or `None` if too many columns are used or room is short.
pub(super) fn decompose(engine: Engine, mut matrix: ViewMut<'_>, ncols: usize) -> Option<Pivots> {
    let nrows = matrix.nrows();
    if ncols < FEWEST_COLUMNS || nrows < FEWEST_ROWS {
        return None;
    }
    engine.room.check(matrix_bytes(1, ncols)).ok()?;
    let used = used_columns(matrix.view(), nrows.min(ncols) / SPARSENESS)?;
    // At most: a selection, three matrices as large as the closed-up one, and a word a row.
    let bytes = matrix_bytes(ncols + 3 * nrows, used.len()) + 8 * nrows as u128;
    engine.room.check(bytes).ok()?;
    let engine = engine.within(engine.room.beside(bytes));

    let mut closed_up = select(engine, matrix.view(), ncols, &used);
    let spanning = ple::decompose(engine, closed_up.clone().view_mut(), used.len());
    let rank = spanning.rank();
    spanning.swapped_rows().for_each(|(row, other)| matrix.swap_rows(row, other));
    let (mut top, mut rest) = matrix.split_at_row(rank);
    let mut pivots = ple::decompose(engine, top.reborrow(), ncols);
    pivots.swaps = chain_swaps(nrows, &spanning, &pivots);
    pivots.swapped_rows().for_each(|(row, other)| closed_up.swap_rows(row, other));

    // In the pivot columns, the other rows are `L·U`.
    let upper = select(engine, top.view(), ncols, &pivots.columns());
    let mut inverse = BitMatrix::identity(rank);
    solve_upper(engine, upper.view(), &pivots.panels, inverse.view_mut());
    let others = closed_up.view().rows(rank..nrows);
    let others = select(engine, others, used.len(), &spanning.columns());
    rest.iter_mut().for_each(|row| row.fill(0));
    mul_add(engine, rest.words(0..words_for(rank)), others.view(), inverse.view());
    Some(pivots)
}

/// The columns that are not zero, unless there are more than `most`.
fn used_columns(matrix: View<'_>, most: usize) -> Option<Vec<usize>> {
    let mut used = vec![0; matrix.width()];
    for (index, row) in matrix.iter().enumerate() {
        used.iter_mut().zip(row).for_each(|(used, word)| *used |= word);
        // A dense matrix is told by its first row, and counting ever more rarely costs nothing.
        let is_due = (index + 1).is_power_of_two() || index + 1 == matrix.nrows();
        if is_due && words::count_ones(&used) > most {
            return None;
        }
    }
    Some(BitSlice::new(&used, used.len() * 64).iter_ones().collect())
}

/// Some of the `ncols` columns, side by side. Where they lie far apart, a product with a selection
/// matrix is the fastest way to gather them.
fn select(engine: Engine, rows: View<'_>, ncols: usize, columns: &[usize]) -> BitMatrix {
    let mut selection = BitMatrix::zeros(ncols, columns.len());
    columns.iter().enumerate().for_each(|(index, &column)| selection.set(column, index, true));
    let mut selected = BitMatrix::zeros(rows.nrows(), columns.len());
    mul_add(engine, selected.view_mut(), rows, selection.view());
    selected
}

/// One list of swaps that brings the same rows to the top as these two in turn.
fn chain_swaps(nrows: usize, first: &Pivots, second: &Pivots) -> Vec<usize> {
    let mut order: Vec<usize> = (0..nrows).collect();
    let swaps = first.swapped_rows().chain(second.swapped_rows());
    swaps.for_each(|(row, other)| order.swap(row, other));
    let mut chained = Vec::with_capacity(first.rank());
    for mut place in order.into_iter().take(first.rank()) {
        // Earlier swaps may have moved the row, and moved it on again.
        while let Some(&moved) = chained.get(place) {
            place = moved;
        }
        chained.push(place);
    }
    chained
}
