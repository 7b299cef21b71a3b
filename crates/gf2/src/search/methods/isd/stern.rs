//! Stern's collision step (*A method for finding codewords of small weight*, 1989).
//!
//! Prange's step finds a vector only if it has hardly any ones on the information set. Stern's finds
//! those with up to two in each half of the set, and none in a window of other positions: the sums of
//! two rows of each half are matched on the window. That tries `k⁴/64` vectors for the price of `k²/4`.
//!
//! The table keeps one sum for each value of the window. It loses a third of the matches, but no loop
//! has a branch to mispredict. Each set serves several windows, and then only some of its pivots move
//! (Bernstein, Lange and Peters, *Attacking and defending the McEliece cryptosystem*, 2008).

use fastrand::Rng;

use super::tuning::{MOST_SUMS, MOVED_ONE_IN, SUM, WINDOWS};
use super::{Steps, move_pivot_at_random};
use crate::kernel::backend::Backend;
use crate::kernel::words;
use crate::search::Stop;
use crate::search::methods::{Method, Plan};
use crate::search::problem::{Problem, Span};
use crate::search::runtime::{Incumbent, Meter, Selection, Work, filled, pass};

/// The positions on which a match is weighed first.
const SCREEN: usize = 128;
/// Each half starts with this many rows of zeros, so that sums of fewer rows are among the pairs.
const BLANKS: usize = 2;

#[derive(Default)]
pub(crate) struct Stern(Steps);

impl Method for Stern {
    /// A window is seldom free of a heavy vector's ones, and a long code has too few rows to gain.
    fn plan(&mut self, Problem { span, best, .. }: &Problem) -> Option<Plan> {
        let (dim, rest) =
            (span.dim(), span.len().saturating_sub(span.dim() + best.scale.uncounted()));
        let fits = (16..1 << 16).contains(&dim) && (16..=8 * dim).contains(&rest);
        (fits && 5 * best.scale.count(best.vector().as_words()) <= 2 * rest)
            .then(|| Plan::heuristic(self.0.next_work(least_work(span))))
    }

    fn step(&mut self, Problem { span, best, .. }: &Problem) -> Result<(), Stop> {
        let (least, ones) = (least_work(span), best.scale.count(best.vector().as_words()));
        let bytes = 2 * span.bytes() + 8 * MOST_SUMS as u128 + 64 * span.dim() as u128;
        self.0.take(span, least, bytes, best.run, |rng, end, meter| {
            let pivots = (0..span.dim()).map(|row| span.leading_one(row)).collect();
            let table = filled([0; 2], sums(span.dim() / 2 + BLANKS).next_power_of_two())?;
            Decoder { span: span.copy(meter)?, pivots, table, ones, best, rng }.run(end, meter)
        })
    }
}

/// Two tasks, each with a new set and its windows.
fn least_work(span: &Span) -> Work {
    2.0 * (span.elimination_work() + SUM * (WINDOWS * sums(span.dim() / 2 + BLANKS)) as Work)
}

/// How many of a half's rows are the first of a pair.
fn firsts(rows: usize) -> usize {
    (MOST_SUMS / rows).clamp(1, rows)
}

/// The number of those pairs.
fn sums(rows: usize) -> usize {
    firsts(rows) * (2 * rows - firsts(rows) - 1) / 2
}

/// One half of the rows: the number of each, its window and its screen.
#[derive(Default)]
struct Half {
    rows: Vec<Option<usize>>,
    keys: Vec<u32>,
    screens: Vec<[u64; 2]>,
}

struct Decoder<'a> {
    span: Span,
    pivots: Vec<usize>,
    /// A pair of the first half for each value of the window.
    table: Vec<[u16; 2]>,
    /// The ones of the lightest vector that this task knows.
    ones: usize,
    best: &'a Incumbent<'a>,
    rng: Rng,
}

