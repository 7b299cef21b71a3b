//! Tables of all sums of a few rows, and how a word of selectors is cut into their indices.
//!
//! An index is stored times four, since x86 addresses can scale a register by eight but not by 32.
//! Four of them share a load, which leaves the load ports to the additions from memory.

use bytemuck::Pod;

use super::words::sum;

/// Room for the eleven tables of [`SixBits`] or the sixteen of [`FourBits`], and for any byte
/// to index the last without a bounds check.
pub(super) const ENTRIES: usize = 12 << 6;

/// A way to share the 64 bits of a word among tables.
pub(super) trait Cut {
    /// A byte for each table.
    type Indices: Pod + AsRef<[u32]>;
    const TABLES: usize;
    const BITS: usize;

    fn indices(word: u64) -> Self::Indices;

    /// Which bit of the word becomes this bit of this table's index; 64 or more for none.
    fn source(table: usize, bit: usize) -> usize;
}

/// The low half of each byte, then the high half: quick to build, for few rows.
pub(super) struct FourBits;

impl Cut for FourBits {
    type Indices = [u32; 4];
    const TABLES: usize = 16;
    const BITS: usize = 4;

    #[inline(always)]
    fn indices(word: u64) -> [u32; 4] {
        let (first, second) = (word as u32, (word >> 32) as u32);
        [first << 2, second << 2, first >> 2, second >> 2].map(|four| four & 0x3c3c_3c3c)
    }

    #[inline(always)]
    fn source(table: usize, bit: usize) -> usize {
        table % 8 * 8 + table / 8 * 4 + bit
    }
}

/// The top six bits of each byte, then the low two of every third: the most that fits L1.
pub(super) struct SixBits;

impl Cut for SixBits {
    type Indices = [u32; 3];
    const TABLES: usize = 11;
    const BITS: usize = 6;

    #[inline(always)]
    fn indices(word: u64) -> [u32; 3] {
        let low = word & 0x0303_0303_0303_0303;
        let rest = (low << 2 | low >> 20 | low >> 42) as u32 & 0x00fc_fcfc;
        [(word ^ low) as u32, ((word ^ low) >> 32) as u32, rest]
    }

    #[inline(always)]
    fn source(table: usize, bit: usize) -> usize {
        if table < 8 { table * 8 + 2 + bit } else { (table - 8) * 8 + bit / 2 * 24 + bit % 2 }
    }
}

/// Fills the tables for 64 rows of `N` words.
#[inline(always)]
pub(super) fn build<C: Cut, const N: usize>(
    tables: &mut [[u64; N]; ENTRIES],
    rows: &[[u64; N]; 64],
) {
    for (index, table) in tables.chunks_exact_mut(1 << C::BITS).take(C::TABLES).enumerate() {
        let row = |bit| rows[C::source(index, bit) % 64];
        // The first eight entries stay in registers, and each further eight are those plus one sum.
        let [x, y, z] = [row(0), row(1), row(2)];
        let low = [[0; N], x, y, sum(x, y), z, sum(x, z), sum(y, z), sum(sum(x, y), z)];
        let eights = table.as_chunks_mut::<8>().0;
        eights[0] = low;
        let mut high = [0; N];
        for step in 1_usize..1 << (C::BITS - 3) {
            high = sum(high, row(3 + step.trailing_zeros() as usize));
            for (entry, low) in eights[step ^ step >> 1].iter_mut().zip(low) {
                *entry = sum(high, low);
            }
        }
    }
}

/// Adds to each of `sums` the rows that its indices select.
#[inline(always)]
pub(super) fn look_up<C: Cut, const N: usize>(
    sums: &mut [[u64; N]],
    indices: &[C::Indices],
    tables: &[[u64; N]; ENTRIES],
) {
    let (bytes, size): (&[u8], _) = (bytemuck::cast_slice(tables), size_of::<[u64; N]>());
    for (total, indices) in sums.iter_mut().zip(indices) {
        let mut row = *total;
        for table in 0..C::TABLES {
            let index = (indices.as_ref()[table / 4] >> (table % 4 * 8)) as u8;
            let table = &bytes[(table << C::BITS) * size..];
            row = sum(
                row,
                bytemuck::pod_read_unaligned(&table[usize::from(index) * size / 4..][..size]),
            );
        }
        *total = row;
    }
}
