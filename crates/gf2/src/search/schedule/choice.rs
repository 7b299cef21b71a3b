//! Choosing a component's next step, by the estimated work of each way to a proof.
//!
//! The exhaustive methods cost what they cost. The others get far cheaper once a light vector is
//! known, so a small share of the cheapest proof is first spent on exploring, in equal parts for each
//! method that offers to. Where no proof is in reach, that share never runs out. Presolve comes
//! before all that, unless a proof in the present form is cheaper.

use crate::search::Stop;
use crate::search::methods::gray::walk;
use crate::search::methods::{Method, Plan, Purpose};
use crate::search::presolve::Price;
use crate::search::problem::Problem;
use crate::search::runtime::{PATIENCE, Work};

/// The share of a proof's work that is spent exploring first. It is lost if nothing comes of it.
pub(super) const EXPLORING_SHARE: f64 = 1.0 / 48.0;
/// A forced strategy that proves nothing gives up after this many times the work of a plain walk.
const HEURISTIC_WALKS: f64 = 64.0;

/// A method, and what it has been given.
pub(super) struct Account {
    pub(super) method: Box<dyn Method>,
    /// Its place in the roster.
    pub(super) rank: usize,
    /// The work of its steps that [explore](Purpose::Explore).
    explored: Work,
    /// Whether a step was refused its memory.
    pub(super) is_refused: bool,
}

impl Account {
    pub(super) fn new((rank, method): (usize, Box<dyn Method>)) -> Self {
        Self { method, rank, explored: 0.0, is_refused: false }
    }

    pub(super) fn advance(&mut self, problem: &Problem, plan: Plan) -> Result<(), Stop> {
        self.method.step(problem)?;
        self.explored += if plan.purpose == Purpose::Explore { plan.work } else { 0.0 };
        Ok(())
    }
}

#[derive(Clone, Copy)]
pub(super) enum Action {
    /// Applies the stage with this index.
    Presolve(usize),
    /// Takes the next step of the method with this index.
    Advance(usize),
}

#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) action: Action,
    /// Its `proof` is the cheapest by any method.
    pub(super) plan: Plan,
}

/// The next step, or why there is none. `presolve` is the next stage that applies.
pub(super) fn choose(
    problem: &Problem,
    accounts: &mut [Account],
    presolve: Option<(usize, Price)>,
) -> Result<Step, Stop> {
    let Bids { due, proving, exploring, first_look } = Bids::collect(problem, accounts);
    if let Some(step) = due {
        return Ok(step);
    }
    let proof = proving.map_or(Work::INFINITY, |step| step.plan.proof);
    let explored: Work = accounts.iter().map(|account| account.explored).sum();
    let with_proof = |step: Step| Step { plan: Plan { proof, ..step.plan }, ..step };
    let exploring_within =
        |allowance| exploring.filter(|step| explored + step.plan.work <= allowance).map(with_proof);
    if let Some((stage, Price { work, break_even, head_start })) = presolve {
        let presolve = Step { action: Action::Presolve(stage), plan: Plan::partial(work, proof) };
        let proving = proving.filter(|_| proof <= break_even);
        return Ok(proving.or_else(|| exploring_within(head_start)).unwrap_or(presolve));
    }

    let Problem { run, span, best, is_cramped, .. } = problem;
    let is_refused = *is_cramped || accounts.iter().any(|account| account.is_refused);
    let Some(proving) = proving else {
        return Err(if is_refused || run.has_cut_plans() { Stop::Memory } else { Stop::Strategy });
    };
    // A quicker proof did not fit, and only a deadline would end the exploring.
    if is_refused && proof > PATIENCE && !(exploring.is_some() && run.options.has_deadline()) {
        return Err(Stop::Memory);
    }
    if run.options.strategy.is_heuristic()
        && explored > HEURISTIC_WALKS * walk::work(&span.rows, &best.scale)
    {
        return Err(Stop::Budget);
    }
    // Others may have used up the share before a method could show that its own proof is far cheaper.
    let share = EXPLORING_SHARE * proof;
    let first_look = first_look.filter(|step| step.plan.work <= share).map(with_proof);
    Ok(exploring_within(share).or(first_look).unwrap_or(proving))
}

/// The method with the cheapest proof, if any has one.
pub(super) fn prover<'a>(
    problem: &Problem,
    accounts: &'a mut [Account],
) -> Option<&'a mut Account> {
    match Bids::collect(problem, accounts).proving?.action {
        Action::Advance(index) => Some(&mut accounts[index]),
        Action::Presolve(_) => None,
    }
}

/// The methods' steps to choose between.
#[derive(Default)]
struct Bids {
    due: Option<Step>,
    /// The next step of the cheapest proof.
    proving: Option<Step>,
    /// The step of the method that will have explored the least after it.
    exploring: Option<Step>,
    /// The cheapest step of a method that has not explored yet.
    first_look: Option<Step>,
}

impl Bids {
    fn collect(problem: &Problem, accounts: &mut [Account]) -> Self {
        let (mut bids, mut least) = (Self::default(), Work::INFINITY);
        for (index, account) in accounts.iter_mut().enumerate().filter(|(_, it)| !it.is_refused) {
            let Some(plan) = account.method.plan(problem) else { continue };
            let step = Some(Step { action: Action::Advance(index), plan });
            if bids.proving.is_none_or(|cheapest| plan.proof < cheapest.plan.proof) {
                bids.proving = step;
            }
            if plan.purpose == Purpose::Explore
                && account.explored == 0.0
                && bids.first_look.is_none_or(|cheapest| plan.work < cheapest.plan.work)
            {
                bids.first_look = step;
            }
            match plan.purpose {
                Purpose::Due => bids.due = step,
                Purpose::Explore if account.explored + plan.work < least => {
                    (bids.exploring, least) = (step, account.explored + plan.work);
                }
                _ => {}
            }
        }
        bids
    }
}
