//! A span, split into a family of generators with disjoint supports and the others.

use std::ops::Range;

use super::blocks::Blocks;
use super::tuning::{ENTRY, LONGEST};
use crate::bits::{BitSlice, BitVec};
use crate::coset::disjoint_rows;
use crate::memory::{Ledger, matrix_bytes};
use crate::search::Stop;
use crate::search::problem::{Problem, Span};
use crate::search::runtime::{Goal, Incumbent, MOST_ENUMERATED, Meter, Work, filled, pass};

pub(super) struct Family {
    /// The offset and the generators outside the family.
    pub(super) others: Span,
    /// The positions of each generator of the family, and then those that are in none.
    positions: Vec<u32>,
    pub(super) groups: Vec<Group>,
    _room: Ledger,
}

pub(super) struct Group {
    pub(super) positions: Range<usize>,
    /// Where the group is in an [arranged](Family::arrange) vector.
    pub(super) bytes: Range<usize>,
    pub(super) kind: Kind,
}

/// Whether the span flips just the positions of a group.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Free,
    /// Only together with those of another such group, so their number is even.
    Paired,
    Fixed,
}

impl Family {
    /// Whether a greedy walk can serve this problem at all.
    pub(super) fn suits(problem: &Problem) -> bool {
        problem.span.len() <= LONGEST && problem.best.scale.counts_ones()
    }

    /// Chooses a family among the rows. Gives `None` where the walk would be of no use.
    pub(super) fn among_rows(problem: &Problem, meter: &mut Meter) -> Result<Option<Self>, Stop> {
        let Problem { run, span, .. } = problem;
        let (members, others) = match run.goal {
            Goal::Lightest => disjoint_rows(&span.rows, || meter.spend(pass(span.rows.stride())))?,
            // Deciding greedily would lead straight to the zero word.
            Goal::Distance => (Vec::new(), (0..span.dim()).collect()),
        };
        let members = members.into_iter().map(|row| (span.rows.row(row).iter_ones(), Kind::Free));
        Self::new(problem, members, others, meter)
    }

    /// The family of those blocks of a partition that the span flips.
    pub(super) fn of_blocks(
        problem: &Problem,
        blocks: Blocks,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Stop> {
        let members = blocks.flipped.into_iter().map(|(block, is_paired)| {
            (
                block.into_iter().map(|at| at as usize),
                if is_paired { Kind::Paired } else { Kind::Free },
            )
        });
        Self::new(problem, members, blocks.others, meter)
    }

    fn new(
        Problem { run, span, .. }: &Problem,
        members: impl ExactSizeIterator<Item = (impl Iterator<Item = usize>, Kind)>,
        others: Vec<usize>,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Stop> {
        let lists = 4 * span.len() + 2 * size_of::<Group>() * (members.len() + 1);
        let room = run.reserve(matrix_bytes(others.len() + 2, span.len()) + lists as u128);
        let (Ok(room), ..=MOST_ENUMERATED) = (room, others.len()) else { return Ok(None) };
        let others = span.with_rows(others.into_iter(), meter)?;
        let positions = Vec::with_capacity(span.len());
        let mut family = Self { others, positions, groups: Vec::new(), _room: room };
        let mut loose = BitVec::ones(span.len());
        for (positions, kind) in members {
            family.push_group(positions.inspect(|&position| loose.flip(position)), kind);
            meter.spend(2.0 * pass(span.rows.stride()))?;
        }
        family.push_group(loose.iter_ones(), Kind::Fixed);
        meter.spend(ENTRY * span.len() as Work)?;
        Ok(Some(family))
    }

    fn push_group(&mut self, support: impl Iterator<Item = usize>, kind: Kind) {
        let (start, first_byte) = (self.positions.len(), self.width());
        self.positions.extend(support.map(|position| position as u32));
        let positions = start..self.positions.len();
        let bytes = first_byte..first_byte + positions.len().div_ceil(8);
        self.groups.push(Group { positions, bytes, kind });
    }

    /// The number of bytes in an arranged vector.
    pub(super) fn width(&self) -> usize {
        self.groups.last().map_or(0, |group| group.bytes.end)
    }

    /// A vector's entries in the order of the groups, each of which starts a new byte.
    pub(super) fn arrange(&self, vector: BitSlice) -> Result<Vec<u8>, Stop> {
        let mut bytes = filled(0, self.width())?;
        for group in &self.groups {
            let eights = self.positions[group.positions.clone()].chunks(8);
            for (byte, eight) in bytes[group.bytes.clone()].iter_mut().zip(eights) {
                let push = |byte, &position| byte << 1 | u8::from(vector.get(position as usize));
                *byte = eight.iter().fold(0, push);
            }
        }
        Ok(bytes)
    }

    /// Offers the best of the vectors that the family makes of this one.
    pub(super) fn offer_best_of(&self, vector: BitVec, best: &Incumbent) {
        let words = self.groups.iter().filter(|group| group.kind != Kind::Fixed).map(|group| {
            let positions = self.positions[group.positions.clone()].iter().map(|&at| at as usize);
            (positions, group.kind == Kind::Paired)
        });
        best.offer_greedily(vector, words, false);
    }
}
