//! The cluster search by itself, on all positions and without a basis.

use super::belief;
use crate::bits::vector::BitVec;
use crate::search::best::{Best, Stop};
use crate::search::cluster::{Clusters, Graph};
use crate::search::options::Search;
use crate::search::runtime::incumbent::Incumbent;
use crate::search::runtime::run::{Goal, Run};
use crate::search::runtime::scale::Weight;
use crate::search::runtime::work::Work;

/// How a head start ended, with the best vector and bound so far.
pub(super) enum Outcome {
    /// By a proof, or by a limit of the whole search.
    Over(Best),
    /// By its allowance, or for lack of memory. Other methods can go on from here.
    Open(Best),
}

/// Searches the options' checks from `start`. It ends before a step that would take it past
/// `allowance`, and then tries belief propagation on a syndrome.
#[track_caller]
pub(super) fn search(start: BitVec, goal: Goal, options: &Search, allowance: Work) -> Outcome {
    let run = Run::start(options, goal, start, Work::INFINITY);
    let mut unseen = 0;
    let end = run.reserve(run.scale_bytes()).and_then(|_room| {
        let best = Incumbent::whole(&run, &mut run.meter())?;
        advance(&best, allowance, &mut unseen)
    });
    let start = run.answer.take_vector();
    let ones = start.count_ones() as u64;
    let best = Best::bounded(start, ones, 0).with_cost(run.weight(), run.lower_bound().max(unseen));
    match end {
        Ok(true) if unseen > run.weight() => Outcome::Over(best.settled()),
        Ok(true) => Outcome::Over(best),
        Ok(false) | Err(Stop::Memory) => Outcome::Open(best),
        Err(stop) => Outcome::Over(best.stopped(stop, run.time_left())),
    }
}

/// Says whether the proof is complete. Keeps `unseen` at the weight that no vector goes below unless
/// it has been offered.
fn advance(best: &Incumbent, allowance: Work, unseen: &mut Weight) -> Result<bool, Stop> {
    let run = best.run;
    let checks = run.options.checks.expect("a head start is for sparse checks");
    let mut clusters = Clusters::new(Graph::whole(checks, run)?, best)?;
    loop {
        *unseen = clusters.bound();
        let is_met = run.options.weight_only && run.weight() <= run.lower_bound();
        if is_met || *unseen >= best.target() {
            return Ok(true);
        }
        let plan = clusters.plan(best);
        run.forecast((*unseen).min(run.weight()), plan.proof);
        run.meter().poll()?;
        if run.work_done() + plan.work > allowance {
            if run.goal == Goal::Lightest {
                belief::propagate(checks, best)?;
            }
            return Ok(false);
        }
        clusters.step(best)?;
    }
}
