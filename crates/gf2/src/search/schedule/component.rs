//! One component of a search: its methods, what they have proven, and its reduction to echelon form.

use std::borrow::Cow;

use super::choice::{Account, Action, Step, choose, prover};
use super::roster;
use crate::bits::slice::BitSlice;
use crate::memory::{Ledger, matrix_bytes};
use crate::search::best::Stop;
use crate::search::isd::polish;
use crate::search::method::{Cover, Problem, Rejection};
use crate::search::runtime::incumbent::Incumbent;
use crate::search::runtime::part::Part;
use crate::search::runtime::run::{Goal, Meter};
use crate::search::runtime::scale::{Scale, Weight};
use crate::search::runtime::work::{Work, span_size};
use crate::search::shard::number::Shard;
use crate::search::shard::record::Piece;
use crate::search::span::components::{components, support};
use crate::search::span::selection::Selection;

pub(super) struct Component<'a> {
    pub(super) problem: Problem<'a>,
    accounts: Vec<Account>,
    /// How many rows have been given a pivot, unless the reduction was refused its memory.
    pivoted: Option<usize>,
    /// No vector that has not been offered is lighter than this.
    unseen: Weight,
    /// The work of all steps so far.
    pub(super) spent: Work,
    /// The work to a proof, as last estimated.
    pub(super) outlook: Work,
    _room: Ledger,
}

/// What a step led to.
pub(super) struct Outcome<'a> {
    pub(super) work: Work,
    /// The components that take this one's place, if it fell apart.
    pub(super) pieces: Vec<Component<'a>>,
}

impl<'a> Component<'a> {
    /// The component of each group of rows, through the vector of `parent`. That lies within
    /// `outer`, if that is given. A group within a barred subcode has none.
    pub(super) fn each(
        groups: &[Vec<BitSlice>],
        parent: &Incumbent<'a>,
        outer: Option<&Selection>,
        meter: &mut Meter,
    ) -> Result<Vec<Self>, Stop> {
        let has_answer =
            |rows: &&Vec<BitSlice>| rows.iter().any(|row| !parent.bars(row.as_words()));
        let all =
            groups.iter().filter(has_answer).map(|rows| Self::new(rows, parent, outer, meter));
        let all: Vec<Self> = all.collect::<Result<_, _>>()?;
        all.iter().for_each(|it| parent.run.answer.add(it.problem.best.fragment.clone()));
        Ok(all)
    }

    fn new(
        rows: &[BitSlice],
        parent: &Incumbent<'a>,
        outer: Option<&Selection>,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let (run, vector) = (parent.run, &*parent.vector());
        run.check(matrix_bytes(3, vector.len()))?;
        let support = support(rows, meter)?;
        // The rows, the detectors, the offset, the best vector and the positions in no information set.
        let detectors = parent.detectors().map(|detectors| Vec::from_iter(detectors.rows()));
        let count = rows.len() + detectors.as_ref().map_or(0, Vec::len) + 3;
        let vectors = matrix_bytes(count, support.len());
        let costs = run.options.costs.map_or(0, |_| Scale::bytes(support.len()));
        let room = run.reserve(vectors + costs + support.bytes())?;
        let scale = parent.scale.select(support.positions(), |work| meter.spend(work))?;
        let unseen = scale.least_weight(run.goal.fewest_ones());
        let mut span = support.pack_span(vector, rows, meter)?;
        let start = match run.goal {
            Goal::Lightest => span.offset.clone(),
            Goal::Distance => {
                span.offset.words_mut().fill(0);
                let first = rows.iter().position(|row| !parent.bars(row.as_words()));
                span.rows.row(first.expect("the group has an answer")).to_vec()
            }
        };
        let detectors = detectors.map(|rows| support.pack_span(vector, &rows, meter));
        let detectors = detectors.transpose()?.map(|span| Cow::Owned(span.rows));
        let place = if let Some(outer) = outer { outer.narrow(&support)? } else { support };
        let mut component = Self {
            problem: Problem {
                run,
                span,
                is_reduced: false,
                best: Incumbent::new(run, scale, detectors, (place, start)),
            },
            accounts: roster::methods(run.options.strategy).map(Account::new).collect(),
            pivoted: Some(0),
            unseen,
            spent: 0.0,
            outlook: Work::INFINITY,
            _room: room,
        };
        component.prepare_methods(meter)?;
        Ok(component)
    }

    fn prepare_methods(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        self.accounts
            .iter_mut()
            .try_for_each(|account| account.method.prepare(&self.problem, meter))
    }

    pub(super) fn is_done(&self) -> bool {
        self.is_canonical() || self.unseen >= self.problem.target()
    }

