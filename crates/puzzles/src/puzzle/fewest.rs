//! The fewest presses: the lightest vector of one solution plus the span of the quiet patterns.
//!
//! Where all the patterns together are too large to hold, they are taken a few at a time. That
//! still finds lighter solutions, but only simple counting bounds the minimum.

use std::convert::identity;

use gf2::{Backend, Best, BitMatrix, BitVec, Coset, MemoryLimit, Monitor, Search, Stop};

use super::Puzzle;
use super::counting::Shares;
use super::geometry::with_geometry;
use super::gray::{lightest_sum, total_cost};
use super::outcome::Outcome;
use crate::board::Board;
use crate::error::Error;

/// The patterns, and the copies that a search on two threads makes of them.
const BASIS_COPIES: u128 = 4;

/// Patterns up to this size are cached, since computing them again would dominate each later board.
const KEPT_BASIS_BYTES: u128 = 1 << 20;

/// The most patterns in a batch. Trying their 256 sums takes about as long as producing them.
const BATCH: usize = 8;

impl Puzzle {
    /// The fewest presses that reach the target, and among those the first in reading order.
    ///
    /// Under [costs](crate::PuzzleBuilder::costs) they are the cheapest presses, and the lower bound
    /// refers to their [`cost`](Best::cost). Any [`Search::costs`] replace the puzzle's own.
    ///
    /// [`Search::new`] has no limits, and the work can double with each unit of the
    /// [`nullity`](Self::nullity), so give boards of unknown size a [`Search::time_limit`].
    ///
    /// If the search's time or memory runs out, the result is still a solution: the best one
    /// found, with a lower bound and the reason to [`stop`](Best::stop).
    ///
    /// # Errors
    /// As for [`solve`](Self::solve), and [`Error::CostCount`].
    pub fn fewest_presses(
        &self,
        board: &Board,
        search: &Search<'_>,
    ) -> Result<Outcome<Best<Board>>, Error> {
        let costs = search.position_costs().or(self.costs());
        costs.map_or(Ok(()), |costs| self.rules.buttons.check_costs(costs))?;
        self.solve_then(board, |mut presses, change| {
            let best = match costs {
                None if self.settle(&mut presses) => {
                    let weight = presses.count_ones() as u64;
                    Best::canonical(presses, weight)
                }
                _ => {
                    let search = costs.map_or(*search, |costs| search.costs(costs));
                    with_geometry(&self.rules, &identity, &search, |search| {
                        self.search(presses, change, search)
                    })?
                }
            };
            Ok(best.map(|presses| self.rules.buttons.board(presses)))
        })
    }

    /// The count and cost of a solution that no search has looked at. It is proven best only if it
    /// is empty or the only one.
    ///
    /// ```
    /// use puzzles::{Board, Move, Puzzle};
    ///
    /// let (puzzle, board) = (Puzzle::grid(3, 3, Move::Plus).build()?, "111\n111\n111".parse::<Board>()?);
    /// let only = puzzle.weigh(puzzle.solve(&board)?.solved().unwrap());
    /// assert!(only.weight() == 5 && only.is_optimal());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Panics
    /// If the puzzle has costs, and `presses` has more buttons than it.
    pub fn weigh(&self, presses: Board) -> Best<Board> {
        let count = presses.count_ones() as u64;
        let cost = total_cost(presses.cells().as_slice(), self.costs());
        match self.has_no_rival(presses.cells()) {
            true => Best::canonical(presses, count).with_cost(cost, cost),
            false => Best::bounded(presses, count, 0).with_cost(cost, 0),
        }
    }

    /// Makes a solution the canonical one, if that takes no search.
    #[inline]
    pub(super) fn settle(&self, presses: &mut BitVec) -> bool {
        self.solver.lighten(presses) || self.has_no_rival(presses)
    }

    /// Whether a solution is the best under any costs: it is the only one, or presses nothing.
    #[inline]
    fn has_no_rival(&self, presses: &BitVec) -> bool {
        self.nullity() == 0 || presses.is_zero()
    }

