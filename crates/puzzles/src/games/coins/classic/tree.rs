//! Branch and bound over the row flips, a band of seven rows to a level.
//!
//! The lead of a whole board is at most that of its upper rows plus that of its lower rows. So the
//! last band is solved first, then the last two, and so on, and each of these *suffixes* bounds the
//! searches after it (Russian doll search). A node weighs its 128 children at once. Where nothing
//! can be pruned, as on a Hadamard pattern, every set of flips is weighed, at under a cycle each.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use gf2::{Backend, BitMatrix, MemoryLimit, Stop};

use super::band::{self, Balances, Band, Gains, LANES, ROWS};
use super::bounds::{Bounds, CYCLES_BEFORE_THREADS, on_threads};
use super::climb::climb;

/// What weighing a column costs in CPU cycles, measured with AVX2.
const CYCLES_PER_COLUMN: usize = 3;

/// What tabulating a column of a band costs in CPU cycles, measured with AVX2.
const CYCLES_TO_TABULATE: usize = 100;

/// The work between two looks at the clock: about a third of a millisecond.
const CYCLES_PER_POLL: usize = 1 << 20;

/// How much longer a proof takes with one more row, measured on random boards of 40 columns.
const GROWTH_PER_ROW: f64 = 1.7;

/// Threads share out the nodes of this depth, of which there are up to 8192.
const SHARED_DEPTH: usize = 2;

/// The cycles that [`solve`] takes if nothing is pruned.
pub(super) fn cycles(nrows: usize, ncols: usize) -> f64 {
    let nodes = (nrows.saturating_sub(ROWS + 1) as f64).exp2();
    let tables = nrows.div_ceil(ROWS) * CYCLES_TO_TABULATE;
    ncols as f64 * (tables as f64 + nodes * CYCLES_PER_COLUMN as f64)
}

/// Closes the gap between the bounds, unless the search is stopped.
pub(super) fn solve(rows: &BitMatrix, bounds: &Bounds, limit: MemoryLimit) {
    let Some(bands) = tabulate(rows, bounds, limit) else { return };
    climb(&bands, bounds, |lead, lanes| {
        bounds.reach(lead, || band::flips(&bands, lanes.iter().copied()));
    });
    solve_suffixes(&bands, bounds, |suffix, found| climb(suffix, bounds, |lead, _| found(lead)));
}

/// Solves ever longer suffixes. `guess` reports leads that a suffix can reach, to prune with.
pub(super) fn solve_suffixes(
    bands: &[Band],
    bounds: &Bounds,
    guess: impl Fn(&[Band], &dyn Fn(usize)),
) {
    let ncols = bands[0].ncols();
    // `caps[i]` is at least the greatest lead of the bands from `i` on.
    let mut caps = vec![0; bands.len() + 1];
    for first in (0..bands.len()).rev() {
        if bounds.is_over() {
            return;
        }
        let rows_above: usize = bands[..first].iter().map(Band::nrows).sum();
        caps[first] = if (1..ROWS).contains(&rows_above) {
            // Nearly as hard as the whole board, and it would prune next to nothing.
            caps[first + 1] + ROWS * ncols
        } else {
            let suffix = Suffix::new(&bands[first..], &caps[first + 1..], rows_above, bounds);
            if first == 0 {
                suffix.record(bounds.reached());
            } else {
                guess(suffix.bands, &|lead| suffix.record(lead));
            }
            let Some(lead) = suffix.solve() else { return };
            lead
        };
        bounds.cap(caps[first] + rows_above * ncols);
    }
}

/// Cuts the rows into bands, of which only the first may be short.
pub(super) fn tabulate(rows: &BitMatrix, bounds: &Bounds, limit: MemoryLimit) -> Option<Vec<Band>> {
    let count = rows.nrows().div_ceil(ROWS);
    if limit.check(count as u128 * Band::bytes(rows.ncols()) as u128).is_err() {
        bounds.stop(Stop::Memory, None);
        return None;
    }
    let band = |index: usize| {
        let end = rows.nrows() - (count - 1 - index) * ROWS;
        let is_due = index * rows.ncols() * CYCLES_TO_TABULATE >= CYCLES_PER_POLL;
        (!is_due || bounds.poll(None)).then(|| {
            Backend::current().run(
                #[inline(always)]
                || Band::new(rows, end.saturating_sub(ROWS)..end),
            )
        })
    };
    (0..count).map(band).collect()
}

/// The search for the greatest lead of the last bands, as all its threads see it.
struct Suffix<'a> {
    bands: &'a [Band],
    /// For each band, a cap on the lead of those after it.
    caps: &'a [usize],
    rows_above: usize,
    bounds: &'a Bounds<'a>,
    started: Duration,
    best: AtomicUsize,
    /// Every shared node with a smaller number is pruned or taken by a thread.
    next_shared: AtomicUsize,
}

/// A choice of flips for the bands above one band, and the children that are still to visit.
#[derive(Clone)]
struct Node {
    balances: Vec<Balances>,
    lead: usize,
    gains: Gains,
    /// A bit for each lane that may beat the best lead.
    children: u128,
    unvisited: u128,
}

impl Node {
    /// The lane of the child that was visited last.
    fn current_lane(&self) -> usize {
        (self.children ^ self.unvisited).ilog2() as usize
    }
}

