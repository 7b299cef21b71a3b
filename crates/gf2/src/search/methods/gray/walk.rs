//! The plain Gray walk: each step adds one generator and weighs the sum. It needs no preparation.

use super::tuning::TINY_WORDS;
use crate::bits::{BitMatrix, BitVec};
use crate::kernel::backend::Backend;
use crate::kernel::words::{self, ones_of};
use crate::search::Stop;
use crate::search::problem::{SpanRef, copy_vector};
use crate::search::runtime::{
    Goal, Incumbent, MOST_ENUMERATED, Portion, Scale, Weight, Work, Workload, pass, span_size,
};

pub(crate) fn work(rows: &BitMatrix, scale: &Scale) -> Work {
    span_size(rows.nrows()) * step_work(rows, scale)
}

fn step_work(rows: &BitMatrix, scale: &Scale) -> Work {
    1.5 * scale.passes() * pass(rows.stride())
}

/// Whether a span is so small that a clock or a thread would cost more than the walk.
#[inline]
pub(crate) fn is_tiny(dim: usize, len: usize) -> bool {
    dim == 0 || (dim <= TINY_WORDS.ilog2() as usize && words::words_for(len) <= TINY_WORDS >> dim)
}

/// The lightest vector of `offset` plus such a span, and its weight.
#[inline]
pub(crate) fn lightest_of_tiny(mut offset: BitVec, rows: &BitMatrix) -> (BitVec, Weight) {
    let weight = Backend::current().vectorised(
        #[inline(always)]
        || match offset.words_mut() {
            best if rows.nrows() == 0 => words::count_ones(best),
            [best] => walk_one_word(best, rows.as_words()),
            best => walk_words(best, rows),
        },
    );
    (offset, weight as Weight)
}

#[inline(always)]
fn walk_one_word(best: &mut u64, rows: &[u64]) -> usize {
    // With its bits reversed, a word compares in reading order.
    let mut current = *best;
    let mut least = (current.count_ones(), current.reverse_bits());
    for step in 1_usize..1 << rows.len() {
        current ^= rows[step.trailing_zeros() as usize];
        if current.count_ones() <= least.0 {
            least = least.min((current.count_ones(), current.reverse_bits()));
        }
    }
    *best = least.1.reverse_bits();
    least.0 as usize
}

#[inline(always)]
fn walk_words(best: &mut [u64], rows: &BitMatrix) -> usize {
    let mut current = best.to_vec();
    let mut least = words::count_ones(best);
    for step in 1_usize..1 << rows.nrows() {
        let weight =
            add_and_weigh(&mut current, rows.row(step.trailing_zeros() as usize).as_words());
        if weight.cmp(&least).then_with(|| words::reading_order(&current, best)).is_lt() {
            best.copy_from_slice(&current);
            least = weight;
        }
    }
    least
}

/// [`search`] on rows that have no offset: from the best vector, or for a distance from zero.
pub(crate) fn search_near(rows: &BitMatrix, best: &Incumbent) -> Result<(), Stop> {
    let _room = best.run.reserve(8 * rows.stride() as u128)?;
    let mut offset = copy_vector(&best.vector())?;
    if best.run.goal == Goal::Distance {
        offset.words_mut().fill(0);
    }
    search(SpanRef { offset: &offset, rows }, best, None)
}

/// Offers every vector that could be the best, among the sums of the first [`MOST_ENUMERATED`] rows.
pub(crate) fn search(
    span: SpanRef,
    best: &Incumbent,
    portion: Option<&Portion>,
) -> Result<(), Stop> {
    let (bits, step_work) =
        (span.rows.nrows().min(MOST_ENUMERATED), step_work(span.rows, &best.scale));
    // A task starts by adding up to `bits` rows, so it takes several times as many steps.
    let low = Portion::task_bits(portion, bits, step_work).max(bits.min(7));
    let (tasks, counts_ones) = (1 << (bits - low), best.scale.counts_ones());
    let bytes_each = size_of_val(span.offset.as_words()) as u128;
    let workload =
        Workload { tasks, work: work(span.rows, &best.scale), shared_bytes: 0, bytes_each };
    best.run.each_task(portion, workload, |task, meter| {
        let mut current = span.sum(ones_of(task << low).map(|row| span.rows.row(row)), meter)?;
        best.offer(current.as_words());
        let current = current.words_mut();
        Backend::current().vectorised(
            #[inline(always)]
            || {
                for step in 1_u64..1 << low {
                    let row = span.rows.row(step.trailing_zeros() as usize).as_words();
                    let ones = add_and_weigh(current, row) as Weight;
                    let weight = if counts_ones { ones } else { best.scale.weigh(current) };
                    if weight <= best.weight() {
                        best.offer_weighed(current, weight);
                    }
                    meter.spend(step_work)?;
                }
                Ok(())
            },
        )
    })
}

#[inline(always)]
fn add_and_weigh(vector: &mut [u64], row: &[u64]) -> usize {
    let mut weight = 0;
    for (word, other) in vector.iter_mut().zip(row) {
        *word ^= other;
        weight += word.count_ones() as usize;
    }
    weight
}
