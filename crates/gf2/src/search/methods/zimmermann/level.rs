//! Every vector with a given number of ones on an information set.
//!
//! Such a vector is the offset plus that many rows of the systematic form. The sums of the last few
//! rows are tabulated side by side, so that each choice of the others is weighed against eight of
//! them at once. Only a screen is weighed: the first positions outside the set, as many as it takes
//! to rule out nearly every candidate. The few that pass are weighed in full.

use std::cmp::Reverse;
use std::ops::Range;

use fastrand::Rng;

use super::combinations::{Ranks, advance};
use super::tuning::{CHOICE, SAMPLES, SCREEN_WORD, SCREEN_WORDS, TABLE_WORDS};
use crate::bits::{BitSlice, BitVec};
use crate::kernel::backend::Backend;
use crate::kernel::words;
use crate::search::Stop;
use crate::search::problem::Span;
use crate::search::runtime::{
    Incumbent, Meter, PACK, Portion, Scale, Selection, TASK, Work, Workload, binomial, filled,
    pass, zip,
};

const LANES: usize = 8;

/// A span whose rows each have a pivot: a position where only they are 1, and the offset is 0.
pub(super) struct Systematic<'a> {
    span: &'a Span,
    /// Each pivot and its row, from the last position to the first.
    pivots: Vec<(usize, BitSlice<'a>)>,
}

/// The work of one level, if a screen of `width` words does its job.
pub(super) fn work(dim: usize, level: usize, width: usize) -> Work {
    if level < 2 {
        return binomial(dim, level) * pass(width);
    }
    let depth = table_depth(dim, level, width);
    let setup = (PACK * dim as Work + binomial(dim, depth) * depth as Work) * (width + 4) as Work;
    let choices = binomial(dim - depth, level - depth) * choice_work(width);
    setup + choices + binomial(dim, level) * SCREEN_WORD * width as Work
}

fn choice_work(width: usize) -> Work {
    CHOICE + SCREEN_WORD * (LANES * width) as Work
}

/// How many rows each entry of the table sums.
fn table_depth(dim: usize, level: usize, width: usize) -> usize {
    let small = |&depth: &usize| binomial(dim, depth) * width as f64 <= TABLE_WORDS;
    (2..=level / 2).take_while(small).last().unwrap_or(1)
}

impl<'a> Systematic<'a> {
    /// `pivots` holds each row with its column.
    pub(super) fn new(span: &'a Span, pivots: &[(usize, usize)]) -> Self {
        let mut pivots: Vec<_> =
            pivots.iter().map(|&(row, col)| (col, span.rows.row(row))).collect();
        pivots.sort_unstable_by_key(|&(col, _)| Reverse(col));
        Self { span, pivots }
    }

    /// Offers every vector with `level` ones on the pivots that could be the best. From two ones on, it
    /// offers just those that fall to `portion`, if there is one.
    pub(super) fn search(
        &self,
        level: usize,
        best: &Incumbent,
        portion: Option<&Portion>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let most_ones = Portion::most_ones(portion, best);
        match level {
            _ if level > most_ones => Ok(()),
            0 => self.offer([], best, meter),
            1 => (0..self.pivots.len()).try_for_each(|row| {
                let (offset, words) = (self.span.offset.as_words(), self.pivots[row].1.as_words());
                let weight = Backend::current().vectorised(
                    #[inline(always)]
                    || best.scale.distance(offset, words),
                );
                meter.spend(pass(words.len()))?;
                if weight <= best.weight() { self.offer([row], best, meter) } else { Ok(()) }
            }),
            _ => Level::new(self, level, most_ones, &best.scale, meter)?.search(best, portion),
        }
    }

    fn sum(
        &self,
        rows: impl IntoIterator<Item = usize>,
        meter: &mut Meter,
    ) -> Result<BitVec, Stop> {
        self.span.borrowed().sum(rows.into_iter().map(|row| self.pivots[row].1), meter)
    }

    fn offer(
        &self,
        rows: impl IntoIterator<Item = usize>,
        best: &Incumbent,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let vector = self.sum(rows, meter)?;
        best.offer(vector.as_words());
        Ok(())
    }