impl Decoder<'_> {
    /// Tries set after set until the meter shows `end`.
    fn run(&mut self, end: Work, meter: &mut Meter) -> Result<(), Stop> {
        let dim = self.span.dim();
        let (mut order, mut moved) = (Vec::from_iter(0..dim), dim);
        let mut halves = [Half::default(), Half::default()];
        loop {
            for &row in &order[..moved] {
                let Self { span, pivots, best, rng, .. } = self;
                pivots[row] = move_pivot_at_random(span, row, &best.scale, rng, meter)?;
            }
            moved = dim / MOVED_ONE_IN;
            let rest = self.outside_the_set(meter)?;
            for _ in 0..WINDOWS {
                self.rng.shuffle(&mut order);
                let offset = self.draw_window(&rest, &order, &mut halves);
                Backend::current().vectorised(
                    #[inline(always)]
                    || self.collide(&halves, offset, meter),
                )?;
            }
            if meter.spent() >= end {
                return Ok(());
            }
        }
    }

    fn outside_the_set(&self, meter: &mut Meter) -> Result<Span, Stop> {
        let mut rest = self.best.scale.counted_positions(self.span.len());
        self.pivots.iter().for_each(|&col| rest.flip(col));
        self.span.select(&Selection::of(rest.as_words())?, meter)
    }

    /// Fills both halves for a random window and screen, and returns those of the offset.
    fn draw_window(
        &mut self,
        rest: &Span,
        order: &[usize],
        halves: &mut [Half; 2],
    ) -> (u32, [u64; 2]) {
        let window = self.rng.usize(..=rest.len() - self.table.len().ilog2() as usize);
        let screen = self.rng.usize(..=rest.len().saturating_sub(SCREEN));
        let cut = |row: &[u64]| {
            let key = words::window(row, window) as u32;
            (key, [words::window(row, screen), words::window(row, screen + 64)])
        };
        for (half, rows) in halves.iter_mut().zip(order.chunks(order.len().div_ceil(2)).rev()) {
            half.rows.clear();
            half.rows.extend([None; BLANKS].into_iter().chain(rows.iter().copied().map(Some)));
            half.keys.clear();
            half.screens.clear();
            for row in &half.rows {
                let (key, screen) = row.map_or((0, [0; 2]), |row| cut(rest.row(row)));
                half.keys.push(key);
                half.screens.push(screen);
            }
        }
        cut(rest.offset.as_words())
    }

    /// The most ones that a lighter vector is likely to have on the screen.
    fn screen_bar(&self) -> u32 {
        let rest = self.span.len() - self.span.dim() - self.best.scale.uncounted();
        let mean = (self.ones * SCREEN) as f64 / rest as f64;
        self.ones.min((mean + 2.0 * mean.sqrt()) as usize + 1) as u32
    }

    #[inline(always)]
    fn collide(
        &mut self,
        [left, right]: &[Half; 2],
        (offset_key, offset_screen): (u32, [u64; 2]),
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        // Entries left from earlier windows are pairs too, so the table is never cleared.
        let mut table = std::mem::take(&mut self.table);
        let mask = table.len() - 1;
        let slots = &mut table[..=mask];
        for (first, &key) in left.keys.iter().enumerate().take(firsts(left.keys.len())) {
            for (second, &other) in left.keys.iter().enumerate().skip(first + 1) {
                slots[(key ^ other) as usize & mask] = [first as u16, second as u16];
            }
        }
        let mut bar = self.screen_bar();
        for first in 0..firsts(right.keys.len()) {
            let key = offset_key ^ right.keys[first];
            let screen = words::sum(offset_screen, right.screens[first]);
            let seconds = right.keys.iter().zip(&right.screens).enumerate().skip(first + 1);
            for (second, (&other_key, &other_screen)) in seconds {
                let [a, b] = slots[(key ^ other_key) as usize & mask].map(usize::from);
                let pair = words::sum(left.screens[a], left.screens[b]);
                let [low, high] = words::sum(words::sum(screen, other_screen), pair);
                if low.count_ones() + high.count_ones() < bar {
                    let rows = [left.rows[a], left.rows[b], right.rows[first], right.rows[second]];
                    self.offer(rows, meter)?;
                    bar = self.screen_bar();
                }
            }
        }
        self.table = table;
        meter.spend(SUM * sums(right.keys.len()) as Work + 8.0 * self.span.dim() as Work)
    }

    #[cold]
    fn offer(&mut self, rows: [Option<usize>; 4], meter: &mut Meter) -> Result<(), Stop> {
        let vector = self.span.member(rows.into_iter().flatten(), meter)?;
        self.best.offer(vector.as_words());
        self.ones = self.ones.min(self.best.scale.most_counted(self.best.weight()));
        meter.spend(8.0 * pass(vector.as_words().len()))
    }
}
