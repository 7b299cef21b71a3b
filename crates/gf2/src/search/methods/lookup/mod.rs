//! Meeting in the middle on syndromes (Dumer, *Two decoding algorithms for linear codes*, 1989): about
//! `C(n, w/2)` steps to see every vector of weight `w`, whatever the dimension.
//!
//! Each position gets a hash of its syndrome, and the hashes of a vector's positions add up to the
//! offset's. One half of the positions holds the first or the last `⌈w/2⌉` ones of any vector. So those sets
//! are matched against all sets of `⌊w/2⌋` positions, one *class* of hashes at a time, which keeps the
//! table in cache and makes the classes independent tasks. Hashes only propose: a match is checked.

mod subsets;
mod table;
mod tuning;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use subsets::{Family, Packing, Shape, Subset};
use table::Table;
use tuning::{MATCH, PROBE, SETBACK, SETUP, STORE, TABLE};

use super::{Cover, Method, Plan};
use crate::bits::BitVec;
use crate::kernel::words::mix;
use crate::search::Stop;
use crate::search::problem::{Problem, Span};
use crate::search::runtime::{Meter, Portion, Weight, Work, Workload, no_room, pass};
use crate::sparse::lists::NONE;

#[derive(Default)]
pub(super) struct Lookup {
    /// The parity of every vector's weight, if they have the same.
    parity: Option<Weight>,
    /// How often a level was broken off, because far more sets matched than chance has it.
    setbacks: i32,
    /// The last plan, and the bound and the target that it was for.
    planned: Option<([Weight; 2], Option<Plan>)>,
}

impl Lookup {
    /// The weights that are still open.
    fn weights(&self, from: Weight, target: Weight) -> impl Iterator<Item = Weight> + use<> {
        let parity = self.parity;
        (from..target).filter(move |weight| parity.is_none_or(|it| it == weight % 2))
    }

    fn estimate(&self, problem: &Problem) -> Option<Plan> {
        let work = |weight| {
            let level =
                Level::new(problem, weight, None).filter(|it| problem.run.plans_on(it.bytes()));
            level.map(|it| it.work * SETBACK.powi(self.setbacks))
        };
        let mut weights = self.weights(problem.best.unseen(), problem.target());
        let first = weights.next().map_or(Some(0.0), work)?;
        let proof = weights.try_fold(first, |sum, weight| Some(sum + work(weight)?));
        Some(Plan::partial(first, proof.unwrap_or(Work::INFINITY)))
    }
}

impl Method for Lookup {
    fn prepare(&mut self, Problem { span, .. }: &Problem, meter: &mut Meter) -> Result<(), Stop> {
        let is_even = span.rows.rows().all(|row| row.count_ones() % 2 == 0);
        self.parity = is_even.then(|| span.offset.count_ones() as Weight % 2);
        meter.spend(pass(span.rows.stride()))
    }

    fn plan(&mut self, problem: &Problem) -> Option<Plan> {
        let bounds = [problem.best.unseen(), problem.target()];
        if problem.best.scale.counts_ones() && self.planned.is_none_or(|it| it.0 != bounds) {
            self.planned = Some((bounds, self.estimate(problem)));
        }
        self.planned?.1
    }

    fn step(&mut self, problem: &Problem) -> Result<(), Stop> {
        let (best, target) = (&problem.best, problem.target());
        self.planned = None;
        let Some(weight) = self.weights(best.unseen(), target).next() else {
            best.raise_bound(target);
            return Ok(());
        };
        best.raise_bound(weight);
        let level = Level::new(problem, weight, None).expect("it was planned");
        match level.search(problem, None, level.work * SETBACK.powi(self.setbacks + 1))? {
            End::Complete => best.raise_bound(weight + 1 + Weight::from(self.parity.is_some())),
            End::Found => {}
            End::BrokenOff => self.setbacks += 1,
        }
        Ok(())
    }

    fn search_portion(
        &mut self,
        problem: &Problem,
        portion: &Portion,
    ) -> Result<Option<Cover>, Stop> {
        let mut depth = portion.target;
        for weight in self.weights(problem.best.unseen(), portion.target) {
            let Some(level) = Level::new(problem, weight, Some(portion)) else {
                depth = weight;
                break;
            };
            if problem.best.weight() < weight {
                portion.note([1 << level.class_bits]);
            } else {
                level.search(problem, Some(portion), Work::INFINITY)?;
            }
        }
        Ok(Some(Cover::new("lookup", depth)))
    }
}

/// How the vectors of one weight are searched.
struct Level {
    packing: Packing,
    class_bits: u32,
    /// The sets that go into the table, and those that are looked up in it.
    sides: [Vec<Shape>; 2],
    work: Work,
}

enum End {
    Complete,
    /// It stopped at a vector, as ties do not count.
    Found,
    BrokenOff,
}

impl Level {
    /// `None` if the sets are too large to pack or to list.
    fn new(
        Problem { span, .. }: &Problem,
        weight: Weight,
        portion: Option<&Portion>,
    ) -> Option<Self> {
        let (len, weight) = (span.len(), usize::try_from(weight).ok()?);
        let packing = Packing::new(len, weight.div_ceil(2))?;
        let halves = [0..len / 2, len / 2..len].map(|half| Shape::new(half, weight.div_ceil(2)));
        let mut sides = [Vec::from(halves), vec![Shape::new(0..len, weight / 2)]];
        let count = |side: &Vec<Shape>| side.iter().map(Shape::count).sum::<f64>();
        sides.sort_by(|a, b| count(a).total_cmp(&count(b)));
        let classes = (count(&sides[0]) / TABLE).max(Portion::fewest_tasks(portion) as f64);
        let class_bits = Some(classes.log2().round() as u32).filter(|&bits| bits <= 24)?;
        let mut work = SETUP * (span.dim() + 16) as Work * (len - span.dim() + 16) as Work;
        for shape in sides.iter_mut().flatten() {
            work += shape.choose_split(class_bits)?;
        }
        // At an even weight, each set of a half matches itself.
        let stored = if weight % 2 == 0 { STORE + MATCH } else { STORE };
        work += stored * count(&sides[0]) + PROBE * count(&sides[1]);
        Some(Self { packing, class_bits, sides, work })
    }

