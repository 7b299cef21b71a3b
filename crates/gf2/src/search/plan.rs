//! Choosing a component's next step, by the estimated work of each way to a proof.
//!
//! The exhaustive ways cost what they cost. Brouwer–Zimmermann costs far less once a light vector
//! is known, so a small share of the cheapest proof is first spent on exploring: random information
//! sets and the next bounds, in equal parts. Where no proof is in reach, that share never runs out.

use super::best::Stop;
use super::options::Strategy;
use super::part::Part;
use super::run::Work;
use super::sweep::Sweep;
use super::terms::Terms;
use super::zimmermann::Visit;
use super::{random, walk};

/// The share of a proof's work that is spent exploring first. It is lost if nothing comes of it.
const EXPLORING_SHARE: f64 = 1.0 / 48.0;
/// A proof of more work than this, a quarter of an hour, is no way round a lack of memory.
pub(super) const PATIENCE: Work = 1e12;
/// Past this dimension a sweep takes days, and its terms are not worth merging on the off chance.
const SWEEPABLE: usize = 52;
/// Elimination proceeds in steps of this much work, so that other components get their turns.
const REDUCING_STEP: Work = 2e6;
/// Forced random sets give up after this many times the work of looking at every vector.
const RANDOM_WALKS: f64 = 64.0;

#[derive(Clone, Copy)]
pub(super) enum Step {
    Reduce,
    Walk,
    Greedy,
    Merge,
    Sweep(Sweep),
    Bound(Visit),
    Explore,
}

/// The kinds of step, for the accounts.
#[derive(Clone, Copy)]
pub(super) enum Tool {
    Elimination,
    Walk,
    Greedy,
    Sweep,
    Bounds,
    Random,
}

impl Tool {
    pub(super) const COUNT: usize = Self::Random as usize + 1;
}

impl Step {
    pub(super) fn tool(self) -> Tool {
        match self {
            Self::Reduce => Tool::Elimination,
            Self::Walk => Tool::Walk,
            Self::Greedy => Tool::Greedy,
            Self::Merge | Self::Sweep(_) => Tool::Sweep,
            Self::Bound(_) => Tool::Bounds,
            Self::Explore => Tool::Random,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub(super) step: Step,
    pub(super) work: Work,
    /// The work from here to the proof.
    pub(super) proof: Work,
}

impl Plan {
    /// A step that is a whole proof.
    fn exhaustive(step: Step, work: Work) -> Self {
        Self { step, work, proof: work }
    }
}

fn cheapest(plans: impl IntoIterator<Item = Option<Plan>>) -> Option<Plan> {
    plans.into_iter().flatten().min_by(|a, b| a.proof.total_cmp(&b.proof))
}

impl Part<'_> {
    /// The next step, or why there is none.
    pub(super) fn plan(&self) -> Result<Plan, Stop> {
        let plan = match self.best.run.options.strategy {
            Strategy::GrayWalk => self.by_walking(),
            Strategy::Auto => self.by_any_means(),
            _ if self.zimmermann.is_none() => self.by_reducing(Work::INFINITY),
            Strategy::WalshHadamard => self.by_sweeping(),
            Strategy::BrouwerZimmermann => self.by_bounding(),
            Strategy::RandomInformationSets => {
                if self.spent(Tool::Random) > RANDOM_WALKS * walk::work(self.coset.span()) {
                    return Err(Stop::Budget);
                }
                self.by_exploring(Work::INFINITY)
            }
        };
        plan.ok_or(Stop::Memory)
    }

    fn by_any_means(&self) -> Option<Plan> {
        let walking = self.by_walking();
        if self.zimmermann.is_none() {
            let proof = walking.map_or(Work::INFINITY, |plan| plan.proof);
            let quick = proof <= 4.0 * self.coset.elimination_work() + Terms::work(&self.coset);
            let reducing = if quick { None } else { self.by_reducing(proof) };
            return reducing.or(walking.filter(|_| quick || proof <= PATIENCE));
        }
        let (sweeping, bounding) = (self.by_sweeping(), self.by_bounding());
        let proving = cheapest([walking, sweeping, bounding])?;
        let exploring = self.by_exploring(proving.proof);
        let can_wait = exploring.is_some() && self.best.run.options.has_deadline();
        if proving.proof > PATIENCE && self.is_short_of_memory() && !can_wait {
            return None;
        }

        let (random, bounds) = (self.spent(Tool::Random), self.spent(Tool::Bounds));
        let allowance = EXPLORING_SHARE * proving.proof - random - bounds;
        let merging = sweeping.filter(|plan| matches!(plan.step, Step::Merge));
        let preludes = [
            // Merging can show that a sweep is much cheaper than it looked.
            merging.filter(|plan| plan.work <= random && self.coset.dim() <= SWEEPABLE),
            bounding
                .filter(|plan| bounds + plan.work <= random.max(random::least_work(&self.coset))),
            exploring,
        ];
        let prelude = preludes.into_iter().flatten().next().filter(|plan| plan.work <= allowance);
        Some(prelude.map_or(proving, |plan| Plan { proof: proving.proof, ..plan }))
    }

    fn by_reducing(&self, proof: Work) -> Option<Plan> {
        self.allowed(Plan { step: Step::Reduce, work: REDUCING_STEP, proof })
    }

    fn by_walking(&self) -> Option<Plan> {
        let plain = Plan::exhaustive(Step::Walk, walk::work(self.coset.span()));
        let greedy =
            self.greedy.as_ref().map(|greedy| Plan::exhaustive(Step::Greedy, greedy.work()));
        cheapest([self.allowed(plain), greedy.and_then(|plan| self.allowed(plan))])
    }

    fn by_sweeping(&self) -> Option<Plan> {
        let coset = &self.coset;
        let fits = |table| self.best.run.check(table + coset.vector_bytes()).is_ok();
        self.allowed(if let Some((terms, _)) = &self.terms {
            let sweep = Sweep::plan(coset.dim(), terms.terms.len(), terms.reach, fits)?;
            Plan::exhaustive(Step::Sweep(sweep), sweep.work())
        } else {
            let sweep = Sweep::plan(coset.dim(), Terms::most(coset), coset.len() as i64, fits)?;
            let work = Terms::work(coset);
            Plan { step: Step::Merge, work, proof: work + sweep.work() }
        })
    }

    fn by_bounding(&self) -> Option<Plan> {
        let zimmermann = self.zimmermann.as_ref()?;
        let (visit, proof) = zimmermann.plan(&self.coset, self.target(), self.best.weight());
        self.allowed(Plan { step: Step::Bound(visit), work: visit.work, proof })
    }

    /// Steps grow by a quarter, so that there are few of them and none overshoots by much.
    fn by_exploring(&self, proof: Work) -> Option<Plan> {
        let work = (self.spent(Tool::Random) / 4.0).max(random::least_work(&self.coset));
        self.allowed(Plan { step: Step::Explore, work, proof })
    }

    fn allowed(&self, plan: Plan) -> Option<Plan> {
        self.may_use(plan.step.tool()).then_some(plan)
    }
}
