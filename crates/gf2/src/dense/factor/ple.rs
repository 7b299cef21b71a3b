//! Rank-revealing `P·A = L·E` in place, by recursion on the columns.
//!
//! It costs about rows × columns × rank bit operations, nearly all in the multiply-add. See
//! Albrecht, Bard and Pernet, "Efficient dense Gaussian elimination over the finite field with two
//! elements" (2011).
//!
//! `P` swaps rows, `L` is block lower triangular, and `E` is in echelon form, reduced within each
//! [`Panel`]. Column `i` of `L` belongs to pivot `i`, and is stored in column `i` of the matrix,
//! where elimination has left zeros. Its diagonal blocks are kept aside, inverted.
//!
//! ```text
//!   ┌───────┬───────┐   1. factor the left half
//!   │ L \ E │   B   │   2. B ← L⁻¹·B
//!   ├───────┼───────┤   3. C ← C + M·B
//!   │   M   │   C   │   4. factor C
//!   └───────┴───────┘
//! ```

use std::ops::Range;

use super::panel::{Panel, WordBasis};
use super::triangular::solve_lower;
use crate::dense::engine::{Engine, work};
use crate::dense::product::mul_add_columns;
use crate::kernel::view::{View, ViewMut};
use crate::kernel::words::{self, low_bits};

/// The part of a decomposition that is not stored in the matrix.
#[derive(Clone, Debug, Default)]
pub(super) struct Pivots {
    /// The panels that have a pivot, from left to right.
    pub(super) panels: Vec<Panel>,
    /// Pivot `i` was found by swapping row `i` with row `swaps[i]`.
    pub(super) swaps: Vec<usize>,
    /// Row `i` of `E` is the sum of these rows of its panel, once earlier panels are eliminated.
    pub(super) transforms: Vec<u64>,
}

impl Pivots {
    pub(super) fn rank(&self) -> usize {
        self.swaps.len()
    }

    /// The pairs of rows that `P` swaps, in order.
    pub(super) fn swapped_rows(&self) -> impl DoubleEndedIterator<Item = (usize, usize)> {
        self.swaps.iter().copied().enumerate()
    }

    pub(super) fn columns(&self) -> Vec<usize> {
        let mut columns = Vec::with_capacity(self.rank());
        for panel in &self.panels {
            match panel.mask {
                u64::MAX => columns.extend(panel.word * 64..panel.word * 64 + 64),
                _ => columns.extend(panel.columns()),
            }
        }
        columns
    }
}

/// Overwrites a matrix of `ncols` columns with `L` and `E`.
pub(super) fn decompose(engine: Engine, matrix: ViewMut<'_>, ncols: usize) -> Pivots {
    let (nrows, width) = (matrix.nrows(), matrix.width());
    let mut elimination = Elimination { engine, matrix, ncols, pivots: Pivots::default() };
    if width > 0 {
        elimination.factor(0..width, nrows);
    }
    elimination.pivots
}

struct Elimination<'a> {
    engine: Engine<'a>,
    matrix: ViewMut<'a>,
    ncols: usize,
    pivots: Pivots,
}

