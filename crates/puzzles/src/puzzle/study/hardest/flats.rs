//! The plan of a [`proof`](super::proof): an order of the classes in which large flats are complete early,
//! and for each class the flats that it completes.

use std::cmp::Reverse;

use super::budget::Budget;
use super::spectrum::{Classes, LANES, Row, spectrum, transform_work};
use crate::puzzle::generate::random::SplitMix64;

/// A larger part is bounded by a flat of this dimension and size. The search never gets further.
pub(super) const MOST_DIMENSIONS: usize = 11;
const MOST_CLASSES: usize = 256;
/// With that many classes, sums fit in 16 bits. No proof is in reach for such a peak anyway.
pub(super) const HIGHEST_PEAK: usize = 64;

/// The flats that are drawn for each class, and the largest of them that are kept. With these, the
/// proofs for 9×9, 16×16 and 29×29 take some thousand nodes each.
const DRAWN_FLATS: usize = 16;
const KEPT_FLATS: usize = 8;

/// A class in its place in the order.
pub(super) struct Level {
    pub(super) class: usize,
    pub(super) signature: usize,
    pub(super) reach: i16,
    pub(super) flats: Vec<Flat>,
    pub(super) work: u64,
}

/// A flat of one level's class and some earlier ones. That class has the top bit as its index.
pub(super) struct Flat {
    /// The depth of each earlier class, and its index in the flat's spectrum.
    pub(super) members: Vec<(usize, usize)>,
    pub(super) nrows: usize,
    /// What the classes outside add to its peak, at least.
    pub(super) rest: i16,
}

/// `None` if the budget does not cover the planning.
pub(super) fn levels(classes: &Classes, budget: Budget<'_>) -> Option<Vec<Level>> {
    let len = classes.all.len().min(MOST_CLASSES) as u64;
    if !budget.covers(len * (2 * transform_work(classes.nrows) + 8 * len * DRAWN_FLATS as u64)) {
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
        let (signature, reach) = (signatures[depth], classes.all[class].reach(HIGHEST_PEAK as i16));
        let work = flats.iter().map(work).sum();
        (budget.poll)().is_none().then_some(Level { class, signature, reach, flats, work })
    };
    order.iter().enumerate().map(level).collect()
}

/// The same for all vectors that differ by sums of a basis, each of which was so reduced by the earlier.
#[inline(always)]
pub(super) fn reduce(vector: usize, basis: impl Iterator<Item = usize>) -> usize {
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
