//! Where the clusters of a distance search start, such that each word, or an image of it, is in one.
//!
//! Columns are ranked by their orbits. A word has an image that holds the first column of its lowest
//! orbit, so clusters start from those columns, and leave out lower orbits. The same goes one level
//! down: the pairs of columns that share a check fall into classes under the automorphisms, and a
//! cluster that starts from a pair leaves out every pair of an earlier class.
//!
//! With observables and no stabilizers, as in a circuit, few orbits need a start at all. Every word has a
//! column that flips an observable, and its earliest twin has a column without a twin.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::columns::Faults;
use super::graph::Graph;
use super::tuning::{EDGE, MOST_PAIRS, PAIR};
use crate::kernel::words::mix;
use crate::memory::Ledger;
use crate::search::Stop;
use crate::search::problem::Forest;
use crate::search::runtime::{Incumbent, Run, Work, no_room};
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
    /// For each column, those that cannot go with it.
    rivals: Option<Lists>,
    /// How many generators of the group it rests on.
    pub(super) generators: usize,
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
            rivals: None,
            generators: 0,
            room,
        })
    }

    /// The work of finding rivals and twins, where that is done.
    pub(super) fn work_on_faults(graph: &Graph) -> Option<Work> {
        let applies = graph.has_all_observables && graph.stabilizers.is_none();
        applies.then(|| PAIR * Faults::pairs(&graph.checks).min(MOST_PAIRS) as Work)
    }

    pub(super) fn symmetric(
        graph: &Graph,
        group: &mut Automorphisms,
        best: &Incumbent,
    ) -> Result<Self, Stop> {
        let (checks, run) = (&*graph.checks, best.run);
        let (mut this, meter) = (Self::plain(checks.ncols(), run)?, &mut run.meter());
        let firsts = Vec::from_iter((0..checks.ncols()).map(|col| group.orbits.root(col) as u32));
        let mut is_needed = vec![true; checks.ncols()];
        if let Some(observables) =
            best.observables().filter(|_| Self::work_on_faults(graph).is_some())
        {
            let faults = Faults::new(checks, observables, best)?;
            let twins = faults.earlier_twins(meter)?;
            this.rivals =
                Some(faults.rivals(&tags(checks, &firsts, &twins), &mut this.room, meter)?);
            let choices = [&(|col| faults.flips_any(col)) as &dyn Fn(usize) -> bool, &|col| {
                twins[col] == NONE
            }];
            let orbits = choices.map(|is_chosen| {
                let mut marks = vec![false; firsts.len()];
                (0..firsts.len()).for_each(|col| marks[firsts[col] as usize] |= is_chosen(col));
                marks
            });
            is_needed = orbits
                .into_iter()
                .min_by_key(|it| it.iter().filter(|&&mark| mark).count())
                .unwrap_or(is_needed);
        }
        // Heavy columns come first, so that the later trees go without the columns that branch most.
        let place = |col: u32| {
            let first = firsts[col as usize] as usize;
            (!is_needed[first], Reverse(checks.columns.get(first).len()), first)
        };
        this.order.sort_by_key(|&col| place(col));
        this.list.clear();
        this.generators = group.generators.len();
        meter.spend(EDGE * checks.ncols() as Work)?;

        let (mut seen, mut pairs, mut rank) = (HashSet::new(), Vec::new(), 0);
        let orbits = this.order.chunk_by(|&a, &b| firsts[a as usize] == firsts[b as usize]);
        for (number, orbit) in orbits.enumerate() {
            orbit.iter().for_each(|&col| this.orbits[col as usize] = number as u32);
            let root = orbit[0];
            if !is_needed[root as usize] {
                continue;
            }
            let check = checks.columns.get(root as usize).first();
            if check.is_none() {
                this.list.push(Start { rank, columns: [root, NONE], class: 0 });
            }
            for &second in check.map_or(&[][..], |&check| checks.checks.get(check as usize)) {
                let (class, mut closed) = (this.list.len() as u32, pairs.len());
                let is_open = second != root && place(second) >= place(root);
                if !is_open || !seen.insert([root.min(second), root.max(second)]) {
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

    /// The rivals of a column, and those that form a pair of a class below `class` with it.
    #[inline(always)]
    pub(super) fn partners(&self, column: u32, class: u32) -> impl Iterator<Item = u32> {
        let pairs = if class == 0 { &[] } else { self.pairs.get(column as usize) };
        let rivals = self.rivals.as_ref().map_or(&[][..], |it| it.get(column as usize));
        let earlier =
            pairs.as_chunks().0.iter().map_while(move |&[of, other]| (of < class).then_some(other));
        earlier.chain(rivals.iter().copied())
    }
}

/// What decides between pairs of the same sum and cost. It is the same for a column's images and twins, so
/// that the words that are kept are closed under both, and favours short columns, which prune sooner.
fn tags(checks: &Tanner, firsts: &[u32], twins: &[u32]) -> Vec<u64> {
    let mut alike = Forest::new(firsts.len());
    for (col, (&first, &twin)) in firsts.iter().zip(twins).enumerate() {
        [first, twin]
            .into_iter()
            .filter(|&it| it != NONE)
            .for_each(|it| alike.join(col, it as usize));
    }
    let tag = |(col, column): (usize, &[u32])| {
        (column.len().min(1 << 16) as u64).pow(2) << 16 | mix(alike.root(col) as u64) >> 48
    };
    checks.columns.iter().enumerate().map(tag).collect()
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
