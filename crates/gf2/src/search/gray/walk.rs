//! The plain Gray walk: each step adds one generator and weighs the sum. It needs no preparation.

use crate::bits::matrix::BitMatrix;
use crate::bits::vector::BitVec;
use crate::kernel::backend::Backend;
use crate::kernel::words::{self, ones_of};
use crate::search::best::Stop;
use crate::search::runtime::incumbent::Incumbent;
use crate::search::runtime::part::Part;
use crate::search::runtime::scale::{Scale, Weight};
use crate::search::runtime::threads::Job;
use crate::search::runtime::work::{MOST_ENUMERATED, Work, pass, span_size};
use crate::search::span::SpanRef;

/// Up to this many words in all vectors together, walking beats any preparation.
const TINY_WORDS: usize = 1 << 12;

pub(crate) fn work(span: SpanRef, scale: &Scale) -> Work {
    span_size(span.rows.nrows()) * step_work(span, scale)
}

fn step_work(span: SpanRef, scale: &Scale) -> Work {
    1.5 * scale.passes() * pass(span.rows.stride())
}

/// The answer for a coset so small that a clock or a thread would cost more than the walk.
#[inline]
pub(crate) fn lightest_if_tiny(span: SpanRef) -> Option<(BitVec, usize)> {
    let (dim, stride) = (span.rows.nrows(), span.rows.stride());
    if dim > 0 && (dim > TINY_WORDS.ilog2() as usize || stride > TINY_WORDS >> dim) {
        return None;
    }
    let mut best = span.offset.clone();
    let weight = Backend::current().vectorised(
        #[inline(always)]
        || match best.words_mut() {
            best if dim == 0 => words::count_ones(best),
            [best] => walk_one_word(best, span.rows.as_words()),
            best => walk_words(best, span.rows),
        },
    );
    Some((best, weight))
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

/// Offers every vector that could be the best, among the sums of the first [`MOST_ENUMERATED`] rows.
pub(crate) fn search(span: SpanRef, best: &Incumbent, part: Option<&Part>) -> Result<(), Stop> {
    let (bits, step_work) = (span.rows.nrows().min(MOST_ENUMERATED), step_work(span, &best.scale));
    // A task starts by adding up to `bits` rows, so it takes several times as many steps.
    let low = Part::task_bits(part, bits, step_work).max(bits.min(7));
    let (tasks, counts_ones) = (1 << (bits - low), best.scale.counts_ones());
    let bytes_each = size_of_val(span.offset.as_words()) as u128;
    let job = Job { tasks, work: work(span, &best.scale), shared_bytes: 0, bytes_each };
    best.run.share_part(part, job, |tasks, meter| {
        while let Some(task) = tasks.take() {
            let mut current =
                span.sum(ones_of(task << low).map(|row| span.rows.row(row)), meter)?;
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
            )?;
        }
        Ok(())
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
