//! A game whose cells have any number of states, as a linear system modulo that number.
//!
//! There is an unknown for each button and an equation for each cell that matters. A locked button
//! has an equation of its own, which holds it at 0.

mod generate;

use std::sync::OnceLock;

use gf2::{Best, BitVec, MemoryLimit, Monitor, Proof, Search};
use zmod::{Equations, Solution, System};

use super::Puzzle;
use super::outcome::Outcome;
use super::rules::Rules;
use super::rules::wiring::Wiring;
use super::spec::{Spec, Target};
use crate::digits::Digits;
use crate::error::{Error, invalid_spec};

/// What is held for each cell beside the system: its place in a list, and a few boards.
const CELL_BYTES: u128 = 16;

/// A game in which a press adds 1 to each cell that it reaches, and the last state comes round to 0.
///
/// ```
/// use puzzles::gf2::{MemoryLimit, Search};
/// use puzzles::{Digits, Spec, Target};
///
/// // Four dials of three states, which turn their neighbours and must all end the same.
/// let spec = Spec { states: 3, target: Target::Same, ..Spec::new("1x4".parse()?) };
/// let dials = spec.build_dials(MemoryLimit::UNLIMITED)?;
/// let board = Digits::new(spec.size, vec![0, 0, 2, 2])?;
/// let best = dials.fewest_presses(&board, &Search::new())?.solved().unwrap();
/// assert_eq!(best.value().to_string(), "0001");
/// # Ok::<(), puzzles::Error>(())
/// ```
pub struct Dials {
    rules: Rules,
    states: u8,
    /// The state that each cell is to reach, or `None` if any one state will do.
    target: Option<Vec<u8>>,
    /// The cells that matter, in the order of their equations.
    lights: Vec<usize>,
    nequations: usize,
    system: System,
    solution_count: OnceLock<String>,
    /// The game with every light to end dark, if it has two states and either will do.
    two_states: Option<Puzzle>,
}

impl Spec {
    /// Factors the game for its number of [`states`](Self::states), within `limit`.
    ///
    /// # Errors
    /// As for [`build`](Self::build). Costs are refused.
    pub fn build_dials(&self, limit: MemoryLimit) -> Result<Dials, Error> {
        let (size, states) = (self.size, self.states);
        if !(2..=Digits::MOST_STATES).contains(&states) {
            return Err(invalid_spec(format!("a cell has from 2 to 36 states, not {states}")));
        }
        if self.costs.is_some() {
            return Err(invalid_spec("costs go only with two states and a fixed target"));
        }
        let held = (size.nrows as u128 * size.ncols as u128).saturating_mul(CELL_BYTES);
        limit.check(held)?;
        let (rules, limit) = (self.rules(limit)?, limit.beside(held));
        let target = match &self.target {
            Target::Same => None,
            &Target::All(state) if state >= states => {
                let last = states - 1;
                return Err(invalid_spec(format!(
                    "the target is {state}, past the last state, {last}"
                )));
            }
            &Target::All(state) => Some(vec![state; size.len()]),
            Target::States { digits, .. } => Some(digits.check(size, states)?.to_vec()),
            _ => Some((0..size.len()).map(|cell| rules.target.contains(cell).into()).collect()),
        };
        let mut lights = Vec::with_capacity(size.len());
        lights.extend((0..size.len()).filter(|&cell| !rules.ignored.contains(cell)));
        let system = equations(&rules, &lights, states, target.is_none(), limit)?.factor()?;
        let nequations = lights.len() + rules.wiring.auxiliaries(size) + rules.locked.count();
        let solution_count = OnceLock::new();
        let to_dark = || Self { target: Target::Off, ..self.clone() }.build(limit);
        let two_states = (states == 2 && target.is_none()).then(to_dark).transpose()?;
        Ok(Dials { rules, states, target, lights, nequations, system, solution_count, two_states })
    }
}

fn equations(
    Rules { cells, buttons, wiring, locked, .. }: &Rules,
    lights: &[usize],
    states: u8,
    is_target_open: bool,
    limit: MemoryLimit,
) -> Result<Equations, Error> {
    let (mut equations, minus) = (Equations::new(states, buttons.len(), limit), states - 1);
    // For the move `lines`: the presses in each row and in each column.
    let sums: Vec<_> = (0..wiring.auxiliaries(*cells)).map(|_| equations.auxiliary()).collect();
    let end_state = (is_target_open && !lights.is_empty()).then(|| (equations.auxiliary(), minus));
    for &cell in lights {
        // A cell's own press is in both of its sums, and has to count once.
        let factor = |unknown| if !sums.is_empty() && unknown == cell { minus } else { 1 };
        let terms = wiring.cell_equation(cell, *cells).into_iter().map(|it| (it, factor(it)));
        equations.push(terms.chain(end_state))?;
    }
    for (index, &sum) in sums.iter().enumerate() {
        let unknowns = Wiring::auxiliary_equation(index, *cells).into_iter();
        equations.push(unknowns.map(|it| (it, if it == sum { minus } else { 1 })))?;
    }
    locked.iter().try_for_each(|button| equations.push([(button, 1)]))?;
    Ok(equations)
}

impl Dials {
    /// Any presses that reach the target, or a witness.
    ///
    /// # Errors
    /// If the board has another size, or a state that the game has not.
    pub fn solve(&self, board: &Digits) -> Result<Outcome<Digits, Digits>, Error> {
        Ok(self.solve_for(&self.change(board)?).map(|presses| self.presses(presses)))
    }

