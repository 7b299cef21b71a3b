//! A search from start to end: giving the components turns, and putting the answers together.
//!
//! Turns grow longer in rounds. So cheap proofs finish first, and whenever the search is stopped,
//! the components that are still open have had about the same time.

mod choice;
mod component;
mod shards;

use std::borrow::Cow;

use component::Component;

use super::methods::gray::walk;
use super::{Best, Search, Stop, Strategy};
use crate::bits::{BitMatrix, BitVec};
use crate::memory::MemoryLimit;
use crate::search::problem::{Problem, Question, Source, matrix_of};
use crate::search::runtime::{Answer, Goal, Run, Weight, Work};

/// What each component may spend in the first round: enough for the small ones to finish.
const FIRST_TURN: Work = 1e5;
/// A tie gets this much work before it is judged out of reach, as first estimates can be far too high.
const TIE_ALLOWANCE: Work = 2e7;
/// The work of adding one component to a forecast.
const FORECAST: Work = 20.0;
/// The work that a search may do where nothing else would end it: a few seconds on one core.
pub(super) const BUDGET: u64 = 4_000_000_000;

/// Answers one question from a vector that is known to count.
#[inline]
#[track_caller]
pub(crate) fn search(goal: Goal, question: Question, start: BitVec, options: &Search) -> Best {
    if goal == Goal::Lightest
        && options.costs.is_none()
        && options.strategy == Strategy::Auto
        && let Some(tiny) = tiny_rows(question.source, start.len())
    {
        let (vector, weight) = walk::lightest_of_tiny(start, &tiny);
        return options.conclude(Best::canonical(vector, weight));
    }
    let [best] = search_each(goal, &[question], [start], options);
    best
}

