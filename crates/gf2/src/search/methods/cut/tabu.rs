//! Tabu search for a high score (Glover, *Tabu search, part I*, 1989).
//!
//! Each move changes the sign that gains the most or loses the least, of those that have not changed lately.

use fastrand::Rng;

use super::graph::Graph;
use super::tree::{LANES, Lanes, add};
use super::tuning::{MOVES_EACH, TRIAL};
use crate::search::Stop;
use crate::search::runtime::{Incumbent, Lane, Meter, Work, zip};

/// Offers the good vectors that it meets in so much work, from random starts.
#[inline(always)]
pub(super) fn search<T: Lane>(
    graph: &Graph,
    rows: &[Lanes<T>],
    best: &Incumbent,
    work: Work,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let (width, count) = (graph.ncols.div_ceil(LANES), graph.rows().len());
    let (rng, end) = (&mut Rng::with_seed(work as u64), meter.spent() + work);
    while meter.spent() < end {
        let mut is_minus = Vec::from_iter((0..count).map(|_| rng.bool()));
        let (mut sums, mut frozen_until) = (vec![[T::zero(); LANES]; width], vec![0; count]);
        rows.chunks(width)
            .zip(&is_minus)
            .for_each(|(row, &is_minus)| add(&mut sums, row, is_minus));
        let mut score = i64::MIN;
        for now in 0..MOVES_EACH * count {
            let (mut next, mut chosen) = (i64::MIN, 0);
            for (index, row) in rows.chunks(width).enumerate() {
                let trial = score_with(&sums, row, !is_minus[index]);
                if trial > next && frozen_until[index] <= now {
                    (next, chosen) = (trial, index);
                }
            }
            meter.spend(TRIAL * (count * (2 + width * size_of::<T>())) as Work)?;
            if next <= score {
                if score >= graph.score_below(best.weight()) {
                    graph.offer((0..count).filter(|&row| is_minus[row]), best, meter)?;
                }
                if meter.spent() >= end {
                    break;
                }
            }
            is_minus[chosen] ^= true;
            (0..2).for_each(|_| add(&mut sums, &rows[chosen * width..], is_minus[chosen]));
            (score, frozen_until[chosen]) = (next, now + 2 + rng.usize(..=count / 4));
        }
    }
    Ok(())
}

/// The score once a row has changed to this sign.
#[inline(always)]
fn score_with<T: Lane>(sums: &[Lanes<T>], row: &[Lanes<T>], is_minus: bool) -> i64 {
    let (sign, mut scores) = (if is_minus { -T::one() } else { T::one() }, [T::zero(); LANES]);
    for (&sums, row) in sums.iter().zip(row) {
        let changed = zip(sums, row, |sum, entry| sum + sign * entry + sign * entry);
        scores = zip(scores, &changed, |score, sum| score + sum.abs());
        std::hint::black_box(());
    }
    scores.iter().fold(T::zero(), |total, &score| total + score).into()
}
