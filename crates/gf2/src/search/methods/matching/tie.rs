//! The first in reading order of the lightest joins.
//!
//! Adding `2^-i` to the length of edge `i` would make that join the only lightest, but no integer has a bit
//! for every edge. So the edges on which the lightest joins may differ are found first. They fall into small
//! groups, which are independent, and each group then takes as many of those bits as fit at a time.

use super::pairing::{Pairing, largest};
use super::paths::{Graph, Length};
use crate::bits::BitVec;
use crate::search::Stop;
use crate::search::problem::{Forest, copy_vector};
use crate::search::runtime::{Incumbent, Meter, no_room};

/// All lengths together stay below two to this power, which leaves the matching room for its sums.
const LENGTH_BITS: u32 = 106;

/// Offers that join, given an incumbent of the least weight. Returns `false` if a cluster was too large.
pub(super) fn settle(
    graph: &mut Graph,
    pairing: &mut Pairing,
    best: &Incumbent,
    meter: &mut Meter,
) -> Result<bool, Stop> {
    let (checks, cost) = (graph.checks, |edge| Length::from(best.scale.cost(edge)));
    let lightest = |pairing: &mut Pairing, graph: &mut Graph, meter: &mut Meter| {
        pairing.settle(graph, largest(meter.run), meter)?;
        pairing.is_exact().then(|| pairing.join(graph, meter)).transpose()
    };
    let (mut join, len) = (copy_vector(&best.vector())?, checks.ncols());

    // Look for a lightest join that differs from this one on other edges than those found so far.
    let mut is_open = BitVec::from_fn(len, |edge| cost(edge) == 0);
    let unit = len as Length + 1;
    loop {
        // Other paths between the same pairs take no matching to find.
        graph.set_lengths(|edge| Some(cost(edge)), meter)?;
        for pair in pairing.pairs(graph.boundary()) {
            graph.mark_paths(pair, &mut is_open, meter)?;
        }
        let length = |edge| match (is_open.get(edge), join.get(edge)) {
            (true, _) => Some(unit * cost(edge)),
            (_, true) => Some(unit * cost(edge) + 1),
            (_, false) => Some(unit * cost(edge) - 1),
        };
        graph.set_lengths(length, meter)?;
        pairing.forget();
        let Some(other) = lightest(pairing, graph, meter)? else { return Ok(false) };
        let known = is_open.count_ones();
        is_open |= &(other ^ &join);
        if is_open.count_ones() == known {
            break;
        }
    }

    let room = &mut meter.run.reserve(12 * (checks.nchecks() as u128 + 1))?;
    let mut bonuses: Vec<Length> = room.zeroed(len).map_err(no_room)?;
    let bits = LENGTH_BITS - (is_open.iter_ones().map(cost).sum::<Length>() + unit).ilog2();
    while !is_open.is_zero() {
        let (mut groups, mut taken) = (Forest::new(checks.nchecks()), vec![0; checks.nchecks()]);
        for ends in is_open.iter_ones().map(|edge| checks.columns.get(edge)) {
            ends.windows(2).for_each(|ends| groups.join(ends[0] as usize, ends[1] as usize));
        }
        let mut decided = BitVec::zeros(len);
        for edge in is_open.iter_ones() {
            // An edge without ends is in no path, and so in no join.
            let rank = checks.columns.get(edge).first().map_or(1, |&end| {
                let taken = &mut taken[groups.root(end as usize)];
                *taken += 1;
                *taken
            });
            bonuses[edge] = bits.checked_sub(rank).map_or(0, |bit| 1 << bit);
            decided.set(edge, rank <= bits);
        }
        let length = |edge| is_open.get(edge).then(|| (cost(edge) << bits) + bonuses[edge]);
        graph.set_lengths(length, meter)?;
        let open_part = join.clone() & &is_open;
        let pairing = &mut Pairing::new(checks, &open_part, meter)?;
        let Some(first) = lightest(pairing, graph, meter)? else { return Ok(false) };
        join ^= open_part ^ first;
        is_open ^= decided;
        best.offer(join.as_words());
    }
    Ok(true)
}
