//! Splitting generators into groups that share no position, each a problem of its own.
//!
//! On a reduced basis this finds the finest split there is; on any other, a coarser one.

use super::selection::Selection;
use crate::bits::matrix::BitMatrix;
use crate::bits::slice::BitSlice;
use crate::kernel::words::ones_of;
use crate::search::best::Stop;
use crate::search::runtime::run::{Meter, filled};
use crate::search::runtime::work::{Work, pass};

/// The words of each row that are looked at together: one cache line.
const STRIP_WORDS: usize = 8;
/// Looking at one row's share of a strip.
const VISIT: Work = 20.0;

/// The non-zero rows, grouped by chains of shared positions.
pub(crate) fn components<'m>(
    rows: &'m BitMatrix,
    meter: &mut Meter,
) -> Result<Vec<Vec<BitSlice<'m>>>, Stop> {
    let mut forest = Forest::new(rows.nrows());
    for start in (0..rows.stride()).step_by(STRIP_WORDS) {
        if forest.trees == 1 {
            break;
        }
        join_overlapping(rows, start, &mut forest, meter)?;
    }
    let mut groups = vec![Vec::new(); rows.nrows()];
    for (index, row) in rows.rows().enumerate().filter(|(_, row)| !row.is_zero()) {
        groups[forest.root(index)].push(row);
    }
    groups.retain(|group| !group.is_empty());
    Ok(groups)
}

/// Joins the rows that overlap in the strip from word `start` on.
fn join_overlapping(
    rows: &BitMatrix,
    start: usize,
    forest: &mut Forest,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let (mut covered, mut first_row) = ([0; STRIP_WORDS], [[0; 64]; STRIP_WORDS]);
    for (index, row) in rows.rows().enumerate() {
        for (at, &word) in row.as_words()[start..].iter().take(STRIP_WORDS).enumerate() {
            let mut shared = word & covered[at];
            while shared != 0 {
                let other = first_row[at][shared.trailing_zeros() as usize];
                forest.join(index, other);
                shared &= !rows.row(other).as_words()[start + at];
            }
            ones_of(word & !covered[at]).for_each(|bit| first_row[at][bit] = index);
            covered[at] |= word;
        }
        meter.spend(VISIT)?;
    }
    Ok(())
}

/// The positions at which any of these rows, of which there is at least one, has a one.
pub(crate) fn support(rows: &[BitSlice], meter: &mut Meter) -> Result<Selection, Stop> {
    let mut mask = filled(0, rows[0].as_words().len())?;
    for row in rows {
        mask.iter_mut().zip(row.as_words()).for_each(|(any, word)| *any |= word);
        meter.spend(2.0 * pass(mask.len()))?;
    }
    Selection::of(&mask)
}

/// Disjoint sets, each with its least member as its root.
pub(crate) struct Forest {
    parents: Vec<usize>,
    trees: usize,
}

impl Forest {
    pub(crate) fn new(count: usize) -> Self {
        Self { parents: (0..count).collect(), trees: count }
    }

    pub(crate) fn root(&mut self, mut node: usize) -> usize {
        while self.parents[node] != node {
            self.parents[node] = self.parents[self.parents[node]];
            node = self.parents[node];
        }
        node
    }

    pub(crate) fn join(&mut self, left: usize, right: usize) {
        let (left, right) = (self.root(left), self.root(right));
        self.parents[left.max(right)] = left.min(right);
        self.trees -= usize::from(left != right);
    }
}
