//! The windows that no light vector escapes.
//!
//! If each position is in at most `j` windows, a vector of weight `w` has at most `j·w` ones in all of them
//! together. Search window `i` for every number of ones below `tᵢ`. If those add up to more than `j·w`, one
//! window shows the vector. With windows of `k` positions, this is the bound of Brouwer and Zimmermann.
//!
//! Under symmetries it is enough to see an image of the vector. Averaged over the images, `j` is the number of
//! windows that hold an average position of an orbit. That may be a fraction, so one window is enough.

use fastrand::Rng;

use super::split::Split;
use super::subsets::Packing;
use super::tuning::MOST_WINDOWS;
use super::window::{Frame, Window};
use crate::memory::Ledger;
use crate::search::Stop;
use crate::search::problem::{Forest, Span};
use crate::search::runtime::{Run, Weight, Work};

pub(super) struct Orbits {
    /// The positions, orbit by orbit, and else at random: a word within a few neighbours would miss a window.
    positions: Vec<u32>,
    /// Each size of an orbit, in that order, and how many have it.
    sizes: Vec<(usize, usize)>,
    _room: Ledger,
}

impl Orbits {
    pub(super) fn new(mut forest: Forest, run: &Run) -> Result<Self, Stop> {
        let (len, mut rng) = (forest.len(), Rng::with_seed(0));
        let _room = run.reserve(32 * len as u128)?;
        let roots = Vec::from_iter((0..len).map(|at| forest.root(at)));
        let mut keys = Vec::from_iter((0..len).map(|_| (0, rng.u32(..))));
        roots.iter().for_each(|&root| keys[root].0 += 1_u32);
        let mut positions = Vec::from_iter(0..len as u32);
        rng.shuffle(&mut positions);
        positions.sort_by_key(|&at| (keys[roots[at as usize]], roots[at as usize]));
        let size = |at: &u32| keys[roots[*at as usize]].0 as usize;
        let alike = positions.chunk_by(|a, b| size(a) == size(b));
        let sizes = alike.map(|all| (size(&all[0]), all.len() / size(&all[0]))).collect();
        Ok(Self { positions, sizes, _room })
    }

    pub(super) fn are_trivial(&self) -> bool {
        self.sizes.iter().all(|&(size, _)| size == 1)
    }
}

/// Some windows, in which every vector up to a weight is seen.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub(super) weight: usize,
    pub(super) count: usize,
    /// How many numbers of ones are searched, in all windows together.
    pub(super) levels: usize,
    pub(super) work: Work,
    pub(super) bytes: u128,
}

impl Layout {
    /// Whether a vector of this weight has few enough ones in an information set.
    pub(super) fn may_have_windows(span: &Span, weight: Weight) -> bool {
        let share = weight as f64 * span.dim() as f64 / span.len() as f64;
        share < 2.0 * Packing::new(span.dim()).most_ones() as f64
    }

    /// The one window of all positions, and the layouts that these orbits allow.
    pub(super) fn all(
        span: &Span,
        weight: usize,
        orbits: Option<&Orbits>,
    ) -> impl Iterator<Item = Self> {
        let whole = Self { weight, count: 1, levels: weight + 1, work: 0.0, bytes: 0 };
        let most_levels = weight.min(2 * Packing::new(span.dim()).most_ones() + 1);
        let windowed = orbits.into_iter().flat_map(move |orbits| {
            let trees: usize = orbits.sizes.iter().map(|&(_, count)| count).sum();
            let counts = 1..=(MOST_WINDOWS * trees).div_ceil(span.len());
            let layouts = counts.flat_map(move |count| {
                (count..=count * most_levels).map(move |levels| Self { count, levels, ..whole })
            });
            layouts.filter_map(|it| {
                let (places, fewer) = (it.places(orbits), Self { levels: it.levels - 1, ..it });
                let is_useful = places / it.count > span.dim() && fewer.places(orbits) < places;
                is_useful.then(|| it.priced(span, places / it.count))
            })
        });
        windowed.chain([whole.priced(span, span.len())])
    }

    /// Otherwise it has more levels than a vector has ones, and takes all positions.
    pub(super) fn has_windows(self) -> bool {
        self.levels <= self.count * self.weight
    }

    /// The places that an orbit of this size may take, in all windows together.
    fn quota(self, size: usize) -> usize {
        (self.levels * size).saturating_sub(1) / self.weight
    }

    /// Those of all orbits.
    fn places(self, orbits: &Orbits) -> usize {
        orbits.sizes.iter().map(|&(size, count)| count * self.quota(size)).sum()
    }

    /// A window is searched for every number of ones below this.
    pub(super) fn levels_of(self, window: usize) -> usize {
        (self.levels + window) / self.count
    }

    /// With the work and the memory of windows of this size, in which only the top two levels count.
    fn priced(mut self, span: &Span, size: usize) -> Self {
        let frame = Frame::new(span, size);
        let top = self.levels_of(self.count - 1);
        for ones in top.saturating_sub(2)..top {
            let windows = (0..self.count).filter(|&it| ones < self.levels_of(it)).count() as Work;
            if ones > 2 * Packing::new(size + 1).most_ones() {
                return Self { work: Work::INFINITY, ..self };
            }
            for split in Split::all(frame, ones) {
                self.work += windows * split.work(frame, self.weight - ones);
                self.bytes = self.bytes.max(split.bytes());
            }
        }
        self.work += self.count as Work * Window::work(span, size);
        self.bytes += self.count as u128 * Window::bytes(span, size);
        self
    }

    /// The positions of one window, or `None` for all. Places are dealt out in turn, the last window first.
    pub(super) fn positions(self, window: usize, orbits: Option<&Orbits>) -> Option<Vec<u32>> {
        let Orbits { positions, sizes, .. } = orbits?;
        let (mut rest, mut dealt, mut own) = (&positions[..], window, Vec::new());
        for size in sizes.iter().flat_map(|&(size, count)| std::iter::repeat_n(size, count)) {
            let (orbit, before) = (rest.split_off(..size)?, dealt / self.count);
            dealt += self.quota(size);
            own.extend(&orbit[..dealt / self.count - before]);
        }
        Some(own)
    }
}
