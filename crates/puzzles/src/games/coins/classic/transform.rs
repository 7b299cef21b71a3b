//! Weighing thousands of sets of row flips at once, at a cost that hardly depends on the width.
//!
//! Fix the flips of the *outer* rows, and sort the columns into classes by their tails in those
//! rows. Within a class, a column's lead depends only on the distance between its pattern in the
//! *inner* rows and their flips. So the class's lead, as a function of the flips, is the XOR
//! convolution of its patterns' counts with one fixed kernel, and the Walsh–Hadamard transform
//! turns that into a product.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use gf2::{Backend, BitMatrix, BitVec, MemoryLimit, Stop};

use super::bounds::{Bounds, CYCLES_BEFORE_THREADS, on_threads};
use super::hadamard::{self, Integer};

/// A column has to fit a word.
pub(super) const MOST_ROWS: usize = u64::BITS as usize;

/// With fewer columns than this a board is *narrow*: its counts fit 16 bits, and its scaled leads
/// fit 32.
const NARROW_COLUMNS: usize = (1 << (i32::BITS as usize - 1 - INNER_ROWS.0)) / MOST_ROWS;

/// The most inner rows of a narrow and of a wide board. A transform then stays in the first-level
/// or the second-level cache.
const INNER_ROWS: (usize, usize) = (12, 16);

/// What an entry of a transform costs in CPU cycles, narrow and wide, measured with AVX2.
const CYCLES_PER_ENTRY: (f64, f64) = (1.5, 3.5);

/// What counting a column costs in CPU cycles, measured with AVX2.
const CYCLES_PER_COLUMN: f64 = 5.0;

/// What the kernels and the tables cost to set up in CPU cycles, for each class.
const CYCLES_PER_CLASS: f64 = 3000.0;

/// The cycles that [`solve`] takes.
pub(super) fn cycles(nrows: usize, ncols: usize) -> f64 {
    let split = Split::new(nrows, ncols);
    let per_entry = if ncols < NARROW_COLUMNS { CYCLES_PER_ENTRY.0 } else { CYCLES_PER_ENTRY.1 };
    // The transform back is twice as wide as a class's.
    let entries = (split.classes() + 2) << split.inner;
    let block = ncols as f64 * CYCLES_PER_COLUMN + entries as f64 * per_entry;
    split.classes() as f64 * CYCLES_PER_CLASS + split.blocks() as f64 * block
}

/// Closes the gap between the bounds, unless the search is stopped.
pub(super) fn solve(rows: &BitMatrix, bounds: &Bounds, limit: MemoryLimit) {
    let split = Split::new(rows.nrows(), rows.ncols());
    if rows.ncols() < NARROW_COLUMNS {
        weigh_all_blocks::<i16, i32>(rows, split, bounds, limit);
    } else if i32::try_from(rows.ncols()).is_ok() {
        weigh_all_blocks::<i32, i64>(rows, split, bounds, limit);
    } else {
        bounds.stop(Stop::Memory, None);
    }
}

/// Weighs a block for each set of outer flips, with counts of type `C` and leads of type `L`.
pub(super) fn weigh_all_blocks<C: Integer, L: Integer + From<C> + From<i32>>(
    rows: &BitMatrix,
    split: Split,
    bounds: &Bounds,
    limit: MemoryLimit,
) {
    let spare = limit.as_bytes().saturating_sub(rows.ncols().saturating_mul(size_of::<u64>()));
    let fitting = spare / ((split.classes() * size_of::<C>() + size_of::<L>()) << split.inner);
    let Some(columns) = rows.try_transpose(limit).ok().filter(|_| fitting > 0) else {
        return bounds.stop(Stop::Memory, None);
    };
    let kernels: Vec<_> = (0..split.classes()).map(|class| split.kernel(class)).collect();
    let is_long = cycles(rows.nrows(), rows.ncols()) > CYCLES_BEFORE_THREADS as f64;
    let threads = if is_long { split.blocks().min(fitting as u64) as usize } else { 1 };
    let (next, started) = (AtomicU64::new(0), bounds.elapsed());
    let may_go_on = |done: u64| {
        let seconds_each = (bounds.elapsed() - started).as_secs_f64() / done as f64;
        bounds.poll(Some(seconds_each * (split.blocks() - done) as f64))
    };
    on_threads(threads, || {
        let mut block = Block::<C, L>::new(split, columns.as_words(), &kernels);
        loop {
            let outer_flips = next.fetch_add(1, Relaxed);
            if outer_flips >= split.blocks() || (outer_flips > 0 && !may_go_on(outer_flips)) {
                return;
            }
            let lead = Backend::current().run(
                #[inline(always)]
                || block.greatest_lead(outer_flips),
            );
            bounds.reach(lead, || block.best_flips(outer_flips));
        }
    });
}

