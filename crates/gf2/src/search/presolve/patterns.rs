//! A null space of many local patterns, split into problems that never hold it as a dense matrix.
//!
//! Positions that lie in the same patterns flip together, and are one class. Classes are found by
//! partition refinement, in time linear in the patterns' ones: each pattern splits the classes that it
//! meets. The splits form a trie, whose paths name the patterns of each class, so a few patterns that
//! cover half the board take no more room than local ones. Patterns that share no class then fall into
//! independent problems.

use super::{Change, Presolve, Price};
use crate::bits::BitVec;
use crate::error::Error;
use crate::memory::{Ledger, matrix_bytes};
use crate::search::problem::{Generators, Patterns, Problem};
use crate::search::runtime::{Goal, Meter, Selection, Work, no_room};
use crate::search::{Stop, Strategy};
use crate::sparse::equations::{Equations, Partition};
use crate::sparse::factor::SparseFactorization;
use crate::sparse::lists::Lists;

/// A null space of fewer dimensions is small as a dense matrix, and quickly searched as one.
const FEWEST_PATTERNS: usize = 24;
/// Groups of up to so many patterns share one problem, since no trellis can grow wide on them.
const SMALL_GROUP: usize = 8;
/// The copies of its generators that a dense search may hold, on two threads.
const DENSE_COPIES: u128 = 4;
/// The patterns are not local if the trie has more nodes than so many for each position, and one
/// for so many entries of the dense rows that it stands for. It would then be the larger of the two.
const NODES_PER_POSITION: usize = 2;
const ENTRIES_PER_NODE: usize = 128;
/// Short patterns cover a position at most this often on average. Those of thin boards stay below it.
const SHORT_OVERLAP: u64 = 24;
/// Finding and filing one position of a pattern. A pattern's start costs as much as 64 of those.
const POSITION: Work = 12.0;
/// A problem and its methods, however small.
const PROBLEM_BYTES: u128 = 1 << 10;

/// Patterns that run the length of a thin board take quadratic time to find, where its checks take linear
/// time to solve. So those get a look once the patterns have proven not to be short.
#[derive(PartialEq)]
pub(super) enum FindPatterns {
    Short,
    Long,
}

impl Presolve for FindPatterns {
    fn price(&self, problem: &Problem) -> Option<Price> {
        let (Problem { run, .. }, dim) = (problem, problem.lazy()?.factors()?.nullity());
        // A strategy that is forced is meant for dense generators, wherever those fit.
        let is_wanted = run.options.strategy == Strategy::Auto
            || run.check(DENSE_COPIES * matrix_bytes(dim, problem.len())).is_err();
        let (price, ones) = (
            Price::after_checks(problem, problem.first_look()),
            dim as Work * problem.len() as Work / 4.0,
        );
        (run.goal == Goal::Lightest && dim >= FEWEST_PATTERNS && is_wanted).then(|| match self {
            Self::Short => price,
            Self::Long => price.after_a_look(problem, POSITION * ones),
        })
    }

    fn apply<'a>(&self, problem: &mut Problem<'a>, meter: &mut Meter) -> Result<Change<'a>, Stop> {
        let factors = problem.lazy().and_then(Generators::factors).expect("it was priced");
        let (len, room) = (problem.len(), &mut problem.run.reserve(0)?);
        let trie = match Trie::new(factors, len, *self == Self::Short, room, meter) {
            Ok(trie) => trie,
            Err(stop) => return stop.map_or(Ok(Change::Finished), Err),
        };
        // A position in no equation is a pattern by itself, which the trie is not shown.
        let mut free = BitVec::try_zeros(len, room.left()).map_err(no_room)?;
        factors.untouched_columns().take_while(|&col| col < len).for_each(|col| free.flip(col));
        free &= &*problem.best.vector();
        problem.best.offer_to_add(free.as_slice());
        Ok(Change::Split(trie.problems(problem, room, meter)?))
    }
}

struct Trie {
    /// The root holds the positions in no pattern.
    nodes: Vec<Node>,
    node_of: Vec<u32>,
    patterns: u32,
    /// The memory of the nodes.
    room: Ledger,
}

/// The positions that were in class `parent` and lie in `pattern`.
#[derive(Clone, Copy)]
struct Node {
    parent: u32,
    pattern: u32,
    /// The node that was last split off this one.
    latest: u32,
}