    fn search(&self, presses: BitVec, change: &BitVec, search: &Search<'_>) -> Result<Best, Error> {
        let limit = search.memory().min(self.limit.beside(self.solver.memory() as u128));
        let monitor = Monitor::start(&search.memory_limit(limit));
        let costs = search.position_costs();
        let cost = total_cost(presses.as_slice(), costs);
        if self.has_no_rival(&presses) {
            let weight = presses.count_ones() as u64;
            return Ok(Best::canonical(presses, weight).with_cost(cost, cost));
        }
        // Counting is tried where it takes less than the patterns that it may save.
        let room = self.pattern_bytes(self.nullity()).min(limit.as_bytes() as u128);
        let shares = Shares::within(&self.rules, change, room);
        let unweighted = shares.as_ref().filter(|_| costs.is_none());
        if let Some(only) = unweighted.and_then(|it| it.only_shortest(&self.rules, change)) {
            let weight = only.count_ones() as u64;
            return Ok(Best::canonical(only, weight));
        }
        let bound = self.counting_bound(change, shares, costs);
        if let Some(best) = self.solver.search_local(&presses, &monitor.resume().lower_bound(bound))
        {
            return Ok(best);
        }
        if self.ensure_room_for(self.nullity(), limit).is_err() {
            return self.improve_by_batches(presses, bound, costs, limit, &monitor);
        }
        let poll = || {
            monitor.report(cost, bound, None);
            monitor.should_stop()
        };
        // A search's limit does not count the coset that it is given.
        let left = limit.beside(self.pattern_bytes(self.nullity()));
        let search = monitor.resume().memory_limit(left).lower_bound(bound);
        Ok(match self.quiet_basis(poll)? {
            Ok(basis) => Coset::new(presses, basis)?.search(&search),
            Err(stop) => stopped(presses, bound, costs, stop),
        })
    }

    /// No solution costs less: it takes enough presses to reach every cell that has to change.
    fn counting_bound(
        &self,
        change: &BitVec,
        shares: Option<Shares>,
        costs: Option<&[u32]>,
    ) -> u64 {
        let reach = self.rules.wiring.reach(self.rules.cells).max(1);
        let cheapest = costs.map_or(1, |costs| {
            let pressable = (0..costs.len()).filter(|&button| !self.rules.locked.contains(button));
            pressable.map(|button| costs[button]).min().unwrap_or(0)
        });
        let presses = shares.map_or(change.count_ones().div_ceil(reach), |it| it.bound());
        presses as u64 * u64::from(cheapest)
    }

    fn pattern_bytes(&self, patterns: usize) -> u128 {
        patterns as u128 * self.rules.buttons.len().div_ceil(64) as u128 * 8
    }

    /// Checks that so many patterns can be searched together.
    pub(super) fn ensure_room_for(&self, patterns: usize, limit: MemoryLimit) -> Result<(), Error> {
        Ok(limit.check(BASIS_COPIES * self.pattern_bytes(patterns))?)
    }

    /// All quiet patterns as rows, unless `interrupt` gives a reason to stop first.
    pub(super) fn quiet_basis<S>(
        &self,
        interrupt: impl Fn() -> Option<S>,
    ) -> Result<Result<BitMatrix, S>, Error> {
        if let Some(basis) = self.quiet_basis.get() {
            return Ok(Ok(basis.clone()));
        }
        let is_small = self.pattern_bytes(self.nullity()) <= KEPT_BASIS_BYTES;
        let mut basis = BitMatrix::zeros(0, self.rules.buttons.len());
        basis.try_reserve_rows(self.nullity(), self.limit)?;
        for pattern in self.solver.quiet_patterns() {
            if !is_small && let Some(stop) = interrupt() {
                return Ok(Err(stop));
            }
            basis.push_row(&pattern)?;
        }
        if is_small {
            self.quiet_basis.get_or_init(|| basis.clone());
        }
        Ok(Ok(basis))
    }

    /// Adds the best sum of each batch of patterns, round after round until none helps.
    fn improve_by_batches(
        &self,
        mut presses: BitVec,
        mut bound: u64,
        costs: Option<&[u32]>,
        limit: MemoryLimit,
        monitor: &Monitor<'_>,
    ) -> Result<Best, Error> {
        let fits = |&size: &usize| self.ensure_room_for(size, limit).is_ok();
        let batch_size = (2..=BATCH).rev().find(fits).unwrap_or(1);
        let cost = |presses: &BitVec| total_cost(presses.as_slice(), costs);
        loop {
            let before = cost(&presses);
            // A press that is in no pattern is in every solution.
            let mut forced = presses.clone();
            let mut batch = Vec::new();
            for (index, pattern) in self.solver.quiet_patterns().enumerate() {
                if let Some(stop) = monitor.should_stop() {
                    return Ok(stopped(presses, bound, costs, stop));
                }
                forced = !(!forced | &pattern);
                batch.push(pattern.into_words());
                if batch.len() == batch_size || index + 1 == self.nullity() {
                    let (len, words) = (presses.len(), presses.into_words());
                    let lightest = Backend::current().run(
                        #[inline(always)]
                        || lightest_sum(words, &batch, costs),
                    );
                    presses = BitVec::from_words(len, lightest)?;
                    batch.clear();
                    monitor.report(cost(&presses), bound, None);
                }
            }
            bound = bound.max(cost(&forced));
            if cost(&presses) == before {
                return Ok(stopped(presses, bound, costs, Stop::Memory));
            }
        }
    }
}

/// A solution of which only `bound` is proven.
fn stopped(presses: BitVec, bound: u64, costs: Option<&[u32]>, stop: Stop) -> Best {
    let (weight, cost) = (presses.count_ones() as u64, total_cost(presses.as_slice(), costs));
    Best::bounded(presses, weight, 0).with_cost(cost, bound).stopped(stop, None)
}
