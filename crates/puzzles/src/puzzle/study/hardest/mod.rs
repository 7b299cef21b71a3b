//! The hardest board, between a board that is proven to need so many presses and a bound on all.
//!
//! A button of a quiet pattern is pressed in half of a board's solutions, so a part needs at most half
//! of its buttons. The parts take turns, with twice the work in each round, and use what suits them:
//!
//! | A part with | Finds boards by | Lowers the bound by |
//! |---|---|---|
//! | a small rank | visiting them all | the same |
//! | a small nullity | a [`tabu`] search on the [`spectrum`] | a [`proof`] by branch and bound |
//! | neither | a [`climb`], which solves each board | |

mod budget;
mod climb;
mod flats;
mod proof;
mod spectrum;
mod tabu;

use gf2::{BitVec, MemoryLimit, Monitor, Search, Stop};

use self::budget::Budget;
use self::climb::Climb;
use self::proof::{Proof, Verdict};
use self::spectrum::{Classes, Play};
use super::ball::{Ball, poll};
use super::parts::{Part, Parts};
use crate::board::Board;
use crate::error::Error;
use crate::puzzle::Puzzle;
use crate::puzzle::generate::random::SplitMix64;

/// The work for each part in the first round, in nominal nanoseconds. It settles 5×5.
const FIRST_WORK: u64 = 1 << 14;
/// The most work for each part in one round: about an hour.
const LONGEST_WORK: u64 = 1 << 42;
/// Splitting a matrix of this size into parts takes up to a second.
const MOST_SPLIT_BITS: u128 = 1 << 26;

/// The hardest board that a search found, from [`Puzzle::hardest`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hardest {
    /// A solvable board.
    pub board: Board,
    /// Its fewest presses, which are proven.
    pub count: usize,
    /// No solvable board needs more presses than this.
    pub upper_bound: usize,
    /// Why the search ended before the two met.
    pub stop: Option<Stop>,
}

impl Hardest {
    /// Whether it is proven that no board is harder.
    pub fn is_optimal(&self) -> bool {
        self.count == self.upper_bound
    }
}

impl Puzzle {
    /// A board that needs the most presses, whatever those cost. The seed chooses among such boards.
    ///
    /// The search goes on until it has proven that no board is harder, which may never be. So give a
    /// game of unknown size a [`Search::time_limit`]. Its [`Progress`](gf2::Progress) has the count
    /// so far as `lower_bound`, and the upper bound as `best`.
    ///
    /// ```
    /// use puzzles::gf2::Search;
    /// use puzzles::{Move, Puzzle};
    ///
    /// let hardest = Puzzle::grid(4, 4, Move::Plus).build()?.hardest(0, &Search::new())?;
    /// assert!(hardest.count == 7 && hardest.is_optimal());
    /// # Ok::<(), puzzles::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Algebra`] if memory is too short to begin.
    pub fn hardest(&self, seed: u64, search: &Search<'_>) -> Result<Hardest, Error> {
        let mut hunt = Hunt::new(self, seed, search)?;
        let mut work = FIRST_WORK;
        while hunt.count() < hunt.upper_bound() && hunt.monitor.should_stop().is_none() {
            hunt.round(work)?;
            work = LONGEST_WORK.min(2 * work);
        }
        let (count, upper_bound) = (hunt.count(), hunt.upper_bound());
        let mut presses = hunt.lone;
        hunt.parts.iter().flat_map(|part| &part.presses).for_each(|&button| presses.flip(button));
        let stop = hunt.monitor.should_stop().filter(|_| count < upper_bound);
        Ok(Hardest { board: self.board_solved_by(&presses), count, upper_bound, stop })
    }

    /// A bound on every board's presses that is below `presses`, if a moment's work proves one. That
    /// work is counted, so the answer is the same on every machine.
    pub(crate) fn bound_below(&self, presses: usize) -> Option<usize> {
        /// The work of the last round, for all parts together.
        const MOST_WORK: u64 = 1 << 26;
        let mut hunt = Hunt::new(self, 0, &Search::new()).ok()?;
        hunt.parts.iter_mut().for_each(|part| part.climb = None);
        let mut work = FIRST_WORK;
        while hunt.count() < hunt.upper_bound().min(presses)
            && work * hunt.parts.len() as u64 <= MOST_WORK
        {
            hunt.round(work).ok()?;
            work *= 2;
        }
        Some(hunt.upper_bound()).filter(|&most| most < presses)
    }
}

struct Hunt<'a> {
    puzzle: &'a Puzzle,
    monitor: Monitor<'a>,
    limit: MemoryLimit,
    random: SplitMix64,
    /// The hardest board needs all of these buttons.
    lone: BitVec,
    parts: Vec<Standing>,
}

/// What is known of one part.
struct Standing {
    part: Part,
    /// They solve the hardest board so far, though perhaps not in its fewest presses.
    presses: Vec<usize>,
    count: usize,
    upper_bound: usize,
    classes: Option<Classes>,
    proof: Option<Proof>,
    climb: Option<Climb>,
}

