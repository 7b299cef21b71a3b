//! Weighing all 128 ways to flip a band of seven rows at once, a byte lane for each.
//!
//! Say the other rows give a column the *balance* `h` of heads minus tails, and the band adds `l`.
//! The column's lead grows from |h| to |h + l|. With `t` as −h clamped to ±rows, that is by
//!
//! ```text
//! 2·gain − rows,  where  gain = max(l, t) − max(t, 0) + (the band's tails in the column)
//! ```
//!
//! Only `max(l, t)` depends on both sides, so a column costs a maximum and an addition per vector.
//! A gain lies in `0..=rows`, so the gains of 32 columns fit a byte, and sums may wrap on the way.

use std::array;
use std::ops::Range;

use gf2::{BitMatrix, BitVec};

/// The most rows in a band. With more, a group's gain would not fit a byte.
pub(super) const ROWS: usize = 7;

/// The ways to flip a band. Bit `i` of a lane's number flips the band's row `i`.
pub(super) const LANES: usize = 1 << ROWS;

/// The columns whose gains are added up in bytes.
const GROUP: usize = 32;

/// The columns in one turn of the innermost loop, which hides the loop's own cost.
const UNROLLED: usize = 4;

/// The most columns whose gains fit [`Gains`].
pub(super) const MOST_COLUMNS: usize = u16::MAX as usize / ROWS;

/// Heads minus tails in each column of a group. Columns past the board's edge hold 0.
pub(super) type Balances = [i16; GROUP];

/// The balances of no rows at all.
pub(super) fn level(ncols: usize) -> Vec<Balances> {
    vec![[0; GROUP]; ncols.div_ceil(GROUP)]
}

/// The row flips that a lane of each band stands for.
pub(super) fn flips(bands: &[Band], lanes: impl IntoIterator<Item = usize>) -> BitVec {
    let bits = |(band, lane): (&Band, usize)| (0..band.nrows).map(move |row| lane >> row & 1 == 1);
    bands.iter().zip(lanes).flat_map(bits).collect()
}

/// A value for each lane, aligned so that no vector straddles two cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct PerLane<T>([T; LANES]);

/// Up to [`ROWS`] rows, with every way to flip them tabulated.
pub(super) struct Band {
    nrows: usize,
    ncols: usize,
    /// For each column, `l + rows`: twice the heads. Zeros pad them to a whole turn.
    columns: Vec<PerLane<u8>>,
    /// For each group, the terms of the gain that depend on the lane alone, modulo 256.
    biases: Vec<PerLane<u8>>,
    /// For each group, `l` again, with a lane's columns side by side.
    balances: Vec<PerLane<[i8; GROUP]>>,
}

impl Band {
    /// The memory that a band takes.
    pub(super) fn bytes(ncols: usize) -> usize {
        (ncols.next_multiple_of(UNROLLED) + ncols.div_ceil(GROUP) * (1 + GROUP)) * LANES
    }

    #[inline(always)]
    pub(super) fn new(board: &BitMatrix, rows: Range<usize>) -> Self {
        let (nrows, ncols) = (rows.len(), board.ncols());
        let groups = ncols.div_ceil(GROUP);
        let mut columns = vec![PerLane([0; LANES]); ncols.next_multiple_of(UNROLLED)];
        let mut biases = vec![PerLane([0_u8; LANES]); groups];
        let mut balances = vec![PerLane([[0; GROUP]; LANES]); groups];
        let (height, inside) = (nrows as u8, (1 << nrows) - 1);
        for (group, columns) in columns[..ncols].chunks_mut(GROUP).enumerate() {
            let mut patterns = [0_u8; GROUP];
            for (index, column) in columns.iter_mut().enumerate() {
                for (bit, row) in rows.clone().enumerate() {
                    patterns[index] |= u8::from(board.get(row, group * GROUP + index)) << bit;
                }
                for lane in 0..LANES {
                    let heads = (!(patterns[index] ^ lane as u8) & inside).count_ones() as u8;
                    column.0[lane] = 2 * heads;
                    biases[group].0[lane] = biases[group].0[lane].wrapping_sub(heads);
                }
            }
            for (lane, balances) in balances[group].0.iter_mut().enumerate() {
                for index in 0..GROUP {
                    let tails = ((patterns[index] ^ lane as u8) & inside).count_ones() as i8;
                    let is_on_board = (index as u8) < columns.len() as u8;
                    balances[index] = if is_on_board { height as i8 - 2 * tails } else { 0 };
                }
            }
        }
        // A padding column adds its floor, which is the height.
        for bias in &mut biases[groups - 1].0 {
            *bias = bias.wrapping_sub(height * (columns.len() - ncols) as u8);
        }
        Self { nrows, ncols, columns, biases, balances }
    }

    pub(super) fn nrows(&self) -> usize {
        self.nrows
    }

    pub(super) fn ncols(&self) -> usize {
        self.ncols
    }

