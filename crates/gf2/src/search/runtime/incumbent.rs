//! The best vector so far. Every method offers whole vectors, so the tie rule lives here alone.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::run::Run;
use crate::bits::slice::BitSlice;
use crate::bits::vector::BitVec;
use crate::kernel::backend::Backend;
use crate::kernel::words;

/// The first in reading order of the lightest vectors offered, whatever the order of the offers.
pub(crate) struct Incumbent<'a> {
    pub(crate) run: &'a Run<'a>,
    vector: Mutex<BitVec>,
    /// The vector's weight, for the inner loops to read without the lock.
    weight: AtomicUsize,
}

impl<'a> Incumbent<'a> {
    pub(crate) fn new(run: &'a Run<'a>, vector: BitVec) -> Self {
        Self { run, weight: AtomicUsize::new(vector.count_ones()), vector: Mutex::new(vector) }
    }

    #[inline(always)]
    pub(crate) fn weight(&self) -> usize {
        self.weight.load(Relaxed)
    }

    /// The weight and the position of the first one. A vector with an earlier one loses a tie.
    pub(crate) fn weight_and_start(&self) -> (usize, usize) {
        let vector = self.vector();
        (self.weight(), vector.iter_ones().next().unwrap_or(vector.len()))
    }

    /// Keeps `candidate`, whose weight this is, if it is better.
    pub(crate) fn offer(&self, candidate: &[u64], weight: usize) {
        debug_assert_eq!(weight, words::count_ones(candidate));
        if self.could_win(weight) {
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
            || words::distance(vector.as_words(), row.as_words()),
        );
        let comes_first = || row.iter_ones().next().is_some_and(|first| vector.get(first));
        if self.could_win(weight) && (weight < self.weight() || comes_first()) {
            *vector ^= row;
            self.run.improved(self.weight.swap(weight, Relaxed), weight);
        }
    }

    fn could_win(&self, weight: usize) -> bool {
        (self.run.goal.least_weight()..=self.weight()).contains(&weight)
    }

    pub(crate) fn vector(&self) -> MutexGuard<'_, BitVec> {
        self.vector.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn into_vector(self) -> BitVec {
        self.vector.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}