impl<'a> Suffix<'a> {
    fn new(
        bands: &'a [Band],
        caps: &'a [usize],
        rows_above: usize,
        bounds: &'a Bounds<'a>,
    ) -> Self {
        let (best, next_shared) = Default::default();
        Self { bands, caps, rows_above, bounds, started: bounds.elapsed(), best, next_shared }
    }

    /// The greatest lead, unless the search ends first.
    fn solve(self) -> Option<usize> {
        let walk = |budget| {
            Backend::current().run(
                #[inline(always)]
                || self.walk(budget),
            )
        };
        if !walk(CYCLES_BEFORE_THREADS) && !self.bounds.is_over() {
            on_threads(usize::MAX, || _ = walk(usize::MAX));
        }
        (!self.bounds.is_over()).then(|| self.best.into_inner())
    }

    fn record(&self, lead: usize) {
        self.best.fetch_max(lead, Relaxed);
    }

    /// Records the best child of a node of the last band.
    #[cold]
    fn record_leaf(&self, above: &[Node], node: &Node, gain: u16) {
        let lead = self.bands[above.len()].lead_with(node.lead, gain);
        self.record(lead);
        if self.rows_above == 0 {
            let last = node.gains.at_least(gain).trailing_zeros() as usize;
            let lanes = above.iter().map(Node::current_lane).chain([last]);
            self.bounds.reach(lead, || band::flips(self.bands, lanes));
        }
    }

    /// Walks depth first through the shared nodes that no other thread has taken, and returns
    /// whether it got to the end. Once it has spent `budget` cycles it takes no more of them.
    #[inline(always)]
    fn walk(&self, budget: usize) -> bool {
        let mut path = self.start_of_path();
        let (mut depth, mut spent, mut next_poll) = (0, 0_u64, CYCLES_PER_POLL as u64);
        while path[0].unvisited != 0 || depth > 0 {
            if spent >= next_poll {
                next_poll = spent + CYCLES_PER_POLL as u64;
                if !self.bounds.poll(self.seconds_left(&path[..depth])) {
                    return false;
                }
            }
            if depth < SHARED_DEPTH && spent > budget as u64 {
                return false;
            }
            let before = path[depth].unvisited;
            let descends = self.find_child(&mut path, depth);
            let visited = (before ^ path[depth].unvisited).count_ones() as usize;
            spent += (visited * self.bands[0].ncols() * CYCLES_PER_COLUMN) as u64;
            depth = if descends { depth + 1 } else { depth.saturating_sub(1) };
        }
        true
    }

    /// The root, expanded, and room for a node on each level below it.
    #[inline(always)]
    fn start_of_path(&self) -> Vec<Node> {
        let (balances, gains) = (band::level(self.bands[0].ncols()), Gains::new());
        let blank = Node { balances, lead: 0, gains, children: 0, unvisited: 0 };
        let mut path = vec![blank; self.bands.len()];
        self.expand(&[], &mut path[0]);
        // Flipping every row changes no lead, so one row stays as it is.
        path[0].children &= (1 << (1 << (self.bands[0].nrows() - 1))) - 1;
        path[0].unvisited = path[0].children;
        path
    }

    /// Visits the children of the node at `depth` until one has children of its own.
    #[inline(always)]
    fn find_child(&self, path: &mut [Node], depth: usize) -> bool {
        let first_shared = (depth + 1 == SHARED_DEPTH).then(|| path[0].current_lane() * LANES);
        let (above, [child, ..]) = path.split_at_mut(depth + 1) else { return false };
        let band = &self.bands[depth];
        while let [.., parent] = above
            && parent.unvisited != 0
        {
            let lane = parent.unvisited.trailing_zeros() as usize;
            parent.unvisited &= parent.unvisited - 1;
            if first_shared.is_some_and(|first| !self.take(first + lane)) {
                continue;
            }
            band.add_into(lane, &parent.balances, &mut child.balances);
            child.lead = band.lead_with(parent.lead, parent.gains.of(lane));
            if self.expand(above, child) {
                return true;
            }
        }
        false
    }

    /// Whether this thread is the first to get to a shared node.
    #[inline(always)]
    fn take(&self, number: usize) -> bool {
        self.next_shared.fetch_max(number + 1, Relaxed) <= number
    }

    /// Weighs a node's children, and returns whether any is to be visited.
    #[inline(always)]
    fn expand(&self, above: &[Node], node: &mut Node) -> bool {
        let (depth, band) = (above.len(), &self.bands[above.len()]);
        let needed = band.gain_to_beat(node.lead + self.caps[depth], self.best.load(Relaxed));
        let Some(greatest) = band.weigh(&node.balances, needed, &mut node.gains) else {
            return false;
        };
        if depth + 1 == self.bands.len() {
            self.record_leaf(above, node, greatest);
            return false;
        }
        node.children = node.gains.at_least(needed as u16);
        node.unvisited = node.children;
        true
    }

    /// Extrapolates from how far along `path` is, as if siblings were equally hard, to the end of
    /// this suffix and then to the whole board.
    #[cold]
    fn seconds_left(&self, path: &[Node]) -> Option<f64> {
        let done = path.iter().rev().fold(0.0, |within, node| {
            let visited = (node.children ^ node.unvisited).count_ones() - 1;
            (f64::from(visited) + within) / f64::from(node.children.count_ones())
        });
        let spent = (self.bounds.elapsed() - self.started).as_secs_f64();
        (done > 0.0).then(|| spent / done * GROWTH_PER_ROW.powi(self.rows_above as i32) - spent)
    }
}
