//! Branch and bound over the surplus of each class, to prove that no spectrum has so low a peak.
//!
//! Call the classes whose signatures lie in a subspace a *flat*. Averaging a spectrum over the patterns
//! that miss the flat leaves the spectrum of the flat alone. So no flat has a higher peak than the
//! whole, whatever the other classes do. The classes are ordered so that large flats are complete
//! early, and each takes only the values that keep the flats which it completes low enough.

use std::cmp::Reverse;

use gf2::Backend;

use super::budget::Budget;
use super::spectrum::{Classes, LANES, Play, Row, peak, spectrum, transform_work};
use crate::puzzle::generate::random::SplitMix64;

/// A larger part is bounded by a flat of this dimension and size. The search never gets further.
const MOST_DIMENSIONS: usize = 11;
const MOST_CLASSES: usize = 256;
/// With that many classes, sums fit in 16 bits. No proof is in reach for such a peak anyway.
const HIGHEST_PEAK: usize = 64;

/// The flats that are drawn for each class, and the largest of them that are kept. With these, the
/// proofs for 9×9, 16×16 and 29×29 take some thousand nodes each.
const DRAWN_FLATS: usize = 16;
const KEPT_FLATS: usize = 8;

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

struct Level {
    class: usize,
    signature: usize,
    reach: i16,
    flats: Vec<Flat>,
    work: u64,
}

/// A flat of one level's class and some earlier ones. That class has the top bit as its index.
#[derive(PartialEq)]
struct Flat {
    /// The depth of each earlier class, and its index in the flat's spectrum.
    members: Vec<(usize, usize)>,
    nrows: usize,
    /// What the classes outside add to its peak, at least.
    rest: i16,
}

