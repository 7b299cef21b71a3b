//! The Gray walk that decides disjoint generators greedily, and weighs 64 candidates at a step.
//!
//! A generator that shares no position with the others of its family is worth adding exactly when
//! more than half of its positions are ones. So only the generators outside the family are
//! enumerated. The positions are laid out group by group in bytes; each byte is held once for
//! every combination of six generators, and the walk runs through the others.

use std::ops::Range;

use super::best::Stop;
use super::incumbent::Incumbent;
use super::lane::{Lane, zip};
use super::run::{
    Goal, Job, MOST_ENUMERATED, Meter, Reserved, Run, TASK, Work, filled, pass, span_size,
    task_bits,
};
use crate::bits::slice::BitSlice;
use crate::bits::vector::BitVec;
use crate::coset::{Coset, disjoint_rows};
use crate::kernel::backend::Backend;
use crate::kernel::words::ones_of;
use crate::memory::matrix_bytes;

const LANE_BITS: usize = 6;
const LANES: usize = 1 << LANE_BITS;
/// The most bytes whose ones a byte can count.
const BYTES_PER_COUNT: usize = 31;
/// Past this length, one step takes too long to poll between steps.
const LONGEST: usize = 1 << 22;
/// Weighing one byte, and finishing one group, in all lanes; measured on coins.
const BYTE: Work = 1.4;
const GROUP: Work = 1.5;
/// Moving one entry to its place in the layout.
const ENTRY: Work = 1.0;
/// Each tie is built in full to be compared. A walk that ties make this many times as dear as
/// expected is broken off, so that another way can be chosen; at most a third is lost if none is.
const SETBACK: f64 = 4.0;

/// A coset, as a family of disjoint generators and the others.
pub(super) struct Greedy<'a> {
    /// The offset and the generators outside the family.
    others: Coset,
    /// The positions of each generator of the family, and then those that are in none.
    positions: Vec<u32>,
    groups: Vec<Group>,
    /// What the estimate of the work is multiplied by, after walks that were broken off.
    surcharge: f64,
    _room: Reserved<'a>,
}

struct Group {
    positions: Range<usize>,
    bytes: Range<usize>,
    /// Whether a generator flips just these positions.
    flips: bool,
}

/// The generators in the order of the groups.
struct Layout {
    /// Each byte of the offset plus each combination of the first generators.
    lanes: Vec<[u8; LANES]>,
    /// The generators that are walked.
    walked: Vec<Vec<u8>>,
}

impl<'a> Greedy<'a> {
    /// Chooses a family among the rows. Gives `None` where the walk would be of no use.
    pub(super) fn new(
        coset: &Coset,
        run: &'a Run,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Stop> {
        if coset.len() > LONGEST {
            return Ok(None);
        }
        let row_work = pass(coset.basis.stride());
        let (family, others) = match run.goal {
            Goal::Lightest => disjoint_rows(&coset.basis, || meter.spend(row_work))?,
            // Deciding greedily would lead straight to the zero word.
            Goal::Distance => (Vec::new(), (0..coset.dim()).collect()),
        };
        let lists = 4 * coset.len() + 2 * size_of::<Group>() * (family.len() + 1);
        let room = run.reserve(matrix_bytes(others.len() + 2, coset.len()) + lists as u128);
        let (Ok(room), ..=MOST_ENUMERATED) = (room, others.len()) else { return Ok(None) };
        let others = coset.with_rows(others.into_iter(), meter)?;
        let mut greedy =
            Self { others, positions: Vec::new(), groups: Vec::new(), surcharge: 1.0, _room: room };
        greedy.positions.reserve_exact(coset.len());
        let mut loose = !BitVec::zeros(coset.len());
        for row in family.into_iter().map(|row| coset.basis.row(row)) {
            greedy.push_group(row, true);
            loose ^= row;
            meter.spend(2.0 * row_work)?;
        }
        greedy.push_group(loose.as_slice(), false);
        meter.spend(ENTRY * coset.len() as Work)?;
        Ok(Some(greedy))
    }

    fn push_group(&mut self, support: BitSlice, flips: bool) {
        let (start, first_byte) = (self.positions.len(), self.width());
        self.positions.extend(support.iter_ones().map(|position| position as u32));
        let positions = start..self.positions.len();
        let bytes = first_byte..first_byte + positions.len().div_ceil(8);
        self.groups.push(Group { positions, bytes, flips });
    }

    /// The number of bytes in a vector of the layout.
    fn width(&self) -> usize {
        self.groups.last().map_or(0, |group| group.bytes.end)
    }

    /// The number of generators that are enumerated.
    pub(super) fn enumerated(&self) -> usize {
        self.others.dim()
    }

    fn step_work(&self) -> Work {
        pass(LANES / 4) + BYTE * self.width() as Work + GROUP * self.groups.len() as Work
    }

    pub(super) fn work(&self) -> Work {
        let layout = ENTRY * ((self.enumerated() + 8) * self.others.len()) as Work;
        let steps = span_size(self.enumerated().saturating_sub(LANE_BITS));
        self.surcharge * (layout + steps * self.step_work())
    }

    /// Offers every vector that could be the best. Returns `false` if the walk was broken off.
    pub(super) fn search(&mut self, best: &Incumbent) -> Result<bool, Stop> {
        let limit = best.run.work_done() + SETBACK * self.work().max(TASK);
        match self.search_until(limit, best) {
            Err(Stop::Budget) => {
                self.surcharge *= SETBACK;
                Ok(false)
            }
            end => end.map(|()| true),
        }
    }

