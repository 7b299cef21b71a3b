//! Searching a null space of many local patterns without ever holding it as a dense matrix.
//!
//! Positions that the same patterns cover are one of the [`classes`], and patterns that share no
//! class fall into independent parts. Each part takes the first of these that suits it:
//!
//! | Part | Method |
//! |---|---|
//! | its patterns overlap only along short cuts | [`min_sum`], in time linear in its size |
//! | it fits in memory as a dense coset | the search of any coset, through [`dense`] |
//! | neither | adding single patterns while that helps, with no proof |

mod classes;
mod dense;
mod min_sum;
mod table;

use super::best::{Best, Stop};
use super::monitor::Monitor;
use super::options::{Search, Strategy};
use super::runtime::run::no_room;
use crate::bits::vector::BitVec;
use crate::memory::{Ledger, matrix_bytes};
use crate::sparse::equations::{Equations, Partition};
use crate::sparse::factor::SparseFactorization;
use classes::Classes;
use dense::Turn;
use min_sum::Plan;
use table::Table;

/// A null space of fewer dimensions is small as a dense matrix, and quickly searched as one.
const FEWEST_PATTERNS: usize = 24;
/// Parts of up to so many patterns share one tree, since no table can grow large on them.
const SMALL_PART: usize = 8;
/// A dense search of up to so many patterns takes milliseconds, so it needs no share of the time.
const QUICK_PART: usize = 24;
/// The nanoseconds that a dense search takes at most for each sum of patterns.
const DENSE_PER_SUM: f64 = 0.5;
/// A min-sum of more nanoseconds than this first gives a dense search a trial.
const WORTH_A_TRIAL: f64 = 1e7;
/// The copies of its basis that a dense search may hold.
const DENSE_COPIES: u128 = 4;
/// Few patterns still help after so many passes over all of them.
const DESCENT_PASSES: usize = 8;

impl SparseFactorization {
    /// The lightest vector that differs from `start` by a null vector, if the null space is large
    /// and made of local patterns. Otherwise `None`, and a [`Coset`](crate::Coset) is the way to search it.
    ///
    /// Time and memory follow the number of ones in the patterns, so this proves what no dense null
    /// space could hold. [`Code::decode`](crate::Code::decode) tries it by itself.
    ///
    /// `start` may leave out the last unknowns, which then have no weight.
    ///
    /// ```
    /// use gf2::{BitVec, Search, SparseMatrix};
    ///
    /// // Each equation asks for a one in either of two places.
    /// let n = 100_000;
    /// let factors = SparseMatrix::from_rows(n + 1, (0..n / 2).map(|i| [2 * i, 2 * i + 1]))?.factor();
    /// let start = factors.solve(&!BitVec::zeros(n / 2))?;
    /// let best = factors.search_local(&start, &Search::new()).unwrap();
    /// assert!(best.is_optimal() && best.value().iter_ones().eq((1..n).step_by(2)));
    /// # Ok::<(), gf2::Error>(())
    /// ```
    ///
    /// # Panics
    /// If `start` has more entries than there are unknowns, or the options have other than a
    /// [cost](Search::costs) for each entry.
    pub fn search_local(&self, start: &BitVec, options: &Search) -> Option<Best> {
        assert!(start.len() <= self.ncols(), "the vector has more entries than there are unknowns");
        let fits = options.memory().check(DENSE_COPIES * matrix_bytes(self.nullity(), start.len()));
        if self.nullity() < FEWEST_PATTERNS || (options.strategy != Strategy::Auto && fits.is_ok())
        {
            return None;
        }
        let (monitor, mut ledger) = (Monitor::start(options), Ledger::new(options.memory()));
        ledger.charge(2 * matrix_bytes(1, start.len())).ok()?;
        let mut start = start.clone();
        let len = start.len();
        self.untouched_columns().take_while(|&col| col < len).for_each(|col| start.set(col, false));
        let weight = options.weigh(&start);
        let poll = || {
            monitor.report(weight, options.lower_bound, None);
            monitor.should_stop()
        };
        let classes = match Classes::new(self, &start, options.costs, &poll, &mut ledger) {
            Ok(classes) => classes,
            Err(Stop::Memory) => return None,
            Err(stop) => {
                return Some(bounded(start, weight, options.lower_bound).stopped(stop, None));
            }
        };
        let flipped = BitVec::try_zeros(classes.len(), ledger.left()).ok()?;
        let slack = classes.weights.iter().map(|&[now, then]| now.saturating_sub(then));
        let lower_bound = weight - slack.sum::<u64>();
        let mut search =
            Local { classes, start, flipped, weight, lower_bound, unsettled: None, monitor };
        match search.run(&mut ledger) {
            Ok(Outcome::Indivisible) => None,
            outcome => Some(search.finish(outcome.err())),
        }
    }
}

fn bounded(vector: BitVec, cost: u64, lower_bound: u64) -> Best {
    let ones = vector.count_ones() as u64;
    Best::bounded(vector, ones, 0).with_cost(cost, lower_bound)
}

enum Outcome {
    Searched,
    /// The null space is one hard part, and small enough for the caller to search as a coset.
    Indivisible,
}

/// A search in progress. The best vector so far is `start` with the `flipped` classes flipped.
struct Local<'a> {
    classes: Classes,
    start: BitVec,
    flipped: BitVec,
    weight: u64,
    /// Proven parts count with their weight, and each other class with the lighter of its two.
    lower_bound: u64,
    /// A dense search that ended short of the first vector in reading order.
    unsettled: Option<Best<()>>,
    monitor: Monitor<'a>,
}

