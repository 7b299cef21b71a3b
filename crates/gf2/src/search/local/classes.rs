//! Positions that lie in the same patterns, and so flip together.
//!
//! They are found by partition refinement, in time linear in the patterns' ones: each pattern splits
//! the classes that it meets. The splits form a trie, whose paths name the patterns of each class,
//! so a few patterns that cover half the board take no more room than local ones.

use crate::bits::vector::BitVec;
use crate::error::Error;
use crate::memory::Ledger;
use crate::search::best::Stop;
use crate::sparse::factor::SparseFactorization;
use crate::sparse::lists::Lists;

/// The patterns are not local if the trie has more nodes than so many for each position, and one
/// for so many entries of the dense rows that it stands for. It would then be the larger of the two.
const NODES_PER_POSITION: usize = 2;
const ENTRIES_PER_NODE: usize = 128;

/// The positions that are read between two looks at its limits.
const POLL_INTERVAL: usize = 1 << 12;

pub(super) struct Classes {
    /// For each class, its patterns and its positions.
    lists: Lists,
    positions: Lists,
    /// For each class, its weight or cost as it starts, and flipped.
    pub(super) weights: Vec<[u64; 2]>,
    pub(super) patterns: usize,
    /// Patterns are independent for certain only if no unknown is left out.
    pub(super) are_independent: bool,
}

/// The positions that were in class `parent` and lie in `pattern`.
#[derive(Clone, Copy)]
struct Node {
    parent: u32,
    pattern: u32,
    /// The node that was last split off this one.
    latest: u32,
}

impl Classes {
    /// [`Stop::Memory`] says that the patterns do not fit, or are not local.
    pub(super) fn new(
        factors: &SparseFactorization,
        start: &BitVec,
        costs: Option<&[u32]>,
        poll: &dyn Fn() -> Option<Stop>,
        ledger: &mut Ledger,
    ) -> Result<Self, Stop> {
        let (len, scratch) = (start.len(), &mut ledger.scope());
        // The root holds the positions in no pattern.
        let mut trie = vec![Node { parent: 0, pattern: u32::MAX, latest: 0 }];
        let mut node_of: Vec<u32> = scratch.zeroed(len).map_err(|_| Stop::Memory)?;
        let (mut patterns, mut unpolled) = (0, POLL_INTERVAL);
        factors.visit_null_supports(&|| poll().is_none(), ledger, |mut ones| {
            unpolled += ones.len() + 64;
            if unpolled >= POLL_INTERVAL {
                unpolled = 0;
                poll().map_or(Ok(()), Err)?;
            }
            ones.retain(|&position| (position as usize) < len);
            let most = NODES_PER_POSITION * len + patterns as usize * len / ENTRIES_PER_NODE;
            for &position in &ones {
                let parent = node_of[position as usize];
                if trie[trie[parent as usize].latest as usize].pattern != patterns {
                    if trie.len() > most.min(u32::MAX as usize - 1) {
                        return Err(Stop::Memory);
                    }
                    trie[parent as usize].latest = trie.len() as u32;
                    let node = Node { parent, pattern: patterns, latest: 0 };
                    scratch.push(&mut trie, node).map_err(|_| Stop::Memory)?;
                }
                node_of[position as usize] = trie[parent as usize].latest;
            }
            patterns += u32::from(!ones.is_empty());
            Ok(())
        })?;
        let are_independent = len == factors.ncols();
        let read = Self::read(trie, node_of, start, costs, ledger).map_err(|_| Stop::Memory)?;
        Ok(Self { patterns: patterns as usize, are_independent, ..read })
    }

    /// Numbers the nodes that hold a position, in reading order.
    fn read(
        mut trie: Vec<Node>,
        mut node_of: Vec<u32>,
        start: &BitVec,
        costs: Option<&[u32]>,
        ledger: &mut Ledger,
    ) -> Result<Self, Error> {
        // From here on, `latest` is one more than the node's class.
        trie.iter_mut().for_each(|node| node.latest = 0);
        let (mut lists, mut weights) = (Lists::new(), Vec::new());
        for (at, node) in node_of.iter_mut().enumerate().filter(|(_, node)| **node != 0) {
            if trie[*node as usize].latest == 0 {
                let up = |node: &Node| (node.parent != 0).then(|| trie[node.parent as usize]);
                let path = std::iter::successors(Some(trie[*node as usize]), up);
                lists.push_list(path.map(|node| node.pattern), ledger)?;
                ledger.push(&mut weights, [0; 2])?;
                trie[*node as usize].latest = weights.len() as u32;
            }
            *node = trie[*node as usize].latest;
            let cost = costs.map_or(1, |costs| u64::from(costs[at]));
            weights[*node as usize - 1][usize::from(!start.get(at))] += cost;
        }
        let positions = Lists::grouped(weights.len() + 1, start.len(), |at| node_of[at], ledger)?;
        Ok(Self { lists, positions, weights, patterns: 0, are_independent: false })
    }

    pub(super) fn len(&self) -> usize {
        self.weights.len()
    }

    /// The patterns of each class.
    pub(super) fn take_lists(&mut self) -> Lists {
        std::mem::replace(&mut self.lists, Lists::new())
    }

    /// A class's positions, in order.
    pub(super) fn positions(&self, class: usize) -> &[u32] {
        self.positions.get(class + 1)
    }
}
