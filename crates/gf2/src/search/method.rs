//! What the schedule asks of a way to search: an estimate, a step, and a bound.

use super::best::Stop;
use super::runtime::incumbent::Incumbent;
use super::runtime::part::Part;
use super::runtime::run::{Meter, Run};
use super::runtime::scale::Weight;
use super::runtime::work::Work;
use super::shard::number::Shard;
use super::shard::record::{List, Piece};
use super::span::Span;
use super::span::selection::Selection;

/// One component of a search, as a method sees it.
pub(super) struct Problem<'a> {
    pub(super) run: &'a Run<'a>,
    /// In a search for a distance its rows may be dependent until they are reduced.
    pub(super) span: Span,
    /// Whether each row's first one is a pivot: no other row has a one there, nor has the offset.
    pub(super) is_reduced: bool,
    pub(super) best: Incumbent<'a>,
}

impl Problem<'_> {
    /// Where the component's positions are in the caller's vectors.
    pub(super) fn place(&self) -> &Selection {
        self.best.place()
    }

    /// See [`Incumbent::target`].
    pub(super) fn target(&self) -> Weight {
        self.best.target()
    }
}

/// A way to search one component, with what it has found out so far.
pub(super) trait Method {
    /// Looks at the rows: once as the caller gave them, and once more when they are reduced.
    fn prepare(&mut self, _problem: &Problem, _meter: &mut Meter) -> Result<(), Stop> {
        Ok(())
    }

    /// The next step, if there is one that fits the problem and the memory. It has to be cheap.
    fn plan(&mut self, problem: &Problem) -> Option<Plan>;

    /// Takes the step that was planned last.
    fn step(&mut self, problem: &Problem) -> Result<(), Stop>;

    /// No vector that this method has not offered is lighter than this. [`ALL_SEEN`] ends the search.
    fn bound(&self) -> Weight {
        0
    }

    /// Frees what it holds for a proof that nobody would wait for, and says whether there was any.
    fn release(&mut self) -> bool {
        false
    }

    /// Does one shard's part of the rest of its proof, after which it takes no more steps. `None`
    /// leaves the whole proof to the merge.
    fn search_part(&mut self, _problem: &Problem, _part: &Part) -> Result<Option<Cover>, Stop> {
        Ok(None)
    }

    /// Takes what the pieces of all shards leave for it to finish, if they are of this method.
    fn take_pieces(
        &mut self,
        _problem: &Problem,
        _pieces: &[(Shard, &Piece)],
    ) -> Result<(), Rejection> {
        Ok(())
    }
}

/// Why a merge could not take its pieces.
pub(super) enum Rejection {
    WrongVector(Shard),
    Stopped(Stop),
}

impl From<Stop> for Rejection {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

/// What a shard's part of a proof rules out.
pub(super) struct Cover {
    /// The method's name in a record.
    pub(super) method: &'static str,
    /// The least of these, over all shards, is the method's [bound](Method::bound).
    pub(super) depth: Weight,
    pub(super) lists: Vec<List>,
}

impl Cover {
    pub(super) fn new(method: &'static str, depth: Weight) -> Self {
        Self { method, depth, lists: Vec::new() }
    }
}

/// The bound of a method that has offered every vector that could be the best.
pub(super) const ALL_SEEN: Weight = Weight::MAX;

/// What a method's next step would cost, and where it leads.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub(super) work: Work,
    /// The work from here to a proof by this method alone.
    pub(super) proof: Work,
    /// Whether the step is of use even if this proof is never finished: it may find a lighter
    /// vector, raise the bound, or show that the proof is cheaper than it looked.
    pub(super) explores: bool,
}

impl Plan {
    /// A step that is a whole proof, and proves nothing until it ends.
    pub(super) fn exhaustive(work: Work) -> Self {
        Self { work, proof: work, explores: false }
    }

    /// A step towards a proof that is of use by itself.
    pub(super) fn partial(work: Work, proof: Work) -> Self {
        Self { work, proof, explores: true }
    }

    /// A step that leads to no proof.
    pub(super) fn heuristic(work: Work) -> Self {
        Self::partial(work, Work::INFINITY)
    }
}