impl Local<'_> {
    fn run(&mut self, ledger: &mut Ledger) -> Result<Outcome, Stop> {
        let (lists, patterns) = (self.classes.take_lists(), self.classes.patterns);
        let numbers = ledger.collect(0..lists.len().max(patterns) as u32).map_err(no_room)?;
        let whole = Equations {
            lists: &lists,
            rows: &numbers[..lists.len()],
            columns: &numbers[..patterns],
        };
        let partition = Partition::new(whole, SMALL_PART, ledger).map_err(no_room)?;
        let dense_bytes = DENSE_COPIES * matrix_bytes(patterns, self.start.len());
        let mut hard = Vec::new();
        // The small parts come last, and are the quickest gain.
        for index in (0..=partition.large()).rev() {
            let mut room = ledger.scope();
            let part = partition.extract(whole, index, &mut room).map_err(no_room)?;
            let (system, is_large) = (part.equations(), index < partition.large());
            if is_large {
                self.descend(system, &mut ledger.scope())?;
            }
            let size = system.columns.len();
            match self.min_sum(system, is_large, &mut ledger.scope()) {
                Err(Stop::Memory)
                    if size == patterns && ledger.left().check(dense_bytes).is_ok() =>
                {
                    return Ok(Outcome::Indivisible);
                }
                Err(Stop::Memory) if size <= QUICK_PART => {
                    self.search_densely(&[system], Turn::Quick, ledger)?
                }
                Err(Stop::Memory) => {
                    ledger.absorb(room);
                    hard.push(part);
                }
                outcome => outcome?,
            }
        }
        // As one coset, they share the time that is left.
        self.search_densely(
            &Vec::from_iter(hard.iter().map(|part| part.equations())),
            Turn::Last,
            ledger,
        )?;
        Ok(Outcome::Searched)
    }

    fn poll(&self) -> Result<(), Stop> {
        self.monitor.report(self.weight, self.lower_bound, None);
        let enough = self.monitor.resume().is_enough(self.weight).then_some(Stop::Enough);
        enough.or_else(|| self.monitor.should_stop()).map_or(Ok(()), Err)
    }

    /// The present weight of a class, and its weight if it were flipped.
    fn weights(&self, class: u32) -> [u64; 2] {
        let [first, flipped] = self.classes.weights[class as usize];
        if self.flipped.get(class as usize) { [flipped, first] } else { [first, flipped] }
    }

    fn flip(&mut self, class: u32) {
        let [now, then] = self.weights(class);
        self.weight = self.weight - now + then;
        self.flipped.flip(class as usize);
    }

    /// The present weight of some parts, and what they count for in the lower bound while open.
    fn weigh(&self, parts: &[Equations]) -> (u64, u64) {
        let weights = parts.iter().flat_map(|part| part.rows).map(|&class| self.weights(class));
        weights.fold((0, 0), |(weight, least), [now, then]| (weight + now, least + now.min(then)))
    }

    /// Adds each pattern that makes the vector lighter, so that an early stop has a fair answer.
    fn descend(&mut self, part: Equations, ledger: &mut Ledger) -> Result<(), Stop> {
        let patterns = part.lists.transpose(part.columns.len(), ledger).map_err(no_room)?;
        for _ in 0..DESCENT_PASSES {
            self.poll()?;
            let before = self.weight;
            for pattern in patterns.iter() {
                let classes = pattern.iter().map(|&row| part.rows[row as usize]);
                let weights = classes.clone().map(|class| self.weights(class));
                if weights.map(|[now, then]| i128::from(then) - i128::from(now)).sum::<i128>() < 0 {
                    classes.for_each(|class| self.flip(class));
                }
            }
            if self.weight == before {
                break;
            }
        }
        Ok(())
    }

    /// Proves a part by dynamic programming. [`Stop::Memory`] says that its tables would not fit, or
    /// would take longer than a dense search.
    fn min_sum(
        &mut self,
        part: Equations,
        is_connected: bool,
        ledger: &mut Ledger,
    ) -> Result<(), Stop> {
        let sums = if is_connected { (part.columns.len() as f64).exp2() } else { f64::INFINITY };
        let plan = Plan::new(part, &|| self.poll(), ledger)?;
        if part.columns.len() > 2 * SMALL_PART && plan.work > DENSE_PER_SUM * sums {
            return Err(Stop::Memory);
        }
        if is_connected
            && plan.work > WORTH_A_TRIAL
            && self.is_quickly_proven(part, plan.work, ledger)?
        {
            return Ok(());
        }
        let leaf = |row: usize| {
            let class = part.rows[row] as usize;
            let first = self.classes.positions(class)[0];
            Table::leaf(self.classes.weights[class], first, self.start.get(first as usize))
        };
        let flipped = plan.run(leaf, &|| self.poll(), ledger)?;
        for (&class, is_flipped) in part.rows.iter().zip(flipped.iter()) {
            if self.flipped.get(class as usize) != is_flipped {
                self.flip(class);
            }
        }
        let (weight, least) = self.weigh(&[part]);
        self.lower_bound += weight - least;
        Ok(())
    }

    fn finish(mut self, stop: Option<Stop>) -> Best {
        for class in self.flipped.iter_ones() {
            self.classes.positions(class).iter().for_each(|&at| self.start.flip(at as usize));
        }
        let options = self.monitor.resume();
        debug_assert_eq!(self.weight, options.weigh(&self.start));
        let best = bounded(self.start, self.weight, self.lower_bound.max(options.lower_bound));
        match (stop, self.unsettled) {
            (Some(stop), last) => best.stopped(stop, last.and_then(|last| last.time_left())),
            (None, Some(_)) => best,
            (None, None) => best.settled(),
        }
    }
}
