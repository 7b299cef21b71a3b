//! Dynamic programming along short cuts, in time linear in the length.
//!
//! [`Trellis`] takes patterns that overlap little, however wide the system is that they solve. Its first
//! step orders their classes into a tree and writes the [`program`] of the min-sum algorithm on it, which
//! tells what the proof takes. The second runs it, on a [`table`] for each subtree.
//!
//! [`Syndromes`] takes the checks of a thin system, however long its patterns are. It goes through their
//! [`sections`] in a line, since a subtree in the middle of a strip has two cuts and the square of the states.

mod program;
mod sections;
mod syndromes;
mod table;
mod tuning;

use program::Program;
pub(super) use syndromes::Syndromes;
use table::Table;
use tuning::{DESCENT_PASSES, ORDERING, VISIT};

use super::{ALL_SEEN, Method, Plan};
use crate::bits::BitVec;
use crate::memory::Ledger;
use crate::search::Stop;
use crate::search::problem::{Patterns, Problem, copy_vector};
use crate::search::runtime::{Incumbent, Meter, Weight, Work, no_room};

#[derive(Default)]
pub(super) struct Trellis {
    is_ordered: bool,
    /// `None` if some table would be too large.
    program: Option<(Program, Classes)>,
}

impl Method for Trellis {
    fn plan(&mut self, problem: &Problem) -> Option<Plan> {
        match self.is_ordered {
            false => Some(Plan::due(ORDERING * problem.patterns.as_ref()?.lists.len() as Work)),
            true => Some(Plan::exhaustive(self.program.as_ref()?.0.work)),
        }
    }

    fn step(&mut self, problem: &Problem) -> Result<(), Stop> {
        let (patterns, run) = (problem.patterns.as_ref().expect("it was planned"), problem.run);
        let meter = &mut run.meter();
        if let Some((program, classes)) = self.program.take() {
            let flipped = program.run(|class| classes.leaf(class), meter)?;
            classes.offer(&flipped, patterns, &problem.best)?;
            problem.best.raise_bound(ALL_SEEN);
            return Ok(());
        }
        self.is_ordered = true;
        let mut classes = Classes::new(patterns, &problem.best, meter)?;
        problem
            .best
            .raise_bound(classes.weights.iter().map(|&[kept, flipped]| kept.min(flipped)).sum());
        if patterns.are_connected {
            classes.offer(&classes.descend(patterns, meter)?, patterns, &problem.best)?;
        }
        let program = Program::new(patterns, run, &mut classes.room)?;
        self.program = program.map(|program| (program, classes));
        meter.spend(ORDERING * patterns.lists.len() as Work)
    }
}

/// One vector, class by class.
struct Classes {
    start: BitVec,
    /// The weight of each class as it starts, and flipped; and its first position.
    weights: Vec<[Weight; 2]>,
    firsts: Vec<u32>,
    room: Ledger,
}

impl Classes {
    fn new(patterns: &Patterns, best: &Incumbent, meter: &mut Meter) -> Result<Self, Stop> {
        let start = copy_vector(&best.vector())?;
        let mut room = best.run.reserve(2 * size_of_val(start.as_words()) as u128)?;
        let mut weights: Vec<[Weight; 2]> = room.zeroed(patterns.lists.len()).map_err(no_room)?;
        let mut firsts = room.zeroed(patterns.lists.len()).map_err(no_room)?;
        for (at, &class) in patterns.class_of.iter().enumerate().rev() {
            weights[class as usize][usize::from(!start.get(at))] += best.scale.cost(at);
            firsts[class as usize] = at as u32;
            meter.spend(VISIT)?;
        }
        Ok(Self { start, weights, firsts, room })
    }

    fn leaf(&self, class: usize) -> Table {
        let first = self.firsts[class];
        Table::leaf(self.weights[class], first, self.start.get(first as usize))
    }

    fn offer(&self, flipped: &BitVec, patterns: &Patterns, best: &Incumbent) -> Result<(), Stop> {
        let mut vector = copy_vector(&self.start)?;
        for (word, classes) in vector.words_mut().iter_mut().zip(patterns.class_of.chunks(64)) {
            let bits = classes.iter().rev().map(|&class| u64::from(flipped.get(class as usize)));
            *word ^= bits.fold(0, |word, bit| word << 1 | bit);
        }
        best.offer(vector.as_words());
        Ok(())
    }

    /// Which classes to flip by adding each pattern that helps, so that an early stop has a fair answer.
    fn descend(&self, patterns: &Patterns, meter: &mut Meter) -> Result<BitVec, Stop> {
        let room = &mut meter.run.reserve(0)?;
        let members = patterns.lists.transpose(patterns.count, room).map_err(no_room)?;
        let mut flipped = BitVec::zeros(self.weights.len());
        for _ in 0..DESCENT_PASSES {
            let mut has_helped = false;
            for classes in members.iter() {
                let gain = |&class: &u32| {
                    let (weights, side) =
                        (self.weights[class as usize], flipped.get(class as usize));
                    i128::from(weights[usize::from(side)]) - i128::from(weights[usize::from(!side)])
                };
                if classes.iter().map(gain).sum::<i128>() > 0 {
                    classes.iter().for_each(|&class| flipped.flip(class as usize));
                    has_helped = true;
                }
                meter.spend(VISIT * classes.len() as Work)?;
            }
            if !has_helped {
                break;
            }
        }
        Ok(flipped)
    }
}
