//! From a tree of merges to fronts, and what those will cost.
//!
//! Most nodes are too small to be worth a matrix of their own. A node is *amalgamated* with its
//! parent wherever one front is estimated to be quicker than two.

use crate::error::Error;
use crate::memory::{Ledger, matrix_bytes};
use crate::sparse::cost;
use crate::sparse::lists::{Lists, NONE};
use crate::sparse::ordering::Tree;

/// The fronts, each right after its children's subtrees.
pub(in crate::sparse) struct Layout {
    /// For each front: its children, the equations that enter there, and the unknowns that it closes.
    pub(super) children: Lists,
    pub(super) equations: Lists,
    pub(super) closed: Lists,
    /// The estimated nanoseconds and bytes.
    pub(in crate::sparse) cost: f64,
    pub(in crate::sparse) bytes: u128,
}

/// The size of a front, if every closed unknown finds a pivot that can.
#[derive(Clone, Copy)]
struct Size {
    rows: u32,
    closed: u32,
    boundary: u32,
}

impl Size {
    /// The rows that go on to the parent.
    fn passed(self) -> u32 {
        self.rows.saturating_sub(self.closed).min(self.boundary)
    }

    fn columns(self) -> usize {
        self.closed as usize + self.boundary as usize
    }

    fn cost(self) -> f64 {
        cost::front(self.rows as usize, self.columns())
    }

    fn with(self, child: Self) -> Self {
        let rows = self.rows - child.passed() + child.rows;
        Self { rows, closed: self.closed + child.closed, ..self }
    }
}

impl Layout {
    pub(in crate::sparse) fn new(tree: &Tree, ledger: &mut Ledger) -> Result<Self, Error> {
        let scratch = &mut ledger.scope();
        let (sizes, is_front) = amalgamate(tree, scratch)?;
        let count = is_front.iter().filter(|&&is_front| is_front).count();
        let (mut cost, mut bytes) = (0.0, 0);

        // Numbering fronts downwards from the root, depth first, leaves them in postorder.
        let mut front_of = scratch.filled(NONE, tree.len())?;
        let mut parents = scratch.filled(NONE, count)?;
        let (mut stack, mut numbered) = (vec![(tree.len() - 1, NONE)], count);
        let mut inside = Vec::new();
        while let Some((top, parent)) = stack.pop() {
            numbered -= 1;
            parents[numbered] = parent;
            let size = sizes[top - tree.leaves];
            cost += size.cost();
            bytes += front_bytes(size.rows as usize, size.columns());
            inside.push(top);
            while let Some(node) = inside.pop() {
                front_of[node] = numbered as u32;
                for child in tree.children(node).iter().map(|&child| child as usize) {
                    match is_front[child] {
                        true => scratch.push(&mut stack, (child, numbered as u32))?,
                        false => scratch.push(&mut inside, child)?,
                    }
                }
            }
        }
        let closing = |unknown: usize| front_of[tree.closed_in[unknown] as usize];
        Ok(Self {
            children: Lists::grouped(count, count - 1, |front| parents[front], ledger)?,
            equations: Lists::grouped(count, tree.leaves, |leaf| front_of[leaf], ledger)?,
            closed: Lists::grouped(count, tree.closed_in.len(), closing, ledger)?,
            cost,
            bytes,
        })
    }
}

/// The size of the front below each node that is no leaf, and which nodes keep theirs.
fn amalgamate(tree: &Tree, ledger: &mut Ledger) -> Result<(Vec<Size>, Vec<bool>), Error> {
    let mut closed: Vec<u32> = ledger.zeroed(tree.len())?;
    tree.closed_in.iter().for_each(|&node| closed[node as usize] += 1);
    let mut sizes: Vec<Size> = ledger.with_capacity(tree.len() - tree.leaves)?;
    let mut is_front: Vec<bool> = ledger.zeroed(tree.len())?;
    for node in tree.leaves..tree.len() {
        let mut size = Size { rows: 0, closed: closed[node], boundary: tree.boundary(node) as u32 };
        let children = tree.children(node).iter().map(|&child| child as usize);
        for child in children.clone() {
            match child.checked_sub(tree.leaves) {
                Some(inner) => size.rows += sizes[inner].passed(),
                None => (size.rows, size.closed) = (size.rows + 1, size.closed + closed[child]),
            }
        }
        for child in children.filter(|&child| child >= tree.leaves) {
            let below = sizes[child - tree.leaves];
            is_front[child] = size.with(below).cost() > size.cost() + below.cost();
            if !is_front[child] {
                size = size.with(below);
            }
        }
        sizes.push(size);
    }
    is_front[tree.len() - 1] = true;
    Ok((sizes, is_front))
}

/// The bytes that a factored front keeps, with its tables of pivots and its share of a solution.
pub(super) fn front_bytes(nrows: usize, ncols: usize) -> u128 {
    const FRONT: u128 = 512;
    const PIVOT: u128 = 36;
    matrix_bytes(nrows + 2, ncols) + FRONT + PIVOT * nrows.min(ncols) as u128
}
