//! Solvable boards of several states, made by taking random presses back from the target.

use gf2::Search;

use super::Dials;
use crate::digits::Digits;
use crate::error::Error;
use crate::puzzle::generate::random::SplitMix64;

/// The work of all searches for one board, in bytes added: a few seconds.
const BUDGET: f64 = 3e10;
/// What a try costs for each button beside its search, in the same unit.
const BUTTON_WORK: f64 = 1e3;
/// A climb that gains nothing in so many tries starts again.
const PATIENCE: usize = 200;
/// Small games are given up after so many tries.
const MOST_TRIES: usize = 100_000;

impl Dials {
    /// The solvable board number `index` of a seed, the same on every machine. With `presses`, it is
    /// proven to need exactly so many.
    ///
    /// # Errors
    /// [`Error::TooManyPresses`], or [`Error::BoardNotFound`] after a fixed budget of work.
    pub fn random_board(
        &self,
        seed: u64,
        index: u64,
        presses: Option<usize>,
    ) -> Result<Digits, Error> {
        let mut random = SplitMix64(SplitMix64(seed).next() ^ index);
        let nbuttons = self.rules.buttons.len();
        let open: Vec<_> = (0..nbuttons).filter(|&it| !self.rules.locked.contains(it)).collect();
        let solution = match presses {
            Some(presses) => self.climb(presses, &open, &mut random)?,
            None => {
                let mut solution = vec![0; nbuttons];
                open.iter().for_each(|&it| solution[it] = random.below(self.states.into()) as u8);
                solution
            }
        };
        let size = self.rules.cells;
        let cells = self.target.clone().unwrap_or_else(|| vec![0; size.len()]);
        let undone = solution.iter().map(|times| (self.states - times) % self.states).collect();
        self.play(&Digits { size, cells }, &self.presses(undone))
    }

    /// Tops a shortest solution up with random presses, until no shorter one does the same.
    fn climb(
        &self,
        presses: usize,
        open: &[usize],
        random: &mut SplitMix64,
    ) -> Result<Vec<u8>, Error> {
        let (nbuttons, last) = (self.rules.buttons.len(), self.states - 1);
        let most = open.len() * usize::from(last);
        if presses > most {
            return Err(Error::TooManyPresses { presses, most });
        }
        let work = self.system.search_work();
        let tries =
            if work > BUDGET { 0.0 } else { BUDGET / (work + BUTTON_WORK * nbuttons as f64) };
        let (mut shortest, mut count, mut last_gain) = (vec![0; nbuttons], 0, 0);
        for attempt in 0..MOST_TRIES.min(tries.ceil() as usize) {
            if attempt - last_gain > PATIENCE {
                (shortest, count, last_gain) = (vec![0; nbuttons], 0, attempt);
            }
            let mut longer = shortest.clone();
            let mut open: Vec<_> = open.iter().copied().filter(|&it| longer[it] < last).collect();
            for _ in count..presses {
                let choice = random.below(open.len());
                longer[open[choice]] += 1;
                if longer[open[choice]] == last {
                    open.swap_remove(choice);
                }
            }
            let best = self.system.lightest(longer, 0, &Search::new());
            let needed = best.weight() as usize;
            if needed == presses && best.is_optimal() {
                return Ok(best.into_value());
            }
            if needed >= count {
                last_gain = if needed > count { attempt } else { last_gain };
                (shortest, count) = (best.into_value(), needed);
            }
        }
        Err(Error::BoardNotFound { presses })
    }
}
