//! The Walsh–Hadamard sweep: the weights of a whole block of vectors from one transform.
//!
//! A vector's coefficients split into three fields:
//!
//! ```text
//!   | block | slot | lane |
//! ```
//!
//! For each block, every [term](super::terms) is added to the slot of its pattern, with the sign
//! that the block gives it and with its signs in all 16 lanes. A transform over the slots then
//! leaves zeros minus ones of every vector of the block. It takes a few additions a vector, all on
//! whole registers, however long the vectors are.

use std::array::from_fn;

use super::terms::Term;
use super::transform::{LANE_BITS, LANES, Watcher, transform};
use super::tuning::{SKIP, TABLES, TERMS_PER_POLL};
use crate::kernel::backend::Backend;
use crate::kernel::view::CACHE_LINE;
use crate::search::Stop;
use crate::search::runtime::{
    Lane, MOST_ENUMERATED, Meter, Portion, Run, Work, Workload, filled, span_size, zip,
};

type Slot<T> = [T; LANES];

type NewWatcher<'a> = &'a (dyn Fn() -> Box<dyn Watcher + 'a> + Sync);

/// The shape of a sweep.
#[derive(Clone, Copy)]
pub(crate) struct Sweep {
    slot_bits: usize,
    block_bits: usize,
    lane_bytes: usize,
    term_work: Work,
    table_work: Work,
    block_work: Work,
}

impl Sweep {
    /// The quickest shape for so many terms, whose table `fits`.
    pub(crate) fn plan(
        dim: usize,
        terms: usize,
        reach: i64,
        fits: impl Fn(u128) -> bool,
    ) -> Option<Self> {
        let lane_bytes = [2, 4].into_iter().find(|bytes| reach < 1 << (8 * bytes - 1));
        let lane_bytes = lane_bytes.unwrap_or(8);
        let shapes = TABLES.into_iter().map(|(slot_bits, term_work, slot_work)| {
            let width = lane_bytes as Work / 2.0;
            let (term_work, table_work) =
                (term_work * width, slot_work * width * span_size(slot_bits));
            let block_bits = dim.saturating_sub(slot_bits + LANE_BITS);
            let block_work = term_work * terms as Work + table_work;
            Self { slot_bits, block_bits, lane_bytes, term_work, table_work, block_work }
        });
        let per_block = |shape: &Self| shape.block_work.log2() + shape.block_bits as Work;
        shapes
            .filter(|shape| fits(shape.bytes()))
            .min_by(|a, b| per_block(a).total_cmp(&per_block(b)))
    }

    pub(crate) fn work(&self) -> Work {
        self.block_work * span_size(self.block_bits)
    }

    fn bytes(&self) -> u128 {
        (((self.lane_bytes * LANES) << self.slot_bits) + CACHE_LINE) as u128
    }

    /// Shows the sums of `terms` for the first [`MOST_ENUMERATED`] coefficients, to a new watcher
    /// for each run of blocks. Each watcher may allocate `watcher_bytes`.
    /// With a `portion`, it takes just the runs that fall to that.
    pub(crate) fn search(
        &self,
        portion: Option<&Portion>,
        terms: &[Term],
        watcher_bytes: u128,
        run: &Run,
        watcher: NewWatcher,
    ) -> Result<(), Stop> {
        match self.lane_bytes {
            2 => self.search_in::<i16>(portion, terms, watcher_bytes, run, watcher),
            4 => self.search_in::<i32>(portion, terms, watcher_bytes, run, watcher),
            _ => self.search_in::<i64>(portion, terms, watcher_bytes, run, watcher),
        }
    }

    fn search_in<T: Lane>(
        &self,
        portion: Option<&Portion>,
        terms: &[Term],
        watcher_bytes: u128,
        run: &Run,
        watcher: NewWatcher,
    ) -> Result<(), Stop> {
        let shift = self.slot_bits + LANE_BITS;
        let block_bits = self.block_bits.min(MOST_ENUMERATED - shift);
        let low = Portion::task_bits(portion, block_bits, self.block_work);
        let bytes_each = self.bytes() + watcher_bytes;
        let workload = Workload {
            tasks: 1 << (block_bits - low),
            work: self.work(),
            shared_bytes: 0,
            bytes_each,
        };
        let signs: [Slot<T>; 2 * LANES] = from_fn(|pattern| {
            from_fn(|lane| T::of(1 - 2 * i64::from((pattern & (lane | LANES)).count_ones() % 2)))
        });
        run.share_portion(portion, workload, |tasks, meter| {
            // A table starts on a cache line, so that no register is split between two.
            let mut room = filled(T::zero(), (1 << shift) + CACHE_LINE / size_of::<T>())?;
            let skipped = room.as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<T>();
            let table = &mut room[skipped..][..1 << shift];
            while let Some(task) = tasks.take() {
                let mut watcher = watcher();
                for first in (task << low..(task + 1) << low).map(|block| block << shift) {
                    if !watcher.wants(first, shift) {
                        meter.spend(SKIP)?;
                        continue;
                    }
                    Backend::current().vectorised(
                        #[inline(always)]
                        || {
                            let slots = table.as_chunks_mut().0;
                            self.scatter(terms, first, &signs, slots, meter)?;
                            transform(table, first, &mut *watcher, meter)?;
                            table.fill(T::zero());
                            meter.spend(self.table_work)
                        },
                    )?;
                }
                watcher.finish(meter)?;
            }
            Ok(())
        })
    }

    /// Adds the terms to a zeroed table, for the block that starts at `first`.
    #[inline(always)]
    fn scatter<T: Lane>(
        &self,
        terms: &[Term],
        first: u64,
        signs: &[Slot<T>; 2 * LANES],
        table: &mut [Slot<T>],
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let last = table.len() - 1;
        for terms in terms.chunks(TERMS_PER_POLL) {
            for &Term { pattern, amplitude } in terms {
                let negated = (pattern & first).count_ones() as usize % 2;
                let signs = &signs[negated * LANES + pattern as usize % LANES];
                let slot = &mut table[(pattern >> LANE_BITS) as usize & last];
                let amplitude = T::of(amplitude);
                *slot = zip(*slot, signs, |sum, sign| sum + sign * amplitude);
            }
            meter.spend(self.term_work * terms.len() as Work)?;
        }
        Ok(())
    }
}
