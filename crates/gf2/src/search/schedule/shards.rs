//! The schedule of a shard and of a merge.
//!
//! Both start as the whole search does, but on one thread, and set each component aside once it has had
//! its opening. A shard then does its part of the cheapest proof of each. A merge takes their records
//! in place of that, and goes on as the whole search wherever they leave something.

use std::sync::OnceLock;

use super::Driver;
use super::choice::{EXPLORING_SHARE, Step};
use super::component::Component;
use crate::bits::matrix::BitMatrix;
use crate::bits::vector::BitVec;
use crate::search::best::Stop;
use crate::search::method::{Cover, Problem, Rejection};
use crate::search::options::Strategy;
use crate::search::runtime::part::Part;
use crate::search::runtime::run::Goal;
use crate::search::runtime::work::Work;
use crate::search::shard::fingerprint::Fingerprint;
use crate::search::shard::merge::Merge;
use crate::search::shard::number::Shard;
use crate::search::shard::record::Piece;
use crate::search::shard::role::{Log, Role};

/// A search of less work than this is not split, unless its strategy is forced.
const QUICK: Work = 5e7;
/// The share of a shard's work that goes to the opening. A heavier vector can double the proof, so
/// it pays to look for a light one, even though every shard repeats that.
const OPENING_SHARE: f64 = 1.0 / 12.0;

impl<'a> Driver<'a> {
    /// Whether `step` would take a component past its opening.
    pub(super) fn ends_opening(&self, component: &Component, step: Step) -> bool {
        let Some(role) = self.run.options.role.filter(|_| self.run.is_opening()) else {
            return false;
        };
        let quick = match self.run.options.strategy {
            Strategy::Auto => QUICK / (self.open.len() + self.stuck.len()) as Work,
            _ => 0.0,
        };
        let opening = match role {
            Role::Shard(shard, _) => {
                let share = EXPLORING_SHARE.min(OPENING_SHARE / Work::from(shard.count()));
                quick.max(share * component.outlook)
            }
            Role::Merge(..) => quick,
        };
        component.problem.is_reduced && component.spent + step.plan.work > opening
    }

    /// Goes on from the end of the opening.
    pub(super) fn play(&mut self, role: Role) -> Result<(), Stop> {
        self.run.end_opening();
        if self.is_answered() {
            return Ok(());
        }
        match role {
            Role::Shard(shard, log) => self.search_parts(shard, log),
            Role::Merge(merge, wrong) => self.take_records(merge, wrong),
        }
    }

    fn set_aside(&mut self) -> Vec<&mut Component<'a>> {
        let waiting = self.stuck.iter_mut().filter(|(_, stop)| *stop == Stop::Shards);
        waiting.map(|(component, _)| component).filter(|component| !component.is_done()).collect()
    }

    fn search_parts(&mut self, shard: Shard, log: &Log) -> Result<(), Stop> {
        let (run, lower_bound, components) = (self.run, self.lower_bound(), self.set_aside());
        // What one component finds can lower the target of the next, but not in every shard.
        let parts = Vec::from_iter(components.iter().map(|it| Part::new(shard, &it.problem.best)));
        let mut work_left: Work = components.iter().map(|component| component.outlook).sum();
        for (component, part) in components.into_iter().zip(parts) {
            run.forecast(lower_bound, part.share_of(work_left));
            work_left -= component.outlook;
            let span = &component.problem.span;
            part.note((0..span.dim()).map(|row| span.leading_one(row) as u64));
            if let Some(Cover { method, depth, lists }) = component.search_part(&part)? {
                log.push(Piece {
                    component: fingerprint(&component.problem),
                    method: method.to_owned(),
                    split: part.split(),
                    vector: component.problem.best.vector().clone(),
                    lower_bound: component.lower_bound(),
                    depth,
                    lists,
                });
            }
        }
        Ok(())
    }

    fn take_records(&mut self, merge: &Merge, wrong: &OnceLock<Shard>) -> Result<(), Stop> {
        let refuse = |shard| {
            wrong.get_or_init(|| shard);
            Stop::Shards
        };
        for component in self.set_aside() {
            let pieces = merge.pieces(fingerprint(&component.problem));
            for &(shard, piece) in &pieces {
                if !contains(&component.problem, &piece.vector) {
                    return Err(refuse(shard));
                }
                component.problem.best.offer(piece.vector.as_words());
                component.raise_bound(piece.lower_bound);
            }
            if merge.is_complete() {
                component.take_pieces(&pieces).map_err(|rejection| match rejection {
                    Rejection::WrongVector(shard) => refuse(shard),
                    Rejection::Stopped(stop) => stop,
                })?;
            }
        }
        if merge.is_complete() {
            let waiting = self.stuck.extract_if(.., |(_, stop)| *stop == Stop::Shards);
            self.open.extend(waiting.map(|(component, _)| component));
        }
        self.give_turns()
    }
}

/// The fingerprint of a reduced component. It depends on the vectors that are searched and on their
/// costs, and not on the basis that they came in.
fn fingerprint(Problem { run, span, best, .. }: &Problem) -> Fingerprint {
    let mut rows = Vec::from_iter(span.rows.rows());
    rows.sort_by_cached_key(|row| row.iter_ones().next());
    let question = if run.goal == Goal::Distance { "distance" } else { "coset" };
    let mut hash = Fingerprint::new(question).vector(&span.offset);
    hash = hash.numbers(rows.iter().flat_map(|row| row.as_words()).copied());
    if !best.scale.counts_ones() {
        hash = hash.numbers((0..span.len()).map(|position| best.scale.cost(position)));
    }
    if let Some(detectors) = best.detectors() {
        let product = |detector, row: usize| detectors.row(detector).dot(rows[row]);
        let subcode = BitMatrix::from_fn(detectors.nrows(), rows.len(), product).into_rref();
        let equations = subcode.rows().take_while(|row| !row.is_zero());
        hash = hash.numbers(equations.flat_map(|row| row.as_words()).copied());
    }
    hash
}

/// Whether `vector` is one of a reduced component's, and not barred.
fn contains(Problem { span, best, .. }: &Problem, vector: &BitVec) -> bool {
    if vector.len() != span.len() {
        return false;
    }
    let rows = (0..span.dim()).filter(|&row| vector.get(span.leading_one(row)));
    let member = rows.fold(span.offset.clone(), |sum, row| sum ^ span.rows.row(row));
    member == *vector && !best.bars(vector.as_words())
}
