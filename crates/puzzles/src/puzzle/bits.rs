//! Working on a vector's words, and checking for room before allocating.

use gf2::{BitVec, MemoryLimit};

/// The vector after `change` has worked on its words.
#[inline]
pub(super) fn edit(vector: BitVec, change: impl FnOnce(&mut [u64])) -> BitVec {
    let (len, mut words) = (vector.len(), vector.into_words());
    change(&mut words);
    BitVec::from_words(len, words).expect("a slice keeps its length")
}

/// Checks that the limit allows `bytes`, before plain calls allocate them.
pub(super) fn ensure_room(bytes: u128, limit: MemoryLimit) -> Result<(), gf2::Error> {
    limit.check(bytes)
}
