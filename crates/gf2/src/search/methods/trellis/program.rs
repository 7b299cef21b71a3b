//! The min-sum algorithm on a tree: Viterbi decoding, for a code whose trellis may branch.
//!
//! The classes are the leaves of a [`Tree`]. Patterns that lie wholly within a subtree are decided
//! there. The others reach it only through its *state*: what they add to it, modulo the patterns
//! inside. So a [`Table`] of the lightest setting for each state is all that the parent needs, and
//! the time is the number of leaves times two to the dimension of the states. See Forney, "Codes on
//! graphs: normal realizations" (2001).

use std::cmp::Ordering;

use super::table::{Pair, Table, state_bytes};
use super::tuning::{MOST_BITS, MOST_STATE_BITS, PER_JOINT, PER_STATE_BIT, WIDEST};
use crate::bits::BitVec;
use crate::error::Error;
use crate::kernel::words::ones_of;
use crate::memory::Ledger;
use crate::search::Stop;
use crate::search::problem::Patterns;
use crate::search::runtime::{Meter, Run, Work, no_room};
use crate::sparse::ordering::{Ordered, Round, Tree};

/// A step of a program for a stack of tables.
#[derive(Clone, Copy)]
enum Instruction {
    /// Pushes the table of an equation.
    Leaf(u32),
    /// Merges the top two. Its basis of joint states has `closed` vectors that are decided now, and
    /// then one for each bit of the new state.
    Merge { left_bits: u8, closed: u8, bits: u8 },
}

/// All of the algorithm that does not depend on the weights.
pub(super) struct Program {
    /// The equations that are classes. Any others are the links of a stretched one.
    classes: usize,
    steps: Vec<Instruction>,
    bases: Vec<u64>,
    /// The states of all tables together, and the most that are on the stack at once.
    states: usize,
    most_stacked: usize,
    pub(super) work: Work,
}

/// A pattern on the boundary of a subtree.
#[derive(Clone, Copy)]
struct Crossing {
    pattern: u32,
    /// How many of its equations are inside, and what it adds to the state.
    inside: u32,
    effect: u64,
}

struct Subtree {
    /// In the order of the patterns.
    crossings: Vec<Crossing>,
    bits: usize,
}

impl Program {
    /// `None` if some table would be too large.
    pub(super) fn new(
        patterns: &Patterns,
        run: &Run,
        ledger: &mut Ledger,
    ) -> Result<Option<Self>, Stop> {
        let (Patterns { lists, count, .. }, scratch) = (patterns, &mut ledger.scope());
        let mut go_on = |round: Round| round.widest <= WIDEST && run.meter().poll().is_ok();
        let ordered = Ordered::new(lists, *count, 1, &mut go_on, scratch).map_err(no_room)?;
        run.meter().poll()?;
        ordered.map_or(Ok(None), |it| Self::along(&it, lists.len(), ledger)).map_err(no_room)
    }

    fn along(
        ordered: &Ordered,
        classes: usize,
        ledger: &mut Ledger,
    ) -> Result<Option<Self>, Error> {
        let (Ordered { lists, unknowns, tree }, scratch) = (ordered, &mut ledger.scope());
        let mut totals: Vec<u32> = scratch.zeroed(*unknowns)?;
        lists.items().iter().for_each(|&pattern| totals[pattern as usize] += 1);
        let steps = ledger.with_capacity(2 * lists.len() + 1)?;
        let mut program =
            Self { classes, steps, bases: Vec::new(), states: 0, most_stacked: 0, work: 0.0 };
        let (mut stack, mut stacked) = (Vec::<Subtree>::new(), 0);
        // An empty subtree at the bottom closes a problem that is a single class.
        let mut push = |stack: &mut Vec<Subtree>, subtree: Subtree| {
            stack.push(subtree);
            stacked = stack.iter().map(|subtree| 1 << subtree.bits).sum::<usize>().max(stacked);
        };
        push(&mut stack, Subtree { crossings: Vec::new(), bits: 0 });
        for leaf in left_folds(tree).chain((tree.leaves > 0).then_some(None)) {
            let subtree = if let Some(leaf) = leaf {
                program.steps.push(Instruction::Leaf(leaf as u32));
                let crossing = |&pattern| Crossing { pattern, inside: 1, effect: 1 };
                let mut crossings = Vec::from_iter(lists.get(leaf).iter().map(crossing));
                crossings.sort_unstable_by_key(|crossing| crossing.pattern);
                Subtree { crossings, bits: 1 }
            } else {
                let (right, left) = stack.pop().zip(stack.pop()).expect("a merge has two subtrees");
                let Some(merged) = program.merge(left, right, &totals, ledger)? else {
                    return Ok(None);
                };
                merged
            };
            push(&mut stack, subtree);
        }
        Ok(Some(Self { most_stacked: stacked, ..program }))
    }

