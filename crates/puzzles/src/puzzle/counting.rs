//! What counting proves about a board, with no search and no quiet patterns.
//!
//! Every cell that has to change is toggled by some press. Give each such cell a share of 1/k, where
//! k is the most of them that one of its buttons toggles. No button then collects more than 1, so
//! the sum of the shares bounds the presses: it is a solution of the dual of the set-cover
//! relaxation. Where presses are few and far apart, it is tight.

use std::collections::HashMap;

use gf2::BitVec;

use super::rules::Rules;
use super::rules::wiring::Wiring;

/// A share of 1. Shares are rounded down, which keeps the bound true.
const WHOLE: u128 = 1 << 40;

/// What the tables take for each link between a cell and one of its buttons, at worst.
const LINK_BYTES: u128 = 160;
/// So many links take some hundredths of a second.
const MOST_LINKS: u128 = 1 << 18;

/// The shares of one change.
pub(super) struct Shares {
    total: u128,
    /// What each button collects, if that is known. The others collect nothing.
    collected: Option<HashMap<usize, u128>>,
}

impl Shares {
    pub(super) fn new(rules: &Rules, change: &BitVec) -> Self {
        if rules.wiring == Wiring::Lines {
            // Each cell has a whole row and column of buttons, which are too many to list.
            let reach = rules.wiring.reach(rules.cells).max(1) as u128;
            return Self { total: change.count_ones() as u128 * (WHOLE / reach), collected: None };
        }
        let buttons_of = |cell| {
            let buttons = rules.wiring.cell_equation(cell, rules.cells).into_iter();
            buttons.filter(|&button| !rules.locked.contains(button))
        };
        let mut toggled = HashMap::new();
        for button in change.iter_ones().flat_map(buttons_of) {
            *toggled.entry(button).or_insert(0) += 1;
        }
        let (mut total, mut collected) = (0, HashMap::new());
        for cell in change.iter_ones() {
            let share = WHOLE / buttons_of(cell).map(|button| toggled[&button]).max().unwrap_or(1);
            buttons_of(cell).for_each(|button| *collected.entry(button).or_insert(0) += share);
            total += share;
        }
        Self { total, collected: Some(collected) }
    }

    /// The same, unless that would take more than so many bytes, or more than a moment.
    pub(super) fn within(rules: &Rules, change: &BitVec, bytes: u128) -> Option<Self> {
        let most = (bytes / LINK_BYTES).min(MOST_LINKS) as usize;
        let buttons = |cell| rules.wiring.cell_equation(cell, rules.cells).len();
        let add = |links, cell| Some(links + buttons(cell)).filter(|&links| links <= most);
        let fits = change.count_ones() <= most && change.iter_ones().try_fold(0, add).is_some();
        fits.then(|| Self::new(rules, change))
    }

    /// No solution has fewer presses.
    pub(super) fn bound(&self) -> usize {
        self.total.div_ceil(WHOLE) as usize
    }

    /// Whether a solution of so many presses is proven to be the only shortest one.
    pub(super) fn prove_unique(&self, presses: usize) -> bool {
        self.candidates(presses).is_some_and(|buttons| buttons.count() == presses)
    }

    /// The only shortest solution, if counting alone finds it.
    pub(super) fn only_shortest(&self, rules: &Rules, change: &BitVec) -> Option<BitVec> {
        let presses = BitVec::from_indices(rules.buttons.len(), self.candidates(self.bound())?);
        let solves = || rules.ignored.clear(rules.toggled_by(&presses)) == *change;
        (presses.count_ones() == self.bound() && solves()).then_some(presses)
    }

    /// The buttons that can be in a solution of so many presses, unless that is all of them.
    ///
    /// Its buttons together collect all shares, so none falls further short of 1 than the shares
    /// fall short of `presses`.
    fn candidates(&self, presses: usize) -> Option<impl Iterator<Item = usize>> {
        let slack = (presses as u128 * WHOLE).saturating_sub(self.total);
        let collected = self.collected.as_ref().filter(|_| slack < WHOLE)?.iter();
        Some(collected.filter(move |(_, shares)| *shares + slack >= WHOLE).map(|(&at, _)| at))
    }
}
