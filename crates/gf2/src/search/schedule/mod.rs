//! A search from start to end: split into components, give them turns, and put the answer together.
//!
//! Turns grow longer in rounds. So cheap proofs finish first, and whenever the search is stopped,
//! the components that are still open have had about the same time.

mod choice;
mod component;
mod relaxation;
pub(super) mod roster;
mod shards;

use component::Component;

use super::best::{Best, Stop};
use super::gray::walk;
use super::isd::polish;
use super::options::{Search, Strategy};
use super::runtime::incumbent::Incumbent;
use super::runtime::run::{Goal, Run};
use super::runtime::scale::Weight;
use super::runtime::work::{PATIENCE, Work};
use super::span::SpanRef;
use super::span::components::components;
use crate::bits::vector::BitVec;

/// What each component may spend in the first round: enough for the small ones to finish.
const FIRST_TURN: Work = 1e5;
/// Up to this dimension, walking the whole coset takes fewer passes than splitting it.
const NOT_WORTH_SPLITTING: usize = 5;
/// A tie gets this much work before it is judged out of reach, as first estimates can be far too high.
const TIE_ALLOWANCE: Work = 2e7;
/// The work of adding one component to a forecast.
const FORECAST: Work = 20.0;

/// Searches `span` from its vector `start`, for at most `budget`.
#[track_caller]
pub(super) fn search(
    span: SpanRef,
    start: BitVec,
    goal: Goal,
    options: &Search,
    budget: Work,
) -> Best {
    let run = Run::start(options, goal, start, budget);
    let mut driver =
        Driver { run: &run, open: Vec::new(), stuck: Vec::new(), canonical: true, budget };
    if let Err(stop) = driver.split(span) {
        options.role.inspect(|role| role.note(stop));
        return driver.result(run.lower_bound()).stopped(stop, run.time_left());
    }
    let end = driver.give_turns().and_then(|()| options.role.map_or(Ok(()), |it| driver.play(it)));
    let stop = driver.stops(end).next();
    options.role.inspect(|role| driver.stops(end).for_each(|stop| role.note(stop)));
    driver.finish(stop)
}

struct Driver<'a> {
    run: &'a Run<'a>,
    open: Vec<Component<'a>>,
    /// The components that cannot go on, and why.
    stuck: Vec<(Component<'a>, Stop)>,
    /// Whether the tie is settled in every closed component.
    canonical: bool,
    budget: Work,
}

impl<'a> Driver<'a> {
    /// Opens the components of `span`, or searches it as a whole instead.
    fn split(&mut self, span: SpanRef) -> Result<(), Stop> {
        let (run, meter) = (self.run, &mut self.run.meter());
        let _room = run.reserve(run.scale_bytes())?;
        let whole = Incumbent::whole(run, meter)?;
        let work = walk::work(span, &whole.scale);
        let may_walk = matches!(run.options.strategy, Strategy::Auto | Strategy::GrayWalk);
        let walk = || {
            run.forecast(0, work);
            walk::search(span, &whole, None).map(|()| Vec::new())
        };
        let open = if may_walk && span.rows.nrows() <= NOT_WORTH_SPLITTING {
            walk()
        } else {
            // Every component has a fair vector after this, however early the search is stopped.
            let groups =
                polish(span.rows, &whole, meter).and_then(|()| components(span.rows, meter));
            let open = groups.and_then(|groups| Component::each(&groups, &whole, None, meter));
            self.budget -= meter.spent();
            match open {
                Err(Stop::Memory)
                    if may_walk && run.adapts_to_memory() && work <= PATIENCE.min(self.budget) =>
                {
                    walk()
                }
                open => open,
            }
        };
        self.open = open?;
        Ok(())
    }

    fn give_turns(&mut self) -> Result<(), Stop> {
        let mut allowance = FIRST_TURN;
        while !self.open.is_empty() && !self.is_answered() {
            let mut index = 0;
            while index < self.open.len() && !self.is_answered() {
                index += usize::from(!self.advance(index, allowance)?);
            }
            allowance *= 2.0;
        }
        Ok(())
    }

    /// What ended the turns, and then why each stuck component is so.
    fn stops(&self, end: Result<(), Stop>) -> impl Iterator<Item = Stop> {
        end.err().into_iter().chain(self.stuck.iter().map(|&(_, stop)| stop))
    }

    /// Whether a bound from outside the components proves all that was asked.
    fn is_answered(&self) -> bool {
        self.run.options.weight_only && self.run.weight() <= self.run.lower_bound()
    }

    /// Takes one component a step on, or off the open list. Returns `false` if it has to wait.
    fn advance(&mut self, index: usize, allowance: Work) -> Result<bool, Stop> {
        let component = &mut self.open[index];
        if component.is_done() {
            self.canonical &= component.is_canonical();
            self.open.swap_remove(index);
            return Ok(true);
        }
        let step = match component.plan() {
            Ok(step) if step.plan.work <= self.budget => step,
            plan => {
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
        // Only the tie is left, and that is not worth waiting for in vain.
        if self.run.weight() <= self.run.lower_bound()
            && self.open[index].spent + step.plan.work > TIE_ALLOWANCE
            && let Some(stop) = self.run.out_of_reach(self.open[index].least_work_left())
        {
            self.stuck.push((self.open.swap_remove(index), stop));
            return Ok(true);
        }
        if self.ends_opening(&self.open[index], step) {
            self.stuck.push((self.open.swap_remove(index), Stop::Shards));
            return Ok(true);
        }
        let outcome = self.open[index].take(step)?;
        self.budget -= outcome.work;
        if !outcome.pieces.is_empty() {
            self.open.swap_remove(index);
            self.open.extend(outcome.pieces);
        }
        Ok(true)
    }

    fn unproven(&self) -> impl Iterator<Item = &Component<'a>> {
        self.open.iter().chain(self.stuck.iter().map(|(component, _)| component))
    }

    fn lower_bound(&self) -> Weight {
        let weight = self.run.weight();
        let gap = |component: &Component| component.problem.best.weight() - component.lower_bound();
        let bound = match self.run.goal {
            Goal::Lightest => weight - self.unproven().map(gap).sum::<Weight>(),
            Goal::Distance => self.unproven().map(Component::lower_bound).fold(weight, Weight::min),
        };
        bound.max(self.run.lower_bound())
    }

    fn finish(self, stop: Option<Stop>) -> Best {
        let (run, lower_bound) = (self.run, self.lower_bound());
        let canonical = self.canonical && self.unproven().all(Component::is_canonical);
        let stop = stop.filter(|_| !self.is_answered() && !self.unproven().all(Component::is_done));
        match stop {
            None if canonical => self.result(lower_bound).settled(),
            None => self.result(lower_bound),
            Some(stop) => {
                let time_left =
                    run.time_left().filter(|_| !matches!(stop, Stop::Memory | Stop::Shards));
                self.result(lower_bound).stopped(stop, time_left)
            }
        }
    }

    fn result(self, lower_bound: Weight) -> Best {
        let whole = self.run.answer.take_vector();
        debug_assert_eq!(self.run.weight(), self.run.options.weigh(&whole));
        let ones = whole.count_ones() as u64;
        Best::bounded(whole, ones, 0).with_cost(self.run.weight(), lower_bound)
    }
}
