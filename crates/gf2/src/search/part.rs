//! One component of a search: what is known about it, and the steps that find out more.

use super::best::Stop;
use super::components::{components, support};
use super::greedy::Greedy;
use super::incumbent::Incumbent;
use super::options::Strategy;
use super::plan::{PATIENCE, Step, Tool};
use super::run::{Goal, Meter, Reserved, Run, Work};
use super::selection::Selection;
use super::terms::Terms;
use super::zimmermann::Zimmermann;
use super::{random, walk};
use crate::bits::slice::BitSlice;
use crate::bits::vector::BitVec;
use crate::coset::Coset;
use crate::memory::matrix_bytes;

/// A plain walk of less work than this is over before a family of generators is chosen.
const SHORT_WALK: Work = 3e3;

pub(super) struct Part<'a> {
    /// Where the component's positions are in the caller's vectors.
    pub(super) place: Selection,
    /// Under [`Goal::Distance`] its rows may be dependent until they are reduced.
    pub(super) coset: Coset,
    pub(super) best: Incumbent<'a>,
    /// How many rows have been given a pivot.
    pivoted: usize,
    pub(super) greedy: Option<Greedy<'a>>,
    pub(super) terms: Option<(Terms, Reserved<'a>)>,
    /// Present once the coset is reduced.
    pub(super) zimmermann: Option<Zimmermann<'a>>,
    /// No vector that has not been offered is lighter than this.
    unseen: usize,
    /// The work spent with each [`Tool`], and whether it has been refused its memory.
    spent: [Work; Tool::COUNT],
    refused: [bool; Tool::COUNT],
    steps: u64,
    /// The work to a proof, as last estimated.
    pub(super) outlook: Work,
    _room: Reserved<'a>,
}

/// What a step led to.
pub(super) struct Outcome<'a> {
    pub(super) work: Work,
    /// The components that take this one's place, if it fell apart.
    pub(super) pieces: Vec<Part<'a>>,
}

impl<'a> Part<'a> {
    /// The component of these rows, through `vector`. They lie within `outer`, if that is given.
    pub(super) fn new(
        run: &'a Run<'a>,
        rows: &[BitSlice],
        vector: &BitVec,
        outer: Option<&Selection>,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        run.check(matrix_bytes(3, vector.len()))?;
        let support = support(rows, meter)?;
        // The rows, the offset, the best vector and the positions in no information set.
        let room = run.reserve(matrix_bytes(rows.len() + 3, support.len()) + support.bytes())?;
        let mut coset = support.pack_coset(vector, rows, meter)?;
        let start = match run.goal {
            Goal::Lightest => coset.offset.clone(),
            Goal::Distance => {
                coset.offset.words_mut().fill(0);
                coset.basis.row(0).to_vec()
            }
        };
        let mut part = Self {
            place: if let Some(outer) = outer { outer.narrow(&support)? } else { support },
            coset,
            best: Incumbent::new(run, start),
            pivoted: 0,
            greedy: None,
            terms: None,
            zimmermann: None,
            unseen: run.goal.least_weight(),
            spent: [0.0; Tool::COUNT],
            refused: [false; Tool::COUNT],
            steps: 0,
            outlook: Work::INFINITY,
            _room: room,
        };
        part.choose_family(meter)?;
        Ok(part)
    }

    /// Keeps the family of the present rows, if it makes for a quicker walk than any before.
    fn choose_family(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let run = self.best.run;
        let walks = matches!(run.options.strategy, Strategy::Auto | Strategy::GrayWalk);
        if walks && walk::work(self.coset.span()) > SHORT_WALK {
            let both = self.greedy.take().into_iter().chain(Greedy::new(&self.coset, run, meter)?);
            self.greedy = both.min_by(|a, b| a.work().total_cmp(&b.work()));
        }
        Ok(())
    }

    /// The weight that the bound has to meet.
    fn weight_to_prove(&self) -> usize {
        match self.best.run.goal {
            Goal::Lightest => self.best.weight(),
            Goal::Distance => self.best.run.weight(),
        }
    }

    /// The bound that proves what was asked: the weight itself, or one more to settle the tie.
    pub(super) fn target(&self) -> usize {
        self.weight_to_prove() + usize::from(!self.best.run.options.weight_only)
    }

    pub(super) fn is_done(&self) -> bool {
        self.is_canonical() || self.unseen >= self.target()
    }

    /// Whether no vector that has not been offered could be the answer, even by a tie.
    pub(super) fn is_canonical(&self) -> bool {
        self.unseen > self.weight_to_prove() || self.best.weight() == 0
    }