    /// Adds the step that merges two subtrees, unless it takes too many bits.
    fn merge(
        &mut self,
        left: Subtree,
        right: Subtree,
        totals: &[u32],
        ledger: &mut Ledger,
    ) -> Result<Option<Subtree>, Error> {
        let mut crossings = left.crossings;
        let shifted =
            |crossing: Crossing| Crossing { effect: crossing.effect << left.bits, ..crossing };
        crossings.extend(right.crossings.into_iter().map(shifted));
        crossings.sort_by_key(|crossing| crossing.pattern);
        crossings.dedup_by(|later, first| {
            let is_same = later.pattern == first.pattern;
            if is_same {
                (first.inside, first.effect) =
                    (first.inside + later.inside, first.effect | later.effect);
            }
            is_same
        });
        ledger.grow(&mut self.bases, left.bits + right.bits)?;
        let first = self.bases.len();
        crossings.retain(|crossing| {
            let is_closed = crossing.inside == totals[crossing.pattern as usize];
            if is_closed {
                coordinates(&mut self.bases, first, crossing.effect);
            }
            !is_closed
        });
        let closed = self.bases.len() - first;
        for crossing in &mut crossings {
            crossing.effect = coordinates(&mut self.bases, first, crossing.effect) >> closed;
        }
        let bits = self.bases.len() - first - closed;
        if closed + bits > MOST_BITS || bits > MOST_STATE_BITS {
            return Ok(None);
        }
        self.steps.push(Instruction::Merge {
            left_bits: left.bits as u8,
            closed: closed as u8,
            bits: bits as u8,
        });
        self.states += 1 << bits;
        self.work +=
            PER_JOINT * (1 << (closed + bits)) as f64 + PER_STATE_BIT * (bits << bits) as f64;
        Ok(Some(Subtree { crossings, bits }))
    }

    /// Which classes to flip for the lightest vector, given the table of each.
    pub(super) fn run(
        &self,
        leaf: impl Fn(usize) -> Table,
        meter: &mut Meter,
    ) -> Result<BitVec, Stop> {
        let tables = 2 * state_bytes(MOST_STATE_BITS) * self.most_stacked as u128;
        let mut ledger = meter.run.reserve(tables)?;
        // For each state of each merge, the closed vectors that were added to it.
        let mut choices: Vec<u32> = ledger.with_capacity(self.states).map_err(no_room)?;
        let (mut stack, mut bases) = (vec![Table::empty()], &self.bases[..]);
        let mut joints = Vec::new();
        for &step in &self.steps {
            let table = match step {
                Instruction::Leaf(equation) if (equation as usize) < self.classes => {
                    leaf(equation as usize)
                }
                Instruction::Leaf(_) => Table::constraint(),
                Instruction::Merge { closed, bits, .. } => {
                    let (right, left) =
                        stack.pop().zip(stack.pop()).expect("a merge has two tables");
                    let (pair, basis) =
                        (Pair(left, right), bases.split_off(..(closed + bits).into()));
                    let (closed, open) =
                        basis.expect("each merge has a basis").split_at(closed.into());
                    joints.clear();
                    for state in 0..1 << bits {
                        let (joint, choice) = lightest(&pair, sum_of(open, state), closed);
                        joints.push(joint);
                        choices.push(choice);
                        meter.spend(
                            PER_JOINT * (1 << closed.len()) as Work
                                + PER_STATE_BIT * Work::from(bits),
                        )?;
                    }
                    pair.keep(&joints)
                }
            };
            stack.push(table);
        }
        Ok(self.trace_back(&choices))
    }

    /// Runs the program backwards, from the one state of the root to those of the leaves.
    fn trace_back(&self, mut choices: &[u32]) -> BitVec {
        let (mut flipped, mut states, mut bases) =
            (BitVec::zeros(self.classes), vec![0], &self.bases[..]);
        for &step in self.steps.iter().rev() {
            let state = states.pop().expect("each step made a table");
            match step {
                Instruction::Leaf(equation) if state == 1 => flipped.flip(equation as usize),
                Instruction::Leaf(_) => {}
                Instruction::Merge { left_bits, closed, bits } => {
                    let (basis, chosen);
                    (bases, basis) = bases.split_at(bases.len() - usize::from(closed + bits));
                    (choices, chosen) = choices.split_at(choices.len() - (1 << bits));
                    let joint = sum_of(basis, state << closed | u64::from(chosen[state as usize]));
                    states.extend([joint & ((1 << left_bits) - 1), joint >> left_bits]);
                }
            }
        }
        flipped
    }
}

/// The tree in postfix, with `None` for a merge of two. A node takes its children one at a time.
fn left_folds(tree: &Tree) -> impl Iterator<Item = Option<usize>> + '_ {
    let mut stack = vec![Some(tree.len() - 1)];
    std::iter::from_fn(move || {
        loop {
            match stack.pop()? {
                Some(node) if node >= tree.leaves => {
                    for (index, &child) in tree.children(node).iter().enumerate().rev() {
                        stack.extend((index > 0).then_some(None));
                        stack.push(Some(child as usize));
                    }
                }
                step => return Some(step),
            }
        }
    })
}

/// A vector in terms of the basis from `first` on, which grows if the vector lies outside its span.
/// No basis vector has the lowest bit of an earlier one.
fn coordinates(bases: &mut Vec<u64>, first: usize, mut vector: u64) -> u64 {
    let mut used = 0;
    for (index, &basis) in bases[first..].iter().enumerate() {
        let bit = vector >> basis.trailing_zeros() & 1;
        vector ^= basis * bit;
        used |= bit << index;
    }
    if vector != 0 {
        used |= 1 << (bases.len() - first);
        bases.push(vector);
    }
    used
}

#[inline]
fn sum_of(basis: &[u64], chosen: u64) -> u64 {
    ones_of(chosen).fold(0, |sum, index| sum ^ basis[index])
}

/// The lightest of `joint` plus a sum of the `closed` vectors, and which sum that is, by a Gray walk.
#[inline]
fn lightest(pair: &Pair, mut joint: u64, closed: &[u64]) -> (u64, u32) {
    let (mut best, mut least, mut at) = (joint, pair.weight(joint), 0);
    for step in 1..1_u32 << closed.len() {
        joint ^= closed[step.trailing_zeros() as usize];
        let weight = pair.weight(joint);
        if weight.cmp(&least).then_with(|| pair.compare(joint, best).1) == Ordering::Less {
            (best, least, at) = (joint, weight, step);
        }
    }
    (best, at ^ at >> 1)
}
