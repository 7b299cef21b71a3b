//! What a search found, and how much of it is proven.

use std::time::Duration;

use crate::bits::vector::BitVec;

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
    /// The time limit or the deadline passed.
    Deadline,
    /// The cancel flag was set.
    Cancelled,
    /// A proof does not fit the memory limit.
    Memory,
    /// A search that proves little, and had no deadline, did its fixed amount of work.
    Budget,
}

/// The result of a search: the lightest value that it found, and a proven lower bound.
///
/// The constructors are for a solver of your own, which keeps time with a
/// [`Monitor`](crate::Monitor). They take its word for what is proven.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Best<T = BitVec> {
    value: T,
    weight: usize,
    lower_bound: usize,
    canonical: bool,
    stop: Option<Stop>,
    time_left: Option<Duration>,
}

impl<T> Best<T> {
    /// A value that is proven lightest, and the first in reading order of its weight.
    pub fn canonical(value: T, weight: usize) -> Self {
        Self { canonical: true, ..Self::bounded(value, weight, weight) }
    }

    /// A value, with the proof that nothing weighs less than `lower_bound`. A bound that reaches
    /// the weight makes it [`Proof::Weight`].
    pub fn bounded(value: T, weight: usize, lower_bound: usize) -> Self {
        let lower_bound = lower_bound.min(weight);
        Self { value, weight, lower_bound, canonical: false, stop: None, time_left: None }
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

    /// The weight of the value.
    pub fn weight(&self) -> usize {
        self.weight
    }

    /// Nothing weighs less than this.
    pub fn lower_bound(&self) -> usize {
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

    /// Whether the weight is proven least.
    pub fn is_optimal(&self) -> bool {
        self.lower_bound == self.weight
    }

    /// Why the search ended early, if it did.
    pub fn stop(&self) -> Option<Stop> {
        self.stop
    }

    /// An estimate of how much longer a search that ended early needed for its proof.
    pub fn time_left(&self) -> Option<Duration> {
        self.time_left
    }

    /// The same result with its value in another form.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Best<U> {
        let Self { value, weight, lower_bound, canonical, stop, time_left } = self;
        Best { value: convert(value), weight, lower_bound, canonical, stop, time_left }
    }
}
