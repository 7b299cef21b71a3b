//! Choosing a component's next step, by the estimated work of each way to a proof.
//!
//! The exhaustive methods cost what they cost. The others get far cheaper once a light vector is
//! known, so a small share of the cheapest proof is first spent on exploring, in equal parts for each
//! method that offers to. Where no proof is in reach, that share never runs out.

use crate::search::best::Stop;
use crate::search::gray;
use crate::search::method::{Method, Plan, Problem};
use crate::search::options::Strategy;
use crate::search::runtime::work::{PATIENCE, Work};

/// The share of a proof's work that is spent exploring first. It is lost if nothing comes of it.
pub(super) const EXPLORING_SHARE: f64 = 1.0 / 48.0;
/// The same for the work of reducing the rows, which a light answer can save altogether.
const EARLY_SHARE: f64 = 1.0 / 16.0;
/// Elimination proceeds in steps of this much work, so that other components get their turns.
const REDUCING_STEP: Work = 2e6;
/// What the methods that need reduced rows spend on each position before they get anywhere.
const SETUP_PER_POSITION: Work = 4.0;
/// A forced strategy that proves nothing gives up after this many times the work of a plain walk.
const HEURISTIC_WALKS: f64 = 64.0;

/// A method, and what it has been given.
pub(super) struct Account {
    pub(super) method: Box<dyn Method>,
    /// The work of its steps that [explore](Plan::explores).
    explored: Work,
    /// Whether a step was refused its memory.
    pub(super) is_refused: bool,
}

impl Account {
    pub(super) fn new(method: Box<dyn Method>) -> Self {
        Self { method, explored: 0.0, is_refused: false }
    }

    pub(super) fn advance(&mut self, problem: &Problem, plan: Plan) -> Result<(), Stop> {
        self.method.step(problem)?;
        self.explored += if plan.explores { plan.work } else { 0.0 };
        Ok(())
    }
}

#[derive(Clone, Copy)]
pub(super) enum Action {
    Reduce,
    /// Takes the next step of the method with this index.
    Advance(usize),
}

#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) action: Action,
    pub(super) plan: Plan,
}

/// The next step, or why there is none. `may_reduce` is false once that was refused its memory.
pub(super) fn choose(
    problem: &Problem,
    accounts: &mut [Account],
    may_reduce: bool,
) -> Result<Step, Stop> {
    let Offers { proving, exploring } = Offers::collect(problem, accounts);
    let proof = proving.map_or(Work::INFINITY, |step| step.plan.proof);
    let (options, span) = (&problem.run.options, &problem.span);
    let explored: Work = accounts.iter().map(|account| account.explored).sum();

    if !problem.is_reduced {
        let reduction = 4.0 * span.elimination_work() + SETUP_PER_POSITION * span.len() as Work;
        // A walk gains from reduced rows only by the blocks that they show, but a record names them.
        let is_walked = options.strategy == Strategy::GrayWalk
            && options.partitions.is_empty()
            && options.role.is_none();
        let early = exploring.filter(|step| explored + step.plan.work <= EARLY_SHARE * reduction);
        return match (proving, early) {
            (Some(step), _) if is_walked || proof <= reduction => Ok(step),
            (_, Some(step)) => Ok(Step { plan: Plan { proof, ..step.plan }, ..step }),
            _ if may_reduce && !is_walked => {
                Ok(Step { action: Action::Reduce, plan: Plan::partial(REDUCING_STEP, proof) })
            }
            _ => proving.filter(|_| proof <= PATIENCE).ok_or(Stop::Memory),
        };
    }
    let proving = proving.ok_or(Stop::Memory)?;
    if options.strategy.is_heuristic()
        && explored > HEURISTIC_WALKS * gray::walk::work(span.borrowed(), &problem.best.scale)
    {
        return Err(Stop::Budget);
    }
    let is_short_of_memory = !may_reduce || accounts.iter().any(|account| account.is_refused);
    if proof > PATIENCE && is_short_of_memory && !(exploring.is_some() && options.has_deadline()) {
        return Err(Stop::Memory);
    }
    let exploring = exploring.filter(|step| explored + step.plan.work <= EXPLORING_SHARE * proof);
    Ok(exploring.map_or(proving, |step| Step { plan: Plan { proof, ..step.plan }, ..step }))
}

/// The method with the cheapest proof, if any has one.
pub(super) fn prover<'a>(
    problem: &Problem,
    accounts: &'a mut [Account],
) -> Option<&'a mut Account> {
    match Offers::collect(problem, accounts).proving?.action {
        Action::Advance(index) => Some(&mut accounts[index]),
        Action::Reduce => None,
    }
}

/// The two steps to choose between.
struct Offers {
    /// The next step of the cheapest proof.
    proving: Option<Step>,
    /// The step of the method that will have explored the least after it.
    exploring: Option<Step>,
}

impl Offers {
    fn collect(problem: &Problem, accounts: &mut [Account]) -> Self {
        let (mut offers, mut least) = (Self { proving: None, exploring: None }, Work::INFINITY);
        for (index, account) in accounts.iter_mut().enumerate().filter(|(_, it)| !it.is_refused) {
            let Some(plan) = account.method.plan(problem) else { continue };
            let step = Some(Step { action: Action::Advance(index), plan });
            if offers.proving.is_none_or(|cheapest| plan.proof < cheapest.plan.proof) {
                offers.proving = step;
            }
            if plan.explores && account.explored + plan.work < least {
                (offers.exploring, least) = (step, account.explored + plan.work);
            }
        }
        offers
    }
}
