//! Minimum-weight matching, for checks with at most two ones in each column.
//!
//! The checks are then the vertices of a graph, and the positions its edges. A solution is a *T-join*: a
//! set of edges whose vertices of odd degree are the *defects*, the checks that the syndrome names. The
//! lightest consists of shortest paths that pair the defects up (Edmonds and Johnson, *Matching, Euler
//! tours and the Chinese postman*, 1973). That takes the cube of the defects that have to be matched together.
//!
//! [`pairing`] finds it, [`paths`] has the graph, and [`tie`] finds the first in reading order.

mod pairing;
mod paths;
mod tie;

use pairing::{Pairing, blossom_work};
use paths::Graph;

use super::{ALL_SEEN, Method, Plan, Purpose};
use crate::search::Stop;
use crate::search::problem::Problem;
use crate::search::runtime::{Goal, Weight, Work};
use crate::sparse::tanner::Tanner;

/// Setting up one edge, and finding the neighbours of one defect.
const EDGE: Work = 15.0;
const DEFECT: Work = 1e3;
/// So many defects are matched at once without a look at the other methods: in some hundredths of a second.
const QUICK: usize = 512;
/// With more, clusters of this many come first, and then ever larger ones. The other methods get their turns.
const SMALL: usize = 32;
/// A tie takes about so many times the work of the weight.
const TIE_ROUNDS: f64 = 6.0;

#[derive(Default)]
pub(super) struct Matching {
    /// Whether the checks are a graph, once they have been seen.
    is_graph: Option<bool>,
    pairing: Option<Pairing>,
    /// The most defects in one cluster so far, and whether that was all that it can take.
    largest: usize,
    is_over: bool,
    spent: Work,
}

impl Method for Matching {
    fn plan(&mut self, problem: &Problem) -> Option<Plan> {
        if problem.run.goal != Goal::Lightest || self.is_over {
            return None;
        }
        let is_graph = |checks: &Tanner| checks.column_weight() <= 2;
        self.is_graph = self.is_graph.or_else(|| problem.checks_at_hand().map(is_graph));
        let work = match (self.is_graph, &self.pairing) {
            (None, _) => return problem.checks_work().map(Plan::heuristic),
            (Some(false), _) => return None,
            (_, None) => DEFECT + EDGE * problem.len() as Work,
            (_, Some(pairing)) if pairing.is_exact() => TIE_ROUNDS * self.spent,
            (_, Some(pairing)) => {
                let clusters = pairing.defects().div_ceil(self.largest) as Work;
                let work = self.spent + clusters * blossom_work(2 * self.largest);
                return Some(Plan::partial(work, TIE_ROUNDS * work));
            }
        };
        let purpose = if work < problem.quick_walk() { Purpose::Due } else { Purpose::Prove };
        Some(Plan { work, proof: work, purpose })
    }

    fn step(&mut self, problem: &Problem) -> Result<(), Stop> {
        let (best, meter) = (&problem.best, &mut problem.run.meter());
        let Some(checks) = problem.fetch_checks(meter)?.filter(|_| self.is_graph.is_some()) else {
            return Ok(());
        };
        let graph = &mut Graph::new(checks, |edge| Some(best.scale.cost(edge).into()), meter)?;
        let pairing = match &mut self.pairing {
            Some(pairing) => pairing,
            none => none.insert(Pairing::new(checks, &best.vector(), meter)?),
        };
        if pairing.is_exact() {
            self.is_over = true;
            if tie::settle(graph, pairing, best, meter)? {
                best.raise_bound(ALL_SEEN);
            }
            return Ok(());
        }
        let wanted = match self.largest {
            0 if pairing.defects() <= QUICK => QUICK,
            largest => SMALL.max(2 * largest),
        };
        self.largest = wanted.min(pairing::largest(problem.run));
        pairing.settle(graph, self.largest, meter)?;
        best.offer(pairing.join(graph, meter)?.as_words());
        best.raise_bound(pairing.bound() as Weight);
        self.is_over = self.largest < wanted && !pairing.is_exact();
        self.spent += meter.spent() + DEFECT;
        Ok(())
    }
}
