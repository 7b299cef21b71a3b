//! The base case of elimination: Gauss–Jordan on one word of every row.

use std::ops::Range;

use crate::kernel::gather::BitGather;
use crate::kernel::view::{View, ViewMut};
use crate::kernel::words::{self, low_bits};

/// The candidates that are reduced among themselves, in registers, before the others see them.
const GROUP: usize = 4;

/// The pivots that lie in one word of the rows.
#[derive(Clone, Copy, Debug)]
pub(super) struct Panel {
    pub(super) word: usize,
    /// The pivot columns within the word.
    pub(super) mask: u64,
    /// The row of the first pivot.
    pub(super) start: usize,
}

impl Panel {
    /// The rows of its pivots.
    #[inline(always)]
    pub(super) fn rows(self) -> Range<usize> {
        self.start..self.start + self.mask.count_ones() as usize
    }

    /// The columns of its pivots, one for each of its rows.
    #[inline(always)]
    pub(super) fn columns(self) -> impl Iterator<Item = usize> {
        words::ones_of(self.mask).map(move |bit| self.word * 64 + bit)
    }

    /// Replaces the panel's word of each row below the pivots by its entries of L.
    ///
    /// The pivot rows are reduced, so a row's bits in the pivot columns say which of them it is the sum of.
    #[inline(always)]
    pub(super) fn store_multipliers(self, mut below: ViewMut<'_>, columns: u64) {
        if self.mask == columns && self.start == self.word * 64 {
            return;
        }
        let gather = BitGather::new(self.mask);
        for row in below.iter_mut() {
            let word = std::mem::take(&mut row[self.word]);
            if word != 0 {
                words::xor_window(row, self.start, gather.gather(word));
            }
        }
    }
}

/// A reduced basis of the words in one column of words, made of the first rows that add to it.
pub(super) struct WordBasis {
    /// The basis, in the order in which it was found; then candidates that are yet to be tried.
    words: [u64; 64],
    /// For each of those, the chosen rows that it is the sum of.
    sums: [u64; 64],
    /// The chosen rows, in order.
    chosen: [usize; 64],
    mask: u64,
}

impl WordBasis {
    /// Finds the basis of a block that is one word wide, in which only `columns` can be set.
    #[inline(always)]
    pub(super) fn find(column: View<'_>, columns: u64) -> Self {
        let mut basis = Self { words: [0; 64], sums: [0; 64], chosen: [0; 64], mask: 0 };
        // Most pivots come from the first rows, which are reduced all at once.
        let first = column.nrows().min(64);
        for (word, row) in basis.words.iter_mut().zip(column.iter()) {
            *word = row[0];
        }
        for group in 0..first.div_ceil(GROUP) {
            basis.choose_group(group, first.next_multiple_of(8));
        }
        if basis.rank() < first {
            for index in 0..basis.rank() {
                let row = basis.chosen[index];
                (basis.words[index], basis.sums[index]) = (basis.words[row], basis.sums[row]);
            }
        }
        let mut next = first;
        while let Some((row, residue)) = basis.next_independent(column, next, columns) {
            let used = basis.words.iter().zip(basis.sums).take(basis.rank());
            let selects = |word: u64| column.row(row)[0] & lowest_bit(word) != 0;
            let sum =
                used.fold(0, |total, (&word, sum)| if selects(word) { total ^ sum } else { total });
            basis.choose(row, residue, sum);
            next = row + 1;
        }
        basis
    }

    #[inline(always)]
    fn rank(&self) -> usize {
        self.mask.count_ones() as usize
    }

    /// The pivot columns.
    pub(super) fn mask(&self) -> u64 {
        self.mask
    }

    pub(super) fn chosen_rows(&self) -> &[usize] {
        &self.chosen[..self.rank()]
    }

    /// For each basis word: its place in the order of the pivots, the word, and its sum of chosen rows.
    #[inline(always)]
    pub(super) fn entries(&self) -> impl Iterator<Item = (usize, u64, u64)> {
        let place = |word: u64| {
            (self.mask & low_bits(word.trailing_zeros() as usize)).count_ones() as usize
        };
        self.words
            .iter()
            .zip(&self.sums)
            .take(self.rank())
            .map(move |(&word, &sum)| (place(word), word, sum))
    }

