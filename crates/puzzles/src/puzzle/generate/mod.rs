//! Solvable boards from a seed: the target, after random presses.
//!
//! Only the rules, the [`random`] numbers and canonical answers decide a board. None of those
//! depends on the machine, or on which basis or solution an elimination happens to find.

mod maker;
mod prover;
pub(super) mod random;

use std::ops::RangeInclusive;
use std::time::Duration;

use gf2::BitVec;

use self::maker::Maker;
use self::random::SplitMix64;
use super::Puzzle;
use super::bits::edit;
use crate::board::Board;
use crate::error::Error;

/// What is asked of a pack of levels. It starts from [`Puzzle::generator`].
///
/// Levels are graded by their number of presses, whatever those cost.
///
/// ```
/// use puzzles::{Board, Move, Puzzle};
///
/// let puzzle = Puzzle::grid(5, 5, Move::Plus).build()?;
/// let pack = puzzle.generator(1).presses(3..=7).unique().distinct();
/// let levels: Vec<Board> = pack.boards(10)?.collect::<Result<_, _>>()?;
/// assert_eq!(levels.len(), 10);
/// # Ok::<(), puzzles::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Generator<'a> {
    puzzle: &'a Puzzle,
    seed: u64,
    /// The fewest presses of the first level and of the last.
    presses: Option<(usize, usize)>,
    is_unique: bool,
    is_distinct: bool,
    time_limit: Option<Duration>,
}

impl<'a> Generator<'a> {
    /// Only boards whose fewest presses are proven, and rise evenly from the start of this range
    /// to its end.
    ///
    /// # Panics
    /// If the range is empty.
    pub fn presses(self, range: RangeInclusive<usize>) -> Self {
        assert!(!range.is_empty(), "a range of presses rises");
        Self { presses: Some(range.into_inner()), ..self }
    }

    /// Only boards that are proven to have a single shortest solution.
    pub fn unique(self) -> Self {
        Self { is_unique: true, ..self }
    }

    /// No board twice. Boards that differ only in ignored cells are the same.
    pub fn distinct(self) -> Self {
        Self { is_distinct: true, ..self }
    }

    /// Looks for each board for at least this long, even after the fixed budget of work is spent.
    /// That can turn an error into a board, but changes no board.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// So many boards. The same request gives the same boards on every machine.
    ///
    /// # Errors
    /// [`Error::TooManyPresses`] if a short search for the [hardest](Puzzle::hardest) board rules
    /// such boards out. An item is
    /// [`Error::BoardNotFound`] or [`Error::OutOfBoards`] if a fixed budget of work finds no board,
    /// or [`Error::Algebra`] if a proof needs more memory than there is.
    pub fn boards(
        self,
        count: usize,
    ) -> Result<impl Iterator<Item = Result<Board, Error>> + use<'a>, Error> {
        self.presses.map_or(Ok(()), |(_, last)| self.puzzle.check_presses(last))?;
        let mut maker = Maker::new(self);
        Ok((0..count).map(move |index| maker.board(self.presses_of(index, count))))
    }

    /// The fewest presses of board `index`, from 0, in a pack of `count`, if a range was given.
    pub fn presses_of(&self, index: usize, count: usize) -> Option<usize> {
        self.presses.map(|(first, last)| Self::rising(first..=last, index, count))
    }

    /// The number that board `index` of `count` gets from a range that rises evenly.
    pub fn rising(range: RangeInclusive<usize>, index: usize, count: usize) -> usize {
        let (first, last) = range.into_inner();
        let (index, count, rise) =
            (index as u128, count as u128, last.saturating_sub(first) as u128);
        let step = match count {
            ..=1 => 0,
            // Each number gets an equal run of boards or, if those are too few, the steps are equal.
            _ if count > rise => index * (rise + 1) / count,
            _ => (index * rise + (count - 1) / 2) / (count - 1),
        };
        first + step.min(rise) as usize
    }
}

impl Puzzle {
    /// Starts a request for a pack of levels. With nothing added, they are the
    /// [`random_boards`](Self::random_boards).
    pub fn generator(&self, seed: u64) -> Generator<'_> {
        let (presses, time_limit) = (None, None);
        Generator { puzzle: self, seed, presses, is_unique: false, is_distinct: false, time_limit }
    }

    /// Endless random boards, with every solvable one equally likely.
    ///
    /// A seed gives the same boards on every machine and in every release.
    pub fn random_boards(&self, seed: u64) -> impl Iterator<Item = Board> + '_ {
        let mut random = SplitMix64(seed);
        std::iter::repeat_with(move || self.board_solved_by(&self.random_presses(&mut random)))
    }

    /// Endless random boards whose fewest solution is proven to have exactly `presses` presses.
    ///
    /// A seed gives the same boards on every machine. They are not all equally likely.
    ///
    /// # Errors
    /// As for [`Generator::boards`].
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
        self.check_presses(presses)?;
        let mut maker = Maker::new(self.generator(seed));
        Ok(std::iter::repeat_with(move || maker.board(Some(presses))))
    }

    fn random_presses(&self, random: &mut SplitMix64) -> BitVec {
        let none = BitVec::zeros(self.rules.buttons.len());
        self.rules.locked.clear(edit(none, |words| words.fill_with(|| random.next())))
    }

    pub(super) fn board_solved_by(&self, presses: &BitVec) -> Board {
        let rules = &self.rules;
        rules.cells.board(rules.holes.clear(rules.target.toggle(rules.toggled_by(presses))))
    }

    /// Refuses more presses than any board needs, as far as a moment's work tells.
    fn check_presses(&self, presses: usize) -> Result<(), Error> {
        /// Up to this rank, a look at the whole game takes no time worth saving.
        const SMALL_RANK: usize = 64;
        let rank = self.rank();
        let is_few = rank > SMALL_RANK && presses <= rank / 3;
        let most = (!is_few).then(|| self.bound_below(presses)).flatten();
        most.or((presses > rank).then_some(rank))
            .map_or(Ok(()), |most| Err(Error::TooManyPresses { presses, most }))
    }
}
