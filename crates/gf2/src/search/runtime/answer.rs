//! The answer to one question so far: its bounds, and its vector, which is held in pieces.
//!
//! Each component improves a vector on its own positions. The whole vector is put together only when
//! it is asked for, by a report of progress or at the end.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock, RwLockReadGuard};

use super::{Selection, Weight};
use crate::bits::BitVec;
use crate::search::{Best, Search};

/// What is searched for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    /// The lightest vector of a coset. The weights of components add up.
    Lightest,
    /// The lightest word of a code outside a subcode, by default that of the zero word. It lies
    /// within one component.
    Distance,
}

impl Goal {
    /// The fewest ones that an answer has.
    pub(crate) fn fewest_ones(self) -> usize {
        usize::from(self == Self::Distance)
    }
}

/// The best vector of one component.
pub(super) struct Fragment {
    /// Where the component's positions are in the caller's vectors.
    pub(super) place: Selection,
    pub(super) vector: RwLock<BitVec>,
    /// The vector's weight, for the inner loops to read without the lock.
    pub(super) weight: AtomicU64,
}

impl Fragment {
    pub(super) fn new(place: Selection, vector: BitVec, weight: Weight) -> Self {
        Self { place, vector: RwLock::new(vector), weight: AtomicU64::new(weight) }
    }

    pub(super) fn vector(&self) -> RwLockReadGuard<'_, BitVec> {
        self.vector.read().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(crate) struct Answer {
    goal: Goal,
    weight: AtomicU64,
    lower_bound: AtomicU64,
    is_tie_settled: AtomicBool,
    /// The vector of all positions, as it was before the problem was split.
    pub(super) whole: Arc<Fragment>,
    /// One for each component that there has been, each after the one that it was split from.
    fragments: Mutex<Vec<Arc<Fragment>>>,
}

impl Answer {
    #[track_caller]
    pub(crate) fn new(goal: Goal, start: BitVec, options: &Search) -> Self {
        let (weight, least) = match options.costs {
            None => (start.count_ones() as Weight, goal.fewest_ones() as Weight),
            Some(costs) => {
                assert_eq!(costs.len(), start.len(), "a search needs one cost for each position");
                (start.iter_ones().map(|position| Weight::from(costs[position])).sum(), 0)
            }
        };
        Self {
            goal,
            weight: AtomicU64::new(weight),
            lower_bound: AtomicU64::new(options.lower_bound.max(least)),
            is_tie_settled: AtomicBool::new(true),
            whole: Arc::new(Fragment::new(Selection::all(start.len()), start, weight)),
            fragments: Mutex::default(),
        }
    }

    pub(crate) fn weight(&self) -> Weight {
        self.weight.load(Relaxed)
    }

    pub(crate) fn lower_bound(&self) -> Weight {
        self.lower_bound.load(Relaxed)
    }

    pub(crate) fn raise_bound(&self, bound: Weight) {
        self.lower_bound.fetch_max(bound, Relaxed);
    }

    pub(crate) fn is_optimal(&self) -> bool {
        self.weight() <= self.lower_bound()
    }

    /// Notes that some component has ended without settling its tie.
    pub(crate) fn leave_tie(&self) {
        self.is_tie_settled.store(false, Relaxed);
    }

    pub(crate) fn is_tie_settled(&self) -> bool {
        self.is_tie_settled.load(Relaxed)
    }

    /// Makes a new component's vector a part of the answer.
    pub(super) fn add(&self, fragment: Arc<Fragment>) {
        let weight = fragment.weight.load(Relaxed);
        self.fragments().push(fragment);
        self.improved(weight, weight);
    }

    /// Notes that the vector of one component has become lighter.
    pub(super) fn improved(&self, from: Weight, to: Weight) {
        match self.goal {
            Goal::Lightest => self.weight.fetch_sub(from - to, Relaxed),
            Goal::Distance => self.weight.fetch_min(to, Relaxed),
        };
    }

    pub(crate) fn vector(&self) -> BitVec {
        let whole = self.whole.vector().clone();
        self.assemble(whole)
    }

    /// Takes the vector out, once the search is over.
    pub(crate) fn finish(&self) -> Best {
        let mut whole = self.whole.vector.write().unwrap_or_else(PoisonError::into_inner);
        let vector = self.assemble(std::mem::take(&mut whole));
        let ones = vector.count_ones() as u64;
        Best::bounded(vector, ones, 0).with_cost(self.weight(), self.lower_bound())
    }

    fn assemble(&self, mut whole: BitVec) -> BitVec {
        let (mut least, weight) = (self.whole.weight.load(Relaxed), self.weight());
        for fragment in self.fragments().iter() {
            let (vector, own) = (fragment.vector(), fragment.weight.load(Relaxed));
            match self.goal {
                Goal::Lightest => fragment.place.unpack(vector.as_words(), whole.words_mut()),
                Goal::Distance if own <= weight => {
                    let mut word = BitVec::zeros(whole.len());
                    fragment.place.unpack(vector.as_words(), word.words_mut());
                    (least, whole) = (least, whole).min((own, word));
                }
                Goal::Distance => {}
            }
        }
        whole
    }

    fn fragments(&self) -> MutexGuard<'_, Vec<Arc<Fragment>>> {
        self.fragments.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
