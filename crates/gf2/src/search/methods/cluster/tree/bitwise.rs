//! Subtrees on bit sets, for up to 512 columns that all cost the same.
//!
//! The hits of all columns are binary counters side by side, a bit plane for each digit. A child is then
//! weighed in a few vector instructions for each check, and has nothing to undo if it is pruned.
//!
//! A column also wastes what its cost exceeds the shares of its checks by. One that wastes more than the bound
//! has to spare is barred unweighed, and a node branches on the check with the fewest columns left.
//!
//! The inner loops are plain `for` loops, since iterator adapters are not reliably inlined into vector code.

use std::array::from_fn;

use super::super::tuning::{BITWISE_NODE, BITWISE_ROW};
use super::{Cluster, Halves, Rules, Visitor, WHOLE};
use crate::kernel::backend::Backend;
use crate::kernel::set::{BLOCK, Set};
use crate::kernel::words;
use crate::search::Stop;
use crate::search::runtime::{Meter, Weight, Work};
use crate::sparse::tanner::Tanner;

/// A set of columns has one or two blocks.
const MOST_COLUMNS: usize = 2 * BLOCK;
/// What four bit planes count up to.
const MOST_HITS: usize = 15;

/// A set of columns for each check, or for each column, as its blocks.
pub(super) struct Masks(Vec<Set<1>>);

impl Masks {
    pub(super) fn fit(checks: &Tanner) -> bool {
        checks.ncols() <= MOST_COLUMNS && checks.column_weight() <= MOST_HITS
    }

    pub(super) fn of_checks(checks: &Tanner) -> Self {
        Self::new(checks, checks.checks.iter().map(|row| row.iter().copied()))
    }

    pub(super) fn bytes(checks: &Tanner) -> usize {
        let fits = checks.ncols() <= MOST_COLUMNS;
        usize::from(fits) * MOST_COLUMNS / 8 * (checks.nchecks() + 2 * checks.ncols())
    }

    fn new(checks: &Tanner, sets: impl Iterator<Item = impl Iterator<Item = u32>>) -> Self {
        let (mut blocks, count) = (Vec::new(), checks.ncols().div_ceil(BLOCK));
        for set in sets {
            let mut words = [[0; BLOCK / 64]; MOST_COLUMNS / BLOCK];
            set.for_each(|col| words::set(words.as_flattened_mut(), col as usize, true));
            blocks.extend(words[..count].iter().map(|&words| Set::from(words)));
        }
        Self(blocks)
    }

    #[inline(always)]
    fn get<const N: usize>(&self, at: u32) -> Set<N> {
        Set::joined(&self.0.as_chunks().0[at as usize])
    }
}

/// What a walk on bit sets looks up.
struct Tables<'a> {
    rows: &'a Masks,
    /// Each column alone, and its partners.
    alone: &'a Masks,
    partners: &'a Masks,
    /// By the [`reach`] of a check.
    shares: [i64; 5],
    /// The greatest weight of the pass. Unlike the bar, it does not depend on what other threads find.
    depth: Weight,
}

/// A child that the packing bound has let pass.
#[derive(Clone, Copy)]
struct Node<const N: usize, const PLANES: usize> {
    hits: Hits<N, PLANES>,
    free: Set<N>,
    column: u32,
    /// The number of members before it.
    members: u32,
}

#[derive(Clone, Copy)]
struct Hits<const N: usize, const PLANES: usize>([Set<N>; PLANES]);

impl<const N: usize, const PLANES: usize> Hits<N, PLANES> {
    /// Adds one to those of a check's columns, or takes one away.
    #[inline(always)]
    fn count(&mut self, mut carry: Set<N>, is_down: bool) {
        let down = Set::filled(is_down);
        for plane in &mut self.0 {
            (*plane, carry) = (*plane ^ carry, (*plane ^ down) & carry);
        }
    }

