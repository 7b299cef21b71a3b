//! Which vectors of a block have given projections on two of its parts.
//!
//! The two projections may have to meet some linear constraints, and may leave some coefficients
//! free. Apart from those, everything about the vector is the sum of a share from each projection.

use std::ops::BitXor;

use super::block::Block;
use super::filter::key;
use crate::search::problem::{Coefficients, Echelon, LinearMap, column};

/// One projection's share of a vector.
#[derive(Clone, Copy, Default)]
pub(super) struct Share {
    pub(super) vector: Coefficients,
    /// The constraints that it breaks. Two projections belong to a vector if they break the same.
    pub(super) syndrome: u64,
    /// The [`key`] of the vector's projection on a third part, and the first coefficients on a fourth.
    pub(super) keys: [u32; 2],
}

impl BitXor for Share {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self {
            vector: self.vector ^ other.vector,
            syndrome: self.syndrome ^ other.syndrome,
            keys: [self.keys[0] ^ other.keys[0], self.keys[1] ^ other.keys[1]],
        }
    }
}

pub(super) struct Pairing {
    /// The parts besides the two, first the one that is taken to have the greatest lead.
    pub(super) others: Vec<usize>,
    /// The share of a projection on the first part, on the second, and of the free coefficients.
    pub(super) shares: [LinearMap<Share>; 2],
    pub(super) free_share: LinearMap<Share>,
    pub(super) constraints: usize,
    pub(super) freedom: usize,
}

impl Pairing {
    pub(super) fn new(block: &Block, pair: [usize; 2], third: usize) -> Self {
        let mut others = Vec::from_iter((0..block.parts.len()).filter(|part| !pair.contains(part)));
        others.rotate_left(third);
        let (equations, constraints) = eliminate(block, pair);
        let share = |vector, syndrome| {
            let on = |at| {
                others.get(at).map_or(0, |&part: &usize| block.parts[part].projection.apply(vector))
            };
            Share { vector, syndrome, keys: [key(on(0)), on(1) as u32] }
        };
        let share_of_bit = |bit: usize| {
            let rows = equations.rows.iter().zip(equations.pivots());
            let vector =
                rows.fold(0, |vector, ((_, tag), pivot)| vector | (tag >> bit & 1) << pivot);
            share(vector, column(&constraints, bit))
        };
        let shares = [0, 1].map(|side| {
            let bits = 64 * side..64 * side + block.parts[pair[side]].rows.len();
            LinearMap::new(&Vec::from_iter(bits.map(share_of_bit)))
        });
        let free = Vec::from_iter(equations.kernel(block.rank()).into_iter().map(|x| share(x, 0)));
        let (constraints, freedom) = (constraints.len(), free.len());
        Self { shares, free_share: LinearMap::new(&free), others, constraints, freedom }
    }
}

/// How many parts of so many can have the third greatest lead, or 1 if there is no third.
pub(super) fn thirds(parts: usize) -> usize {
    parts.max(3) - 2
}

/// The equations that two projections put on a vector, and the sums of them that are zero. Bit
/// `64·side + i` of a tag stands for coefficient `i` of that side's projection.
pub(super) fn eliminate(block: &Block, pair: [usize; 2]) -> (Echelon, Vec<u128>) {
    let (mut equations, mut constraints) = (Echelon::default(), Vec::new());
    for (side, part) in pair.into_iter().enumerate() {
        for (bit, &row) in block.parts[part].rows.iter().enumerate() {
            constraints.extend(equations.insert(row, 1 << (64 * side + bit)));
        }
    }
    (equations, constraints)
}
