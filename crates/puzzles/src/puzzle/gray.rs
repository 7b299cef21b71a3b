//! Going through a solution plus every sum of some quiet patterns in Gray order, in which each step
//! adds one pattern. [`gf2::Coset`] does the same, but needs all patterns at once, in a matrix.

use std::iter;

use gf2::{BitSlice, BitVec};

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
///
/// The vectors are packed words of one length: an array, which stays in registers, or a `Vec`.
#[inline(always)]
pub(super) fn lightest_sum<W>(mut presses: W, patterns: &[W], costs: Option<&[u32]>) -> W
where
    W: AsRef<[u64]> + AsMut<[u64]> + Clone,
{
    let (mut least, mut best) = (total_cost(entries(&presses), costs), presses.clone());
    for changed in changed_patterns().take((1 << patterns.len()) - 1) {
        let pairs = presses.as_mut().iter_mut().zip(patterns[changed].as_ref());
        pairs.for_each(|(word, other)| *word ^= other);
        let weight = total_cost(entries(&presses), costs);
        if weight < least || (weight == least && entries(&presses) < entries(&best)) {
            least = weight;
            best.clone_from(&presses);
        }
    }
    best
}

/// What these presses cost, at 1 each if there are no `costs`.
#[inline(always)]
pub(super) fn total_cost(presses: BitSlice<'_>, costs: Option<&[u32]>) -> u64 {
    match costs {
        None => presses.as_words().iter().map(|word| u64::from(word.count_ones())).sum(),
        Some(costs) => presses.iter_ones().map(|button| u64::from(costs[button])).sum(),
    }
}

#[inline(always)]
fn entries(words: &impl AsRef<[u64]>) -> BitSlice<'_> {
    let words = words.as_ref();
    BitSlice::from_words(64 * words.len(), words).expect("whole words have no spare bits")
}