impl<'a> Hunt<'a> {
    fn new(puzzle: &'a Puzzle, seed: u64, search: &Search<'a>) -> Result<Self, Error> {
        let (monitor, limit) = (Monitor::start(search), search.memory().min(puzzle.limit));
        let split = (Parts::bits(puzzle) <= MOST_SPLIT_BITS).then(|| Parts::of(puzzle).ok());
        let Parts { lone, connected } = match split.flatten() {
            Some(parts) => parts,
            None => unsplit(puzzle, limit)?,
        };
        let parts = connected.into_iter().map(|part| Standing::new(part, limit)).collect();
        Ok(Self { puzzle, monitor, limit, random: SplitMix64(seed), lone, parts })
    }

    fn count(&self) -> usize {
        self.lone.count_ones() + self.parts.iter().map(|part| part.count).sum::<usize>()
    }

    fn upper_bound(&self) -> usize {
        self.lone.count_ones() + self.parts.iter().map(|part| part.upper_bound).sum::<usize>()
    }

    fn round(&mut self, work: u64) -> Result<(), Error> {
        let (mut count, mut upper_bound) = (self.count(), self.upper_bound());
        for part in self.parts.iter_mut().filter(|part| part.count < part.upper_bound) {
            let monitor = &self.monitor;
            let poll = move || poll(monitor, count, upper_bound);
            if poll().is_some() {
                break;
            }
            (count, upper_bound) = (count - part.count, upper_bound - part.upper_bound);
            part.visit_all(Budget::new(work, &poll), self.limit, &mut self.random);
            part.search_spectrum(Budget::new(work, &poll), &mut self.random);
            if let Some(climb) = part.climb.as_mut().filter(|_| part.count < part.upper_bound) {
                let (budget, goal) = (Budget::new(work, &poll), part.upper_bound);
                climb.run(self.puzzle, &part.part, goal, budget, self.limit, &mut self.random)?;
                if climb.best.len() > part.count {
                    (part.count, part.presses) = (climb.best.len(), climb.best.clone());
                }
            }
            (count, upper_bound) = (count + part.count, upper_bound + part.upper_bound);
        }
        Ok(())
    }
}

/// All buttons of all quiet patterns as one part.
fn unsplit(puzzle: &Puzzle, limit: MemoryLimit) -> Result<Parts, Error> {
    let (len, locked) = (puzzle.rules.buttons.len(), &puzzle.rules.locked);
    let covered = puzzle.solver.quiet_patterns().fold(BitVec::zeros(len), |all, one| all | one);
    // The list, and those of the presses that a climb holds.
    limit.check(3 * (covered.count_ones() * size_of::<usize>()) as u128)?;
    let buttons = Vec::from_iter(covered.iter_ones());
    let rank = buttons.len() - puzzle.nullity();
    let connected = vec![Part { buttons, rank, signatures: None, syndromes: None }];
    Ok(Parts { lone: locked.clear(!covered), connected })
}

impl Standing {
    fn new(part: Part, limit: MemoryLimit) -> Self {
        let classes = Classes::of(&part, limit);
        let least_peak = classes.as_ref().map_or(0, Classes::least_peak);
        let upper_bound = part.rank.min((part.buttons.len() - least_peak) / 2);
        let climb = classes.is_none().then(Climb::default);
        Self { part, presses: Vec::new(), count: 0, upper_bound, classes, proof: None, climb }
    }

    /// Settles the part, if the budget pays for all of its boards and they fit in memory.
    fn visit_all(&mut self, budget: Budget<'_>, limit: MemoryLimit, random: &mut SplitMix64) {
        let Part { buttons, rank, syndromes: Some(syndromes), .. } = &self.part else { return };
        let is_affordable = budget.covers(Ball::work(*rank, buttons.len()));
        let Some(Ok(mut ball)) = is_affordable.then(|| Ball::new(syndromes, *rank, limit)) else {
            return;
        };
        while !ball.is_whole() {
            if ball.grow(&budget.poll).is_err() {
                return;
            }
        }
        let board = ball.outermost(random.next());
        let button_of =
            |bit: usize| syndromes.iter().position(|&syndrome| syndrome == 1_u32 << bit);
        let places = (0..*rank).filter(|bit| board >> bit & 1 == 1).filter_map(button_of);
        self.presses = places.map(|place| buttons[place]).collect();
        (self.count, self.upper_bound) = (ball.counts.len() - 1, ball.counts.len() - 1);
    }

    fn search_spectrum(&mut self, mut budget: Budget<'_>, random: &mut SplitMix64) {
        let Some(classes) = self.classes.as_ref().filter(|_| self.count < self.upper_bound) else {
            return;
        };
        let peak_of = |count: usize| self.part.buttons.len() - 2 * count;
        let mut offer = |count: &mut usize, play: Play, random: &mut SplitMix64| {
            if play.peak < peak_of(*count) {
                *count = (self.part.buttons.len() - play.peak) / 2;
                self.presses = classes.presses(&play, random);
            }
        };
        if let Some(play) = tabu::search(classes, peak_of(self.upper_bound), budget, random) {
            offer(&mut self.count, play, random);
        }
        if self.proof.is_none() && self.count < self.upper_bound {
            self.proof = Proof::plan(classes, budget);
        }
        while let Some(proof) = self.proof.as_mut().filter(|_| self.count < self.upper_bound) {
            match proof.resume(peak_of(self.upper_bound), &mut budget) {
                Verdict::Impossible => self.upper_bound -= 1,
                Verdict::Reached(play) => offer(&mut self.count, play, random),
                Verdict::Open => break,
            }
        }
    }
}
