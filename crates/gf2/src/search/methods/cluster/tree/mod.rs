//! Growing a cluster depth first.
//!
//! A node takes the unsatisfied check with the fewest free columns, and each child adds one of them
//! and bars those before it. Which check that is depends on the cluster alone, never on the weight
//! sought, so a path of columns names the same subtree in every search.
//!
//! The packing bound is fractional. A free column on `h` unsatisfied checks can pay for each with
//! `1/h` of its cost, so the columns still to come cost at least the sum, over the unsatisfied checks,
//! of the least such share. Checks that share no free column count in full.
//!
//! Without costs, a child is tried before it is added: by the size of its syndrome, and where two more
//! columns at most may follow, by looking those up.

mod bitwise;

use bitwise::Masks;

use super::columns::{Endings, hash};
use super::graph::Graph;
use super::starts::{Start, Starts};
use super::tuning::{LOOKUP, TRY, VISIT};
use crate::bits::BitVec;
use crate::search::Stop;
use crate::search::runtime::{Meter, Scale, Weight, Work};
use crate::sparse::lists::NONE;
use crate::sparse::tanner::Tanner;

/// A whole cost, in shares. It has every divisor up to 16; other shares are rounded down.
const WHOLE: u64 = 720_720;
/// Added to the hits of a column that is not free, to make them negative.
const BARRED: i32 = i32::MIN;
/// Stabilizers up to this long are used. The tags of their columns then add up to less than a cost.
const LONGEST_STABILIZER: usize = 128;
const TAG_BITS: u32 = 16;

/// What is fixed throughout one pass.
pub(super) struct Rules<'a> {
    checks: &'a Tanner,
    endings: &'a Endings,
    scale: &'a Scale,
    /// The checks that the empty cluster leaves unsatisfied.
    syndrome: &'a [u32],
    /// `None` for a search from a syndrome.
    starts: Option<&'a Starts>,
    halves: Option<Halves<'a>>,
    /// `WHOLE / h`. A check without a free column can never be paid for.
    shares: Vec<u64>,
    /// The checks as sets, where subtrees are walked [`bitwise`], and the greatest weight that is sought.
    masks: Option<(Masks, Weight)>,
}

/// No lightest word holds more than half of a stabilizer, as adding that would make it lighter.
struct Halves<'a> {
    stabilizers: &'a Tanner,
    /// Each column's cost, and below that a tag that decides between equal halves.
    loads: Vec<i64>,
    /// The greatest load in each stabilizer.
    heaviest: Vec<i64>,
}

impl<'a> Rules<'a> {
    /// Unless it `keeps_ties`, the tree may hold just one of the lightest vectors.
    pub(super) fn new(
        graph: &'a Graph,
        scale: &'a Scale,
        syndrome: &'a [u32],
        starts: Option<&'a Starts>,
        keeps_ties: bool,
    ) -> Self {
        let is_short = |it: &&Tanner| it.checks.iter().all(|row| row.len() <= LONGEST_STABILIZER);
        let halves = graph.stabilizers.as_deref().filter(is_short).zip(starts);
        let halves = halves.map(|(stabilizers, starts)| {
            // Tags go by orbit, so that the words that are kept are closed under the automorphisms.
            let tag = |orbit: u32| if keeps_ties { 0 } else { 1 + i64::from(orbit % 251) };
            let load = |(col, &orbit)| (scale.cost(col) << TAG_BITS) as i64 + tag(orbit);
            let loads = Vec::from_iter(starts.orbits.iter().enumerate().map(load));
            let most = |row: &[u32]| row.iter().fold(0, |most, &col| loads[col as usize].max(most));
            Halves { stabilizers, heaviest: stabilizers.checks.iter().map(most).collect(), loads }
        });
        let share = |hits| WHOLE.checked_div(hits).unwrap_or(u64::MAX);
        let shares = (0..=graph.checks.column_weight() as u64).map(share).collect();
        Self {
            checks: &graph.checks,
            endings: &graph.endings,
            scale,
            syndrome,
            starts,
            halves,
            shares,
            masks: None,
        }
    }

    pub(super) fn suit_bit_sets(graph: &Graph, scale: &Scale) -> bool {
        scale.counts_ones() && Masks::fit(&graph.checks)
    }

    /// The same rules, if they [suit](Self::suit_bit_sets), for a pass up to this weight.
    pub(super) fn on_bit_sets(self, depth: Weight) -> Self {
        Self { masks: Some((Masks::of_checks(self.checks), depth)), ..self }
    }

