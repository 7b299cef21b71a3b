//! What a caller can ask of a search.

use std::fmt;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::methods::{FOR_CODES, Roster};
use super::shard::role::Role;
use super::{Best, Progress, Stop};
use crate::clock::Instant;
use crate::memory::MemoryLimit;

/// A function of the positions of a vector, for [`Search::partitions`] and [`Search::symmetries`].
pub type PositionMap<'a> = &'a (dyn Fn(usize) -> usize + Sync);

/// How to search for a minimum: for how long, in how much memory, and who is told.
///
/// By default a search runs until it has proven both the least weight and the tie.
///
/// ```
/// use std::time::Duration;
///
/// let report = |progress: gf2::Progress| eprintln!("best so far: {}", progress.best());
/// let search = gf2::Search::new().time_limit(Duration::from_secs(5)).on_progress(&report);
/// ```
#[derive(Clone, Copy, Default)]
#[must_use]
pub struct Search<'a> {
    /// When the clock began, if that was before the search itself.
    pub(super) started: Option<Instant>,
    pub(super) time_limit: Option<Duration>,
    pub(super) deadline: Option<Instant>,
    pub(super) cancel: Option<&'a AtomicBool>,
    pub(super) on_progress: Option<&'a (dyn Fn(Progress) + Sync)>,
    pub(super) memory: MemoryLimit,
    pub(super) strategy: Strategy,
    pub(super) more_methods: Roster,
    pub(crate) weight_only: bool,
    pub(super) waits_for_tie: bool,
    pub(crate) costs: Option<&'a [u32]>,
    pub(crate) lower_bound: u64,
    pub(super) partitions: &'a [PositionMap<'a>],
    pub(super) symmetries: &'a [PositionMap<'a>],
    pub(super) enough: Option<u64>,
    pub(super) work_limit: Option<u64>,
    /// Whether this is a shard or a merge.
    pub(super) role: Option<Role<'a>>,
}

impl<'a> Search<'a> {
    /// A search without limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops each search this long after it starts.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// Stops at this moment, whenever the search starts. In a browser it is a `web_time::Instant`.
    pub fn deadline(self, deadline: Instant) -> Self {
        Self { deadline: Some(deadline), ..self }
    }

    /// Stops with [`Stop::Budget`] after about so many steps of a nominal nanosecond each. They are
    /// counted and not timed, so whether a proof fits hardly depends on the machine.
    pub fn work_limit(self, steps: u64) -> Self {
        Self { work_limit: Some(steps), ..self }
    }

    /// Stops once `flag` is set.
    pub fn cancel_flag(self, flag: &'a AtomicBool) -> Self {
        Self { cancel: Some(flag), ..self }
    }

    /// Calls `report` now and then, from any thread. A search that ends at once never calls it.
    pub fn on_progress(self, report: &'a (dyn Fn(Progress) + Sync)) -> Self {
        Self { on_progress: Some(report), ..self }
    }

    /// Keeps the working set within `limit`.
    pub fn memory_limit(self, limit: MemoryLimit) -> Self {
        Self { memory: limit, ..self }
    }

    /// Forces one strategy, to compare or to check it.
    pub fn strategy(self, strategy: Strategy) -> Self {
        Self { strategy, ..self.for_code() }
    }

    /// Adds the methods on a code's checks.
    pub(crate) fn for_code(self) -> Self {
        Self { more_methods: FOR_CODES, ..self }
    }

    /// Stops once the least weight is proven, without settling which vector of that weight is first.
    pub fn weight_only(self) -> Self {
        Self { weight_only: true, ..self }
    }

    /// Lets the tie take all the time that is left. Otherwise a search with a deadline gives it a
    /// fixed amount of work once the weight is proven: a few seconds' worth, or as much as the weight took.
    pub fn wait_for_tie(self) -> Self {
        Self { waits_for_tie: true, ..self }
    }