    pub(super) fn lower_bound(&self) -> usize {
        self.unseen.min(self.best.weight())
    }

    pub(super) fn spent(&self, tool: Tool) -> Work {
        self.spent[tool as usize]
    }

    pub(super) fn total_spent(&self) -> Work {
        self.spent.iter().sum()
    }

    pub(super) fn may_use(&self, tool: Tool) -> bool {
        !self.refused[tool as usize]
    }

    pub(super) fn is_short_of_memory(&self) -> bool {
        self.refused.contains(&true)
    }

    /// Takes a step of about this much work. A tool that is refused its memory is not tried again.
    pub(super) fn take(&mut self, step: Step, work: Work) -> Result<Outcome<'a>, Stop> {
        let mut outcome = Outcome { work, pieces: Vec::new() };
        self.steps += 1;
        match self.carry_out(step, &mut outcome) {
            Ok(()) => self.spent[step.tool() as usize] += outcome.work,
            // A greedy walk that nobody would wait for gives its memory to the other tools.
            Err(Stop::Memory) if self.greedy.take_if(|walk| walk.work() > PATIENCE).is_some() => {}
            Err(Stop::Memory) => self.refused[step.tool() as usize] = true,
            Err(stop) => return Err(stop),
        }
        Ok(outcome)
    }

    fn carry_out(&mut self, step: Step, outcome: &mut Outcome<'a>) -> Result<(), Stop> {
        let (coset, best, run) = (&self.coset, &self.best, self.best.run);
        const PLANNED: &str = "a step is only planned once it has been prepared";
        match step {
            Step::Reduce => return self.reduce(outcome),
            Step::Merge => {
                let terms = Terms::new(coset, run, &mut run.meter())?;
                let room = run.reserve(terms.bytes())?;
                self.terms = Some((terms, room));
                return Ok(());
            }
            Step::Explore => return random::search(coset, best, outcome.work, self.steps),
            Step::Bound(visit) => {
                let zimmermann = self.zimmermann.as_mut().expect(PLANNED);
                let end = zimmermann.visit(visit, coset, best);
                self.unseen = self.unseen.max(zimmermann.bound());
                return end;
            }
            Step::Walk => walk::search(coset.span(), best)?,
            Step::Greedy => {
                if !self.greedy.as_mut().expect(PLANNED).search(best)? {
                    return Ok(());
                }
            }
            Step::Sweep(sweep) => {
                sweep.search(coset, &self.terms.as_ref().expect(PLANNED).0, best)?
            }
        }
        self.unseen = usize::MAX;
        Ok(())
    }

    /// Pivots some more rows on their first ones, which leads to the reduced form but for the order
    /// of the rows. After the last, sees what that form shows.
    fn reduce(&mut self, outcome: &mut Outcome<'a>) -> Result<(), Stop> {
        let meter = &mut self.best.run.meter();
        while self.pivoted < self.coset.dim() && meter.spent() < outcome.work {
            let row = self.pivoted;
            if let Some(col) = self.coset.basis.row(row).iter_ones().next() {
                self.coset.pivot(row, col, meter)?;
                self.pivoted += 1;
            } else {
                self.coset.remove_row(row, meter)?;
            }
        }
        if self.pivoted == self.coset.dim() {
            random::polish(&self.coset.basis, &self.best, meter)?;
            match self.split(meter) {
                Ok(pieces) => outcome.pieces = pieces,
                Err(Stop::Memory) => {}
                Err(stop) => return Err(stop),
            }
            if outcome.pieces.is_empty() {
                self.choose_family(meter)?;
                self.zimmermann = Some(Zimmermann::new(&self.coset, self.best.run, meter)?);
            }
        }
        outcome.work = meter.spent();
        Ok(())
    }

    /// The components of the reduced rows, unless there is one, or splitting would lose a family
    /// of the caller's generators that is worth more.
    fn split(&self, meter: &mut Meter) -> Result<Vec<Self>, Stop> {
        let groups = components(&self.coset.basis, meter)?;
        let largest = groups.iter().map(Vec::len).max().unwrap_or(0);
        if groups.len() == 1 || self.greedy.as_ref().is_some_and(|walk| walk.enumerated() < largest)
        {
            return Ok(Vec::new());
        }
        let vector = self.best.vector();
        let piece =
            |rows: &Vec<_>| Self::new(self.best.run, rows, &vector, Some(&self.place), meter);
        groups.iter().map(piece).collect()
    }
}
