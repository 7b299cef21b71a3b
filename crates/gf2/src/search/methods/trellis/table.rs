//! The lightest setting of a subtree for each state of its boundary, with ties in reading order.
//!
//! The settings themselves are never written out. A table keeps their order, and the first position
//! at which each differs from the next. Any two then first differ at the least such position between
//! them, as in the longest-common-prefix array of a suffix array.

use std::cmp::Ordering;

/// The first difference between settings that are the same.
const NOWHERE: u32 = u32::MAX;
/// More than any vector weighs. Sums saturate, so it stays so.
const FORBIDDEN: u64 = u64::MAX;

/// The most that a table of states with so many bits takes for each, while it is built.
pub(super) const fn state_bytes(bits: usize) -> u128 {
    40 + 4 * bits as u128
}

#[derive(Clone, Copy)]
struct Entry {
    weight: u64,
    /// The setting's place in reading order among the table's.
    rank: u32,
}

pub(super) struct Table {
    entries: Vec<Entry>,
    /// The bits that number them.
    bits: usize,
    /// At `level * entries.len() + rank`: where the settings `rank` and `rank + 2^level` first differ.
    differences: Vec<u32>,
}

impl Table {
    /// No positions, and one state.
    pub(super) fn empty() -> Self {
        Self { entries: vec![Entry { weight: 0, rank: 0 }], bits: 0, differences: Vec::new() }
    }

    /// A class, as it starts and flipped. Its `first` position starts as a one or a zero.
    pub(super) fn leaf(weights: [u64; 2], first: u32, is_one: bool) -> Self {
        let entry =
            |flip: usize| Entry { weight: weights[flip], rank: u32::from(is_one) ^ flip as u32 };
        Self { entries: vec![entry(0), entry(1)], bits: 1, differences: vec![first] }
    }

    /// A sum that has to be zero.
    pub(super) fn constraint() -> Self {
        Self::leaf([0, FORBIDDEN], NOWHERE, false)
    }

    /// Where the settings of two states first differ, and which comes first.
    #[inline]
    fn compare(&self, left: usize, right: usize) -> (u32, Ordering) {
        let (left, right) = (self.entries[left].rank as usize, self.entries[right].rank as usize);
        let Some(level) = left.abs_diff(right).checked_ilog2() else {
            return (NOWHERE, Ordering::Equal);
        };
        let spans = &self.differences[level as usize * self.entries.len()..];
        let position = spans[left.min(right)].min(spans[left.max(right) - (1 << level)]);
        (position, if position == NOWHERE { Ordering::Equal } else { left.cmp(&right) })
    }
}

/// Two tables side by side. A joint state has the left one's in its low bits.
pub(super) struct Pair(pub(super) Table, pub(super) Table);

impl Pair {
    #[inline]
    fn split(&self, joint: u64) -> (usize, usize) {
        (joint as usize & ((1 << self.0.bits) - 1), (joint >> self.0.bits) as usize)
    }

    pub(super) fn joint(&self, left: usize, right: usize) -> u64 {
        (right << self.0.bits | left) as u64
    }

    #[inline]
    pub(super) fn weight(&self, joint: u64) -> u64 {
        let (left, right) = self.split(joint);
        self.0.entries[left].weight.saturating_add(self.1.entries[right].weight)
    }

    /// Where the settings of two joint states first differ, and which comes first.
    #[inline]
    pub(super) fn compare(&self, first: u64, second: u64) -> (u32, Ordering) {
        let (first, second) = (self.split(first), self.split(second));
        self.0.compare(first.0, second.0).min(self.1.compare(first.1, second.1))
    }

    /// The table whose states stand for these joint ones.
    pub(super) fn keep(&self, joints: &[u64]) -> Table {
        let states = joints.len();
        let mut sorted = Vec::from_iter(joints.iter().copied().zip(0_u32..));
        sorted.sort_unstable_by(|a, b| self.compare(a.0, b.0).1);
        let mut entries = vec![Entry { weight: 0, rank: 0 }; states];
        for (rank, &(joint, state)) in (0..).zip(&sorted) {
            entries[state as usize] = Entry { weight: self.weight(joint), rank };
        }
        let levels = states.next_power_of_two().ilog2() as usize;
        let mut differences = vec![NOWHERE; levels * states];
        for (difference, next) in differences.iter_mut().zip(sorted.windows(2)) {
            *difference = self.compare(next[0].0, next[1].0).0;
        }
        for level in 1..levels {
            let (below, above) = differences[(level - 1) * states..].split_at_mut(states);
            let halves = below.iter().zip(&below[1 << (level - 1)..]);
            above.iter_mut().zip(halves).for_each(|(whole, (&low, &high))| *whole = low.min(high));
        }
        Table { entries, bits: levels, differences }
    }
}
