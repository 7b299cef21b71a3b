//! Prange's step (*The use of information sets in decoding cyclic codes*, 1962), with a descent.
//!
//! A light vector has few ones on a random information set, so it is often within one generator of
//! the vector that is zero there. A trial draws a new set, or disturbs part of the best one. It then
//! moves the pivots one by one to positions where the vector is zero, and adds every generator that
//! this turns up and that makes the vector no heavier. A trial costs a few eliminations.

use fastrand::Rng;

use super::{Steps, move_pivot_at_random};
use crate::bits::BitVec;
use crate::kernel::backend::Backend;
use crate::kernel::words;
use crate::search::Stop;
use crate::search::methods::{Method, Plan};
use crate::search::problem::{Problem, Span, copy_vector, one_from};
use crate::search::runtime::{Incumbent, Meter, Weight, Work, pass};

#[derive(Default)]
pub(crate) struct Prange(Steps);

impl Method for Prange {
    fn plan(&mut self, problem: &Problem) -> Option<Plan> {
        Some(Plan::heuristic(self.0.next_work(least_work(&problem.span))))
    }

    fn step(&mut self, Problem { run, span, best, .. }: &Problem) -> Result<(), Stop> {
        let bytes_each = span.bytes() + span.vector_bytes();
        let _room = run.reserve(span.vector_bytes())?;
        run.check(bytes_each)?;
        let start = copy_vector(&best.vector())?;
        self.0.take(span, least_work(span), bytes_each, run, |rng, end, meter| {
            let (span, home) = (span.copy(meter)?, copy_vector(&start)?);
            let mut explorer = Explorer { span, best, weight: 0, home, rng, end };
            let end = explorer.explore(meter);
            best.offer(explorer.span.offset.as_words());
            end
        })
    }
}

/// The least work that is worth a step: two tasks, each a few times the cost of its own copy.
fn least_work(span: &Span) -> Work {
    (16.0 * span.dim() as Work * pass(span.rows.stride())).max(1e5)
}

struct Explorer<'a> {
    /// Its offset is the vector that moves.
    span: Span,
    best: &'a Incumbent<'a>,
    weight: Weight,
    /// The lightest vector of this task.
    home: BitVec,
    rng: Rng,
    /// What the meter shows when the task is over.
    end: Work,
}

impl Explorer<'_> {
    /// Runs trials until the task is over.
    fn explore(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let dim = self.span.dim();
        self.span.offset.clone_from(&self.home);
        loop {
            self.descend(meter)?;
            if meter.spent() >= self.end {
                return Ok(());
            }
            self.best.offer_weighed(self.span.offset.as_words(), self.weight);
            if self.weight <= self.best.scale.weigh(self.home.as_words()) {
                self.home.clone_from(&self.span.offset);
            }
            self.span.offset.clone_from(&self.home);
            // Half of the trials start afresh, and the others at every distance from home.
            let halvings = self.rng.usize(..2) * self.rng.usize(..dim.ilog2() as usize + 1);
            self.shake(dim >> halvings, meter)?;
        }
    }

    /// The rows in a circle, from a random one.
    fn rows(&mut self) -> impl Iterator<Item = usize> + use<> {
        let first = self.rng.usize(..self.span.dim());
        (first..self.span.dim()).chain(0..first)
    }

    /// Moves so many pivots at random, and makes the vector zero on them.
    fn shake(&mut self, count: usize, meter: &mut Meter) -> Result<(), Stop> {
        for row in self.rows().take(count) {
            if meter.spent() >= self.end {
                break;
            }
            move_pivot_at_random(&mut self.span, row, &self.best.scale, &mut self.rng, meter)?;
        }
        if self.best.bars(self.span.offset.as_words()) {
            let row = self.rows().find(|&row| !self.best.bars(self.span.row(row)));
            self.span.offset ^= self.span.rows.row(row.expect("the component has an answer"));
        }
        Ok(())
    }

    /// Moves every pivot, again and again while that makes the vector lighter.
    fn descend(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        self.weight = self.best.scale.weigh(self.span.offset.as_words());
        loop {
            let before = self.weight;
            for row in self.rows() {
                if meter.spent() >= self.end {
                    return Ok(());
                }
                Backend::current().vectorised(
                    #[inline(always)]
                    || self.move_pivot(row, meter),
                )?;
            }
            if self.weight == before {
                return Ok(());
            }
        }
    }

    #[inline(always)]
    fn move_pivot(&mut self, row: usize, meter: &mut Meter) -> Result<(), Stop> {
        let (best, weight) = (self.best, &mut self.weight);
        let Span { offset, rows } = &mut self.span;
        let (words, row_work) =
            (rows.row(row).as_words(), (1.0 + self.best.scale.passes()) * pass(rows.stride()));
        add_unless_heavier(offset, weight, words, best);
        meter.spend(row_work)?;
        let start = self.rng.usize(..offset.len());
        let eligible = |at: usize| words[at] & !offset.as_words()[at] & best.scale.counted(at);
        if let Some(col) = one_from(start, words.len(), eligible) {
            self.span.clear_column(
                (row, col),
                row_work,
                meter,
                #[inline(always)]
                |vector, row| add_unless_heavier(vector, weight, row, best),
            )?;
        }
        Ok(())
    }
}

#[inline(always)]
fn add_unless_heavier(vector: &mut BitVec, weight: &mut Weight, row: &[u64], best: &Incumbent) {
    let sum = best.scale.distance(vector.as_words(), row);
    if sum <= *weight && !best.bars_sum(vector.as_words(), row) {
        words::xor(vector.words_mut(), row);
        *weight = sum;
    }
}
