//! Breadth-first search over all boards of a part, as a bitmap with a bit for each.
//!
//! A board is a number of `rank` bits, and a press is an XOR. The high bits of a press choose another
//! block of the bitmap, the middle bits another line of that block, and the low bits shuffle a line.
//! A level costs `buttons · 2^rank / 512` operations on lines, less for empty and full blocks.

use gf2::{Backend, MemoryLimit, Monitor, Stop};
#[cfg(feature = "parallel")]
use rayon::prelude::*;

use crate::error::Error;

type Line = [u64; 8];

const LINE_BITS: usize = 9;
/// 32 KiB: long enough to be prefetched, and three fit in the second cache.
const BLOCK_LINES: usize = 512;

/// The boards that take at most so many presses.
pub(super) struct Ball {
    /// Distinct, and sorted by the way in which they shuffle a line.
    presses: Vec<usize>,
    rank: usize,
    lines: Vec<Line>,
    /// The ball of one press less.
    inner: Vec<Line>,
    /// The number of boards in each block of `lines`.
    filled: Vec<u32>,
    /// The number of boards that need 0, 1, 2 … presses.
    pub(super) counts: Vec<u64>,
}

impl Ball {
    /// About how many nanoseconds all levels take.
    pub(super) fn work(rank: usize, buttons: usize) -> u64 {
        (1 << rank.saturating_sub(LINE_BITS)) * (2 * buttons * rank) as u64
    }

    /// The ball of no presses.
    pub(super) fn new(syndromes: &[u32], rank: usize, limit: MemoryLimit) -> Result<Self, Error> {
        let len = 1 << rank.saturating_sub(LINE_BITS);
        let mut ledger = gf2::Ledger::new(limit);
        limit.check(2 * len as u128 * size_of::<Line>() as u128)?;
        let (mut lines, inner) = (ledger.filled([0; 8], len)?, ledger.filled([0; 8], len)?);
        let mut filled = vec![0; len.div_ceil(BLOCK_LINES)];
        (lines[0][0], filled[0]) = (1, 1);
        let mut presses = Vec::from_iter(syndromes.iter().map(|&press| press as usize));
        presses.sort_unstable_by_key(|&press| (shuffle_of(press), press));
        presses.dedup();
        Ok(Self { presses, rank, lines, inner, filled, counts: vec![1] })
    }

    pub(super) fn is_whole(&self) -> bool {
        self.counts.iter().sum::<u64>() == 1 << self.rank
    }

    /// Allows one more press. `poll` is called for each block, and after a stop the ball is spoilt.
    pub(super) fn grow(&mut self, poll: &(impl Fn() -> Option<Stop> + Sync)) -> Result<(), Stop> {
        let (mut next, backend) = (std::mem::take(&mut self.inner), Backend::current());
        let grow_block = |(index, block): (usize, &mut [Line])| match poll() {
            Some(stop) => Err(stop),
            None => Ok(backend.run(
                #[inline(always)]
                || self.neighbours(index, block),
            )),
        };
        self.filled = each_block(&mut next, grow_block)?;
        self.inner = std::mem::replace(&mut self.lines, next);
        let total: u64 = self.filled.iter().copied().map(u64::from).sum();
        self.counts.push(total - self.counts.iter().sum::<u64>());
        Ok(())
    }

    /// Fills a block of the next ball, and counts its boards.
    #[inline(always)]
    fn neighbours(&self, index: usize, block: &mut [Line]) -> u32 {
        let len = block.len();
        let source = |index: usize| &self.lines[index * len..][..len];
        let source_of = |press: usize| index ^ ((press >> LINE_BITS) / BLOCK_LINES);
        let sum = &mut vec![[0; 8]; len][..];
        block.copy_from_slice(source(index));
        for alike in self.presses.chunk_by(|&a, &b| shuffle_of(a) == shuffle_of(b)) {
            if is_full(block) {
                break;
            }
            let mut is_empty = true;
            for &press in alike {
                if self.filled[source_of(press)] == 0 {
                    continue;
                }
                if std::mem::take(&mut is_empty) {
                    sum.fill([0; 8]);
                }
                unite(sum, source(source_of(press)), (press >> LINE_BITS) % len);
            }
            if !is_empty {
                shuffle(sum, shuffle_of(alike[0]));
                unite(block, sum, 0);
            }
        }
        let mut count = 0;
        for word in block.as_flattened() {
            count += word.count_ones();
        }
        count
    }

    /// A board that needs all the presses allowed so far. `random` chooses where to look first.
    pub(super) fn outermost(&self, random: u64) -> u32 {
        let (outer, inner) = (self.lines.as_flattened(), self.inner.as_flattened());
        let (start, turn) = ((random >> 32) as usize % outer.len(), random as u32 % 64);
        let mut words = (start..outer.len()).chain(0..start);
        let at = words.find(|&at| outer[at] != inner[at]).expect("each level has a board");
        let bit = ((outer[at] ^ inner[at]).rotate_right(turn).trailing_zeros() + turn) % 64;
        at as u32 * 64 + bit
    }
}

fn each_block(
    lines: &mut [Line],
    work: impl Fn((usize, &mut [Line])) -> Result<u32, Stop> + Send + Sync,
) -> Result<Vec<u32>, Stop> {
    #[cfg(feature = "parallel")]
    if lines.len() > 4 * BLOCK_LINES && gf2::threads() > 1 {
        return lines.par_chunks_mut(BLOCK_LINES).enumerate().map(work).collect();
    }
    lines.chunks_mut(BLOCK_LINES).enumerate().map(work).collect()
}

/// Polls a search's limits, and reports that the most presses are between these two.
pub(super) fn poll(monitor: &Monitor<'_>, at_least: usize, at_most: usize) -> Option<Stop> {
    monitor.report(at_most as u64, at_least as u64, None);
    monitor.should_stop()
}

fn shuffle_of(press: usize) -> usize {
    press % (1 << LINE_BITS)
}

// The loops below are plain, since adaptors such as `zip` are not inlined into a back end's code.

#[inline(always)]
fn is_full(lines: &[Line]) -> bool {
    lines.as_flattened().iter().all(|&word| word == u64::MAX)
}

/// Adds line `i` of `source` to line `i ^ offset`. The source is read in order, as it is not cached.
#[inline(always)]
fn unite(lines: &mut [Line], source: &[Line], offset: usize) {
    for (at, mut union) in source.iter().copied().enumerate() {
        let line = &mut lines[at ^ offset];
        for (place, word) in union.iter_mut().enumerate() {
            *word |= line[place];
        }
        *line = union;
    }
}

/// Moves bit `i` of each line to `i ^ by`.
#[inline(always)]
fn shuffle(lines: &mut [Line], by: usize) {
    for width in [1, 2, 4, 8, 16, 32] {
        if by & width != 0 {
            let low = u64::MAX / ((1 << width) + 1);
            for word in lines.as_flattened_mut() {
                *word = (*word & low) << width | (*word >> width) & low;
            }
        }
    }
    if by >= 64 {
        for line in lines {
            let old = *line;
            for (at, word) in line.iter_mut().enumerate() {
                *word = old[(at ^ by >> 6) % 8];
            }
        }
    }
}