    /// The number of trees: one for each start, or the one from the syndrome.
    pub(super) fn trees(&self) -> usize {
        self.starts.map_or(1, |starts| starts.list.len())
    }

    /// The most memory that the rules of a graph take, and that each of their clusters does.
    pub(super) fn bytes(graph: &Graph) -> u128 {
        let checks: usize = graph.layers().iter().map(|layer| layer.nchecks()).sum();
        (Masks::bytes(&graph.checks)
            + 8 * checks
            + (16 + 2 * size_of::<Branch>()) * graph.checks.ncols()) as u128
    }
}

/// What a walk of the tree is for.
pub(super) trait Visitor {
    /// Only vectors lighter than this are wanted. Zero ends the walk.
    fn bar(&mut self) -> Weight;

    /// Whether a walk on bit sets goes on to the next child of a node with so many members.
    fn takes_child(&mut self, _members: usize) -> bool {
        true
    }

    /// Nodes this many branches down are shown instead of being grown.
    fn horizon(&self) -> usize {
        usize::MAX
    }

    /// Shows a cluster below the bar that satisfies all checks, or is at the horizon.
    fn reach(&mut self, cluster: &Cluster, meter: &mut Meter) -> Result<(), Stop>;
}

/// A node whose children are being walked.
struct Branch<'a> {
    /// The columns of its check that are still to come.
    rest: &'a [u32],
    /// The number of members at the node.
    members: usize,
    /// The number of barred columns, with the children so far.
    barred: usize,
    /// The most columns that may follow a child, where all cost the same.
    more: u32,
}

pub(super) struct Cluster<'a> {
    rules: &'a Rules<'a>,
    members: Vec<u32>,
    weight: Weight,
    /// The unsatisfied checks of each column, plus [`BARRED`] unless it is free.
    hits: Vec<i32>,
    /// The columns barred since the start are the first `barred` of these.
    trail: Vec<u32>,
    barred: usize,
    /// All checks, the `unsatisfied` ones first, and the place of each.
    checks: Vec<u32>,
    places: Vec<u32>,
    unsatisfied: usize,
    /// The hash of the unsatisfied checks.
    hash: u64,
    /// The load that each stabilizer can still take.
    slack: Vec<i64>,
    start: Start,
    branches: Vec<Branch<'a>>,
    /// A class, and as sets each column alone and its [partners](Starts::partners) in that class.
    masks: Option<(u32, [Masks; 2])>,
}

impl<'a> Cluster<'a> {
    /// The empty cluster.
    pub(super) fn new(rules: &'a Rules<'a>) -> Self {
        let (ncols, nchecks) = (rules.checks.ncols(), rules.checks.nchecks() as u32);
        let slack = rules.halves.iter().flat_map(|Halves { stabilizers, loads, .. }| {
            let half = |row: &[u32]| row.iter().map(|&col| loads[col as usize]).sum::<i64>() / 2;
            stabilizers.checks.iter().map(half)
        });
        let mut cluster = Self {
            rules,
            members: Vec::with_capacity(16),
            weight: 0,
            hits: vec![0; ncols],
            trail: vec![0; ncols + 1],
            barred: 0,
            checks: (0..nchecks).collect(),
            places: (0..nchecks).collect(),
            unsatisfied: 0,
            hash: hash(rules.syndrome.iter().copied()),
            slack: slack.collect(),
            start: Start { rank: 0, columns: [NONE; 2], class: 0 },
            branches: Vec::with_capacity(16),
            masks: None,
        };
        rules.syndrome.iter().for_each(|&check| cluster.toggle(check));
        cluster
    }

    pub(super) fn weight(&self) -> Weight {
        self.weight
    }

    pub(super) fn vector(&self) -> BitVec {
        let mut vector = BitVec::zeros(self.hits.len());
        self.members.iter().for_each(|&col| vector.flip(col as usize));
        vector
    }

    /// The column that was taken at each branch.
    pub(super) fn path(&self) -> &[u32] {
        &self.members[self.members.len() - self.branches.len()..]
    }

    /// No vector that holds this cluster weighs less.
    pub(super) fn least_weight(&self) -> Weight {
        self.weight + self.packing().div_ceil(WHOLE)
    }

