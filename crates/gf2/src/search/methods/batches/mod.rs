//! Where the generators do not fit in memory together: local search, on a few of them at a time.
//!
//! Each round adds the best sum of each batch, and rounds go on until none helps. The only bound is the
//! weight of the ones that are in no generator.

use super::gray::walk;
use super::{Method, Plan};
use crate::bits::BitMatrix;
use crate::kernel::words::words_for;
use crate::memory::matrix_bytes;
use crate::search::Stop;
use crate::search::problem::{Problem, copy_vector};
use crate::search::runtime::{Goal, Work, no_room, pass, span_size};

/// The most generators in a batch. Trying their 256 sums takes about as long as making them.
const BATCH: usize = 8;

#[derive(Default)]
pub(super) struct Batches {
    is_over: bool,
}

impl Method for Batches {
    fn plan(&mut self, problem: &Problem) -> Option<Plan> {
        let applies = problem.is_cramped && problem.run.goal == Goal::Lightest && !self.is_over;
        let sums =
            problem.lazy().filter(|_| applies)?.dim() as Work * span_size(BATCH) / BATCH as Work;
        Some(Plan::due(sums * pass(words_for(problem.len()))))
    }

    fn step(&mut self, problem: &Problem) -> Result<(), Stop> {
        let (Problem { run, best, .. }, len) = (problem, problem.len());
        let generators = problem.lazy().expect("it was planned");
        // Besides the batch: the ones in no generator, and a walk's offset and sum.
        let fits = |&size: &usize| run.check(matrix_bytes(size + 3, len)).is_ok();
        let size = (2..=BATCH).rev().find(fits).unwrap_or(0);
        let _room = run.reserve(matrix_bytes(size, len))?;
        let (before, mut forced) = (best.weight(), copy_vector(&best.vector())?);
        let mut batch = BitMatrix::zeros(0, len);
        batch.try_reserve_rows(size, Default::default()).map_err(no_room)?;
        for (index, generator) in generators.each().enumerate() {
            run.meter().poll()?;
            forced = !(!forced | &generator);
            if size == 0 {
                best.offer_to_add(generator.as_slice());
                continue;
            }
            batch.push_row(&generator).expect("a generator has an entry for each position");
            if batch.nrows() == size || index + 1 == generators.dim() {
                if batch.rows().any(|row| meets(row.as_words(), best.vector().as_words())) {
                    walk::search_near(&batch, best)?;
                }
                batch.truncate_rows(0);
            }
        }
        best.raise_bound(best.scale.weigh(forced.as_words()));
        self.is_over = best.weight() == before;
        Ok(())
    }
}

/// Only a generator that shares a one with the vector can make it lighter.
fn meets(generator: &[u64], vector: &[u64]) -> bool {
    generator.iter().zip(vector).any(|(a, b)| a & b != 0)
}
