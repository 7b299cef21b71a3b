//! A span, split into a family of generators with disjoint supports and the others.

use std::ops::Range;

use crate::bits::slice::BitSlice;
use crate::bits::vector::BitVec;
use crate::coset::disjoint_rows;
use crate::memory::{Ledger, matrix_bytes};
use crate::search::best::Stop;
use crate::search::method::Problem;
use crate::search::runtime::run::{Goal, Meter, filled};
use crate::search::runtime::work::{MOST_ENUMERATED, Work, pass};
use crate::search::span::Span;

/// Past this length, one step of the walk takes too long to poll between steps.
const LONGEST: usize = 1 << 22;
/// Moving one entry to its place among the groups.
pub(super) const ENTRY: Work = 1.0;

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
    /// Whether a generator flips just these positions.
    pub(super) flips: bool,
}

impl Family {
    /// Chooses a family among the rows. Gives `None` where the walk would be of no use.
    pub(super) fn among_rows(problem: &Problem, meter: &mut Meter) -> Result<Option<Self>, Stop> {
        let Problem { run, span, .. } = problem;
        if span.len() > LONGEST || !problem.best.scale.counts_ones() {
            return Ok(None);
        }
        let row_work = pass(span.rows.stride());
        let (members, others) = match run.goal {
            Goal::Lightest => disjoint_rows(&span.rows, || meter.spend(row_work))?,
            // Deciding greedily would lead straight to the zero word.
            Goal::Distance => (Vec::new(), (0..span.dim()).collect()),
        };
        let lists = 4 * span.len() + 2 * size_of::<Group>() * (members.len() + 1);
        let room = run.reserve(matrix_bytes(others.len() + 2, span.len()) + lists as u128);
        let (Ok(room), ..=MOST_ENUMERATED) = (room, others.len()) else { return Ok(None) };
        let others = span.with_rows(others.into_iter(), meter)?;
        let positions = Vec::with_capacity(span.len());
        let mut family = Self { others, positions, groups: Vec::new(), _room: room };
        let mut loose = !BitVec::zeros(span.len());
        for row in members.into_iter().map(|row| span.rows.row(row)) {
            family.push_group(row, true);
            loose ^= row;
            meter.spend(2.0 * row_work)?;
        }
        family.push_group(loose.as_slice(), false);
        meter.spend(ENTRY * span.len() as Work)?;
        Ok(Some(family))
    }

    fn push_group(&mut self, support: BitSlice, flips: bool) {
        let (start, first_byte) = (self.positions.len(), self.width());
        self.positions.extend(support.iter_ones().map(|position| position as u32));
        let positions = start..self.positions.len();
        let bytes = first_byte..first_byte + positions.len().div_ceil(8);
        self.groups.push(Group { positions, bytes, flips });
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

    /// Adds each generator of the family that makes `vector` lighter, or earlier in reading order.
    pub(super) fn decide(&self, vector: &mut BitVec) {
        for group in self.groups.iter().filter(|group| group.flips) {
            let positions = self.positions[group.positions.clone()].iter().map(|&p| p as usize);
            let ones = positions.clone().filter(|&position| vector.get(position)).count();
            // At exactly half, reading order wants a zero first.
            let first = vector.get(self.positions[group.positions.start] as usize);
            if 2 * ones + usize::from(first) > group.positions.len() {
                positions.for_each(|position| vector.flip(position));
            }
        }
    }
}
