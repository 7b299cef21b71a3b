//! Recognising the cuts of a graph in any basis.
//!
//! The *star* of a vertex is the set of its edges. In a dense graph the stars are the lightest words, so
//! adding rows to each other for as long as that makes them lighter ends at a basis of stars. That is only
//! a guess, and it is verified: no position may lie in three rows.
//!
//! The span may also be just half of the cuts, those of an even number of certain vertices. With the
//! `lines` move on odd sides, for example, any two rows or columns of presses cancel, though one does not.

use fastrand::Rng;

use super::tuning::MOST_PASSES;
use crate::bits::BitVec;
use crate::kernel::backend::Backend;
use crate::memory::Ledger;
use crate::search::Stop;
use crate::search::problem::Span;
use crate::search::runtime::{Meter, Work, pass};

/// Words such that each position is in exactly two.
pub(super) struct Stars {
    pub(super) words: Vec<BitVec>,
    /// A sum of them is in the span if it has an even number of these.
    pub(super) is_paired: Vec<bool>,
    pub(super) room: Ledger,
}

impl Stars {
    /// The rows, if they are stars as they stand and there is room for a copy.
    pub(super) fn given(span: &Span, meter: &mut Meter) -> Result<Option<Self>, Stop> {
        let Ok(room) = meter.run.reserve(bytes(span)) else { return Ok(None) };
        let Some(last) = last_star(span.rows.rows().map(|row| row.as_words()), span.len(), meter)?
        else {
            return Ok(None);
        };
        let words = Vec::from_iter(span.rows.rows().map(|row| row.to_vec()).chain([last]));
        Ok(Some(Self { is_paired: vec![false; words.len()], words, room }))
    }

    /// Stars for reduced rows. Each attempt takes them in another order.
    pub(super) fn find(
        span: &Span,
        attempt: usize,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Stop> {
        let room = meter.run.reserve(bytes(span))?;
        let mut words = Vec::from_iter(span.rows.rows().map(|row| row.to_vec()));
        Rng::with_seed(attempt as u64).shuffle(&mut words);
        for is_halved in [false, true] {
            if is_halved {
                let star = missing_star(&mut words, meter)?;
                if span.spans(star.as_slice(), meter)? {
                    break;
                }
                words.push(star);
            }
            lighten(&mut words, &BitVec::ones(span.len()), meter)?;
            if let Some(last) = last_star(words.iter().map(BitVec::as_words), span.len(), meter)? {
                words.push(last);
                let is_paired =
                    |word: &BitVec| Ok(is_halved && !span.spans(word.as_slice(), meter)?);
                let is_paired = words.iter().map(is_paired).collect::<Result<_, Stop>>()?;
                return Ok(Some(Self { words, is_paired, room }));
            }
        }
        Ok(None)
    }
}

fn bytes(span: &Span) -> u128 {
    (span.dim() as u128 + 6) * (span.vector_bytes() + 64)
}

/// The positions that are in just one of these words, if all others are in two.
fn last_star<'a>(
    words: impl Iterator<Item = &'a [u64]>,
    len: usize,
    meter: &mut Meter,
) -> Result<Option<BitVec>, Stop> {
    let (mut once, mut twice) = (BitVec::zeros(len), BitVec::zeros(len));
    for word in words {
        meter.spend(3.0 * pass(word.len()))?;
        for ((once, twice), word) in once.words_mut().iter_mut().zip(twice.words_mut()).zip(word) {
            if *twice & word != 0 {
                return Ok(None);
            }
            (*once, *twice) = (*once ^ word, *twice | *once & word);
        }
    }
    Ok((once.count_ones() + twice.count_ones() == len).then_some(once))
}

/// Adds words to each other while that leaves them fewer ones within `mask`.
fn lighten(words: &mut [BitVec], mask: &BitVec, meter: &mut Meter) -> Result<(), Stop> {
    for _ in 0..MOST_PASSES {
        let mut has_helped = false;
        for index in 0..words.len() {
            let (word, inside) = (words[index].clone(), words[index].clone() & mask);
            let weight = inside.count_ones();
            Backend::current().vectorised(
                #[inline(always)]
                || {
                    for (_, other) in words.iter_mut().enumerate().filter(|(at, _)| *at != index) {
                        let pairs = other.as_words().iter().zip(inside.as_words());
                        let shared: usize = pairs.map(|(a, b)| (a & b).count_ones() as usize).sum();
                        if 2 * shared > weight {
                            *other ^= &word;
                            has_helped = true;
                        }
                    }
                },
            );
            meter.spend(words.len() as Work * pass(mask.as_words().len()))?;
        }
        if !has_helped {
            break;
        }
    }
    Ok(())
}

/// A guess at a single star, if the light words are sums of two.
///
/// Say the lightest is `u + v`. Away from its positions, the other words can be brought to single stars,
/// to each of which `u` or `v` is added. Adding `u + v` to some makes that the same one in all, and most of them
/// then have a one just where it has.
fn missing_star(words: &mut [BitVec], meter: &mut Meter) -> Result<BitVec, Stop> {
    words.sort_by_cached_key(BitVec::count_ones);
    let pair = words[0].clone();
    lighten(words, &!pair.clone(), meter)?;
    let _room = meter.run.reserve(4 * pair.len() as u128)?;
    let mut votes = vec![0_u32; pair.len()];
    for (voters, word) in words[1..].iter().enumerate() {
        let lead = |at: usize| 2 * i64::from(votes[at]) - voters as i64;
        let agreement = |at| if word.get(at) { lead(at) } else { -lead(at) };
        let is_opposite = pair.iter_ones().map(agreement).sum::<i64>() < 0;
        let aligned = if is_opposite { word ^ &pair } else { word.clone() };
        aligned.iter_ones().for_each(|at| votes[at] += 1);
        meter.spend(4.0 * (aligned.count_ones() as Work + pass(pair.as_words().len())))?;
    }
    Ok(BitVec::from_fn(pair.len(), |at| 2 * votes[at] as usize >= words.len()))
}
