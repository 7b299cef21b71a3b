//! Small games, with a board in one integer.
//!
//! Reducing a change by the buttons leaves presses and a residue, which is zero if the board is
//! solvable. Both are linear in the change, so they are looked up a few cells at a time and added.

use std::ops::BitXor;

use gf2::{Backend, BitVec};

use super::{PressesOrWitness, Solver};
use crate::error::Error;
use crate::puzzle::bits::edit;
use crate::puzzle::gray;
use crate::puzzle::rules::Rules;

/// The most cells, and the most buttons.
pub(super) const CAPACITY: usize = u128::BITS as usize;

/// The cells in one look-up. With four, the largest tables take half of a 32 KiB cache.
const GROUP: usize = 4;

/// Up to this nullity, walking through every solution is faster than setting up a search.
const WALKED_NULLITY: usize = 12;

/// Presses, and the cells that are left to change after them.
#[derive(Clone, Copy, Default)]
struct Play {
    presses: u128,
    residue: u128,
}

impl BitXor for Play {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        Self { presses: self.presses ^ other.presses, residue: self.residue ^ other.residue }
    }
}

impl Play {
    /// One step of Gaussian elimination for each pivot, on its lowest cell. The pivots are in echelon
    /// form: none has the lowest cell of an earlier one.
    fn reduce(self, pivots: &[Self]) -> Self {
        let shares_lowest =
            |play: Self, pivot: Self| play.residue >> pivot.residue.trailing_zeros() & 1 == 1;
        pivots
            .iter()
            .fold(self, |play, &pivot| if shares_lowest(play, pivot) { play ^ pivot } else { play })
    }
}

pub(super) struct Table {
    ncells: usize,
    nbuttons: usize,
    /// For each group of cells, the reduced play of each change within it.
    groups: Vec<[Play; 1 << GROUP]>,
    quiet: Vec<[u64; 2]>,
}

impl Table {
    pub(super) fn new(rules: &Rules) -> Self {
        let (ncells, nbuttons) = (rules.cells.len(), rules.buttons.len());
        let (mut pivots, mut quiet) = (Vec::new(), Vec::new());
        for button in (0..nbuttons).filter(|&button| !rules.locked.contains(button)) {
            let presses = 1 << button;
            let toggled = rules.ignored.clear(rules.toggled_by(&unpack(halves(presses), nbuttons)));
            match (Play { presses, residue: pack(&toggled) }).reduce(&pivots) {
                Play { presses, residue: 0 } => quiet.push(halves(presses)),
                pivot => pivots.push(pivot),
            }
        }
        let mut groups = vec![[Play::default(); 1 << GROUP]; ncells.div_ceil(GROUP)];
        for cell in (0..ncells).filter(|&cell| !rules.ignored.contains(cell)) {
            let play = Play { presses: 0, residue: 1 << cell }.reduce(&pivots);
            for (change, sum) in groups[cell / GROUP].iter_mut().enumerate() {
                if change >> (cell % GROUP) & 1 == 1 {
                    *sum = *sum ^ play;
                }
            }
        }
        Self { ncells, nbuttons, groups, quiet }
    }

    /// The cells whose changes add up to one entry of the residue. No press alters that sum.
    fn witness(&self, entry: u32) -> BitVec {
        let residue = |cell: usize| self.groups[cell / GROUP][1 << (cell % GROUP)].residue;
        BitVec::from_fn(self.ncells, |cell| residue(cell) >> entry & 1 == 1)
    }
}

#[inline]
fn pack(vector: &BitVec) -> u128 {
    vector.as_words().iter().rev().fold(0, |high, &word| high << 64 | u128::from(word))
}

#[inline]
fn halves(bits: u128) -> [u64; 2] {
    [bits as u64, (bits >> 64) as u64]
}

#[inline]
fn unpack(halves: [u64; 2], len: usize) -> BitVec {
    let words = halves[..len.div_ceil(64)].to_vec();
    BitVec::from_words(len, words).expect("the words were cut to this length")
}

impl Solver for Table {
    fn nullity(&self) -> usize {
        self.quiet.len()
    }

    fn solve(&self, change: &BitVec) -> Result<PressesOrWitness, Error> {
        let (mut play, mut rest) = (Play::default(), pack(change));
        for group in &self.groups {
            play = play ^ group[rest as usize % group.len()];
            rest >>= GROUP;
        }
        Ok(match play.residue {
            0 => Ok(unpack(halves(play.presses), self.nbuttons)),
            residue => Err(self.witness(residue.trailing_zeros())),
        })
    }

    fn quiet_patterns(&self) -> Box<dyn Iterator<Item = BitVec> + Send + '_> {
        Box::new(self.quiet.iter().map(|&presses| unpack(presses, self.nbuttons)))
    }

    fn lighten(&self, presses: &mut BitVec) -> bool {
        if self.quiet.len() > WALKED_NULLITY {
            return false;
        }
        let start = halves(pack(presses));
        let best = Backend::current().run(
            #[inline(always)]
            || gray::lightest_sum(start, &self.quiet),
        );
        *presses = edit(std::mem::take(presses), |words| {
            words.iter_mut().zip(best).for_each(|(old, new)| *old = new);
        });
        true
    }
}
