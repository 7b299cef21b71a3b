//! The Gray walk that decides disjoint generators greedily, and weighs 64 candidates at a step.
//!
//! A generator that shares no position with the others of its family is worth adding exactly when
//! more than half of its positions are ones. So only the generators outside the family are
//! enumerated. The positions are laid out group by group in bytes; each byte is held once for
//! every combination of six generators, and the walk runs through the others.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::family::{Family, Kind};
use super::tuning::{BYTE, ENTRY, GROUP};
use crate::kernel::backend::Backend;
use crate::kernel::words::ones_of;
use crate::search::Stop;
use crate::search::runtime::{
    Incumbent, Lane, Meter, Portion, Work, Workload, filled, pass, span_size, zip,
};

const LANE_BITS: usize = 6;
const LANES: usize = 1 << LANE_BITS;
/// The most bytes whose ones a byte can count.
const BYTES_PER_COUNT: usize = 31;

pub(super) fn work(family: &Family) -> Work {
    let (dim, len) = (family.others.dim(), family.others.len());
    ENTRY * ((dim + 8) * len) as Work + span_size(dim.saturating_sub(LANE_BITS)) * step_work(family)
}

fn step_work(family: &Family) -> Work {
    pass(LANES / 4) + BYTE * family.width() as Work + GROUP * family.groups.len() as Work
}

/// Offers every vector that could be the best. Returns `false` if that took more than `allowance`,
/// and was broken off.
pub(super) fn search(
    family: &Family,
    best: &Incumbent,
    allowance: Work,
    portion: Option<&Portion>,
) -> Result<bool, Stop> {
    let (limit, is_whole) = (best.run.work_done() + allowance, AtomicBool::new(true));
    let shared_bytes = (family.width() * (LANES + family.others.dim())) as u128;
    let bytes_each = 2 * family.width() as u128;
    best.run.check(shared_bytes + bytes_each)?;
    let layout = Layout::new(family, &mut best.run.meter())?;
    let low = Portion::task_bits(portion, layout.walked.len(), step_work(family));
    let tasks = 1 << (layout.walked.len() - low);
    let workload = Workload { tasks, work: work(family), shared_bytes, bytes_each };
    best.run.share_portion(portion, workload, |tasks, meter| {
        while let Some(task) = tasks.take() {
            if best.run.work_done() > limit {
                is_whole.store(false, Relaxed);
                break;
            }
            let steps = task << low..(task + 1) << low;
            Backend::current().vectorised(
                #[inline(always)]
                || match i16::try_from(family.others.len()) {
                    Ok(_) => layout.walk::<i16>(steps, best, meter),
                    Err(_) => layout.walk::<i32>(steps, best, meter),
                },
            )?;
        }
        Ok(())
    })?;
    Ok(is_whole.into_inner())
}

/// The generators outside a family, in the order of its groups.
struct Layout<'a> {
    family: &'a Family,
    /// Each byte of the offset plus each combination of the first generators.
    lanes: Vec<[u8; LANES]>,
    /// The generators that are walked.
    walked: Vec<Vec<u8>>,
}

impl<'a> Layout<'a> {
    fn new(family: &'a Family, meter: &mut Meter) -> Result<Self, Stop> {
        let mut lanes = filled([0; LANES], family.width())?;
        for (lanes, byte) in lanes.iter_mut().zip(family.arrange(family.others.offset.as_slice())?)
        {
            *lanes = [byte; LANES];
        }
        let mut walked = Vec::new();
        for (index, row) in family.others.rows.rows().enumerate() {
            let row = family.arrange(row)?;
            meter.spend(ENTRY * family.others.len() as Work)?;
            if index >= LANE_BITS {
                walked.push(row);
                continue;
            }
            let used: [u8; LANES] = std::array::from_fn(|lane| (lane >> index & 1) as u8 * 0xff);
            for (lanes, byte) in lanes.iter_mut().zip(row) {
                *lanes = zip(*lanes, &used, |sum, used| sum ^ byte & used);
            }
        }
        Ok(Self { family, lanes, walked })
    }

    #[inline(always)]
    fn walk<T: Lane>(
        &self,
        steps: Range<u64>,
        best: &Incumbent,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (mut current, mut added) = (filled(0, self.family.width())?, 0);
        let step_work = step_work(self.family);
        for step in steps {
            let gray = step ^ step >> 1;
            for row in ones_of(gray ^ added) {
                current.iter_mut().zip(&self.walked[row]).for_each(|(sum, byte)| *sum ^= byte);
            }
            added = gray;
            let weights = self.weigh::<T>(&current);
            let least = weights.iter().fold(T::max_value(), |least, &weight| least.min(weight));
            if least.into() as usize <= best.most_ones() {
                self.offer_lanes(gray, weights.map(|weight| weight.into() as usize), best, meter)?;
            }
            meter.spend(step_work)?;
        }
        Ok(())
    }

    /// The weight in each lane once the family has been decided, as if no groups were paired.
    #[inline(always)]
    fn weigh<T: Lane>(&self, current: &[u8]) -> [T; LANES] {
        let widen = |sum: T, ones: u8| sum + ones.into();
        let mut total = [T::zero(); LANES];
        for group in &self.family.groups {
            let (current, lanes) =
                (&current[group.bytes.clone()], &self.lanes[group.bytes.clone()]);
            let (size, flips) = (group.positions.len(), group.kind != Kind::Fixed);
            if flips && current.len() <= BYTES_PER_COUNT {
                let ones = count_ones(current, lanes);
                total = zip(total, &ones, |sum, ones| widen(sum, ones.min(size as u8 - ones)));
                continue;
            }
            let mut ones = [T::zero(); LANES];
            for piece in current.chunks(BYTES_PER_COUNT).zip(lanes.chunks(BYTES_PER_COUNT)) {
                ones = zip(ones, &count_ones(piece.0, piece.1), widen);
            }
            let size = T::of(size as i64);
            total = match flips {
                true => zip(total, &ones, |sum, ones| sum + ones.min(size - ones)),
                false => zip(total, &ones, |sum, ones| sum + ones),
            };
        }
        total
    }

    #[cold]
    fn offer_lanes(
        &self,
        walked: u64,
        weights: [usize; LANES],
        best: &Incumbent,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let others = &self.family.others;
        let mut lanes: Vec<usize> = (0..1 << others.dim().min(LANE_BITS)).collect();
        lanes.retain(|&lane| weights[lane] <= best.most_ones());
        lanes.sort_unstable_by_key(|&lane| weights[lane]);
        for lane in lanes.into_iter().take_while(|&lane| weights[lane] <= best.most_ones()) {
            let vector = others.member(ones_of(walked << LANE_BITS | lane as u64), meter)?;
            self.family.offer_best_of(vector, best);
            meter.spend(ENTRY * others.len() as Work)?;
        }
        Ok(())
    }
}

#[inline(always)]
fn count_ones(current: &[u8], lanes: &[[u8; LANES]]) -> [u8; LANES] {
    let mut ones = [0; LANES];
    for (byte, lanes) in current.iter().zip(lanes) {
        ones = zip(ones, lanes, |ones, lane| ones + (lane ^ byte).count_ones() as u8);
    }
    ones
}