    /// The sets in an average table.
    fn stored(&self) -> usize {
        (self.sides[0].iter().map(Shape::count).sum::<f64>() as u64 >> self.class_bits) as usize
    }

    fn bytes(&self) -> u128 {
        let lists = self.sides.iter().flatten().map(|shape| shape.bytes(self.class_bits));
        lists.sum::<u128>() + Table::bytes(self.stored())
    }

    /// Offers the vectors of this weight, unless that takes more than `most` work.
    fn search(
        &self,
        problem: &Problem,
        portion: Option<&Portion>,
        most: Work,
    ) -> Result<End, Stop> {
        let Problem { run, best, span, .. } = problem;
        let (room, end) = (&mut run.reserve(16 * problem.len() as u128)?, run.work_done() + most);
        let (syndromes, meter) = (Syndromes::new(problem)?, &mut run.meter());
        let mut list = |side: &[Shape]| {
            let family =
                |it| Family::new(it, &syndromes.hashes, self.packing, self.class_bits, room, meter);
            side.iter().map(family).collect::<Result<Vec<_>, _>>()
        };
        let (stored, sought) = (list(&self.sides[0])?, list(&self.sides[1])?);
        let sizes = self.sides.each_ref().map(|side| side[0].size);
        // Without ties the vector of the earliest class is taken, so that threads make no difference.
        let (earliest, is_broken_off) = (Mutex::new(None), AtomicBool::new(false));
        let earliest = || earliest.lock().unwrap_or_else(PoisonError::into_inner);
        let (tasks, bytes_each) = (1 << self.class_bits, Table::bytes(self.stored()));
        let workload = Workload { tasks, work: self.work, shared_bytes: 0, bytes_each };
        let outcome = run.share_portion(portion, workload, |tasks, meter| {
            let (mut table, overflow) = (Table::new(self.stored()), &mut run.reserve(0)?);
            while let Some(class) = tasks.take() {
                if is_broken_off.load(Relaxed)
                    || earliest().as_ref().is_some_and(|it: &(u64, _)| it.0 < class)
                {
                    break;
                }
                table.clear();
                for (head, tails) in stored.iter().flat_map(|family| family.runs(class)) {
                    table.insert(head, tails, overflow).map_err(no_room)?;
                    meter.spend(STORE * tails.len() as Work + tuning::HEAD)?;
                }
                let partner = class ^ subsets::class_of(syndromes.offset, self.class_bits);
                for (head, tails) in sought.iter().flat_map(|family| family.runs(partner)) {
                    let mut work = PROBE * tails.len() as Work + tuning::HEAD;
                    let head = Subset { hash: head.hash ^ syndromes.offset, ..head };
                    table.find(head, tails, |pair| {
                        work += MATCH;
                        let Some(ones) = self.packing.joined(pair, sizes) else { return };
                        let vector = BitVec::from_indices(span.len(), ones);
                        work += 8.0 * pass(vector.as_words().len());
                        if best.bars(vector.as_words()) || !syndromes.is_member(&vector, span) {
                            return;
                        }
                        let mut earliest = earliest();
                        if !run.options.weight_only {
                            best.offer(vector.as_words());
                        } else if earliest.as_ref().is_none_or(|it| class < it.0) {
                            *earliest = Some((class, vector));
                        }
                    });
                    meter.spend(work)?;
                    if run.work_done() > end {
                        is_broken_off.store(true, Relaxed);
                        break;
                    }
                }
            }
            Ok(())
        });
        let found = earliest().take().inspect(|(_, vector)| best.offer(vector.as_words()));
        outcome.map(|()| match found {
            Some(_) => End::Found,
            None if is_broken_off.into_inner() => End::BrokenOff,
            None => End::Complete,
        })
    }
}

/// The hashes of reduced rows: a random word for each position without a pivot, and sums of those.
struct Syndromes {
    hashes: Vec<u64>,
    offset: u64,
    /// The row whose pivot each position is, or [`NONE`].
    rows: Vec<u32>,
}

impl Syndromes {
    fn new(Problem { run, span, .. }: &Problem) -> Result<Self, Stop> {
        let mut hashes = Vec::from_iter((0..span.len() as u64).map(mix));
        let (mut rows, meter) = (vec![NONE; span.len()], &mut run.meter());
        for (index, row) in span.rows.rows().enumerate() {
            let pivot = span.leading_one(index);
            hashes[pivot] = row.iter_ones().skip(1).fold(0, |sum, at| sum ^ hashes[at]);
            rows[pivot] = index as u32;
            meter.spend(SETUP * (span.len() - span.dim()) as Work)?;
        }
        let offset = span.offset.iter_ones().fold(0, |sum, at| sum ^ hashes[at]);
        Ok(Self { hashes, offset, rows })
    }

    fn is_member(&self, vector: &BitVec, span: &Span) -> bool {
        let rows = vector.iter_ones().map(|at| self.rows[at]).filter(|&row| row != NONE);
        rows.fold(span.offset.clone(), |sum, row| sum ^ span.rows.row(row as usize)) == *vector
    }
}
