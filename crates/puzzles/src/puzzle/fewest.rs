//! The fewest presses: the lightest vector of one solution plus the span of the quiet patterns.

use std::convert::identity;
use std::sync::OnceLock;

use gf2::{
    Best, BitMatrix, BitVec, Generators, MemoryLimit, Monitor, Search, SparseFactorization,
    SparseMatrix,
};

use super::Puzzle;
use super::counting::Shares;
use super::geometry::with_geometry;
use super::outcome::Outcome;
use crate::board::Board;
use crate::error::Error;

/// Patterns up to this size are cached, since computing them again would dominate each later board.
const KEPT_BASIS_BYTES: u128 = 1 << 20;

/// A puzzle's quiet patterns, as the search asks for them.
pub(super) struct QuietPatterns<'a>(pub(super) &'a Puzzle);

impl QuietPatterns<'_> {
    pub(super) fn bytes(&self) -> u128 {
        self.dim() as u128 * self.0.rules.buttons.len().div_ceil(64) as u128 * 8
    }

    /// All of them as rows, within the puzzle's memory limit.
    pub(super) fn to_matrix(&self) -> Result<BitMatrix, Error> {
        if let Some(rows) = self.0.quiet_basis.get() {
            return Ok(rows.clone());
        }
        let rows = self.matrix(self.0.rules.buttons.len(), self.0.limit, &|| false)?;
        let rows = rows.expect("nothing halts it");
        self.cache().inspect(|cache| _ = cache.set(rows.clone()));
        Ok(rows)
    }
}

impl Generators for QuietPatterns<'_> {
    fn dim(&self) -> usize {
        self.0.nullity()
    }

    fn each(&self) -> Box<dyn Iterator<Item = BitVec> + '_> {
        self.0.solver.quiet_patterns()
    }

    fn cache(&self) -> Option<&OnceLock<BitMatrix>> {
        (self.bytes() <= KEPT_BASIS_BYTES).then_some(&self.0.quiet_basis)
    }

    fn factors(&self) -> Option<&SparseFactorization> {
        self.0.solver.factors()
    }

    fn checks(&self, limit: MemoryLimit) -> Option<SparseMatrix> {
        self.0.solver.checks(&self.0.rules, limit)
    }
}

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
                    })
                }
            };
            Ok(search.conclude(best).map(|presses| self.rules.buttons.board(presses)))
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
        let paid = |costs: &[u32]| presses.cells().iter_ones().map(|at| u64::from(costs[at])).sum();
        let cost = self.costs().map_or(count, paid);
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

    fn search(&self, presses: BitVec, change: &BitVec, search: &Search<'_>) -> Best {
        let limit = search.memory().min(self.limit.beside(self.solver.memory() as u128));
        let search = Monitor::start(&search.memory_limit(limit)).resume();
        let (costs, patterns) = (search.position_costs(), QuietPatterns(self));
        // Counting is tried where it takes less than the patterns that it may save.
        let shares =
            Shares::within(&self.rules, change, patterns.bytes().min(limit.as_bytes() as u128));
        let unweighted = shares.as_ref().filter(|_| costs.is_none());
        if let Some(only) = unweighted.and_then(|it| it.only_shortest(&self.rules, change)) {
            let weight = only.count_ones() as u64;
            return Best::canonical(only, weight);
        }
        search
            .lower_bound(self.counting_bound(change, shares, costs))
            .lightest_in(presses, &patterns)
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
}
