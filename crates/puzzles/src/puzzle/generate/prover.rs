//! The proofs behind a generated board, and the budget that pays for them.
//!
//! Counting comes first. The searches are those of any other board, under a limit on their work.

use std::convert::identity;
use std::time::Duration;

use gf2::{Best, BitVec, Coset, Monitor, PositionMap, Proof, Search, Stop};

use crate::error::Error;
use crate::puzzle::Puzzle;
use crate::puzzle::counting::Shares;
use crate::puzzle::fewest::QuietPatterns;
use crate::puzzle::geometry::with_geometry;

/// The work for one board, in units of about a nanosecond.
const BUDGET: u64 = 1 << 29;
/// The work of handling one button of one vector.
const BUTTON_WORK: u64 = 16;
/// The draws and searches that are made whatever they cost. With few presses, the first nearly
/// always works.
const FEWEST_ATTEMPTS: u64 = 3;
/// The patterns, and the copies that a search on two threads makes of them.
const PATTERN_COPIES: u128 = 4;
/// Up to this nullity a search is at least as quick as counting.
const QUICK_NULLITY: usize = 12;
/// Past this one, a proof for a heavy solution needs the board's shape, which reordering its buttons hides.
const DENSE_NULLITY: usize = 128;
/// The work of one search, which is some seconds' worth.
const SEARCH_WORK: u64 = 4_000_000_000;
/// A quick search gets this for each button, and for as many more. All of them get so many full searches' worth.
const LINEAR_WORK: u64 = 4_000;
const QUICK_SEARCHES: u64 = 4;

pub(super) struct Prover<'a> {
    puzzle: &'a Puzzle,
    /// What the fixed budget has left for this board.
    draws: u64,
    searches: u64,
    /// The clock that may extend it.
    extension: Option<Monitor<'static>>,
}

