//! The schedule of a shard and of a merge.
//!
//! Both start with the *opening*: the first steps of the whole search, on one thread, so that they are
//! the same everywhere. Each component is set aside once it has had its share of those.
//! A shard then does its portion of the cheapest proof of each. A merge takes their records
//! in place of that, and goes on as the whole search wherever they leave something.

use std::sync::OnceLock;

use super::Schedule;
use super::choice::{EXPLORING_SHARE, Step};
use super::component::Component;
use crate::bits::{BitMatrix, BitVec};
use crate::search::methods::{Cover, Rejection};
use crate::search::problem::Problem;
use crate::search::runtime::{Goal, Portion, Work};
use crate::search::shard::role::{Log, Role};
use crate::search::shard::{Fingerprint, Merge, Piece, Shard};
use crate::search::{Stop, Strategy};

/// A search of less work than this is not split, unless its strategy is forced.
const QUICK: Work = 5e7;
/// The share of a shard's work that goes to the opening. A heavier vector can double the proof, so
/// it pays to look for a light one, even though every shard repeats that.
const OPENING_SHARE: f64 = 1.0 / 12.0;

impl<'a> Schedule<'a> {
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
                quick.max(share * component.problem.outlook)
            }
            Role::Merge(..) => quick,
        };
        component.problem.is_reduced() && component.spent + step.plan.work > opening
    }

    /// In a shard or a merge, goes on from the end of the opening.
    pub(super) fn play_role(&mut self) -> Result<(), Stop> {
        self.run.end_opening();
        match self.run.options.role {
            None => Ok(()),
            Some(Role::Shard(shard, log)) => self.search_portions(shard, log),
            Some(Role::Merge(merge, wrong)) => self.take_records(merge, wrong),
        }
    }

    fn waiting(&mut self) -> Vec<&mut Component<'a>> {
        let waiting = self.stuck.iter_mut().filter(|(_, stop)| *stop == Stop::Shards);
        waiting.map(|(component, _)| component).filter(|component| !component.is_done()).collect()
    }

    fn search_portions(&mut self, shard: Shard, log: &Log) -> Result<(), Stop> {
        self.run.answers.iter().for_each(|answer| self.raise_bound(answer));
        let (run, components) = (self.run, self.waiting());
        // What one component finds can lower the target of the next, but not in every shard.
        let portions =
            Vec::from_iter(components.iter().map(|it| Portion::new(shard, &it.problem.best)));
        let mut work_left: Work =
            components.iter().map(|component| component.problem.outlook).sum();
        for (component, portion) in components.into_iter().zip(portions) {
            run.forecast(portion.share_of(work_left));
            work_left -= component.problem.outlook;
            let span = &component.problem.span;
            portion.note((0..span.dim()).map(|row| span.leading_one(row) as u64));
            if let Some(Cover { method, depth, lists }) = component.search_portion(&portion)? {
                log.push(Piece {
                    component: fingerprint(&component.problem),
                    method: method.to_owned(),
                    split: portion.split(),
                    vector: component.problem.best.vector().clone(),
                    lower_bound: component.problem.best.lower_bound(),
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
        for component in self.waiting() {
            let pieces = merge.pieces(fingerprint(&component.problem));
            for &(shard, piece) in &pieces {
                if !contains(&component.problem, &piece.vector)? {
                    return Err(refuse(shard));
                }
                component.problem.best.offer(piece.vector.as_words());
                component.problem.best.raise_bound(piece.lower_bound);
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
    if let Some(observables) = best.observables() {
        let product = |observable, row: usize| observables.row(observable).dot(rows[row]);
        let subcode = BitMatrix::from_fn(observables.nrows(), rows.len(), product).into_rref();
        let equations = subcode.rows().take_while(|row| !row.is_zero());
        hash = hash.numbers(equations.flat_map(|row| row.as_words()).copied());
    }
    hash
}

/// Whether `vector` is one of a reduced component's, and not barred.
fn contains(Problem { run, span, best, .. }: &Problem, vector: &BitVec) -> Result<bool, Stop> {
    Ok(vector.len() == span.len()
        && span.spans((vector ^ &span.offset).as_slice(), &mut run.meter())?
        && !best.bars(vector.as_words()))
}