/// How many rows are inner, the first ones, and how many outer.
#[derive(Clone, Copy)]
pub(super) struct Split {
    pub(super) inner: usize,
    pub(super) outer: usize,
}

impl Split {
    fn new(nrows: usize, ncols: usize) -> Self {
        let most = if ncols < NARROW_COLUMNS { INNER_ROWS.0 } else { INNER_ROWS.1 };
        let inner = (nrows - 1).min(most);
        Self { inner, outer: nrows - inner }
    }

    /// The sets of outer flips. Flipping every row changes no lead, so the last row stays.
    fn blocks(self) -> u64 {
        1 << (self.outer - 1)
    }

    /// The outer tails of the first class. Up to here heads lead whatever the inner rows show, so
    /// columns with fewer join this class, and just lead by two more for each.
    fn fewest_outer_tails(self) -> usize {
        self.outer.saturating_sub(self.inner) / 2
    }

    /// A column with mostly tails in the outer rows is turned over, which halves the classes.
    fn classes(self) -> usize {
        self.outer / 2 + 1 - self.fewest_outer_tails()
    }

    /// The transform of a column's lead in one class, as a function of its inner pattern.
    fn kernel(self, class: usize) -> hadamard::Kernel {
        let (nrows, outer_tails) = (self.inner + self.outer, self.fewest_outer_tails() + class);
        hadamard::Kernel::new(self.inner, |tails| nrows.abs_diff(2 * (outer_tails + tails)) as i32)
    }
}

/// One thread's tables for weighing every set of inner flips.
struct Block<'a, C, L> {
    split: Split,
    columns: &'a [u64],
    kernels: &'a [hadamard::Kernel],
    /// For each class, how many columns have each inner pattern.
    counts: hadamard::Tallies<C>,
    /// The lead of each set of inner flips, times their number.
    leads: Vec<L>,
}

impl<'a, C: Integer, L: Integer + From<C> + From<i32>> Block<'a, C, L> {
    fn new(split: Split, columns: &'a [u64], kernels: &'a [hadamard::Kernel]) -> Self {
        let counts = hadamard::Tallies::new(split.classes(), split.inner);
        Self { split, columns, kernels, counts, leads: vec![L::default(); 1 << split.inner] }
    }

    #[inline(always)]
    fn greatest_lead(&mut self, outer_flips: u64) -> usize {
        let surplus = self.count_patterns(outer_flips);
        self.leads.fill(L::default());
        for (class, kernel) in self.kernels.iter().enumerate() {
            kernel.add_product(self.counts.transform(class), &mut self.leads);
        }
        hadamard::transform(&mut self.leads);
        let greatest: i64 = self.leads.iter().fold(L::default(), |a, &b| b.max(a)).into();
        (greatest >> self.split.inner) as usize + surplus
    }

    /// The flips of all rows that gave the last [`greatest_lead`](Self::greatest_lead).
    fn best_flips(&self, outer_flips: u64) -> BitVec {
        let Split { inner, outer } = self.split;
        let best = (0..self.leads.len()).max_by_key(|&inner_flips| self.leads[inner_flips]);
        let flips = outer_flips << inner | best.expect("there is a set of inner flips") as u64;
        BitVec::from_fn(inner + outer, |row| flips >> row & 1 == 1)
    }

    /// Sorts the columns into classes, and returns the lead that the first class leaves out.
    #[inline(always)]
    fn count_patterns(&mut self, outer_flips: u64) -> usize {
        let (Split { inner, outer }, fewest) = (self.split, self.split.fewest_outer_tails());
        let mut surplus = 0;
        self.counts.clear();
        for &column in self.columns {
            let tails = ((column >> inner) ^ outer_flips).count_ones() as usize;
            let turn = usize::from(2 * tails > outer).wrapping_neg();
            let tails = tails.min(outer - tails);
            surplus += 2 * fewest.saturating_sub(tails);
            self.counts
                .add(tails.saturating_sub(fewest), (column as usize ^ turn) & ((1 << inner) - 1));
        }
        surplus
    }
}
