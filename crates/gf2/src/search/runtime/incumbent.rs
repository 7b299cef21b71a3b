//! The best vector so far. Every method offers whole vectors, so the tie rule lives here alone.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::run::{Goal, Run};
use super::scale::{Scale, Weight};
use crate::bits::slice::BitSlice;
use crate::bits::vector::BitVec;
use crate::kernel::backend::Backend;
use crate::kernel::words;

/// The first in reading order of the lightest vectors offered, whatever the order of the offers.
pub(crate) struct Incumbent<'a> {
    pub(crate) run: &'a Run<'a>,
    pub(crate) scale: Scale,
    vector: Mutex<BitVec>,
    /// The vector's weight, for the inner loops to read without the lock.
    weight: AtomicU64,
}

impl<'a> Incumbent<'a> {
    pub(crate) fn new(run: &'a Run<'a>, scale: Scale, vector: BitVec) -> Self {
        let weight = AtomicU64::new(scale.weigh(vector.as_words()));
        Self { run, scale, weight, vector: Mutex::new(vector) }
    }

    #[inline(always)]
    pub(crate) fn weight(&self) -> Weight {
        self.weight.load(Relaxed)
    }

    /// No vector with more ones than this can be the best.
    #[inline(always)]
    pub(crate) fn most_ones(&self) -> usize {
        self.scale.most_ones(self.weight())
    }

    /// The weight and the position of the first one. A vector with an earlier one loses a tie.
    pub(crate) fn weight_and_start(&self) -> (Weight, usize) {
        let vector = self.vector();
        (self.weight(), vector.iter_ones().next().unwrap_or(vector.len()))
    }

    /// Keeps `candidate` if it is better.
    pub(crate) fn offer(&self, candidate: &[u64]) {
        let weight = Backend::current().vectorised(
            #[inline(always)]
            || self.scale.weigh(candidate),
        );
        self.offer_weighed(candidate, weight);
    }

    /// [`offer`](Self::offer), for a candidate whose weight is known.
    pub(crate) fn offer_weighed(&self, candidate: &[u64], weight: Weight) {
        debug_assert_eq!(weight, self.scale.weigh(candidate));
        if weight <= self.weight() && !self.is_barred(weight, || words::is_zero(candidate)) {
            let mut vector = self.vector();
            let tie = || words::reading_order(candidate, vector.as_words());
            if weight.cmp(&self.weight()).then_with(tie).is_lt() {
                vector.words_mut().copy_from_slice(candidate);
                self.run.improved(self.weight.swap(weight, Relaxed), weight);
            }
        }
    }

    /// Adds `row` to the vector if that makes it better.
    pub(crate) fn offer_to_add(&self, row: BitSlice) {
        let mut vector = self.vector();
        let weight = Backend::current().vectorised(
            #[inline(always)]
            || self.scale.distance(vector.as_words(), row.as_words()),
        );
        let comes_first = || row.iter_ones().next().is_some_and(|first| vector.get(first));
        let is_better = weight < self.weight() || (weight == self.weight() && comes_first());
        if is_better && !self.is_barred(weight, || vector.as_slice() == row) {
            *vector ^= row;
            self.run.improved(self.weight.swap(weight, Relaxed), weight);
        }
    }

    /// Whether a candidate is the zero word of a code.
    fn is_barred(&self, weight: Weight, is_zero: impl FnOnce() -> bool) -> bool {
        weight == 0 && self.run.goal == Goal::Distance && is_zero()
    }

    /// Whether the vector is zero, which nothing beats.
    pub(crate) fn is_zero(&self) -> bool {
        self.weight() == 0 && self.vector().is_zero()
    }

    pub(crate) fn vector(&self) -> MutexGuard<'_, BitVec> {
        self.vector.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn into_vector(self) -> BitVec {
        self.vector.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}
