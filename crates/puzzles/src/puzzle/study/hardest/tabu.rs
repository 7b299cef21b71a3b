//! Tabu search (Glover, 1989) for a spectrum with a low peak.
//!
//! The peak itself is flat under most moves, so the search lowers a soft maximum, the sum of
//! `exp(β · entry)`. One press more or less in a class changes that sum in proportion to one entry of
//! the transform of its terms. So one transform, of `nullity · 2^nullity` additions, rates every move.

use gf2::Backend;

use super::budget::Budget;
use super::spectrum::{
    Classes, LANES, MOST_SURPLUS, Play, Row, SIGNS, add, peak, spectrum, transform, transform_work,
};
use crate::puzzle::generate::random::SplitMix64;

/// β times the spectrum's deviation. From 4 to 6 did equally well on 19×19 and 23×23, and 2.5 worse.
const SHARPNESS: usize = 5;
/// A class that has changed rests for up to so many steps. From 6 to 20 did about equally well.
const TENURE: usize = 10;

/// The best play of one run from a random start, which ends early at a peak of `goal`.
pub(super) fn search(
    classes: &Classes,
    goal: usize,
    mut budget: Budget<'_>,
    random: &mut SplitMix64,
) -> Option<Play> {
    let step_work = 4 * transform_work(classes.nrows) + 8 * classes.all.len() as u64;
    if !budget.spend(step_work) {
        return None;
    }
    let mut walk = Walk::new(classes, random);
    let mut best = Play { surpluses: walk.surpluses.clone(), peak: walk.peak as usize };
    Backend::current().run(
        #[inline(always)]
        || {
            while best.peak > goal && budget.spend(step_work) {
                walk.step(random);
                if (walk.peak as usize) < best.peak {
                    best = Play { surpluses: walk.surpluses.clone(), peak: walk.peak as usize };
                }
            }
        },
    );
    Some(best)
}

struct Walk<'a> {
    classes: &'a Classes,
    surpluses: Vec<i16>,
    spectrum: Vec<Row<i16>>,
    peak: i16,
    terms: Vec<Row<f32>>,
    /// β, in units of the last bit of a float.
    slope: i32,
    /// The step from which each class may change again.
    free_from: Vec<usize>,
    tenure: usize,
    steps: usize,
}

impl<'a> Walk<'a> {
    fn new(classes: &'a Classes, random: &mut SplitMix64) -> Self {
        let all = &classes.all;
        let either_sign = |size: i16| if random.below(2) == 0 { size } else { -size };
        let surpluses = Vec::from_iter(all.iter().map(|class| class.reach(1)).map(either_sign));
        let mut rows = vec![[0; LANES]; classes.nrows];
        spectrum(all.iter().map(|class| class.signature).zip(surpluses.iter().copied()), &mut rows);
        let deviation = all.iter().filter(|class| class.is_odd()).count().max(4).isqrt();
        Self {
            classes,
            surpluses,
            peak: peak(&rows),
            spectrum: rows,
            terms: vec![[0.0; LANES]; classes.nrows],
            slope: ((SHARPNESS << 23) / deviation) as i32,
            free_from: vec![0; all.len()],
            tenure: TENURE.min(all.len() / 2).max(1),
            steps: 0,
        }
    }

    #[inline(always)]
    fn step(&mut self, random: &mut SplitMix64) {
        self.steps += 1;
        self.rate_moves();
        let mut best = None;
        for (at, class) in self.classes.all.iter().enumerate() {
            let (row, signs) =
                (&self.terms[class.signature / LANES], SIGNS[class.signature % LANES]);
            let slope = dot(row, &signs);
            let reach = class.reach(MOST_SURPLUS);
            for change in [-2, 2] {
                let rise = slope * f32::from(change);
                if (self.surpluses[at] + change).abs() <= reach
                    && self.free_from[at] <= self.steps
                    && best.is_none_or(|(least, _, _)| rise < least)
                {
                    best = Some((rise, at, change));
                }
            }
        }
        let Some((_, at, change)) = best else { return };
        self.free_from[at] = self.steps + 2 + random.below(self.tenure);
        self.surpluses[at] += change;
        let signature = self.classes.all[at].signature;
        let changes = [change, -change].map(|by| SIGNS[signature % LANES].map(|sign| sign * by));
        for (index, row) in self.spectrum.iter_mut().enumerate() {
            let change = &changes[(index & (signature / LANES)).count_ones() as usize % 2];
            add(row, change, 1);
        }
        self.peak = peak(&self.spectrum);
    }

    /// A float's bits are nearly its logarithm, which is exact enough here (Schraudolph, 1999).
    #[inline(always)]
    fn rate_moves(&mut self) {
        let (peak, slope) = (i32::from(self.peak), self.slope);
        // Terms stop at 2^-60, far from the slow subnormal numbers.
        let (one, deepest) = (1_f32.to_bits() as i32, (60 << 23) / slope);
        for (at, terms) in self.terms.iter_mut().enumerate() {
            let entries = self.spectrum[at];
            for (lane, term) in terms.iter_mut().enumerate() {
                let depth = (peak - i32::from(entries[lane])).min(deepest);
                *term = f32::from_bits((one - depth * slope) as u32);
            }
        }
        transform(&mut self.terms);
    }
}

/// In four sums, so that it takes vectors.
#[inline(always)]
fn dot(row: &Row<f32>, signs: &Row<i16>) -> f32 {
    let mut sums = [0.0; 4];
    for lane in 0..LANES {
        sums[lane % 4] += row[lane] * f32::from(signs[lane]);
    }
    (sums[0] + sums[2]) + (sums[1] + sums[3])
}
