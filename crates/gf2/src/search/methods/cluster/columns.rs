//! Finding columns by a hash of their checks, and what that tells: which syndromes one column ends, which
//! pairs no lightest word holds, and which columns have a twin one round earlier.

use std::collections::HashMap;

use super::tuning::{EDGE, MOST_PAIRS, PAIR};
use crate::bits::BitMatrix;
use crate::kernel::words::mix;
use crate::memory::{Ledger, matrix_bytes};
use crate::search::Stop;
use crate::search::problem::HashFilter;
use crate::search::runtime::{Incumbent, Meter, Weight, Work, no_room};
use crate::sparse::lists::{Lists, NONE};
use crate::sparse::tanner::Tanner;

/// The hash of a sum of sets of checks is the XOR of their hashes.
pub(super) fn hash(checks: impl IntoIterator<Item = u32>) -> u64 {
    checks.into_iter().fold(0, |sum, check| sum ^ mix(check.into()))
}

/// What looks the last columns of a word up.
pub(super) struct Endings {
    pub(super) hashes: Vec<u64>,
    /// Those, and the hash of no column at all.
    pub(super) filter: HashFilter,
}

impl Endings {
    pub(super) fn new(checks: &Tanner) -> Self {
        let hashes = Vec::from_iter(checks.columns.iter().map(|it| hash(it.iter().copied())));
        let mut filter = HashFilter::new(hashes.len());
        hashes.iter().chain(&[0]).for_each(|&hash| filter.insert(hash));
        Self { hashes, filter }
    }
}

/// The columns with the observables that they flip.
pub(super) struct Faults<'a> {
    checks: &'a Tanner,
    best: &'a Incumbent<'a>,
    /// A row for each column.
    flips: BitMatrix,
    hashes: Vec<u64>,
    _room: Ledger,
}

impl<'a> Faults<'a> {
    pub(super) fn new(
        checks: &'a Tanner,
        observables: &BitMatrix,
        best: &'a Incumbent<'a>,
    ) -> Result<Self, Stop> {
        let bytes = matrix_bytes(checks.ncols(), observables.nrows() + 512);
        let (_room, hashes) = (best.run.reserve(bytes)?, Endings::new(checks).hashes);
        Ok(Self { checks, best, flips: observables.transpose(), hashes, _room })
    }

    /// The pairs of columns that share a check, counted once for each check.
    pub(super) fn pairs(checks: &Tanner) -> usize {
        checks
            .checks
            .iter()
            .map(|row| row.len().saturating_pow(2) / 2)
            .fold(0, usize::saturating_add)
    }

    pub(super) fn flips_any(&self, col: usize) -> bool {
        !self.flips.row(col).is_zero()
    }

    /// For each column its twin, or [`NONE`]: one of the same cost and observables whose checks all come
    /// one round earlier. A word whose columns all have a twin has an earlier twin itself.
    ///
    /// A round is the commonest gap in the columns of two checks that flip nothing, as a circuit's wrong
    /// measurements are. Any other gap would be as sound.
    pub(super) fn earlier_twins(&self, meter: &mut Meter) -> Result<Vec<u32>, Stop> {
        let (columns, cost) = (&self.checks.columns, |col| self.best.scale.cost(col));
        let mut gaps = vec![0_u32; self.checks.nchecks() + 1];
        for (col, column) in columns.iter().enumerate() {
            if let (&[first, second], false) = (column, self.flips_any(col)) {
                gaps[(second - first) as usize] += 1;
            }
        }
        let round = (1..gaps.len()).max_by_key(|&gap| gaps[gap]).unwrap_or(1) as u32;
        let index = HashMap::<u64, usize>::from_iter(self.hashes.iter().copied().zip(0..));
        let twin = |(col, column): (usize, &[u32])| {
            column.first().filter(|&&first| first >= round)?;
            let earlier = column.iter().map(|check| check - round);
            let twin = *index.get(&hash(earlier.clone()))?;
            let is_like = cost(twin) == cost(col) && self.flips.row(twin) == self.flips.row(col);
            (is_like && earlier.eq(columns.get(twin).iter().copied())).then_some(twin as u32)
        };
        meter.spend(EDGE * self.checks.edges() as Work)?;
        Ok(columns.iter().enumerate().map(|it| twin(it).unwrap_or(NONE)).collect())
    }

    /// For each column its *rivals*: those with which it adds up to a column or a pair that costs less, or as
    /// much and has lesser `tags`. The lightest word of the least tags holds no two rivals.
    pub(super) fn rivals(
        &self,
        tags: &[u64],
        room: &mut Ledger,
        meter: &mut Meter,
    ) -> Result<Lists, Stop> {
        let (ncols, scratch) = (self.checks.ncols(), &mut room.scope());
        let mut sums = scratch
            .with_capacity(ncols + Self::pairs(self.checks).min(MOST_PAIRS))
            .map_err(no_room)?;
        sums.extend((0..).zip(&self.hashes).map(|(col, &hash)| (hash, [col, NONE])));
        for row in self.checks.checks.iter() {
            for (at, &a) in row.iter().enumerate() {
                let sum = |&b: &u32| (self.hashes[a as usize] ^ self.hashes[b as usize], [a, b]);
                let room = sums.capacity() - sums.len();
                sums.extend(row[..at].iter().map(sum).take(room));
                meter.spend(PAIR * at.min(room) as Work)?;
            }
        }
        sums.sort_unstable();
        sums.dedup();
        let members =
            |pair: [u32; 2]| pair.into_iter().filter(|&col| col != NONE).map(|col| col as usize);
        let load = |pair| {
            members(pair).fold((0, 0), |sum: (Weight, u64), col| {
                (sum.0 + self.best.scale.cost(col), sum.1 + tags[col])
            })
        };
        let (mut ends, mut is_odd) = (Vec::new(), vec![false; self.checks.nchecks()]);
        for equals in sums.chunk_by(|a, b| a.0 == b.0).filter(|equals| equals.len() > 1) {
            let least =
                equals.iter().map(|it| it.1).min_by_key(|&pair| load(pair)).expect("there are two");
            for &(_, pair @ [a, b]) in
                equals.iter().filter(|it| it.1[1] != NONE && load(it.1) > load(least))
            {
                if self.cancel(members(pair).chain(members(least)), &mut is_odd) {
                    [[a, b], [b, a]]
                        .into_iter()
                        .try_for_each(|it| scratch.push(&mut ends, it))
                        .map_err(no_room)?;
                }
            }
            meter.spend(2.0 * PAIR * equals.len() as Work)?;
        }
        let rivals =
            Lists::grouped(ncols, ends.len(), |at| ends[at][0], scratch).map_err(no_room)?;
        rivals.map(|at| ends[at as usize][1], room).map_err(no_room)
    }

    /// Whether these columns add up to nothing. `is_odd` is all false, before and after.
    fn cancel(&self, columns: impl Iterator<Item = usize> + Clone, is_odd: &mut [bool]) -> bool {
        let checks = || columns.clone().flat_map(|col| self.checks.columns.get(col));
        checks().for_each(|&check| is_odd[check as usize] ^= true);
        let odd = checks().filter(|&&check| std::mem::take(&mut is_odd[check as usize])).count();
        let flips =
            |word| columns.clone().fold(0, |sum, col| sum ^ self.flips.row(col).as_words()[word]);
        odd == 0 && (0..self.flips.stride()).all(|word| flips(word) == 0)
    }
}
