//! Connected clusters (Dumer, Kovalev and Pryadko, *Distance verification for classical and quantum
//! LDPC codes*, 2017): at most `(r − 1)^w` clusters for weight `w` and checks of `r` columns,
//! whatever the dimension.
//!
//! No part of a lightest word is a word, so every part of it leaves a check unsatisfied, and the rest
//! of it has a column of that check. A cluster therefore grows from one column, or from a syndrome,
//! by each column of one unsatisfied check in turn.
//!
//! | Module | Job |
//! |---|---|
//! | [`deepening`] | which weight to search up to next, and what that will cost |
//! | [`pass`] | one such search, as a numbered list of subtrees |
//! | [`tree`] | growing a cluster, and the packing bound that prunes it |
//! | [`openings`] | where clusters start, and what a symmetry spares them |
//! | [`automorphisms`], [`refinement`] | finding those symmetries |
//! | [`cycles`] | the polynomial case of at most two ones in each column |
//! | [`graph`] | the checks of one component |

mod automorphisms;
#[cfg(test)]
mod cases;
mod cycles;
mod deepening;
mod graph;
mod openings;
mod pass;
pub(super) mod refinement;
#[cfg(test)]
mod tests;
mod tree;

use deepening::Deepening;
pub(super) use graph::Graph;

use super::best::Stop;
use super::method::{ALL_SEEN, Cover, Method, Plan, Problem};
use super::options::Strategy;
use super::runtime::incumbent::Incumbent;
use super::runtime::part::Part;
use super::runtime::run::Goal;
use super::runtime::scale::Weight;
use super::runtime::work::Work;
#[cfg(test)]
use crate::bits::{matrix::BitMatrix, vector::BitVec};

/// Copying or following one edge of a Tanner graph.
const EDGE: Work = 10.0;

/// A search that needs only the checks, and no basis.
pub(super) struct Clusters<'a> {
    graph: Graph<'a>,
    route: Route,
}

enum Route {
    Deepening(Box<Deepening>),
    /// With the bound so far.
    Cycles(Weight),
}

impl<'a> Clusters<'a> {
    pub(super) fn new(graph: Graph<'a>, best: &Incumbent) -> Result<Self, Stop> {
        let route = match best.run.goal == Goal::Distance && graph.checks.column_weight() <= 2 {
            true => Route::Cycles(0),
            false => Route::Deepening(Box::new(Deepening::new(&graph, best)?)),
        };
        Ok(Self { graph, route })
    }

    pub(super) fn plan(&self, best: &Incumbent) -> Plan {
        match &self.route {
            Route::Deepening(deepening) => deepening.plan(best),
            Route::Cycles(_) => Plan::exhaustive(EDGE * self.graph.checks.edges() as Work),
        }
    }

    pub(super) fn step(&mut self, best: &Incumbent) -> Result<(), Stop> {
        match &mut self.route {
            Route::Deepening(deepening) => deepening.step(&self.graph, best)?,
            Route::Cycles(bound) if *bound < best.weight() => {
                cycles::offer_shortest(&self.graph.checks, best)?;
                *bound = best.weight();
            }
            Route::Cycles(bound) => {
                cycles::settle_tie(&self.graph.checks, best)?;
                *bound = ALL_SEEN;
            }
        }
        Ok(())
    }

    /// As [`Method::bound`].
    pub(super) fn bound(&self) -> Weight {
        match &self.route {
            Route::Deepening(deepening) => deepening.bound(),
            Route::Cycles(bound) => *bound,
        }
    }
}

/// [`Clusters`] as one of a component's methods. Its first step picks out the component's checks.
#[derive(Default)]
pub(super) struct ConnectedClusters(Option<Clusters<'static>>);

impl Method for ConnectedClusters {
    fn plan(&mut self, Problem { run, span, is_reduced, best, .. }: &Problem) -> Option<Plan> {
        let is_forced = run.options.strategy == Strategy::ConnectedClusters;
        match &self.0 {
            Some(clusters) => Some(clusters.plan(best)),
            None => (*is_reduced && (is_forced || run.options.checks.is_some()))
                .then(|| Plan::heuristic(8.0 * EDGE * span.len() as Work)),
        }
    }

    fn step(&mut self, problem: &Problem) -> Result<(), Stop> {
        match &mut self.0 {
            Some(clusters) => clusters.step(&problem.best)?,
            None => self.0 = Some(Clusters::new(Graph::of_component(problem)?, &problem.best)?),
        }
        Ok(())
    }

    fn search_part(&mut self, problem: &Problem, part: &Part) -> Result<Option<Cover>, Stop> {
        if self.0.is_none() {
            self.step(problem)?;
        }
        let Some(Clusters { graph, route: Route::Deepening(deepening) }) = &mut self.0 else {
            return Ok(None);
        };
        Ok(Some(Cover::new("clusters", deepening.search_part(graph, &problem.best, part)?)))
    }

    fn bound(&self) -> Weight {
        self.0.as_ref().map_or(0, Clusters::bound)
    }
}