/// The generators, if a clock or a thread would cost more than a walk of their span.
#[inline]
fn tiny_rows(source: Source<'_>, len: usize) -> Option<Cow<'_, BitMatrix>> {
    match source {
        Source::Matrix(rows) if walk::is_tiny(rows.nrows(), len) => Some(Cow::Borrowed(rows)),
        Source::Lazy(generators) if walk::is_tiny(generators.dim(), len) => {
            matrix_of(generators, len, MemoryLimit::UNLIMITED, &|| false).ok()?
        }
        _ => None,
    }
}

/// Answers several questions side by side, under one set of limits. Progress, and what is
/// [`enough`](Search::enough), go by the lightest of their vectors.
#[track_caller]
pub(crate) fn search_each<const N: usize>(
    goal: Goal,
    questions: &[Question; N],
    starts: [BitVec; N],
    options: &Search,
) -> [Best; N] {
    // Random information sets alone prove nothing, so without a deadline they would never end.
    let is_endless = options.strategy.is_heuristic() && !options.has_deadline();
    let limit = options.work_limit.or(is_endless.then_some(BUDGET));
    let budget = limit.map_or(Work::INFINITY, |steps| steps as Work);
    let run = Run::start(options, goal, starts, budget);
    let mut schedule = Schedule { run: &run, open: Vec::new(), stuck: Vec::new(), budget };
    for (question, answer) in questions.iter().zip(&run.answers) {
        let whole = Problem::whole(&run, question, answer);
        match whole.and_then(|problem| Component::new(problem, &mut run.meter())) {
            Ok(component) => schedule.open.push(component),
            Err(stop) => {
                options.role.inspect(|role| role.note(stop));
                return std::array::from_fn(|at| run.answers[at].finish().stopped(stop, None));
            }
        }
    }
    let end = schedule.give_turns().and_then(|()| schedule.play_role()).err();
    if let Some(role) = options.role {
        end.iter().chain(schedule.stuck.iter().map(|(_, stop)| stop)).for_each(|&it| role.note(it));
    }
    std::array::from_fn(|at| options.conclude(schedule.finish(&run.answers[at], end)))
}

struct Schedule<'a> {
    run: &'a Run<'a>,
    open: Vec<Component<'a>>,
    /// The components that cannot go on, and why.
    stuck: Vec<(Component<'a>, Stop)>,
    budget: Work,
}

impl<'a> Schedule<'a> {
    fn give_turns(&mut self) -> Result<(), Stop> {
        let mut allowance = FIRST_TURN;
        while !self.open.is_empty() {
            let mut index = 0;
            while index < self.open.len() {
                index += usize::from(!self.advance(index, allowance)?);
            }
            allowance *= 2.0;
        }
        Ok(())
    }

    /// Takes one component a step on, or off the open list. Returns `false` if it has to wait.
    fn advance(&mut self, index: usize, allowance: Work) -> Result<bool, Stop> {
        let component = &mut self.open[index];
        if component.is_done() {
            self.open.swap_remove(index).note_tie();
            return Ok(true);
        }
        let step = match component.plan() {
            Ok(step) if step.plan.work <= self.budget => step,
            plan => return self.set_aside(index, plan.err().unwrap_or(Stop::Budget)),
        };
        let (spent, answer) = (component.spent + step.plan.work, component.answer());
        if spent > allowance {
            return Ok(false);
        }
        let is_whole = component.problem.place().is_all();
        if is_whole || step.plan.work > FORECAST * self.open.len() as Work {
            self.run.answers.iter().for_each(|answer| self.raise_bound(answer));
            self.run.forecast(self.unproven().map(|it| it.problem.outlook).sum());
        }
        // Generators that are at hand give a fair vector, however early the search is stopped.
        if self.open[index].problem.matrix.is_none() {
            self.run.meter().poll()?;
        }
        // Only the tie is left, and that is not worth waiting for in vain.
        if answer.is_optimal()
            && spent > TIE_ALLOWANCE
            && let Some(stop) = self.run.out_of_reach(self.open[index].least_work_left())
        {
            return self.set_aside(index, stop);
        }
        if self.ends_opening(&self.open[index], step) {
            return self.set_aside(index, Stop::Shards);
        }
        let (work, successors) = self.open[index].take(step)?;
        self.budget -= work;
        if let Some(successors) = successors {
            self.open.swap_remove(index);
            self.open.extend(successors);
        }
        Ok(true)
    }

    fn set_aside(&mut self, index: usize, reason: Stop) -> Result<bool, Stop> {
        self.stuck.push((self.open.swap_remove(index), reason));
        Ok(true)
    }

    fn unproven(&self) -> impl Iterator<Item = &Component<'a>> {
        self.open.iter().chain(self.stuck.iter().map(|(component, _)| component))
    }

    /// Adds up what the components of one answer have proven.
    fn raise_bound(&self, answer: &Answer) {
        let own = self.unproven().filter(|it| it.is_of(answer)).map(|it| &it.problem.best);
        let weight = answer.weight();
        answer.raise_bound(match self.run.goal {
            Goal::Lightest => weight - own.map(|it| it.weight() - it.lower_bound()).sum::<Weight>(),
            Goal::Distance => own.map(|it| it.lower_bound()).fold(weight, Weight::min),
        });
    }

    /// `end` is what ended the turns of all components, if anything did.
    fn finish(&self, answer: &Answer, end: Option<Stop>) -> Best {
        self.raise_bound(answer);
        let is_left = |component: &Component| component.is_of(answer) && !component.is_done();
        let stuck = self.stuck.iter().find(|(component, _)| is_left(component));
        let stop = end.filter(|_| self.unproven().any(is_left)).or(stuck.map(|&(_, stop)| stop));
        self.unproven().filter(|it| it.is_of(answer)).for_each(Component::note_tie);
        let best = answer.finish();
        match stop {
            None if answer.is_tie_settled() => best.settled(),
            None => best,
            Some(_) if self.run.has_enough() => best.stopped(Stop::Enough, self.run.time_left()),
            Some(Stop::Deadline) if self.unproven().any(|it| is_left(it) && it.lacks_memory()) => {
                best.stopped(Stop::Memory, None)
            }
            Some(stop @ (Stop::Memory | Stop::Strategy | Stop::Shards)) => best.stopped(stop, None),
            Some(stop) => best.stopped(stop, self.run.time_left()),
        }
    }
}
