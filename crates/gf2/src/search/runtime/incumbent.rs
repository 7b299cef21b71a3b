//! The best vector of one problem so far, and the bound on all others.
//!
//! Every method offers whole vectors, so the tie rule lives here alone.

use std::borrow::Cow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, PoisonError, RwLockReadGuard, RwLockWriteGuard};

use super::answer::Fragment;
use super::{Answer, Goal, Meter, Run, Scale, Selection, Weight, pass};
use crate::bits::{BitMatrix, BitSlice, BitVec};
use crate::coset::system::System;
use crate::error::Error;
use crate::kernel::backend::Backend;
use crate::kernel::words;
use crate::memory::allocated;
use crate::search::Stop;

/// The first in reading order of the lightest vectors offered, whatever the order of the offers.
pub(crate) struct Incumbent<'a> {
    pub(crate) run: &'a Run<'a>,
    pub(crate) answer: &'a Answer,
    pub(crate) scale: Scale,
    /// The words on which all of these are even are barred, and not just the zero word.
    observables: Option<Cow<'a, BitMatrix>>,
    /// If the observables are only a sample, this has the last word. See `Question::subcode`.
    subcode: Option<&'a System>,
    fragment: Arc<Fragment>,
    unseen: AtomicU64,
}

impl<'a> Incumbent<'a> {
    /// The incumbent of all positions.
    pub(crate) fn whole(
        run: &'a Run<'a>,
        answer: &'a Answer,
        scale: Scale,
        observables: Option<&'a BitMatrix>,
        subcode: Option<&'a System>,
    ) -> Self {
        let (observables, fragment) = (observables.map(Cow::Borrowed), Arc::clone(&answer.whole));
        let unseen = scale.least_weight(run.goal.fewest_ones()).into();
        Self { run, answer, scale, observables, subcode, fragment, unseen }
    }

    /// The incumbent of some of these positions, from a vector on them. It counts for nothing until it
    /// [joins the answer](Self::join_answer).
    pub(crate) fn within(
        &self,
        positions: Selection,
        start: BitVec,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let scale = self.scale.select(positions.positions(), meter)?;
        let pack =
            |rows: &BitMatrix| positions.pack(&self.vector(), &Vec::from_iter(rows.rows()), meter);
        let observables =
            self.observables().map(pack).transpose()?.map(|(_, rows)| Cow::Owned(rows));
        let weight = scale.weigh(start.as_words());
        let fragment = Arc::new(Fragment::new(self.place().narrow(positions)?, start, weight));
        let unseen = scale.least_weight(self.run.goal.fewest_ones()).into();
        Ok(Self { scale, observables, fragment, unseen, ..*self })
    }

    pub(crate) fn join_answer(&self) {
        self.answer.add(Arc::clone(&self.fragment));
    }

    /// Where its positions are in the caller's vectors.
    pub(crate) fn place(&self) -> &Selection {
        &self.fragment.place
    }

    /// No vector that has not been offered is lighter than this.
    pub(crate) fn unseen(&self) -> Weight {
        self.unseen.load(Relaxed)
    }

    /// Takes a proof of that. One that passes the weight also settles the tie.
    pub(crate) fn raise_bound(&self, unseen: Weight) {
        self.unseen.fetch_max(unseen, Relaxed);
    }

    /// No vector at all is lighter than this.
    pub(crate) fn lower_bound(&self) -> Weight {
        self.unseen().min(self.weight())
    }

    /// The weight that a bound has to meet.
    pub(crate) fn weight_to_prove(&self) -> Weight {
        match self.run.goal {
            Goal::Lightest => self.weight(),
            Goal::Distance => self.answer.weight(),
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
                self.answer.improved(self.fragment.weight.swap(weight, Relaxed), weight);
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
            self.answer.improved(self.fragment.weight.swap(weight, Relaxed), weight);
        }
    }

    /// Offers the best sum of `vector` and some `words` that share no position, by deciding each on its own.
    /// A word comes as its rising positions, and whether it is *paired*. The number of paired ones in the sum
    /// has to be odd if `is_odd`, and otherwise even.
    pub(crate) fn offer_greedily<P: Iterator<Item = usize> + Clone>(
        &self,
        mut vector: BitVec,
        words: impl Iterator<Item = (P, bool)>,
        mut is_odd: bool,
    ) {
        let mut cheapest = None;
        for (word, is_paired) in words {
            let Some(first) = word.clone().next() else { continue };
            let gain = |at| self.scale.cost(at) as i64 * (2 * i64::from(vector.get(at)) - 1);
            let gain: i64 = word.clone().map(gain).sum();
            // Between equal weights, reading order wants a zero first.
            if gain + i64::from(vector.get(first)) > 0 {
                word.clone().for_each(|at| vector.flip(at));
                is_odd ^= is_paired;
            }
            // Deciding the other way would add weight, and clear an early one or set a late one.
            let regret = (gain.abs(), if vector.get(first) { first } else { usize::MAX - first });
            if is_paired && cheapest.as_ref().is_none_or(|(least, _)| regret < *least) {
                cheapest = Some((regret, word));
            }
        }
        if is_odd {
            let Some((_, word)) = cheapest else { return };
            word.for_each(|at| vector.flip(at));
        }
        self.offer(vector.as_words());
    }

    /// Adds each row in turn if that makes the vector better. It needs no copy of the rows.
    pub(crate) fn polish(&self, rows: &BitMatrix, meter: &mut Meter) -> Result<(), Stop> {
        for row in rows.rows() {
            if self.run.goal == Goal::Distance {
                self.offer(row.as_words());
            }
            self.offer_to_add(row);
            meter.spend((1.0 + self.scale.passes()) * pass(rows.stride()))?;
        }
        Ok(())
    }

    pub(crate) fn observables(&self) -> Option<&BitMatrix> {
        self.observables.as_deref()
    }

    /// Whether a candidate is in the subcode that a distance leaves out.
    #[inline(always)]
    pub(crate) fn bars(&self, candidate: &[u64]) -> bool {
        match self.observables() {
            None => self.run.goal == Goal::Distance && words::is_zero(candidate),
            Some(observables) => {
                !observables.rows().any(|row| words::dot(row.as_words(), candidate))
                    && self.subcode.is_none_or(|subcode| self.is_in(subcode, candidate))
            }
        }
    }

    /// The same for the sum of two vectors.
    #[inline(always)]
    pub(crate) fn bars_sum(&self, left: &[u64], right: &[u64]) -> bool {
        let is_even = |row: &[u64]| words::dot(row, left) == words::dot(row, right);
        match self.observables() {
            None => self.run.goal == Goal::Distance && left == right,
            Some(observables) => {
                observables.rows().all(|row| is_even(row.as_words()))
                    && self.subcode.is_none_or(|subcode| {
                        self.is_in(
                            subcode,
                            &Vec::from_iter(left.iter().zip(right).map(|(a, b)| a ^ b)),
                        )
                    })
            }
        }
    }

    #[cold]
    fn is_in(&self, subcode: &System, candidate: &[u64]) -> bool {
        let mut word = BitVec::zeros(subcode.nrows());
        match self.place().is_all() {
            true => word.words_mut().copy_from_slice(candidate),
            false => self.place().unpack(candidate, word.words_mut()),
        }
        // A lack of memory must not pass for an answer: a word that is barred wrongly makes a bound false.
        match subcode.solve(&word) {
            Err(Error::NoSolution { .. }) => false,
            solved => allocated(solved.map(|_| true)),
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
