//! Groups of equations, from one round of merging to the next.
//!
//! A merge may not make a boundary much longer than the round's mean, so cheap merges go first, as
//! in the minimum degree ordering.

use std::borrow::Cow;

use super::clusters::Clusters;
use super::matching::matched;
use crate::error::Error;
use crate::memory::Ledger;
use crate::sparse::lists::{Lists, NONE};

/// The longest boundary that a merge may make, in mean boundaries. Two squares make 1.5.
const LONGEST: f32 = 2.0;
/// If fewer than one group in so many merged, the next round allows longer boundaries.
const STALLED_ONE_IN: usize = 8;

/// What one round of merging came to.
#[derive(Clone, Copy)]
pub(crate) struct Round {
    /// The unknowns on all boundaries before the round, counted with repeats.
    pub(crate) entries: usize,
    /// The share of their boundaries that groups kept as they doubled. Near 1, no cut is short.
    pub(crate) kept: f64,
    /// The longest boundary that a merge made.
    pub(crate) widest: usize,
}

/// The groups that still have a boundary.
pub(super) struct Groups<'a> {
    /// Each group's boundary, as indices into `names`, and its node in the tree.
    boundaries: Cow<'a, Lists>,
    nodes: Vec<u32>,
    /// The unknowns that are on a boundary.
    names: Vec<u32>,
    /// The least limit on a boundary in this round.
    floor: f32,
    _memory: Ledger,
}

/// An unknown, while a round's groups are put together.
struct Tally {
    /// The groups that have it: in the cluster in hand, and in all.
    seen: u32,
    owners: u32,
    /// Its index in the next round.
    renamed: u32,
}

impl<'a> Groups<'a> {
    /// Each equation alone.
    pub(super) fn new(lists: &'a Lists, unknowns: usize, ledger: &Ledger) -> Result<Self, Error> {
        let mut memory = ledger.scope();
        let (nodes, names) =
            (memory.collect(0..lists.len() as u32)?, memory.collect(0..unknowns as u32)?);
        Ok(Self { boundaries: Cow::Borrowed(lists), nodes, names, floor: 0.0, _memory: memory })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    /// The groups of the next round: pairs, or clusters of a `grain` above 1. For each, `record` is
    /// given its members' nodes, the length of its boundary and the unknowns that it closes, and
    /// returns its node.
    pub(super) fn merge(
        self,
        grain: usize,
        ledger: &Ledger,
        mut record: impl FnMut(&[u32], usize, &[u32]) -> Result<u32, Error>,
    ) -> Result<(Self, Round), Error> {
        let (count, entries) = (self.nodes.len(), self.boundaries.items().len());
        let (scratch, mut memory) = (&mut ledger.scope(), ledger.scope());
        let owners = self.boundaries.transpose(self.names.len(), scratch)?;
        let limit = self.floor.max(LONGEST * entries as f32 / count as f32);
        let clusters = match grain {
            ..=1 => matched(&self.boundaries, &owners, limit, scratch)?,
            _ => Clusters::grown(&self.boundaries, &owners, grain, scratch)?,
        };

        let mut boundaries = Lists::with_capacity(count, entries, &mut memory)?;
        let (mut nodes, mut names) =
            (memory.with_capacity(count)?, memory.with_capacity(self.names.len())?);
        let tally = |owners: &[u32]| Tally { seen: 0, owners: owners.len() as u32, renamed: NONE };
        let mut tallies = scratch.collect(owners.iter().map(tally))?;
        let (mut members, mut met, mut closed) = (Vec::new(), Vec::new(), Vec::new());
        let (mut before, mut after, mut widest) = (1, 0, 0);
        for cluster in clusters.iter() {
            let (mut length, mut distinct) = (0, 0);
            for member in cluster {
                scratch.push(&mut members, self.nodes[member])?;
                let boundary = self.boundaries.get(member);
                length += boundary.len();
                if let Some(more) = (distinct + boundary.len()).checked_sub(met.len()) {
                    scratch.grow(&mut met, more)?;
                    met.resize(met.capacity(), 0);
                }
                for &unknown in boundary {
                    // Always writing saves a branch that is hard to predict.
                    met[distinct] = unknown;
                    let tally = &mut tallies[unknown as usize];
                    distinct += usize::from(tally.seen == 0);
                    tally.seen += 1;
                }
            }
            for &unknown in &met[..distinct] {
                let (tally, name) = (&mut tallies[unknown as usize], self.names[unknown as usize]);
                if std::mem::take(&mut tally.seen) == tally.owners {
                    scratch.push(&mut closed, name)?;
                    continue;
                }
                if tally.renamed == NONE {
                    tally.renamed = names.len() as u32;
                    names.push(name);
                }
                boundaries.push(tally.renamed, &mut memory)?;
            }
            let boundary = distinct - closed.len();
            if members.len() > 1 {
                (before, after, widest) = (before + length, after + boundary, widest.max(boundary));
            }
            let node = record(&members, boundary, &closed)?;
            if boundary > 0 {
                boundaries.close(&mut memory)?;
                nodes.push(node);
            }
            members.clear();
            closed.clear();
        }
        let has_stalled = (count - nodes.len()) * STALLED_ONE_IN < count;
        let floor = if has_stalled { 1.5 * limit } else { 0.0 };
        let next =
            Self { boundaries: Cow::Owned(boundaries), nodes, names, floor, _memory: memory };
        let doublings = (grain as f64).log2().max(1.0);
        Ok((
            next,
            Round { entries, kept: (after as f64 / before as f64).powf(1.0 / doublings), widest },
        ))
    }
}
