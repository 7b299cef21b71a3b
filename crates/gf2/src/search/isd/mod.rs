//! Information-set decoding (Prange, 1962): finding light vectors where no proof is in reach.
//!
//! A light vector has few ones on a random information set, so it is often within one generator of
//! the vector that is zero there. A trial draws a new set, or disturbs part of the best one. It then
//! moves the pivots one by one to positions where the vector is zero, and adds every generator that
//! this turns up and that makes the vector no heavier. A trial costs a few eliminations.

use fastrand::Rng;

use crate::bits::matrix::BitMatrix;
use crate::bits::vector::BitVec;
use crate::kernel::backend::Backend;
use crate::kernel::words;
use crate::search::best::Stop;
use crate::search::method::{Method, Plan, Problem};
use crate::search::runtime::incumbent::Incumbent;
use crate::search::runtime::run::{Goal, Meter};
use crate::search::runtime::scale::{Scale, Weight};
use crate::search::runtime::threads::Job;
use crate::search::runtime::work::{Work, pass};
use crate::search::span::{Span, copy_vector, one_from};

/// The most tasks in one step. It is fixed, so that the result does not depend on the threads.
const MOST_TASKS: Work = 64.0;
/// The eliminations' worth of work that makes a task long enough for several trials.
const TASK_ELIMINATIONS: Work = 32.0;

#[derive(Default)]
pub(super) struct Prange {
    steps: u64,
    spent: Work,
}

impl Prange {
    /// Steps grow by a quarter, so that there are few of them and none overshoots by much.
    fn next_work(&self, span: &Span) -> Work {
        (self.spent / 4.0).max(least_work(span))
    }
}

impl Method for Prange {
    fn plan(&mut self, problem: &Problem) -> Option<Plan> {
        problem.is_reduced.then(|| Plan::heuristic(self.next_work(&problem.span)))
    }

    fn step(&mut self, problem: &Problem) -> Result<(), Stop> {
        let work = self.next_work(&problem.span);
        (self.steps, self.spent) = (self.steps + 1, self.spent + work);
        search(&problem.span, &problem.best, work, self.steps)
    }
}

/// The least work that is worth a step: two tasks, each a few times the cost of its own copy.
fn least_work(span: &Span) -> Work {
    (16.0 * span.dim() as Work * pass(span.rows.stride())).max(1e5)
}

/// Does about this much work on trials. The same seed gives the same trials.
fn search(span: &Span, best: &Incumbent, work: Work, seed: u64) -> Result<(), Stop> {
    let long_enough = (TASK_ELIMINATIONS * span.elimination_work()).max(least_work(span));
    let tasks = 2 * (work / long_enough / 2.0).clamp(1.0, MOST_TASKS / 2.0) as u64;
    let (shared_bytes, bytes_each) = (span.vector_bytes(), span.bytes() + span.vector_bytes());
    best.run.check(shared_bytes + bytes_each)?;
    let start = copy_vector(&best.vector())?;
    best.run.share(Job { tasks, work, shared_bytes, bytes_each }, |all, meter| {
        while let Some(task) = all.take() {
            let mut explorer = Explorer {
                span: span.copy(meter)?,
                scale: &best.scale,
                weight: 0,
                home: copy_vector(&start)?,
                goal: best.run.goal,
                rng: Rng::with_seed(seed << 8 | task),
                end: meter.spent() + work / tasks as Work,
            };
            let end = explorer.explore(best, meter);
            best.offer(explorer.span.offset.as_words());
            end?;
        }
        Ok(())
    })
}

/// Adds each row in turn if that makes the best vector better. It needs no copy of the rows.
pub(super) fn polish(rows: &BitMatrix, best: &Incumbent, meter: &mut Meter) -> Result<(), Stop> {
    for row in rows.rows() {
        if best.run.goal == Goal::Distance {
            best.offer(row.as_words());
        }
        best.offer_to_add(row);
        meter.spend((1.0 + best.scale.passes()) * pass(rows.stride()))?;
    }
    Ok(())
}

struct Explorer<'a> {
    /// Its offset is the vector that moves.
    span: Span,
    scale: &'a Scale,
    weight: Weight,
    /// The lightest vector of this task.
    home: BitVec,
    goal: Goal,
    rng: Rng,
    /// What the meter shows when the task is over.
    end: Work,
}

impl Explorer<'_> {
    /// Runs trials until the task is over.
    fn explore(&mut self, best: &Incumbent, meter: &mut Meter) -> Result<(), Stop> {
        let dim = self.span.dim();
        self.span.offset.clone_from(&self.home);
        loop {
            self.descend(meter)?;
            if meter.spent() >= self.end {
                return Ok(());
            }
            best.offer_weighed(self.span.offset.as_words(), self.weight);
            if self.weight <= self.scale.weigh(self.home.as_words()) {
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
            let (start, words) = (self.rng.usize(..self.span.len()), self.span.row(row));
            let col = one_from(start, words.len(), |at| words[at]).expect("no row is zero");
            self.span.pivot(row, col, meter)?;
        }
        if self.goal == Goal::Distance && self.span.offset.is_zero() {
            self.span.offset ^= self.span.rows.row(self.rng.usize(..self.span.rows.nrows()));
        }
        Ok(())
    }

    /// Moves every pivot, again and again while that makes the vector lighter.
    fn descend(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        self.weight = self.scale.weigh(self.span.offset.as_words());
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
        let (rule, weight) = ((self.scale, self.goal.fewest_ones() as Weight), &mut self.weight);
        let Span { offset, rows } = &mut self.span;
        let (words, row_work) =
            (rows.row(row).as_words(), (1.0 + self.scale.passes()) * pass(rows.stride()));
        add_unless_heavier(offset, weight, words, rule);
        meter.spend(row_work)?;
        let start = self.rng.usize(..offset.len());
        if let Some(col) = one_from(start, words.len(), |at| words[at] & !offset.as_words()[at]) {
            self.span.clear_column(
                (row, col),
                row_work,
                meter,
                #[inline(always)]
                |vector, row| add_unless_heavier(vector, weight, row, rule),
            )?;
        }
        Ok(())
    }
}

#[inline(always)]
fn add_unless_heavier(
    vector: &mut BitVec,
    weight: &mut Weight,
    row: &[u64],
    (scale, least): (&Scale, Weight),
) {
    let sum = scale.distance(vector.as_words(), row);
    if (least..=*weight).contains(&sum) {
        words::xor(vector.words_mut(), row);
        *weight = sum;
    }
}
