//! The Walsh–Hadamard transform, unscaled, which turns an XOR convolution into a product.
//!
//! Its entry `s` is the sum over `i` of `values[i]`, negated where `s & i` has an odd number of
//! ones. Applied twice, it multiplies the values by their number.

use std::array;
use std::ops::{Add, Mul, Sub};

/// Passes within this many values have strides too short for vectors, and are treated apart.
const CHUNK: usize = 16;

/// A signed integer to transform.
pub(super) trait Integer:
    Copy
    + Default
    + Ord
    + From<i8>
    + Into<i64>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
{
}

impl Integer for i16 {}
impl Integer for i32 {}
impl Integer for i64 {}

/// Transforms a power of two values in place.
#[inline(always)]
pub(super) fn transform<T: Integer>(values: &mut [T]) {
    for chunk in values.as_chunks_mut::<CHUNK>().0 {
        // Hidden from the compiler, which on AVX-512 would gather several chunks into its lanes.
        let chunk = std::hint::black_box(chunk);
        two_passes(chunk, 1);
        two_passes(chunk, 4);
    }
    passes_from(values, if values.len() < CHUNK { 1 } else { CHUNK });
}

/// The butterflies of `stride` and all longer ones.
#[inline(always)]
fn passes_from<T: Integer>(values: &mut [T], mut stride: usize) {
    // With a constant stride the shortest loops are unrolled.
    if stride == CHUNK && values.len() >= CHUNK * CHUNK {
        two_passes(values, CHUNK);
        two_passes(values, 4 * CHUNK);
        stride = CHUNK * CHUNK;
    }
    while 4 * stride <= values.len() {
        two_passes(values, stride);
        stride *= 4;
    }
    if stride < values.len() {
        let (low, high) = values.split_at_mut(stride);
        for (a, b) in low.iter_mut().zip(high) {
            (*a, *b) = (*a + *b, *a - *b);
        }
    }
}

/// The butterflies of `stride` and of twice that, in one trip through memory.
#[inline(always)]
fn two_passes<T: Integer>(values: &mut [T], stride: usize) {
    for chunk in values.chunks_exact_mut(4 * stride) {
        let (low, high) = chunk.split_at_mut(2 * stride);
        let ((a, b), (c, d)) = (low.split_at_mut(stride), high.split_at_mut(stride));
        for (((a, b), c), d) in a.iter_mut().zip(b).zip(c).zip(d) {
            let (p, q, r, s) = (*a + *b, *a - *b, *c + *d, *c - *d);
            (*a, *b, *c, *d) = (p + r, q + s, p - r, q - s);
        }
    }
}

/// Several tables of counts, to be transformed.
///
/// Counting an index adds a whole transformed chunk. That costs little more than adding 1, and it
/// saves the passes that vectors are bad at.
pub(super) struct Tallies<T> {
    bits: usize,
    /// A table shorter than a chunk is padded, and its transform is a prefix of the chunk's.
    chunks_per_table: usize,
    chunks: Vec<[T; CHUNK]>,
    units: [[T; CHUNK]; CHUNK],
}

impl<T: Integer> Tallies<T> {
    /// So many tables, for indices of so many bits.
    pub(super) fn new(tables: usize, bits: usize) -> Self {
        let sign = |s: usize, i: usize| T::from(1 - 2 * ((s & i).count_ones() % 2) as i8);
        let units = array::from_fn(|i| array::from_fn(|s| sign(s, i)));
        let chunks_per_table = (1_usize << bits).div_ceil(CHUNK);
        let chunks = vec![[T::default(); CHUNK]; tables * chunks_per_table];
        Self { bits, chunks_per_table, chunks, units }
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.chunks.as_flattened_mut().fill(T::default());
    }

    #[inline(always)]
    pub(super) fn add(&mut self, table: usize, index: usize) {
        let unit = self.units[index % CHUNK];
        let chunk = &mut self.chunks[table * self.chunks_per_table + index / CHUNK];
        for (sum, sign) in chunk.iter_mut().zip(unit) {
            *sum = *sum + sign;
        }
    }

    /// Finishes the transform of one table, which then needs clearing.
    #[inline(always)]
    pub(super) fn transform(&mut self, table: usize) -> &[T] {
        let chunks = &mut self.chunks[table * self.chunks_per_table..][..self.chunks_per_table];
        let values = chunks.as_flattened_mut();
        passes_from(values, CHUNK);
        &values[..1 << self.bits]
    }
}

/// The transform of a function that depends only on the number of ones in its index.
///
/// The transform does too, so runs of indices whose upper bits have equally many ones share their
/// entries.
pub(super) struct Kernel {
    run: usize,
    /// A run for each number of ones in the upper bits.
    runs: Vec<i32>,
}

impl Kernel {
    pub(super) fn new(bits: usize, by_ones: impl Fn(usize) -> i32) -> Self {
        let entry = |ones| {
            // Each butterfly takes one bit out of the function.
            let mut values: Vec<i32> = (0..=bits).map(&by_ones).collect();
            for bit in 0..bits {
                for count in 0..bits - bit {
                    values[count] += values[count + 1] * if bit < ones { -1 } else { 1 };
                }
            }
            values[0]
        };
        let entries: Vec<i32> = (0..=bits).map(entry).collect();
        let (run, upper_bits) = (1 << bits.div_ceil(2), bits / 2);
        let spread = |index: usize| entries[index / run + (index % run).count_ones() as usize];
        Self { run, runs: (0..(upper_bits + 1) * run).map(spread).collect() }
    }

    /// Adds the kernel times `values`, entry by entry, to `sums`.
    #[inline(always)]
    pub(super) fn add_product<T: Integer, S: Integer + From<T> + From<i32>>(
        &self,
        values: &[T],
        sums: &mut [S],
    ) {
        let runs = sums.chunks_exact_mut(self.run).zip(values.chunks_exact(self.run));
        for (upper, (sums, values)) in runs.enumerate() {
            let entries = &self.runs[upper.count_ones() as usize * self.run..][..self.run];
            for ((sum, &value), &entry) in sums.iter_mut().zip(values).zip(entries) {
                *sum = *sum + S::from(value) * S::from(entry);
            }
        }
    }
}
