//! Ordered statistics (Fossorier and Lin, *Soft-decision decoding of linear block codes based on ordered
//! statistics*, 1995; after belief propagation, Panteleev and Kalachev, 2021): one elimination.
//!
//! The syndrome is solved on the independent columns that are likeliest to be ones. Other columns are
//! then flipped one at a time, for as long as that makes the solution cheaper.

use crate::bits::{BitMatrix, BitVec};
use crate::kernel::words::words_for;
use crate::memory::matrix_bytes;
use crate::search::Stop;
use crate::search::runtime::{Incumbent, Meter, Work, no_room};
use crate::sparse::tanner::Tanner;

/// A word of a row under one pivot, and sorting a column or weighing a one of the reduced form.
const WORD: Work = 0.04;
const COLUMN: Work = 80.0;
const ONE: Work = 1.5;

/// The work of the elimination, which cannot be interrupted.
pub(super) fn work(checks: &Tanner) -> Work {
    let (nrows, ncols) = (checks.nchecks() as Work, checks.ncols());
    WORD * nrows * nrows.min(ncols as Work) * words_for(ncols) as Work + COLUMN * ncols as Work
}

/// Offers a vector with this syndrome, if there is one. The lower its `belief`, the likelier a one.
pub(super) fn solve(
    checks: &Tanner,
    syndrome: &[bool],
    beliefs: &[f32],
    best: &Incumbent,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let ncols = checks.ncols();
    let _room = best.run.reserve(matrix_bytes(checks.nchecks() + 192, ncols + 1))?;
    let mut order = Vec::from_iter(0..ncols as u32);
    order.sort_unstable_by(|&a, &b| beliefs[a as usize].total_cmp(&beliefs[b as usize]));
    let mut rows =
        BitMatrix::try_zeros(checks.nchecks(), ncols + 1, Default::default()).map_err(no_room)?;
    for (at, &col) in order.iter().enumerate() {
        checks.columns.get(col as usize).iter().for_each(|&check| rows.flip(check as usize, at));
    }
    syndrome.iter().enumerate().for_each(|(check, &is_odd)| rows.set(check, ncols, is_odd));
    let rows = rows.into_rref();
    let pivots = Vec::from_iter(rows.rows().map_while(|row| row.iter_ones().next()));
    if pivots.last() == Some(&ncols) {
        return meter.spend(work(checks));
    }

    // What flipping each column would add to the cost, with the pivots that follow it.
    let cost = |at: usize| best.scale.cost(order[at] as usize) as i64;
    let mut changes = Vec::from_iter((0..ncols).map(cost).chain([0]));
    let (mut ones, mut weighed) = (BitVec::zeros(ncols), 0);
    let mut add = |changes: &mut [i64], row: usize, change: i64| {
        rows.row(row).iter_ones().skip(1).for_each(|at| changes[at] += change);
        weighed += rows.row(row).count_ones();
    };
    let signed = |ones: &BitVec, at| if ones.get(at) { -cost(at) } else { cost(at) };
    for (row, &pivot) in pivots.iter().enumerate() {
        ones.set(pivot, rows.get(row, ncols));
        add(&mut changes, row, signed(&ones, pivot));
    }
    while let Some(at) = (0..ncols).min_by_key(|&at| changes[at]).filter(|&at| changes[at] < 0) {
        ones.flip(at);
        changes[at] += 2 * signed(&ones, at);
        for (row, &pivot) in pivots.iter().enumerate().filter(|&(row, _)| rows.get(row, at)) {
            ones.flip(pivot);
            add(&mut changes, row, 2 * signed(&ones, pivot));
        }
    }
    let vector = BitVec::from_indices(ncols, ones.iter_ones().map(|at| order[at] as usize));
    best.offer(vector.as_words());
    meter.spend(work(checks) + ONE * weighed as Work)
}
