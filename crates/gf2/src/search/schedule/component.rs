//! One component of a search: a problem, its methods, and what they have proven.

use super::choice::{Account, Action, Step, choose, prover};
use crate::search::Stop;
use crate::search::methods::{Cover, Rejection, roster};
use crate::search::presolve::{Change, Price, STAGES};
use crate::search::problem::{Form, Problem};
use crate::search::runtime::{Answer, Meter, PATIENCE, Portion, Work};
use crate::search::shard::{Piece, Shard};

pub(super) struct Component<'a> {
    pub(super) problem: Problem<'a>,
    accounts: Vec<Account>,
    /// The first of the [`STAGES`] that has not been tried.
    stage: usize,
    /// The work of all steps so far.
    pub(super) spent: Work,
    /// The cheapest proof that was in sight when a step was refused its memory.
    refused_proof: Work,
}

impl<'a> Component<'a> {
    pub(super) fn new(problem: Problem<'a>, meter: &mut Meter) -> Result<Self, Stop> {
        let (accounts, refused_proof) = (Vec::new(), Work::INFINITY);
        let mut component = Self { problem, accounts, stage: 0, spent: 0.0, refused_proof };
        component.enlist(None, meter)?;
        Ok(component)
    }

    /// Adds the methods that the problem's form now allows and `before` did not, and shows it to all.
    fn enlist(&mut self, before: Option<Form>, meter: &mut Meter) -> Result<(), Stop> {
        let is_new = |needs| before < Some(needs) && needs <= self.problem.form;
        self.accounts.extend(roster(self.problem.run.options, is_new).map(Account::new));
        self.accounts.sort_unstable_by_key(|account| account.rank);
        self.accounts.iter_mut().try_for_each(|it| it.method.prepare(&self.problem, meter))
    }

    pub(super) fn answer(&self) -> &'a Answer {
        self.problem.best.answer
    }

    pub(super) fn is_of(&self, answer: &Answer) -> bool {
        std::ptr::eq(self.answer(), answer)
    }

    /// Whether all that was asked is proven, by its own methods or by a bound on the whole answer.
    pub(super) fn is_done(&self) -> bool {
        self.is_canonical()
            || self.problem.best.unseen() >= self.problem.target()
            || (self.problem.run.options.weight_only && self.answer().is_optimal())
    }

    /// Whether no vector that has not been offered could be the answer, even by a tie.
    fn is_canonical(&self) -> bool {
        self.problem.best.unseen() > self.problem.best.weight_to_prove()
            || self.problem.best.is_zero()
    }

    /// Tells the answer if this component ends without having settled its tie.
    pub(super) fn note_tie(&self) {
        if !self.is_canonical() {
            self.answer().leave_tie();
        }
    }

    /// The work to a proof, as far as it is known: reduced rows may show a much cheaper one.
    pub(super) fn least_work_left(&self) -> Work {
        let Problem { outlook, span, .. } = &self.problem;
        if self.problem.is_reduced() {
            *outlook
        } else {
            outlook.min(span.elimination_work() - self.spent)
        }
    }

    /// Whether it is memory, and not time, that keeps a proof out of reach.
    pub(super) fn lacks_memory(&self) -> bool {
        let Problem { outlook, is_cramped, .. } = self.problem;
        outlook > PATIENCE && (is_cramped || self.refused_proof <= PATIENCE)
    }

    fn next_stage(&self) -> Option<(usize, Price)> {
        (self.stage..STAGES.len()).find_map(|at| Some((at, STAGES[at].price(&self.problem)?)))
    }

    /// The next step, or why there is none.
    pub(super) fn plan(&mut self) -> Result<Step, Stop> {
        let presolve = self.next_stage();
        let step = choose(&self.problem, &mut self.accounts, presolve)?;
        self.problem.outlook = step.plan.proof;
        Ok(step)
    }

    /// Takes the step that was planned last. Returns its work, and the components that take this one's
    /// place if it fell apart. What is refused its memory is not tried again.
    pub(super) fn take(&mut self, step: Step) -> Result<(Work, Option<Vec<Self>>), Stop> {
        let (run, mut work) = (self.problem.run, step.plan.work);
        let end = match step.action {
            Action::Presolve(stage) => {
                let meter = &mut run.meter();
                self.presolve(stage, meter).inspect(|_| work = meter.spent())
            }
            Action::Advance(index) => {
                self.accounts[index].advance(&self.problem, step.plan).map(|()| None)
            }
        };
        match (end, step.action) {
            (Ok(successors), _) => {
                self.spent += work;
                return Ok((work, successors));
            }
            (Err(stop), _) if stop != Stop::Memory || !run.adapts_to_memory() => return Err(stop),
            _ if self.accounts.iter_mut().any(|account| account.method.release()) => {}
            (_, Action::Advance(index)) => {
                self.accounts[index].is_refused = true;
                self.refused_proof = self.refused_proof.min(step.plan.proof);
            }
            (_, Action::Presolve(stage)) => {
                self.stage = stage + 1;
                self.problem.is_cramped = self.next_stage().is_none();
            }
        }
        Ok((work, None))
    }

    fn presolve(&mut self, stage: usize, meter: &mut Meter) -> Result<Option<Vec<Self>>, Stop> {
        let form = self.problem.form;
        match STAGES[stage].apply(&mut self.problem, meter)? {
            Change::Unfinished => {}
            Change::Finished => self.stage = stage + 1,
            Change::Split(problems) => {
                let successors = problems.into_iter().map(|problem| Self::new(problem, meter));
                let successors: Vec<_> = successors.collect::<Result<_, _>>()?;
                successors.iter().for_each(|it| it.problem.best.join_answer());
                return Ok(Some(successors));
            }
        }
        if self.problem.form > form {
            self.enlist(Some(form), meter)?;
        }
        Ok(None)
    }

    /// Does a shard's portion of the cheapest proof.
    pub(super) fn search_portion(&mut self, portion: &Portion) -> Result<Option<Cover>, Stop> {
        let Some(account) = prover(&self.problem, &mut self.accounts) else { return Ok(None) };
        account.method.search_portion(&self.problem, portion)
    }

    /// Takes over from all the shards.
    pub(super) fn take_pieces(&mut self, pieces: &[(Shard, &Piece)]) -> Result<(), Rejection> {
        self.problem
            .best
            .raise_bound(pieces.iter().map(|(_, piece)| piece.depth).min().unwrap_or(0));
        if self.is_done() {
            return Ok(());
        }
        self.accounts.iter_mut().try_for_each(|it| it.method.take_pieces(&self.problem, pieces))
    }
}
