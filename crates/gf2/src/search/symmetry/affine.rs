//! Symmetries of a coset as affine maps between the coefficients of its blocks.
//!
//! A block is any set of positions. Each map is verified at every one of them.

use crate::search::problem::{Echelon, LinearMap, Position, column};
use crate::search::runtime::{Meter, Work};
use crate::search::{PositionMap, Stop};

/// The largest group that is used. Each member is applied to each table of a sweep.
const LARGEST_GROUP: usize = 64;
/// Checking a symmetry at one position.
pub(crate) const CHECK: Work = 100.0;

/// The map `x ↦ A·x + constant` on the coefficients of a block.
pub(crate) struct Affine {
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
    pub(crate) fn of_rows(rows: &[u128]) -> Self {
        Self::new((0..rows.len()).map(|bit| column(rows, bit)).collect(), column(rows, 64))
    }

    #[inline]
    pub(crate) fn apply(&self, coefficients: u64) -> u64 {
        self.linear.apply(coefficients.into()) ^ self.constant
    }

    /// This map, followed by `next`.
    pub(crate) fn then(&self, next: &Self) -> Self {
        let images = self.images.iter().map(|&image| next.linear.apply(image.into()));
        Self::new(images.collect(), next.apply(self.constant))
    }

    /// The pattern whose product with `x` is that of `pattern` with `A·x`.
    pub(crate) fn pull_back(&self, pattern: u64) -> u64 {
        let products = self.images.iter().rev().map(|image| (image & pattern).count_ones() % 2);
        products.fold(0, |pulled, product| pulled << 1 | u64::from(product))
    }

    /// The map that keeps every lead, if `symmetry` takes the positions of one block to those of another
    /// of the same rank, their costs and the vectors on them included. Both are in the caller's order.
    pub(crate) fn between(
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
pub(crate) fn generated(rank: usize, generators: &[Affine]) -> Option<Vec<Affine>> {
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