    /// Walks the subtree at the end of `path`, in the tree with this number.
    pub(super) fn walk(
        &mut self,
        tree: usize,
        path: &[u32],
        visitor: &mut impl Visitor,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        if self.open(tree) {
            self.visit(path.len(), visitor, meter)?;
        }
        while let Some(&Branch { rest, members, barred, more }) = self.branches.last() {
            self.retreat(members, barred);
            let Some(at) = rest.iter().position(|&col| self.hits[col as usize] >= 0) else {
                self.branches.pop();
                continue;
            };
            self.bar(rest[at]);
            let level = self.branches.len() - 1;
            self.branches[level] =
                Branch { rest: &rest[at + 1..], members, barred: self.barred, more };
            if path.get(level).is_none_or(|&column| column == rest[at])
                && self.may_end(rest[at], more, meter)?
            {
                self.add(rest[at]);
                self.visit(path.len(), visitor, meter)?;
            }
        }
        self.retreat(0, 0);
        Ok(())
    }

    /// Takes the empty cluster to the root of a tree, unless its two columns cannot go together.
    fn open(&mut self, tree: usize) -> bool {
        let Some(Starts { list, order, .. }) = self.rules.starts else { return true };
        let (from, to) = (self.start.rank as usize, list[tree].rank as usize);
        order[from.min(to)..from.max(to)].iter().for_each(|&col| self.hits[col as usize] ^= BARRED);
        self.start = list[tree];
        for column in self.start.columns.into_iter().filter(|&column| column != NONE) {
            if self.hits[column as usize] < 0 {
                return false;
            }
            self.bar(column);
            self.add(column);
        }
        true
    }

    /// `false` if no `more` columns can end the cluster with this one, which has just been barred.
    #[inline(always)]
    fn may_end(&self, column: u32, more: u32, meter: &mut Meter) -> Result<bool, Stop> {
        let Rules { checks, endings: Endings { hashes, filter }, shares, .. } = self.rules;
        let (own, hits) =
            (checks.columns.get(column as usize), self.hits[column as usize] ^ BARRED);
        let unsatisfied = (self.unsatisfied + own.len() - 2 * hits as usize) as u64;
        meter.spend(TRY)?;
        if unsatisfied > u64::from(more) * (shares.len() as u64 - 1) {
            return Ok(false);
        }
        let hash = self.hash ^ hashes[column as usize];
        if more > 2 || filter.may_hold(hash) {
            return Ok(true);
        }
        if more < 2 {
            return Ok(false);
        }
        let left = self.checks[..self.unsatisfied].iter().filter(|check| !own.contains(check));
        let rows = left.map(|&check| checks.checks.get(check as usize));
        let Some(row) = rows.min_by_key(|row| row.len()) else { return Ok(true) };
        meter.spend(LOOKUP * (row.len() + 2 * self.unsatisfied) as Work)?;
        Ok(row.iter().any(|&col| {
            filter.may_hold(hash ^ hashes[col as usize]) && self.hits[col as usize] >= 0
        }))
    }

    /// Prunes the node, shows it, or makes it a branch. The first `fixed` branches follow a path.
    #[inline(always)]
    fn visit(
        &mut self,
        fixed: usize,
        visitor: &mut impl Visitor,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let checks = &self.rules.checks.checks;
        let width = checks.items().len() as Work / checks.len().max(1) as Work;
        meter.spend(VISIT * (width + 1.0) * (self.unsatisfied + 8) as Work)?;
        let Some(spare) = visitor.bar().checked_sub(self.weight + 1) else { return Ok(()) };
        if self.packing() > spare.saturating_mul(WHOLE) {
            return Ok(());
        }
        let is_below_cut = self.branches.len() >= fixed && visitor.horizon() == usize::MAX;
        if let Some(masks) =
            self.rules.masks.as_ref().filter(|_| is_below_cut && self.unsatisfied > 0)
        {
            return self.descend(masks, visitor, meter);
        }
        let narrowest = self.checks[..self.unsatisfied].iter().map(|&check| {
            let hits = checks.get(check as usize).iter().map(|&col| self.hits[col as usize]);
            let score = hits.map(|hits| 8 * u64::from(hits > 0) - u64::from(hits > 1)).sum::<u64>();
            score << 32 | u64::from(check)
        });
        match narrowest.min().filter(|_| self.branches.len() < visitor.horizon()) {
            None => visitor.reach(self, meter)?,
            Some(check) => self.branches.push(Branch {
                rest: checks.get(check as u32 as usize),
                members: self.members.len(),
                barred: self.barred,
                more: match self.rules.scale.counts_ones() {
                    true => spare.saturating_sub(1).try_into().unwrap_or(u32::MAX),
                    false => u32::MAX,
                },
            }),
        }
        Ok(())
    }

