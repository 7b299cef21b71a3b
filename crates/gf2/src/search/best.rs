//! What a search found, and how much of it is proven.

use std::time::Duration;

use crate::bits::BitVec;

/// How much a search has proven about its result. Each level implies those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Proof {
    /// Something lighter may exist.
    Unproven,
    /// Nothing is lighter, but something as light may come earlier in reading order.
    Weight,
    /// Nothing is lighter, and nothing as light comes earlier in reading order.
    Canonical,
}

/// Why a search ended before it had proven what it was asked to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stop {
    /// The time limit or the deadline passed, or only the tie was left and was far out of reach.
    Deadline,
    /// The cancel flag was set.
    Cancelled,
    /// Some step was refused its memory, and no proof that fits is estimated at under a quarter of an hour.
    Memory,
    /// The [strategy](crate::Search::strategy) that was forced cannot take a problem of this size.
    Strategy,
    /// The [work limit](crate::Search::work_limit) was reached, which a search that proves little has
    /// by itself if it has no deadline. Or only the tie was left, and takes more than
    /// [its share](crate::Search::wait_for_tie), or weeks.
    Budget,
    /// It found a vector that is light [enough](crate::Search::enough).
    Enough,
    /// The rest of the proof is the work of other [shards](crate::shard).
    Shards,
}

/// The result of a search: the lightest value that it found, and a proven lower bound.
///
/// The constructors are for a solver of your own, which keeps time with a
/// [`Monitor`](crate::Monitor). They take its word for what is proven.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Best<T = BitVec> {
    value: T,
    weight: u64,
    cost: u64,
    lower_bound: u64,
    canonical: bool,
    stop: Option<Stop>,
    time_left: Option<Duration>,
}

impl<T> Best<T> {
    /// A value that is proven lightest, and the first in reading order of its weight.
    pub fn canonical(value: T, weight: u64) -> Self {
        Self::bounded(value, weight, weight).settled()
    }

    /// A value, with the proof that nothing weighs less than `lower_bound`. A bound that reaches
    /// the weight makes it [`Proof::Weight`].
    pub fn bounded(value: T, weight: u64, lower_bound: u64) -> Self {
        let (cost, lower_bound) = (weight, lower_bound.min(weight));
        Self { value, weight, cost, lower_bound, canonical: false, stop: None, time_left: None }
    }

    /// The same result under [costs](crate::Search::costs): what the value costs, and the proof that
    /// nothing costs less than `lower_bound`.
    #[must_use]
    pub fn with_cost(self, cost: u64, lower_bound: u64) -> Self {
        Self { cost, lower_bound: lower_bound.min(cost), ..self }
    }

    /// Records that no tie comes earlier.
    pub(super) fn settled(self) -> Self {
        Self { canonical: true, ..self }
    }

    /// Takes that back, for a value that is to be put in another order.
    pub(crate) fn unsettled(self) -> Self {
        Self { canonical: false, ..self }
    }

    /// Records why the search ended early, and how much longer a proof would have taken.
    #[must_use]
    pub fn stopped(self, stop: Stop, time_left: Option<Duration>) -> Self {
        Self { stop: Some(stop), time_left, ..self }
    }

    /// The lightest value found.
    pub fn value(&self) -> &T {
        &self.value
    }

    /// [`value`](Self::value), owned.
    pub fn into_value(self) -> T {
        self.value
    }

    /// The number of ones in the value.
    pub fn weight(&self) -> u64 {
        self.weight
    }

    /// The sum of the [costs](crate::Search::costs) of those ones. Without costs, the weight.
    pub fn cost(&self) -> u64 {
        self.cost
    }

    /// Nothing weighs less than this; under costs, nothing costs less.
    pub fn lower_bound(&self) -> u64 {
        self.lower_bound
    }

    /// How much is proven.
    pub fn proof(&self) -> Proof {
        match (self.is_optimal(), self.canonical) {
            (false, _) => Proof::Unproven,
            (true, false) => Proof::Weight,
            (true, true) => Proof::Canonical,
        }
    }

    /// Whether the weight is proven least; under costs, the cost.
    pub fn is_optimal(&self) -> bool {
        self.lower_bound == self.cost
    }

    /// Why the search ended early, if it did.
    pub fn stop(&self) -> Option<Stop> {
        self.stop
    }

    /// An estimate of how much longer a search that ended early needed for its proof.
    pub fn time_left(&self) -> Option<Duration> {
        self.time_left
    }

    /// The result for the lighter of two answers, such as the sides of a [`CssCode`](crate::CssCode): the
    /// cheaper value, or else this one, with the lesser bound.
    #[must_use]
    pub fn lesser(self, other: Self) -> Self {
        let lower_bound = self.lower_bound.min(other.lower_bound);
        let (best, rest) = if other.cost < self.cost { (other, self) } else { (self, other) };
        let stop = best.stop.or(rest.stop.filter(|_| lower_bound < best.cost));
        let time_left = best.time_left.or(rest.time_left).filter(|_| stop.is_some());
        Self { lower_bound, stop, time_left, canonical: false, ..best }
    }

    /// The same result with its value in another form.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Best<U> {
        let Self { value, weight, cost, lower_bound, canonical, stop, time_left } = self;
        Best { value: convert(value), weight, cost, lower_bound, canonical, stop, time_left }
    }
}
