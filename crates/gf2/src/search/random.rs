//! Random information sets: finding light vectors where no proof is in reach.
//!
//! A light vector has few ones on a random information set, so it is often within one generator of
//! the vector that is zero there. A trial draws a new set, or disturbs part of the best one. It then
//! moves the pivots one by one to positions where the vector is zero, and adds every generator that
//! this turns up and that makes the vector no heavier.

use super::best::Stop;
use super::incumbent::Incumbent;
use super::rows::{copy_vector, distance, one_from};
use super::run::{Goal, Job, Meter, Work, pass};
use crate::bits::matrix::BitMatrix;
use crate::bits::vector::BitVec;
use crate::coset::Coset;
use crate::kernel::backend::Backend;
use crate::kernel::words;

/// The most tasks in one step. It is fixed, so that the result does not depend on the threads.
const MOST_TASKS: Work = 64.0;
/// The eliminations' worth of work that makes a task long enough for several trials.
const TASK_ELIMINATIONS: Work = 32.0;

/// The least work that is worth a step: two tasks, each a few times the cost of its own copy.
pub(super) fn least_work(coset: &Coset) -> Work {
    (16.0 * coset.dim() as Work * pass(coset.basis.stride())).max(1e5)
}

/// Does about this much work on trials. The same seed gives the same trials.
pub(super) fn search(coset: &Coset, best: &Incumbent, work: Work, seed: u64) -> Result<(), Stop> {
    let long_enough = (TASK_ELIMINATIONS * coset.elimination_work()).max(least_work(coset));
    let tasks = 2 * (work / long_enough / 2.0).clamp(1.0, MOST_TASKS / 2.0) as u64;
    let (shared_bytes, bytes_each) = (coset.vector_bytes(), coset.bytes() + coset.vector_bytes());
    best.run.check(shared_bytes + bytes_each)?;
    let start = copy_vector(&best.vector())?;
    best.run.share(Job { tasks, work, shared_bytes, bytes_each }, |all, meter| {
        while let Some(task) = all.take() {
            let mut explorer = Explorer {
                coset: coset.copy(meter)?,
                weight: 0,
                home: copy_vector(&start)?,
                goal: best.run.goal,
                rng: Rng::new(seed << 8 | task),
            };
            let Err(stop) =
                explorer.explore(best, &mut best.run.meter().within(work / tasks as Work));
            best.offer(explorer.coset.offset.as_words(), explorer.coset.offset.count_ones());
            if stop != Stop::Budget {
                return Err(stop);
            }
        }
        Ok(())
    })
}

/// Adds each row in turn if that makes the best vector better. It needs no copy of the rows.
pub(super) fn polish(rows: &BitMatrix, best: &Incumbent, meter: &mut Meter) -> Result<(), Stop> {
    for row in rows.rows() {
        if best.run.goal == Goal::Distance {
            best.offer(row.as_words(), row.count_ones());
        }
        best.offer_to_add(row);
        meter.spend(2.0 * pass(rows.stride()))?;
    }
    Ok(())
}

struct Explorer {
    /// Its offset is the vector that moves.
    coset: Coset,
    weight: usize,
    /// The lightest vector of this task.
    home: BitVec,
    goal: Goal,
    rng: Rng,
}

impl Explorer {
    /// Runs trials until the meter stops them.
    fn explore(
        &mut self,
        best: &Incumbent,
        meter: &mut Meter,
    ) -> Result<std::convert::Infallible, Stop> {
        let dim = self.coset.dim();
        self.coset.offset.clone_from(&self.home);
        loop {
            self.descend(meter)?;
            best.offer(self.coset.offset.as_words(), self.weight);
            if self.weight <= self.home.count_ones() {
                self.home.clone_from(&self.coset.offset);
            }
            self.coset.offset.clone_from(&self.home);
            // Half of the trials start afresh, and the others at every distance from home.
            let halvings = self.rng.below(2) * self.rng.below(dim.ilog2() as usize + 1);
            self.shake(dim >> halvings, meter)?;
        }
    }

    /// The rows in a circle, from a random one.
    fn rows(&mut self) -> impl Iterator<Item = usize> + use<> {
        let first = self.rng.below(self.coset.dim());
        (first..self.coset.dim()).chain(0..first)
    }

    /// Moves so many pivots at random, and makes the vector zero on them.
    fn shake(&mut self, count: usize, meter: &mut Meter) -> Result<(), Stop> {
        for row in self.rows().take(count) {
            let (start, words) = (self.rng.below(self.coset.len()), self.coset.row(row));
            let col = one_from(start, words.len(), |at| words[at]).expect("no row is zero");
            self.coset.pivot(row, col, meter)?;
        }
        if self.goal == Goal::Distance && self.coset.offset.is_zero() {
            self.coset.offset ^= self.coset.basis.row(self.rng.below(self.coset.basis.nrows()));
        }
        Ok(())
    }

    /// Moves every pivot, again and again while that makes the vector lighter.
    fn descend(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        self.weight = self.coset.offset.count_ones();
        loop {
            let before = self.weight;
            for row in self.rows() {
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
        let (least, weight) = (self.goal.least_weight(), &mut self.weight);
        let Coset { offset, basis } = &mut self.coset;
        let (words, row_work) = (basis.row(row).as_words(), 2.0 * pass(basis.stride()));
        add_unless_heavier(offset, weight, words, least);
        meter.spend(row_work)?;
        let start = self.rng.below(offset.len());
        if let Some(col) = one_from(start, words.len(), |at| words[at] & !offset.as_words()[at]) {
            self.coset.clear_column(
                (row, col),
                row_work,
                meter,
                #[inline(always)]
                |vector, row| add_unless_heavier(vector, weight, row, least),
            )?;
        }
        Ok(())
    }
}

#[inline(always)]
fn add_unless_heavier(vector: &mut BitVec, weight: &mut usize, row: &[u64], least: usize) {
    let sum = distance(vector.as_words(), row);
    if (least..=*weight).contains(&sum) {
        words::xor(vector.words_mut(), row);
        *weight = sum;
    }
}

/// SplitMix64: small, and the same on every machine.
pub(super) struct Rng(u64);

impl Rng {
    pub(super) fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub(super) fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((u128::from(mixed ^ mixed >> 31) * bound as u128) >> 64) as usize
    }
}