    /// Gives each position a cost. The lightest vector is then the one whose ones cost the least in
    /// all, and of those the first in reading order. See [`Best::cost`](crate::Best::cost).
    ///
    /// A search panics unless there is a cost for each position.
    ///
    /// ```
    /// use gf2::{Coset, Search};
    ///
    /// let coset = Coset::new("010".parse()?, "111".parse()?)?;
    /// let best = coset.search(&Search::new().costs(&[1, 5, 1]));
    /// assert_eq!((best.value().to_string(), best.weight(), best.cost()), ("101".into(), 2, 2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn costs(self, costs: &'a [u32]) -> Self {
        Self { costs: Some(costs), ..self }
    }

    /// Starts from a bound that you have proven yourself: nothing weighs or costs less than this.
    /// The search takes your word for it.
    pub fn lower_bound(self, bound: u64) -> Self {
        Self { lower_bound: bound, ..self }
    }

    /// Stops at the first vector that weighs or costs at most this, with [`Stop::Enough`] unless it
    /// happens to be proven by then.
    ///
    /// [`Stop::Enough`]: crate::Stop::Enough
    pub fn enough(self, weight: u64) -> Self {
        Self { enough: Some(weight), ..self }
    }

    /// Offers ways to split the positions into blocks. Each function gives the label of a position's
    /// block, which may be any number.
    ///
    /// The search measures them and uses those that help, so a useless one costs a little time and
    /// never changes the answer. It gains from a few blocks on which the generators have about half
    /// their rank, from finer partitions that split those blocks in turn, and from many blocks that
    /// are each, or in pairs, a vector of the span.
    ///
    /// ```
    /// use gf2::{BitMatrix, BitVec, Search};
    ///
    /// // All-lit 61×61 Lights Out has 2⁴⁰ solutions, but only 2²⁰ on each of four sublattices.
    /// let distance = |a: usize, b: usize| (a / 61).abs_diff(b / 61) + (a % 61).abs_diff(b % 61);
    /// let moves = BitMatrix::from_fn(61 * 61, 61 * 61, |cell, button| distance(cell, button) <= 1);
    /// let solutions = moves.solutions(&!BitVec::zeros(61 * 61))?;
    /// let sublattice = |cell: usize| cell / 61 % 2 * 2 + cell % 61 % 2;
    /// assert_eq!(solutions.search(&Search::new().partitions(&[&sublattice])).weight(), 1629);
    /// # Ok::<(), gf2::Error>(())
    /// ```
    pub fn partitions(self, partitions: &'a [PositionMap<'a>]) -> Self {
        Self { partitions, ..self }
    }

    /// Offers permutations of the positions that may map the coset to itself. Each function gives the
    /// image of a position.
    ///
    /// They shorten a [join](Strategy::Join), and where no proof is in reach, the vectors that they
    /// leave unchanged are searched for a light one. Each is verified before a proof uses it, so one
    /// that is no symmetry does no harm.
    pub fn symmetries(self, symmetries: &'a [PositionMap<'a>]) -> Self {
        Self { symmetries, ..self }
    }

    /// The limit set by [`memory_limit`](Self::memory_limit).
    pub fn memory(&self) -> MemoryLimit {
        self.memory
    }

    /// The costs set by [`costs`](Self::costs).
    pub fn position_costs(&self) -> Option<&'a [u32]> {
        self.costs
    }

    /// The last word on a result of a solver of your own. In a [merge](crate::shard::Merge) that lacks
    /// shards it claims no proof, so that a recipe fails on a small trial as it would on the real search.
    #[inline]
    pub fn conclude<T>(&self, best: Best<T>) -> Best<T> {
        match self.role {
            Some(Role::Merge(merge, _)) if !merge.is_complete() => {
                let (cost, stop) = (best.cost(), best.stop().unwrap_or(Stop::Shards));
                let lower_bound = best.lower_bound().min(cost.saturating_sub(1));
                best.with_cost(cost, lower_bound).stopped(stop, None)
            }
            _ => best,
        }
    }

    pub(super) fn is_enough(&self, weight: u64) -> bool {
        self.enough.is_some_and(|enough| weight <= enough)
    }

    pub(super) fn has_deadline(&self) -> bool {
        self.time_limit.is_some() || self.deadline.is_some()
    }
}

impl fmt::Debug for Search<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("time_limit", &self.time_limit)
            .field("deadline", &self.deadline)
            .field("work_limit", &self.work_limit)
            .field("memory", &self.memory)
            .field("strategy", &self.strategy)
            .field("weight_only", &self.weight_only)
            .field("waits_for_tie", &self.waits_for_tie)
            .field("enough", &self.enough)
            .finish_non_exhaustive()
    }
}

/// A way to search a coset.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Strategy {
    /// Picks among and combines the others by their estimated cost.
    #[default]
    Auto,
    /// Walks the coset in Gray order, deciding generators with disjoint supports greedily.
    GrayWalk,
    /// Weighs blocks of vectors at once, at a cost that hardly depends on their length.
    WalshHadamard,
    /// Enumerates light combinations on disjoint information sets, which bounds all the rest.
    BrouwerZimmermann,
    /// Information-set decoding by Prange's step, which finds light vectors but proves little.
    /// Without a deadline it ends after a fixed amount of work.
    RandomInformationSets,
    /// Lists the lightest vectors of each block of one of the [`partitions`](Search::partitions),
    /// and joins the lists. Without a partition that can be joined, it weighs every vector. It holds
    /// a dimension of 128 at most.
    Join,
    /// Grows connected clusters of columns along unsatisfied parity checks. It suits the sparse
    /// checks of a [`Code`](crate::Code); for anything else it derives checks, which are dense.
    ConnectedClusters,
    /// [`RandomInformationSets`](Self::RandomInformationSets) with Stern's collision step.
    Stern,
    /// Branch and bound on a graph, for a coset with a basis in which each position lies in at most
    /// two generators, as in the coin game. It finds that basis itself if the graph is dense.
    Cut,
    /// Dynamic programming on the parity checks, for a coset that has few of them, or an order of its
    /// positions in which few are open at once.
    Trellis,
    /// Shortest paths and minimum-weight matching, for sparse checks with at most two ones in each
    /// column, as those of a toric code have.
    Matching,
    /// Meets in the middle: looks half of a vector's ones up by their syndrome. It suits light vectors
    /// unless the rate is low, and takes no [`costs`](Search::costs).
    Lookup,
}

impl Strategy {
    /// Whether it would never end with a proof.
    pub(super) fn is_heuristic(self) -> bool {
        matches!(self, Self::RandomInformationSets | Self::Stern)
    }
}
