//! Branch and bound over the surplus of each class, to prove that no spectrum has so low a peak.
//!
//! Call the classes whose signatures lie in a subspace a *flat*. Averaging a spectrum over the patterns
//! that miss the flat leaves the spectrum of the flat alone. So no flat has a higher peak than the
//! whole, whatever the other classes do. Each class takes only the values that keep the
//! [`flats`](super::flats) which it completes low enough.

use gf2::Backend;

use super::budget::Budget;
use super::flats::{HIGHEST_PEAK, Level, MOST_DIMENSIONS, levels, reduce};
use super::spectrum::{Classes, LANES, Play, Row, peak, spectrum};

pub(super) enum Verdict {
    Impossible,
    Reached(Play),
    /// The budget is spent, or the flat that stands for the part can prove no more.
    Open,
}

pub(super) struct Proof {
    levels: Vec<Level>,
    /// Whether there is a level for every class.
    is_whole: bool,
    /// The peak that the search under way is about.
    peak: usize,
    /// The surplus of each level so far, and the last that it is to take.
    surpluses: Vec<i16>,
    lasts: Vec<i16>,
    /// An echelon basis of the signatures whose surplus is not 0, each with its depth.
    span: Vec<(usize, usize)>,
    rows: Vec<Row<i16>>,
}

impl Proof {
    /// `None` if the budget does not cover the planning.
    pub(super) fn plan(classes: &Classes, budget: Budget<'_>) -> Option<Self> {
        let levels = levels(classes, budget)?;
        Some(Self {
            is_whole: levels.len() == classes.all.len(),
            levels,
            peak: usize::MAX,
            surpluses: Vec::new(),
            lasts: Vec::new(),
            span: Vec::new(),
            rows: vec![[0; LANES]; (1 << MOST_DIMENSIONS) / LANES],
        })
    }

    /// Goes on looking for a play with this peak. It must be known that none has a lower one.
    pub(super) fn resume(&mut self, peak: usize, budget: &mut Budget<'_>) -> Verdict {
        if peak > HIGHEST_PEAK {
            return Verdict::Open;
        }
        if peak != self.peak {
            self.peak = peak;
            self.surpluses.clear();
            self.lasts.clear();
            self.span.clear();
        }
        Backend::current().run(
            #[inline(always)]
            || self.descend(budget),
        )
    }

    #[inline(always)]
    fn descend(&mut self, budget: &mut Budget<'_>) -> Verdict {
        while let Some(level) = self.levels.get(self.surpluses.len()) {
            if !budget.spend(level.work) {
                return Verdict::Open;
            }
            let (mut first, mut last) = self.range();
            while first > last {
                let Some(previous) = self.surpluses.pop().zip(self.lasts.pop()) else {
                    return Verdict::Impossible;
                };
                (first, last) = (previous.0 + 2, previous.1);
            }
            let depth = self.surpluses.len();
            self.span.truncate(self.span.partition_point(|&(added, _)| added < depth));
            let reduced = self.reduced(self.levels[depth].signature);
            if first != 0 && reduced != 0 {
                self.span.push((depth, reduced));
            }
            self.surpluses.push(first);
            self.lasts.push(last);
        }
        if !self.is_whole {
            return Verdict::Open;
        }
        let mut surpluses = vec![0; self.levels.len()];
        self.levels
            .iter()
            .zip(&self.surpluses)
            .for_each(|(at, &value)| surpluses[at.class] = value);
        Verdict::Reached(Play { surpluses, peak: self.peak })
    }

    /// The least and the greatest surplus of the next level.
    #[inline(always)]
    fn range(&mut self) -> (i16, i16) {
        let level = &self.levels[self.surpluses.len()];
        // Outside the span, some pattern negates this surplus and changes none of the earlier ones.
        let is_free = self.reduced(level.signature) != 0;
        let (mut first, mut last) =
            (if is_free { level.reach % 2 } else { -level.reach }, level.reach);
        for flat in &level.flats {
            let rows = &mut self.rows[..flat.nrows];
            spectrum(flat.members.iter().map(|&(depth, at)| (at, self.surpluses[depth])), rows);
            let (adding, subtracting) = rows.split_at(flat.nrows / 2);
            let room = self.peak as i16 - flat.rest;
            (first, last) = (first.max(peak(subtracting) - room), last.min(room - peak(adding)));
            first += (first ^ level.reach) & 1;
            if first > last {
                break;
            }
        }
        (first, last)
    }

    #[inline(always)]
    fn reduced(&self, signature: usize) -> usize {
        reduce(signature, self.span.iter().map(|&(_, vector)| vector))
    }
}

#[cfg(test)]
mod tests {
    use gf2::MemoryLimit;

    use super::*;
    use crate::puzzle::study::parts::Part;

    /// The least peak, from every surplus of every class.
    fn least_peak(classes: &Classes, nullity: usize) -> usize {
        let mut spectra = vec![vec![0_i32; 1 << nullity]];
        for class in &classes.all {
            let size = class.buttons.len() as i32;
            let sign = |at: usize| 1 - 2 * ((at & class.signature).count_ones() % 2) as i32;
            let with = |sums: &Vec<i32>, surplus: i32| {
                Vec::from_iter(sums.iter().enumerate().map(|(at, sum)| sum + surplus * sign(at)))
            };
            let each = |sums| (-size..=size).step_by(2).map(move |surplus| with(sums, surplus));
            spectra = spectra.iter().flat_map(each).collect();
        }
        spectra.iter().map(|sums| *sums.iter().max().unwrap() as usize).min().unwrap()
    }

    /// The tabu search nearly always finds the best play first, which would hide a false proof.
    #[test]
    fn alone_it_rules_out_every_peak_below_the_least_and_reaches_that() {
        let mut rng = fastrand::Rng::with_seed(3);
        let mut highest = 0;
        for _ in 0..300 {
            let nullity = rng.usize(1..=7);
            let mut signatures = Vec::new();
            while signatures.len() < 2 * nullity {
                signatures.extend(vec![rng.u32(1..1 << nullity); [1, 1, 1, 2, 3][rng.usize(..5)]]);
            }
            let (buttons, rank) = (Vec::from_iter(0..signatures.len()), signatures.len() - nullity);
            let part = Part { buttons, rank, signatures: Some(signatures), syndromes: None };
            let classes = Classes::of(&part, MemoryLimit::UNLIMITED).unwrap();
            let (least, mut budget) =
                (least_peak(&classes, nullity), Budget::new(u64::MAX, &|| None));
            let mut proof = Proof::plan(&classes, budget).unwrap();
            for peak in (least % 2..least).step_by(2) {
                assert!(matches!(proof.resume(peak, &mut budget), Verdict::Impossible));
            }
            let Verdict::Reached(play) = proof.resume(least, &mut budget) else { panic!() };
            let mut rows = vec![[0; LANES]; classes.nrows];
            spectrum(classes.all.iter().map(|it| it.signature).zip(play.surpluses), &mut rows);
            assert_eq!(peak(&rows) as usize, least);
            highest = highest.max(least);
        }
        assert!(highest >= 4, "{highest}");
    }
}
