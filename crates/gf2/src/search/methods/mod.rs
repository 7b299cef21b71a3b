//! The ways to search, and what the schedule asks of each: an estimate and a step.
//!
//! To add one, implement [`Method`] in a folder of its own and give it a line in the [`ROSTER`].

mod batches;
mod belief;
mod cluster;
mod cut;
pub(super) mod gray;
mod isd;
mod join;
mod lookup;
mod matching;
mod relaxation;
mod trellis;
mod walsh;
mod zimmermann;

use super::shard::List;
use super::{Search, Stop, Strategy};
use crate::search::problem::{Form, Problem};
use crate::search::runtime::{Meter, Portion, Weight, Work};
use crate::search::shard::{Piece, Shard};

type Start = fn() -> Box<dyn Method>;
pub(super) type Roster = &'static [(Option<Strategy>, Form, Start)];

/// Each method, with the strategy that forces it and the form that it needs. One without a strategy
/// serves them all, where dense generators are of no use. Of two equal estimates the earlier one wins.
const ROSTER: Roster = &[
    (None, Form::Given, start::<trellis::Trellis>),
    (None, Form::Given, start::<batches::Batches>),
    (Some(Strategy::Matching), Form::Given, start::<matching::Matching>),
    (Some(Strategy::Trellis), Form::Given, start::<trellis::Syndromes>),
    (Some(Strategy::GrayWalk), Form::Given, start::<gray::Walk>),
    (Some(Strategy::GrayWalk), Form::Packed, start::<gray::Greedy>),
    (Some(Strategy::Cut), Form::Packed, start::<cut::Cut>),
    (Some(Strategy::WalshHadamard), Form::Reduced, start::<walsh::WalshHadamard>),
    (Some(Strategy::Join), Form::Reduced, start::<join::Join>),
    (Some(Strategy::Join), Form::Reduced, start::<join::Survey>),
    (Some(Strategy::Join), Form::Reduced, start::<join::Symmetric>),
    (Some(Strategy::Join), Form::Reduced, start::<relaxation::Relaxation>),
    (Some(Strategy::BrouwerZimmermann), Form::Packed, start::<zimmermann::Windows>),
    (Some(Strategy::BrouwerZimmermann), Form::Reduced, start::<zimmermann::BrouwerZimmermann>),
    (Some(Strategy::BrouwerZimmermann), Form::Reduced, start::<zimmermann::Chen>),
    (Some(Strategy::Lookup), Form::Reduced, start::<lookup::Lookup>),
    (Some(Strategy::RandomInformationSets), Form::Reduced, start::<isd::Prange>),
    (Some(Strategy::Stern), Form::Reduced, start::<isd::Stern>),
];

/// The methods that only a code or a forced strategy has use for. Those two put them into the options, so
/// that a program with neither, such as the page, does not link them.
pub(super) const FOR_CODES: Roster = &[
    (Some(Strategy::ConnectedClusters), Form::Given, start::<cluster::ConnectedClusters>),
    (Some(Strategy::ConnectedClusters), Form::Given, start::<belief::Belief>),
];

fn start<M: Method + Default + 'static>() -> Box<dyn Method> {
    Box::<M>::default()
}

/// The methods of a strategy that need a form that `is_wanted`, each with its place in the roster.
pub(super) fn roster(
    Search { strategy, more_methods, .. }: Search,
    is_wanted: impl Fn(Form) -> bool,
) -> impl Iterator<Item = (usize, Box<dyn Method>)> {
    let belongs = move |own: Strategy| match strategy {
        Strategy::Auto => true,
        Strategy::Stern => own.is_heuristic(),
        _ => own == strategy,
    };
    let all = ROSTER.iter().chain(more_methods).enumerate();
    all.filter(move |&(_, &(own, needs, _))| own.is_none_or(belongs) && is_wanted(needs))
        .map(|(rank, (.., start))| (rank, start()))
}

/// A way to search one component, with what it has found out so far.
pub(super) trait Method {
    /// Looks at the problem before the first step, and again whenever its form has changed.
    fn prepare(&mut self, _problem: &Problem, _meter: &mut Meter) -> Result<(), Stop> {
        Ok(())
    }

    /// The next step, if there is one that fits the problem and the memory. It has to be cheap.
    fn plan(&mut self, problem: &Problem) -> Option<Plan>;

    /// Takes the step that was planned last. It offers what it finds to the problem's
    /// incumbent, and raises its bound by what it rules out.
    fn step(&mut self, problem: &Problem) -> Result<(), Stop> {
        self.exhaust(problem, None)?.inspect(|cover| problem.best.raise_bound(cover.depth));
        Ok(())
    }

    /// Runs a proof that is one list of tasks, or just those of `portion`. A method that has one needs
    /// no [`step`](Self::step) and no [`search_portion`](Self::search_portion) of its own.
    fn exhaust(&mut self, _: &Problem, _portion: Option<&Portion>) -> Result<Option<Cover>, Stop> {
        Ok(None)
    }

    /// Called when another step is short of memory. A method whose own proof is far out of reach frees its
    /// tables, and returns `true` if it had any.
    fn release(&mut self) -> bool {
        false
    }

    /// Runs the tasks of its proof that fall to one shard, and says what they rule out. It takes no
    /// steps after that. A method that cannot be split returns `None`, and the merge runs it whole.
    fn search_portion(
        &mut self,
        problem: &Problem,
        portion: &Portion,
    ) -> Result<Option<Cover>, Stop> {
        self.exhaust(problem, Some(portion))
    }

    /// In a merge, takes over the partial results in the shards' records, such as a join's lists.
    /// It ignores the pieces of another method.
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

/// What a shard's portion of a proof rules out.
pub(super) struct Cover {
    /// The method's name in a record.
    pub(super) method: &'static str,
    /// The least of these, over all shards, bounds the vectors that no shard has offered.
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
    pub(super) purpose: Purpose,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// It is of use only if this method's proof is finished.
    Prove,
    /// It may find a lighter vector, raise the bound, or show that the proof is cheaper than it looked.
    Explore,
    /// It is always worth its work: nothing else applies, or it is cheap and tells what the proof takes.
    Due,
}

impl Plan {
    /// A step that is a whole proof, and proves nothing until it ends.
    pub(super) fn exhaustive(work: Work) -> Self {
        Self { work, proof: work, purpose: Purpose::Prove }
    }

    /// A step towards a proof that is of use by itself.
    pub(super) fn partial(work: Work, proof: Work) -> Self {
        Self { work, proof, purpose: Purpose::Explore }
    }

    /// A step that is taken before any choice is made.
    pub(super) fn due(work: Work) -> Self {
        Self { work, proof: Work::INFINITY, purpose: Purpose::Due }
    }

    /// A step that leads to no proof.
    pub(super) fn heuristic(work: Work) -> Self {
        Self::partial(work, Work::INFINITY)
    }
}
