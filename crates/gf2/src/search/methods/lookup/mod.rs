//! Meeting in the middle on syndromes (Dumer, *Two decoding algorithms for linear codes*, 1989): about
//! `C(n, w/2)` steps to see every vector of weight `w`, whatever the dimension.
//!
//! A *window* is a subset of the positions, a little larger than the dimension. A light vector has few ones in
//! at least one of several windows, and those ones all but determine it. Matching just them takes far fewer steps.
//!
//! | Module | Job |
//! |---|---|
//! | [`layout`] | which windows prove a weight most cheaply, and what a symmetry spares |
//! | [`window`] | the hashes of a window's positions, and the vectors with given ones there |
//! | [`split`] | matching the first ones of a vector against the others |
//! | [`subsets`], [`table`] | listing the two sides by class of hash, and looking one up in the other |

mod layout;
mod split;
mod subsets;
mod table;
#[cfg(test)]
mod tests;
mod tuning;
mod window;

use layout::{Layout, Orbits};
use split::{End, Pass, Split};
use tuning::{LEAP, LEAST_SLACK, MOST_SETBACK, SETBACK, SLACK, WORTH_WINDOWS};
use window::Window;

use super::{Cover, Method, Plan};
use crate::search::Stop;
use crate::search::problem::{Forest, Problem};
use crate::search::runtime::{Goal, Meter, Portion, Weight, Work, pass};
use crate::search::symmetry::{orbits, work_on_orbits};

#[derive(Default)]
pub(super) struct Lookup {
    /// The parity of every vector's weight, if they have the same.
    parity: Option<Weight>,
    /// Without symmetry and with it. They are sought only once a proof on all positions looks dear.
    orbits: Option<[Orbits; 2]>,
    /// The share by which estimates have proved too low, on all positions and on windows.
    surcharges: [f64; 2],
    /// The last plan, and the bound and the target that it was for.
    planned: Option<(Plan, Step)>,
    planned_for: Option<[Weight; 2]>,
}

#[derive(Clone, Copy)]
enum Step {
    FindOrbits,
    Search(Layout),
    /// No weight is open.
    Finish,
}

impl Lookup {
    /// The least and the greatest weight that are open.
    fn open(&self, from: Weight, target: Weight) -> Option<[Weight; 2]> {
        let weights = (from..target).filter(|weight| self.parity.is_none_or(|it| it == weight % 2));
        Some([weights.clone().next()?, weights.clone().next_back()?])
    }

    /// Symmetries serve below the weight to prove. At that weight, each tie has to be seen itself.
    fn orbits_for(&self, weight: Weight, to_prove: Weight) -> Option<&Orbits> {
        self.orbits.as_ref().map(|orbits| &orbits[usize::from(weight < to_prove)])
    }

    fn factor(&self, layout: Layout) -> f64 {
        1.0 + self.surcharges[usize::from(layout.has_windows())]
    }

    /// The cheapest way to see all vectors up to a weight.
    fn layout(&self, problem: &Problem, weight: Weight, to_prove: Weight) -> Option<Layout> {
        let orbits = self.orbits_for(weight, to_prove);
        let layouts = Layout::all(&problem.span, weight.try_into().ok()?, orbits);
        let surcharged = layouts.map(|it| Layout { work: it.work * self.factor(it), ..it });
        let fitting = surcharged.filter(|it| it.work.is_finite() && problem.run.plans_on(it.bytes));
        fitting.min_by(|a, b| a.work.total_cmp(&b.work))
    }

    fn choose(&self, problem: &Problem) -> Option<(Plan, Step)> {
        let Some([least, greatest]) = self.open(problem.best.unseen(), problem.target()) else {
            return Some((Plan::partial(0.0, 0.0), Step::Finish));
        };
        let layout = |weight| self.layout(problem, weight, problem.best.weight_to_prove());
        let whole = layout(greatest);
        let (proof, finding) =
            (whole.map_or(Work::INFINITY, |it| it.work), work_on_orbits(problem));
        if self.orbits.is_none()
            && proof > WORTH_WINDOWS * finding
            && Layout::may_have_windows(&problem.span, least)
        {
            return Some((Plan::partial(finding, proof), Step::FindOrbits));
        }
        let next = layout(least)?;
        Some(match whole.filter(|_| proof <= LEAP * next.work && problem.run.has_time_for(proof)) {
            Some(whole) => (Plan::partial(proof, proof), Step::Search(whole)),
            None => (Plan::partial(next.work, next.work + proof), Step::Search(next)),
        })
    }

    fn find_orbits(&mut self, problem: &Problem) -> Result<(), Stop> {
        let alone = || Forest::new(problem.len());
        let _room = problem.run.reserve(8 * problem.len() as u128)?;
        let plain = Orbits::new(alone(), problem.run)?;
        let joined = if problem.run.goal == Goal::Distance { orbits(problem)? } else { alone() };
        self.orbits = Some([plain, Orbits::new(joined, problem.run)?]);
        Ok(())
    }

