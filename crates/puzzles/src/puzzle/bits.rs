//! Working on a vector's words.

use gf2::BitVec;

/// The vector after `change` has worked on its words.
#[inline]
pub(super) fn edit(vector: BitVec, change: impl FnOnce(&mut [u64])) -> BitVec {
    let (len, mut words) = (vector.len(), vector.into_words());
    change(&mut words);
    BitVec::from_words(len, words).expect("a slice keeps its length")
}
