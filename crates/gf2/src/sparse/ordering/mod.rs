//! A tree that says in which order to merge equations.
//!
//! An unknown is *closed* in the lowest node that has all its equations. Those that a node shares
//! with the rest of the system are its *boundary*. Elimination costs the cube of the boundaries and
//! dynamic programming their exponential, so the tree should keep them short.
//!
//! It is built from the leaves, as a hypergraph is coarsened for partitioning: see Karypis,
//! Aggarwal, Kumar and Shekhar, "Multilevel hypergraph partitioning" (1999). In each round, [`groups`]
//! of equations merge in the [`clusters`] that [`matching`] finds. The tree is balanced, and on a grid
//! close to a nested dissection, in time linear in the ones. [`stretch`] cuts up long equations first.

mod clusters;
mod groups;
mod matching;
mod stretch;

use std::borrow::Cow;

use super::lists::{Lists, NONE, narrow};
use crate::error::Error;
use crate::memory::Ledger;
use groups::Groups;
pub(crate) use groups::Round;

/// A system with no long equation, and the tree for it.
pub(crate) struct Ordered<'a> {
    /// The given equations, shortened if they were long; then the pieces that were cut off those.
    pub(crate) lists: Cow<'a, Lists>,
    /// The given unknowns; then one for each piece, which is the sum of the piece's other unknowns.
    pub(crate) unknowns: usize,
    pub(crate) tree: Tree,
}

impl<'a> Ordered<'a> {
    /// Orders the equations, or gives `None` as soon as `go_on` says that it is not worth it.
    /// The lowest nodes have about `grain` equations each.
    pub(crate) fn new(
        lists: &'a Lists,
        mut unknowns: usize,
        grain: usize,
        go_on: &mut dyn FnMut(Round) -> bool,
        ledger: &mut Ledger,
    ) -> Result<Option<Self>, Error> {
        let mut lists = Cow::Borrowed(lists);
        if stretch::has_long_equations(&lists) {
            let mut scratch = ledger.scope();
            let short = stretch::short_equations(&lists, &mut scratch)?;
            let Some(tree) = Tree::new(&short, unknowns, grain, go_on, &mut scratch)? else {
                return Ok(None);
            };
            let leaves = tree.postorder(&mut scratch)?;
            let leaves =
                leaves.iter().map(|&node| node as usize).filter(|&node| node < short.len());
            let in_order = leaves.flat_map(|equation| short.get(equation));
            let stretched = stretch::stretched(&lists, unknowns, in_order, ledger)?;
            unknowns += stretched.len() - lists.len();
            lists = Cow::Owned(stretched);
        }
        let tree = Tree::new(&lists, unknowns, grain, go_on, ledger)?;
        Ok(tree.map(|tree| Self { lists, unknowns, tree }))
    }
}

/// The first nodes are the equations. Every other node comes after its children, and the last is
/// the root.
pub(crate) struct Tree {
    pub(crate) leaves: usize,
    /// For each node that is no leaf, its children and the length of its boundary.
    children: Lists,
    boundaries: Vec<u32>,
    /// The node in which each unknown is closed.
    pub(crate) closed_in: Vec<u32>,
}

impl Tree {
    fn new(
        lists: &Lists,
        unknowns: usize,
        mut grain: usize,
        go_on: &mut dyn FnMut(Round) -> bool,
        ledger: &mut Ledger,
    ) -> Result<Option<Self>, Error> {
        let leaves = lists.len();
        narrow(2 * leaves + 1, "rows")?;
        let mut tree = Self {
            leaves,
            children: Lists::with_capacity(leaves + 1, 2 * leaves + 1, ledger)?,
            boundaries: ledger.with_capacity(leaves + 1)?,
            closed_in: ledger.filled(NONE, unknowns)?,
        };
        let mut scratch = ledger.scope();
        let mut finished = scratch.with_capacity(leaves)?;
        let mut groups = Groups::new(lists, unknowns, ledger)?;
        while !groups.is_empty() {
            let round;
            (groups, round) = groups.merge(
                std::mem::replace(&mut grain, 1),
                &scratch,
                |members, boundary, closed| {
                    let node = match *members {
                        [only] => only,
                        _ => tree.join(members, boundary, ledger)?,
                    };
                    closed.iter().for_each(|&unknown| tree.closed_in[unknown as usize] = node);
                    finished.extend((boundary == 0).then_some(node));
                    Ok(node)
                },
            )?;
            if !go_on(round) {
                return Ok(None);
            }
        }
        // Components share nothing, so any balanced tree joins them.
        while finished.len() > 2 {
            for pair in 0..finished.len().div_ceil(2) {
                finished[pair] = match finished[2 * pair..] {
                    [only] => only,
                    _ => tree.join(&finished[2 * pair..2 * pair + 2], 0, ledger)?,
                };
            }
            finished.truncate(finished.len().div_ceil(2));
        }
        tree.join(&finished, 0, ledger)?;
        Ok(Some(tree))
    }

    fn join(&mut self, nodes: &[u32], boundary: usize, ledger: &mut Ledger) -> Result<u32, Error> {
        self.children.push_list(nodes.iter().copied(), ledger)?;
        self.boundaries.push(boundary as u32);
        Ok(self.len() as u32 - 1)
    }

    /// The number of nodes.
    pub(crate) fn len(&self) -> usize {
        self.leaves + self.children.len()
    }

    #[inline]
    pub(crate) fn children(&self, node: usize) -> &[u32] {
        node.checked_sub(self.leaves).map_or(&[], |inner| self.children.get(inner))
    }

    /// The length of the boundary of a node that is no leaf.
    pub(crate) fn boundary(&self, node: usize) -> usize {
        self.boundaries[node - self.leaves] as usize
    }

    /// Every node, right after its children's subtrees, which are in order.
    pub(crate) fn postorder(&self, ledger: &mut Ledger) -> Result<Vec<u32>, Error> {
        let (mut order, mut stack) =
            (ledger.with_capacity(self.len())?, vec![self.len() as u32 - 1]);
        while let Some(node) = stack.pop() {
            order.push(node);
            stack.extend(self.children(node as usize));
        }
        order.reverse();
        Ok(order)
    }
}
