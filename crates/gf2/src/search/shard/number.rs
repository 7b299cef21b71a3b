//! Which shard of how many, and the tasks that fall to it.

use std::fmt;

use crate::kernel::words::mix;

/// Part I of N of a search. The default is the only part of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    number: u32,
    count: u32,
}

impl Shard {
    /// Shard `number` of `count`, from 1; `None` if there is no such shard.
    pub fn new(number: u32, count: u32) -> Option<Self> {
        (1..=count).contains(&number).then_some(Self { number, count })
    }

    /// Each of so many shards, in order.
    pub fn all(count: u32) -> impl Iterator<Item = Self> {
        (1..=count).map(move |number| Self { number, count })
    }

    /// Which shard this is, from 1.
    pub fn number(self) -> u32 {
        self.number
    }

    /// How many shards there are.
    pub fn count(self) -> u32 {
        self.count
    }

    /// Tasks are dealt in rounds of one for each shard. Each round starts with another shard, so that
    /// a period in the tasks' sizes does not fall on a few of them.
    pub(crate) fn task(self, round: u64) -> u64 {
        let count @ 2.. = u64::from(self.count) else { return round };
        round * count + (mix(round) % count + u64::from(self.number)) % count
    }

    /// Deals out things that have a key, but no order.
    pub(crate) fn owns(self, key: u64) -> bool {
        (u128::from(mix(key)) * u128::from(self.count)) >> 64 == u128::from(self.number - 1)
    }
}

impl Default for Shard {
    fn default() -> Self {
        Self { number: 1, count: 1 }
    }
}

/// As in `3/64`.
impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_task_falls_to_one_shard() {
        for count in [1, 2, 7, 64] {
            let own = |shard: Shard| (0..50).map(move |round| shard.task(round));
            let mut tasks = Vec::from_iter(Shard::all(count).flat_map(own));
            tasks.sort_unstable();
            assert!(tasks.into_iter().eq(0..50 * u64::from(count)));
        }
    }
}
