//! The order of peeling: which unknowns stay symbols, and which equation settles each other one.
//!
//! Only the pattern of the ones matters here, and the time is linear in their number.

use super::budget::Budget;
use super::lists::Lists;
use crate::error::Error;

/// Every unknown and every equation, once each.
pub(super) struct Order {
    pub(super) symbols: Vec<u32>,
    /// An equation and the unknown it settles. Its other unknowns are symbols or settled earlier.
    pub(super) pivots: Vec<(u32, u32)>,
    /// The equations that settle nothing.
    pub(super) checks: Vec<u32>,
}

impl Order {
    /// The order that peels nothing, so that the core is the whole system.
    pub(super) fn unpeeled(
        equations: &Lists,
        unknowns: usize,
        budget: &mut Budget,
    ) -> Result<Self, Error> {
        let symbols = budget.collect(0..unknowns as u32)?;
        Ok(Self { symbols, pivots: Vec::new(), checks: budget.collect(0..equations.len() as u32)? })
    }

    /// Peels a system in which every equation has an unknown, and every unknown an equation.
    pub(super) fn peeled(
        equations: &Lists,
        unknowns: usize,
        budget: &mut Budget,
    ) -> Result<Self, Error> {
        let pivots = budget.with_capacity(unknowns.min(equations.len()))?;
        let mut order = Self { symbols: Vec::new(), pivots, checks: Vec::new() };
        let scratch = &mut budget.clone();
        let mut front = Front::new(equations, unknowns, scratch)?;
        let mut waiting = Waiting::new(equations, scratch)?;
        // The equations touched by the unknowns up to here have been filed again.
        let (mut filed_symbols, mut filed_pivots) = (0, 0);
        loop {
            while let Some((equation, unknown)) = front.pop() {
                match unknown {
                    Some(unknown) => order.pivots.push((equation, unknown)),
                    None => scratch.push(&mut order.checks, equation)?,
                }
            }
            if front.taken == equations.len() {
                break;
            }
            let settled = order.pivots[filed_pivots..].iter().map(|(_, unknown)| unknown);
            for &unknown in order.symbols[filed_symbols..].iter().chain(settled) {
                for &equation in front.uses.get(unknown as usize) {
                    waiting.file(equation, front.open[equation as usize].count, scratch)?;
                }
            }
            (filed_symbols, filed_pivots) = (order.symbols.len(), order.pivots.len());
            let shortest = equations.get(waiting.shortest(&front.open) as usize);
            front.restart(shortest, |symbol| scratch.push(&mut order.symbols, symbol))?;
        }
        budget.spend(4 * (order.symbols.capacity() + order.checks.capacity()) as u128)?;
        Ok(order)
    }
}

/// An equation's open unknowns: those that are neither symbols nor settled.
#[derive(Clone, Copy)]
struct Open {
    count: u32,
    /// The XOR of their indices, which names the last one without a search.
    mixed: u32,
}

/// The equations with at most one open unknown.
///
/// They are taken first in, first out, so they advance across the system as a front that stays in
/// cache. Every equation passes through once.
struct Front {
    /// For each unknown, the equations that have it.
    uses: Lists,
    is_closed: Vec<bool>,
    open: Vec<Open>,
    /// `queue[taken..joined]` is the front.
    queue: Vec<u32>,
    taken: usize,
    joined: usize,
}

impl Front {
    fn new(equations: &Lists, unknowns: usize, budget: &mut Budget) -> Result<Self, Error> {
        let all_open = |members: &[u32]| Open {
            count: members.len() as u32,
            mixed: members.iter().fold(0, |mixed, unknown| mixed ^ unknown),
        };
        let mut front = Self {
            uses: equations.transpose(unknowns, budget)?,
            is_closed: budget.zeroed(unknowns)?,
            open: budget.collect(equations.iter().map(all_open))?,
            queue: budget.zeroed(equations.len() + 1)?,
            taken: 0,
            joined: 0,
        };
        for (equation, _) in front.open.iter().enumerate().filter(|(_, open)| open.count == 1) {
            front.queue[front.joined] = equation as u32;
            front.joined += 1;
        }
        Ok(front)
    }

    /// Takes an equation, and settles its open unknown if it still has one.
    #[inline]
    fn pop(&mut self) -> Option<(u32, Option<u32>)> {
        let equation = *self.queue[..self.joined].get(self.taken)?;
        self.taken += 1;
        let Open { count, mixed } = self.open[equation as usize];
        Some((equation, (count == 1).then_some(mixed).inspect(|&unknown| self.close(unknown))))
    }

    #[inline]
    fn close(&mut self, unknown: u32) {
        self.is_closed[unknown as usize] = true;
        let mut joined = self.joined;
        for &equation in self.uses.get(unknown as usize) {
            let open = &mut self.open[equation as usize];
            *open = Open { count: open.count - 1, mixed: open.mixed ^ unknown };
            // Always writing, into a spare place if need be, saves a branch that is hard to predict.
            self.queue[joined] = equation;
            joined += usize::from(open.count == 1);
        }
        self.joined = joined;
    }

    /// Makes symbols of all but one of an equation's open unknowns, so that it joins the front.
    fn restart(
        &mut self,
        members: &[u32],
        mut on_symbol: impl FnMut(u32) -> Result<(), Error>,
    ) -> Result<(), Error> {
        // The least used one is left to be settled: the others do more good as symbols.
        let open = members.iter().filter(|&&unknown| !self.is_closed[unknown as usize]);
        let spared = open.min_by_key(|&&unknown| self.uses.get(unknown as usize).len());
        for &unknown in members.iter().filter(|&unknown| Some(unknown) != spared) {
            if !self.is_closed[unknown as usize] {
                self.close(unknown);
                on_symbol(unknown)?;
            }
        }
        Ok(())
    }
}

/// The equations with two or more open unknowns, in a stack for each count.
///
/// It is brought up to date only when the front stalls, and outdated entries are skipped. The
/// latest entry lies where the front stopped, which is where new symbols set it moving again.
struct Waiting {
    stacks: Vec<Vec<u32>>,
    /// The stacks before this one are empty.
    lowest: usize,
}

impl Waiting {
    fn new(equations: &Lists, budget: &mut Budget) -> Result<Self, Error> {
        let longest = equations.iter().map(<[u32]>::len).max().unwrap_or(0);
        let stacks = budget.collect(std::iter::repeat_n(Vec::new(), longest + 1))?;
        let mut waiting = Self { stacks, lowest: longest };
        for (equation, members) in equations.iter().enumerate().rev() {
            waiting.file(equation as u32, members.len() as u32, budget)?;
        }
        Ok(waiting)
    }

    #[inline]
    fn file(&mut self, equation: u32, count: u32, budget: &mut Budget) -> Result<(), Error> {
        if count < 2 {
            return Ok(());
        }
        self.lowest = self.lowest.min(count as usize);
        budget.push(&mut self.stacks[count as usize], equation)
    }

    /// Takes an equation with the fewest open unknowns. One must be waiting.
    fn shortest(&mut self, open: &[Open]) -> u32 {
        loop {
            match self.stacks[self.lowest].pop() {
                Some(equation) if open[equation as usize].count >= 2 => return equation,
                Some(_) => {}
                None => self.lowest += 1,
            }
        }
    }
}
