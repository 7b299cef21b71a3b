//! Tables of all sums of a few rows. With `BITS` rows to a table, a word of selectors is cut into
//! indices of `BITS` bits, lowest first.

#![allow(unsafe_code)]

use bytemuck::{Pod, Zeroable};

use super::words::sum;

/// 26 KiB, which leaves room in the smallest L1.
const WORDS: usize = 13 * 32 * 8;

/// Room for the tables of 64 rows. Knowing that it is aligned, SSE2 adds straight from memory.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Tables([u64; WORDS]);

// SAFETY: it is only words.
unsafe impl Zeroable for Tables {}
// SAFETY: it is only words, and whole cache lines of them, so it has no padding.
unsafe impl Pod for Tables {}

/// The tables for 64 rows.
const fn count(bits: usize) -> usize {
    64_usize.div_ceil(bits)
}

/// Fills the tables for 64 rows of `N` words.
#[inline(always)]
pub(super) fn build<const BITS: usize, const N: usize>(tables: &mut Tables, rows: &[[u64; N]; 64]) {
    const { assert!((count(BITS) << BITS) * N <= WORDS) };
    let tables = tables.0.as_chunks_mut::<N>().0.chunks_exact_mut(1 << BITS);
    for (index, table) in tables.take(count(BITS)).enumerate() {
        // The last table may run past the rows. No index reaches those entries.
        let row = |bit| rows[(index * BITS + bit) % 64];
        // The first four entries stay in registers, and each further four are those plus one sum.
        let low = [[0; N], row(0), row(1), sum(row(0), row(1))];
        let fours = table.as_chunks_mut::<4>().0;
        fours[0] = low;
        let mut high = [0; N];
        for step in 1_usize..1 << (BITS - 2) {
            high = sum(high, row(2 + step.trailing_zeros() as usize));
            for (entry, low) in fours[step ^ step >> 1].iter_mut().zip(low) {
                *entry = sum(high, low);
            }
        }
    }
}

/// Adds to each of `sums` the rows that its word selects.
#[inline(always)]
pub(super) fn look_up<const BITS: usize, const N: usize>(
    sums: &mut [[u64; N]],
    selectors: &[u64],
    tables: &Tables,
) {
    let (bytes, size) = (bytemuck::bytes_of(tables), size_of::<[u64; N]>());
    for (total, &word) in sums.iter_mut().zip(selectors) {
        let mut row = *total;
        for table in 0..count(BITS) {
            // One rotation and one mask give the entry's offset in bytes.
            let (shift, bits) = (table * BITS, BITS.min(64 - table * BITS));
            let turned = word.rotate_right((shift as u32 + 64 - size.ilog2()) % 64);
            let entry =
                &bytes[turned as usize & ((size << bits) - size)..][(table << BITS) * size..];
            row = sum(row, bytemuck::pod_read_unaligned(&entry[..size]));
        }
        *total = row;
    }
}
