//! Substitution through the fronts: the right-hand side goes up the tree, and the unknowns come down.

use super::Fronts;
use crate::bits::{BitSlice, BitVec};
use crate::sparse::lists::NONE;

impl Fronts {
    /// Adds this part of a solution to `x`, or gives the rows that add up to `0 = 1`.
    pub(in crate::sparse) fn solve(&self, b: BitSlice<'_>, x: &mut BitVec) -> Result<(), Vec<u32>> {
        let mut reduced: Vec<BitVec> = Vec::with_capacity(self.fronts.len());
        for (index, front) in self.fronts.iter().enumerate() {
            let (mut entries, mut start) = (BitVec::zeros(front.factors.nrows()), 0);
            for child in self.children_of(index) {
                let passed = self.fronts[child].passed();
                entries.add_range(start, &reduced[child], passed.clone());
                start += passed.len();
            }
            for (at, &row) in (start..).zip(self.rows.get(index)) {
                entries.set(at, row != NONE && b.get(row as usize));
            }
            reduced.push(front.factors.reduce(entries).map_err(|rows| self.witness(index, rows))?);
        }
        let root = self.fronts.len() - 1;
        let unknowns = BitVec::zeros(self.fronts[root].factors.ncols());
        self.descend(root, unknowns, Some(&reduced), &mut |col| x.flip(col as usize));
        Ok(())
    }

    /// A basis of the null space, as the columns of each vector's ones, in no order.
    ///
    /// Each has one free unknown, and is zero outside the subtree that closes it. A subtree whose
    /// boundary is zero is never entered, so a local pattern costs little.
    pub(in crate::sparse) fn null_supports(&self) -> impl Iterator<Item = Vec<u32>> + '_ {
        self.fronts.iter().enumerate().flat_map(move |(index, front)| {
            let closed = self.columns.get(index).len();
            front.factors.free_columns().take(closed - front.settled).map(move |free| {
                let unknowns = BitVec::from_indices(front.factors.ncols(), [free]);
                let mut ones = Vec::new();
                self.descend(index, unknowns, None, &mut |col| ones.push(col));
                ones
            })
        })
    }

    fn children_of(&self, index: usize) -> impl Iterator<Item = usize> + '_ {
        self.children.get(index).iter().map(|&child| child as usize)
    }

    /// Settles a subtree, given the boundary and the free unknowns of its top front, and shows
    /// `on_one` each column that is 1. Without the `reduced` right-hand sides, those are zero.
    fn descend(
        &self,
        top: usize,
        unknowns: BitVec,
        reduced: Option<&[BitVec]>,
        on_one: &mut impl FnMut(u32),
    ) {
        let mut stack = vec![(top, unknowns)];
        while let Some((index, mut unknowns)) = stack.pop() {
            let columns = self.columns.get(index);
            let y = reduced.map_or(&[][..], |reduced| reduced[index].as_words());
            self.fronts[index].factors.substitute_back(y, columns.len(), &mut unknowns);
            let ones = unknowns.iter_ones().map_while(|place| columns.get(place).copied());
            ones.filter(|&col| col != NONE).for_each(&mut *on_one);
            for child in self.children_of(index) {
                let (front, known) = (&self.fronts[child], unknowns.as_words());
                let mask = front.boundary.as_words();
                if reduced.is_some() || mask.iter().zip(known).any(|(mask, word)| mask & word != 0)
                {
                    let mut inner = BitVec::zeros(self.columns.get(child).len());
                    inner.extend(front.boundary.iter_ones().map(|place| unknowns.get(place)));
                    stack.push((child, inner));
                }
            }
        }
    }

    /// The rows of the matrix that add up to these rows of a front.
    fn witness(&self, top: usize, rows: BitVec) -> Vec<u32> {
        let (mut stack, mut witness) = (vec![(top, rows)], Vec::new());
        while let Some((index, rows)) = stack.pop() {
            let mut start = 0;
            for child in self.children_of(index) {
                let front = &self.fronts[child];
                let (passed, mut echelon) = (front.passed(), BitVec::zeros(front.factors.rank()));
                echelon.add_range(passed.start, &rows, start..start + passed.len());
                start += passed.len();
                if !echelon.is_zero() {
                    stack.push((child, front.factors.trace(echelon.into_words(), None)));
                }
            }
            let own = (start..).zip(self.rows.get(index));
            witness
                .extend(own.filter(|&(at, &row)| row != NONE && rows.get(at)).map(|(_, row)| row));
        }
        witness
    }
}