    /// The least that the columns still to come cost, in shares.
    #[inline(always)]
    fn packing(&self) -> u64 {
        let Rules { checks, scale, shares, .. } = self.rules;
        let hits = |&col: &u32| self.hits[col as usize];
        let rows = self.checks[..self.unsatisfied].iter().map(|&at| checks.checks.get(at as usize));
        if scale.counts_ones() {
            let least = |row: &[u32]| shares[row.iter().map(hits).fold(0, i32::max) as usize];
            return rows.map(least).fold(0, u64::saturating_add);
        }
        let share = |col: &u32| match hits(col) {
            hits @ 1.. => scale.cost(*col as usize) * shares[hits as usize],
            _ => u64::MAX,
        };
        rows.map(|row| row.iter().map(share).fold(u64::MAX, u64::min)).fold(0, u64::saturating_add)
    }

    /// Adds a barred column, and bars those that cannot go with it.
    #[inline(always)]
    fn add(&mut self, column: u32) {
        let (rules, col) = (self.rules, column as usize);
        self.members.push(column);
        self.weight += rules.scale.cost(col);
        self.hash ^= rules.endings.hashes[col];
        rules.checks.columns.get(col).iter().for_each(|&check| self.toggle(check));
        if let Some(starts) = rules.starts {
            starts.partners(column, self.start.class).for_each(|other| self.bar(other));
        }
        let Some(Halves { stabilizers, loads, heaviest }) = &rules.halves else { return };
        for stabilizer in stabilizers.columns.get(col).iter().map(|&it| it as usize) {
            self.slack[stabilizer] -= loads[col];
            if self.slack[stabilizer] < heaviest[stabilizer] {
                for &other in stabilizers.checks.get(stabilizer) {
                    self.bar_if(other, loads[other as usize] > self.slack[stabilizer]);
                }
            }
        }
    }

    /// Goes back to so many members and barred columns.
    #[inline(always)]
    fn retreat(&mut self, members: usize, barred: usize) {
        let rules = self.rules;
        while self.members.len() > members {
            let col = self.pop();
            self.hash ^= rules.endings.hashes[col];
            for &check in rules.checks.columns.get(col) {
                self.toggle(check);
            }
        }
        self.trail[barred..self.barred].iter().for_each(|&col| self.hits[col as usize] ^= BARRED);
        self.barred = barred;
    }

    /// Takes the last member out of the weight and the stabilizers.
    #[inline(always)]
    fn pop(&mut self) -> usize {
        let (rules, col) = (self.rules, self.members.pop().expect("there is a member") as usize);
        self.weight -= rules.scale.cost(col);
        if let Some(Halves { stabilizers, loads, .. }) = &rules.halves {
            for &stabilizer in stabilizers.columns.get(col) {
                self.slack[stabilizer as usize] += loads[col];
            }
        }
        col
    }

    #[inline(always)]
    fn bar(&mut self, column: u32) {
        self.bar_if(column, true);
    }

    /// Without a branch, as none could be predicted.
    #[inline(always)]
    fn bar_if(&mut self, column: u32, condition: bool) {
        let hits = &mut self.hits[column as usize];
        self.trail[self.barred] = column;
        self.barred += usize::from(condition & (*hits >= 0));
        *hits |= BARRED * i32::from(condition);
    }

    #[inline(always)]
    fn toggle(&mut self, check: u32) {
        let change = self.move_check(check);
        for &col in self.rules.checks.checks.get(check as usize) {
            self.hits[col as usize] += change;
        }
    }

    /// Moves a check across the end of the unsatisfied ones. Returns the change in their number.
    #[inline(always)]
    fn move_check(&mut self, check: u32) -> i32 {
        let place = self.places[check as usize] as usize;
        let was_unsatisfied = usize::from(place < self.unsatisfied);
        let end = self.unsatisfied - was_unsatisfied;
        let other = std::mem::replace(&mut self.checks[end], check);
        self.checks[place] = other;
        self.places[other as usize] = place as u32;
        self.places[check as usize] = end as u32;
        self.unsatisfied = end + 1 - was_unsatisfied;
        1 - 2 * was_unsatisfied as i32
    }
}