    /// The first counted positions outside the pivots, enough that most candidates weigh more than `limit`.
    fn screen(
        &self,
        level: usize,
        limit: usize,
        scale: &Scale,
        meter: &mut Meter,
    ) -> Result<Selection, Stop> {
        let dim = self.pivots.len();
        let mut free = scale.counted_positions(self.span.len());
        self.pivots.iter().for_each(|&(col, _)| free.flip(col));
        let mut free = free.into_words();
        free.truncate((SCREEN_WORDS / dim).max(1));

        let (mut rng, mut needed) = (Rng::with_seed(0), 0);
        for _ in 0..SAMPLES {
            let (mut rows, mut weight) = (Vec::with_capacity(level), level);
            while rows.len() < level {
                rows.extend(Some(rng.usize(..dim)).filter(|row| !rows.contains(row)));
            }
            let heavy_after = (0..free.len()).position(|at| {
                let add = |sum, &row: &usize| sum ^ self.pivots[row].1.as_words()[at];
                let sum = rows.iter().fold(self.span.offset.as_words()[at], add);
                weight += (sum & free[at]).count_ones() as usize;
                weight > limit
            });
            needed = needed.max(heavy_after.map_or(free.len(), |at| at + 1));
            meter.spend((level * needed) as Work)?;
        }
        // The last word of the screen is filled up, as that is free.
        let wanted = words::count_ones(&free[..needed]) * 9 / 8;
        let mut room = (wanted.max(2 * limit + 24) + 1).next_multiple_of(64);
        for word in &mut free {
            while word.count_ones() as usize > room {
                *word = if room == 0 { 0 } else { *word & (*word - 1) };
            }
            room -= word.count_ones() as usize;
        }
        Selection::of(&free)
    }
}

/// One level of two or more rows, ready to be searched.
struct Level<'a> {
    systematic: &'a Systematic<'a>,
    level: usize,
    /// The rows that each entry of the table sums. They come before all the chosen ones.
    depth: usize,
    screen: Span,
    /// The words in a row of the screen, or one if there are none.
    width: usize,
    /// For each `LANES` combinations in the order of their ranks, each word of their sums.
    table: Vec<Words>,
    ranks: Ranks,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Words([u64; LANES]);

impl<'a> Level<'a> {
    fn new(
        systematic: &'a Systematic<'a>,
        level: usize,
        most_ones: usize,
        scale: &Scale,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let dim = systematic.pivots.len();
        let selection = systematic.screen(level, most_ones, scale, meter)?;
        let width = words::words_for(selection.len()).max(1);
        let (depth, ranks) = (table_depth(dim, level, width), Ranks::new(dim, level));
        let entries = ranks.count(dim, depth) as usize;
        meter.run.check(Self::bytes(dim, entries, width))?;

        let rows: Vec<_> = systematic.pivots.iter().map(|&(_, row)| row).collect();
        let screen = Span::packed(&selection, &systematic.span.offset, &rows, meter)?;
        let mut table = filled(Words([0; LANES]), entries.div_ceil(LANES) * width)?;
        let (mut chosen, mut sum) = (Vec::from_iter(0..depth), vec![0; width]);
        chosen.iter().for_each(|&row| words::xor(&mut sum, screen.row(row)));
        for entry in 0..entries {
            if entry > 0 {
                advance(&mut chosen, 0, |row| words::xor(&mut sum, screen.row(row)));
            }
            let block = &mut table[entry / LANES * width..][..width];
            block.iter_mut().zip(&sum).for_each(|(lanes, &word)| lanes.0[entry % LANES] = word);
            meter.spend(4.0 * pass(width))?;
        }
        Ok(Self { systematic, level, depth, screen, width, table, ranks })
    }

    fn bytes(dim: usize, entries: usize, width: usize) -> u128 {
        8 * (dim + entries + 2 * LANES) as u128 * width as u128
    }