impl<'a> Prover<'a> {
    pub(super) fn new(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, draws: 0, searches: 0, extension: None }
    }

    /// A draw handles one vector. A search reads all the patterns, and weighs all their sums.
    pub(super) fn renew_budget(&mut self, time_limit: Option<Duration>) {
        let (nullity, len) = (self.puzzle.nullity() as u64, self.puzzle.rules.buttons.len() as u64);
        let reading = |vectors: u64| BUTTON_WORK * vectors.saturating_mul(len + 1).min(BUDGET);
        let paid_for = |work: u64| (BUDGET / work).max(FEWEST_ATTEMPTS);
        self.draws = paid_for(reading(1));
        self.searches =
            paid_for((1 << nullity.min(62)) + reading(nullity + 1)) + self.quick_searches();
        self.extension = time_limit.map(|limit| Monitor::start(&Search::new().time_limit(limit)));
    }

    /// Pays for another candidate, if it can.
    pub(super) fn may_draw(&mut self) -> bool {
        let is_paid_for = self.draws > 0;
        self.draws = self.draws.saturating_sub(1);
        is_paid_for || self.time_left().is_some()
    }

    pub(super) fn may_search(&self) -> bool {
        self.searches > 0 || self.time_left().is_some()
    }

    fn time_left(&self) -> Option<&Monitor<'static>> {
        self.extension.as_ref().filter(|clock| clock.should_stop().is_none())
    }

    /// The cells that these presses change, of those that matter.
    pub(super) fn change_by(&self, presses: &BitVec) -> BitVec {
        self.puzzle.rules.ignored.clear(self.puzzle.rules.toggled_by(presses))
    }

    /// The canonical solution of the board that these presses solve, if it can be proven.
    pub(super) fn shortest(&mut self, presses: BitVec) -> Result<Option<BitVec>, Error> {
        self.minimise(presses, Proof::Canonical)
    }

    /// These presses if none are fewer, and otherwise the [`shortest`](Self::shortest).
    pub(super) fn keep_if_shortest(&mut self, presses: BitVec) -> Result<Option<BitVec>, Error> {
        if self.shares(&presses).is_some_and(|shares| shares.bound() == presses.count_ones()) {
            return Ok(Some(presses));
        }
        self.minimise(presses, Proof::Weight)
    }

    /// Whether this shortest solution is proven to be the only one.
    pub(super) fn is_unique(&mut self, presses: &BitVec) -> Result<bool, Error> {
        let is_counted = |shares: Shares| shares.prove_unique(presses.count_ones());
        if self.puzzle.nullity() == 0 || self.shares(presses).is_some_and(is_counted) {
            return Ok(true);
        }
        let (work, weight) = (self.pay_for_search(), presses.count_ones());
        let quiet = QuietPatterns(self.puzzle);
        if self.puzzle.nullity() > DENSE_NULLITY {
            // If these presses cost a little more than others, any others that are as few are cheaper.
            let cost = |button| weight as u32 + 1 + u32::from(presses.get(button));
            let costs = Vec::from_iter((0..presses.len()).map(cost));
            let search = Search::new().costs(&costs).weight_only().work_limit(self.linear_work());
            let best = search.memory_limit(self.puzzle.limit).lightest_in(presses.clone(), &quiet);
            if best.is_optimal() || best.value() != presses {
                return Ok(best.value() == presses);
            }
        }
        // With these presses moved to the front, any others that are as few come earlier in
        // reading order.
        self.puzzle.limit.check(PATTERN_COPIES * quiet.bytes())?;
        let order = Vec::from_iter(presses.iter_ones().chain((!presses.clone()).iter_ones()));
        let last = BitVec::from_fn(presses.len(), |button| button < weight);
        let coset = Coset::new(last, quiet.to_matrix()?.select_columns(order.iter().copied()))?;
        let search = |options: &Search| coset.search(options);
        let first = self.prove(search, &|position| order[position], work, |_| false);
        Ok(first.proof() == Proof::Canonical && first.value() == coset.offset())
    }

    fn shares(&self, presses: &BitVec) -> Option<Shares> {
        let is_worthwhile = self.puzzle.nullity() > QUICK_NULLITY;
        is_worthwhile.then(|| Shares::new(&self.puzzle.rules, &self.change_by(presses)))
    }

    fn minimise(&mut self, mut presses: BitVec, enough: Proof) -> Result<Option<BitVec>, Error> {
        let work = self.pay_for_search();
        if self.puzzle.settle(&mut presses) {
            return Ok(Some(presses));
        }
        let (quiet, weight) = (QuietPatterns(self.puzzle), presses.count_ones() as u64);
        let search = |options: &Search| options.lightest_in(presses.clone(), &quiet);
        let will_do = |best: &Best| enough == Proof::Weight && best.lower_bound() == weight;
        let best = self.prove(search, &identity, work, will_do);
        if best.stop() == Some(Stop::Memory) && !will_do(&best) {
            self.puzzle.limit.check(PATTERN_COPIES * quiet.bytes())?;
        }
        Ok(match best.proof() {
            Proof::Canonical => Some(best.into_value()),
            _ => will_do(&best).then_some(presses),
        })
    }

    /// The work of the next search: a full share while those last, and then what a thin board takes.
    fn pay_for_search(&mut self) -> u64 {
        self.searches = self.searches.saturating_sub(1);
        if self.searches >= self.quick_searches() { SEARCH_WORK } else { self.linear_work() }
    }

    fn linear_work(&self) -> u64 {
        LINEAR_WORK * (self.puzzle.rules.buttons.len() as u64 + LINEAR_WORK)
    }

    /// How many searches follow the full ones. The first that is not quick ends them.
    fn quick_searches(&self) -> u64 {
        let is_large = self.puzzle.nullity() > QUICK_NULLITY;
        if is_large { QUICK_SEARCHES * SEARCH_WORK / self.linear_work() } else { 0 }
    }

    /// Searches with so much work, and then on the clock, unless the result is canonical or `will_do`.
    fn prove(
        &self,
        search: impl Fn(&Search) -> Best,
        button_at: PositionMap,
        work: u64,
        will_do: impl Fn(&Best) -> bool,
    ) -> Best {
        let within = |limits: Search| {
            let limits = limits.memory_limit(self.puzzle.limit);
            with_geometry(&self.puzzle.rules, button_at, &limits, &search)
        };
        let best = within(Search::new().work_limit(work));
        match self.time_left().filter(|_| best.proof() < Proof::Canonical && !will_do(&best)) {
            Some(clock) => within(clock.resume().wait_for_tie()),
            None => best,
        }
    }
}
