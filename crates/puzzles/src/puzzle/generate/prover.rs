//! The proofs behind a generated board, and the budget that pays for them.
//!
//! Counting comes first. The quiet patterns are built only when a proof needs a search.

use std::convert::identity;
use std::time::Duration;

use gf2::{Best, BitMatrix, BitVec, Coset, Monitor, PositionMap, Proof, Search};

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

pub(super) struct Prover<'a> {
    puzzle: &'a Puzzle,
    patterns: Option<BitMatrix>,
    /// What the fixed budget has left for this board.
    draws: u64,
    searches: u64,
    /// The clock that may extend it.
    extension: Option<Monitor<'static>>,
}

impl<'a> Prover<'a> {
    pub(super) fn new(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, patterns: None, draws: 0, searches: 0, extension: None }
    }

    /// A draw handles one vector. A search reads all the patterns, and weighs all their sums.
    pub(super) fn renew_budget(&mut self, time_limit: Option<Duration>) {
        let (nullity, len) = (self.puzzle.nullity() as u64, self.puzzle.rules.buttons.len() as u64);
        let reading = |vectors: u64| BUTTON_WORK * vectors.saturating_mul(len + 1).min(BUDGET);
        let paid_for = |work: u64| (BUDGET / work).max(FEWEST_ATTEMPTS);
        self.draws = paid_for(reading(1));
        self.searches = paid_for((1 << nullity.min(62)) + reading(nullity + 1));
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
        // With these presses moved to the front, any others that are as few come earlier in
        // reading order.
        self.searches = self.searches.saturating_sub(1);
        let order = Vec::from_iter(presses.iter_ones().chain((!presses.clone()).iter_ones()));
        let patterns = self.patterns()?.select_columns(order.iter().copied());
        let weight = presses.count_ones();
        let last = BitVec::from_fn(presses.len(), |button| button < weight);
        let coset = Coset::new(last, patterns)?;
        let first = self.lightest(&coset, &|position| order[position], Proof::Canonical);
        Ok(first.as_ref() == Some(coset.offset()))
    }

    fn shares(&self, presses: &BitVec) -> Option<Shares> {
        let is_worthwhile = self.puzzle.nullity() > QUICK_NULLITY;
        is_worthwhile.then(|| Shares::new(&self.puzzle.rules, &self.change_by(presses)))
    }

    fn minimise(&mut self, mut presses: BitVec, enough: Proof) -> Result<Option<BitVec>, Error> {
        self.searches = self.searches.saturating_sub(1);
        if self.puzzle.settle(&mut presses) {
            return Ok(Some(presses));
        }
        let coset = Coset::new(presses, self.patterns()?)?;
        Ok(self.lightest(&coset, &identity, enough))
    }

    /// The canonical vector. If a proven weight is `enough`, the offset will do where it has that.
    fn lightest(&self, coset: &Coset, button_at: PositionMap, enough: Proof) -> Option<BitVec> {
        let prove = |search: fn(&Coset, &Search) -> Best, limits: Search| {
            let rules = &self.puzzle.rules;
            let best = with_geometry(rules, button_at, &limits, |options| search(coset, options));
            let will_do =
                enough == Proof::Weight && best.lower_bound() == coset.offset().count_ones() as u64;
            match best.proof() {
                Proof::Canonical => Some(best.into_value()),
                _ => will_do.then(|| coset.offset().clone()),
            }
        };
        prove(Coset::search_within_budget, Search::new()).or_else(|| {
            let limits = self.time_left()?.resume().memory_limit(self.puzzle.limit);
            prove(Coset::search, limits.wait_for_tie())
        })
    }

    /// A copy of the quiet patterns.
    fn patterns(&mut self) -> Result<BitMatrix, Error> {
        if let Some(patterns) = &self.patterns {
            return Ok(patterns.clone());
        }
        let quiet = QuietPatterns(self.puzzle);
        self.puzzle.limit.check(PATTERN_COPIES * quiet.bytes())?;
        Ok(self.patterns.insert(quiet.to_matrix()?).clone())
    }
}
