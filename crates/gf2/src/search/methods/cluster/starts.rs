//! Where the clusters of a distance search start, such that each word, or an image of it, is in one.
//!
//! Columns are ranked by their orbits. A word has an image that holds the first column of its lowest
//! orbit, so clusters start from those columns, and leave out lower orbits. The same goes one level
//! down: the pairs of columns that share a check fall into classes under the automorphisms, and a
//! cluster that starts from a pair leaves out every pair of an earlier class.

use std::collections::HashSet;

use super::tuning::{EDGE, PAIR};
use crate::memory::Ledger;
use crate::search::Stop;
use crate::search::runtime::{Run, Work, no_room};
use crate::search::symmetry::Automorphisms;
use crate::sparse::lists::{Lists, NONE};
use crate::sparse::tanner::Tanner;

/// A pair in the set of those seen, in the list of their classes and in its two columns' lists.
const PAIR_BYTES: u128 = 80;

#[derive(Clone, Copy)]
pub(super) struct Start {
    /// So many columns of the [`order`](Starts::order) are left out.
    pub(super) rank: u32,
    /// The second is [`NONE`] where a cluster starts from one column.
    pub(super) columns: [u32; 2],
    /// Pairs of a lower class are left out.
    pub(super) class: u32,
}

pub(super) struct Starts {
    pub(super) list: Vec<Start>,
    /// The columns, orbit by orbit.
    pub(super) order: Vec<u32>,
    /// The number of each column's orbit.
    pub(super) orbits: Vec<u32>,
    /// For each column, a class and the other column of each of its pairs, by rising class.
    pairs: Lists,
    room: Ledger,
}

impl Starts {
    /// One for each column, from the last to the first: the order in which ties are won.
    pub(super) fn plain(ncols: usize, run: &Run) -> Result<Self, Stop> {
        let mut room = run.reserve(0)?;
        let start = |col| Start { rank: col, columns: [col, NONE], class: 0 };
        Ok(Self {
            list: room.collect((0..ncols as u32).rev().map(start)).map_err(no_room)?,
            order: room.collect(0..ncols as u32).map_err(no_room)?,
            orbits: room.collect(0..ncols as u32).map_err(no_room)?,
            pairs: Lists::new(),
            room,
        })
    }

    pub(super) fn symmetric(
        checks: &Tanner,
        group: &mut Automorphisms,
        run: &Run,
    ) -> Result<Self, Stop> {
        let (mut this, meter) = (Self::plain(checks.ncols(), run)?, &mut run.meter());
        let firsts = Vec::from_iter((0..checks.ncols()).map(|col| group.orbits.root(col) as u32));
        this.order.sort_by_key(|&col| firsts[col as usize]);
        this.list.clear();
        meter.spend(EDGE * checks.ncols() as Work)?;

        let (mut seen, mut pairs, mut rank) = (HashSet::new(), Vec::new(), 0);
        let orbits = this.order.chunk_by(|&a, &b| firsts[a as usize] == firsts[b as usize]);
        for (number, orbit) in orbits.enumerate() {
            orbit.iter().for_each(|&col| this.orbits[col as usize] = number as u32);
            let root = orbit[0];
            let check = checks.columns.get(root as usize).first();
            if check.is_none() {
                this.list.push(Start { rank, columns: [root, NONE], class: 0 });
            }
            for &second in check.map_or(&[][..], |&check| checks.checks.get(check as usize)) {
                let (class, mut closed) = (this.list.len() as u32, pairs.len());
                let is_open = second != root && firsts[second as usize] >= root;
                if !is_open || !seen.insert([root, second]) {
                    continue;
                }
                this.list.push(Start { rank, columns: [root, second], class });
                pairs.push((class, [root, second]));
                while let Some(&(_, pair)) = pairs.get(closed) {
                    for generator in &group.generators {
                        let [a, b] = pair.map(|col| generator[col as usize]);
                        if seen.insert([a.min(b), a.max(b)]) {
                            pairs.push((class, [a, b]));
                        }
                    }
                    closed += 1;
                    this.room.charge(PAIR_BYTES).map_err(no_room)?;
                    meter.spend(PAIR * group.generators.len() as Work)?;
                }
            }
            rank += orbit.len() as u32;
        }
        this.pairs = by_column(&pairs, checks.ncols(), &mut this.room)?;
        Ok(this)
    }

    /// The columns that form a pair of a class below `class` with this one.
    #[inline(always)]
    pub(super) fn partners(&self, column: u32, class: u32) -> impl Iterator<Item = u32> {
        let pairs = if class == 0 { &[] } else { self.pairs.get(column as usize) };
        pairs.as_chunks().0.iter().map_while(move |&[of, other]| (of < class).then_some(other))
    }
}

fn by_column(pairs: &[(u32, [u32; 2])], ncols: usize, room: &mut Ledger) -> Result<Lists, Stop> {
    let both = pairs.iter().flat_map(|&(class, [a, b])| [(a, class, b), (b, class, a)]);
    let mut ends = Vec::from_iter(both);
    ends.sort_unstable();
    let (mut lists, mut rest) = (Lists::new(), &ends[..]);
    for col in 0..ncols as u32 {
        let own;
        (own, rest) = rest.split_at(rest.partition_point(|end| end.0 == col));
        let items = own.iter().flat_map(|&(_, class, other)| [class, other]);
        lists.push_list(items, room).map_err(no_room)?;
    }
    Ok(lists)
}
