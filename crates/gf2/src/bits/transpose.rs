//! The transpose: 64×64 blocks by swapping ever smaller corners, eight blocks side by side.
//!
//! A block takes six rounds of masked swaps, as in Warren's *Hacker's Delight*, chapter 7.

use std::array::from_fn;

use super::matrix::BitMatrix;
use crate::error::Error;
use crate::kernel::backend::Backend;
use crate::kernel::view::{View, ViewMut, blocks};
use crate::kernel::words::xor_array;
use crate::memory::{MemoryLimit, allocated};

impl BitMatrix {
    /// The transpose.
    #[must_use]
    pub fn transpose(&self) -> Self {
        allocated(self.try_transpose(MemoryLimit::UNLIMITED))
    }

    /// [`transpose`](Self::transpose) within a memory limit. Rows are padded to a word, so the
    /// transpose of a single long row is 64 times its size.
    pub fn try_transpose(&self, limit: MemoryLimit) -> Result<Self, Error> {
        let mut transposed = Self::try_zeros(self.ncols(), self.nrows(), limit)?;
        let (source, target) = (self.view(), transposed.view_mut());
        match source.width() {
            _ if self.as_words().is_empty() => {}
            ..4 => transpose_tiles::<1>(source, target),
            _ => transpose_tiles::<8>(source, target),
        }
        Ok(transposed)
    }
}

/// Works in tiles of `N`×`N` blocks, so that with eight both sides touch whole cache lines.
fn transpose_tiles<const N: usize>(source: View<'_>, mut target: ViewMut<'_>) {
    Backend::current().vectorised(
        #[inline(always)]
        || {
            let mut tile = [[[0; N]; 64]; N];
            for words in blocks(source.width(), N) {
                let mut target = target.rows(words.start * 64..target.nrows().min(words.end * 64));
                for rows in blocks(source.nrows(), N * 64) {
                    let part = source.rows(rows.clone()).words(words.clone());
                    for (rows, band) in blocks(part.nrows(), 64).zip(&mut tile) {
                        part.rows(rows).copy_padded(band);
                        transpose_band(band);
                    }
                    let mut part = target.words(rows.start / 64..rows.end.div_ceil(64));
                    for (index, row) in part.iter_mut().enumerate() {
                        xor_array::<N>(row, from_fn(|band| tile[band][index % 64][index / 64 % N]));
                    }
                }
            }
        },
    );
}

/// Transposes each of `N` blocks that lie side by side: first as 8×8 tiles, then within the tiles.
#[inline(always)]
fn transpose_band<const N: usize>(band: &mut [[u64; N]; 64]) {
    for first in 0..8 {
        transpose_eight::<N, 8>(band, first);
    }
    for first in 0..8 {
        transpose_eight::<N, 1>(band, first * 8);
    }
}

/// Transposes eight rows that are `STEP` apart, in units of `STEP` bits.
///
/// The loop is over the blocks, with a long body. Over the rows, it would vectorise into gathers.
#[inline(always)]
#[expect(clippy::needless_range_loop, reason = "the index picks a word from each of eight rows")]
fn transpose_eight<const N: usize, const STEP: usize>(band: &mut [[u64; N]; 64], first: usize) {
    for block in 0..N {
        let mut words: [u64; 8] = from_fn(|row| band[first + row * STEP][block]);
        swap_corners::<4, STEP>(&mut words);
        swap_corners::<2, STEP>(&mut words);
        swap_corners::<1, STEP>(&mut words);
        for (row, word) in words.into_iter().enumerate() {
            band[first + row * STEP][block] = word;
        }
    }
}

/// In every square of side `2 * HALF`, swaps the top right quarter with the bottom left.
#[inline(always)]
fn swap_corners<const HALF: usize, const STEP: usize>(words: &mut [u64; 8]) {
    let shift = HALF * STEP;
    let left_halves = u64::MAX / ((1 << shift) + 1);
    for pair in 0..4 {
        let top = pair / HALF * 2 * HALF + pair % HALF;
        let difference = (words[top] >> shift ^ words[top + HALF]) & left_halves;
        words[top] ^= difference << shift;
        words[top + HALF] ^= difference;
    }
}
