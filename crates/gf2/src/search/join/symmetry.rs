//! Symmetries of a coset as affine maps between the coefficients of its blocks.
//!
//! A block that is the image of another needs no sweep of its own. One that is its own image under
//! `g` symmetries needs a `g`-th of one: the sweep visits one table of each orbit. Proofs rest on
//! these maps, so each is verified at every position.

use fastrand::Rng;

use super::linear::{Echelon, LinearMap, column};
use super::position::Position;
use crate::kernel::words::low_bits;
use crate::search::best::Stop;
use crate::search::options::PositionMap;
use crate::search::runtime::run::Meter;
use crate::search::runtime::work::Work;
use crate::search::walsh::terms::Term;

/// The largest group that is used. Each member is applied to each table of a sweep.
const LARGEST_GROUP: usize = 64;
/// Checking a symmetry at one position.
pub(super) const CHECK: Work = 100.0;

/// The map `x ↦ A·x + constant` on the coefficients of a block.
pub(super) struct Affine {
    /// The columns of `A`.
    images: Vec<u64>,
    linear: LinearMap<u64>,
    constant: u64,
}

impl Affine {
    fn new(images: Vec<u64>, constant: u64) -> Self {
        Self { linear: LinearMap::new(&images), images, constant }
    }

    /// The map whose coefficient `i` is the product with `rows[i]`, plus that row's bit 64.
    fn of_rows(rows: &[u128]) -> Self {
        Self::new((0..rows.len()).map(|bit| column(rows, bit)).collect(), column(rows, 64))
    }

    #[inline]
    pub(super) fn apply(&self, coefficients: u64) -> u64 {
        self.linear.apply(coefficients.into()) ^ self.constant
    }

    /// This map, followed by `next`.
    fn then(&self, next: &Self) -> Self {
        let images = self.images.iter().map(|&image| next.linear.apply(image.into()));
        Self::new(images.collect(), next.apply(self.constant))
    }

    /// The pattern whose product with `x` is that of `pattern` with `A·x`.
    fn pull_back(&self, pattern: u64) -> u64 {
        let products = self.images.iter().rev().map(|image| (image & pattern).count_ones() % 2);
        products.fold(0, |pulled, product| pulled << 1 | u64::from(product))
    }

    /// The map that keeps every lead, if `symmetry` takes the positions of one block to those of another
    /// of the same rank, their costs and the vectors on them included. Both are in the caller's order.
    pub(super) fn between(
        [source, target]: [&[Position]; 2],
        symmetry: PositionMap,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Stop> {
        if source.len() != target.len() {
            return Ok(None);
        }
        let (mut equations, mut is_taken) = (Echelon::default(), vec![false; target.len()]);
        for position in source {
            let index = symmetry(position.index);
            let Ok(at) = target.binary_search_by_key(&index, |it| it.index) else {
                return Ok(None);
            };
            let image = target[at];
            let value = position.pattern | u128::from(image.is_one != position.is_one) << 64;
            if std::mem::replace(&mut is_taken[at], true)
                || image.cost != position.cost
                || equations.insert(image.pattern, value).is_some_and(|residue| residue != 0)
            {
                return Ok(None);
            }
            meter.spend(CHECK)?;
        }
        Ok(Some(Self::of_rows(&equations.into_solution())))
    }
}

/// The group that some maps on so many coefficients generate, unless it is large.
pub(super) fn generated(rank: usize, generators: &[Affine]) -> Option<Vec<Affine>> {
    let mut group = vec![Affine::new((0..rank).map(|bit| 1 << bit).collect(), 0)];
    for known in 0..=LARGEST_GROUP {
        let Some(member) = group.get(known) else { return Some(group) };
        for product in Vec::from_iter(generators.iter().map(|next| member.then(next))) {
            let is_product =
                |it: &Affine| it.images == product.images && it.constant == product.constant;
            if !group.iter().any(is_product) {
                group.push(product);
            }
        }
    }
    None
}

/// A block in coefficients of which the last ones, however many, determine those of every image.
pub(super) struct Orbits {
    pub(super) terms: Vec<Term>,
    /// From these coefficients to the block's own.
    pub(super) to_block: Affine,
    from_block: Affine,
    group: Vec<Affine>,
}

impl Orbits {
    /// `None` unless the maps generate a small group whose order is a power of two, as reflections
    /// and quarter turns do. Only such a group has these coefficients.
    pub(super) fn new(terms: &[Term], rank: usize, generators: &[Affine]) -> Option<Self> {
        let group = generated(rank, generators)
            .filter(|group| group.len() > 1 && group.len().is_power_of_two())?;
        let rows = invariant_flag(rank, generators);
        let mut inverse = Echelon::default();
        rows.iter().enumerate().for_each(|(bit, &row)| _ = inverse.insert(row, 1 << bit));
        let (from_block, to_block) =
            (Affine::of_rows(&rows), Affine::of_rows(&inverse.into_solution()));
        let rebased = |term: &Term| Term { pattern: to_block.pull_back(term.pattern), ..*term };
        let group = group.iter().map(|member| to_block.then(member).then(&from_block)).collect();
        Some(Self { terms: terms.iter().map(rebased).collect(), to_block, from_block, group })
    }

    pub(super) fn order(&self) -> usize {
        self.group.len()
    }

    /// The image of a vector under each member of the group, in the block's own coefficients.
    pub(super) fn orbit(&self, vector: u64) -> impl Iterator<Item = u64> {
        let rebased = self.from_block.apply(vector);
        self.group.iter().map(move |member| self.to_block.apply(member.apply(rebased)))
    }

    /// For the table of `2^bits` coefficients from `first` on, a map to each table of its orbit; or none
    /// unless it is the first of them.
    pub(super) fn maps_from(&self, first: u64, bits: usize) -> Vec<&Affine> {
        let table = |member: &&Affine| member.apply(first) >> bits;
        if self.group.iter().any(|member| table(&member) < first >> bits) {
            return Vec::new();
        }
        let mut maps = Vec::from_iter(&self.group);
        maps.sort_by_key(table);
        maps.dedup_by_key(|member| table(member));
        maps
    }
}

/// A basis of patterns in which those from any one on span a space that the maps keep.
///
/// In a group whose order is a power of two, adding a pattern to its images again and again ends at
/// zero. One step before it ends in the span so far, the pattern can be added. Taking the whole orbit of
/// one random pattern before the next makes the group act freely on few coefficients.
fn invariant_flag(rank: usize, generators: &[Affine]) -> Vec<u128> {
    let (mut span, mut flag, mut rng) = (Echelon::default(), Vec::new(), Rng::with_seed(0));
    let mut seed = 0;
    while flag.len() < rank {
        while span.contains(seed.into()) {
            seed = rng.u64(..) & low_bits(rank);
        }
        let difference = |&pattern: &u64| {
            let mut differences = generators.iter().map(|map| map.pull_back(pattern) ^ pattern);
            differences.find(|&difference| !span.contains(difference.into()))
        };
        let pattern = std::iter::successors(Some(seed), difference).last().unwrap_or(seed).into();
        span.insert(pattern, 0);
        flag.push(pattern);
    }
    flag.reverse();
    flag
}
