//! The Walsh–Hadamard transform of a table of slots, three bits of the slot number to a pass.
//!
//! Each pass is one flat loop over eight runs of counters that lie a constant distance apart. The
//! compiler can tell that such runs never overlap, and turns the loop into whole registers on
//! every back end. Loops over slots, with the lanes inside, come out scalar or as gathers.

use crate::search::Stop;
use crate::search::runtime::{Lane, Meter};

pub(super) const LANE_BITS: usize = 4;
/// The counters in a slot. They are never combined with each other.
pub(super) const LANES: usize = 1 << LANE_BITS;
/// A pass combines eight runs, which leaves registers to spare even with AVX2.
const RADIX: usize = 8;
/// The length of a run in each pass.
const RUNS: [usize; 6] = [LANES, LANES << 3, LANES << 6, LANES << 9, LANES << 12, LANES << 15];
/// Counters that are transformed together while they are in the first-level cache.
const LEAF: usize = RUNS[3];
/// The counters of each run whose sums are held against the bar at once.
const STRETCH: usize = 512;

/// Whoever wants the greatest sums of some transforms.
pub(crate) trait Watcher {
    /// Whether to transform the table of the `2^bits` coefficients from `first` on.
    fn wants(&mut self, _first: u64, _bits: usize) -> bool {
        true
    }

    /// The least sum that is of interest at these coefficients, or at any later ones.
    fn bar(&self, coefficients: u64) -> i64;

    /// Shows one sum, which may be below the bar.
    fn see(&mut self, coefficients: u64, sum: i64, meter: &mut Meter) -> Result<(), Stop>;

    /// Says that there are no more sums.
    fn finish(&mut self, _meter: &mut Meter) -> Result<(), Stop> {
        Ok(())
    }
}

/// Transforms a table of 8, 8², … or 8⁶ slots, for the coefficients from `first` on, and shows
/// `watcher` every sum that reaches its bar. The table is left half done.
#[inline(always)]
pub(super) fn transform<T: Lane>(
    table: &mut [T],
    first: u64,
    watcher: &mut dyn Watcher,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let last_run = table.len() / RADIX;
    let leaf = table.len().min(LEAF);
    // Depth first, so that most passes stay in cache.
    for end in (leaf..=table.len()).step_by(leaf) {
        for (pass, run) in RUNS.into_iter().enumerate() {
            let size = leaf.max(RADIX * run);
            if run == last_run || !end.is_multiple_of(size) {
                break;
            }
            let done = &mut table[end - size..end];
            match pass {
                0 => combine::<T, { RUNS[0] }>(done),
                1 => combine::<T, { RUNS[1] }>(done),
                2 => combine::<T, { RUNS[2] }>(done),
                3 => combine::<T, { RUNS[3] }>(done),
                _ => combine::<T, { RUNS[4] }>(done),
            }
        }
    }
    finish(table, first, watcher, meter)
}

#[inline(always)]
fn combine<T: Lane, const RUN: usize>(counters: &mut [T]) {
    for runs in counters.as_chunks_mut::<RUN>().0.as_chunks_mut::<RADIX>().0 {
        for at in 0..RUN {
            let [a, b, c, d, e, f, g, h] = runs;
            [a[at], b[at], c[at], d[at], e[at], f[at], g[at], h[at]] =
                butterflies([a[at], b[at], c[at], d[at], e[at], f[at], g[at], h[at]]);
        }
    }
}

/// The last pass, which looks at its sums instead of storing them.
#[inline(always)]
fn finish<T: Lane>(
    table: &[T],
    first: u64,
    watcher: &mut dyn Watcher,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let run = table.len() / RADIX;
    let (stretch, mut peaks) = (run.min(STRETCH), [T::zero(); STRETCH]);
    for start in (0..run).step_by(stretch) {
        let piece = |index: usize| &table[index * run + start..][..stretch];
        let (a, b, c, d) = (piece(0), piece(1), piece(2), piece(3));
        let (e, f, g, h) = (piece(4), piece(5), piece(6), piece(7));
        let mut greatest = T::min_value();
        for at in 0..stretch {
            let [a, b, c, d, e, f, g, h] =
                round(round([a[at], b[at], c[at], d[at], e[at], f[at], g[at], h[at]]));
            // The greater of a sum and a difference.
            let [a, c, e, g] = [a + b.abs(), c + d.abs(), e + f.abs(), g + h.abs()];
            peaks[at] = a.max(c).max(e.max(g));
            greatest = greatest.max(peaks[at]);
        }
        let bar = watcher.bar(first + start as u64);
        if greatest.into() >= bar {
            let bar = T::of(bar.max(T::min_value().into()));
            for (peaks, start) in
                peaks[..stretch].as_chunks::<LANES>().0.iter().zip((start..).step_by(LANES))
            {
                if peaks.iter().fold(false, |any, &peak| any | (peak >= bar)) {
                    let places = (start..).zip(peaks).filter(|&(_, &peak)| peak >= bar);
                    for (at, _) in places {
                        show(table, (first, at), bar, watcher, meter)?;
                    }
                }
            }
        }
    }
    Ok(())
}

/// Shows the sums that reach `bar` at this place of every run of the last pass.
#[cold]
fn show<T: Lane>(
    table: &[T],
    (first, at): (u64, usize),
    bar: T,
    watcher: &mut dyn Watcher,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let run = table.len() / RADIX;
    let sums = butterflies(std::array::from_fn(|index| table[index * run + at]));
    let mut great = sums.into_iter().enumerate().filter(|&(_, sum)| sum >= bar);
    great.try_for_each(|(index, sum)| {
        watcher.see(first + (index * run + at) as u64, sum.into(), meter)
    })
}

/// The transform of eight counters.
#[inline(always)]
fn butterflies<T: Lane>(counters: [T; RADIX]) -> [T; RADIX] {
    round(round(round(counters)))
}

/// Sums and differences of neighbours, dealt out so that three rounds restore the order.
#[inline(always)]
fn round<T: Lane>([a, b, c, d, e, f, g, h]: [T; RADIX]) -> [T; RADIX] {
    [a + b, c + d, e + f, g + h, a - b, c - d, e - f, g - h]
}