    /// Those of these columns that have at least 2, 3, 4 and 5.
    #[inline(always)]
    fn levels(&self, free: Set<N>) -> [Set<N>; 4] {
        let mut planes = [Set::filled(false); 4];
        planes[..PLANES].copy_from_slice(&self.0);
        let [one, two, four, eight] = planes;
        let four_up = (four | eight) & free;
        [two & free | four_up, two & one & free | four_up, four_up, four_up & (one | two | eight)]
    }
}

/// How many of the [`levels`](Hits::levels) a check has a column of.
#[inline(always)]
fn reach<const N: usize, const PLANES: usize>(row: Set<N>, levels: &[Set<N>; 4]) -> usize {
    let mut count = 0;
    for &level in &levels[..PLANES] {
        count += usize::from(row.meets(level));
    }
    count
}

impl Cluster<'_> {
    /// Walks the subtree of the present node, which has an unsatisfied check, and comes back to it.
    pub(super) fn descend(
        &mut self,
        (rows, depth): &(Masks, Weight),
        visitor: &mut dyn Visitor,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (Rules { checks, starts, shares, .. }, class) = (self.rules, self.start.class);
        let (columns, most_hits) = (0..checks.ncols() as u32, shares.len() - 1);
        let (_, [alone, partners]) =
            self.masks.take().filter(|it| it.0 == class).unwrap_or_else(|| {
                let partners =
                    |col| starts.iter().flat_map(move |starts| starts.partners(col, class));
                let alone = Masks::new(checks, columns.clone().map(std::iter::once));
                (class, [alone, Masks::new(checks, columns.clone().map(partners))])
            });
        let planes = most_hits.clamp(3, 5) - 1;
        let descend = match (checks.ncols() <= BLOCK, planes) {
            (true, 2) => Self::descend_in::<1, 2>,
            (true, 3) => Self::descend_in::<1, 3>,
            (true, _) => Self::descend_in::<1, 4>,
            (false, 2) => Self::descend_in::<2, 2>,
            (false, 3) => Self::descend_in::<2, 3>,
            (false, _) => Self::descend_in::<2, 4>,
        };
        // The last level stands for any number of hits from there on.
        let hits = |level| if level < planes { most_hits.min(level + 1) } else { most_hits };
        let shares = from_fn(|level| shares[hits(level)] as i64);
        let end = descend(
            self,
            &Tables { rows, alone: &alone, partners: &partners, shares, depth: *depth },
            visitor,
            meter,
        );
        self.masks = Some((class, [alone, partners]));
        end
    }

    fn descend_in<const N: usize, const PLANES: usize>(
        &mut self,
        tables: &Tables,
        visitor: &mut dyn Visitor,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (root, mut stack) = (self.members.len(), Vec::with_capacity(64));
        let paid = &mut vec![0; self.checks.len() + 1];
        let empty = Set::<N>::filled(false);
        let mut node = Node { hits: Hits([empty; PLANES]), free: empty, column: 0, members: 0 };
        for &check in &self.checks[..self.unsatisfied] {
            node.hits.count(tables.rows.get(check), false);
        }
        for (col, &hits) in (0..).zip(&self.hits) {
            node.free = node.free | tables.alone.get(col) & Set::filled(hits >= 0);
        }
        Backend::current().vectorised(
            #[inline(always)]
            || {
                loop {
                    match visitor.bar().checked_sub(self.weight + 1) {
                        Some(_) if self.unsatisfied == 0 => visitor.reach(self, meter)?,
                        Some(spare @ 1..) => meter.spend(self.branch(
                            node,
                            (spare - 1).min(MOST_COLUMNS as u64),
                            tables,
                            paid,
                            &mut stack,
                        ))?,
                        _ => {}
                    }
                    while stack.pop_if(|it| !visitor.takes_child(it.members as usize)).is_some() {}
                    let next = stack.pop();
                    while self.members.len() > next.map_or(root, |it| it.members as usize) {
                        self.leave();
                    }
                    let Some(next) = next else { return Ok(()) };
                    node = next;
                    node.free = node.free.without(self.enter(node.column, tables.alone));
                }
            },
        )
    }

    /// Stacks the children that `more` columns may end, the first on top. Returns the work. `paid` is room
    /// for the share of each check.
    #[inline(always)]
    fn branch<const N: usize, const PLANES: usize>(
        &self,
        Node { hits, mut free, .. }: Node<N, PLANES>,
        more: u64,
        Tables { rows, alone, partners, shares, depth }: &Tables,
        paid: &mut [i64],
        stack: &mut Vec<Node<N, PLANES>>,
    ) -> Work {
        let Rules { checks, .. } = self.rules;
        let unsatisfied = &self.checks[..self.unsatisfied];
        let is_odd = |check: u32| (self.places[check as usize] as usize) < unsatisfied.len();
        let levels = hits.levels(free);
        let mut spare = ((depth - self.weight).min(MOST_COLUMNS as u64) * WHOLE) as i64;
        for (share, &check) in paid.iter_mut().zip(unsatisfied) {
            *share = shares[reach::<N, PLANES>(rows.get(check), &levels)];
            spare -= *share;
        }
        paid[unsatisfied.len()] = 0;
        let (least_paid, mut narrowest) = (WHOLE as i64 - spare, u64::MAX);
        for (&share, &check) in paid.iter().zip(unsatisfied) {
            let useful = free & (levels[0] | Set::filled(share >= least_paid));
            narrowest = narrowest.min((useful & rows.get(check)).len() << 32 | u64::from(check));
        }
        let (first, mut weighed) = (stack.len(), 2 * unsatisfied.len());
        let most_packing = (more * WHOLE) as i64;
        for &column in checks.checks.get(narrowest as u32 as usize) {
            let (own, alone, mut share) =
                (checks.columns.get(column as usize), alone.get(column), 0);
            for &check in own {
                share += paid[unsatisfied.len().min(self.places[check as usize] as usize)];
            }
            let is_useful = free.meets(alone) & (share >= least_paid);
            free = free.without(alone);
            if !is_useful {
                continue;
            }
            let mut hits = hits;
            for &check in own {
                hits.count(rows.get(check), is_odd(check));
            }
            let free = free.without(partners.get(column));
            let (levels, mut packing) = (hits.levels(free), 0);
            for &check in unsatisfied {
                packing += shares[reach::<N, PLANES>(rows.get(check), &levels)];
            }
            for &check in own {
                let share = shares[reach::<N, PLANES>(rows.get(check), &levels)];
                packing += share * (1 - 2 * i64::from(is_odd(check)));
            }
            weighed += unsatisfied.len() + 2 * own.len();
            if packing <= most_packing {
                stack.push(Node { hits, free, column, members: self.members.len() as u32 });
            }
        }
        stack[first..].reverse();
        BITWISE_NODE + BITWISE_ROW * (weighed * (N + 1) * PLANES) as Work
    }

    /// As [`add`](Self::add), but returns the columns that the stabilizers bar.
    #[inline(always)]
    fn enter<const N: usize>(&mut self, column: u32, alone: &Masks) -> Set<N> {
        let (rules, col, mut barred) = (self.rules, column as usize, Set::filled(false));
        self.members.push(column);
        self.weight += 1;
        for &check in rules.checks.columns.get(col) {
            self.move_check(check);
        }
        let Some(Halves { stabilizers, loads, heaviest }) = &rules.halves else { return barred };
        for &stabilizer in stabilizers.columns.get(col) {
            let slack = &mut self.slack[stabilizer as usize];
            *slack -= loads[col];
            if *slack < heaviest[stabilizer as usize] {
                for &other in stabilizers.checks.get(stabilizer as usize) {
                    let is_heavy = loads[other as usize] > *slack;
                    barred = barred | alone.get(other) & Set::filled(is_heavy);
                }
            }
        }
        barred
    }

    /// Undoes the last [`enter`](Self::enter).
    #[inline(always)]
    fn leave(&mut self) {
        let col = self.pop();
        for &check in self.rules.checks.columns.get(col) {
            self.move_check(check);
        }
    }
}