    /// Whether no vector that has not been offered could be the answer, even by a tie.
    pub(super) fn is_canonical(&self) -> bool {
        self.unseen > self.problem.best.weight_to_prove() || self.problem.best.is_zero()
    }

    pub(super) fn lower_bound(&self) -> Weight {
        self.unseen.min(self.problem.best.weight())
    }

    /// The work to a proof, as far as it is known: reduced rows may show a much cheaper one.
    pub(super) fn least_work_left(&self) -> Work {
        match self.problem.is_reduced {
            true => self.outlook,
            false => self.outlook.min(self.problem.span.elimination_work() - self.spent),
        }
    }

    /// The next step, or why there is none.
    pub(super) fn plan(&mut self) -> Result<Step, Stop> {
        let step = choose(&self.problem, &mut self.accounts, self.pivoted.is_some())?;
        self.outlook = step.plan.proof;
        Ok(step)
    }

    /// Takes the step that was planned last. What is refused its memory is not tried again.
    pub(super) fn take(&mut self, step: Step) -> Result<Outcome<'a>, Stop> {
        let mut outcome = Outcome { work: step.plan.work, pieces: Vec::new() };
        let end = match step.action {
            Action::Reduce => self.reduce(&mut outcome),
            Action::Advance(index) => {
                let account = &mut self.accounts[index];
                let end = account.advance(&self.problem, step.plan);
                self.unseen = self.unseen.max(account.method.bound());
                end
            }
        };
        match (end, step.action) {
            (Ok(()), _) => self.spent += outcome.work,
            (Err(stop), _) if !self.problem.run.adapts_to_memory() => return Err(stop),
            (Err(Stop::Memory), _) if self.release_memory() => {}
            (Err(Stop::Memory), Action::Reduce) => self.pivoted = None,
            (Err(Stop::Memory), Action::Advance(index)) => self.accounts[index].is_refused = true,
            (Err(stop), _) => return Err(stop),
        }
        Ok(outcome)
    }

    /// Takes a bound on the unseen vectors that shards have proven.
    pub(super) fn raise_bound(&mut self, unseen: Weight) {
        self.unseen = self.unseen.max(unseen);
    }

    /// Does a shard's part of the cheapest proof.
    pub(super) fn search_part(&mut self, part: &Part) -> Result<Option<Cover>, Stop> {
        let Some(account) = prover(&self.problem, &mut self.accounts) else { return Ok(None) };
        account.method.search_part(&self.problem, part)
    }

    /// Takes over from all the shards.
    pub(super) fn take_pieces(&mut self, pieces: &[(Shard, &Piece)]) -> Result<(), Rejection> {
        self.raise_bound(pieces.iter().map(|(_, piece)| piece.depth).min().unwrap_or(0));
        if self.is_done() {
            return Ok(());
        }
        self.accounts.iter_mut().try_for_each(|it| it.method.take_pieces(&self.problem, pieces))
    }

    fn release_memory(&mut self) -> bool {
        self.accounts.iter_mut().any(|account| account.method.release())
    }

    /// Continues the reduction to echelon form for one time slice. Once it is complete, splits the
    /// component if it falls apart, and otherwise shows the methods the new rows.
    fn reduce(&mut self, outcome: &mut Outcome<'a>) -> Result<(), Stop> {
        let meter = &mut self.problem.run.meter();
        let (span, pivoted) = (&mut self.problem.span, self.pivoted.get_or_insert(0));
        while *pivoted < span.dim() && meter.spent() < outcome.work {
            if let Some(col) = span.rows.row(*pivoted).iter_ones().next() {
                span.pivot(*pivoted, col, meter)?;
                *pivoted += 1;
            } else {
                span.remove_row(*pivoted, meter)?;
            }
        }
        if *pivoted == span.dim() {
            polish(&span.rows, &self.problem.best, meter)?;
            match self.split(meter) {
                Ok(pieces) => outcome.pieces = pieces,
                Err(Stop::Memory) if self.problem.run.adapts_to_memory() => {}
                Err(stop) => return Err(stop),
            }
            if outcome.pieces.is_empty() {
                self.problem.is_reduced = true;
                self.prepare_methods(meter)?;
            }
        }
        outcome.work = meter.spent();
        Ok(())
    }

    /// The components of the reduced rows, unless there is one. Splitting loses what the methods saw
    /// in the caller's generators, so it is skipped if that beats enumerating the largest piece.
    fn split(&self, meter: &mut Meter) -> Result<Vec<Self>, Stop> {
        let Problem { span, best, .. } = &self.problem;
        let groups = components(&span.rows, meter)?;
        let largest = groups.iter().map(Vec::len).max().unwrap_or(0);
        if groups.len() == 1 || self.outlook < span_size(largest) {
            return Ok(Vec::new());
        }
        Self::each(&groups, best, Some(self.problem.place()), meter)
    }
}
