//! What a vector weighs: the number of its ones, or the sum of their costs.

use std::sync::OnceLock;

use super::{Meter, Work, filled};
use crate::bits::BitVec;
use crate::kernel::words::{self, ones_of, words_for};
use crate::search::Stop;

/// A number of ones, or a sum of costs.
pub(crate) type Weight = u64;

/// Spreading one cost over the planes.
const SPREAD: Work = 6.0;

/// The cost of each position; by default, 1.
#[derive(Default)]
pub(crate) struct Scale(Option<Costs>);

struct Costs {
    each: Vec<u32>,
    /// For each bit of a cost, lowest first, the positions whose cost has it. A weight is then a few
    /// masked counts of ones.
    planes: Vec<Vec<u64>>,
    /// The sum of the `i + 1` least costs.
    least_sums: OnceLock<Vec<Weight>>,
    /// The positions that are [counted](Scale::count_only), and the number of the others.
    counted: Option<(BitVec, usize)>,
}

impl Scale {
    /// The most memory that the costs of so many positions take.
    pub(crate) fn bytes(len: usize) -> u128 {
        16 * len as u128
    }

    pub(crate) fn of_costs(each: Vec<u32>, meter: &mut Meter) -> Result<Self, Stop> {
        let bits =
            each.iter().fold(0, |bits, cost| bits | cost).checked_ilog2().map_or(0, |b| b + 1);
        let planes = (0..bits).map(|_| filled(0, words_for(each.len())));
        let mut planes: Vec<_> = planes.collect::<Result<_, _>>()?;
        for (position, &cost) in each.iter().enumerate() {
            ones_of(cost.into()).for_each(|bit| words::flip(&mut planes[bit], position));
            meter.spend(SPREAD)?;
        }
        Ok(Self(Some(Costs { each, planes, least_sums: OnceLock::new(), counted: None })))
    }

    /// The scale of these positions alone.
    pub(crate) fn select(
        &self,
        positions: impl Iterator<Item = usize>,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let Some(costs) = &self.0 else { return Ok(Self(None)) };
        Self::of_costs(positions.map(|position| costs.each[position]).collect(), meter)
    }

    /// Whether a weight is a number of ones.
    #[inline(always)]
    pub(crate) fn counts_ones(&self) -> bool {
        self.0.is_none()
    }

    #[inline(always)]
    pub(crate) fn cost(&self, position: usize) -> Weight {
        self.0.as_ref().map_or(1, |costs| costs.each[position].into())
    }

    /// The weight of `len` ones, which is all of them.
    pub(crate) fn total(&self, len: usize) -> Weight {
        self.0
            .as_ref()
            .map_or(len as Weight, |costs| costs.each.iter().copied().map(Weight::from).sum())
    }

    /// The passes over a vector that weighing it takes.
    pub(crate) fn passes(&self) -> Work {
        self.0.as_ref().map_or(1.0, |costs| 1.0 + costs.planes.len() as Work)
    }

    #[inline(always)]
    pub(crate) fn weigh(&self, vector: &[u64]) -> Weight {
        match &self.0 {
            None => words::count_ones(vector) as Weight,
            Some(costs) => costs.weigh(vector.iter().copied()),
        }
    }

    /// The weight of the sum of two vectors.
    #[inline(always)]
    pub(crate) fn distance(&self, left: &[u64], right: &[u64]) -> Weight {
        match &self.0 {
            None => words::distance(left, right) as Weight,
            Some(costs) => costs.weigh(left.iter().zip(right).map(|(a, b)| a ^ b)),
        }
    }

    /// No vector with at least so many ones weighs less than this.
    pub(crate) fn least_weight(&self, ones: usize) -> Weight {
        match (&self.0, ones.checked_sub(1)) {
            (Some(costs), Some(last)) => {
                costs.least_sums().get(last).copied().unwrap_or(Weight::MAX)
            }
            _ if ones == usize::MAX => Weight::MAX,
            _ => ones as Weight,
        }
    }

    /// No vector of at most this weight has more ones than this.
    #[inline(always)]
    pub(crate) fn most_ones(&self, weight: Weight) -> usize {
        match &self.0 {
            None => weight as usize,
            Some(costs) => costs.least_sums().partition_point(|&sum| sum <= weight),
        }
    }

    /// Those of so many positions that cost something.
    pub(crate) fn paid_positions(&self, len: usize) -> BitVec {
        BitVec::from_fn(len, |position| self.cost(position) > 0)
    }

    /// Makes the [`paid_positions`](Self::paid_positions) the only *counted* ones. They have to determine
    /// a vector of the span. Until then, all positions are counted.
    pub(crate) fn count_only(&mut self, paid: BitVec) {
        let free = paid.len() - paid.count_ones();
        self.0.as_mut().expect("some position costs nothing").counted = Some((paid, free));
    }

    /// One word of the mask of counted positions.
    #[inline(always)]
    pub(crate) fn counted(&self, word: usize) -> u64 {
        let counted = self.0.as_ref().and_then(|costs| costs.counted.as_ref());
        counted.map_or(u64::MAX, |(mask, _)| mask.as_words()[word])
    }

    /// The mask of the counted ones among so many positions.
    pub(crate) fn counted_positions(&self, len: usize) -> BitVec {
        if self.uncounted() == 0 { BitVec::ones(len) } else { self.paid_positions(len) }
    }

    /// The number of positions that are not counted.
    #[inline(always)]
    pub(crate) fn uncounted(&self) -> usize {
        self.0.as_ref().and_then(|costs| costs.counted.as_ref()).map_or(0, |&(_, free)| free)
    }

    /// [`most_ones`](Self::most_ones) on the counted positions.
    #[inline(always)]
    pub(crate) fn most_counted(&self, weight: Weight) -> usize {
        self.most_ones(weight) - self.uncounted()
    }

    /// [`least_weight`](Self::least_weight), for ones on the counted positions.
    pub(crate) fn least_of_counted(&self, ones: usize) -> Weight {
        self.least_weight(ones.saturating_add(self.uncounted()))
    }

    /// The ones of a vector on the counted positions.
    pub(crate) fn count(&self, vector: &[u64]) -> usize {
        vector
            .iter()
            .enumerate()
            .map(|(at, word)| (word & self.counted(at)).count_ones() as usize)
            .sum()
    }
}

impl Costs {
    #[inline(always)]
    fn weigh(&self, vector: impl Iterator<Item = u64> + Clone) -> Weight {
        let mut weight = 0;
        for plane in self.planes.iter().rev() {
            weight *= 2;
            for (word, mask) in vector.clone().zip(plane) {
                weight += Weight::from((word & mask).count_ones());
            }
        }
        weight
    }

    fn least_sums(&self) -> &[Weight] {
        self.least_sums.get_or_init(|| {
            let mut sums = Vec::from_iter(self.each.iter().copied().map(Weight::from));
            sums.sort_unstable();
            (1..sums.len()).for_each(|index| sums[index] += sums[index - 1]);
            sums
        })
    }
}
