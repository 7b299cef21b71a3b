//! Some positions that all but determine a vector, each with a hash.
//!
//! The top of a hash is its *key*, which stands for the checks within the window. The keys of a vector's ones
//! there add up to the offset's. The rest is a *screen*, which then adds up to the vector's own entries at some
//! positions outside. Hashes only propose: a match that is light on the screen is built, and checked.

use super::tuning::{LONGEST_KEY, MOST_LOOSE, SETUP};
use crate::bits::{BitSlice, BitVec};
use crate::kernel::words::mix;
use crate::memory::Ledger;
use crate::search::Stop;
use crate::search::problem::{Problem, Span};
use crate::search::runtime::{Work, pass};
use crate::sparse::lists::NONE;

/// The measures of a window.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub(super) size: usize,
    /// Two random sets have the same key once in two to this power.
    pub(super) key_bits: u32,
    pub(super) screen_bits: u32,
    /// Building and checking one vector, for each one in the window.
    pub(super) row_work: Work,
}

impl Frame {
    pub(super) fn new(span: &Span, size: usize) -> Self {
        let checks = size.saturating_sub(span.dim());
        let screen_bits = (span.len() - size).min(64 - checks.clamp(1, LONGEST_KEY));
        let (key_bits, screen_bits) = (checks.min(64 - screen_bits) as u32, screen_bits as u32);
        Self { size, key_bits, screen_bits, row_work: 2.0 * pass(span.rows.stride()) }
    }
}

pub(super) struct Window<'a> {
    pub(super) frame: Frame,
    given: &'a Span,
    /// The same span with its pivots in the window, unless that is all positions.
    pivoted: Option<Span>,
    positions: Vec<u32>,
    /// For each of those its hash, and the row whose pivot it is, or [`NONE`].
    pub(super) hashes: Vec<u64>,
    rows: Vec<u32>,
    pub(super) offset: u64,
    /// The rows that are zero in the window.
    loose: Vec<usize>,
    _room: Ledger,
}

impl<'a> Window<'a> {
    pub(super) fn work(span: &Span, size: usize) -> Work {
        let moved = 1.0 - size as Work / span.len() as Work;
        SETUP * ((span.dim() + 16) * (span.len() - span.dim() + 16)) as Work
            + moved * span.elimination_work()
    }

    pub(super) fn bytes(span: &Span, size: usize) -> u128 {
        32 * span.len() as u128 + if size < span.len() { span.bytes() } else { 0 }
    }

    /// The window of these positions, or of all. `None` if too many vectors are zero there.
    pub(super) fn new(
        Problem { run, span: given, .. }: &'a Problem,
        positions: Option<Vec<u32>>,
    ) -> Result<Option<Self>, Stop> {
        let (len, meter) = (given.len(), &mut run.meter());
        let size = positions.as_ref().map_or(len, Vec::len);
        let (frame, _room) = (Frame::new(given, size), run.reserve(Self::bytes(given, size))?);
        let positions = positions.unwrap_or_else(|| (0..len as u32).collect());
        let inside = BitVec::from_indices(len, positions.iter().map(|&at| at as usize));
        let (mut rows, mut loose) = (vec![NONE; len], Vec::new());
        let mut pivoted = (size < len).then(|| given.copy(meter)).transpose()?;
        for row in 0..given.dim() {
            let mut pivot = given.leading_one(row);
            if let Some(span) = pivoted.as_mut().filter(|_| !inside.get(pivot)) {
                let Some(other) = span.rows.row(row).iter_ones().find(|&at| inside.get(at)) else {
                    loose.push(row);
                    continue;
                };
                pivot = other;
                span.pivot(row, pivot, meter)?;
            }
            rows[pivot] = row as u32;
        }
        if loose.len() > MOST_LOOSE {
            return Ok(None);
        }

        let (span, mut hashes) = (pivoted.as_ref().unwrap_or(given), vec![0; len]);
        // The lowest ones of the first keys differ, so that no check is lost to chance.
        let checks = positions.iter().filter(|&&at| rows[at as usize] == NONE);
        for (shift, &at) in (frame.screen_bits..).zip(checks) {
            let random = mix(at.into());
            hashes[at as usize] =
                (random | 1).checked_shl(shift).unwrap_or(random << frame.screen_bits);
        }
        let is_settled = |&at: &usize| loose.iter().all(|&row| !span.rows.get(row, at));
        let outside = (0..len).filter(|&at| !inside.get(at)).filter(is_settled);
        (0..frame.screen_bits).zip(outside).for_each(|(bit, at)| hashes[at] = 1 << bit);
        let hash = |vector: BitSlice| vector.iter_ones().fold(0, |sum, at| sum ^ hashes[at]);
        let mut own = Vec::with_capacity(size);
        for &at in &positions {
            own.push(match rows[at as usize] {
                NONE => hashes[at as usize],
                row => {
                    meter.spend(SETUP * (len - span.dim()) as Work)?;
                    hash(span.rows.row(row as usize))
                }
            });
        }
        let offset = hash(span.offset.as_slice());
        let rows = positions.iter().map(|&at| rows[at as usize]).collect();
        Ok(Some(Self { frame, given, pivoted, positions, hashes: own, rows, offset, loose, _room }))
    }

    pub(super) fn positions(&self) -> &[u32] {
        &self.positions
    }

    /// Shows each vector that has these ones at the window's pivots. Returns the work.
    pub(super) fn vectors(
        &self,
        ones: impl Iterator<Item = usize>,
        mut show: impl FnMut(&BitVec),
    ) -> Work {
        let span = self.pivoted.as_ref().unwrap_or(self.given);
        let (mut vector, mut sums) = (span.offset.clone(), 1 << self.loose.len());
        for row in ones.map(|at| self.rows[at]).filter(|&row| row != NONE) {
            vector ^= span.rows.row(row as usize);
            sums += 1;
        }
        show(&vector);
        for step in 1..1_u32 << self.loose.len() {
            vector ^= span.rows.row(self.loose[step.trailing_zeros() as usize]);
            show(&vector);
        }
        Work::from(sums) * self.frame.row_work
    }
}