    /// The presses with the least sum; of several, the first in reading order.
    ///
    /// Of `search` this honours the time, the memory, cancelling and progress.
    ///
    /// # Errors
    /// As for [`solve`](Self::solve).
    pub fn fewest_presses(
        &self,
        board: &Digits,
        search: &Search<'_>,
    ) -> Result<Outcome<Best<Digits>, Digits>, Error> {
        let change = self.change(board)?;
        if let Some(puzzle) = &self.two_states
            && let Some(best) = self.fewest_to_either(puzzle, board, search)?
        {
            return Ok(Outcome::Solved(best));
        }
        let lightest = |any| self.system.lightest(any, self.counting_bound(&change), search);
        Ok(self.solve_for(&change).map(|any| lightest(any).map(|presses| self.presses(presses))))
    }

    /// The better of the ways to all dark and to all lit, by `gf2`'s search, which reaches much further.
    fn fewest_to_either(
        &self,
        puzzle: &Puzzle,
        board: &Digits,
        search: &Search<'_>,
    ) -> Result<Option<Best<Digits>>, Error> {
        let (size, mut ways) = (board.size(), Vec::new());
        // Both run on one clock, and the first leaves half of the time to the second.
        let monitor = Monitor::start(search);
        let (whole, left) = (monitor.resume(), monitor.time_to_deadline());
        let half = left.map_or(whole, |left| whole.time_limit(monitor.elapsed() + left / 2));
        for (end, search) in [(0, &half), (1, &whole)] {
            let is_wrong = |cell| board.cells()[cell] != end && !self.rules.holes.contains(cell);
            let wrong = size.board(BitVec::from_fn(size.len(), is_wrong));
            let best = puzzle.fewest_presses(&wrong, search)?.solved();
            ways.extend(best.map(|best| best.map(|presses| Digits::from(&presses))));
        }
        ways.sort_by(|a, b| (a.weight(), a.value().cells()).cmp(&(b.weight(), b.value().cells())));
        let is_settled = ways.iter().all(|way| way.proof() == Proof::Canonical);
        let mut ways = ways.into_iter();
        Ok(if is_settled { ways.next() } else { ways.reduce(Best::lesser) })
    }

    /// The board after these presses. Holes become 0, and a locked button is pressed like any other.
    ///
    /// # Errors
    /// As for [`solve`](Self::solve), for either grid.
    pub fn play(&self, board: &Digits, presses: &Digits) -> Result<Digits, Error> {
        let Rules { cells: size, buttons, wiring, holes, .. } = &self.rules;
        let presses = presses.check(*buttons, self.states)?;
        let after = |(cell, &state): (usize, &u8)| {
            let added = wiring.buttons_toggling(cell, *size).into_iter().map(|it| presses[it]);
            let state = added.fold(state, |state, times| (state + times) % self.states);
            if holes.contains(cell) { 0 } else { state }
        };
        let cells = board.check(*size, self.states)?.iter().enumerate().map(after).collect();
        Ok(Digits { size: *size, cells })
    }

    /// How many solutions each solvable board has, in decimal.
    pub fn solution_count(&self) -> &str {
        self.solution_count.get_or_init(|| self.system.solution_count())
    }

    /// One in how many boards is solvable, in decimal.
    pub fn solvable_one_in(&self) -> String {
        self.system.solvable_one_in()
    }

    /// Presses that leave a solved board solved, and whose multiples add up to all others that do.
    pub fn quiet_patterns(&self) -> impl Iterator<Item = Digits> {
        self.system.null_space().map(|(presses, _)| self.presses(presses))
    }

    fn presses(&self, cells: Vec<u8>) -> Digits {
        Digits { size: self.rules.buttons, cells }
    }

    /// The right-hand sides: how far each cell has to turn.
    fn change(&self, board: &Digits) -> Result<Vec<u8>, Error> {
        let cells = board.check(self.rules.cells, self.states)?;
        let mut change = vec![0; self.nequations];
        for (turns, &cell) in change.iter_mut().zip(&self.lights) {
            let goal = self.target.as_ref().map_or(0, |target| target[cell]);
            *turns = (goal + self.states - cells[cell]) % self.states;
        }
        Ok(change)
    }

    fn solve_for(&self, change: &[u8]) -> Outcome<Vec<u8>, Digits> {
        match self.system.solve(change) {
            Solution::Found(presses) => Outcome::Solved(presses),
            Solution::Witness(weights) => {
                let (size, mut cells) = (self.rules.cells, vec![0; self.rules.cells.len()]);
                self.lights.iter().zip(weights).for_each(|(&cell, weight)| cells[cell] = weight);
                Outcome::Unsolvable { witness: Digits { size, cells } }
            }
        }
    }

    /// A press turns only so many cells, and each of them by one step.
    fn counting_bound(&self, change: &[u8]) -> u64 {
        let reach = self.rules.wiring.reach(self.rules.cells).max(1) as u64;
        let bound = |end_state: u8| {
            let turns = change[..self.lights.len()].iter();
            let turns = turns.map(|&turns| u64::from((turns + end_state) % self.states));
            turns.clone().sum::<u64>().div_ceil(reach).max(turns.max().unwrap_or(0))
        };
        (0..if self.target.is_some() { 1 } else { self.states }).map(bound).min().unwrap_or(0)
    }
}
