//! Going through a solution plus every sum of some quiet patterns in Gray order, in which each step
//! adds one pattern. [`gf2::Coset`] does the same, but needs all patterns at once, in a matrix.

use std::iter;

use gf2::BitVec;

/// The pattern that each step adds: 0, 1, 0, 2, 0, 1, 0, 3 and so on.
#[inline(always)]
fn changed_patterns() -> impl Iterator<Item = usize> {
    (1_u64..).map(|step| step.trailing_zeros() as usize)
}

/// `first` plus every sum of `patterns`. Pattern `k` is not fetched until step 2^k needs it.
pub(super) fn every_sum(
    first: BitVec,
    mut patterns: impl Iterator<Item = BitVec>,
) -> impl Iterator<Item = BitVec> {
    let (mut fetched, mut steps) = (Vec::new(), changed_patterns());
    iter::successors(Some(first), move |previous| {
        let changed = steps.next()?;
        if changed == fetched.len() {
            fetched.push(patterns.next()?);
        }
        Some(previous ^ &fetched[changed])
    })
}

/// The lightest of `presses` plus a sum of a few patterns, and of those the first in reading order.
/// The vectors are arrays of words, which stay in registers.
#[inline(always)]
pub(super) fn lightest_sum<const N: usize>(
    mut presses: [u64; N],
    patterns: &[[u64; N]],
) -> [u64; N] {
    let weigh = |words: &[u64; N]| words.iter().map(|word| word.count_ones()).sum::<u32>();
    let (mut least, mut best) = (weigh(&presses), presses);
    for changed in changed_patterns().take((1 << patterns.len()) - 1) {
        presses.iter_mut().zip(&patterns[changed]).for_each(|(word, other)| *word ^= other);
        let weight = weigh(&presses);
        // With their bits reversed, words compare in reading order.
        let comes_first = || presses.map(u64::reverse_bits) < best.map(u64::reverse_bits);
        if weight < least || (weight == least && comes_first()) {
            (least, best) = (weight, presses);
        }
    }
    best
}
