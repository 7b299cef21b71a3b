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
//! | [`sample`] | the work of one, from a random part of it |
//! | [`tree`] | growing a cluster, and the packing bound that prunes it |
//! | [`starts`] | where clusters start, and what a symmetry spares them |
//! | [`columns`] | finding columns by hash: the last ones of a word, rivals and twins |
//! | [`cycles`] | the polynomial case of at most two ones in each column |
//! | [`graph`] | the checks of one component |

#[cfg(test)]
mod cases;
mod columns;
mod cycles;
mod deepening;
mod graph;
mod pass;
mod sample;
mod starts;
#[cfg(test)]
mod tests;
mod tree;
mod tuning;

use deepening::Deepening;
use graph::Graph;
use tuning::EDGE;

use super::{ALL_SEEN, Cover, Method, Plan};
use crate::search::problem::{Form, Problem};
use crate::search::runtime::{Goal, Meter, Portion, Work};
use crate::search::{Stop, Strategy};

#[cfg(test)]
use crate::bits::{BitMatrix, BitVec};

/// It needs only the checks. Its first step picks out those of the component.
#[derive(Default)]
pub(super) struct ConnectedClusters(Option<(Graph, Way)>);

enum Way {
    Deepening(Box<Deepening>),
    Cycles,
}

impl ConnectedClusters {
    fn begin(&mut self, problem: &Problem) -> Result<(), Stop> {
        let graph = Graph::new(problem)?;
        let is_observed = problem.run.goal == Goal::Distance && problem.question.subcode.is_none();
        let way = match is_observed && graph.checks.column_weight() <= 2 {
            true => Way::Cycles,
            false => Way::Deepening(Box::new(Deepening::new(&graph, &problem.best)?)),
        };
        self.0 = Some((graph, way));
        Ok(())
    }
}

impl Method for ConnectedClusters {
    /// Reduced rows tell whether all words are even, which is worth starting again for.
    fn prepare(&mut self, _: &Problem, _: &mut Meter) -> Result<(), Stop> {
        self.0 = None;
        Ok(())
    }

    fn plan(&mut self, problem: &Problem) -> Option<Plan> {
        let has_checks = problem.question.checks.is_some();
        let is_forced = problem.run.options.strategy == Strategy::ConnectedClusters;
        Some(match (&self.0, problem.form) {
            (Some((graph, Way::Deepening(deepening))), _) => deepening.plan(graph, problem),
            (Some((graph, Way::Cycles)), _) => {
                Plan::exhaustive(EDGE * graph.checks.edges() as Work)
            }
            (None, Form::Given) if has_checks => Plan::heuristic(problem.len() as Work),
            (None, Form::Reduced) if has_checks || is_forced => {
                Plan::heuristic(8.0 * EDGE * problem.len() as Work)
            }
            (None, _) => return None,
        })
    }

    fn step(&mut self, problem: &Problem) -> Result<(), Stop> {
        let (Some((graph, way)), best) = (&mut self.0, &problem.best) else {
            return self.begin(problem);
        };
        match way {
            Way::Deepening(deepening) => deepening.step(graph, best)?,
            Way::Cycles if best.unseen() < best.weight() => {
                cycles::offer_shortest(&graph.checks, best)?;
                best.raise_bound(best.weight());
            }
            Way::Cycles => {
                cycles::settle_tie(&graph.checks, best)?;
                best.raise_bound(ALL_SEEN);
            }
        }
        Ok(())
    }

    fn search_portion(
        &mut self,
        problem: &Problem,
        portion: &Portion,
    ) -> Result<Option<Cover>, Stop> {
        if self.0.is_none() {
            self.begin(problem)?;
        }
        let Some((graph, Way::Deepening(deepening))) = &mut self.0 else { return Ok(None) };
        Ok(Some(Cover::new("clusters", deepening.search_portion(graph, &problem.best, portion)?)))
    }
}
