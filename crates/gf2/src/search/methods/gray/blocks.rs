//! Finding the blocks of a partition that a span flips, alone or in pairs.
//!
//! With the `lines` move on odd sides, any two whole rows of presses cancel, though one does not. The
//! rows are then decided greedily like those of the coin game, under one parity condition.

use std::collections::BTreeMap;

use crate::bits::BitVec;
use crate::search::problem::Problem;
use crate::search::runtime::{MOST_ENUMERATED, Meter, pass};
use crate::search::{PositionMap, Stop};

pub(super) struct Blocks {
    /// The positions of each block that is flipped, and whether that is only in pairs.
    pub(super) flipped: Vec<(Vec<u32>, bool)>,
    /// The rows that complete a basis of the span.
    pub(super) others: Vec<usize>,
}

/// A block, and the rows whose pivots it holds.
struct Block {
    positions: Vec<u32>,
    rows: Vec<usize>,
}

impl Blocks {
    /// The flipped blocks of a problem with reduced rows, unless they leave too much to enumerate.
    pub(super) fn measure(
        problem: &Problem,
        partition: PositionMap,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Stop> {
        let Problem { run, span, .. } = problem;
        let Ok(_room) = run.reserve(32 * span.len() as u128 + 2 * span.bytes()) else {
            return Ok(None);
        };
        // Every flipped block but one holds a pivot, so nearly all of more than these would be fixed.
        let blocks = problem.blocks(partition, 2 * span.dim(), meter)?;
        let Some(blocks) = blocks.filter(|it| it.len() + MOST_ENUMERATED >= span.dim()) else {
            return Ok(None);
        };
        let mut row_at = vec![None; span.len()];
        (0..span.dim()).for_each(|row| row_at[span.leading_one(row)] = Some(row));

        // Two blocks add up to a vector of the span if the rows reduce them to the same residue.
        let mut classes = BTreeMap::<BitVec, Vec<Block>>::new();
        for positions in blocks {
            let rows = Vec::from_iter(positions.iter().filter_map(|&at| row_at[at as usize]));
            let mut residue = span.member(rows.iter().copied(), meter)? ^ &span.offset;
            positions.iter().for_each(|&at| residue.flip(at as usize));
            classes.entry(residue).or_default().push(Block { positions, rows });
            meter.spend(4.0 * pass(span.rows.stride()))?;
        }
        let free = classes.remove(&BitVec::zeros(span.len())).unwrap_or_default();
        let mut paired = classes
            .into_values()
            .max_by_key(Vec::len)
            .filter(|class| class.len() > 1)
            .unwrap_or_default();
        // The first is paired with each of the others, and only it can lack a pivot.
        paired.sort_by_key(|block| block.rows.len());
        let mut is_replaced = vec![false; span.dim()];
        free.iter()
            .chain(paired.iter().skip(1))
            .for_each(|block| is_replaced[block.rows[0]] = true);

        let members = free.into_iter().map(|block| (block.positions, false));
        let flipped =
            Vec::from_iter(members.chain(paired.into_iter().map(|block| (block.positions, true))));
        let others = Vec::from_iter((0..span.dim()).filter(|&row| !is_replaced[row]));
        Ok((!flipped.is_empty()).then_some(Self { flipped, others }))
    }
}