impl Elimination<'_> {
    /// Factors these words of the rows between the last pivot and `end`. Returns the row from
    /// which they were all zero, so that a banded or low-rank matrix costs only what it holds.
    fn factor(&mut self, words: Range<usize>, end: usize) -> usize {
        let start = self.pivots.rank();
        let block = self.matrix.view().rows(start..end).words(words.clone());
        let Some(last) = block.iter().rposition(|row| !words::is_zero(row)) else { return start };
        let end = start + last + 1;

        let (tuning, width) = (self.engine.tuning, self.matrix.width());
        if words.len() == 1 {
            self.factor_panel(words.start, end);
        } else if words.len() <= tuning.strip_words
            && width > tuning.strip_words
            && (end - start) * width >= tuning.strip_span
            && let Some((mut strip, engine)) = self.engine.temporary(end - start, words.len())
        {
            self.factor_copy(engine, strip.view_mut(), words, end);
        } else {
            // Halves of whole strips keep the kernels on their fast path.
            let unit = tuning.strip_words.min(words.len().next_power_of_two() / 2);
            let middle = words.start + (words.len() / 2).next_multiple_of(unit);
            let first_panel = self.pivots.panels.len();
            let left_end = self.factor(words.start..middle, end);
            self.eliminate(first_panel, start, middle..words.end, left_end);
            self.factor(middle..words.end, end);
        }
        end
    }

    /// Applies the panels from `first_panel` on, whose rows begin at `start`, to `words`.
    fn eliminate(&mut self, first_panel: usize, start: usize, words: Range<usize>, end: usize) {
        let (panels, rank) = (&self.pivots.panels[first_panel..], self.pivots.rank());
        let (lower, mut right) = self.matrix.reborrow().split_at_word(words.start);
        let mut right = right.words(0..words.len());
        let (mut top, bottom) = right.rows(start..end).split_at_row(rank - start);
        solve_lower(self.engine, lower.view(), panels, &self.pivots.transforms, top.reborrow());
        mul_add_columns(self.engine, bottom, lower.view().rows(rank..end), start..rank, top.view());
    }

    fn factor_panel(&mut self, word: usize, end: usize) {
        let (start, columns) = (self.pivots.rank(), low_bits(self.ncols - word * 64));
        self.engine.kernels.vectorised(
            #[inline(always)]
            || {
                let mut rows = self.matrix.rows(start..end);
                let basis = WordBasis::find(rows.view().words(word..word + 1), columns);
                let panel = Panel { word, mask: basis.mask(), start };
                for (index, &row) in basis.chosen_rows().iter().enumerate() {
                    rows.swap_rows(index, row);
                }
                self.pivots.swaps.extend(basis.chosen_rows().iter().map(|row| start + row));
                self.pivots.transforms.resize(panel.rows().end, 0);
                for (place, reduced, sum) in basis.entries() {
                    rows.row(place)[word] = reduced;
                    self.pivots.transforms[start + place] = sum;
                }
                panel.store_multipliers(rows.split_at_row(panel.rows().len()).1, columns);
                self.pivots.panels.push(panel);
            },
        );
    }

    /// Factors a narrow strip as a matrix of its own: in place, each of its many passes would
    /// miss the cache and the TLB on every row.
    fn factor_copy(
        &mut self,
        engine: Engine,
        mut strip: ViewMut<'_>,
        words: Range<usize>,
        end: usize,
    ) {
        let start = self.pivots.rank();
        let mut rows = self.matrix.rows(start..end);
        copy(engine, strip.reborrow(), rows.view().words(words.clone()));
        let ncols = self.ncols.min(words.end * 64) - words.start * 64;
        let local = decompose(engine, strip.reborrow(), ncols);

        local.swapped_rows().for_each(|(row, other)| rows.swap_rows(row, other));
        copy(engine, rows.words(words.clone()), strip.view());
        // Each row starts with its entries of L, which belong at the matrix's own rank.
        if start < words.start * 64 {
            let pivot_rows =
                local.panels.iter().flat_map(|panel| panel.rows().map(|_| panel.start));
            let lower_lens = pivot_rows.chain(std::iter::repeat(local.rank()));
            for ((row, factored), lower_len) in
                rows.iter_mut().zip(strip.view().iter()).zip(lower_lens)
            {
                words::xor_bits(row, words.start * 64, factored, 0, lower_len);
                words::xor_bits(row, start, factored, 0, lower_len);
            }
        }

        let moved = |panel: Panel| Panel {
            word: words.start + panel.word,
            start: start + panel.start,
            ..panel
        };
        self.pivots.panels.extend(local.panels.into_iter().map(moved));
        self.pivots.swaps.extend(local.swaps.into_iter().map(|row| start + row));
        self.pivots.transforms.extend(local.transforms);
    }
}

/// Copies a block of the same shape. Most of that is waiting for memory, which threads can share.
pub(super) fn copy(engine: Engine, mut target: ViewMut<'_>, source: View<'_>) {
    /// Copying a bit takes about as long as so many multiply-adds.
    const COST: usize = 128;
    let nrows = target.nrows();
    if let Some(fork) = engine.fork(work(nrows, COST, target.width() * 64), nrows) {
        let (at, (top, bottom)) = (fork.at, target.split_at_row(fork.at));
        return fork.join(
            |engine| copy(engine, top, source.rows(0..at)),
            |engine| copy(engine, bottom, source.rows(at..nrows)),
        );
    }
    engine.kernels.vectorised(
        #[inline(always)]
        || target.copy_from(source),
    );
}
