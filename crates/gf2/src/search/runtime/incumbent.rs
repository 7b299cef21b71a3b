//! The best vector so far. Every method offers whole vectors, so the tie rule lives here alone.

use std::borrow::Cow;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, PoisonError, RwLockReadGuard, RwLockWriteGuard};

use super::answer::Fragment;
use super::run::{Goal, Meter, Run};
use super::scale::{Scale, Weight};
use crate::bits::matrix::BitMatrix;
use crate::bits::slice::BitSlice;
use crate::bits::vector::BitVec;
use crate::kernel::backend::Backend;
use crate::kernel::words;
use crate::search::best::Stop;
use crate::search::span::selection::Selection;

/// The first in reading order of the lightest vectors offered, whatever the order of the offers.
pub(crate) struct Incumbent<'a> {
    pub(crate) run: &'a Run<'a>,
    pub(crate) scale: Scale,
    /// The words on which all of these are even are barred, and not just the zero word.
    detectors: Option<Cow<'a, BitMatrix>>,
    pub(crate) fragment: Arc<Fragment>,
}

impl<'a> Incumbent<'a> {
    pub(crate) fn new(
        run: &'a Run<'a>,
        scale: Scale,
        detectors: Option<Cow<'a, BitMatrix>>,
        (place, vector): (Selection, BitVec),
    ) -> Self {
        let weight = scale.weigh(vector.as_words());
        let fragment = Arc::new(Fragment::new(place, vector, weight));
        Self { run, scale, detectors, fragment }
    }

    /// The incumbent of all positions. Its costs take [`Run::scale_bytes`].
    pub(crate) fn whole(run: &'a Run<'a>, meter: &mut Meter) -> Result<Self, Stop> {
        let scale = run
            .options
            .costs
            .map(|costs| Scale::of_costs(costs.to_vec(), |work| meter.spend(work)));
        let (scale, detectors) = (scale.transpose()?, run.options.detectors.map(Cow::Borrowed));
        let fragment = Arc::clone(&run.answer.whole);
        Ok(Self { run, scale: scale.unwrap_or_default(), detectors, fragment })
    }

    /// Where its positions are in the caller's vectors.
    pub(crate) fn place(&self) -> &Selection {
        &self.fragment.place
    }

    /// The weight that a bound has to meet.
    pub(crate) fn weight_to_prove(&self) -> Weight {
        match self.run.goal {
            Goal::Lightest => self.weight(),
            Goal::Distance => self.run.weight(),
        }
    }

    /// The bound that proves what was asked: the weight itself, or one more to settle the tie.
    pub(crate) fn target(&self) -> Weight {
        self.weight_to_prove() + Weight::from(!self.run.options.weight_only)
    }

    #[inline(always)]
    pub(crate) fn weight(&self) -> Weight {
        self.fragment.weight.load(Relaxed)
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
        if weight <= self.weight() && !self.bars(candidate) {
            let mut vector = self.vector_mut();
            let tie = || words::reading_order(candidate, vector.as_words());
            if weight.cmp(&self.weight()).then_with(tie).is_lt() {
                vector.words_mut().copy_from_slice(candidate);
                self.run.answer.improved(self.fragment.weight.swap(weight, Relaxed), weight);
            }
        }
    }

    /// Adds `row` to the vector if that makes it better.
    pub(crate) fn offer_to_add(&self, row: BitSlice) {
        let mut vector = self.vector_mut();
        let weight = Backend::current().vectorised(
            #[inline(always)]
            || self.scale.distance(vector.as_words(), row.as_words()),
        );
        let comes_first = || row.iter_ones().next().is_some_and(|first| vector.get(first));
        let is_better = weight < self.weight() || (weight == self.weight() && comes_first());
        if is_better && !self.bars_sum(vector.as_words(), row.as_words()) {
            *vector ^= row;
            self.run.answer.improved(self.fragment.weight.swap(weight, Relaxed), weight);
        }
    }

    pub(crate) fn detectors(&self) -> Option<&BitMatrix> {
        self.detectors.as_deref()
    }

    /// Whether a candidate is in the subcode that a distance leaves out.
    #[inline(always)]
    pub(crate) fn bars(&self, candidate: &[u64]) -> bool {
        match self.detectors() {
            None => self.run.goal == Goal::Distance && words::is_zero(candidate),
            Some(detectors) => !detectors.rows().any(|row| words::dot(row.as_words(), candidate)),
        }
    }

    /// The same for the sum of two vectors.
    #[inline(always)]
    pub(crate) fn bars_sum(&self, left: &[u64], right: &[u64]) -> bool {
        let is_even = |row: &[u64]| words::dot(row, left) == words::dot(row, right);
        match self.detectors() {
            None => self.run.goal == Goal::Distance && left == right,
            Some(detectors) => detectors.rows().all(|row| is_even(row.as_words())),
        }
    }

    /// Whether the vector is zero, which nothing beats.
    pub(crate) fn is_zero(&self) -> bool {
        self.weight() == 0 && self.vector().is_zero()
    }

    pub(crate) fn vector(&self) -> RwLockReadGuard<'_, BitVec> {
        self.fragment.vector()
    }

    fn vector_mut(&self) -> RwLockWriteGuard<'_, BitVec> {
        self.fragment.vector.write().unwrap_or_else(PoisonError::into_inner)
    }
}