    /// Adds those of a group of candidates that are independent, and clears their pivots from the
    /// other words among the first `slots`. They stay in their slots.
    #[inline(always)]
    fn choose_group(&mut self, group: usize, slots: usize) {
        let mut words = self.words.as_chunks::<GROUP>().0[group];
        let mut sums = self.sums.as_chunks::<GROUP>().0[group];
        if words == [0; GROUP] {
            return;
        }
        let mut pivots = [0; GROUP];
        for this in 0..GROUP {
            let index = self.rank();
            pivots[this] = lowest_bit(words[this]);
            // A word that is zero has no pivot, and what is noted of it here is never read.
            self.chosen[index] = group * GROUP + this;
            self.mask |= pivots[this];
            sums[this] |= 1 << index;
            // With a filter here, the words would pass through memory at every step.
            for other in (1..GROUP).map(|ahead| (this + ahead) % GROUP) {
                let hit = all_if_set(words[other], pivots[this]);
                words[other] ^= words[this] & hit;
                sums[other] ^= sums[this] & hit;
            }
        }
        self.clear(pivots, words, sums, slots);
        self.words.as_chunks_mut().0[group] = words;
        self.sums.as_chunks_mut().0[group] = sums;
    }

    /// Adds a row, which the chosen rows in `sum` reduce to `residue`.
    #[inline(always)]
    fn choose(&mut self, row: usize, residue: u64, sum: u64) {
        let (index, pivot) = (self.rank(), lowest_bit(residue));
        let sum = sum | 1 << index;
        self.clear([pivot], [residue], [sum], 64);
        (self.words[index], self.sums[index], self.chosen[index]) = (residue, sum, row);
        self.mask |= pivot;
    }

    /// Clears pivots from the first `slots` words, by words that each hold just one of them.
    #[inline(always)]
    fn clear<const N: usize>(
        &mut self,
        pivots: [u64; N],
        words: [u64; N],
        sums: [u64; N],
        slots: usize,
    ) {
        for (word, sum) in self.words[..slots].iter_mut().zip(&mut self.sums[..slots]) {
            let before = *word;
            for index in 0..N {
                let hit = all_if_set(before, pivots[index]);
                *word ^= words[index] & hit;
                *sum ^= sums[index] & hit;
            }
        }
    }

    /// The first row from `from` on that lies outside the span, and what is left of it.
    #[inline(always)]
    fn next_independent(
        &self,
        column: View<'_>,
        from: usize,
        columns: u64,
    ) -> Option<(usize, u64)> {
        if self.mask == columns {
            return None;
        }
        // A word lies in the span if each of its bits does, as in a sparse or a narrow matrix.
        let basis = self.words[..self.rank()].iter();
        let spanned =
            basis.fold(0, |bits, &word| if word == lowest_bit(word) { bits | word } else { bits });
        let from = (from..column.nrows()).find(|&row| column.row(row)[0] & !spanned != 0)?;
        let tables = self.projection();
        for row in from..column.nrows() {
            let word = column.row(row)[0];
            if word & !spanned == 0 {
                continue;
            }
            let nibbles = tables.iter().enumerate();
            let residue = nibbles.fold(word, |rest, (index, table)| {
                rest ^ table[(word >> (4 * index)) as usize % 16]
            });
            if residue != 0 {
                return Some((row, residue));
            }
        }
        None
    }

    /// For each value of each four bits, the sum of the basis words whose pivots it has.
    #[inline(always)]
    fn projection(&self) -> [[u64; 16]; 16] {
        let mut by_pivot = [0; 64];
        for &word in &self.words[..self.rank()] {
            by_pivot[word.trailing_zeros() as usize % 64] = word;
        }
        let mut tables = [[0; 16]; 16];
        for (table, words) in tables.iter_mut().zip(by_pivot.as_chunks::<4>().0) {
            // Hidden from the compiler, which would fill several tables at once by scattering.
            let &[a, b, c, d] = std::hint::black_box(words);
            for (quarter, high) in table.as_chunks_mut().0.iter_mut().zip([0, c, d, c ^ d]) {
                *quarter = [high, high ^ a, high ^ b, high ^ a ^ b];
            }
        }
        tables
    }
}

#[inline(always)]
fn lowest_bit(word: u64) -> u64 {
    word & word.wrapping_neg()
}

/// All ones if `word` has this bit, and zero if not.
#[inline(always)]
fn all_if_set(word: u64, bit: u64) -> u64 {
    u64::from(word & bit != 0).wrapping_neg()
}
