//! A coset's weights as a sum of signs, ready for the Walsh–Hadamard [`sweep`](super::sweep).
//!
//! Let `p` be the pattern of generators that touch a position. In the vector with coefficients `x`,
//! that position is the offset's entry plus `p·x`. So zeros minus ones is the sum over positions of
//! `±(−1)^(p·x)`, and positions with the same pattern merge into one term. Under costs, each
//! position counts as many times as it costs.

use std::cmp::Reverse;

use super::tuning::{MOST_SLOTS, POSITION, PROBES};
use crate::search::Stop;
use crate::search::problem::Span;
use crate::search::runtime::{MOST_ENUMERATED, Meter, Run, Scale, Work, filled, span_size};

#[derive(Clone, Copy)]
pub(crate) struct Term {
    pub(crate) pattern: u64,
    /// The offset's zeros minus its ones, over the positions with this pattern.
    pub(crate) amplitude: i64,
}

pub(super) struct Terms {
    pub(super) terms: Vec<Term>,
    /// The row for each bit of a pattern. The last pivot has the lowest bit, so coefficients count
    /// up in reading order.
    pub(super) rows: Vec<usize>,
    /// No sum of the terms, whatever their signs, is larger in size.
    pub(super) reach: i64,
    /// The weight of all positions together.
    pub(super) total: i64,
}

impl Terms {
    pub(super) fn work(span: &Span) -> Work {
        POSITION * span.len() as Work
    }

    /// How many terms there can be.
    pub(super) fn most(span: &Span) -> usize {
        span.len().min(span_size(span.dim()) as usize)
    }

    /// The terms of a reduced coset.
    pub(super) fn new(
        span: &Span,
        scale: &Scale,
        run: &Run,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let mut rows: Vec<usize> = (0..span.dim()).collect();
        rows.sort_by_cached_key(|&row| Reverse(span.leading_one(row)));
        rows.truncate(MOST_ENUMERATED);

        let mut merger = Merger::new(Self::most(span), run)?;
        for (start, columns) in span.columns(0, &rows) {
            merger.make_room(columns.nrows(), run)?;
            for (position, &pattern) in (start..).zip(columns.as_words()) {
                merger.add(Term { pattern, amplitude: span.amplitude(position, scale) });
            }
            meter.spend(POSITION * columns.nrows() as Work)?;
        }
        let mut terms = merger.terms;
        terms.retain(|term| term.amplitude != 0);
        terms.shrink_to_fit();
        let reach = terms.iter().map(|term| term.amplitude.abs()).sum();
        Ok(Self { terms, rows, reach, total: scale.total(span.len()) as i64 })
    }

    pub(super) fn bytes(&self) -> u128 {
        size_of_val(self.terms.as_slice()) as u128
    }
}

/// A hash table that never grows, so that no rehashing can outlast a deadline.
struct Merger {
    /// The index of a term, or `EMPTY`.
    slots: Vec<usize>,
    terms: Vec<Term>,
}

impl Merger {
    const EMPTY: usize = usize::MAX;

    fn new(most_terms: usize, run: &Run) -> Result<Self, Stop> {
        let slots = (4 * most_terms.min(MOST_SLOTS / 4)).next_power_of_two();
        run.check((slots * size_of::<usize>()) as u128)?;
        Ok(Self { slots: filled(Self::EMPTY, slots)?, terms: Vec::new() })
    }

    fn make_room(&mut self, more: usize, run: &Run) -> Result<(), Stop> {
        let capacity = 2 * (self.terms.len() + more) * size_of::<Term>();
        run.check((capacity + size_of_val(self.slots.as_slice())) as u128)?;
        self.terms.try_reserve(more).map_err(|_| Stop::Memory)
    }

    #[inline]
    fn add(&mut self, term: Term) {
        let size = self.slots.len();
        let mixed = (term.pattern ^ term.pattern >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let home = (mixed >> (64 - size.ilog2())) as usize;
        // Once the table is full, one look is all that a pattern is worth.
        let probes = if self.terms.len() < size { PROBES } else { 1 };
        for slot in (home..home + probes).map(|slot| slot & (size - 1)) {
            match self.terms.get_mut(self.slots[slot]) {
                Some(known) if known.pattern == term.pattern => {
                    known.amplitude += term.amplitude;
                    return;
                }
                Some(_) => {}
                None => {
                    self.slots[slot] = self.terms.len();
                    break;
                }
            }
        }
        self.terms.push(term);
    }
}
