//! A search from start to end: split into components, give them turns, and put the answer together.
//!
//! Turns grow longer in rounds. So cheap proofs finish first, and whenever the search is stopped,
//! the components that are still open have had about the same time.

mod choice;
mod component;
pub(super) mod roster;

use component::Component;

use super::best::{Best, Stop};
use super::gray::walk;
use super::isd::polish;
use super::options::{Search, Strategy};
use super::runtime::incumbent::Incumbent;
use super::runtime::run::{Goal, Run};
use super::runtime::work::{PATIENCE, Work};
use super::span::SpanRef;
use super::span::components::components;
use crate::bits::vector::BitVec;

/// What each component may spend in the first round: enough for the small ones to finish.
const FIRST_TURN: Work = 1e5;
/// Up to this dimension, walking the whole coset takes fewer passes than splitting it.
const NOT_WORTH_SPLITTING: usize = 5;
/// The work of adding one component to a forecast.
const FORECAST: Work = 20.0;

/// Searches `span` from its vector `start`, for at most `budget`.
pub(super) fn search(
    span: SpanRef,
    start: BitVec,
    goal: Goal,
    options: &Search,
    budget: Work,
) -> Best {
    let run = Run::start(options, goal, start.count_ones(), budget);
    let whole = Incumbent::new(&run, start);
    let mut budget = budget;
    let open = match split(span, &whole, &mut budget) {
        Ok(pieces) => pieces,
        Err(stop) => {
            let lower_bound = goal.least_weight();
            let best = Best::bounded(whole.into_vector(), run.weight(), lower_bound);
            return best.stopped(stop, run.time_left());
        }
    };
    let whole = whole.into_vector();
    let mut driver = Driver { run: &run, whole, open, stuck: Vec::new(), canonical: true, budget };
    let stop = driver.give_turns().err();
    driver.finish(stop)
}

/// The components of `span`, or none if it has been searched as a whole instead.
fn split<'a>(
    span: SpanRef,
    whole: &Incumbent<'a>,
    budget: &mut Work,
) -> Result<Vec<Component<'a>>, Stop> {
    let run = whole.run;
    let may_walk = matches!(run.options.strategy, Strategy::Auto | Strategy::GrayWalk);
    let walk = || {
        run.forecast(0, walk::work(span));
        walk::search(span, whole).map(|()| Vec::new())
    };
    if may_walk && span.rows.nrows() <= NOT_WORTH_SPLITTING {
        return walk();
    }
    let meter = &mut run.meter();
    // Every component has a fair vector after this, however early the search is stopped.
    polish(span.rows, whole, meter)?;
    let pieces = components(span.rows, meter).and_then(|groups| {
        let vector = whole.vector();
        groups.iter().map(|rows| Component::new(run, rows, &vector, None, meter)).collect()
    });
    *budget -= meter.spent();
    match pieces {
        Err(Stop::Memory) if may_walk && walk::work(span) <= PATIENCE.min(*budget) => walk(),
        pieces => pieces,
    }
}

struct Driver<'a> {
    run: &'a Run<'a>,
    /// The answer, but for the components that have not been closed.
    whole: BitVec,
    open: Vec<Component<'a>>,
    /// The components that cannot go on, and why.
    stuck: Vec<(Component<'a>, Stop)>,
    /// Whether the tie is settled in every closed component.
    canonical: bool,
    budget: Work,
}

impl<'a> Driver<'a> {
    fn give_turns(&mut self) -> Result<(), Stop> {
        let mut allowance = FIRST_TURN;
        while !self.open.is_empty() {
            let mut index = 0;
            while index < self.open.len() {
                index += usize::from(!self.advance(index, allowance)?);
            }
            allowance *= 2.0;
        }
        self.stuck.first().map_or(Ok(()), |&(_, stop)| Err(stop))
    }

    /// Takes one component a step on, or off the open list. Returns `false` if it has to wait.
    fn advance(&mut self, index: usize, allowance: Work) -> Result<bool, Stop> {
        let component = &mut self.open[index];
        if component.is_done() {
            self.canonical &= component.is_canonical();
            let component = self.open.swap_remove(index);
            self.close(&component);
            return Ok(true);
        }
        let plan = component.plan();
        let step = match plan {
            Ok(step) if step.plan.work <= self.budget => step,
            _ => {
                self.stuck.push((self.open.swap_remove(index), plan.err().unwrap_or(Stop::Budget)));
                return Ok(true);
            }
        };
        if component.spent + step.plan.work > allowance {
            return Ok(false);
        }
        if step.plan.work > FORECAST * self.open.len() as Work {
            let work_left = self.unproven().map(|component| component.outlook).sum();
            self.run.forecast(self.lower_bound(), work_left);
        }
        self.run.meter().poll()?;
        let outcome = self.open[index].take(step)?;
        self.budget -= outcome.work;
        if !outcome.pieces.is_empty() {
            let component = self.open.swap_remove(index);
            self.close(&component);
            self.open.extend(outcome.pieces);
        }
        Ok(true)
    }

    /// Moves a component's best vector into the answer.
    fn close(&mut self, component: &Component) {
        let vector = component.problem.best.vector();
        match self.run.goal {
            Goal::Lightest => component.place.unpack(vector.as_words(), self.whole.words_mut()),
            Goal::Distance if component.problem.best.weight() == self.run.weight() => {
                let mut word = BitVec::zeros(self.whole.len());
                component.place.unpack(vector.as_words(), word.words_mut());
                if (component.problem.best.weight(), &word) < (self.whole.count_ones(), &self.whole)
                {
                    self.whole = word;
                }
            }
            Goal::Distance => {}
        }
    }

    fn unproven(&self) -> impl Iterator<Item = &Component<'a>> {
        self.open.iter().chain(self.stuck.iter().map(|(component, _)| component))
    }

    fn lower_bound(&self) -> usize {
        let weight = self.run.weight();
        match self.run.goal {
            Goal::Lightest => {
                weight
                    - self
                        .unproven()
                        .map(|component| component.problem.best.weight() - component.lower_bound())
                        .sum::<usize>()
            }
            Goal::Distance => self.unproven().map(Component::lower_bound).fold(weight, usize::min),
        }
    }

    fn finish(mut self, stop: Option<Stop>) -> Best {
        let (weight, lower_bound) = (self.run.weight(), self.lower_bound());
        let canonical = self.canonical && self.unproven().all(Component::is_canonical);
        let stop = stop.filter(|_| !self.unproven().all(Component::is_done));
        let stuck = std::mem::take(&mut self.stuck).into_iter().map(|(component, _)| component);
        for component in std::mem::take(&mut self.open).into_iter().chain(stuck) {
            self.close(&component);
        }
        debug_assert_eq!(weight, self.whole.count_ones());
        match stop {
            None if canonical => Best::canonical(self.whole, weight),
            None => Best::bounded(self.whole, weight, lower_bound),
            Some(stop) => {
                let time_left = self.run.time_left().filter(|_| stop != Stop::Memory);
                Best::bounded(self.whole, weight, lower_bound).stopped(stop, time_left)
            }
        }
    }
}