    fn search(&self, best: &Incumbent, portion: Option<&Portion>) -> Result<(), Stop> {
        let dim = self.screen.dim();
        let choices = self.ranks.count(dim - self.depth, self.level - self.depth);
        let work = work(dim, self.level, self.width);
        let per_task = (TASK * choices as Work / work).ceil() as u64;
        let per_task = per_task.min(choices / Portion::fewest_tasks(portion)).max(1);
        portion.inspect(|portion| portion.note([self.level as u64, self.depth as u64, per_task]));
        let workload = Workload {
            tasks: choices.div_ceil(per_task),
            work,
            shared_bytes: Self::bytes(dim, self.ranks.count(dim, self.depth) as usize, self.width),
            bytes_each: 2 * self.systematic.span.vector_bytes(),
        };
        best.run.each_task(portion, workload, |task, meter| {
            let first = task * per_task;
            let ranks = first..first + per_task.min(choices - first);
            Backend::current().vectorised(
                #[inline(always)]
                || match self.width {
                    // Short codes gain a third from loops of a known length.
                    1 => self.search_choices(ranks, &mut [0; 1], best, meter),
                    2 => self.search_choices(ranks, &mut [0; 2], best, meter),
                    width => self.search_choices(ranks, &mut filled(0, width)?, best, meter),
                },
            )
        })?;
        assert!(choices < u64::MAX, "no search lasts for 2^64 choices");
        Ok(())
    }

    /// Weighs the choices of rows with these ranks against the table. `sum` starts as zeros.
    #[inline(always)]
    fn search_choices(
        &self,
        ranks: Range<u64>,
        sum: &mut [u64],
        best: &Incumbent,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let mut chosen = self.ranks.combination(ranks.start, self.level - self.depth);
        chosen.iter_mut().for_each(|row| *row += self.depth);
        words::xor(sum, self.screen.offset.as_words());
        chosen.iter().for_each(|&row| words::xor(sum, self.screen.row(row)));
        let (rival_weight, rival_start) = best.weight_and_start();
        for rank in ranks.clone() {
            if rank > ranks.start {
                advance(
                    &mut chosen,
                    self.depth,
                    #[inline(always)]
                    |row| words::xor(sum, self.screen.row(row)),
                );
            }
            // The last row has the first pivot, which only moves left from here on.
            let loses_ties = self.systematic.pivots[chosen[chosen.len() - 1]].0 < rival_start;
            let Some(heaviest) = rival_weight.checked_sub(loses_ties.into()) else { break };
            let too_heavy = best.scale.most_counted(heaviest.min(best.weight())) + 1;
            let Some(bar @ 1..) = too_heavy.checked_sub(self.level) else { break };

            let entries = self.ranks.count(chosen[0], self.depth) as usize;
            let table = &self.table[..entries.div_ceil(LANES) * sum.len()];
            for (index, block) in table.chunks_exact(sum.len()).enumerate() {
                let excess = weigh(sum, block, bar);
                if excess.iter().fold(0, |any, excess| any | excess) < 0 {
                    let block = index * LANES..entries.min((index + 1) * LANES);
                    self.offer_block(&chosen, block, sum, bar, best, meter)?;
                }
            }
            meter.spend(choice_work(sum.len()) + SCREEN_WORD * (entries * sum.len()) as Work)?;
        }
        Ok(())
    }

    /// Weighs in full those entries of one block that pass the screen.
    #[cold]
    fn offer_block(
        &self,
        chosen: &[usize],
        entries: Range<usize>,
        sum: &[u64],
        bar: usize,
        best: &Incumbent,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let excess = weigh(sum, &self.table[entries.start / LANES * self.width..], bar);
        for entry in entries.filter(|entry| excess[entry % LANES] < 0) {
            let tabulated = self.ranks.combination(entry as u64, self.depth);
            self.systematic.offer(chosen.iter().copied().chain(tabulated), best, meter)?;
            meter.spend(4.0 * CHOICE)?;
        }
        Ok(())
    }
}

/// By how much `sum` plus each entry of a block weighs more than `bar`.
#[inline(always)]
fn weigh(sum: &[u64], block: &[Words], bar: usize) -> [i64; LANES] {
    let mut excess = [-(bar as i64); LANES];
    for (word, lanes) in sum.iter().zip(block) {
        excess =
            zip(excess, &lanes.0, |excess, lane| excess + i64::from((lane ^ word).count_ones()));
        // Keeps the compiler from vectorising across the words, by gathers, instead of the lanes.
        std::hint::black_box(());
    }
    excess
}
