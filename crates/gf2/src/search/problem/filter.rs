//! Hashes of syndromes, and a Bloom filter of those with both bits of each in one word.

use crate::kernel::words::mix;

/// With at least this many bits for each hash, one other in 200 passes.
const BITS_EACH: usize = 32;

/// The hash of a sum of sets of checks is the XOR of their hashes.
pub(crate) fn hash(checks: impl IntoIterator<Item = u32>) -> u64 {
    checks.into_iter().fold(0, |sum, check| sum ^ mix(check.into()))
}

pub(crate) struct HashFilter(Vec<u64>);

impl HashFilter {
    /// An empty filter for about so many hashes. It takes up to 8 bytes for each.
    pub(crate) fn new(count: usize) -> Self {
        Self(vec![0; count.div_ceil(64 / BITS_EACH).next_power_of_two()])
    }

    #[inline(always)]
    fn place(&self, hash: u64) -> (usize, u64) {
        ((hash >> 12) as usize & (self.0.len() - 1), 1 << (hash % 64) | 1 << ((hash >> 6) % 64))
    }

    #[inline(always)]
    pub(crate) fn insert(&mut self, hash: u64) {
        let (word, bits) = self.place(hash);
        self.0[word] |= bits;
    }

    /// True for every hash that was inserted, and for few others.
    #[inline(always)]
    pub(crate) fn may_hold(&self, hash: u64) -> bool {
        let (word, bits) = self.place(hash);
        self.0[word] & bits == bits
    }
}
