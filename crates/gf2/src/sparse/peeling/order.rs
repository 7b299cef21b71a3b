//! The order of peeling: which unknowns are inactivated, and which equation settles each other one.
//!
//! Only the pattern of the ones matters here, and the time is linear in their number.

use crate::error::Error;
use crate::memory::Ledger;
use crate::sparse::lists::Lists;

/// Every unknown and every equation, once each.
pub(in crate::sparse) struct Order {
    pub(in crate::sparse) inactive: Vec<u32>,
    /// An equation and the unknown it settles. Its other unknowns are inactive or settled earlier.
    pub(in crate::sparse) pivots: Vec<(u32, u32)>,
    /// The equations that settle nothing.
    pub(in crate::sparse) checks: Vec<u32>,
}

impl Order {
    /// The order that peels nothing, so that the core is the whole system.
    pub(in crate::sparse) fn unpeeled(
        equations: &Lists,
        unknowns: usize,
        ledger: &mut Ledger,
    ) -> Result<Self, Error> {
        let inactive = ledger.collect(0..unknowns as u32)?;
        Ok(Self {
            inactive,
            pivots: Vec::new(),
            checks: ledger.collect(0..equations.len() as u32)?,
        })
    }

    /// Peels a system in which every equation has an unknown, and every unknown an equation.
    pub(in crate::sparse) fn peeled(
        equations: &Lists,
        unknowns: usize,
        ledger: &mut Ledger,
    ) -> Result<Self, Error> {
        let pivots = ledger.with_capacity(unknowns.min(equations.len()))?;
        let mut order = Self { inactive: Vec::new(), pivots, checks: Vec::new() };
        let mut scope = ledger.scope();
        let scratch = &mut scope;
        let mut ripple = Ripple::new(equations, unknowns, scratch)?;
        let mut waiting = Waiting::new(equations, scratch)?;
        // The equations touched by the unknowns up to here have been filed again.
        let (mut filed_inactive, mut filed_pivots) = (0, 0);
        loop {
            while let Some((equation, unknown)) = ripple.pop() {
                match unknown {
                    Some(unknown) => order.pivots.push((equation, unknown)),
                    None => scratch.push(&mut order.checks, equation)?,
                }
            }
            if ripple.taken == equations.len() {
                break;
            }
            let settled = order.pivots[filed_pivots..].iter().map(|(_, unknown)| unknown);
            for &unknown in order.inactive[filed_inactive..].iter().chain(settled) {
                for &equation in ripple.uses.get(unknown as usize) {
                    waiting.file(equation, ripple.open[equation as usize].count, scratch)?;
                }
            }
            (filed_inactive, filed_pivots) = (order.inactive.len(), order.pivots.len());
            let shortest = equations.get(waiting.shortest(&ripple.open) as usize);
            ripple.restart(shortest, |unknown| scratch.push(&mut order.inactive, unknown))?;
        }
        drop((ripple, waiting, scope));
        ledger.charge(4 * (order.inactive.capacity() + order.checks.capacity()) as u128)?;
        Ok(order)
    }
}

/// An equation's open unknowns: those that are neither inactive nor settled.
#[derive(Clone, Copy)]
struct Open {
    count: u32,
    /// The XOR of their indices, which names the last one without a search.
    mixed: u32,
}

/// The equations with at most one open unknown, which fountain codes call the ripple.
///
/// They are taken first in, first out, so they advance across the system as a wave that stays in
/// cache. Every equation passes through once.
struct Ripple {
    /// For each unknown, the equations that have it.
    uses: Lists,
    is_closed: Vec<bool>,
    open: Vec<Open>,
    /// `queue[taken..joined]` is the ripple.
    queue: Vec<u32>,
    taken: usize,
    joined: usize,
}

impl Ripple {
    fn new(equations: &Lists, unknowns: usize, ledger: &mut Ledger) -> Result<Self, Error> {
        let all_open = |members: &[u32]| Open {
            count: members.len() as u32,
            mixed: members.iter().fold(0, |mixed, unknown| mixed ^ unknown),
        };
        let mut ripple = Self {
            uses: equations.transpose(unknowns, ledger)?,
            is_closed: ledger.zeroed(unknowns)?,
            open: ledger.collect(equations.iter().map(all_open))?,
            queue: ledger.zeroed(equations.len() + 1)?,
            taken: 0,
            joined: 0,
        };
        for (equation, _) in ripple.open.iter().enumerate().filter(|(_, open)| open.count == 1) {
            ripple.queue[ripple.joined] = equation as u32;
            ripple.joined += 1;
        }
        Ok(ripple)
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

    /// Inactivates all but one of an equation's open unknowns, so that it joins the ripple.
    fn restart(
        &mut self,
        members: &[u32],
        mut on_inactive: impl FnMut(u32) -> Result<(), Error>,
    ) -> Result<(), Error> {
        // The least used one is left to be settled: the others open up more equations.
        let open = members.iter().filter(|&&unknown| !self.is_closed[unknown as usize]);
        let spared = open.min_by_key(|&&unknown| self.uses.get(unknown as usize).len());
        for &unknown in members.iter().filter(|&unknown| Some(unknown) != spared) {
            if !self.is_closed[unknown as usize] {
                self.close(unknown);
                on_inactive(unknown)?;
            }
        }
        Ok(())
    }
}

/// The equations with two or more open unknowns, in a stack for each count.
///
/// It is brought up to date only when the ripple stalls, and outdated entries are skipped. The
/// latest entry lies where the ripple stopped, which is where inactivating sets it moving again.
struct Waiting {
    stacks: Vec<Vec<u32>>,
    /// The stacks before this one are empty.
    lowest: usize,
}

impl Waiting {
    fn new(equations: &Lists, ledger: &mut Ledger) -> Result<Self, Error> {
        let longest = equations.iter().map(<[u32]>::len).max().unwrap_or(0);
        let stacks = ledger.collect(std::iter::repeat_n(Vec::new(), longest + 1))?;
        let mut waiting = Self { stacks, lowest: longest };
        for (equation, members) in equations.iter().enumerate().rev() {
            waiting.file(equation as u32, members.len() as u32, ledger)?;
        }
        Ok(waiting)
    }

    #[inline]
    fn file(&mut self, equation: u32, count: u32, ledger: &mut Ledger) -> Result<(), Error> {
        if count < 2 {
            return Ok(());
        }
        self.lowest = self.lowest.min(count as usize);
        ledger.push(&mut self.stacks[count as usize], equation)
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