impl Trie {
    /// Fails without a reason to stop if the patterns are not local.
    fn new(
        factors: &SparseFactorization,
        len: usize,
        are_short: bool,
        ledger: &mut Ledger,
        meter: &mut Meter,
    ) -> Result<Self, Option<Stop>> {
        let mut nodes = vec![Node { parent: 0, pattern: u32::MAX, latest: 0 }];
        let mut node_of: Vec<u32> = ledger.zeroed(len).map_err(no_room)?;
        let (mut patterns, mut seen, mut room, run) = (0, 0, ledger.scope(), meter.run);
        factors.visit_null_supports(&|| run.meter().poll().is_ok(), ledger, |mut ones| {
            meter.spend(POSITION * (ones.len() + 64) as Work)?;
            seen += ones.len() as u64;
            if are_short && seen > SHORT_OVERLAP * factors.ncols() as u64 {
                return Err(None);
            }
            ones.retain(|&position| (position as usize) < len);
            let most = NODES_PER_POSITION * len + patterns as usize * len / ENTRIES_PER_NODE;
            for &position in &ones {
                let parent = node_of[position as usize];
                if nodes[nodes[parent as usize].latest as usize].pattern != patterns {
                    if nodes.len() > most.min(u32::MAX as usize - 1) {
                        return Err(None);
                    }
                    nodes[parent as usize].latest = nodes.len() as u32;
                    room.push(&mut nodes, Node { parent, pattern: patterns, latest: 0 })
                        .map_err(no_room)?;
                }
                node_of[position as usize] = nodes[parent as usize].latest;
            }
            patterns += u32::from(!ones.is_empty());
            Ok(())
        })?;
        Ok(Self { nodes, node_of, patterns, room })
    }

    /// The patterns of each class, in reading order, and for each position one more than its class, or
    /// 0 if it is in no pattern.
    fn classes(mut self, ledger: &mut Ledger) -> Result<(Lists, Vec<u32>), Error> {
        // From here on, `latest` is one more than the node's class.
        let (nodes, mut lists) = (&mut self.nodes, Lists::new());
        nodes.iter_mut().for_each(|node| node.latest = 0);
        for node in self.node_of.iter_mut().filter(|node| **node != 0) {
            if nodes[*node as usize].latest == 0 {
                let up = |node: &Node| (node.parent != 0).then(|| nodes[node.parent as usize]);
                let path = std::iter::successors(Some(nodes[*node as usize]), up);
                lists.push_list(path.map(|node| node.pattern), ledger)?;
                nodes[*node as usize].latest = lists.len() as u32;
            }
            *node = nodes[*node as usize].latest;
        }
        drop(self.room);
        Ok((lists, self.node_of))
    }

    /// One problem for all small groups of patterns, which are the quickest gain, and one for each other.
    fn problems<'a>(
        self,
        parent: &Problem<'a>,
        ledger: &mut Ledger,
        meter: &mut Meter,
    ) -> Result<Vec<Problem<'a>>, Stop> {
        let count = self.patterns as usize;
        let (lists, class_of) = self.classes(ledger).map_err(no_room)?;
        let numbers = ledger.collect(0..lists.len().max(count) as u32).map_err(no_room)?;
        let whole =
            Equations { lists: &lists, rows: &numbers[..lists.len()], columns: &numbers[..count] };
        let partition = Partition::new(whole, SMALL_GROUP, ledger).map_err(no_room)?;
        let (small, mut problems) = (partition.large(), Vec::new());
        // Indexed as `class_of` is: first the group of each class, and then its number there.
        let groups = lists.iter().map(|patterns| partition.part_of(patterns[0]) as u32);
        let mut table = ledger.filled(small as u32 + 1, lists.len() + 1).map_err(no_room)?;
        table[1..].iter_mut().zip(groups).for_each(|(entry, group)| *entry = group);
        let group_of = |at: usize| table[class_of[at] as usize];
        let members =
            Lists::grouped(small + 2, class_of.len(), group_of, ledger).map_err(no_room)?;
        for group in (0..=small).rev().filter(|&group| !members.get(group).is_empty()) {
            let positions = members.get(group);
            let bytes = matrix_bytes(1, positions.len()) + PROBLEM_BYTES;
            let mut room = parent.run.reserve(bytes)?;
            let part = partition.extract(whole, group, &mut room).map_err(no_room)?;
            (0..).zip(&part.rows).for_each(|(own, &class)| table[class as usize + 1] = own);
            room.refund(4 * (part.rows.len() + part.columns.len()) as u128);
            let own_class = |&at: &u32| table[class_of[at as usize] as usize];
            let patterns = Patterns {
                count: part.columns.len(),
                lists: part.lists,
                class_of: room.collect(positions.iter().map(own_class)).map_err(no_room)?,
                are_connected: group < small,
            };
            let vector = parent.best.vector();
            let start = BitVec::from_fn(positions.len(), |at| vector.get(positions[at] as usize));
            meter.spend(POSITION * positions.len() as Work)?;
            let problem = parent.within(Selection::of_positions(positions), start, room, meter)?;
            problems.push(Problem { patterns: Some(patterns), ..problem });
        }
        Ok(problems)
    }
}
