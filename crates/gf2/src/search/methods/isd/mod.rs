//! Information-set decoding: finding light vectors where no proof is in reach.
//!
//! A light vector has few ones on a random information set. [`prange`] finds it if it has hardly any
//! there, and [`stern`] if it has up to four.

mod prange;
mod stern;
mod tuning;

use fastrand::Rng;
pub(super) use prange::Prange;
pub(super) use stern::Stern;

use crate::search::Stop;
use crate::search::problem::{Span, one_from};
use crate::search::runtime::{Meter, Run, Scale, Work, Workload};
use tuning::{MOST_TASKS, TASK_ELIMINATIONS};

/// The steps of a method that runs seeded trials for as long as it is given.
#[derive(Default)]
struct Steps {
    taken: u64,
    spent: Work,
}

impl Steps {
    /// Steps grow by a quarter, so that there are few of them and none overshoots by much.
    fn next_work(&self, least: Work) -> Work {
        (self.spent / 4.0).max(least)
    }

    /// Takes the next step. Each task is given its own random numbers, and what its meter shows when
    /// it is over.
    fn take(
        &mut self,
        span: &Span,
        least: Work,
        bytes_each: u128,
        run: &Run,
        task: impl Fn(Rng, Work, &mut Meter) -> Result<(), Stop> + Sync,
    ) -> Result<(), Stop> {
        let work = self.next_work(least);
        (self.taken, self.spent) = (self.taken + 1, self.spent + work);
        let long_enough = (TASK_ELIMINATIONS * span.elimination_work()).max(least);
        let tasks = 2 * (work / long_enough / 2.0).clamp(1.0, MOST_TASKS / 2.0) as u64;
        let workload = Workload { tasks, work, shared_bytes: 0, bytes_each };
        run.each_task(None, workload, |number, meter| {
            let rng = Rng::with_seed(self.taken << 8 | number);
            task(rng, meter.spent() + work / tasks as Work, meter)
        })
    }
}

/// Gives a row its pivot at one of its counted ones, and returns that position.
fn move_pivot_at_random(
    span: &mut Span,
    row: usize,
    scale: &Scale,
    rng: &mut Rng,
    meter: &mut Meter,
) -> Result<usize, Stop> {
    let (start, words) = (rng.usize(..span.len()), span.row(row));
    let col = one_from(start, words.len(), |at| words[at] & scale.counted(at))
        .expect("no row is zero there");
    span.pivot(row, col, meter).map(|_| col)
}
