//! Working on a vector's words, and checking for room before allocating.

use std::hint::black_box;

use gf2::{BitMatrix, BitVec, MemoryLimit};

/// The vector after `change` has worked on its words.
#[inline]
pub(super) fn edit(vector: BitVec, change: impl FnOnce(&mut [u64])) -> BitVec {
    let (len, mut words) = (vector.len(), vector.into_words());
    change(&mut words);
    BitVec::from_words(len, words).expect("a slice keeps its length")
}

/// Checks that the limit and the system both allow `bytes`, before plain calls allocate them.
pub(super) fn ensure_room(bytes: u128, limit: MemoryLimit) -> Result<(), gf2::Error> {
    /// Below this, asking the system costs more than the work that it guards.
    const WORTH_ASKING: u128 = 1 << 22;
    limit.check(bytes)?;
    if bytes >= WORTH_ASKING {
        // The pages are never touched, so they cost nothing.
        black_box(BitMatrix::try_zeros((bytes / 8) as usize, 64, limit)?);
    }
    Ok(())
}