    /// The lane that flips exactly the rows that `lane` does not.
    pub(super) fn opposite(lane: usize) -> usize {
        lane ^ (LANES - 1)
    }

    /// Adds the band, flipped as in `lane`, to the balances of other rows.
    #[inline(always)]
    pub(super) fn add_to(&self, lane: usize, balances: &mut [Balances]) {
        for (balances, own) in balances.iter_mut().zip(&self.balances) {
            *balances = plus(balances, &own.0[lane]);
        }
    }

    /// [`add_to`](Self::add_to), with the result in `sums`.
    #[inline(always)]
    pub(super) fn add_into(&self, lane: usize, balances: &[Balances], sums: &mut [Balances]) {
        for ((sums, balances), own) in sums.iter_mut().zip(balances).zip(&self.balances) {
            *sums = plus(balances, &own.0[lane]);
        }
    }

    /// The greatest gain of a lane that joins rows with these balances, if that is at least
    /// `needed`. Only then is `gains` sure to hold every lane's.
    #[inline(always)]
    pub(super) fn weigh(
        &self,
        balances: &[Balances],
        needed: usize,
        gains: &mut Gains,
    ) -> Option<u16> {
        let first = self.weigh_group(0, &balances[0]);
        // Most nodes fail, and with a single group they can do so without leaving the bytes.
        if balances.len() == 1 && usize::from(first.iter().fold(0, |a, &b| b.max(a))) < needed {
            return None;
        }
        for (gain, &first) in gains.0.0.iter_mut().zip(&first) {
            *gain = u16::from(first);
        }
        for (group, balances) in balances.iter().enumerate().skip(1) {
            for (gain, &more) in gains.0.0.iter_mut().zip(&self.weigh_group(group, balances)) {
                *gain = gain.wrapping_add(u16::from(more));
            }
        }
        let greatest = gains.0.0.iter().fold(0, |a, &b| b.max(a));
        (usize::from(greatest) >= needed).then_some(greatest)
    }

    #[inline(always)]
    fn weigh_group(&self, group: usize, balances: &Balances) -> [u8; LANES] {
        let rows = self.nrows as i16;
        let (mut floors, mut excess) = ([0_u8; GROUP], 0_u8);
        for (floor, &balance) in floors.iter_mut().zip(balances) {
            *floor = rows.wrapping_sub(balance).max(0).min(2 * rows) as u8;
            excess = excess.wrapping_add(floor.saturating_sub(rows as u8));
        }
        let mut gains = self.biases[group].0;
        let (turns, _) = self.columns[group * GROUP..].as_chunks::<UNROLLED>();
        for (columns, floors) in turns.iter().zip(floors.as_chunks::<UNROLLED>().0) {
            for (lane, gain) in gains.iter_mut().enumerate() {
                for (column, &floor) in columns.iter().zip(floors) {
                    *gain = gain.wrapping_add(column.0[lane].max(floor));
                }
            }
        }
        for gain in &mut gains {
            *gain = gain.wrapping_sub(excess);
        }
        gains
    }

    /// The lead once the band joins rows that have `lead`, in a lane with this gain.
    #[inline(always)]
    pub(super) fn lead_with(&self, lead: usize, gain: u16) -> usize {
        lead + 2 * usize::from(gain) - self.nrows * self.ncols
    }

    /// The least gain with which rows that have `lead` get past `target`.
    #[inline(always)]
    pub(super) fn gain_to_beat(&self, lead: usize, target: usize) -> usize {
        (target + self.nrows * self.ncols + 2).saturating_sub(lead) / 2
    }
}

#[inline(always)]
fn plus(balances: &Balances, more: &[i8; GROUP]) -> Balances {
    let mut sums = *balances;
    for (sum, &more) in sums.iter_mut().zip(more) {
        *sum = sum.wrapping_add(i16::from(more));
    }
    sums
}

/// Each lane's gain over all columns.
#[derive(Clone)]
pub(super) struct Gains(PerLane<u16>);

impl Gains {
    pub(super) fn new() -> Self {
        Self(PerLane([0; LANES]))
    }

    #[inline(always)]
    pub(super) fn of(&self, lane: usize) -> u16 {
        self.0.0[lane]
    }

    /// The lanes that gain at least `least`, as a bit each.
    #[inline(always)]
    pub(super) fn at_least(&self, least: u16) -> u128 {
        /// Multiplying by this gathers the low bits of eight bytes in the top byte.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        let mut flags = [0_u8; LANES];
        for (flag, &gain) in flags.iter_mut().zip(&self.0.0) {
            *flag = u8::from(gain >= least);
        }
        let (eights, _) = flags.as_chunks();
        let gather = |index| (u64::from_le_bytes(eights[index]).wrapping_mul(GATHER) >> 56) as u8;
        u128::from_le_bytes(array::from_fn(gather))
    }
}