    /// Starts no task once the run's work has passed `limit`.
    fn search_until(&self, limit: Work, best: &Incumbent) -> Result<(), Stop> {
        let shared_bytes = (self.width() * (LANES + self.enumerated())) as u128;
        let bytes_each = 2 * self.width() as u128;
        best.run.check(shared_bytes + bytes_each)?;
        let layout = self.layout(&mut best.run.meter())?;
        let low = task_bits(layout.walked.len(), self.step_work());
        let tasks = 1 << (layout.walked.len() - low);
        best.run.share(
            Job { tasks, work: self.work(), shared_bytes, bytes_each },
            |tasks, meter| {
                while let Some(task) = tasks.take() {
                    if best.run.work_done() > limit {
                        return Err(Stop::Budget);
                    }
                    let steps = task << low..(task + 1) << low;
                    Backend::current().vectorised(
                        #[inline(always)]
                        || match i16::try_from(self.others.len()) {
                            Ok(_) => self.walk::<i16>(&layout, steps, best, meter),
                            Err(_) => self.walk::<i32>(&layout, steps, best, meter),
                        },
                    )?;
                }
                Ok(())
            },
        )
    }

    fn layout(&self, meter: &mut Meter) -> Result<Layout, Stop> {
        let mut lanes = filled([0; LANES], self.width())?;
        for (lanes, byte) in lanes.iter_mut().zip(self.arrange(self.others.offset.as_slice())?) {
            *lanes = [byte; LANES];
        }
        let mut walked = Vec::new();
        for (index, row) in self.others.basis.rows().enumerate() {
            let row = self.arrange(row)?;
            meter.spend(ENTRY * self.others.len() as Work)?;
            if index >= LANE_BITS {
                walked.push(row);
                continue;
            }
            let used: [u8; LANES] = std::array::from_fn(|lane| (lane >> index & 1) as u8 * 0xff);
            for (lanes, byte) in lanes.iter_mut().zip(row) {
                *lanes = zip(*lanes, &used, |sum, used| sum ^ byte & used);
            }
        }
        Ok(Layout { lanes, walked })
    }

    /// A vector's entries in the order of the groups, each of which starts a new byte.
    fn arrange(&self, vector: BitSlice) -> Result<Vec<u8>, Stop> {
        let mut bytes = filled(0, self.width())?;
        for group in &self.groups {
            let eights = self.positions[group.positions.clone()].chunks(8);
            for (byte, eight) in bytes[group.bytes.clone()].iter_mut().zip(eights) {
                let push = |byte, &position| byte << 1 | u8::from(vector.get(position as usize));
                *byte = eight.iter().fold(0, push);
            }
        }
        Ok(bytes)
    }

    #[inline(always)]
    fn walk<T: Lane>(
        &self,
        layout: &Layout,
        steps: Range<u64>,
        best: &Incumbent,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (mut current, mut added) = (filled(0, self.width())?, 0);
        let step_work = self.step_work();
        for step in steps {
            let gray = step ^ step >> 1;
            for row in ones_of(gray ^ added) {
                current.iter_mut().zip(&layout.walked[row]).for_each(|(sum, byte)| *sum ^= byte);
            }
            added = gray;
            let weights = self.weigh::<T>(&current, &layout.lanes);
            let least = weights.iter().fold(T::max_value(), |least, &weight| least.min(weight));
            if least.into() as usize <= best.weight() {
                self.offer_lanes(gray, weights.map(|weight| weight.into() as usize), best, meter)?;
            }
            meter.spend(step_work)?;
        }
        Ok(())
    }

    /// The weight in each lane once the family has been decided.
    #[inline(always)]
    fn weigh<T: Lane>(&self, current: &[u8], lanes: &[[u8; LANES]]) -> [T; LANES] {
        let widen = |sum: T, ones: u8| sum + ones.into();
        let mut total = [T::zero(); LANES];
        for group in &self.groups {
            let (current, lanes) = (&current[group.bytes.clone()], &lanes[group.bytes.clone()]);
            let size = group.positions.len();
            if group.flips && current.len() <= BYTES_PER_COUNT {
                let ones = count_ones(current, lanes);
                total = zip(total, &ones, |sum, ones| widen(sum, ones.min(size as u8 - ones)));
                continue;
            }
            let mut ones = [T::zero(); LANES];
            for piece in current.chunks(BYTES_PER_COUNT).zip(lanes.chunks(BYTES_PER_COUNT)) {
                ones = zip(ones, &count_ones(piece.0, piece.1), widen);
            }
            let size = T::of(size as i64);
            total = match group.flips {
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
        let mut lanes: Vec<usize> = (0..1 << self.enumerated().min(LANE_BITS)).collect();
        lanes.retain(|&lane| weights[lane] <= best.weight());
        lanes.sort_unstable_by_key(|&lane| weights[lane]);
        for lane in lanes.into_iter().take_while(|&lane| weights[lane] <= best.weight()) {
            let mut vector =
                self.others.member(ones_of(walked << LANE_BITS | lane as u64), meter)?;
            for group in self.groups.iter().filter(|group| group.flips) {
                let positions = self.positions[group.positions.clone()].iter().map(|&p| p as usize);
                let ones = positions.clone().filter(|&position| vector.get(position)).count();
                // At exactly half, reading order wants a zero first.
                let first = vector.get(self.positions[group.positions.start] as usize);
                if 2 * ones + usize::from(first) > group.positions.len() {
                    positions.for_each(|position| vector.flip(position));
                }
            }
            best.offer(vector.as_words(), weights[lane]);
            meter.spend(ENTRY * vector.len() as Work)?;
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