    /// The cheap levels of all windows come first, since a lighter vector would call for a cheaper layout.
    fn splits<'w>(
        &self,
        problem: &Problem,
        layout: Layout,
        windows: &'w [Window<'w>],
        floor: Weight,
    ) -> Vec<(&'w Window<'w>, Split)> {
        let mut splits = Vec::new();
        for ones in 0..layout.levels_of(layout.count - 1) {
            for (index, window) in windows.iter().enumerate() {
                let outside = problem.len() - window.positions().len();
                let has_parity =
                    outside > 0 || self.parity.is_none_or(|it| it == ones as Weight % 2);
                if ones < layout.levels_of(index) && ones + outside >= floor as usize && has_parity
                {
                    splits.extend(Split::all(window.frame, ones).map(|split| (window, split)));
                }
            }
        }
        splits
    }

    /// Offers the lightest vector that a layout covers. Returns the bound on the others, unless the pass
    /// was broken off.
    fn search(
        &mut self,
        problem: &Problem,
        layout: Layout,
        (floor, to_prove): (Weight, Weight),
        portion: Option<&Portion>,
    ) -> Result<Option<Weight>, Stop> {
        let (Problem { run, best, .. }, weight) = (problem, layout.weight as Weight);
        let orbits = self.orbits_for(weight, to_prove).filter(|_| layout.has_windows());
        let keeps_ties = !run.options.weight_only && orbits.is_none_or(Orbits::are_trivial);
        let slack = portion.map_or(LEAST_SLACK.max(SLACK * layout.work), |_| Work::INFINITY);
        let tolerance = (SETBACK * self.factor(layout), slack);
        let pass = Pass { best, floor, weight, tolerance };
        let mut windows = Vec::new();
        for index in 0..layout.count {
            let Some(window) = Window::new(problem, layout.positions(index, orbits))? else {
                self.surcharges[1] = f64::INFINITY;
                return Ok(None);
            };
            portion.inspect(|it| it.note(window.positions().iter().map(|&at| at.into())));
            windows.push(window);
        }
        let splits = self.splits(problem, layout, &windows, floor);
        let works = splits.iter().map(|(window, split)| {
            (split.work(window.frame, layout.weight - split.ones()), split.classes())
        });
        let stretches = portion.map(|it| it.stretches(&Vec::from_iter(works)));
        for (index, (window, split)) in splits.iter().enumerate() {
            if portion.is_none() && problem.target() <= weight {
                return Ok(None);
            }
            let classes = stretches.as_ref().map_or(0..split.classes(), |it| it[index].clone());
            if let End::BrokenOff(factor) = split.search(window, classes, &pass)? {
                let most = MOST_SETBACK * self.factor(layout);
                self.surcharges[usize::from(layout.has_windows())] = factor.min(most) - 1.0;
                return Ok(None);
            }
        }
        let next = weight + 1 + Weight::from(self.parity.is_some());
        Ok(Some(if keeps_ties { next } else { next.min(best.weight()) }))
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
        if problem.best.scale.counts_ones() && self.planned_for.replace(bounds) != Some(bounds) {
            self.planned = self.choose(problem);
        }
        Some(self.planned?.0)
    }

    fn step(&mut self, problem: &Problem) -> Result<(), Stop> {
        let best = &problem.best;
        let (_, step) = self.planned.expect("it was planned");
        self.planned_for = None;
        match (step, self.open(best.unseen(), problem.target())) {
            (Step::FindOrbits, _) => self.find_orbits(problem)?,
            (Step::Search(layout), Some([floor, _])) => {
                let bound = self.search(problem, layout, (floor, best.weight_to_prove()), None)?;
                best.raise_bound(bound.unwrap_or(floor));
            }
            _ => best.raise_bound(problem.target()),
        }
        Ok(())
    }

    fn search_portion(
        &mut self,
        problem: &Problem,
        portion: &Portion,
    ) -> Result<Option<Cover>, Stop> {
        let Some([floor, weight]) = self.open(problem.best.unseen(), portion.target) else {
            return Ok(Some(Cover::new("lookup", portion.target)));
        };
        if let Some((_, Step::FindOrbits)) = self.planned {
            self.find_orbits(problem)?;
        }
        let to_prove = portion.target - Weight::from(!problem.run.options.weight_only);
        while let Some(layout) = self.layout(problem, weight, to_prove) {
            if let Some(bound) = self.search(problem, layout, (floor, to_prove), Some(portion))? {
                return Ok(Some(Cover::new("lookup", bound)));
            }
        }
        Ok(None)
    }
}