impl Proof {
    /// `None` if the budget does not cover the planning.
    pub(super) fn plan(classes: &Classes, budget: Budget<'_>) -> Option<Self> {
        let len = classes.all.len().min(MOST_CLASSES) as u64;
        if !budget.covers(len * (2 * transform_work(classes.nrows) + 8 * len * DRAWN_FLATS as u64))
        {
            return None;
        }
        let mut order = Vec::from_iter(0..classes.all.len());
        let mut rows = vec![[0; LANES]; classes.nrows];
        while order.len() > MOST_CLASSES || dimension(classes, &order) > MOST_DIMENSIONS {
            let kept = split(classes, &mut order, true, &mut rows, budget)?;
            order.truncate(kept);
        }
        arrange(classes, &mut order, true, &mut rows, budget)?;

        let mut depths = vec![u16::MAX; classes.nrows * LANES];
        classes.all.iter().for_each(|class| depths[class.signature] = MOST_CLASSES as u16);
        let signatures = Vec::from_iter(order.iter().map(|&at| classes.all[at].signature));
        signatures.iter().zip(0..).for_each(|(&signature, depth)| depths[signature] = depth);
        let mut random = SplitMix64(0);
        let level = |(depth, &class): (usize, &usize)| {
            let flats = flats(classes, &signatures[..=depth], &depths, &mut random);
            let work = |flat: &Flat| 8 + flat.members.len() as u64 + transform_work(flat.nrows);
            let (signature, reach) =
                (signatures[depth], classes.all[class].reach(HIGHEST_PEAK as i16));
            let work = flats.iter().map(work).sum();
            (budget.poll)().is_none().then_some(Level { class, signature, reach, flats, work })
        };
        let levels: Vec<Level> = order.iter().enumerate().map(level).collect::<Option<_>>()?;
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

/// The same for all vectors that differ by sums of a basis, each of which was so reduced by the earlier.
#[inline(always)]
fn reduce(vector: usize, basis: impl Iterator<Item = usize>) -> usize {
    basis.fold(vector, |vector, other| vector.min(vector ^ other))
}

fn basis_of(vectors: impl Iterator<Item = usize>) -> Vec<usize> {
    vectors.fold(Vec::new(), |mut basis, vector| {
        basis.extend(Some(reduce(vector, basis.iter().copied())).filter(|&rest| rest != 0));
        basis
    })
}

fn dimension(classes: &Classes, members: &[usize]) -> usize {
    basis_of(members.iter().map(|&at| classes.all[at].signature)).len()
}

/// Orders classes by splitting them again and again.
fn arrange(
    classes: &Classes,
    members: &mut [usize],
    is_flat: bool,
    rows: &mut [Row<i16>],
    budget: Budget<'_>,
) -> Option<()> {
    if members.len() > 1 {
        let at = split(classes, members, is_flat, rows, budget)?;
        let (front, back) = members.split_at_mut(at);
        arrange(classes, front, is_flat, rows, budget)?;
        arrange(classes, back, false, rows, budget)?;
    }
    Some(())
}

/// Moves to the front as many classes as one pattern can tell from the rest, and returns their number.
/// Of a flat, they are a flat. Odd classes count for more, since they force a peak up.
fn split(
    classes: &Classes,
    members: &mut [usize],
    is_flat: bool,
    rows: &mut [Row<i16>],
    budget: Budget<'_>,
) -> Option<usize> {
    if (budget.poll)().is_some() {
        return None;
    }
    let weight = |at: usize| if classes.all[at].is_odd() { 3 } else { 1 };
    spectrum(members.iter().map(|&at| (classes.all[at].signature, weight(at))), rows);
    let sums = rows.as_flattened();
    let rated = sums.iter().map(|&sum| if is_flat { sum } else { sum.abs() }).enumerate();
    let (pattern, _) = rated.filter(|&(_, sum)| sum < sums[0]).max_by_key(|&(_, sum)| sum)?;
    let front = u32::from(!is_flat && sums[pattern] < 0);
    let is_behind = |&at: &usize| (classes.all[at].signature & pattern).count_ones() % 2 != front;
    members.sort_by_key(is_behind);
    Some(members.partition_point(|at| !is_behind(at)))
}

/// The largest of some random maximal flats that hold the last signature and no later class.
fn flats(
    classes: &Classes,
    signatures: &[usize],
    depths: &[u16],
    random: &mut SplitMix64,
) -> Vec<Flat> {
    let depth = signatures.len() - 1;
    let depth_of =
        |vector: usize| Some(depths[vector]).filter(|&at| at != u16::MAX).map(usize::from);
    let (own, mut earlier) = (signatures[depth], signatures[..depth].to_vec());
    let mut flats = Vec::new();
    for _ in 0..DRAWN_FLATS {
        // A vector's place in this list is its index, but for the top bit.
        let mut span = vec![0];
        let mut basis = vec![own];
        for &signature in &earlier {
            let reduced = reduce(signature, basis.iter().copied());
            let is_settled = |vector: usize| depth_of(vector).is_none_or(|at| at < depth);
            if reduced != 0
                && span
                    .iter()
                    .all(|it| is_settled(it ^ signature) && is_settled(it ^ signature ^ own))
            {
                basis.push(reduced);
                span.extend(span.clone().into_iter().map(|it| it ^ signature));
            }
        }
        let top = span.len().max(LANES);
        let indexed =
            span.iter().enumerate().flat_map(|(at, &it)| [(it, at), (it ^ own, at + top)]);
        let members = indexed.filter_map(|(vector, at)| Some((depth_of(vector)?, at)));
        let mut members = Vec::from_iter(members.filter(|&(at, _)| at < depth));
        members.sort_unstable();
        let is_same = |(other, _, _): &(Vec<(usize, usize)>, _, _)| {
            other.iter().map(|it| it.0).eq(members.iter().map(|it| it.0))
        };
        if !flats.iter().any(is_same) {
            flats.push((members, 2 * top / LANES, basis));
        }
        random.shuffle(&mut earlier);
    }
    flats.sort_by_key(|(members, _, _)| Reverse(members.len()));
    flats.truncate(KEPT_FLATS);
    let flat = |(members, nrows, basis): (_, _, Vec<usize>)| Flat {
        members,
        nrows,
        rest: rest(classes, &basis),
    };
    flats.into_iter().map(flat).collect()
}

/// Under the patterns that miss a flat, classes of one coset act as one. If any such is odd, their
/// spectrum has a positive peak.
fn rest(classes: &Classes, basis: &[usize]) -> i16 {
    let odd = classes.all.iter().filter(|class| class.is_odd());
    let cosets = odd.map(|class| reduce(class.signature, basis.iter().copied()));
    let mut cosets = Vec::from_iter(cosets.filter(|&coset| coset != 0));
    cosets.sort_unstable();
    cosets.chunk_by(|a, b| a == b).any(|same| same.len() % 2 == 1).into()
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
