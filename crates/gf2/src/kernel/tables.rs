//! Tables of all sums of a few rows. A word of selectors is cut into `COUNT` fields of nearly equal
//! length, lowest first, and each field is the index into a table of its own.

#![allow(unsafe_code)]

use std::hint::black_box;

use bytemuck::{Pod, Zeroable};

use super::vectors::Vectors;

/// 32 KiB: the smallest L1.
const WORDS: usize = 4096;

/// Room for the tables of 64 rows. It is aligned, so that SSE2 can add straight from memory.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Room([u64; WORDS]);

// SAFETY: it is only words.
unsafe impl Zeroable for Room {}
// SAFETY: it is only words, and whole cache lines of them, so it has no padding.
unsafe impl Pod for Room {}

/// The bits of a word that index one table, and the entry at which that table starts.
#[derive(Clone, Copy)]
struct Field {
    shift: usize,
    bits: usize,
    start: usize,
}

/// The `COUNT` tables of 64 rows of `N` words.
pub(super) struct Tables<'a, V, const COUNT: usize, const N: usize> {
    cpu: V,
    room: &'a Room,
    /// The bits of an entry's offset in bytes, for a short field and for a long one.
    masks: [usize; 2],
}

impl<'a, V: Vectors, const COUNT: usize, const N: usize> Tables<'a, V, COUNT, N> {
    /// The bits in a short field. A long one has one more.
    const SHORT: usize = 64 / COUNT;
    const ENTRY_BYTES: usize = size_of::<[u64; N]>();
    const FIELDS: [Field; COUNT] = {
        let mut fields = [Field { shift: 0, bits: 0, start: 0 }; COUNT];
        let (mut index, mut shift, mut start) = (0, 0, 0);
        while index < COUNT {
            let bits = (64 + index) / COUNT;
            fields[index] = Field { shift, bits, start };
            (index, shift, start) = (index + 1, shift + bits, start + (1 << bits));
        }
        assert!(COUNT <= 16 && start * N <= WORDS);
        assert!(align_of::<Room>().is_multiple_of(Self::ENTRY_BYTES));
        fields
    };

    #[inline(always)]
    pub(super) fn build(cpu: V, room: &'a mut Room, rows: &[[u64; N]; 64]) -> Self {
        let entries = room.0.as_chunks_mut::<N>().0;
        for &Field { shift, bits, start } in &Self::FIELDS {
            // With a constant length, the loops are unrolled.
            if bits == Self::SHORT {
                fill(cpu, &mut entries[start..], &rows[shift..][..Self::SHORT]);
            } else {
                fill(cpu, &mut entries[start..], &rows[shift..][..Self::SHORT + 1]);
            }
        }
        let masks =
            [Self::SHORT, Self::SHORT + 1].map(|bits| ((1 << bits) - 1) * Self::ENTRY_BYTES);
        // If it knew the masks, the compiler would make each rotation two instructions: a copy and a shift.
        Self { cpu, room, masks: black_box(masks) }
    }

    /// For each word, the sum of the rows that it selects.
    #[inline(always)]
    pub(super) fn look_up<const R: usize>(&self, words: [u64; R]) -> [[u64; N]; R] {
        let mut sums = [[0; N]; R];
        // As a loop this is too long for the compiler to unroll, and the fields would not be constants.
        macro_rules! add_fields {
            ($($index:literal)*) => {$(
                if let Some(&field) = Self::FIELDS.get($index) {
                    for (sum, word) in sums.iter_mut().zip(words) {
                        *sum = self.cpu.sum(*sum, self.entry(field, word));
                    }
                }
            )*};
        }
        add_fields!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
        sums
    }

    /// The entry that a word selects by one of the `FIELDS`.
    #[inline(always)]
    fn entry(&self, Field { shift, bits, start }: Field, word: u64) -> [u64; N] {
        // The two rotations merge into one, which with a mask gives the entry's offset in bytes.
        let turned = word.rotate_right(shift as u32).rotate_left(Self::ENTRY_BYTES.ilog2());
        let offset = turned as usize & self.masks[bits - Self::SHORT];
        let entries = self.room.0.as_ptr().cast::<[u64; N]>();
        // SAFETY: the mask leaves the offset of one of the table's `1 << bits` entries, and `FIELDS`
        // asserts that every table lies within the room, whose alignment the size of an entry divides.
        unsafe {
            let entry = entries.add(start).byte_add(offset);
            std::hint::assert_unchecked(entry.addr().is_multiple_of(Self::ENTRY_BYTES));
            *entry
        }
    }
}

/// Writes all sums of at least two rows to the start of `table`.
#[inline(always)]
fn fill<const N: usize>(cpu: impl Vectors, table: &mut [[u64; N]], rows: &[[u64; N]]) {
    // The first four entries stay in registers, and each further four are those plus one sum.
    // In Gray order that sum changes by one row at a time.
    let fours = table[..1 << rows.len()].as_chunks_mut::<4>().0;
    let low = [[0; N], rows[0], rows[1], cpu.sum(rows[0], rows[1])];
    let mut high = [0; N];
    for step in 0..fours.len() {
        if step > 0 {
            high = cpu.sum(high, rows[2 + step.trailing_zeros() as usize]);
        }
        for (entry, low) in fours[step ^ step >> 1].iter_mut().zip(low) {
            *entry = cpu.sum(high, low);
        }
    }
}
