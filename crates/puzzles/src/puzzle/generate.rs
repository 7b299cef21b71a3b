//! Solvable boards from a seed: the target, after random presses.
//!
//! Only the rules, the generator below and canonical answers decide a board. None of those depends
//! on the machine, or on which basis or solution an elimination happens to find.

use std::convert::Infallible;

use gf2::{BitMatrix, BitVec, Coset};

use super::Puzzle;
use super::bits::edit;
use crate::board::Board;
use crate::error::Error;

/// The work for one board, in units of about a nanosecond.
const BUDGET: u64 = 1 << 29;

/// The attempts that are made whatever they cost. With few presses, the first nearly always works.
const FEWEST_ATTEMPTS: u64 = 3;

/// The hill climb accepts one in so many losses of a press, to escape a local maximum. Any value
/// from 4 to 64 found the hardest 5×5, 9×9 and 11×11 boards about equally fast.
const DESCEND_ONE_IN: usize = 16;

impl Puzzle {
    /// Endless random boards, with every solvable one equally likely.
    ///
    /// A seed gives the same boards on every machine and in every release.
    pub fn random_boards(&self, seed: u64) -> impl Iterator<Item = Board> + '_ {
        let mut random = SplitMix64(seed);
        std::iter::repeat_with(move || {
            let none = BitVec::zeros(self.rules.buttons.len());
            let presses = edit(none, |words| words.fill_with(|| random.next()));
            self.board_solved_by(&self.rules.locked.clear(presses))
        })
    }

    /// Endless random boards whose fewest solution is proven to have exactly `presses` presses.
    ///
    /// A seed gives the same boards on every machine. They are not all equally likely.
    ///
    /// # Errors
    /// [`Error::TooManyPresses`] if counting rules such boards out, or [`Error::Algebra`] if the
    /// quiet patterns do not fit in memory. An item is [`Error::BoardNotFound`] if a fixed budget
    /// of work finds no board.
    ///
    /// ```
    /// use puzzles::{Move, Puzzle};
    ///
    /// let puzzle = Puzzle::grid(5, 5, Move::Plus).build()?;
    /// let hardest: Result<Vec<_>, _> = puzzle.boards_needing(15, 1)?.take(10).collect();
    /// assert_eq!(hardest?.len(), 10);
    /// assert!(puzzle.boards_needing(16, 1).is_err());
    /// # Ok::<(), puzzles::Error>(())
    /// ```
    pub fn boards_needing(
        &self,
        presses: usize,
        seed: u64,
    ) -> Result<impl Iterator<Item = Result<Board, Error>> + '_, Error> {
        self.ensure_room_for(self.nullity(), self.limit)?;
        let Ok(basis) = self.quiet_basis(|| None::<Infallible>)?;
        let most = self.most_presses(&basis);
        if presses > most {
            return Err(Error::TooManyPresses { presses, most });
        }
        let mut random = SplitMix64(seed);
        Ok(std::iter::repeat_with(move || {
            Ok(self.board_solved_by(&self.climb(presses, &basis, &mut random)?))
        }))
    }

    fn board_solved_by(&self, presses: &BitVec) -> Board {
        let rules = &self.rules;
        rules.cells.board(rules.holes.clear(rules.target.toggle(rules.toggled_by(presses))))
    }

    /// No board needs more: a button of a quiet pattern is pressed in just half of the solutions.
    fn most_presses(&self, basis: &BitMatrix) -> usize {
        let none = BitVec::zeros(basis.ncols());
        let in_patterns = basis.rows().fold(none, |union, pattern| union | pattern).count_ones();
        self.rank().min(self.nbuttons() - in_patterns.div_ceil(2))
    }

    /// Hill climbing: adds random presses and minimises again, until `goal` presses remain.
    fn climb(
        &self,
        goal: usize,
        basis: &BitMatrix,
        random: &mut SplitMix64,
    ) -> Result<BitVec, Error> {
        let not_found = Error::BoardNotFound { presses: goal };
        let (mut current, mut weight) = (BitVec::zeros(basis.ncols()), 0);
        for attempt in 0..self.attempts() {
            let missing = goal - weight;
            // Adding all missing presses at once usually works, but near the maximum only one does.
            let stride = if attempt % 4 == 0 { missing } else { 1 };
            let mut candidate = self.with_more_presses(current.clone(), stride, random);
            if !self.settle(&mut candidate) {
                let lightest = Coset::new(candidate, basis.clone())?.lightest();
                candidate = lightest.map_err(|_| not_found.clone())?;
            }
            let reached = candidate.count_ones();
            if reached == goal {
                return Ok(candidate);
            }
            if reached >= weight || (reached + 1 == weight && random.below(DESCEND_ONE_IN) == 0) {
                (current, weight) = (candidate, reached);
            }
        }
        Err(not_found)
    }

    /// How many searches the budget pays for: each reads the patterns and weighs all their sums.
    fn attempts(&self) -> u64 {
        let (nullity, len) = (self.nullity() as u64, self.rules.buttons.len() as u64);
        let cost = (1 << nullity.min(62)) + 16 * (nullity + 1).saturating_mul(len + 1).min(BUDGET);
        (BUDGET / cost).max(FEWEST_ATTEMPTS)
    }

    fn with_more_presses(
        &self,
        mut presses: BitVec,
        count: usize,
        random: &mut SplitMix64,
    ) -> BitVec {
        let mut added = 0;
        while added < count {
            let button = random.below(presses.len());
            if !presses.get(button) && !self.rules.locked.contains(button) {
                presses.flip(button);
                added += 1;
            }
        }
        presses
    }
}

/// Steele, Lea and Flood's generator. Seeds are promised to last, so it is no dependency's.
struct SplitMix64(u64);

impl SplitMix64 {
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.next()) * bound as u128) >> 64) as usize
    }
}
