//! Sweeping a symmetric block: one that is its own image under `g` symmetries needs a `g`-th of a
//! sweep, which visits one table of each orbit.

use fastrand::Rng;

use crate::kernel::words::low_bits;
use crate::search::methods::walsh::terms::Term;
use crate::search::problem::Echelon;
use crate::search::symmetry::{Affine, generated};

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
